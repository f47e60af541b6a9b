"""Adds to each unit's tables what only the whole link tells: refused imports, and what is kept."""

from collections.abc import Collection, Mapping, Sequence, Set
from dataclasses import dataclass, replace
from functools import cache
from typing import Self

import polars as pl

from explorer.engine.link.kept_functions import KeptFunctions
from explorer.engine.link.prevailing import discarded_copies
from explorer.inliners.cost_model.reasons import NOT_IMPORTED
from explorer.ir.records import LOCAL_LINKAGES
from explorer.model.records import ImportReason, ImportRefusal, Stage
from explorer.model.schemas import JUDGEMENTS, UnitTables, table, unpromoted
from explorer.model.settings import PreLink

_REFUSAL = pl.Schema({n: JUDGEMENTS[n] for n in ("import_reason", "import_size", "import_limit")})
_IN_NO_OBJECT = (*LOCAL_LINKAGES, "available_externally")


@dataclass(frozen=True)
class Finisher:
    program: str
    import_limit: int
    refusals: Mapping[str, Mapping[str, ImportRefusal]]
    """By back end and callee."""
    in_bitcode: Set[str]
    in_native: Set[str]
    """The symbols that the program's own units offer to each other, in either form."""
    left_in_archives: Set[str] | None
    """The units that the link did not take, if known."""
    discarded: Mapping[str, pl.Series]
    """By unit, the functions of which the link took another unit's copy."""
    kept: KeptFunctions | None
    """If the link may have dropped some."""

    @classmethod
    def of(
        cls,
        program: str,
        import_limit: int,
        compiled: Sequence[UnitTables],
        refusals: Mapping[str, Mapping[str, ImportRefusal]],
        taken: Sequence[str] | None,
        kept: KeptFunctions | None,
        unordered: Collection[str] = (),
    ) -> Self:
        """`taken` has the units that the link took, in that order. The build's own linker may
        have another order for those in `unordered`."""
        by_name = {tables.unit.name: tables for tables in compiled}

        def offered(*, is_native: bool) -> Set[str]:
            own = [t.functions for t in compiled if (t.unit.pre_link is PreLink.NONE) == is_native]
            rows = pl.concat([compiled[0].functions.clear(), *own])
            rows = rows.filter("defined", ~pl.col("linkage").is_in(_IN_NO_OBJECT))
            return {*rows["symbol"], *rows["aliases"].explode().drop_nulls()}

        return cls(
            program,
            import_limit,
            refusals,
            offered(is_native=False),
            offered(is_native=True),
            None if taken is None else by_name.keys() - set(taken),
            discarded_copies([by_name[name].functions for name in taken or ()], unordered),
            kept,
        )

    def finish(self, tables: UnitTables) -> UnitTables:
        unit, rows = (
            replace(tables.unit, program=self.program, import_limit=self.import_limit),
            tables.judgements,
        )
        if unit.has_gpu_code:  # The link sees it only as data in the host's object.
            return replace(tables, unit=unit)
        if unit.stage is Stage.COMPILE and self.left_in_archives is not None:
            unit = replace(unit, is_taken=unit.name not in self.left_in_archives)
        kept = pl.col("calls_left").is_not_null() & (pl.col("linkage") != "available_externally")
        if unit.stage is Stage.LINK:
            rows, kept = self._with_refusals(rows, unit.name), pl.col("calls_left").is_not_null()
        elif unit.is_left_to_link:
            rows, kept = rows.with_columns(stands=False), pl.lit(False)
        elif unit.is_taken is False:
            kept = pl.lit(False)
        elif unit.name in self.discarded:
            kept &= ~pl.col("symbol").is_in(self.discarded[unit.name].implode())
        if self.kept:
            kept &= self.kept.of(tables.unit.name)
        functions = tables.functions.with_columns(kept=kept)
        if unit.is_left_to_link:
            functions = functions.with_columns(calls_left=pl.when(False).then("calls_left"))
        return replace(tables, unit=unit, judgements=rows, functions=functions)

    def _with_refusals(self, rows: pl.DataFrame, unit: str) -> pl.DataFrame:
        """The rows, with the cause of each body that is missing although the program has it."""
        printed = self.refusals.get(unit, {})

        def cause(name: str) -> tuple[str | None, int | None, int | None]:
            if (own := printed.get(name)) and own.reason is not ImportReason.NO_BITCODE:
                return own.reason.value, own.size, own.limit
            if name in self.in_native:
                return ImportReason.NO_BITCODE.value, None, None
            return ImportReason.NOT_REQUESTED.value if name in self.in_bitcode else None, None, None

        lacking = pl.when(pl.col("remark") == "NoDefinition").then(unpromoted(pl.col("callee")))
        names = rows.select(lacking).to_series().to_list()
        causes = table(_REFUSAL, map(cache(cause), names))
        is_refused = causes["import_reason"].is_not_null()
        reason = pl.when(is_refused).then(pl.lit(NOT_IMPORTED)).otherwise("reason")
        return rows.with_columns(*causes, reason=reason)
