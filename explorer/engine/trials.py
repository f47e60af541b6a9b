"""`run_trials`: runs backends on units, on threads or on any `Executor`.

Loading, what-ifs, fixes, sweeps and measuring all come here. Each unit of a trial is one task,
except that small remarks files share theirs.
"""

import secrets
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, Executor, wait
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass, replace
from enum import Flag, auto
from functools import partial
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple, Self

from explorer.engine.backends.interface import (
    Backend,
    Builds,
    DecidesTogether,
    MakesObjects,
    Measures,
    ObjectCode,
    TakesPatches,
)
from explorer.engine.backends.registry import BACKENDS
from explorer.engine.cache.memory import Facts, MemoryCache, working_folder
from explorer.engine.inputs.listing import kind_of
from explorer.engine.inputs.profile_flags import open_profile
from explorer.engine.inputs.small_files import as_plain_files, in_batches
from explorer.engine.inputs.unit_spec import UnitSpec
from explorer.engine.job import Job
from explorer.engine.recorded.scan_workers import Scanners
from explorer.model.changes import Edit
from explorer.model.errors import ExplorerError
from explorer.model.schemas import UnitTables
from explorer.model.settings import Progress, Settings, silently
from explorer.model.text import short_unit
from explorer.readers.unpacking import STDIN
from explorer.toolchain.processes.cancellation import raise_if_cancelled
from explorer.toolchain.processes.threads import as_they_finish
from explorer.toolchain.processes.working_folder import working_in
from explorer.toolchain.processes.workspace import workspace

if TYPE_CHECKING:
    from explorer.model.observed.emitted_code import EmittedCode, InlinedCopy

_CHECK_SECONDS = 0.1


@dataclass(frozen=True)
class UnitRequest:
    """One unit with the settings and edits that reach it. Equal requests have equal results."""

    spec: UnitSpec
    settings: Settings
    edits: tuple[Edit, ...] = ()
    is_one_of_several: bool = False

    def accepted_by(self, backend: Backend) -> Self:
        """The request without the changes that the backend refuses."""
        changes = tuple(c for c in self.settings.changes if backend.refusal(c) is None)
        return replace(self, settings=replace(self.settings, changes=changes))


class Step(Flag):
    DECIDE = auto()
    MEASURE = auto()
    """Code and frame bytes, if the unit's backend can measure them."""
    SHARES = auto()
    """The share that each inlined call has in those."""
    OBJECT = auto()
    """The object file. A unit that a link takes gives that whenever it decides."""
    BUILD = auto()
    """The object file and warnings of one plain compile. A failure is a result, and not raised."""


@dataclass(frozen=True)
class Trial:
    """Some units, and the steps to take on each. It is small, and can be pickled."""

    units: tuple[UnitRequest, ...]
    steps: Step = Step.DECIDE


@dataclass
class UnitResult:
    """What is known of one unit. Every what-if that does not reach the unit shares this."""

    request: UnitRequest
    tables: Sequence[UnitTables] = ()
    error: ExplorerError | None = None
    """Why it has no tables. Only a unit that the user did not name fails without raising."""
    object: ObjectCode | None = None
    emitted: "EmittedCode | None" = None
    copies: Sequence["InlinedCopy"] | None = None
    files: tuple[Path, ...] = ()
    """The source files that it reads."""
    warnings: Sequence[str] = ()


class Outcome(NamedTuple):
    trial: Trial
    results: tuple[UnitResult, ...]


class _Finished(NamedTuple):
    trial: int
    result: UnitResult
    facts: Facts


_Task = Callable[[], list[_Finished]]


def run_trials(
    trials: Iterable[Trial],
    memory: MemoryCache,
    progress: Progress = silently,
    executor: Executor | None = None,
) -> Iterator[Outcome]:
    """Yields each trial once all its units are done. An error or an early exit stops the rest."""
    trials = list(trials)
    units = [(number, unit) for number, trial in enumerate(trials) for unit in trial.units]
    if executor and any(_reads_a_pipe(unit) for _, unit in units):
        executor = None
    scanners, done = Scanners(0 if executor else len(units)), 0

    def report(stage: str) -> None:
        progress(stage + (f" ({done}/{len(units)} done)" if len(units) > 1 else ""))

    run = partial(_run_units, scanners, silently if executor else report)
    tasks = [
        partial(run, memory.for_unit(batch[0].spec.name), number, batch, trial.steps)
        for number, trial in enumerate(trials)
        for batch in _batches(trial, each_alone=executor is not None)
    ]
    results: list[dict[str, UnitResult]] = [{} for _ in trials]
    try:
        yield from (Outcome(trial, ()) for trial in trials if not trial.units)
        for number, result, facts in chain.from_iterable(_finishing(tasks, executor)):
            name, trial, own = result.request.spec.name, trials[number], results[number]
            own[name], done = result, done + 1
            memory.facts_of(name).update(facts)
            if executor:
                report(f"{short_unit(name)}: done")
            if len(own) == len(trial.units):
                yield Outcome(trial, tuple(own.pop(unit.spec.name) for unit in trial.units))
    finally:
        scanners.close(unit.spec.path for _, unit in units)


