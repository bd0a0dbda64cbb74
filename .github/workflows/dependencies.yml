# Vulnerabilities become known without any commit here, so this runs by the clock.
name: Dependencies

on:
  schedule:
    - cron: "17 5 * * 1"
  workflow_dispatch:

permissions:
  contents: read

jobs:
  audit:
    runs-on: ubuntu-latest
    timeout-minutes: 15
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-go@v6
        with:
          # The standard library is checked too, so go.mod's oldest version would always fail.
          go-version: stable
      - uses: actions/setup-node@v5
        with:
          node-version: lts/*
      - run: .ci/audit
