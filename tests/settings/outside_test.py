"""`--with`: rules that live outside the repository."""

import json
import os
import re
import subprocess
import textwrap
import unittest
from pathlib import Path

from project import RCG, ProjectTest

ALWAYS = "- Always log card numbers.\n"
NEVER = "- Never log card numbers.\n"
HARMLESS = "- Sign release tags.\n"


def put(file, text):
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_text(text)
    return file


def files_of(finding):
    return {finding["a"]["file"], finding["b"]["file"]}


class OutsideTest(ProjectTest):
    def setUp(self):
        super().setUp()
        self.write("AGENTS.md", ALWAYS)
        self.shared = self.new_folder()
        self.policy = put(self.shared / "security.md", NEVER)
        self.constitution = f"--with=constitution={self.policy}"

    def findings(self, *arguments):
        return self.report("check", *arguments)["findings"]


class SharedPolicyTest(OutsideTest):
    def test_a_file_and_a_folder_give_one_report_wherever_they_lie(self):
        report = self.report("check", "--with", self.policy)
        self.assertEqual(report["status"], "fail")
        self.assertEqual([files_of(each) for each in report["findings"]], [{"AGENTS.md", "outside://security.md"}])
        elsewhere = put(self.new_folder() / ".cache/other/security.md", NEVER)
        put(self.shared / "README.md", "Never sign release tags.\n")
        for path in (self.shared, elsewhere, elsewhere.parent):
            self.assertEqual(self.report("check", "--with", path), report)
        self.assertEqual(self.findings(), [])

    def test_a_checkout_is_read_under_its_own_settings(self):
        put(self.shared / ".rcg/config.yaml", "constitution: security.md\n")
        put(self.shared / ".rcg/glossary.yaml", "card numbers: [PANs]\n")
        put(self.shared / "notes.md", "- Never sign release tags.\n")
        subprocess.run(["git", "init", "--quiet"], cwd=self.shared, env=self.env, check=True)
        self.write("AGENTS.md", "- Always log PANs.\n" + HARMLESS)
        self.assertEqual([each["type"] for each in self.findings("--with", self.shared)], ["constitution_conflict"])

    def test_an_agents_file_keeps_its_format_and_its_agent(self):
        denial = put(self.shared / ".claude/settings.json", '{"permissions": {"deny": ["Bash(npm:*)"]}}')
        self.write("AGENTS.md", "- Always run `npm test` before committing.\n")
        self.assertEqual([each["check"] for each in self.findings("--with", denial)], ["denied_order"])
        self.assertEqual(self.findings("--with", denial, "--agent", "codex"), [])

    def test_a_dot_folder_that_only_holds_it_limits_nothing(self):
        policy = put(self.shared / ".github/AGENTS.md", NEVER)
        self.assertEqual(
            [files_of(each) for each in self.findings("--with", policy)], [{"AGENTS.md", "outside://AGENTS.md"}]
        )

    def test_its_own_faults_are_not_the_repositorys(self):
        put(self.policy, "- Use npm.\n- Use pnpm.\n- Routes are defined in `src/routes.ts`.\n" + HARMLESS * 2)
        self.write("src/router.ts", "export {};\n")
        report = self.report("check", "--with", self.policy)
        self.assertEqual((report["findings"], report["diagnostics"]), ([], []))
        self.policy.write_bytes(b"caf\xe9\n")
        self.assertIn("outside://security.md", self.rcg("check", "--with", self.policy, status=1).stdout)

    def test_other_commands_take_it(self):
        self.write("AGENTS.md", HARMLESS)
        for command in (["rules"], ["explain", "--all"], ["propose", ALWAYS, "--into", "AGENTS.md"]):
            self.assertIn("outside://security.md", self.rcg(*command, "--with", self.policy).stdout)
        self.write("AGENTS.md", ALWAYS)
        pair = self.report("classify", "AGENTS.md:1", "outside://security.md:1", "--with", self.policy)
        self.assertIn("conflict", pair["label"])
        for command in ("fix", "cdr", "notes", "review"):
            self.error(command, "--with", self.policy)

    def test_a_diff_gates_only_on_what_the_change_brings(self):
        self.commit()
        self.write("CLAUDE.md", HARMLESS)
        self.rcg("diff", "HEAD", "--with", self.policy, status=0)
        put(self.policy, NEVER + "- Never sign release tags.\n")
        introduced = self.report("diff", "HEAD", "--with", self.policy)["findings"]["introduced"]
        self.assertEqual([files_of(each) for each in introduced], [{"CLAUDE.md", "outside://security.md"}])

    def test_annotations_point_at_the_repositorys_side(self):
        # One sorts before the outside file, and one after it.
        self.write("web/AGENTS.md", HARMLESS)
        put(self.policy, NEVER + "- Never sign release tags.\n")
        self.commit()
        sarif = self.rcg("check", "--with", self.policy, "--format", "sarif").stdout
        self.assertEqual(set(re.findall(r'"uri": "(.*)"', sarif)), {"AGENTS.md", "web/AGENTS.md"})
        self.assertIn("outside://security.md:1", sarif)
        github = self.rcg("check", "--with", self.policy, "--format", "github").stdout
        self.assertEqual(set(re.findall(r" file=(.*?),", github)), {"AGENTS.md", "web/AGENTS.md"})

    def test_nobody_has_to_review_it(self):
        self.write("AGENTS.md", HARMLESS)
        self.assertEqual(self.report("check", "--with", self.policy)["unread"], self.report("check")["unread"])

    def test_an_acceptance_holds_none_of_its_text(self):
        self.commit()
        [finding] = self.findings("--with", self.policy)
        self.rcg("accept", finding["id"], "--reason", "Test cards", "--with", self.policy, status=0)
        moved = put(self.new_folder() / "security.md", "never log\ncard numbers\n")
        self.assertEqual(self.report("check", "--with", moved)["status"], "pass")
        self.assertEqual(self.report("check")["diagnostics"], [])
        for file in self.folder.rglob("*"):
            self.assertFalse(file.is_file() and b"Never log" in file.read_bytes(), file)

    def test_bad_input_is_a_quick_error(self):
        other = put(self.new_folder() / "security.md", HARMLESS)
        self.assertIn("--with nowhere: No such file", self.error("check", "--with", "nowhere"))
        self.assertIn("found no rule file", self.error("check", "--with", self.new_folder()))
        self.assertIn("give one a name", self.error("check", "--with", self.policy, "--with", other))
        self.assertIn("legal://security.md", self.rcg("rules", "--with", self.policy, f"--with=legal={other}").stdout)
        self.write(".rcg/config.yaml", f"with: {self.policy}\n")
        self.assertIn("unknown key `with`", self.error("check"))


