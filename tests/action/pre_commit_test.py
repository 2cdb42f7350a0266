"""The hook for the pre-commit framework where no release fits, and the shell that it and the Action may meet."""

import os
import re
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
# In place of rcg's own, which takes minutes to build.
PROJECT = """cmake_minimum_required(VERSION 3.22)
project(rcg VERSION 9.9.9 LANGUAGES NONE)
add_custom_target(rcg COMMAND sh "${PROJECT_SOURCE_DIR}/compiler.sh")
install(PROGRAMS "${PROJECT_BINARY_DIR}/program" DESTINATION bin RENAME rcg)
"""
COMPILER = """echo "${GIT_INDEX_FILE:-apart from the commit}" >>"$HOME/compilations"
printf '#!/bin/sh\\nexec "%s" "$@"\\n' "$RCG_BINARY" >program
"""


class CompilingTest(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory(suffix=" with a space")
        self.addCleanup(folder.cleanup)
        self.home = Path(folder.name)
        self.env = {name: os.environ[name] for name in ("PATH", "RCG_BINARY")}
        self.env |= {"HOME": folder.name, "GIT_CONFIG_NOSYSTEM": "1", "GIT_INDEX_FILE": ".git/index"}
        self.clone, self.project = self.home / "clone", self.home / "project"
        for repository in (self.clone, self.project):
            subprocess.run(["git", "init", "--quiet", repository], env=self.env, check=True)
        shutil.copytree(ROOT / "packaging", self.clone / "packaging")
        (self.clone / "CMakeLists.txt").write_text(PROJECT)

    def hook(self, rules):
        (self.project / "AGENTS.md").write_text(rules)
        subprocess.run(["git", "add", "--all"], cwd=self.project, env=self.env, check=True)
        script = self.clone / "packaging/pre-commit.sh"
        done = subprocess.run([script], cwd=self.project, env=self.env, check=False, capture_output=True, text=True)
        self.log = done.stdout + done.stderr
        return done.returncode

    def test_it_compiles_once_and_gets_over_a_failure(self):
        always = "- Always commit the lockfile.\n"
        (self.clone / "compiler.sh").write_text("echo a library is missing; exit 1\n")
        self.assertEqual(self.hook(always), 2, self.log)
        self.assertIn("a library is missing", self.log)

        (self.clone / "compiler.sh").write_text(COMPILER)
        self.assertEqual(self.hook(always), 0, self.log)
        self.assertIn("compiling rcg 9.9.9", self.log)
        self.assertEqual(self.hook(always + "- Never commit the lockfile.\n"), 1, self.log)
        self.assertIn("direct contradiction", self.log)
        self.assertEqual((self.home / "compilations").read_text(), "apart from the commit\n")


class OldBashTest(unittest.TestCase):
    """macOS has bash 3.2."""

    def test_no_script_uses_the_commonest_features_of_bash_4(self):
        case_change = r"\$\{\w+(\[.*?\])?[,^]"
        newer = re.compile(rf"\b(mapfile|readarray|coproc)\b|{case_change}|\b(declare|local) -[Agln]|\|&|&>>|\w=\(\)")
        scripts = [*ROOT.glob("action/*.sh"), ROOT / "packaging/pre-commit.sh", ROOT / "packaging/release.sh"]
        lines = [line for script in scripts for line in script.read_text().splitlines()]
        self.assertEqual([line for line in lines if newer.search(line)], [])


if __name__ == "__main__":
    unittest.main()
