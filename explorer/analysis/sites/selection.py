"""Narrows decisions and sites by caller, callee and place."""

import re
from dataclasses import dataclass
from functools import cached_property

import polars as pl

from explorer.analysis.findings import Findings
from explorer.analysis.names.symbols import matching_symbols, name_of
from explorer.model.changes import SITE_ID, SITE_PLACE
from explorer.model.errors import InputError
from explorer.model.records import Verdict
from explorer.model.text import printable


@dataclass(frozen=True)
class Selection:
    caller: str | None = None
    callee: str | None = None
    at: str | None = None

    def __post_init__(self) -> None:
        if self.at is not None and not (
            SITE_PLACE.fullmatch(self.at) or SITE_ID.fullmatch(self.at)
        ):
            raise InputError(
                f"{self.at!r} is not a site",
                next_step="Give FILE:LINE, FILE:LINE:COLUMN, or an id that `sites` lists.",
            )

    @property
    def narrows(self) -> bool:
        return self != Selection()


@dataclass(frozen=True)
class Selected:
    decisions: pl.DataFrame
    sites: pl.DataFrame
    """The matching sites whose own function is the caller."""
    explained: pl.DataFrame
    """The sites of `decisions`, and the matching ones that have no decision; in rank order."""


def select(findings: Findings, selection: Selection) -> Selected:
    named = findings.naming(selection.caller, selection.callee)
    found = _select(named, selection)
    if named is findings:
        return found
    sites, explained = (
        findings.sites.filter(pl.col("id").is_in(rows["id"].implode()))
        for rows in (found.sites, found.explained)
    )
    return Selected(findings.decisions[found.decisions["row"]], sites, explained)


def _select(findings: Findings, selection: Selection) -> Selected:
    sites, decisions = findings.sites, findings.decisions
    if selection.at is not None:
        sites = sites.filter(_is_at_site(selection.at, sites))
    if selection.callee is not None:
        callees = matching_symbols(selection.callee, findings.sites["callee"])
        sites = sites.filter(pl.col("callee").is_in(callees))
    decisions = decisions.filter(pl.col("site").is_in(sites["id"].implode()))
    is_own = pl.lit(True)
    if selection.caller is not None:
        known = pl.concat([findings.sites["function"], findings.decisions["caller"]])
        callers = matching_symbols(selection.caller, known)
        # Each kind of row answers to its own caller first, else to the one that the other shows.
        is_own, is_caller = pl.col("function").is_in(callers), pl.col("caller").is_in(callers)
        decisions = decisions.filter(is_caller | (is_own & ~is_caller.any().over("site")))
        if sites.filter(is_own).is_empty():
            is_own = pl.col("id").is_in(decisions["site"].implode())
    has_no_decision = pl.col("verdict") == Verdict.NOT_CONSIDERED.value
    explained = pl.col("id").is_in(decisions["site"].implode()) | (has_no_decision & is_own)
    return Selected(decisions, sites.filter(is_own), sites.filter(explained))


class SiteSearch:
    """Searches sites by name, place or reason. Names are demangled once, at the first search."""

    def __init__(self, sites: pl.DataFrame) -> None:
        self._sites = sites

    @cached_property
    def _names(self) -> pl.DataFrame:
        symbols = pl.concat([self._sites["function"], self._sites["callee"]]).drop_nulls().unique()
        names = [name_of(symbol) for symbol in symbols]
        texts = {"name": [n.qualified for n in names], "short": [n.short for n in names]}
        columns = {key: [printable(text).lower() for text in own] for key, own in texts.items()}
        return pl.DataFrame(
            {"symbol": symbols, **columns}, dict.fromkeys(("symbol", *texts), pl.String)
        )

    @cached_property
    def name_ranks(self) -> pl.DataFrame:
        """For each site, the alphabetical ranks of the short names of its function and callee."""
        symbols, ranks = self._names["symbol"], self._names["short"].rank("dense")
        return self._sites.select(
            pl.col("function", "callee").replace_strict(symbols, ranks, default=None)
        )

    @cached_property
    def _texts(self) -> pl.DataFrame:
        sites = self._sites
        names = pl.col("function", "callee").replace(self._names["symbol"], self._names["name"])
        place = pl.concat_str("file", "line", "column", separator=":", ignore_nulls=True)
        text = pl.concat_str(names, place, "reason", separator=" ", ignore_nulls=True)
        return sites.select("id", "verdict", text=text.str.to_lowercase())

    def symbols(self, text: str) -> list[str]:
        name = pl.col("name")
        found = self._names.filter(name.str.contains(printable(text).lower(), literal=True))
        return found.sort(name.str.len_chars(), "symbol")["symbol"].to_list()

    def matches(self, word: str) -> pl.Series:
        """For each site, whether the word matches it.
        It may be the id, start the verdict, or occur in the names, place or reason."""
        word = printable(word).lower()
        found = (
            pl.col("text").str.contains(word, literal=True)
            | (pl.col("id") == word)
            | pl.col("verdict").str.starts_with(word)
        )
        return self._texts.select(found).to_series()


def _is_at_site(site: str, sites: pl.DataFrame) -> pl.Expr:
    place = SITE_PLACE.fullmatch(site)
    if place is None:
        return pl.col("id") == site
    files = sites["file"].drop_nulls().unique().to_list()
    wanted = _path_parts(place[1])
    named = [file for file in files if _path_parts(file) == wanted] or [
        file for file in files if _share_ending(_path_parts(file), wanted)
    ]
    here = pl.col("file").is_in(named) & (pl.col("line") == int(place[2]))
    return here & (pl.col("column") == int(place[3])) if place[3] else here


def _path_parts(path: str) -> list[str]:
    return [part for part in re.split(r"[\\/]", path) if part not in ("", ".", "..")]


def _share_ending(one: list[str], other: list[str]) -> bool:
    shared = min(len(one), len(other))
    return shared > 0 and one[-shared:] == other[-shared:]
