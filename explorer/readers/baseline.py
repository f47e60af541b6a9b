"""Reads the Parquet file of decisions that `decisions -o` saves.

Its rows are the decisions. What else a build needs is in the file's key-value metadata.
"""

import base64
import io
import json
from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from pathlib import Path

import polars as pl

from explorer.model.baseline import FORMAT_VERSION, HEADER_KEY, table_key
from explorer.model.errors import InputError, Notice
from explorer.model.schemas import CALLS, FUNCTIONS, JUDGEMENTS, UnitTables
from explorer.model.settings import unit_from
from explorer.readers.files import mapped

_SAVE_ONE = "Save one with: inline-explorer decisions INPUT -o FILE.parquet"
_DAMAGE = (KeyError, TypeError, ValueError, OSError, pl.exceptions.PolarsError)


def read_baseline(path: Path, name: str, *, qualify: bool) -> list[UnitTables]:
    """With `qualify`, units get the file's name too, to stay apart from those of other inputs."""
    with mapped(path, name) as mapping:
        data = bytes(mapping)
    try:
        metadata = pl.read_parquet_metadata(io.BytesIO(data))
        if HEADER_KEY not in metadata:
            raise InputError(
                "this Parquet file was not saved by Inline Explorer, or was rewritten since",
                place=name,
                next_step=_SAVE_ONE,
            )
        renamed = (lambda unit: f"{name}:{unit}") if qualify else str
        return list(_units(data, metadata, name, renamed))
    except (*_DAMAGE, pl.exceptions.PanicException):
        raise InputError(
            "this Parquet file is cut or damaged", place=name, next_step=_SAVE_ONE
        ) from None


def _units(
    data: bytes, metadata: Mapping[str, str], name: str, renamed: Callable[[str], str]
) -> Iterator[UnitTables]:
    header = json.loads(metadata[HEADER_KEY])
    if header["format_version"] > FORMAT_VERSION:
        raise InputError(
            f"this file has format version {header['format_version']}, and only those up to "
            f"{FORMAT_VERSION} are read",
            place=name,
            next_step=f"Install Inline Explorer {header['written_by']} or later.",
        )
    if not header["units"]:
        raise ValueError("no units")
    stored = [
        (data, JUDGEMENTS),
        (base64.b64decode(metadata[table_key("calls")]), CALLS),
        (base64.b64decode(metadata[table_key("functions")]), FUNCTIONS),
    ]
    tables = [_in_schema(pl.read_parquet(io.BytesIO(part)), schema) for part, schema in stored]
    by_unit = [table.partition_by("unit", as_dict=True) for table in tables]
    for saved in header["units"]:
        unit = unit_from(saved["unit"])
        judged, calls, functions = (
            parts.get((unit.name,), table.clear()).with_columns(unit=pl.lit(renamed(unit.name)))
            for parts, table in zip(by_unit, tables, strict=True)
        )
        notices = tuple(Notice(**notice) for notice in saved["warnings"])
        unit = replace(unit, name=renamed(unit.name), baseline=name)
        yield UnitTables(unit, notices, judged, calls, functions)


def _in_schema(table: pl.DataFrame, schema: pl.Schema) -> pl.DataFrame:
    """A column that was added after the file was saved is null."""
    absent = [pl.lit(None).alias(name) for name in schema if name not in table.columns]
    return table.with_columns(absent).select(schema.names()).cast(schema)
