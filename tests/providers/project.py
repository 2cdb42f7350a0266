"""A repository, a home folder and a stand-in service in which to run the real binary."""

import json
import os
import subprocess
import tempfile
import unittest
from pathlib import Path

from stand_in import KEY, StandIn

RCG = str(Path(os.environ["RCG_BINARY"]).resolve())

# Two rules that the built-in extractor cannot read, and what a model makes of them.
ALWAYS = "Lukitustiedosto viedään aina versionhallintaan."
NEVER = "Lukitustiedostoa ei saa viedä versionhallintaan."
READINGS = {ALWAYS: ("must", "commit the lockfile"), NEVER: ("must_not", "commit the lockfile")}


def demand(sentence, modality, action, **fields):
    usual = {"approval": "not_mentioned", "condition": "", "exception": ""}
    return {"sentence": sentence, "action": action, "modality": modality, **usual, **fields}


def extraction(request, readings=READINGS):
    known = [sentence for sentence in request.data["sentences"] if sentence["text"] in readings]
    return {"topic": "", "rules": [demand(sentence["number"], *readings[sentence["text"]]) for sentence in known]}


def bullets(*rules):
    return "".join(f"- {rule}\n" for rule in rules)


def numbered_rules(count):
    return bullets(*(f"Always document module{n}." for n in range(count)))


class ProjectTest(unittest.TestCase):
    def setUp(self):
        self.service = self.start_service()
        self.home = self.new_folder()
        self.env = {
            "PATH": os.environ["PATH"],
            "HOME": str(self.home),
            "GIT_CONFIG_NOSYSTEM": "1",
            "ANTHROPIC_API_KEY": KEY,
            "AWS_BEARER_TOKEN_BEDROCK": KEY,
            "AWS_REGION": "eu-west-1",
        }
        # No test reaches a provider's own address, even one that leaves out --endpoint.
        for name in ("ANTHROPIC_BASE_URL", "OPENAI_BASE_URL", "OLLAMA_HOST", "AWS_ENDPOINT_URL_BEDROCK_RUNTIME"):
            self.env[name] = self.service.url
        self.new_project()

    def start_service(self, tls=None):
        service = StandIn(extraction, tls)
        self.addCleanup(service.close)
        return service

    def new_folder(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        return Path(folder.name)

    def new_project(self, rules=None):
        self.folder = self.new_folder()
        self.git("init", "--quiet")
        self.write("AGENTS.md", rules or bullets(ALWAYS, NEVER))
        self.service.requests.clear()

    def write(self, path, text):
        file = self.folder / path
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(text.encode())

    def git(self, *arguments):
        identity = ["-c", "user.name=Test", "-c", "user.email=test@example.com"]
        subprocess.run(["git", *identity, *arguments], cwd=self.folder, env=self.env, check=True)

    def commit(self):
        self.git("add", "--all")
        self.git("commit", "--quiet", "--message", "Rules")

    def start(self, *arguments):
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
        return subprocess.Popen([RCG, *map(str, arguments)], cwd=self.folder, env=self.env, encoding="utf-8", **pipes)

    def rcg(self, *arguments, status=None):
        process = self.start(*arguments)
        result = subprocess.CompletedProcess(arguments, None, *process.communicate())
        result.returncode = process.returncode
        self.assertIn(result.returncode, (0, 1) if status is None else (status,), result.stdout + result.stderr)
        return result

    def report(self, *arguments):
        return json.loads(self.rcg(*arguments, "--format", "json").stdout)

    def error(self, *arguments):
        result = self.rcg(*arguments, status=2)
        self.assertEqual(result.stdout, "")
        return result.stderr

    def extracting(self, provider="ollama", command="check"):
        return [command, "--extractor", "llm", "--llm", f"{provider}:m", "--endpoint", self.service.url]

    def assert_conflict_found(self, *arguments):
        report = self.report(*arguments)
        self.assertEqual([{found["a"]["text"], found["b"]["text"]} for found in report["findings"]], [{ALWAYS, NEVER}])
        self.assertEqual(report["diagnostics"], [])

    def assert_unanswered(self, cause, *arguments):
        report = self.report(*arguments)
        self.assertEqual(report["status"], "warn")
        self.assertIn(cause, " ".join(d["message"] for d in report["diagnostics"] if d["level"] == "warning"))
