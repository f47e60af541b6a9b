"""`UnitSpec`: the path, compiler and flags of one translation unit."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from fnmatch import fnmatch
from pathlib import Path
from typing import ClassVar

from explorer.model.errors import ExplorerError, InputError, Notice, in_brief
from explorer.model.input_kind import InputKind
from explorer.model.settings import BuildPlace, Settings, without_target
from explorer.model.text import counted
from explorer.toolchain.llvm import offload
from explorer.toolchain.llvm.flags import with_whole_paths
from explorer.toolchain.llvm.response_files import expanded


class MadeInput:
    """An input that is no file of the user's, such as a module of a link. It can be pickled."""

    KIND: ClassVar[InputKind]

    @property
    def size(self) -> int:
        """A rough measure of the work that it takes, against others of its kind."""
        return 0


@dataclass(frozen=True)
class UnitSpec:
    path: Path
    name: str
    was_found: bool = False
    """It comes from a folder or a database, so the others load without it if it fails."""
    flags: tuple[str, ...] = ()
    llvm: str | None = None
    """The clang that its command names."""
    place: BuildPlace | None = None
    output: Path | None = None
    """The object file that its command writes."""
    is_linked: bool = False
    """A program's link needs its object."""
    made: MadeInput | None = None
    fault: ExplorerError | None = field(default=None, compare=False)
    """Why its command cannot be used."""
    stays_on_host: bool = False
    """Its build has source for a GPU, and only that follows a `--cpu` which names one."""

    @property
    def is_offloaded(self) -> bool:
        return self.flags[:2] in [("-x", language) for language in offload.LANGUAGES]

    def is_for_gpu(self, settings: Settings) -> bool:
        """Whether it is the device's side of a build's CUDA or HIP source."""
        flags = (*self.flags, *settings.flags)
        return self.is_offloaded and bool(
            offload.chosen_device(settings.target, settings.cpu, flags)
        )

    def size(self) -> int:
        with suppress(OSError, ValueError):
            return self.made.size if self.made else self.path.stat().st_size
        return 0

    def settings_from(self, settings: Settings) -> Settings:
        """The user's settings on top of the unit's own."""
        if self.stays_on_host and offload.triple_of(settings.cpu):
            settings = replace(settings, cpu=None)
        own, given = self.flags, settings.flags
        if self.place:
            given = tuple(with_whole_paths(expanded(given, Path()), Path.cwd()))
        if settings.target:
            own = without_target(own)
        elif settings.cpu:
            own = tuple(flag for flag in own if not flag.startswith(("-march=", "-mcpu=")))
        return replace(
            settings,
            flags=(*own, *given),
            llvm=settings.llvm if settings.chosen_llvm else self.llvm,
            place=self.place or settings.place,
        )


def is_wanted(name: str, patterns: Sequence[str]) -> bool:
    return not patterns or any(
        p in name or fnmatch(name, p) or fnmatch(name, f"*/{p}") for p in patterns
    )


def no_unit_matches(names: Sequence[str], place: str) -> InputError:
    return InputError(
        f"none of {counted(len(names), 'unit')} matches --unit",
        place=place,
        next_step=f"The units have names such as {names[0]}.",
    )


def failure_notice(unit: UnitSpec, error: ExplorerError) -> Notice:
    return Notice(
        unit.name,
        f"this unit is left out: {in_brief(error)}",
        "Open it alone with --unit to see the whole error.",
    )
