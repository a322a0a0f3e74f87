# Tests, builds and tries the app on each system. A tag such as v1.3.0 also makes a release of what was built.
name: Build

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: ${{ github.event_name == 'pull_request' }}

jobs:
  build:
    name: ${{ matrix.name }}
    strategy:
      fail-fast: false
      matrix:
        include:
          - name: Windows
            runner: windows-2025
          - name: macOS on Apple silicon
            runner: macos-15
          - name: macOS on Intel
            runner: macos-15-intel
          # A build needs a glibc as new as its builder's, so Debian 12. As root there, run.py installs what it needs.
          - name: Linux
            runner: ubuntu-24.04
            container: python:3.11-bookworm
    runs-on: ${{ matrix.runner }}
    container: ${{ matrix.container }}
    timeout-minutes: 120
    steps:
      - uses: actions/checkout@v5
        with:
          fetch-depth: 0 # pip clones this repository in one of the smoke tests
          persist-credentials: false

      - name: Let git clone a folder that the runner's user owns
        if: matrix.container
        run: git config --system --add safe.directory '*'

      - uses: actions/setup-python@v6
        if: ${{ !matrix.container }}
        with:
          python-version: "3.11"

      - name: Install NSIS
        if: runner.os == 'Windows'
        run: choco install nsis --yes --no-progress

      - name: Test
        run: python packaging/run.py test

      - name: Check the style, the types and the imports
        if: ${{ !cancelled() && runner.os == 'Linux' }}
        run: python packaging/run.py check

      - name: Build the app and try it
        if: ${{ !cancelled() }}
        run: python packaging/run.py smoke

      - uses: actions/upload-artifact@v5
        with:
          name: ${{ matrix.name }}
          path: |
            dist/DuelSheet-Setup.exe
            dist/duelsheet-*.dmg
            dist/duelsheet-*.zip
            dist/duelsheet-*.tar.gz
          if-no-files-found: error
          compression-level: 0

  release:
    name: Release
    if: github.ref_type == 'tag'
    needs: build
    runs-on: ubuntu-24.04
    timeout-minutes: 15
    permissions:
      contents: write
    env:
      TAG: ${{ github.ref_name }}
    steps:
      - uses: actions/download-artifact@v6
        with:
          path: dist
          merge-multiple: true

      - name: See that the tag is the app's version
        run: |
          if [ ! -f "dist/duelsheet-${TAG#v}-linux-x86_64.tar.gz" ]; then
            echo "::error::The tag $TAG is not the version in engine/version.py."
            exit 1
          fi

      - name: Attach the installer, the disk images and the archives
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: |
          if gh release view "$TAG" >/dev/null 2>&1; then
            gh release upload "$TAG" dist/* --clobber
          else
            gh release create "$TAG" dist/* --verify-tag --generate-notes --title "Duel Sheet ${TAG#v}"
          fi
