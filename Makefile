PYTHON ?= python3
VENV ?= .venv
BIN = $(VENV)/bin

.PHONY: demo test lint pytest benchmark

# The example class is our own code, so it needs no confinement and runs on any system.
demo: $(VENV)/.run
	rm -rf build/homework && mkdir -p build && cp -R assignments/convex-gd build/homework
	cat examples/demo/question.yaml >> build/homework/assignment.yaml
	$(BIN)/grader grade build/homework examples/class --out build/demo --unconfined \
		--adjust examples/demo/marks.csv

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

# With LOWEST=1, each dependency is installed at the lowest version that pyproject.toml allows.
$(VENV)/.develop: pyproject.toml | $(BIN)/python
	sed -n '/^dependencies/,/^]/s/.*"\(.*\)>=\([^,;"]*\).*/\1==\2/p' pyproject.toml > $(VENV)/lowest.txt
	$(BIN)/python -m pip install --quiet --editable '.[test,lint,benchmark]' \
		$(if $(LOWEST),--constraint $(VENV)/lowest.txt)
	touch $@
