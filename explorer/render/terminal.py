"""Views as Rich text. Nothing passes through Rich's markup, so names stay as they are."""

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


def text_of(spans: Line, styles: Styles = ANSI_STYLES) -> Text:
    return Text.assemble(*((span.text, styles[span.tone]) for span in spans))


def renderable(blocks: Iterable[Block]) -> RenderableType:
    return Group(*map(_block, blocks))


def _block(block: Block) -> RenderableType:
    if isinstance(block, Table):
        return _FittedTable(block)
    if isinstance(block, Panel):
        title = text_of(block.title) + Text("   ") + text_of(block.place)
        return Group(title, PanelBody(block))
    return text_of(block)


def fit(columns: Sequence[Column], wanted: Sequence[int], room: int) -> list[int]:
    """Widths that fit the room, as far as the columns allow. 0 leaves a column out."""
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


def _shortened(text: Text, width: int, *, keep_end: bool) -> Text:
    """Names and places say most at their ends. A call gives way in its caller first."""
    if text.cell_len > width and keep_end:
        arrow = text.plain.find(_ARROW)
        if arrow < 0:
            text = _end_of(text, width)
        else:
            mark, caller, callee = text[:2], text[2:arrow], text[arrow + len(_ARROW) :]
            room = width - mark.cell_len - len(_ARROW)
            caller = _end_of(caller, max(room - callee.cell_len, room // 3))
            middle = text[arrow : arrow + len(_ARROW)]
            text = mark + caller + middle + _end_of(callee, room - caller.cell_len)
    text.truncate(width, overflow="ellipsis")
    return text


def _end_of(text: Text, width: int) -> Text:
    """Drops a name's class before any of its own letters."""
    if text.cell_len <= width:
        return text
    kept = text[text.plain.rfind("::") + 2 :] if "::" in text.plain else text
    if "::" in text.plain and kept.cell_len >= width:
        kept.truncate(width, overflow="ellipsis")
        return kept
    return Text("…") + (kept if kept is not text else text[len(text) - max(width - 1, 0) :])


class _FittedTable:
    """Rich's own table measures every cell several times, which takes seconds on a long list."""

    def __init__(self, table: Table) -> None:
        self.table = table

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        columns = self.table.columns
        rows = [tuple(line(column.title, Tone.MUTED) for column in columns), *self.table.rows]
        wanted = [
            max(cell_len(plain_text(cell)) for cell in cells) for cells in zip(*rows, strict=True)
        ]
        widths = fit(columns, wanted, options.max_width)
        for row in rows:
            text = row_text(row, columns, widths)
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
                lines = self._wrapped(entry.text, console, max(room, 8))
                if figure:
                    lines[-1].align("left", max(room, 8) + 1)
                    lines[-1] += figure
                for text in lines:
                    label.align("left", indent)
                    yield label + text
                    label = Text()

    def _wrapped(self, spans: Line, console: Console, width: int) -> list[Text]:
        lines = list(text_of(spans, self.styles).wrap(console, width, overflow="fold"))
        for text in lines:
            text.rstrip()
        return lines
