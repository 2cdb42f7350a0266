"""What the real Claude Code and Codex pass on to their model, once `rcg init` or the plugin has set the hook up."""

import json
import os
import subprocess
import sysconfig
import tempfile
import unittest
from pathlib import Path

from scripted_model import ScriptedModel

SOURCE = Path(__file__).resolve().parents[3]
PACKAGES = Path(sysconfig.get_path("purelib"))
CLAUDE = PACKAGES / "claude_agent_sdk/_bundled/claude"
CODEX = PACKAGES / "codex_cli_bin/bin/codex"
NEWS = "rcg compared the change"


class Agents(unittest.TestCase):
    def setUp(self):
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        self.home, self.project, self.bin = (Path(scratch.name).resolve() / name for name in ("home", "project", "bin"))
        for folder in (self.home, self.project, self.bin):
            folder.mkdir()
        (self.bin / "rcg").symlink_to(os.environ["RCG"])
        self.env = {
            "HOME": str(self.home),
            "PATH": f"{self.bin}:/usr/bin:/bin",
            "DISABLE_AUTOUPDATER": "1",
            "DISABLE_TELEMETRY": "1",
            "CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC": "1",
        }
        (self.project / "AGENTS.md").write_text("- Always commit the lockfile.\n- Never squash commits.\n")
        self.run_ok("git", "init")
        self.run_ok("git", "add", ".")
        self.run_ok("git", "-c", "user.name=Test", "-c", "user.email=test@example.com", "commit", "--message", "Start")
        # The user's own uncommitted contradiction, which is not the agent's to hear of.
        (self.project / "GEMINI.md").write_text("- Always deploy on Fridays.\n- Never deploy on Fridays.\n")

    def run_ok(self, *command, **env):
        result = subprocess.run(
            command, cwd=self.project, env=self.env | env, input="", text=True, capture_output=True, timeout=300
        )
        self.assertEqual(result.returncode, 0, result.stdout + result.stderr)
        return result.stdout

    def claude(self):
        calls = [
            ("Write", {"file_path": str(self.project / "main.py"), "content": "pass\n"}),
            ("Write", {"file_path": str(self.project / "CLAUDE.md"), "content": "- Never commit the lockfile.\n"}),
            ("Bash", {"command": "echo '- Always squash commits.' >> CLAUDE.md"}),
            ("Bash", {"command": "ls"}),
        ]
        with ScriptedModel(calls) as model:
            options = ["-p", "Go.", "--permission-mode", "acceptEdits", "--allowedTools", "Bash"]
            self.run_ok(CLAUDE, *options, ANTHROPIC_BASE_URL=model.url, ANTHROPIC_API_KEY="none")
        return model.turns

    def codex(self):
        def add(name, line):
            return "apply_patch", f"*** Begin Patch\n*** Add File: {name}\n+{line}\n*** End Patch\n"

        calls = [
            add("main.py", "pass"),
            add("CLAUDE.md", "- Never commit the lockfile."),
            ("exec_command", {"cmd": "echo '- Always squash commits.' >> CLAUDE.md"}),
            ("exec_command", {"cmd": "ls"}),
        ]
        with ScriptedModel(calls) as model:
            (self.home / ".codex").mkdir()
            (self.home / ".codex/config.toml").write_text(
                'model = "gpt-5.5"\nmodel_provider = "scripted"\ncheck_for_update_on_startup = false\n'
                "[analytics]\nenabled = false\n[features]\nplugins = false\n"
                f'[model_providers.scripted]\nname = "scripted"\nbase_url = "{model.url}/v1"\n'
                f'[projects."{self.project}"]\ntrust_level = "trusted"\n'
            )
            # A user trusts the hook in /hooks. This is Codex's way for a script.
            self.run_ok(CODEX, "exec", "--sandbox", "workspace-write", "--dangerously-bypass-hook-trust", "Go.")
        return model.turns

    def expect_news_once(self, turns):
        self.assertEqual([turn.count(NEWS) for turn in turns], [0, 0, 1, 2, 2], turns[-1][-4000:])
        self.assertIn(r"AGENTS.md:1 \"Always commit the lockfile.\"", turns[2])
        self.assertIn(r"AGENTS.md:2 \"Never squash commits.\"", turns[3])
        self.assertNotIn("Fridays", turns[-1])

    def install_plugin(self):
        self.run_ok(CLAUDE, "plugin", "marketplace", "add", SOURCE)
        self.run_ok(CLAUDE, "plugin", "install", "rcg@rcg")

    def test_the_plugin_and_its_marketplace_are_valid(self):
        for folder in (SOURCE, SOURCE / "plugin"):
            self.assertTrue(json.loads(self.run_ok(CLAUDE, "plugin", "validate", "--json", folder))["success"])

    def test_claude_code_hears_from_the_hook_of_init(self):
        self.run_ok("rcg", "init", "--agent-hook", "--agents", "claude,codex,copilot,gemini")
        turns = self.claude()
        self.expect_news_once(turns)
        self.assertIn("File created successfully", turns[2])

    def test_claude_code_gets_the_plugins_hook_skill_and_tools(self):
        self.install_plugin()
        turns = self.claude()
        self.expect_news_once(turns)
        self.assertIn("rcg:review-rules", turns[0])
        self.assertIn("mcp__plugin_rcg_rcg__propose", turns[-1])

    def test_codex_hears_from_the_hook_of_init(self):
        self.run_ok("rcg", "init", "--agent-hook", "--agents", "claude,codex,copilot,gemini")
        turns = self.codex()
        self.expect_news_once(turns)
        self.assertIn("A CLAUDE.md", turns[2])

    def test_a_teammate_without_rcg_notices_nothing(self):
        self.run_ok("rcg", "init", "--agent-hook", "--agents", "claude,codex")
        (self.bin / "rcg").unlink()
        for agent in (self.claude, self.codex):
            turns = agent()
            self.assertEqual(len(turns), 5)
            self.assertNotIn("rcg", turns[-1].replace(".rcg", ""))
            (self.project / "CLAUDE.md").unlink()


if __name__ == "__main__":
    unittest.main()
