PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
INSTALL := $(BIN)/pip install --quiet --disable-pip-version-check --constraint constraints.txt
IN_PARALLEL := --numprocesses auto --maxprocesses 4 --dist loadfile --no-loadscope-reorder

.PHONY: run demo test lint translations bench faults constraints test-lowest

# ARGS goes to the command: make run ARGS="--port 8080", make test ARGS=tests/movies
run: $(VENV)/installed
	$(BIN)/filmtrust serve $(ARGS)

demo: $(VENV)/installed
	$(BIN)/filmtrust serve --demo $(ARGS)

test: $(VENV)/installed-dev
	$(BIN)/pytest $(IN_PARALLEL) $(ARGS)

lint: $(VENV)/installed-dev
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/lint-imports
	$(BIN)/mypy

# Lists the marked text in locale/, and compiles it.
translations: $(VENV)/installed
	DJANGO_SETTINGS_MODULE=tests.settings $(BIN)/python -m filmtrust.translations

bench: $(VENV)/installed-dev
	$(BIN)/python -m benchmarks $(ARGS)

faults: $(VENV)/installed-dev
	$(BIN)/python -m benchmarks.faults $(ARGS)

# Tries the lowest version that pyproject.toml allows of each direct dependency.
test-lowest: | $(BIN)/pip
	$(BIN)/pip install --quiet --disable-pip-version-check uv
	$(BIN)/uv venv --quiet --clear --python $(BIN)/python .venv-lowest
	$(BIN)/uv pip install --quiet --python .venv-lowest --resolution lowest-direct --only-binary :all: --no-binary filmtrust --editable '.[dev]'
	NUMBA_CACHE_DIR=$(CURDIR)/.venv-lowest/compiled .venv-lowest/bin/pytest $(IN_PARALLEL) $(ARGS)

# Pins the newest versions allowed, but for soupsieve, whose newest refuses Debian 12's Python.
constraints:
	$(PYTHON) -m venv --clear $(VENV)
	$(BIN)/pip install --quiet --editable '.[dev]'
	$(BIN)/pip freeze --exclude-editable --exclude soupsieve > constraints.txt

$(BIN)/pip:
	$(PYTHON) -m venv $(VENV)

$(VENV)/installed: pyproject.toml constraints.txt | $(BIN)/pip
	$(INSTALL) --editable .
	@touch $@

$(VENV)/installed-dev: pyproject.toml constraints.txt | $(BIN)/pip
	$(INSTALL) --editable '.[dev]'
	@touch $@ $(VENV)/installed
