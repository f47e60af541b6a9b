"""The engine's entry: a request, and the tables of each of its inputs."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from explorer.engine import recorded, sampled
from explorer.engine.compilation import Compilation
from explorer.engine.deciding import decide
from explorer.engine.front_end import open_unit
from explorer.engine.job import Job
from explorer.engine.memory import Memory
from explorer.engine.mlir_watching import decide_mlir
from explorer.engine.profiled import open_profile
from explorer.model.changes import Edit, SetLoader, last_of
from explorer.model.errors import InputError, Notice
from explorer.model.loader_run import LoaderModel
from explorer.model.mlir import MlirModel
from explorer.model.schemas import UnitTables
from explorer.model.settings import COMPILED, InputKind, Progress, Settings
from explorer.model.text import printable
from explorer.readers.baseline import read_baseline
from explorer.readers.encodings import STDIN
from explorer.readers.inputs import identify
from explorer.toolchain.process import workspace

_LONGEST_TIMEOUT_SECONDS = 1_000_000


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
        """All that it reads, which no output may replace."""
        return (*self.inputs, self.settings.profile)


def run(
    request: Request,
    progress: Progress,
    loader_model: LoaderModel,
    mlir_model: MlirModel,
    memory: Memory,
) -> list[UnitTables]:
    units: list[UnitTables] = []
    for job in _jobs(request, progress, memory):
        with workspace(job.settings.timeout, job.name) as tools:
            if job.kind in COMPILED:
                units.append(decide(Compilation(open_unit(job, tools)), loader_model))
                continue
            if job.kind is InputKind.MLIR:
                units.append(decide_mlir(job, tools, mlir_model))
                continue
            _refuse_what_needs_code(job)
            if job.kind is InputKind.REMARKS:
                read = recorded.read_unit(job.path, job.name, job.settings, tools, job.progress)
                units.append(_with_cut_notice(read) if job.is_cut else read)
            elif job.kind is InputKind.BASELINE:
                units += read_baseline(job.path, job.name, qualify=len(request.inputs) > 1)
            else:
                job.progress("reading the profile")
                units.append(sampled.read_unit(job.path, job.name))
    return units


@contextmanager
def reopened(
    request: Request, unit: str, progress: Progress, memory: Memory
) -> Iterator[Compilation]:
    """One unit of source or IR, for more runs of the compiler."""
    job = next(job for job in _jobs(request, progress, memory) if job.name == unit)
    if job.kind is InputKind.MLIR:
        raise InputError(
            "MLIR is not lowered here, so it has no LLVM IR, code bytes or stack frames",
            place=job.name,
            next_step="`sweep` and `what-if` count its ops. For the rest, give its LLVM IR: "
            "mlir-translate --mlir-to-llvmir",
        )
    with workspace(job.settings.timeout, job.name) as tools:
        yield Compilation(open_unit(job, tools))


def _jobs(request: Request, progress: Progress, memory: Memory) -> Iterator[Job]:
    settings = request.settings
    for change in settings.changes:
        settings = change.settle(settings)
    if not request.inputs:
        raise InputError("no input was given", next_step="Name a source, IR or remarks file.")
    if not 0 < settings.timeout <= _LONGEST_TIMEOUT_SECONDS:
        raise InputError(
            f"the timeout {settings.timeout:g} is out of range",
            next_step=f"Give seconds, above 0 and at most {_LONGEST_TIMEOUT_SECONDS}.",
        )
    language_given = any(flag.startswith("-x") for flag in settings.flags)
    inputs: dict[Path, tuple[Path, str, InputKind, bool]] = {}
    for path in request.inputs:
        name = "<stdin>" if path == STDIN else printable(str(path))
        found = memory.plain(path, name)
        kind = identify(found.path, name, language_given=language_given)
        if kind is InputKind.SOURCE and found.is_copy:
            raise InputError(
                "source must be a plain file, since its headers are found beside it",
                place=name,
                next_step="Save it as UTF-8 text, or give its IR.",
            )
        readable = found.path if kind is InputKind.REMARKS else found.whole(name)
        inputs.setdefault(path.resolve(), (readable, name, kind, found.is_cut))
    mode = last_of(SetLoader, settings.changes)
    given = memory.kept(("profile", mode), lambda: open_profile(settings, memory))
    for number, (path, name, kind, is_cut) in enumerate(inputs.values(), 1):
        prefix = Path(name).name + (f" ({number}/{len(inputs)})" if len(inputs) > 1 else "")

        def stage(text: str, prefix: str = prefix) -> None:
            progress(f"{prefix}: {text}")

        edits = tuple(edit for unit, edit in request.edits if unit == name)
        yield Job(path, name, kind, settings, edits, given, memory, stage, is_cut)


def _with_cut_notice(tables: UnitTables) -> UnitTables:
    notice = Notice(
        tables.unit.name,
        "the compressed file is cut or damaged; every whole record before that was loaded",
        "Compress or copy it again for the missing decisions.",
    )
    return replace(tables, notices=(notice, *tables.notices))


def _refuse_what_needs_code(job: Job) -> None:
    for option, given in (("-p", job.profile), ("--with", job.settings.changes)):
        if given:
            raise InputError(
                f"{option} needs source or IR to compile, and this is neither",
                place=job.name,
                next_step=f"Give the source or the IR, or leave {option} out.",
            )
