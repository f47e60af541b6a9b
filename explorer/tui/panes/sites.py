"""The Sites pane: the filtered, sorted and grouped list of calls."""

from typing import ClassVar

from explorer.model.text import counted
from explorer.render.export_forms import sites_forms
from explorer.render.exports import Form
from explorer.tui.panes.outline import OutlinePane
from explorer.views.document import Line, Span, Tone, line
from explorer.views.outline import Subject
from explorer.views.sites.browser import Query, SiteList
from explorer.views.sites.decision_outline import DecisionOutline
from explorer.views.sites.groups import callee_panel
from explorer.views.sites.outline import list_title, site_address, site_outline


class SitesPane(OutlinePane):
    NAME = "sites"
    HEADING = "Call"
    KEYS: ClassVar = {
        "filter": "",
        "sort": "",
        "group": "",
        "toggle": "decisions",
        "cost": "",
        "fixes": "",
    }
    _listed: SiteList | None = None

    def present(self) -> None:
        browser, before = self.build.browser, self._listed
        listed = browser.listed(self.host.site_query)
        is_new = listed is not before
        self._listed = listed
        self.message = [] if len(listed.rows) else [line(listed.why_empty(listed.query.text))]
        self.entitle(list_title(listed.query), self._note(listed))
        is_asked_anew = before is not None and before.query != listed.query
        site = self.session.subject.site
        outline = self.outline
        if is_new:
            outline = site_outline(browser, listed, lambda: self.session.full_names)
        kept = None if is_asked_anew else self.kept_in(outline)
        address = kept or site_address(browser, listed, site)
        if before and is_asked_anew and not _keeps_selection(before.query, listed.query):
            address = None
        if address and is_asked_anew and not outline.row(0).is_unfolded:
            address = address[:1]
        is_free = is_asked_anew or self.session.site is None
        self.show(outline, address, point=is_free or bool(address), anew=is_asked_anew)
        if self.message and is_free:
            callee = listed.query.callee
            detail = (lambda: [callee_panel(browser, callee)]) if callee else None
            self.host.point(Subject(function=callee, detail=detail))

    def commands(self) -> list[list[str]]:
        return [["sites", *_options(self.host.site_query)]]

    def forms(self) -> list[Form]:
        listed = self.build.browser.listed(self.host.site_query)
        return sites_forms(self.build.findings, lambda: listed.sites)

    def _note(self, listed: SiteList) -> Line:
        if listed.query.callee:
            return (Span("esc", Tone.CODE), Span(" all sites"))
        if listed.collapsed:
            return line(f"{counted(listed.collapsed, 'library call')} collapsed (l)", Tone.MUTED)
        return ()


class DecisionsPane(OutlinePane):
    """Every decision on the calls that pass the filter, in the compiler's order."""

    NAME = "decisions"
    HEADING = "Copy"
    KEYS: ClassVar = {"filter": "", "toggle": "sites", "cost": "", "fixes": ""}
    _made: tuple[SiteList, DecisionOutline] | None = None

    def present(self) -> None:
        listed, before = self.build.browser.listed(self.host.site_query), self._made
        decisions = self.build.findings.decisions
        made = before[1] if before and before[0] is listed else DecisionOutline(decisions, listed)
        self._made = listed, made
        self.message = () if len(made.outline) else [line("No inliner judged a call of this list.")]
        self.entitle((Span("Decisions", Tone.STRONG), Span(", in the compiler's order")))
        is_anew = before is not None and before[0].query != listed.query
        address = None if is_anew else made.address(self.session.subject)
        self.show(made.outline, address, point=is_anew or bool(address), anew=is_anew)

    def commands(self) -> list[list[str]]:
        return [["decisions", *_options(self.host.site_query)]]


def _options(query: Query) -> list[str]:
    return [*(["--callee", query.callee] if query.callee else []), *["--library"] * query.library]


def _keeps_selection(before: Query, now: Query) -> bool:
    """A new order or a narrower filter is asked for to see what comes first in it."""
    is_narrowed = bool(now.text) and now.text != before.text
    return (before.order, before.reverse) == (now.order, now.reverse) and not is_narrowed
