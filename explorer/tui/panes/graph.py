"""The Graph panes: the calls around one function, and the tree of what was inlined into it."""

from collections.abc import Sequence
from typing import ClassVar

from textual import events
from textual.strip import Strip

from explorer.analysis.graphs.inline_tree import InlineTree, inline_tree
from explorer.analysis.names.symbols import plain_symbol, short
from explorer.model.graph_kinds import GraphKind
from explorer.render.export_forms import graph_form, sites_forms
from explorer.render.exports import Form
from explorer.session.jobs import JobKind
from explorer.session.open_build import OpenBuild
from explorer.tui.host import Host
from explorer.tui.panes.outline import OutlinePane
from explorer.tui.panes.pane import WAITING, Pane, restyled
from explorer.views.document import Block, Span, Tone, line
from explorer.views.graphs.call_diagram import (
    LEGEND,
    CallDiagram,
    Neighbourhood,
    Side,
    Spot,
)
from explorer.views.graphs.inline_outline import inline_address, inline_outline, inline_title
from explorer.views.graphs.text_canvas import Canvas
from explorer.views.outline import Outline, Subject

_NOTHING = (line("No call is selected, so there is no function to show."),)
_EXPORT_WIDTH = 120


class CallGraphPane(Pane):
    NAME = "graph"
    KEYS: ClassVar = {"choose": "walk", "back": "", "toggle": "inline tree", "next_site": ""}

    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self._around: Neighbourhood | None = None
        self._cursor: Spot | None = None
        self._diagram: CallDiagram | None = None
        self._strips: list[Strip] = []
        self._earlier: list[Subject] = []
        self._later: list[Subject] = []

    def present(self) -> None:
        function, site, around = self.node, self.session.site, self._around
        self.message = () if function else _NOTHING
        if function is None:
            self._around = None
            self.entitle(line("Calls", Tone.STRONG))
            return
        self._around = around = Neighbourhood(
            self.build.browser, function, self.session.subject.site
        )
        self.entitle(
            (Span("Calls around "), Span(short(function), Tone.STRONG)), line(LEGEND, Tone.MUTED)
        )
        spots = [Spot(side, 0) for side in reversed(Side) if around.sides[side]]
        spot = site and around.spot_of(site)
        self._point(spot or next(iter(spots), None), site.id if site and spot else None)

    def move(self, rows: int) -> None:
        if not (self._around and self._cursor):
            return
        (side, edge), counts = self._cursor, [len(edges) for edges in self._around.sides]
        if (self._diagram or self._lay_out(self._around)).is_side_by_side:
            self._point(Spot(side, max(0, min(edge + rows, counts[side] - 1))))
            return
        at = max(0, min(side * counts[0] + edge + rows, sum(counts) - 1))
        self._point(
            Spot(Side.CALLERS, at) if at < counts[0] else Spot(Side.CALLEES, at - counts[0])
        )

    def do_left(self) -> None:
        self._towards(Side.CALLERS)

    def do_right(self) -> None:
        self._towards(Side.CALLEES)

    def do_choose(self) -> None:
        if not (self._around and self._cursor):
            return
        side, edge = self._cursor
        other = self._around.sides[side][edge].other
        if other is None:
            self.host.say("The target of an indirect call is not known.")
        elif other != self._around.function:
            self._earlier.append(self.session.subject)
            self._later.clear()
            # The cursor goes on in the same direction, if anything is there.
            beyond = Neighbourhood(self.build.browser, other)
            onward = beyond.site_ids(Spot(side, 0)) if beyond.sides[side] else []
            self._go(Subject(next(iter(onward), self.session.subject.site), plain_symbol(other)))

    def do_back(self) -> None:
        if self._earlier:
            self._later.append(self.session.subject)
            self._go(self._earlier.pop())

    def do_forward(self) -> None:
        if self._later:
            self._earlier.append(self.session.subject)
            self._go(self._later.pop())

    def do_next_site(self) -> None:
        if self._around and self._cursor:
            ids, site = self._around.site_ids(self._cursor), self.session.subject.site
            self._point(
                self._cursor, ids[(ids.index(site) + 1) % len(ids)] if site in ids else None
            )

    def on_click(self, event: events.Click) -> None:
        offset = event.get_content_offset(self)
        boxes = self._diagram.boxes if self._diagram and not self.message else []
        spot = next((box.spot for box in boxes if offset and box.holds(*offset)), None)
        if spot is not None:
            self.do_choose() if spot == self._cursor else self._point(spot)

    def on_mouse_scroll_down(self) -> None:
        self.move(1)

    def on_mouse_scroll_up(self) -> None:
        self.move(-1)

    def on_resize(self) -> None:
        self._diagram = None

    def blocks(self) -> Sequence[Block]:
        if self._around is None:
            return _NOTHING
        canvas = Canvas(_EXPORT_WIDTH, self._around.full_height())
        return [*CallDiagram(self._around, canvas).canvas.lines(), line(LEGEND, Tone.MUTED)]

    def commands(self) -> list[list[str]]:
        around = self._around
        return (
            [["graph", "--focus", around.function, "--depth", "1", "--library", "-o", "graph.svg"]]
            if around
            else []
        )

    def forms(self) -> list[Form]:
        if self._around is None:
            return []
        browser, function = self.build.browser, self._around.function
        sites = browser.sites.filter(
            browser.apart["function"].eq_missing(function)
            | browser.apart["callee"].eq_missing(function)
        )
        return [
            graph_form(self.build.findings, GraphKind.CALLS, function),
            *sites_forms(self.build.findings, lambda: sites),
        ]

    def draw(self, y: int) -> Strip:
        if self._diagram is None and self._around:
            self._lay_out(self._around)
        return self.finished(self._strips[y] if y < len(self._strips) else Strip([]))

    def _lay_out(self, around: Neighbourhood) -> CallDiagram:
        painter, canvas = self.host.painter, Canvas(self.room, self.page)
        self._diagram = CallDiagram(around, canvas, self._cursor, self.session.site)
        self._strips = strips = [painter.strip(painter.text(spans)) for spans in canvas.lines()]
        for x, y, width, spot in self._diagram.boxes:
            if spot is not None and spot == self._cursor and 0 <= y + 1 < len(strips):
                strips[y + 1] = restyled(strips[y + 1], x + 1, x + width - 1, painter.cursor)
        return self._diagram

    def _towards(self, side: Side) -> None:
        if self._cursor and self._cursor.side is side:
            self.do_choose()
        elif self._around and self._around.sides[side]:
            self._point(Spot(side, 0))

    def _go(self, subject: Subject) -> None:
        self.session.select(subject)
        self.present()

    def _point(self, spot: Spot | None, site_id: str | None = None) -> None:
        self._cursor, self._diagram = spot, None
        self.refresh()
        if self._around and spot:
            first = self._around.sides[spot.side][spot.edge].rows[0]
            site_id = site_id or self.build.browser.site(first).id
            self.host.point(Subject(site_id, plain_symbol(self._around.function)))


