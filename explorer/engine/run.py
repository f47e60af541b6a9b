"""The engine's entry: a request, and the tables of each of its inputs."""

import secrets
from collections.abc import Iterator, Sequence
from concurrent.futures import Executor, as_completed
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from explorer.engine.cache.memory import MemoryCache
from explorer.engine.inputs.listing import Listing, kind_of, list_units
from explorer.engine.inputs.unit_spec import UnitSpec, failure_notice
from explorer.engine.job import Job
from explorer.engine.llvm.profile.profile_flags import open_profile
from explorer.engine.recorded.scan_workers import Scanners
from explorer.model.changes import Edit, SetLoader, last_of
from explorer.model.errors import ExplorerError, InputError
from explorer.model.schemas import UnitTables
from explorer.model.settings import COMPILED, InputKind, Progress, Settings, silently
from explorer.readers.unpacking import STDIN
from explorer.toolchain.processes.threads import as_they_finish
from explorer.toolchain.processes.workspace import Workspace, workspace

if TYPE_CHECKING:
    from explorer.engine.llvm.compilation import Compilation
    from explorer.model.observed.mlir_inliner import MlirModel
    from explorer.model.observed.sample_loader import LoaderModel

_LONGEST_TIMEOUT_SECONDS = 1_000_000

_Outcome = tuple[UnitSpec, list[UnitTables] | ExplorerError]


@dataclass(frozen=True)
class Request:
    inputs: tuple[Path, ...]
    settings: Settings
    edits: tuple[tuple[str, Edit], ...] = ()
    """What the changes to IR stand for, by unit. Names and sites are resolved above the engine."""

    def changed(self, **settings: Any) -> "Request":
        return Request(self.inputs, replace(self.settings, **settings))

    @property
    def files(self) -> tuple[Path | None, ...]:
        """All that it names, which no output may replace."""
        return (*self.inputs, self.settings.profile)


class _Means(NamedTuple):
    loader_model: "LoaderModel"
    mlir_model: "MlirModel"
    scanners: Scanners


def run(
    request: Request,
    progress: Progress,
    loader_model: "LoaderModel",
    mlir_model: "MlirModel",
    memory: MemoryCache,
    executor: Executor | None = None,
) -> list[UnitTables]:
    listing = _listing(request, memory)
    units = listing.units
    outcomes: dict[UnitSpec, list[UnitTables] | ExplorerError] = {}
    scanners = Scanners(0 if executor else len(units))
    work = partial(_outcome, request, _Means(loader_model, mlir_model, scanners), memory)

    def stage(text: str) -> None:
        progress(text + (f" ({len(outcomes)}/{len(units)} done)" if len(units) > 1 else ""))

    if executor is not None and not any(p == STDIN or p.is_fifo() for p in request.inputs):
        finishing = _from_executor(executor, [partial(work, silently, unit) for unit in units])
    elif len(units) > 1:
        finishing = as_they_finish([partial(work, stage, unit) for unit in units])
    else:
        finishing = iter([work(stage, units[0])])
    try:
        for unit, outcome in finishing:
            outcomes[unit] = outcome
            if executor is not None:
                stage(f"{Path(unit.name).name}: done")
    finally:
        scanners.close(request.inputs)
    return _gathered(listing, [outcomes[unit] for unit in units])


@contextmanager
def reopened(
    request: Request, unit: str, progress: Progress, memory: MemoryCache
) -> Iterator["Compilation"]:
    """One unit of source or IR, for more runs of the compiler."""
    job = _job(request, _listed(request, unit, memory), progress, memory)
    if job.kind is InputKind.MLIR:
        raise InputError(
            "MLIR is not lowered here, so it has no LLVM IR, code bytes or stack frames",
            place=job.name,
            next_step="`sweep` and `what-if` count its ops. For the rest, give its LLVM IR: "
            "mlir-translate --mlir-to-llvmir",
        )
    with workspace(job.settings.timeout, job.name) as tools:
        yield _compilation(job, tools)


def alone(request: Request, unit: str, memory: MemoryCache) -> Request:
    listed = _listed(request, unit, memory)
    return Request((listed.path,), replace(listed.settings_from(request.settings), units=()))


def _listed(request: Request, unit: str, memory: MemoryCache) -> UnitSpec:
    return next(own for own in _listing(request, memory).units if own.name == unit)


