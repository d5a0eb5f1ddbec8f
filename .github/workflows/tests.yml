name: tests

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  tests:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, windows-latest, macos-latest]
        python: ["3.11", "3.x"]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v6
        with:
          python-version: ${{ matrix.python }}
          cache: pip
          cache-dependency-path: constraints.txt
      - name: Install Golly
        if: runner.os == 'Linux'
        run: |
          sudo apt-get update
          sudo apt-get install -y --no-install-recommends golly
      - name: Lint
        if: runner.os == 'Linux'
        run: |
          python run.py test --version
          .venv/bin/ruff check
          .venv/bin/ruff format --check
          .venv/bin/mypy
          npm ci --prefix extension --ignore-scripts
          npm run --prefix extension check
      - name: Test, with the runner's Chrome or Edge
        env:
          # Golly is installed on Linux only.
          PYTEST_ADDOPTS: ${{ runner.os != 'Linux' && '-k "not golly"' || '' }}
        run: python run.py test
