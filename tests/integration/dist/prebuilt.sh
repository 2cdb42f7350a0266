#!/usr/bin/env bash
# Runs the pre-commit hook and the Action against dist/, served on loopback as a release. The last case compiles rcg.
set -euo pipefail
# shellcheck source=tests/integration/dist/common.sh
source tests/integration/dist/common.sh
list_sources | cmp - "dist/rcg-$version-sources.txt" || { echo "dist/ is of other sources: run scripts/dist.sh" >&2 && exit 2; }

site=$scratch/site
release=$site/owner/rcg/releases/download/v$version
archive=rcg-$version-$(this_platform).tar.gz
pin=$(digest <dist/SHA256SUMS)
wrong_pin=$(digest </dev/null)
commit_checkout "$scratch/source"
git clone --quiet --bare "$scratch/source" "$site/owner/rcg.git"
git -C "$site/owner/rcg.git" update-server-info
publish() { rm -rf "$release" && mkdir -p "$release" && cp "$checkout"/dist/{SHA256SUMS,"$archive"} "$release"; }

coproc server { exec python3 -u -m http.server --bind 127.0.0.1 --directory "$site" 0 2>"$scratch/requests"; }
server_process=$!
trap 'kill "$server_process"; rm -rf "$scratch"' EXIT
read -r _ _ _ _ _ port _ <&"${server[0]}"
address=http://127.0.0.1:$port
downloads() { grep --count "GET .*$archive" "$scratch/requests"; }

export PATH=$tools/bin:$PATH GIT_CONFIG_GLOBAL=$scratch/gitconfig PRE_COMMIT_HOME=$scratch/pre-commit
git config --global user.name Test
git config --global user.email test@example.invalid
# shellcheck source=tests/integration/hooks/expect.sh
source tests/integration/hooks/expect.sh
# Until the last case, an attempt to compile fails.
compiler=${CXX:-}
export CXX=false

git init --quiet --initial-branch=main "$scratch/project"
cd "$scratch/project"
# Usage: use_hook [ARGUMENT]. Starts afresh.
use_hook() {
  echo "repos: [{repo: '$address/owner/rcg.git', rev: v$version, hooks: [{id: rcg, args: [${1:-}]}]}]" >.pre-commit-config.yaml
  git add --all
  rm -rf "$PRE_COMMIT_HOME"/repo*/build-hook
}
use_hook
pre-commit install >/dev/null

echo "== The hook"
publish
echo "- Always commit the lockfile." >AGENTS.md
expect 0 Passed commit_all
echo "- Never commit the lockfile." >CLAUDE.md
expect 1 "direct contradiction" commit_all
git rm --quiet --force CLAUDE.md
[[ $(downloads) == 1 ]]

use_hook "--strict, --sha256=${pin^^}"
expect 0 Passed pre-commit run
use_hook "--sha256=$wrong_pin"
expect 1 "SHA256SUMS of release v$version has the SHA-256 digest $pin, not $wrong_pin" pre-commit run
use_hook --sha256=
expect 1 "64 hexadecimal digits" pre-commit run

tar --extract --strip-components=1 --file "$release/$archive" --one-top-level="$scratch/installed"
echo >>"$release/$archive"
use_hook
PATH=$scratch/installed/bin:$PATH expect 1 "$archive of release v$version has the SHA-256 digest" pre-commit run
[[ -z $(find "$PRE_COMMIT_HOME"/repo*/build-hook -mindepth 1) ]]

rm -r "$release"
expect 1 "cannot compile rcg" pre-commit run
PATH=$scratch/installed/bin:$PATH expect 0 "using $scratch/installed/bin/rcg" pre-commit run
use_hook "--sha256=$pin"
PATH=$scratch/installed/bin:$PATH expect 1 "cannot download release" pre-commit run

echo "== The Action"
git add --all
git commit --quiet --no-verify --message Base
echo "- Never commit the lockfile." >CLAUDE.md
git add --all
git commit --quiet --no-verify --message Contradict
printf '{"before": "%s", "after": "%s"}' "$(git rev-parse HEAD^)" "$(git rev-parse HEAD)" >"$scratch/event"
act() { "$tools/bin/python" "$checkout/tests/integration/dist/run_action.py" "$scratch/source" "$address" "$scratch/event" "$@"; }

publish
expect 1 "rcg: fail" act
expect 0 "rcg: fail" act "sha256=$pin" fail=false
expect 2 "not $wrong_pin" act "sha256=$wrong_pin"
echo >>"$release/$archive"
expect 2 "$archive of release v$version has the SHA-256 digest" act

publish
before=$(downloads)
echo "// Changed since the release." >>"$scratch/source/src/cli/main.cpp"
expect 2 "built from other sources" act "sha256=$pin"
CXX=$compiler expect 1 "rcg: fail" act
[[ $(downloads) == "$before" ]]
echo "The hook and the Action take the release, refuse a changed one, and compile without one."
