"""What a model reads in the rules reaches history, queries and proposals, and no run that did not ask for it."""

import unittest

from project import ALWAYS, NEVER, ProjectTest, bullets


class HistoryTest(ProjectTest):
    def test_the_log_and_queries_have_the_findings(self):
        self.commit()
        [commit] = self.report(*self.extracting(command="log"))["commits"]
        [found] = commit["introduced"]
        sql = "SELECT f.id, text FROM findings f JOIN rules r ON r.rule IN (f.a, f.b)"
        answer = self.rcg(*self.extracting(command="query"), sql).stdout
        for part in (found["id"], ALWAYS, NEVER):
            self.assertIn(part, answer)
        self.assertEqual(len(self.service.calls), 2)
        self.assertEqual(self.report("check")["findings"], [])
        self.assertNotIn(found["id"], self.rcg("query", sql).stdout)

    def test_the_model_reads_a_proposal_too(self):
        self.write("AGENTS.md", bullets(ALWAYS))
        report = self.report(*self.extracting(command="propose"), NEVER, "--into", "CLAUDE.md")
        self.assertEqual([(f["a"]["text"], f["b"]["text"]) for f in report["findings"]], [(NEVER, ALWAYS)])


if __name__ == "__main__":
    unittest.main()
