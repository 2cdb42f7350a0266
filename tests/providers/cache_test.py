"""Replies are paid for once, and can be handed on."""

import json
import sqlite3
import unittest
from contextlib import closing
from pathlib import Path

from project import ALWAYS, NEVER, ProjectTest, bullets
from stand_in import PROVIDERS, error


class ReuseTest(ProjectTest):
    def test_a_second_run_makes_no_request_and_gives_the_same_bytes(self):
        for provider in PROVIDERS:
            with self.subTest(provider):
                first = self.rcg(*self.extracting(provider), "--format", "json", status=1)
                self.service.requests.clear()
                second = self.rcg(*self.extracting(provider), "--format", "json", status=1)
                self.assertEqual((second.stdout, second.stderr, self.service.requests), (first.stdout, "", []))

    def test_only_a_new_passage_is_asked_about(self):
        self.rcg(*self.extracting())
        self.write("AGENTS.md", bullets("Always lint.", NEVER))
        self.write("CLAUDE.md", bullets(ALWAYS.replace(" ", "\n  ", 1)))
        self.rcg(*self.extracting(), status=1)
        self.assertEqual([call.data["sentences"][0]["text"] for call in self.service.calls[2:]], ["Always lint."])

    def test_new_weights_under_the_old_name_are_asked_again(self):
        for provider in ("ollama", "openai"):
            self.new_project()
            self.rcg(*self.extracting(provider))
            self.service.version += 1
            self.write("CLAUDE.md", bullets("Always lint."))
            self.rcg(*self.extracting(provider))
            self.assertEqual(len(self.service.calls), 2 + 3)

    def test_a_run_against_a_broken_server_hides_no_reply(self):
        self.rcg(*self.extracting("openai"))
        self.write("CLAUDE.md", bullets("Always lint."))
        self.service.listing = error(401)
        self.service.intercept = lambda _: error(401)
        self.error(*self.extracting("openai"))
        (self.folder / "CLAUDE.md").unlink()
        self.assert_conflict_found(*self.extracting("openai"), "--offline")

    def test_replies_outlive_the_analyser_that_asked(self):
        self.rcg(*self.extracting())
        with closing(sqlite3.connect(self.folder / ".git/rcg/store.db")) as store, store:
            self.assertGreater(store.execute("UPDATE stored_extraction SET analyser = 'older'").rowcount, 0)
        result = self.rcg(*self.extracting(), "--stats", status=1)
        self.assertIn("files_parsed: 1", result.stderr)
        self.assertIn("model_calls: 0", result.stderr)

    def test_a_model_s_reading_does_not_leak_into_a_plain_run(self):
        plain = self.rcg("check", "--no-cache", status=0).stdout
        self.rcg(*self.extracting(), status=1)
        self.assertEqual(self.rcg("check").stdout, plain)

    def test_offline_reports_what_the_cache_lacks(self):
        self.assert_unanswered("offline", *self.extracting(), "--offline")
        self.assertEqual(self.service.requests, [])


class ExchangeTest(ProjectTest):
    def setUp(self):
        super().setUp()
        self.file = self.home / "replies.jsonl"
        self.expected = self.rcg(*self.extracting("ollama")).stdout
        self.rcg(*self.extracting("anthropic"))
        self.assertIn("4 replies exported", self.rcg("cache", "export", self.file).stdout)

    def cached_models(self):
        return {entry["model"]: entry["replies"] for entry in self.report("cache", "list")["models"]}

    def test_a_colleague_s_result_is_reproduced_without_key_or_server(self):
        self.new_project()
        del self.env["ANTHROPIC_API_KEY"]
        self.assertIn("4 replies imported", self.rcg("cache", "import", self.file).stdout)
        for provider in ("ollama", "anthropic"):
            self.assertEqual(self.rcg(*self.extracting(provider)).stdout, self.expected)
        self.assertEqual(self.service.requests, [])
        self.assertEqual(self.rcg("cache", "export").stdout, self.file.read_text())

    def test_a_file_of_the_first_version_still_answers(self):
        """If this fails, a prompt or a key has changed, and every user's replies have to be paid for again."""
        self.new_project()
        self.rcg("cache", "import", Path(__file__).with_name("replies-1.jsonl").resolve())
        self.assert_conflict_found(*self.extracting("ollama"), "--offline")

    def test_a_file_with_a_bom_and_crlf_is_the_same(self):
        text = self.file.read_text()
        self.file.write_bytes(("\ufeff" + text + "\n").replace("\n", "\r\n").encode())
        self.new_project()
        self.rcg("cache", "import", self.file)
        self.assertEqual(self.rcg("cache", "export").stdout, text)

    def test_a_damaged_file_imports_nothing(self):
        text = self.file.read_text()
        self.new_project()
        for damaged, cause in [
            ("", "replies.jsonl:1: this is no file"),
            (text.replace('"version":1', '"version":2', 1), "needs a newer rcg"),
            (text[:-20], "damaged or cut short"),
            ("".join(text.splitlines(keepends=True)[:-1]), "cut short"),
            (text.replace('"task"', '"job"', 1), "replies.jsonl:2: "),
        ]:
            self.file.write_text(damaged)
            self.assertIn(cause, self.error("cache", "import", self.file))
        self.assertIn("cannot read", self.error("cache", "import", "missing.jsonl"))
        self.assertEqual(self.cached_models(), {})

    def test_an_imported_reply_that_breaks_the_schema_is_asked_again(self):
        records = [json.loads(line) for line in self.file.read_text().splitlines()]
        records[1]["value"] = '{"rules": 1}'
        self.file.write_text("".join(json.dumps(record) + "\n" for record in records))
        self.new_project()
        self.rcg("cache", "import", self.file)
        self.assert_conflict_found(*self.extracting("anthropic"))
        self.assertEqual(len(self.service.calls), 1)

    def test_one_model_can_be_exported_or_cleared(self):
        self.assertNotIn("anthropic", self.rcg("cache", "export", "--model", "ollama:m").stdout)
        self.assertIn("--all", self.error("cache", "clear"))
        self.assertIn("no reply from 'openai'", self.error("cache", "clear", "openai"))
        self.assertEqual(self.cached_models(), {"anthropic:m": 2, "ollama:m": 2})
        self.rcg("cache", "clear", "ollama")
        self.assertEqual(self.cached_models(), {"anthropic:m": 2})
        self.rcg("cache", "clear", "--all")
        self.assertEqual(self.cached_models(), {})


if __name__ == "__main__":
    unittest.main()
