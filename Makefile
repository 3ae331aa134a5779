PYTHON ?= python3
BIN := .venv/bin
# Tests are handed out in order, one at a time: the slow ones in tests/browser come early.
PYTEST := $(BIN)/pytest --numprocesses auto --dist load --maxschedchunk 1

.PHONY: serve build test test-quick lint smoke bench freeze screenshots adventures format prerequisites browser

# make serve ARGS="--lan --port 8080"
serve: .venv/has-app
	@$(BIN)/tankards serve $(ARGS)

build: .venv/has-app
	@$(BIN)/tankards build _site

# make test ARGS="-k wallrun"
test: lint browser
	$(PYTEST) $(ARGS)

# All that needs no browser.
test-quick: lint
	$(PYTEST) --ignore tests/browser $(ARGS)

lint: .venv/has-tools
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports

# Firefox and WebKit; docs/developing/build.md says what to install first.
smoke: .venv/has-selenium browser
	$(BIN)/pytest tests/engines/smoke.py tests/engines/smoke_brokers.py $(ARGS)

bench: .venv/has-tools browser
	PYTHONPATH=tests $(BIN)/python -m benchmarks $(ARGS)

# make freeze ARGS=--fields-only, or ARGS=--bases-only; docs/developing/storage.md says when.
freeze: .venv/has-app
	PYTHONPATH=tests $(BIN)/python scripts/freeze_format.py $(ARGS)

# The JPEGs in static/adventures, from the SVG beside each.
adventures: browser
	PYTHONPATH=tests $(BIN)/python scripts/draw_adventures.py

# The pictures in docs/screenshots.
screenshots: browser
	PYTHONPATH=tests $(BIN)/python scripts/screenshots.py

format: .venv/has-tools
	$(BIN)/ruff check --fix-only
	$(BIN)/ruff format

prerequisites:
	@sh scripts/prerequisites.sh "$(PYTHON)"

browser: .venv/has-tools
	@sh scripts/get-chromium.sh $(BIN)/playwright

.venv/has-app: pyproject.toml | prerequisites
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable .
	@touch $@

.venv/has-tools: .venv/has-app
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable ".[dev]"
	@touch $@

.venv/has-selenium: .venv/has-tools
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable ".[smoke]"
	@touch $@
