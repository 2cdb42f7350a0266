# shellcheck shell=bash
# shellcheck disable=SC2034,SC2154 # it shares the variables of run.sh
# Keeps one comment on the pull request up to date, and suggests each correction once. For run.sh.

readonly marker='<!-- rcg-report -->'
readonly most_suggestions=20
# Anyone can write what rcg writes, so the author must be this token's user, or a bot if it has none.
# shellcheck disable=SC2016 # jq's variable
readonly own='def own: select(if $login == "" then .user.type == "Bot" else .user.login == $login end);'

update_comment() {
  local comment_id
  list "issues/$1/comments" "$work/comments" || return
  comment_id=$(jq --slurp --arg marker "$marker" --arg login "$login" \
    "$own"'first(.[] | own | select(.body // "" | startswith($marker)) | .id)' "$work/comments") || return
  jq --raw-input --slurp --arg marker "$marker" '{body: ($marker + "\n" + .)}' "$work/report.md" >"$work/comment.json"
  if [[ -n $comment_id ]]; then
    api PATCH "repos/$GITHUB_REPOSITORY/issues/comments/$comment_id" "$work/comment.json"
  elif jq --exit-status '.status != "pass" or ([.rules[][], .findings[][], .policy.changes[]] | length > 0)' \
    "$work/report.json" >/dev/null; then
    # A change that leaves the rules alone gets no comment.
    api POST "repos/$GITHUB_REPOSITORY/issues/$1/comments" "$work/comment.json"
  fi
}

# GitHub refuses a whole review for one comment outside the hunks of the diff. It counts lines in the head commit, so a
# file that reads otherwise in the trial merge is left out.
suggest_corrections() {
  jq --exit-status 'any(.diagnostics[]; .corrections // [] | length > 0)' "$work/report.json" >/dev/null || return 0
  report suggestions "$work/suggestions"
  list "pulls/$1/files" "$work/files" && list "pulls/$1/comments" "$work/said" || return
  git ls-tree -r -z --full-tree "${range#*...}" >"$work/tree"
  jq --arg login "$login" --arg head "$(event .pull_request.head.sha)" --argjson most "$most_suggestions" \
    --slurpfile files "$work/files" --slurpfile said "$work/said" --rawfile tree "$work/tree" "$own"'
    def hunks: .patch // "" | split("\n")[] | capture("^@@ -[0-9,]+ [+](?<first>[0-9]+)(,(?<count>[0-9]+))? @@")
      | {first: (.first | tonumber), count: (.count // "1" | tonumber)};
    def is_in_diff: . as $it
      | any($files[] | select(.filename == $it.path) | select(. as $file | $tree | split(" \($file.sha)\t\($it.path)\u0000") | length > 1)
            | hunks; .first <= ($it.start_line // $it.line) and $it.line < .first + .count);
    def key: [.path, (.body // "" | split("\n")[0])];
    [$said[] | own | key] as $known
    | [.[] | select(all(.[]; is_in_diff))[] | select(key as $key | any($known[]; . == $key) | not)][:$most]
    | select(length > 0)
    | {commit_id: $head, event: "COMMENT", body: "rcg can correct these lines.", comments: .}' \
    "$work/suggestions" >"$work/review.json" || return
  [[ ! -s $work/review.json ]] || api POST "repos/$GITHUB_REPOSITORY/pulls/$1/reviews" "$work/review.json"
}

# Usage: comment_on NUMBER
comment_on() {
  local login=
  if api GET user; then login=$(jq --raw-output .login "$work/answer"); fi
  update_comment "$1" && suggest_corrections "$1"
}
