"""`Program`: what joins a build's units, and makes further units from their results."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Protocol

from explorer.engine.cache.memory import MemoryCache
from explorer.model.errors import Notice
from explorer.model.request import Request
from explorer.model.schemas import UnitTables
from explorer.model.settings import Progress

if TYPE_CHECKING:
    from explorer.engine.backends.interface import ObjectCode
    from explorer.engine.trials import Step, UnitRequest, UnitResult


class RunUnits(Protocol):
    """Takes units through some steps, by default deciding, on the user's executor."""

    def __call__(
        self, requests: Sequence["UnitRequest"], steps: "Step | None" = None
    ) -> Sequence["UnitResult"]: ...


@dataclass(frozen=True)
class LinkRun:
    """All that a program is handed to link itself."""

    request: Request
    units: Mapping[str, "UnitResult"]
    """The compiles as they are now, and the units that the last link made."""
    within: Collection[str] | None
    """If given, other units than these may stay as they are."""
    run: "RunUnits"
    memory: MemoryCache
    progress: Progress
    last: "Linked" = field(default_factory=lambda: Linked())


@dataclass(frozen=True)
class Linked:
    """What a link adds to a build."""

    units: Mapping[str, "UnitResult"] = field(default_factory=dict)
    notices: tuple[Notice, ...] = ()
    finish: Callable[[UnitTables], UnitTables] = lambda tables: tables
    """Adds to any unit's tables what only the whole link tells."""
    binary: Callable[[RunUnits], bytes] | None = None
    """Gives the linked file, without debug info. The first call may have to generate its code."""
    is_partial: bool = False
    """Some of its units stayed as they were, although their input has changed."""
    for_next_link: object = None
    """Whatever helps the program to link again after a change."""

    @property
    def has_run(self) -> bool:
        return bool(self.units) or self.binary is not None


class Program(ABC):
    name: str

    @abstractmethod
    def link(self, run: LinkRun) -> Linked:
        """Raises InputError if the link cannot be run. The compiles then stand alone."""


class LinksObjects(Program):
    """It also links in one step, as the user's build does, and learns nothing of the link."""

    @abstractmethod
    def linked_file(self, run: LinkRun, objects: Mapping[str, "ObjectCode"]) -> bytes:
        """The program that the units' objects make. Raises InputError if they do not link."""

    @abstractmethod
    def is_only_user_of_units(self) -> bool:
        """Whether the build makes no other program or library, which could need their symbols."""

    @abstractmethod
    def links_as_built(self) -> bool:
        """Whether the build asks for lld, which is what links here."""

    @abstractmethod
    def sources_outside(self) -> Sequence[Path]:
        """What the build compiles for its other programs and libraries."""
