import os
import shutil
import subprocess
from pathlib import Path

import pytest

INCIDENT = Path(__file__).resolve().parents[3] / "examples" / "gemini_incident"


class Repo:
    def __init__(self, path):
        self.path = path
        path.mkdir()
        self.git("init", "--quiet", "--initial-branch=main")

    def git(self, *arguments):
        identity = ["-c", "user.name=Test", "-c", "user.email=test@example.invalid", "-c", "commit.gpgSign=false"]
        subprocess.run(["git", *identity, *arguments], cwd=self.path, check=True)

    def commit(self, subject, files):
        for name, text in files.items():
            (self.path / name).parent.mkdir(parents=True, exist_ok=True)
            (self.path / name).write_text(text, encoding="utf-8")
        self.git("add", "--all")
        self.git("commit", "--quiet", "--message", subject)

    def rcg(self, *arguments):
        result = subprocess.run([os.environ["RCG"], *arguments], cwd=self.path, capture_output=True, check=False)
        assert result.returncode in (0, 1), result.stderr
        return result.stdout.decode()


@pytest.fixture
def repo(tmp_path):
    return Repo(tmp_path / "shop")


@pytest.fixture
def incident(repo):
    """The incident as it came about: the project's own rules, and then a rule pack."""
    shutil.copytree(INCIDENT, repo.path, ignore=shutil.ignore_patterns(".agent"), dirs_exist_ok=True)
    repo.commit("Write down the project's rules", {})
    shutil.copytree(INCIDENT, repo.path, dirs_exist_ok=True)
    repo.commit("Install the autopilot rule pack", {})
    return repo
