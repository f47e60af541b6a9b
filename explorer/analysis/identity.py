"""Gives each site a short id that stays the same from run to run."""

import base64
import hashlib
import json
import posixpath
from collections import Counter
from collections.abc import Iterable

import polars as pl

from explorer.model.module import DEVICE_COPY, LOCAL_LINKAGES
from explorer.model.settings import Unit

PLACE = ("function", "callee", "file", "line", "column", "ordinal")
_SITE_KEY = (*PLACE, "scope")
_ID_LENGTH = 8


def as_written(decisions: pl.DataFrame) -> pl.DataFrame:
    """The decisions, each at the place of its site."""
    return decisions.with_columns(
        pl.col("callee").str.strip_suffix(DEVICE_COPY),
        file="site_file",
        line="site_line",
        column="site_column",
    )


def site_keys(rows: pl.DataFrame, functions: pl.DataFrame, units: Iterable[Unit]) -> pl.DataFrame:
    """The key of each row. `scope` parts the calls that look alike and are not: those in files that
    share a relative name, and those without a file in functions that are private to a unit."""
    shared = functions.filter(~pl.col("linkage").is_in(list(LOCAL_LINKAGES)))["symbol"]
    is_private = pl.col("file").is_null() & ~pl.col("function").is_in(shared.implode())
    folders = {unit.name: unit.directory for unit in units}
    files = rows.select("unit", "file").drop_nulls().unique()
    paths = [
        posixpath.normpath(posixpath.join(folder, file)) if (folder := folders[unit]) else None
        for unit, file in files.iter_rows()
    ]
    files = files.with_columns(path=pl.Series(paths, dtype=pl.String))
    ambiguous = files.filter(pl.col("path").drop_nulls().n_unique().over("file") > 1)
    return (
        rows.join(ambiguous, on=("unit", "file"), how="left", maintain_order="left")
        .with_columns(scope=pl.when(is_private).then("unit").otherwise("path"))
        .select(_SITE_KEY)
    )


def site_ids(keys: pl.DataFrame) -> pl.Series:
    """The id for each key. Folders are left out, since they vary with how a file is named; sites
    that this would confuse get longer ids, from all that is known of them."""
    distinct = keys.unique(maintain_order=True)
    rows = distinct.rows()
    ids = [
        _digest((function, callee, _file_name(file), line, column, ordinal), _ID_LENGTH)
        for function, callee, file, line, column, ordinal, _ in rows
    ]
    uses = Counter(ids)
    ids = [
        short if uses[short] == 1 else _digest(row, 2 * _ID_LENGTH)
        for short, row in zip(ids, rows, strict=True)
    ]
    named = distinct.with_columns(site=pl.Series(ids, dtype=pl.String))
    return keys.join(named, on=_SITE_KEY, how="left", nulls_equal=True, maintain_order="left")[
        "site"
    ]


def _file_name(file: str | None) -> str | None:
    return file and file.replace("\\", "/").rpartition("/")[2]


def _digest(parts: tuple[object, ...], length: int) -> str:
    digest = hashlib.blake2b(json.dumps(parts).encode(), digest_size=10).digest()
    return base64.b32encode(digest).decode().lower()[:length]
