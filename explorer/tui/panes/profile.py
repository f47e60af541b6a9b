"""The Profile panes: the profile's contexts, as a tree and as an icicle graph."""

from collections.abc import Sequence
from typing import ClassVar

from textual import events
from textual.strip import Strip

from explorer.analysis.profiles.context_sites import ContextSites
from explorer.model.graph_kinds import GraphKind
from explorer.model.profiles.trie import Context
from explorer.render.export_forms import graph_form
from explorer.render.exports import Form
from explorer.session.session import Session
from explorer.tui.host import Host
from explorer.tui.panes.outline import OutlinePane
from explorer.tui.panes.pane import Pane, restyled
from explorer.views.document import Block, Line, Span, Tone, line
from explorer.views.graphs.text_canvas import Canvas
from explorer.views.outline import Outline
from explorer.views.profile.context_outline import (
    context_address,
    context_legend,
    context_outline,
    context_subject,
    same_context,
)
from explorer.views.profile.icicle import Icicle
from explorer.views.profile.report import context_line

_NO_PROFILE = (
    line("This build has no sample profile and no heat.", Tone.STRONG),
    (),
    (
        Span("O", Tone.CODE),
        Span("  names one, as profile=FILE or heat=FILE, to see its calling contexts"),
    ),
)
_EMPTY = (line("The profile has no contexts."),)
_GRAPH_COMMAND = ["graph", "--kind", "contexts", "-o", "contexts.svg"]
_EXPORT_SIZE = 160, 60


def _selected(session: Session, contexts: ContextSites) -> Context | None:
    subject = session.subject
    if subject.context in contexts.weights.own:
        return subject.context
    return contexts.hottest_through(subject.site) or next(
        iter(contexts.contexts_of(subject.function)), None
    )


def _message(contexts: ContextSites | None) -> Sequence[Line]:
    if contexts is None:
        return _NO_PROFILE
    return () if contexts.weights.profile.root.children else _EMPTY


class ContextTreePane(OutlinePane):
    NAME = "contexts"
    HEADING = "Context"
    KEYS: ClassVar = {
        "right": "",
        "left": "",
        "toggle": "icicle",
        "preinline": "",
        "calls": "",
        "profile": "back",
    }
    _contexts: ContextSites | None = None

    def present(self) -> None:
        contexts, has_code = self.build.contexts, self.build.has_code
        self.message = _message(contexts)
        legend = () if self.message else line(context_legend(has_code=has_code), Tone.MUTED)
        self.entitle((Span("Contexts", Tone.STRONG), Span(", with all that they call")), legend)
        if contexts is None:
            self.show(Outline(()), None)
            return
        is_new, self._contexts = contexts is not self._contexts, contexts
        outline = context_outline(contexts, has_code=has_code) if is_new else self.outline
        node = _selected(self.session, contexts)
        is_free = node is not None or self.session.site is None
        self.show(outline, context_address(node, contexts) if node else None, point=is_free)

    def commands(self) -> list[list[str]]:
        return [_GRAPH_COMMAND] if self.build.contexts else []

    def forms(self) -> list[Form]:
        return [] if self.message else [graph_form(self.build.findings, GraphKind.CONTEXTS)]


class IciclePane(Pane):
    NAME = "icicle"
    KEYS: ClassVar = {"choose": "zoom in", "back": "zoom out", "toggle": "tree", "calls": ""}

    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self._contexts: ContextSites | None = None
        self._top = Context()
        self._cursor: Context | None = None
        self._icicle: Icicle | None = None
        self._strips: list[Strip] = []

    def present(self) -> None:
        contexts = self.build.contexts
        self.message = _message(contexts)
        if contexts and contexts is not self._contexts:
            self._top = same_context(self._top, contexts) or contexts.weights.profile.root
        self._contexts, self._cursor, self._icicle = contexts, None, None
        self.entitle(line("Icicle graph", Tone.STRONG))
        if contexts and not self.message:
            self._point(_selected(self.session, contexts), may_zoom=False)

    def move(self, rows: int) -> None:
        if self._contexts is None or self.message:
            return
        is_shown = self._icicle and self._icicle.shows(self._cursor)
        node = self._cursor if self._cursor and is_shown else self._top
        for _ in range(min(abs(rows), len(self._contexts.weights.own))):
            if node.children and (rows > 0 or node.parent is None):
                node = self._contexts.children(node)[0]
            elif rows < 0 and node.parent and not node.is_base:
                node = node.parent
            else:
                break
        if node is self._top.parent:
            self._top = node
        self._point(node)

    def do_left(self) -> None:
        self._sideways(-1)

    def do_right(self) -> None:
        self._sideways(1)

    def do_choose(self) -> None:
        self._top = self._cursor or self._top
        self._point(self._cursor)

    def do_back(self) -> None:
        if parent := self._top.parent:
            self._top, self._cursor = parent, self._top
            self._point(self._cursor, may_zoom=False)

    def on_click(self, event: events.Click) -> None:
        offset = event.get_content_offset(self)
        if node := self._icicle and offset and self._icicle.at(*offset):
            self.do_choose() if node is self._cursor else self._point(node)

    def on_resize(self) -> None:
        if self._contexts and not self.message:
            self._lay_out(self._contexts, may_zoom=False)

    def blocks(self) -> Sequence[Block]:
        if self._contexts is None or self.message:
            return self.message
        canvas, has_code = Canvas(*_EXPORT_SIZE), self.build.has_code
        icicle = Icicle(self._contexts, self._top, None, canvas, has_code=has_code)
        levels = 1 + max((slab.level for slab in icicle.slabs), default=0)
        return canvas.lines()[: levels * icicle.rows_per_level]

    def commands(self) -> list[list[str]]:
        return [_GRAPH_COMMAND] if self.build.contexts else []

    def draw(self, y: int) -> Strip:
        return self.finished(self._strips[y] if y < len(self._strips) else Strip([]))

    def _sideways(self, step: int) -> None:
        if self._icicle and self._cursor:
            self._point(self._icicle.beside(self._cursor, step))
        else:
            self.move(1)

    def _point(self, node: Context | None, *, may_zoom: bool = True) -> None:
        if self._contexts is None or self.message:
            return
        self._cursor = node
        self._lay_out(self._contexts, may_zoom=may_zoom)
        if node:
            self.host.point(context_subject(node, self._contexts))

    def _lay_out(self, contexts: ContextSites, *, may_zoom: bool) -> None:
        painter, has_code = self.host.painter, self.build.has_code
        canvas = Canvas(self.room, self.page)
        icicle = Icicle(
            contexts, self._top, self._cursor if may_zoom else None, canvas, has_code=has_code
        )
        self._icicle, self._top = icicle, icicle.top
        under = (Span(" under "), *context_line(self._top)) if self._top.parent else ()
        legend = line(context_legend(has_code=has_code), Tone.MUTED)
        if self._cursor and not icicle.shows(self._cursor):
            legend = (Span("enter", Tone.CODE), Span(" zooms to the selected context"))
        self.entitle((Span("Icicle graph", Tone.STRONG), *under), legend)
        self._strips = [painter.strip(painter.text(spans)) for spans in canvas.lines()]
        for slab in icicle.slabs:
            style = painter.tint(slab.tone, 0.26 if slab.level % 2 else 0.19)
            style = painter.pointed(slab.tone) if slab.node is self._cursor else style
            first = slab.level * icicle.rows_per_level
            for y in range(first, min(first + icicle.rows_per_level, len(self._strips))):
                self._strips[y] = restyled(self._strips[y], slab.x, slab.x + slab.width, style)
        self.refresh()
