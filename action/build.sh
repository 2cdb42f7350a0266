#!/usr/bin/env bash
# Gives the GitHub Action its rcg, in $RUNNER_TEMP/rcg-program. Usage: build.sh fetch|compile
# `fetch` sets the output `key`, for the cache, only if rcg has to be compiled.
set -euo pipefail
# shellcheck source=packaging/release.sh
source "$(dirname "$0")/../packaging/release.sh"
folder=${RUNNER_TEMP:?}/rcg-program

if [[ $1 == compile ]]; then
  [[ -x $folder/bin/rcg ]] || compile "$folder"
  exit
fi

# An earlier step of the job may have left another version.
rm -rf "$folder"
fetch_release "${ACTION_REPOSITORY:+$GITHUB_SERVER_URL/$ACTION_REPOSITORY}" "$(tr A-F a-f <<<"$INPUT_SHA256")" "$folder" && exit

# A cached program needs the libraries too, and fits only the system that built it.
"$checkout/scripts/install-deps.sh"
echo "key=rcg-$(uname -m)-$(list_sources | cat /etc/os-release - | digest)" >>"$GITHUB_OUTPUT"
