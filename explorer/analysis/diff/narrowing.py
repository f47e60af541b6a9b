"""Applies `--caller` and `--callee` to both builds of a diff."""

import polars as pl

from explorer.analysis.findings import Findings
from explorer.analysis.names.symbols import exactly_named
from explorer.analysis.sites.selection import Selection, select


def selected_ids(before: Findings, after: Findings, selection: Selection) -> list[pl.Series]:
    """Each build's selected sites. A name that is exact in one is no substring in the other."""
    exact = [_exact_names(build, selection) for build in (before, after)]
    return [
        (build.sites.clear() if own < exact[0] | exact[1] else select(build, selection).sites)["id"]
        for build, own in zip((before, after), exact, strict=True)
    ]


def _exact_names(findings: Findings, selection: Selection) -> set[str]:
    named = findings.naming(selection.caller, selection.callee)
    callers = pl.concat([named.sites["function"], named.decisions["caller"]])
    asked = {
        "caller": (selection.caller, callers),
        "callee": (selection.callee, named.sites["callee"]),
    }
    return {
        role
        for role, (query, symbols) in asked.items()
        if query is not None and exactly_named(query, symbols.drop_nulls().unique())
    }
