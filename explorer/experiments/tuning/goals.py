"""`tune`: checks what is asked for, and runs the search of its goal."""

from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Executor
from enum import StrEnum
from typing import TypeVar

from explorer.analysis.findings import Findings
from explorer.engine.backends.interface import TakesPatches
from explorer.experiments.tuning.occupancy import search_occupancy
from explorer.experiments.tuning.size import search_size
from explorer.experiments.tuning.speed import search_speed
from explorer.experiments.tuning.tuner import Tuner
from explorer.experiments.tuning.workload import workload_words
from explorer.model.changes import EditIr, SetPolicy
from explorer.model.errors import InputError
from explorer.model.records import Stage
from explorer.model.settings import Progress
from explorer.model.tuning import Aim, Metric, TuneOptions, Tuning

_Choice = TypeVar("_Choice", bound=StrEnum)

_SEARCHES: dict[Aim, Callable[[Tuner], Iterator[Tuning]]] = {
    Aim.SIZE: search_size,
    Aim.SPEED: search_speed,
    Aim.OCCUPANCY: search_occupancy,
}


def tune(
    findings: Findings, options: TuneOptions, progress: Progress, executor: Executor | None = None
) -> Iterator[Tuning]:
    """Yields the best result so far, whenever that has changed. The last is `finished`."""
    require_source(findings, "tuning")
    return _SEARCHES[options.goal](Tuner(findings, options, progress, executor))


def tune_until_interrupted(
    findings: Findings, options: TuneOptions, progress: Progress, executor: Executor | None = None
) -> Tuning:
    """The last result. Ctrl-C ends the search, and keeps what it has."""
    best = None
    try:
        for found in tune(findings, options, progress, executor):
            best = found
    except KeyboardInterrupt:
        if best is None:
            raise
    assert best is not None
    return best


def tune_options(
    goal: str,
    run: str | Sequence[str] | None = None,
    metric: str | None = None,
    budget: int | None = None,
    max_edits: int | None = None,
    portable: bool = False,
) -> TuneOptions:
    aim = _chosen(Aim, goal, "goal")
    if aim is Aim.SPEED and run is None:
        step = 'Name it with --run, and write {} for the built program: "{} input.txt"'
        raise InputError("speed is measured on a workload, and none was given", next_step=step)
    if aim is not Aim.SPEED and (run is not None or metric is not None):
        step = "Leave out --run and --metric, or tune for speed."
        raise InputError(f"no workload is run to tune for {aim}", next_step=step)
    for name, count in (("--budget", budget), ("--max-edits", max_edits)):
        if count is not None and not (isinstance(count, int) and count > 0):
            step = "Give a whole number, from 1."
            raise InputError(f"{name} cannot be {count!r}", next_step=step)
    words = () if run is None else workload_words(run)
    measured = _chosen(Metric, metric or Metric.TIME, "metric")
    return TuneOptions(aim, words, measured, budget, max_edits, portable)


def require_source(findings: Findings, what: str) -> None:
    """Raises InputError unless the whole build can be made again from patched source."""
    for name, unit in findings.units.items():
        if unit.stage is Stage.COMPILE and not findings.can(TakesPatches, name):
            raise InputError(
                f"{what} needs the source, to build it with patches",
                place=unit.baseline or name,
                next_step="Give the source, its CMake or Ninja folder, its Cargo.toml, or a "
                "recording: inline-explorer record -o build.json -- make",
            )
    settings = findings.request.settings
    emulated = [str(own) for own in settings.changes if isinstance(own, EditIr | SetPolicy)]
    if emulated or settings.passes:
        raise InputError(
            f"{what} builds as the compiler does, and no build can have this",
            place=emulated[0] if emulated else "--passes",
            next_step="Leave it out. An edit can be given as a patch.",
        )


def _chosen(kind: type[_Choice], text: str, what: str) -> _Choice:
    try:
        return kind(text)
    except ValueError:
        raise InputError(
            f"{text!r} is not a {what}", next_step=f"Use {' or '.join(kind)}."
        ) from None
