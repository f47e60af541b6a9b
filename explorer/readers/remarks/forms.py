"""Tells YAML, bitstream and printed remarks apart, and reads any of them."""

import re
from enum import Enum, auto

from explorer.model.errors import Notice
from explorer.model.remarks.columns import RemarkColumns
from explorer.model.remarks.remark import BITSTREAM_MAGIC
from explorer.readers.files import matches
from explorer.readers.remarks.yaml import Bytes, Part, Tabulator, read_remark_columns, read_span

YAML_RECORD = re.compile(
    rb"---(?: |\xc2\xa0)!(?:Passed|Missed|Analysis\w*+|Failure)"
    rb"(?>\s|\xc2\xa0|#[^\n]{0,200}+)++(?:Pass|Name|DebugLoc|Function|Args):"
)


class Form(Enum):
    YAML = auto()
    BITSTREAM = auto()
    TEXT = auto()


def starts_with_a_remark(data: Bytes) -> bool:
    return data[: len(BITSTREAM_MAGIC)] == BITSTREAM_MAGIC or bool(YAML_RECORD.match(data))


def form_of(data: Bytes) -> Form | None:
    """The format of the remarks, or None. All the data is searched: in a log they may come late."""
    if data[: len(BITSTREAM_MAGIC)] == BITSTREAM_MAGIC:
        return Form.BITSTREAM
    if any(matches(YAML_RECORD, data)):
        return Form.YAML
    from explorer.readers.remarks.printed import SIGN

    return Form.TEXT if any(matches(SIGN, data)) else None


def read_span_of(form: Form, data: Bytes, start: int, end: int) -> Part:
    """A part of a YAML file or a log. Parts that meet hold each remark once."""
    if form is Form.YAML:
        return read_span(data, start, end)
    from explorer.readers.remarks import build_log

    return build_log.read_span(data, start, end)


def add_remarks(into: Tabulator, data: Bytes, name: str) -> tuple[Form, list[Notice]]:
    """Adds a file's remarks to those of other files."""
    if YAML_RECORD.match(data):
        return Form.YAML, read_remark_columns(data, name, into)[1]
    form, columns, notices = read_any_remarks(data, name)
    into.columns.extend(columns)
    return form, notices


def read_any_remarks(data: Bytes, name: str) -> tuple[Form, RemarkColumns, list[Notice]]:
    form = form_of(data) or Form.YAML
    if form is Form.YAML:
        return form, *read_remark_columns(data, name)
    from explorer.readers.remarks.bitstream import read_bitstream_remarks
    from explorer.readers.remarks.build_log import read_text_remarks

    return form, *(read_text_remarks if form is Form.TEXT else read_bitstream_remarks)(data, name)
