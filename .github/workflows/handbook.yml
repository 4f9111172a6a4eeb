name: Handbook

on:
  pull_request:
  push:
    branches: [main]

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
          fetch-depth: 0
          persist-credentials: false
      - uses: actions/setup-python@v7
        with:
          python-version: "3.11"
      - uses: mamba-org/setup-micromamba@v3
      - run: .ci/run
      - name: What the change does to play
        if: ${{ !cancelled() && github.event_name == 'pull_request' }}
        # What is checked out is a merge, and its first parent is the branch that it goes into.
        run: .venv/bin/rules-ref impact HEAD^1 >> "$GITHUB_STEP_SUMMARY"
      - if: github.event_name == 'push'
        uses: actions/upload-pages-artifact@v5
        with:
          path: build/html

  debian:
    runs-on: ubuntu-24.04
    container: debian:12
    timeout-minutes: 15
    steps:
      - run: apt-get update -qq && apt-get install -y -qq git make python3-venv
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - run: make

  deploy:
    if: github.event_name == 'push'
    needs: [check, debian]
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
