"""Whose word lets a pull request's own acceptance count."""

import os
import subprocess
import unittest
from pathlib import Path

from github import AUTHOR
from runner import SCRIPT, Runner

KEEPER = {"id": 3, "login": "keeper", "type": "User"}
VISITOR = {"id": 4, "login": "visitor", "type": "User"}
STRANGER = {"id": 5, "login": "stranger", "type": "User"}
APP = {"id": 6, "login": "approver[bot]", "type": "Bot"}


def at(minute):
    return f"2026-01-01T00:{minute:02}:00Z"


class ApprovalTest(Runner):
    def setUp(self):
        super().setUp()
        self.commit({"CLAUDE.md": "- Never commit the lockfile. <!-- rcg:accept Only the app pins -->\n"})
        self.api.permissions = {"author": "admin", "keeper": "write", "visitor": "read", "approver[bot]": "write"}

    def review(self, user, state="APPROVED", minute=1):
        commit = self.git("rev-parse", "topic")
        self.api.reviews.append({"user": user, "state": state, "commit_id": commit, "submitted_at": at(minute)})

    def test_a_maintainers_approval_holds_until_the_next_push(self):
        self.assertEqual(self.act(), 1, self.log)
        self.assertIn("other than the author, approves", self.api.comments[0]["body"])
        for _ in range(100):
            self.review(VISITOR, "COMMENTED")
        self.review(KEEPER, "CHANGES_REQUESTED")
        self.review(KEEPER, minute=2)
        self.review(KEEPER, "COMMENTED", minute=3)
        self.assertEqual(self.act(), 0, self.log)
        self.assertIn("as allowed by keeper", self.api.comments[0]["body"])
        self.commit({})
        self.assertEqual(self.act(), 1, self.log)
        self.assertNotIn("keeper", self.api.comments[0]["body"])

    def test_nobody_elses_word_counts(self):
        for user in (AUTHOR, VISITOR, STRANGER, APP, None):
            self.review(user)
        self.review(KEEPER, "COMMENTED")
        self.review(KEEPER, "PENDING")
        self.api.comments.append({"id": 0, "user": KEEPER, "body": "Approved. --allowed-by=keeper"})
        self.assertEqual(self.act(), 1, self.log)
        self.assertNotIn("::warning title=rcg::", self.log)
        self.review(KEEPER, minute=2)
        self.assertEqual(self.act(), 0, self.log)

    def test_an_approval_can_be_taken_back(self):
        self.review(KEEPER)
        self.review(KEEPER, "CHANGES_REQUESTED", minute=2)
        self.assertEqual(self.act(), 1, self.log)
        self.api.reviews[1]["state"] = "DISMISSED"
        self.assertEqual(self.act(), 1, self.log)

    def test_an_approval_that_github_carried_over_a_force_push_is_void(self):
        self.review(KEEPER)
        self.api.events.append({"event": "head_ref_force_pushed", "created_at": at(2)})
        self.assertEqual(self.act(), 1, self.log)
        self.review(KEEPER, minute=3)
        self.assertEqual(self.act(), 0, self.log)

    def test_an_approval_excuses_no_exclusion(self):
        self.commit({"GEMINI.md": "- Always squash commits.\n- Never squash commits.\n"})
        self.commit({".rcg/config.yaml": "exclude: GEMINI.md\n"})
        self.review(KEEPER)
        self.assertEqual(self.act(), 1, self.log)

    def test_a_forks_token_is_enough(self):
        self.api.refusal = 403
        self.review(KEEPER)
        self.assertEqual(self.act(), 0, self.log)
        self.assertIn("as allowed by keeper", (self.runner / "summary").read_text())

    def test_an_api_that_does_not_tell_allows_nothing(self):
        self.review(KEEPER)
        for path in ("issues/7/events", "collaborators/keeper/permission"):
            self.api.broken = {path}
            self.assertEqual(self.act(), 1, self.log)
            self.assertIn("Could not learn who has approved (HTTP 500)", self.log)

    def test_the_approval_follows_the_change_into_the_queue_and_the_branch(self):
        base, head = self.git("rev-parse", "main", "topic").split()
        group = {"base_sha": base, "head_sha": head, "head_ref": f"refs/heads/gh-readonly-queue/main/pr-7-{base}"}
        push = {"before": base, "after": head}
        self.assertEqual(self.act("topic", {"merge_group": group}), 1, self.log)
        self.review(KEEPER)
        self.assertEqual(self.act("topic", {"merge_group": group}), 0, self.log)
        self.assertEqual(self.act("topic", push), 1, self.log)
        self.api.merge = {"merged_at": at(5), "merge_commit_sha": head}
        self.assertEqual(self.act("topic", push), 0, self.log)

    def test_the_gitlab_example_asks_for_a_maintainer_other_than_the_author(self):
        script = SCRIPT.parents[1] / "examples/ci/gitlab-approval.sh"
        base, head = self.git("rev-parse", "main", "topic").split()
        env = self.env | {
            "PATH": f"{Path(os.environ['RCG_BINARY']).parent}:{self.env['PATH']}",
            "RCG_TOKEN": "test-token",
            "CI_API_V4_URL": f"http://127.0.0.1:{self.api.server_port}",
            "CI_MERGE_REQUEST_PROJECT_ID": "1",
            "CI_MERGE_REQUEST_IID": "7",
            "CI_MERGE_REQUEST_DIFF_BASE_SHA": base,
            "CI_COMMIT_SHA": head,
        }

        def job(latest, *approvers):
            answers = {
                "merge_requests/7": {"sha": latest, "author": AUTHOR},
                "merge_requests/7/approvals": {"approved_by": [{"user": user} for user in approvers]},
            }
            for user, level in ((AUTHOR, 50), (KEEPER, 40), (VISITOR, 30)):
                answers[f"members/all/{user['id']}"] = {"access_level": level, "username": user["login"]}
            self.api.gitlab = {f"/projects/1/{path}": answer for path, answer in answers.items()}
            return subprocess.run([script], cwd=self.origin, env=env, check=False, capture_output=True)

        self.assertEqual(job(head, AUTHOR, VISITOR, STRANGER).returncode, 1)
        self.assertEqual(job("a-later-commit", KEEPER).returncode, 1)
        self.assertIn(b"as allowed by keeper", job(head, VISITOR, KEEPER).stdout)


if __name__ == "__main__":
    unittest.main()
