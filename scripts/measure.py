#!/usr/bin/env python3
"""Measure how often each check is wrong on untouched repositories, and give it the level that it has earned.

docs/measurements.md has the method. Findings without a label in labels.jsonl go to --sheet, for a blind labeller.
"""

import argparse
import sys
import tempfile
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from measuring import ROOT, Json, Rcg, git, read_rows, read_small_corpora, write_files, write_rows
from untouched import CALIBRATION, FOLDER, Repository, repositories

LEVELS = ROOT / "data/levels.txt"
UNEARNED = "Its check is too often wrong to report."
RULE_FILES = [f":(glob)**/{name}" for name in ("AGENTS.md", "CLAUDE.md", "GEMINI.md", "SKILL.md", "*.mdc")] + [
    *(".cursorrules", ".windsurfrules", ".clinerules", ".claude/rules"),
    *(".github/copilot-instructions.md", ".github/instructions"),
]
EDITS_PER_REPOSITORY = 5
ENOUGH_FINDINGS, ENOUGH_REPOSITORIES = 20, 10
MOST_FALSE_TO_BLOCK, MOST_FALSE_TO_REPORT = 1 / 20, 1 / 4
MOST_MISLED_TO_BLOCK, MOST_MISLED_TO_REPORT = 1 / 60, 1 / 30  # of all repositories


@dataclass(frozen=True)
class Found:
    repository: str
    commit: str
    finding: Json
    label: str

    @property
    def could_block(self) -> bool:
        return bool(self.finding["outright"]) and self.finding["severity"] in ("critical", "error")


def at_any_level(report: Json) -> list[Json]:
    """What would weigh in the score if every check were reported."""
    unearned = [lead for lead in report["leads"] if lead["doubt"] == UNEARNED]
    return [f for f in report["findings"] + unearned if f["severity"] != "info"]


def latest_edits(rcg: Rcg, repository: Repository) -> Iterator[tuple[str, Json]]:
    options = ["--first-parent", "--min-parents=1", f"-{EDITS_PER_REPOSITORY}"]
    for commit in git(repository.clone, "rev-list", *options, repository.commit, "--", *RULE_FILES).split():
        yield commit, rcg(repository.clone, "diff", f"{commit}~1..{commit}")


def small_corpora() -> Iterator[tuple[dict[str, str], bool]]:
    """The files of each self-contained case, and whether they hold a conflict."""
    for path in sorted((ROOT / "tests/accuracy").glob("*/reported.jsonl")):
        for case in read_rows(path):
            yield case["files"], case["label"] in ("conflict", "drift")
    for path in sorted((ROOT / "tests/checks/cases").glob("*.txt")):
        for expected, files in read_small_corpora(path):
            yield files, "_" in expected  # only a finding's type has one


def planted(rcg: Rcg) -> Iterator[Found]:
    for files, is_conflict in small_corpora():
        with tempfile.TemporaryDirectory() as folder:
            write_files(Path(folder), files)
            report = rcg(Path(folder), "check", ".", "--leads", "--no-cache")
        yield from (Found("", "", finding, "true" if is_conflict else "false") for finding in at_any_level(report))


def false_share(found: list[Found]) -> float:
    return sum(each.label == "false" for each in found) / max(1, len(found))


def is_measured(found: list[Found]) -> bool:
    return len(found) >= ENOUGH_FINDINGS and len({each.repository for each in found}) >= ENOUGH_REPOSITORIES


def earns(most_false: float, most_misled: float, real: list[Found], cases: list[Found]) -> bool:
    if is_measured(real):
        return false_share(real) <= most_false
    misled = len({each.repository for each in real if each.label == "false"})
    return misled <= most_misled and false_share(real + cases) <= most_false


def section_of(check: str, real: list[Found], cases: list[Found], repository_count: int) -> str:
    real, cases = ([each for each in found if each.finding["check"] == check] for found in (real, cases))
    outright = [each for each in real if each.could_block]
    plain = [each for each in real if not each.could_block]
    reports = earns(MOST_FALSE_TO_REPORT, MOST_MISLED_TO_REPORT * repository_count, real, cases)
    blocks = earns(
        MOST_FALSE_TO_BLOCK,
        MOST_MISLED_TO_BLOCK * repository_count,
        outright,
        [each for each in cases if each.could_block],
    )
    is_ever_outright = any(each.could_block for each in real + cases)
    level = "lead" if not reports else "blocking" if blocks and is_ever_outright else "reported"
    least = 1 - MOST_FALSE_TO_REPORT if reports else 0.5
    confidences = [
        1 - false_share(found) if is_measured(found) else bound
        for found, bound in ((outright, 1 - MOST_FALSE_TO_BLOCK if level == "blocking" else least), (plain, least))
    ]
    return (
        f"[{check}]\n# Outright: {tally(outright)}. Others: {tally(plain)}. Cases: {tally(cases)}.\nlevel: {level}\n"
        f"outright confidence: {min(confidences[0], 0.99):.2f}\nplain confidence: {min(confidences[1], 0.99):.2f}\n"
    )


