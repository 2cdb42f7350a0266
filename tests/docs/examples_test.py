"""The examples of the written pages do what they show. docs/development.md explains how a block is marked."""

import functools
import json
import os
import re
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

from pages import ROOT, WRITTEN

RCG = Path(os.environ["RCG_BINARY"]).resolve()
BLOCKS = [block for page in WRITTEN for block in page.blocks]
# What reads a `file=` block that `rcg check` does not. A file of JSON Lines is shown with long lines wrapped.
READERS = {
    "reply.json": 'sed "s/\\"ID\\"/$(rcg review next --format json | jq .task)/" reply.json | rcg review submit -',
    "results.json": "rcg rollup results.json",
    "cases.jsonl": "jq -c . cases.jsonl > lines.jsonl && rcg eval lines.jsonl",
    "replies.jsonl": "jq -c . replies.jsonl > lines.jsonl && rcg cache import lines.jsonl",
    # The project's folder is ~/rcg.
    "providers.yaml": "XDG_CONFIG_HOME=$HOME rcg review --judge anthropic --dry-run",
}


def matches(shown, printed):
    parts = [
        r"(?:.*\n)*" if line == "…" else ".+".join(map(re.escape, line.split("…"))) + r"\n"
        for line in shown.splitlines()
    ]
    return re.fullmatch("".join(parts), printed) is not None


@functools.cache
def help_of(*command):
    result = subprocess.run([RCG, *command, "--help"], capture_output=True, text=True, check=False)
    return result.stdout if result.returncode == 0 else ""


def command_lines(text):
    """The words after each `rcg` that starts a command."""
    without_strings = re.sub(r"\"[^\"\n]*\"|'[^'\n]*'", "TEXT", text)
    return [line.split() for line in re.findall(r"(?:^ *|\$ |&& |\| |-- )rcg +([^\n|&;#>]*)", without_strings, re.M)]


def unknown_words(words):
    command, *rest = words[2:] if words[0] == "-C" else words
    if not re.search(rf"^  (-\w, )?{re.escape(command)} ", help_of(), re.MULTILINE):
        return [command]
    usage = help_of(command).split("Examples:")[0]
    unknown = [word for word in rest if re.match(r"--?\w", word) and not re.search(rf"[ ,]{word}(?![\w-])", usage)]
    actions = re.search(r"^  (?:ACTION|SHELL|VERB) ([a-z|]+) ?", usage, re.MULTILINE)
    if actions and rest and rest[0].isalpha() and rest[0] not in actions[1].split("|"):
        unknown.append(rest[0])
    return unknown


class ExamplesTest(unittest.TestCase):
    maxDiff = None

    def start_in(self, *sources):
        """A new home folder, with these folders copied into a repository in it."""
        home = tempfile.TemporaryDirectory()
        self.addCleanup(home.cleanup)
        self.home = Path(home.name)
        self.folder = self.home / "rcg"
        self.env = {
            "PATH": f"{RCG.parent}:{os.environ['PATH']}",
            "HOME": home.name,
            "GIT_CONFIG_NOSYSTEM": "1",
            "ANTHROPIC_BASE_URL": "http://127.0.0.1:0",
        }
        for role in ("AUTHOR", "COMMITTER"):
            self.env[f"GIT_{role}_NAME"] = "Test"
            self.env[f"GIT_{role}_EMAIL"] = "test@example.invalid"
            self.env[f"GIT_{role}_DATE"] = "2026-01-01T12:00:00Z"
        for source, target in sources:
            shutil.copytree(ROOT / source, self.folder / target, dirs_exist_ok=True)
        self.assertEqual(self.shell("git init -q -b main && git add . && git commit -qm Start"), (0, ""))

    def shell(self, script):
        pipes = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
        done = subprocess.run(["bash", "-c", script], cwd=self.folder, env=self.env, check=False, **pipes)
        return done.returncode, done.stdout.decode()

    def test_no_block_goes_untested_without_a_reason(self):
        for block in BLOCKS:
            with self.subTest(block.place):
                self.assertIn(list(block.tags), [[]] if block.language == "console" else [["file"], ["test"], ["skip"]])
                self.assertTrue(all(block.tags.values()))
                if "test" in block.tags:
                    page = Path(block.place.split(":")[0]).name
                    self.assertIn(page, (ROOT / block.tags["test"]).read_text(encoding="utf-8"))
                if "skip" in block.tags and block.language == "json":
                    json.loads(block.text)

    def test_each_session_prints_what_it_shows(self):
        for page in WRITTEN:
            steps = [
                (block.place, *step.split("\n", 1))
                for block in page.blocks
                if block.language == "console"
                for step in re.split(r"^\$ ", block.text, flags=re.MULTILINE)[1:]
            ]
            if not steps:
                continue
            self.start_in(("examples", "examples"))
            # One shell runs them all. After each command it prints the status between NULs, and keeps it in `$?`.
            script = "end() { local status=$?; printf '\\0%d\\0' $status; return $status; }\n"
            output = self.shell(script + "".join(f"{command}\nend\n" for _, command, _ in steps))[1].split("\0")
            for (place, command, shown), printed, status in zip(steps, output[:-1:2], output[1::2], strict=True):
                with self.subTest(f"{place}: {command}"):
                    self.assertTrue(matches(shown, printed), f"it printed:\n{printed}")
                    # Only a gate may fail, and then the page must show that.
                    self.assertEqual(int(status), int(bool(re.search(r"^(blocks|fail):", shown, re.M))), printed)

    def test_rcg_reads_each_file_without_complaint(self):
        for block in (block for block in BLOCKS if "file" in block.tags):
            with self.subTest(block.place):
                self.start_in(("examples/compliance_catalog", "."), ("examples/other_words", "."))
                shutil.rmtree(self.folder / ".rcg/review")
                name = block.tags["file"]
                path = self.folder / name
                path.parent.mkdir(exist_ok=True)
                reader = READERS.get(name, "rcg check --format json")
                path.write_text(block.text, encoding="utf-8")
                status, printed = self.shell(reader)
                if name in READERS:
                    self.assertEqual(status, 0, printed)
                    self.assertNotIn("warning", printed)
                else:
                    self.assertLess(status, 2, printed)
                    self.assertEqual([each for each in json.loads(printed)["diagnostics"] if each["file"] == name], [])
                path.write_bytes(b"{\xff")
                self.assertNotEqual(self.shell(reader)[0], 0, "nothing reads this file")

    def test_the_manuals_workflow_is_the_one_that_init_writes(self):
        self.start_in(("examples/healthy_corpus", "."))
        self.shell("rcg init --action OWNER/rcg@REF")
        shown = [block.text for block in BLOCKS if block.place.startswith("docs/manual.md") and "test" in block.tags]
        self.assertEqual(shown, [(self.folder / ".github/workflows/rcg.yml").read_text()])

    def test_each_command_line_names_a_real_command_and_its_flags(self):
        self.assertEqual(unknown_words(["hook", "instal", "--note", "--notes"]), ["--note", "instal"])
        self.assertEqual(unknown_words(["chek"]), ["chek"])
        unknown = []
        for page in WRITTEN:
            # A session's commands are run, and its output is prose.
            texts = [*page.spans(), *(block.text for block in page.blocks if block.language != "console")]
            for words in (words for text in texts for words in command_lines(text) if words):
                unknown += [f"{page.name}: `{word}` in `rcg {' '.join(words)}`" for word in unknown_words(words)]
        self.assertEqual(unknown, [])


if __name__ == "__main__":
    unittest.main()
