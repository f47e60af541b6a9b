"""The source around the selected call or of its callee, with verdicts and costs; or its IR."""

from collections.abc import Iterable, Sequence
from enum import StrEnum
from functools import lru_cache
from html import escape

import ipywidgets as widgets

from explorer.ir.records import Listing
from explorer.model.errors import ExplorerError
from explorer.model.records import Site
from explorer.notebook.clickable_html import (
    ClickableHtml,
    button,
    clickable,
    error_html,
    note_html,
    scrolling,
)
from explorer.notebook.pane import Pane, toolbar
from explorer.notebook.widget_session import WidgetSession
from explorer.render.html import line_html, to_html
from explorer.session.measurements import fetch_ir
from explorer.views.document import Block, Span, Tone, line
from explorer.views.outline import Subject
from explorer.views.sites.annotated_source import (
    AnnotatedSource,
    call_notes,
    cost_by_line,
    line_mark,
    shown_text,
)
from explorer.views.sites.syntax import TokenisedCode

_LINES = 240
_CALLS_PER_LINE = 12
_LONGEST_LINE = 400


class _Side(StrEnum):
    CALL = "The call"
    CALLEE = "The callee"
    IR = "IR"
    OPTIMISED = "Optimised IR"


class SourcePane(Pane):
    def __init__(self, session: WidgetSession) -> None:
        super().__init__(session)
        sides = list(_Side)[: None if session.build.queries.can_rerun else 2]
        self._side = self.watch(widgets.ToggleButtons(options=sides))
        self.body = ClickableHtml(session, site=self._select, lines=self._turn)
        self.children = [toolbar(self._side), self.body]
        self._followed: object = None
        self._first: int | None = None
        self._lists = 0
        self._listed: tuple[object, _Side] | None = None
        self._follows = 0
        self._fetched: object = None
        self._ir: Listing | Exception | None = None
        self._coloured = lru_cache(maxsize=2)(_coloured_source)

    def refresh(self) -> None:
        site, side = self.session.site, self._side.value
        if (selected := (self.session.selections, side)) != self._followed:
            self._followed, self._first, self._follows = selected, None, self._follows + 1
        wanted = (
            site and side in (_Side.IR, _Side.OPTIMISED) and (self.session.build, site.id, side)
        )
        if wanted != self._fetched:
            self._fetched, self._ir = wanted, None
            if wanted:
                fetch_ir(self.session, self._keep, self._keep, optimised=side is _Side.OPTIMISED)
        try:
            self.body.html = self._html(site, side) if site else note_html("No call is selected.")
        except ExplorerError as error:
            self.body.html = error_html(error)

    def blocks(self) -> Sequence[Block]:
        if isinstance(self._ir, Listing):
            return [line(shown_text(text)) for text in self._ir.lines]
        site, sources = self.session.selected_site(), self.session.build.sources
        source, _ = (sources.of_callee if self._side.value is _Side.CALLEE else sources.of_call)(
            site
        )
        return [source.table(1, len(source))]

    def _select(self, site: str) -> None:
        self.session.select(Subject(site))
        self.follow(self._side, value=_Side.CALL)

    def _turn(self, first: str) -> None:
        self._first = int(first)

    def _keep(self, found: Listing | Exception) -> None:
        self._ir = found

    def _html(self, site: Site, side: _Side) -> str:
        sources = self.session.build.sources
        if side is _Side.CALL:
            return self._source(*sources.of_call(site), site, {})
        if side is _Side.CALLEE:
            source, number = sources.of_callee(site)
            parts = self.session.build.queries.story(site.id).deciding.cost_parts or ()
            return self._source(source, number, site, cost_by_line(parts, source.file.name))
        if isinstance(self._ir, Exception):
            return error_html(self._ir)
        if self._ir is None:
            return note_html("The IR is not here yet.")
        lines, own = self._ir.lines, self._ir.call_line
        shown = self._window(own or 1, len(lines))
        rows = (
            f'<tr class="{"ie-selected" * (number == own)}"><td class="ie-text">{text}</td></tr>'
            for number, text in zip(shown, _coloured(lines, ".ll", shown), strict=True)
        )
        return self._listing(site.function, rows, shown, len(lines))

    def _source(self, source: AnnotatedSource, own: int, site: Site, costs: dict[int, int]) -> str:
        shown = self._window(own, len(source))
        rows = []
        for number, text in zip(shown, self._coloured(source, shown), strict=True):
            calls = source.calls(number)
            noted = [c for at, c in enumerate(calls) if at < _CALLS_PER_LINE or c.id == site.id]
            notes = "".join(
                f'<span class="ie-call{" ie-current" * (call.id == site.id)}" '
                f"{clickable('site', call.id)}>{line_html(call_notes([call]))}</span>"
                for call in noted
            )
            if more := len(calls) - len(noted):
                notes += f" and {more:,} more"
            cost = f"{costs[number]:+}" if number in costs else ""
            rows.append(
                f'<tr class="{"ie-selected" * (number == own)}"><td class="ie-margin">{number}</td>'
                f'<td class="ie-cost">{cost}</td><td>{line_html((line_mark(calls),))}</td>'
                f'<td class="ie-text">{text}{notes}</td></tr>'
            )
        title = (Span(source.file.name, Tone.MUTED), Span(f"  {source.warning}", Tone.WARNING))
        return to_html([title]) + self._listing(source.file.name, rows, shown, len(source))

    def _listing(self, name: str, rows: Iterable[str], shown: range, length: int) -> str:
        if (listed := (name, self._side.value)) != self._listed:
            self._listed, self._lists = listed, self._lists + 1
        earlier = button("Earlier lines", "lines", shown.start - _LINES) if shown.start > 1 else ""
        later = button("Later lines", "lines", shown.stop) if shown.stop <= length else ""
        content = f"{earlier}<table>{''.join(rows)}</table>{later}"
        return scrolling(
            content, of=self._lists, page=shown.start, follow=self._follows, style="ie-code"
        )

    def _window(self, own: int, length: int) -> range:
        """Returns the line numbers to show. They move in steps, so nearby calls share them."""
        step = _LINES // 3
        first = (own // step - 1) * step + 1 if self._first is None else self._first
        first = max(min(first, length - _LINES + 1), 1)
        return range(first, min(first + _LINES, length + 1))


def _coloured_source(source: AnnotatedSource, shown: range) -> list[str]:
    return _coloured(source.file.lines, source.file.name, shown)


def _coloured(lines: Sequence[str], file: str, shown: range) -> list[str]:
    def html(text: str, category: str) -> str:
        return f'<span class="ie-{category}">{escape(text)}</span>' if category else escape(text)

    code = TokenisedCode(lines, file, _LONGEST_LINE)
    return ["".join(html(*token) for token in code.line(number)) for number in shown]
