PYTHON ?= python3
BIN := .venv/bin

.PHONY: demo test test-slow lint library

demo: .venv/installed
	$(BIN)/occam-sym check derivations/occam_razor.tex --all --only occam_razor.tex:50-58 --only occam_razor.tex:92
	@echo
	$(BIN)/occam-sym check derivations/holdout.tex --fail-on refuted

test: .venv/installed-dev
	$(BIN)/pytest -q -n 2 --dist loadfile -m "not slow"

test-slow: .venv/installed-dev
	$(BIN)/pytest -q -n 2 --dist loadfile -m slow

lint: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

library: .venv/installed
	$(BIN)/python -m occam_sym.library.build

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/installed: pyproject.toml | $(BIN)/python
	$(BIN)/pip install --quiet --disable-pip-version-check --editable .
	touch $@

.venv/installed-dev: pyproject.toml | $(BIN)/python
	$(BIN)/pip install --quiet --disable-pip-version-check --editable '.[dev]'
	touch $@ .venv/installed
