"""`rcg eval` through the real binary, with a stand-in service as its model."""

import json
import unittest
from pathlib import Path

from project import ALWAYS, NEVER, ProjectTest, bullets, extraction
from stand_in import INPUT_TOKENS, OUTPUT_TOKENS, PROVIDERS, completion, error

EXAMPLES = Path(__file__).resolve().parents[2] / "examples/eval_cases.jsonl"
CONFLICT, OVERRIDE, COMPATIBLE = "unresolved_conflict", "valid_override", "compatible"
DISJOINT, INSUFFICIENT = "disjoint_applicability", "insufficient_evidence"


def case(name, label, first, second, second_file="CLAUDE.md", target="src/a.py", **fields):
    return {
        "id": name,
        "label": label,
        "a": {"file": "AGENTS.md", "line": 1},
        "b": {"file": second_file, "line": 1},
        "target": target,
        "files": {"AGENTS.md": bullets(first), second_file: bullets(second)},
        **fields,
    }


CASES = [
    case("negation", CONFLICT, "Always use semicolons.", "Never use semicolons."),
    case("meaning", CONFLICT, "Write comments for a veteran.", "Explain the basics in comments, as to a newcomer."),
    case("deeper", OVERRIDE, "Always use mocks.", "Never use mocks.", "src/AGENTS.md"),
    case("elsewhere", DISJOINT, "Always use globals.", "Never use globals.", "docs/AGENTS.md"),
    case("look-alike", COMPATIBLE, "Always run the failing tests.", "Never delete the failing tests."),
    case("unrelated", COMPATIBLE, "Sign release tags.", "Sort the imports."),
]


class EvalTest(ProjectTest):
    def setUp(self):
        super().setUp()
        self.write_cases(CASES)
        self.service.answer = self.answer

    def write_cases(self, cases):
        self.write("cases.jsonl", "".join(json.dumps(one) + "\n" for one in cases))

    def answer(self, request):
        """At first it sees a conflict if the first rule says "Always". On review it knows the right label."""
        texts = {request.data[side]["text"] + "\n" for side in ("first", "second")}
        if "draft" in request.data:
            label = next(one["label"] for one in CASES if set(one["files"].values()) == texts)
        else:
            label = CONFLICT if "Always" in request.data["first"]["text"] else COMPATIBLE
        return {"reasoning": "Because.", "label": label}

    def evaluating(self, methods, provider="ollama"):
        return ["eval", "cases.jsonl", "--method", methods, "--llm", f"{provider}:m", "--endpoint", self.service.url]

    def methods(self, *arguments):
        return {method["method"]: method for method in self.report(*arguments)["methods"]}

    def assert_figures(self, method, **wanted):
        self.assertEqual({key: method[key] for key in wanted}, {key: round(value, 6) for key, value in wanted.items()})


