"""A grid of character cells to draw on."""

import unicodedata
from itertools import groupby

from explorer.model.text import printable
from explorer.views.document import Line, Span, Tone

_BOTH_ENDS_FROM = 12


def _cells(character: str) -> int:
    if unicodedata.category(character) in ("Mn", "Me", "Cf"):
        return 0
    return 2 if unicodedata.east_asian_width(character) in "WF" else 1


def width_of(text: str) -> int:
    return len(text) if text.isascii() else sum(map(_cells, text))


def clipped(name: str, width: int) -> str:
    """Cuts a name to a width, dropping its class before any of its own letters."""
    name = printable(name)
    if width_of(name) > width and "::" in name:
        name = "…" + name.rpartition("::")[2]
    if width_of(name) <= width:
        return name
    # Names in C share their starts, so where there is room for it their ends are kept too.
    tail = name[-(width // 2) :] if width >= _BOTH_ENDS_FROM and name.isascii() else ""
    kept = name[: max(width - 1, 0)]
    while kept and width_of(kept) + len(tail) >= width:
        kept = kept[:-1]
    return f"{kept}…{tail}" if width > 0 else ""


class Canvas:
    """A grid of character cells. What is drawn outside it is dropped."""

    def __init__(self, width: int, height: int) -> None:
        self.width, self.height = max(width, 0), max(height, 0)
        self._rows = [[(" ", Tone.PLAIN)] * self.width for _ in range(self.height)]

    def put(self, x: int, y: int, text: str, tone: Tone = Tone.PLAIN) -> int:
        """Writes text at a cell, and returns the column after it."""
        row = self._rows[y] if 0 <= y < self.height else []
        for character in text:
            cells = _cells(character)
            if not cells and 0 < x <= len(row):
                row[x - 1] = (row[x - 1][0] + character, tone)
            elif cells and 0 <= x <= len(row) - cells:
                row[x : x + cells] = [(character, tone), ("", tone)][:cells]
            x += cells
        return x

    def put_line(self, x: int, y: int, spans: Line) -> int:
        for span in spans:
            x = self.put(x, y, span.text, span.tone)
        return x

    def lines(self) -> list[Line]:
        return [
            tuple(
                Span("".join(text for text, _ in cells), tone)
                for tone, cells in groupby(row, key=lambda cell: cell[1])
            )
            for row in self._rows
        ]
