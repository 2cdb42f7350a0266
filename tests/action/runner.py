"""Runs the GitHub Action's script with the real git and rcg, against a stand-in API on loopback."""

import json
import os
import subprocess
import tempfile
import threading
import unittest
from pathlib import Path

from github import AUTHOR, GitHub

SCRIPT = Path(__file__).resolve().parents[2] / "action" / "run.sh"
ALWAYS = "- Always commit the lockfile.\n"
NEVER = "- Never commit the lockfile.\n"


class Runner(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.home = Path(folder.name)
        self.api = GitHub()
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

    def changed_files(self):
        return [
            {
                "filename": name,
                "sha": self.git("rev-parse", f"topic:{name}"),
                "patch": "@@" + self.git("diff", "main...topic", "--", name).partition("\n@@")[2],
            }
            for name in self.git("diff", "--name-only", "--diff-filter=d", "main...topic").splitlines()
        ]

    def act(self, checkout="merge", event=None, **inputs):
        """Checks out one commit, as actions/checkout does, and runs the script there."""
        base, head = self.git("rev-parse", "main", "topic").split()
        self.git("switch", "--force-create", "merge", "main")
        self.git("merge", "--no-ff", "--no-edit", "topic")
        self.git("switch", "main")
        runner = Path(tempfile.mkdtemp(dir=self.home))
        self.git("clone", "--depth=1", f"--branch={checkout}", self.origin.as_uri(), "work", cwd=runner)
        self.api.pull = {"number": 7, "user": AUTHOR, "base": {"sha": base}, "head": {"sha": head}}
        self.api.files = self.changed_files()
        if event is None:
            event = {"pull_request": self.api.pull}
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
