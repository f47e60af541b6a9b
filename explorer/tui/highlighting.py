"""Colours source and IR, a few hundred lines at a time as they come into sight."""

from collections.abc import Sequence

from pygments.lexer import Lexer
from pygments.lexers import get_lexer_by_name
from pygments.token import Comment, Keyword, Name, Number, String
from rich.text import Text

from explorer.tui.themes import Painter
from explorer.views.sites.annotated_source import shown_text

_CHUNK = 120
_LONGEST_COMMENT = 1000
_LONGEST_LINE = 2000
_LANGUAGES = {"c": "c", "ll": "llvm", "rs": "rust", "mlir": "text"}
_INKS = (
    (Comment.Preproc, "accent"),
    (Comment.PreprocFile, "secondary"),
    (Comment, None),
    (Keyword.Type, "secondary"),
    (Keyword, "accent"),
    (String, "warning"),
    (Number, "warning"),
    (Name.Function, "primary"),
    (Name.Variable.Global, "primary"),
    (Name.Label, "primary"),
)


class Highlighter:
    """Lines count from 1."""

    def __init__(self, lines: Sequence[str], file: str, painter: Painter) -> None:
        self._lines, self.painter = lines, painter
        language = _LANGUAGES.get(file.rpartition(".")[2], "cpp")
        self._lexer: Lexer = get_lexer_by_name(language, stripnl=False)
        self._has_block_comments = language != "llvm"
        self._coloured: dict[int, Text] = {}

    def line(self, number: int) -> Text:
        if number - 1 not in self._coloured:
            self._colour((number - 1) // _CHUNK * _CHUNK)
        return self._coloured[number - 1].copy()

    def _colour(self, first: int) -> None:
        lines = [shown_text(text[:_LONGEST_LINE]) for text in self._lines[first : first + _CHUNK]]
        # A comment can start above the chunk and end below it.
        lead = "/*" if self._starts_in_comment(first) else ""
        text = Text()
        for token, value in self._lexer.get_tokens("\n".join([lead, *lines, "*/"])):
            ink = next((ink or "dim" for kind, ink in _INKS if token in kind), "")
            text.append(value, ink if ink in ("", "dim") else self.painter.ink(ink))
        coloured = text.split("\n", allow_blank=True)[1:]
        self._coloured.update(zip(range(first, first + len(lines)), coloured, strict=False))

    def _starts_in_comment(self, first: int) -> bool:
        above = self._lines[max(first - _LONGEST_COMMENT, 0) : first]
        for text in reversed(above if self._has_block_comments else ()):
            opens, closes = text.partition("//")[0].rfind("/*"), text.rfind("*/")
            if max(opens, closes) >= 0:
                return opens > closes
        return False
