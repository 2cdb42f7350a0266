import json
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

HOSTILE = "</script><img src=x onerror=\"document.title='broken'\"><b id=injected>&amp;"


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=shutil.which("chromium") or shutil.which("google-chrome"))


@pytest.fixture
def show(browser, tmp_path):
    """Opens a repository's report, offline. Any error, breach of the page's policy or request fails the test."""
    file = tmp_path / "report.html"
    page = browser.new_page(offline=True)
    trouble = []
    page.on("pageerror", trouble.append)
    page.on("console", lambda message: trouble.append(message.text))
    page.on("request", lambda request: request.url == file.as_uri() or trouble.append(request.url))

    def open_report(repo):
        repo.rcg("report", "--html", "-o", file)
        page.goto(file.as_uri())
        return page

    yield open_report
    page.close()
    assert trouble == []


def test_the_incident_is_told_as_check_and_log_tell_it(show, incident):
    findings = json.loads(incident.rcg("check", "--format=json"))["findings"]
    page = show(incident)
    expect(page.locator("header .tag")).to_have_text("fail")
    expect(page.locator(".edge")).to_have_count(len(findings))
    expect(page.locator(".commit h3")).to_have_text("Install the autopilot rule pack")
    page.locator(".history svg").press("ArrowLeft")
    expect(page.locator(".commit h3")).to_have_text("Write down the project's rules")

    first = findings[0]
    card = page.locator(f"#finding-{first['id']}")
    for text in (
        f"{first['a']['file']}:{first['a']['line']}",
        f"{first['b']['file']}:{first['b']['line']}",
        "rule pack",
    ):
        expect(card).to_contain_text(text)
    expect(card.locator(".tag").first).to_have_text("blocks")
    page.get_by_label("Filter the findings").fill(first["id"])
    expect(page.locator(".finding")).to_have_count(1)
    card.get_by_text("Explore a path").click()
    expect(page.locator("#explorer input")).to_have_value(first["witness"])
    expect(page.locator(".contest").first).to_contain_text("Nothing says which rule wins")


