"""The base class of all panes: a border, scrolling keys, and what a pane exports."""

from collections.abc import Sequence
from typing import ClassVar

from rich.segment import Segment
from rich.style import Style
from textual.geometry import Region
from textual.scroll_view import ScrollView
from textual.strip import Strip

from explorer.model.errors import Notice
from explorer.render.exports import Form
from explorer.session.open_build import OpenBuild
from explorer.session.session import Session
from explorer.tui.host import Host
from explorer.views.document import Block, Line, Tone, line
from explorer.views.notices import problem_lines
from explorer.views.outline import Subject

WAITING = (line("Working on it…", Tone.MUTED),)
_FAR = 1 << 40
_AROUND_TITLE = 6


def restyled(strip: Strip, start: int, end: int, style: Style) -> Strip:
    middle = Strip(Segment.apply_style(strip.crop(start, end), post_style=style))
    return Strip.join([strip.crop(0, start), middle, strip.crop(end)])


class Scroller(ScrollView, can_focus=True, inherit_bindings=False):
    """A bordered, scrolling area that draws only the lines in sight."""

    ALLOW_SELECT = False

    def __init__(self, host: Host) -> None:
        super().__init__()
        self.host = host
        self._base = Style()

    @property
    def room(self) -> int:
        return self.scrollable_content_region.width

    @property
    def page(self) -> int:
        return max(self.scrollable_content_region.height, 1)

    def entitle(self, title: Line, subtitle: Line = ()) -> None:
        painter = self.host.painter
        self.border_title = painter.content([title]) if title else None
        self.border_subtitle = painter.content([subtitle]) if subtitle else None

    @property
    def title_room(self) -> int:
        return self.outer_size.width - _AROUND_TITLE

    def render_lines(self, crop: Region) -> list[Strip]:
        self._base = self.rich_style  # Textual works it out anew each time that it is asked.
        return super().render_lines(crop)

    def finished(self, strip: Strip, style: Style | None = None) -> Strip:
        base = self._base + style
        return strip.adjust_cell_length(self.room, base).apply_style(base)

    def refresh_rows(self, *rows: int) -> None:
        self.refresh(*(Region(0, row - self.scroll_offset.y, self.size.width, 1) for row in rows))

    def scroll_rows_to(self, row: int) -> None:
        if max(row, 0) != self.scroll_offset.y:
            self.scroll_to(y=max(row, 0), animate=False, immediate=True, force=True)

    def move(self, rows: int) -> None:
        raise NotImplementedError

    def do_up(self) -> None:
        self.move(-1)

    def do_down(self) -> None:
        self.move(1)

    def do_page_up(self) -> None:
        self.move(1 - self.page or -1)

    def do_page_down(self) -> None:
        self.move(self.page - 1 or 1)

    def do_first(self) -> None:
        self.move(-_FAR)

    def do_last(self) -> None:
        self.move(_FAR)


class Pane(Scroller):
    NAME: ClassVar[str]
    """What the footer calls it, and the stem of its exports' names."""
    KEYS: ClassVar[dict[str, str]] = {}
    """The actions that the footer offers first, each with a label if its usual one will not do."""

    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self.display = False
        self.message: Sequence[Line] = ()
        """What stands in its place when it has nothing to show."""
        self.pointed: Subject | None = None
        """What was last selected here."""
        self.follows_cursor = True
        """False once the reader has scrolled away from the cursor, until that moves."""

    def watch_scroll_y(self, old_value: float, new_value: float) -> None:
        super().watch_scroll_y(old_value, new_value)
        if self.room:
            self.follows_cursor = self.shows_cursor(round(new_value))

    def shows_cursor(self, top: int) -> bool:
        return True

    @property
    def holds_selection(self) -> bool:
        """Whether the selection was made in this pane, so that the cursor is on it already."""
        subject, own = self.session.subject, self.pointed
        return own is not None and (own.site, own.function) == (subject.site, subject.function)

    @property
    def session(self) -> Session:
        return self.host.session

    @property
    def build(self) -> OpenBuild:
        return self.host.session.build

    @property
    def function(self) -> str | None:
        """The symbol of the selected function, or else of the selected call's caller."""
        site = self.session.site
        return self.session.subject.function or (site.function if site else None)

    @property
    def node(self) -> str | None:
        """The name of `function` in a graph, where same-named statics are told apart."""
        symbol = self.function
        return symbol and self.build.browser.node(symbol, self.session.subject.site)

    def present(self) -> None:
        """Redraws from the session, and puts the cursor on the selection if that is here."""
        raise NotImplementedError

    def notices(self) -> Sequence[Notice]:
        """Returns the warnings that are about this view alone."""
        return ()

    def problem(self, error: Exception) -> list[Line]:
        return list(problem_lines(self.session.words.error(error)))

    def cancelled(self) -> None:
        if self.message == WAITING:
            self.message = [line("Cancelled. Open this view again to start over.")]
            self.refresh()

    def blocks(self) -> Sequence[Block]:
        """Returns the pane's whole content for an export. It is called on a job's thread."""
        raise NotImplementedError

    def commands(self) -> list[list[str]]:
        """Returns the commands that print this view, each as its name and its own options."""
        return []

    def forms(self) -> list[Form]:
        """Returns the other forms in which this view can be saved."""
        return []

    def draw(self, y: int) -> Strip:
        raise NotImplementedError

    def render_line(self, y: int) -> Strip:
        if not self.message:
            return self.draw(y)
        painter, console = self.host.painter, self.app.console
        rows = [
            row
            for spans in self.message
            for row in painter.text(spans).wrap(console, max(self.room - 4, 8))
        ]
        if not 0 < y <= len(rows):
            return self.finished(Strip([]))
        rows[y - 1].pad_left(2)
        return self.finished(painter.strip(rows[y - 1]))
