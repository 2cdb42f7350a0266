"""The generated pages of docs/reference say what the binary does. scripts/update-reference.sh has this rewrite them."""

import contextlib
import difflib
import functools
import itertools
import json
import os
import re
import shlex
import sqlite3
import unittest

import blocks
from project import ProjectTest, bullets
from runs import ROOT, Runs
from shapes import ShapesPage

REFERENCE = ROOT / "docs/reference"
# Words in capitals that name no variable of the user's.
NO_VARIABLES = {"LC_ALL", "MERGE_HEAD", "MUST_NOT", "SHOULD_NOT", "TASK_ID", "UTF_8", "RCG_EMPTY", "RCG_TEXT_MERGE"}


@functools.cache
def sources():
    files = [file for folder in ("src", "include") for file in (ROOT / folder).rglob("*.[ch]pp")]
    return [file.read_text() for file in files if file.name != "surroundings.hpp"]


def found_in_sources(pattern):
    return {match for text in sources() for match in re.findall(pattern, text)}


def read(name):
    return (REFERENCE / name).read_text(encoding="utf-8")


def with_lists_parsed(row):
    return {key: json.loads(cell) if re.match(r'\[["\d\]]', str(cell)) else cell for key, cell in row.items()}


def calls_of_rcg(line):
    """The arguments of each, in a line of shell."""
    words = shlex.shlex(line, posix=True, punctuation_chars=True)
    words.whitespace_split = True
    runs = itertools.groupby(words, lambda word: word in ("|", "<", ">", "&&", "<(", ")", "--"))
    return [run[1:] for run in (list(run) for _, run in runs) if run[0] == "rcg"]


class PageTest(ProjectTest):
    maxDiff = None

    def declared(self):
        return json.loads(self.rcg("declarations").stdout)

    def assert_current(self, name, text):
        if text == read(name):
            return
        if os.environ.get("RCG_UPDATE_REFERENCE"):
            (REFERENCE / name).write_text(text, encoding="utf-8")
            return
        changes = "\n".join(difflib.unified_diff(read(name).splitlines(), text.splitlines(), n=0, lineterm=""))
        self.fail(f"docs/reference/{name} is stale; run scripts/update-reference.sh\n{changes}")

    def assert_blocks_current(self, name, generated):
        advice = f"{name} needs one `<!-- generated: NAME -->` and `<!-- end -->` for each block"
        self.assertCountEqual(blocks.block_names(read(name)), generated, advice)
        self.assert_current(name, blocks.with_blocks(read(name), generated))


