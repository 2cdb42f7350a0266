#!/usr/bin/env bash
# Brings the generated pages of docs/reference up to date with a build of rcg, and names what is left to write by hand.
# Usage: scripts/update-reference.sh [RCG]    (default: build/rcg)
set -euo pipefail
root=$(cd "$(dirname "$0")/.." && pwd)
export RCG_BINARY=${1:-$root/build/rcg} RCG_UPDATE_REFERENCE=1
export PYTHONPATH=$root/tests/providers:$root/tests/review:$root/tests/semantic
exec python3 -B "$root/tests/reference/stale_test.py"
