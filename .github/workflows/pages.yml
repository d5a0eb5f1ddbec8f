# Publishes the course to GitHub Pages, and as a ZIP for any other web space.
# It runs only by hand: Actions, "pages", "Run workflow".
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
      - uses: actions/checkout@v7
      - name: Refuse an assignment's folder, which holds solutions and results
        run: |
          if find worksheets -type f ! -name '*.ipynb' ! -name '.*' ! -name '*.md' -o -name solutions.ipynb 2>/dev/null | grep .; then
            echo "::error::Only worksheets belong in worksheets/. Anyone who can read this repository can read the files listed above, also in its history."
            exit 1
          fi
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - name: Build, with the notebooks in worksheets/ and the choice in lessons/
        run: |
          shopt -s nullglob
          worksheets=(worksheets/*.ipynb worksheets/*/worksheet.ipynb)
          options=("${worksheets[@]/#/--worksheet=}")
          if [ -d lessons ]; then options+=(--lessons lessons); fi
          python run.py site --out lifelab-site.zip "${options[@]}"
          unzip -q lifelab-site.zip -d public
      - name: Offer the site as a ZIP on this run's page
        uses: actions/upload-artifact@v7
        with:
          name: lifelab-site
          path: public
      - name: Offer it on the site too, where nobody needs an account
        run: mv lifelab-site.zip public/
      - uses: actions/upload-pages-artifact@v5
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
        uses: actions/deploy-pages@v5