def test_links_end_at_their_rules_and_lead_to_the_evidence(show, incident):
    page = show(incident)
    page.locator(".node").first.hover()
    near = [node.bounding_box() for node in page.locator(".node.near").all()]
    ends = [end.bounding_box() for end in page.locator(".edge.near circle").all()]
    assert len(ends) >= 2
    assert {round(box["y"] + box["height"] / 2) for box in ends} == {
        round(box["y"] + box["height"] / 2) for box in near
    }
    page.locator(".node").first.click()
    expect(page.locator(".finding")).to_have_count(len(ends) // 2)


def test_the_explorer_agrees_with_explain(show, repo):
    repo.commit(
        "Start",
        {
            "AGENTS.md": "- Always use pnpm.\n- Always commit the lockfile.\n",
            "legacy/AGENTS.md": "- Never use pnpm.\n",
            "CLAUDE.md": "- Always write docstrings.\n",
            ".cursor/rules/py.mdc": "---\nglobs: *.py\n---\n- Never commit the lockfile.\n",
            "legacy/old.js": "",
            "tools/run.py": "",
        },
    )
    page = show(repo)
    standings = set()
    for target in ("legacy/old.js", "tools/run.py"):
        for agent in ("", "claude", "codex", "cursor"):
            narrowed = [f"--agent={agent}"] if agent else []
            answer = json.loads(repo.rcg("explain", f"--target={target}", "--format=json", *narrowed))
            page.locator("#explorer input").fill(target)
            page.locator("#explorer select").select_option(value=agent)
            loaded = [file["file"] for file in answer["files"] if file["presence"] == "loaded"]
            assert sorted(page.locator(".loaded summary b").all_text_contents()) == loaded
            for standing in ("in_force", "overridden", "disputed"):
                texts = [rule["text"] for rule in answer["rules"] if rule["standing"] == standing]
                assert sorted(page.locator(f".row.{standing} .text").all_text_contents()) == sorted(texts)
            standings |= {rule["standing"] for rule in answer["rules"]}
    assert standings == {"in_force", "overridden", "disputed"}

    page.locator("#explorer input").fill("legacy/old.js")
    expect(page.locator(".contest")).to_contain_text("The first rule wins: its file is deeper")
    page.locator("#explorer input").fill("it's new.c")
    expect(page.locator("#explorer .empty code")).to_have_text("rcg explain --target='it'\\''s new.c' --agent=cursor")


def test_what_is_surest_comes_first_with_its_correction_verdict_and_age(show, repo):
    rules = "- Always commit the lockfile.\n- Always write docstrings.\n- Put every query in `db/old.py`.\n"
    repo.commit("Start", {"AGENTS.md": rules, "db/old.py": "QUERY = 1\n"})
    repo.git("mv", "db/old.py", "db/new.py")
    repo.commit("Differ", {"CLAUDE.md": "- Never commit the lockfile.\n- Never write docstrings.\n"})
    findings = json.loads(repo.rcg("check", "--format=json"))["findings"]
    (dismissed,) = [finding["id"] for finding in findings if "docstrings" in finding["a"]["text"]]
    repo.rcg("review", "compatible", dismissed, "--reason", HOSTILE, "--by", "the team")
    repo.commit("Dismiss", {})
    page = show(repo)
    expect(page.locator(".finding > .bar .tag")).to_have_text(["blocks", "worth a look", "dismissed"])
    blocking, stale, dismissal = page.locator(".finding").all()
    expect(blocking.locator(".age")).to_have_text(["under a day old"] * 2)
    expect(stale.locator("ins")).to_have_text("db/new.py")
    expect(dismissal).to_contain_text("the team found them compatible")
    expect(dismissal).to_contain_text(HOSTILE)
    page.locator("#findings").get_by_role("button", name="1 stale statement").click()
    expect(page.locator(".finding")).to_have_count(2)


def test_costs_are_those_of_the_command_and_skills_unfold(show, repo):
    skills = {f".claude/skills/s{n}/SKILL.md": f"---\ndescription: Task {n}\n---\n- Use tabs.\n" for n in range(30)}
    repo.commit("Start", {"CLAUDE.md": "- Always write docstrings.\n" * 200, **skills})
    (claude,) = json.loads(repo.rcg("agents", "--agent=claude", "--format=json"))["agents"]
    page = show(repo)
    expect(page.locator(".costs tr", has_text="Claude Code").locator("b")).to_have_text(
        f"{claude['tokens']['total']:,}"
    )
    expect(page.locator(".load")).to_have_count(2)
    page.get_by_role("button", name="30 skills").click()
    page.locator("#agents").get_by_role("button", name="Show more").click()
    expect(page.locator(".load")).to_have_count(31)


def test_hostile_text_stays_text(show, repo):
    folder = "<img src=x onerror=alert(1)>"
    rule = f"commit the lockfile named `{HOSTILE}`.\n"
    repo.commit(HOSTILE, {f"{folder}/AGENTS.md": f"# `{HOSTILE}`\n- Always {rule}- Never {rule}"})
    page = show(repo)
    for place in (".commit h3", ".node", ".finding .text", ".row .text"):
        expect(page.locator(place).first).to_contain_text(HOSTILE)
    expect(page.locator(".file h3").first).to_contain_text(folder)
    expect(page.locator("img, #injected")).to_have_count(0)
    expect(page).to_have_title("shop: rule coherence")


def test_a_ban_by_heading_is_marked_as_one(show, repo):
    repo.commit(
        "Start", {"AGENTS.md": "## Never\n- Commit the lockfile\n", "CLAUDE.md": "- Always commit the lockfile.\n"}
    )
    expect(show(repo).locator(".node:has(.ban)")).to_contain_text("must not Commit the lockfile")


def test_an_empty_project_has_a_page_too(show, repo):
    page = show(repo)
    expect(page.locator("#diagnostics")).to_contain_text("found no rule files")


def test_it_fits_a_phone(show, incident):
    page = show(incident)
    page.set_viewport_size({"width": 375, "height": 700})
    page.reload()
    expect(page.locator(".curve")).to_have_count(1)
    assert page.evaluate("() => document.documentElement.scrollWidth") == 375
