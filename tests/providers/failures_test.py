"""What can go wrong with a call, and the limits on calls."""

import email.utils
import signal
import socket
import threading
import time
import unittest

from project import ProjectTest, bullets, demand, extraction, numbered_rules
from stand_in import PROVIDERS, Response, completion, error

AT_ONCE = {"Retry-After": "0"}
UNFINISHED = {
    "anthropic": [
        "max_tokens",
        "refusal",
        "model_context_window_exceeded",
        "schema_enforcement_failed",
        "pause_turn",
        "stop_sequence",
        "a_new_reason",
    ],
    "openai": ["length", "content_filter"],
    "ollama": ["length"],
    "bedrock": [
        "max_tokens",
        "stop_sequence",
        "guardrail_intervened",
        "content_filtered",
        "malformed_model_output",
        "malformed_tool_use",
        "model_context_window_exceeded",
    ],
}


class BadReplyTest(ProjectTest):
    def test_an_unfinished_reply_is_no_answer_even_if_it_parses(self):
        wording = {"max_tokens": "cut short", "length": "cut short", "refusal": "refused"}
        for provider, reasons in UNFINISHED.items():
            for reason in reasons:
                with self.subTest(provider=provider, reason=reason):
                    self.service.intercept = lambda request, stop=reason: completion(request, extraction(request), stop)
                    self.assert_unanswered(wording.get(reason, reason), *self.extracting(provider))

    def test_a_refusal_in_place_of_content(self):
        choice = {"message": {"content": None, "refusal": "No."}, "finish_reason": "stop"}
        self.service.intercept = lambda _: Response(body={"choices": [choice]})
        self.assert_unanswered("refused", *self.extracting("openai"))

    def test_the_number_of_an_only_sentence_does_not_matter(self):
        self.service.answer = lambda request: {
            "topic": "",
            "rules": [{**rule, "sentence": 7} for rule in extraction(request)["rules"]],
        }
        self.assert_conflict_found(*self.extracting())

    def test_a_reply_that_breaks_the_schema(self):
        self.write("AGENTS.md", bullets("Lint first. Then test."))
        for answer, cause in [
            ("I see no conflict.", "not JSON"),
            ("", "not JSON"),
            ([], "not of type object"),
            ({"topic": ""}, "`rules` is missing"),
            ({"topic": "", "rules": [demand("1", "must", "go")]}, "`sentence` is not of type integer"),
            ({"topic": "", "rules": [demand(1, "ought", "go")]}, "`modality` is none of its allowed values"),
            ({"topic": "", "rules": [demand(3, "must", "go")]}, "no sentence"),
            ({"topic": "", "rules": [demand(-1, "must", "go")]}, "no sentence"),
            ({"topic": "", "rules": [demand(1, "must", " ")]}, "no action"),
        ]:
            with self.subTest(answer):
                self.service.answer = lambda _, answer=answer: answer
                self.assert_unanswered(cause, *self.extracting())

    def test_a_response_of_another_shape(self):
        for provider in PROVIDERS:
            for body, cause in (({"choices": [], "content": 1}, "not in the form"), ("<html>", "endpoint right")):
                with self.subTest(provider=provider, body=body):
                    self.service.intercept = lambda _, body=body: Response(body=body)
                    self.assertIn(cause, self.error(*self.extracting(provider)))

    def test_a_failure_is_asked_again_by_the_next_run(self):
        self.service.intercept = lambda request: completion(request, "{", "length")
        self.assert_unanswered("cut short", *self.extracting())
        self.service.intercept = lambda _: None
        self.assert_conflict_found(*self.extracting())

    def test_an_error_message_stays_text(self):
        self.service.intercept = lambda _: error(400, "\x1b[31mred\n" + "ä" * 1000)
        message = self.error(*self.extracting())
        self.assertIn("red", message)
        self.assertNotIn("\x1b", message)
        self.assertLess(len(message), 1000)

    def test_a_run_whose_every_call_fails_did_not_do_its_job(self):
        for status in (400, 422, 429, 500):
            for command in ("check", "diff"):
                with self.subTest(status=status, command=command):
                    self.service.intercept = lambda _, status=status: error(status)
                    message = self.error(*self.extracting("openai", command), "--retries", 0)
                    self.assertIn(f"examined nothing: openai answered HTTP {status}", message)

    def test_a_judge_that_fails_is_not_excused_by_an_embedder_of_its_name(self):
        self.write("AGENTS.md", bullets("Keep functions short.", "Explain each decision in the pull request."))
        self.service.intercept = lambda request: not request.is_embedding and error(400)
        models = ["--embedder", "openai:m", "--judge", "openai:m"]
        self.assertIn("examined nothing", self.error("check", "--semantic", *models))


