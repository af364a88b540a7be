name: Release

on:
  release:
    types: [published]

permissions:
  contents: read

jobs:
  programs:
    uses: ./.github/workflows/programs.yml
    with:
      commit: ${{ github.sha }}

  attach:
    needs: programs
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v5
      - uses: actions/download-artifact@v8
        with:
          pattern: program-*
          merge-multiple: true
          path: dist/programs
      - run: rustup toolchain install
      - run: cargo xtask package
      - run: gh release upload --clobber "$TAG" dist/site/downloads/* dist/*.tgz
        env:
          GH_TOKEN: ${{ github.token }}
          TAG: ${{ github.event.release.tag_name }}
