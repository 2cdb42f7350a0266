"""`fail_on`, `warn_on` and `turn_off`, as settings and as flags."""

import unittest

from project import ProjectTest

BLOCKING = ("- Always commit the lockfile.\n", "- Never commit the lockfile.\n")
REPORTED = ("- Put plans in `docs/`.\n", "- Put plans in `notes/`.\n")
BOTH_MET = ("- Keep lines under 80 characters.\n", "- Keep lines under 120 characters.\n")
WARNING = ("- Sign release tags.\n", "@missing.md\n")


class GateTest(ProjectTest):
    def given(self, rules, settings=""):
        self.write("AGENTS.md", rules[0])
        self.write("CLAUDE.md", rules[1])
        self.write(".rcg/config.yaml", settings)

    def test_settings_and_flags_choose_alike(self):
        cases = [
            (BLOCKING, {}, "fail"),
            (BLOCKING, {"warn_on": "opposite_orders"}, "warn"),
            (BLOCKING, {"warn_on": "blocking"}, "warn"),
            (BLOCKING, {"warn_on": "blocking", "fail_on": "opposite_orders"}, "fail"),
            (BLOCKING, {"turn_off": "opposite_orders, twin_lines"}, "pass"),
            (REPORTED, {}, "warn"),
            (REPORTED, {"fail_on": "Two-Destinations"}, "fail"),
            (REPORTED, {"fail_on": "reported"}, "fail"),
            (REPORTED, {"fail_on": "warning"}, "fail"),
            (REPORTED, {"fail_on": "reported", "warn_on": "two_destinations, twin_lines"}, "warn"),
            (BOTH_MET, {}, "warn"),
            (BOTH_MET, {"fail_on": "two_amounts"}, "fail"),
            (WARNING, {"fail_on": "reported"}, "warn"),
            (WARNING, {"fail_on": "warning"}, "fail"),
            (WARNING, {"fail_on": "broken_import"}, "fail"),
            (WARNING, {"fail_on": "warning", "warn_on": "broken_import"}, "warn"),
            (WARNING, {"turn_off": "broken_import"}, "pass"),
        ]
        for rules, choices, status in cases:
            with self.subTest(rules=rules, choices=choices):
                self.given(rules)
                flags = [f"--{key.replace('_', '-')}={names}" for key, names in choices.items()]
                self.assertEqual(self.report("check", *flags)["status"], status)
                self.given(rules, "".join(f"{key}: [{names}]\n" for key, names in choices.items()))
                self.assertEqual(self.report("check")["status"], status)

    def test_a_flag_replaces_the_setting_and_the_released_settings_still_count(self):
        self.given(BLOCKING, "turn_off: opposite_orders\n")
        self.rcg("check", "--fail-on", "opposite_orders", status=1)
        self.given(REPORTED, "block_confidence: 0.5\n")
        self.rcg("check", status=1)
        self.rcg("check", "--warn-on", "blocking", status=0)
        self.given(WARNING, "diagnostics: {broken_import: warning}\n")
        self.rcg("check", "--fail-on", "warning", status=1)

    def test_an_override_fails_under_no_choice(self):
        self.given((BLOCKING[0], ""), "fail_on: [warning, opposite_orders]\n")
        self.write("lib/AGENTS.md", BLOCKING[1])
        self.assertEqual([finding["blocking"] for finding in self.report("check")["findings"]], [False])

    def test_it_holds_in_the_hook_the_log_and_notes(self):
        self.given((REPORTED[0], ""), "fail_on: reported\n")
        self.commit()
        self.write("CLAUDE.md", REPORTED[1])
        self.git("add", "--all")
        self.rcg("hook", "run", status=1)
        self.commit()
        self.rcg("diff", "HEAD~1..HEAD", status=1)
        self.assertIn('"blocking": true', self.rcg("log", "--format", "json").stdout)
        self.git("config", "user.name", "Test")
        self.git("config", "user.email", "test@example.com")
        self.rcg("notes", "add", status=0)
        self.assertIn("blocking", self.rcg("notes", "show").stdout)

    def test_an_old_warning_fails_no_change(self):
        self.given(WARNING, "fail_on: warning\n")
        self.commit()
        self.write("AGENTS.md", "- Keep functions short.\n")
        self.rcg("diff", "HEAD", status=0)

    def test_a_diff_takes_the_flags_for_both_sides_and_names_the_new_warning(self):
        self.given(WARNING)
        self.commit()
        self.write("CLAUDE.md", "@absent.md\n" + WARNING[1])
        report = self.report("diff", "HEAD", "--fail-on", "warning")
        self.assertEqual(report["policy"]["changes"], [])
        self.assertEqual([each["line"] for each in report["diagnostics"] if each["level"] == "error"], [1])

    def test_a_loosening_is_reported_and_the_base_can_refuse_it(self):
        cases = [
            (BLOCKING, "", "warn_on: blocking", ["no longer fails on the level `blocking`"]),
            (BLOCKING, "", "warn_on: opposite_orders", ["no longer fails on `opposite_orders`"]),
            (BLOCKING, "", "turn_off: opposite_orders", ["turns `opposite_orders` off"]),
            (REPORTED, "fail_on: reported", "", ["no longer fails on the level `reported`"]),
            (REPORTED, "fail_on: two_destinations", "", ["no longer fails on `two_destinations`"]),
            (WARNING, "fail_on: warning", "", ["no longer fails on the level `warning`"]),
            (WARNING, "fail_on: broken_import", "turn_off: broken_import", ["turns `broken_import` off"]),
            (
                WARNING,
                "fail_on: warning",
                "fail_on: warning\ndiagnostics: {broken_import: note}",
                ["no longer fails on `broken_import`"],
            ),
        ]
        for rules, before, after, words in cases:
            with self.subTest(before=before, after=after):
                self.new_project()
                self.given((rules[0], ""), before)
                self.commit()
                self.given(rules, after)
                lenient = self.report("diff", "HEAD")
                self.assertNotEqual(lenient["status"], "fail")
                self.assertEqual([change["description"] for change in lenient["policy"]["changes"]], words)
                self.rcg("diff", "HEAD", "--policy-from", "base", status=1)

    def test_another_spelling_or_a_stricter_gate_is_no_loosening(self):
        self.given(WARNING, "diagnostics: {broken_import: error}\nfail_on: two_amounts")
        self.commit()
        self.given(WARNING, "fail_on: [broken_import, reported]")
        self.assertEqual(self.report("diff", "HEAD")["policy"]["changes"], [])

    def test_the_list_says_what_fails_here(self):
        self.given(BLOCKING, "fail_on: [twin_lines, stale_fact]\nwarn_on: approval\nturn_off: shadowed\n")
        listed = {
            each["name"]: (each["level"], each["fails"], each["changed"]) for each in self.report("checks")["checks"]
        }
        self.assertEqual(listed["twin_lines"], ("blocking", True, True))
        self.assertEqual(listed["approval"], ("reported", False, True))
        self.assertEqual(listed["shadowed"], ("off", False, True))
        self.assertEqual(listed["stale_fact.mirror"], ("error", True, True))
        self.assertEqual(listed["opposite_orders"], ("blocking", True, False))

    def test_mistakes_name_their_cause(self):
        for settings, words in {
            "fail_on: twin_line": "config.yaml:1: unknown check `twin_line`; did you mean `twin_lines`?",
            "fail_on: warnings": "did you mean `warning`?",
            "turn_off: not_utf8": "can only be made to fail",
            "turn_off: reported": "a level cannot be turned off",
            "warn_on: error": "always fails",
            "fail_on: same_revision": "keeps its level",
            "fail_on: approval\nwarn_on: approval": "config.yaml:2: `approval` is given two different effects",
            "diagnostics: {shadowed: off}\nfail_on: shadowed": "two different effects",
        }.items():
            self.given(BLOCKING, settings)
            self.assertIn(words, self.error("check"))


if __name__ == "__main__":
    unittest.main()
