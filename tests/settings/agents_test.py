"""The setting `agents`."""

import unittest

from project import ProjectTest

ALWAYS = "- Always commit the lockfile.\n"
NEVER = "- Never commit the lockfile.\n"


class AgentsTest(ProjectTest):
    def setUp(self):
        super().setUp()
        self.write("AGENTS.md", ALWAYS)

    def use(self, agents):
        self.write(".rcg/config.yaml", f"agents: {agents}\n")

    def codes(self, *arguments):
        return {diagnostic["code"] for diagnostic in self.report("check", *arguments)["diagnostics"]}

    def test_only_the_teams_agents_meet_a_conflict(self):
        self.write(".cursorrules", NEVER)
        self.rcg("check", status=1)
        self.use("[codex, Claude Code]")
        self.assertEqual(self.report("check")["findings"], [])
        self.assertNotIn("Never", self.rcg("review", "next").stdout)
        self.use("codex, cursor")
        self.assertEqual(self.report("check")["findings"][0]["agents"], ["cursor"])

    def test_drift_between_two_of_them_still_counts(self):
        self.write("GEMINI.md", NEVER)
        self.use("[codex, gemini]")
        self.assertTrue(self.report("check")["findings"][0]["drift"])

    def test_the_others_files_raise_no_diagnostic(self):
        self.write(".cursor/rules/a.md", NEVER)
        self.write(".cursor/rules/b.yaml", "retries: 3\n")
        self.write(".cursor/rule/c.mdc", NEVER)
        self.write("vendor/lib/.cursorrules", NEVER)
        self.write(".gemini/settings.json", "{")
        self.write(".windsurf/rules/a.md", "Read `docs/gone/away.md`.\n")
        (self.folder / ".kiro").symlink_to("nowhere")
        for_cursor = {"unread_extension", "not_a_rule_list", "unread_place", "excluded_by_default"}
        self.assertLess(for_cursor | {"broken_symlink", "invalid_rule_list"}, self.codes())
        self.use("codex")
        self.assertEqual(self.codes(), set())
        self.use("cursor")
        self.assertEqual(self.codes() - {"missing_trigger"}, for_cursor)

    def test_text_past_every_agents_cap_is_not_compared(self):
        self.write(".codex/config.toml", "project_doc_max_bytes = 30\n")
        self.write("AGENTS.md", ALWAYS + NEVER)
        self.use("codex")
        self.assertEqual((self.report("check")["findings"], self.codes()), ([], {"truncated"}))
        self.use("[codex, cursor]")
        self.rcg("check", status=1)

    def test_an_agent_or_a_file_that_is_named_counts_all_the_same(self):
        self.write(".cursorrules", NEVER + "- Use npm.\n- Use pnpm.\n")
        self.use("codex")
        self.assertEqual(len(self.report("check", "--agent", "cursor")["findings"]), 2)
        self.assertEqual(len(self.report("check", ".cursorrules")["findings"]), 1)

    def test_the_hook_and_related_rules_keep_to_them(self):
        self.use("codex")
        self.write(".cursorrules", "- Always review the lockfile.\n")
        self.commit()
        self.write(".cursorrules", NEVER)
        self.write("AGENTS.md", ALWAYS + "- Review the lockfile after each upgrade.\n")
        self.git("add", "--all")
        hook = self.rcg("hook", "run", status=0)
        self.assertEqual(hook.stdout + hook.stderr, "")
        self.assertNotIn(".cursorrules", self.rcg("diff", "--staged", "--format", "json").stdout)

    def test_an_acceptance_for_an_unused_agent_is_not_stale(self):
        self.write(".cursorrules", NEVER)
        self.commit()
        self.rcg("accept", "--all", status=0)
        self.use("codex")
        self.assertEqual(self.codes(), set())

    def test_narrowing_is_a_loosening(self):
        for before, words in (("[]", "limits `agents` to codex"), ("[codex, cursor]", "drops cursor from `agents`")):
            self.new_project(ALWAYS)
            self.use(before)
            self.commit()
            self.write(".cursorrules", NEVER)
            self.use("codex")
            lenient = self.report("diff", "HEAD")
            self.assertEqual((lenient["status"], lenient["policy"]["changes"][0]["description"]), ("pass", words))
            self.rcg("diff", "HEAD", "--policy-from", "base", status=1)
        self.use("[codex, cursor, kiro]")
        self.assertEqual(self.report("diff", "HEAD")["policy"]["changes"], [])

    def test_an_empty_corpus_names_the_setting(self):
        self.use("gemini")
        self.assertIn("found no rule file for the `agents`", self.report("check")["diagnostics"][0]["message"])

    def test_a_misspelt_name_is_an_error(self):
        self.write(".rcg/config.yaml", "version: 1\nagents: [codex, cursr]\n")
        self.assertIn("config.yaml:2: unknown agent 'cursr'; did you mean 'cursor'?", self.error("check"))

    def test_a_nested_override_fails_for_no_single_agent(self):
        self.write("CLAUDE.md", ALWAYS)
        self.write("lib/CLAUDE.md", NEVER)
        self.rcg("check", status=0)
        for agent in ("claude", "cursor"):
            [finding] = self.report("check", "--agent", agent, "--fail-on", "reported")["findings"]
            self.assertFalse(finding["blocking"])
            self.assertIn("may follow either", finding["reason"])


if __name__ == "__main__":
    unittest.main()
