"""Finds the lowest threshold that inlines a call, or a threshold that keeps it out.

A threshold changes what is inlined into the callee, and so its cost: each run corrects the guess.
"""

from collections.abc import Sequence
from dataclasses import replace

from explorer.experiments.fixes.remedies import Remedies, Remedy, standing_refusals, verdicts
from explorer.experiments.fixes.verification import Tester, Trial
from explorer.inliners.cost_model import threshold_options
from explorer.model.records import Explanation, Goal
from explorer.model.settings import TargetScale

_MOST_RUNS = 7
# Beyond this nearly everything is inlined, and a compile can take many minutes.
_HIGHEST_TRIED = 5000

_Values = dict[str, int]


def search_threshold(tester: Tester, start: Remedies) -> Trial | None:
    """None if no option reaches this call's threshold."""
    unit = tester.findings.units[start.story.deciding.unit]
    scale = tester.findings.regimes[unit.name][0].scale

    def run(values: _Values) -> Trial:
        changes = tuple(
            threshold_options.change_for(*item) for item in sorted(values.items(), reverse=True)
        )
        return tester.run(Remedy(changes, " ".join(changes)))

    def worded(trial: Trial, remark: str = "") -> Trial:
        if trial.findings is None:
            return trial
        options = trial.findings.units[unit.name].llvm_options
        new = [f"{start.words.llvm_option}{o}" for o in options if o not in unit.llvm_options]
        return replace(
            trial, fix=replace(trial.fix, advice=f"Build with `{' '.join(new)}`{remark}.")
        )

    if tester.goal is Goal.KEEP_OUT:
        values = _needed(verdicts(start.story, inlined=True), scale, Goal.KEEP_OUT)
        return worded(run(values)) if values else None
    values, trial = _needed(standing_refusals(start.story), scale, Goal.INLINE), None
    failed = -1  # The highest value that was run in vain.
    runs = iter(range(_MOST_RUNS))
    for _ in runs:
        if not values or max(values.values()) > _HIGHEST_TRIED:
            return trial and worded(trial)
        if (trial := run(values)).fix.verified:
            break
        failed = max(values.values())
        more = _needed(trial.verdicts(inlined=False), scale, Goal.INLINE)
        raised = values | {knob: max(value, values.get(knob, 0)) for knob, value in more.items()}
        values = raised if raised != values else {}
    if trial is None or not trial.fix.verified or len(values) > 1:
        return trial and worded(trial)
    ((knob, passed),) = values.items()
    latest = trial
    for _ in runs:
        if failed == passed - 1:
            break
        seen = latest.verdicts(inlined=latest.fix.verified)
        guess = min(_needed(seen, scale, Goal.INLINE).get(knob, 0), passed - 1)
        guess = guess if guess > failed else (failed + passed) // 2
        if (latest := run({knob: guess})).fix.verified:
            trial, passed = latest, guess
        else:
            failed = guess
    return worded(trial, f" ({failed} is not enough)" if 0 <= failed == passed - 1 else "")


def _needed(decisions: Sequence[Explanation], scale: TargetScale, goal: Goal) -> _Values:
    """What serves all the copies of the call, or nothing if one of them is out of reach."""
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
