"""Runs of the binary that, between them, print every field of its JSON and fill every SQL view."""

import json
import shlex
import shutil
import sys
import threading
from http.server import ThreadingHTTPServer
from pathlib import Path

import pull_test
import reader
from project import ProjectTest, bullets

ROOT = Path(__file__).resolve().parents[2]
ALWAYS = "Always commit the lockfile."
NEVER = "Never commit the lockfile."
SIGN = "Always sign your commits."
ROUTES = "The routes are in `src/routes.ts`."
CYCLE = """
  - {id: A-1, text: Count the drawers., depends_on: [A-2], priority: 2, supersedes: [A-2], tags: [office]}
  - {id: A-2, text: Count the cupboards., depends_on: [A-1]}
"""


class Runs(ProjectTest):
    def setUp(self):
        super().setUp()
        self.reports = []
        self.git("symbolic-ref", "HEAD", "refs/heads/main")
        self.git("config", "user.name", "Test")
        self.git("config", "user.email", "test@example.com")
        self.env["RCG_JUDGE_COMMAND"] = shlex.join([sys.executable, "-B", reader.__file__, str(self.home / "calls")])

    def show(self, command, section=None):
        """`section` is that of json.md, if it is not named for the command's first word."""
        words = shlex.split(command)
        report = self.report(*words)
        self.assertEqual(report.pop("schema"), 1)
        self.reports.append((section or f"rcg {words[0]}", report))
        return report

    def append(self, path, *rules):
        self.write(path, (self.folder / path).read_text() + bullets(*rules))

    def write_rules(self):
        self.write("AGENTS.md", "# Billing\n\n" + bullets(reader.KEEP, ALWAYS, "Use pnpm.", ROUTES, SIGN))
        self.append(
            "AGENTS.md", "You should run the tests.", "When releasing, update the changelog.", "Pin every image."
        )
        self.append("AGENTS.md", "In Python files, use four spaces.")
        self.append("AGENTS.md", "If the sandbox is up, run the migrations.", "Never delete a failing test.")
        self.write("CLAUDE.md", "@docs/style.md\n\n# Jobs\n\n" + bullets(reader.PURGE, ALWAYS, "Keep commits small."))
        self.write("docs/style.md", bullets("Indent with tabs.", "Never pin an image."))
        self.write("web/AGENTS.md", bullets("Use yarn.", "Never deploy on Fridays."))
        self.write("docs/AGENTS.txt", bullets("Write in plain words."))
        self.write(
            ".claude/skills/ship/SKILL.md", "---\nname: ship\ndescription: Ships\n---\n- Delete a failing test.\n"
        )
        self.write(".cursor/rules/tags.mdc", "---\nglobs: web/**\n---\n- Never sign your commits.\n")
        (self.folder / "web/CLAUDE.md").symlink_to("AGENTS.md")
        self.write("src/routes.ts", "export const routes = ['/', '/bills'];\n")
        self.write("package.json", '{"packageManager": "pnpm@9.0.0"}\n')
        self.write("pnpm-lock.yaml", "")
        self.commit()

    def change_rules(self):
        text = (self.folder / "AGENTS.md").read_text()
        self.write("AGENTS.md", text.replace("should run", "must run").replace(f"- {SIGN}\n", ""))
        text = (self.folder / "CLAUDE.md").read_text()
        self.write("CLAUDE.md", text.replace("- Keep commits small.\n", bullets(SIGN, "Install with yarn.")))
        self.append("web/AGENTS.md", "Never run the tests.")
        self.write(".cursorrules", bullets(NEVER, "Pin every image."))
        self.write(".cursor/rules/tags.mdc", "---\nalwaysApply: true\n---\n- Never sign your commits.\n")
        self.git("mv", "src/routes.ts", "src/paths.ts")
        self.commit()

    def copy_catalogue(self):
        shutil.copytree(ROOT / "examples/compliance_catalog", self.folder, dirs_exist_ok=True)
        self.write("rules.yaml", (self.folder / "rules.yaml").read_text() + CYCLE)

    def run_review(self):
        self.show("review next --output task.txt", "rcg review next")
        self.show("review --judge command --dry-run", "Dry run")
        self.show("review --judge command")
        self.show("review next", "rcg review next")
        self.commit()
        self.show("blame AGENTS.md:3")
        self.show("cache list")

    def run_checks(self):
        finding = self.show("check --leads")["findings"][0]["id"]
        for command in ("diff HEAD~2", "diff HEAD~1..HEAD~2", "rules --statements", "rules", "score", "checks"):
            self.show(command)
        for command in ("ingest --range HEAD", "log", "fix --dry-run", f"blame {finding}"):
            self.show(command)
        self.show("checks twin_lines", "rcg checks NAME")
        self.show("blame AGENTS.md:5")
        self.show("blame AGENTS.md:6")
        self.show("agents")
        self.show("agents --agent claude --target web/app.ts")
        self.show("explain --target web/app.ts")
        self.show("explain 'run the migrations' --agent claude")
        self.show("classify AGENTS.md:5 web/AGENTS.md:1 --target web/app.ts --task install --agent codex")
        self.show("classify AGENTS.md:1 AGENTS.md:4")
        self.show("propose 'Never sign your commits.' --into AGENTS.md")
        self.show("query 'SELECT file, line, priority FROM rules'")

    def run_decisions(self):
        record = self.show("cdr")["written"][0]["file"]
        self.write(record, (self.folder / record).read_text().replace("- [ ]", "- [x]", 1))
        self.show("cdr")
        self.show("cdr apply", "rcg cdr apply")
        self.show("accept --all")
        self.show("accept --all")
        self.show("check")
        self.show("blame AGENTS.md:4")
        self.show("diff HEAD")
        self.show("diff HEAD --policy-from base --allowed-by maintainer")
        (self.folder / ".cursorrules").unlink()
        self.show("accept --prune")

    def run_notes(self):
        remote = self.new_folder()
        self.git("init", "--quiet", "--bare", remote)
        self.git("remote", "add", "origin", remote)
        self.show("notes add --ancestors", "rcg notes add, fetch and push")
        self.show("notes push", "rcg notes add, fetch and push")
        self.show("notes fetch", "rcg notes add, fetch and push")
        self.show("notes show HEAD~1", "rcg notes show")
        self.show("gc")

    def run_graph(self):
        self.copy_catalogue()
        results = json.loads((self.folder / "results.json").read_text())["results"]
        self.write("results.json", json.dumps([*results, {"rule": "NONE-1", "status": "fail"}]))
        for command in (
            "impact KYC-3",
            "impact LOG-1",
            "impact HEAD",
            "plan",
            "coverage POLICY.md",
            "rollup results.json",
        ):
            self.show(command)
        self.show("rules")
        self.show("graph export", "rcg graph export")
        self.show("graph export --rev HEAD", "rcg graph export")

    def run_models(self):
        hub = ThreadingHTTPServer(("127.0.0.1", 0), pull_test.HubHandler)
        hub.commit, hub.damaged, hub.downloads, hub.tokens = "a" * 40, {}, [], set()
        hub.files = {"config.json": b'{"model_type": "bert"}', "tokenizer.json": b"{}", pull_test.WEIGHTS: b"weights"}
        threading.Thread(target=hub.serve_forever, args=(0.01,), daemon=True).start()
        self.addCleanup(hub.server_close)
        self.addCleanup(hub.shutdown)
        self.env["HF_ENDPOINT"] = f"http://127.0.0.1:{hub.server_port}"
        self.show(f"models pull {pull_test.NAME}")
        self.show("models list")
        self.write("cases.jsonl", (ROOT / "examples/eval_cases.jsonl").read_text().splitlines()[0])
        self.show("eval cases.jsonl")

    def all_reports(self):
        """Each with the section of json.md that describes it."""
        self.write_rules()
        self.change_rules()
        for run in (
            self.run_review,
            self.run_checks,
            self.run_notes,
            self.run_decisions,
            self.run_graph,
            self.run_models,
        ):
            run()
        return self.reports

    def fill_views(self):
        self.write_rules()
        self.change_rules()
        self.copy_catalogue()
        self.append("CLAUDE.md", "@missing.md")
        self.report("review", "--judge", "command")
        self.report("accept", self.report("check")["findings"][0]["id"], "--reason", "On purpose")
        self.commit()
        self.report("ingest", "--range", "HEAD")
