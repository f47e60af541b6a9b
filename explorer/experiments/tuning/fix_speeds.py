"""`why --fix --run`: builds the program with each fix, and races it against the plain build."""

from collections.abc import Mapping, Sequence
from concurrent.futures import Executor
from dataclasses import replace
from pathlib import Path
from typing import TypeVar

from explorer.analysis.findings import Findings
from explorer.experiments.fixes.verification import FixSearch
from explorer.experiments.tuning.goals import require_source
from explorer.experiments.tuning.track import Track, track_for
from explorer.experiments.tuning.tuner import Tuner
from explorer.experiments.tuning.variants import Broken, Variant
from explorer.model.changes import EditIr, parse_changes
from explorer.model.records import Fix, VerifiedIn
from explorer.model.settings import Progress
from explorer.model.tuning import CONFIDENCE, Measure, TuneOptions

_Key = TypeVar("_Key")


def with_speedups(
    searches: Mapping[_Key, FixSearch],
    findings: Findings,
    options: TuneOptions,
    progress: Progress,
    executor: Executor | None,
) -> dict[_Key, FixSearch]:
    """Gives each verified fix its `speedup`, or a `speed_note` on why it has none."""
    require_source(findings, "running a workload")
    with track_for(Tuner(findings, options, progress, executor)) as track:
        return {
            k: replace(own, verified=_raced(track, own.verified)) for k, own in searches.items()
        }


def _raced(track: Track, fixes: Sequence[Fix]) -> tuple[Fix, ...]:
    races, built = track.races, [fix for fix in fixes if _can_be_built(fix)]
    variants = [Variant(changes=parse_changes(fix.to_try)) for fix in built]
    programs = dict(zip(built, track.programs(variants), strict=True))
    distinct = list(dict.fromkeys(own for own in programs.values() if isinstance(own, Path)))
    ratios = races.confirm(distinct, "running the workload") if distinct else {}

    def measured(fix: Fix) -> Fix:
        if (program := programs.get(fix)) is None:
            return replace(fix, speed_note="not run, since it is no patch and no flag")
        if isinstance(program, Broken) or program not in ratios:
            why = program.why if isinstance(program, Broken) else races.rejected[program]
            return replace(fix, speed_note=f"rejected: {why}")
        ratio = ratios[program]
        what = "time" if races.unit is Measure.SECONDS else "instructions"
        note = f"{what} {ratio.middle - 1:+.2%}"
        if ratio.low < ratio.high:
            note += f" ({CONFIDENCE:.0%} interval {ratio.low - 1:+.2%} to {ratio.high - 1:+.2%})"
        note = note if ratio.is_gain or ratio.low > 1 else f"no measurable gain: {note}"
        note += "; instructions are not time" * (races.unit is Measure.INSTRUCTIONS)
        interval = (1 / ratio.high, 1 / ratio.low)
        return replace(fix, speedup=1 / ratio.middle, speedup_interval=interval, speed_note=note)

    return tuple(sorted(map(measured, fixes), key=_rank))


def _can_be_built(fix: Fix) -> bool:
    edits_ir = any(isinstance(change, EditIr) for change in parse_changes(fix.to_try))
    return fix.verified_in is not VerifiedIn.IR and not edits_ir


def _rank(fix: Fix) -> float:
    """Sure gains first, and sure losses or rejections last. The rest keep their order."""
    if fix.speedup_interval is None:
        return 0.0 if not _can_be_built(fix) else 2.0
    low, high = fix.speedup_interval
    return -1.0 if low > 1 else 1.0 if high < 1 else 0.0
