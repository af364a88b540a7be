# Builds the native program's archive for each system, for the site and for a release.
name: Programs

on:
  workflow_call:
    inputs:
      commit:
        required: true
        type: string

permissions:
  contents: read

jobs:
  program:
    strategy:
      matrix:
        include:
          # A Linux program needs up to the glibc that built it. The runners' is 2.39, and Debian
          # 12's gives a program that needs 2.35, as in Ubuntu 22.04.
          - { runner: ubuntu-24.04, container: "rust:1-bookworm" }
          - { runner: ubuntu-24.04-arm, container: "rust:1-bookworm" }
          - { runner: macos-26 }
          - { runner: windows-2025 }
    runs-on: ${{ matrix.runner }}
    container: ${{ matrix.container }}
    timeout-minutes: 45
    env:
      # So that the program needs no Visual C++ runtime beside it.
      CARGO_TARGET_X86_64_PC_WINDOWS_MSVC_RUSTFLAGS: -Ctarget-feature=+crt-static
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v5
        with:
          ref: ${{ inputs.commit }}
      - run: rustup toolchain install
      - run: cargo xtask program
      - run: dist/programs/tilesaver bench --games 2
      - uses: actions/upload-artifact@v7
        with:
          name: program-${{ matrix.runner }}
          path: dist/programs/tilesaver-*
          if-no-files-found: error
          retention-days: 7