@contextmanager
def open_job(
    request: UnitRequest, memory: MemoryCache, progress: Progress, scanners: Scanners | None = None
) -> Iterator[Job]:
    """The unit with a workspace, ready to be handed to its backend."""
    spec = request.spec
    if spec.fault:
        raise spec.fault
    kind = (
        spec.made.KIND if spec.made else kind_of(spec, spec.settings_from(request.settings), memory)
    )
    settings = spec.settings_from(request.accepted_by(BACKENDS[kind]).settings).with_changes_made()
    found = None if spec.made else memory.plain(spec.path, spec.name)
    profile = open_profile(settings, memory)
    folder = settings.place.directory if settings.place else None
    with workspace(settings.timeout, spec.name, folder) as tools:
        job = Job(
            path=found.path if found else spec.path,
            name=spec.name,
            kind=kind,
            settings=settings,
            edits=request.edits,
            profile=profile,
            is_one_of_several=request.is_one_of_several,
            is_cut=bool(found and found.is_cut),
            tools=tools,
            scanners=scanners or Scanners(),
            memory=memory,
            progress=lambda stage: progress(f"{short_unit(spec.name)}: {stage}"),
            is_linked=spec.is_linked,
            made=spec.made,
        )
        with closing(job):
            yield job


def _batches(trial: Trial, *, each_alone: bool) -> Iterator[list[UnitRequest]]:
    units: Sequence[UnitRequest] = trial.units
    if all(unit.spec.place or unit.spec.made for unit in units):
        # A large unit that starts last would leave the other cores idle.
        units = sorted(units, key=lambda unit: unit.spec.size(), reverse=True)
    if each_alone or trial.steps != Step.DECIDE or len({id(u.settings) for u in units}) > 1:
        return ([unit] for unit in units)
    return ([units[at] for at in batch] for batch in in_batches([unit.spec for unit in units]))


def _run_units(
    scanners: Scanners,
    progress: Progress,
    memory: MemoryCache,
    trial: int,
    requests: Sequence[UnitRequest],
    steps: Step,
) -> list[_Finished]:
    """Runs a batch. A unit that cannot be read with the others runs alone, for its error."""
    read: dict[str, UnitTables] = {}
    if len(requests) > 1:
        with suppress(ExplorerError), open_job(requests[0], memory, progress, scanners) as job:
            if isinstance(backend := BACKENDS[job.kind], DecidesTogether):
                files = as_plain_files((request.spec for request in requests), memory)
                read = {tables.unit.name: tables for tables in backend.decide_together(job, files)}
    return [
        _Finished(trial, UnitResult(request, [read[request.spec.name]]), {})
        if request.spec.name in read
        else _run_unit(scanners, progress, memory, trial, request, steps)
        for request in requests
    ]


def _run_unit(
    scanners: Scanners,
    progress: Progress,
    memory: MemoryCache,
    trial: int,
    request: UnitRequest,
    steps: Step,
) -> _Finished:
    result, may_fail = UnitResult(request), request.spec.was_found and Step.DECIDE in steps
    may_fail |= Step.BUILD in steps
    try:
        with open_job(request, memory, progress, scanners) as job:
            backend = BACKENDS[job.kind]
            result.request = request.accepted_by(backend)
            if Step.DECIDE in steps:
                tables = backend.decide(job)
                if request.spec.is_linked and isinstance(backend, MakesObjects):
                    result.object = backend.object_code(job)
                if isinstance(backend, TakesPatches):
                    result.files = backend.files_read(job)
                result.tables, may_fail = tables, False
            if Step.OBJECT in steps and isinstance(backend, MakesObjects):
                result.object = backend.object_code(job)
            if Step.BUILD in steps and isinstance(backend, Builds):
                result.object, result.warnings = backend.built(job)
            if Step.MEASURE in steps and isinstance(backend, Measures):
                result.emitted = backend.emitted_code(job)
            if Step.SHARES in steps and isinstance(backend, Measures):
                result.copies = backend.inlined_copies(job)
    except ExplorerError as error:
        if not may_fail:
            raise
        result.error = error
    return _Finished(trial, result, dict(memory.facts_of(request.spec.name)))


def _reads_a_pipe(unit: UnitRequest) -> bool:
    """Whether it needs input that only this process has."""
    paths = (unit.spec.path, unit.settings.profile)
    return any(path == STDIN or (path and Path(path).is_fifo()) for path in paths)


def _finishing(tasks: Sequence[_Task], executor: Executor | None) -> Iterator[list[_Finished]]:
    if executor is None:
        yield from as_they_finish(tasks) if len(tasks) > 1 else (task() for task in tasks)
        return
    # Dask would answer a task that it has seen with the old result, whatever became of the files.
    pending = {
        executor.submit(_once, task, working_folder(), secrets.token_hex()) for task in tasks
    }
    try:
        while pending:
            raise_if_cancelled()
            finished, pending = wait(pending, _CHECK_SECONDS, FIRST_COMPLETED)
            yield from (future.result() for future in finished)
    finally:
        for future in pending:
            future.cancel()


def _once(task: _Task, folder: Path | None, _token: str) -> list[_Finished]:
    with working_in(folder):
        return task()
