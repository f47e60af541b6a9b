"""Looks up what the IR showed of a decision's caller, callee and call."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property

import polars as pl

from explorer.inliners.cost_model.derivation import Evidence
from explorer.ir.records import LOCAL_LINKAGES
from explorer.model.json_cells import from_cell
from explorer.model.observed.call_targets import CallTargets

_THRESHOLD_ATTRIBUTE = re.compile(r'"function-inline-threshold"="(-?\d{1,10})"')
_CLONE_SUFFIX = re.compile(r"\.specialized\.\d+$|\.(?:resume|destroy|cleanup|internalized)$")

_NOT_SHARED = (*LOCAL_LINKAGES, "available_externally")

_Key = tuple[str, str]


@dataclass(frozen=True)
class FunctionFacts:
    defined: bool
    linkage: str | None
    attributes: list[str] | None
    file: str | None
    line: int | None
    blocks: int | None
    uses: int | None
    dllimport: bool | None = None
    instructions: int | None = None


@dataclass(frozen=True)
class CallFacts:
    attributes: list[str]
    ends_unreachable: bool
    cold: bool
    stored_targets: str | None = None

    @property
    def targets(self) -> CallTargets | None:
        return from_cell(self.stored_targets, CallTargets)


class IrFacts:
    def __init__(
        self, functions: pl.DataFrame, calls: pl.DataFrame, aliases: Mapping[str, str]
    ) -> None:
        self._aliases = aliases
        facts = functions.drop("calls_left", "kept", "aliases").iter_rows()
        self._functions = {(row[0], row[1]): FunctionFacts(*row[2:]) for row in facts}
        rows = calls.select(
            "unit", "call", "attributes", "ends_unreachable", "own_cold", "targets"
        ).iter_rows()
        self._calls = {(row[0], row[1]): CallFacts(*row[2:]) for row in rows}
        self._may_turn_cold = self._callers_of_cold(calls)
        self._call_table = calls

    def function(self, unit: str, symbol: str | None) -> FunctionFacts | None:
        """What the IR shows of a function. A clone that a pass made has its original's facts."""
        return self._functions.get((unit, symbol or "")) or self._functions.get(
            (unit, _CLONE_SUFFIX.sub("", symbol or ""))
        )

    def definition(self, symbol: str) -> FunctionFacts | None:
        """A body that other units can call, from whichever unit has it first."""
        return self._definitions.get(self._aliases.get(symbol, symbol))

    def body(self, unit: str, symbol: str | None) -> FunctionFacts | None:
        """The function in this unit, or else in the one that defines it."""
        own = self.function(unit, symbol)
        if own and own.linkage in LOCAL_LINKAGES:  # A link declares another module's static.
            return replace(own, defined=True)
        return own if own and own.defined else self.definition(symbol or "") or own

    def is_used_elsewhere(self, symbol: str) -> bool:
        """Whether a unit calls it that does not define it."""
        symbols = {symbol, *(alias for alias, body in self._aliases.items() if body == symbol)}
        return any(s in symbols and not own.defined for (_, s), own in self._functions.items())

    @cached_property
    def _definitions(self) -> dict[str, FunctionFacts]:
        bodies = reversed(self._functions.items())
        return {s: f for (_, s), f in bodies if f.defined and f.linkage not in _NOT_SHARED}

    def homes(self, symbol: str) -> list[str]:
        """The units that define it."""
        return self._homes.get(self._aliases.get(symbol, symbol), [])

    @cached_property
    def _homes(self) -> dict[str, list[str]]:
        found = defaultdict(list)
        for (unit, symbol), function in self._functions.items():
            if function.defined and function.linkage != "available_externally":
                found[symbol].append(unit)
        return found

    def callees(self, unit: str, caller: str) -> set[str]:
        return set(self._call_table.filter(unit=unit, caller=caller)["callee"].drop_nulls())

    def forced_callers(self, unit: str, callee: str) -> list[str]:
        """Those of its callers that are themselves forced into another function."""
        return self._forced_callers.get((unit, callee), [])

    @cached_property
    def _forced_callers(self) -> dict[_Key, list[str]]:
        found = defaultdict(list)
        forced = pl.col("caller").is_in([symbol for _, symbol in self._forced_into])
        rows = self._call_table.filter(forced).select("unit", "caller", "callee")
        for unit, caller, callee in rows.unique(maintain_order=True).iter_rows():
            found[unit, callee].append(caller)
        return found

    def forced_into(self, unit: str, symbol: str) -> str | None:
        """A function that forces its own call to this one, as `flatten` does."""
        return self._forced_into.get((unit, symbol))

    @cached_property
    def _forced_into(self) -> dict[_Key, str]:
        forced = self._call_table.filter(pl.col("attributes").list.contains("alwaysinline"))
        return {
            (unit, callee): caller
            for unit, caller, callee in forced.select("unit", "caller", "callee").iter_rows()
            if caller != callee and not _has(self.function(unit, callee), "alwaysinline")
        }

    def call(self, unit: str, call: int | None) -> CallFacts | None:
        return self._calls.get((unit, call))

    def evidence(self, unit: str, caller: str, callee: str, call: int | None) -> Evidence:
        outer, inner = self.function(unit, caller), self.function(unit, callee)
        instruction = self.call(unit, call)
        cold = _has(inner, "cold")
        # An attribute on the call comes before one on the callee.
        attributes = [*(instruction.attributes if instruction else ()), *_attributes(inner)]
        override = next(filter(None, map(_THRESHOLD_ATTRIBUTE.fullmatch, attributes)), None)
        return Evidence(
            caller_minsize=_has(outer, "minsize"),
            caller_optsize=_has(outer, "optsize"),
            callee_hint=_has(inner, "inlinehint"),
            callee_cold=None if not cold and (unit, callee) in self._may_turn_cold else cold,
            callee_single_block=inner is not None and inner.blocks == 1,
            ends_unreachable=instruction is not None and instruction.ends_unreachable,
            may_end_unreachable=instruction is None or (unit, caller) in self._may_not_return,
            threshold_attribute=int(override[1]) if override else None,
        )

    def _callers_of_cold(self, calls: pl.DataFrame) -> set[_Key]:
        """The cold and noreturn functions, and their transitive callers, which may turn cold.
        LLVM marks a function cold if all its paths make a cold call, such as one to abort."""
        cold = [key for key, f in self._functions.items() if _has(f, "cold") or _has(f, "noreturn")]
        return _with_callers(cold, calls.filter(~pl.col("own_cold")))

    @cached_property
    def _may_not_return(self) -> set[_Key]:
        """The functions in which inlining, or an inferred `noreturn`, can end a block in
        `unreachable`: those that have such a block or an unknown callee, and their callers."""
        may_end = pl.col("ends_unreachable") | pl.col("callee").is_null()
        own = self._call_table.filter(may_end).select("unit", "caller").unique().rows()
        return _with_callers(own, self._call_table)


def _with_callers(functions: Iterable[_Key], calls: pl.DataFrame) -> set[_Key]:
    """The functions, and all that lead to them through these calls."""
    callers: dict[_Key, list[_Key]] = defaultdict(list)
    for unit, caller, callee in calls.select("unit", "caller", "callee").iter_rows():
        callers[unit, callee].append((unit, caller))
    pending = list(found := set(functions))
    while pending:
        new = set(callers.get(pending.pop(), ())) - found
        found |= new
        pending += new
    return found


def _attributes(function: FunctionFacts | None) -> list[str]:
    return (function.attributes if function else None) or []


def _has(function: FunctionFacts | None, attribute: str) -> bool | None:
    if function is None or function.attributes is None:
        return None
    return attribute in function.attributes
