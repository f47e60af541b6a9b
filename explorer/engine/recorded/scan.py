"""Reads a remarks file into columns, with the standard library only, so that a worker can."""

from array import array
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from explorer.engine.recorded.source_functions import (
    definitions_in,
    holding_functions,
    undone_refusals,
)
from explorer.model.errors import Notice
from explorer.model.remarks.columns import RemarkColumns
from explorer.model.remarks.remark import Location
from explorer.readers.files import mapped
from explorer.readers.remarks.forms import Form, read_any_remarks
from explorer.readers.remarks.yaml import Part, joined, read_span


class Scan(NamedTuple):
    """A file's remarks, with each call's source function and the refusals that were undone."""

    form: Form
    notices: list[Notice]
    remarks: RemarkColumns
    definitions: dict[int, Location]
    holders: "array[int]"
    undone: list[int]


def scan(path: Path, name: str) -> Scan:
    with mapped(path, name) as data:
        return with_source_functions(*read_any_remarks(data, name))


def read_part(path: Path, name: str, span: tuple[int, int]) -> Part:
    with mapped(path, name) as data:
        return read_span(data, *span)


def scan_of_parts(path: Path, name: str, parts: Sequence[Part]) -> Scan:
    with mapped(path, name) as data:
        return with_source_functions(Form.YAML, *joined(data, name, parts))


def with_source_functions(form: Form, remarks: RemarkColumns, notices: list[Notice]) -> Scan:
    definitions = definitions_in(remarks)
    holders = holding_functions(remarks, definitions)
    return Scan(form, notices, remarks, definitions, holders, undone_refusals(remarks, holders))
