"""A graph as it is shown: boxes, arrows and a caption, and the look of each kind of arrow."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import Enum

from explorer.analysis.names.symbols import name_of
from explorer.model.records import Verdict
from explorer.views import wording


class Colour(Enum):
    """A colour's values on light and on dark backgrounds. No two have the same light value."""

    PAPER = "#ffffff", "#111111"
    INK = "#1f2328", "#e6edf3"
    FAINT = "#656d76", "#9198a1"
    QUIET = "#afb8c1", "#59636e"
    BORDER = "#8c959f", "#6e7681"
    INLINED = "#1a7f37", "#57c168"
    PARTLY = "#9a6700", "#e3b341"
    REFUSED = "#cf222e", "#ff7b72"
    FOCUS = "#0969da", "#58a6ff"
    FOCUS_FILL = "#ddf4ff", "#12304f"
    COOL = "#f6f8fa", "#21262d"
    MILD = "#fff6e5", "#33291c"
    WARM = "#ffe7c2", "#49351b"
    HOT = "#ffd29e", "#63401a"

    @property
    def light(self) -> str:
        return self.value[0]

    @property
    def dark(self) -> str:
        return self.value[1]


@dataclass(frozen=True)
class Look:
    """An arrow's style. Line and head, in Graphviz's names, tell kinds apart without colour."""

    words: str
    colour: Colour
    line: str
    head: str


INLINED = Look(wording.VERDICT_WORDS[Verdict.INLINED], Colour.INLINED, "solid", "normal")
PARTLY = Look(wording.VERDICT_WORDS[Verdict.PARTLY], Colour.PARTLY, "double", "odiamond")
REFUSED = Look(wording.VERDICT_WORDS[Verdict.NOT_INLINED], Colour.REFUSED, "dashed", "tee")
INDIRECT = Look("indirect", Colour.FAINT, "dotted", "onormal")
UNJUDGED = Look(wording.VERDICT_WORDS[Verdict.NOT_CONSIDERED], Colour.FAINT, "dotted", "odot")
NO_BODY = Look("no definition", Colour.QUIET, "dashed", "vee")
LOOKS = {
    Verdict.INLINED: INLINED,
    Verdict.PARTLY: PARTLY,
    Verdict.NOT_INLINED: REFUSED,
    Verdict.NOT_CONSIDERED: UNJUDGED,
}
_LEGEND_ORDER = (INLINED, PARTLY, REFUSED, INDIRECT, UNJUDGED, NO_BODY)
_FILLS = (Colour.COOL, Colour.MILD, Colour.WARM, Colour.HOT)


@dataclass(frozen=True)
class Box:
    symbol: str
    note: str = ""
    heat: float = 0
    """From 0 to 1."""
    has_body: bool = True
    in_focus: bool = False
    namesakes: tuple[str, ...] = ()
    """The overloads or instances of a template that share it, if there are several."""
    module: str | None = None
    """The unit of a program that defines it."""

    @property
    def functions(self) -> tuple[str, ...]:
        return self.namesakes or (self.symbol,)

    @property
    def full_name(self) -> str:
        """The name that is true of all its functions."""
        name = name_of(self.symbol)
        return name.qualified if self.namesakes else name.full

    @property
    def label(self) -> tuple[str, str]:
        """Splits a name into its class or namespace and the rest, to be set on two lines."""
        name = name_of(self.symbol)
        scope, _, rest = name.short.partition("::") if len(name.path) > 1 else ("", "", "")
        return (f"{scope}::", rest) if scope and rest else ("", name.short)

    @property
    def fill(self) -> Colour:
        if self.in_focus:
            return Colour.FOCUS_FILL
        return _FILLS[min(int(self.heat * len(_FILLS)), len(_FILLS) - 1)]


@dataclass(frozen=True)
class Arrow:
    tail: int
    head: int
    """The positions of two boxes."""
    look: Look
    label: tuple[str, ...] = ()
    heat: float = 0
    sites: tuple[str, ...] = ()
    """The ids of the sites that it stands for, the one whose figures it shows first."""
    decision: int | None = None
    """The row of its decision, if it is one copy of its first site."""


@dataclass(frozen=True)
class Drawing:
    title: str
    build: str
    """The inputs, the settings and the compiler."""
    boxes: tuple[Box, ...]
    arrows: tuple[Arrow, ...]
    key: str
    """How to read the figures."""
    omissions: tuple[str, ...] = ()
    noun: tuple[str, str] = ("function", "functions")
    """What a box is."""

    @property
    def legend(self) -> list[Look]:
        used = dict.fromkeys(arrow.look for arrow in self.arrows)
        known = [look for look in _LEGEND_ORDER if look in used]
        return known + [look for look in used if look not in known]

    @property
    def notes(self) -> list[str]:
        left_out = [f"Left out: {'; '.join(self.omissions)}."] if self.omissions else []
        return [self.key if self.arrows else "There is no call to draw.", *left_out]


def heats(counts: Iterable[float]) -> list[float]:
    """Scales counts to 0..1 by their square root, so that warm calls stand out from cold ones."""
    counts = list(counts)
    largest = max(counts, default=0)
    return [(count / largest) ** 0.5 if largest else 0 for count in counts]
