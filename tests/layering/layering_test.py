"""A module includes only what its CMakeLists.txt declares, and declares only modules that are built before it."""

import re
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
MODULES = re.search(r"foreach\(module ([^)]*)\)", (ROOT / "CMakeLists.txt").read_text())[1].split()

# `onnx` is loaded at run time, so it and the modules that it shares headers with cannot be linked.
HEADERS_ONLY = {"providers": {"onnx"}, "onnx": {"support"}}


def declared(module):
    """The modules that its headers may use, and those that its sources may use."""
    text = (ROOT / "src" / module / "CMakeLists.txt").read_text()
    calls = " ".join(re.findall(r"(?:rcg_module|target_link_libraries)\(([^)]*)\)", text))
    public = " ".join(re.findall(r"PUBLIC(.*?)(?:PRIVATE|$)", calls, re.DOTALL))
    return [set(re.findall(r"\brcg_(\w+)", part)) - {module} for part in (public, calls)]


def includes(folder):
    for file in sorted(folder.rglob("*.[ch]pp")):
        for header in re.findall(r'^#include "(.*)"', file.read_text(), re.MULTILINE):
            yield file.relative_to(ROOT), header


class LayeringTest(unittest.TestCase):
    def test_every_module_is_built_and_described(self):
        self.assertCountEqual(MODULES, [folder.name for folder in (ROOT / "src").iterdir() if folder.is_dir()])
        page = (ROOT / "docs/architecture.md").read_text()
        first_cells = " ".join(re.findall(r"^\| (.*?) \|", page, re.MULTILINE))
        self.assertEqual([module for module in MODULES if f"`{module}`" not in first_cells], [])

    def test_a_module_declares_only_those_before_it(self):
        for position, module in enumerate(MODULES):
            self.assertEqual(declared(module)[1] - set(MODULES[:position]), set(), module)

    def test_a_module_includes_only_the_public_headers_of_those_that_it_declares(self):
        strays = []
        for module in MODULES:
            for top, others in zip(("include/rcg", "src"), declared(module), strict=True):
                allowed = [f"rcg/{name}/" for name in {module, *others, *HEADERS_ONLY.get(module, ())}]
                if top == "src":
                    allowed.append(f"{module}/")
                found = includes(ROOT / top / module)
                strays += [f"{file}: {header}" for file, header in found if not header.startswith(tuple(allowed))]
        self.assertEqual(strays, [])


if __name__ == "__main__":
    unittest.main()