class RetryTest(ProjectTest):
    def fail_first(self, *responses):
        queue = list(responses)
        self.service.requests.clear()
        self.service.intercept = lambda _: queue.pop(0) if queue else None
        return [*self.extracting("anthropic"), "--jobs", 1, "--no-cache"]

    def test_passing_errors_are_retried(self):
        for status in (408, 409, 429, 500, 502, 503, 529):
            with self.subTest(status):
                self.assert_conflict_found(*self.fail_first(*[error(status, headers=AT_ONCE)] * 3))
                self.assertEqual(len(self.service.calls), 5)

    def test_a_broken_connection_is_retried(self):
        self.assertIn("1 retr", self.rcg(*self.fail_first(Response(body="x" * 100, cut=True)), status=1).stderr)

    def test_retries_are_bounded(self):
        self.assert_unanswered("HTTP 529", *self.fail_first(*[error(529, headers=AT_ONCE)] * 2), "--retries", 1)
        self.assertEqual(len(self.service.calls), 3)

    def test_a_rejected_request_costs_only_its_own_answer(self):
        for status in (400, 413, 424):
            with self.subTest(status):
                self.assert_unanswered(f"HTTP {status}: too long", *self.fail_first(error(status, "too long")))
                self.assertEqual(len(self.service.calls), 2)

    def test_a_wrong_key_or_model_stops_the_run(self):
        for status in (401, 402, 403, 404):
            with self.subTest(status):
                self.assertIn(f"HTTP {status}: denied", self.error(*self.fail_first(error(status, "denied"))))
                self.assertEqual(len(self.service.calls), 1)

    def test_a_key_that_expires_midway_leaves_a_report(self):
        self.write("AGENTS.md", numbered_rules(5))
        self.assert_unanswered("4 passages", *self.fail_first(None, error(401)))
        self.assertEqual(len(self.service.calls), 2)

    def test_the_service_may_say_whether_to_retry(self):
        self.assert_conflict_found(*self.fail_first(error(400, headers={"x-should-retry": "true", **AT_ONCE})))
        self.assert_unanswered("HTTP 500", *self.fail_first(error(500, headers={"x-should-retry": "false"})))

    def test_retry_after_is_obeyed_in_seconds_and_as_a_date(self):
        for as_text in (lambda _: "2", lambda due: email.utils.formatdate(due + 1, usegmt=True)):
            due = []

            def too_early(_, due=due, as_text=as_text):
                due.append(time.time() + 2)
                return time.time() < due[0] and error(429, headers={"Retry-After": as_text(due[0])})

            self.service.intercept = too_early
            self.assert_conflict_found(*self.extracting(), "--retries", 1, "--no-cache")

    def test_a_long_retry_after_is_not_waited_for(self):
        self.assert_unanswered("3600 s", *self.fail_first(error(429, headers={"Retry-After": "3600"})))
        self.assertEqual(len(self.service.calls), 2)

    def test_a_service_that_keeps_failing_is_left_alone(self):
        self.write("AGENTS.md", numbered_rules(20))
        self.assert_unanswered("19 passages", *self.fail_first(None, *[error(429, "spend cap")] * 20), "--retries", 0)
        self.assertEqual(len(self.service.calls), 4)

    def test_a_call_times_out(self):
        self.write("AGENTS.md", numbered_rules(1))
        self.service.intercept = lambda _: self.service.closing.wait() and error(500)
        self.assertIn("--timeout 1", self.error(*self.extracting(), "--timeout", 1, "--retries", 0))

    def test_a_server_that_is_down_stops_the_run(self):
        with socket.socket() as not_listening:
            not_listening.bind(("127.0.0.1", 0))
            url = f"http://127.0.0.1:{not_listening.getsockname()[1]}"
            for provider in PROVIDERS:
                message = self.error(*self.extracting(provider)[:-1], url, "--retries", 0)
                self.assertIn(f"cannot reach {provider} at {url}", message)


