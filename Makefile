PYTHON ?= python3
BIN := .venv/bin
PIP := $(BIN)/python -m pip --quiet --disable-pip-version-check
ON_EVERY_CORE := -n auto --maxprocesses 4 --dist loadfile
# Folders are listed too, so that deleting a file counts as a change.
SOURCE := $(shell find src/fracas -name __pycache__ -prune -o -print)

.PHONY: run test quick lint lint-scripts bench panel install chromium

run: install
	@$(BIN)/fracas serve

test: install chromium build/bare/wheel
	$(BIN)/python -m pytest -q $(ON_EVERY_CORE) --compiled --bare=build/bare

quick: .venv/libraries
	PYTHONPATH=src $(BIN)/python -m pytest -q $(ON_EVERY_CORE) -m 'not slow'

lint: .venv/libraries lint-scripts
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy --strict src
	PYTHONPATH=src $(BIN)/lint-imports --no-cache

lint-scripts: node_modules/installed
	node_modules/.bin/biome ci --error-on-warnings --no-errors-on-unmatched
	node_modules/.bin/tsc

bench: install chromium
	$(BIN)/python benchmarks/speed.py
	$(BIN)/python benchmarks/crowds.py
	$(BIN)/python benchmarks/lab.py
	$(BIN)/python benchmarks/table.py
	$(BIN)/python benchmarks/browser.py
	$(BIN)/python benchmarks/importing.py
	$(BIN)/python -m benchmarks.interfaces

panel: install
	@rm -f docs/panel.md
	$(BIN)/fracas compare --seed 1 --save docs/panel.md >/dev/null
	@printf '\n`fracas compare --seed 1 --save panel.md` makes this page. [The lab](lab.md#compare) explains it.\n' >>docs/panel.md

install: .venv/wheel

# One on PATH will do. Otherwise root on Debian gets the system's package, and anyone else Playwright's own.
chromium: .venv/libraries
	@if command -v chromium >/dev/null || command -v chromium-browser >/dev/null; then :; \
	elif [ "$$(id -u)" = 0 ] && grep -qsx ID=debian /etc/os-release; then \
		echo "fracas: installing Debian's chromium"; \
		apt-get update -qq && DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends chromium >/dev/null; \
	else $(BIN)/playwright install --only-shell chromium; fi

# package.json pins both tools, and each pins its own parts, so no lock file is needed.
node_modules/installed: package.json
	@command -v npm >/dev/null || { echo "fracas: checking the browser's scripts needs Node.js and npm" >&2; exit 1; }
	@echo "fracas: installing Biome and TypeScript into node_modules"
	@npm install --no-package-lock --no-audit --no-fund --ignore-scripts --loglevel=error
	@touch $@

.venv/libraries: pyproject.toml
	@echo "fracas: installing libraries into .venv"
	@$(PYTHON) -m venv .venv
	@$(PIP) install --editable '.[dev]'
	@touch $@

# pip builds the wheel in isolation, as it does for a user.
# setup.py keeps the compiled engine in build/engine, and compiles only when its source has changed.
# The stamp dates from the start, so that a file edited during a compile counts as changed.
# An uncompiled install leaves none, so that the next run looks for a compiler again.
.venv/wheel: .venv/libraries setup.py $(SOURCE)
	@touch $@.begun
	@rm -rf dist build/lib.* build/bdist.*
	@echo "fracas: building. Compiling the engine takes a few minutes, if it has changed"
	@$(PIP) wheel --no-deps --wheel-dir dist .
	@$(PIP) install --force-reinstall --no-deps dist/*.whl
	@if $(BIN)/python -c 'import fracas, sys; sys.exit(not fracas.COMPILED)'; then mv $@.begun $@; fi

# The wheel with only the libraries that it declares, for tests/installed.
build/bare/wheel: .venv/wheel
	@$(PYTHON) -m venv --clear --without-pip build/bare
	@$(PIP) --python build/bare install --no-compile dist/*.whl
	@touch $@
