"""Reads LLVM's bitstream remarks."""

import re
from collections.abc import Iterator, Sequence

from explorer.model.errors import InputError
from explorer.model.records import Frame, Inliner
from explorer.model.remark import Location, Remark
from explorer.readers import bitstream
from explorer.readers.remarks_yaml import INLINER_PASS, Bytes, RemarksRead

MAGIC = b"RMRK"

_BLOCK_INFO, _META, _REMARK = 0, 8, 9
_STRINGS, _HEADER, _LOCATION, _HOTNESS, _PLACED_ARGUMENT, _ARGUMENT = 3, 5, 6, 7, 8, 9
_PASSED, _MISSED = 1, 2
_AS_YAML = "Compile again with -fsave-optimization-record=yaml, of which a cut file can be read."

_Argument = tuple[str, str, Location | None]


def read_bitstream_remarks(data: Bytes, name: str) -> RemarksRead:
    """The names stand in a table at the end, so nothing of a cut file can be read."""
    try:
        return RemarksRead(list(_remarks(bytes(data), name)), [])
    except bitstream.BitstreamError as error:
        where = f" at byte {error.offset}"
    except (IndexError, KeyError, TypeError, ValueError):
        where = ""
    raise InputError(f"the bitstream is cut or damaged{where}", place=name, next_step=_AS_YAML)


def _remarks(data: bytes, name: str) -> Iterator[Remark]:
    blocks = list(bitstream.top_blocks(data))
    shared = bitstream.shared_abbreviations(data, [b for b in blocks if b.id == _BLOCK_INFO])
    tables = [
        bytes(record.operands)
        for block in blocks
        if block.id == _META
        for record in bitstream.records(data, block, shared.get(_META, ()))
        if record.code == _STRINGS
    ]
    if not tables:
        raise InputError(
            "these remarks lack their names: the file is cut, or an LLVM before 22 kept them in "
            "the object file",
            place=name,
            next_step=_AS_YAML,
        )
    strings = tables[-1].decode(errors="replace").split("\0")
    passes = {at for at, text in enumerate(strings) if re.fullmatch(INLINER_PASS, text[:80])}
    for block in blocks:
        if block.id == _REMARK:
            records = bitstream.records(data, block, shared.get(_REMARK, ()))
            header = next(records, bitstream.Record(0, []))
            kind, _, pass_name, _ = header.operands
            is_decision = header.code == _HEADER and kind in (_PASSED, _MISSED)
            if is_decision and pass_name in passes:
                yield from _remark(header.operands, records, strings)


def _remark(
    header: Sequence[int], records: Iterator[bitstream.Record], strings: Sequence[str]
) -> Iterator[Remark]:
    def place(operands: Sequence[int]) -> Location | None:
        return Location(strings[operands[0]], *map(_number, operands[1:])) if operands else None

    location, hotness, arguments = None, None, []
    for record in records:
        if record.code == _LOCATION:
            location = place(record.operands)
        elif record.code == _HOTNESS:
            hotness = _number(record.operands[0])
        elif record.code in (_ARGUMENT, _PLACED_ARGUMENT):
            key, value, *rest = record.operands
            arguments.append((strings[key], strings[value], place(rest)))
    named = {key: (value, at) for key, value, at in arguments}
    if "Callee" not in named:
        return
    caller, caller_location = named.get("Caller") or (strings[header[3]], None)
    cost, threshold = (_number(named[k][0]) if k in named else None for k in ("Cost", "Threshold"))
    is_loader = "sample-profile" in strings[header[2]]
    yield Remark(
        name=strings[header[1]],
        inliner=Inliner.SAMPLE_LOADER if is_loader else Inliner.COST_MODEL,
        inlined=header[0] == _PASSED,
        caller=caller,
        callee=named["Callee"][0],
        reason=named["Reason"][0] if "Reason" in named else None,
        cost=cost if threshold is not None else None,
        threshold=threshold if cost is not None else None,
        location=location,
        chain=tuple(_chain(arguments)),
        hotness=hotness,
        caller_location=caller_location,
        callee_location=named["Callee"][1],
    )


def _chain(arguments: Sequence[_Argument]) -> Iterator[Frame]:
    """A frame is its function, a colon, a line, a colon, a column, and perhaps a discriminator."""
    for at, (key, value, _) in enumerate(arguments):
        if key == "Line":
            after = arguments[at + 4 : at + 5]
            discriminator = _number(after[0][1]) if after and after[0][0] == "Disc" else 0
            column = _number(arguments[at + 2][1])
            yield Frame(arguments[at - 2][1], _number(value), column, discriminator)


def _number(value: int | str) -> int:
    return max(-(2**63), min(int(value), 2**63 - 1))
