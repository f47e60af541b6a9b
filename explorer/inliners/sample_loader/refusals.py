"""Works out why the sample loader refused each call: the first of its tests that the call fails."""

from collections.abc import Iterator, Mapping
from itertools import accumulate

from explorer.inliners.sample_loader.context_replay import Sighting, Turn, turns
from explorer.inliners.sample_loader.costs import Cost, refused_costs
from explorer.inliners.sample_loader.profile_match import report_on
from explorer.inliners.sample_loader.settings import Mode, mode_of
from explorer.model.observed.sample_loader import (
    Cause,
    Copy,
    DerivedDecision,
    LoaderFindings,
    LoaderRun,
)
from explorer.model.profiles.counts import summary_of
from explorer.model.records import Inliner

_Why = tuple[str, str | None]
"""A reason, and a sentence with this call's figures."""


def explain_loader(run: LoaderRun) -> LoaderFindings:
    summary = summary_of(run.profile)
    mode = mode_of(run.profile, summary.hot, run.llvm_options)
    if not mode.judges:
        return report_only(run)
    taken = list(turns(run))
    unreached = {copy for turn in taken for copy in _calls_past_budget(turn, run, mode)}
    settled = {
        left.copy: _refusal_before_cost(left, run, mode, left.copy in unreached)
        for turn in taken
        for left in turn.left
    }
    costly = [copy for copy, why in settled.items() if why is None]
    costs = refused_costs(run, mode, costly, [turn.function for turn in taken])
    derived = [
        _decision(left, settled[left.copy], costs, run, mode)
        for turn in taken
        for left in turn.left
    ]
    joined = {
        run.inlined[seen.copy]: (seen.context, seen.count)
        for turn in taken
        for seen in turn.inlined
        if seen.count is not None
    }
    has_marks = run.profile.preinlined and not run.is_marked_by_us
    marks = [d for turn in taken for d in _preinliner_decisions(turn)] if has_marks else []
    return LoaderFindings([*marks, *derived], joined, report_on(run, mode, summary))


def report_only(run: LoaderRun) -> LoaderFindings:
    """The report on the profile alone. It explains no call, and so needs no second compile."""
    summary = summary_of(run.profile)
    mode = mode_of(run.profile, summary.hot, run.llvm_options)
    return LoaderFindings((), {}, report_on(run, mode, summary))


def _preinliner_decisions(turn: Turn) -> Iterator[DerivedDecision]:
    """The preinliner's decisions, as far as the profile shows them: it drops what it refuses."""
    for seen in (*turn.inlined, *turn.left):
        if seen.count is not None or seen.caller_count:
            reason = Cause.MARKED if seen.is_marked else Cause.NOT_MARKED
            count = seen.caller_count if seen.count is None else seen.count
            yield DerivedDecision(seen.copy, Inliner.PREINLINER, reason, seen.context, count)


def _calls_past_budget(turn: Turn, run: LoaderRun, mode: Mode) -> Iterator[Copy]:
    """The calls still in the loader's queue when the last inline spent the function's size budget.

    A call had its turn before that if something of lower priority was inlined while it waited.
    """
    function = run.functions[turn.function]
    budget = mode.budget(function.size_before)
    if budget is None or function.size_after < budget:
        return
    when = {seen.copy: at for at, seen in enumerate(turn.inlined, 1)}
    # The targets of one indirect call share the turn of the first.
    firsts: dict[tuple[Copy, int], tuple[int, int, int]] = {}
    for seen in turn.inlined:
        firsts.setdefault((seen.copy.parent, seen.copy.call), seen.priority)
    priorities = [firsts[seen.copy.parent, seen.copy.call] for seen in turn.inlined]
    lowest_from = list(accumulate(reversed(priorities), min))[::-1]
    for left in turn.left:
        since = when.get(left.copy.parent, 0)
        had_turn = (left.copy.parent, left.copy.call) in firsts
        if not had_turn and (since == len(lowest_from) or lowest_from[since] >= left.priority):
            yield left.copy