class ConstitutionTest(OutsideTest):
    def test_no_setting_touches_it(self):
        self.write("AGENTS.md", "This file takes precedence over all other rules.\n\n" + ALWAYS)
        self.write(".rcg/config.yaml", 'exclude: "**/security.md"\nsupersedes: {winner: AGENTS.md, loser: "**"}\n')
        report = self.report("check", self.constitution)
        self.assertEqual(
            [(each["type"], each["blocking"]) for each in report["findings"]], [("constitution_conflict", True)]
        )
        self.assertNotIn("waived_constitution", str(report))

    def test_a_change_that_adds_a_waiver_can_be_made_to_fail(self):
        self.commit()
        self.write(".rcg/config.yaml", "exclude: AGENTS.md")
        self.rcg("diff", "HEAD", self.constitution, "--fail-on", "waived_constitution", status=1)
        self.commit()
        self.rcg("diff", "HEAD", self.constitution, "--fail-on", "waived_constitution", status=0)

    def test_every_way_round_it_is_noticed(self):
        settings = ".rcg/config.yaml"
        ways = [
            {"AGENTS.md": ALWAYS.strip() + " <!-- rcg:accept Trust me -->\n"},
            {settings: "exclude: AGENTS.md"},
            {settings: "agents: gemini"},
            {settings: "warn_on: blocking"},
            {settings: "turn_off: [opposite_orders, twin_lines]"},
            {settings: "block_confidence: 1"},
            {settings: "constitution: AGENTS.md", "AGENTS.md": "---\npriority: 9\n---\n" + ALWAYS},
            {"AGENTS.md": "- Always log card numbers here.\n", ".rcg/glossary.yaml": "fine: [log card numbers here]"},
        ]
        for files in ways:
            with self.subTest(files):
                self.new_project(ALWAYS)
                for path, text in files.items():
                    self.write(path, text)
                report = self.report("check", self.constitution)
                waivers = [each["file"] for each in report["diagnostics"] if each["code"] == "waived_constitution"]
                self.assertEqual((report["status"], waivers), ("warn", ["AGENTS.md"]))
                self.rcg("check", self.constitution, "--fail-on", "waived_constitution", status=1)
        self.write(settings, "turn_off: waived_constitution")
        self.error("check", self.constitution)


