# CORPORA is a folder of outside data (docs/development.md). Tests that need it skip without it.
CORPORA ?=
VENV ?= .venv
PYTHON := $(abspath $(VENV))/bin/python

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
	go test -timeout 30m -tags external -run External ./...

soak: $(VENV)/installed
	go test -timeout 3h -p 1 -tags soak -run Soak -v ./...

bench: build $(VENV)/installed
	$(PYTHON) scripts/bench/bench.py bin/xinfotabs "$(or $(CORPORA),$(error set CORPORA; see docs/speed.md))" $(ARGS)

lint: $(VENV)/installed
	go vet -tags external,soak ./...
	golangci-lint run
	$(PYTHON) -m ruff check .
	$(PYTHON) -m mypy

cross:
	for target in darwin/arm64 windows/amd64 linux/arm64; do \
		GOOS=$${target%/*} GOARCH=$${target#*/} go build -o bin/$$target/ ./cmd/xinfotabs || exit; \
	done

$(VENV)/installed: scripts/requirements.txt
	python3 -m venv $(VENV)
	$(PYTHON) -m pip install --quiet --no-compile -r $<
	touch $@
