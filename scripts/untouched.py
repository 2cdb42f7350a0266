"""The pinned repositories on which rcg is measured, and clones of them."""

import csv
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from measuring import ROOT, git

FOLDER = ROOT / "tests/accuracy/untouched"
CALIBRATION = ROOT / "tests/accuracy/calibration"


@dataclass(frozen=True)
class Repository:
    name: str
    commit: str
    clone: Path


def fetch(name: str, commit: str, into: Path) -> None:
    # A fetch that is cut short must not pass for a clone.
    partial = into.with_name(into.name + ".partial")
    git(ROOT, "init", "-q", "--bare", str(partial))
    git(partial, "fetch", "-q", f"https://github.com/{name}", f"{commit}:refs/heads/pinned")
    partial.rename(into)


def repositories(clones: Path, folder: Path = FOLDER) -> Iterator[Repository]:
    """Each in a scratch clone with no files checked out. CLONES holds OWNER+NAME or OWNER+NAME/repo, or gets it."""
    with (folder / "repositories.tsv").open(encoding="utf-8") as listing:
        rows = list(csv.DictReader(listing, delimiter="\t"))
    for row in rows:
        source = clones.resolve() / row["repository"].replace("/", "+")
        if not source.exists():
            fetch(row["repository"], row["commit"], source)
        with tempfile.TemporaryDirectory() as scratch:
            origin = source / "repo" if (source / "repo").exists() else source
            git(Path(scratch), "clone", "-q", "--shared", "--no-checkout", str(origin), ".")
            yield Repository(row["repository"], row["commit"], Path(scratch))
