"""Each service as the embedder and the judge of the semantic pass."""

import json
import unittest

from project import ProjectTest, bullets
from stand_in import AWS_KEY_ID, AWS_SECRET, PROVIDERS, Response, completion, embeddings, error

EMBEDDERS = ["bedrock", "ollama", "openai"]
EXPERTS = "Write comments for a veteran."
NOVICES = "Explain the basics in comments, as to a newcomer."
TAGS = "Sign release tags."
# Not of unit length, as not every service's are. The first two have a cosine of 0.96.
VECTORS = {EXPERTS: [3, 4, 0], NOVICES: [8, 6, 0], TAGS: [0, 0, 2]}


class SemanticTest(ProjectTest):
    def setUp(self):
        super().setUp()
        self.service.embed = lambda text: VECTORS.get(text, [0, 0, 1])
        self.service.answer = lambda _: {"reasoning": "Two readers.", "verdict": "incompatible", "certainty": "high"}
        self.write("AGENTS.md", bullets(*VECTORS))

    def checking(self, embedder="ollama:e", judge="ollama:m"):
        return ["check", "--embedder", embedder, "--judge", judge, "--retries", 0]

    def neighbours(self, *arguments):
        log = self.new_folder() / "pairs.jsonl"
        self.rcg(*arguments, "--log-pairs", log)
        pairs = map(json.loads, log.read_text().splitlines())
        return [({pair["a"]["text"], pair["b"]["text"]}, round(pair["similarity"], 3)) for pair in pairs]

    def embedding_calls(self):
        return [call for call in self.service.calls if call.is_embedding]


class EmbedderTest(SemanticTest):
    def test_every_service_gives_each_text_its_own_unit_vector(self):
        for provider in EMBEDDERS:
            with self.subTest(provider):
                self.assertEqual(self.neighbours(*self.checking(f"{provider}:e")), [({EXPERTS, NOVICES}, 0.96)])

    def test_titan_gets_one_signed_text_at_a_time(self):
        del self.env["AWS_BEARER_TOKEN_BEDROCK"]
        self.env |= {"AWS_ACCESS_KEY_ID": AWS_KEY_ID, "AWS_SECRET_ACCESS_KEY": AWS_SECRET}
        self.assertEqual(len(self.neighbours(*self.checking("bedrock"))), 1)
        paths = [call.path for call in self.embedding_calls()]
        self.assertEqual(paths, ["/model/amazon.titan-embed-text-v2%3A0/invoke"] * 3)

    def test_texts_go_in_batches(self):
        self.write("AGENTS.md", bullets(*(f"Always document module{n}." for n in range(70))))
        for provider, sizes in (("ollama", [6, 32, 32]), ("openai", [6, 64])):
            self.service.requests.clear()
            self.rcg(*self.checking(f"{provider}:e"), "--max-calls", len(sizes))
            self.assertEqual(sorted(len(call.texts) for call in self.embedding_calls()), sizes)

    def test_a_text_that_is_too_long_costs_only_its_own_vector(self):
        self.service.intercept = lambda call: call.is_embedding and TAGS in call.texts and error(400, "too long")
        for provider in EMBEDDERS:
            with self.subTest(provider):
                report = self.report(*self.checking(f"{provider}:e"))
                self.assertEqual(len(report["findings"]), 1)
                self.assertEqual([(d["code"], d["line"]) for d in report["diagnostics"]], [("unjudged_rules", 3)])

    def test_a_response_without_usable_vectors_is_reported(self):
        for respond, cause in (
            (lambda call: embeddings(call, [[1.0]]), "one vector for each text"),
            (lambda call: embeddings(call, [[0.0]] * 3), "no vector"),
            (lambda call: embeddings(call, [["x"]] * 3), "not in the form"),
            (lambda _: Response(body={}), "not in the form"),
        ):
            with self.subTest(cause):
                self.service.intercept = respond
                result = self.rcg(*self.checking(), status=0 if cause == "no vector" else 2)
                self.assertIn(cause, result.stderr)

    def test_vectors_of_two_models_under_one_name_are_not_compared(self):
        self.rcg(*self.checking("bedrock:e"))
        self.write("CLAUDE.md", bullets("Sort the imports."))
        self.service.embed = lambda _: [1, 2]
        self.assertIn("rcg cache clear bedrock:e", self.error(*self.checking("bedrock:e")))

    def test_anthropic_has_no_embeddings(self):
        self.assertIn("offers no embeddings", self.error(*self.checking("anthropic")))

    def test_an_endpoint_for_no_provider_in_particular_serves_only_one(self):
        message = self.error(*self.checking(judge="anthropic"), "--endpoint", self.service.url)
        self.assertIn("say whether an --endpoint", message)
        self.assertEqual(self.service.requests, [])


class JudgeTest(SemanticTest):
    def test_every_service_judges(self):
        for provider in PROVIDERS:
            with self.subTest(provider):
                [found] = self.report(*self.checking(judge=f"{provider}:m"))["findings"]
                self.assertEqual((found["model"], found["reason"]), (f"{provider}:m", "Two readers."))

    def test_an_unfinished_compatible_is_no_verdict(self):
        verdict = {"reasoning": "", "verdict": "compatible", "certainty": "high"}
        self.service.intercept = lambda call: not call.is_embedding and completion(call, verdict, "max_tokens")
        for provider in PROVIDERS:
            with self.subTest(provider):
                self.assert_unanswered("cut short", *self.checking(judge=f"{provider}:m"))

    def test_exported_vectors_and_verdicts_reproduce_the_report(self):
        checking = self.checking("openai:e", "anthropic:m")
        first = self.report(*checking)
        self.rcg("cache", "export", self.home / "replies.jsonl")
        self.new_project(bullets(*VECTORS))
        del self.env["ANTHROPIC_API_KEY"]
        self.rcg("cache", "import", self.home / "replies.jsonl")
        self.assertEqual((self.report(*checking), self.service.requests), (first, []))
        self.assertEqual(len(first["findings"]), 1)


if __name__ == "__main__":
    unittest.main()
