"""The Source panes: the source at a call and in its callee, and the IR of its function."""

from collections.abc import Sequence
from typing import ClassVar

from rich.text import Text
from textual import events

from explorer.analysis.names.symbols import short
from explorer.ir.records import Listing
from explorer.model.errors import ExplorerError
from explorer.model.records import CostPart, Site, Verdict
from explorer.render.export_forms import sites_forms
from explorer.render.exports import Form
from explorer.session.measurements import fetch_ir
from explorer.session.open_build import OpenBuild
from explorer.tui.host import Host
from explorer.tui.panes.code import CodePane
from explorer.tui.panes.pane import WAITING
from explorer.views import wording
from explorer.views.document import Block, Line, Span, Tone, line, plain_text
from explorer.views.graphs.text_canvas import width_of
from explorer.views.outline import Subject
from explorer.views.sites.annotated_source import (
    AnnotatedSource,
    call_notes,
    cost_by_line,
    line_cost_panel,
    line_mark,
    shown_text,
    telling_first,
)
from explorer.views.thresholds.distribution import share_bar

_NOTHING = (line("No call is selected."),)
_BAR_WIDTH = 4
_NOTES_FROM = 60


class SourcePane(CodePane):
    """The caller's source. Moving the cursor to a line with a call selects that call."""

    NAME = "source"
    KEYS: ClassVar = {"right": "next call", "toggle": "callee", "ir": "", "editor": "", "cost": ""}
    source: AnnotatedSource | None = None
    _shown: tuple[str, str] | None = None

    def present(self) -> None:
        site = self.session.site
        try:
            found = self.locate(site) if site else None
        except ExplorerError as error:
            found = None
            self.stand_in(self.problem(error))
        if site is None:
            self.stand_in(_NOTHING)
        if site is None or found is None:
            self.source = None
            self.entitle(line("Source", Tone.STRONG))
            return
        source, number = found
        is_same = self._shown == (source.file.name, site.id) and source.file.lines == self.lines
        self.source, self._shown = source, (source.file.name, site.id)
        self.entitle(
            self.title_of(source, site),
            line(source.warning, Tone.WARNING) if source.warning else (),
        )
        if is_same:  # The reader's place survives a what-if.
            self.redraw()
        else:
            self.show(source.file.lines, source.file.name, number)
            self.call_after_refresh(self._bring_in_sight, site)

    def locate(self, site: Site) -> tuple[AnnotatedSource, int]:
        return self.build.sources.of_call(site)

    def title_of(self, source: AnnotatedSource, site: Site) -> Line:
        return line(wording.file_name(source.file.name), Tone.STRONG)

    def arrived(self) -> None:
        calls = self.source.calls(self.cursor) if self.source else []
        if calls and self.session.subject.site not in [call.id for call in calls]:
            self._select(telling_first(calls)[0])

    def do_left(self) -> None:
        self._step(-1)

    def do_right(self) -> None:
        self._step(1)

    def do_next_site(self) -> None:
        calls = self.source.calls(self.cursor) if self.source else []
        ids, site = [call.id for call in calls], self.session.subject.site
        if calls:
            self._select(calls[(ids.index(site) + 1) % len(ids) if site in ids else 0])

    def on_resize(self) -> None:
        if site := self.session.site if self.session.is_loaded else None:
            self._bring_in_sight(site)

    def on_click(self, event: events.Click) -> None:
        event.prevent_default()
        super().on_click(event)
        if self.source and (offset := event.get_content_offset(self)):
            column = offset.x - self.lead(self.cursor).cell_len + self.shift
            for call in self.source.calls(self.cursor):
                if column in range(*self.source.word(call)):
                    self._select(call)

    def gutter_of(self, number: int) -> Line:
        return (line_mark(self.source.calls(number)), Span(" ")) if self.source else ()

    def decorated(self, number: int, code: Text) -> Text:
        for call in self.source.calls(number) if self.source else ():
            tone = wording.MARKS[Verdict(call.verdict)].tone
            ink = "" if tone is Tone.MUTED else self.host.painter.tones[tone]
            style = f"{ink} bold underline" if call.id == self.session.subject.site else ink
            code.stylize(style.strip(), *self.source.word(call) if self.source else (0, 0))
        return code

    def note_of(self, number: int, room: int) -> Line:
        calls = telling_first(self.source.calls(number)) if self.source else []
        calls.sort(key=lambda call: call.id != self.session.subject.site)
        brief = call_notes(calls, 1, names=False)
        for note in (call_notes(calls), call_notes(calls, 1), brief):
            if width_of(plain_text(note)) <= room:
                return note
        is_selected = any(call.id == self.session.subject.site for call in calls)
        return brief if is_selected or self.room >= _NOTES_FROM else ()

    def blocks(self) -> Sequence[Block]:
        return [self.source.table(1, len(self.source))] if self.source else self.message

    def forms(self) -> list[Form]:
        source = self.source
        return sites_forms(self.build.findings, lambda: source.sites) if source else []

    def _step(self, step: int) -> None:
        if self.source and (
            site := self.source.next_call(self.cursor, self.session.subject.site, step)
        ):
            self._select(site)
            self.move_to(site.line or self.cursor)

    def _select(self, site: Site) -> None:
        former, self._shown = self.session.site, (site.file or "", site.id)
        self.host.point(Subject(site.id))
        self._bring_in_sight(site)
        self.redraw_lines(*(call.line for call in (former, site) if call and call.line))

    def _bring_in_sight(self, site: Site) -> None:
        if self.source and site.file == self.source.file.name and self.room:
            start, end = self.source.word(site)
            note = call_notes([site] * len(self.source.calls(site.line or 0)), 1, names=False)
            room = self.room - self.lead(self.cursor).cell_len - width_of(plain_text(note)) - 2
            self.shift_to(0 if end <= room else min(start, end - room + 4))


