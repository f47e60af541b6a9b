"""Reads the Parquet file of decisions that `decisions -o` saves.

Its rows are the decisions. What else a build needs is in the file's key-value metadata.
"""

import base64
import io
import json
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

import msgspec
import polars as pl

from explorer.model.baseline_format import FORMAT_VERSION, HEADER_KEY, table_key, with_checksum
from explorer.model.errors import InputError, Notice
from explorer.model.schemas import CALLS, FUNCTIONS, JUDGEMENTS, UnitTables
from explorer.model.settings import Unit
from explorer.readers.files import mapped

# Real files take some 30 bytes a row.
MOST_ROWS_PER_BYTE, ANY_ROWS_UP_TO = 100, 10_000_000
_SAVE_ONE = "Save one with: inline-explorer decisions INPUT -o FILE.parquet"
_DAMAGE = (
    AttributeError,
    KeyError,
    TypeError,
    ValueError,
    OSError,
    RecursionError,
    pl.exceptions.PolarsError,
)


def read_baseline(path: Path, name: str, *, qualify: bool) -> list[UnitTables]:
    """Each saved unit's tables. With `qualify`, a unit's name starts with that of the file."""
    with mapped(path, name) as mapping:
        data = bytes(mapping)
    if with_checksum(data) != data:
        raise InputError(
            "this Parquet file is cut or damaged, or was changed since it was saved",
            place=name,
            next_step=_SAVE_ONE,
        )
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
    tables = [_in_schema(_table(part, name), schema) for part, schema in stored]
    by_unit = list(map(_by_unit, tables))
    named = {saved["unit"]["name"] for saved in header["units"]}
    if any(parts.keys() - named for parts in by_unit):
        raise ValueError("rows of no unit")
    left_out = tuple(map(renamed, _left_out(header)))
    for saved in header["units"]:
        unit = msgspec.convert(saved["unit"], Unit)
        judged, calls, functions = (
            parts.get(unit.name, table.clear()).with_columns(unit=pl.lit(renamed(unit.name)))
            for parts, table in zip(by_unit, tables, strict=True)
        )
        notices = msgspec.convert(saved["warnings"], tuple[Notice, ...])
        unit = replace(unit, name=renamed(unit.name), baseline=name)
        yield UnitTables(unit, notices, judged, calls, functions, left_out=left_out)


def _left_out(header: dict[str, Any]) -> list[str]:
    """The units that had failed to load. The first releases kept only their warnings."""
    if "left_out" in header:
        return msgspec.convert(header["left_out"], list[str])
    warnings = (notice for saved in header["units"] for notice in saved["warnings"])
    return [own["place"] for own in warnings if own["message"].startswith("this unit is left out")]


def _by_unit(table: pl.DataFrame) -> dict[str, pl.DataFrame]:
    """Each unit's rows, as slices: `partition_by` would copy all the text."""
    runs, start = defaultdict(list), 0
    for length, unit in table["unit"].rle().struct.unnest().iter_rows():
        runs[unit].append(table.slice(start, length))
        start += length
    return {unit: pl.concat(slices) for unit, slices in runs.items()}


def _table(data: bytes, name: str) -> pl.DataFrame:
    rows = pl.scan_parquet(io.BytesIO(data)).select(pl.len()).collect().item()
    if rows > (most := max(ANY_ROWS_UP_TO, MOST_ROWS_PER_BYTE * len(data))):
        raise InputError(
            f"it declares {rows:,} rows, and the limit for a file of its size is {most:,}",
            place=name,
            next_step=_SAVE_ONE,
        )
    return pl.read_parquet(io.BytesIO(data))


def _in_schema(table: pl.DataFrame, schema: pl.Schema) -> pl.DataFrame:
    """The table with the schema's columns. One that was added after it was saved is null."""
    absent = [pl.lit(None).alias(name) for name in schema if name not in table.columns]
    return table.with_columns(absent).select(schema.names()).cast(schema)
