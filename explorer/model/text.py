"""Escapes text from an input so that it is safe to show, and words counts and names."""

import re
from pathlib import PurePath

# C0 and C1 controls, line separators, bidirectional overrides, and what XML or UTF-8 cannot hold.
_UNPRINTABLE = re.compile(
    "[\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]"
)
_UNIT = re.compile(r"(.*?)((?: \[.*\])?(?: \(link\))?)", re.DOTALL)


def printable(text: str) -> str:
    """One line of text, with every control character spelled as a backslash escape."""
    return _UNPRINTABLE.sub(lambda match: match[0].encode("unicode_escape").decode(), text)


def short_unit(name: str) -> str:
    """A unit's name without its source's folders. One of several for a source keeps its object."""
    found = _UNIT.fullmatch(name)
    return PurePath(found[1]).name + found[2] if found else name


def counted(count: int, noun: str, plural: str | None = None) -> str:
    """A count with its noun: `1 call`, `1,200 calls`."""
    return f"{count:,} {noun if count == 1 else plural or noun + 's'}"
