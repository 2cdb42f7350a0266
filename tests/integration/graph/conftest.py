import json
import os
import shutil
import subprocess
from pathlib import Path

import pytest

TOP = Path(__file__).parents[3]

# Each would end a string, or mean something, in one of the formats.
HOSTILE = [
    'Never say "]; x --> y; %% z',
    "Never say <img src=x onerror=alert(1)> &lt; #quot; #35;",
    "Never say `**bold**` $$x^2$$ fa:fa-car",
    "Never say style a fill:#f00; classDef b x:#0f0;",
    "Never say %%{init: {'theme': 'dark'}}%% end",
    "Never say '}) DETACH DELETE x // /* $name",
    "Never say \\u0027 \\U0027 \\\\u0027 \\' \\N \\G \\l \\n \\",
    "Never say {a|b} <p> 日本語 🙂",
]


class Repo:
    def __init__(self, path):
        self.path = path
        self.git("init", "--quiet")

    def run(self, *command):
        env = {**os.environ, "GIT_CONFIG_GLOBAL": os.devnull}
        return subprocess.run(command, cwd=self.path, env=env, capture_output=True, encoding="utf-8")

    def git(self, *arguments):
        self.run("git", "-c", "user.name=Test", "-c", "user.email=test@example.com", *arguments).check_returncode()

    def rcg(self, *arguments, status=0):
        result = self.run(os.environ["RCG"], *arguments)
        assert result.returncode == status, result.stderr
        return result.stdout

    def write(self, name, text):
        (self.path / name).parent.mkdir(exist_ok=True)
        (self.path / name).write_text(text, encoding="utf-8")
        # Exports and Markdown leave out what git does not track.
        self.git("add", "--all")

    def commit(self):
        self.git("add", "--all")
        self.git("commit", "--quiet", "--allow-empty", "--message", "Change the rules")

    def export(self, form, *options):
        return self.rcg("graph", "export", "--format", form, *options)

    def graph(self):
        return json.loads(self.export("json"))


@pytest.fixture
def repo(tmp_path):
    return Repo(tmp_path)


@pytest.fixture
def example(repo):
    """It has every type of node and edge."""
    shutil.copytree(TOP / "examples/compliance_catalog", repo.path, dirs_exist_ok=True)
    repo.write("AGENTS.md", "- Always commit the lockfile.\n- Never deploy on Fridays.\n- Always use `pnpm`.\n")
    repo.write("web/AGENTS.md", "- Never commit the lockfile.\n")
    repo.commit()
    return repo


@pytest.fixture
def hostile(repo):
    """Each text is a rule's, its id, an entity and a corner case. The file's name is hostile too."""
    rules = [{"id": text, "text": text, "entities": [text], "corner_cases": [text]} for text in HOSTILE]
    rules += [{"id": f"twin {i}", "text": "Sign releases.", "corner_cases": [text]} for i, text in enumerate(HOSTILE)]
    repo.commit()
    repo.write("a\"]'<b>.rules.json", json.dumps(rules, indent=1))
    repo.texts = HOSTILE
    return repo
