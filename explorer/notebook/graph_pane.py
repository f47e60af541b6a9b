"""The graph, which can be panned and zoomed, and whose arrows select their calls."""

from dataclasses import dataclass, replace
from typing import Any

import anywidget
import polars as pl
import traitlets

from explorer.analysis.graphs.trimming import Scope
from explorer.analysis.names.symbols import plain_symbol
from explorer.model.graph_kinds import GraphKind
from explorer.notebook.clickable_html import error_html, web_file
from explorer.notebook.pane import Pane, choice, tick_box, toolbar
from explorer.notebook.widget_session import WidgetSession
from explorer.render import graph_scene
from explorer.render.export_forms import IMAGES
from explorer.render.exports import Form
from explorer.render.graph import Graph
from explorer.session.jobs import Job, JobKind
from explorer.session.open_build import OpenBuild
from explorer.views.graphs.drawing import Drawing
from explorer.views.graphs.drawing_by_kind import drawing_of
from explorer.views.outline import Subject

_NEAR_DEPTH, _NEAR_NODES, _NEAR_TREE_NODES = 2, 14, 30
_FEW_FUNCTIONS = 32
_KINDS = {
    GraphKind.CALLS: "calls",
    GraphKind.REMAINING: "what is left",
    GraphKind.INLINE_TREE: "inline tree",
    GraphKind.CONTEXTS: "contexts",
    GraphKind.DIFF: "diff",
}


class Canvas(anywidget.AnyWidget):
    _esm = graph_scene.web_file("viewer.js") + web_file("canvas.js")
    _css = graph_scene.viewer_css()
    picture: "traitlets.Dict[str, Any]" = traitlets.Dict().tag(sync=True)
    chosen: "traitlets.Dict[str, Any]" = traitlets.Dict().tag(sync=True)


@dataclass(frozen=True)
class _Wish:
    build: OpenBuild
    kind: GraphKind
    scope: Scope


class GraphPane(Pane):
    """The Graph pane. Only a selection outside the graph redraws it, so a click never moves it."""

    def __init__(self, session: WidgetSession) -> None:
        super().__init__(session)
        own = session.build.findings.sites.select("function", "callee", "library")
        own = own.filter(~pl.col("library"))
        is_large = pl.concat([own["function"], own["callee"]]).n_unique() > _FEW_FUNCTIONS
        kinds = [k for k in GraphKind if k is not GraphKind.CONTEXTS or session.build.contexts]
        first = GraphKind.DIFF if session.build.before else GraphKind.CALLS
        self._kind = choice("Draw", ((_KINDS[kind], kind) for kind in kinds), value=first)
        extents = (("around the selection", True), ("the whole build", False))
        self._is_near = choice("of", extents, value=is_large and first is GraphKind.CALLS)
        self._library = tick_box("Library")
        for control in (self._kind, self._is_near, self._library):
            self.watch(control, lambda _: self._focus_on(None))
        self._canvas = Canvas().add_class("ie-canvas")
        self._canvas.on_msg(self._clicked)
        self.children = [toolbar(self._kind, self._is_near, self._library), self._canvas]
        self._focus: str | None = None
        self._followed: str | None = None
        self._wished: _Wish | None = None
        self._drawn: _Wish | None = None
        self._drawing: Drawing | None = None
        self._version = 0

    def refresh(self) -> None:
        site, wished = self.session.site, self._wished
        keep = wished.scope.keep if wished else None
        if site and (self._focus is None or (site.id != self._followed and not self._arrows())):
            self._focus, keep = self.session.build.browser.node(site.function, site.id), site.id
        self._followed = site.id if site else None
        wish = _Wish(self.session.build, self._kind.value, self._scope(keep))
        if wish != wished:
            self._wished = wish
            self._draw(wish)
        chosen = set(self.session.subject.box)
        boxes = self._drawing.boxes if self._drawing else ()
        named = [at for at, box in enumerate(boxes) if chosen.intersection(box.functions)]
        self._canvas.chosen = {"arrows": [] if named else self._arrows(), "boxes": named}

    def forms(self) -> list[Form]:
        if not (self._drawing and self._drawn):
            return []
        build = self._drawn.build
        graph = Graph(
            self._drawing, build.findings, build.before.findings if build.before else None
        )
        return [Form("this graph", (*IMAGES, ".dot", ".html"), graph.save)]

    def _focus_on(self, symbol: str | None) -> None:
        self._focus = symbol

    def _scope(self, keep: str | None) -> Scope:
        scope = Scope(library=self._library.value)
        if not self._is_near.value:
            return scope
        if self._kind.value in (GraphKind.INLINE_TREE, GraphKind.CONTEXTS):
            return replace(scope, focus=self._focus, max_nodes=_NEAR_TREE_NODES)
        return Scope(self._focus, _NEAR_DEPTH, _NEAR_NODES, scope.library, keep)

    def _arrows(self) -> list[int]:
        """Returns the positions of the selected call's arrows, or of its selected copy's."""
        arrows = self._drawing.arrows if self._drawing else ()
        own = [at for at, arrow in enumerate(arrows) if self.session.subject.site in arrow.sites]
        copy = self.session.subject.decision
        return [at for at in own if copy is not None and arrows[at].decision == copy] or own

    def _draw(self, wish: _Wish) -> None:
        def work(_: Job) -> tuple[Drawing, str]:
            findings, other = wish.build.findings, wish.build.before
            drawing = drawing_of(wish.kind, findings, wish.scope, other.findings if other else None)
            return drawing, graph_scene.bare_svg(drawing, findings.request.settings.timeout)

        def show(result: tuple[Drawing, str]) -> None:
            drawing, svg = result
            same = self._drawn is not None and replace(self._drawn, build=wish.build) == wish
            self._drawing, self._drawn = drawing, wish
            self._version += 1
            self._canvas.picture = {
                "version": self._version,
                "svg": svg,
                "boxes": graph_scene.box_data(drawing),
                "arrows": graph_scene.arrow_data(drawing),
                "legend": graph_scene.legend_html(drawing),
                "keepView": same,
            }

        def failed(error: Exception) -> None:
            self._drawing = self._drawn = None
            self._canvas.picture = {"legend": error_html(error)}

        self.session.jobs.start(JobKind.GRAPH, "", work, show, failed)

    def _clicked(self, _widget: object, message: dict[str, Any], _buffers: object) -> None:
        session = self.session
        with session.acting():
            if not (self._drawing and self._drawn) or message["version"] != self._version:
                return
            browser = session.build.browser
            if message["action"] == "arrow":
                arrow = self._drawing.arrows[message["at"]]
                # A diff also draws the calls that are gone.
                if sites := [site for site in arrow.sites if browser.position(site) is not None]:
                    copy = arrow.decision if self._drawn.build is session.build else None
                    session.select(Subject(sites[0], decision=copy, alike=tuple(sites)))
                return
            box = self._drawing.boxes[message["at"]]
            symbol = plain_symbol(box.symbol)
            if symbol not in session.build.findings.functions["symbol"]:
                return
            if message["action"] == "open":
                self._focus_on(box.full_name if box.namesakes else box.symbol)
                self.follow(self._is_near, value=True)
            session.select(Subject(session.subject.site, symbol, box=box.functions))
