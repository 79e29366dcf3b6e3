# CORPORA is a folder of outside data (docs/development.md). Tests that need it skip without it.
CORPORA ?=
VENV ?= .venv
PYTHON := $(abspath $(VENV))/bin/python
REQUIRED_CORPORA = "$(or $(CORPORA),$(error set CORPORA; see docs/development.md))"

export CGO_ENABLED = 0
export XINFOTABS_PYTHON = $(PYTHON)
export XINFOTABS_CORPORA = $(abspath $(CORPORA))

.PHONY: build install test test-all soak bench lint cross

build:
	go build -o bin/xinfotabs ./cmd/xinfotabs

install:
	go install ./cmd/xinfotabs

test:
	go test -timeout 30m ./...

test-all: $(VENV)/installed
	go test -timeout 30m -tags external ./...
	GOARCH=arm64 go test -exec 'qemu-aarch64-static -cpu neoverse-n1' ./internal/engine/kernel ./internal/engine/model

soak: build $(VENV)/installed
	go test -timeout 3h -p 1 -tags soak ./...
	$(PYTHON) scripts/agreement.py bin/xinfotabs $(REQUIRED_CORPORA)
	RUN='Portable|Extreme|AgreesWithTransformers|StaysClose' scripts/emulate/avx512.sh ./internal/engine/kernel ./internal/engine/model

bench: build $(VENV)/installed
	$(PYTHON) scripts/bench/bench.py bin/xinfotabs $(REQUIRED_CORPORA) $(ARGS)

lint: $(VENV)/installed
	go vet -tags external,soak ./...
	GOARCH=arm64 go vet ./internal/engine/kernel
	golangci-lint run
	$(PYTHON) -m ruff check .
	$(PYTHON) -m mypy --config-file scripts/mypy.ini scripts

cross:
	for target in darwin/arm64 windows/amd64; do \
		GOOS=$${target%/*} GOARCH=$${target#*/} go build -o bin/$$target/ ./cmd/xinfotabs || exit; \
	done

$(VENV)/installed: scripts/requirements.txt
	python3 -m venv $(VENV)
	$(PYTHON) -m pip install --quiet --no-compile -r $<
	touch $@
