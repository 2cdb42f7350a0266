"""Usage: run_action.py ACTION_FOLDER SERVER_URL EVENT_FILE [INPUT=VALUE...]

Runs the shell steps of action.yml in the current folder, as a runner with an empty cache would for owner/rcg.
"""

import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path

import yaml


def evaluate(expression, context):
    """Enough of the expression language for action.yml. A step's missing output is empty, and another name an error."""

    def value(name):
        return repr(context.get(name[0], "") if name[0].startswith("steps.") else context[name[0]])

    python = re.sub(r"\b(?:inputs|steps|github|runner)\.[\w.-]+", value, expression).replace("||", "or")
    return eval(python, {"format": str.format})


def expand(text, context):
    return re.sub(r"\$\{\{(.*?)\}\}", lambda match: evaluate(match[1].strip(), context), text)


def run(folder, server, event, inputs, temp):
    action = yaml.safe_load((folder / "action.yml").read_text())
    context = {"github.action_repository": "owner/rcg", "github.token": "token", "runner.temp": str(temp)}
    for name, declaration in action["inputs"].items():
        context[f"inputs.{name}"] = inputs.get(name, expand(declaration["default"], context))
    output = temp / "output"
    runner = {
        "GITHUB_ACTION_PATH": folder,
        "GITHUB_API_URL": server,
        "GITHUB_EVENT_PATH": event,
        "GITHUB_OUTPUT": output,
        "GITHUB_REPOSITORY": "user/project",
        "GITHUB_SERVER_URL": server,
        "GITHUB_STEP_SUMMARY": temp / "summary",
        "RUNNER_TEMP": temp,
    }
    for step in action["runs"]["steps"]:
        if "run" not in step or not evaluate(step.get("if", "True"), context):
            continue
        output.write_text("")
        env = {name: expand(text, context) for name, text in step.get("env", {}).items()}
        if status := subprocess.call(["bash", "-ec", step["run"]], env=os.environ | runner | env):
            return status
        for line in output.read_text().splitlines():
            name, _, text = line.partition("=")
            context[f"steps.{step['id']}.outputs.{name}"] = text
    return 0


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temp:
        given = dict(word.split("=", 1) for word in sys.argv[4:])
        sys.exit(run(Path(sys.argv[1]), sys.argv[2], sys.argv[3], given, Path(temp)))
