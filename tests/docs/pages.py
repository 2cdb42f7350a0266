"""The project's Markdown: its pages, and the code blocks, code spans, links and headings in each."""

import re
import shlex
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
FENCE = re.compile(r"^( *)(`{3,})(.*)\n((?:.*\n)*?) *\2$", re.MULTILINE)
SPAN = re.compile(r"(`+)(.+?)\1(?!`)", re.DOTALL)
# tests/reference holds these to the code.
GENERATED = [ROOT / "docs/reference" / name for name in ("commands.md", "settings.md", "json.md", "sql.md", "checks")]


@dataclass(frozen=True)
class Block:
    place: str
    language: str
    tags: dict
    text: str


class Page:
    def __init__(self, path):
        self.path = path
        self.name = str(path.relative_to(ROOT))
        text = path.read_text(encoding="utf-8")
        self.prose = FENCE.sub("", text)
        self.blocks = []
        for fence in FENCE.finditer(text):
            line = text.count("\n", 0, fence.start()) + 1
            language, *tags = shlex.split(fence[3]) or [""]
            self.blocks.append(
                Block(f"{self.name}:{line}", language, dict(tag.split("=", 1) for tag in tags), fence[4])
            )

    def spans(self):
        return [" ".join(span[2].split()) for span in SPAN.finditer(self.prose)]

    def links(self):
        return re.findall(r"\]\(([^)\s]+)\)", SPAN.sub("", self.prose))

    def anchors(self):
        """As GitHub makes them."""
        anchors = []
        for heading in re.findall(r"^#+ (.*)", self.prose, re.MULTILINE):
            anchors.append(re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-"))
        return [f"{each}-{seen}" if (seen := anchors[:i].count(each)) else each for i, each in enumerate(anchors)]


PAGES = [Page(path) for path in sorted([*ROOT.glob("*.md"), *ROOT.glob("packaging/*.md"), *ROOT.glob("docs/**/*.md")])]
WRITTEN = [page for page in PAGES if not any(page.path.is_relative_to(path) for path in GENERATED)]
