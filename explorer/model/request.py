"""`Request`: the inputs and settings that the user asked for."""

from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from explorer.model.changes import Edit
from explorer.model.settings import Settings


@dataclass(frozen=True)
class Request:
    inputs: tuple[Path, ...]
    settings: Settings
    edits: tuple[tuple[str, Edit], ...] = ()
    """The symbols and calls that the changes to IR stand for, by unit."""

    def changed(self, **settings: Any) -> "Request":
        """The same inputs with other settings, and no edits resolved."""
        return Request(self.inputs, replace(self.settings, **settings))

    @property
    def files(self) -> tuple[Path | None, ...]:
        """Every file that it names, which no output may replace."""
        return (*self.inputs, self.settings.profile, self.settings.heat)
