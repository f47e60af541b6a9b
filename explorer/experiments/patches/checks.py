"""Compares a patched build with the one before: its warnings, its symbols, and a call's place."""

import re
from collections import Counter
from collections.abc import Sequence

import polars as pl

from explorer.analysis.diff.site_matching import Placed, lasting_name, pair_up, placed
from explorer.analysis.findings import Findings
from explorer.analysis.names.symbols import name_of, short
from explorer.engine.backends.interface import ParsesSource, TakesPatches
from explorer.engine.trials import open_job
from explorer.model.errors import ExplorerError
from explorer.model.records import Unjudged, Verdict
from explorer.model.settings import silently


def why_broken(error: ExplorerError) -> str:
    said = re.search(r"error(?:\[\w+\])?: (.*)", error.detail or "")
    return f"it does not build: {said[1] if said else error.message}"


def new_warning(before: Findings, after: Findings) -> str | None:
    """A warning that one of the units that were compiled again did not give before."""
    for name, result in after.results.units.items():
        if result is before.results.units.get(name) or name not in before.units:
            continue
        if (now := _warnings(after, name)) and (new := now - _warnings(before, name)):
            return next(iter(new))
    return None


def _warnings(findings: Findings, unit: str) -> Counter[str]:
    if unit not in findings.units or not isinstance(
        backend := findings.backend(unit), TakesPatches
    ):
        return Counter()
    with open_job(findings.results.units[unit].request, findings.memory, silently) as job:
        return Counter(backend.warnings(job))


def broken_symbol(before: Findings, after: Findings, *, may_drop: bool) -> str | None:
    """Why a link would fail, as far as the symbols of the units tell without running one."""
    had, has = _exported(before), _exported(after)
    undefined = set(after.functions.filter(~pl.col("defined"))["symbol"])
    for symbol in had - has:
        is_merged = symbol.partition(".")[0] in has  # Its versions have become one function.
        if symbol not in has and (symbol in undefined or not (may_drop or is_merged)):
            return f"no file would define {short(symbol)} for the others"
    return next((f"two files would define {short(s)}" for s in has - had if has[s] > 1), None)


def _exported(findings: Findings) -> Counter[str]:
    units = [name for name in findings.units if findings.can(ParsesSource, name)]
    rows = findings.functions.filter("defined", pl.col("unit").is_in(units), linkage="external")
    weak = findings.functions.filter("defined", pl.col("unit").is_in(units), linkage="weak")
    return Counter(rows["symbol"]) | Counter(set(weak["symbol"]))


def site_after(before: Findings, after: Findings, site_id: str) -> str | None:
    """The id of the same call in a patched build, where columns, lines and symbols may differ."""
    row = before.sites["id"].index_of(site_id)
    path = name_of(before.sites["function"][row or 0]).path
    old, new = _calls_in(before, path), _calls_in(after, path)
    own = next(site for site in old if site.row == row)

    def twins(sites: Sequence[Placed]) -> list[Placed]:
        return [site for site in sites if _names(site) == _names(own)]

    # A patch keeps the order of the calls, unless it adds or removes some.
    is_alike = len(twins(old)) == len(twins(new))
    if not is_alike and before.sites["reason"][row or 0] in (Unjudged.INDIRECT, Unjudged.ALIAS):
        return _made_direct(before, after, row or 0)
    pairs = zip(twins(old), twins(new), strict=True) if is_alike else pair_up(old, new)
    return next((after.sites["id"][now.row] for was, now in pairs if was is own), None)


def _made_direct(before: Findings, after: Findings, row: int) -> str | None:
    """Of the calls by name that took an indirect call's place, the one that fared worst."""
    old, now = (own.sites.filter(function=before.sites["function"][row]) for own in (before, after))
    gained = Counter(now["callee"].drop_nulls()) - Counter(old["callee"].drop_nulls())
    new = now.filter(pl.col("callee").is_in(list(gained)))
    return next(iter(new.sort(pl.col("verdict") == Verdict.INLINED.value)["id"]), None)


def _names(site: Placed) -> tuple[str | None, ...]:
    return lasting_name(site.function), lasting_name(site.callee), site.file


def _calls_in(findings: Findings, path: tuple[str, ...]) -> list[Placed]:
    symbols = findings.sites["function"].unique()
    named = [symbol for symbol in symbols if name_of(symbol).path == path]
    rows = findings.sites.with_row_index("row").filter(pl.col("function").is_in(named))
    return placed(rows, findings.functions)
