PYTHON ?= python3
# Many tests mostly wait, so two cores keep three processes busy. Each needs about 3 GB.
PROCESSES ?= 3
DATA ?= training/public
BIN := .venv/bin
LOCK := uv pip compile --quiet --universal --python-version 3.11 --generate-hashes --no-header --no-annotate

.PHONY: demo install test quick lint lock fit

demo: install
	$(BIN)/candor demo

install: .venv/installed

.venv/installed: requirements.txt requirements-dev.txt pyproject.toml
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Candor needs Python 3.11 or newer: make PYTHON=python3.11")'
	$(PYTHON) -m venv .venv
	@echo "Installing the dependencies, which takes a few minutes the first time."
	$(BIN)/pip install --quiet --require-hashes --no-deps -r requirements.txt -r requirements-dev.txt
	$(BIN)/pip install --quiet --no-deps --no-build-isolation -e .
	touch $@

test: install
	$(BIN)/pytest -n $(PROCESSES) --dist loadfile --no-loadscope-reorder

quick: install
	$(BIN)/pytest -m quick

lint: install
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports

lock:
	$(LOCK) pyproject.toml -o requirements.txt
	$(LOCK) --group dev --constraint requirements.txt -o requirements-dev.txt

fit: install
	test -d $(DATA)/listings || $(BIN)/python -m training.fetch $(DATA)
	$(BIN)/python -m training.fit $(DATA)
