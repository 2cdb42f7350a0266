"""The life of a verdict: through edits, merges and history, and under a pull request's policy."""

import unittest

from project import bullets
from reader import KEEP, PURGE, in_question
from reviewed import ALWAYS, NEVER, RECORDS, ReviewTest


class WearTest(ReviewTest):
    def setUp(self):
        super().setUp()
        self.review()
        self.commit()

    def state(self):
        return [(finding["blocking"], finding["due"]) for finding in self.findings()]

    def test_it_survives_wrapping_and_moves(self):
        self.write("AGENTS.md", "\ufeffIntro.\r\n\r\n# Billing\r\n\r\n" + KEEP.replace(" for", "\r\nfor") + "\r\n")
        self.assertEqual(self.state(), [(True, False)])
        self.assertEqual(self.report("diff", "HEAD")["findings"]["introduced"], [])
        self.git("mv", "CLAUDE.md", "GEMINI.md")
        self.assertEqual(self.state(), [(True, False)])
        self.replace("GEMINI.md", "# Jobs", "# Batch work")
        self.assertEqual(self.state(), [(True, True)])

    def test_what_each_rewording_leaves_of_it(self):
        due, doubted, ended = [(True, True)], [(False, True)], []
        for text, expected in [
            ("Invoices stay in the archieve for 7 years.", due),
            ("Invoices **always** stay in the archive for 7 years.", due),
            ("All our invoices stay in the archive for 7 full years.", due),
            ("Invoices stay in the archive for 0 years.", doubted),
            ("Invoices do not stay in the archive for 7 years.", doubted),
            ("Invoices stay in the archive for 7 years unless paid.", doubted),
            ("Invoices stay in the `coldstore` archive for 7 years.", doubted),
            ("Invoices stay in the outbox for 7 years.", doubted),
            ("Ask the accountant about retention.", ended),
        ]:
            with self.subTest(text):
                self.write("AGENTS.md", "# Billing\n\n" + bullets(text))
                self.assertEqual(self.state(), expected)

    def test_a_move_under_a_negation_stops_it_blocking(self):
        self.replace("CLAUDE.md", "# Jobs", "# What we do not do")
        self.assertEqual(self.state(), [(False, True)])

    def test_it_does_not_pass_to_a_neighbour_that_was_always_there(self):
        self.git("rm", "-rq", RECORDS)
        self.append("AGENTS.md", "Receipts stay in the archive for 7 years.")
        self.commit()
        self.append("CLAUDE.md", "Jobs run at night.")
        self.review("HEAD")
        self.assertEqual(self.state(), [(True, False)])
        self.replace("AGENTS.md", f"- {KEEP}\n", "")
        self.assertEqual(self.state(), [])

    def test_the_next_reading_renews_or_ends_one_that_is_due(self):
        self.replace("AGENTS.md", "Invoices", "All invoices")
        self.assertIn("\nDUE ", self.review()[0])
        self.assertEqual(self.state(), [(True, False)])
        self.replace("AGENTS.md", "All invoices", "All unpaid invoices")
        self.review(pairs=[])
        self.assertEqual(self.state(), [])
        self.git("checkout", "--quiet", "AGENTS.md")
        self.assertEqual(self.state(), [(True, False)])

    def test_prune_deletes_only_what_has_ended(self):
        self.append("AGENTS.md", "Round totals down.", "Round totals up.")
        self.review(pairs=[("totals down", "totals up")])
        self.replace("AGENTS.md", "Round totals up.", "Nobody has read this.")
        before = self.report("check")
        self.assertEqual(len(self.report("review", "prune")["removed"]), 3)
        self.assertEqual((len(self.records("conflict")), len(self.records("read"))), (1, 1))
        self.assertEqual((self.report("check"), before["unread"]), (before, 1))
        self.assertEqual(self.report("review", "prune")["removed"], [])
        self.assertEqual(self.report("diff", "HEAD")["policy"]["changes"], [])

    def test_a_record_saved_on_windows_reads_the_same(self):
        before = self.report("check")
        for path in self.records():
            path.write_bytes(b"\xef\xbb\xbf" + path.read_bytes().replace(b"\n", b"\r\n"))
        self.assertEqual(self.report("check"), before)

    def test_a_damaged_or_newer_record_is_named(self):
        for text, message in (("version: 2\n", "upgrade rcg"), ("verdict: conflict\n", "needs `why`"), ("", "neither")):
            self.write(f"{RECORDS}/x.yaml", text)
            self.assertRegex(self.error("check"), f"x.yaml:1: .*{message}")


