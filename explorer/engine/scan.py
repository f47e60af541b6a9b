"""Reads a remarks file into columns. It needs only the standard library, so a worker can do it."""

from array import array
from pathlib import Path
from typing import NamedTuple

from explorer.engine.holders import definitions_in, holding_functions, undone_refusals
from explorer.model.errors import Notice
from explorer.model.remark import Location
from explorer.model.remark_columns import RemarkColumns
from explorer.readers.files import mapped
from explorer.readers.remarks import Form, read_any_remarks


class Scan(NamedTuple):
    form: Form
    notices: list[Notice]
    remarks: RemarkColumns
    definitions: dict[int, Location]
    holders: "array[int]"
    undone: list[int]


def scan(path: Path, name: str) -> Scan:
    with mapped(path, name) as data:
        form, remarks, notices = read_any_remarks(data, name)
    definitions = definitions_in(remarks)
    holders = holding_functions(remarks, definitions)
    return Scan(form, notices, remarks, definitions, holders, undone_refusals(remarks, holders))
