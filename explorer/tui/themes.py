"""The two themes, and the styles that the views' tones take in whichever theme is on."""

import os
from collections.abc import Iterable

from rich.console import Console
from rich.style import Style
from rich.text import Text
from textual.color import Color
from textual.content import Content
from textual.strip import Strip
from textual.theme import Theme

from explorer.render.terminal import Styles, text_of
from explorer.views.document import Line, Tone


def _theme(name: str, colours: dict[str, str], *, dark: bool) -> Theme:
    inks = ("primary", "secondary", "accent", "success", "warning", "error")
    variables = {f"text-{ink}": colours[ink] for ink in inks}
    return Theme(name, **colours, dark=dark, variables=variables)  # type: ignore[arg-type]


DARK = _theme(
    "explorer-dark",
    {
        "primary": "#6cb2f7",
        "secondary": "#62d0d3",
        "accent": "#c9a0f5",
        "success": "#6fcf8b",
        "warning": "#efbd5f",
        "error": "#f7837d",
        "foreground": "#dde2ea",
        "background": "#14171d",
        "surface": "#1b2029",
        "panel": "#252c38",
    },
    dark=True,
)
LIGHT = _theme(
    "explorer-light",
    {
        "primary": "#1560bd",
        "secondary": "#0b7078",
        "accent": "#7b3fc4",
        "success": "#17753a",
        "warning": "#915c00",
        "error": "#c4262e",
        "foreground": "#1d232b",
        "background": "#fcfcfd",
        "surface": "#f2f4f7",
        "panel": "#e2e7ee",
    },
    dark=False,
)
_INKS = {
    Tone.CODE: "primary",
    Tone.INLINED: "success",
    Tone.PARTLY: "warning",
    Tone.REFUSED: "error",
    Tone.WARNING: "warning",
}
_SYNTAX_INKS = {
    **dict.fromkeys(("meta", "keyword"), "accent"),
    **dict.fromkeys(("include", "type"), "secondary"),
    **dict.fromkeys(("string", "number"), "warning"),
    "def": "primary",
}


def wants_no_colour() -> bool:
    return "NO_COLOR" in os.environ


def first_theme() -> str:
    if wants_no_colour():
        return "ansi-dark"
    # Some terminals tell their background's colour number here; 7 and 15 are white.
    is_light = os.environ.get("COLORFGBG", "").rpartition(";")[2] in ("7", "15")
    return os.environ.get("TEXTUAL_THEME") or (LIGHT if is_light else DARK).name


class Painter:
    """Styles text in the current theme. ANSI themes cannot blend, so they use reverse video."""

    def __init__(self, variables: dict[str, str], console: Console, *, is_ansi: bool) -> None:
        self._variables, self._console, self._is_ansi = variables, console, is_ansi
        colours = {tone: self.ink(name) for tone, name in _INKS.items()}
        self.tones: Styles = {
            **colours,
            Tone.PLAIN: "",
            Tone.STRONG: "bold",
            Tone.MUTED: "dim",
            Tone.WARNING: f"bold {colours[Tone.WARNING]}",
        }
        self._syntax = {"comment": "dim"} | {name: self.ink(i) for name, i in _SYNTAX_INKS.items()}
        self.cursor = Style(reverse=True) if is_ansi else self.tint(Tone.CODE, 0.22)

    def ink(self, name: str) -> str:
        colour = self._colour(f"text-{name}")
        if colour.ansi is not None:
            return f"color({colour.ansi})" if colour.ansi >= 0 else "default"
        return colour.hex6

    def tint(self, tone: Tone, strength: float) -> Style:
        """Returns a background style with some of the tone's colour in it."""
        if self._is_ansi:
            return Style()
        colour = self._colour(f"text-{_INKS[tone]}" if tone in _INKS else "foreground")
        strength *= 1 if tone in _INKS else 0.6
        return Style(bgcolor=self._colour("background").blend(colour, strength, 1).rich_color)

    def pointed(self, tone: Tone) -> Style:
        """Returns the style of a solid block in the tone's colour, for the cursor."""
        if self._is_ansi:
            return self.cursor
        ink = self.ink(_INKS.get(tone, "primary"))
        return Style(color=self._colour("background").rich_color, bgcolor=ink, bold=True, dim=False)

    def text(self, spans: Line) -> Text:
        return text_of(spans, self.tones)

    def code(self, tokens: Iterable[tuple[str, str]]) -> Text:
        return Text.assemble(*((text, self._syntax.get(category, "")) for text, category in tokens))

    def content(self, lines: Iterable[Line]) -> Content:
        return Content("\n").join(Content.from_rich_text(self.text(spans)) for spans in lines)

    def strip(self, text: Text) -> Strip:
        return Strip(text.render(self._console))

    def _colour(self, name: str) -> Color:
        return Color.parse(self._variables[name])
