"""`LinkUnit`: the input of one ThinLTO back end, or of full LTO's merged module."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

import polars as pl

from explorer.engine.backends.interface import ObjectCode
from explorer.engine.cache import disk
from explorer.engine.inputs.unit_spec import MadeInput
from explorer.model.input_kind import InputKind
from explorer.model.schemas import UnitTables
from explorer.model.settings import Unit
from explorer.toolchain.link.lld import Lld

INDEX_SUFFIX = ".thinlto.bc"


@dataclass(frozen=True)
class Origin:
    """A compiled unit whose code a link's module holds."""

    tables: UnitTables
    code: ObjectCode

    @cached_property
    def digest(self) -> str:
        """Of its calls' true columns, in whose place the code has tags."""
        return disk.digest([self.tables.calls["column"].to_list()])

    @cached_property
    def inlined(self) -> Mapping[str, Sequence[str]]:
        """What the compile inlined into each function."""
        callees = defaultdict(list)
        pairs = self.tables.judgements.filter(pl.col("inlined")).select("caller", "callee")
        for caller, callee in pairs.unique(maintain_order=True).iter_rows():
            callees[caller].append(callee)
        return callees


def inlined_by(origins: Sequence[Origin]) -> Mapping[str, Sequence[str]]:
    """What the compiles inlined into each function. The first to have the function counts."""
    return {caller: own for origin in reversed(origins) for caller, own in origin.inlined.items()}


@dataclass(frozen=True)
class LinkUnit(MadeInput):
    """It holds its files, so that a worker needs no folder of the link's."""

    KIND = InputKind.LINK

    unit: Unit
    lld: Lld
    flags: tuple[str, ...]
    """For clang, to optimise and generate code as the linker would."""
    module: str | None
    """The file that a ThinLTO back end compiles. None for the merged module."""
    arguments: tuple[str, ...]
    """The linker's, for the merged module."""
    digest: str
    """Of `files` and `origins`."""
    files: Mapping[str, bytes] = field(compare=False, repr=False)
    origins: Sequence[Origin] = field(compare=False, repr=False)
    """The module's own unit first."""

    @property
    def size(self) -> int:
        return len(self.files[self.module]) if self.module else 0
