"""Writes records as JSON and CSV."""

import csv
import io
import json
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import fields
from typing import Any

from explorer.model.text import printable

_FORMULA_STARTS = ("=", "+", "-", "@")


def as_mapping(record: Any) -> dict[str, object]:
    return {field.name: getattr(record, field.name) for field in fields(record)}


def keys_of(record: type) -> list[str]:
    """The names of a dataclass's fields, which are its JSON keys and CSV columns."""
    return [field.name for field in fields(record)]


def to_json(value: object) -> str:
    """JSON in ASCII, so that no name can carry a terminal escape. A list has one item a line."""
    if isinstance(value, list) and value:
        return "[\n" + ",\n".join(json.dumps(item, default=as_mapping) for item in value) + "\n]\n"
    return json.dumps(value, default=as_mapping, indent=2) + "\n"


def to_csv(keys: Sequence[str], rows: Iterable[Mapping[str, object]]) -> str:
    output = io.StringIO()
    writer = csv.writer(output, lineterminator="\n")
    writer.writerow(keys)
    writer.writerows([_cell(row[key]) for key in keys] for row in rows)
    return output.getvalue()


def _cell(value: object) -> str:
    """One CSV cell. Nested values are JSON, and text that looks like a formula gets a quote."""
    if value is None:
        return ""
    if isinstance(value, str):
        return ("'" if value.lstrip().startswith(_FORMULA_STARTS) else "") + printable(value)
    return json.dumps(value, default=as_mapping)
