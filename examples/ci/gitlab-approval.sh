#!/bin/sh
# Gates a GitLab merge request, and honours its own acceptances once a maintainer other than the author has approved it.
# Give the job a token of the scope read_api in RCG_TOKEN, and retry the job after the approval.
#
# GitLab's approvals name no commit, so have the project remove them when a commit is added; that needs a paid tier.
# A merge request's pipeline can read the token, and can edit its own jobs and this script unless they are kept in
# another project. This was tested against a stand-in for GitLab's API only.
set -e

ask() { curl --fail --silent --header "PRIVATE-TOKEN: $RCG_TOKEN" "$CI_API_V4_URL/projects/$CI_MERGE_REQUEST_PROJECT_ID/$1"; }
request=$(ask "merge_requests/$CI_MERGE_REQUEST_IID") || request=null
allowed_by=
if [ "$(printf %s "$request" | jq -r .sha)" = "${CI_MERGE_REQUEST_SOURCE_BRANCH_SHA:-$CI_COMMIT_SHA}" ]; then
  for id in $(ask "merge_requests/$CI_MERGE_REQUEST_IID/approvals" | jq '.approved_by[].user.id'); do
    [ "$id" != "$(printf %s "$request" | jq .author.id)" ] || continue
    allowed_by=${allowed_by:-$(ask "members/all/$id" | jq -r 'select(.access_level >= 40).username')}
  done
fi
rcg diff "${CI_MERGE_REQUEST_TARGET_BRANCH_SHA:-$CI_MERGE_REQUEST_DIFF_BASE_SHA}..HEAD" --policy-from base --allowed-by "$allowed_by"
