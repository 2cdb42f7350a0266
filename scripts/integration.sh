#!/usr/bin/env bash
# Usage: scripts/integration.sh [SUBJECT...]
# Runs tests/integration/SUBJECT.sh, or all of them, from the top of the repository. Each tests $RCG (default: build/rcg)
# against real outside programs, which it installs under build-tools/.
set -euo pipefail
RCG=$(realpath --canonicalize-missing "${RCG:-$(dirname "$0")/../build/rcg}")
export RCG
cd "$(dirname "$0")/.."

if [[ ! -x $RCG ]]; then
  echo "There is no $RCG. Build it with scripts/setup.sh, or name another binary in RCG." >&2
  exit 2
fi

scripts=()
for subject in "$@"; do scripts+=("tests/integration/$subject.sh"); done
(($# > 0)) || scripts=(tests/integration/*.sh)

failed=()
for script in "${scripts[@]}"; do
  echo "== $script"
  bash "$script" || failed+=("$script")
done
if ((${#failed[@]} > 0)); then
  echo "Failed: ${failed[*]}" >&2
  exit 1
fi
