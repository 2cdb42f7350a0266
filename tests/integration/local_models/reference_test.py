"""Tokens, vectors and logits equal those of `transformers` and `sentence-transformers`."""

import json
import os
import subprocess
import unittest
from pathlib import Path

from project import RCG
from samples import CLASSIFIERS, EMBEDDERS, EXPORTS, OTHER_SCRIPTS, REFERENCE, inputs_of


def probe(model):
    subprocess.run([RCG, "models", "pull", model], check=True)
    build = Path(RCG).parent
    command = [build / "tests/model_probe", "classifier" if model in CLASSIFIERS else "embedder", model]
    env = os.environ | {"RCG_ONNX_LIBRARY": str(build / "rcg-onnx.so")}
    return json.loads(subprocess.check_output(command, input=json.dumps(inputs_of(model)), env=env, text=True))


class ReferenceTest(unittest.TestCase):
    def test_the_default_embedder(self):
        self.compare(EMBEDDERS[:1])

    def test_the_other_models(self):
        self.compare([*EMBEDDERS[1:], *CLASSIFIERS, *EXPORTS])

    def compare(self, models):
        reference = [json.loads(line) for line in REFERENCE.read_text().splitlines()]
        for model in models:
            wanted = [result for result in reference if result["model"] == EXPORTS.get(model, model)]
            for texts, ours, theirs in zip(inputs_of(model), probe(model), wanted, strict=True):
                with self.subTest(model=model, text=texts[0][:30]):
                    self.assertEqual(ours["tokens"], theirs["tokens"])
                    if model.endswith("all-MiniLM-L6-v2") and texts[0] in OTHER_SCRIPTS:
                        self.assertEqual(ours["values"], [])
                        continue
                    for index, value in enumerate(theirs["values"]):
                        self.assertAlmostEqual(ours["values"][index], value, delta=1e-4)
