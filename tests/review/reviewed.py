"""A repository whose rules hold one conflict in other words, and the steps of reviewing it."""

import itertools
import json
import shlex
import subprocess
import sys
from pathlib import Path

from project import RCG, ProjectTest, bullets
from reader import CLASH, KEEP, PURGE, is_trial, reply_to

RECORDS = ".rcg/review"
ALWAYS = "Always commit the lockfile."
NEVER = "Never commit the lockfile."


def notes(name, count):
    """So many statements of about 70 bytes, of which no check makes anything."""
    words = ("".join(letters) for letters in itertools.product("bdfgklmnprst", "aeiou", "bdfgklmnprst"))
    return bullets(
        *(
            f"Somebody in the {name} office once called it {word}o, and others {word}a."
            for word in itertools.islice(words, count)
        )
    )


class ReviewTest(ProjectTest):
    def setUp(self):
        super().setUp()
        self.git("symbolic-ref", "HEAD", "refs/heads/main")
        self.write("AGENTS.md", "# Billing\n\n" + bullets(KEEP, "Write dates in ISO form."))
        self.write("CLAUDE.md", "# Jobs\n\n" + bullets(PURGE))
        self.commit()

    def read(self, path):
        return (self.folder / path).read_text(encoding="utf-8")

    def append(self, path, *rules):
        self.write(path, self.read(path) + bullets(*rules))

    def replace(self, path, old, new):
        self.assertIn(old, self.read(path))
        self.write(path, self.read(path).replace(old, new))

    def records(self, kind=""):
        return sorted((self.folder / RECORDS).glob(f"{kind}*.yaml"))

    def prompt(self, *scope):
        return self.report("review", "next", *scope)["prompt"]

    def submit(self, reply, status=0):
        text = reply if isinstance(reply, bytes) else json.dumps(reply).encode()
        command = [RCG, "review", "submit", "-", "--format", "json"]
        done = subprocess.run(command, input=text, cwd=self.folder, env=self.env, capture_output=True, check=False)
        self.assertEqual(done.returncode, status, done.stderr)
        return json.loads(done.stdout) if status == 0 else done.stderr.decode()

    def review(self, *scope, pairs=(CLASH,), **answers):
        """Answers every task, and returns their prompts."""
        prompts = []
        while not (task := self.report("review", "next", *scope))["done"]:
            prompts.append(task["prompt"])
            self.assertLess(len(prompts), 80)
            self.submit(reply_to(task["prompt"], pairs, **answers))
        return prompts

    def findings(self, *arguments):
        return self.report("check", *arguments)["findings"]

    def only_finding(self):
        (finding,) = self.findings()
        return finding

    def unread(self):
        return self.report("check")["unread"]

    def use_command(self, *arguments):
        self.log = self.home / "calls.jsonl"
        self.log.touch()
        reader = Path(__file__).with_name("reader.py")
        self.env["RCG_JUDGE_COMMAND"] = shlex.join([sys.executable, "-B", str(reader), str(self.log), *arguments])

    def command_calls(self):
        return [json.loads(line) for line in self.log.read_text(encoding="utf-8").splitlines()]

    def tasks_sent(self):
        return [call["prompt"] for call in self.command_calls() if not is_trial(call["prompt"])]

    def git_output(self, *arguments):
        return subprocess.check_output(["git", *arguments], cwd=self.folder, env=self.env, text=True).strip()