class FiguresTest(EvalTest):
    def test_the_keyword_baseline(self):
        keyword = self.methods("eval", "cases.jsonl")["keyword"]
        labels = [CONFLICT, COMPATIBLE, OVERRIDE, DISJOINT, CONFLICT, COMPATIBLE]
        self.assertEqual([one["label"] for one in keyword["cases"]], labels)
        self.assert_figures(keyword, precision=1 / 2, recall=1 / 2, accuracy=4 / 6, macro_f1=3 / 4, stability=1)
        self.assertEqual(keyword["labels"][INSUFFICIENT], {"precision": None, "recall": None, "f1": None})

    def test_precision_recall_confusion_and_stability(self):
        llm = self.methods(*self.evaluating("llm"))["llm"]
        self.assert_figures(llm, precision=1 / 4, recall=1 / 2, accuracy=2 / 6, stability=2 / 6, unanswered=0)
        self.assertEqual(llm["model"], "ollama:m")
        filled = {(right, said): n for right, row in llm["confusion"].items() for said, n in row.items() if n}
        said_conflict = [(right, CONFLICT) for right in (CONFLICT, OVERRIDE, DISJOINT, COMPATIBLE)]
        self.assertEqual(filled, dict.fromkeys([*said_conflict, (CONFLICT, COMPATIBLE), (COMPATIBLE, COMPATIBLE)], 1))

    def test_the_text_shows_the_same(self):
        text = self.rcg(*self.evaluating("llm"), status=0).stdout
        self.assertRegex(text, r"\nllm +25.0% +50.0% +33.3% +20.8% +33.3% +0 +6 +600 +60\n")
        self.assertRegex(text, r"\n  valid_override +1 +0 +0 +0 +0 +0 +- +0.0%\n")
        self.assertNotIn("Because.", text)

    def test_misses_are_listed_as_text(self):
        self.write_cases([{**CASES[0], "id": "red\x1b[31m"}, CASES[1], CASES[5]])
        text = self.rcg(*self.evaluating("llm"), "--misses").stdout
        self.assertIn(f"({CONFLICT}): {CONFLICT}, but swapped {COMPATIBLE}\n", text)
        self.assertIn(f"meaning ({CONFLICT}): {COMPATIBLE}\n    Because.", text)
        self.assertNotIn("unrelated", text)
        self.assertNotIn("\x1b", text)

    def test_without_the_swap_there_is_no_stability(self):
        llm = self.methods(*self.evaluating("llm"), "--no-swap")["llm"]
        self.assertEqual((llm["stability"], len(self.service.calls)), (None, 6))

    def test_a_case_without_an_answer_is_wrong_and_is_not_compatible(self):
        self.service.intercept = lambda request: "Sign" in request.raw.decode() and completion(request, "{", "length")
        methods = self.methods(*self.evaluating("llm,llm-review"))
        self.assert_figures(methods["llm"], accuracy=1 / 6, stability=1 / 6, unanswered=1)
        self.assertEqual(methods["llm-review"]["confusion"][COMPATIBLE]["none"], 1)
        self.assertIn("cut short", methods["llm-review"]["cases"][5]["reason"])
        self.assertEqual([method["cost"]["calls"] for method in methods.values()], [6, 11])
        self.assertEqual(len(self.service.calls), 22)

    def test_the_examples_have_every_label_equally_often(self):
        confusion = self.methods("eval", EXAMPLES)["keyword"]["confusion"]
        self.assertEqual([sum(row.values()) for row in confusion.values()], [12] * 5)


