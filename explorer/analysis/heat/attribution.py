"""Works out each site's share of a measured run, and the share that inlining it could save.

Inlining saves the call itself and what it stands in the way of, not the callee's work. So the
saving follows the number of calls. Callgrind counts them. In samples they show at a callee's entry.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import pairwise
from pathlib import PurePath

import polars as pl

from explorer.analysis.heat.contexts import context_tree
from explorer.analysis.heat.ranking import IDENTITY, numbered
from explorer.analysis.heat.sharing import Tally, share_among_callers
from explorer.analysis.heat.site_index import Located, Shares, SiteIndex, shared_out
from explorer.model.errors import Notice
from explorer.model.heat import Heat
from explorer.model.observed.measured_run import Code, CountedCall, MeasuredRun
from explorer.model.schemas import SITE_HEAT, table

CALL_INSTRUCTIONS = 6
"""What a call takes, with its arguments, its saved registers and its return."""
_ENTRY_BYTES = 16
_INSTRUCTIONS_A_LINE = 4
_MOST_MISFIT = 0.05
_LEAST_MATCHED = 0.1
_FEW_SAMPLES = 100


def attributed(run: MeasuredRun, index: SiteIndex, name: str) -> Heat:
    attribution = _Attribution(run, index)
    tally, sites = attribution.tally, index.findings.sites
    around: dict[str, float] = defaultdict(float)
    for holder, own in tally.own.items():
        for function in index.inlined_into(holder):
            around[function] += own

    def row(at: int, function: str) -> tuple[object, ...]:
        call = index.calls.get(at)
        is_counted = run.calls is not None and call is not None and call.is_left
        heat = min(tally.heat.get(at, 0.0), 1.0)
        return (
            *(heat, round(attribution.times.get(at, 0)) if is_counted else None),
            *(at in tally.estimated and heat > 0, min(tally.saving.get(at, 0.0), 1.0)),
            min(around.get(function, 0.0), 1.0),
        )

    callers = index.findings.told_apart.sites["function"]
    rows = table(SITE_HEAT, (row(at, function) for at, function in enumerate(callers)))
    matched = min(sum(tally.own.values()), 1.0)
    contexts, context_sites = context_tree(run, index, attribution.calls_at)
    return Heat(
        name=name,
        size=run.size,
        is_counted=run.calls is not None,
        matched=matched,
        sites=pl.concat([numbered(sites).select("id", *IDENTITY), rows], how="horizontal"),
        has_stacks=any(len(stack) > 1 for stack in run.stacks),
        contexts=contexts,
        context_sites=context_sites,
        notices=(*run.notices, *_doubts(run, name, matched, attribution.misfit)),
    )


class _Attribution:
    """One pass over a run. All costs are shares of it."""

    def __init__(self, run: MeasuredRun, index: SiteIndex) -> None:
        self._index, self._total = index, run.total
        self.tally = Tally(index)
        self.times: Shares = defaultdict(float)
        self.misfit = 0.0
        self._inlined_places: dict[int, dict[Code, float]] = defaultdict(lambda: defaultdict(float))
        self.calls_at = cache(self._find_calls_at)
        for stack, cost in run.stacks.items():
            self._add_place(stack[0], cost / self._total)
        for stack, cost in run.stacks.items():
            self._add_stack(stack, cost / self._total, is_sampled=run.calls is None)
        if run.calls is None:
            share_among_callers(self.tally)
        else:
            self._add_counted(run.calls)
        for at, places in self._inlined_places.items():
            length = sum(_INSTRUCTIONS_A_LINE if code.address is None else 1 for code in places)
            if at not in self.tally.saving:  # What is left of a partly inlined call matters more.
                self.tally.saving[at] = sum(places.values()) / (1 + length / CALL_INSTRUCTIONS)

    def _add_place(self, code: Code, cost: float) -> None:
        place, tally = self._index.locate(code), self.tally
        for holder in place.holders:
            tally.own[holder] += cost / len(place.holders)
        for functions, line in place.lines:
            for function in functions:
                tally.in_function[function] += cost
                tally.on_line[function, line] += cost
        for at, share in place.path[-1].items() if place.path else ():
            self._inlined_places[at][code] += cost * share

    def _add_stack(self, stack: Sequence[Code], cost: float, *, is_sampled: bool) -> None:
        """Adds a sample to each site on its stack, once even if a recursion passes it again."""
        tally, places = self.tally, [self._index.locate(code) for code in stack]
        shares: Shares = {}
        for place in places:
            shares |= self._inlined_at(place)
        fits = all(place.fits for place in places)
        at_entry = cost * _entry_share(stack[0])
        # Past the build's own frames, or without frame pointers, a stack may have anything.
        known = max((at for at, place in enumerate(places) if place.holders), default=0)
        for depth, (callee, caller) in enumerate(pairwise(stack[: known + 1])):
            direct, skipped, does_fit = self.calls_at(caller, callee)
            shares |= direct | skipped
            fits &= does_fit
            for at, share in (skipped or direct).items() if depth == 0 else ():
                tally.saving[at] += at_entry * share
        for at, share in shares.items():
            tally.heat[at] += cost * share
        self.misfit += 0 if fits else cost
        is_cut = known + 1 == len(stack) or stack[known + 1].function.startswith("[")
        if is_sampled and is_cut:
            entered = places[known].holders or self._index.callees_named(stack[0].function)
            for function in entered:
                tally.entered[function] += cost / len(entered)
                tally.at_entry[function] += 0 if known else at_entry / len(entered)
            tally.outside.update(() if places[known].holders else entered)

    def _add_counted(self, calls: Sequence[CountedCall]) -> None:
        tally = self.tally
        running: dict[str, float] = defaultdict(float)
        for call in calls:
            running[call.callee.function] += (
                0 if call.callee.is_reentry else call.cost / self._total
            )
        # An outer call has the cost of those within it, so no callee counts for more than it ran.
        costs: dict[tuple[int, str], float] = defaultdict(float)
        within: dict[tuple[int, str], float] = defaultdict(float)
        for call in calls:
            direct, _, fits = self.calls_at(call.at, call.callee)
            self.misfit += 0 if fits else call.times * CALL_INSTRUCTIONS / self._total
            for at, share in direct.items():
                self.times[at] += call.times * share
                costs[at, call.callee.function] += share * call.cost / self._total
            for at, share in self._inlined_at(self._index.locate(call.at)).items():
                within[at, call.at.function] += share * call.cost / self._total
        for (at, function), cost in costs.items():
            tally.heat[at] += min(cost, running[function] or cost)
        for (at, function), cost in within.items():
            tally.heat[at] = min(tally.heat[at] + cost, max(running[function] or 1, tally.heat[at]))
        for at, times in self.times.items():
            tally.saving[at] = min(times * CALL_INSTRUCTIONS / self._total, tally.heat[at])

    def _inlined_at(self, place: Located) -> Shares:
        shares = {at: share for step in place.path for at, share in step.items()}
        self.tally.estimated.update(() if place.is_exact else shares)
        return shares

    def _find_calls_at(self, caller: Code, callee: Code) -> tuple[Shares, Shares, bool]:
        """The site of a call instruction; that of a frame which the stack skips; and the fit."""
        if callee.is_kernel and not caller.is_kernel:
            return {}, {}, True  # An interrupt or a page fault.
        index, tally = self._index, self.tally
        place, targets = index.locate(caller), index.locate(callee).holders
        calls, fits = index.calls_at(place, callee)
        direct = shared_out(calls, tally.surroundings)
        between = [call.callee for call in calls if call.callee and call.callee not in targets]
        onward = [call for call in index.left_in(between) if call.callee in targets]
        skipped = shared_out(onward, tally.surroundings)
        tally.estimated.update(direct if len(calls) > 1 else (), skipped)
        return direct, skipped, fits


def _entry_share(code: Code) -> float:
    """How much of a sample counts as the cost of a call. The return costs as much as the entry."""
    if code.offset is None:
        return 0.1
    return 1.0 if code.offset < _ENTRY_BYTES else 0.001


def _doubts(run: MeasuredRun, name: str, matched: float, misfit: float) -> Iterator[Notice]:
    if matched < _LEAST_MATCHED:
        by_binary: dict[str, int] = defaultdict(int)
        for stack, cost in run.stacks.items():
            by_binary[PurePath(stack[0].binary or "unknown code").name] += cost
        most = max(by_binary, key=by_binary.__getitem__)
        yield Notice(
            name,
            f"{f'only {matched:.1%}' if matched else 'none'} of this run is in the build's "
            f"functions, and {by_binary[most] / run.total:.0%} is in {most}",
            "Check that it is a run of this program, and that the program is not stripped.",
        )
    elif run.calls is None and run.size * matched < _FEW_SAMPLES:
        yield Notice(
            name,
            f"only {run.size * matched:.0f} samples are in the build, too few to rank by",
            "Measure a longer run.",
        )
    if matched and misfit > _MOST_MISFIT * matched:
        yield Notice(
            name,
            f"the measured binary is not this build: {min(misfit, 1):.0%} of the run is in code "
            "that has other lines here, or was inlined otherwise",
            "Give the binary's own flags, and its compiler with --llvm. "
            "If the source has changed, measure it again.",
        )
