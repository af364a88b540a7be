# The slow tests, run when something that they measure changes.
name: Statistics

on:
  push:
    branches: [main]
    paths:
      - nets/**
      - src/ai/eval/**
      - src/ai/search/**
      - src/ai/explain/prospect.rs
      - src/ai/tests/calibration.rs
      - src/lab/train/**
      - .github/workflows/statistics.yml
  pull_request:
    paths:
      - nets/**
      - src/ai/eval/**
      - src/ai/search/**
      - src/ai/explain/prospect.rs
      - src/ai/tests/calibration.rs
      - src/lab/train/**
      - .github/workflows/statistics.yml
  workflow_dispatch:

permissions:
  contents: read

jobs:
  statistics:
    runs-on: ubuntu-24.04
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v5
      - run: rustup toolchain install
      - uses: Swatinem/rust-cache@v2
      - run: cargo xtask statistics
