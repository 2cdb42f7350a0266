#!/usr/bin/env bash
# Usage: scripts/setup.sh [PATH]
# Installs the dependencies, builds build/rcg and checks the rules under PATH (by default, an example).
set -euo pipefail

root=$(cd "$(dirname "$0")/.." && pwd)
target=${1:-$root/examples/gemini_incident}

"$root/scripts/install-deps.sh" >&2
(cd "$root" && cmake --preset default && cmake --build --preset default --parallel "$(nproc)" --target rcg) >&2

status=0
"$root/build/rcg" check -- "$target" || status=$?
# Exit code 1 is rcg's verdict on the rules, not a failure to set up.
((status <= 1)) || exit "$status"

echo >&2
if ((status == 1 && $# == 0)); then
  echo "The example's rules are meant to fail the check." >&2
elif ((status == 1)); then
  echo "The rules in $target fail the check: see the findings above." >&2
fi
echo "rcg is ready: $root/build/rcg" >&2
