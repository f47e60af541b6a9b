"""Joins a link's recorded remarks to the compile-time decisions on the same calls."""

import re

import polars as pl

from explorer.model.records import Stage
from explorer.model.schemas import unpromoted
from explorer.model.settings import Unit

AT_LINK = pl.col("stage") == Stage.LINK.value
_OF_LINKER = re.compile(r"opt\.ld\.(?:yaml|bitstream)")
_CALL = ("stem", "site_file", "site_line", "site_column")


def is_recorded_link(unit: Unit) -> bool:
    """Whether it is a file of remarks that a linker wrote, as its name tells."""
    return unit.compiler is None and _OF_LINKER.search(unit.name) is not None


def stage_of(unit: Unit) -> Stage:
    return Stage.LINK if is_recorded_link(unit) else unit.stage


def with_written_functions(decisions: pl.DataFrame) -> pl.DataFrame:
    """The decisions, with the link-time ones assigned to the function whose source has the call.
    The linker's remarks do not tell what was inlined before the link. The compiler's remarks on
    that call do: those in the same caller, or else all of them if they agree."""
    rows = decisions.with_columns(
        at_link=AT_LINK,
        stem=unpromoted(pl.col("callee")),
        holder=unpromoted(pl.col("caller")),
    )
    before = rows.filter(~pl.col("at_link")).drop_nulls("site_line")

    def agreed(keys: tuple[str, ...], name: str) -> pl.DataFrame:
        distinct = before.select(*keys, "function").unique()
        return distinct.unique(keys, keep="none").rename({"function": name})

    own = unpromoted(pl.col("function"))
    return (
        rows.join(
            agreed((*_CALL, "holder"), "near"),
            on=(*_CALL, "holder"),
            how="left",
            maintain_order="left",
        )
        .join(agreed(_CALL, "only"), on=_CALL, how="left", maintain_order="left")
        .with_columns(
            function=pl.when("at_link").then(pl.coalesce("near", "only", own)).otherwise("function")
        )
        .select(decisions.columns)
    )


def with_link_verdicts(decisions: pl.DataFrame) -> pl.DataFrame:
    """The decisions, with compile-time refusals no longer final where the linker judged the call.
    A link-time NoDefinition, in a unit that only imported the caller, undoes no other refusal."""
    at_link, lacks_body = AT_LINK, pl.col("remark") == "NoDefinition"
    is_superseded = ~at_link & (at_link & ~lacks_body).any().over("site")
    says_less = at_link & lacks_body & (pl.col("stands") & ~lacks_body).any().over("site")
    return decisions.with_columns(stands=pl.col("stands") & ~is_superseded & ~says_less)