def tally(found: list[Found]) -> str:
    counts = Counter(each.label for each in found)
    return (
        ", ".join(f"{counts[label]} {label}" for label in ("true", "arguable", "false", "unlabelled") if counts[label])
        or "none"
    )


def write_sheet(path: Path, found: list[Found]) -> None:
    """The two places alone: a labeller learns nothing of the check or its verdict."""
    rows = {
        (each.repository, each.finding["id"]): {
            "repository": each.repository,
            "commit": each.commit,
            "finding": each.finding["id"],
        }
        | {side: {key: each.finding[side][key] for key in ("file", "line", "text")} for side in "ab"}
        for each in found
    }
    write_rows(path, rows.values())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rcg", type=Path, help="the binary to measure")
    parser.add_argument("clones", type=Path, help="a folder for the repositories; missing ones are fetched")
    parser.add_argument("--history", action="store_true", help="also replay each repository's latest rule edits")
    parser.add_argument("--sheet", type=Path, help="write the findings that need a label here")
    parser.add_argument("--write-levels", action="store_true", help="make data/levels.txt from the calibration set")
    args = parser.parse_args()
    rcg = Rcg(args.rcg.resolve())
    folder = CALIBRATION if args.write_levels else FOLDER
    labels = {(row["repository"], row["finding"]): row["label"] for row in read_rows(folder / "labels.jsonl")}

    def labelled(name: str, commit: str, findings: list[Json]) -> list[Found]:
        return [Found(name, commit, f, labels.get((name, f["id"]), "unlabelled")) for f in findings]

    real: list[Found] = []
    in_edits: list[Found] = []
    counts: Counter[str] = Counter()
    for each in repositories(args.clones, folder):
        found = labelled(
            each.name, each.commit, at_any_level(rcg(each.clone, "check", "--rev", each.commit, "--leads"))
        )
        real += found
        blocking = [one for one in found if one.finding["blocking"]]
        counts.update({"repositories": 1, "repositories blocked": bool(blocking)})
        counts["repositories blocked by false findings alone"] += false_share(blocking) == 1
        for commit, report in latest_edits(rcg, each) if args.history else []:
            blocking = labelled(each.name, commit, [f for f in report["findings"]["introduced"] if f["blocking"]])
            in_edits += blocking
            counts.update(
                {"edits": 1, "edits blocked": bool(blocking), "edits with related rules": bool(report["related"])}
            )
            counts["edits blocked by false findings alone"] += false_share(blocking) == 1
            pairs = [to for entry in report["related"] for to in entry["to"]]
            counts["edits that leave a twin"] += any(to["basis"] == "twin" for to in pairs)
            counts["edits with a related rule in text"] += any(to["worth_reading"] for to in pairs)

    print("\n".join(f"{name}: {count}" for name, count in sorted(counts.items())))
    print("pairs at any level:", tally(real))
    print("  of which outright:", tally([each for each in real if each.could_block]))
    print("findings:", tally([each for each in real if "doubt" not in each.finding]))
    print("  of which blocking:", tally([each for each in real if each.finding["blocking"]]))
    unlabelled = [each for each in real + in_edits if each.label == "unlabelled"]
    if args.sheet:
        write_sheet(args.sheet, unlabelled)
    if args.write_levels:
        if unlabelled:
            sys.exit(f"{len(unlabelled)} findings have no label; see --sheet")
        text = LEVELS.read_text(encoding="utf-8")
        listed = {line[1:-1] for line in text.splitlines() if line.startswith("[")}
        cases = list(planted(rcg))
        checks = sorted(listed | {each.finding["check"] for each in real + cases})
        sections = [section_of(check, real, cases, counts["repositories"]) for check in checks]
        LEVELS.write_text("\n".join([text.splitlines()[0] + "\n", *sections]), encoding="utf-8")


if __name__ == "__main__":
    main()
