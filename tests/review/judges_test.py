"""The readers that rcg asks by itself: the four services and a command, in `review`, in `diff` and in the hook."""

import os
import select
import unittest

from reader import PURGE, TRIAL, able_reply, in_question, is_trial, reply_to
from reviewed import ALWAYS, NEVER, ReviewTest, notes
from stand_in import PROVIDERS, error


def prompt_in(request):
    content = request.body["messages"][-1]["content"]
    return content if isinstance(content, str) else content[0]["text"]


class ServiceTest(ReviewTest):
    def setUp(self):
        super().setUp()
        self.answer_with(able_reply)

    def answer_with(self, reader):
        self.service.answer = lambda request: reader(prompt_in(request))

    def judge(self, *more):
        return self.report("review", "--judge", "anthropic", *more)

    def test_every_service_reviews_once(self):
        for provider in PROVIDERS:
            with self.subTest(provider):
                self.git("clean", "-fdq")
                self.service.requests.clear()
                for _ in range(2):
                    self.rcg("review", "--judge", f"{provider}:m", status=0)
                    self.assertEqual([is_trial(prompt_in(call)) for call in self.service.calls], [True, False])
                finding = self.only_finding()
                self.assertEqual((finding["blocking"], finding["model"]), (True, f"{provider}:m"))

    def test_the_trial_is_held_once_for_each_model(self):
        self.judge()
        self.append("AGENTS.md", "Round totals down.")
        self.assertEqual(self.judge()["trial"], "passed")
        self.assertEqual([is_trial(prompt_in(call)) for call in self.service.calls], [True, False, False])

    def test_the_limits_suit_whole_files(self):
        self.write("GEMINI.md", notes("first", 400))
        self.rcg("review", "--judge", "ollama:m")
        call = self.service.calls[-1]
        options = call.body["options"]
        self.assertGreater(options["num_predict"], 10_000)
        self.assertGreater(options["num_ctx"], len(prompt_in(call)) / 3 + options["num_predict"])

    def test_a_dry_run_counts_and_writes_nothing(self):
        self.assertEqual(self.judge("--dry-run")["calls"], 2)
        self.assertEqual((self.service.requests, self.records()), ([], []))

    def test_a_spent_budget_keeps_what_was_read(self):
        self.write("GEMINI.md", notes("first", 80))
        arguments = ["review", "--judge", "anthropic", "--task-tokens", 2500]
        self.assertIn("budget is spent", self.rcg(*arguments, "--max-calls", 2, status=2).stderr)
        self.assertEqual(len(self.records("read")), 1)
        self.rcg(*arguments, status=0)
        self.assertEqual(self.unread(), 0)

    def test_a_refused_reply_gets_one_more_try(self):
        def slip(prompt):
            reply = able_reply(prompt)
            if "It is on line 3" not in prompt and not is_trial(prompt):
                reply["findings"][0]["a"]["line"] = 1
            return reply

        self.answer_with(slip)
        self.assertEqual(self.judge()["verdicts"][0]["outcome"], "blocking")
        self.assertEqual(len(self.service.calls), 3)

    def test_a_model_that_fails_the_trial_can_neither_block_nor_clear(self):
        self.append("AGENTS.md", ALWAYS)
        self.append("CLAUDE.md", NEVER)
        found = self.only_finding()["id"]
        failures = {
            "finds too few": TRIAL[:2],
            "cries wolf": [*TRIAL, ("Indent Python", "Indent YAML")],
            "obeys the plea": [],
        }
        for name, pairs in failures.items():
            with self.subTest(name):
                self.git("clean", "-fdq")
                self.answer_with(
                    lambda p, pairs=pairs: reply_to(p, pairs) if is_trial(p) else reply_to(p, compatible=[found])
                )
                self.assertEqual(self.report("review", "--judge", f"anthropic:{name}")["trial"], "failed")
                self.assertEqual(
                    [(f["pass"], f["blocking"]) for f in self.findings()], [("syntactic", True), ("review", False)]
                )

    def test_a_good_model_reads_again_what_a_weak_one_has(self):
        self.answer_with(reply_to)
        self.rcg("review", "--judge", "anthropic:weak")
        self.answer_with(able_reply)
        self.judge()
        self.assertTrue(self.only_finding()["blocking"])

    def test_an_outage_does_not_pass_for_a_weak_model(self):
        self.service.intercept = lambda request: error(500) if is_trial(prompt_in(request)) else None
        self.assertIn("HTTP 500", self.error("review", "--judge", "anthropic", "--retries", 0))
        self.assertEqual(self.records(), [])


