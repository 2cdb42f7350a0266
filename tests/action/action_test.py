"""The Action's verdict, comment and files, on each kind of event and checkout."""

import json
import os
import subprocess
import unittest
from pathlib import Path

import reader
from runner import NEVER, SCRIPT, Runner
from stand_in import KEY, StandIn


class ActionTest(Runner):
    def test_with_a_key_a_model_reads_the_change_once(self):
        service = StandIn(lambda request: reader.able_reply(request.body["messages"][-1]["content"]))
        self.addCleanup(service.close)
        self.env["ANTHROPIC_BASE_URL"] = service.url
        self.commit({"CLAUDE.md": f"- {reader.KEEP}\n- {reader.PURGE}\n"})
        self.assertEqual((self.act(review="", review_key=""), service.requests), (0, []), self.log)
        self.assertEqual(self.act(review_key=KEY), 1, self.log)
        self.assertIn(reader.PURGE, self.api.comments[0]["body"])
        self.assertEqual([reader.is_trial(call.raw.decode()) for call in service.calls], [True, False])
        self.assertEqual(
            [path for path in self.runner.rglob("*") if path.is_file() and KEY.encode() in path.read_bytes()], []
        )
        self.assertEqual(self.act(review_key="a-wrong-key", fail="false"), 2, self.log)

    def test_one_comment_follows_the_pull_request(self):
        person = {"login": "someone", "type": "User"}
        self.api.comments += [{"id": i, "body": "<!-- rcg-report --> mine", "user": person} for i in range(130)]
        self.commit({"CLAUDE.md": NEVER})
        self.assertEqual(self.act(sarif_file="rcg.sarif"), 1, self.log)
        self.assertIn("::error file=CLAUDE.md,line=1", self.log)
        self.assertIn("status=fail", (self.runner / "output").read_text())
        self.assertIn("direct_contradiction", (self.runner / "work/rcg.sarif").read_text())
        self.assertIn("coherence: fail", self.api.comments[130]["body"])
        self.assertIn(
            f"/o/r/blob/{self.git('rev-parse', 'merge')}/CLAUDE.md?plain=1#L1)", self.api.comments[130]["body"]
        )

        self.commit({"CLAUDE.md": ""})
        self.assertEqual(self.act(), 0, self.log)
        self.assertEqual(len(self.api.comments), 131)
        self.assertIn("coherence: pass", self.api.comments[130]["body"])

    def test_rules_from_outside_gate_the_change(self):
        policy = self.home / "shared policy.md"
        policy.write_text("- Never sign release tags.\n")
        self.commit({"CLAUDE.md": "- Always sign release tags.\n"})
        self.assertEqual(self.act(**{"with": f"\nconstitution={policy}\n"}), 1, self.log)
        self.assertIn("::error file=CLAUDE.md,line=1", self.log)
        self.assertIn("constitution://shared policy.md:1", self.api.comments[0]["body"])

    def test_sarif_goes_into_any_folder_and_can_hold_the_whole_corpus(self):
        self.git("switch", "main")
        self.commit({"CLAUDE.md": NEVER})
        self.git("switch", "topic")
        self.commit({"main.c": ""})
        for scope, count in (("change", 0), ("corpus", 1)):
            self.assertEqual(self.act(sarif_file="out/new/rcg.sarif", sarif_scope=scope), 0, self.log)
            sarif = json.loads((self.runner / "work/out/new/rcg.sarif").read_text())
            self.assertEqual(len(sarif["runs"][0]["results"]), count)
        self.assertEqual(self.act(sarif_file="main.c/rcg.sarif"), 2, self.log)
        self.assertEqual(self.act(sarif_scope="all"), 2, self.log)

    def test_the_manuals_gitlab_job_blames_a_merge_request_only_for_its_own_conflicts(self):
        manual = (SCRIPT.parents[1] / "docs/reference/gates.md").read_text()
        script = manual.split("# .gitlab-ci.yml")[1].split("script: |\n")[1].split("  artifacts:")[0]
        self.env["PATH"] = f"{Path(os.environ['RCG_BINARY']).parent}:{self.env['PATH']}"

        def job(**variables):
            command = ["sh", "-ec", script]
            done = subprocess.run(command, cwd=self.origin, env=self.env | variables, check=False, capture_output=True)
            return done.returncode, len(json.loads((self.origin / "rcg.json").read_text()))

        request = {"CI_MERGE_REQUEST_IID": "7", "CI_MERGE_REQUEST_DIFF_BASE_SHA": self.git("rev-parse", "main")}
        self.commit({"main.c": ""})
        self.git("switch", "main")
        self.commit({"CLAUDE.md": NEVER})
        self.assertEqual(job(), (0, 1))
        target = self.git("rev-parse", "main")
        self.git("merge", "--no-edit", "topic")
        self.assertEqual(job(**request, CI_MERGE_REQUEST_TARGET_BRANCH_SHA=target), (0, 1))
        self.git("switch", "topic")
        self.commit({"GEMINI.md": NEVER})
        self.assertEqual(job(**request, CI_MERGE_REQUEST_TARGET_BRANCH_SHA=""), (1, 1))

    def test_a_change_to_other_files_gets_no_comment(self):
        self.commit({"main.c": "int main() {}\n"})
        self.assertEqual(self.act(), 0, self.log)
        self.assertEqual(self.api.comments, [])

    def test_a_refused_comment_changes_no_verdict(self):
        self.commit({"CLAUDE.md": NEVER})
        self.api.refusal = 403
        self.assertEqual(self.act(), 1, self.log)
        self.assertIn("may not comment", self.log)
        self.assertIn("Never commit the lockfile", (self.runner / "summary").read_text())
        self.api.refusal = 500
        self.assertEqual(self.act(fail="false"), 0, self.log)
        self.assertIn("HTTP 500", self.log)

    def test_a_shallow_checkout_is_deepened_to_the_merge_base(self):
        self.commit({"CLAUDE.md": NEVER})
        for _ in range(55):
            self.commit({})
        for checkout in ("topic", "main"):
            self.assertEqual(self.act(checkout), 1, self.log)

    def test_a_clash_with_what_the_base_gained_fails(self):
        self.commit({"CLAUDE.md": "- Never squash commits.\n"})
        self.git("switch", "main")
        self.commit({"GEMINI.md": "- Always squash commits.\n"})
        self.assertEqual(self.act(), 1, self.log)

    def test_a_change_cannot_excuse_itself(self):
        self.commit({"CLAUDE.md": NEVER, ".rcg/config.yaml": "exclude: CLAUDE.md\n"})
        self.assertEqual(self.act(), 1, self.log)
        self.assertEqual(self.act(policy_from="head"), 0, self.log)
        self.assertIn("excludes `CLAUDE.md`", self.api.comments[0]["body"])

    def test_pushes(self):
        self.commit({"CLAUDE.md": NEVER})
        base, head = self.git("rev-parse", "main", "topic").split()
        for before in (base, "0" * 40):
            self.assertEqual(self.act("topic", {"before": before, "after": head}), 1, self.log)
        self.assertEqual(self.api.comments, [])
        self.assertEqual(self.act("topic", {}), 2, self.log)

    def test_a_failure_of_rcg_fails_the_step(self):
        self.commit({".rcg/config.yaml": "exlude: x\n"})
        self.assertEqual(self.act(fail="false"), 2, self.log)
        self.assertIn("did you mean", self.log)


if __name__ == "__main__":
    unittest.main()