class AskingTest(EvalTest):
    def test_every_service_can_be_asked(self):
        for provider in PROVIDERS:
            with self.subTest(provider):
                self.assert_figures(self.methods(*self.evaluating("llm-review", provider))["llm-review"], accuracy=1)

    def test_the_model_sees_the_files_but_nothing_of_the_answer(self):
        self.write_cases([{**CASES[2], "id": "telling-id", "why": "telling-why", "task": "Add a test"}])
        self.rcg(*self.evaluating("llm"), "--no-swap")
        [call] = self.service.calls
        self.assertEqual((call.data["files"], call.data["task"]), (CASES[2]["files"], "Add a test"))
        self.assertEqual(call.data["second"], {"file": "src/AGENTS.md", "line": 1, "text": "- Never use mocks."})
        self.assertNotIn("telling", call.raw.decode())
        self.assertNotIn(OVERRIDE, json.dumps(call.data))

    def test_the_review_is_one_more_call_and_sees_the_draft(self):
        methods = self.methods(*self.evaluating("llm,llm-review"))
        self.assertEqual(self.service.calls[12].data["draft"], {"reasoning": "Because.", "label": CONFLICT})
        review = methods["llm-review"]
        cost = {"calls": 12, "input_tokens": 12 * INPUT_TOKENS, "output_tokens": 12 * OUTPUT_TOKENS}
        self.assertEqual((review["cost"], review["cost_with_swap"]["calls"], len(self.service.calls)), (cost, 24, 24))

    def test_a_second_run_makes_no_request_and_gives_the_same_bytes(self):
        first = self.rcg(*self.evaluating("llm,llm-review")).stdout
        self.service.requests.clear()
        self.assertEqual((self.rcg(*self.evaluating("llm,llm-review")).stdout, self.service.requests), (first, []))

    def test_a_reply_of_this_run_does_not_count_as_cached(self):
        self.assertIn("24 calls, 2400 tokens in, 240 out; 0 from", self.rcg(*self.evaluating("llm,llm-review")).stderr)
        self.assertIn("replies_reused: 24\n", self.rcg(*self.evaluating("llm,llm-review"), "--stats").stderr)

    def test_one_run_never_mixes_two_versions_of_a_model(self):
        self.rcg(*self.evaluating("llm"))
        self.service.version = 2
        self.service.answer = lambda _: {"reasoning": "New.", "label": INSUFFICIENT}
        methods = self.methods(*self.evaluating("llm,llm-review"))
        self.assertEqual({one["reason"] for one in methods["llm"]["cases"]}, {"New."})
        self.assertEqual(methods["llm-review"]["cost"]["calls"], 12)

    def test_all_methods_share_one_budget(self):
        methods = self.methods(*self.evaluating("llm,llm-review"), "--max-calls", 14)
        self.assertEqual([method["unanswered"] for method in methods.values()], [0, 4])
        self.assertEqual((len(self.service.calls), methods["llm-review"]["cost"]["calls"]), (14, 8))

    def test_a_dry_run_counts_a_shared_call_once(self):
        [plan] = self.report(*self.evaluating("llm,llm-review"), "--dry-run")["models"]
        self.assertEqual((plan["calls"], plan["cached"], self.service.requests), (12, 0, []))

    def test_a_model_from_the_environment_is_asked_only_on_request(self):
        self.assertIn("--llm", self.error("eval", "cases.jsonl", "--method", "llm"))
        self.env["RCG_LLM"] = "ollama:m"
        self.rcg("eval", "cases.jsonl")
        self.assertEqual(self.service.requests, [])
        self.assertEqual(list(self.methods("eval", "cases.jsonl", "--method", "LLM")), ["llm"])

    def test_a_wrong_method_lists_the_right_ones(self):
        self.assertIn("llm-review", self.error("eval", "cases.jsonl", "--method", "keyword,magic"))


