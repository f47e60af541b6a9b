"""`tune --for speed`: runs the workload on a variant for each edit, and confirms the best patch."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from statistics import median

from explorer.experiments.tuning.candidates import Candidate
from explorer.experiments.tuning.speed_prospects import promising
from explorer.experiments.tuning.track import Track, track_for
from explorer.experiments.tuning.tuner import Tuner, best_first, variant_of
from explorer.experiments.tuning.variants import Broken
from explorer.experiments.tuning.workload_heat import heated_sites
from explorer.model.text import counted
from explorer.model.tuning import Aim, Rejected, Step, Tuning

_ROUGH = "The total is shared out among the edits by fewer runs, so each gain is an estimate."
_BEYOND_CHANCE = 0.6
"""Times the root of the runs: so four wins of five are needed, or 14 of 21."""
_SCREENING_SHARE = 0.6
"""Of the budget. The rest is for joining the edits."""


def search_speed(tuner: Tuner) -> Iterator[Tuning]:
    with track_for(tuner) as track:
        yield from _Search(tuner, track).run()


class _Search:
    def __init__(self, tuner: Tuner, track: Track) -> None:
        self._tuner, self._track, self._races = tuner, track, track.races
        self._rejected: list[Rejected] = []
        self._notes: list[str] = []

    def run(self) -> Iterator[Tuning]:
        tuner, races = self._tuner, self._races
        yield self._result()
        sites, self._notes = heated_sites(tuner, self._track)
        wanted = promising(tuner, sites)
        while wanted and not tuner.can_afford([variant_of([c]) for c in wanted], _SCREENING_SHARE):
            wanted.pop()
        self._notes.insert(0, f"{counted(len(wanted), 'edit was', 'edits were')} tried.")
        alone = self._built({own: [own] for own in wanted})
        ratios = races.screen(races.plain, list(alone.values()), "trying each edit")
        self._reject(alone)
        gains = {own: 1 - median(ratios[path]) for own, path in alone.items() if path in ratios}
        yield self._result()
        gains = {own: gain for own, gain in gains.items() if gain > races.least_gain}
        chosen, best = self._joined(gains, alone)
        result = self._result()
        if chosen:
            result = self._confirmed(chosen, best)
        yield replace(result, finished=True)

    def _joined(
        self, gains: Mapping[Candidate, float], alone: Mapping[Candidate, Path]
    ) -> tuple[dict[Candidate, float], Path]:
        """Adds each edit that still gains beside the better ones. Gains are shares of the whole."""
        tuner, races = self._tuner, self._races
        chosen: dict[Candidate, float] = {}
        best = races.plain
        for own in best_first(gains):
            if len(chosen) == tuner.options.max_edits or any(map(own.excludes, chosen)):
                continue
            if not tuner.can_afford([variant_of([*chosen, own])]):
                break
            built = self._built({own: [*chosen, own]}) if chosen else {own: alone[own]}
            stage = f"joining the edits ({len(chosen)} so far)"
            for program, ratios in races.screen(best, list(built.values()), stage).items():
                # Noise alone gives a gain in half of the runs.
                wins, runs = sum(own < 1 - races.least_gain for own in ratios), len(ratios)
                if wins >= min(runs / 2 + _BEYOND_CHANCE * runs**0.5, runs):
                    chosen[own], best = (1 - sum(chosen.values())) * (1 - median(ratios)), program
            self._reject(built)
        return chosen, best

    def _confirmed(self, chosen: Mapping[Candidate, float], program: Path) -> Tuning:
        tuner = self._tuner
        ratio = self._races.confirm([program], "confirming with fresh runs").get(program)
        if ratio is None:
            self._rejected.append(Rejected("All of the edits", self._races.rejected[program]))
            return self._result()
        before, result = ratio.before, self._result()
        interval = (before * ratio.low, before * ratio.high)
        result = replace(result, before=before, after=before * ratio.middle, interval=interval)
        if not ratio.is_gain:
            return result
        # The runs that chose the edits flatter them, so their gains are scaled to the fresh total.
        scale = (1 - ratio.middle) / sum(chosen.values())
        chosen = {own: chosen[own] * scale for own in best_first(chosen)}
        shares = list(chosen.values())
        steps = (Step(n, before * (1 - sum(shares[:n]))) for n in range(len(shares)))
        rough = [_ROUGH] * (ratio.low < ratio.high and len(chosen) > 1)
        return replace(
            result,
            edits=tuner.edits({own: before * gain for own, gain in chosen.items()}),
            patch=tuner.patch(chosen),
            curve=(*steps, Step(len(shares), result.after)),
            notes=(*result.notes, *rough, *tuner.caveats(chosen)),
        )

    def _built(self, wanted: Mapping[Candidate, Sequence[Candidate]]) -> dict[Candidate, Path]:
        """The programs that build, and differ from the plain one."""
        found = self._track.programs([variant_of(edits) for edits in wanted.values()])
        programs = {}
        for own, program in zip(wanted, found, strict=True):
            if isinstance(program, Broken):
                self._rejected.append(Rejected(self._tuner.advice(own), program.why))
            elif program != self._races.plain:
                programs[own] = program
        return programs

    def _reject(self, programs: Mapping[Candidate, Path]) -> None:
        for own, program in programs.items():
            if why := self._races.rejected.get(program):
                self._rejected.append(Rejected(self._tuner.advice(own), why))

    def _result(self) -> Tuning:
        races = self._races
        return Tuning(
            Aim.SPEED,
            races.unit,
            races.before,
            races.before,
            compiles=self._tuner.variants.compiles,
            rejected=tuple(self._rejected),
            notes=(*self._notes, *races.notes()),
        )
