PYTHON ?= python3
BIN := .venv/bin
READY := .venv/.installed

.PHONY: lab demo test lint benchmark

lab: $(READY)
	$(BIN)/course start

demo: $(READY)
	$(BIN)/course demo

test: $(READY)
	$(BIN)/pytest -n auto --dist loadscope -q

lint: $(READY)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

benchmark: $(READY)
	$(BIN)/python -m benchmarks

$(READY): pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --editable ".[dev]"
	touch $@
