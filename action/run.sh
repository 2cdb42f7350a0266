#!/usr/bin/env bash
# The GitHub Action: runs `rcg diff`, annotates, writes the job summary and keeps one comment up to date.
# action.yml sets the INPUT_ variables, and the runner the GITHUB_ ones.
# macOS runs it with bash 3.2, where `set -u` takes an empty array for an unset one.
set -euo pipefail

readonly sarif_scope=${INPUT_SARIF_SCOPE:-change}
work=$(mktemp -d "${RUNNER_TEMP:?}/rcg.XXXXXX")
here=$(dirname "${BASH_SOURCE[0]}")
# shellcheck source=action/api.sh
source "$here/api.sh"
# shellcheck source=action/approval.sh
source "$here/approval.sh"
# shellcheck source=action/comments.sh
source "$here/comments.sh"

stop() {
  echo "::error title=rcg::$1"
  exit 2
}

event() { jq --raw-output "$1 // empty" "$GITHUB_EVENT_PATH"; }

has_commit() { git cat-file -e "$1^{commit}" 2>/dev/null; }

fetch() {
  local options=(--quiet --no-tags --no-recurse-submodules)
  GIT_TERMINAL_PROMPT=0 git fetch "${options[@]}" "$@" && return
  # A checkout may have kept no credentials. The environment, unlike arguments, is hidden from other users.
  GIT_TERMINAL_PROMPT=0 GIT_CONFIG_COUNT=1 GIT_CONFIG_KEY_0="http.${GITHUB_SERVER_URL:?}/.extraheader" \
    GIT_CONFIG_VALUE_0="Authorization: Basic $(printf 'x-access-token:%s' "$INPUT_TOKEN" | base64 | tr -d '\n')" \
    git fetch "${options[@]}" "$@"
}

is_shallow() { [[ $(git rev-parse --is-shallow-repository) == true ]]; }

need_commit() {
  has_commit "$1" && return
  local wanted=(origin "$1")
  if is_shallow; then wanted=(--depth=1 "${wanted[@]}"); fi
  fetch "${wanted[@]}" || stop "Cannot fetch commit $1. Check out with fetch-depth: 0."
}

need_merge_base() {
  local depth
  for depth in 50 1000 2147483647; do
    if git merge-base "$1" "$2" >/dev/null || ! is_shallow; then return; fi
    fetch --depth="$depth" origin "$1" "$2" || stop "Cannot deepen the checkout. Check out with fetch-depth: 0."
  done
}

# Sets `range`. Nothing is checked out, so the code of a fork never runs.
choose_range() {
  local base head first_parent other_parents
  base=$(event '.pull_request.base.sha // .merge_group.base_sha // .before')
  head=$(event '.pull_request.head.sha // .merge_group.head_sha // .after')
  [[ $base =~ ^[0-9a-f]+$ && $head =~ ^[0-9a-f]+$ ]] || stop "This action runs on pull requests, merge queues and pushes."
  if [[ $head =~ ^0+$ ]]; then
    echo "The branch was deleted, so there is nothing to compare."
    exit 0
  fi
  if [[ $base =~ ^0+$ ]]; then
    base=$(git ls-remote origin HEAD | cut -f1) || stop "Cannot find the default branch to compare a new branch with."
  fi
  # GitHub's trial merge is the best subject: it also shows clashes with what the base has gained meanwhile.
  read -r first_parent other_parents <<<"$(git cat-file commit HEAD | sed -n '/^$/q; s/^parent //p' | tr '\n' ' ')"
  if [[ -n $pull_request && $other_parents == "$head" ]]; then
    base=$first_parent
    head=$(git rev-parse HEAD)
    if ! git rev-parse --verify --quiet HEAD^ >/dev/null; then
      fetch --depth=2 origin "$head" || stop "Cannot deepen the checkout. Check out with fetch-depth: 2."
    fi
  else
    need_commit "$base"
    need_commit "$head"
    need_merge_base "$base" "$head"
  fi
  range=$base...$head
}

