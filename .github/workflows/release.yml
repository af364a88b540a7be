name: Release

on:
  release:
    types: [published]

permissions:
  contents: write

env:
  GH_TOKEN: ${{ github.token }}
  TAG: ${{ github.event.release.tag_name }}

defaults:
  run:
    shell: bash

jobs:
  packages:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
      - run: rustup toolchain install
      - run: cargo xtask package
      - run: gh release upload --clobber "$TAG" dist/site/downloads/* dist/*.tgz

  programs:
    strategy:
      fail-fast: false
      matrix:
        include:
          # A program needs a C library as new as the one that built it, so these are old systems.
          - { runner: ubuntu-22.04, name: tilesaver-linux-x86_64 }
          - { runner: ubuntu-22.04-arm, name: tilesaver-linux-arm64 }
          - { runner: macos-latest, name: tilesaver-macos-arm64 }
          - { runner: windows-latest }
    runs-on: ${{ matrix.runner }}
    steps:
      - uses: actions/checkout@v5
      - run: rustup toolchain install
      # So that the program needs no Visual C++ runtime beside it.
      - if: runner.os == 'Windows'
        run: echo 'RUSTFLAGS=-Ctarget-feature=+crt-static' >> "$GITHUB_ENV"
      - run: cargo xtask program
      - if: matrix.name
        run: mv dist/programs/tilesaver 'dist/programs/${{ matrix.name }}'
      - run: gh release upload --clobber "$TAG" dist/programs/*
