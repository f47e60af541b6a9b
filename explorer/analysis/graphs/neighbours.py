"""The callers and callees of one function, with all the sites between two functions as one edge."""

from dataclasses import dataclass

import polars as pl

from explorer.model.records import Unjudged, Verdict

# They never reach the inliner as calls to a function.
_NO_CALL = [
    reason.value
    for reason in (Unjudged.INTRINSIC, Unjudged.REMOVED, Unjudged.MERGED, Unjudged.REPLACED)
]


@dataclass(frozen=True)
class Edge:
    other: str | None
    """The function at the edge's far end. None stands for every unknown target."""
    verdict: Verdict
    rows: pl.Series
    """The positions of its sites in the build's table, in rank order."""


class Edges:
    """A function's edges to its callers or its callees, ordered by their best-ranked sites."""

    def __init__(self, sites: pl.DataFrame, rows: pl.Series, end: str, kept: int | None) -> None:
        """`end` is the far function's column. Row `kept` stays even if the inliner sees no call."""
        own = sites.select("verdict", "reason", other=end)[rows].with_columns(rows=rows)
        is_call = ~pl.col("reason").is_in(_NO_CALL).fill_null(False)
        judged = pl.col("verdict").filter(pl.col("verdict") != Verdict.NOT_CONSIDERED.value)
        self._edges = (
            own.filter(is_call | pl.col("rows").eq_missing(kept))
            .group_by("other", maintain_order=True)
            .agg(
                "rows",
                verdict=pl.when(judged.n_unique() > 1)
                .then(pl.lit(Verdict.PARTLY.value))
                .otherwise(judged.first().fill_null(Verdict.NOT_CONSIDERED.value)),
            )
        )

    def __len__(self) -> int:
        return len(self._edges)

    def __getitem__(self, index: int) -> Edge:
        edges = self._edges
        return Edge(edges["other"][index], Verdict(edges["verdict"][index]), edges["rows"][index])

    def index(self, other: str | None) -> int | None:
        return self._edges["other"].index_of(other)
