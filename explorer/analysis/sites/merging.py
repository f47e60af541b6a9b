"""Merges decisions into sites with one final verdict, and ranks the sites."""

from collections.abc import Collection

import polars as pl

from explorer.analysis.sites.frequency import estimate
from explorer.analysis.sites.ids import PLACE
from explorer.analysis.sites.standard_library import is_prebuilt, library_calls
from explorer.inliners.cost_model.reasons import BY_REMARK, NO_DEFINITION, REASONS, Prospect
from explorer.inliners.mlir.reasons import MLIR_REASONS
from explorer.inliners.nvcc import NVCC_REASONS
from explorer.inliners.sample_loader.reasons import CAUSES
from explorer.model.records import Unjudged, Verdict
from explorer.model.schemas import SITE_HEAT, SITES

_WITHOUT_PROSPECT = {
    Verdict.PARTLY.value: 0,
    Verdict.NOT_INLINED.value: 0,
    Verdict.INLINED.value: 1,
    Verdict.NOT_CONSIDERED.value: 2,
}


def merge_sites(
    decisions: pl.DataFrame,
    unjudged: pl.DataFrame,
    calls: pl.DataFrame,
    functions: pl.DataFrame,
    aliases: Collection[str],
) -> pl.DataFrame:
    """The SITES table, ranked."""
    judged, others = _judged(decisions, calls), _unjudged(unjudged)
    # The link may take the one copy that no inliner saw, such as that of a unit at -O0.
    is_unjudged = ~pl.col("counts") & pl.col("id").is_in(others.filter("live")["id"].implode())
    judged = judged.filter(~is_unjudged).drop("counts")
    others = others.join(judged.select("id"), on="id", how="anti")
    sites = pl.concat([judged, others], how="diagonal_relaxed")
    marked_cold = functions.filter(pl.col("attributes").list.contains("cold"))["symbol"]
    calls_cold = pl.col("callee").is_in(marked_cold.implode()).fill_null(False)
    sites = sites.with_columns(cold=pl.col("cold") | calls_cold).with_columns(
        *(pl.lit(None, dtype).alias(name) for name, dtype in SITE_HEAT.items()),
        library_calls(sites, functions),
        estimate=estimate() * pl.col("live").fill_null(True),
    )
    defined = functions.filter(pl.col("defined") | pl.col("symbol").is_in(list(aliases)))["symbol"]
    return _ranked(sites, defined).select(SITES.names())


def _judged(decisions: pl.DataFrame, calls: pl.DataFrame) -> pl.DataFrame:
    """The sites that have decisions. These are weighed without their text, to save memory."""
    facts = calls.select("unit", "call", "loops", "runs", "cold", "guard", counted="hotness")
    own = decisions.select("unit", "call").join(
        facts, on=("unit", "call"), how="left", maintain_order="left"
    )
    # What was inlined in code that the link drops counts only if the site has no other code.
    live = decisions["live"]
    is_outvoted = ~live & decisions["site"].is_in(decisions["site"].filter(live).implode())
    rows = decisions.select(
        *("site", "row", "stands", "binding", "hotness", "judged_cold", "live", "counts"),
        *own["loops", "runs"],
        inlined=pl.col("inlined") & pl.col("binding") & ~is_outvoted.fill_null(False),
        cold=own["cold"].fill_null(False) | pl.col("judged_cold"),
        peak=pl.max_horizontal("hotness", own["counted"]),
    )
    # A refusal that stands settles the verdict: the one that is hottest, then warm, then the last.
    by_weight = rows.sort(
        "stands", "inlined", "binding", "hotness", ~pl.col("judged_cold"), "row", nulls_last=False
    )
    sites = (
        by_weight.with_columns(hotness=pl.when("stands").then("hotness"))
        .group_by(id="site")
        .agg(
            pl.col("inlined", "stands", "counts").any(),
            pl.col("hotness", "peak", "loops", "runs").max(),
            pl.col("live").max(),
            cold=pl.col("cold").last(),
            deciding=pl.col("row").last(),
            decision_count=pl.len().cast(pl.Int64),
        )
    )
    deciding = decisions.select(
        *(*PLACE, "reason", "remark", "cost", "threshold", "cost_exact", "unit", "call"),
        own["guard"],
    )[sites["deciding"]]
    is_partly = pl.col("inlined") & pl.col("stands")
    return sites.select(
        "id",
        *deciding.with_columns(
            reason=pl.coalesce("reason", pl.col("remark").replace(BY_REMARK))
        ).drop("remark"),
        pl.when(~pl.col("inlined"))
        .then(pl.lit(Verdict.NOT_INLINED.value))
        .when("stands")
        .then(pl.lit(Verdict.PARTLY.value))
        .otherwise(pl.lit(Verdict.INLINED.value))
        .alias("verdict"),
        "decision_count",
        # What matters of a partly inlined call is how often the copies run that are left.
        pl.when(is_partly).then("hotness").otherwise("peak").alias("hotness"),
        *("peak", "deciding", "loops", "runs", "cold", "stands", "live", "counts"),
    )


