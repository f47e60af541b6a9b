"""The widget that `Build.explore` returns: every pane linked to the others, or one alone."""

from collections.abc import Callable
from typing import Any

import ipywidgets as widgets
import traitlets

from explorer.analysis.findings import Findings
from explorer.model.changes import parse_changes
from explorer.model.errors import InputError
from explorer.notebook.clickable_html import ClickableHtml
from explorer.notebook.experiment_panes import ComparePane, PreinlinerPane
from explorer.notebook.explanation_pane import ExplanationPane
from explorer.notebook.graph_pane import GraphPane
from explorer.notebook.kernels_pane import KernelsPane
from explorer.notebook.list_panes import ContextsPane, DiffPane, SitesPane, SizePane
from explorer.notebook.pane import Pane
from explorer.notebook.source_pane import SourcePane
from explorer.notebook.status_pane import SavePane, StatusPane
from explorer.notebook.still import stand_in, still_html
from explorer.notebook.thresholds_pane import ThresholdsPane
from explorer.notebook.tune_pane import TunePane
from explorer.notebook.what_if_pane import WhatIfPane
from explorer.notebook.widget_session import LOCK, WidgetSession
from explorer.render.html import to_html
from explorer.views.heat import ranked_by
from explorer.views.notices import notice_lines
from explorer.views.outline import Subject
from explorer.views.overview import heading, tally
from explorer.views.profile.loader_settings import health_lines

_VIEWS: dict[str, Callable[[WidgetSession], Pane]] = {
    "graph": GraphPane,
    "sites": SitesPane,
    "source": SourcePane,
    "contexts": ContextsPane,
    "thresholds": ThresholdsPane,
    "size": SizePane,
    "diff": DiffPane,
    "explanation": ExplanationPane,
    "what-if": WhatIfPane,
    "compare": ComparePane,
    "kernels": KernelsPane,
    "tune": TunePane,
    "preinliner": PreinlinerPane,
}
_BESIDE_THE_TABS = ("explanation", "what-if")
INDEXED_AT_ONCE = 20_000
"""Up to so many sites and decisions, indexing takes less time than showing its progress would."""


class ExplorerWidget(widgets.VBox):  # type: ignore[misc]
    """The Jupyter widget that explores a build.

    `site` is the id of the selected site, and `changes` the what-if, as `--with` spells it.
    Both can be read, set, observed and linked.
    """

    site = traitlets.Unicode(None, allow_none=True)
    changes = traitlets.Tuple()

    def __init__(
        self, findings: Findings, view: str | None = None, against: Findings | None = None
    ) -> None:
        if view is not None and view not in _VIEWS:
            raise InputError(f"{view!r} is not a view", next_step=f"Use {', '.join(_VIEWS)}.")
        super().__init__()
        self.add_class("ie-root")
        self._tabs: Any = None
        self._findings, self._view = findings, view
        self._session = session = WidgetSession(findings, self._refresh)
        self._title = ClickableHtml(session)
        notices = notice_lines(map(session.words.notice, findings.notices))
        title = (*heading(findings.units), *ranked_by(findings.heat))
        self._title.html = to_html([title, *notices, *health_lines(findings)])
        self._status = StatusPane(session, () if view else tally(findings.sites.select("verdict")))
        self._panes: list[Pane] = []
        self.children = [self._title, self._status]
        rows = sum(len(b.sites) + len(b.decisions) for b in (findings, against) if b)
        with session.acting():
            (session.open if rows <= INDEXED_AT_ONCE else session.load)(findings, against)
        self.observe(self._take_site, "site")
        self.observe(self._take_changes, "changes")

    def wait(self) -> None:
        """Blocks until the work under way is done, and raises the error that it ended in."""
        while True:
            with LOCK:
                job = next(iter(self._session.jobs.running.values()), None)
            if job is None:
                break
            job.ended.wait()
        if error := self._session.error:
            raise error

    def close(self) -> None:
        if session := getattr(self, "_session", None):
            with LOCK:
                session.close()
        super().close()

    def _lay_out(self) -> None:
        session = self._session
        if self._view:
            self._panes = [_VIEWS[self._view](session)]
            self.children = [*self._panes, self._status]
            self.add_class("ie-alone")
            return
        needs = {"contexts": session.plain.contexts, "preinliner": session.plain.findings.weights}
        left_out = (*_BESIDE_THE_TABS, *(name for name, needed in needs.items() if not needed))
        left_out += () if session.plain.has_kernels else ("kernels",)
        names = [name for name in _VIEWS if name not in left_out]
        self._tabs = widgets.Tab(
            [_VIEWS[name](session) for name in names], titles=[name.title() for name in names]
        )
        self._tabs.observe(self._turn_tab, "selected_index")
        controls, explanation = WhatIfPane(session), ExplanationPane(session)
        self._panes = [explanation, controls, save := SavePane(session, self._in_front)]
        header = widgets.HBox([self._title, save]).add_class("ie-header")
        body = widgets.HBox([self._tabs, explanation]).add_class("ie-body")
        self.children = [header, controls, self._status, body]

    def _in_front(self) -> Pane:
        pane: Pane = self._tabs.children[self._tabs.selected_index or 0]
        return pane

    def _turn_tab(self, _change: Any) -> None:
        with self._session.acting():
            pass

    def _refresh(self) -> None:
        # An observer may set either trait in turn, so the panes come after.
        self.site = self._session.subject.site
        self.changes = tuple(map(str, self._session.changes))
        if self._session.is_loaded and not self._panes:
            self._lay_out()
        for pane in (*([self._in_front()] if self._tabs else []), *self._panes, self._status):
            pane.refresh()

    @traitlets.validate("site")
    def _known_site(self, proposal: Any) -> str | None:
        site: str | None = proposal["value"]
        session = self._session
        ids = (session.build.findings if session.is_loaded else self._findings).sites["id"]
        if site not in (None, session.subject.site) and site not in ids:
            raise traitlets.TraitError(f"{site!r} is not the id of a site of this build")
        return site

    @traitlets.validate("changes")
    def _known_changes(self, proposal: Any) -> tuple[str, ...]:
        try:
            return tuple(map(str, parse_changes(proposal["value"])))
        except InputError as error:
            raise traitlets.TraitError(str(error)) from None

    def _take_site(self, change: Any) -> None:
        with LOCK:
            if change["new"] != self._session.subject.site:
                with self._session.acting():
                    self._session.select(Subject(change["new"]))

    def _take_changes(self, change: Any) -> None:
        with LOCK:
            if (changes := parse_changes(change["new"])) != self._session.changes:
                with self._session.acting():
                    self._session.set_changes(changes)

    def __repr__(self) -> str:
        return f"<ExplorerWidget site={self.site!r} changes={self.changes!r}>"

    def _repr_mimebundle_(self, **options: Any) -> dict[str, Any]:
        """Adds still HTML, for a saved notebook with no kernel."""
        with LOCK:
            still = still_html(
                self._findings, self._session, with_list=self._view in (None, "sites")
            )
        return {**super()._repr_mimebundle_(**options), "text/html": still}

    def _ipython_display_(self) -> None:
        from IPython.display import publish_display_data

        bundle = self._repr_mimebundle_()
        for output in (bundle, {"text/html": stand_in(bundle["text/html"]), "text/plain": ""}):
            publish_display_data(output)  # type: ignore[no-untyped-call]
