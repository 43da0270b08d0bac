PYTHON ?= python3
# The development environment compiles only the modules that it imports, and keeps them.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: demo test lint

demo: .venv/installed
	.venv/bin/wordmath solve "每盒有8支笔，买了6盒，一共多少支？"

test: .venv-dev/installed
	OMP_NUM_THREADS=1 .venv-dev/bin/pytest -q -n 2 --dist loadfile

lint: .venv-dev/installed
	.venv-dev/bin/ruff check .
	.venv-dev/bin/ruff format --check .
	.venv-dev/bin/mypy
	.venv-dev/bin/lint-imports --no-cache

.venv/installed: pyproject.toml
	$(PYTHON) -m venv .venv
	.venv/bin/pip install --quiet --editable .
	touch $@

.venv-dev/installed: pyproject.toml
	$(PYTHON) -m venv .venv-dev
	.venv-dev/bin/pip install --quiet --no-compile --editable ".[dev]"
	touch $@