# Usage: run_rcg FILE ARGUMENT...
run_rcg() {
  local status=0 arguments=("${@:2}") source
  while read -r source; do
    [[ -z $source ]] || arguments+=("--with=$source")
  done <<<"${INPUT_WITH:-}"
  "$INPUT_RCG" "${arguments[@]}" >"$1" 2>"$work/errors" || status=$?
  [[ ! -s $work/errors ]] || show_errors
  ((status <= 1)) || stop "rcg could not do the job; the log says why."
}

# The reports share one reading, through the store.
add_review() {
  [[ -n ${INPUT_REVIEW:-}${INPUT_REVIEW_KEY:-} ]] || return 0
  diff_options+=("--review=${INPUT_REVIEW:-anthropic}")
  [[ -n ${INPUT_REVIEW_KEY:-} ]] || return 0
  # Later steps can read the other files in this folder.
  trap 'rm -f "$work/key"' EXIT
  printf '%s' "$INPUT_REVIEW_KEY" >"$work/key"
  diff_options+=(--key-file "$work/key")
}

# Usage: report FORMAT FILE
report() { run_rcg "$2" diff "$range" "${diff_options[@]}" --format "$1"; }

write_sarif() {
  if [[ $sarif_scope == corpus ]]; then
    run_rcg "$work/report.sarif" check --rev "${range#*...}" --format sarif
  else
    report sarif "$work/report.sarif"
  fi
  if ! mkdir -p -- "$(dirname -- "$INPUT_SARIF_FILE")" || ! cat "$work/report.sarif" >"$INPUT_SARIF_FILE"; then
    stop "Cannot write the file that sarif-file names."
  fi
}

# A message may quote the repository, which must not pass for a command to the runner.
show_errors() {
  local token=rcg$RANDOM$RANDOM$RANDOM$RANDOM
  echo "::stop-commands::$token"
  cat "$work/errors"
  echo "::$token::"
}

# A change's own acceptances count once a maintainer has approved it.
allow_if_approved() {
  jq --exit-status '.policy.from == "base" and any(.policy.changes[]; .kind == "acceptance")' "$work/report.json" \
    >/dev/null || return 0
  if ! find_maintainer; then
    echo "::warning title=rcg::Could not learn who has approved (HTTP $code), so this change's acceptances do not count."
  elif [[ -n $maintainer ]]; then
    diff_options+=("--allowed-by=$maintainer")
    report json "$work/report.json"
  fi
}

should_comment=$(tr '[:upper:]' '[:lower:]' <<<"$INPUT_COMMENT")
should_fail=$(tr '[:upper:]' '[:lower:]' <<<"$INPUT_FAIL")
for switch in "$should_comment" "$should_fail"; do
  [[ $switch =~ ^(true|false)$ ]] || stop "The inputs comment and fail are true or false."
done
[[ $sarif_scope =~ ^(change|corpus)$ ]] || stop "The input sarif-scope is change or corpus."
git rev-parse --verify --quiet HEAD >/dev/null || stop "There is no repository here. Run actions/checkout first."

pull_request=$(event .pull_request.number)
choose_range
diff_options=(--policy-from "$INPUT_POLICY_FROM" --links "$GITHUB_SERVER_URL/$GITHUB_REPOSITORY/blob")
add_review
report json "$work/report.json"
allow_if_approved
report markdown "$work/report.md"
report github "$work/annotations"
[[ -z $INPUT_SARIF_FILE ]] || write_sarif

status=$(jq --raw-output .status "$work/report.json")
cat "$work/annotations"
cat "$work/report.md" >>"$GITHUB_STEP_SUMMARY"
printf 'status=%s\nreport=%s\n' "$status" "$work/report.json" >>"$GITHUB_OUTPUT"

if [[ -n $pull_request && $should_comment == true ]] && ! comment_on "$pull_request"; then
  if [[ $code == 40[34] ]]; then
    echo "The token may not comment (HTTP $code), as is usual for a fork. The job summary has the report."
  else
    echo "::warning title=rcg::Could not comment (HTTP $code). The job summary has the report."
  fi
fi

echo "rcg: $status"
[[ $status != fail || $should_fail == false ]]
