# CORPORA is a folder of outside data (docs/development.md). Tests that need it skip without it.
CORPORA ?=
VENV ?= .venv
PYTHON := $(abspath $(VENV))/bin/python
TARGETS ?= linux/amd64 linux/arm64 darwin/amd64 darwin/arm64 windows/amd64 windows/arm64
VERSION ?= $(shell git describe --tags --always --dirty 2>/dev/null)
STAMP = -X main.stamped=$(VERSION)
# Without the builder's paths and the debugger's tables.
RELEASE_FLAGS = -trimpath -ldflags='-s $(STAMP)'
REQUIRED_CORPORA = "$(or $(CORPORA),$(error set CORPORA; see docs/development.md))"

export CGO_ENABLED = 0
export XINFOTABS_PYTHON = $(PYTHON)
export XINFOTABS_CORPORA = $(abspath $(CORPORA))

.PHONY: build install dist test test-all test-install soak bench bench-engine bench-start bench-commands bench-go lint

build:
	go build -ldflags='$(STAMP)' -o bin/xinfotabs ./cmd/xinfotabs

install:
	go install $(RELEASE_FLAGS) ./cmd/xinfotabs
	@echo "installed $$(go list -f '{{.Target}}' ./cmd/xinfotabs)"

dist:
	scripts/dist.sh '$(TARGETS)' $(RELEASE_FLAGS)

test:
	go test -timeout 30m ./...

test-all: $(VENV)/installed
	go test -timeout 30m -tags external ./...
	GOARCH=arm64 go test -exec 'qemu-aarch64-static -cpu neoverse-n1' ./internal/engine/kernel ./internal/engine/model

test-install: dist
	scripts/check_install.sh

soak: build $(VENV)/installed
	go test -timeout 3h -p 1 -tags soak ./...
	$(PYTHON) scripts/agreement.py bin/xinfotabs $(REQUIRED_CORPORA)
	RUN='Portable|Extreme|AgreesWithTransformers|StaysClose' scripts/emulate/avx512.sh ./internal/engine/kernel ./internal/engine/model

.NOTPARALLEL:
bench: bench-engine bench-start bench-commands bench-go

bench-engine bench-start bench-commands: bench-%: build $(VENV)/installed
	$(PYTHON) scripts/bench/bench.py bin/xinfotabs $(REQUIRED_CORPORA) $* $(ARGS)

bench-go: $(VENV)/installed
	test -d $(REQUIRED_CORPORA)
	go test -timeout 1h -p 1 -tags external,soak -run '^$$' -benchtime 200ms -bench '$(or $(BENCH),.)' ./...

lint: $(VENV)/installed
	go vet -tags external,soak ./...
	GOARCH=arm64 go vet ./internal/engine/kernel
	golangci-lint run
	$(PYTHON) -m ruff check .
	$(PYTHON) -m mypy --config-file scripts/mypy.ini scripts

$(VENV)/installed: scripts/requirements.txt
	python3 -m venv $(VENV)
	$(PYTHON) -m pip install --quiet --no-compile -r $<
	touch $@
