name: Test

on:
  push:
    branches: ["**"]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-24.04
    env:
      # Ubuntu's own Chromium is a snap, which cannot read the tests' folders.
      CHROMIUM: /usr/bin/google-chrome
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with:
          node-version: 22
      - run: rustup toolchain install
      - uses: Swatinem/rust-cache@v2
      - run: .ci/run

  command:
    strategy:
      fail-fast: false
      matrix:
        runner: [windows-2025, macos-26]
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v5
      - run: rustup toolchain install
      - uses: Swatinem/rust-cache@v2
      - run: cargo test --locked --no-fail-fast

  hosts:
    runs-on: ubuntu-24.04
    # The tests are written against Debian 12's hosts. `--init` reaps the savers that they leave,
    # and the other options let them mount a small tmpfs as a full disk.
    container:
      image: rust:1-bookworm
      options: --init --cap-add SYS_ADMIN --security-opt apparmor=unconfined
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with:
          node-version: 22
      - run: rustup toolchain install
      - uses: Swatinem/rust-cache@v2
      # It installs the hosts and their libraries itself, from the list in xtask/src/native.rs.
      - run: cargo xtask hosts
