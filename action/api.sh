# shellcheck shell=bash
# shellcheck disable=SC2034,SC2154 # it shares the variables of run.sh
# GitHub's REST API, for run.sh.

# Usage: api METHOD PATH [FILE OF JSON]. Sets `code`, and leaves the answer in $work/answer.
api() {
  local options=(--request "$1" --header 'Accept: application/vnd.github+json')
  [[ -z ${3:-} ]] || options+=(--header 'Content-Type: application/json' --data-binary "@$3")
  code=$(curl --silent --show-error --max-time 30 --output "$work/answer" --write-out '%{http_code}' \
    --header @<(echo "Authorization: Bearer $INPUT_TOKEN") "${options[@]}" "${GITHUB_API_URL:?}/$2") || code=000
  [[ $code == 2* ]]
}

# Usage: list PATH FILE. Writes the items of every page of the repository's PATH, one on each line.
list() {
  local page count size=100
  : >"$2"
  for ((page = 1; ; page++)); do
    api GET "repos/$GITHUB_REPOSITORY/$1?per_page=$size&page=$page" || return
    jq --compact-output '.[]' "$work/answer" >>"$2" || return
    count=$(jq length "$work/answer") || return
    ((count == size)) || return 0
  done
}
