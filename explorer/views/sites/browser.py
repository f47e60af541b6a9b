"""The site list that the terminal UI and the notebook share: filtered, sorted and grouped."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property
from itertools import chain

import polars as pl

from explorer.analysis.findings import Findings
from explorer.analysis.row_index import RowIndex
from explorer.analysis.sites.selection import SiteSearch
from explorer.model.records import Site, Verdict
from explorer.model.schemas import SITE_KEYS
from explorer.model.text import counted
from explorer.views import wording
from explorer.views.document import Line, line
from explorer.views.overview import tally
from explorer.views.sites.filter_text import matching

MOST_SITES_SEARCHABLE_AT_ONCE = 20_000


class Order(StrEnum):
    RANK = "rank"
    HEAT = "heat"
    COST = "cost"
    MARGIN = "margin"
    """Nearest to the threshold first, on either side of it."""
    CALLEE = "callee"
    CALLER = "caller"
    PLACE = "place"


class Grouping(StrEnum):
    NONE = "nothing"
    CALLEE = "callee"
    CALLER = "caller"
    FILE = "file"
    REASON = "reason"
    VERDICT = "verdict"

    @property
    def column(self) -> str:
        return "function" if self is Grouping.CALLER else self.value


@dataclass(frozen=True)
class Query:
    text: str = ""
    order: Order = Order.RANK
    reverse: bool = False
    grouping: Grouping = Grouping.NONE
    library: bool = False
    callee: str | None = None
    """A symbol: only the calls to it, those inside the standard library too."""


@dataclass(frozen=True)
class Group:
    key: str | None
    rows: pl.Series
    counts: Mapping[Verdict, int]


@dataclass(frozen=True, eq=False)
class SiteList:
    every: pl.DataFrame
    rows: pl.Series
    """The positions in `every` of the listed sites, in their order."""
    collapsed: int
    query: Query

    @cached_property
    def sites(self) -> pl.DataFrame:
        return self.every[self.rows]

    @cached_property
    def groups(self) -> pl.DataFrame:
        """A row for each group, in list order: `key`, `rows` and a count for each verdict."""
        grouping = self.query.grouping
        key = pl.lit(None, pl.String) if grouping is Grouping.NONE else pl.col(grouping.column)
        members = self.every.select("verdict", key=key)[self.rows].with_columns(rows=self.rows)
        counts = {v.value: (pl.col("verdict") == v.value).sum() for v in Verdict}
        return members.group_by("key", maintain_order=True).agg("rows", **counts)

    def group(self, index: int) -> Group:
        counts = {verdict: self.groups[verdict.value][index] for verdict in Verdict}
        return Group(self.groups["key"][index], self.groups["rows"][index], counts)

    @property
    def tally(self) -> Line:
        return self.tallies[0]

    @cached_property
    def tallies(self) -> tuple[Line, ...]:
        """The counts by verdict in three lengths, the longest first."""
        verdicts = self.every.select("verdict")[self.rows]
        return tally(verdicts), tally(verdicts, brief=True), line(counted(len(self.rows), "call"))

    @property
    def note(self) -> str:
        return wording.collapsed(self.collapsed) if self.collapsed else ""

    def why_empty(self, text: str) -> str:
        if self.collapsed:
            return f"Only {counted(self.collapsed, 'call')} inside the standard library to show."
        return "No call matches the filter." if text.strip() else "This input has no calls."


class SiteBrowser:
    """Indexes, filters and sorts sites. `flips` holds each flipped site as it was before."""

    def __init__(self, findings: Findings, flips: Mapping[str, Site] | None = None) -> None:
        self.sites = findings.sites
        self.apart = findings.told_apart.sites
        """The same rows, with the names that functions have in a graph."""
        self.flips = flips or {}
        self.by_id, self.by_file = RowIndex(self.sites, "id"), RowIndex(self.sites, "file")
        self.by_caller = RowIndex(self.sites, "function")
        self.by_callee = RowIndex(self.sites, "callee")
        self.from_node, self.to_node = self.by_caller, self.by_callee
        if self.apart is not self.sites:
            self.from_node, self.to_node = (
                RowIndex(self.apart, "function"),
                RowIndex(self.apart, "callee"),
            )
        self._records = self.sites.select(SITE_KEYS)
        self._search = SiteSearch(self.sites, wording.SHORT_REASONS)
        self._last: SiteList | None = None
        self.is_searchable = False

    def prepare(self) -> None:
        """Builds the indexes now, so that a job bears the wait and not the first key press."""
        ends = (self.by_caller, self.by_callee, self.from_node, self.to_node)
        for lookup in (self.by_id, self.by_file, *ends):
            lookup.positions(None)
        _ = self.flipped, self.hottest, self.twins
        if len(self.sites) <= MOST_SITES_SEARCHABLE_AT_ONCE:
            self.prepare_search()

    def prepare_search(self) -> None:
        """Demangles every name, for filters and sorts. A large build is shown before that."""
        self._search.matches("")
        _ = self._search.name_ranks
        self.is_searchable = True

    def site(self, position: int) -> Site:
        return Site(*self._records.row(position))

    def position(self, site_id: str | None) -> int | None:
        return next(iter(self.by_id.positions(site_id)), None)

    def find(self, site_id: str | None) -> Site | None:
        position = self.position(site_id)
        return None if position is None else self.site(position)

    def node(self, symbol: str, site_id: str | None) -> str:
        """Returns a symbol's name in a graph. Among namesakes, it picks the one at the site."""
        near = [self.by_id.positions(site_id), self.by_caller.positions(symbol)[:1]]
        rows = pl.concat([*near, self.by_callee.positions(symbol)[:1]])
        symbols, nodes = (
            chain.from_iterable(table["function", "callee"][rows].rows())
            for table in (self.sites, self.apart)
        )
        pairs = zip(symbols, nodes, strict=True)
        return next((node for own, node in pairs if own == symbol), symbol)

    def calls_to(self, node: str) -> pl.Series:
        """Returns the positions of the calls to a function, named as in a graph or by symbol."""
        rows = self.to_node.positions(node)
        return rows if len(rows) else self.by_callee.positions(node)

    def functions(self, text: str) -> list[str]:
        """Returns the symbols whose names contain the text, the shortest name first."""
        return self._search.symbols(text)

    @cached_property
    def hottest(self) -> tuple[int, float]:
        """The highest count and the highest estimate."""
        count, estimate = self.sites.select(pl.col("hotness", "estimate").max()).row(0)
        return count or 0, estimate or 0.0

    def listed(self, query: Query) -> SiteList:
        """Returns the sites that match, in order: the same object while the query is the same."""
        if self._last is None or self._last.query != query:
            self._last = self._list(query)
        return self._last

    def _list(self, query: Query) -> SiteList:
        wanted = matching(query.text, self._search, self.sites["verdict"], self.flipped)
        collapsed = 0
        if query.callee is not None:
            wanted &= self.sites["callee"].eq_missing(query.callee)
        elif not query.library:
            collapsed = int((wanted & self.sites["library"]).sum())
            wanted &= ~self.sites["library"]
        return SiteList(self.sites, self._ordered(wanted.arg_true(), query), collapsed, query)

    @cached_property
    def flipped(self) -> pl.Series:
        return self.sites["id"].is_in(list(self.flips))

    @cached_property
    def twins(self) -> pl.Series:
        """For each site, whether its line has another call from its caller to its callee."""
        return self.sites["function", "callee", "line"].is_duplicated()

    def _ordered(self, rows: pl.Series, query: Query) -> pl.Series:
        """Sorts rows. Ties stay in rank order, and sites without the figure always come last."""
        keys = self._keys(query.order)
        if not keys:
            if self.flips:
                isflipped = self.flipped[rows]
                rows = pl.concat([rows.filter(isflipped), rows.filter(~isflipped)])
            return rows.reverse() if query.reverse else rows
        named = {str(at): key for at, key in enumerate(keys)}
        table = self.sites.select(**named)[rows].with_columns(rows=rows)
        table = table.sort(*named, descending=query.reverse, nulls_last=True, maintain_order=True)
        return table["rows"]

    def _keys(self, order: Order) -> list[pl.Expr]:
        match order:
            case Order.RANK:
                return []
            case Order.HEAT:
                return [-pl.col("heat"), -pl.col("hotness"), -pl.col("estimate")]
            case Order.COST:
                return [-pl.col("cost")]
            case Order.MARGIN:
                return [pl.when("cost_exact").then(pl.col("cost") - pl.col("threshold")).abs()]
            case Order.PLACE:
                return [pl.col("file"), pl.col("line"), pl.col("column")]
            case Order.CALLEE:
                return [pl.lit(self._search.name_ranks["callee"])]
            case Order.CALLER:
                return [pl.lit(self._search.name_ranks["function"])]
