"""A build that a front end has open: its indexes, its diff, and its measurements so far."""

from collections.abc import Sequence
from dataclasses import replace

from explorer.analysis.diff.difference import diff
from explorer.analysis.explain.explanations import SiteStory
from explorer.analysis.profiles.context_sites import ContextSites
from explorer.analysis.size.footprint import Footprint
from explorer.experiments.build_queries import BuildQueries
from explorer.experiments.sweep import SweepPoint
from explorer.model.changes import Change
from explorer.model.records import Site, Verdict
from explorer.views.document import Block, Entry, Panel, Section, line
from explorer.views.explanation.explanation_panel import story_panel
from explorer.views.outline import Subject
from explorer.views.profile.context_outline import context_answer
from explorer.views.sites.annotated_source import Sources
from explorer.views.sites.browser import SiteBrowser
from explorer.views.sites.groups import callee_panel
from explorer.views.wording import MARKS, VERDICT_WORDS, outcome


class OpenBuild:
    """A build with its indexes. Making one reads every site, so do that in a job."""

    def __init__(
        self,
        queries: BuildQueries,
        changes: Sequence[Change] = (),
        before: BuildQueries | None = None,
    ) -> None:
        self.queries, self.findings = queries, queries.findings
        self.changes = tuple(changes)
        """The what-ifs that were applied to the input."""
        self.before = before
        self.difference = diff(before.findings, self.findings) if before else None
        flipped = self.difference.flipped if self.difference else ()
        self._former = {flip.id: flip.before for flip in flipped}
        verdicts = {site: Verdict(was.verdict) for site, was in self._former.items()}
        self.browser = SiteBrowser(self.findings, verdicts)
        self.browser.prepare()
        self.sources = Sources(self.findings, self.browser)
        weights = self.findings.weights
        self.contexts = ContextSites(self.findings, weights) if weights else None
        self.has_code = any(own.inliner for own in self.findings.contents)
        self.sweep: list[SweepPoint] = []
        self.footprint: Footprint | None = None
        for site in self.findings.sites["id"].head(1):
            queries.story(site)  # The first story makes the explainer's indexes.

    def completed(self, subject: Subject, former: Subject) -> Subject:
        """Returns the subject with a site: its function's best-ranked, or else the former one."""
        if subject.site:
            return subject
        if subject.function is None:
            return Subject(former.site, former.function, subject.detail)
        browser = self.browser
        rows = (
            lookup.positions(subject.function) for lookup in (browser.by_caller, browser.by_callee)
        )
        return replace(subject, site=next((browser.site(r[0]).id for r in rows if len(r)), None))

    def counterpart(self, site: Site) -> str | None:
        """Returns the id here of another build's site. An edit that moves a call changes its id."""
        if self.browser.position(site.id) is not None:
            return site.id
        same = self.browser.by_caller.rows(site.function)
        return next(iter(same.filter(same["callee"].eq_missing(site.callee))["id"]), None)

    def story(self, subject: Subject) -> SiteStory:
        """Returns the facts of the subject's site, led by its selected copy if it has one."""
        among = None if subject.decision is None else self.findings.decisions[subject.decision]
        return self.queries.explainer.story(subject.site or "", among)

    def explanation(self, subject: Subject, *, full_names: bool) -> list[Block]:
        detail = list(subject.detail()) if subject.detail else []
        if detail and not subject.adds_to_story:
            return detail
        if subject.site and self.browser.position(subject.site) is not None:
            panel = story_panel(self.story(subject), full_names=full_names, all_ir=full_names)
            if subject.decision is not None:
                return [panel]
            if subject.context and self.contexts and subject.adds_to_story and detail:
                lead = context_answer(subject.context, self.contexts)
                panel = replace(panel, answer=(*lead, *panel.answer))
            return [self._with_former(panel, subject.site), *detail]
        if subject.function and not detail:
            return [callee_panel(self.browser, subject.function, full_names=full_names)]
        return detail

    def _with_former(self, panel: Panel, site_id: str) -> Panel:
        if not (was := self._former.get(site_id)):
            return panel
        verdict = Verdict(was.verdict)
        text = (MARKS[verdict], *line(f" {VERDICT_WORDS[verdict]}"))
        before = Section("Before", (Entry(text, outcome(was, was.reason)),))
        return replace(panel, sections=(before, *panel.sections))
