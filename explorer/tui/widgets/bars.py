"""The one-row bars: the heading, the tabs and the footer's keys."""

import time
from collections.abc import Sequence

from rich.style import Style
from rich.text import Text
from textual import events
from textual.strip import Strip
from textual.widget import Widget

from explorer.tui.commands.keys import TABS, Action, Tab
from explorer.tui.host import Host
from explorer.views.document import Line, Span, Tone

_SPINNER = "◐◓◑◒"
_TURNS_A_SECOND = 6
_HOW_TO_CANCEL = Span("esc", Tone.CODE), Span(" cancels")


class Heading(Widget):
    """A bar with one text at the left, and at the right the first alternative that fits."""

    def __init__(self, host: Host, name: str) -> None:
        super().__init__(id=name)
        self._host = host
        self._left: Line = ()
        self._right: Sequence[Line] = ()

    def show(self, left: Line, *right: Line) -> None:
        self._left, self._right = left, right
        self.refresh()

    def render_line(self, y: int) -> Strip:
        painter, width = self._host.painter, self.size.width
        left = painter.text(self._left)
        texts = (painter.text(spans) for spans in self._right)
        right = next((text for text in texts if left.cell_len + 2 + text.cell_len <= width), Text())
        left.truncate(width - right.cell_len, overflow="ellipsis", pad=True)
        return painter.strip(left + right).apply_style(self.rich_style)


class Progress(Widget):
    """The running job's title and stage. It covers the heading, so that nothing moves."""

    def __init__(self, host: Host) -> None:
        super().__init__()
        self._host = host
        self.display = False

    def follow(self) -> None:
        if self.display != (is_busy := bool(self._host.session.jobs.running)):
            self.display = is_busy
            self.auto_refresh = 1 / _TURNS_A_SECOND if is_busy else None

    def render_line(self, y: int) -> Strip:
        painter, width = self._host.painter, self.size.width
        jobs = list(self._host.session.jobs.running.values())
        if not jobs:
            return Strip.blank(width, self.rich_style)
        job = jobs[-1]
        seconds = time.monotonic() - job.started
        turn = _SPINNER[int(seconds * _TURNS_A_SECOND) % len(_SPINNER)]
        more = f" (+{len(jobs) - 1})" if jobs[1:] else ""
        title, stage = Span(job.title + more, Tone.STRONG), Span(f"  {job.stage}")
        left = painter.text((Span(f"{turn} ", Tone.CODE), title, stage))
        right = painter.text((Span(f" {seconds:.0f} s  "), *_HOW_TO_CANCEL))
        left.truncate(max(width - right.cell_len, 1), overflow="ellipsis", pad=True)
        return painter.strip(left + right).adjust_cell_length(width).apply_style(self.rich_style)


class KeyBar(Widget):
    """Keys with their labels, each of which can be clicked. Those that do not fit are left out."""

    def __init__(self, host: Host, name: str) -> None:
        super().__init__(id=name)
        self._host = host
        self._keys: Sequence[tuple[Action, str]] = ()
        self._kept = 0
        self._active: Action | None = None
        self._ends: list[tuple[int, Action]] = []

    def show_tabs(self, active: Tab) -> None:
        self._active = TABS[active]
        self.show_keys([(action, action.label) for action in TABS.values()], kept=0)

    def show_keys(self, keys: Sequence[tuple[Action, str]], *, kept: int) -> None:
        """Sets the keys. The last `kept` stand at the right, and are the last to be left out."""
        self._keys, self._kept = keys, kept
        self.refresh()

    async def on_click(self, event: events.Click) -> None:
        if action := next((action for end, action in self._ends if event.x < end), None):
            await self.app.run_action(f"do({action.name!r})")

    def render_line(self, y: int) -> Strip:
        width = self.size.width
        items = [(action, self._item(action, label)) for action, label in self._keys]
        if self._active and sum(text.cell_len for _, text in items) > width:
            items = [(a, text if a is self._active else text[:-1]) for a, text in items]
        if self._active and sum(text.cell_len for _, text in items) > width:
            items = [(a, text if a is self._active else self._item(a, "")) for a, text in items]
        while sum(text.cell_len for _, text in items) > width and len(items) > self._kept:
            del items[-1 - self._kept]
        row, self._ends = Text(), []
        for at, (action, text) in enumerate(items):
            if at == len(items) - self._kept:
                row.pad_right(max(width - sum(text.cell_len for _, text in items), 0))
            row.append_text(text)
            self._ends.append((row.cell_len, action))
        return self._host.painter.strip(row).adjust_cell_length(width).apply_style(self.rich_style)

    def _item(self, action: Action, label: str) -> Text:
        painter = self._host.painter
        if action is self._active:
            style = Style(color=painter.ink("primary"), reverse=True, bold=True)
            return Text.assemble((f" {action.shown} {label} ", style))
        return painter.text(
            (Span(f" {action.shown}", Tone.CODE), Span(f" {label} " if label else " "))
        )