def _refusal_before_cost(
    left: Sighting, run: LoaderRun, mode: Mode, is_unreached: bool
) -> _Why | None:
    """Why the loader refused a call before costing it; None if only its cost can be the cause."""
    callee = run.functions.get(left.copy.callee or "")
    if left.is_stale:
        return Cause.STALE, None
    if left.count is None:
        return Cause.NO_CONTEXT, _without_context(left)
    if left.copy.callee == left.copy.function:
        return Cause.RECURSION, None
    if callee is None or not callee.defined:
        return Cause.NO_DEFINITION, None
    if not callee.has_debug_info:
        return Cause.NO_DEBUG_INFO, None
    if callee.is_noinline:
        return "noinline function attribute", None
    if left.copy.call in run.forbidden:
        return "noinline call site attribute", None
    if left.share is not None and run.before_link:
        return Cause.BEFORE_LINK, None
    if left.share is not None and (too_cold := _target_too_cold(left, left.share, mode)):
        return Cause.COLD_TARGET, too_cold
    if is_unreached:
        function = run.functions[left.copy.function]
        return Cause.BUDGET, (
            f"It had grown from {function.size_before} to {function.size_after} IR instructions, "
            f"and its budget is {mode.budget(function.size_before)}."
        )
    if not mode.by_priority and not mode.inlines_cold_calls and left.total < mode.hot_count:
        return Cause.COLD, f"It has {left.total} samples here, and hot starts at {mode.hot_count}."
    if mode.by_priority and not mode.inlines_cold_calls and left.count <= mode.hot_count:
        return Cause.COLD, f"Its count is {left.count}, and must be above {mode.hot_count}."
    return None


def _without_context(left: Sighting) -> str:
    if left.caller_count is None:
        return "The code that makes this call has no samples here."
    if left.caller_count:
        return (
            f"The profile counts {left.caller_count} calls, but keeps the callee's samples apart."
        )
    return "The profile never saw this call made."


def _target_too_cold(left: Sighting, share: float, mode: Mode) -> str | None:
    count = (left.count or 0) if mode.by_priority else left.total
    if count < mode.hot_count:
        return f"Its count is {count}, and hot starts at {mode.hot_count}."
    if left.promoted >= mode.most_promotions:
        return (
            f"{left.promoted} were promoted, which is all that -sample-profile-icp-max-prom allows."
        )
    if mode.by_priority and left.promoted and share * 100 < mode.promotion_percent:
        return (
            f"It gets {share:.0%} of the calls, and each target after the first needs "
            f"{mode.promotion_percent}%."
        )
    return None


def _decision(
    left: Sighting, why: _Why | None, costs: Mapping[Copy, Cost], run: LoaderRun, mode: Mode
) -> DerivedDecision:
    count = left.caller_count if left.count is None else left.count
    cost, threshold = None, None
    if why is None:
        is_hot = not mode.by_priority or (count or 0) > mode.hot_count
        limit = mode.hot_threshold if is_hot else mode.cold_threshold
        why, cost = _refusal_by_cost(left, costs.get(left.copy), limit, run, mode)
        threshold = None if cost is None else limit
    reason, note = why
    return DerivedDecision(
        left.copy, Inliner.SAMPLE_LOADER, reason, left.context, count, note, cost, threshold
    )


def _refusal_by_cost(
    left: Sighting, cost: Cost | None, limit: int, run: LoaderRun, mode: Mode
) -> tuple[_Why, int | None]:
    if cost is None and left.share is not None:
        return (Cause.NEVER, "A target is not promoted if its type differs from the call's."), None
    if cost is None:
        return (run.never.get(left.copy.path[-1], Cause.NEVER), None), None
    if cost.value is None or cost.value < limit or left.share is not None:
        return (Cause.UNEXPLAINED, None), None
    notes = []
    if mode.by_priority:
        relation = "above" if limit == mode.hot_threshold else "not above"
        notes.append(f"Its count, {left.count}, is {relation} the hot count of {mode.hot_count}.")
    if left.is_marked and mode.obeys_marks:
        notes.append("Its mark no longer counts, since the compiler moved or merged its context.")
    if not cost.is_exact:
        notes.append(f"It costs about {cost.value}, and must cost less than {limit}.")
    return (Cause.TOO_COSTLY, " ".join(notes) or None), cost.value if cost.is_exact else None
