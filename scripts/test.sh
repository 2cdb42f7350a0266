#!/usr/bin/env bash
# Usage: scripts/test.sh [CTEST OPTIONS]
# Builds everything and runs the tests; `scripts/test.sh -L repo` runs one module's.
set -euo pipefail
cd "$(dirname "$0")/.."

scripts/install-deps.sh
cmake --preset default
cmake --build --preset default --parallel "$(nproc)"
ctest --preset default --parallel "$(nproc)" "$@"
