"""The base class of the panes that show a tree of foldable rows, with a cursor."""

from collections.abc import Sequence
from typing import NamedTuple

from rich.cells import cell_len
from rich.text import Text
from textual import events
from textual.geometry import Size
from textual.strip import Strip

from explorer.render.terminal import fitted
from explorer.tui.host import Host
from explorer.tui.panes.pane import Pane
from explorer.views.document import Block, Line, Tone, line, plain_text
from explorer.views.outline import Address, Figure, Lane, Outline, Row, Share, Shortenable, Subject

_ROWS_CACHED = 512
_LONGEST_FIGURE = 26


class _Place(NamedTuple):
    outline: Outline
    address: Address | None
    top: int
    follows_cursor: bool


class OutlinePane(Pane):
    """Foldable rows. The cursor is hidden while the selection is not among them."""

    HEADING = ""
    """The title of the names' column. Without one there is no row of titles."""

    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self.outline = Outline(())
        self.cursor = 0
        self.is_pointing = False
        self._strips: dict[int, Strip] = {}
        self._seen: object = None
        self._left: _Place | None = None
        """Where the reader was when a message took the place of the rows."""

    @property
    def row(self) -> Row | None:
        return self.outline.row(self.cursor) if self.cursor < len(self.outline) else None

    @property
    def address(self) -> Address | None:
        return self.outline.address(self.cursor) if self.row else None

    @property
    def _top(self) -> int:
        return bool(self.HEADING)

    def kept_in(self, outline: Outline) -> Address | None:
        """Returns where the cursor's row is in an outline, if the selection was made on it."""
        place = self._place()
        if not (place and place.address and self.holds_selection):
            return None
        return outline.address_like(place.outline, place.address)

    def show(
        self, outline: Outline, address: Address | None, *, point: bool = False, anew: bool = False
    ) -> None:
        """Puts the cursor at the address. `point` selects that row, or without one the first.
        Unless the list was asked for `anew`, the reader's folds and place are kept."""
        place, self._left = None if anew else self._place(), None
        if outline is not self.outline:
            if place:
                outline.fold_like(place.outline)
            self.outline, self.cursor = outline, 0
        self.is_pointing = address is not None
        if address:
            self.cursor = outline.reveal(address)
        self._relist()
        is_same = place is not None and self._seen == _selection(self.session.subject)
        if point and (row := self.row):
            self.is_pointing = True
            self.host.point(row.node.subject)
        self._seen = _selection(self.session.subject)
        self.scroll_rows_to(place.top if place else 0)
        self.follows_cursor = not (place and is_same) or place.follows_cursor
        self._follow()
        self.call_after_refresh(self._follow)  # A pane that was hidden has no size yet.

    def stand_in(self, title: str, message: Sequence[Line]) -> None:
        """Shows a message in place of the rows."""
        self._left, self.message = self._place(), message
        self.entitle(line(title, Tone.STRONG))
        self.outline, self.cursor, self.is_pointing = Outline(()), 0, False
        self._relist()

    def blocks(self) -> Sequence[Block]:
        return list(self.message) or [self.outline.table(self.HEADING)]

    def move(self, rows: int) -> None:
        self.move_to(self.cursor + (rows if self.is_pointing or abs(rows) > 1 else 0))

    def move_to(self, number: int) -> None:
        left, self.cursor = self.cursor, max(0, min(number, len(self.outline) - 1))
        if row := self.row:
            self.is_pointing = True
            self._reveal()
            self.refresh_rows(left + self._top, self.cursor + self._top)
            self.host.point(row.node.subject)
            self._seen = _selection(self.session.subject)

    def do_right(self) -> None:
        if (row := self.row) and len(row.node.children):
            self.outline.unfold(self.cursor)
            self._relist()
            self.move_to(self.cursor + row.is_unfolded)

    def do_left(self) -> None:
        if (row := self.row) and row.is_unfolded:
            self.outline.fold(self.cursor)
            self._relist()
            self.move_to(self.cursor)
        elif row and row.depth:
            self.move_to(self.outline.reveal(self.outline.address(self.cursor)[:-1]))

    def do_choose(self) -> None:
        if (row := self.row) and row.node.changes:
            self.session.add_changes(row.node.changes)
        elif row and len(row.node.children):
            self.do_left() if row.is_unfolded else self.do_right()

    def on_click(self, event: events.Click) -> None:
        offset = event.get_content_offset(self)
        if offset is None or offset.y < self._top or self.message:
            return
        number = self.scroll_offset.y + offset.y - self._top
        if number < len(self.outline):
            self.move_to(number)
            row = self.outline.row(number)
            on_fold = offset.x <= len(self._indent(row).plain) and len(row.node.children)
            if event.chain == 2 or on_fold:
                self.do_choose()

    def on_resize(self) -> None:
        self._strips.clear()
        self._follow()

    def shows_cursor(self, top: int) -> bool:
        return top <= self.cursor < top + self.page - self._top

    def draw(self, y: int) -> Strip:
        painter, number = self.host.painter, self.scroll_offset.y + y - self._top
        if y < self._top:
            titles = [line(lane.title, Tone.MUTED) for lane in self.outline.lanes]
            name = Text("   "), line(self.HEADING, Tone.MUTED)
            return self.finished(painter.strip(self._laid_out(*name, titles)))
        if number >= len(self.outline):
            return self.finished(Strip([]))
        if number == self.cursor and self.is_pointing:
            return self.finished(self._strip(number, "▸"), painter.cursor)
        if number not in self._strips:
            if len(self._strips) > _ROWS_CACHED:
                self._strips.clear()
            self._strips[number] = self.finished(self._strip(number, " "))
        return self._strips[number]

    def _strip(self, number: int, pointer: str) -> Strip:
        row = self.outline.row(number)
        lead = Text(pointer) + self._indent(row)
        return self.host.painter.strip(self._laid_out(lead, row.node.name, row.node.figures))

    def _indent(self, row: Row) -> Text:
        return self.host.painter.text((row.indent(self.room // 7),) if self.outline.folds else ())

    def _laid_out(self, lead: Text, name: Line, figures: Sequence[Figure]) -> Text:
        painter, room = self.host.painter, self.room
        right = Text()
        for lane, figure in zip(self.outline.lanes, figures, strict=False):
            if lane.is_shown(room):
                right.append(" ")
                right.append_text(self._cell(lane, figure))
        width = max(room - lead.cell_len - right.cell_len, 4)
        return lead + fitted(painter.text(name), width) + right

    def _cell(self, lane: Lane, figure: Figure) -> Text:
        width = max(lane.width, int(lane.share * self.room))
        most = max(width, min(_LONGEST_FIGURE, self.room * 3 // 8)) if lane.grows else width
        if isinstance(figure, Shortenable):
            figure = figure.whole if cell_len(plain_text(figure.whole)) <= most else figure.brief
        spans = figure.drawn(width) if isinstance(figure, Share) else figure
        width = max(width, min(cell_len(plain_text(spans)), most))
        return fitted(self.host.painter.text(spans), width, right=lane.right)

    def _place(self) -> _Place | None:
        if not len(self.outline):
            return self._left
        address = self.address if self.is_pointing else None
        return _Place(self.outline, address, self.scroll_offset.y, self.follows_cursor)

    def _follow(self) -> None:
        if self.follows_cursor and self.is_pointing:
            self._reveal()

    def _relist(self) -> None:
        self._strips.clear()
        self.virtual_size = Size(0, 0 if self.message else len(self.outline) + self._top)
        self.refresh()

    def _reveal(self) -> None:
        top, rows = self.scroll_offset.y, max(self.page - self._top, 1)
        if self.cursor < rows // 4 or not self.room:
            self.scroll_rows_to(0)
        elif not top - 1 <= self.cursor <= top + rows:
            self.scroll_rows_to(self.cursor - rows // 2)
        else:
            self.scroll_rows_to(max(min(top, self.cursor), self.cursor - rows + 1))
        self.follows_cursor = True


def _selection(subject: Subject) -> object:
    return subject.site, subject.function
