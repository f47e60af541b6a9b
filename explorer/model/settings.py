"""`Settings`, the options that the user gave, and `Unit`, those in force for one input."""

import os
import re
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from enum import StrEnum
from pathlib import Path

from explorer.model.changes import (
    AddCompilerFlag,
    Change,
    SetLevel,
    SetLlvm,
    SetLto,
    SetProcessor,
    SetTarget,
)
from explorer.model.errors import InputError
from explorer.model.input_kind import InputKind
from explorer.model.levels import Level as Level
from explorer.model.observed.kernels import Kernel
from explorer.model.records import Stage

DEFAULT_TIMEOUT_SECONDS = 600.0
DEFAULT_MAX_NODES = 80
DEFAULT_IMPORT_LIMIT = 100
DEFAULT_BLOCK_SIZE, LARGEST_BLOCK_SIZE = 256, 1024
LLVM_VARIABLE = "INLINE_EXPLORER_LLVM"

_TARGET_FLAG = re.compile(
    r"--target=|-m(?:arch|cpu|tune)=|--offload-|--cuda-(?:gpu|device)|-fopenmp-targets=|-Xopenmp-t"
)

Progress = Callable[[str], None]
"""A callback that is given a few words each time a new stage of the work starts."""


def silently(stage: str) -> None:
    """The Progress of work that is part of a larger stage."""


class ProfileUse(StrEnum):
    NONE = "none"
    GENERATE = "generate"
    INSTRUMENTATION = "instrumentation"
    SAMPLE = "sample"


class PreLink(StrEnum):
    """Which of LTO's pre-link pipelines a compile runs."""

    NONE = "none"
    THIN = "thin"
    FULL = "full"


@dataclass(frozen=True)
class BuildPlace:
    """Where a build compiles a source, and how it spells its path.

    `__FILE__` and the names of static functions in a profile depend on both.
    """

    directory: Path
    spelling: str
    built_by: str | None = None
    """The build's own compiler, if that has another inliner and clang only stands in for it."""


@dataclass(frozen=True)
class Settings:
    level: Level | None = None
    target: str | None = None
    cpu: str | None = None
    llvm: str | None = None
    passes: str | None = None
    flags: tuple[str, ...] = ()
    profile: Path | None = None
    changes: tuple[Change, ...] = ()
    cache: bool = True
    timeout: float = DEFAULT_TIMEOUT_SECONDS
    source_root: Path | None = None
    units: tuple[str, ...] = ()
    """Patterns for the names of the units to load."""
    processor: str | None = None
    """The GPU for which late predicates are resolved. Only a change sets it."""
    explains_loader: bool = True
    """Else the sample loader's refusals are not worked out, which spares a run of the compiler."""
    program: str | None = None
    """Which of a build's links to open."""
    place: BuildPlace | None = None
    """Set for a unit of a build. Its flags are then complete, and get no default level."""
    block_size: int = DEFAULT_BLOCK_SIZE
    """The threads of a GPU's block, for which occupancy is worked out."""
    heat: Path | None = field(default=None, compare=False, repr=False)
    """A measured run to rank by. It changes no compile, so no cache tells settings apart by it."""

    @property
    def chosen_llvm(self) -> str | None:
        """The compiler that the user named, in the settings or in the environment."""
        return self.llvm or os.environ.get(LLVM_VARIABLE)

    def __post_init__(self) -> None:
        if not (isinstance(self.block_size, int) and 0 < self.block_size <= LARGEST_BLOCK_SIZE):
            raise InputError(
                f"{self.block_size!r} is not a block size",
                next_step=f"Give a number of threads from 1 to {LARGEST_BLOCK_SIZE}.",
            )

    def with_changes_made(self) -> "Settings":
        """The settings with which the front end starts."""
        settings = self
        for change in self.changes:
            settings = settings._with(change)
        return settings

    def _with(self, change: Change) -> "Settings":
        match change:
            case SetLevel() if self.passes:
                step = "Leave --passes out."
                raise InputError(f"{change} needs the level's own pipeline", next_step=step)
            case SetLevel():
                return replace(self, level=Level.parse(change.value))
            case SetLlvm():
                return replace(self, llvm=change.value)
            case SetLto():
                flag = "-fno-lto" if change.value == "off" else f"-flto={change.value}"
                return replace(self, flags=(*self.flags, flag))
            case AddCompilerFlag():
                return replace(self, flags=(*self.flags, change.value))
            case SetProcessor():
                return replace(self, processor=change.value)
            case SetTarget():
                triple, _, cpu = change.value.partition(":")
                flags = without_target(self.flags)
                return replace(self, target=triple, cpu=cpu or None, flags=flags)
        return self


