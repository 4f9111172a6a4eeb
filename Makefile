PYTHON ?= python3
PORT ?= 8000
BIN := .venv/bin
NPM_BIN := build/npm/node_modules/.bin
PIP := $(BIN)/python -m pip install --quiet --disable-pip-version-check -c conf/constraints.txt

.PHONY: site test test-package serve lint mutants pdf bench help

site: .venv/ready ## Check the handbook and build it into build/html (plain `make`)
	@$(BIN)/rules-ref build handbook --out build/html

test: .venv/ready ## Run the handbook through Sybil, and tests/
	$(BIN)/pytest

test-package: .venv/ready ## Install the package into new environments and use it there
	$(BIN)/pytest -m packaging tests/packaging

serve: .venv/ready ## Preview on this computer, rebuilding on each change
	$(BIN)/sphinx-autobuild -q -c conf handbook build/preview --watch rules_ref --watch conf \
	  --re-ignore __pycache__ --host 127.0.0.1 --port $(PORT)

lint: .venv/ready build/npm/ready ## Lint, type-check and spell-check everything (needs npm)
	$(BIN)/ruff check . && $(BIN)/ruff format --check . && $(BIN)/mypy && $(BIN)/lint-imports && $(BIN)/codespell
	cd conf && ../$(NPM_BIN)/biome ci --error-on-warnings && ../$(NPM_BIN)/tsc && ../$(NPM_BIN)/tsc -p worker

mutants: .venv/ready ## Prove that a change to any number or any rule is caught
	$(BIN)/python -m rules_ref.proof.mutants

pdf: .venv/pdf-ready ## Build the site with the players' book as a PDF (needs Pango)
	@$(BIN)/rules-ref build handbook --out build/html --pdf

bench: .venv/ready ## Measure speed and memory against the stock tools
	$(BIN)/python -m rules_ref.proof.bench

help: ## List these targets
	@awk -F ':.*## ' '/^[a-z-]+:.*## / { printf "make %-13s %s\n", $$1, $$2 }' Makefile

.venv/ready: pyproject.toml conf/constraints.txt
	$(PYTHON) -m venv .venv
	$(PIP) --editable '.[dev]' && touch $@

.venv/pdf-ready: .venv/ready
	$(PIP) --editable '.[pdf]' && touch $@

build/npm/ready: conf/npm-versions.txt
	npm install --silent --no-package-lock --prefix build/npm $$(cat $<) && touch $@
