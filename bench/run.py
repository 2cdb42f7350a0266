#!/usr/bin/env python3
"""Time an rcg binary side by side with git and with other linters. docs/measurements.md describes each part."""

import argparse
import json
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from workloads import ENV, distinct_rules, git, write_corpus, write_history, write_stale_project

sys.path.append(str(Path(__file__).resolve().parent.parent / "scripts"))
from measuring import ROOT
from untouched import repositories

EVERY_STALE_KIND = "diagnostics: {stale_fact: warning, missing_path: warning, missing_script: warning}\n"
STAGED = ["git", "diff", "--cached", "--name-only"]
# In a network namespace of their own, the other linters can reach nothing. rcg pays for one too.
OFFLINE = ["unshare", "--map-root-user", "--net"]


@dataclass
class Cost:
    seconds: float
    megabytes: float


def measure(command: list[str], folder: Path) -> Cost:
    start = time.perf_counter()
    environment = ENV | {"HOME": str(folder), "XDG_CACHE_HOME": str(folder / ".cache")}
    child = subprocess.Popen(command, cwd=folder, env=environment, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    _, status, usage = os.wait4(child.pid, 0)
    seconds = time.perf_counter() - start
    child.returncode = os.waitstatus_to_exitcode(status)
    if child.returncode not in (0, 1):
        sys.exit(f"{' '.join(command)} exited {child.returncode} in {folder}")
    return Cost(seconds, usage.ru_maxrss / 1024)


def in_turns(folder: Path, commands: list[list[str]], runs: int, prepare: Callable[[], object]) -> list[float]:
    """The median seconds of each command. They take turns, so that a busy moment costs them all alike."""
    times: list[list[float]] = [[] for _ in commands]
    for _ in range(runs):
        for command, taken in zip(commands, times, strict=True):
            prepare()
            taken.append(measure(command, folder).seconds)
    return [statistics.median(taken) for taken in times]


def report(work: str, pairs: list[tuple[float, float]], target: str) -> None:
    ours, theirs = (statistics.median(side) * 1000 for side in zip(*pairs, strict=True))
    ratios = sorted(a / b for a, b in pairs)
    spread = f" ({ratios[0]:.3g} to {ratios[-1]:.3g})" if len(ratios) > 1 else ""
    print(
        f"| {work} | {ours:.1f} ms | {theirs:.1f} ms | {statistics.median(ratios):.3g}{spread} | {target} |", flush=True
    )


def report_rivals(subject: str, times: list[list[float]], target: str) -> None:
    report(f"Cold `check` of a {subject}, against agnix", [(cold, agnix) for cold, agnix, _, _ in times], target)
    report("The same, against skillsaw", [(cold, skillsaw) for cold, _, skillsaw, _ in times], target)
    report("Warm, against agnix", [(warm, agnix) for _, agnix, _, warm in times], "")


def forget(repository: Path) -> None:
    shutil.rmtree(repository / ".git/rcg", ignore_errors=True)


@dataclass
class Bench:
    rcg: str
    scratch: Path
    corpora: list[Path]
    rivals: Path | None
    baseline: Path | None
    clones: Path | None

    def hook_without_rules(self, repository: Path) -> tuple[float, float]:
        (repository / "unrelated.c").write_text("\n")
        git(repository, "add", "-f", "unrelated.c")
        measure([self.rcg, "hook", "run"], repository)
        ours, theirs = in_turns(repository, [[self.rcg, "hook", "run"], STAGED], 21, lambda: None)
        git(repository, "rm", "-qf", "unrelated.c")
        return ours, theirs

    def one_rule(self, repository: Path) -> list[float]:
        """Each run meets a rule that the store has not seen, in the file with the most rules."""
        listing = subprocess.run(
            [self.rcg, "rules", "--rev", "HEAD", "--format", "json"],
            cwd=repository,
            env=ENV,
            stdout=subprocess.PIPE,
            check=False,
        )
        name = statistics.mode(rule["file"] for rule in json.loads(listing.stdout)["rules"])
        path, rules = repository / name, distinct_rules()
        text = path.read_bytes()

        def stage() -> None:
            path.write_bytes(text + b"\n\n" + next(rules).encode())
            git(repository, "add", "-u")

        times = in_turns(repository, [[self.rcg, "hook", "run"], [self.rcg, "diff", "--staged"], STAGED], 7, stage)
        git(repository, "reset", "-q", "--hard")
        return times

    def hook(self) -> None:
        report("Hook, no rule file staged", [self.hook_without_rules(each) for each in self.corpora], "2")
        times = [self.one_rule(each) for each in self.corpora]
        report("Hook, one rule added", [(hook, base) for hook, _, base in times], "8")
        report("`diff --staged`, one rule added", [(diff, base) for _, diff, base in times], "")

    def large(self) -> None:
        write_history(self.scratch / "large", 100_000, 1)
        report("Hook, no rule file staged, 100,000 files", [self.hook_without_rules(self.scratch / "large")], "2")

    def facts(self) -> None:
        if self.baseline is None:
            print("| `check` among 100,000 files: needs --baseline | | | | |")
            return
        ours, theirs = self.scratch / "facts", self.scratch / "facts-baseline"
        # Each needs a store of its own.
        for folder in (ours, theirs):
            write_stale_project(folder, 100_000, 3000)
        (ours / ".rcg").mkdir()
        (ours / ".rcg/config.yaml").write_text(EVERY_STALE_KIND)
        git(ours, "add", ".rcg")
        git(ours, "commit", "-qm", "change")
        for arguments in (["check"], ["check", "--rev", "HEAD"]):
            runs = [(self.rcg, ours), (str(self.baseline), theirs)]
            forget(ours)
            forget(theirs)
            cold, *warm = ([measure([rcg, *arguments], folder).seconds for rcg, folder in runs] for _ in range(8))
            first, second = map(statistics.median, zip(*warm, strict=True))
            report(f"Warm `{' '.join(arguments)}`, 100,000 files", [(first, second)], "2")
            report("The same, cold", [(cold[0], cold[1])], "")

    def against_rivals(self, repository: Path, runs: int) -> list[float]:
        """The seconds of a cold `check`, of agnix, of skillsaw, and of a warm `check`."""
        assert self.rivals is not None
        ours = [*OFFLINE, self.rcg, "check"]
        agnix = [*OFFLINE, str(self.rivals / "agnix"), "."]
        # A repository can bring rules of its own for skillsaw, which are code.
        skillsaw = [*OFFLINE, str(self.rivals / "skillsaw"), "lint", "--no-custom-rules", "."]

        def clean() -> None:
            forget(repository)
            git(repository, "clean", "-qdfx")

        cold = in_turns(repository, [ours, agnix], runs, clean) + in_turns(repository, [skillsaw], 1, clean)
        measure(ours, repository)
        return cold + in_turns(repository, [ours], runs, lambda: None)

    def cold(self) -> None:
        if self.rivals is None:
            print("| Cold `check`: needs --rivals | | | | |")
            return
        report_rivals("corpus", [self.against_rivals(each, 5) for each in self.corpora], "1")

    def whole(self) -> None:
        if self.rivals is None or self.clones is None:
            print("| `check` of whole repositories: needs --rivals and --clones | | | | |")
            return
        times, hooks = [], []
        for each in repositories(self.clones, ROOT / "bench"):
            # A mirror may lack a repository's largest files, and git then checks out the rest.
            checkout = ["git", "checkout", "-qB", "pinned", each.commit]
            subprocess.run(checkout, cwd=each.clone, env=ENV, stderr=subprocess.DEVNULL, check=False)
            times.append(self.against_rivals(each.clone, 3))
            hooks.append(self.hook_without_rules(each.clone))
        report_rivals("whole repository", times, "")
        report("Hook in a whole repository, no rule file staged", hooks, "2")

    def log(self) -> None:
        repository = self.scratch / "history"
        write_history(repository, 2000, 10_000)
        commands = [["git", "log", "--raw"], [self.rcg, "log"]]
        theirs, ours = in_turns(repository, commands, 3, lambda: forget(repository))
        report("`log`, cold", [(ours, theirs)], "3")
        theirs, ours = in_turns(repository, commands, 5, lambda: None)
        report("`log`, warm", [(ours, theirs)], "1")
        whole = (repository / ".git/rcg/store.db").stat().st_size
        forget(repository)
        measure([self.rcg, "check", "--rev", "HEAD"], repository)
        one = (repository / ".git/rcg/store.db").stat().st_size
        print(
            f"| Store: one snapshot, and each further one | {one // 1024} KiB | {(whole - one) // 99 // 1024} KiB | | |"
        )

    def scale(self) -> None:
        for nested in (False, True):
            last = None
            for rules in (1000, 10_000, 100_000):
                folder = self.scratch / f"rules-{rules}-{nested}"
                write_corpus(folder, rules, nested)
                costs = []
                for _ in range(3 if rules == 100_000 else 5):
                    shutil.rmtree(folder / ".cache", ignore_errors=True)
                    costs.append(measure([self.rcg, "check", "."], folder))
                cost = min(costs, key=lambda each: each.seconds)
                step = f"{cost.seconds / last.seconds:.1f}" if last else ""
                scope = "a folder each" if nested else "one scope"
                # A child's peak includes this script's own memory, which hides a small one.
                memory = f"{cost.megabytes:.0f} MB" if rules == 100_000 else ""
                print(
                    f"| {rules:,} rules, {scope} | {cost.seconds:.2f} s | {memory} | {step} | 10; 250 MB |", flush=True
                )
                last = cost


def main() -> None:
    parts = ["hook", "large", "facts", "cold", "whole", "log", "scale"]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rcg", type=Path, help="the binary to measure")
    parser.add_argument("--parts", nargs="+", choices=parts, default=parts)
    parser.add_argument("--corpora", type=Path, default=ROOT / "build-corpora", help="a folder of NAME.bundle files")
    parser.add_argument("--rivals", type=Path, help="the bin folder of a venv with agnix and skillsaw")
    parser.add_argument("--clones", type=Path, help="a folder that has, or is to get, those of bench/repositories.tsv")
    parser.add_argument("--baseline", type=Path, help="release 0.1.0, which checks only paths and scripts")
    args = parser.parse_args()

    cases = (ROOT / "tests/accuracy/core/planted.jsonl").read_text(encoding="utf-8").splitlines()
    names = sorted({json.loads(line)["corpus"] for line in cases}) if {"hook", "cold"} & set(args.parts) else []
    with tempfile.TemporaryDirectory() as folder:
        scratch = Path(folder)
        for name in names:
            git(scratch, "clone", "-q", "-b", "main", str(args.corpora.resolve() / f"{name}.bundle"), name)
        rivals, baseline = (path and path.resolve() for path in (args.rivals, args.baseline))
        bench = Bench(
            str(args.rcg.resolve()), scratch, [scratch / name for name in names], rivals, baseline, args.clones
        )
        print("| Work | rcg | Yardstick | Ratio | Target, at most |\n|---|---|---|---|---|")
        for part in args.parts:
            getattr(bench, part)()


if __name__ == "__main__":
    main()