class CalleePane(SourcePane):
    """The callee's source with the selected call's cost by line. The selection stays put."""

    NAME = "callee"
    KEYS: ClassVar = {
        "cost": "cost by line",
        "toggle": "call",
        "choose": "select call",
        "editor": "",
    }

    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self._parts: Sequence[CostPart] = ()
        self._costs: dict[int, int] = {}

    def locate(self, site: Site) -> tuple[AnnotatedSource, int]:
        source, number = self.build.sources.of_callee(site)
        self._parts = self.build.queries.story(site.id).deciding.cost_parts or ()
        self._costs = cost_by_line(self._parts, source.file.name)
        return source, number

    def title_of(self, source: AnnotatedSource, site: Site) -> Line:
        what = ", with its cost by line" if self._costs else ""
        file = Span(f"  {wording.file_name(source.file.name)}", Tone.MUTED)
        return (Span(short(site.callee), Tone.STRONG), Span(what), file)

    def arrived(self) -> None:
        site, source, number = self.session.site, self.source, self.cursor
        if site and source and number in self._costs:
            panel = line_cost_panel(site, self._parts, source.file.name, number)
            self.host.point(Subject(site.id, detail=lambda: [panel]))
        elif site:
            self.host.point(Subject(site.id))

    def do_left(self) -> None:
        CodePane.do_left(self)

    def do_right(self) -> None:
        CodePane.do_right(self)

    def do_choose(self) -> None:
        if calls := self.source.calls(self.cursor) if self.source else []:
            self.host.point(Subject(telling_first(calls)[0].id))
            self.host.present()

    def gutter_of(self, number: int) -> Line:
        if not self._costs:
            return super().gutter_of(number)
        cost, digits = self._costs.get(number), max(len(str(c)) for c in self._costs.values())
        bar = plain_text(share_bar(cost or 0, max(self._costs.values()), _BAR_WIDTH))
        figure = f"{'' if cost is None else cost:>{digits}} {bar:<{_BAR_WIDTH}} "
        return (Span(figure, Tone.PARTLY), *super().gutter_of(number))

    def blocks(self) -> Sequence[Block]:
        source = self.source
        return [source.table(1, len(source), self._parts)] if source else self.message

    def _select(self, site: Site) -> None:
        """Does nothing: a click or `.` must not leave the call whose costs are shown."""

    def _bring_in_sight(self, site: Site) -> None:
        """Does nothing, since the selected call is not in the callee's source."""


class IrPane(CodePane):
    NAME = "ir"
    KEYS: ClassVar = {"ir": "before/after", "toggle": "source", "right": "scroll"}
    optimised = False
    _shown: tuple[OpenBuild, str, bool] | None = None

    def present(self) -> None:
        site, build, optimised = self.session.site, self.build, self.optimised
        when = "after optimisation" if optimised else "before optimisation"
        name = (Span("IR of "), Span(short(site.function), Tone.STRONG)) if site else line("IR")
        self.entitle((*name, Span(f", {when}")))
        if site is None:
            self.stand_in(_NOTHING)
            return
        key = build, site.id, optimised
        if key == self._shown:
            self.redraw()
            return

        def show(listing: Listing) -> None:
            self._shown = key
            self.show(listing.lines, "function.ll", listing.call_line or 1)

        self._shown = None
        self.stand_in(WAITING)
        fetch_ir(self.session, show, lambda e: self.stand_in(self.problem(e)), optimised=optimised)

    def blocks(self) -> Sequence[Block]:
        return [line(shown_text(text)) for text in self.lines] or self.message
