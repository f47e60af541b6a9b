"""Renders views as Rich text. Rich's markup is never parsed, so names stay as they are."""

import re
from collections.abc import Iterable, Mapping, Sequence

from rich.cells import cell_len
from rich.console import Console, ConsoleOptions, Group, RenderableType, RenderResult
from rich.text import Text

from explorer.views.document import Block, Column, Line, Panel, Table, Tone, line, plain_text

Styles = Mapping[Tone, str]

ANSI_STYLES: Styles = {
    Tone.PLAIN: "",
    Tone.STRONG: "bold",
    Tone.MUTED: "dim",
    Tone.CODE: "cyan",
    Tone.INLINED: "green",
    Tone.PARTLY: "yellow",
    Tone.REFUSED: "red",
    Tone.WARNING: "bold yellow",
}
GAP = 2

_LABEL_WIDTH = 9
_PANEL_WIDTH = 96
_FIGURES_AT = 62
_ARROW = " → "
_LIST_CALLERS_SHARE = 5
_SCOPE = re.compile(r"[^\s(]+::")
_PLACE = re.compile(r"(?::\d+)+(?: #\d+)?$")
_HANGING = re.compile(r"[✓◐✗○] | +(?:-?\d+ )?|\S{1,5} {3,}")


def text_of(spans: Line, styles: Styles = ANSI_STYLES) -> Text:
    return Text.assemble(*((span.text, styles[span.tone]) for span in spans))


def renderable(blocks: Iterable[Block], styles: Styles = ANSI_STYLES) -> RenderableType:
    return Group(*(_block(block, styles) for block in blocks))


def _block(block: Block, styles: Styles) -> RenderableType:
    if isinstance(block, Table):
        return _FittedTable(block, styles)
    if isinstance(block, Panel):
        title = text_of(block.title, styles) + Text("   ") + text_of(block.place, styles)
        return Group(title, PanelBody(block, styles))
    return text_of(block, styles)


def fit(columns: Sequence[Column], wanted: Sequence[int], room: int) -> list[int]:
    """The width of each column, shrunk to fit `room` if they can be. 0 leaves a column out."""
    for keep_optional in (True, False):
        widths = [
            w if keep_optional or not c.optional else 0
            for c, w in zip(columns, wanted, strict=True)
        ]
        excess = sum(width + GAP for width in widths if width) - GAP - room
        while excess > 0:
            slack = [w - (c.least or w) for c, w in zip(columns, widths, strict=True)]
            if max(slack) <= 0:
                break
            widths[slack.index(max(slack))] -= 1
            excess -= 1
        if excess <= 0:
            break
    else:
        widths[0] = max(widths[0] - excess, 8)
    return widths


def row_text(
    cells: Sequence[Line],
    columns: Sequence[Column],
    widths: Sequence[int],
    styles: Styles = ANSI_STYLES,
) -> Text:
    parts = []
    for cell, column, width in zip(cells, columns, widths, strict=True):
        if width:
            text = _shortened(text_of(cell, styles), width, keep_end=column.keep_end)
            text.align("right" if column.right else "left", width)
            parts.append(text)
    return Text(" " * GAP, no_wrap=True, overflow="crop").join(parts)


def fitted(text: Text, width: int, *, right: bool = False) -> Text:
    """The text, cut or padded to exactly `width` cells."""
    if _ARROW in text.plain:
        text = _shortened(text, width, keep_end=True, callers_share=_LIST_CALLERS_SHARE)
    elif text.cell_len > width:
        text = _without_scope(text, width)
    text.align("right" if right else "left", width)
    return text


def _without_scope(text: Text, width: int) -> Text:
    """The text, cut to `width`. Its name's class goes first, and a `:line` at its end last."""
    if scope := _SCOPE.search(text.plain):
        text = text[: scope.start()] + Text("…") + text[scope.end() :]
    place = _PLACE.search(text.plain)
    at = place.start() if place and len(place[0]) < width else len(text)
    name, rest = text[:at], text[at:]
    name.truncate(width - rest.cell_len, overflow="ellipsis")
    return name + rest


