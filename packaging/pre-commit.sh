#!/usr/bin/env bash
# Usage: pre-commit.sh [--sha256=DIGEST] [OPTIONS OF rcg hook run]
# The hook for the pre-commit framework, which runs it in its own clone of this repository. rcg is kept in that clone.
set -euo pipefail

pin=
arguments=(hook run)
for argument in "$@"; do
  case $argument in
    --sha256=*) pin=$(tr A-F a-f <<<"${argument#*=}") ;;
    *) arguments+=("$argument") ;;
  esac
done
if [[ $* == *--sha256* && ! $pin =~ ^[0-9a-f]{64}$ ]]; then
  echo "rcg: error: write --sha256=DIGEST, with the 64 hexadecimal digits of the release's SHA256SUMS file" >&2
  exit 2
fi
folder=${0%/*}/../build-hook/${pin:-any}

# Where the clone came from, as a web address. git's variables in a hook are about the user's repository.
repository_url() {
  git config --file "$checkout/.git/config" remote.origin.url |
    sed -E 's,^ssh://([^@/]*@)?([^:/]*)(:[0-9]*)?/,https://\2/,; s,^[^@/]*@([^:/]*):,https://\1/,; s,(\.git)?/*$,,'
}

provide_rcg() {
  local installed
  rm -rf "$folder"
  fetch_release "$(repository_url)" "$pin" "$folder" && return
  if installed=$(command -v rcg) && [[ $("$installed" --version) == "rcg $version" ]]; then
    echo "rcg: note: using $installed" >&2
    mkdir -p "$folder/bin"
    ln -sf "$installed" "$folder/bin/rcg"
    return
  fi
  echo "rcg: note: compiling rcg $version, once" >&2
  (unset "${!GIT_@}" && compile "$folder") >"$folder.log" 2>&1 && return
  tail -n 20 "$folder.log" >&2
  echo "rcg: error: cannot compile rcg. Put rcg $version on PATH, or run $checkout/scripts/install-deps.sh" >&2
  exit 2
}

if [[ ! -x $folder/bin/rcg ]]; then
  # shellcheck source=packaging/release.sh
  source "${0%/*}/release.sh"
  folder=$checkout/build-hook/${pin:-any}
  provide_rcg
fi
exec "$folder/bin/rcg" "${arguments[@]}"
