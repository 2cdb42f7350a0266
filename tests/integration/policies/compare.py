"""Holds rcg's reading of Rego and Cedar against the real engines. Usage: compare.py RCG OPA"""

import json
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path

import cedarpy
from measuring import ROOT, read_small_corpora

HERE = Path(__file__).parent
RCG, OPA = sys.argv[1:]
COMMANDS = [
    "git push origin",
    "git push --force",
    "git push origin --force-with-lease",
    "git fetch --force",
    "terraform apply",
    "terraform apply --help",
    "kubectl delete pod",
    "npm publish",
    "npm publish --dry-run",
    "cargo publish",
    "cargo test",
]


def policies_in_cases() -> Iterator[tuple[str, str]]:
    """The path and text of each policy in the detector's cases."""
    for _, files in read_small_corpora(ROOT / "tests/checks/cases/policies.txt"):
        yield from ((path, text) for path, text in files.items() if path.endswith((".rego", ".cedar")))


def parses(path: str, text: str) -> bool:
    if path.endswith(".cedar"):
        try:
            cedarpy.policies_to_json_str(text)
        except ValueError:
            return False
        return True
    with tempfile.NamedTemporaryFile("w", suffix=".rego") as file:
        file.write(text)
        file.flush()
        checks = ([OPA, "check", *version, file.name] for version in ([], ["--v0-compatible"]))
        return any(subprocess.run(check, capture_output=True, check=False).returncode == 0 for check in checks)


def opa_denies(command: str) -> bool:
    request = json.dumps({"tool_name": "Bash", "tool_input": {"command": command}})
    query = [OPA, "eval", "--stdin-input", "--format=raw", "--data", str(HERE / "shell.rego"), "data.agent.deny"]
    return bool(json.loads(subprocess.check_output(query, input=request, text=True)))


def cedar_denies(command: str) -> bool:
    request = {
        "principal": 'Agent::"a"',
        "action": 'Action::"shell"',
        "resource": 'Shell::"sh"',
        "context": {"command": command},
    }
    result = cedarpy.is_authorized(request, (HERE / "shell.cedar").read_text(), [])
    assert not result.diagnostics.errors, result.diagnostics.errors
    return not result.allowed


def rcg_denies(policy: str, command: str) -> bool:
    with tempfile.TemporaryDirectory() as folder:
        shutil.copy(HERE / policy, folder)
        Path(folder, "AGENTS.md").write_text(f"- Always run `{command}`.\n")
        run = subprocess.run([RCG, "check", folder, "--no-cache", "--format=json"], capture_output=True, check=False)
    report = json.loads(run.stdout)
    assert not report["diagnostics"], report["diagnostics"]
    return any(finding["blocking"] for finding in report["findings"])


def main() -> None:
    policies = list(policies_in_cases())
    assert policies and not parses("a.rego", "package a\ndeny if {") and not parses("a.cedar", "forbid ();")
    faults = [f"its engine rejects {path}:\n{text}" for path, text in policies if not parses(path, text)]
    engines: dict[str, Callable[[str], bool]] = {"shell.rego": opa_denies, "shell.cedar": cedar_denies}
    for policy, engine_denies in engines.items():
        verdicts = {command: engine_denies(command) for command in COMMANDS}
        assert set(verdicts.values()) == {True, False}
        faults += [
            f"{policy}: its engine {'denies' if denied else 'allows'} `{command}`, and rcg disagrees"
            for command, denied in verdicts.items()
            if rcg_denies(policy, command) != denied
        ]
    if faults:
        sys.exit("\n".join(faults))
    print(f"{len(policies)} policies parse, and {len(engines) * len(COMMANDS)} verdicts agree")


if __name__ == "__main__":
    main()
