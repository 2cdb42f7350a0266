# shellcheck shell=sh disable=SC2154
# The hook that was here before runs first, and its failure stops the commit as it did.
own=${0%"${0##*/}"}$hook
case $own in */*) ;; *) own=./$own ;; esac
previous=$own.before-rcg
run_previous() {
  shell=$(sed -nE '1s,^#! *(/usr/bin/env +)?(([^ ]*/)?(ba|da|k)?sh( +-[a-z]+)?) *$,\2,p' "$previous")
  # Hook managers tell by $0 which hook they are, so a shell script keeps its old name unless it looks for its file.
  if [ -n "$shell" ] && ! grep -qE 'BASH_SOURCE|readlink|realpath' "$previous"; then
    # shellcheck disable=SC2016
    $shell -c '. "$0.before-rcg"' "$own" "$@"
  else
    "$previous" "$@"
  fi
}
# A manager that has put its hook back, and calls this one from it, must not be called in turn.
if [ -x "$previous" ] && ! cmp -s "$previous" "$own"; then
  if [ "$hook" = post-rewrite ]; then
    rewritten=$(cat)
    printf '%s\n' "$rewritten" | run_previous "$@"
    exec <<END
$rewritten
END
  else
    run_previous "$@" || case $hook in pre-*) exit ;; esac
  fi
fi
