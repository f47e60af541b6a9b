"""Runs MLIR's inliner, which reports nothing, and has it print each function in each round."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from explorer.engine.cache import disk
from explorer.engine.cache.unit_tables import UNIT_TABLES
from explorer.engine.job import Job
from explorer.inliners.mlir.tables import tabulate
from explorer.model.changes import SetThreshold, last_of
from explorer.model.errors import InputError, ToolError
from explorer.model.input_kind import InputKind
from explorer.model.observed.mlir_inliner import (
    ALWAYS,
    InlinerRun,
    Observation,
    Op,
    Visit,
)
from explorer.model.schemas import UnitTables
from explorer.model.settings import Unit
from explorer.readers.mlir import made_public, snapshots, tagged
from explorer.toolchain.mlir.discovery import MlirOpt, find_mlir_opt
from explorer.toolchain.mlir.flags import MARKER, InlinerFlags, inliner_flags
from explorer.toolchain.processes.workspace import Finished, Workspace

_GENERIC = ("--mlir-print-op-generic", "--mlir-print-debuginfo")
_WATCHING = (
    *(*_GENERIC, "--mlir-print-local-scope", "--mlir-elide-elementsattrs-if-larger=8"),
    "--mlir-disable-threading",
)
_ERROR = re.compile(r"^(.+?:\d+:\d+): error: (.*)", re.MULTILINE)


def decide(job: Job) -> UnitTables:
    flags, which = _flags(job), job.settings.llvm
    tool = job.memory.get_or_compute(
        ("mlir-opt", which), lambda: find_mlir_opt(which, job.tools), is_small=True
    )
    asked = (job.name, Path.cwd(), job.settings.changes, flags.words, flags.limit, tool)
    read = (checked_digest(job), *disk.named_files(flags.words), disk.stamps(tool.executable))
    folder = disk.folder() if job.settings.cache else None
    scope = disk.CacheScope(disk.digest([*asked, *read]), job.memory, folder)
    unmarked = job.memory.plain(job.path, job.name, keep_bom=False).path
    runner = _Runner(replace(job, path=unmarked), tool, flags, job.tools)
    return scope.get_or_compute(UNIT_TABLES, lambda: tabulate(_observed(runner)))


def checked_digest(job: Job) -> str:
    """The digest of the input, which must be that of its first reading."""
    digest = disk.digest([disk.content(job.path)])
    job.memory.require_unchanged(job.name, None, digest)
    return digest


def _observed(runner: "_Runner") -> Observation:
    job, tool, flags = runner.job, runner.tool, runner.flags
    job.progress("reading MLIR")
    text, places = job.memory.get_or_compute(
        (job.name, tool, "tagged"), lambda: tagged(runner.generic())
    )
    if runner.reads_a_copy:
        places = {
            tag: at._replace(file=job.name) if at and at.file == str(job.path) else at
            for tag, at in places.items()
        }
    job.progress("running MLIR's inliner")
    runs = runner.with_last_seen(runner.watched(text), text)
    unit = Unit(
        job.name,
        InputKind.MLIR,
        tool.label,
        tool.major,
        directory=str(Path.cwd()),
        changes=tuple(map(str, job.settings.changes)),
        ratio_limit=flags.limit,
        ops_left=sum(len(run.after.inside()) for run in runs),
    )
    job.progress("working out the decisions")
    dialects = job.memory.get_or_compute((tool, "dialects"), runner.dialects)
    return Observation(unit, flags.limit, runs, places, dialects)


def _flags(job: Job) -> InlinerFlags:
    settings = job.settings
    others = {"-p": settings.profile, "-O": settings.level, "--passes": settings.passes}
    for option, value in (others | {"--target": settings.target, "--cpu": settings.cpu}).items():
        if value is not None:
            raise InputError(
                f"{option} has no meaning for MLIR",
                place=job.name,
                next_step="Leave it out. The tool's own flags go last: -- --inline=OPTIONS",
            )
    flags = inliner_flags(settings.flags)
    if threshold := last_of(SetThreshold, settings.changes):
        if int(threshold.value) < ALWAYS:
            raise InputError(
                f"{threshold} is below MLIR's range",
                place=job.name,
                next_step="Give a percentage, or 0 for never, or -1 for always.",
            )
        return flags.with_limit(int(threshold.value))
    return flags


@dataclass(frozen=True)
class _Runner:
    job: Job
    tool: MlirOpt
    flags: InlinerFlags
    tools: Workspace

    def generic(self) -> str:
        done = self._run(self._input, *self.flags.for_parsing, *_GENERIC)
        if done.status:
            raise self._failure(done, "could not read it")
        return done.stdout.decode(errors="replace")

    def dialects(self) -> frozenset[str] | None:
        if not any("allow-unregistered" in flag for flag in self.flags.for_parsing):
            return None
        said = self._run(*self.flags.for_parsing, "--show-dialects").stdout.decode(errors="replace")
        return frozenset(re.findall(r"\w+", said.partition(":")[2])) or None

    def watched(self, text: str) -> tuple[InlinerRun, ...]:
        copy, output = self.tools.folder / "tagged.mlir", self.tools.folder / "output.mlir"
        copy.write_text(text, encoding="utf-8")
        words = self.flags.with_markers(self.tool.major).words
        done = self._run(copy, *words, *_WATCHING, "-o", output)
        if done.status:
            # The user's own command gives the error with its true place.
            plain = self._run(self._input, *self.flags.words, "-o", output)
            if plain.status:
                raise self._failure(plain, "failed with these flags")
            raise self._unwatchable(replace(done, stderr=done.stderr[-600:]).message)
        try:
            runs = tuple(_runs(done.stdout))
        except (ValueError, IndexError) as error:
            raise self._unwatchable(str(error)) from None
        if not runs:
            raise InputError(
                "the pipeline never reached the inliner",
                place=self.job.name,
                next_step="Nest `inline` under an op that this file has, such as builtin.module.",
            )
        if any(op.callee and not op.tags for run in runs for op in run.before.inside()):
            raise InputError(
                "a pass before the inliner dropped the locations by which calls are followed",
                place=self.job.name,
                next_step="Run that pass first, and give its output.",
            )
        return runs

    def with_last_seen(self, runs: Sequence[InlinerRun], text: str) -> tuple[InlinerRun, ...]:
        """The runs, with the last state of each function that ran out of rounds and was deleted.

        Nothing prints those. A second run keeps them, and counts only if it went the same way.
        """
        lost = set()
        for run in runs:
            visits = Counter(visit.arrived.key for visit in run.visits)
            left = {op.key for op in run.after.inside()}
            lost |= {k for k, count in visits.items() if count >= self.flags.rounds} - left
        if not lost:
            return tuple(runs)
        again = self.watched(made_public(text, {tag for _, tags in lost for tag in tags}))
        if _course(again) != _course(runs):
            return tuple(runs)
        return tuple(
            replace(run, last_seen={op.key: op for op in kept.after.inside() if op.key in lost})
            for run, kept in zip(runs, again, strict=True)
        )

    @property
    def reads_a_copy(self) -> bool:
        return self.job.memory.private_folder.holds(self.job.path)

    @property
    def _input(self) -> str:
        path = str(self.job.path)
        return f"./{path}" if path.startswith(("-", "@")) else path

    def _run(self, *arguments: str | Path) -> Finished:
        return self.tools.run(self.tool.name, [self.tool.executable, *arguments])

    def _failure(self, done: Finished, what: str) -> InputError | ToolError:
        if done.crash:
            return ToolError(
                f"{self.tool.label} crashed ({done.crash})",
                place=self.job.name,
                detail=done.message,
                next_step="Try another version with --llvm.",
            )
        shown = self.job.name if self.reads_a_copy else self._input
        done = replace(done, stderr=done.stderr.replace(self._input, shown))
        error = _ERROR.search(done.stderr)
        step = "Correct the file, or name the tool that it was written for with --llvm."
        if re.search(r"unregistered dialect|Dialect `.*' not found", done.stderr):
            step = (
                "Name your dialect's opt tool with --llvm PATH. For ops in the generic form, "
                "it is enough to add: -- --allow-unregistered-dialect"
            )
        elif error is None:
            step = f"Check the flags after `--` against `{self.tool.executable.name} --help`."
        return InputError(
            f"{self.tool.label} {what}",
            place=error[1] if error and error[1].startswith(shown) else self.job.name,
            detail=done.message,
            next_step=step,
        )

    def _unwatchable(self, detail: str) -> ToolError:
        return ToolError(
            f"{self.tool.label} runs its inliner, but could not be watched doing so",
            place=self.job.name,
            detail=detail,
            next_step=f"The tool must read its own generic form, and have the pass {MARKER} "
            "(registerTransformsPasses adds it). Or name another with --llvm.",
        )


def _runs(output: bytes) -> Iterator[InlinerRun]:
    """Each run prints its module, each function around each simplification, and the module."""
    before: Op | None = None
    printed: list[Op] = []
    for op in snapshots(output):
        if before is None:
            before, printed = op, []
        elif op.name != before.name:
            printed.append(op)
        else:
            visits = (Visit(*pair) for pair in zip(printed[::2], printed[1::2], strict=True))
            yield InlinerRun(before, tuple(visits), op, {})
            before = None


def _course(runs: Sequence[InlinerRun]) -> list[object]:
    visits = (visit.simplified for run in runs for visit in run.visits)
    return [(function.key, [op.tags for op in function.inside()]) for function in visits]
