"""A build that a front end has open: its indexes, its diff, and its measurements so far."""

import shlex
from collections.abc import Sequence
from dataclasses import replace

from explorer.analysis.diff.difference import Flip, diff
from explorer.analysis.explain.explanations import SiteStory
from explorer.analysis.heat.context_sites import calling_contexts
from explorer.analysis.size.footprint import Footprint
from explorer.experiments.build_queries import BuildQueries
from explorer.experiments.flip_causes import with_first_causes
from explorer.experiments.kernels import gpu_units
from explorer.experiments.sweep import SweepPoint
from explorer.model.changes import Change
from explorer.model.records import Site
from explorer.views.document import Block, Entry, Panel, Tone, line
from explorer.views.explanation.cost_and_fixes import changes_in_brief
from explorer.views.explanation.explanation_panel import story_panel, with_former
from explorer.views.kernels.outline import KnownKernels
from explorer.views.outline import Subject
from explorer.views.profile.context_outline import context_answer, context_subject, same_context
from explorer.views.sites.annotated_source import Sources
from explorer.views.sites.browser import SiteBrowser
from explorer.views.sites.groups import box_panel, callee_panel
from explorer.views.vocabulary import Vocabulary
from explorer.views.wording import call_line, verdict_of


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
        self.flips: dict[str | None, Flip] = {}
        if self.difference:
            self.flips = {flip.id: flip for flip in with_first_causes(self.difference).flips}
        flipped = self.difference.flipped if self.difference else ()
        self.browser = SiteBrowser(self.findings, {flip.id: flip.before for flip in flipped})
        self.browser.prepare()
        self.sources = Sources(self.findings, self.browser)
        self.contexts = calling_contexts(self.findings)
        self.has_code = any(own.inliner for own in self.findings.contents)
        self.has_kernels = bool(gpu_units(self.findings))
        self.sweep: list[SweepPoint] = []
        self.footprint: Footprint | None = None
        self.kernels: KnownKernels | None = None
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

    def carried_over(self, subject: Subject, former: "OpenBuild") -> Subject:
        """Returns what another build's selection is here: the same context, box, copy or call."""
        if (
            subject.context
            and self.contexts
            and (node := same_context(subject.context, self.contexts))
        ):
            found = context_subject(node, self.contexts)
            found = found if subject.detail else replace(found, detail=None)
            return replace(found, site=found.site or subject.site)
        site = former.browser.find(subject.site)
        site_id = self._counterpart(site) if site else subject.site
        alike = tuple(each for each in subject.alike if self.browser.position(each) is not None)
        copy = None if site_id in self.flips else self._same_copy(subject, former)
        return Subject(site_id, subject.function, decision=copy, alike=alike, box=subject.box)

    def _counterpart(self, site: Site) -> str | None:
        """Returns the id here of another build's site. An edit that moves a call changes its id."""
        if self.browser.position(site.id) is not None:
            return site.id
        same = self.browser.by_caller.rows(site.function)
        return next(iter(same.filter(same["callee"].eq_missing(site.callee))["id"]), None)

    def _same_copy(self, subject: Subject, former: "OpenBuild") -> int | None:
        """Returns the row of the selected decision, if just one here is of the same copy."""
        if subject.decision is None:
            return None
        old, decisions = former.findings.decisions[subject.decision], self.findings.decisions
        keys = ["site", "unit", "caller", "context", "inliner"]
        own = decisions.filter(decisions["site"].eq_missing(subject.site))
        same = own.join(old, on=keys, how="semi", nulls_equal=True)["row"]
        return same.item() if len(same) == 1 else None

    def story(self, subject: Subject) -> SiteStory:
        """Returns the facts of the subject's site, led by its selected copy if it has one."""
        among = None if subject.decision is None else self.findings.decisions[subject.decision]
        return self.queries.explainer.story(subject.site or "", among)

    def explanation(self, subject: Subject, words: Vocabulary, *, full_names: bool) -> list[Block]:
        if subject.box:
            return [box_panel(self.browser, subject.box, full_names=full_names)]
        detail = list(subject.detail()) if subject.detail else []
        if detail and not subject.adds_to_story:
            return detail
        if subject.site and self.browser.position(subject.site) is not None:
            story = words.story(self.story(subject))
            panel = story_panel(story, full_names=full_names, all_ir=full_names)
            panel = _with_typed_changes(panel, exact=full_names)
            if subject.decision is not None:
                return [_as_one_copy(panel, story)]
            if subject.context and self.contexts and subject.adds_to_story and detail:
                lead = context_answer(subject.context, self.contexts)
                panel = replace(panel, answer=(*lead, *panel.answer))
            return [with_former(panel, self.flips.get(subject.site)), *detail]
        if subject.function and not detail:
            return [callee_panel(self.browser, subject.function, full_names=full_names)]
        return detail


def _as_one_copy(panel: Panel, story: SiteStory) -> Panel:
    """Titles a copy's panel with its own caller and verdict, which need not be its site's."""
    copy = story.deciding
    return replace(panel, title=call_line(verdict_of(copy), copy.caller, copy))


def _with_typed_changes(panel: Panel, *, exact: bool) -> Panel:
    """Spells each fix's changes without `--with`, and unless `exact` with readable names."""

    def respelled(entry: Entry) -> Entry:
        if not entry.changes or entry.heads_patch:
            return entry
        text = shlex.join(entry.changes) if exact else changes_in_brief(entry.changes)
        return replace(entry, text=line(f"  {text}", Tone.MUTED))

    sections = (replace(s, entries=tuple(map(respelled, s.entries))) for s in panel.sections)
    return replace(panel, sections=tuple(sections))
