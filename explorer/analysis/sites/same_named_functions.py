"""Tells apart the functions that units define under one symbol, such as two statics.

In graphs each goes by a name of its own: `keep @ b.c`. A header's function is one in all units,
and so are an alias and its target.
"""

import posixpath
import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import polars as pl

from explorer.analysis.names.symbols import HOME_MARK
from explorer.analysis.sites.link_time import AT_LINK
from explorer.ir.records import LOCAL_LINKAGES
from explorer.model.schemas import FUNCTIONS, table, unpromoted
from explorer.model.settings import Unit
from explorer.model.thresholds.inline_params import SURELY_LAST_CALL
from explorer.readers.input_kinds import UNIT_SUFFIXES

_SOURCE = re.compile(f"(?:{'|'.join(map(re.escape, (*UNIT_SUFFIXES, '.ll', '.mlir')))})$")


class _Body(NamedTuple):
    unit: str
    file: str | None
    line: int | None
    linkage: str | None


class _Home(NamedTuple):
    """Where a function is defined, as far as that tells it from others of its symbol."""

    path: str
    line: int | None


@dataclass(frozen=True)
class Namesakes:
    """Renames the functions that share a symbol, in the tables from which graphs are built."""

    nodes: Mapping[tuple[str, str], str]
    """The new names by unit and symbol, for the functions that need one."""

    def renamed(self, rows: pl.DataFrame, *columns: str) -> pl.DataFrame:
        symbols = list({symbol for _, symbol in self.nodes})
        nodes = {f"{unit}\0{symbol}": node for (unit, symbol), node in self.nodes.items()}

        def node(own: pl.Expr) -> pl.Expr:
            key = pl.concat_str("unit", pl.when(own.is_in(symbols)).then(own), separator="\0")
            return key.replace_strict(nodes, default=None, return_dtype=pl.String).fill_null(own)

        return rows.with_columns(node(pl.col(name)).alias(name) for name in columns)

    def renamed_decisions(self, decisions: pl.DataFrame) -> pl.DataFrame:
        """The decisions with distinct names. At link time `function` is the compile-time one.
        A linker's unit can hold several functions of one name, and so cannot tell them apart."""
        rows = self.renamed(decisions, "caller", "callee", "function")
        own, at_link = pl.col("function"), AT_LINK
        before = own.filter(~at_link).first().over("site")
        return rows.with_columns(
            function=pl.when(at_link).then(before.fill_null(own)).otherwise(own)
        )

    def renamed_sites(self, sites: pl.DataFrame, renamed_decisions: pl.DataFrame) -> pl.DataFrame:
        """A site names its callee as the source does, and a link's unit can have two of that name.
        The link's decision has the symbol that tells which."""
        deciding = renamed_decisions.select("function", callee=pl.when(AT_LINK).then("callee"))
        rows = self.renamed(sites, *deciding.columns)
        return rows.with_columns(
            own.fill_null(rows[own.name]) for own in deciding[sites["deciding"]]
        )

    def renamed_functions(self, functions: pl.DataFrame) -> pl.DataFrame:
        left = [
            callees and [self.nodes.get((unit, callee), callee) for callee in callees]
            for unit, callees in functions.select("unit", "calls_left").iter_rows()
        ]
        lists = table(pl.Schema({"calls_left": FUNCTIONS["calls_left"]}), zip(left))
        return self.renamed(functions, "symbol").with_columns(lists)