class InlineTreePane(OutlinePane):
    NAME = "inline-tree"
    HEADING = "Callee"
    KEYS: ClassVar = {"right": "", "left": "", "toggle": "call graph", "cost": "", "fixes": ""}
    _made: tuple[OpenBuild, InlineTree, Outline] | None = None
    _listed: str | None = None

    def present(self) -> None:
        build, function = self.build, self.node
        if self._made and self.holds_selection:
            function = self._made[1].function  # A call deep in the tree does not tell whose it is.
        if function is None:
            self.stand_in("Inline tree", _NOTHING)
        elif self._made and (self._made[0], self._made[1].function) == (build, function):
            _, tree, outline = self._made
            empty = line(f"LLVM judged no call in {short(function)}.")
            self.message = () if len(outline) else (empty,)
            self.entitle(inline_title(tree))
            site, kept = self.session.subject.site, self.kept_in(outline)
            is_anew, self._listed = self._listed != function, function
            is_here = kept and not is_anew and outline.node(kept).subject.site == site
            self.show(outline, kept if is_here else inline_address(tree, site), anew=is_anew)
        else:
            self.stand_in("Inline tree", WAITING)
            self.host.session.jobs.start(
                JobKind.INLINE_TREE,
                f"The inline tree of {short(function)}",
                lambda job: inline_tree(build.findings.told_apart, function),
                lambda tree: self._keep(build, tree),
            )

    def commands(self) -> list[list[str]]:
        focus = self._made and ["--focus", self._made[1].function]
        return (
            [["graph", "--kind", "inline-tree", *focus, "--library", "-o", "tree.svg"]]
            if focus
            else []
        )

    def forms(self) -> list[Form]:
        made, findings = self._made, self.build.findings
        return [graph_form(findings, GraphKind.INLINE_TREE, made[1].function)] if made else []

    def _keep(self, build: OpenBuild, tree: InlineTree) -> None:
        self._made = build, tree, inline_outline(tree, build.browser)
        self.host.present()
