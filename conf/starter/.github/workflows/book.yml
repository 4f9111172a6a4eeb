# Checks each change, and publishes the default branch. Before the first run:
# 1. Put rules-ref's address in requirements.txt.
# 2. On GitHub, set Settings > Pages > Source to GitHub Actions.
name: Book

on:
  pull_request:
  push:
    branches: ["**"]

permissions:
  contents: read

# One run at a time for a branch, so that a slow run cannot finish after a newer one.
# A run that is started again waits apart, or it would cancel the newest one that is waiting.
concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}-${{ github.run_attempt > 1 && github.run_id }}
  cancel-in-progress: ${{ github.event_name == 'pull_request' }}

jobs:
  check:
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: actions/setup-python@v7
        with:
          python-version: "3.13"
      - name: Install rules-ref
        run: |
          if grep -q 'git+ADDRESS' requirements.txt; then
            echo "::error file=requirements.txt::Put rules-ref's git address in place of ADDRESS"
            exit 1
          fi
          pip install -r requirements.txt
      - run: rules-ref build . --out site --no-cache
      - run: rules-ref mutants .
      - if: github.ref_name == github.event.repository.default_branch
        uses: actions/upload-pages-artifact@v5
        with:
          path: site

  deploy:
    if: github.ref_name == github.event.repository.default_branch
    needs: check
    runs-on: ubuntu-24.04
    permissions:
      contents: read
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.pages.outputs.page_url }}
    steps:
      - id: newest
        name: Find the newest commit, since an old run can be started again by hand
        env:
          GH_TOKEN: ${{ github.token }}
        run: gh api "repos/$GITHUB_REPOSITORY/git/ref/heads/$GITHUB_REF_NAME" --jq '"sha=" + .object.sha' >> "$GITHUB_OUTPUT"
      - id: pages
        if: steps.newest.outputs.sha == github.sha
        uses: actions/deploy-pages@v5
