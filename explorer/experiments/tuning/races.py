"""`Races`: runs variants of a program in turn, and gives the ratio of their times an interval."""

import random
from collections.abc import Sequence
from itertools import accumulate
from math import comb
from pathlib import Path
from statistics import median
from typing import NamedTuple

from explorer.experiments.tuning.workload import Differs, Workload
from explorer.model.settings import Progress
from explorer.model.tuning import CONFIDENCE, Measure

_BASELINE_RUNS, _SCREENING_RUNS, _CONFIRMING_RUNS = 3, 5, 21
_SCREENING_SECONDS = 2.0
"""A short workload is noisier, and gets as many runs as fit in this time."""
_COUNTED_RUNS = 8
"""The fewest pairs that give an interval at that confidence."""
_LEAST_GAIN = 0.0005
_SHORT_SECONDS = 0.05


class Ratio(NamedTuple):
    """The median of a variant's figure over the plain build's, in pairs of runs."""

    before: float
    middle: float
    low: float
    high: float

    @property
    def is_gain(self) -> bool:
        return self.high < 1


def median_interval(values: Sequence[float]) -> tuple[float, float]:
    """The sign test's interval, which assumes nothing of the noise's shape.
    Too few values for that confidence give their whole range."""
    ordered, count = sorted(values), len(values)
    tails = accumulate(comb(count, below) / 2**count for below in range(count))
    left_out = max(sum(2 * tail < 1 - CONFIDENCE for tail in tails) - 1, 0)
    return ordered[left_out], ordered[-1 - left_out]


class Races:
    def __init__(self, work: Workload, plain: Path, progress: Progress) -> None:
        self._work, self.plain, self._progress = work, plain, progress
        self._order = random.Random(0)
        self.rejected: dict[Path, str] = {}
        progress("running the workload on the build as it is")
        figures = [work.baseline(plain) for _ in range(_BASELINE_RUNS)]
        self.before = median(figures)
        self.unit = Measure.INSTRUCTIONS if work.counter else Measure.SECONDS
        spread = (max(figures) - min(figures)) / self.before
        self._is_exact = bool(work.counter) and not spread
        self._counts = {plain: self.before}
        self.least_gain = max(_LEAST_GAIN, spread if work.counter else 0)

    def screen(self, first: Path, others: Sequence[Path], stage: str) -> dict[Path, list[float]]:
        """A few ratios of each to the first, in order. They are too few to claim anything."""
        if not others:
            return {}
        if not self._work.counter:
            runs = min(int(_SCREENING_SECONDS / self.before), _CONFIRMING_RUNS)
            return self._ratios(first, others, max(runs, _SCREENING_RUNS), stage)[1]
        new = [own for own in dict.fromkeys((first, *others)) if own not in self._counts]
        counted = zip(new, self._rounds(new, 1, stage), strict=True)
        self._counts |= {program: figures[0] for program, figures in counted if figures}
        return {p: [self._counts[p] / self._counts[first]] for p in others if p in self._counts}

    def confirm(self, programs: Sequence[Path], stage: str) -> dict[Path, Ratio]:
        """Fresh runs, with an interval for each ratio."""
        runs = 1 if self._is_exact else _COUNTED_RUNS if self._work.counter else _CONFIRMING_RUNS
        before, ratios = self._ratios(self.plain, programs, runs, stage)
        return {p: Ratio(before, median(own), *median_interval(own)) for p, own in ratios.items()}

    def notes(self) -> list[str]:
        work, notes = self._work, []
        if work.counter:
            notes += [f"Instructions, counted by {work.counter.name}, are not time."]
        elif self.before < _SHORT_SECONDS:
            notes += ["The workload is so short that starting it is much of its time."]
        if work.leaves_children:
            notes += ["The workload leaves processes running. They were ended, and not waited for."]
        if streams := " and ".join(work.unsteady):
            notes += [f"The workload's {streams} differs from run to run, so it was not compared."]
        return notes

    def _ratios(
        self, first: Path, others: Sequence[Path], runs: int, stage: str
    ) -> tuple[float, dict[Path, list[float]]]:
        base, *rest = self._rounds([first, *others], runs, stage)
        ratios = {
            program: [new / old for old, new in zip(base, own, strict=True)]
            for program, own in zip(others, rest, strict=True)
            if not self.rejected.keys() & {first, program}
        }
        return median(base or [0]), ratios

    def _rounds(self, programs: Sequence[Path], runs: int, stage: str) -> list[list[float]]:
        """Each program's figures. A round runs each once, in an order of its own."""
        figures: list[list[float]] = [[] for _ in programs]
        places = range(len(programs))
        order = [at for _ in range(runs) for at in self._order.sample(places, len(places))]
        for done, at in enumerate(order):
            if (program := programs[at]) not in self.rejected:
                self._progress(f"{stage}: run {done + 1} of {len(order)}")
                if program == self.plain:  # What it does may turn out to vary after all.
                    figures[at].append(self._work.baseline(program))
                    continue
                try:
                    figures[at].append(self._work.run(program))
                except Differs as difference:
                    self.rejected[program] = str(difference)
        return figures
