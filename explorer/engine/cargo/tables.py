"""Tabulates a codegen unit: what MIR inlined, what rustc logged, and what is left in the end."""

import re
from array import array
from collections.abc import Iterator, Sequence
from dataclasses import replace

import polars as pl

from explorer.engine.cargo.credit_warning import credit_notices
from explorer.engine.cargo.logged_calls import RENAMED, Judged, LoggedCalls, Written
from explorer.engine.cargo.rustc_run import RustcRun
from explorer.engine.llvm.calls.tables import function_rows
from explorer.engine.llvm.decisions import with_conflicts
from explorer.engine.remarks.judgement_table import SITE_PLACE, judgement_table, places
from explorer.inliners.cost_model.reasons import INLINED_IN_MIR
from explorer.ir.inlined_calls import InlinedCall, inlined_calls
from explorer.ir.records import CallKind
from explorer.model.levels import Level
from explorer.model.records import Inliner, Origin, Stage, Unjudged
from explorer.model.remarks.columns import RemarkColumns
from explorer.model.remarks.remark import Remark
from explorer.model.schemas import CALLS, FUNCTIONS, UnitTables, table

_PREBUILT_FILE = re.compile(r"library/(?:core|alloc|std|stdarch|portable-simd)/|/rust/deps/")
_BY_KIND = {
    CallKind.INDIRECT: Unjudged.INDIRECT,
    CallKind.ASSEMBLY: Unjudged.ASSEMBLY,
    CallKind.INTRINSIC: Unjudged.INTRINSIC,
}


def unit_tables(run: RustcRun) -> UnitTables:
    unit, before, after = run.made.unit, run.before, run.final_module
    is_lto = unit.stage is Stage.LINK
    run.job.progress("matching rustc's decisions to calls")
    logged = LoggedCalls(run.log.link if is_lto else run.log.compile, before, after, is_lto)
    in_mir = [] if is_lto else inlined_calls(before, _is_listed)
    if unit.level is Level.O0:  # No inliner judged the calls that are left.
        logged.rows = [row for row in logged.rows if row.remark.inlined]
    rows = [*map(_inlined_in_mir, in_mir), *logged.rows]
    functions = table(FUNCTIONS, function_rows(unit, before, {}, after))
    tables = UnitTables(
        unit,
        tuple(credit_notices(run, [row.remark for row in logged.rows])),
        _judgements(run, rows),
        table(CALLS, _call_rows(run, logged)),
        _with_mir_callees(functions, unit.name, in_mir),
    )
    tables = with_conflicts(tables, run, [row.remark for row in logged.rows])
    return _with_plain_symbols(tables) if is_lto else tables


def _is_listed(file: str) -> bool:
    """MIR's inlines within the standard library outnumber all other decisions."""
    return not _PREBUILT_FILE.match(file)


def _inlined_in_mir(call: InlinedCall) -> Judged:
    remark = Remark(
        *("", Inliner.MIR, True, call.caller, call.callee, INLINED_IN_MIR, None, None),
        *(call.location, call.chain, None, None, None),
    )
    return Judged(remark, Written(call.chain[0].function, call.callee, call.location, 0), None)


def _judgements(run: RustcRun, rows: Sequence[Judged]) -> pl.DataFrame:
    def placed(row: Judged) -> Remark:
        logged = row.remark.location
        if row.site.location or not logged:
            return row.remark._replace(location=row.site.location)
        return row.remark._replace(location=logged._replace(file=run.shown_path("", logged.file)))

    remarks = list(map(placed, rows))
    columns = RemarkColumns.of(remarks)
    holders = array("i", (columns.symbols[row.site.function] for row in rows))
    origins = [(Origin.COMPILER if row.is_logged else Origin.DERIVED).value for row in rows]
    return judgement_table(run.made.unit.name, columns, holders).with_columns(
        *places((remark.location for remark in remarks), SITE_PLACE),
        remark=pl.col("remark").replace("", None),
        stands=pl.Series([row.stands for row in rows], dtype=pl.Boolean),
        ordinal=pl.Series([row.site.ordinal for row in rows], dtype=pl.Int64),
        call=pl.Series([row.call for row in rows], dtype=pl.Int64),
        origin=pl.Series(origins, dtype=pl.String),
    )


def _call_rows(run: RustcRun, logged: LoggedCalls) -> Iterator[tuple[object, ...]]:
    """The first stage tells of the direct calls that vanished, and the last of other kinds."""
    unit, before = run.made.unit, run.before
    judged = {row.site for row in logged.rows}
    left = {Written.of(call) for call in run.final_module.calls}
    is_first = unit.stage is Stage.COMPILE
    is_called = {row.remark.callee for row in logged.rows} | {r.remark.caller for r in logged.rows}
    is_called |= run.final_module.functions.keys()
    numbered = [(at, call) for at, call in enumerate(before.calls) if call.caller in logged.used]
    if not is_first:  # Most of the standard library is dead code.
        numbered = [(at, call) for at, call in numbered if call.caller in is_called]
    found = replace(before, calls=[call for _, call in numbered]).call_places()
    for (index, call), place in zip(numbered, found, strict=True):
        site, why = Written.of(call), None
        if call.kind in _BY_KIND:
            why = _BY_KIND[call.kind] if site in left else None
        elif is_first and site not in judged:
            why = Unjudged.NOT_OPTIMISED if site in left else Unjudged.REMOVED
        yield (
            *(unit.name, index, call.caller, call.function, call.callee),
            *(call.location or (None, None, None)),
            *(site.ordinal, list(call.attributes)),
            *(place.loop_depth, place.cold or bool(site.ordinal), place.ends_unreachable),
            place.odds,
            why and why.value,
        )


def _with_mir_callees(
    functions: pl.DataFrame, unit: str, calls: Sequence[InlinedCall]
) -> pl.DataFrame:
    """Adds the functions of which LLVM saw only copies, so that a what-if can name them."""
    known = set(functions["symbol"])
    callees = {call.callee: call.callee_location for call in calls if call.callee not in known}
    rows = (
        (unit, symbol, True, None, None, place.file, place.line)
        for symbol, place in callees.items()
    )
    return pl.concat([functions, table(FUNCTIONS, rows)])


def _with_plain_symbols(tables: UnitTables) -> UnitTables:
    def plain(symbol: pl.Expr) -> pl.Expr:
        return symbol.str.replace(RENAMED, "${1}")

    names = plain(pl.col("caller", "callee", "function"))
    functions = (
        tables.functions.with_columns(
            plain(pl.col("symbol")), pl.col("calls_left").list.eval(plain(pl.element()))
        )
        .sort(pl.col("calls_left").is_null(), ~pl.col("defined"), maintain_order=True)
        .unique("symbol", keep="first", maintain_order=True)
    )
    return replace(
        tables,
        judgements=tables.judgements.with_columns(names),
        calls=tables.calls.with_columns(names),
        functions=functions,
    )
