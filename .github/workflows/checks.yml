# Checks each pull request and each push to main.
name: Checks

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

concurrency:
  group: checks-${{ github.ref }}
  cancel-in-progress: ${{ github.event_name == 'pull_request' }}

defaults:
  run:
    shell: bash

jobs:
  linux:
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    container:
      # `.ci/run` installs Debian's packages. Rust is pinned, because each version has new lints.
      image: rust:1.95-bookworm
      # The judge's tests look for processes that are left behind, so orphans must be reaped.
      options: --init --shm-size 1g
    steps:
      - uses: actions/checkout@v7
        with:
          # The `promises` step reads the released manual from its commit.
          fetch-depth: 0
          persist-credentials: false
      - name: Trust the checkout, which the container's user does not own
        run: git config --global --add safe.directory '*'
      - uses: actions/setup-node@v7
        with:
          node-version: 22
      - uses: mamba-org/setup-micromamba@v3
        with:
          init-shell: none
      - run: rustup component add clippy rustfmt
      - run: .ci/run

  other-systems:
    name: ${{ matrix.runner }}
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 45
    strategy:
      fail-fast: false
      matrix:
        runner: [macos-15, windows-2025]
    steps:
      - name: Keep line ends as they are committed
        run: git config --global core.autocrlf false
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - run: cargo test --locked --no-fail-fast
