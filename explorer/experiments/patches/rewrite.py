"""`Rewrite`: one way to write an edit as replacements of text; and `NoPatch`, why there is none."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple


class Splice(NamedTuple):
    """Replaces the bytes from `start` to `end`. Text is Latin-1, so that offsets are in bytes."""

    file: str
    start: int
    end: int
    text: str


@dataclass(frozen=True)
class Rewrite:
    splices: tuple[Splice, ...]
    advice: str | None = None
    """The edit in words, where the source calls for other words than a remedy could know."""
    caveat: str = ""
    """What else it does, or what it rests on."""
    is_for_clang: bool = False
    """GCC would warn of it."""
    drops_symbol: bool = False
    """Other files can no longer call the function."""
    may_break_others: bool = False
    """And a header offers it to them."""
    lines: range = range(0)
    """For an attribute on a statement, that statement's lines. It reaches all of their calls."""


class NoPatch(Exception):
    """The source cannot have this edit. The message is a sentence that says why."""


class OnlyByHand(NoPatch):
    """A person could make this edit, but we cannot write it."""


def spliced(text: str, splices: Iterable[Splice]) -> str:
    """The text with the splices made. Insertions at one place keep their order, but for a
    standard attribute, which must come first."""
    pieces, done = [], 0
    for splice in sorted(dict.fromkeys(splices), key=lambda own: (*own[1:3], own.text[:2] != "[[")):
        if splice.start < done:
            raise OnlyByHand("Two of the edits change the same text.")
        pieces += [text[done : splice.start], splice.text]
        done = splice.end
    return "".join((*pieces, text[done:]))
