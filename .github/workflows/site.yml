# The repository's Pages settings must have GitHub Actions as their source.
name: Site

on:
  workflow_run:
    workflows: [Test]
    types: [completed]
    branches: [main]

permissions:
  contents: read

concurrency:
  group: site

jobs:
  programs:
    # A pull request from a fork can have a branch named main too.
    if: github.event.workflow_run.conclusion == 'success' && github.event.workflow_run.event == 'push'
    uses: ./.github/workflows/programs.yml
    with:
      commit: ${{ github.event.workflow_run.head_sha }}

  publish:
    needs: programs
    runs-on: ubuntu-24.04
    permissions:
      contents: read
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - uses: actions/checkout@v5
        with:
          ref: ${{ github.event.workflow_run.head_sha }}
      - uses: actions/download-artifact@v8
        with:
          pattern: program-*
          merge-multiple: true
          path: dist/programs
      - run: rustup toolchain install
      - run: cargo xtask package
      - uses: actions/upload-pages-artifact@v5
        with:
          path: dist/site
      - id: deploy
        uses: actions/deploy-pages@v5
