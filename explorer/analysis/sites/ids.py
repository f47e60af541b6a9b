"""Gives each site a short id that stays the same from run to run."""

import base64
import hashlib
import json
import posixpath
from collections.abc import Iterable
from functools import partial

import polars as pl

from explorer.ir.records import DEVICE_COPY, LOCAL_LINKAGES
from explorer.model.settings import Unit

PLACE = ("function", "callee", "file", "line", "column", "ordinal")
_SITE_KEY = (*PLACE, "scope")
_DIGEST_BYTES, _ID_BYTES = 10, 5
_ESCAPED_IN_JSON = r'[^ -~]|["\\]'
_ROWS_AT_ONCE = 1 << 15


def as_written(decisions: pl.DataFrame) -> pl.DataFrame:
    """The decisions, each with the source location and the callee's name of its site."""
    if decisions["callee"].str.ends_with(DEVICE_COPY).any():  # Stripping copies every name.
        decisions = decisions.with_columns(pl.col("callee").str.strip_suffix(DEVICE_COPY))
    return decisions.with_columns(file="site_file", line="site_line", column="site_column")


def site_keys(rows: pl.DataFrame, functions: pl.DataFrame, units: Iterable[Unit]) -> pl.DataFrame:
    """The columns that identify each row's site: its place, and a `scope`.
    `scope` separates different calls that look alike: those in files that share a relative name,
    and those without a file in functions that are private to a unit."""
    shared = functions.filter(~pl.col("linkage").is_in(list(LOCAL_LINKAGES)))["symbol"]
    is_private = pl.col("file").is_null() & ~pl.col("function").is_in(shared.implode())
    folders = {unit.name: unit.directory for unit in units}
    path = pl.lit(None, pl.String)
    if len(set(folders.values()) - {None}) > 1:
        files = rows.select("unit", "file").drop_nulls().unique()
        paths = [
            posixpath.normpath(posixpath.join(folder, file)) if (folder := folders[unit]) else None
            for unit, file in files.iter_rows()
        ]
        files = files.with_columns(path=pl.Series(paths, dtype=pl.String))
        ambiguous = files.filter(pl.col("path").drop_nulls().n_unique().over("file") > 1)
        rows = rows.join(ambiguous, on=("unit", "file"), how="left", maintain_order="left")
        path = pl.col("path")
    return rows.select(*PLACE, scope=pl.when(is_private).then("unit").otherwise(path))


def site_ids(keys: pl.DataFrame) -> pl.Series:
    """Each key's site id: a hash that leaves out folders, which vary with how a file is named.
    Sites that this would confuse get longer ids, from all that is known of them."""
    # Grouping by the names themselves would copy them all.
    coded = keys.with_columns(pl.col(pl.String).cast(pl.Categorical).to_physical())
    firsts = coded.with_row_index().select(pl.col("index").first().over(_SITE_KEY)).to_series()
    is_first = firsts == pl.int_range(len(keys), eager=True)
    distinct = keys.filter(is_first)
    parts = list(distinct.iter_slices(_ROWS_AT_ONCE)) or [distinct]
    ids = pl.concat(map(_short_ids, parts), rechunk=True)
    if not (confused := ids.is_duplicated().arg_true()).is_empty():
        texts = pl.Series(map(json.dumps, distinct[confused].iter_rows()), dtype=pl.String)
        ids = ids.scatter(confused, _digests(texts, _DIGEST_BYTES))
    return ids.gather(is_first.cum_sum().gather(firsts) - 1).alias("site")


def _short_ids(keys: pl.DataFrame) -> pl.Series:
    """Each key's short id, a hash of its JSON text. `json.dumps` would be five times as slow."""
    named = keys.with_columns(pl.col("file").str.replace(r"(?s)^.*[/\\]", ""))
    names = (pl.format('"{}"', name) for name in PLACE[:3])
    fields = (own.fill_null("null") for own in (*names, pl.col(PLACE[3:]).cast(pl.String)))
    texts, needs_escapes = named.select(
        text=pl.format("[{}]", pl.concat_str(fields, separator=", ")),
        odd=pl.any_horizontal(pl.col(PLACE[:3]).str.contains(_ESCAPED_IN_JSON)),
    )
    if not (odd := needs_escapes.arg_true()).is_empty():
        texts = texts.scatter(odd, list(map(json.dumps, named[odd, PLACE].iter_rows())))
    return _digests(texts, _ID_BYTES)


def _digests(texts: pl.Series, size: int) -> pl.Series:
    """The first `size` bytes of each text's hash, in base 32.
    Five bytes make eight letters, so one call can encode them all."""
    hashes = map(
        partial(hashlib.blake2b, digest_size=_DIGEST_BYTES), texts.cast(pl.Binary).to_list()
    )
    letters = base64.b32encode(b"".join([own.digest()[:size] for own in hashes])).decode().lower()
    length = size * 8 // 5
    return pl.Series(
        [letters[at : at + length] for at in range(0, len(letters), length)], dtype=pl.String
    )
