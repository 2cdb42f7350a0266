#!/usr/bin/env bash
# Usage: scripts/dist.sh [PLATFORM...]
# Builds a wheel and an archive in dist/ for each platform (default: this machine's), and dist/SHA256SUMS.
# The platforms are linux-x86_64, linux-aarch64, macos-x86_64 and macos-aarch64. CFLAGS and CXXFLAGS replace -O2.
set -euo pipefail
cd "$(dirname "$0")/.."
# shellcheck source=packaging/release.sh
source packaging/release.sh

(($# > 0)) || set -- "$(this_platform)"
archive=(tar --create --gzip --sort=name --owner=0 --group=0 --numeric-owner)
sources=dist/rcg-$version-sources.txt

# SHA256SUMS vouches for all of dist/, so nothing that was built from other sources may stay.
[[ -f $sources && $(list_sources) == "$(<"$sources")" ]] || rm -rf dist
mkdir -p dist
list_sources >"$sources"

for platform in "$@"; do
  packaging/build.sh "$platform"
  case $platform in
    linux-*) tag=manylinux_2_28_${platform#*-} ;;
    macos-x86_64) tag=macosx_13_0_x86_64 ;;
    macos-aarch64) tag=macosx_13_0_arm64 ;;
  esac
  name=rcg-$version-$platform
  "${archive[@]}" --file "dist/$name.tar.gz" --directory "build-dist/$platform" --transform "s/^root/$name/" root
  /usr/bin/python3 packaging/make_wheel.py "build-dist/$platform/root" "$version" "$tag" dist
done

"${archive[@]}" --file "dist/rcg-$version-lgpl-sources.tar.gz" packaging/{build.sh,fetch-sources.sh,libraries,sources.txt,toolchain.cmake} \
  --transform 's,^build-dist/sources/downloads/,,' build-dist/sources/downloads/{libgit2,nettle}_*
(cd dist && sha256sum rcg* >SHA256SUMS && cat SHA256SUMS)
