"""Reads LLVM's bitstream remarks."""

import re
from collections.abc import Iterator, Sequence

from explorer.ir.bitcode import bitstream
from explorer.model.errors import InputError, Notice
from explorer.model.records import Frame, Inliner
from explorer.model.remarks.columns import RemarkColumns
from explorer.model.remarks.remark import BITSTREAM_MAGIC, Location, Remark
from explorer.readers.remarks.yaml import Bytes
from explorer.readers.remarks.yaml_pieces import INLINER_PASS
from explorer.readers.unpacking import most_unpacked

_BLOCK_INFO, _META, _REMARK = 0, 8, 9
_STRINGS, _HEADER, _LOCATION, _HOTNESS, _PLACED_ARGUMENT, _ARGUMENT = 3, 5, 6, 7, 8, 9
_PASSED, _MISSED = 1, 2
_AS_YAML = "Compile again with -fsave-optimization-record=yaml, of which a cut file can be read."

_Argument = tuple[str, str, Location | None]


def read_bitstream_remarks(data: Bytes, name: str) -> tuple[RemarkColumns, list[Notice]]:
    """The inlining remarks of a bitstream. A cut one is an error, since its names come last."""
    try:
        return RemarkColumns.of(
            _within_limit(_concatenated_remarks(bytes(data), name), len(data), name)
        ), []
    except bitstream.BitstreamError as error:
        what = str(error)
    except (IndexError, KeyError, TypeError, ValueError):
        what = "is cut or damaged"
    raise InputError(f"the bitstream {what}", place=name, next_step=_AS_YAML)


def _within_limit(remarks: Iterator[Remark], file_bytes: int, name: str) -> Iterator[Remark]:
    """Passes the remarks on, and raises InputError once their names exceed the size limit.
    A name is stored once, but a table spells it out in each row."""
    left = most = most_unpacked(file_bytes)
    for remark in remarks:
        places = (remark.location, remark.caller_location, remark.callee_location)
        left -= sum(map(len, (remark.name, remark.caller, remark.callee, remark.reason or "")))
        left -= sum(len(frame.function) for frame in remark.chain)
        left -= sum(len(place.file) for place in places if place)
        if left < 0:
            raise InputError(
                f"its remarks hold more than {most >> 20:,} MiB, the limit for a file of its size",
                place=name,
                next_step=_AS_YAML,
            )
        yield remark


def _concatenated_remarks(data: bytes, name: str) -> Iterator[Remark]:
    """The remarks of one or more concatenated bitstreams, each with its own string table."""
    start = 0
    while True:
        blocks = list(bitstream.top_blocks(data, start))
        yield from _remarks(data, blocks, name)
        start = blocks[-1].end // 8
        if not data.startswith(BITSTREAM_MAGIC, start):
            break
    if data[start:].strip(b"\0\r\n"):
        raise bitstream.BitstreamError(start)


def _remarks(data: bytes, blocks: Sequence[bitstream.Block], name: str) -> Iterator[Remark]:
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
    is_inliner = re.compile(INLINER_PASS).fullmatch
    passes = {at for at, text in enumerate(strings) if len(text) <= 80 and is_inliner(text)}
    for block in blocks:
        if block.id == _REMARK:
            records = bitstream.records(data, block, shared.get(_REMARK, ()))
            header = next(records, bitstream.Record(0, []))
            if header.code != _HEADER or len(header.operands) != 4:
                raise bitstream.BitstreamError(block.start // 8)
            kind, _, pass_name, _ = header.operands
            if kind in (_PASSED, _MISSED) and pass_name in passes:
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
    """The inline chain in a remark's arguments, as `function:line:column[.discriminator]`."""
    for at, (key, value, _) in enumerate(arguments):
        if key == "Line":
            after = arguments[at + 4 : at + 5]
            discriminator = _number(after[0][1]) if after and after[0][0] == "Disc" else 0
            column = _number(arguments[at + 2][1])
            yield Frame(arguments[at - 2][1], _number(value), column, discriminator)


def _number(value: int | str) -> int:
    return max(-(2**63), min(int(value), 2**63 - 1))
