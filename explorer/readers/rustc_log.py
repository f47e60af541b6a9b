"""Reads what one run of rustc printed: the remarks of both of LLVM's stages, and frame sizes.

Before LTO, rustc prints each distinct remark once, as JSON. During LTO, LLVM's threads print
theirs piece by piece, so the place and the message of one remark can end up lines apart.
"""

import json
import re
from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from explorer.model.remarks.remark import Location, Remark
from explorer.readers.remarks.printed import parse_remark

_JSON = re.compile(r'\{"\$message_type":.*\n')
_NOTE = re.compile(
    r'"message":("[^"\n]*? (?:inline|prologepilog) \(\w+\): (?:[^"\\]++|\\.)*+"),"code":null'
)
_FRAME = re.compile(r"prologepilog \(analysis\): (\d+) stack bytes in function '(.+)'")
_NAME, _REASON = r"'[^'\n]+'", r"[a-z][a-z -]*"
_PIECE = re.compile(
    rf"(?P<start>remark)|(?P<end>\n)"
    rf"|(?P<message>{_NAME} inlined into {_NAME} with \([^)\n]*\)"
    rf"(?:(?:: {_REASON})? at callsite .*?:\d+:\d+(?:\.\d+)?;)?"
    rf"|{_NAME} not inlined into {_NAME} because [a-z ]+\([^)\n]*\)"
    rf"|{_NAME} is not inlined into {_NAME})(?:: (?P<reason>{_REASON}))?"
    rf"|(?P<file>(?:(?!remark: )[^:'\n])*+):(?P<line>\d{{1,9}}):(?P<column>\d{{1,5}})"
    rf"|[\w$.]+|."
)
_MOST_PLACES, _JUST_USED = 64, 4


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
    unfinished, position = 0, max(text.find("remark"), 0)
    waiting: list[Location] = []
    used: list[Location] = []
    place_ends = 0
    while piece := _PIECE.match(text, position):
        position = piece.end()
        if piece["start"]:
            unfinished += 1
        elif piece["end"] and (unfinished := max(unfinished - 1, 0)) == 0:
            waiting, used = [], []
        elif piece["line"]:
            place = Location(piece["file"].strip(), int(piece["line"]), int(piece["column"]))
            waiting, place_ends = [*waiting[-_MOST_PLACES:], place], position
        elif message := piece["message"]:
            if (reason := piece["reason"]) and unfinished > 1:
                reason = next((known for known in reasons if reason.startswith(known)), reason)
                position = piece.start("reason") + len(reason)
            message += f": {reason}" if reason else ""
            if len(waiting) == 1 and not used:
                yield "{}:{}:{}: ".format(*waiting[0]) + message, ()
            else:
                yield message, (*reversed(waiting), *reversed(used))
            if waiting and piece.start() == place_ends + len(": "):
                used = [*used[-_JUST_USED:], waiting.pop()]
