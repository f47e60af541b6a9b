"""`Backend`, and the abilities that a backend can have besides loading its input.

Code above the engine asks `isinstance(backend, Measures)` or reads `backend.contents`. It never
asks which kind an input is.
"""

import hashlib
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Self

from explorer.engine.job import Job
from explorer.ir.records import Function, Listing
from explorer.model.changes import Change
from explorer.model.errors import InputError
from explorer.model.levels import Level
from explorer.model.records import Inliner
from explorer.model.schemas import UnitTables
from explorer.model.settings import PreLink, Settings, Unit
from explorer.readers.unpacking import Plain

if TYPE_CHECKING:
    from explorer.engine.inputs.remark_sources import Provenance
    from explorer.model.observed.cost_trace import CostTrace
    from explorer.model.observed.emitted_code import EmittedCode, InlinedCopy
    from explorer.model.observed.syntax_tree import Declaration, Preprocessing


@dataclass(frozen=True)
class Contents:
    """What a unit's tables hold. It stays true of them once they are saved in a baseline."""

    inliner: Inliner | None = Inliner.COST_MODEL
    """The inliner that has the last word on a call. None if no compiler has run."""
    lists_all_calls: bool = True
    """Else it has only the calls that an inliner judged, and nothing of their control flow."""
    has_full_costs: bool = True
    """Else LLVM may have stopped counting a cost at the threshold."""
    knows_settings: bool = True
    """Else the compile's level, options and working folder have to be inferred."""
    is_source: bool = False
    """The input is itself the source that its locations name."""
    edits_source: bool = False
    """A change to a function is made in a copy of its source, and not in its IR."""


class Backend(ABC):
    """Loads one kind of input. It has no state, and imports its part of the engine on use."""

    contents = Contents()

    @abstractmethod
    def decide(self, job: Job) -> list[UnitTables]:
        """The tables of each unit that the input holds."""

    def refusal(self, change: Change) -> InputError | None:
        """Why it cannot take the change, which then applies to the build's other units alone."""
        return None

    def cannot(self, what: str, unit: Unit) -> InputError:
        """The error for a request that needs an ability that this backend lacks."""
        return InputError(
            f"{what} needs source or IR to compile, and this is neither",
            place=unit.baseline or unit.name,
            next_step="Give the source, the IR, or the build's compile_commands.json.",
        )


class Reruns(Backend):
    """It decides again with changes: what-ifs, sweeps and fixes."""

    @abstractmethod
    def require_unchanged(self, job: Job) -> None:
        """Raises InputError if the input or a file that it reads differs from what was loaded."""


class TakesPatches(Reruns):
    """It compiles source, with the job's patches applied to private copies."""

    @abstractmethod
    def files_read(self, job: Job) -> tuple[Path, ...]:
        """The unit's own file first. A patch reaches the units that read a file of it."""

    @abstractmethod
    def warnings(self, job: Job) -> Sequence[str]:
        """The compiler's warnings under the build's own flags, without their places."""


class ParsesSource(Backend):
    """It has clang's syntax tree."""

    @abstractmethod
    def declarations(self, job: Job, name: str) -> Sequence["Declaration"]:
        """The functions and classes whose qualified names contain `name`, and those in them."""

    @abstractmethod
    def preprocessing(self, job: Job) -> "Preprocessing": ...


class TracesCosts(Backend):
    """It breaks a decision's cost down by instruction."""

    @abstractmethod
    def cost_traces(self, job: Job, callers: Mapping[int, str]) -> Mapping[int, "CostTrace | str"]:
        """LLVM's count of each decision's cost where it could be repeated exactly, or why not.

        `callers` maps a decision's position among the cost model's remarks to its caller.
        """


class Measures(Backend):
    """It generates code, and reports its bytes and frames."""

    @abstractmethod
    def emitted_code(self, job: Job) -> "EmittedCode": ...

    @abstractmethod
    def inlined_copies(self, job: Job) -> Sequence["InlinedCopy"]: ...


class ShowsIr(Backend):
    """It prints a function's IR, before or after optimisation."""

    @abstractmethod
    def function_ir(
        self, job: Job, symbol: str, callee: str | None, *, optimised: bool
    ) -> Listing | None:
        """The function with its call to `callee` marked, or None if it has no body then."""


@dataclass(frozen=True)
class ObjectCode:
    """An object file for a link: machine code, or bitcode for LTO."""

    data: bytes
    pre_link: PreLink = PreLink.NONE
    functions: Mapping[str, Function] = field(default_factory=dict)
    """Those of the bitcode."""
    has_tags: bool = True

    @classmethod
    def prebuilt(cls, data: bytes) -> Self:
        if not data.startswith(b"BC\xc0\xde"):
            return cls(data)
        # A module flag of this name is how clang turns ThinLTO off.
        return cls(data, PreLink.FULL if b"ThinLTO" in data else PreLink.THIN)

    @cached_property
    def digest(self) -> bytes:
        return hashlib.blake2b(self.data).digest()


class MakesObjects(Backend):
    """It makes the object file that a program's link takes."""

    @abstractmethod
    def object_code(self, job: Job) -> ObjectCode: ...


class DecidesTogether(Backend):
    """It loads many small files in one go, where each would cost more than its contents do."""

    @abstractmethod
    def decide_together(self, job: Job, files: Mapping[str, Plain]) -> list[UnitTables]:
        """The tables of files, by name, that have the job's settings. Any may be left out."""


class Builds(Backend):
    """It compiles the unit in one step, as the user's build does, and learns nothing of it."""

    @abstractmethod
    def built(self, job: Job) -> tuple[ObjectCode, Sequence[str]]:
        """The object file, and the compiler's warnings without their places."""


class FindsCode(Backend):
    """It has no code, but looks for the code from which its input was made."""

    @abstractmethod
    def find_code(
        self, unit: Unit, sources: Iterable[Path], settings: Settings, level: Level | None
    ) -> Iterator["Provenance"]:
        """The candidates, likeliest first, given the files and the level that the unit shows."""


def refuse_code_options(job: Job, *, takes_profile: bool = False) -> None:
    """For a backend without code: raises InputError if the job has `--with` or `-p`."""
    given = {"-p": job.profile and not takes_profile, "--with": job.settings.changes}
    if option := next((option for option, value in given.items() if value), None):
        raise InputError(
            f"{option} needs source or IR to compile, and this is neither",
            place=job.name,
            next_step=f"Give source, IR or compile_commands.json, or leave {option} out.",
        )
