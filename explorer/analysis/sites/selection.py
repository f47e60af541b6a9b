"""Narrows decisions and sites by caller, callee and place."""

import re
import threading
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

import polars as pl

from explorer.analysis.findings import Findings
from explorer.analysis.names.symbols import matching_symbols, name_of
from explorer.model.changes import SITE_ID, SITE_PLACE
from explorer.model.errors import InputError
from explorer.model.records import Unjudged, Verdict
from explorer.model.text import printable
from explorer.toolchain.processes.cancellation import raise_if_cancelled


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
    """Searches sites by name, place, reason or figures. Names are demangled at the first search."""

    def __init__(self, sites: pl.DataFrame, brief_reasons: Mapping[str, str]) -> None:
        """`brief_reasons` has the other words under which a reason can be found."""
        self._sites, self._brief_reasons = sites, brief_reasons
        self._demangling = threading.Lock()

    @property
    def _names(self) -> pl.DataFrame:
        with self._demangling:  # A key press may ask while a job is at it.
            return self._demangled

    @cached_property
    def _demangled(self) -> pl.DataFrame:
        symbols = pl.concat([self._sites["function"], self._sites["callee"]]).drop_nulls().unique()
        names = []
        for symbol in symbols:
            raise_if_cancelled()
            names.append(name_of(symbol))
        spellings = [
            n.qualified if n.short in n.qualified else f"{n.qualified} {n.short}" for n in names
        ]
        texts = {"name": spellings, "short": [n.short for n in names]}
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
        names = pl.col("function", "callee").replace(self._names["symbol"], self._names["name"])
        place = pl.concat_str("file", "line", "column", separator=":", ignore_nulls=True)
        ordinal = pl.when(pl.col("ordinal") > 0).then(pl.format("#{}", pl.col("ordinal") + 1))
        exact = pl.when("cost_exact").then(pl.format("{}/{}", "cost", "threshold"))
        figures = exact.otherwise(pl.format("≥{} cut off?", "cost"))
        brief = pl.col("reason").replace_strict(self._brief_reasons, default=None)
        text = pl.concat_str(
            place, ordinal, figures, "reason", brief, separator=" ", ignore_nulls=True
        )
        no_name = pl.when(reason=Unjudged.ASSEMBLY.value).then(pl.lit("(asm)"))
        return self._sites.select(
            "id", "verdict", names, text=text.str.to_lowercase(), no_name=no_name
        ).select(
            pl.exclude("callee", "no_name"),
            callee=pl.coalesce("callee", "no_name", pl.lit("(indirect)")),
        )

    def symbols(self, text: str) -> list[str]:
        name = pl.col("name")
        found = self._names.filter(name.str.contains(printable(text).lower(), literal=True))
        return found.sort(name.str.len_chars(), "symbol")["symbol"].to_list()

    def named(self, word: str, end: str) -> pl.Series:
        """For each site, whether the word occurs in the name of its `function` or `callee`."""
        return self._texts[end].str.contains(printable(word).lower(), literal=True)

    def matches(self, word: str) -> pl.Series:
        """For each site, whether the word matches it.
        It may be the id, start the verdict, or occur in the names, place, figures or reason."""
        word = printable(word).lower()
        # The whole word for a verdict does not mean the reasons that happen to contain it.
        texts = ["function", "callee"] + ["text"] * (word not in list(Verdict))
        found = pl.any_horizontal(
            pl.col(texts).str.contains(word, literal=True),
            pl.col("id") == word,
            pl.col("verdict").str.starts_with(word),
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
