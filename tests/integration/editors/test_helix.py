"""Helix has no headless mode, so it runs in a terminal whose screen is read."""

import contextlib
import os

import pexpect
import pyte
from editors import own_home, snippet, wait_until


def test_typing_hover_and_a_quick_fix(tmp_path, shop):
    settings = tmp_path / "config" / "helix" / "languages.toml"
    settings.parent.mkdir(parents=True)
    settings.write_text(snippet("toml"), encoding="utf-8")
    screen = pyte.Screen(200, 30)
    stream = pyte.ByteStream(screen)
    environment = os.environ | own_home(tmp_path) | {"TERM": "xterm-256color"}

    with pexpect.spawn("hx", ["CLAUDE.md"], cwd=shop, env=environment, dimensions=(30, 200)) as helix:

        def shown():
            with contextlib.suppress(pexpect.TIMEOUT):
                while True:
                    stream.feed(helix.read_nonblocking(65536, 0.1))
            return "\n".join(screen.display)

        def press(keys, expected):
            helix.send(keys)
            wait_until(lambda: expected in shown(), shown)

        press("", "●")
        press("3G a", "Change “docs/setup.md” to “docs/start.md”")
        press("\r", "- Read `docs/start.md` before you start.")
        press("o", "INS")
        press("Never commit the lockfile.", "Never commit the lockfile.")
        press("\x1b", "NOR")
        press("b", "Conflicts with “Always commit the lockfile.” (AGENTS.md:3)")
        press(" k", "Claude Code")
