#!/usr/bin/env bash
# Usage: scripts/smoke-test.sh RCG
# Checks that an installed binary (a name in PATH, or an absolute path) does its main job away from the source tree.
set -euo pipefail

rcg=$1
folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT
cd "$folder"

commit() {
  git add .
  git -c user.name=Test -c user.email=test@example.invalid -c commit.gpgSign=false commit --quiet --message "$1"
}

git init --quiet --initial-branch=main
echo '- Always squash commits before merging.' >AGENTS.md
commit "Add a rule"
"$rcg" check

git switch --quiet --create topic
echo '- Never squash commits before merging.' >CLAUDE.md
commit "Contradict it"
status=0
"$rcg" diff main..HEAD || status=$?
if ((status != 1)); then
  echo "rcg diff should have exited with 1 on a new contradiction, not with $status" >&2
  exit 1
fi

# `serve` needs rcg-http and its libraries. It prints its address once it listens.
mkfifo address
"$rcg" serve --port 0 >address &
read -r _ <address
kill $!
wait $!
echo "The smoke test passed."