class AnalyserTest(EvalTest):
    def answer(self, request):
        """As an extractor it reads only Finnish, and as a judge it sees a conflict in anything but tests and tags."""
        if "sentences" in request.data:
            return extraction(request)
        is_compatible = "tests" in request.data["a"]["rule"] or "tags" in request.data["a"]["rule"]
        verdict = "compatible" if is_compatible else "incompatible"
        return {"reasoning": "Because.", "verdict": verdict, "certainty": "high"}

    def judged(self):
        return [call.data["a"]["rule"] for call in self.service.calls if "a" in call.data]

    def test_builtin_answers_as_classify_does(self):
        said = [one["label"] for one in self.methods("eval", "cases.jsonl")["builtin"]["cases"]]
        self.assertLessEqual({CONFLICT, OVERRIDE, DISJOINT, COMPATIBLE}, set(said))
        for one, label in zip(CASES, said, strict=True):
            self.new_project()
            for path, text in one["files"].items():
                self.write(path, text)
            places = [f"{one[side]['file']}:1" for side in "ab"]
            self.assertEqual(self.report("classify", *places, "--target", one["target"])["label"], label)

    def test_a_file_that_holds_no_rules_is_named_with_its_case(self):
        self.write_cases([case("odd", CONFLICT, "Always lint.", "Never lint.", "notes.txt")])
        self.assertRegex(self.error("eval", "cases.jsonl"), "case odd: notes.txt is not among the rule files")

    def test_a_judge_is_asked_only_what_the_analyser_leaves_open(self):
        methods = self.methods("eval", "cases.jsonl", "--judge", "ollama:m")
        self.assertEqual(list(methods), ["keyword", "builtin", "local"])
        self.assert_figures(methods["local"], accuracy=1, stability=1)
        self.assertEqual(
            self.judged(), ["Write comments for a veteran.", "Always run the failing tests.", "Sign release tags."]
        )
        self.assertEqual(methods["local"]["cost_with_swap"]["calls"], len(self.judged()))

    def test_the_model_extracts_and_code_decides_scope_and_precedence(self):
        files = {CONFLICT: "CLAUDE.md", OVERRIDE: "src/AGENTS.md", DISJOINT: "docs/AGENTS.md"}
        self.write_cases([case(label, label, ALWAYS, NEVER, file) for label, file in files.items()])
        first = self.rcg(*self.evaluating("builtin,structured"), "--format", "json", "--save", "run.jsonl").stdout
        builtin, structured = json.loads(first)["methods"]
        self.assertEqual((builtin["recall"], structured["accuracy"]), (0, 1))
        self.assertEqual((self.judged(), structured["cost"]["calls"], len(self.service.calls)), ([ALWAYS], 3, 3))
        self.assertEqual(self.rcg("eval", "cases.jsonl", "--replay", "run.jsonl", "--format", "json").stdout, first)

    def test_no_pair_of_disjoint_rules_is_judged(self):
        self.write_cases([case("apart", DISJOINT, ALWAYS, NEVER, "docs/AGENTS.md")])
        self.assertEqual(self.methods(*self.evaluating("structured"))["structured"]["accuracy"], 1)
        self.assertEqual(self.judged(), [])

    def test_a_failed_step_is_no_answer_rather_than_a_lack_of_evidence(self):
        self.write_cases([case("unknown", INSUFFICIENT, ALWAYS, NEVER)])
        for step in ("sentences", "a"):
            self.service.intercept = lambda request, step=step: step in request.data and error(400, "too long")
            [answer] = self.methods(*self.evaluating("structured"))["structured"]["cases"]
            self.assertEqual((answer["label"], answer["reason"]), (None, "ollama answered HTTP 400: too long"))


class ReplayTest(EvalTest):
    def elsewhere(self):
        self.new_project()
        self.write_cases(CASES)

    def test_a_replay_gives_the_same_bytes_with_no_store_key_or_server(self):
        self.service.intercept = lambda request: "Sign" in request.raw.decode() and error(400, "too long")
        saved = self.home / "run.jsonl"
        self.rcg(*self.evaluating("llm", "anthropic"), "--no-swap")
        first = self.report(*self.evaluating("keyword,llm,llm-review", "anthropic"), "--save", saved)
        self.elsewhere()
        del self.env["ANTHROPIC_API_KEY"]
        self.assertEqual(self.report("eval", "cases.jsonl", "--replay", saved), first)
        self.assertEqual(list(self.methods("eval", "cases.jsonl", "--replay", saved, "--method", "llm")), ["llm"])
        self.assertEqual(self.service.requests, [])

    def test_a_run_in_which_every_call_failed(self):
        self.service.intercept = lambda request: completion(request, "{", "length")
        first = self.rcg(*self.evaluating("llm"), "--no-swap", "--save", "run.jsonl").stdout
        self.assertIn("no answer to 6 cases: the reply was cut short", first)
        self.assertEqual(self.rcg("eval", "cases.jsonl", "--replay", "run.jsonl").stdout, first)

    def test_a_changed_case_has_no_answer_even_if_the_store_has_one(self):
        self.rcg(*self.evaluating("llm"), "--save", "run.jsonl")
        self.write_cases([{**CASES[0], "task": "Something new"}, *CASES[1:]])
        self.rcg(*self.evaluating("llm"))
        self.assertEqual(self.methods("eval", "cases.jsonl", "--replay", "run.jsonl")["llm"]["unanswered"], 1)

    def test_a_saved_run_can_be_imported_but_an_export_is_no_run(self):
        saved = self.home / "run.jsonl"
        first = self.report(*self.evaluating("llm"), "--save", saved)
        self.elsewhere()
        self.rcg("cache", "import", saved)
        self.assertEqual((self.report(*self.evaluating("llm")), self.service.requests), (first, []))
        self.rcg("cache", "export", "replies.jsonl")
        self.assertIn("no saved run", self.error("eval", "cases.jsonl", "--replay", "replies.jsonl"))

    def test_only_a_file_of_replies_is_overwritten(self):
        self.assertIn("something other than replies", self.error(*self.evaluating("llm"), "--save", "cases.jsonl"))
        self.assertEqual(self.service.requests, [])
        self.assertIn("something other than replies", self.error("cache", "export", "AGENTS.md"))
        for _ in range(2):
            self.rcg(*self.evaluating("llm"), "--save", "run.jsonl")


