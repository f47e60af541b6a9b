"""Finds the lowest threshold that inlines a call, or a threshold that keeps it out.

A threshold changes what is inlined into the callee, and so its cost: each run corrects the guess.
"""

from collections.abc import Sequence
from dataclasses import replace

from explorer.experiments.fixes.remedy import Remedy
from explorer.experiments.fixes.verdicts import standing_refusals, verdicts
from explorer.experiments.fixes.verification import Attempt, Verifier
from explorer.inliners.cost_model import threshold_options
from explorer.inliners.cost_model.imports import LIMIT_OPTION
from explorer.model.changes import SetImportLimit, parse_changes
from explorer.model.records import Explanation, Goal
from explorer.model.settings import TargetScale

_MOST_RUNS = 7
# Beyond this nearly everything is inlined, and a compile can take many minutes.
_HIGHEST_TRIED = 5000

_Values = dict[str, int]


def search_threshold(verifier: Verifier, first: Remedy | None = None) -> Attempt | None:
    """The best attempt, or None if no option reaches this call's threshold.

    `first` is a remedy to build on, if that alone is not enough.
    """
    start, findings = verifier.start, verifier.findings
    if first:
        alone = verifier.run(first)
        if alone.fix.verified or alone.after is None or alone.findings is None:
            return None
        start, findings = alone.after, alone.findings
    unit = findings.units[start.story.deciding.unit]
    scale = findings.regimes[unit.name][0].scale

    def run(values: _Values) -> Attempt:
        changes = tuple(
            threshold_options.change_for(*item) for item in sorted(values.items(), reverse=True)
        )
        own = Remedy(changes, " ".join(changes), is_option=True)
        return verifier.run(first.then(own) if first else own)

    def worded(attempt: Attempt, remark: str = "") -> Attempt:
        if (attempt := verifier.completed(attempt)).findings is None:
            return attempt
        options = attempt.findings.units[unit.name].llvm_options
        new = [own for own in options if own not in unit.llvm_options and LIMIT_OPTION not in own]
        limit = _import_limit(first)
        building = start.edits.with_options(new, [f"-{LIMIT_OPTION}={limit}"] if limit else [])
        advice = f"{first.advice + ' ' if first and not limit else ''}{building}{remark}."
        return replace(attempt, fix=replace(attempt.fix, advice=advice))

    if verifier.goal is Goal.KEEP_OUT:
        values = _needed(verdicts(start.story, inlined=True), scale, Goal.KEEP_OUT)
        return worded(run(values)) if values else None
    values, attempt = _needed(standing_refusals(start.story), scale, Goal.INLINE), None
    failed = -1  # The highest value that was run in vain.
    runs = iter(range(_MOST_RUNS))
    for _ in runs:
        if not values or max(values.values()) > _HIGHEST_TRIED:
            return attempt and worded(attempt)
        attempt = run(values)
        if _import_limit(first):  # More modules may now import the caller, and refuse the callee.
            attempt = verifier.completed(attempt)
        if attempt.fix.verified:
            break
        # A higher threshold inlines more into the callee, which can then be too large to import.
        wider = next(
            filter(_import_limit, attempt.after.to_inline() if attempt.after else ()), None
        )
        if wider and (first is None or _import_limit(first)):
            first, failed = wider, -1
            continue
        failed = max(values.values())
        more = _needed(attempt.verdicts(inlined=False), scale, Goal.INLINE)
        raised = values | {knob: max(value, values.get(knob, 0)) for knob, value in more.items()}
        values = raised if raised != values else {}
    if attempt is None or not attempt.fix.verified or len(values) > 1:
        return attempt and worded(attempt)
    ((knob, passed),) = values.items()
    latest = highest = attempt
    for _ in runs:
        if failed == passed - 1:
            break
        seen = latest.verdicts(inlined=latest.fix.verified)
        guess = min(_needed(seen, scale, Goal.INLINE).get(knob, 0), passed - 1)
        guess = guess if guess > failed else (failed + passed) // 2
        if (latest := run({knob: guess})).fix.verified:
            attempt, passed = latest, guess
        else:
            failed = guess
    lowest = worded(attempt, f" ({failed} is not enough)" if 0 <= failed == passed - 1 else "")
    return lowest if lowest.fix.verified or attempt is highest else worded(highest)


def _import_limit(remedy: Remedy | None) -> str | None:
    """The limit that a remedy sets, if that is all it does."""
    match parse_changes(remedy.changes if remedy else ()):
        case [SetImportLimit(value=limit)]:
            return limit
    return None


def _needed(decisions: Sequence[Explanation], scale: TargetScale, goal: Goal) -> _Values:
    """The option values that serve every copy of the call; empty if one copy is out of reach."""
    one, extreme = (
        (threshold_options.to_inline, max)
        if goal is Goal.INLINE
        else (threshold_options.to_refuse, min)
    )
    values: _Values = {}
    for decision in decisions:
        own = {} if decision.cost is None else one(decision.cost, decision.threshold_steps, scale)
        if not own:
            return {}
        values |= {knob: extreme(value, values.get(knob, value)) for knob, value in own.items()}
    return values
