"""The base class of the panes that show numbered lines of code, with a cursor."""

from collections.abc import Sequence

from rich.text import Text
from textual import events
from textual.geometry import Size
from textual.strip import Strip

from explorer.tui.host import Host
from explorer.tui.panes.pane import Pane
from explorer.views.document import Line, Span, Tone
from explorer.views.sites.syntax import TokenisedCode

_MARGIN = 3
_SIDEWAYS = 16
_LONGEST_LINE = 2000


class CodePane(Pane):
    """Syntax-coloured lines with a cursor. Lines count from 1."""

    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self.cursor = 1
        self.shift = 0
        """How far the code is scrolled to the side."""
        self.lines: Sequence[str] = ()
        self._code = TokenisedCode((), "", _LONGEST_LINE)
        self._strips: dict[int, Strip] = {}

    def show(self, lines: Sequence[str], file: str, number: int) -> None:
        if lines is not self.lines:
            self.lines, self._code, self.shift = lines, TokenisedCode(lines, file, _LONGEST_LINE), 0
        self.message = ()
        self.cursor = max(1, min(number, len(lines)))
        self.virtual_size = Size(0, len(lines))
        self.redraw()
        self._reveal()
        self.call_after_refresh(self._reveal)

    def stand_in(self, message: Sequence[Line]) -> None:
        self.show((), "", 1)
        self.message = message

    def redraw(self) -> None:
        self._strips.clear()
        self.refresh()

    def redraw_lines(self, *numbers: int) -> None:
        for number in numbers:
            self._strips.pop(number, None)
        self.refresh_rows(*(number - 1 for number in numbers))

    def move(self, rows: int) -> None:
        self.move_to(self.cursor + rows)

    def move_to(self, number: int) -> None:
        if self.lines:
            left, self.cursor = self.cursor, max(1, min(number, len(self.lines)))
            self._reveal()
            self.redraw_lines(left, self.cursor)
            self.arrived()

    def arrived(self) -> None:
        """Called after the user has moved the cursor."""

    def gutter_of(self, number: int) -> Line:
        return ()

    def decorated(self, number: int, code: Text) -> Text:
        return code

    def note_of(self, number: int, room: int) -> Line:
        """Returns the note at a line's right, given the room that its code leaves."""
        return ()

    def shift_to(self, column: int) -> None:
        if self.shift != max(column, 0):
            self.shift = max(column, 0)
            self.redraw()

    def do_left(self) -> None:
        self.shift_to(self.shift - _SIDEWAYS)

    def do_right(self) -> None:
        self.shift_to(self.shift + _SIDEWAYS)

    def on_click(self, event: events.Click) -> None:
        if offset := event.get_content_offset(self):
            self.move_to(self.scroll_offset.y + offset.y + 1)

    def on_resize(self) -> None:
        self.redraw()
        if self.follows_cursor:
            self._reveal()

    def shows_cursor(self, top: int) -> bool:
        return top < self.cursor <= top + self.page

    def draw(self, y: int) -> Strip:
        number = self.scroll_offset.y + y + 1
        if number > len(self.lines):
            return self.finished(Strip([]))
        if number == self.cursor:
            return self.finished(self._strip(number, "▸"), self.host.painter.cursor)
        if number not in self._strips:
            self._strips[number] = self.finished(self._strip(number, " "))
        return self._strips[number]

    def lead(self, number: int, pointer: str = " ") -> Text:
        digits = Span(f"{number:>{len(str(len(self.lines)))}} ", Tone.MUTED)
        return self.host.painter.text((Span(pointer), digits, *self.gutter_of(number)))

    def _strip(self, number: int, pointer: str) -> Strip:
        painter, lead = self.host.painter, self.lead(number, pointer)
        code = self.decorated(number, painter.code(self._code.line(number)))
        code = code[self.shift :] if self.shift < len(code) else Text()
        code.rstrip()
        room = self.room - lead.cell_len
        note = painter.text(self.note_of(number, room - code.cell_len - 2))
        note.pad_left(bool(note))
        code.truncate(max(room - note.cell_len, 1), overflow="ellipsis", pad=True)
        return painter.strip(lead + code + note)

    def _reveal(self) -> None:
        top, row = self.scroll_offset.y, self.cursor - 1
        margin = min(_MARGIN, self.page // 4)
        if not self.room:
            self.scroll_rows_to(0)
        elif not top <= row < top + self.page:
            self.scroll_rows_to(row - self.page // 3)
        else:
            self.scroll_rows_to(max(min(top, row - margin), row + margin + 1 - self.page))
        self.follows_cursor = True
