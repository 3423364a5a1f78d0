name: Check
on: [push, workflow_dispatch]
permissions:
  contents: read
jobs:
  check:
    runs-on: ubuntu-latest
    timeout-minutes: 10
    steps:
      - uses: actions/checkout@v7
      # @SETUP@
      # Green means that no visible point is lost. Add --min-score 80% for a lower bar.
      - run: sh ./assay check --format github
