#!/usr/bin/env python3
"""Rebuild the rule-file histories that score.py measures on, from their pinned upstream commits.

Each becomes NAME.bundle. The text in them belongs to its authors and is not part of rcg.
"""

import argparse
import subprocess
import tempfile
from pathlib import Path

from measuring import ENV, ROOT, Json, read_rows


def git(folder: Path, *args: str, stdin: bytes = b"") -> bytes:
    return subprocess.run(["git", *args], cwd=folder, env=ENV, input=stdin, stdout=subprocess.PIPE, check=True).stdout


def rebuild(corpus: Json, url: str, folder: Path, bundle: Path) -> None:
    git(folder, "init", "-q", "--bare")
    git(folder, "remote", "add", "origin", url)
    git(folder, "fetch", "-q", "--depth=1", "--filter=blob:none", "origin", *(c["id"] for c in corpus["commits"]))
    paths: set[str] = set()
    parent: list[str] = []
    for commit in corpus["commits"]:
        paths = (paths | set(commit.get("add", []))) - set(commit.get("drop", []))
        entries = git(folder, "ls-tree", "-z", commit["id"], "--", *sorted(paths)) if paths else b""
        # Reading the blobs fetches them.
        git(folder, "cat-file", "--batch", stdin=b"".join(e.split()[2] + b"\n" for e in entries.split(b"\0") if e))
        git(folder, "read-tree", "--empty")
        git(folder, "update-index", "-z", "--index-info", stdin=entries)
        tree = git(folder, "write-tree").decode().strip()
        parent = ["-p", git(folder, "commit-tree", tree, *parent, "-m", commit["id"]).decode().strip()]
    git(folder, "update-ref", "refs/heads/main", parent[1])
    git(folder, "bundle", "create", "-q", str(bundle), "main")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", help="the corpora to rebuild (default: all)")
    parser.add_argument("--into", type=Path, default=ROOT / "build-corpora")
    parser.add_argument("--url", help="a mirror to fetch from instead, for a single corpus")
    args = parser.parse_args()
    args.into.mkdir(parents=True, exist_ok=True)
    for corpus in read_rows(ROOT / "tests/accuracy/corpora.jsonl"):
        bundle = args.into.resolve() / f"{corpus['name']}.bundle"
        if bundle.exists() or (args.names and corpus["name"] not in args.names):
            continue
        print(corpus["name"], flush=True)
        with tempfile.TemporaryDirectory() as scratch:
            rebuild(corpus, args.url or corpus["url"], Path(scratch), bundle)


if __name__ == "__main__":
    main()
