#!/usr/bin/env bash
# Installs ONNX Runtime, and builds build/rcg with the library that runs local models.
set -euo pipefail
cd "$(dirname "$0")/.."

scripts/install-onnxruntime.sh
cmake --preset default
cmake --build --preset default --parallel "$(nproc)" --target rcg rcg_onnx
echo "rcg can run local models. To download them: $PWD/build/rcg models pull" >&2
