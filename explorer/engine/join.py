"""Joins a run's remarks to the calls of its IR, and says why the other calls have none."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import cache

import polars as pl

from explorer.engine.inline_history import InlineHistory
from explorer.engine.marks import Marked
from explorer.engine.rows import judgement_row
from explorer.model.module import CallKind, Module
from explorer.model.records import Unjudged
from explorer.model.remark import Location, Remark
from explorer.model.schemas import CALLS, FUNCTIONS, JUDGEMENTS, table
from explorer.model.settings import Level, Unit
from explorer.readers.ir import signatures_differ

_BY_KIND = {
    CallKind.INDIRECT: Unjudged.INDIRECT,
    CallKind.ASSEMBLY: Unjudged.ASSEMBLY,
    CallKind.INTRINSIC: Unjudged.INTRINSIC,
    CallKind.ALIAS: Unjudged.ALIAS,
    CallKind.CAST: Unjudged.MISMATCH,
}


class Join:
    """`module` went into the optimiser as `marked`, and came out as `optimised`."""

    def __init__(
        self,
        unit: Unit,
        module: Module,
        marked: Marked,
        remarks: Sequence[Remark],
        optimised: Module,
    ) -> None:
        self._unit = unit
        self._module = module
        self._marked = marked
        self._calls = marked.calls
        self._remarks = remarks
        self._optimised = optimised
        self._ordinals = self._number_twins()
        self._by_callee: dict[str | None, list[int]] = defaultdict(list)
        for index, call in enumerate(self._calls):
            self._by_callee[call.callee].append(index)
        self._history = InlineHistory()
        self._indices = list(self._match_remarks())
        # For each call and callee, the functions that hold a copy in the end. A copy that lost its
        # mark is under None.
        self._left: dict[tuple[int | None, str | None], set[str]] = defaultdict(set)
        for call in optimised.calls:
            for found in marked.calls_at(call.location) or (None,):
                self._left[found, call.callee].add(call.caller)
        self._judged_in = set(zip(self._indices, (r.caller for r in remarks), strict=True))
        self._bodies_in = cache(lambda caller: frozenset(self._history.bodies_in(caller)))

    def judgements(self) -> pl.DataFrame:
        lines = {f.symbol: f.location.line for f in self._module.functions.values() if f.location}
        rows = []
        for remark, index in zip(self._remarks, self._indices, strict=True):
            remark = remark._replace(
                location=self._true_location(remark, index),
                chain=tuple(self._marked.restore(frame, lines) for frame in remark.chain),
            )
            rows.append(
                judgement_row(
                    self._unit.name,
                    remark,
                    function=remark.caller if index is None else self._calls[index].function,
                    ordinal=0 if index is None else self._ordinals[index],
                    call=index,
                    stands=not remark.inlined and self._is_left(index, remark),
                )
            )
        return table(JUDGEMENTS, rows)

    def calls(self) -> pl.DataFrame:
        rows = [
            (
                *(self._unit.name, index, call.caller, call.function, call.callee),
                *(call.location or (None, None, None)),
                *(self._ordinals[index], list(call.attributes)),
                *(call.place.loop_depth, call.place.cold, call.place.ends_unreachable),
                reason and reason.value,
            )
            for index, (call, reason) in enumerate(zip(self._calls, self._unjudged(), strict=True))
        ]
        return table(CALLS, rows)

    def functions(self) -> pl.DataFrame:
        rows = [
            (
                *(self._unit.name, f.symbol, f.defined, f.linkage, list(f.attributes)),
                *((f.location.file, f.location.line) if f.location else (None, None)),
                f.blocks if f.defined else None,
            )
            for f in self._module.functions.values()
            if not f.symbol.startswith("llvm.") or f.symbol in self._by_callee
        ]
        return table(FUNCTIONS, rows)

    def _number_twins(self) -> list[int]:
        seen: Counter[object] = Counter()
        ordinals = []
        for call in self._calls:
            key = (call.caller, call.inlined_at, call.callee, call.location)
            ordinals.append(seen[key])
            seen[key] += 1
        return ordinals

    def _match_remarks(self) -> Iterator[int | None]:
        taken: Counter[tuple[int, str]] = Counter()
        for remark in self._remarks:
            candidates = self._marked.calls_at(remark.location)
            index = candidates[0] if len(candidates) == 1 else None
            if index is None:
                index = self._likeliest(remark, candidates, taken)
            if index is not None:
                taken[index, remark.caller] += 1
            if remark.inlined:
                self._history.record(remark.caller, remark.callee)
            yield index

    def _likeliest(
        self,
        remark: Remark,
        marked: Sequence[int],
        taken: Counter[tuple[int, str]],
    ) -> int | None:
        """For a call without a mark of its own: it had no location, or passes merged it.

        A merged call keeps at most the line of those that it replaces, and goes to the first.
        """
        line = remark.location.line if remark.location else 0
        by_caller = defaultdict(list)
        same_callee = [index for index in marked if self._calls[index].callee == remark.callee]
        for index in same_callee or marked or self._by_callee.get(remark.callee, ()):
            location = self._calls[index].location
            if not line or not location or location.line == line:
                by_caller[self._calls[index].caller].append(index)
        for body in self._history.bodies_in(remark.caller) if by_caller else ():
            if body in by_caller:
                return min(
                    by_caller[body],
                    key=lambda index: (
                        bool(self._calls[index].location) != bool(remark.location),
                        taken[index, remark.caller] > 0,
                    ),
                )
        return None

    def _true_location(self, remark: Remark, index: int | None) -> Location | None:
        """The location that the remark would have had without the marks."""
        own = None if index is None else self._calls[index].location
        if self._marked.calls_at(remark.location) or not self._module.has_debug_info:
            return own
        if own and remark.location and remark.location == (own.file, own.line, 0):
            # Twins that share a column keep it when they are merged, unless marks tell them apart.
            on_line = [
                other.location
                for other in (self._calls[other] for other in self._by_callee[remark.callee])
                if other.location and other.location[:2] == own[:2]
            ]
            return own if len(on_line) > 1 and len(set(on_line)) == 1 else remark.location
        return remark.location

    def _is_left(self, index: int | None, remark: Remark) -> bool:
        """Whether the refused call is still there: in its caller, or in a function that took that
        caller in and never judged the copy, as happens when the callee has no body."""
        if not remark.caller or not remark.callee:
            return True  # Remarks give no name for an unnamed function.
        return any(
            holder == remark.caller
            or ((index, holder) not in self._judged_in and remark.caller in self._bodies_in(holder))
            for call in (index, None)
            for holder in self._left.get((call, remark.callee), ())
        )

    def _unjudged(self) -> Iterator[Unjudged | None]:
        judged: dict[int | None, set[str | None]] = defaultdict(set)
        for remark, index in zip(self._remarks, self._indices, strict=True):
            judged[index].add(remark.callee)
        left: dict[int | None, set[str | None]] = defaultdict(set)
        for index, callee in self._left:
            left[index].add(callee)
        live = {name for remark in self._remarks for name in (remark.caller, remark.callee)}
        live.update(f.symbol for f in self._optimised.functions.values() if f.defined)
        for index, call in enumerate(self._calls):
            remains = call.callee in left[index]
            if call.callee in judged[index] or "" in judged[index]:
                yield None
            elif call.kind in _BY_KIND:
                became_direct = judged[index] and not remains and call.kind != CallKind.INTRINSIC
                yield None if became_direct else _BY_KIND[call.kind]
            elif not remains and (judged[index] or left[index]):
                yield Unjudged.REPLACED
            elif not remains and call.caller not in live:
                yield Unjudged.UNUSED_CALLER
            elif signatures_differ(self._module, call):
                yield Unjudged.MISMATCH
            elif self._unit.level is Level.O0 and self._unit.passes is None:
                yield Unjudged.NOT_OPTIMISED
            else:
                yield Unjudged.SILENT if remains else Unjudged.REMOVED
