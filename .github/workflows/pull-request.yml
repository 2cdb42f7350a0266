name: Pull request

on: pull_request

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

jobs:
  lint:
    runs-on: ubuntu-24.04
    # The formatter's version and the compiler's warnings are those of this release.
    container: debian:12
    timeout-minutes: 45
    steps:
      - name: Install git, so that the checkout is a repository
        run: |
          apt-get update
          apt-get install --yes --no-install-recommends ca-certificates git
          git config --global --add safe.directory "$GITHUB_WORKSPACE"
      - uses: actions/checkout@v5
      - run: scripts/install-linters.sh
      - run: scripts/lint.sh
      - name: Build with warnings as errors
        run: cmake --build --preset ci

  test:
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
      - run: scripts/test.sh

  package:
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
      - run: scripts/package.sh
      - uses: actions/upload-artifact@v6
        with:
          name: deb
          path: build/rcg_*.deb
          if-no-files-found: error
