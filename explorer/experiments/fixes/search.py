"""Tests the remedies for a call, and ranks those that work by their side effects."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial

from explorer.analysis.explain.explanations import Explainer
from explorer.analysis.size.footprint import measure
from explorer.analysis.size.growth import growth
from explorer.experiments.fixes.remedies import Remedies, reason_of, standing_refusals
from explorer.experiments.fixes.threshold_search import search_threshold
from explorer.experiments.fixes.verification import Tester, Trial
from explorer.inliners.cost_model.reasons import NO_DEFINITION
from explorer.model.errors import ExplorerError
from explorer.model.records import Fix, Goal
from explorer.model.settings import silently
from explorer.toolchain.processes.threads import as_they_finish

_OPTIONS = ("threshold=", "flag=", "level=")
_IN_LIBRARY = " That edits the standard library."


@dataclass(frozen=True)
class FixSearch:
    """What is known so far."""

    verified: tuple[Fix, ...] = ()
    failed: tuple[Fix, ...] = ()
    note: str | None = None
    """Why there is no fix."""
    done: bool = True


def search_fixes(tester: Tester, explainer: Explainer) -> Iterator[FixSearch]:
    """The surest remedy runs first and alone, so that one answer comes after one compile."""
    start = Remedies(tester.findings, explainer, tester.site_id)
    remedies = start.to_inline() if tester.goal is Goal.INLINE else start.to_keep_out()
    remedies.sort(key=lambda remedy: (not remedy.is_predicted, not remedy.last_resort))
    if not remedies:
        yield FixSearch(note=_why_none(start))
        return
    first = tester.pursue(remedies[0])
    trials = {first.remedy: first}
    yield _ranked(list(trials.values()), done=False)
    tasks: list[Callable[[], Trial | None]] = [
        lambda: first,
        partial(search_threshold, tester, start),
        *(partial(tester.pursue, remedy) for remedy in remedies[1:]),
    ]
    for trial in as_they_finish([partial(_measured, tester, task) for task in tasks]):
        if trial:
            trials[trial.remedy] = trial
            yield _ranked(list(trials.values()), done=False)
    yield _ranked(list(trials.values()), done=True)


def _measured(tester: Tester, task: Callable[[], Trial | None]) -> Trial | None:
    trial = task()
    if trial is None or trial.findings is None or not trial.fix.verified:
        return trial and Trial(trial.remedy, trial.fix)
    tester.progress(f"measuring {' '.join(trial.fix.changes)}")
    before = None
    try:
        before = measure(tester.findings, silently, shares=False)
        grown = growth(before, measure(trial.findings, silently, shares=False))
    except ExplorerError as error:
        if before is None:  # The unit itself cannot be measured, which is no fault of the fix.
            return Trial(trial.remedy, trial.fix)
        outcome = f"no code could be made of it: {error.message}"
        return Trial(trial.remedy, replace(trial.fix, verified=False, outcome=outcome))
    fix = replace(
        trial.fix,
        code_bytes_delta=grown.code_bytes_delta,
        stack_bytes_delta=grown.stack_bytes_delta,
    )
    return Trial(trial.remedy, fix)


def _ranked(trials: Sequence[Trial], *, done: bool) -> FixSearch:
    def side_effects(trial: Trial) -> tuple[object, ...]:
        fix = trial.fix
        # An option reaches every file of a build, and only this one was measured.
        is_option = any(change.startswith(_OPTIONS) for change in fix.changes)
        figures = (fix.other_flips, is_option, fix.code_bytes_delta, fix.stack_bytes_delta)
        return fix.last_resort, trial.remedy.edits_library, *(n or 0 for n in figures), fix.changes

    fixes = [
        replace(trial.fix, advice=trial.fix.advice + _IN_LIBRARY * trial.remedy.edits_library)
        for trial in sorted(trials, key=side_effects)
    ]
    verified = tuple(fix for fix in fixes if fix.verified)
    note = "No change that was tried flips this call." if done and not verified else None
    return FixSearch(verified, tuple(fix for fix in fixes if not fix.verified), note, done)


def _why_none(start: Remedies) -> str:
    refusals = standing_refusals(start.story)
    blocking = next((d for d in refusals if d.cost is None), start.story.deciding)
    meaning = blocking.summary.partition(": ")[2]
    opening = "There is no change to try"
    if reason_of(blocking) == NO_DEFINITION:
        opening = "Nothing in this unit can inline it"
    return " ".join((f"{opening}: {meaning}", *blocking.advice))
