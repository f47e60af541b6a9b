"""Gives each site a short id that stays the same from run to run."""

import base64
import hashlib
from collections import Counter

import polars as pl

from explorer.model.module import LOCAL_LINKAGES

SITE_KEY = ("function", "callee", "file", "line", "column", "ordinal", "scope")
_ID_LENGTH = 8


def with_scope(rows: pl.DataFrame, functions: pl.DataFrame) -> pl.DataFrame:
    """Adds `scope`: the unit, for a call that nothing else tells from its namesake in another."""
    shared = functions.filter(~pl.col("linkage").is_in(list(LOCAL_LINKAGES)))["symbol"]
    is_private = pl.col("file").is_null() & ~pl.col("function").is_in(shared.implode())
    return rows.with_columns(scope=pl.when(is_private).then(pl.col("unit")))


def site_ids(keys: pl.DataFrame) -> pl.DataFrame:
    """The distinct keys, with `site`. Folders are left out, since they vary with how a file is
    named; sites that this would confuse get longer ids, from all that is known of them."""
    distinct = keys.select(SITE_KEY).unique(maintain_order=True)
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
    return distinct.with_columns(site=pl.Series(ids, dtype=pl.String))


def _file_name(file: str | None) -> str | None:
    return file and file.replace("\\", "/").rpartition("/")[2]


def _digest(parts: tuple[object, ...], length: int) -> str:
    data = "\0".join("" if part is None else str(part) for part in parts).encode()
    digest = hashlib.blake2b(data, digest_size=10).digest()
    return base64.b32encode(digest).decode().lower()[:length]
