"""Usage: picture.py FILE. Paints the screen that a real Neovim sends to its user interface."""

import sys
import tempfile
from pathlib import Path

from editors import await_codes, make_shop, start_neovim
from PIL import Image, ImageDraw, ImageFont

COLUMNS, ROWS = 96, 17
CELL_WIDTH, CELL_HEIGHT, MARGIN = 12, 26, 10
FONT_SIZE = 20


def stage(editor):
    editor.command("set number signcolumn=yes noshowmode noruler")
    editor.command("edit AGENTS.md | 10split CLAUDE.md")
    editor.current.buffer.append("- Keep changes small. Never commit the lockfile.")
    await_codes(editor, "CLAUDE.md", ["missing_path", "opposite_orders"])
    await_codes(editor, "AGENTS.md", ["opposite_orders"])


def screen_of(editor):
    """Rows of cells, each its text and its highlight."""
    cells = [[(" ", 0)] * COLUMNS for _ in range(ROWS)]
    highlights = {}

    def on_notification(name, events):
        if name == "drawn":
            editor.stop_loop()
            return
        for kind, *calls in events:
            for call in calls:
                if kind == "default_colors_set":
                    highlights[0] = {"foreground": call[0], "background": call[1]}
                elif kind == "hl_attr_define":
                    highlights[call[0]] = call[1]
                elif kind == "grid_line":
                    _, row, column, runs, *_ = call
                    highlight = 0
                    for text, *rest in runs:
                        highlight = rest[0] if rest else highlight
                        repeats = rest[1] if len(rest) > 1 else 1
                        cells[row][column : column + repeats] = [(text, highlight)] * repeats
                        column += repeats

    def show():
        editor.ui_attach(COLUMNS, ROWS, rgb=True, ext_linegrid=True)
        editor.command("resize 11")
        editor.current.window.cursor = (4, 22)
        editor.exec_lua("vim.diagnostic.open_float({ border = 'single', max_width = 64, close_events = {} })")
        editor.command(f"redraw! | call timer_start(500, {{-> rpcnotify({editor.channel_id}, 'drawn')}})")

    editor.run_loop(None, on_notification, show)
    return [[(text, highlights[0] | highlights[number]) for text, number in row] for row in cells]


def paint(screen):
    fonts = [ImageFont.truetype(f"DejaVuSansMono{weight}.ttf", FONT_SIZE) for weight in ("", "-Bold")]
    size = (COLUMNS * CELL_WIDTH + 2 * MARGIN, (ROWS - 1) * CELL_HEIGHT + 2 * MARGIN)
    image = Image.new("RGB", size, f"#{screen[-1][0][1]['background']:06x}")
    pen = ImageDraw.Draw(image)
    # The last row is the empty command line.
    for row, cells in enumerate(screen[:-1]):
        for column, (text, look) in enumerate(cells):
            x, y = MARGIN + column * CELL_WIDTH, MARGIN + row * CELL_HEIGHT
            ink, paper = (f"#{look[part]:06x}" for part in ("foreground", "background"))
            if look.get("reverse"):
                ink, paper = paper, ink
            pen.rectangle((x, y, x + CELL_WIDTH - 1, y + CELL_HEIGHT - 1), paper)
            pen.text((x, y + 1), text, ink, fonts[bool(look.get("bold"))])
            if look.get("underline"):
                line = f"#{look.get('special', look['foreground']):06x}"
                pen.rectangle((x, y + CELL_HEIGHT - 3, x + CELL_WIDTH - 1, y + CELL_HEIGHT - 2), line)
    return image


def main():
    target = Path(sys.argv[1]).resolve()
    with tempfile.TemporaryDirectory() as folder:
        editor = start_neovim(Path(folder), make_shop(Path(folder) / "shop"))
        try:
            stage(editor)
            paint(screen_of(editor)).quantize(128).save(target, optimize=True)
        finally:
            editor.close()


if __name__ == "__main__":
    main()