def _unjudged(calls: pl.DataFrame) -> pl.DataFrame:
    return (
        calls.sort(pl.col("live").eq_missing(False), maintain_order=True)
        .group_by(id="site")
        .agg(
            pl.col(*PLACE, "unit", "call", "guard").first(),
            reason=pl.col("unjudged").first(),
            live=pl.col("live").max(),
            loops=pl.col("loops").max(),
            runs=pl.col("runs").max(),
            cold=pl.col("cold").all(),
            hotness=pl.col("hotness").max(),
            peak=pl.col("hotness").max(),
        )
        .with_columns(
            verdict=pl.lit(Verdict.NOT_CONSIDERED.value),
            decision_count=pl.lit(0, pl.Int64),
            stands=pl.lit(True),
        )
    )


def _ranked(sites: pl.DataFrame, defined: pl.Series) -> pl.DataFrame:
    """The sites in order: misses with a count, those that an edit can change, harder ones, cold
    ones, and the rest. Code that the link drops comes last.
    """
    reasons = {
        **MLIR_REASONS,
        **NVCC_REASONS,
        **{str(key): value for key, value in (CAUSES | REASONS).items()},
    }
    prospects = {str(reason): int(known.prospect) for reason, known in reasons.items()}
    is_bodiless = pl.col("reason").is_in([NO_DEFINITION, Unjudged.LATE.value])
    bodiless = sites.filter(is_bodiless)["callee"].unique()
    prebuilt = pl.col("callee").is_in([symbol for symbol in bodiless if is_prebuilt(symbol)])
    prebuilt |= pl.col("live").is_not_null() & ~pl.col("callee").is_in(defined.implode())
    prospect = pl.col("prospect")
    prospects_of = (
        pl.when(pl.col("stands") & pl.col("live").fill_null(True) & ~(prebuilt & is_bodiless))
        .then(pl.col("reason").replace_strict(prospects, default=int(Prospect.EDIT)))
        .otherwise(int(Prospect.NONE))
    )
    has_counts = pl.col("peak").is_not_null()
    is_cold = (
        pl.when(has_counts).then(pl.col("hotness").fill_null(0) == 0).otherwise(pl.col("cold"))
    )
    # A count is a fact, and outweighs the work that a fix may take.
    work = pl.when(has_counts).then(-1).otherwise(prospect)
    tier = (
        pl.when(prospect < int(Prospect.NONE))
        .then(pl.when(is_cold).then(prospect + len(Prospect)).otherwise(work))
        .otherwise(2 * len(Prospect) + pl.col("verdict").replace_strict(_WITHOUT_PROSPECT))
    )
    shortfall = pl.when("cost_exact").then(pl.col("cost") - pl.col("threshold"))
    files = {file: at for at, file in enumerate(sites["file"].drop_nulls().unique().sort())}
    ties = (
        shortfall.abs(),
        pl.col("file").replace_strict(files, default=None),
        "line",
        "column",
        "ordinal",
        "id",
    )
    order = pl.arg_sort_by(
        *(pl.col("live").eq_missing(False), tier, "hotness", prospect, "estimate", *ties),
        descending=[False, False, True, False, True, *(False for _ in ties)],
        nulls_last=True,
    )
    sites = sites.with_columns(prospect=prospects_of)
    ranked = sites[sites.select(order).to_series()]
    return ranked.with_columns(actionable=prospect < int(Prospect.NONE)).drop("prospect")
