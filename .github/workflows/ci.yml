name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    strategy:
      matrix:
        os: [ubuntu-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-go@v5
        with:
          go-version-file: go.mod
      - run: make test

  full:
    runs-on: ubuntu-latest
    container: golang:1.26-bookworm
    steps:
      - uses: actions/checkout@v4
      - run: git config --global --add safe.directory "$PWD"
      - run: apt-get -qq update && apt-get -qq install bzip2
      # Slurm's daemons listen on the address of the host's name, and the test starts them only if that is loopback.
      - name: Put the container's host name on loopback
        run: |
          others=$(grep -vwF "$(hostname)" /etc/hosts)
          printf '%s\n127.0.1.1 %s\n' "$others" "$(hostname)" > /etc/hosts
      - uses: mamba-org/setup-micromamba@v2
      - run: .ci/run
      - run: make dist
      - uses: actions/upload-artifact@v4
        with:
          name: dist
          path: |
            dist/*.tar.gz
            dist/SHA256SUMS
