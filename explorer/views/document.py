"""The toolkit-free document model: toned spans of text, in lines, tables and panels."""

from dataclasses import dataclass
from enum import Enum, auto

from explorer.model.text import printable


class Tone(Enum):
    PLAIN = auto()
    STRONG = auto()
    MUTED = auto()
    CODE = auto()
    INLINED = auto()
    PARTLY = auto()
    REFUSED = auto()
    WARNING = auto()


@dataclass(frozen=True)
class Span:
    """Text that any renderer can show as it is: control characters are spelled out here, once."""

    text: str
    tone: Tone = Tone.PLAIN

    def __post_init__(self) -> None:
        object.__setattr__(self, "text", printable(self.text))


Line = tuple[Span, ...]


def line(text: str, tone: Tone = Tone.PLAIN) -> Line:
    return (Span(text, tone),)


def plain_text(spans: Line) -> str:
    return "".join(span.text for span in spans)


@dataclass(frozen=True)
class Column:
    title: str
    right: bool = False
    least: int | None = None
    """The width to which it may shrink where room is short."""
    keep_end: bool = False
    """It shrinks from the left."""
    optional: bool = False
    """It is left out where shrinking is not enough."""


@dataclass(frozen=True)
class Table:
    columns: tuple[Column, ...]
    rows: tuple[tuple[Line, ...], ...]


@dataclass(frozen=True)
class Entry:
    text: Line
    figure: Line = ()
    is_excerpt: bool = False
    """Where room is short it is cut off, and not wrapped."""
    changes: tuple[str, ...] = ()
    """The changes of the tested fix that this entry spells out, for a front end to apply."""
    heads_patch: bool = False
    """It gives the place of a patch, and does not spell its `changes`."""


@dataclass(frozen=True)
class Section:
    label: str
    entries: tuple[Entry, ...]


@dataclass(frozen=True)
class Panel:
    """A titled box with a one-sentence answer, followed by sections of evidence."""

    title: Line
    place: Line
    answer: tuple[Line, ...]
    sections: tuple[Section, ...]


Block = Line | Table | Panel
"""An empty line stands between paragraphs."""
