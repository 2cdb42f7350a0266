#!/usr/bin/env bash
# Real models in ONNX Runtime: against the Python reference, and through the binary. Arguments go to unittest.
set -euo pipefail

# rcg finds its library in the folder where it was built.
build=$(dirname "$RCG")
scripts/install-onnxruntime.sh
cmake -S . -B "$build" >/dev/null
cmake --build "$build" --target rcg_onnx model_probe

export RCG_BINARY=$RCG RCG_MODELS=${RCG_MODELS:-$PWD/build-tools/models} PYTHONPATH=tests/providers
python3 -B -m unittest discover --start-directory tests/integration/local_models --pattern '*_test.py' "$@"
