"""Scans LLVM's YAML optimisation records for the decisions of its inliners.

A general YAML parser is about a hundred times slower on these files, and it silently joins a cut
record to the next one. The scanner relies on the one-key-a-line form in which LLVM writes them.
"""

import mmap
import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

from explorer.model.errors import Notice
from explorer.model.records import Frame, Inliner
from explorer.model.remark import Location, Remark
from explorer.model.text import counted

Bytes = bytes | mmap.mmap

# -annotate-inline-phase puts the phase around the pass name: main-cgscc-inline.
INLINER_PASS = r"(?:[a-z]+-)*inline(?:r|-early)?"
_PASS = re.compile(rf"\nPass: +['\"]?({INLINER_PASS})['\"]? *\r?\n".encode())
_START = re.compile(rb"--- !(?:Passed|Missed|Analysis\w*|Failure) *\r?\n")
_END = re.compile(rb"\n\.\.\.[ \r]*(?:\n|\Z)")

_QUOTED = r"""'(?:[^']++|'')*+'|"(?:[^"\\]++|\\.)*+\""""
_SCALAR = rf"({_QUOTED}|[^\r\n]*+)"
_NUMBER = r"['\"]?(\d{1,18})['\"]?"
_LOCATION = (
    rf"DebugLoc: +\{{\s*File: +({_QUOTED}|[^,\r\n]*+),"
    rf"\s+Line: +{_NUMBER},\s+Column: +{_NUMBER}\s*\}}"
)
_HEADER_FIELD = re.compile(rf"\n(Name|Function|Hotness): +{_SCALAR}")
_HEADER_LOCATION = re.compile(rf"\n{_LOCATION}")
_ARGUMENT = re.compile(rf"- (Callee|Caller|Cost|Threshold|Reason): +{_SCALAR}(?:\s+{_LOCATION})?")
_CHAIN_FRAME = re.compile(
    rf"- String: +{_SCALAR}\s+- String: +[\"']:[\"']\s+- Line: +{_NUMBER}"
    rf"\s+- String: +[\"']:[\"']\s+- Column: +{_NUMBER}"
    rf"(?:\s+- String: +[\"']?\.[\"']?\s+- Disc: +{_NUMBER})?"
)
_FORCED_BY_ATTRIBUTE = "always inline attribute"

_ESCAPE = re.compile(r"\\(x[0-9a-fA-F]{2}|u[0-9a-fA-F]{4}|U[0-9a-fA-F]{8}|.)", re.DOTALL)
_ESCAPED = dict(zip("0abtnvfreN_LP", "\0\a\b\t\n\v\f\r\x1b\x85\xa0\u2028\u2029", strict=True))


@dataclass(frozen=True)
class RemarksRead:
    remarks: list[Remark]
    notices: list[Notice]


def read_remarks(data: Bytes, name: str) -> RemarksRead:
    """Every whole inlining record, and a notice if any record was cut short or malformed."""
    remarks: list[Remark] = []
    damaged: list[int] = []
    for start, inliner, text in _records(data):
        try:
            if text is None:
                damaged.append(start)
            elif remark := _parse(inliner, text):
                remarks.append(remark)
        except (KeyError, ValueError):
            damaged.append(start)
    last = data.rfind(b"--- !")
    if last >= 0 and last not in damaged[-1:] and not _END.search(data, last):
        damaged.append(last)
    return RemarksRead(remarks, [damage_notice(data, name, damaged)] if damaged else [])


def _records(data: Bytes) -> Iterator[tuple[int, Inliner, str | None]]:
    """Yields each inlining record with its offset; the text is None if its end is missing."""
    for match in _PASS.finditer(data):
        start = data.rfind(b"--- !", max(0, match.start() - 64), match.start())
        inliner = Inliner.SAMPLE_LOADER if b"sample-profile" in match[1] else Inliner.COST_MODEL
        following = _START.search(data, match.end())
        end = _END.search(data, match.end() - 1, following.start() if following else len(data))
        if start < 0 or end is None:
            yield (match.start() + 1 if start < 0 else start), inliner, None
        else:
            yield start, inliner, data[start : end.start() + 1].decode(errors="replace")


def _parse(inliner: Inliner, text: str) -> Remark | None:
    inlined = text.startswith("--- !Passed")
    if not inlined and not text.startswith("--- !Missed"):
        return None
    arguments_start = text.index("\nArgs:")
    header = dict(_HEADER_FIELD.findall(text, 0, arguments_start))
    arguments = {match[0]: match[1:] for match in _ARGUMENT.findall(text, arguments_start)}
    name = _scalar(header["Name"])
    if "Callee" not in arguments and name.startswith("InliningPrevented"):
        return None  # The ML inliner's note on itself names no call.
    callee = arguments["Callee"]
    caller = arguments.get("Caller") or (header["Function"], "", "", "")
    reason = _scalar(arguments["Reason"][0]) if "Reason" in arguments else None
    if reason is None and inlined and _FORCED_BY_ATTRIBUTE in text and "Cost" not in arguments:
        reason = _FORCED_BY_ATTRIBUTE  # LLVM 14 to 16 write it as a plain string.
    cost, threshold = (
        _integer(arguments[key][0]) if key in arguments else None for key in ("Cost", "Threshold")
    )
    if (cost is None) != (threshold is None) or (cost is None and name == "TooCostly"):
        raise ValueError("a cost and a threshold come together")
    location = _HEADER_LOCATION.search(text, 0, arguments_start)
    return Remark(
        name=name,
        inliner=inliner,
        inlined=inlined,
        caller=_scalar(caller[0]),
        callee=_scalar(callee[0]),
        reason=reason,
        cost=cost,
        threshold=threshold,
        location=_location(*location.groups()) if location else None,
        chain=_chain(text) if inlined else (),
        hotness=_integer(header["Hotness"]) if "Hotness" in header else None,
        caller_location=_location(*caller[1:]),
        callee_location=_location(*callee[1:]),
    )


def _chain(text: str) -> tuple[Frame, ...]:
    start = text.find(" at callsite ")
    if start < 0:
        return ()
    return tuple(
        Frame(_scalar(function), int(offset), int(column), int(discriminator or 0))
        for function, offset, column, discriminator in _CHAIN_FRAME.findall(text, start)
    )


def _location(file: str, line: str, column: str) -> Location | None:
    return Location(_scalar(file), int(line), int(column)) if line else None


def _integer(raw: str) -> int:
    """A number, saturated to fit a table's column: profile counts are unsigned."""
    return max(-(2**63), min(int(_scalar(raw)), 2**63 - 1))


@lru_cache(maxsize=1 << 14)
def _scalar(raw: str) -> str:
    if raw.startswith("'"):
        return raw[1:-1].replace("''", "'")
    if raw.startswith('"'):
        return _ESCAPE.sub(_unescape, raw[1:-1])
    return raw.rstrip(" \t")


def _unescape(match: re.Match[str]) -> str:
    code = match[1]
    if len(code) == 1:
        return _ESCAPED.get(code, code)
    point = int(code[1:], 16)
    return "\ufffd" if 0xD800 <= point <= 0xDFFF or point > 0x10FFFF else chr(point)


def damage_notice(data: Bytes, name: str, offsets: list[int]) -> Notice:
    step = 1 << 24
    first = offsets[0]
    line = 1 + sum(data[at : min(at + step, first)].count(b"\n") for at in range(0, first, step))
    return Notice(
        f"{name}:{line}",
        f"skipped {counted(len(offsets), 'cut or malformed record')}, from here on; "
        "every whole record was loaded",
        "A compiler that is killed leaves such a file. Compile again for the missing decisions.",
    )
