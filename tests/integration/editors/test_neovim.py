import pytest
from editors import await_codes, start_neovim, wait_until


@pytest.fixture
def neovim(tmp_path, shop):
    editor = start_neovim(tmp_path, shop)
    yield editor
    editor.close()


def apply_action(neovim, line):
    neovim.current.window.cursor = (line, 0)
    neovim.exec_lua("vim.lsp.buf.code_action({ apply = true })")


def test_typing_fixing_and_accepting(neovim, shop):
    neovim.command("edit CLAUDE.md")
    await_codes(neovim, "CLAUDE.md", ["missing_path"])
    apply_action(neovim, 3)
    await_codes(neovim, "CLAUDE.md", [])
    assert neovim.current.buffer[2] == "- Read `docs/start.md` before you start."

    lead = "- Café 😀 first. "
    neovim.input(f"Go{lead}Never commit the lockfile.<Esc>")
    [ours] = await_codes(neovim, "CLAUDE.md", ["opposite_orders"])
    assert (ours["lnum"], ours["col"]) == (3, len(lead.encode()))
    [theirs] = await_codes(neovim, "AGENTS.md", ["opposite_orders"])
    assert "CLAUDE.md:4" in theirs["message"]

    apply_action(neovim, 4)
    await_codes(neovim, "CLAUDE.md", ["reason_missing"])
    await_codes(neovim, "AGENTS.md", [])
    assert "lockfile" not in (shop / "CLAUDE.md").read_text(encoding="utf-8")


def test_a_new_cursor_rule_has_hover_and_follows_the_disk(neovim, shop):
    file = ".cursor/rules/new.mdc"
    neovim.command(f"edit {file}")
    neovim.current.buffer[:] = ["---", "alwaysApply: true", "---", "- Never commit the lockfile."]
    await_codes(neovim, file, ["opposite_orders"])

    neovim.input("GK")
    wait_until(lambda: len(neovim.windows) == 2, lambda: "no hover")
    assert "Cursor: always loaded" in "\n".join(neovim.windows[1].buffer)

    (shop / "AGENTS.md").unlink()
    await_codes(neovim, file, [])