class MergeTest(ReviewTest):
    def test_two_reviewed_branches_merge_and_their_rules_are_then_unread(self):
        self.review(pairs=[])
        self.commit()
        for branch, file, rule in (("a", "AGENTS.md", "Round totals down."), ("b", "CLAUDE.md", "Round totals up.")):
            self.git("switch", "--quiet", "--create", branch, "main")
            self.append(file, rule)
            self.review()
            self.commit()
        self.git("merge", "--quiet", "--no-edit", "a")
        self.assertEqual((self.unread(), len(self.findings())), (2, 1))
        (prompt,) = self.review()
        self.assertEqual(in_question(prompt), ["- Round totals down.", "- Round totals up."])
        self.assertEqual(self.unread(), 0)


class EveryCommandTest(ReviewTest):
    def test_all_use_the_verdict(self):
        self.review()
        self.commit()
        found = self.only_finding()["id"]
        self.assertEqual(self.findings("--rev", "HEAD", "--no-cache"), self.findings("--staged"))
        self.assertEqual(self.findings("--rev", "HEAD~1"), [])
        self.assertIn("review", self.rcg("query", f"SELECT pass FROM findings WHERE id = '{found}'").stdout)
        self.assertIn(found, self.rcg("explain", "--target", "src/a.py", "--format", "json").stdout)
        self.assertEqual(self.report("classify", "AGENTS.md:3", "CLAUDE.md:3")["label"], "unresolved_conflict")
        self.assertIn(found, self.rcg("check", "--format", "sarif").stdout)
        self.rcg("report", "--output", self.home / "report.html")
        self.assertIn(found, (self.home / "report.html").read_text(encoding="utf-8"))
        self.assertEqual(self.service.requests, [])

    def test_recording_an_old_conflict_introduces_nothing(self):
        written = self.git_output("rev-parse", "HEAD")
        self.review()
        self.git("add", "--all")
        self.rcg("hook", "run", status=0)
        self.commit()
        report = self.report("diff", "HEAD~1..HEAD", "--policy-from", "base")
        self.assertEqual((report["status"], report["findings"]["introduced"], report["score_delta"]), ("pass", [], 0))
        (entry,) = self.report("log", "HEAD~1..HEAD")["commits"]
        self.assertEqual((entry["score"], entry["introduced"]), (self.report("check")["score"], []))
        self.assertEqual(self.report("blame", self.only_finding()["id"])["commit"]["id"], written)

    def test_a_new_conflict_stops_the_hook_and_shows_in_history(self):
        self.write("CLAUDE.md", "# Jobs\n")
        self.commit()
        self.append("CLAUDE.md", PURGE)
        self.review("HEAD")
        self.git("add", "--all")
        self.rcg("hook", "run", status=1)
        self.commit()
        self.rcg("diff", "HEAD~1..HEAD", status=1)
        self.assertIn(self.only_finding()["id"], self.rcg("log", "--format", "json").stdout)
        self.rcg("notes", "add", "HEAD")
        self.assertIn(self.only_finding()["id"], self.rcg("notes", "show", "HEAD").stdout)

    def test_changing_a_value_is_what_introduces_its_conflict(self):
        self.replace("AGENTS.md", "7 years", "8 years")
        self.review("HEAD")
        self.rcg("diff", "HEAD", status=1)

    def test_verdicts_on_personal_files_stay_out_of_the_work_tree(self):
        self.write("CLAUDE.md", "Be kind.\n")
        self.commit()
        self.write("CLAUDE.local.md", bullets(PURGE))
        self.review()
        self.assertEqual((self.only_finding()["blocking"], self.unread()), (True, 0))
        self.assertEqual(self.records("conflict"), [])
        self.assertNotIn("bill ", self.rcg("diff", "HEAD", "--format", "markdown").stdout)
        (self.folder / "CLAUDE.local.md").unlink()
        self.commit()
        self.assertEqual(self.report("check", "--rev", "HEAD")["unread"], 0)

    def test_a_file_that_becomes_tracked_is_read_again_for_the_team(self):
        self.git("rm", "--quiet", "--cached", "CLAUDE.md")
        self.assertIn("stays in this clone", self.rcg("review", "next").stderr)
        self.review()
        self.assertEqual(self.records("conflict"), [])
        self.git("add", "CLAUDE.md")
        self.assertEqual(self.unread(), 2)
        self.review()
        self.commit()
        self.assertEqual([finding["blocking"] for finding in self.findings("--rev", "HEAD")], [True])