def _listing(request: Request, memory: MemoryCache) -> Listing:
    if not request.inputs:
        raise InputError("no input was given", next_step="Name a source, IR or remarks file.")
    if not 0 < (timeout := request.settings.timeout) <= _LONGEST_TIMEOUT_SECONDS:
        raise InputError(
            f"the timeout {timeout:g} is out of range",
            next_step=f"Give seconds, above 0 and at most {_LONGEST_TIMEOUT_SECONDS}.",
        )
    return memory.get_or_compute(
        "units", lambda: list_units(request.inputs, request.settings, memory)
    )


def _from_executor(executor: Executor, tasks: Sequence[partial[_Outcome]]) -> Iterator[_Outcome]:
    # Dask would answer a task that it has seen with the old result, whatever became of the files.
    futures = [executor.submit(_once, task, secrets.token_hex()) for task in tasks]
    try:
        yield from (future.result() for future in as_completed(futures))
    finally:
        for future in futures:
            future.cancel()


def _once(task: partial[_Outcome], _token: str) -> _Outcome:
    return task()


def _outcome(
    request: Request, means: _Means, memory: MemoryCache, progress: Progress, unit: UnitSpec
) -> _Outcome:
    try:
        job = _job(request, unit, progress, memory)
        with workspace(job.settings.timeout, job.name) as tools:
            return unit, _tables(job, tools, means, qualify=len(request.inputs) > 1)
    except ExplorerError as error:
        if not unit.was_found:
            raise
        return unit, error


def _tables(job: Job, tools: Workspace, means: _Means, *, qualify: bool) -> list[UnitTables]:
    """Each kind imports its own part of the engine: importing it all takes 0.1 s."""
    if job.kind in COMPILED:
        from explorer.engine.llvm.decisions import decide

        return [decide(_compilation(job, tools), means.loader_model)]
    if job.kind is InputKind.MLIR:
        from explorer.engine.mlir.inliner_trace import decide_mlir

        return [decide_mlir(job, tools, means.mlir_model)]
    _refuse_what_needs_code(job)
    if job.kind is InputKind.REMARKS:
        from explorer.engine.recorded import remarks_file

        return [remarks_file.read_unit(job, tools, means.scanners)]
    if job.kind is InputKind.BASELINE:
        from explorer.readers.baseline import read_baseline

        return read_baseline(job.path, job.name, qualify=qualify)
    from explorer.engine.recorded import profile_only

    job.progress("reading the profile")
    return [profile_only.read_unit(job.path, job.name)]


def _compilation(job: Job, tools: Workspace) -> "Compilation":
    from explorer.engine.llvm.compilation import Compilation
    from explorer.engine.llvm.front_end import open_unit

    return Compilation(open_unit(job, tools))


def _gathered(
    listing: Listing, outcomes: Sequence[list[UnitTables] | ExplorerError]
) -> list[UnitTables]:
    """What concerns no loaded unit is told with the first that loaded."""
    pairs = list(zip(listing.units, outcomes, strict=True))
    failures = [(unit, own) for unit, own in pairs if isinstance(own, ExplorerError)]
    loaded = [tables for own in outcomes if isinstance(own, list) for tables in own]
    if not loaded:
        raise failures[0][1]
    notices = (*listing.notices, *(failure_notice(*failure) for failure in failures))
    return [replace(loaded[0], notices=(*notices, *loaded[0].notices)), *loaded[1:]]


def _job(request: Request, unit: UnitSpec, progress: Progress, memory: MemoryCache) -> Job:
    settings = unit.settings_from(request.settings)
    for change in settings.changes:
        settings = change.settle(settings)
    kind, found = kind_of(unit, settings, memory), memory.plain(unit.path, unit.name)
    mode = last_of(SetLoader, settings.changes)
    return Job(
        path=found.path,
        name=unit.name,
        kind=kind,
        settings=settings,
        edits=tuple(edit for name, edit in request.edits if name == unit.name),
        profile=memory.get_or_compute(("profile", mode), lambda: open_profile(settings, memory)),
        memory=memory,
        progress=lambda stage: progress(f"{Path(unit.name).name}: {stage}"),
        is_cut=found.is_cut,
    )


def _refuse_what_needs_code(job: Job) -> None:
    # A baseline is compared with builds that need the profile, and has been compiled with its own.
    profile = job.profile if job.kind is not InputKind.BASELINE else None
    for option, given in (("-p", profile), ("--with", job.settings.changes)):
        if given:
            raise InputError(
                f"{option} needs source or IR to compile, and this is neither",
                place=job.name,
                next_step=f"Give source, IR or compile_commands.json, or leave {option} out.",
            )
