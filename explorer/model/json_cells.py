"""Keeps a small record in one cell of a table, as JSON."""

from typing import TypeVar

import msgspec

Record = TypeVar("Record")


def to_cell(record: object | None) -> str | None:
    return None if record is None else msgspec.json.encode(record).decode()


def from_cell(cell: str | None, shape: type[Record]) -> Record | None:
    """The record, or None for a null and for one that a later release saved in another shape."""
    try:
        return None if cell is None else msgspec.json.decode(cell, type=shape)
    except msgspec.DecodeError:
        return None
