#!/usr/bin/env bash
# Usage: packaging/build.sh PLATFORM
# Builds the portable rcg, and installs it in build-dist/PLATFORM/root. CFLAGS and CXXFLAGS replace -O2.
set -euo pipefail
cd "$(dirname "$0")/.."

export RCG_PLATFORM=$1 CFLAGS=${CFLAGS:--O2} CXXFLAGS=${CXXFLAGS:--O2}
case $RCG_PLATFORM in
  linux-x86_64 | linux-aarch64) target=${RCG_PLATFORM#*-}-linux-gnu.2.28 shared=(libgit2.so.1.5 libnettle.so.rcg) ;;
  macos-x86_64 | macos-aarch64) target=${RCG_PLATFORM#*-}-macos.13.0 shared=(libgit2.1.5.dylib libnettle.rcg.dylib) ;;
  *)
    echo "The platform is linux-x86_64, linux-aarch64, macos-x86_64 or macos-aarch64, not $RCG_PLATFORM." >&2
    exit 2
    ;;
esac
sources=$PWD/build-dist/sources
folder=$PWD/build-dist/$RCG_PLATFORM

scripts/install-deps.sh bzip2 ca-certificates python3-venv tcl
packaging/fetch-sources.sh "$sources"
[[ -x build-tools/zig/bin/pip ]] || /usr/bin/python3 -m venv build-tools/zig
build-tools/zig/bin/pip install --quiet --disable-pip-version-check ziglang==0.17.1
zig=$(build-tools/zig/bin/python -c 'import ziglang; print(ziglang.__path__[0])')
export ZIG_GLOBAL_CACHE_DIR=$PWD/build-dist/zig-cache ZIG_LOCAL_CACHE_DIR=$PWD/build-dist/zig-cache

# CMake keeps the flags and the libraries that it first saw.
recipe=$(cat "$sources/versions.txt" packaging/toolchain.cmake - <<<"$("$zig/zig" version) $target $CFLAGS $CXXFLAGS" | sha256sum)
[[ -f $folder/recipe && $(<"$folder/recipe") == "$recipe" ]] || rm -rf "$folder"
mkdir -p "$folder/tools"
echo "$recipe" >"$folder/recipe"
# Zig would add debug information, and at -O0 a sanitizer.
for tool in {cc,c++}" -target $target -g0 -fno-sanitize=undefined" ar ranlib; do
  printf '#!/usr/bin/env bash\nexec %q %s "$@"\n' "$zig/zig" "$tool" >"$folder/tools/${tool%% *}"
done
chmod +x "$folder"/tools/*

configure=(cmake -G Ninja --toolchain "$PWD/packaging/toolchain.cmake" --log-level=WARNING -DCMAKE_INSTALL_MESSAGE=NEVER)
"${configure[@]}" -S packaging/libraries -B "$folder/libraries" --install-prefix "$folder/prefix" -DSOURCES="$sources"
cmake --build "$folder/libraries" --parallel "$(nproc)" --target install
"${configure[@]}" -S . -B "$folder/rcg" -DRCG_BUILD_TESTS=OFF -DCMAKE_UNITY_BUILD=ON -DCMAKE_UNITY_BUILD_BATCH_SIZE=0 \
  -DCMAKE_EXE_LINKER_FLAGS=-s
cmake --build "$folder/rcg" --parallel "$(nproc)" --target rcg

root=$folder/root
rm -rf "$root"
install -D --target-directory "$root/bin" "$folder"/rcg/{rcg,rcg-http}
install -D --target-directory "$root/lib/rcg" "${shared[@]/#/$folder/prefix/lib/}"

licences=$root/share/doc/rcg
install -D --mode 644 --target-directory "$licences" LICENSE packaging/THIRD-PARTY.md
install -D --mode 644 --target-directory "$licences/third-party" "$sources"/licences/* "$sources/versions.txt"
# Debian's notices point to these texts.
install --mode 644 /usr/share/common-licenses/{Apache-2.0,GPL-2,GPL-3,LGPL-2.1,LGPL-3} "$licences/third-party"
for library in libcxx libcxxabi libunwind; do
  install --mode 644 "$zig/lib/$library/LICENSE.TXT" "$licences/third-party/$library"
done
install --mode 644 "$zig/LICENSE" "$licences/third-party/zig"
