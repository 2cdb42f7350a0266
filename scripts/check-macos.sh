#!/usr/bin/env bash
# Compiles every file of src/ for macOS on arm64, unoptimised, and links the programs. It runs nothing.
set -euo pipefail
cd "$(dirname "$0")/.."

CFLAGS=-O0 CXXFLAGS=-O0 packaging/build.sh macos-aarch64
folder=build-dist/macos-aarch64
file "$folder"/root/bin/*
# The programs must find their libraries beside them, not where they were built.
for path in @loader_path/../lib/rcg @rpath/libgit2 @rpath/libnettle; do
  grep --fixed-strings --quiet "$path" "$folder/root/bin/rcg" || { echo "rcg does not name $path" >&2 && exit 1; }
done

# Local models are no part of a portable build, so their sources are compiled against the system's headers alone.
scripts/install-onnxruntime.sh
onnxruntime=$(find "${ONNXRUNTIME_ROOT:-build-tools/onnxruntime}/" -name onnxruntime_cxx_api.h -printf '%h' -quit)
mkdir -p "$folder/onnx"
ln -sf /usr/include/{protozero,sentencepiece_processor.h} "$folder/onnx"
printf '#include "%s"\n' "$PWD"/src/onnx/*.cpp >"$folder/onnx/all.cpp"
ZIG_GLOBAL_CACHE_DIR=$PWD/build-dist/zig-cache "$folder/tools/c++" -std=c++20 -Werror=unguarded-availability-new -Iinclude -Isrc \
  -isystem "$folder/prefix/include" -isystem "$folder/onnx" -isystem "$onnxruntime" -c "$folder/onnx/all.cpp" -o "$folder/onnx/all.o"
echo "Every source file compiles for macOS."
