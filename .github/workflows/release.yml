name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  build:
    name: Build ${{ matrix.package }}
    runs-on: ubuntu-24.04
    container: debian:12
    timeout-minutes: 60
    strategy:
      matrix:
        package: [linux-x86_64, linux-aarch64, macos-x86_64, macos-aarch64, deb]
    env:
      PACKAGE: ${{ matrix.package }}
    defaults:
      run:
        shell: bash
    steps:
      - name: Install git, so that the checkout is a repository and `rcg init` can name the Action
        run: |
          apt-get update
          apt-get install --yes --no-install-recommends ca-certificates git
          git config --global --add safe.directory "$GITHUB_WORKSPACE"
      - uses: actions/checkout@v5
      - name: Check that the tag is the version
        run: grep "^project(rcg VERSION ${GITHUB_REF_NAME#v} " CMakeLists.txt
      - if: matrix.package != 'deb'
        run: scripts/dist.sh "$PACKAGE"
      - if: matrix.package == 'linux-x86_64'
        run: bash tests/integration/dist/wheel.sh
      - if: matrix.package == 'deb'
        run: |
          scripts/package.sh
          bash tests/integration/dist/deb.sh
          install -D --mode 644 --target-directory dist build/rcg_*.deb
      - uses: actions/upload-artifact@v6
        with:
          name: ${{ matrix.package == 'deb' && 'tried' || 'built' }}-${{ matrix.package }}
          path: dist/rcg*
          if-no-files-found: error

  try:
    name: Run ${{ matrix.platform }}
    needs: build
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 15
    # A macOS build that fails here is left out of the release.
    continue-on-error: ${{ startsWith(matrix.platform, 'macos') }}
    strategy:
      fail-fast: false
      matrix:
        include:
          - { platform: linux-x86_64, runner: ubuntu-24.04 }
          - { platform: linux-aarch64, runner: ubuntu-24.04-arm }
          - { platform: macos-x86_64, runner: macos-15-intel }
          - { platform: macos-aarch64, runner: macos-15 }
    steps:
      - uses: actions/checkout@v5
      - uses: actions/download-artifact@v7
        with:
          name: built-${{ matrix.platform }}
          path: dist
      - run: |
          python3 -m venv "$RUNNER_TEMP/pip"
          "$RUNNER_TEMP/pip/bin/pip" install --no-index --find-links dist rcg-lint
          scripts/smoke-test.sh "$RUNNER_TEMP/pip/bin/rcg"
          RCG_BINARY=$RUNNER_TEMP/pip/bin/rcg python3 -B tests/providers/services_test.py
      - uses: actions/upload-artifact@v6
        with:
          name: tried-${{ matrix.platform }}
          path: dist

  publish:
    needs: try
    runs-on: ubuntu-24.04
    timeout-minutes: 15
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v7
        with:
          pattern: tried-*
          path: tried
      - env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: |
          # Every platform has the same two files of sources.
          mkdir dist
          for folder in tried/*; do cp "$folder"/* dist; done
          cd dist
          sha256sum rcg* >SHA256SUMS
          gh release create "$GITHUB_REF_NAME" --verify-tag --title "rcg ${GITHUB_REF_NAME#v}" \
            --notes "To pin this release in the Action or the pre-commit hook, give sha256 as \`$(sha256sum <SHA256SUMS | cut -c -64)\`." \
            ./*
