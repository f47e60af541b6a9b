"""The widget that `Build.explore` returns: every pane linked to the others, or one alone."""

from collections.abc import Callable
from typing import Any

import ipywidgets as widgets
import traitlets

from explorer.analysis.findings import Findings
from explorer.model.changes import parse_changes
from explorer.model.errors import InputError
from explorer.notebook.clickable_html import ClickableHtml
from explorer.notebook.explanation_pane import ExplanationPane
from explorer.notebook.graph_pane import GraphPane
from explorer.notebook.list_panes import ContextsPane, DiffPane, SitesPane, SizePane
from explorer.notebook.pane import Pane
from explorer.notebook.source_pane import SourcePane
from explorer.notebook.thresholds_pane import ThresholdsPane
from explorer.notebook.what_if_pane import StatusPane, WhatIfPane
from explorer.notebook.widget_session import LOCK, WidgetSession
from explorer.render.html import to_html
from explorer.views.document import Tone, line
from explorer.views.notices import notice_lines
from explorer.views.outline import Subject
from explorer.views.overview import heading, tally
from explorer.views.profile.loader_settings import health_lines

_TABS: dict[str, Callable[[WidgetSession], Pane]] = {
    "graph": GraphPane,
    "sites": SitesPane,
    "source": SourcePane,
    "contexts": ContextsPane,
    "thresholds": ThresholdsPane,
    "size": SizePane,
    "diff": DiffPane,
}
_VIEWS = {**_TABS, "explanation": ExplanationPane, "what-if": WhatIfPane}
_WITHOUT_KERNEL = "With a running kernel, this is an interactive widget."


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
        self._panes: list[Pane] = []
        self._session = session = WidgetSession(findings, self._refresh)
        with session.acting():
            session.open(findings, against)
            if view is None:
                self._lay_out()
            else:
                self.children = self._panes = [_VIEWS[view](session), StatusPane(session)]
                self.add_class("ie-alone")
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
        session, findings = self._session, self._session.plain.findings
        title = ClickableHtml(session)
        title.html = to_html(
            [heading(findings.units), *notice_lines(findings.notices), *health_lines(findings)]
        )
        names = [name for name in _TABS if name != "contexts" or session.plain.contexts]
        self._tabs = widgets.Tab(
            [_TABS[name](session) for name in names], titles=[name.title() for name in names]
        )
        self._tabs.observe(self._turn_tab, "selected_index")
        status = StatusPane(session, tally(findings.sites))
        controls, explanation = WhatIfPane(session), ExplanationPane(session)
        self._panes = [explanation, controls, status]
        body = widgets.HBox([self._tabs, explanation]).add_class("ie-body")
        self.children = [title, controls, status, body]

    def _turn_tab(self, _change: Any) -> None:
        with self._session.acting():
            pass

    def _refresh(self) -> None:
        # An observer may set either trait in turn, so the panes come after.
        self.site = self._session.subject.site
        self.changes = tuple(map(str, self._session.changes))
        in_front = [self._tabs.children[self._tabs.selected_index or 0]] if self._tabs else []
        for pane in (*in_front, *self._panes):
            pane.refresh()

    @traitlets.validate("site")
    def _known_site(self, proposal: Any) -> str | None:
        site: str | None = proposal["value"]
        if site is not None and self._session.build.browser.position(site) is None:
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
        """Adds the explanation as static HTML, for a saved notebook with no kernel."""
        with LOCK:
            build = self._session.build
            blocks = build.explanation(self._session.subject, full_names=False)
        still = to_html([heading(build.findings.units), *blocks, line(_WITHOUT_KERNEL, Tone.MUTED)])
        return {**super()._repr_mimebundle_(**options), "text/html": still}
