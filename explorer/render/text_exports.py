"""Saves a view as plain text, as a still page, or as a picture of the terminal."""

import io
from collections.abc import Callable, Sequence
from html import escape
from pathlib import Path

from rich.console import Console

from explorer.render.exports import Form
from explorer.render.html import to_html
from explorer.render.terminal import renderable
from explorer.toolchain.outputs import save
from explorer.views.document import Block, plain_text

_TEXT_WIDTH = 10_000


def text_form(blocks: Callable[[], Sequence[Block]]) -> Form:
    """A view and the explanation beside it, as plain text or as a still page."""

    def write(path: Path) -> None:
        text = (_page if path.suffix.lower() == ".html" else _plain)(blocks())
        save(path, text.encode(errors="replace"), ())

    return Form("this view and its explanation", (".txt", ".html"), write)


def screen_form(svg: str) -> Form:
    def write(path: Path) -> None:
        save(path, svg.encode(errors="replace"), ())

    return Form("the screen", (".svg", ".screen.svg"), write)


def _page(blocks: Sequence[Block]) -> str:
    title = next((block for block in blocks if isinstance(block, tuple)), ())
    return (
        f'<!DOCTYPE html>\n<meta charset="utf-8">\n<title>{escape(plain_text(title))}</title>\n'
        f'<body style="font-family:monospace">{to_html(blocks)}</body>\n'
    )


def _plain(blocks: Sequence[Block]) -> str:
    console = Console(file=(text := io.StringIO()), width=_TEXT_WIDTH, color_system=None)
    console.print(renderable(blocks))
    return "".join(row.rstrip() + "\n" for row in text.getvalue().splitlines())
