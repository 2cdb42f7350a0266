#!/usr/bin/env bash
# Builds build/rcg_VERSION_ARCH.deb and tries the binary in it.
set -euo pipefail
cd "$(dirname "$0")/.."

scripts/install-deps.sh
cmake --preset default
cmake --build --preset default --parallel "$(nproc)" --target rcg
rm -f build/rcg_*.deb
(cd build && cpack)

unpacked=$(mktemp -d)
trap 'rm -rf "$unpacked"' EXIT
dpkg-deb --extract build/rcg_*.deb "$unpacked"
scripts/smoke-test.sh "$unpacked/usr/bin/rcg"
# A package with libgit2 inside it must carry what the LGPL asks for.
if [[ $(dpkg-deb --field build/rcg_*.deb Depends) != *libgit2* ]]; then
  cat "$unpacked"/usr/share/doc/rcg/{LIBGIT2.md,third-party/{libgit2-dev,GPL-2,LGPL-2.1}} >/dev/null
fi
