"""Puts heat into a build's sites, and ranks them by what inlining could save."""

from dataclasses import replace

import polars as pl

from explorer.analysis.findings import Findings
from explorer.model.heat import Heat
from explorer.model.schemas import SITE_HEAT, SITES

IDENTITY = ("function", "callee", "nth")
"""What a site keeps when a patch moves its line, and so changes its id."""


def numbered(sites: pl.DataFrame) -> pl.DataFrame:
    """The sites, with `nth`: the place of each among its function's calls of the same callee."""
    order = pl.struct("file", "line", "column", "ordinal", "id").rank("ordinal")
    return sites.with_columns(nth=order.over("function", "callee"))


def measured_rows(sites: pl.DataFrame, heat: Heat) -> pl.Series:
    """Each site's row in the heat, or null if the measured build lacks that call."""
    own, measured = numbered(sites), heat.sites.with_row_index("measured")
    by_id, by_order = (
        own.select(key).join(
            measured.select(*key, "measured"), key, "left", nulls_equal=True, maintain_order="left"
        )["measured"]
        for key in (["id"], IDENTITY)
    )
    return by_id.fill_null(by_order)


def heated(findings: Findings, heat: Heat | None) -> Findings:
    """The build with this heat, which may be that of the build before a what-if.

    Misses that the run reached come first, by their saving, then the other misses, then the rest.
    """
    if heat is None:
        return findings
    sites = findings.sites
    figures = heat.sites.select(pl.col(SITE_HEAT.names()).gather(measured_rows(sites, heat)))
    sites = sites.with_columns(figures).with_columns(
        pl.col("heat", "saving", "function_heat").fill_null(0.0),
        pl.col("heat_estimated").fill_null(False),
    )
    ranked = sites.sort(
        pl.col("live").fill_null(True),
        "actionable",
        pl.col("saving") * pl.col("actionable"),
        "heat",
        descending=True,
        maintain_order=True,
    )
    former = findings.heat.notices if findings.heat else ()
    notices = (*(own for own in findings.notices if own not in former), *heat.notices)
    return replace(findings, sites=ranked.select(SITES.names()), heat=heat, notices=notices)
