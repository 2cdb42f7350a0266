#!/usr/bin/env bash
# Commits and merges through the pre-commit framework, set up with .pre-commit-hooks.yaml or by `rcg hook install`.
set -euo pipefail
tools=$PWD/build-tools/pre_commit

if [[ ! -x $tools/bin/pip ]]; then
  scripts/install-deps.sh ca-certificates python3-venv
  /usr/bin/python3 -m venv "$tools"
fi
"$tools/bin/python" -m pip install --quiet --disable-pip-version-check --only-binary :all: 'pre-commit==4.*'

# shellcheck source=tests/integration/hooks/common.sh
source tests/integration/hooks/common.sh
export PRE_COMMIT_HOME=$scratch/cache

pre-commit validate-manifest .pre-commit-hooks.yaml
git init --quiet "$scratch/hooks"
# With no release to fetch, the hook takes the rcg on PATH. dist/prebuilt.sh tests the other ways.
cp -r .pre-commit-hooks.yaml CMakeLists.txt packaging "$scratch/hooks"
# The configuration is the one in the docs.
configuration=$(sed -n '/^default_install_hook_types/,/- id: rcg/p' docs/reference/gates.md)
cd "$scratch/hooks"
commit_all >/dev/null
git tag v1.0

git init --quiet "$scratch/project"
cd "$scratch/project"
sed "s|repo: URL|repo: $scratch/hooks|; s|rev: TAG|rev: v1.0|" <<<"$configuration" >.pre-commit-config.yaml
expect 0 pre-merge-commit pre-commit install

echo "- Always commit the lockfile." >AGENTS.md
expect 0 Passed commit_all

echo "- Never commit the lockfile." >CLAUDE.md
expect 1 "direct contradiction" commit_all
git rm --quiet --force CLAUDE.md

# What is not staged does not count.
echo "- Never commit the lockfile." >>AGENTS.md
echo "Hello" >README.md
git add README.md
expect 0 Passed git commit --message "Add a README"
git restore AGENTS.md
expect 0 Passed pre-commit run --all-files

# Each branch is sound, and their merge is not.
git switch --quiet --create topic
echo "- Always deploy on Fridays." >CLAUDE.md
expect 0 Passed commit_all
git switch --quiet main
echo "- Never deploy on Fridays." >>AGENTS.md
expect 0 Passed commit_all
expect 1 "direct contradiction" git merge --no-edit topic

# `rcg hook install` adds an entry of its own, with and without stages.
for types in "" "default_install_hook_types: [pre-commit, pre-merge-commit]"; do
  cd "$(mktemp --directory --tmpdir="$scratch")"
  git init --quiet
  printf '%s\n' "$types" 'repos:' '-   repo: meta' '    hooks:' '    -   id: identity' >.pre-commit-config.yaml
  pre-commit install >/dev/null
  expect 0 "added rcg to .pre-commit-config.yaml" rcg hook install
  expect_gate pre-commit install --overwrite
done
echo "The hook passed and blocked what it should."