class PolicyTest(ReviewTest):
    def changes(self, report):
        return [change["kind"] for change in report["policy"]["changes"]]

    def add_offline_conflict(self):
        self.append("AGENTS.md", ALWAYS)
        self.append("CLAUDE.md", NEVER)
        return self.only_finding()["id"]

    def test_compatible_clears_a_finding_until_any_rewording(self):
        self.review(pairs=[], compatible=[self.add_offline_conflict()])
        self.assertEqual(self.findings(), [])
        self.assertEqual(self.report("classify", "AGENTS.md:5", "CLAUDE.md:4")["label"], "compatible")
        self.replace("CLAUDE.md", "the lockfile", "the\n  lockfile")
        self.assertEqual(self.findings(), [])
        self.replace("CLAUDE.md", "Never commit", "Do not commit")
        self.assertEqual(len(self.findings()), 1)

    def test_a_change_cannot_clear_its_own_finding(self):
        found = self.add_offline_conflict()
        self.assertIn("--reason", self.error("review", "compatible", found))
        self.rcg("review", "compatible", found[:6], "--reason", "Two lockfiles")
        lenient, strict = (self.report("diff", "HEAD", "--policy-from", side) for side in ("head", "base"))
        self.assertEqual((lenient["status"], self.changes(lenient)), ("pass", ["verdict"]))
        self.assertEqual((strict["status"], self.changes(strict)), ("fail", ["verdict"]))

    def test_deleting_or_weakening_a_verdict_is_a_policy_change(self):
        self.review()
        self.commit()
        (path,) = self.records("conflict")

        def overtake():
            self.replace("AGENTS.md", "Invoices", "All invoices")
            self.review(pairs=[])

        for loosen in (path.unlink, lambda: self.replace(path, "sure: true", "sure: false"), overtake):
            self.git("checkout", "--quiet", ".")
            loosen()
            self.rcg("check", status=0)
            report = self.report("diff", "HEAD", "--policy-from", "base")
            self.assertEqual((self.changes(report), report["findings"]["resolved"]), (["verdict"], []))

    def test_deleting_a_verdict_with_its_side_is_none(self):
        self.review()
        self.commit()
        self.write("CLAUDE.md", "# Jobs\n")
        self.records("conflict")[0].unlink()
        report = self.report("diff", "HEAD", "--policy-from", "base")
        self.assertEqual((self.changes(report), len(report["findings"]["resolved"])), ([], 1))

    def test_require_review_fails_an_unread_change(self):
        self.write(".rcg/config.yaml", "require_review: true\n")
        self.commit()
        self.rcg("check", status=1)
        self.rcg("diff", "HEAD", status=0)
        self.append("AGENTS.md", "Round totals down.")
        self.git("add", "--all")
        self.assertIn("review next --staged", self.rcg("hook", "run", status=1).stdout)
        self.write(".rcg/config.yaml", "require_review: false\n")
        self.rcg("diff", "HEAD", "--policy-from", "base", status=1)
        self.review("HEAD", pairs=[])
        self.rcg("diff", "HEAD", "--policy-from", "base", status=0)


if __name__ == "__main__":
    unittest.main()
