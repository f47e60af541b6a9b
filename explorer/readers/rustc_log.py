"""Reads what one run of rustc printed: the remarks of both of LLVM's stages, and frame sizes.

Before LTO, rustc prints each distinct remark once, as JSON. During LTO, LLVM's threads print
theirs piece by piece, so the place and the message of one remark can end up lines apart.
"""

import json
import re
from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import NamedTuple

from explorer.model.remarks.remark import Location, Remark
from explorer.readers.remarks.printed import parse_remark

_JSON = re.compile(r'\{"\$message_type":.*\n')
_NOTE = re.compile(
    r'"message":("[^"\n]*? (?:inline|prologepilog) \(\w+\): (?>[^"\\]++|\\.)*+"),"code":null'
)
_FRAME = re.compile(r"prologepilog \(analysis\): (\d+) stack bytes in function '(.+)'")
_NAME, _REASON = r"'[^'\n]+'", r"[a-z][a-z -]*"
_PIECE = re.compile(
    rf"(?P<start>remark)|(?P<end>\n)|:(?P<line>\d{{1,9}}):(?P<column>\d{{1,5}})"
    rf"|(?P<message>{_NAME} inlined into {_NAME} with \([^)\n]*\)"
    rf"(?:(?:: {_REASON})? at callsite .*?:\d+:\d+(?:\.\d+)?;)?"
    rf"|{_NAME} not inlined into {_NAME} because too costly to inline \([^)\n]*\))"
    rf"|(?P<refusal>{_NAME} (?:is )?not inlined into {_NAME}(?: because [a-z ]+\(cost=never\))?: )"
    rf"(?P<reason>{_REASON})"
)
_MOST_PLACES, _MOST_IF_TORN = 32, 4096


class Logged(NamedTuple):
    number: int
    """Its position in the log."""
    remark: Remark
    places: tuple[Location, ...] = ()
    """For a remark that was torn from its place: those that may be its own, likeliest first."""


@dataclass(frozen=True)
class RustcLog:
    """The distinct remarks of each stage, by caller. rustc does not say which unit made them."""

    compile: Mapping[str, Sequence[Logged]]
    link: Mapping[str, Sequence[Logged]]
    frames: Mapping[str, int]


def read_rustc_log(text: str, reasons: Collection[str]) -> RustcLog:
    """`reasons` are LLVM's known ones. In a torn line they tell where a reason ends."""
    notes = [json.loads(quoted) for quoted in _NOTE.findall(text)]
    frames: dict[str, int] = {}
    for found in filter(None, map(_FRAME.search, notes)):
        frames[found[2]] = max(int(found[1]), frames.get(found[2], 0))
    before = ((note, ()) for note in notes if " inline (" in note)
    during = _messages(_JSON.sub("", text), sorted(reasons, key=len, reverse=True))
    return RustcLog(_by_caller(before), _by_caller(during), frames)


def _by_caller(lines: Iterator[tuple[str, tuple[Location, ...]]]) -> dict[str, list[Logged]]:
    found = defaultdict(list)
    for number, (line, places) in enumerate(dict.fromkeys(lines)):
        if remark := parse_remark(line):
            found[remark.caller].append(Logged(number, remark, places))
    return dict(found)


def _messages(text: str, reasons: Sequence[str]) -> Iterator[tuple[str, tuple[Location, ...]]]:
    """Each remark as a whole line, or else its message and the places that may belong to it."""
    unfinished = position = place_ends = 0
    waiting: list[Location] = []
    used: list[Location] = []
    while piece := _PIECE.search(text, position):
        skipped, position = text[position : piece.start()], piece.end()
        if piece["start"]:
            unfinished += 1
        elif piece["end"]:
            if (unfinished := max(unfinished - 1, 0)) == 0:
                waiting, used = [], []
        elif piece["line"]:
            file = skipped.rpartition(": ")[2]
            waiting.append(Location(file, int(piece["line"]), int(piece["column"])))
            place_ends = position
        else:
            if (reason := piece["reason"]) and (unfinished > 1 or "remark" in reason):
                reason = next((known for known in reasons if reason.startswith(known)), reason)
                position = piece.start("reason") + len(reason)
            message = piece["message"] or f"{piece['refusal']}{reason}"
            is_adjacent = bool(waiting) and piece.start() == place_ends + len(": ")
            most = _MOST_PLACES if is_adjacent else _MOST_IF_TORN
            if len(waiting) == 1 and not used and waiting[0].file:
                yield "{}:{}:{}: ".format(*waiting[0]) + message, ()
            else:
                yield message, (*waiting[: -most - 1 : -1], *used[: -most - 1 : -1])
            used += [waiting.pop()] if is_adjacent else []


def read_warnings(log: bytes) -> list[str]:
    """The messages of rustc's own warnings, which it prints as lines of JSON."""
    found = []
    for line in re.findall(rb'(?m)^\{"\$message_type":"diagnostic".*"level":"warning".*', log):
        with suppress(ValueError):  # A remark of another thread may have torn it.
            found += [said["message"]] if (said := json.loads(line))["level"] == "warning" else []
    return found
