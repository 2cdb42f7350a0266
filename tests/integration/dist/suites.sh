#!/usr/bin/env bash
# Usage: suites.sh linux-x86_64|linux-aarch64 [CTEST OPTIONS]
# Runs the tests that drive the program, as built in $BUILD (default: build), against that platform's archive in dist/.
# On x86-64, arm64 runs under qemu-user, which takes Linux 6.7 and Debian 12's or a later QEMU.
set -euo pipefail
platform=$1
build=${BUILD:-build}

# In a namespace of its own, the archive's programs take the place of the build's, and nothing outside changes.
if [[ -z ${RCG_IN_NAMESPACE:-} ]]; then
  [[ $platform == *"$(uname -m)" ]] || scripts/install-deps.sh libc6-arm64-cross qemu-user-static
  RCG_IN_NAMESPACE=1 exec unshare --user --map-root-user --mount bash "$0" "$@"
fi

root=$(mktemp --directory)
trap 'rm -rf "$root"' EXIT
tar --extract --strip-components=1 --directory "$root" --file dist/rcg-*-"$platform".tar.gz
mount --bind "$root/bin/rcg" "$build/rcg"
mount --bind "$root/bin/rcg-http" "$build/rcg-http"
# Tests clear the environment and copy the program, so its libraries go where every program looks.

if [[ $platform == *"$(uname -m)" ]]; then
  suites='action|e2e|providers|review|server'
  mount --types overlay overlay --options "lowerdir=$root/lib/rcg:/usr/lib" /usr/lib
else
  # The other suites need a libcurl for arm64.
  suites='e2e|server'
  mount --types overlay overlay --options "lowerdir=$root/lib/rcg:/usr/aarch64-linux-gnu/lib:/usr/lib" /usr/lib
  mount --types binfmt_misc none /proc/sys/fs/binfmt_misc
  cat /usr/lib/binfmt.d/qemu-aarch64.conf >/proc/sys/fs/binfmt_misc/register
fi

file "$build/rcg"
ctest --test-dir "$build" --output-on-failure --no-tests=error --label-regex "^($suites)$" "${@:2}"