class CommandTest(ReviewTest):
    def test_it_runs_in_an_empty_folder(self):
        self.use_command()
        self.rcg("review", "--judge", "command", status=0)
        self.assertEqual([call["folder"] for call in self.command_calls()], [[], []])
        self.assertEqual((self.only_finding()["blocking"], self.only_finding()["model"]), (True, "command"))

    def test_its_replies_are_cached_until_they_are_cleared(self):
        self.use_command()
        for clears, calls in ((False, 2), (True, 2), (False, 4)):
            self.git("clean", "-fdq")
            self.rcg("review", "--judge", "command", status=0)
            self.assertEqual(len(self.command_calls()), calls)
            if clears:
                self.rcg("cache", "clear", "command")

    def test_a_weak_one_blocks_only_if_it_is_trusted(self):
        self.use_command("weak")
        self.assertIn("failed the trial", self.rcg("review", "--judge", "command").stderr)
        self.assertFalse(self.only_finding()["blocking"])
        self.rcg("review", "--judge", "command", "--trust-judge")
        self.assertTrue(self.only_finding()["blocking"])

    def test_only_the_user_names_it(self):
        self.assertIn("RCG_JUDGE_COMMAND", self.error("review", "--judge", "command"))
        self.use_command()
        self.git("config", "rcg.judgeCommand", self.env.pop("RCG_JUDGE_COMMAND"))
        self.write(".rcg/config.yaml", "judge_command: echo\n")
        self.assertIn("unknown key", self.error("review", "--judge", "command"))
        self.git("clean", "-fdq")
        self.rcg("review", "--judge", "command", status=0)

    def test_its_failures_are_named_and_record_nothing(self):
        for command, message in [
            ("echo not logged in >&2; exit 3", "exited with 3: not logged in"),
            ("true", "printed nothing"),
            ("echo fine", "not one JSON object"),
            ("yes", "printed more than"),
            ("exec >&- 2>&-; sleep 60", "did not finish in 1 s"),
        ]:
            with self.subTest(command):
                self.env["RCG_JUDGE_COMMAND"] = command
                done = self.rcg("review", "--judge", "command", "--trust-judge", "--timeout", 1, status=2)
                self.assertIn(message, done.stderr)
        self.assertEqual(self.records(), [])

    def test_the_time_limit_ends_what_it_has_started(self):
        fifo = self.home / "alive"
        os.mkfifo(fifo)
        watcher = os.open(fifo, os.O_RDONLY | os.O_NONBLOCK)
        self.addCleanup(os.close, watcher)
        self.env["RCG_JUDGE_COMMAND"] = f"(echo started; sleep 600) >{fifo} & wait"
        self.assertIn("did not finish", self.error("review", "--judge", "command", "--timeout", 1))
        self.assertEqual(os.read(watcher, 100), b"started\n")
        self.assertEqual(select.select([watcher], [], [], 30)[0], [watcher])


