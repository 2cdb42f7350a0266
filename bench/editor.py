#!/usr/bin/env python3
"""Compare what `rcg lsp` spends on an edit with a cold `rcg check`. Exits 1 if it is a fifth or more."""

import argparse
import json
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from workloads import ENV, distinct_rules, git

TARGET = 0.2


@dataclass
class Cost:
    seconds: float
    processor_seconds: float  # with those of the programs that it ran
    megabytes: float


def finish(child: subprocess.Popen[bytes], start: float) -> Cost:
    _, status, usage = os.wait4(child.pid, 0)
    child.returncode = os.waitstatus_to_exitcode(status)
    if child.returncode not in (0, 1):
        sys.exit(f"rcg exited {child.returncode}")
    return Cost(time.perf_counter() - start, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024)


def cold_check(rcg: str, repository: Path) -> Cost:
    shutil.rmtree(repository / ".git/rcg", ignore_errors=True)
    start = time.perf_counter()
    return finish(subprocess.Popen([rcg, "check"], cwd=repository, env=ENV, stdout=subprocess.DEVNULL), start)


def session(rcg: str, file: Path, edits: int) -> Cost:
    """Opens the file and adds a new rule to its middle, again and again. The seconds are those of the median edit."""
    server = subprocess.Popen([rcg, "lsp"], env=ENV, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
    requests, replies = server.stdin, server.stdout
    assert requests and replies

    def send(**message: Any) -> None:
        body = json.dumps({"jsonrpc": "2.0", **message}).encode()
        requests.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
        requests.flush()

    def await_diagnostics(version: int) -> None:
        while True:
            length = int(replies.readline().split()[1])
            replies.readline()
            if json.loads(replies.read(length)).get("params", {}).get("version") == version:
                return

    text = file.read_text(encoding="utf-8")
    middle = text.rfind("\n- ", 0, len(text) // 2) + 1 or len(text)
    send(id=1, method="initialize", params={"capabilities": {}})
    send(method="textDocument/didOpen", params={"textDocument": {"uri": file.as_uri(), "version": 0, "text": text}})
    await_diagnostics(0)
    times = []
    for version, rule in zip(range(1, edits + 1), distinct_rules(), strict=False):
        start = time.perf_counter()
        send(
            method="textDocument/didChange",
            params={
                "textDocument": {"uri": file.as_uri(), "version": version},
                "contentChanges": [{"text": text[:middle] + rule + text[middle:]}],
            },
        )
        await_diagnostics(version)
        times.append(time.perf_counter() - start)
    send(id=2, method="shutdown")
    send(method="exit")
    return replace(finish(server, 0), seconds=statistics.median(times or [0]))


def largest_rule_file(rcg: str, repository: Path) -> Path:
    listing = subprocess.run(
        [rcg, "rules", "--format", "json"], cwd=repository, env=ENV, capture_output=True, check=False
    )
    files: set[Path] = {repository / rule["file"] for rule in json.loads(listing.stdout)["rules"]}
    return max(files, key=lambda file: file.stat().st_size)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rcg", type=Path, help="the binary to measure")
    parser.add_argument("corpus", type=Path, help="a git bundle or repository, which is cloned")
    parser.add_argument("--edits", type=int, default=30, help="in each session")
    parser.add_argument("--runs", type=int, default=5)
    args = parser.parse_args()
    rcg = str(args.rcg.resolve())

    with tempfile.TemporaryDirectory() as folder:
        branch = ["-b", "main"] if args.corpus.is_file() else ["--shared"]
        git(Path(folder), "clone", "-q", *branch, str(args.corpus.resolve()), "corpus")
        repository = Path(folder) / "corpus"
        file = largest_rule_file(rcg, repository)
        print(f"Editing {file.relative_to(repository)}, {file.stat().st_size:,} bytes\n")
        # They take turns, so that a busy moment costs them all alike.
        runs = [
            (cold_check(rcg, repository), session(rcg, file, 0), session(rcg, file, args.edits))
            for _ in range(args.runs)
        ]

    rows = {
        "Processor time": [
            ((edited.processor_seconds - opened.processor_seconds) / args.edits, cold.processor_seconds)
            for cold, opened, edited in runs
        ],
        "Time to the answer": [(edited.seconds, cold.seconds) for cold, _, edited in runs],
    }
    print("| Measure | An edit | Cold `check` | Ratio |\n|---|--:|--:|--:|")
    ratios = []
    for name, pairs in rows.items():
        edit, check = (statistics.median(side) for side in zip(*pairs, strict=True))
        ratios.append(edit / check)
        print(f"| {name} | {edit * 1000:.1f} ms | {check * 1000:.1f} ms | {edit / check:.3f} |")
    _, opened, edited = runs[-1]
    print(f"\nPeak memory: {opened.megabytes:.1f} MB on opening, {edited.megabytes:.1f} MB after {args.edits} edits")
    return 0 if max(ratios) < TARGET else 1


if __name__ == "__main__":
    sys.exit(main())
