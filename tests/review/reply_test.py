"""Checking a reply, and what the judge makes of it."""

import json
import subprocess
import unittest

from project import RCG, bullets
from reader import CLASH, KEEP, PURGE, lines_of, reply_to
from reviewed import ALWAYS, NEVER, ReviewTest, notes


class CheckingTest(ReviewTest):
    def test_a_faulty_reply_records_nothing_and_says_what_to_mend(self):
        faults = [
            ({"line": 4}, "It is on line 3"),
            ({"quote": "stay in the attic"}, f"That line reads: - {KEEP}"),
            ({"line": 99, "quote": "nowhere"}, "no such line"),
            ({"line": 0}, "It is on line 3"),
            ({"line": "3"}, 'findings[0].a needs "line"'),
            ({"quote": " "}, 'an empty "quote"'),
            ({"quote": "**"}, "has no words"),
            ({"file": "../AGENTS.md"}, "neither a file of the task"),
            ({"file": "CLAUDE.md", "quote": "nightly job"}, "from one statement"),
        ]
        good = reply_to(self.prompt())
        for change, message in faults:
            with self.subTest(change):
                finding = good["findings"][0]
                bad = good | {"findings": [finding | {"a": finding["a"] | change}, finding]}
                self.assertIn(message, self.submit(bad, status=2))
        for reply, message in [
            (b"", "not one JSON object"),
            (b"\xff{}", "not UTF-8"),
            (b'{"findings":' + b"[" * 5000 + b"]" * 5000 + b"}", "too deeply"),
            ({"task": good["task"]}, 'needs "findings"'),
            ({"findings": []}, 'needs "task"'),
            (good | {"task": "--output=x"}, "no task's id"),
            (good | {"task": "0123456789ab"}, "is not open"),
            (good | {"compatible": [{"finding": "abcd", "why": "x"}]}, "lists no finding"),
        ]:
            with self.subTest(message):
                self.assertIn(message, self.submit(reply, status=2))
        self.assertEqual(self.records(), [])
        self.assertEqual([verdict["outcome"] for verdict in self.submit(good)["verdicts"]], ["blocking"])

    def test_a_reply_may_be_fenced_or_saved_on_windows(self):
        text = f"\ufeffHere it is {{sic}}:\r\n```json\r\n{json.dumps(reply_to(self.prompt()))}\r\n```\r\n"
        self.assertEqual(len(self.submit(text.encode())["verdicts"]), 1)

    def test_a_reply_to_rules_that_have_changed_is_refused(self):
        reply = reply_to(self.prompt())
        self.append("AGENTS.md", "Nobody has read this.")
        self.assertIn("is not open", self.submit(reply, status=2))

    def test_a_quote_picks_its_sentence(self):
        self.write("AGENTS.md", "Dates are ISO. Invoices **stay** in the\narchive for good. Totals are net.\n")
        reply = reply_to(self.prompt(), [("Invoices", CLASH[1])])
        reply["findings"][0]["a"]["quote"] = "stay in the archive"
        self.assertEqual(self.submit(reply)["verdicts"][0]["a"]["text"], "Invoices **stay** in the archive for good.")

    def test_a_readers_words_stay_text(self):
        reply = reply_to(self.prompt())
        reply["findings"][0]["why"] = '"\nsure: false\n\x1b[2J<img src=x> @everyone'
        self.submit(reply)
        self.assertTrue(self.only_finding()["blocking"])
        self.assertNotIn("\x1b", self.rcg("check").stdout)
        self.assertNotRegex(self.rcg("check", "--format", "markdown").stdout, r"(?<!\\)<img| @everyone")

    def test_records_are_not_written_through_a_symlink(self):
        elsewhere = self.new_folder()
        (self.folder / ".rcg").symlink_to(elsewhere)
        self.assertIn("symlink", self.submit(reply_to(self.prompt()), status=2))
        self.assertEqual(list(elsewhere.iterdir()), [])

    def test_records_that_git_would_ignore_are_refused(self):
        self.write(".gitignore", "review/\n")
        self.assertIn("git ignores .rcg/review/", self.submit(reply_to(self.prompt()), status=2))
        self.assertEqual(self.records(), [])


class JudgingTest(ReviewTest):
    def outcome(self, **answers):
        self.git("add", "--all")
        return self.submit(reply_to(self.prompt(), **answers))["verdicts"][0]["outcome"]

    def test_a_sure_finding_blocks(self):
        self.assertEqual(self.findings(), [])
        self.review()
        finding = self.only_finding()
        self.assertEqual((finding["pass"], finding["check"], finding["blocking"]), ("review", "review", True))
        self.assertEqual({finding["a"]["text"], finding["b"]["text"]}, {KEEP, PURGE})
        self.rcg("check", status=1)

    def test_an_unsure_one_is_shown_and_weighs_nothing(self):
        self.assertEqual(self.outcome(sure=False), "reported")
        report = self.report("check")
        self.assertEqual((report["status"], report["score"], report["findings"][0]["weight"]), ("warn", 1, 0))

    def test_scopes_that_never_meet_make_no_finding_until_they_do(self):
        self.write("AGENTS.md", "Be brief.\n")
        self.write("CLAUDE.md", "Be kind.\n")
        self.write(".cursor/rules/a.mdc", f"---\nglobs: a/**\n---\n{KEEP}\n")
        self.write(".cursor/rules/b.mdc", f"---\nglobs: b/**\n---\n{PURGE}\n")
        self.assertEqual((self.outcome(), self.findings()), ("apart", []))
        self.replace(".cursor/rules/b.mdc", "b/**", "a/jobs/**")
        self.assertTrue(self.only_finding()["blocking"])

    def test_a_deeper_file_overrides(self):
        self.write("CLAUDE.md", "Be kind.\n")
        self.write("jobs/AGENTS.md", bullets(PURGE))
        self.assertEqual(self.outcome(), "overridden")
        self.rcg("check", status=0)

    def test_two_skills_never_block_each_other(self):
        for file, name, rule in (("AGENTS.md", "keep", KEEP), ("CLAUDE.md", "purge", PURGE)):
            self.write(file, f"See the skill {name}.\n")
            self.write(f".claude/skills/{name}/SKILL.md", f"---\nname: {name}\ndescription: A job\n---\n{rule}\n")
        self.assertEqual(self.outcome(), "reported")

    def test_it_can_be_accepted(self):
        self.review()
        self.rcg("accept", self.only_finding()["id"], "--reason", "Two archives")
        self.assertEqual(self.report("check")["status"], "pass")

    def test_confirming_an_offline_finding_adds_no_second_one(self):
        self.write("AGENTS.md", bullets(ALWAYS))
        self.write("CLAUDE.md", bullets(NEVER))
        self.review(pairs=[("Always", "Never")])
        self.assertEqual(self.only_finding()["pass"], "syntactic")


