#!/usr/bin/env python3
"""Measure how often stale statements and their corrections are wrong on untouched repositories.

docs/measurements.md has the method.
Sampled items without a label in stale_labels.jsonl go to --sheet, for a blind labeller.
"""

import argparse
import hashlib
import json
from collections import Counter
from pathlib import Path

from measuring import Json, Rcg, git, read_rows, write_rows
from untouched import FOLDER, Repository, repositories

KINDS = ("path", "command", "tool", "version", "setting", "symbol", "mirror")
REPORTS_PER_KIND, CORRECTIONS = 60, 100
COMMITS_IN_A_CHANGE = 20
SETTINGS = "diagnostics: {stale_fact: warning, missing_path: warning, missing_script: warning}\n"
PER_REPOSITORY = 3
LABELS = ("true", "arguable", "false", "unlabelled")


def with_every_kind(repository: Repository) -> str:
    """A commit on top of the pinned one, in the scratch clone, whose settings turn every kind on."""
    clone = repository.clone
    (clone / "settings").write_text(SETTINGS, encoding="utf-8")
    blob = git(clone, "hash-object", "-w", "settings").strip()
    git(clone, "read-tree", repository.commit)
    git(clone, "update-index", "--add", "--cacheinfo", f"100644,{blob},.rcg/config.yaml")
    tree = git(clone, "write-tree", "--missing-ok").strip()
    return git(clone, "commit-tree", tree, "-p", repository.commit, "-m", "Turn every kind on").strip()


def items_of(repository: str, commit: str, diagnostic: Json) -> list[Json]:
    """The report, and its correction if it has one."""
    place = {"repository": repository, "commit": commit} | {key: diagnostic[key] for key in ("file", "line")}
    items = [place | {"kind": diagnostic["kind"], "claim": diagnostic["message"]}]
    if "corrections" in diagnostic:
        edits = [{key: each[key] for key in ("line", "was", "replacement")} for each in diagnostic["corrections"]]
        items.append(place | {"kind": "correction", "edits": edits})
    return [{"id": hashlib.sha256(json.dumps(item).encode()).hexdigest()[:12]} | item for item in items]


def items_of_change(rcg: Rcg, repository: Repository) -> list[Json]:
    """What its latest commits, as one change, are told by default. Each is labelled at the change's end."""
    line = git(repository.clone, "rev-list", "--first-parent", f"-{COMMITS_IN_A_CHANGE + 1}", repository.commit).split()
    report = rcg(repository.clone, "diff", f"{line[-1]}..{repository.commit}", "--no-cache")
    return [
        items_of(repository.name, repository.commit, diagnostic | {"kind": "change"})[0] | {"base": line[-1]}
        for diagnostic in report["diagnostics"]
        if diagnostic.get("kind") in KINDS and diagnostic["level"] != "note"
    ]


def sample(items: list[Json], size: int, per_repository: int) -> list[Json]:
    """The ids are hashes, so their order is a fixed shuffle."""
    taken: Counter[str] = Counter()
    chosen = []
    for item in sorted(items, key=lambda each: str(each["id"])):
        taken[item["repository"]] += 1
        if taken[item["repository"]] <= per_repository:
            chosen.append(item)
    return chosen[:size]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rcg", type=Path, help="the binary to measure")
    parser.add_argument("clones", type=Path, help="a folder for the repositories; missing ones are fetched")
    parser.add_argument("--sheet", type=Path, help="write the items that need a label here")
    args = parser.parse_args()
    rcg = Rcg(args.rcg.resolve())
    labels = {row["id"]: row["label"] for row in read_rows(FOLDER / "stale_labels.jsonl")}

    items: list[Json] = []
    for each in repositories(args.clones):
        for diagnostic in rcg(each.clone, "check", "--rev", with_every_kind(each), "--no-cache")["diagnostics"]:
            if diagnostic.get("kind") in KINDS and diagnostic["level"] != "note":
                items += items_of(each.name, each.commit, diagnostic)
        items += items_of_change(rcg, each)

    print("| Kind | Raised | Repositories | Sampled | " + " | ".join(label.capitalize() for label in LABELS) + " |")
    print("|---|" + "--:|" * (3 + len(LABELS)))
    sheet: list[Json] = []
    for kind in (*KINDS, "change", "correction"):
        raised = [item for item in items if item["kind"] == kind]
        is_correction = kind == "correction"
        chosen = sample(
            raised, CORRECTIONS if is_correction else REPORTS_PER_KIND, PER_REPOSITORY * (1 + is_correction)
        )
        counts = Counter(labels.get(item["id"], "unlabelled") for item in chosen)
        cells = [len(raised), len({item["repository"] for item in raised}), len(chosen), *(counts[x] for x in LABELS)]
        print(f"| {kind} | " + " | ".join(map(str, cells)) + " |")
        sheet += [item for item in chosen if item["id"] not in labels]
    if args.sheet:
        write_rows(args.sheet, sheet)


if __name__ == "__main__":
    main()
