# Each target sets up what it needs in .venv. Only Python 3.11+ and make are required.
PYTHON ?= python3
BIN := .venv/bin

.PHONY: install demo test test-live lint docs bench constraints

install: .venv/.installed

.venv/.installed: pyproject.toml constraints.txt
	test -x $(BIN)/python || $(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --constraint constraints.txt --editable ".[all,dev]"
	touch $@

# Without the extras and the development tools. `make install` adds those to the same environment.
$(BIN)/ingest:
	test -x $(BIN)/python || $(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --constraint constraints.txt --editable .

demo: $(BIN)/ingest
	$(BIN)/ingest demo

test: install
	$(BIN)/pytest -q -n auto --dist worksteal

test-live: install
	$(BIN)/pytest -q -m live

lint: install
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/python scripts/site_file_reference.py --check
	$(BIN)/python scripts/cli_reference.py --check

docs: install
	$(BIN)/python scripts/site_file_reference.py
	$(BIN)/python scripts/cli_reference.py

bench: install .venv-peers/.installed
	$(BIN)/python -m benchmarks.speed --peers .venv-peers/bin/python

.venv-peers/.installed: benchmarks/speed/peers.txt
	$(PYTHON) -m venv .venv-peers
	.venv-peers/bin/python -m pip install --quiet --requirement $<
	touch $@

# Needs uv. Pins the newest versions that pyproject.toml allows, for every platform.
constraints:
	uv pip compile --quiet pyproject.toml --all-extras --universal --python-version 3.11 --upgrade \
		--no-header --no-annotate --output-file constraints.txt
