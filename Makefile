PYTHON ?= python3
BIN := .venv/bin
PIP := $(BIN)/python -m pip --quiet --disable-pip-version-check
# Called directly, since a front end either adds its own chatter or hides what setup.py says.
BUILD_WHEEL := from setuptools.build_meta import build_wheel; build_wheel('dist', {'--quiet': ''})
# Folders are listed too, so that deleting a file counts as a change.
SOURCE := $(shell find src/fracas -name __pycache__ -prune -o -print)

.PHONY: run test quick lint bench install

run: install
	@$(BIN)/fracas fight street-fight
	@echo
	@$(BIN)/fracas sim street-fight --fights 1000000

test: install
	$(BIN)/python -m pytest -q --compiled

quick: .venv/libraries
	PYTHONPATH=src $(BIN)/python -m pytest -q

lint: .venv/libraries
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy --strict src
	PYTHONPATH=src $(BIN)/lint-imports --no-cache

bench: install
	$(BIN)/python benchmarks/speed.py

install: .venv/wheel

.venv/libraries: pyproject.toml
	@echo "fracas: installing libraries into .venv"
	@$(PYTHON) -m venv .venv
	@$(PIP) install --editable '.[dev]'
	@touch $@

# setup.py keeps the compiled engine in build/engine, and compiles only when its source has changed.
# The stamp dates from the start, so that a file edited during a compile counts as changed.
# An uncompiled install leaves none, so that the next run looks for a compiler again.
.venv/wheel: .venv/libraries setup.py $(SOURCE)
	@touch $@.begun
	@rm -rf dist build/lib.* build/bdist.*
	@PYTHONDONTWRITEBYTECODE= $(BIN)/python -c "$(BUILD_WHEEL)"
	@$(PIP) install --force-reinstall --no-deps dist/*.whl
	@if $(BIN)/python -c 'import fracas, sys; sys.exit(not fracas.COMPILED)'; then mv $@.begun $@; fi
