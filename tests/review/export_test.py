"""A file of replies is passed on, so it has none about text that git does not track."""

import unittest

from project import ALWAYS, NEVER, bullets
from reader import PURGE
from reviewed import ReviewTest


class ExportTest(ReviewTest):
    def exported(self, *flags):
        return self.rcg("cache", "export", *flags).stdout

    def shared_count(self):
        return self.report("cache", "export", self.home / "replies.jsonl")["replies"]

    def assert_withheld(self, words):
        export = self.rcg("cache", "export")
        self.assertNotIn(words, export.stdout)
        self.assertIn("left out the replies", export.stderr)
        self.assertIn(words, self.exported("--all"))

    def object_to_every_pair(self):
        self.service.embed = lambda _: [1, 0, 0]
        self.service.answer = lambda _: {"reasoning": "Quokka.", "verdict": "incompatible", "certainty": "high"}

    def test_a_reader_s_quotes_of_an_untracked_file(self):
        self.use_command()
        self.git("rm", "--quiet", "CLAUDE.md")
        self.commit()
        self.write("CLAUDE.local.md", bullets(PURGE))
        for command in (["diff", "HEAD", "--review", "command"], ["review", "--judge", "command"]):
            with self.subTest(command[0]):
                self.rcg(*command)
                self.assert_withheld("wipes every bill")
                self.rcg("cache", "clear", "--all")

    def test_a_reader_s_quotes_of_tracked_files_are_shared(self):
        self.use_command()
        self.write("notes.txt", "Untracked, but no rule file.\n")
        self.rcg("review", "--judge", "command")
        self.assertIn("wipes every bill", self.exported())

    def test_what_a_model_reads_in_an_untracked_or_ignored_file(self):
        self.write("GEMINI.md", bullets(ALWAYS))
        self.write("mine/AGENTS.md", bullets(NEVER))
        self.write(".gitignore", "mine\n")
        runs = [self.extracting(), self.extracting(command="score")]
        for run in runs + [[*self.extracting(), path] for path in ("mine", "mine/AGENTS.md")]:
            with self.subTest(run):
                self.rcg(*run)
                self.assert_withheld("commit the lockfile")
                self.rcg("cache", "clear", "--all")

    def test_a_judge_s_reasons_about_an_outside_or_untracked_rule(self):
        self.object_to_every_pair()
        (self.home / "policy.md").write_text(bullets("Never feed the quokka."))
        self.rcg("check", "--embedder", "ollama:e", "--judge", "ollama:m", "--with", self.home / "policy.md")
        self.assert_withheld("Quokka")
        self.rcg("cache", "clear", "--all")
        self.write("CLAUDE.local.md", bullets("Never feed the quokka."))
        self.rcg("classify", "AGENTS.md:4", "CLAUDE.local.md:1", "--judge", "ollama:m")
        self.assert_withheld("Quokka")

    def test_a_run_on_the_index_shares_its_replies_without_a_call(self):
        self.write("GEMINI.md", bullets(ALWAYS))
        self.rcg(*self.extracting())
        total = self.report("cache", "list")["replies"]
        self.assertEqual(self.shared_count(), 0)
        self.service.requests.clear()
        self.rcg(*self.extracting())
        self.rcg(*self.extracting(), "--staged")
        self.assertEqual(self.shared_count(), total - 1)
        self.assert_withheld("commit the lockfile")

        self.git("add", "GEMINI.md")
        self.rcg(*self.extracting())
        self.assertEqual((self.shared_count(), self.report("cache", "list")["replies"]), (total, total))
        self.assertEqual(self.service.requests, [])

    def test_a_personal_reply_answers_and_stays_personal_after_an_import(self):
        self.write("GEMINI.md", bullets(ALWAYS, NEVER))
        first = self.report(*self.extracting())
        self.rcg("cache", "export", "--all", self.home / "mine.jsonl")
        self.rcg("cache", "clear", "--all")
        self.rcg("cache", "import", self.home / "mine.jsonl")
        self.assertEqual(self.report(*self.extracting(), "--offline"), first)
        self.assert_withheld("commit the lockfile")


if __name__ == "__main__":
    unittest.main()
