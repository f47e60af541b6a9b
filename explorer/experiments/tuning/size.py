"""`tune --for size`: adds the edits that save bytes, then drops those that no longer do."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

import polars as pl

from explorer.experiments.tuning.call_map import key_of
from explorer.experiments.tuning.candidates import Candidate, Kind, candidates, static_candidates
from explorer.experiments.tuning.size_prospects import prospect
from explorer.experiments.tuning.size_trials import Batch, SizeTrials
from explorer.experiments.tuning.sizes import Sizes
from explorer.experiments.tuning.tuner import Tuner, best_first, variant_of
from explorer.model.settings import PreLink
from explorer.model.text import counted
from explorer.model.tuning import Aim, Measure, Rejected, Step, Tuning

_BATCHES_AT_ONCE = 4
_SEARCH_SHARE = 0.75
"""Of the budget. The rest is for dropping edits, and for the curve."""
_DEFAULT_BUILDS, _DEFAULT_COMPILES = 20, 150
"""Without `--budget`, the search ends once it has passed both."""
_PASSES = 3
_FEW_EDITS = 24
_LINK_WORK = {PreLink.THIN: 0.3, PreLink.FULL: 0.7}
"""Roughly the share of a whole build that LTO repeats for a trial."""
_MOST_FAULTS = 3


def search_size(tuner: Tuner) -> Iterator[Tuning]:
    tuner.progress("building it as it is")
    return _Search(tuner).run()


class _Search:
    def __init__(self, tuner: Tuner) -> None:
        self._tuner, self._trials = tuner, SizeTrials(tuner)
        findings = tuner.findings
        calls = dict(findings.calls["unit"].value_counts().iter_rows())
        floor = 1 + len(findings.calls) / len(findings.units) / 4
        weights = {name: calls.get(name, 0) + floor for name in tuner.variants.units}
        self._weights = {name: own / sum(weights.values()) for name, own in weights.items()}
        """Each unit's share in the work of a whole build, going by its calls."""
        kinds = {unit.lto for unit in findings.units.values() if unit.lto}
        self._link_work = max((_LINK_WORK[kind] for kind in kinds), default=0.0)
        self._all = candidates(findings)
        self._prospects = {own: prospect(own) for own in self._all}
        self._tested: dict[Candidate, int] = {}
        """The bytes of the functions that each reaches, when it was last tried."""
        self._asked: Counter[Candidate] = Counter()
        self._homes = _homes(tuner)
        self._curve: list[Step] = []

    def run(self) -> Iterator[Tuning]:
        yield self._result()
        for _ in range(_PASSES):
            queue = [own for own in self._all if self._tested.get(own) != self._bytes_of(own)]
            while queue and self._may_go_on():
                if (rest := self._round(queue)) is None:
                    break
                queue = rest
                yield self._result()
        yield from self._pruned()
        yield replace(self._result(), finished=True)

    def _round(self, queue: list[Candidate]) -> list[Candidate] | None:
        """Tries the most promising edits, keeps those that gain, and returns what is left."""
        trials = self._trials
        self._report("searching")
        queue = [own for own in queue if self._is_open(own)]
        queue.sort(key=lambda own: -self._prospects[own])
        batches = []
        for _ in range(_BATCHES_AT_ONCE):
            batch, queue = self._next_batch(queue)
            batches += [batch] if batch else []
        planned = self._affordable(batches, _SEARCH_SHARE)
        if batches and not planned:
            return None
        gains = trials.gains(planned)
        tried = {own for batch in planned for own in batch}
        self._asked.update(tried)
        self._tested |= {own: self._bytes_of(own) for own in gains}
        for own in gains:
            LOG.append((own.kind.value, own.callee, own.caller, own.costs, len(own.edges), len(trials.reach(own)), self._bytes_of(own), gains[own], self._asked[own], self._work()))
        self._prospects |= {own: max(gain * 10, 0.5 + gain / 100) for own, gain in gains.items()}
        winners = [own for own in best_first(gains) if gains[own] > 0]
        taken = self._take(trials.apart(winners), gains)
        unclear = [own for own in tried if own not in gains and self._asked[own] < _PASSES]
        skipped = [own for batch in batches for own in batch if own not in tried]
        return [*(own for own in winners if own not in taken), *sorted(unclear, key=self._all.index), *skipped, *queue]

    def _next_batch(self, queue: list[Candidate]) -> tuple[Batch, list[Candidate]]:
        """The best edits that are apart, in the units where a compile promises most."""
        while True:
            batch = self._trials.apart(queue)
            worth: Counter[str] = Counter()
            for own in batch:
                for unit in (units := self._units_of(own)):
                    worth[unit] += self._prospects[own] / len(units) / self._weights[unit]
            if not self._link_work and worth:
                bar = sum(w * self._weights[u] for u, w in worth.items()) / sum(self._weights[u] for u in worth) / 2
                batch = [c for c in batch if any(worth[u] >= bar for u in self._units_of(c))]
            written = self._tuner.written(batch)
            gone = set(batch) - set(written) or set(batch)
            queue = [own for own in queue if own not in gone]
            if len(written) == len(batch):
                return batch, queue

    def _affordable(self, batches: list[Batch], share: float) -> list[Batch]:
        """As much of the batches as the budget allows, with as much again for the best of them."""
        while batches and not self._tuner.can_afford([*map(self._trials.variant, batches)], share):
            last = batches[-1][: len(batches[-1]) // 2] if len(batches) == 1 else ()
            batches = [*batches[:-1], *([last] if last else [])]
        return batches

    def _take(self, wanted: list[Candidate], gains: dict[Candidate, int]) -> list[Candidate]:
        """Takes them, or the better half if that fails, within `--max-edits`. Returns those settled."""
        trials, most, settled = self._trials, self._tuner.options.max_edits, wanted
        while wanted:
            both = trials.chosen | {own: gains[own] for own in wanted}
            best = best_first(both)[:most]
            if trials.take({own: gains[own] for own in wanted if own in best}, [own for own in trials.chosen if own not in best]):
                break
            settled = wanted[: max(len(wanted) // 2, 1)]
            wanted = wanted[: len(wanted) // 2]
        return settled

    def _pruned(self) -> Iterator[Tuning]:
        """Measures each edit by leaving it out, and drops it if nothing is lost."""
        trials = self._trials
        queue = best_first(trials.chosen)[::-1]
        while queue:
            self._report("checking each edit")
            batches: list[Batch] = []
            while queue and len(batches) < 2 * _BATCHES_AT_ONCE:
                is_alone = len(trials.chosen) <= _FEW_EDITS and not self._link_work
                batches.append(queue[:1] if is_alone else trials.apart(queue))
                queue = [own for own in queue if own not in batches[-1]]
            gains = trials.gains(self._affordable(batches, 1.0))
            trials.chosen |= {own: -gain for own, gain in gains.items()}
            idle = [own for own in best_first(gains) if gains[own] >= 0]
            out = trials.apart(idle)
            while out and not trials.take({own: gains[own] for own in out}):
                out = out[: len(out) // 2]
            if out:
                changed = {name for own in out for name in trials.reach(own)}
                near = (own for own in trials.chosen if not changed.isdisjoint(trials.reach(own)))
                queue = list(dict.fromkeys((*(own for own in idle if own not in out), *queue, *near)))
                yield self._result()

    def _is_open(self, candidate: Candidate) -> bool:
        trials = self._trials
        if candidate in trials.chosen or candidate in trials.broken:
            return False
        rivals = (own for own in trials.chosen if not own.callees.isdisjoint(candidate.callees) or own.caller == candidate.caller)
        return not any(map(candidate.excludes, rivals))

    def _units_of(self, candidate: Candidate) -> set[str]:
        if candidate.rewrite:
            return self._tuner.variants.reached_by([candidate.rewrite])
        return {unit for _, caller in candidate.edges for unit in self._homes.get(caller, ())}

    def _bytes_of(self, candidate: Candidate) -> int:
        return sum(self._trials.now.functions.get(f, 0) for f in self._trials.reach(candidate))

    def _work(self) -> float:
        compiled = self._tuner.variants.compiled
        work = sum(self._weights.get(name, 1.0) * count for name, count in compiled.items())
        return work + self._link_work * self._trials.builds

    def _may_go_on(self) -> bool:
        if self._tuner.options.budget is not None:
            return True
        return self._work() < _DEFAULT_BUILDS or self._tuner.variants.compiles < _DEFAULT_COMPILES

    def _report(self, stage: str) -> None:
        trials, before = self._trials, self._trials.scales.plain.total
        saved, compiles = before - trials.now.total, self._tuner.variants.compiles
        best = f"{saved:,} bytes ({saved / before:.1%}) with {counted(len(trials.chosen), 'edit')}"
        self._tuner.progress(f"{stage}: {best} so far, in {counted(compiles, 'compile')} W{self._work():.1f}")

    def _result(self) -> Tuning:
        tuner, trials = self._tuner, self._trials
        return Tuning(
            Aim.SIZE,
            Measure.BYTES,
            trials.scales.plain.total,
            trials.now.total,
            edits=tuner.edits(trials.chosen),
            patch=tuner.patch(trials.chosen),
            compiles=tuner.variants.compiles,
            rejected=tuple(Rejected(tuner.advice(own), why) for own, why in trials.broken.items()),
        )


def _homes(tuner: Tuner) -> dict[str, set[str]]:
    """The units that define each function."""
    homes: dict[str, set[str]] = {}
    bodies = tuner.findings.functions.filter("defined", pl.col("unit").is_in(list(tuner.variants.units)))
    for unit, symbol in bodies.select("unit", "symbol").iter_rows():
        homes.setdefault(key_of(symbol), set()).add(unit)
    return homes

LOG: list = []