def _shortened(text: Text, width: int, *, keep_end: bool, callers_share: int = 3) -> Text:
    """The text, cut to `width`. `keep_end` cuts its start, and in a call the caller first."""
    if text.cell_len > width and keep_end:
        arrow = text.plain.find(_ARROW)
        if arrow < 0:
            text = _end_of(text, width)
        else:
            start = 2 * (arrow > 1 and text.plain[1] == " ")
            mark, caller, callee = text[:start], text[start:arrow], text[arrow + len(_ARROW) :]
            room = width - mark.cell_len - len(_ARROW)
            least = _end_of(caller, max(room - callee.cell_len, room // callers_share))
            callee = _end_of(callee, room - least.cell_len)
            caller = _end_of(caller, room - callee.cell_len)
            text = mark + caller + text[arrow : arrow + len(_ARROW)] + callee
    text.truncate(width, overflow="ellipsis")
    return text


def _end_of(text: Text, width: int) -> Text:
    """The end of a name, within `width`. Its class and namespace are dropped first."""
    if text.cell_len <= width:
        return text
    kept = text[text.plain.rfind("::") + 2 :] if "::" in text.plain else text
    if "::" in text.plain and kept.cell_len >= width:
        kept.truncate(width, overflow="ellipsis")
        return kept
    return Text("…") + (kept if kept is not text else text[len(text) - max(width - 1, 0) :])


class _FittedTable:
    """A table fitted to the console's width. Rich's own takes seconds on a long list."""

    def __init__(self, table: Table, styles: Styles) -> None:
        self.table = table
        self.styles = styles

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        columns = self.table.columns
        rows = [tuple(line(column.title, Tone.MUTED) for column in columns), *self.table.rows]
        wanted = [
            max(cell_len(plain_text(cell)) for cell in cells) for cells in zip(*rows, strict=True)
        ]
        widths = fit(columns, wanted, options.max_width)
        for row in rows:
            text = row_text(row, columns, widths, self.styles)
            text.rstrip()
            yield text


class PanelBody:
    """A panel without its title. Where room is short, each label stands above its section."""

    def __init__(self, panel: Panel, styles: Styles = ANSI_STYLES) -> None:
        self.panel = panel
        self.styles = styles

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        width = min(options.max_width, _PANEL_WIDTH)
        for sentence in self.panel.answer:
            yield from self._wrapped(sentence, console, width)
        yield Text()
        indent = _LABEL_WIDTH + GAP if width >= 50 else 1
        for section in self.panel.sections:
            label = text_of(line(section.label, Tone.MUTED), self.styles)
            if indent == 1:
                yield label
                label = Text()
            for entry in section.entries:
                figure = text_of(entry.figure, self.styles)
                room = (min(width, _FIGURES_AT) - figure.cell_len - 1 if figure else width) - indent
                if entry.is_excerpt:
                    lines = [text_of(entry.text, self.styles)]
                    lines[0].truncate(max(room, 8), overflow="ellipsis")
                else:
                    lines = self._wrapped(entry.text, console, max(room, 8))
                if figure:
                    lines[-1].align("left", max(room, 8) + 1)
                    lines[-1] += figure
                for text in lines:
                    label.align("left", indent)
                    yield label + text
                    label = Text()

    def _wrapped(self, spans: Line, console: Console, width: int) -> list[Text]:
        """The wrapped lines, with a hanging indent after a leading mark or spaces."""
        text = text_of(spans, self.styles)
        hang = match.end() if (match := _HANGING.match(text.plain)) else 0
        hang = hang if hang < min(width // 2, len(text)) else 0
        lines = list(text[hang:].wrap(console, width - hang, overflow="fold")) if text else [text]
        for row in lines:
            row.rstrip()
        return [(Text(" " * hang) if at else text[:hang]) + row for at, row in enumerate(lines)]
