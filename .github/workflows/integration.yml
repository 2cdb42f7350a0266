name: Integration

on:
  push:
    branches: [main]

permissions:
  contents: read

jobs:
  package:
    name: Install the package on ${{ matrix.image }}
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    strategy:
      fail-fast: false
      matrix:
        image: ["debian:12", "ubuntu:24.04"]
    env:
      IMAGE: ${{ matrix.image }}
    steps:
      - uses: actions/checkout@v5
      - name: Set up and package on a fresh system
        run: docker run --rm --volume "$PWD:/rcg" --workdir /rcg "$IMAGE" sh -ec 'scripts/setup.sh; scripts/package.sh'
      - name: Install and run on another, without development packages
        run: >
          docker run --rm --volume "$PWD:/rcg:ro" --env DEBIAN_FRONTEND=noninteractive "$IMAGE" sh -ec
          'apt-get update; apt-get install --yes --no-install-recommends /rcg/build/rcg_*.deb;
          /rcg/scripts/smoke-test.sh rcg'

  end-to-end:
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
      - name: Through libgit2, with its fallbacks
        run: RCG_GIT_BACKEND=auto scripts/test.sh -L e2e
      - name: Through git plumbing alone
        run: RCG_GIT_BACKEND=plumbing scripts/test.sh -L e2e

  outside-programs:
    runs-on: ubuntu-24.04
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v5
      - uses: mamba-org/setup-micromamba@v3
      - run: scripts/setup.sh
      - run: scripts/integration.sh

  portable:
    runs-on: ubuntu-24.04
    container: debian:12
    timeout-minutes: 90
    steps:
      - name: Install git, so that the checkout is a repository
        run: |
          apt-get update
          apt-get install --yes --no-install-recommends ca-certificates git
          git config --global --add safe.directory "$GITHUB_WORKSPACE"
      - uses: actions/checkout@v5
      - run: scripts/dist.sh
      - run: bash tests/integration/dist/wheel.sh
      - run: bash tests/integration/dist/prebuilt.sh
      - run: bash tests/integration/dist/git-url.sh
      - run: scripts/check-macos.sh
