"""Resolves the function or site that a change names to symbols and calls, unit by unit."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import polars as pl

from explorer.analysis.findings import Findings
from explorer.analysis.names.symbols import exactly_named, short, similar_names
from explorer.analysis.sites.selection import Selection, select
from explorer.model.changes import Edit, EditCall, EditFunction, EditIr, SetLinkage
from explorer.model.errors import InputError
from explorer.model.records import Unjudged
from explorer.model.request import Request

_NO_FUNCTION_CALLED = (Unjudged.ASSEMBLY.value, Unjudged.INTRINSIC.value, Unjudged.BY_RUNTIME.value)


def resolved(request: Request, named_in: Findings) -> Request:
    """The request with its edits. Names and sites mean what they do in `named_in`."""
    known = named_in.request.edits
    edits = (
        edit
        for change in request.settings.changes
        if isinstance(change, EditIr)
        # An earlier edit may have removed the very site that it names.
        for edit in dict.fromkeys(e for e in known if e[1].change == change)
        or _targets(change, named_in)
    )
    return replace(request, edits=tuple(edits))


def _targets(change: EditIr, findings: Findings) -> Iterator[tuple[str, Edit]]:
    if isinstance(change, EditFunction):
        for unit, symbols in _by_unit(change, findings, _functions(change, findings), "symbol"):
            yield unit, Edit(change, symbols=tuple(symbols))
    elif isinstance(change, EditCall):
        for unit, calls in _by_unit(change, findings, _calls(change, findings), "call"):
            yield unit, Edit(change, calls=tuple(sorted(calls)))


def _by_unit(
    change: EditIr, findings: Findings, rows: pl.DataFrame, column: str
) -> list[tuple[str, list[Any]]]:
    """The column's values for each unit whose backend takes the change."""
    groups = rows.group_by("unit", maintain_order=True).agg(column).rows()
    refusals = {unit: findings.backend(unit).refusal(change) for unit, _ in groups}
    if all(refusals.values()):
        raise next(filter(None, refusals.values()))
    return [(unit, values) for unit, values in groups if not refusals[unit]]


def _functions(change: EditFunction, findings: Findings) -> pl.DataFrame:
    """The functions of that name: all its overloads and instances, but never by a part of it."""
    nodes = findings.naming(change.function).functions["symbol"]
    symbols = exactly_named(change.function, nodes)
    if not symbols:
        similar = " or ".join(similar_names(change.function, nodes))
        raise InputError(
            f"no function is called {change.function!r}",
            place=str(change),
            next_step=f"Did you mean {similar}?" if similar else "`sites` lists the names.",
        )
    named = findings.functions.filter(nodes.is_in([*symbols, *map(findings.body_of, symbols)]))
    if change.needs_body and not (bodies := named.filter("defined")).is_empty():
        return bodies
    if isinstance(change, SetLinkage):
        raise InputError(
            f"{short(symbols[0])} has no body here",
            place=str(change),
            next_step="Give the file that defines it.",
        )
    return named


def _calls(change: EditCall, findings: Findings) -> pl.DataFrame:
    selected = select(findings, Selection(at=change.value))
    sites = selected.sites.filter(~pl.col("reason").is_in(_NO_FUNCTION_CALLED).fill_null(False))
    calls = pl.concat(rows.select("unit", "call") for rows in (sites, selected.decisions))
    if (calls := calls.drop_nulls().unique(maintain_order=True)).is_empty():
        raise InputError(
            "there is no call to a function there"
            if sites.is_empty()
            else "a pass made this call, so the code has none to edit",
            place=str(change),
            next_step="`sites` lists the calls, with their ids and places.",
        )
    return calls
