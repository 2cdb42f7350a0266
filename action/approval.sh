# shellcheck shell=bash
# shellcheck disable=SC2034,SC2154 # it shares the variables of run.sh
# Finds the maintainer, if any, who has allowed a pull request's own acceptances. For run.sh.
#
# Only an approving review counts. Whoever may write to a repository can edit the words of anybody's comment or review,
# and can set labels, but cannot approve in another's name.

# Writes the pull request that this event is about to $work/pull, which stays empty if there is none.
find_pull_request() {
  local queued
  queued=$(event '.merge_group.head_ref // "" | capture("/pr-(?<number>[0-9]+)-[0-9a-f]+$").number')
  if [[ -n $(event .pull_request.number) ]]; then
    event .pull_request >"$work/pull"
  elif [[ -n $queued ]]; then
    api GET "repos/$GITHUB_REPOSITORY/pulls/$queued" && cp "$work/answer" "$work/pull"
  else
    list "commits/${range#*...}/pulls" "$work/pulls" &&
      jq --slurp --arg pushed "${range#*...}" 'first(.[] | select(.merged_at and .merge_commit_sha == $pushed))' \
        "$work/pulls" >"$work/pull"
  fi
}

# The people whose latest verdict is an approval of the head commit. GitHub may carry an approval over to a commit
# that was force-pushed later, so its time counts too.
approvers() {
  jq --slurp --raw-output --slurpfile pull "$work/pull" --slurpfile events "$work/events" '
    ([$events[] | select(.event == "head_ref_force_pushed" or .event == "base_ref_changed") | .created_at] | max // "")
      as $rewritten
    | map(select(.user.type == "User" and .user.id != $pull[0].user.id and
                 (.state == "APPROVED" or .state == "CHANGES_REQUESTED" or .state == "DISMISSED")))
    | group_by(.user.id) | map(max_by(.submitted_at))[]
    | select(.state == "APPROVED" and .commit_id == $pull[0].head.sha and .submitted_at > $rewritten)
    | .user.login | @uri' "$work/reviews"
}

# Sets `maintainer`, to nothing if there is none. Fails if the API does not tell.
find_maintainer() {
  local number login
  maintainer=
  find_pull_request || return
  [[ -s $work/pull ]] || return 0
  number=$(jq .number "$work/pull")
  list "pulls/$number/reviews" "$work/reviews" && list "issues/$number/events" "$work/events" || return
  approvers >"$work/approvers" || return
  while read -r login; do
    # Anybody can approve in a public repository. The role `maintain` is given as `write`.
    if api GET "repos/$GITHUB_REPOSITORY/collaborators/$login/permission"; then
      [[ $(jq --raw-output .permission "$work/answer") =~ ^(admin|write)$ ]] || continue
      maintainer=$login
      return 0
    fi
    [[ $code == 404 ]] || return
  done <"$work/approvers"
}