class StaleFactTest(ReviewTest):
    def reply_with_evidence(self, path="jobs.ini"):
        reply = reply_to(self.prompt())
        reply["findings"][0]["b"] = {"file": path, "line": 2, "quote": "keep_years = 2"}
        return reply

    def stale(self):
        return [d for d in self.report("check")["diagnostics"] if d["code"] == "stale_fact"]

    def test_it_lasts_until_either_text_changes(self):
        self.write("jobs.ini", "[archive]\nkeep_years = 2\n")
        self.commit()
        self.submit(self.reply_with_evidence())
        self.assertEqual(self.findings(), [])
        self.assertEqual([(d["file"], d["line"], d["level"]) for d in self.stale()], [("AGENTS.md", 3, "warning")])
        self.assertEqual(self.report("diff", "HEAD")["diagnostics"], [])
        self.write("jobs.ini", "; Jobs\r\n[archive]\r\n  keep_years = 2\r\n")
        self.assertEqual(len(self.stale()), 1)
        self.replace("AGENTS.md", "7 years", "2 years")
        self.assertEqual(self.stale(), [])
        self.git("checkout", "--quiet", "AGENTS.md")
        self.write("jobs.ini", "[archive]\nkeep_years = 20\n")
        self.assertEqual(self.stale(), [])

    def test_only_a_sure_one_can_be_made_to_fail(self):
        self.write("jobs.ini", "[archive]\nkeep_years = 2\n")
        self.write(".rcg/config.yaml", "diagnostics: {stale_fact.review: error}\n")
        self.commit()
        for sure, level in ((False, "note"), (True, "error")):
            self.git("clean", "-fdq")
            reply = self.reply_with_evidence()
            reply["findings"][0]["sure"] = sure
            self.submit(reply)
            (stale,) = self.stale()
            self.assertEqual(
                (stale["level"], stale["evidence"]["file"], stale["evidence"]["line"]), (level, "jobs.ini", 2)
            )

    def test_what_a_check_proves_is_reported_once(self):
        self.write("go.mod", "module x\ngo 1.24\n")
        self.append("AGENTS.md", "This project uses Go 1.20.")
        self.commit()
        reply = reply_to(self.prompt(), [("Go 1.20", CLASH[1])])
        reply["findings"][0]["b"] = {"file": "go.mod", "line": 2, "quote": "go 1.24"}
        self.assertEqual(self.submit(reply)["verdicts"][0]["outcome"], "stale")
        self.assertEqual([stale["kind"] for stale in self.stale()], ["version"])

    def test_an_untracked_file_is_no_evidence(self):
        self.write(".env", "[archive]\nkeep_years = 2\n")
        self.assertIn("nor a text file that git tracks", self.submit(self.reply_with_evidence(".env"), status=2))


class McpTest(ReviewTest):
    def call(self, tool, **arguments):
        messages = [
            {"method": "initialize", "params": {"protocolVersion": "2025-06-18"}},
            {"method": "tools/call", "params": {"name": tool, "arguments": arguments}},
        ]
        lines = "".join(json.dumps({"jsonrpc": "2.0", "id": n} | message) + "\n" for n, message in enumerate(messages))
        output = subprocess.check_output([RCG, "mcp"], input=lines, cwd=self.folder, env=self.env, text=True)
        result = json.loads(output.splitlines()[1])["result"]
        return result["isError"], result["content"][0]["text"]

    def test_an_agent_reads_the_pages_and_submits(self):
        self.write("GEMINI.md", notes("first", 300))
        pages = [self.call("review_next", page=page)[1] for page in (1, 2)]
        self.assertLess(max(len(page.encode()) for page in pages), 20 * 1024)
        self.assertIn("again with page 2", pages[0])
        self.assertEqual(self.call("review_next", page=3), (True, "the task has 2 pages"))
        self.assertEqual(lines_of("".join(pages)), lines_of(self.prompt()))
        self.assertTrue(self.call("review_submit", reply={"findings": []})[0])
        self.assertIn("conflict, blocking", self.call("review_submit", reply=reply_to("".join(pages)), by="me")[1])
        self.assertEqual(self.call("review_next"), (False, "Nothing is unread.\n"))
        self.assertIn("reader: me", self.call("check")[1])


if __name__ == "__main__":
    unittest.main()
