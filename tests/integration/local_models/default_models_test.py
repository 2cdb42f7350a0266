"""--semantic with the default models, as a user runs it."""

import json
import os
import shutil
import subprocess
from pathlib import Path

from project import RCG, ProjectTest, bullets

EXPERTS = "Write comments for a veteran."
NOVICES = "Write comments for a newcomer."
CHINESE = "提交之前必须运行测试。"


class DefaultModelsTest(ProjectTest):
    @classmethod
    def setUpClass(cls):
        pulled = json.loads(subprocess.check_output([RCG, "models", "pull", "--format", "json"]))["models"]
        cls.embedder, cls.judge = (Path(model["folder"]) for model in pulled)

    def setUp(self):
        super().setUp()
        self.env["RCG_MODELS"] = os.environ["RCG_MODELS"]
        self.write("AGENTS.md", bullets(EXPERTS, "Sign release tags."))
        self.write("CLAUDE.md", bullets(NOVICES, "Write comments in whole sentences.", "Never push an unsigned tag."))

    def test_it_finds_a_contradiction_of_meaning_whatever_the_threads_and_the_cache(self):
        self.assertEqual(self.report("check")["findings"], [])
        report = self.report("check", "--semantic", "--jobs", "1")
        [found] = report["findings"]
        self.assertEqual({found["a"]["text"], found["b"]["text"]}, {EXPERTS, NOVICES})
        self.assertEqual((found["pass"], found["blocking"]), ("semantic", False))
        self.assertEqual(self.report("check", "--semantic"), report)
        self.assertEqual(self.report("check", "--semantic", "--jobs", "2", "--no-cache"), report)
        places = ["AGENTS.md:1", "CLAUDE.md:1"]
        self.assertEqual(self.report("classify", *places, "--semantic")["label"], "unresolved_conflict")

    def test_a_rule_in_another_script_is_reported(self):
        self.write("CLAUDE.md", bullets(CHINESE))
        self.assertEqual([d["code"] for d in self.report("check", "--semantic")["diagnostics"]], ["unjudged_rules"])

    def test_a_folder_of_the_users(self):
        self.write("CLAUDE.md", bullets("Never push an unsigned tag."))
        folder = shutil.copytree(self.embedder, self.home / "mine")
        (folder / "rcg-model.json").unlink()
        self.assertEqual(self.report("check", "--embedder", f"local:{folder}")["diagnostics"], [])
        self.assertIn('"contradiction"', self.error("check", "--judge", f"local:{folder}", "--min-confidence", "0"))
        (folder / "model.safetensors").write_text("version 1 of a pointer to a large file")
        self.assertIn("Git LFS", self.error("check", "--embedder", f"local:{folder}"))
        (folder / "tokenizer.json").unlink()
        self.assertIn("lacks", self.error("check", "--embedder", f"local:{folder}"))

    def test_a_missing_model_says_how_to_get_it(self):
        del self.env["RCG_MODELS"]
        self.assertIn("`rcg models pull`", self.error("check", "--semantic"))
