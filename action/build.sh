#!/usr/bin/env bash
# Gives the GitHub Action its rcg, in $RUNNER_TEMP/rcg-bin. Usage: build.sh prepare|build
set -euo pipefail
cd "$(dirname "$0")/.."

if [[ $1 == prepare ]]; then
  # A cached program needs the libraries too, and fits only the system that built it.
  scripts/install-deps.sh
  sources=$(find CMakeLists.txt cmake data hooks include src -type f -print0 | LC_ALL=C sort -z | xargs -0 sha256sum)
  key=$(cat /etc/os-release - <<<"$sources" | sha256sum)
  echo "key=rcg-$(uname -m)-${key%% *}" >>"$GITHUB_OUTPUT"
elif [[ ! -x $RUNNER_TEMP/rcg-bin/rcg ]]; then
  cmake -S . -B "$RUNNER_TEMP/rcg-build" -G Ninja -DCMAKE_BUILD_TYPE=Release -DCMAKE_UNITY_BUILD=ON -DRCG_BUILD_TESTS=OFF
  cmake --build "$RUNNER_TEMP/rcg-build" --target rcg
  install -D "$RUNNER_TEMP/rcg-build/rcg" "$RUNNER_TEMP/rcg-bin/rcg"
fi
