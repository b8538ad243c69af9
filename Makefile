PYTHON ?= python3
BIN := .venv/bin

.PHONY: run share test lint bench

run: .venv/has-app
	$(BIN)/streamlit run app.py $(ARGS)

share: .venv/has-app
	$(BIN)/python -m bayes_core.launcher --share $(ARGS)

test: .venv/has-test
	$(BIN)/pytest -q -n 2 --dist loadfile $(ARGS)

lint: .venv/has-test .venv/has-lint .venv/has-bench
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: .venv/has-bench
	$(BIN)/python -m benchmarks $(ARGS)

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/has-app: requirements.txt | $(BIN)/python
	$(BIN)/python -m pip install -q -r requirements.txt
	touch $@

.venv/has-%: requirements.txt pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install -q -e ".[$*]"
	touch $@
