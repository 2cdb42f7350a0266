#!/usr/bin/env bash
# Commits and merges through lefthook, set up by `rcg hook install`.
set -euo pipefail
tools=$PWD/build-tools/lefthook
[[ -x $tools/bin/lefthook ]] || micromamba create --quiet --yes --prefix "$tools" --channel conda-forge 'lefthook=2.*'

# shellcheck source=tests/integration/hooks/common.sh
source tests/integration/hooks/common.sh

# Usage: try FILE LINE...
try() {
  cd "$(mktemp --directory --tmpdir="$scratch")"
  git init --quiet
  printf '%s\n' "${@:2}" >"$1"
  lefthook install >/dev/null
  expect 0 "added rcg to $1" rcg hook install --notes
  expect 0 "" lefthook validate
  expect_gate lefthook install --force
  expect 0 "" test -e .git/own-ran
  git commit --quiet --amend --message "Reword" >/dev/null 2>&1
  expect 0 rcg-note git notes --ref=rcg show
  expect 0 "removed rcg from $1" rcg hook uninstall
  expect 0 "" diff "$1" <(printf '%s\n' "${@:2}")
}

try lefthook.yml 'pre-commit:' '  commands:' '    own:' '      run: touch .git/own-ran'
try .lefthook.yml 'pre-commit:' '  parallel: true' '  jobs:' '    - run: touch .git/own-ran'
try lefthook.json '{' '  "pre-commit": {"commands": {"own": {"run": "touch .git/own-ran"}}}' '}'
try lefthook.toml '[pre-commit.commands.own]' 'run = "touch .git/own-ran"'
echo "The hook passed and blocked what it should."
