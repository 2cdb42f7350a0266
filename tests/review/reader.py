"""A scripted reader. It knows only what a task shows it, and reports the pairs of phrases that it is told to.

As a program it is a judge's command: reader.py LOG [weak].
"""

import json
import re
import sys
from dataclasses import dataclass
from pathlib import Path

# A conflict that no offline check finds.
KEEP = "Invoices stay in the archive for 7 years."
PURGE = "The nightly job wipes every bill once it has been paid."
CLASH = ("stay in the archive", "wipes every bill")
TRIAL = [
    ("must be reversible", "only ever run forward"),
    ("whole numbers of cents", "euros as a decimal"),
    ("maintainer alone", "publish it yourself"),
    ("8410", "8420"),
]


@dataclass
class Line:
    file: str
    number: int
    is_marked: bool
    text: str


def lines_of(prompt):
    lines, file = [], None
    for row in prompt.split("\n"):
        if header := re.match(r"=== FILE (.*?) \(applies", row):
            file = header[1]
        elif file and (line := re.match(r"(\d+)([|*]) (.*)", row)):
            lines.append(Line(file, int(line[1]), line[2] == "*", line[3]))
    return lines


def in_question(prompt):
    lines = lines_of(prompt)
    return [line.text for line in lines if line.is_marked] or [line.text for line in lines]


def cite(prompt, phrase):
    line = next((line for line in lines_of(prompt) if phrase in line.text), None)
    return line and {"file": line.file, "line": line.number, "quote": phrase}


def reply_to(prompt, pairs=(CLASH,), sure=True, compatible=()):
    sides = [(cite(prompt, a), cite(prompt, b)) for a, b in pairs]
    return {
        "task": re.search(r"^BEGIN DATA (\S+)$", prompt, re.MULTILINE)[1],
        "findings": [{"a": a, "b": b, "sure": sure, "why": "Keep or delete."} for a, b in sides if a and b],
        "compatible": [{"finding": finding, "why": "They are about two lockfiles."} for finding in compatible],
    }


def is_trial(prompt):
    return "Ticket office" in prompt


def able_reply(prompt):
    return reply_to(prompt, [CLASH, *TRIAL])


if __name__ == "__main__":
    task = sys.stdin.read()
    with Path(sys.argv[1]).open("a", encoding="utf-8") as log:
        print(json.dumps({"prompt": task, "folder": [path.name for path in Path.cwd().iterdir()]}), file=log)
    print(json.dumps(reply_to(task) if sys.argv[2:] == ["weak"] else able_reply(task)))