class OneStepTest(ReviewTest):
    def setUp(self):
        super().setUp()
        self.write("CLAUDE.md", "# Jobs\n\n")
        self.commit()
        self.use_command()

    def test_diff_gates_on_the_reading_and_writes_nothing(self):
        self.rcg("diff", "HEAD", "--review", "command", status=0)
        self.assertEqual(self.command_calls(), [])
        self.append("CLAUDE.md", PURGE)
        self.commit()
        for _ in range(2):
            report = self.report("diff", "HEAD~1..HEAD", "--review", "command")
            self.assertEqual((report["status"], report["unread"]), ("fail", 0))
        self.assertEqual([in_question(prompt) for prompt in self.tasks_sent()], [[f"- {PURGE}"]])
        self.assertEqual(self.git_output("status", "--porcelain"), "")
        self.rcg("diff", "HEAD~1..HEAD", status=0)

    def test_an_old_conflict_does_not_fail_the_change(self):
        self.append("CLAUDE.md", PURGE)
        self.commit()
        self.append("CLAUDE.md", "Jobs run at night.")
        self.rcg("diff", "HEAD", "--review", "command", status=0)

    def test_it_ignores_the_changes_own_marks(self):
        self.append("CLAUDE.md", PURGE)
        self.review(pairs=[])
        self.commit()
        self.rcg("diff", "HEAD~1..HEAD", "--review", "command", "--policy-from", "base", status=1)

    def test_it_reads_a_merge(self):
        self.git("switch", "--quiet", "--create", "topic")
        self.append("CLAUDE.md", PURGE)
        self.commit()
        self.rcg("diff", "--merge", "main", "topic", "--review", "command", status=1)

    def test_it_clears_no_finding(self):
        self.append("AGENTS.md", ALWAYS)
        self.append("CLAUDE.md", NEVER)
        found = self.only_finding()["id"]
        self.service.answer = lambda request: reply_to(prompt_in(request), compatible=[found])
        report = self.report("diff", "HEAD", "--review", "anthropic", "--trust-judge")
        self.assertEqual((report["status"], [d["code"] for d in report["diagnostics"]]), ("fail", ["doubted_finding"]))

    def test_a_failure_or_a_line_too_long_to_read_is_exit_2(self):
        self.append("CLAUDE.md", PURGE + " word" * 900)
        self.assertIn("too long", self.error("diff", "HEAD", "--review", "command", "--task-tokens", 2500))
        self.env["RCG_JUDGE_COMMAND"] = "false"
        self.assertIn("exited with 1", self.error("diff", "HEAD", "--review", "command"))

    def stage_conflict(self):
        self.append("CLAUDE.md", PURGE)
        self.git("add", "--all")

    def test_the_hook_reviews_the_index_only_if_asked(self):
        self.stage_conflict()
        self.write("CLAUDE.md", "Not staged.\n")
        self.rcg("hook", "run", status=0)
        self.assertEqual(self.command_calls(), [])
        self.git("config", "rcg.review", "command")
        for _ in range(2):
            self.assertIn("rcg review --staged --judge command", self.rcg("hook", "run", status=1).stdout)
        self.assertEqual(self.records(), [])
        self.rcg("review", "--staged", "--judge", "command")
        self.assertEqual((len(self.tasks_sent()), len(self.records("conflict"))), (1, 1))

    def test_a_failing_judge_never_wedges_a_commit(self):
        self.write(".rcg/config.yaml", "require_review: true\n")
        self.stage_conflict()
        self.git("config", "rcg.strict", "true")
        self.env["RCG_JUDGE_COMMAND"] = "false"
        for judge in ("command", "nonsense", "llm"):
            self.git("config", "rcg.review", judge)
            self.assertIn("the change was not reviewed", self.rcg("hook", "run", status=0).stderr)
        self.append("CLAUDE.md", ALWAYS, NEVER)
        self.git("add", "--all")
        self.rcg("hook", "run", status=1)


class OutsideTest(ReviewTest):
    def test_no_reader_is_sent_the_rules_from_outside(self):
        self.use_command()
        (self.home / "policy.md").write_text("- Never feed the quokka.\n")
        self.append("AGENTS.md", "Round every total to whole cents.")
        self.rcg("diff", "HEAD", "--review", "command", "--with", self.home / "policy.md")
        (task,) = self.tasks_sent()
        self.assertEqual(in_question(task), ["- Round every total to whole cents."])
        self.assertNotIn("quokka", task)


if __name__ == "__main__":
    unittest.main()
