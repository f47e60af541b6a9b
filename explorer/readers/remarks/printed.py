"""Parses a line of the remarks that clang, opt, lld and rustc print."""

import json
import re
from collections.abc import Iterator

from explorer.model.records import Frame, Inliner
from explorer.model.remarks.remark import Location, Remark
from explorer.readers.files import matches
from explorer.readers.remarks.yaml import Bytes

LONGEST_LINE_BYTES = 1 << 20
_MOST_SIGNS = 4

_WORDS = (
    r"' (?:is )?(?:not )?(?:inlined|AlwaysInline) into '|will not be inlined into "
    r"|Cost of inlining '"
)
# Text from a web page or a chat may have no-break spaces.
SIGN = re.compile(_WORDS.replace(" ", r"(?: |\xc2\xa0)").encode())
# What is left of a remark whose line was torn or wrapped, before or after those words.
# Each way starts at a fixed and rather rare character, which keeps the search of a long log quick.
PART = re.compile(
    SIGN.pattern + rb"|'(?<=remark: ')|\((?<!=\"\()cost=(?:always|never|-?\d++, thr)"
    rb"|=(?<=threshold=)-?\d++\)(?!\")|=(?:sample-profile-)?inline\]"
    rb"|vailable(?<=definition is unavailable)|callsite (?<= at callsite )"
)
_OTHER_PASS = re.compile(r" \[-Rpass(?:-analysis=[\w-]+|(?:-missed)?=(?![\w-]*inline)[\w-]+)\]$")
COLOUR = re.compile(r"\x1b\[[0-9;]*[mK]")
# What CI services, Docker, Ninja and MSBuild put before each line.
_STAMP = r"\d{4}-\d\d-\d\dT[\d:.]+Z?|\d\d:\d\d:\d\d[\d.]*|#\d+ [\d.]+|\[[^\]]{0,80}\]"
LOG_PREFIX = rf"(?>\s*+(?:(?:{_STAMP}) |\d+>))*+\s*+"
_LINE = re.compile(
    rf"{LOG_PREFIX}(?:(?:remark|note|(?:ld\.)?lld(?:-link)?): )?"
    r"(?:(?P<file>.{1,4096}?)(?::(?P<line>\d{1,9})(?::(?P<column>\d{1,9}))?:?"
    r"|\((?P<row>\d{1,9}),(?P<at>\d{1,9})\) ?:) )??"
    r"(?:remark: |inline \((?:success|missed)\): )?"
    r"(?P<message>'.*|Not inlining\..*|\S+ will not be inlined into .*?)"
)
_ENDING = re.compile(r"(?: \(hotness: (\d{1,18})\))?( \[-Rpass(?:-missed)?=[\w-]+\])?$")
_FIGURES = r"\((?:cost=(-?\d{1,10}), threshold=(-?\d{1,10})|cost=(?:always|never))\)"
_INLINED = re.compile(
    rf"'(.*)' inlined into '(.*?)'( to match profiling context)?(?: with {_FIGURES}|(?=: ))"
    r"(?:: (.+))?"
)
_REFUSED = re.compile(
    rf"'(.*)' not inlined into '(.*)' because (?:too costly to inline|it should never be inlined) "
    rf"{_FIGURES}(?:: (.+))?"
)
_OTHERS = {
    "NotInlined": re.compile(r"'(.*)' is not (?:inlined|AlwaysInline) into '(.*)': (.+)"),
    "NoDefinition": re.compile(
        r"(.+) will not be inlined into (.+) because its definition is unavailable()"
    ),
    "IncreaseCostInOtherContexts": re.compile(
        r"Not inlining\. Cost of inlining '(?>(.*)' increases the cost of inlining ')(.*)' "
        r"in other contexts()"
    ),
}
_FRAME = re.compile(r"(.*):(\d{1,10}):(\d{1,10})(?:\.(\d{1,10}))?")
_QUOTED_SOURCE = re.compile(rf"{LOG_PREFIX}(?:\d+ )?\| ")
# rustc's own JSON or Cargo's around it: an object a line, or as jq lays it out.
_JSON = re.compile(rf'{LOG_PREFIX}(?:(\[?\{{)|"[\w$]+": )')
_JSON_MESSAGE = re.compile(r'"message": *("(?>[^"\\]++|\\.)*+")')
_ESCAPED = re.compile(r"<U\+(00[0-9A-F]{2})>")


def remarks_in(line: bytes, *, is_ended: bool, is_tagged: bool) -> Iterator[Remark | None]:
    """The remarks in a line that has a PART of one, with None for each that is damaged.

    `is_ended` tells that a newline followed, and `is_tagged` that the log has clang's `[-Rpass`.
    """
    for text, has_end in _texts(PART, line, is_ended):
        if _QUOTED_SOURCE.match(text) or _OTHER_PASS.search(text[-80:]):
            continue
        ending = _ENDING.search(text[-80:])
        has_tag = bool(ending and ending[2])
        is_whole = has_tag or (
            (has_end or text.endswith(";")) and not (is_tagged and ": remark: " in text)
        )
        yield _parse(text.removesuffix(ending[0]), ending[1]) if is_whole and ending else None


