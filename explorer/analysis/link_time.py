"""Joins what the linker's inliner decided to the compile-time decisions on the same calls."""

import polars as pl

_OF_LINKER = r"opt\.ld\.(?:yaml|bitstream)"
_PROMOTED = r"\.llvm\.\d+"
_CALL = ("stem", "site_file", "site_line", "site_column")


def has_link_time(decisions: pl.DataFrame) -> bool:
    return bool(decisions["unit"].unique().str.contains(_OF_LINKER).any())


def with_written_functions(decisions: pl.DataFrame) -> pl.DataFrame:
    """The linker's remarks do not tell what was inlined before the link, and so in whose source a
    call stands. The compiler's remarks on that call do: in the same caller, or else all alike."""
    rows = decisions.with_columns(
        at_link=pl.col("unit").str.contains(_OF_LINKER),
        stem=pl.col("callee").str.replace(_PROMOTED, ""),
        holder=pl.col("caller").str.replace(_PROMOTED, ""),
    )
    before = rows.filter(~pl.col("at_link")).drop_nulls("site_line")

    def agreed(keys: tuple[str, ...], name: str) -> pl.DataFrame:
        distinct = before.select(*keys, "function").unique()
        return distinct.unique(keys, keep="none").rename({"function": name})

    own = pl.col("function").str.replace(_PROMOTED, "")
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


def written_callee() -> pl.Expr:
    """ThinLTO renames a static function that another unit comes to call."""
    return pl.col("callee").str.replace(_PROMOTED, "")


def with_link_verdicts(decisions: pl.DataFrame) -> pl.DataFrame:
    """Once the linker has judged a call, no refusal from before the link stands. That it lacked the
    body, in a unit that only imported the caller, undoes no other refusal."""
    at_link, lacks_body = (
        pl.col("unit").str.contains(_OF_LINKER),
        pl.col("remark") == "NoDefinition",
    )
    is_superseded = ~at_link & (at_link & ~lacks_body).any().over("site")
    says_less = at_link & lacks_body & (pl.col("stands") & ~lacks_body).any().over("site")
    return decisions.with_columns(stands=pl.col("stands") & ~is_superseded & ~says_less)
