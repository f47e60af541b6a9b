"""The panes that are lists or trees: sites, contexts, sizes, and the calls that changed."""

from dataclasses import replace
from functools import partial
from typing import Any

import ipywidgets as widgets

from explorer.analysis.size.footprint import FunctionStack
from explorer.notebook.clickable_html import ClickableHtml, button
from explorer.notebook.outline_pane import OutlinePane
from explorer.notebook.pane import choice, tick_box, toolbar
from explorer.notebook.widget_session import WidgetSession
from explorer.render.export_forms import diff_forms, records_form, sites_forms
from explorer.render.exports import Form
from explorer.render.html import to_html
from explorer.session.jobs import JobKind
from explorer.session.measurements import measure_sizes
from explorer.session.open_build import OpenBuild
from explorer.views.diff.outline import DiffOutline
from explorer.views.diff.report import growth_lines
from explorer.views.document import Span, Tone, line, plain_text
from explorer.views.heat import contexts_heading
from explorer.views.outline import Address, Outline
from explorer.views.profile.context_outline import context_address, context_legend, context_outline
from explorer.views.profile.report import profile_heading
from explorer.views.sites.browser import Grouping, Order, Query
from explorer.views.sites.decision_outline import DecisionOutline
from explorer.views.sites.outline import site_address, site_outline
from explorer.views.size import outline as size_outline


class SitesPane(OutlinePane):
    def __init__(self, session: WidgetSession) -> None:
        super().__init__(session)
        self._query = Query()
        self._decisions: DecisionOutline | None = None
        controls = {
            "text": widgets.Text(placeholder="Filter by anything that the list shows"),
            "order": choice("Sort", Order),
            "grouping": choice("Group", Grouping),
            "library": tick_box("Library"),
        }
        controls["text"].add_class("ie-grow")
        for name, control in controls.items():
            self.watch(control, partial(self._ask, name))
        self._arrangers = controls["order"], controls["grouping"]
        self._each_copy = self.watch(tick_box("Decisions"), self._switch)
        self._each_copy.tooltip = "Every decision on these calls, in the compiler's order"
        self.children = [toolbar(*controls.values(), self._each_copy), self.body]

    def _ask(self, name: str, value: Any) -> None:
        self._query = replace(self._query, **{name: value})

    def _switch(self, each_copy: bool) -> None:
        for control in self._arrangers:
            control.disabled = each_copy

    def question(self) -> object:
        return self._query, self._each_copy.value

    def outline(self) -> Outline:
        build = self.session.build
        self._listed, self._decisions = build.browser.listed(self._query), None
        if self._each_copy.value:
            self._decisions = DecisionOutline(build.findings.decisions, self._listed)
            return self._decisions.outline
        return site_outline(build.browser, self._listed, lambda: self.session.full_names)

    def address(self) -> Address | None:
        if self._decisions:
            return self._decisions.address(self.session.subject)
        return site_address(self.session.build.browser, self._listed, self.session.subject.site)

    def forms(self) -> list[Form]:
        listed = self._listed
        return sites_forms(self.session.build.findings, lambda: listed.sites)

    def above(self) -> str:
        return to_html([(*self._listed.tally, Span(f"  {self._listed.note}", Tone.MUTED))])

    def why_empty(self) -> str:
        if len(self._listed.rows):
            return "No inliner judged these calls."
        return self._listed.why_empty(self._query.text)


class ContextsPane(OutlinePane):
    def outline(self) -> Outline:
        build = self.session.build
        if build.contexts is None:
            return Outline(())
        return context_outline(build.contexts, has_code=build.has_code)

    def address(self) -> Address | None:
        contexts, subject = self.session.build.contexts, self.session.subject
        node = contexts and (subject.context or contexts.hottest_through(subject.site))
        return context_address(node, contexts) if contexts and node else None

    def above(self) -> str:
        build = self.session.build
        if build.contexts is None:
            return ""
        heat = build.contexts.heat
        name, counts = (
            contexts_heading(heat)
            if heat
            else profile_heading(build.findings.profile_name, build.contexts.weights)
        )
        legend = Span(f"   {context_legend(has_code=build.has_code)}", Tone.MUTED)
        return to_html([(*name, legend), counts])

    def why_empty(self) -> str:
        if self.session.build.contexts is None:
            return "There are no contexts to show. Give profile= or heat= to explorer.load."
        return "The profile has no samples."


class SizePane(OutlinePane):
    def __init__(self, session: WidgetSession) -> None:
        super().__init__(session)
        self._order = self.watch(choice("Largest", size_outline.SizeOrder))
        self._start = ClickableHtml(session, measure=lambda _: measure_sizes(session))
        self.children = [toolbar(self._order, self._start), self.body]
        self._measured: OpenBuild | None = None

    def refresh(self) -> None:
        build = self.session.build
        if self._measured not in (None, build) and not build.footprint:
            self._measured = build  # Once asked for, sizes follow each what-if.
            measure_sizes(self.session)
        self._measured = build if build.footprint else self._measured
        is_idle = build.queries.can_rerun and JobKind.SIZE not in self.session.jobs.running
        self._start.html = (
            to_html([line(size_outline.LEGEND, Tone.MUTED)])
            if build.footprint
            else button("Measure", "measure", enabled=is_idle)
        )
        super().refresh()

    def source(self) -> object:
        return self.session.build, self.session.build.footprint is None

    def question(self) -> object:
        return self._order.value

    def forms(self) -> list[Form]:
        found = self.session.build.footprint
        return [records_form("the sizes", FunctionStack, lambda: found.functions)] if found else []

    def outline(self) -> Outline:
        build, order = self.session.build, self._order.value
        functions = size_outline.sized(build.footprint, order) if build.footprint else []
        return size_outline.size_outline(functions, order, build.browser)

    def why_empty(self) -> str:
        if not self.session.build.queries.can_rerun:
            return "Sizes need the source or the IR, which this input is not."
        if self.session.build.footprint:
            return "No function is emitted."
        return "Measure runs the code generator, for each function's code, frame and deepest stack."


class DiffPane(OutlinePane):
    _rows: DiffOutline | None = None

    def source(self) -> object:
        difference = self.session.build.difference
        return self.session.build, difference and difference.growth is None

    def outline(self) -> Outline:
        build, self._rows = self.session.build, None
        if build.difference and build.before:
            self._rows = DiffOutline(build.difference, build.before)
        return self._rows.outline if self._rows else Outline(())

    def address(self) -> Address | None:
        return self._rows.address(self.session.subject.site) if self._rows else None

    def above(self) -> str:
        difference = self.session.build.difference
        lines = growth_lines(difference.growth) if difference and difference.growth else ()
        # The lines that carry on from these are in the panel of the Flipped row.
        return to_html(spans for spans in lines if not plain_text(spans).startswith(" "))

    def forms(self) -> list[Form]:
        return diff_forms(found) if (found := self.session.build.difference) else []

    def why_empty(self) -> str:
        return "Make a change, or open with explore(against=another_build)."