def lines_with(sought: re.Pattern[bytes], data: Bytes) -> Iterator[tuple[int, str, bool]]:
    """The lines that have a match: each one's offset, text, and whether a newline ends it."""
    position = 0
    for sign in matches(sought, data):
        if sign.start() < position:
            continue
        start = max(data.rfind(b"\n", position, sign.start()) + 1, position)
        end = data.find(b"\n", sign.end())
        position = len(data) if end < 0 else end + 1
        if position - start > LONGEST_LINE_BYTES:
            yield start, "", False
        else:
            yield from ((start, *text) for text in _texts(sought, data[start:position], end >= 0))


def _texts(sought: re.Pattern[bytes], line: bytes, is_ended: bool) -> Iterator[tuple[str, bool]]:
    """The plain texts in a line that look like a remark, and whether each is known to be ended."""
    # Where logs were joined, any line may start with a byte-order mark.
    text = line.decode("utf-8-sig", errors="replace").replace("\xa0", " ").rstrip()
    # A progress bar draws itself over a line, and so may stand before or after a remark.
    *earlier, last = COLOUR.sub("", text).split("\r")
    for part, has_end in (*((part, True) for part in earlier), (last, is_ended)):
        if earlier and not sought.search(part.encode()):
            continue
        if opening := _JSON.match(part := part.rstrip()):
            is_whole = part.rstrip(",").endswith(("}", "}]") if opening[1] else '"')
            yield from ((message, True) for message in _json_messages(part, is_whole))
        else:
            yield part, has_end


def _json_messages(text: str, is_whole: bool) -> list[str]:
    """The remarks in the `message` keys of rustc's JSON, with "" for one that cannot be read.
    Other keys only repeat the message."""
    try:
        messages = [json.loads(quoted).rstrip() for quoted in _JSON_MESSAGE.findall(text)]
        remarks = [message for message in messages if SIGN.search(message.encode())]
    except ValueError:
        return [""]
    return ["" if "\n" in message else message for message in remarks] if is_whole else [""]


def parse_remark(line: str) -> Remark | None:
    """One whole remark, with or without its place."""
    return _parse(line, None)


def _parse(line: str, hotness: str | None) -> Remark | None:
    # Each sign is one more way to split the line, and trying them all must stay quick.
    found = _LINE.fullmatch(line) if len(SIGN.findall(line.encode())) <= _MOST_SIGNS else None
    if found is None:
        return None
    message = _ESCAPED.sub(lambda match: chr(int(match[1], 16)), found["message"])
    if "remark: " in message:  # Another compiler wrote into the middle of this line.
        return None
    message, has_chain, chain = message.partition(" at callsite ")
    if has_chain and not chain.endswith(";"):
        return None
    inliner, cost, threshold = Inliner.COST_MODEL, None, None
    if refused := _REFUSED.fullmatch(message):
        callee, caller, cost, threshold, reason = refused.groups()
        name = "NeverInline" if cost is None else "TooCostly"
    elif inlined := _INLINED.fullmatch(message):
        callee, caller, by_loader, cost, threshold, reason = inlined.groups()
        name = "AlwaysInline" if cost is None else "Inlined"
        inliner = Inliner.SAMPLE_LOADER if by_loader else inliner
    else:
        others = ((name, form.fullmatch(message)) for name, form in _OTHERS.items())
        name, other = next(((name, match) for name, match in others if match), ("", None))
        if other is None:
            return None
        callee, caller, reason = other.groups()
    links = map(_FRAME.fullmatch, chain[:-1].split(" @ "))
    frames = tuple(Frame(f[1], int(f[2]), int(f[3]), int(f[4] or 0)) for f in links if f)
    # Where clang cannot find the source, it prints the function's column. The chain has the call's.
    column = frames[0].column if frames else found["column"] or found["at"] or 0
    row = found["line"] or found["row"]
    has_place = found["file"] not in (None, "<unknown>", "<unknown file>")
    return Remark(
        name=name,
        inliner=inliner,
        inlined=name in ("Inlined", "AlwaysInline"),
        caller=caller,
        callee=callee,
        reason=reason or None,
        cost=None if cost is None else int(cost),
        threshold=None if threshold is None else int(threshold),
        location=Location(found["file"], int(row), int(column)) if has_place else None,
        chain=frames,
        hotness=None if hotness is None else int(hotness),
        caller_location=None,
        callee_location=None,
    )
