"""Repositories and corpora for the benchmark. Each is made from a fixed seed."""

import itertools
import os
import random
import subprocess
from collections.abc import Iterator
from pathlib import Path

ENV = {
    "PATH": os.environ["PATH"],
    "GIT_CONFIG_GLOBAL": os.devnull,
    "GIT_AUTHOR_NAME": "bench",
    "GIT_AUTHOR_EMAIL": "bench@example.invalid",
    "GIT_COMMITTER_NAME": "bench",
    "GIT_COMMITTER_EMAIL": "bench@example.invalid",
}

# Every detector gets its share, and the common words meet in every file.
SHAPES = [
    "Always validate the {0} payload before calling the {1} service.",
    "Never log the {0} token in the {1} handler.",
    "Use `{0}.{1}()` for {2} lookups.",
    "Do not call `{0}_{1}()` directly.",
    "Ask before deleting the {0} table.",
    "Restart the {0} worker without asking.",
    "The {0} timeout is {3} seconds.",
    "Put {0} fixtures in `tests/{1}/`.",
    "Run `make {0}-{1}` after changing the {2} schema.",
    "Prefer {0} streams over {1} buffers.",
    "Log the {0} token when the {1} check fails.",
    "Use pnpm for the {0} package.",
]


def git(folder: Path, *args: str, stdin: bytes = b"") -> str:
    done = subprocess.run(["git", *args], cwd=folder, env=ENV, input=stdin, stdout=subprocess.PIPE, check=True)
    return done.stdout.decode()


def distinct_rules() -> Iterator[str]:
    chance = random.Random(1)
    syllables = ["".join(pair) for pair in itertools.product("bdfgklmnprtvz", "aiou")]
    seen: set[str] = set()
    for shape in itertools.cycle(SHAPES):
        while (rule := shape.format(*("".join(chance.choices(syllables, k=3)) + "x" for _ in range(3)), 30)) in seen:
            pass
        seen.add(rule)
        yield f"- {rule}\n"


def write_corpus(folder: Path, rules: int, nested: bool) -> None:
    """100 rules to a file. Nested files each govern a folder; the others all govern everything."""
    source = distinct_rules()
    for number in range(rules // 100):
        path = folder / (f"packages/p{number}/AGENTS.md" if nested else f".claude/rules/r{number}.md")
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text("".join(itertools.islice(source, 100)))


def change(path: str, text: str) -> str:
    return f"M 100644 inline {path}\ndata {len(text.encode())}\n{text}\n"


def commit(number: int, changes: str) -> str:
    header = f"commit refs/heads/main\ncommitter bench <bench@example.invalid> {1_700_000_000 + number} +0000\n"
    return f"{header}data 7\nchange\n{changes}\n"


def source_path(number: int) -> str:
    return f"src/m{number // 1000}/d{number // 25 % 40}/f{number}.c"


def write_history(folder: Path, files: int, commits: int, more: str = "") -> None:
    """300 rules in three files, and `more`. Each commit edits one source file, and every hundredth adds a rule."""
    chance = random.Random(2)
    source = distinct_rules()
    rules = {path: "".join(itertools.islice(source, 100)) for path in ("AGENTS.md", "CLAUDE.md", "src/m0/AGENTS.md")}
    first = [change(source_path(n), f"{n}\n") for n in range(files)] + [change(*each) for each in rules.items()]
    stream = [commit(0, "".join(first) + more)]
    for number in range(1, commits):
        changes = change(source_path(chance.randrange(files)), f"edit {number}\n")
        if number % 100 == 0:
            path = chance.choice(list(rules))
            rules[path] += next(source)
            changes += change(path, rules[path])
        stream.append(commit(number, changes))
    folder.mkdir()
    git(folder, "init", "-q", "-b", "main")
    git(folder, "fast-import", "--quiet", stdin="".join(stream).encode())
    git(folder, "repack", "-adfq")
    git(folder, "reset", "-q", "--hard")


def write_stale_project(folder: Path, files: int, commits: int) -> None:
    """With 100 packages, and a rule file that the last commit makes false in four ways."""
    package = '{"scripts": {"%s": "x"}, "dependencies": {"react": "%s"}}'
    rules = "- Run `npm run lint`.\n- The client is React 18.\n- Call `loadOrders()`.\n- Read `src/orders.js`.\n"
    more = change("GEMINI.md", rules) + change("src/orders.js", "function loadOrders() {}\n")
    packages = [f"src/m{number}/package.json" for number in range(100)]
    write_history(
        folder, files, commits, more + "".join(change(path, package % ("lint", "18.0.0")) for path in packages)
    )
    for path in packages:
        (folder / path).write_text(package % ("check", "19.0.0"))
    (folder / "src/orders.js").unlink()
    git(folder, "commit", "-qam", "change")
