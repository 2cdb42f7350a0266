"""Runs the GitHub Action's script with the real git and rcg, against a stand-in API on loopback."""

import json
import os
import subprocess
import tempfile
import threading
import unittest
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path
from urllib.parse import parse_qs, urlsplit

import reader
from stand_in import KEY, StandIn

SCRIPT = Path(__file__).resolve().parents[2] / "action" / "run.sh"
ALWAYS = "- Always commit the lockfile.\n"
NEVER = "- Never commit the lockfile.\n"
BOT = {"login": "github-actions[bot]", "type": "Bot"}


class Api(BaseHTTPRequestHandler):
    def answer(self, status, body):
        self.send_response(status)
        self.end_headers()
        self.wfile.write(json.dumps(body).encode())

    def do_GET(self):
        url = urlsplit(self.path)
        if url.path != "/repos/o/r/issues/7/comments" or self.headers["Authorization"] != "Bearer test-token":
            return self.answer(403, {})
        query = {key: int(values[0]) for key, values in parse_qs(url.query).items()}
        first = (query["page"] - 1) * query["per_page"]
        return self.answer(200, self.server.comments[first : first + query["per_page"]])

    def write_comment(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))["body"]
        comments = self.server.comments
        if self.server.refusal:
            return self.answer(self.server.refusal, {})
        if (self.command, self.path) == ("POST", "/repos/o/r/issues/7/comments"):
            comments.append({"id": len(comments), "body": body, "user": BOT})
        else:
            comments[int(self.path.removeprefix("/repos/o/r/issues/comments/"))]["body"] = body
        return self.answer(200, {})

    def do_POST(self):
        self.write_comment()

    def do_PATCH(self):
        self.write_comment()

    def log_message(self, *_):
        pass


class ActionTest(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.home = Path(folder.name)
        self.api = HTTPServer(("127.0.0.1", 0), Api)
        self.api.comments, self.api.refusal = [], None
        threading.Thread(target=self.api.serve_forever, args=[0.01]).start()
        self.addCleanup(self.api.server_close)
        self.addCleanup(self.api.shutdown)
        self.env = {"PATH": os.environ["PATH"], "HOME": folder.name, "GIT_CONFIG_NOSYSTEM": "1"}
        for role in ("AUTHOR", "COMMITTER"):
            self.env |= {f"GIT_{role}_NAME": "Test", f"GIT_{role}_EMAIL": "test@example.invalid"}
        self.origin = self.home / "origin"
        self.origin.mkdir()
        self.git("init", "--initial-branch=main")
        self.git("config", "uploadpack.allowAnySHA1InWant", "true")
        self.commit({"AGENTS.md": ALWAYS})
        self.git("switch", "--create", "topic")

    def git(self, *arguments, cwd=None):
        command = ["git", *arguments]
        done = subprocess.run(command, cwd=cwd or self.origin, env=self.env, check=True, capture_output=True, text=True)
        return done.stdout.strip()

    def commit(self, files):
        for name, text in files.items():
            (self.origin / name).parent.mkdir(exist_ok=True)
            (self.origin / name).write_text(text)
        self.git("add", "--all")
        self.git("commit", "--allow-empty", "--message=Change")

    def act(self, checkout="merge", event=None, **inputs):
        """Checks out one commit, as actions/checkout does, and runs the script there."""
        base, head = self.git("rev-parse", "main", "topic").split()
        self.git("switch", "--force-create", "merge", "main")
        self.git("merge", "--no-ff", "--no-edit", "topic")
        self.git("switch", "main")
        runner = Path(tempfile.mkdtemp(dir=self.home))
        self.git("clone", "--depth=1", f"--branch={checkout}", self.origin.as_uri(), "work", cwd=runner)
        if event is None:
            event = {"pull_request": {"number": 7, "base": {"sha": base}, "head": {"sha": head}}}
        (runner / "event").write_text(json.dumps(event))
        inputs = {"policy_from": "base", "comment": "true", "fail": "true", "sarif_file": ""} | inputs
        address = f"http://127.0.0.1:{self.api.server_port}"
        env = self.env | {f"INPUT_{name.upper()}": value for name, value in inputs.items()}
        env |= {
            "INPUT_RCG": os.environ["RCG_BINARY"],
            "INPUT_TOKEN": "test-token",
            "RUNNER_TEMP": str(runner),
            "GITHUB_API_URL": address,
            "GITHUB_SERVER_URL": address,
            "GITHUB_REPOSITORY": "o/r",
            "GITHUB_EVENT_PATH": str(runner / "event"),
            "GITHUB_STEP_SUMMARY": str(runner / "summary"),
            "GITHUB_OUTPUT": str(runner / "output"),
        }
        done = subprocess.run([SCRIPT], cwd=runner / "work", env=env, check=False, capture_output=True, text=True)
        self.git("switch", "topic")
        self.runner, self.log = runner, done.stdout + done.stderr
        self.assertNotIn("test-token", self.log)
        return done.returncode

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

        self.commit({"CLAUDE.md": ""})
        self.assertEqual(self.act(), 0, self.log)
        self.assertEqual(len(self.api.comments), 131)
        self.assertIn("coherence: pass", self.api.comments[130]["body"])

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
        manual = (SCRIPT.parents[1] / "docs/workflow.md").read_text()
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
