# shellcheck shell=bash

# Usage: expect STATUS TEXT COMMAND...
expect() {
  local output status=0
  output=$("${@:3}" 2>&1) || status=$?
  [[ $status == "$1" && $output == *"$2"* ]] && return
  printf '%s\nExpected "%s" and status %s, not %s, from: %s\n' "$output" "$2" "$1" "$status" "${*:3}" >&2
  return 1
}

commit_all() {
  git add --all
  git commit --message "Change the rules"
}
