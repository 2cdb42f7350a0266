#!/usr/bin/env python3
"""Has a build of rcg write one of each thing that users store, for formats_test.cpp to open in every later build.

Usage: tests/faults/make_fixture.py RCG NUMBER

It writes fixtures/NUMBER anew, so give it no number that has been released.
"""

import contextlib
import json
import os
import re
import shutil
import sqlite3
import subprocess
import sys
import tempfile
from pathlib import Path

TESTS = Path(__file__).resolve().parent.parent
FIRST = TESTS / "faults/fixtures/1"
NEW_SETTINGS = """\
agents: [claude, codex, cursor]
fail_on: [missing_path]
warn_on: [banned_in_recipe]
turn_off: [drifted_copy]
"""


class Repository:
    def __init__(self, rcg, folder):
        self.program = rcg
        self.folder = folder
        self.env = {"PATH": os.environ["PATH"], "HOME": str(folder.parent), "GIT_CONFIG_NOSYSTEM": "1"}
        # A judge that finds nothing, and so fails its trial.
        self.env["RCG_JUDGE_COMMAND"] = """echo '{"findings": []}'"""
        folder.mkdir()
        self.git("init", "--quiet")

    def run(self, *command, statuses=(0,)):
        done = subprocess.run(command, cwd=self.folder, env=self.env, capture_output=True, text=True, check=False)
        if done.returncode not in statuses:
            sys.exit(f"{command} exited with {done.returncode}:\n{done.stderr}")
        return done.stdout

    def git(self, *arguments):
        return self.run("git", "-c", "user.name=Test", "-c", "user.email=test@example.com", *arguments)

    def rcg(self, *arguments):
        return self.run(self.program, *arguments, statuses=(0, 1))

    def findings(self):
        return json.loads(self.rcg("check", "--format", "json"))["findings"]

    def append(self, path, text):
        (self.folder / path).parent.mkdir(parents=True, exist_ok=True)
        with (self.folder / path).open("a", encoding="utf-8") as file:
            file.write(text)

    def commit(self):
        self.git("add", "--all")
        self.git("commit", "--quiet", "--no-verify", "--message", "Rules")

    def submit(self, pairs, compatible=()):
        def side(file, line, quote):
            return {"file": file, "line": line, "quote": quote}

        reply = self.folder / ".git/reply.json"
        task = json.loads(self.rcg("review", "next", "--format", "json"))["task"]
        findings = [{"a": side(*a), "b": side(*b), "sure": True, "why": why} for a, b, why in pairs]
        reply.write_text(json.dumps({"task": task, "findings": findings, "compatible": list(compatible)}))
        self.rcg("review", "submit", reply)

    def save(self, target):
        shutil.copytree(self.folder, target, ignore=shutil.ignore_patterns(".git"))


def save_project(repo, fixture):
    shutil.copytree(FIRST / "project", repo.folder, dirs_exist_ok=True)
    shutil.rmtree(repo.folder / ".rcg/decisions")
    (repo.folder / ".rcg/accepted.yaml").unlink()
    repo.append(".rcg/config.yaml", NEW_SETTINGS)
    repo.git("add", "--all")
    (lockfile,) = (finding["id"] for finding in repo.findings() if "lockfile" in finding["a"]["text"])
    repo.rcg("accept", lockfile, "--reason", "The app pins its dependencies and the library does not")
    repo.rcg("cdr")
    record = repo.folder / ".rcg/decisions/CDR-001.md"
    record.write_text(record.read_text("utf-8").replace("[ ] **Deprecate", "[x] **Deprecate"), "utf-8")
    repo.commit()
    repo.save(fixture / "project")

    repo.git("config", "user.name", "Test")
    repo.git("config", "user.email", "test@example.com")
    repo.rcg("notes", "add")
    (fixture / "note.txt").write_text(repo.git("notes", "--ref=rcg", "show") + "\nTo be settled in review.\n")

    shutil.copy(FIRST / "asked.md", fixture)
    repo.rcg("cache", "import", TESTS / "providers/replies-1.jsonl")
    for command in (["check"], ["ingest", "--range", "HEAD"], ["log"]):
        repo.rcg(*command)
    with contextlib.closing(sqlite3.connect(repo.folder / ".git/rcg/store.db")) as store:
        (version,) = store.execute("PRAGMA user_version").fetchone()
        dump = [*store.iterdump(), f"PRAGMA user_version = {version};"]
    (fixture / "store.sql").write_text("\n".join(dump) + "\n", "utf-8")


def save_review(repo, fixture):
    repo.append(".rcg/config.yaml", "version: 1\nrequire_review: true\n")
    repo.append("AGENTS.md", "# Billing\n\n- Invoices stay in the archive for 7 years.\n")
    repo.append("AGENTS.md", "- Always commit the lockfile.\n- The mailer listens on port 8410.\n")
    repo.append("CLAUDE.md", "- The nightly job wipes every bill once it has been paid.\n")
    repo.append("CLAUDE.md", "- Never commit the lockfile.\n")
    repo.append("mailer.conf", "listen 8420\n")
    repo.commit()
    keep = ("AGENTS.md", 3, "stay in the archive")
    repo.submit(
        [
            (keep, ("CLAUDE.md", 1, "wipes every bill"), "One keeps invoices, and the other deletes them."),
            (("AGENTS.md", 5, "port 8410"), ("mailer.conf", 1, "listen 8420"), "The mailer has another port."),
        ],
        [{"finding": finding["id"], "why": "They are about two lockfiles."} for finding in repo.findings()],
    )
    repo.append("AGENTS.md", "- Write dates in ISO form.\n")
    repo.rcg("review", "--judge", "command")
    repo.commit()
    repo.save(fixture / "reviewed")

    personal = ".claude/rules/mine.md"
    repo.append(personal, "- Last year's receipts go to the shredder.\n")
    repo.rcg("diff", "HEAD", "--review", "command")
    repo.rcg("cache", "export", "--all", fixture / "replies.jsonl")
    repo.submit([(keep, (personal, 1, "go to the shredder"), "One keeps them for 7 years, and the other for one.")])
    shutil.copy(repo.folder / personal, fixture / "personal.md")
    shutil.copytree(repo.folder / ".git/rcg/review", fixture / "personal-records")


def save_init(repo, fixture):
    repo.append("AGENTS.md", "- Always commit the lockfile.\n- Never commit the lockfile.\n")
    repo.append(".claude/settings.json", "{}\n")
    repo.commit()
    repo.rcg("init", "--yes", "--baseline", "--agents", "claude", "--action", "./action")
    repo.save(fixture / "initialised")
    shutil.copy(repo.folder / ".git/rcg/init-journal", fixture)
    hook = (repo.folder / ".git/hooks/pre-commit").read_text()
    (fixture / "pre-commit").write_text(re.sub(r"(?m)^rcg='.*'$", "rcg='/usr/bin/rcg'", hook))


def main():
    if len(sys.argv) != 3 or not sys.argv[2].isdigit() or int(sys.argv[2]) < 2:
        sys.exit(__doc__)
    rcg, fixture = Path(sys.argv[1]).resolve(), FIRST.with_name(sys.argv[2])
    with tempfile.TemporaryDirectory() as scratch:
        made = Path(scratch, "fixture")
        for save in (save_project, save_review, save_init):
            save(Repository(rcg, Path(scratch, save.__name__)), made)
        if fixture.exists():
            shutil.rmtree(fixture)
        shutil.copytree(made, fixture)


if __name__ == "__main__":
    main()
