"""A small repository, and editors that are set up by the code blocks of docs/reference/servers.md."""

import os
import re
import subprocess
import time
from pathlib import Path

import pynvim

PAGE = Path(__file__).resolve().parents[3] / "docs/reference/servers.md"
PATIENCE_SECONDS = 60


def snippet(language):
    return re.search(rf"```{language} [^\n]*\n(.*?)```", PAGE.read_text(encoding="utf-8"), re.DOTALL)[1]


def make_shop(folder):
    """Its AGENTS.md asks for the lockfile, and its CLAUDE.md names a file that has since been renamed."""

    def commit():
        git("add", "--all")
        git("-c", "user.name=Test", "-c", "user.email=test@example.invalid", "commit", "--no-gpg-sign", "-qm", "Work")

    def git(*arguments):
        subprocess.run(["git", *arguments], cwd=folder, check=True)

    files = {
        "AGENTS.md": "# Shop\n\n- Always commit the lockfile.\n",
        "CLAUDE.md": "# Working on the shop\n\n- Read `docs/setup.md` before you start.\n",
        "docs/setup.md": "How to set up the shop\n",
        "src/main.js": "main()\n",
    }
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, encoding="utf-8")
    git("init", "--quiet")
    commit()
    git("mv", "docs/setup.md", "docs/start.md")
    commit()
    return folder


def own_home(home):
    return {f"XDG_{part}_HOME": str(home / part.lower()) for part in ("CONFIG", "DATA", "STATE", "CACHE")}


def start_neovim(home, folder):
    init = home / "init.lua"
    init.write_text(snippet("lua"), encoding="utf-8")
    os.environ.update(own_home(home))
    editor = pynvim.attach("child", argv=["nvim", "--embed", "--headless", "-n", "-u", str(init)])
    editor.chdir(str(folder))
    return editor


def wait_until(condition, explain):
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not condition():
        assert time.monotonic() < deadline, explain()
        time.sleep(0.05)


def await_codes(editor, file, codes):
    """Neovim's diagnostics for the file, once they have these codes."""

    def shown():
        return editor.exec_lua("return vim.diagnostic.get(vim.fn.bufadd(...))", file)

    wait_until(lambda: sorted(each["code"] for each in shown()) == codes, shown)
    return sorted(shown(), key=lambda each: each["code"])
