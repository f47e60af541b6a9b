"""Tabulates a compiled unit: its remarks joined to its calls, and its functions."""

from array import array
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

import polars as pl

from explorer.engine.llvm.calls.matching import Matching
from explorer.engine.llvm.calls.remaining_calls import Survivors
from explorer.engine.remarks.judgement_table import SITE_PLACE, judgement_table, places
from explorer.ir.call_targets import TargetFinder
from explorer.ir.gpu.openmp_regions import regions_started
from explorer.ir.instructions import instruction_count
from explorer.ir.module import Module
from explorer.ir.records import BlockPlace, Call, CallKind, Guarded
from explorer.model.json_cells import to_cell
from explorer.model.records import Unjudged
from explorer.model.remarks.columns import RemarkColumns
from explorer.model.schemas import CALLS, FUNCTIONS, table
from explorer.model.settings import Level, PreLink, Unit

_THROUGH_SOMETHING = (Unjudged.INDIRECT, Unjudged.ALIAS)


@dataclass(frozen=True)
class Written:
    """What the IR tells before the optimiser has run, and so can be worked out while it does."""

    module: Module
    guards: Mapping[int, Guarded]
    places: Sequence[BlockPlace]
    ordinals: Sequence[int]
    uses: Mapping[str, int]

    @classmethod
    def of(cls, module: Module, calls: Sequence[Call], guards: Mapping[int, Guarded]) -> "Written":
        places = module.call_places()
        return cls(module, guards, places, _number_twins(calls, places), module.use_counts())


def tabulate(
    unit: Unit, written: Written, matching: Matching, optimised: Module
) -> tuple[pl.DataFrame, pl.DataFrame, pl.DataFrame]:
    """A compiled unit's JUDGEMENTS, CALLS and FUNCTIONS tables."""
    survivors = Survivors(written.module, matching, optimised)
    uses = {symbol: written.uses[symbol] for symbol in written.module.functions}
    lines = {f.symbol: f.location.line for f in written.module.functions.values() if f.location}
    return (
        judgements_of(unit, lines, matching, survivors, written.ordinals),
        table(CALLS, _call_rows(unit, written, matching.tags.calls, survivors)),
        table(FUNCTIONS, function_rows(unit, written.module, uses, optimised)),
    )


def _number_twins(calls: Sequence[Call], places: Sequence[BlockPlace]) -> list[int]:
    """Each call's ordinal among those at its place: the normal path before the unwind path."""
    seen: Counter[object] = Counter()
    ordinals = [0] * len(calls)
    for index, call in sorted(enumerate(calls), key=lambda item: places[item[0]].cold):
        key = (call.caller, call.inlined_at, call.callee, call.location)
        ordinals[index] = seen[key]
        seen[key] += 1
    return ordinals


def judgements_of(
    unit: Unit,
    lines: Mapping[str, int],
    matching: Matching,
    survivors: Survivors,
    ordinals: Sequence[int],
) -> pl.DataFrame:
    """The JUDGEMENTS table. `lines` has the first line of each function."""
    pairs = list(zip(matching.remarks, matching.indices, strict=True))
    restored = [
        remark._replace(
            location=matching.true_location(remark, index),
            chain=tuple(matching.tags.restore(frame, lines) for frame in remark.chain),
        )
        for remark, index in pairs
    ]
    calls = [None if index is None else matching.tags.calls[index] for index in matching.indices]
    both = list(zip(restored, calls, strict=True))
    columns = RemarkColumns.of(restored)
    holders = (columns.symbols[call.function if call else remark.caller] for remark, call in both)
    stands = [not remark.inlined and survivors.stands(remark, index) for remark, index in pairs]
    return judgement_table(unit.name, columns, array("i", holders)).with_columns(
        *places(((call or remark).location for remark, call in both), SITE_PLACE),
        stands=pl.Series(stands, dtype=pl.Boolean),
        ordinal=pl.Series(
            [0 if index is None else ordinals[index] for index in matching.indices], dtype=pl.Int64
        ),
        call=pl.Series(matching.indices, dtype=pl.Int64),
    )


def _call_rows(
    unit: Unit, before: Written, calls: Sequence[Call], survivors: Survivors
) -> Iterator[tuple[object, ...]]:
    module, guards = before.module, before.guards
    finder = TargetFinder(module, before.uses)
    optimising = unit.level is not Level.O0 or unit.passes is not None
    for index, (written, place) in enumerate(zip(calls, before.places, strict=True)):
        late = survivors.late_callees(index, written)
        guarded, why = guards.get(index), survivors.unjudged(index, written, optimising=optimising)
        if guarded and guarded.is_ruled_out and why is Unjudged.REMOVED:
            why = Unjudged.RULED_OUT
        regions = regions_started(module, written)
        for call, reason in (
            (written, why),
            *((replace(written, callee=region), Unjudged.BY_RUNTIME) for region in regions),
            *((replace(written, callee=callee), Unjudged.LATE) for callee in late),
        ):
            yield (
                *(unit.name, index, call.caller, call.function, call.callee),
                *(call.location or (None, None, None)),
                *(before.ordinals[index], list(call.attributes)),
                *(place.loop_depth, place.cold, place.ends_unreachable, place.odds),
                *(reason and reason.value, None, guarded and guarded.guard),
                to_cell(finder.targets(call)) if reason in _THROUGH_SOMETHING else None,
            )


def function_rows(
    unit: Unit, module: Module, uses: Mapping[str, int], optimised: Module
) -> Iterator[tuple[object, ...]]:
    left: dict[str, list[str | None]] = {s: [] for s, f in optimised.functions.items() if f.defined}
    for call in optimised.calls:
        if call.kind not in (CallKind.INTRINSIC, CallKind.ASSEMBLY):
            left[call.caller].append(call.callee)
    called = {call.callee for call in module.calls}
    sizes = {
        f.symbol: instruction_count(optimised, f)
        for f in (optimised.definitions if unit.pre_link is PreLink.THIN else ())
    }
    aliases: dict[str, list[str]] = {}
    for alias, target in module.aliases().items():
        aliases.setdefault(target, []).append(alias)
    for f in module.functions.values():
        if not f.symbol.startswith("llvm.") or f.symbol in called:
            yield (
                *(unit.name, f.symbol, f.defined, f.linkage, list(f.attributes)),
                *((f.location.file, f.location.line) if f.location else (None, None)),
                *(f.blocks if f.defined else None, uses.get(f.symbol), left.get(f.symbol)),
                *(None, "dllimport" in f.keywords, sizes.get(f.symbol), aliases.get(f.symbol)),
            )
