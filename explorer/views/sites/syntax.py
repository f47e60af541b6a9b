"""Splits source and IR into tokens to colour, a chunk of lines at a time as they are asked for."""

from collections.abc import Sequence

from pygments.lexers import get_lexer_by_name
from pygments.token import Comment, Keyword, Name, Number, String

from explorer.views.sites.annotated_source import shown_text

_CHUNK = 120
_LONGEST_COMMENT = 1000
_LANGUAGES = {"c": "c", "ll": "llvm", "rs": "rust", "mlir": "text"}
_CATEGORIES = (
    (Comment.Preproc, "meta"),
    (Comment.PreprocFile, "include"),
    (Comment, "comment"),
    (Keyword.Type, "type"),
    (Keyword, "keyword"),
    (String, "string"),
    (Number, "number"),
    *((token, "def") for token in (Name.Function, Name.Variable.Global, Name.Label)),
)


class TokenisedCode:
    def __init__(self, lines: Sequence[str], file: str, longest_line: int) -> None:
        self._lines, self._longest = lines, longest_line
        self._language = _LANGUAGES.get(file.rpartition(".")[2], "cpp")
        self._tokens: dict[int, list[tuple[str, str]]] = {}

    def line(self, number: int) -> list[tuple[str, str]]:
        """Returns each token's text and category, which may be empty. Lines count from 1."""
        if number - 1 not in self._tokens:
            self._read_chunk((number - 1) // _CHUNK * _CHUNK)
        return self._tokens[number - 1]

    def _read_chunk(self, first: int) -> None:
        lines = [
            shown_text(text[: self._longest] + "…" * (len(text) > self._longest))
            for text in self._lines[first : first + _CHUNK]
        ]
        # A comment can start above the chunk and end below it.
        lead = "/*" if self._starts_in_comment(first) else ""
        lexer = get_lexer_by_name(self._language, stripnl=False)
        rows: list[list[tuple[str, str]]] = [[]]
        for token, value in lexer.get_tokens("\n".join([lead, *lines, "*/"])):
            category = next((name for kind, name in _CATEGORIES if token in kind), "")
            for at, part in enumerate(value.split("\n")):
                rows += [[]] if at else []
                rows[-1] += [(part, category)] if part else []
        self._tokens.update(enumerate(rows[1 : 1 + len(lines)], first))

    def _starts_in_comment(self, first: int) -> bool:
        above = self._lines[max(first - _LONGEST_COMMENT, 0) : first]
        for text in reversed(above if self._language != "llvm" else ()):
            opens, closes = text.partition("//")[0].rfind("/*"), text.rfind("*/")
            if max(opens, closes) >= 0:
                return opens > closes
        return False
