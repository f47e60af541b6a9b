"""Runs a remedy on the compiler, and sees what became of the call."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from explorer.analysis.diff.difference import diff
from explorer.analysis.explain.explanations import Explainer
from explorer.analysis.findings import Findings
from explorer.experiments.fixes.remedies import Remedies, Remedy, reason_of, verdicts
from explorer.experiments.loading import what_if
from explorer.model.changes import parse_changes
from explorer.model.errors import ExplorerError
from explorer.model.records import Explanation, Fix, Goal
from explorer.model.settings import Progress, silently

_MOST_EDITS = 3


@dataclass(frozen=True)
class Trial:
    remedy: Remedy
    fix: Fix
    findings: Findings | None = None
    after: Remedies | None = None
    """None if the site is gone, or the run failed."""

    def verdicts(self, *, inlined: bool) -> list[Explanation]:
        return verdicts(self.after.story, inlined=inlined) if self.after else []


@dataclass(frozen=True)
class Tester:
    findings: Findings
    site_id: str
    goal: Goal
    progress: Progress

    def run(self, remedy: Remedy) -> Trial:
        unmeasured = (None, None, None)
        fix = Fix(
            remedy.changes, remedy.advice, False, *unmeasured, self.goal, remedy.last_resort, ""
        )
        self.progress(f"trying {' '.join(remedy.changes)}")
        try:
            changed = what_if(self.findings, parse_changes(remedy.changes), silently)
        except ExplorerError as error:
            return Trial(remedy, replace(fix, outcome=error.message))
        if self.site_id not in changed.sites["id"]:
            return Trial(remedy, replace(fix, outcome="the call is gone"))
        after = Remedies(changed, Explainer(changed), self.site_id)
        wanted = verdicts(after.story, inlined=self.goal is Goal.INLINE)
        unwanted = verdicts(after.story, inlined=self.goal is not Goal.INLINE)
        flips = sum(flip.id != self.site_id for flip in diff(self.findings, changed).flipped)
        fix = replace(
            fix,
            verified=bool(wanted) and not unwanted,
            other_flips=flips,
            outcome=_outcome(unwanted or wanted),
        )
        return Trial(remedy, fix, changed, after)

    def pursue(self, remedy: Remedy) -> Trial:
        """Lifting one obstacle may bare another: `noinline` goes, and then the cost counts."""
        trial = first = self.run(remedy)
        for _ in range(_MOST_EDITS - 1):
            if trial.fix.verified or self.goal is not Goal.INLINE or remedy.last_resort:
                break
            offered = trial.after.to_inline() if trial.after else []
            tried = {*trial.remedy.changes, *self._alone}
            new = [r for r in offered if not r.last_resort and not tried & set(r.changes)]
            if not new:
                break
            trial = self.run(trial.remedy.then(max(new, key=lambda r: r.is_predicted)))
        return trial if trial.fix.verified else first

    @cached_property
    def _alone(self) -> set[str]:
        """What should be enough by itself, and so would make the first edit idle."""
        offered = Remedies(self.findings, Explainer(self.findings), self.site_id).to_inline()
        return {change for remedy in offered if remedy.is_predicted for change in remedy.changes}


def _outcome(decisions: Sequence[Explanation]) -> str:
    if not decisions:
        return "the call is no longer judged"
    last = decisions[-1]
    figures = reason_of(last) if last.cost is None else f"{last.cost}/{last.threshold}"
    return f"{'inlined' if last.inlined else 'not inlined'}, {figures}"
