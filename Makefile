PYTHON ?= python3
PORT ?= 8000
BIN := .venv/bin
NPM_BIN := build/npm/node_modules/.bin
PIP := $(BIN)/python -m pip install --quiet --disable-pip-version-check -c conf/constraints.txt
PYTEST := $(BIN)/pytest --numprocesses auto --dist worksteal
SAME_PYTHON := [ "$$($(BIN)/python -VV 2>&1)" = "$$($(PYTHON) -VV 2>&1)" ]

.PHONY: site test test-all serve review lint mutants pdf bench bench-all help

site: .venv/ready ## Check the handbook and build it into build/html (plain `make`)
	@$(BIN)/rules-ref build handbook --out build/html

test: .venv/with-test ## Run the handbook through Sybil, and the quick tests
	$(PYTEST) -m "not slow"

test-all: .venv/with-test .venv/with-pdf ## Add the slow tests: browser, manual, preview, mutants, packaging
	$(PYTEST)

serve: .venv/ready ## Preview on this computer, checking each page as it is saved
	@$(BIN)/rules-ref serve handbook --port $(PORT)

review: .venv/ready ## Go through the passages that are new or have changed
	@$(BIN)/rules-ref review handbook

lint: .venv/with-lint build/npm/ready ## Lint, type-check and spell-check everything (needs npm)
	$(BIN)/ruff check . && $(BIN)/ruff format --check . && $(BIN)/mypy && $(BIN)/lint-imports && $(BIN)/codespell
	cd conf && ../$(NPM_BIN)/biome ci --error-on-warnings && ../$(NPM_BIN)/tsc && ../$(NPM_BIN)/tsc -p worker

mutants: .venv/with-mutants ## Prove that a change to any number or any rule is caught
	$(BIN)/rules-ref mutants handbook

pdf: .venv/with-pdf ## Build the site with the players' book as a PDF (needs Pango)
	@$(BIN)/rules-ref build handbook --out build/html --pdf

bench: .venv/with-test ## Measure speed and memory against the stock tools
	$(BIN)/python tests/bench/bench.py

bench-all: .venv/with-test ## The same, and on a book ten times as long
	$(BIN)/python tests/bench/bench.py --tenfold

help: ## List these targets
	@awk -F ':.*## ' '/^[a-z-]+:.*## / { printf "make %-13s %s\n", $$1, $$2 }' Makefile

.venv/ready: pyproject.toml conf/constraints.txt $(BIN)/python
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null || { echo \
	  "$(PYTHON) is not Python 3.11 or later; install one and name it, as in: make PYTHON=python3.12"; exit 1; }
	@$(PYTHON) -c 'import ensurepip, venv' 2>/dev/null || { echo \
	  "$(PYTHON) lacks venv; on Debian or Ubuntu, run: sudo apt install python3-venv"; exit 1; }
	@$(SAME_PYTHON) && [ -x $(BIN)/pip ] || { rm -rf .venv && $(PYTHON) -m venv .venv; }
	$(PIP) --editable . && touch $@

# Set up again if the environment's Python has been removed, or if another is named.
$(BIN)/python:
ifeq ($(origin PYTHON) $(shell $(SAME_PYTHON) || echo differs),command line differs)
.PHONY: .venv/ready
endif

.venv/with-%: .venv/ready
	$(PIP) --editable '.[$*]' && touch $@

build/npm/ready: conf/npm-versions.txt
	npm install --silent --no-package-lock --prefix build/npm $$(cat $<) && touch $@
