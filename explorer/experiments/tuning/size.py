"""`tune --for size`: adds the edits that save bytes, then drops those that no longer do."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import replace

from explorer.engine.program import LinksObjects
from explorer.experiments.tuning import size_review
from explorer.experiments.tuning.candidates import Candidate
from explorer.experiments.tuning.effort import Effort
from explorer.experiments.tuning.size_candidates import HOT, SizeCandidates
from explorer.experiments.tuning.size_prospects import LONG_SHOT, prospect
from explorer.experiments.tuning.size_trials import Batch, SizeTrials
from explorer.experiments.tuning.tuner import Tuner, best_first
from explorer.model.text import counted
from explorer.model.tuning import Aim, Measure, Rejected, Tuning

_BATCHES_AT_ONCE = 4
_SEARCH_SHARE = 0.75
"""Of the budget. The rest is for dropping edits, and for the curve."""
_BARS = (LONG_SHOT, LONG_SHOT, 0, 0)
"""The least prospect of each pass. A pass repeats a trial only if its functions have changed."""
_MOST_TRIES, _PARSES_IN_A_BATCH = 3, 6


def search_size(tuner: Tuner) -> Iterator[Tuning]:
    tuner.progress("building it as it is")
    return _Search(tuner).run()


class _Search:
    def __init__(self, tuner: Tuner) -> None:
        self._tuner, self._trials, self._effort = tuner, SizeTrials(tuner), Effort(tuner)
        self._candidates = SizeCandidates(tuner, self._trials)
        self._prospects = {own: prospect(own) for own in self._candidates.all}
        self._tested: dict[Candidate, int] = {}
        """The bytes of the functions that each reaches, when it was last tried."""
        self._unclear: Counter[Candidate] = Counter()
        self._untried = 0

    def run(self) -> Iterator[Tuning]:
        tuner, trials = self._tuner, self._trials
        yield self._result()
        yield from self._searched()
        for _ in size_review.pruned(tuner, trials, links_are_cheap=not self._effort.per_link):
            yield self._result()
        yield replace(self._result(), curve=(curve := size_review.curve(tuner, trials)))
        # A threshold knows nothing of the heat, and would put hot calls out of line too.
        setting = None if tuner.findings.heat else size_review.lower_threshold(tuner, trials)
        yield replace(self._result(), curve=curve, setting=setting, finished=True)

    def _searched(self) -> Iterator[Tuning]:
        for bar in _BARS:
            queue = [
                own
                for own, hope in self._prospects.items()
                if hope >= bar and self._tested.get(own) != self._bytes_of(own)
            ]
            while queue := [own for own in queue if self._is_open(own)]:
                is_spent = self._effort.is_spent(self._trials.builds)
                if is_spent or (rest := self._round(queue)) is None:
                    waiting = self._prospects.keys() - self._tested.keys()
                    self._untried = sum(map(self._is_open, waiting))
                    return
                queue = rest
                yield self._result()

    def _round(self, queue: list[Candidate]) -> list[Candidate] | None:
        """Tries the most promising edits, keeps those that gain, and returns what is left.

        None if the budget allows no trial.
        """
        trials = self._trials
        trials.report("searching")
        queue = sorted(queue, key=lambda own: -self._prospects[own])
        batches = []
        for _ in range(_BATCHES_AT_ONCE):
            batch, queue = self._next_batch(queue)
            batches += [batch] if batch else []
        # Keeping the winners may take as many compiles again.
        spent = self._tuner.variants.compiles / (self._tuner.options.budget or math.inf)
        planned = trials.affordable(batches, min(_SEARCH_SHARE, (1 + spent) / 2))
        if batches and not planned:
            return None
        gains = trials.gains(planned)
        tried = [own for batch in planned for own in batch]
        self._tested |= {own: self._bytes_of(own) for own in gains}
        # A winner that must wait goes first next time, and a near miss is worth another try.
        self._prospects |= {
            own: 10 * LONG_SHOT * gain if gain > 0 else LONG_SHOT / (1 - gain / 20)
            for own, gain in gains.items()
        }
        winners = [own for own in best_first(gains) if gains[own] > 0]
        settled = self._take(trials.apart(winners), gains)
        again = [own for own in (*winners, *tried) if own not in gains or gains[own] > 0]
        self._unclear.update(own for own in tried if own not in gains)
        skipped = [own for batch in batches for own in batch if own not in tried]
        return list(dict.fromkeys(o for o in (*again, *skipped, *queue) if o not in settled))

    def _next_batch(self, queue: list[Candidate]) -> tuple[Batch, list[Candidate]]:
        """The best edits that are apart and can be written, and the rest of the queue."""
        while True:
            batch = self._in_best_units(self._trials.apart(self._with_few_parses(queue)))
            gone = self._unwritable([own for own in batch if not own.bodies])
            queue = [own for own in queue if own not in (gone or set(batch))]
            if not gone:
                return batch, queue

    def _unwritable(self, wanted: list[Candidate]) -> set[Candidate]:
        """Writes them, and gives up those that the source cannot have."""
        new = (own for own in wanted if own not in self._tuner.asked)
        self._effort.count_parses(min(self._candidates.units_of(own), default="") for own in new)
        gone = set(wanted).difference(self._candidates.written(wanted))
        for own in gone:
            del self._prospects[own]
        return gone

    def _with_few_parses(self, queue: list[Candidate]) -> Iterator[Candidate]:
        """Only the first few of each unit's edits that must be written before their trial."""
        parses: Counter[str] = Counter()
        for own in queue:
            if not (own.bodies or own.rewrite or self._tuner.is_rust):
                parses[unit := min(self._candidates.units_of(own), default="")] += 1
                if parses[unit] > _PARSES_IN_A_BATCH:
                    continue
            yield own

    def _in_best_units(self, batch: list[Candidate]) -> list[Candidate]:
        """Without the units whose compile promises less than half the average. They wait."""
        shares = self._effort.shares
        if self._effort.per_link or not batch:
            return batch
        hopes: dict[str, float] = defaultdict(float)
        for own in batch:
            for unit in sorted(units := self._candidates.units_of(own)):
                hopes[unit] += self._prospects[own] / len(units)
        bar = sum(hopes.values()) / (sum(shares[unit] for unit in hopes) or 1) / 2
        good = {unit for unit, hope in hopes.items() if hope / shares[unit] >= bar}
        return [
            own for own in batch if not good.isdisjoint(self._candidates.units_of(own))
        ] or batch

    def _take(self, wanted: list[Candidate], gains: dict[Candidate, int]) -> list[Candidate]:
        """Takes them within `--max-edits`, or else their better half. Returns those settled."""
        trials, most, settled = self._trials, self._tuner.options.max_edits, wanted
        while wanted:
            best = best_first(trials.chosen | {own: gains[own] for own in wanted})[:most]
            steps = {own: gains[own] for own in wanted if own in best}
            if gone := self._unwritable(list(steps)):
                wanted = [own for own in wanted if own not in gone]
                continue
            if not steps or trials.take(steps, [own for own in trials.chosen if own not in best]):
                break
            settled = wanted[: max(len(wanted) // 2, 1)]
            wanted = wanted[: len(wanted) // 2]
        return settled

    def _is_open(self, candidate: Candidate) -> bool:
        trials = self._trials
        return (
            candidate in self._prospects
            and candidate not in trials.chosen
            and candidate not in trials.broken
            and self._unclear[candidate] < _MOST_TRIES
            and not any(map(candidate.excludes, trials.chosen))
            and self._candidates.spares_hot_calls(candidate)
        )

    def _bytes_of(self, candidate: Candidate) -> int:
        return sum(self._trials.now.functions.get(f, 0) for f in self._trials.reach(candidate))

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
            notes=(*self._notes(), *tuner.caveats(trials.chosen)),
        )

    def _notes(self) -> Iterator[str]:
        tuner, trials = self._tuner, self._trials
        program = tuner.findings.results.program
        if not trials.scales.is_linked:
            yield "These are the bytes of the objects: nothing was linked."
        elif isinstance(program, LinksObjects) and not program.links_as_built():
            yield "It was linked with lld. Another linker gives a slightly different total."
        if tuner.findings.heat:
            hot = counted(len(self._candidates.hot_sites), "inlined call")
            yield f"No edit is aimed at the {hot} with {HOT:.1%} of the run or more."
        elif trials.chosen:
            yield "Speed was not measured. With --heat, hot calls stay inlined."
        if self._untried:
            untried = counted(self._untried, "edit was", "edits were")
            more = max(2 * tuner.variants.compiles, 2 * (tuner.options.budget or 0))
            yield f"{untried} not tried. --budget {more} searches on."