def without_target(flags: tuple[str, ...]) -> tuple[str, ...]:
    """The flags, less those that name a target or a processor."""
    flags = tuple(flag for flag in flags if not _TARGET_FLAG.match(flag))
    if "-target" in flags:
        at = flags.index("-target")
        flags = flags[:at] + flags[at + 2 :]
    return flags


@dataclass(frozen=True)
class TargetScale:
    """How a target scales thresholds, as measured from the compiler in use."""

    multiplier: int = 1
    vector_bonus_percent: int = 150


class Fit(StrEnum):
    MATCHED = "matched"
    STALE = "stale"
    RENAMED = "suffix"
    MISSING = "missing"


@dataclass(frozen=True)
class FitShare:
    fit: str
    functions: int
    samples: int
    examples: tuple[str, ...]


@dataclass(frozen=True)
class ProfileReport:
    """How the loader was set for a unit, and how much of the profile applied to it."""

    name: str
    kind: str
    hot_count: int
    cold_count: int
    obeys_marks: bool
    hot_threshold: int
    cold_threshold: int | None
    size_budget: tuple[int, int, int] | None
    import_bound: int
    imports: tuple[str, ...]
    health: tuple[FitShare, ...]


@dataclass(frozen=True)
class Unit:
    """One input and the settings that decided it. Remarks tell none of these, hence the Nones."""

    name: str
    kind: InputKind
    compiler: str | None = None
    llvm_major: int | None = None
    level: Level | None = None
    target: str | None = None
    scale: TargetScale | None = None
    llvm_options: tuple[str, ...] = ()
    passes: str | None = None
    profile: ProfileUse | None = None
    report: ProfileReport | None = None
    directory: str | None = None
    """The folder that its relative paths start from."""
    changes: tuple[str, ...] = ()
    policy: str | None = None
    processor: str | None = None
    """The GPU that it is compiled for."""
    baseline: str | None = None
    """The file that it was read from, if its decisions were saved and not made just now."""
    ratio_limit: int | None = None
    """MLIR's threshold, where 0 is never and -1 always."""
    ops_left: int | None = None
    """The ops of an MLIR module after the inliner."""
    pre_link: PreLink | None = None
    stage: Stage = Stage.COMPILE
    lto: PreLink | None = None
    """For a module of a link: the kind of that link."""
    lto_is_local: bool = False
    """That link joins only the units of one crate, as rustc's does by default."""
    import_limit: int = DEFAULT_IMPORT_LIMIT
    """ThinLTO's, in the link that it is a module of."""
    program: str | None = None
    """The file that it was linked into."""
    saved_flags: tuple[str, ...] | None = None
    """In a baseline, the flags that its source was compiled with."""
    kernels: tuple[Kernel, ...] | None = None
    """Set only in a baseline, which has no code to measure."""
    built_by: str | None = None
    """The build's own compiler, if that has another inliner and clang only stands in for it."""
    is_taken: bool | None = None
    """Whether a C or C++ program's link took its object, or left it in an archive."""
    cuts_costs_off: bool = False
    """It ran without full costs, since those would have changed a verdict."""

    @property
    def has_gpu_code(self) -> bool:
        return (self.target or "").startswith(("nvptx", "amdgcn"))

    @property
    def is_left_to_link(self) -> bool:
        """Whether a link that was run took this unit's bitcode, and made the code itself."""
        return self.program is not None and self.pre_link not in (None, PreLink.NONE)
