"""The Size pane: code bytes, frames and stack depth, measured when it is first opened."""

from typing import ClassVar

from explorer.analysis.size.footprint import Footprint, FunctionStack
from explorer.render.export_forms import records_form
from explorer.render.exports import Form
from explorer.session.jobs import JobKind
from explorer.session.measurements import measure_sizes
from explorer.tui.host import Host
from explorer.tui.panes.outline import OutlinePane
from explorer.tui.panes.pane import WAITING
from explorer.views.document import Span, Tone, line
from explorer.views.size.outline import LEGEND, SizeOrder, size_outline, sized


class SizePane(OutlinePane):
    NAME = "size"
    HEADING = "Function"
    KEYS: ClassVar = {"right": "what was inlined", "sort": "", "calls": ""}

    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self._order = SizeOrder.FRAME
        self._shown: tuple[Footprint, SizeOrder] | None = None
        self._symbols: list[str] = []

    def present(self) -> None:
        footprint = self.build.footprint
        if footprint is None:
            self.stand_in("Size", WAITING)
            if JobKind.SIZE not in self.session.jobs.running:
                measure_sizes(self.session, lambda e: self.stand_in("Size", self.problem(e)))
            return
        total = "" if footprint.code_bytes is None else f"  {footprint.code_bytes:,} B of code"
        title = (Span("Size", Tone.STRONG), Span(f", by {self._order}"), Span(total, Tone.MUTED))
        self.entitle(title, line(LEGEND, Tone.MUTED))
        self.message = () if footprint.functions else [line("No function is emitted.")]
        outline, before = self.outline, self._shown
        if before != (footprint, self._order) or not len(outline):
            rows = sized(footprint, self._order)
            self._shown, self._symbols = (footprint, self._order), [row.function for row in rows]
            outline = size_outline(rows, self._order, self.build.browser)
        if before and before[1] is not self._order:
            self.show(outline, None, point=True, anew=True)
        elif kept := self.kept_in(outline):
            self.show(outline, kept, point=True)
        elif (function := self.function) in self._symbols:
            self.show(outline, (self._symbols.index(function),))
        else:
            self.show(outline, None)

    def forms(self) -> list[Form]:
        found = self.build.footprint
        return [records_form("the sizes", FunctionStack, lambda: found.functions)] if found else []

    def do_sort(self) -> None:
        orders = list(SizeOrder)
        self._order = orders[(orders.index(self._order) + 1) % len(orders)]
        self.present()

    def commands(self) -> list[list[str]]:
        return [["stack"]] if self.build.queries.can_rerun else []
