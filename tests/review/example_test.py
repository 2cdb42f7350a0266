"""Replays a model's review of examples/other_words, which also holds the records' format and keys steady."""

import json
import shutil
import unittest
from pathlib import Path

from reviewed import RECORDS, ReviewTest

HERE = Path(__file__).resolve().parent
EXAMPLE = HERE.parents[1] / "examples/other_words"


def contents_of(folder):
    return {path.name: path.read_text(encoding="utf-8") for path in (folder / RECORDS).iterdir()}


class ExampleTest(ReviewTest):
    def setUp(self):
        super().setUp()
        shutil.copytree(EXAMPLE, self.folder, dirs_exist_ok=True)
        self.commit()

    def test_its_records_find_three_conflicts_offline(self):
        report = self.report("check")
        self.assertEqual([(f["pass"], f["blocking"]) for f in report["findings"]], [("review", True)] * 3)
        self.assertEqual((report["unread"], self.service.requests), (0, []))

    def test_the_reply_gives_those_records(self):
        shutil.rmtree(self.folder / RECORDS)
        self.assertEqual(self.findings(), [])
        reply = json.loads((HERE / "other_words_reply.json").read_text(encoding="utf-8"))
        self.submit(reply | {"task": self.report("review", "next")["task"]})
        self.assertEqual(contents_of(self.folder), contents_of(EXAMPLE))


if __name__ == "__main__":
    unittest.main()
