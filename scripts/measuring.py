"""What the scripts that measure rcg share: running it and git, and reading and laying out the cases."""

import json
import os
import re
import subprocess
import sys
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

Json = dict[str, Any]

ROOT = Path(__file__).resolve().parent.parent
ENV = os.environ | {
    "GIT_CONFIG_GLOBAL": os.devnull,
    "GIT_AUTHOR_NAME": "score",
    "GIT_AUTHOR_EMAIL": "score@example.invalid",
    "GIT_COMMITTER_NAME": "score",
    "GIT_COMMITTER_EMAIL": "score@example.invalid",
}


@dataclass
class Rcg:
    binary: Path
    flags: Sequence[str] = ()

    def __call__(self, cwd: Path, *args: str) -> Json:
        command = [str(self.binary), *args, "--format", "json", *self.flags]
        done = subprocess.run(command, cwd=cwd, env=ENV, capture_output=True, text=True, check=False)
        if done.returncode not in (0, 1):
            sys.exit(f"{cwd.name}: rcg {' '.join(args)} exited {done.returncode}: {done.stderr.strip()}")
        report: Json = json.loads(done.stdout)
        return report


def git(cwd: Path, *args: str) -> str:
    return subprocess.run(["git", *args], cwd=cwd, env=ENV, capture_output=True, text=True, check=True).stdout


def read_rows(path: Path) -> list[Json]:
    return [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines() if line.strip()]


def write_rows(path: Path, rows: Iterable[Json]) -> None:
    path.write_text("".join(json.dumps(row, ensure_ascii=False) + "\n" for row in rows), encoding="utf-8")


def read_small_corpora(path: Path) -> Iterator[tuple[str, dict[str, str]]]:
    """What is expected of each case in a file of tests/checks/cases, and its files."""
    for text in re.split(r"(?m)^=== ", path.read_text(encoding="utf-8"))[1:]:
        title, _, body = text.replace(" <<\n", "\n").partition("\n")
        parts = ["AGENTS.md", *re.split(r"(?m)^--- (.*)\n", body)]
        files = zip(parts[::2], parts[1::2], strict=True)
        yield title.rpartition(" => ")[2], {name: content for name, content in files if content}


def write_files(folder: Path, files: dict[str, str]) -> None:
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(text.encode())


def plant(repository: Path, case: Json, *more_rules: str) -> None:
    """Commits the rule of a case in planted.jsonl."""
    path = repository / case["file"]
    path.parent.mkdir(parents=True, exist_ok=True)
    front = f"---\n{case['front_matter'].strip()}\n---" if case.get("front_matter") and not path.exists() else ""
    with path.open("a", encoding="utf-8") as file:
        file.write(f"{front}\n\n## Additional notes\n\n")
        file.writelines(f"- {rule}\n" for rule in (case["text"], *more_rules))
    git(repository, "add", "--force", "--", os.path.realpath(path))
    git(repository, "commit", "-qm", "Add a rule")
