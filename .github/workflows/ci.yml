name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  tests:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@de0fac2e4500dabe0009e67214ff5f5447ce83dd # v6.0.2
        with:
          persist-credentials: false
      - run: python3 scripts/dev.py test

  action:
    strategy:
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@de0fac2e4500dabe0009e67214ff5f5447ce83dd # v6.0.2
        with:
          persist-credentials: false
      - id: sample
        uses: ./ # zizmor: ignore[self-repository] actionlint checks the inputs only in this form
        continue-on-error: true
        with:
          paths: fixtures
          offline: true
          index: fixtures/sample-index.jsonl
          only-changes: false
      - name: The sample's inventions were found
        shell: bash
        env:
          STATUS: ${{ steps.sample.outputs.exit-status }}
        run: test "$STATUS" = 1