class CasesTest(EvalTest):
    def test_a_file_as_windows_saves_it(self):
        clean = self.report(*self.evaluating("keyword,llm"))
        untidy = [
            {
                **one,
                "label": one["label"].upper(),
                "task": None,
                "files": {f"./{path}": text.replace("\n", "\r\n") for path, text in one["files"].items()},
            }
            for one in CASES
        ]
        self.write("cases.jsonl", "\ufeff" + "\r\n\r\n".join(map(json.dumps, untidy)))
        self.assertEqual(self.report(*self.evaluating("keyword,llm"), "--offline"), clean)

    def test_a_case_without_files_is_about_the_corpus_here(self):
        self.write("AGENTS.md", bullets("Always use mocks."))
        self.write("src/AGENTS.md", bullets("Never use mocks."))
        self.write_cases([{key: CASES[2][key] for key in ("label", "a", "b", "target")}])
        for method in self.methods("eval", "cases.jsonl").values():
            self.assertEqual([(one["id"], one["label"]) for one in method["cases"]], [("line-1", OVERRIDE)])

    def test_a_case_cannot_reach_a_file_outside_the_corpus(self):
        (self.home / "private").write_text("private words\n")
        (self.folder / "CLAUDE.md").symlink_to(self.home / "private")
        for path in ("CLAUDE.md", str(self.home / "private"), f"../{self.home.name}/private"):
            self.write_cases([{**CASES[0], "files": None, "b": {"file": path, "line": 1}}])
            self.assertIn(path, self.error(*self.evaluating("llm")))
        self.assertEqual(self.service.requests, [])

    def test_a_mistake_is_named_with_its_line(self):
        for change, cause in [
            ({"label": "conflict"}, "the labels are unresolved_conflict"),
            ({"label": 1}, "`label` must be a string"),
            ({"lable": CONFLICT}, "unknown field `lable`"),
            ({"version": 2}, "not 2"),
            ({"id": "negation"}, "two cases have the id"),
            ({"a": "AGENTS.md:1"}, "`a` must be a place"),
            ({"a": {"line": 1}}, "`file` is missing"),
            ({"a": {"file": "AGENTS.md", "line": 0}}, "no text on line 0"),
            ({"a": {"file": "AGENTS.md", "line": 2}}, "no text on line 2"),
            ({"a": {"file": "AGENTS.md", "line": 2**32 + 1}}, "`a` must be a place"),
            ({"a": {"file": "GEMINI.md", "line": 1}}, "`files` has no GEMINI.md"),
            ({"a": CASES[1]["b"]}, "the same place"),
            ({"target": "src\\a.py"}, "forward slashes"),
            ({"files": []}, "`files` must map"),
            ({"files": None}, "the corpus here has no CLAUDE.md"),
        ]:
            with self.subTest(change):
                self.write_cases([CASES[0], {**CASES[1], **change}])
                self.assertRegex(self.error("eval", "cases.jsonl"), f"cases.jsonl:2: .*{cause}")

    def test_a_file_that_holds_no_cases(self):
        for text, cause in (("", "no case"), (json.dumps(CASES, indent=2), "one case on each line")):
            self.write("cases.jsonl", text)
            self.assertIn(cause, self.error("eval", "cases.jsonl"))
        self.assertIn("cannot read missing.jsonl", self.error("eval", "missing.jsonl"))


if __name__ == "__main__":
    unittest.main()