def namesakes(
    functions: pl.DataFrame,
    decisions: pl.DataFrame,
    units: Mapping[str, Unit],
    aliases: Mapping[str, str],
) -> Namesakes:
    """Finds the different functions that share a symbol, and gives each a name of its own.
    One without a location is set apart only if it is known to be static, and is not forced inline
    as a header's intrinsics are. Printed remarks locate no function, and YAML not every one."""
    if len(units) < 2:
        return Namesakes({})
    deleted = (
        decisions.select("unit", "cost", "stage", symbol="callee", deleted=True)
        .filter(pl.col("cost") < SURELY_LAST_CALL, ~AT_LINK)
        .unique(("unit", "symbol"))
    )
    is_static = pl.col("linkage").is_in(list(LOCAL_LINKAGES)).fill_null(pl.col("deleted"))
    is_promoted = pl.col("linkage").is_in(list(LOCAL_LINKAGES))  # Declared, by a link.
    is_forced = pl.col("attributes").list.contains("alwaysinline").fill_null(False)
    in_header = ~pl.col("file").str.contains(_SOURCE.pattern)
    place = pl.format("{}:{}", pl.col("file").str.replace(r"^.*[/\\]", ""), "line")
    bodies = (
        functions.join(deleted, on=("unit", "symbol"), how="left", maintain_order="left")
        .filter(
            pl.col("defined") | is_promoted, pl.col("file").is_not_null() | (is_static & ~is_forced)
        )
        .with_columns(
            own="symbol",
            symbol=unpromoted(pl.col("symbol")),
            guess=pl.when(in_header).then(place).otherwise("unit"),
        )
    )
    several = bodies.filter(pl.col("guess").n_unique().over("symbol") > 1)
    by_symbol: dict[str, list[tuple[str, _Body]]] = defaultdict(list)
    for symbol, own, *facts in several.select("symbol", "own", *_Body._fields).iter_rows():
        by_symbol[symbol].append((own, _Body(*facts)))
    nodes = {}
    for symbol, found in by_symbol.items():
        for (own, body), label in zip(found, _labels([b for _, b in found], units), strict=True):
            if label:
                nodes[body.unit, own] = f"{symbol}{HOME_MARK}{label}"
    # The name that ThinLTO gives a static is its own in every unit.
    everywhere = {own: node for (_, own), node in nodes.items()}
    named = functions.select("unit", "symbol", plain=unpromoted(pl.col("symbol")))
    for unit, own, plain in named.filter(pl.col("symbol") != pl.col("plain")).iter_rows():
        nodes[unit, own] = everywhere.get(own, plain)
    for unit, own, _ in named.filter(pl.col("symbol").is_in(list(aliases))).iter_rows():
        nodes[unit, own] = aliases[own]
    return Namesakes(nodes)


def _labels(bodies: Sequence[_Body], units: Mapping[str, Unit]) -> list[str | None]:
    """The shortest labels that tell the bodies apart; None for the sole external one."""
    homes = list(_homes(bodies, units))
    distinct = set(homes)
    shared = {
        home
        for body, home in zip(bodies, homes, strict=True)
        if body.linkage not in (None, *LOCAL_LINKAGES)
    }
    spellings: tuple[Callable[[_Home], str], ...] = (
        lambda home: posixpath.basename(home.path),
        lambda home: home.path,
        lambda home: f"{home.path}:{home.line}",
    )
    spell = next(s for s in spellings if len(set(map(s, distinct))) == len(distinct))
    return [None if len(distinct) == 1 or shared == {home} else spell(home) for home in homes]


def _homes(bodies: Sequence[_Body], units: Mapping[str, Unit]) -> Iterator[_Home]:
    placed = {
        body: _home(body.file.replace("\\", "/"), body.line, units[body.unit])
        for body in bodies
        if body.file
    }
    headers = {home for home in placed.values() if not _SOURCE.search(home.path)}
    for body in bodies:
        if body in placed:
            yield placed[body]
        elif len(headers) == 1 and body.linkage is None:
            yield next(iter(headers))
        else:
            yield _Home(re.sub(r"\.opt\.[^/]*$", "", body.unit), None)


def _home(file: str, line: int | None, unit: Unit) -> _Home:
    """A definition's place. A header's folder is dropped: units reach it by different paths."""
    if not _SOURCE.search(file):
        return _Home(posixpath.basename(file), line)
    return _Home(posixpath.normpath(posixpath.join(unit.directory or "", file)), line)
