#!/usr/bin/env bash
# Installs what rcg-onnx.so needs. ONNX Runtime, which Debian 12 lacks, goes in $ONNXRUNTIME_ROOT
# (default: build-tools/onnxruntime).
set -euo pipefail
cd "$(dirname "$0")/.."

# conda-forge's later builds need a newer libstdc++ than Debian 12 has.
version=1.20.1
root=${ONNXRUNTIME_ROOT:-$PWD/build-tools/onnxruntime}

scripts/install-deps.sh ca-certificates libprotozero-dev libsentencepiece-dev
[[ ! -e $root/lib/libonnxruntime.so ]] || exit 0

if command -v micromamba >/dev/null; then
  micromamba create --quiet --yes --no-deps --prefix "$root" --channel conda-forge "onnxruntime-cpp=$version=*cpu"
else
  machine=$(uname -m)
  mkdir -p "$root"
  curl --fail --location \
    "https://github.com/microsoft/onnxruntime/releases/download/v$version/onnxruntime-linux-${machine/x86_64/x64}-$version.tgz" |
    tar --extract --gzip --strip-components=1 --directory "$root"
fi
