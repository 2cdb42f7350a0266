"""Whatever the docs point to in this project is there."""

import re
import unittest

from pages import PAGES, ROOT, WRITTEN


def resolved_links(page):
    for link in page.links():
        if not re.match(r"\w+://", link):
            target, _, anchor = link.partition("#")
            yield link, (page.path.parent / target).resolve() if target else page.path, anchor


class LinksTest(unittest.TestCase):
    maxDiff = None

    def test_each_link_leads_to_a_file_and_a_heading(self):
        anchors = {page.path: page.anchors() for page in PAGES}
        broken = [
            f"{page.name}: {link}"
            for page in PAGES
            for link, target, anchor in resolved_links(page)
            if not target.exists() or anchor not in ["", *anchors.get(target, [])]
        ]
        self.assertEqual(broken, [])

    def test_each_page_and_picture_is_linked_from_another_page(self):
        linked = {target for page in PAGES for _, target, _ in resolved_links(page) if target != page.path}
        self.assertEqual([path for path in (ROOT / "docs").rglob("*.*") if path not in linked], [])

    def test_each_source_file_and_script_that_a_page_names_exists(self):
        # Other folders, such as docs/ and src/ by themselves, also stand for those of a user's project.
        modules = "|".join(folder.name for folder in (ROOT / "src").iterdir() if folder.is_dir())
        ours = rf"(?:bench|cmake|data|examples|include|packaging|scripts|tests|src/(?:{modules}))/[a-z0-9_./-]+(?= |$)"
        named = {
            (page.name, path)
            for page in WRITTEN
            for text in [*page.spans(), *(block.text for block in page.blocks if block.language == "sh")]
            for path in re.findall(rf"(?<!\S){ours}", text, re.MULTILINE)
        }
        self.assertIn(("README.md", "scripts/setup.sh"), named)
        self.assertEqual([each for each in sorted(named) if not (ROOT / each[1]).exists()], [])


if __name__ == "__main__":
    unittest.main()