class DeclarationsTest(PageTest):
    def test_commands(self):
        self.assert_blocks_current("commands.md", blocks.command_blocks(self.declared()))

    def test_settings(self):
        self.assert_blocks_current("settings.md", blocks.settings_blocks(self.declared()))

    def test_checks(self):
        groups = self.rcg("checks", "--format", "markdown").stdout.split("\n## ")[1:]
        self.assert_blocks_current("checks/README.md", dict(group.split("\n", 1) for group in groups))
        for check in self.report("checks")["checks"]:
            self.assert_blocks_current(f"checks/{check['name']}.md", {"standing": blocks.standing_block(check)})

    def test_the_variables_that_the_sources_name_are_declared(self):
        names = found_in_sources(r'"([A-Z][A-Z0-9]*_[A-Z0-9_]+)"') | found_in_sources(r'env_value\("(\w+)"')
        used = {name for name in names - NO_VARIABLES if not name.startswith("GIT_")}
        declared = {name for key in self.declared()["environment"] for name in key["names"]}
        self.assertEqual(used, declared, "see src/cli/surroundings.hpp")

    def test_no_git_setting_is_named_but_by_its_declaration(self):
        self.assertEqual(found_in_sources(r'"(rcg\.[a-zA-Z]+)"'), set(), "declare it in src/cli/surroundings.hpp")

    def test_the_examples_of_each_command_parse(self):
        for command in self.declared()["commands"]:
            calls = [arguments for line in command["examples"] for arguments in calls_of_rcg(line)]
            self.assertTrue(calls, command["name"])
            for arguments in calls:
                # The folder is entered after the arguments are parsed, and before anything is done.
                self.assertIn("cannot enter", self.error("-C", "absent", *arguments), arguments)

    def test_the_examples_of_settings_are_read(self):
        files = {
            "Configuration": ".rcg/config.yaml",
            "Accepted": ".rcg/accepted.yaml",
            "Glossary": ".rcg/glossary.yaml",
        }
        examples = [
            (files[section.split()[0]], text)
            for section in read("settings.md").split("\n## ")
            for text in re.findall(r"^```(?:yaml|json)\n(.*?)^```", section, re.MULTILINE | re.DOTALL)
        ]
        self.assertEqual({path for path, _ in examples}, {*files.values()})
        for path, text in examples:
            self.write(path, text)
            self.assertIn("status", self.report("check"))

    def test_the_folders_said_to_be_left_out_are(self):
        rows = re.findall(r"^\| (?:Vendored|Fixtures) \|.*", read("settings.md"), re.MULTILINE)
        folders = re.findall(r"`(.*?)`", "".join(rows))
        self.assertGreater(len(folders), 10)
        for folder in [*folders, "kept"]:
            self.write(f"{folder}/AGENTS.md", bullets("Use pnpm."))
        self.assertEqual([file["file"] for file in self.report("rules")["files"]], ["AGENTS.md", "kept/AGENTS.md"])


class OutputTest(PageTest, Runs):
    def assert_shapes_current(self, name, page):
        self.assert_current(name, page.rewritten())
        self.assertEqual(page.gaps(), [], f"in docs/reference/{name}")

    def test_json(self):
        page = ShapesPage(read("json.md"))
        for section, report in self.all_reports():
            page.observe(section, report)
        self.assert_shapes_current("json.md", page)

        advice = "no run in tests/reference/runs.py prints this"
        formats = [
            (command["name"], option) for command in self.declared()["commands"] for option in command["options"]
        ]
        with_json = {name for name, option in formats if "json" in option["value"].split("|")}
        self.assertEqual(with_json - {section.split()[1] for section, _ in self.reports}, set(), advice)
        # A field that is printed only now and then could otherwise go without a row.
        writers = "".join(text for text in sources() if "json_document(" in text)
        written = set(re.findall(r'(?:json\w*\[|\]\[|\{)"([a-z_]+)"(?:\]|, [^"])', writers))
        self.assertGreater(len(written), 150)
        self.assertEqual(written - page.field_names() - {"schema"}, set(), advice)

    def test_sql(self):
        self.fill_views()
        page = ShapesPage(read("sql.md"))
        views = "SELECT name FROM sqlite_schema WHERE type = 'view'"
        queried = [name for (name,) in self.report("query", views)["rows"]]
        with contextlib.closing(sqlite3.connect(self.folder / ".git/rcg/store.db")) as store:
            store.row_factory = sqlite3.Row
            stored = {name: store.execute(f"SELECT * FROM {name}").fetchall() for (name,) in store.execute(views)}
        for view in queried:
            answer = self.report("query", f"SELECT * FROM {view}", "--history", "HEAD")
            self.assertTrue(answer["rows"], f"no run in tests/reference/runs.py fills {view}")
            rows = [dict(zip(answer["columns"], row, strict=True)) for row in answer["rows"]]
            for row in [*rows, *map(dict, stored.get(view, []))]:
                del row["snapshot"]
                page.observe(view, with_lists_parsed(row))
        self.assert_shapes_current("sql.md", page)
        self.assert_blocks_current("sql.md", {"not in the file": blocks.code(*sorted({*queried} - {*stored})) + "."})


if __name__ == "__main__":
    unittest.main()
