"""Source and IR as coloured HTML, a line at a time."""

from collections.abc import Sequence
from html import escape

from pygments.lexers import get_lexer_by_name
from pygments.token import Comment, Keyword, Name, Number, String

from explorer.views.sites.annotated_source import shown_text

_LONGEST_LINE = 400
_MOST_LINES_BACK = 1000
_LANGUAGES = {"c": "c", "ll": "llvm", "rs": "rust"}
_CLASSES = (
    (Comment.Preproc, "meta"),
    (Comment.PreprocFile, "string"),
    (Comment, "comment"),
    (Keyword, "keyword"),
    (String, "string"),
    (Number, "number"),
    (Name.Function, "def"),
    (Name.Variable.Global, "def"),
)


def highlighted(lines: Sequence[str], file: str, shown: range) -> list[str]:
    """`shown` counts from 1."""
    # Colouring starts where a definition ended, which is surely outside any comment.
    back = range(shown.start - 2, max(shown.start - _MOST_LINES_BACK, 0), -1)
    first = next((at + 1 for at in back if lines[at].startswith("}")), back.stop)
    texts = [
        shown_text(text if len(text) <= _LONGEST_LINE else text[:_LONGEST_LINE] + "…")
        for text in lines[first : shown.stop - 1]
    ]
    lexer = get_lexer_by_name(_LANGUAGES.get(file.rpartition(".")[2], "cpp"), stripnl=False)
    rows = [""]
    for token, value in lexer.get_tokens("\n".join([*texts, "*/"])):
        name = next((name for kind, name in _CLASSES if token in kind), None)
        for at, part in enumerate(map(escape, value.split("\n"))):
            rows += [""] if at else []
            rows[-1] += f'<span class="ie-{name}">{part}</span>' if name and part else part
    return rows[shown.start - 1 - first : len(texts)]