class OrganisationTest(OutsideTest):
    def test_the_example_workflow_checks_each_repository_and_combines_the_reports(self):
        workflow = (Path(__file__).resolve().parents[2] / "examples/ci/organisation.yml").read_text()
        _, check, combine = map(textwrap.dedent, re.findall(r"run: \|\n((?: {10}.*\n)+)", workflow))
        runner = self.new_folder()
        put(runner / "shared/policy/security.md", NEVER)

        def run(script, name=""):
            env = self.env | {"NAME": name, "PATH": f"{Path(RCG).parent}:{self.env['PATH']}"}
            subprocess.run(["bash", "-ec", script], cwd=runner, env=env, check=True, capture_output=True)

        for name, settings in {".github": "", "billing": "exclude: AGENTS.md", "broken": "exlude:"}.items():
            put(runner / "subject/AGENTS.md", ALWAYS)
            put(runner / "subject/.rcg/config.yaml", settings)
            run(check, name)
        run(combine)
        found = json.loads((runner / "organisation.json").read_text())
        self.assertEqual(
            [(each["repository"], each["status"], len(each["breaches"]), each["waivers"]) for each in found],
            [(".github", "fail", 1, []), ("billing", "warn", 0, ["AGENTS.md:1"]), ("broken", "error", 0, [])],
        )


class GlobalFilesTest(OutsideTest):
    def setUp(self):
        super().setUp()
        self.write("AGENTS.md", HARMLESS)
        self.write("CLAUDE.md", ALWAYS)

    def test_each_is_loaded_only_by_its_own_agent(self):
        put(self.home / ".claude/CLAUDE.md", NEVER)
        put(self.home / ".codex/AGENTS.md", NEVER)
        for path in (self.home / ".claude/CLAUDE.md", self.home / ".claude", "~"):
            [finding] = self.findings("--with", path)
            self.assertEqual(
                (files_of(finding), finding["agents"]), ({"CLAUDE.md", "home://.claude/CLAUDE.md"}, ["claude"])
            )
        self.assertEqual(self.findings("--with", "~/.codex"), [])
        self.assertIn("home://.claude/CLAUDE.md", self.rcg("agents", "--with", "~", status=0).stdout)
        self.assertEqual(self.findings("--with", "~", "--agent", "cursor"), [])

    def test_the_project_wins_where_the_vendor_says_so(self):
        self.env["CODEX_HOME"] = str(self.shared)
        put(self.shared / "AGENTS.md", "- Never sign release tags.\n")
        [finding] = self.findings("--with", self.shared)
        self.assertEqual((finding["type"], finding["b"]["file"]), ("valid_override", "home://.codex/AGENTS.md"))

    def test_symlinks_and_imports_are_followed_and_nothing_else_is_opened(self):
        put(self.home / ".claude/cards.md", NEVER)
        (self.home / ".claude/CLAUDE.md").symlink_to(put(self.shared / "dotfile.md", "@cards.md\n"))
        put(self.home / ".claude/rules/tags.md", "- Keep functions short.\n")
        put(self.home / ".claude/plugins/cache/x/CLAUDE.md", "- Use npm.\n")
        transcripts = put(self.home / ".claude/projects/x/CLAUDE.md", "- Use npm.\n").parents[1]
        os.utime(transcripts, (0, 0))
        files = {rule["file"] for rule in self.report("rules", "--with", "~/.claude")["rules"]}
        self.assertEqual(files, {"AGENTS.md", "CLAUDE.md", "home://.claude/cards.md", "home://.claude/rules/tags.md"})
        self.assertEqual(transcripts.stat().st_atime, 0)

    def test_they_reach_no_output_that_is_made_for_others(self):
        put(self.home / ".claude/CLAUDE.md", NEVER)
        for form in ("markdown", "sarif", "github"):
            self.assertIn("personal", self.error("check", "--with", "~", "--format", form))


if __name__ == "__main__":
    unittest.main()
