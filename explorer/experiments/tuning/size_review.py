"""What follows the search for size: each edit's own gain, the first edits', and the threshold's."""

from collections.abc import Iterator

import polars as pl

from explorer.experiments.tuning.size_trials import Batch, SizeTrials
from explorer.experiments.tuning.sizes import Sizes
from explorer.experiments.tuning.tuner import Tuner, best_first, rewrites_of, variant_of
from explorer.experiments.tuning.variants import Variant
from explorer.model.changes import SetFlag
from explorer.model.tuning import Setting, Step

_BATCHES_AT_ONCE = 8
_FEW_EDITS = 24
"""Up to here, each edit is left out in a build of its own, which measures it exactly."""
_CURVE = (5, 1, 10, 3, 2, 20)
"""The numbers of edits to measure, in the order that a small budget should take."""
_THRESHOLDS = (5, 50)
"""Those of -Oz and -Os."""


def pruned(tuner: Tuner, trials: SizeTrials, *, links_are_cheap: bool) -> Iterator[None]:
    """Measures each edit by leaving it out, and drops it if nothing is lost. Yields on a drop."""
    queue = best_first(trials.chosen)[::-1]
    while queue:
        trials.report("checking each edit")
        batches: list[Batch] = []
        while queue and len(batches) < _BATCHES_AT_ONCE:
            is_alone = len(trials.chosen) <= _FEW_EDITS and links_are_cheap
            batches.append(queue[:1] if is_alone else trials.apart(queue))
            queue = [own for own in queue if own not in batches[-1]]
        gains = trials.gains(trials.affordable(batches, 1.0))
        trials.chosen |= {own: -gain for own, gain in gains.items()}
        idle = [own for own in best_first(gains) if gains[own] >= 0]
        out = trials.apart(idle)
        changed = {name for own in out for name in trials.reach(own)}
        while out and not trials.take({own: gains[own] for own in out}):
            out = out[: len(out) // 2]
        if out:
            near = (own for own in trials.chosen if not changed.isdisjoint(trials.reach(own)))
            # Leaving out the only edit is the plain build, so it costs nothing.
            only = list(trials.chosen) if len(trials.chosen) == 1 else []
            left = (own for own in idle if own not in out)
            queue = list(dict.fromkeys((*left, *queue, *near, *only)))
            yield


def curve(tuner: Tuner, trials: SizeTrials) -> tuple[Step, ...]:
    """Builds with only the first few edits, since the gains of edits need not add up."""
    edits = best_first(trials.chosen)
    if not edits:
        return ()
    trials.report("measuring the first edits alone")
    wanted: dict[int, Variant] = {}
    for count in (count for count in _CURVE if count < len(edits)):
        if tuner.can_afford([*wanted.values(), variant := variant_of(edits[:count])]):
            wanted[count] = variant
    weighed = zip(wanted, trials.scales.weigh(list(wanted.values())), strict=True)
    totals = {count: own.total for count, own in weighed if isinstance(own, Sizes)}
    totals |= {0: trials.scales.plain.total, len(edits): trials.now.total}
    return tuple(Step(*own) for own in sorted(totals.items()))


def lower_threshold(tuner: Tuner, trials: SizeTrials) -> Setting | None:
    """The flags of a threshold that saves more, on top of the patch. No patch can hold them."""
    usual = tuner.findings.decisions.filter("binding").select(pl.col("threshold").median()).item()
    values = [own for own in _THRESHOLDS if usual is not None and own < usual]
    lower = [SetFlag(f"-inline-threshold={own}") for own in values]
    variants = [Variant(rewrites_of(trials.chosen), (change,)) for change in lower]
    while variants and not tuner.can_afford(variants):
        variants.pop()
    trials.report("trying lower thresholds")
    weighed = zip(lower, trials.scales.weigh(variants), strict=False)
    totals = {change.value: own.total for change, own in weighed if isinstance(own, Sizes)}
    best = min(totals, key=totals.__getitem__, default=None)
    if best is None or totals[best] >= trials.now.total:
        return None
    return Setting(tuner.flags_for(best), totals[best], bool(trials.chosen))
