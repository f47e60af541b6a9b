"""`SizeTrials`: tests many edits in one build, and reads each one's gain from its own functions.

Edits that reach different functions do not interact, so they can share a compile (Theodoridis,
Grosser and Su, "Understanding and Exploiting Optimal Function Inlining", ASPLOS 2022). That only
guides the search: an edit is kept once the whole build has been measured smaller with it.
"""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence

from explorer.experiments.tuning.call_map import CallMap
from explorer.experiments.tuning.candidates import Candidate, Kind
from explorer.experiments.tuning.sizes import Scales, Sizes
from explorer.experiments.tuning.tuner import Tuner, variant_of
from explorer.experiments.tuning.variants import Broken, Variant
from explorer.model.text import counted

_SMALL = 110
"""With fewer bytes than this, a function may come under the threshold, or go over it."""

Batch = Sequence[Candidate]
"""Edits that reach different functions. Each is added, or taken out if the patch has it."""


class SizeTrials:
    def __init__(self, tuner: Tuner) -> None:
        self._tuner, self.calls = tuner, CallMap(tuner.findings)
        self.scales = Scales(tuner.variants, self.calls)
        self.now = self.scales.plain
        self.chosen: dict[Candidate, int] = {}
        """The patch's edits, each with the bytes that it saves."""
        self.broken: dict[Candidate, str] = {}
        self.builds = 0
        self._reaches: dict[Candidate, set[str]] = {}

    def reach(self, candidate: Candidate) -> set[str]:
        """The functions whose size it can change."""
        if candidate not in self._reaches:
            sizes = self.now.functions
            self._reaches[candidate] = self._reach(candidate, lambda f: sizes.get(f, 0) < _SMALL)
        return self._reaches[candidate]

    def apart(self, candidates: Iterable[Candidate]) -> list[Candidate]:
        """The first, and each further one that reaches none of the functions taken so far."""
        batch, taken = [], set[str]()
        for candidate in candidates:
            if taken.isdisjoint(reach := self.reach(candidate)):
                batch.append(candidate)
                taken |= reach
        return batch

    def variant(self, batch: Batch) -> Variant:
        return variant_of(self.chosen.keys() ^ set(batch))

    def affordable(self, batches: Sequence[Batch], share: float) -> list[Batch]:
        """As much of the batches as this share of the budget allows."""
        left = list(batches)
        while left and not self._tuner.can_afford([*map(self.variant, left)], share):
            half = left[0][: len(left[0]) // 2] if len(left) == 1 else ()
            left = [half] if half else left[:-1]
        return left

    def report(self, stage: str) -> None:
        before, compiles = self.scales.plain.total, self._tuner.variants.compiles
        saved, edits = before - self.now.total, counted(len(self.chosen), "edit")
        best = f"{saved:,} bytes ({saved / (before or 1):.1%}) with {edits} so far"
        self._tuner.progress(f"{stage}: {best}, in {counted(compiles, 'compile')}")

    def gains(self, batches: Sequence[Batch]) -> dict[Candidate, int]:
        """The bytes that each step would save. One that could not be told apart is missing."""
        found: dict[Candidate, int] = {}
        while batches and self._tuner.can_afford([*map(self.variant, batches)]):
            results, again = self._weigh(batches), list[Batch]()
            for batch, result in zip(batches, results, strict=True):
                if isinstance(result, Sizes):
                    found |= self._shared_out(batch, result)
                else:
                    again += self._narrowed(batch, result)
            batches = again
        return found

    def take(self, gains: Mapping[Candidate, int], also_out: Collection[Candidate] = ()) -> bool:
        """Makes these steps, which must be apart, if the whole build is then no larger."""
        batch = [*gains, *also_out]
        if not batch or not self._tuner.can_afford([self.variant(batch)]):
            return False
        (result,) = self._weigh([batch])
        if isinstance(result, Broken) or result.total > self.now.total:
            return False
        added = {own: self._saved(self.reach(own), result) for own in gains.keys() - self.chosen}
        if added and len(batch) == 1:
            added = {batch[0]: self.now.total - result.total}
        kept = {own: gain for own, gain in self.chosen.items() if own not in batch}
        self.chosen = kept | {own: added[own] for own in gains if own in added}
        self.now = result
        self._reaches.clear()
        self.calls.assume(
            {k for c in self.chosen if c.kind is Kind.KEEP_OUT and not c.caller for k in c.callees},
            (edge for own in self.chosen if own.kind is not Kind.KEEP_OUT for edge in own.edges),
        )
        return True

    def _reach(self, candidate: Candidate, may_flip: Callable[[str], bool]) -> set[str]:
        callers = {caller for _, caller in candidate.edges} | candidate.also_changes
        # With one call more or less, another may gain or lose the bonus for being the last.
        callers |= candidate.callees if candidate.caller else set()
        return self.calls.holders(callers, may_flip) | candidate.callees

    def _weigh(self, batches: Sequence[Batch]) -> list[Sizes | Broken]:
        self.builds += len(batches)
        return self.scales.weigh([self.variant(batch) for batch in batches])

    def _saved(self, functions: Iterable[str], after: Sizes) -> int:
        return sum(self.now.functions.get(f, 0) - after.functions.get(f, 0) for f in functions)

    def _shared_out(self, batch: Batch, after: Sizes) -> dict[Candidate, int]:
        """A function that changed outside every reach counts for the edit that calls join it to."""
        if len(batch) == 1:
            return {batch[0]: self.now.total - after.total}
        old, new = self.now.functions, after.functions
        changed = {name for name in old.keys() | new.keys() if old.get(name) != new.get(name)}

        def may_flip(name: str) -> bool:
            return min(old.get(name, 0), new.get(name, 0)) < _SMALL

        reaches = {own: self._reach(own, may_flip) for own in batch}
        stray = changed.difference(*reaches.values())
        for candidate, reach in reaches.items():
            reach |= self.calls.spread(reach & changed, stray)
            candidate.also_changes |= (reach - self.reach(candidate)) & changed
            self._reaches[candidate] |= candidate.also_changes
        claims = Counter(name for reach in reaches.values() for name in reach & changed)
        clear = (own for own in batch if all(claims[name] <= 1 for name in reaches[own]))
        return {own: self._saved(reaches[own], after) for own in clear}

    def _narrowed(self, batch: Batch, fault: Broken) -> list[Batch]:
        """The batches that find the edit which broke this one."""
        variants = self._tuner.variants
        reached = {own: variants.units_of(variant_of([own])) for own in batch}
        suspects = [own for own in batch if reached[own] & fault.units] or list(batch)
        others = [own for own in batch if own not in suspects]
        if len(suspects) == 1:
            self.broken[suspects[0]] = fault.why
            return [others] if others else []
        half = len(suspects) // 2
        return [[*others, *suspects[:half]], suspects[half:]]
