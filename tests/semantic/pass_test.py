"""The semantic pass through the real binary, with a stand-in service as embedder and judge."""

import json
import sqlite3
import unittest
from contextlib import closing

from project import ProjectTest, bullets
from stand_in import completion, error

# The built-in analyser sees no conflict between any two of these.
EXPERTS = "Write comments for a veteran."
NOVICES = "Explain the basics in comments, as to a newcomer."
CURRENT = "Keep comments up to date."
TAGS = "Sign release tags."
REASONING = "One wants comments for experts and the other for beginners."


class SemanticPassTest(ProjectTest):
    def setUp(self):
        super().setUp()
        self.certainty = "high"
        self.service.embed = lambda text: [1.0, 0.0] if "comments" in text else [0.0, 1.0]
        self.service.answer = self.verdict
        self.env |= {"RCG_EMBEDDER": "ollama:e", "RCG_JUDGE": "ollama:m"}
        self.write("AGENTS.md", bullets(EXPERTS, TAGS))
        self.write("CLAUDE.md", bullets(NOVICES))

    def verdict(self, request):
        texts = request.data["a"]["rule"] + request.data["b"]["rule"]
        verdict = "incompatible" if "veteran" in texts and "newcomer" in texts else "compatible"
        return {"reasoning": REASONING, "verdict": verdict, "certainty": self.certainty}

    def judged(self):
        calls = [call for call in self.service.calls if not call.is_embedding]
        return [{call.data["a"]["rule"], call.data["b"]["rule"]} for call in calls]

    def findings(self, *arguments):
        return self.report("check", "--semantic", *arguments)["findings"]

    def test_a_finding_carries_both_texts_the_reasoning_the_model_and_its_confidence(self):
        self.assertEqual(self.report("check")["findings"], [])
        self.assertEqual(self.service.requests, [])
        report = self.report("check", "--semantic")
        [found] = report["findings"]
        self.assertEqual({found["a"]["text"], found["b"]["text"]}, {EXPERTS, NOVICES})
        self.assertEqual(found["check"], "semantic")
        wanted = {"pass": "semantic", "model": "ollama:m", "reason": REASONING, "confidence": 0.95, "blocking": False}
        self.assertEqual({key: found[key] for key in wanted}, wanted)
        self.assertAlmostEqual(report["score"], 1 - 0.7 / 3, places=2)
        text = self.rcg("check", "--semantic").stdout
        for part in (EXPERTS, NOVICES, REASONING, "ollama:m", "95%"):
            self.assertIn(part, text)
        self.assertEqual(self.report("check")["findings"], [])

    def test_only_neighbours_are_judged(self):
        self.findings()
        self.assertEqual(self.judged(), [{EXPERTS, NOVICES}])
        self.findings("--min-similarity", "0")
        self.assertEqual(len(self.judged()), 3)

    def test_the_judge_sees_headings(self):
        self.write("CLAUDE.md", "# Style\n\n## Onboarding\n\n" + bullets(NOVICES))
        self.findings()
        self.assertIn("Style > Onboarding", self.service.calls[-1].raw.decode())

    def test_the_judge_is_told_of_a_ban_that_stands_in_a_lead_in(self):
        self.write("CLAUDE.md", "Never:\n\n" + bullets("Put jokes in comments"))
        self.findings()
        self.assertEqual(self.judged(), [{EXPERTS, "Do not: Put jokes in comments"}])

    def test_a_second_run_makes_no_call_and_gives_the_same_bytes(self):
        first = self.rcg("check", "--semantic").stdout
        self.service.requests.clear()
        self.assertEqual(self.rcg("check", "--semantic").stdout, first)
        self.assertEqual(self.service.requests, [])

    def test_it_blocks_only_if_configured_and_sure(self):
        self.rcg("check", "--semantic", status=0)
        self.write(".rcg/config.yaml", "semantic_blocks: true\n")
        self.rcg("check", "--semantic", status=1)
        self.certainty = "medium"
        self.assertEqual([found["blocking"] for found in self.findings("--no-cache")], [False])

    def test_a_doubtful_verdict_is_a_finding_only_on_request(self):
        self.certainty = "low"
        self.assertEqual(self.findings(), [])
        self.assertEqual([found["confidence"] for found in self.findings("--min-confidence", "0.5")], [0.55])

    def test_rules_whose_scopes_never_meet_are_not_judged(self):
        self.write("AGENTS.md", bullets(TAGS))
        self.write("CLAUDE.md", "")
        self.write("one/AGENTS.md", bullets(EXPERTS))
        self.write("two/AGENTS.md", bullets(NOVICES))
        self.assertEqual(self.findings(), [])
        self.assertEqual(self.judged(), [])

    def test_a_deeper_file_overrides(self):
        self.write("CLAUDE.md", "")
        self.write("tutorial/AGENTS.md", bullets(NOVICES))
        report = self.report("check", "--semantic")
        self.assertEqual([(f["type"], f["a"]["text"]) for f in report["findings"]], [("valid_override", NOVICES)])
        self.assertEqual(report["score"], 1)

    def test_copies_make_one_call_and_one_finding(self):
        self.write("GEMINI.md", bullets(NOVICES))
        [found] = self.findings()
        self.assertEqual(len(found["a"]["copies"] + found["b"]["copies"]), 1)
        self.assertEqual(len(self.judged()), 1)

    def test_what_the_analyser_found_is_not_judged_again(self):
        self.write("AGENTS.md", bullets("Always write comments."))
        self.write("CLAUDE.md", bullets("Never write comments."))
        self.assertEqual([found["pass"] for found in self.findings()], ["syntactic"])
        self.assertEqual(self.judged(), [])

    def test_an_unjudged_pair_is_reported(self):
        self.service.intercept = lambda call: None if call.is_embedding else completion(call, "{", stop="length")
        report = self.report("check", "--semantic")
        self.assertEqual((report["status"], [d["code"] for d in report["diagnostics"]]), ("warn", ["unjudged_pairs"]))
        self.service.intercept = lambda _: None
        self.assertEqual(len(self.findings()), 1)

    def test_a_rule_without_a_vector_is_reported(self):
        self.service.intercept = lambda call: error(400) if call.is_embedding and NOVICES in call.texts else None
        [diagnostic] = self.report("check", "--semantic")["diagnostics"]
        self.assertEqual((diagnostic["code"], diagnostic["file"]), ("unjudged_rules", "CLAUDE.md"))

    def test_a_diff_judges_only_pairs_with_a_changed_rule(self):
        self.write("AGENTS.md", bullets(EXPERTS, CURRENT, TAGS))
        self.write("CLAUDE.md", "")
        self.commit()
        self.write("CLAUDE.md", bullets(NOVICES))
        [found] = self.report("diff", "HEAD", "--semantic")["findings"]["introduced"]
        self.assertEqual(found["pass"], "semantic")
        self.assertCountEqual(self.judged(), [{EXPERTS, NOVICES}, {CURRENT, NOVICES}])

    def test_a_diff_tells_old_findings_from_new_and_resolved_ones(self):
        self.commit()
        self.assertEqual(self.report("diff", "HEAD", "--semantic")["findings"]["introduced"], [])
        self.assertEqual(self.service.requests, [])
        self.write("CLAUDE.md", bullets(NOVICES.replace("Explain", "Always explain")))
        findings = self.report("diff", "HEAD", "--semantic")["findings"]
        self.assertEqual((findings["introduced"], findings["resolved"]), ([], []))
        self.write("CLAUDE.md", "")
        self.assertEqual(len(self.report("diff", "HEAD", "--semantic")["findings"]["resolved"]), 1)

    def test_a_rule_that_moves_into_reach_of_another_is_judged(self):
        self.write("AGENTS.md", bullets(TAGS))
        self.write("CLAUDE.md", "")
        self.write("one/AGENTS.md", bullets(EXPERTS))
        self.write("two/CLAUDE.md", bullets(NOVICES))
        self.commit()
        self.git("mv", "two/CLAUDE.md", "one/CLAUDE.md")
        self.assertEqual(len(self.report("diff", "HEAD", "--semantic")["findings"]["introduced"]), 1)

    def test_propose(self):
        self.write("AGENTS.md", bullets(EXPERTS, CURRENT))
        self.write("CLAUDE.md", "")
        self.assertNotIn(EXPERTS, self.rcg("propose", NOVICES, "--into", "CLAUDE.md").stdout)
        self.assertIn(REASONING, self.rcg("propose", NOVICES, "--into", "CLAUDE.md", "--semantic").stdout)
        self.assertNotIn({EXPERTS, CURRENT}, self.judged())

    def test_classify_asks_the_judge_only_if_the_analyser_finds_no_clash(self):
        places = ["classify", "AGENTS.md:1", "CLAUDE.md:1"]
        self.assertEqual(self.report(*places)["label"], "compatible")
        self.assertEqual(self.report(*places, "--semantic")["label"], "unresolved_conflict")
        self.write("AGENTS.md", bullets("Always write comments."))
        self.write("CLAUDE.md", bullets("Never write comments."))
        self.assertEqual(self.report(*places, "--semantic")["label"], "unresolved_conflict")
        self.assertEqual(self.judged(), [{EXPERTS, NOVICES}])

    def test_an_acceptance_holds_and_is_not_stale_without_the_pass(self):
        [found] = self.findings()
        self.assertIn("--semantic", self.error("accept", found["id"], "--reason", "Two audiences"))
        self.git("add", "--all")
        self.rcg("accept", found["id"], "--semantic", "--reason", "Two audiences", status=0)
        report = self.report("check", "--semantic")
        self.assertEqual((report["findings"], len(report["accepted"]), report["diagnostics"]), ([], 1, []))
        self.assertEqual(self.report("check")["diagnostics"], [])
        self.write("CLAUDE.md", "")
        self.assertEqual([d["code"] for d in self.report("check")["diagnostics"]], ["stale_acceptance"])

    def test_history_notes_and_queries_have_its_findings_only_on_request(self):
        self.commit()
        [found] = self.findings()
        for flags, ids in (([], []), (["--semantic"], [found["id"]]), ([], [])):
            [commit] = self.report("log", *flags)["commits"]
            self.assertEqual([brief["id"] for brief in commit["introduced"]], ids)
            self.rcg("notes", "add", *flags, status=0)
            self.assertEqual([brief["id"] for brief in self.report("notes", "show")["introduced"]], ids)
            for state in ([], ["--history", "HEAD"]):
                answer = self.rcg("query", "SELECT id FROM findings WHERE \"check\" = 'semantic'", *state, *flags)
                self.assertEqual(found["id"] in answer.stdout, bool(ids))
        self.assertEqual(self.report("blame", found["id"], "--semantic")["commit"]["subject"], "Rules")
        self.assertEqual(len(self.judged()), 1)

    def test_only_a_complete_snapshot_is_stored(self):
        def stored():
            with closing(sqlite3.connect(self.folder / ".git/rcg/store.db")) as store:
                return store.execute("SELECT model FROM commits LEFT JOIN findings USING (snapshot)").fetchall()

        self.commit()
        self.service.intercept = lambda call: None if call.is_embedding else completion(call, "{", stop="length")
        self.assertEqual([d["code"] for d in self.report("log", "--semantic")["diagnostics"]], ["unjudged_pairs"])
        self.assertEqual(stored(), [])
        self.service.intercept = lambda _: None
        self.rcg("ingest", "--range", "HEAD", "--semantic", status=0)
        self.assertEqual(stored(), [("ollama:m",)])

    def test_the_hook_calls_no_model(self):
        self.write(".rcg/config.yaml", "semantic_blocks: true\n")
        self.git("add", "--all")
        self.rcg("hook", "run", status=0)
        self.assertEqual(self.service.requests, [])

    def test_the_log_holds_every_pair(self):
        self.write("GEMINI.md", bullets(CURRENT))
        log = self.home / "pairs.jsonl"
        self.rcg("check", "--log-pairs", log)
        verdicts = [json.loads(line)["verdict"] for line in log.read_text().splitlines()]
        self.assertCountEqual(verdicts, ["compatible", "compatible", "incompatible"])
        self.assertIn("cannot write", self.error("check", "--log-pairs", self.home / "missing" / "pairs.jsonl"))

    def test_flags_come_before_the_environment(self):
        self.assertEqual(self.findings("--judge", "openai:m")[0]["model"], "openai:m")
        self.assertEqual(self.findings("--judge", "llm", "--llm", "anthropic:m")[0]["model"], "anthropic:m")
        self.assertIn("--llm", self.error("check", "--judge", "llm"))

    def test_without_the_runtime_it_says_what_to_install(self):
        self.env["RCG_ONNX_LIBRARY"] = str(self.home / "missing.so")
        self.assertIn("scripts/setup-semantic.sh", self.error("check", "--embedder", "local"))


if __name__ == "__main__":
    unittest.main()
