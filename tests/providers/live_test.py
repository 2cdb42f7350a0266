"""Real services. It is skipped unless the environment names some; docs/development.md has the variables."""

import json
import os
import sys
import unittest

from project import ALWAYS, NEVER, ProjectTest, bullets
from stand_in import KEY

LLMS = os.environ.get("RCG_LIVE_LLMS", "").split()
EMBEDDERS = os.environ.get("RCG_LIVE_EMBEDDERS", "").split()
FLAGS = os.environ.get("RCG_LIVE_FLAGS", "").split()
# A model small enough for CI keeps to the schema, but its answers mean little and may not end.
IS_WEAK = bool(os.environ.get("RCG_LIVE_WEAK_MODELS"))
LIMIT = ["--max-tokens", 250] if IS_WEAK else []
SKIPPED = 77

EXPERTS = "Write comments for a veteran."
NOVICES = "Explain the basics in comments, as to a newcomer."


class LiveTest(ProjectTest):
    def setUp(self):
        super().setUp()
        # Here the tester's own keys, addresses and configuration count.
        self.env = {name: value for name, value in os.environ.items() if not name.startswith(("GIT_", "RCG_"))}

    def counted(self, *arguments):
        result = self.rcg(*arguments, *FLAGS, "--format", "json", "--stats")
        lines = (line.split(": ") for line in result.stderr.splitlines())
        return result.stdout, {line[0]: int(line[1]) for line in lines if line[-1].isdigit() and len(line) == 2}

    def answered_once(self, *arguments):
        """The report of a run in which the service answers, after checking that a second one asks nothing."""
        first, counts = self.counted(*arguments)
        self.assertGreater(counts["replies_made"], 0, first)
        self.assertGreater(counts["input_tokens"], 0)
        second, again = self.counted(*arguments)
        self.assertEqual((second, again["model_calls"]), (first, 0))
        return json.loads(first)

    def evaluating(self, llm, filler=""):
        case = {
            "label": "unresolved_conflict",
            "a": {"file": "AGENTS.md", "line": 1},
            "b": {"file": "AGENTS.md", "line": 2},
            "target": "main.c",
            "files": {"AGENTS.md": bullets("Indent with tabs.", "Indent with spaces.") + filler},
        }
        self.write("cases.jsonl", json.dumps(case))
        return ["eval", "cases.jsonl", "--llm", llm, "--method", "llm"]

    def each(self, names, check):
        if not names:
            self.skipTest("no such model is named")
        for name in names:
            with self.subTest(name):
                self.new_project()
                check(name)

    def test_reviewing(self):
        def check(llm):
            self.write("AGENTS.md", bullets(EXPERTS, NOVICES))
            process = self.start("review", "--judge", llm, *FLAGS, *LIMIT, "--stats")
            said = "".join(process.communicate())
            print(said, file=sys.stderr)
            self.assertRegex(said, r"input_tokens: [1-9]|cut short")
            blocking = [finding for finding in self.report("check")["findings"] if finding["blocking"]]
            self.assertEqual(len(blocking), 0 if IS_WEAK else 1, said)

        self.each(LLMS, check)

    def test_extracting(self):
        def check(llm):
            # Close to the prompt's example, which is all that a weak model can follow.
            easy = "# Images\n" + bullets("Don't resize the photos.")
            self.write("AGENTS.md", easy if IS_WEAK else bullets(ALWAYS, NEVER))
            report = self.answered_once("check", "--extractor", llm, *LIMIT)
            if not IS_WEAK:
                self.assertIn({ALWAYS, NEVER}, [{one["a"]["text"], one["b"]["text"]} for one in report["findings"]])

        self.each(LLMS, check)

    def test_judging(self):
        def check(llm):
            self.write("AGENTS.md", bullets(EXPERTS, NOVICES))
            report = self.answered_once("classify", "AGENTS.md:1", "AGENTS.md:2", "--judge", llm, *LIMIT)
            self.assertIn(
                report["label"], ["unresolved_conflict", "compatible"] if IS_WEAK else ["unresolved_conflict"]
            )

        self.each(LLMS, check)

    def test_embedding(self):
        def check(embedder):
            self.write("AGENTS.md", bullets(EXPERTS, NOVICES, "Sign release tags."))
            self.service.answer = lambda _: {"reasoning": "", "verdict": "compatible", "certainty": "high"}
            self.env["ANTHROPIC_API_KEY"] = KEY
            judge = ["--judge", "anthropic:stand-in", "--endpoint", f"anthropic:stand-in={self.service.url}"]
            log = self.new_folder() / "pairs.jsonl"
            self.answered_once("check", "--embedder", embedder, *judge, "--min-similarity", 0, "--log-pairs", log)
            closest = max(map(json.loads, log.read_text().splitlines()), key=lambda pair: pair["similarity"])
            self.assertEqual({closest["a"]["text"], closest["b"]["text"]}, {EXPERTS, NOVICES})

        self.each(EMBEDDERS, check)

    def test_labelling_and_its_replay(self):
        def check(llm):
            report = self.answered_once(*self.evaluating(llm), *LIMIT, "--no-swap", "--save", "run.jsonl")
            self.assertEqual(self.report("eval", "cases.jsonl", "--replay", "run.jsonl"), report)
            if not IS_WEAK:
                self.assertEqual(report["methods"][0]["accuracy"], 1)

        self.each(LLMS, check)

    def test_a_reply_that_is_cut_short_is_no_answer(self):
        def check(llm):
            report = self.report(*self.evaluating(llm), *FLAGS, "--no-swap", "--max-tokens", 2)
            self.assertIn("cut short", report["methods"][0]["cases"][0]["reason"])

        self.each(LLMS, check)

    @unittest.skipUnless(IS_WEAK, "a hosted model would take it, and charge for it")
    def test_a_prompt_that_is_too_long_is_refused_rather_than_cut(self):
        def check(llm):
            report = self.report(*self.evaluating(llm, "word " * 20_000), *FLAGS, *LIMIT, "--no-swap")
            self.assertRegex(report["methods"][0]["cases"][0]["reason"], "HTTP 400.*context")

        self.each(LLMS, check)


if __name__ == "__main__":
    if not LLMS and not EMBEDDERS:
        sys.exit(SKIPPED)
    unittest.main()
