name: Test, build and deploy

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

# A whole run waits its turn, or an older build could finish last and replace a newer site.
concurrency:
  group: pages-${{ github.ref }}
  cancel-in-progress: ${{ github.event_name == 'pull_request' }}

jobs:
  build:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    # As root on Debian, build.py installs the three browsers itself.
    container: python:3.11-bookworm
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-node@v5
        with:
          node-version: 24
      - name: Get micromamba, which gets geckodriver
        uses: mamba-org/setup-micromamba@v3
        with:
          init-shell: none
      - run: python3 build.py
      - name: Test the built file in Chromium, Firefox and WebKit
        # Firefox will not start as root in a home folder that another user owns.
        run: HOME=/root python3 build.py test --engines
        env:
          JUDGEWISE_PAGE: dist/index.html
      - uses: actions/upload-pages-artifact@v5
        with:
          path: dist

  deploy:
    if: github.ref == 'refs/heads/main' && github.event_name != 'pull_request'
    needs: build
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v5
