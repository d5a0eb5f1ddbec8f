# Publishes the course to GitHub Pages. It runs only by hand: Actions, "pages", "Run workflow".
name: pages

on: workflow_dispatch

permissions:
  contents: read

concurrency: pages

jobs:
  build:
    runs-on: ubuntu-latest
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.13"
      - name: Build, with each notebook and assignment in worksheets/
        run: |
          shopt -s nullglob
          worksheets=(worksheets/*.ipynb worksheets/*/)
          python run.py site --out public "${worksheets[@]/#/--worksheet=}"
      - uses: actions/upload-pages-artifact@v3
        with:
          path: public

  publish:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      id-token: write
      pages: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v4
