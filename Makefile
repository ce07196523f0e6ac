PYTHON ?= python3
VENV ?= .venv
BIN = $(VENV)/bin

.PHONY: demo test lint pytest benchmark

# The example class is our own code, so it needs no confinement and runs on any system.
demo: $(VENV)/.run
	$(BIN)/grader grade convex-gd examples/class --out build/demo --unconfined

test: lint pytest

lint: $(VENV)/.develop
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports

pytest: $(VENV)/.develop
	$(BIN)/pytest -n auto --dist loadfile

benchmark: $(VENV)/.develop
	$(BIN)/python benchmarks/run.py

$(BIN)/python:
	$(PYTHON) -m venv $(VENV)

$(VENV)/.run: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable .
	touch $@

$(VENV)/.develop: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable '.[test,lint,benchmark]'
	touch $@
