"""Every check and diagnostic has a page, and each page's examples do what it says."""

import json
import os
import re
import shlex
import subprocess
import sys
import unittest
from pathlib import Path

from project import RCG, ProjectTest

ROOT = Path(__file__).resolve().parents[2]
PAGES = ROOT / "docs/reference/checks"
# How annotations and editors show what no report has as a diagnostic.
NO_DIAGNOSTICS = {"min_score", "not_checked", "policy_change"}
# A judge that finds nothing, and takes each finding that it is shown for false.
JUDGE = r"""
import json, re, sys
task = sys.stdin.read()
name = re.search(r"^BEGIN DATA (\S+)$", task, re.M)[1]
doubted = [{"finding": id, "why": "Two cases."} for id in set(re.findall(r"\b[0-9a-f]{16}\b", task)) - {name}]
print(json.dumps({"task": name, "findings": [], "compatible": doubted}))
"""


def pages():
    files = sorted(set(PAGES.glob("*.md")) - {PAGES / "README.md"})
    return {file.stem: file.read_text().split("\n\n", 1)[1].split("\n<!-- generated: standing")[0] for file in files}


def steps_of(example):
    """Each is a command, or a path and its text."""
    parts = re.split(r"^(\$ .*|--- \S+)\n", example, flags=re.MULTILINE)
    assert parts[0] == "", example
    return [
        head[2:] if head[0] == "$" else (head[4:], text) for head, text in zip(parts[1::2], parts[2::2], strict=True)
    ]


def is_question(step):
    return isinstance(step, str) and re.match(r"(\w+=\S+ )?rcg ", step)


def levels_of(name, value):
    """Of all that a report, of any command, says under that name."""
    if isinstance(value, list):
        return [level for item in value for level in levels_of(name, item)]
    if not isinstance(value, dict):
        return []
    if value.get("check") == name:
        return ["finding"]
    if name in (value.get("code"), value.get("ruleId"), f"{value.get('code')}.{value.get('kind')}"):
        return [value["level"]]
    return levels_of(name, list(value.values()))


class PagesTest(ProjectTest):
    def test_each_check_and_code_in_the_sources_has_a_page(self):
        sources = "".join(file.read_text() for file in (ROOT / "src").rglob("*.cpp"))
        codes = set(re.findall(r'"([a-z0-9_]+)",\s*Level::', sources)) - NO_DIAGNOSTICS
        codes |= set(re.findall(r'\{"(\w+)", \1\}', (ROOT / "src/checks/checks.cpp").read_text()))
        codes |= set(re.findall(r"^\[(\w+)\]", (ROOT / "data/levels.txt").read_text(), re.MULTILINE))
        for names in re.findall(
            r"string_view \w+\[\] = \{(.*?)\};", (ROOT / "src/config/diagnostics.cpp").read_text(), re.S
        ):
            codes |= set(re.findall(r'"(.*?)"', names))
        self.assertGreater(len(codes), 90)
        self.assertEqual(codes - set(pages()), set())

    def test_the_binary_has_the_pages_of_the_docs(self):
        self.assertCountEqual([check["name"] for check in self.report("checks")["checks"]], pages())
        self.assertEqual(self.report("checks", "twin-lines")["text"], pages()["twin_lines"])

    def test_a_page_says_how_to_accept_or_turn_it_off(self):
        page = self.rcg("checks", "rival_choices").stdout
        for part in (
            "glossary's (docs/reference/settings.md)",
            "    - Use Jest",
            "rcg accept",
            "turn_off: [rival_choices]",
        ):
            self.assertIn(part, page)
        self.assertIn("cannot be lowered", self.rcg("checks", "not_utf8").stdout)
        self.assertIn("did you mean `rival_choices`", self.error("checks", "rival_choice"))
        self.assertIn("rcg checks NAME", self.rcg("check", "--help").stdout)


class ExamplesTest(ProjectTest):
    """Has a test for each page."""

    def setUp(self):
        super().setUp()
        self.service.embed = lambda text: [1.0, 0.0] if "comments" in text else [0.0, 1.0]
        self.service.answer = self.answer
        (self.home / ".gitconfig").write_text("[user]\nname = Test\nemail = test@example.com\n")
        (self.home / "bin").mkdir()
        (self.home / "bin/rcg").symlink_to(RCG)
        self.env |= {
            "PATH": f"{self.home / 'bin'}:{self.env['PATH']}",
            "LC_ALL": "C.UTF-8",
            "RCG_EMBEDDER": "ollama:e",
            "RCG_LLM": "ollama:m",
            "RCG_JUDGE": "ollama:m",
            "RCG_JUDGE_COMMAND": shlex.join([sys.executable, "-c", JUDGE]),
        }
        self.folder = self.new_folder() / "project"
        self.folder.mkdir()
        self.git("init", "--quiet", "--initial-branch", "main")
        self.git("commit", "--quiet", "--allow-empty", "--message", "Empty")

    def answer(self, request):
        if "sentences" in request.data:
            return {"topic": "", "rules": []}
        clash = "veteran" in str(request.data) and "newcomer" in str(request.data)
        return {"reasoning": "For whom?", "verdict": "incompatible" if clash else "compatible", "certainty": "high"}

    def shell(self, command):
        # Root can read any file, unless it gives that up.
        as_anyone = ["setpriv", "--bounding-set=-dac_override,-dac_read_search"] if self.is_locked() else []
        line = [*as_anyone, "bash", "-c", command]
        return subprocess.run(
            line, cwd=self.folder, env=self.env, capture_output=True, text=True, check=False, timeout=60
        )

    def is_locked(self):
        return os.geteuid() == 0 and any(not path.lstat().st_mode & 0o400 for path in self.folder.iterdir())

    def play(self, steps, question, name):
        """The exit status, and the levels at which `name` is reported."""
        for step in steps:
            if isinstance(step, str):
                self.shell(step)
            else:
                self.write(*step)
        result = self.shell(question if "--format" in question else f"{question} --format json")
        self.assertTrue(result.stdout, result.stderr)
        # `rcg notes` has no diagnostics in its JSON.
        aside = re.findall(r"^rcg: (warning)", result.stderr) if "rcg notes" in question else []
        return result.returncode, levels_of(name, json.loads(result.stdout)) + aside

    def try_page(self, name, text):
        bad, good = (steps_of(example) for example in re.findall(r"^````text\n(.*?)^````$", text, re.M | re.S))
        question = bad.pop() if is_question(bad[-1]) else "rcg check"
        turned_on = f" --warn-on {name}" if self.report("checks", name)["level"] == "off" else ""
        stated = re.search(r"^Level: .*", text, re.MULTILINE)
        expected = {"warning"} if turned_on else set(re.findall(r"\w+", stated[0])) if stated else {"finding"}
        self.assertTrue(expected.intersection(self.play(bad, question + turned_on, name)[1]), expected)
        question = good.pop() if is_question(good[-1]) else question
        self.assertEqual(self.play(good, question + turned_on, name), (0, []))


for page in pages().items():
    setattr(ExamplesTest, "test_" + page[0].replace(".", "_"), lambda self, page=page: self.try_page(*page))

if __name__ == "__main__":
    unittest.main()
