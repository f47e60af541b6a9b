"""Reads remarks files into columns, without Polars, so that a worker can."""

from array import array
from collections.abc import Sequence
from contextlib import suppress
from itertools import chain, compress
from pathlib import Path
from typing import NamedTuple

from explorer.engine.recorded.source_functions import (
    Pooled,
    definitions_in,
    holding_functions,
    undone_refusals,
)
from explorer.model.errors import InputError, Notice
from explorer.model.remarks.columns import RemarkColumns
from explorer.model.remarks.remark import Location
from explorer.model.settings import ProfileUse
from explorer.readers.files import mapped
from explorer.readers.remarks.forms import (
    Form,
    add_remarks,
    form_of,
    read_any_remarks,
    read_span_of,
    starts_with_a_remark,
)
from explorer.readers.remarks.yaml import Part, Tabulator, joined


class ScannedFile(NamedTuple):
    name: str
    form: Form
    notices: list[Notice]
    remarks: int
    functions: int
    profile: ProfileUse | None
    has_locations: bool


class Scan(NamedTuple):
    """Some files' remarks, with each call's source function and the refusals that were undone."""

    files: list[ScannedFile]
    remarks: RemarkColumns
    holders: "array[int]"
    undone: list[int]
    functions: "array[int]"
    """Each file's functions, in the order in which its remarks first name them."""
    have_bodies: list[bool]
    starts: list[Location | None]


def scan(path: Path, name: str) -> Scan:
    with mapped(path, name) as data:
        return with_source_functions(name, *read_any_remarks(data, name))


def scan_together(files: Sequence[tuple[Path, str]]) -> Scan:
    """One scan of those files that plainly are remarks and can be read. The others are left out."""
    tabulator, read = Tabulator(), []
    remarks = tabulator.columns
    for path, name in files:
        with suppress(InputError), mapped(path, name) as data:
            if starts_with_a_remark(data):
                read.append((name, *add_remarks(tabulator, data, name), len(remarks.caller)))
    every, pooled = _empty_scan(remarks), Pooled(remarks)
    for name, form, notices, end in read:
        _add_file(every, name, form, notices, remarks.between(len(every.holders), end), pooled)
    return every


def form_in(path: Path, name: str) -> str:
    """The name of the file's `Form`."""
    with mapped(path, name) as data:
        return (form_of(data) or Form.YAML).name


def read_part(path: Path, name: str, form: str, span: tuple[int, int]) -> Part:
    with mapped(path, name) as data:
        return read_span_of(Form[form], data, *span)


def scan_of_parts(path: Path, name: str, form: str, parts: Sequence[Part]) -> Scan:
    with mapped(path, name) as data:
        return with_source_functions(name, Form[form], *joined(data, name, parts))


def with_source_functions(
    name: str, form: Form, remarks: RemarkColumns, notices: list[Notice]
) -> Scan:
    found = _empty_scan(remarks)
    _add_file(found, name, form, notices, remarks, Pooled(remarks))
    return found


def _empty_scan(remarks: RemarkColumns) -> Scan:
    return Scan([], remarks, array("i"), [], array("i"), [], [])


def _add_file(
    to: Scan, name: str, form: Form, notices: list[Notice], own: RemarkColumns, pooled: Pooled
) -> None:
    """Adds what is inferred of the next file, whose rows are `own`."""
    definitions = definitions_in(own, pooled)
    holders = holding_functions(own, pooled, definitions)
    functions = dict.fromkeys(chain.from_iterable(zip(own.caller, own.callee, strict=True)))
    callees = compress(own.callee, map(pooled.has_body.__getitem__, own.outcome))
    with_bodies = {*own.caller, *callees}
    has_locations = any(map(pooled.locations.__getitem__, own.location))
    profile = _profile(own, pooled)
    to.files.append(
        ScannedFile(name, form, notices, len(holders), len(functions), profile, has_locations)
    )
    to.undone.extend(row + len(to.holders) for row in undone_refusals(own, pooled, holders))
    to.holders.extend(holders)
    to.functions.extend(functions)
    to.have_bodies.extend(map(with_bodies.__contains__, functions))
    to.starts.extend(map(definitions.get, functions))


def _profile(remarks: RemarkColumns, pooled: Pooled) -> ProfileUse | None:
    # A pool also holds other files' values, and those of records that proved to be damaged.
    if any(map(pooled.by_loader.__getitem__, remarks.outcome)):
        return ProfileUse.SAMPLE
    has_counts = remarks.hotness.count(remarks.counts.get(None, -1)) < len(remarks.hotness)
    return ProfileUse.INSTRUMENTATION if has_counts else None
