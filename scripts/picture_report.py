#!/usr/bin/env python3
"""Make docs/images/report.png: the HTML report on examples/other_words, after a few more commits.

Run it with build-tools/web/bin/python, which `scripts/integration.sh web` installs along with Chromium.
"""

import argparse
import os
import shutil
import subprocess
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
WIDTH = 1200


def commit(project: Path, date: str, subject: str, additions: dict[str, str]) -> None:
    for name, text in additions.items():
        (project / name).parent.mkdir(parents=True, exist_ok=True)
        with (project / name).open("a", encoding="utf-8") as file:
            file.write(text)
    dates = {f"GIT_{role}_DATE": f"{date}T12:00:00Z" for role in ("AUTHOR", "COMMITTER")}
    env = {**os.environ, **dates, "GIT_CONFIG_GLOBAL": os.devnull}
    git = ["git", "-c", "user.name=Example", "-c", "user.email=example@example.invalid"]
    for arguments in (["init", "--quiet"], ["add", "--all"], ["commit", "--quiet", "--message", subject]):
        subprocess.run([*git, *arguments], cwd=project, env=env, check=True)


def make_project(project: Path) -> None:
    example = ROOT / "examples" / "other_words"
    shutil.copytree(example, project, ignore=shutil.ignore_patterns(".rcg"))
    sources = {f"{part}/main.py": f"PART = {part!r}\n" for part in ("collector", "planner", "dashboard", "field")}
    rules = {"AGENTS.md": "- Always commit the lockfile.\n- Put every watering limit in `planner/main.py`.\n"}
    commit(project, "2026-01-12", "Write down the rules", sources | rules)
    shutil.copytree(example / ".rcg", project / ".rcg")
    # One verdict leaves room for the other kinds of finding.
    for record in sorted(project.glob(".rcg/review/conflict-*"))[1:]:
        record.unlink()
    commit(project, "2026-05-04", "Have the rules read", {})
    commit(project, "2026-08-20", "Keep diffs small", {"CLAUDE.md": "- Never commit the lockfile.\n"})
    (project / "planner/main.py").rename(project / "planner/nightly.py")
    commit(project, "2026-09-14", "Name the planner for its job", {})


def main() -> None:
    from playwright.sync_api import sync_playwright  # type: ignore[import-not-found, unused-ignore]

    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rcg", type=Path, default=ROOT / "build" / "rcg")
    rcg = parser.parse_args().rcg.resolve()
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        project, report = Path(folder, "greenhouse"), Path(folder, "report.html")
        make_project(project)
        subprocess.run([rcg, "report", "--output", report], cwd=project, check=True)
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium") or shutil.which("google-chrome"))
        page = browser.new_page(viewport={"width": WIDTH, "height": 800}, device_scale_factor=1.5)
        page.goto(report.as_uri())
        end = page.locator("#agents").bounding_box()
        area = {"x": 0, "y": 0, "width": WIDTH, "height": end["y"] + end["height"] + 12}
        page.screenshot(path=ROOT / "docs" / "images" / "report.png", full_page=True, clip=area)


if __name__ == "__main__":
    main()
