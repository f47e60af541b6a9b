"""`UnitSpec`: the path, compiler and flags of one translation unit."""

import os
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from fnmatch import fnmatch
from pathlib import Path

from explorer.model.errors import ExplorerError, InputError, Notice, in_brief
from explorer.model.settings import LLVM_VARIABLE, Settings
from explorer.model.text import counted


@dataclass(frozen=True)
class UnitSpec:
    path: Path
    name: str
    was_found: bool = False
    """It comes from a folder or a database, so the others load without it if it fails."""
    flags: tuple[str, ...] = ()
    llvm: str | None = None
    """The clang that its command names."""
    fault: ExplorerError | None = field(default=None, compare=False)
    """Why its command cannot be used."""

    def settings_from(self, settings: Settings) -> Settings:
        chosen = settings.llvm or os.environ.get(LLVM_VARIABLE)
        llvm = settings.llvm if chosen else self.llvm
        return replace(settings, flags=(*self.flags, *settings.flags), llvm=llvm)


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
