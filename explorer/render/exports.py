"""Exports a view to a file, in the format that the file's suffix names."""

import os
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

from explorer.model.errors import InputError
from explorer.toolchain.outputs import refuse_inputs

SECONDS_TO_READ = 0.4


@dataclass(frozen=True)
class Form:
    """Something that can be saved: its description, the ends of its files' names, its writer."""

    what: str
    suffixes: tuple[str, ...]
    save: Callable[[Path], object]
    """The path is known to be none of the inputs."""


@dataclass(frozen=True)
class Export:
    """The forms that are on offer. Where two have one suffix, the first has it."""

    inputs: Sequence[Path | None]
    forms: Sequence[Form]

    @property
    def formats(self) -> dict[str, Form]:
        found: dict[str, Form] = {}
        for form in self.forms:
            found |= {suffix: form for suffix in form.suffixes if suffix not in found}
        return found

    def names(self, stem: str) -> dict[str, str]:
        """A file's name for each format, with its description."""
        return {
            suffix[1:] if suffix.count(".") > 1 else stem + suffix: form.what
            for suffix, form in self.formats.items()
        }

    def suffix_of(self, path: Path) -> str:
        """The path's suffix. Raises InputError for an unknown one, or if the path is an input."""
        refuse_inputs(path, self.inputs)
        known = [suffix for suffix in self.formats if f".{path.name.lower()}".endswith(suffix)]
        if not known:
            step = f"End the name with {', '.join(self.formats)}."
            raise InputError("this view has no such format", place=str(path), next_step=step)
        return max(known, key=len)

    def write(self, path: Path) -> None:
        self.formats[self.suffix_of(path)].save(path)


class OverwriteGuard:
    """Warns once before a file is replaced. A second enter that comes at once is no answer."""

    def __init__(self) -> None:
        self._warned: tuple[Path, float] | None = None

    def warning(self, path: Path) -> str | None:
        warned, self._warned = self._warned, None
        is_answered = warned and warned[0] == path and time.monotonic() > warned[1]
        if is_answered or not os.path.lexists(path):
            return None
        self._warned = path, time.monotonic() + SECONDS_TO_READ
        return "That file exists. Enter again replaces it."
