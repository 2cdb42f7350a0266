#!/usr/bin/env bash
# Installs the build that holds $RCG, and has man, bash, zsh and fish find and use the manual and the completions.
set -euo pipefail

scripts/install-deps.sh bash-completion fish man-db zsh
scratch=$(mktemp --directory)
trap 'rm -rf "$scratch"' EXIT
prefix=$scratch/prefix
cmake --install "$(dirname "$RCG")" --prefix "$prefix" >/dev/null
DESTDIR=$scratch/root cmake --install "$(dirname "$RCG")" --prefix /usr >/dev/null
[[ -f $scratch/root/usr/share/zsh/vendor-completions/_rcg ]]

man --warnings -M "$prefix/share/man" rcg >"$scratch/page" 2>"$scratch/warnings"
diff /dev/null "$scratch/warnings"
for words in 'WORK WITH GIT' 'rcg hook [install|uninstall|run|agent]' '--min-score 0..1' 'rcg diff main...HEAD'; do
  grep --quiet --fixed-strings -- "$words" "$scratch/page" || {
    echo "The man page lacks: $words" >&2
    exit 1
  }
done

/usr/bin/python3 tests/integration/shells/press_tab.py "$prefix"
