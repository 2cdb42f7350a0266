# shellcheck shell=bash
# Sourced by the tests of hook managers, after they have set `tools`. Puts rcg on PATH, apart from the user's settings.
scratch=$(mktemp --directory)
trap 'rm -rf "$scratch"' EXIT
mkdir "$scratch/bin"
ln -s "$RCG" "$scratch/bin/rcg"
export PATH=$scratch/bin:${tools:?}/bin:$PATH GIT_CONFIG_GLOBAL=$scratch/gitconfig
git config --global user.name Test
git config --global user.email test@example.com
git config --global init.defaultBranch main

# shellcheck source=tests/integration/hooks/expect.sh
source tests/integration/hooks/expect.sh

# Usage: expect_gate COMMAND...
# In a repository where `rcg hook install` has run, commits and merges are judged after COMMAND reinstalls the manager.
expect_gate() {
  git add --all
  "$@" >/dev/null
  echo "- Always commit the lockfile." >AGENTS.md
  echo "- Never squash commits." >CLAUDE.md
  expect 0 "" commit_all
  echo "- Never commit the lockfile." >GEMINI.md
  expect 1 "rcg stopped this commit" commit_all
  git rm --quiet --force GEMINI.md

  mkdir web
  echo "- Always squash commits." >web/CLAUDE.md
  expect 0 "overrides a ban" commit_all
  ln -s CLAUDE.md GEMINI.md
  git add GEMINI.md
  expect 0 "" git commit --no-verify --message "Link"
  git rm --quiet CLAUDE.md
  expect 1 "rcg stopped this commit" commit_all
  git reset --quiet --hard

  git switch --quiet --create topic
  echo "- Always deploy on Fridays." >>CLAUDE.md
  expect 0 "" commit_all
  git switch --quiet main
  echo "- Never deploy on Fridays." >>AGENTS.md
  expect 0 "" commit_all
  expect 1 "rcg stopped this commit" git merge --no-edit topic
  git merge --abort
}
