"""Reads remarks files into columns, without Polars, so that a worker can."""

from array import array
from collections.abc import Sequence
from contextlib import suppress
from itertools import chain, compress
from pathlib import Path
from typing import NamedTuple

from explorer.engine.recorded.source_functions import (
    definitions_in,
    holding_functions,
    undone_refusals,
)
from explorer.model.errors import InputError, Notice
from explorer.model.records import Inliner
from explorer.model.remarks.columns import RemarkColumns
from explorer.model.remarks.remark import Location
from explorer.model.settings import ProfileUse
from explorer.readers.files import mapped
from explorer.readers.remarks.forms import (
    Form,
    form_of,
    read_any_remarks,
    read_span_of,
    starts_with_a_remark,
)
from explorer.readers.remarks.yaml import Part, joined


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
    every = Scan([], RemarkColumns(), array("i"), [], array("i"), [], [])
    for path, name in files:
        with suppress(InputError), mapped(path, name) as data:
            if starts_with_a_remark(data):
                _append(every, with_source_functions(name, *read_any_remarks(data, name)))
    return every


def _append(every: Scan, more: Scan) -> None:
    every.undone.extend(row + len(every.holders) for row in more.undone)
    every.remarks.extend(more.remarks)
    symbols = list(map(every.remarks.symbols.__getitem__, more.remarks.symbols))
    every.holders.extend(map(symbols.__getitem__, more.holders))
    every.functions.extend(map(symbols.__getitem__, more.functions))
    every.have_bodies.extend(more.have_bodies)
    every.starts.extend(more.starts)
    every.files.extend(more.files)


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
    definitions = definitions_in(remarks)
    holders = holding_functions(remarks, definitions)
    named = chain.from_iterable(zip(remarks.caller, remarks.callee, strict=True))
    functions = array("i", dict.fromkeys(named))
    has_body = [outcome.name != "NoDefinition" for outcome in remarks.outcomes].__getitem__
    with_bodies = {*remarks.caller, *compress(remarks.callee, map(has_body, remarks.outcome))}
    has_locations = any(map(list(remarks.locations).__getitem__, remarks.location))
    file = ScannedFile(
        name, form, notices, len(holders), len(functions), _profile(remarks), has_locations
    )
    return Scan(
        [file],
        remarks,
        holders,
        undone_refusals(remarks, holders),
        functions,
        list(map(with_bodies.__contains__, functions)),
        list(map(definitions.get, functions)),
    )


def _profile(remarks: RemarkColumns) -> ProfileUse | None:
    # A pool may hold a value of a record that then proved to be damaged.
    by_loader = [outcome.inliner is Inliner.SAMPLE_LOADER for outcome in remarks.outcomes]
    if any(by_loader) and any(map(by_loader.__getitem__, remarks.outcome)):
        return ProfileUse.SAMPLE
    has_counts = remarks.hotness.count(remarks.counts.get(None, -1)) < len(remarks.hotness)
    return ProfileUse.INSTRUMENTATION if has_counts else None
