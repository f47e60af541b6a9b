"""Breaks down the costs that rustc logged, where our own run of LLVM arrives at the same ones."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import polars as pl

from explorer.engine.cargo.logged_calls import plain_symbol
from explorer.engine.cargo.rustc_run import RustcRun
from explorer.engine.llvm.costs.cost_tracing import cost_traces
from explorer.model.observed.cost_trace import CostTrace
from explorer.model.records import Inliner, Origin
from explorer.model.remarks.remark import Remark

_Decision = tuple[object, ...]


def replayed_costs(
    run: RustcRun, judgements: pl.DataFrame, numbers: Mapping[int, str]
) -> dict[int, CostTrace | str]:
    """By position among the unit's logged decisions. A sibling's copy may have made one."""
    logged = judgements.filter(inliner=Inliner.COST_MODEL.value, origin=Origin.COMPILER.value)
    rows = {number: logged.row(number, named=True) for number in numbers}
    found: dict[int, CostTrace | str] = {}
    for made in (run.made, *run.made.siblings):
        missing = {number: row for number, row in rows.items() if number not in found}
        bitcode = made.before.read_bytes() if missing else b""
        if not any(row["caller"].encode() in bitcode for row in missing.values()):
            continue
        own = run if made is run.made else RustcRun(run.job, made)
        run.job.progress(f"repeating rustc's run with {made.compiler.label}")
        remarks = [remark for remark in own.replayed if remark.inliner is Inliner.COST_MODEL]
        positions = {of_remark(remark): at for at, remark in enumerate(remarks)}
        same = {n: positions[of_row(row)] for n, row in missing.items() if of_row(row) in positions}
        traces = cost_traces(own, {at: remarks[at].caller for at in same.values()})
        found |= {number: _named(traces[at]) for number, at in same.items() if at in traces}
        rows = {number: row for number, row in rows.items() if number not in same}
    differs = (
        f"No breakdown: {run.made.compiler.label} could not repeat this decision. "
        "The verdict and its figures are rustc's own."
    )
    return found | dict.fromkeys(rows, differs)


def _named(trace: CostTrace) -> CostTrace:
    """The trace with the inlined functions' names, where it had `LINE:COLUMN:NAME`."""
    named = (
        replace(own, inlined=own.inlined and own.inlined.split(":", 2)[2])
        for own in trace.instructions
    )
    return replace(trace, instructions=tuple(named))


def of_remark(remark: Remark) -> _Decision:
    names = map(plain_symbol, (remark.caller, remark.callee))
    place = remark.location[1:] if remark.location else (None, None)
    return (*names, remark.inlined, remark.cost, remark.threshold, *place)


def of_row(row: Mapping[str, Any]) -> _Decision:
    keys = ("caller", "callee", "inlined", "cost", "threshold", "line", "column")
    return tuple(row[key] for key in keys)
