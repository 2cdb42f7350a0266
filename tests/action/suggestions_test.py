"""Corrections as suggestions on the lines of a pull request."""

import unittest

from runner import Runner

CART = "- The cart is in `src/cart.py`.\n"
TILL = "- The till is in `src/till.py`.\n"
GAP = "".join(f"- Always review `part{i}`.\n" for i in range(10))


class SuggestionsTest(Runner):
    def setUp(self):
        super().setUp()
        self.git("switch", "main")
        self.commit({"src/cart.py": "cart = []\n", "src/till.py": "till = 0\n", "AGENTS.md": CART + GAP + TILL})
        self.git("switch", "--force-create", "topic")
        self.git("mv", "src/cart.py", "src/basket.py")
        self.git("mv", "src/till.py", "src/checkout.py")
        self.commit({"AGENTS.md": "# Shop\n" + CART + GAP + TILL})

    def test_a_line_in_the_diff_gets_a_suggestion_once(self):
        self.assertEqual(self.act(), 0, self.log)
        [said] = self.api.line_comments
        self.assertEqual((said["path"], said["line"]), ("AGENTS.md", 2))
        self.assertIn("```suggestion\n- The cart is in `src/basket.py`.\n```", said["body"])
        self.assertIn("+ - The till is in `src/checkout.py`.", self.api.comments[0]["body"])
        self.assertNotIn("```suggestion", self.api.comments[0]["body"])

        self.commit({"AGENTS.md": "# Shop\n\n" + CART + GAP + TILL + "- Keep it short.\n"})
        self.assertEqual(self.act(), 0, self.log)
        self.assertEqual([each["line"] for each in self.api.line_comments], [2, 14])

    def test_none_is_made_where_the_trial_merge_counts_lines_otherwise(self):
        self.git("switch", "main")
        self.commit({"AGENTS.md": CART + GAP + "- Keep it short.\n" + TILL})
        self.assertEqual(self.act(), 0, self.log)
        self.assertEqual(self.api.line_comments, [])
        self.assertNotIn("Could not comment", self.log)


if __name__ == "__main__":
    unittest.main()
