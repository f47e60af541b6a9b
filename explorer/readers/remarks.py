"""Tells the forms of remarks apart, and reads any of them."""

import re
from enum import Enum, auto

from explorer.readers.remarks_bitstream import MAGIC, read_bitstream_remarks
from explorer.readers.remarks_text import SIGN, read_text_remarks
from explorer.readers.remarks_yaml import Bytes, RemarksRead, read_remarks

YAML_RECORD = re.compile(rb"--- !(?:Passed|Missed|Analysis\w*|Failure)\s+Pass:")


class Form(Enum):
    YAML = auto()
    BITSTREAM = auto()
    TEXT = auto()


def form_of(data: Bytes) -> Form | None:
    """In a build's log the first remark may come late, so the whole file is searched."""
    if data[: len(MAGIC)] == MAGIC:
        return Form.BITSTREAM
    if YAML_RECORD.search(data):
        return Form.YAML
    return Form.TEXT if SIGN.search(data) else None


def read_any_remarks(data: Bytes, name: str) -> tuple[Form, RemarksRead]:
    form = form_of(data) or Form.YAML
    readers = {Form.BITSTREAM: read_bitstream_remarks, Form.TEXT: read_text_remarks}
    return form, readers.get(form, read_remarks)(data, name)