class LimitTest(ProjectTest):
    def setUp(self):
        super().setUp()
        self.write("AGENTS.md", numbered_rules(9))

    def test_jobs_is_the_number_of_calls_at_once(self):
        together, slots = threading.Barrier(3, timeout=30), threading.Semaphore(3)

        def meet(_):
            if not slots.acquire(blocking=False):
                return error(400, "a fourth call at once")
            together.wait()
            slots.release()
            return None

        self.service.intercept = meet
        self.assertEqual(self.report(*self.extracting(), "--jobs", 3)["diagnostics"], [])
        self.assertEqual(len(self.service.calls), 9)

    def test_the_budget_stops_calls_and_the_next_run_goes_on(self):
        self.assert_unanswered("--max-calls 5", *self.extracting("openai"), "--max-calls", 5)
        self.assertEqual(len(self.service.calls), 5)
        self.assertEqual(self.report(*self.extracting("openai"), "--max-calls", 5)["diagnostics"], [])
        self.assertEqual(len(self.service.calls), 9)

    def test_a_dry_run_counts_what_is_not_cached_and_calls_nothing(self):
        plan = self.report(*self.extracting(), "--dry-run")
        self.assertEqual((plan["calls"], self.service.requests), (9, []))
        self.rcg(*self.extracting(), "--max-calls", 4)
        self.service.requests.clear()
        text = self.rcg(*self.extracting(), "--dry-run", "--max-calls", 2, status=0).stdout
        self.assertRegex(text, r"ollama:m: 5 calls, about \d+ tokens in; 4 from the cache")
        self.assertIn("--max-calls allows 2", text)
        self.assertEqual(self.service.requests, [])

    def test_a_dry_run_needs_no_key(self):
        del self.env["ANTHROPIC_API_KEY"]
        self.assertEqual(self.report(*self.extracting("anthropic"), "--dry-run")["calls"], 9)

    def test_a_repeated_passage_is_asked_once(self):
        self.write("AGENTS.md", bullets("Always lint."))
        self.write("CLAUDE.md", bullets("Always\n  lint."))
        self.rcg(*self.extracting())
        self.assertEqual(len(self.service.calls), 1)

    def test_progress_goes_to_stderr(self):
        result = self.rcg(*self.extracting(), "--progress")
        self.assertIn("extracting 9 of 9", result.stderr)
        self.assertNotIn("extracting", result.stdout)

    def test_an_interrupted_run_keeps_what_it_paid_for(self):
        for interruption in (signal.SIGINT, signal.SIGKILL):
            self.new_project(numbered_rules(9))
            stalled = threading.Event()

            def stall_the_fifth(_, stalled=stalled):
                if len(self.service.calls) == 5:
                    stalled.set()
                    self.service.closing.wait()

            self.service.intercept = stall_the_fifth
            with self.start(*self.extracting()) as process:
                self.assertTrue(stalled.wait(60))
                process.send_signal(interruption)
            self.assertIn("5 calls, 500 tokens in, 50 out; 4 from the cache", self.rcg(*self.extracting()).stderr)


if __name__ == "__main__":
    # A shell starts a background job with SIGINT ignored, and rcg would inherit that.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    unittest.main()
