"""Splits a line of POSIX shell into its simple commands, each with its folder. Nothing is run."""

import os
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path

_SUBSTITUTION = r"`[^`]*+`|\$\((?>[^()]|\([^()]*+\))*+\)"
_QUOTED = r"""\\.|'[^']*+'|"(?>[^"\\]|\\.)*+\""""
_TOKEN = re.compile(
    r"(?P<redirection>\d*+[<>][<>&|]?)|(?P<operator>&&|\|\||[;|&()\n])|(?P<comment>#[^\n]*+)"
    rf"""|\\\n|(?P<word>(?>{_SUBSTITUTION}|{_QUOTED}|[^\s'"\\;|&()<>`$]++|[$`'"])++)""",
    re.DOTALL,
)
_QUOTES = re.compile(_QUOTED, re.DOTALL)
_SPECIAL = re.compile(r"""['"\\$`*]""")
_EXPANDS = re.compile(r"`|\$[\w({@*]")
_KEYWORDS = ("{", "}", "!", "if", "then", "else", "elif", "do", "exec")
_DEEPEST = 8


@dataclass(frozen=True)
class ShellCommand:
    directory: Path
    words: tuple[str, ...]
    unexpanded: tuple[str, ...] = ()
    """The words that are left out because only a shell can tell them: `$(...)`, `$X`, `*.o`."""
    response_files: Mapping[str, str] = field(default_factory=dict)
    """The text of those that the build writes only while the command runs."""


def commands_in(line: str, directory: Path, depth: int = 0) -> Iterator[ShellCommand]:
    """Each command of the line. It follows `cd`, subshells, `sh -c` and `cmake -E chdir`."""
    outer: list[Path] = []
    words: list[str] = []
    unexpanded: list[str] = []
    is_redirected = False
    for token in _TOKEN.finditer(f"{line}\n;"):
        if token.lastgroup == "word" and not is_redirected:
            if (word := _unquoted(token[0])) is None:
                unexpanded.append(token[0])
            elif words or word not in _KEYWORDS:
                words.append(word)
        elif token.lastgroup == "operator":
            match words:
                case []:
                    pass
                case ["cd", *_, folder]:
                    directory = _entered(directory, folder)
                case [shell, "-c", inner, *_] if re.fullmatch(r"(.*/)?(ba|da)?sh", shell):
                    yield from commands_in(inner, directory, depth + 1) if depth < _DEEPEST else ()
                case [_, "-E", "chdir", folder, *rest] if rest:
                    yield ShellCommand(_entered(directory, folder), (*rest,), (*unexpanded,))
                case _:
                    yield ShellCommand(directory, (*words,), (*unexpanded,))
            words, unexpanded = [], []
            if token[0] == "(":
                outer.append(directory)
            elif token[0] == ")" and outer:
                directory = outer.pop()
        is_redirected = token.lastgroup == "redirection"


def _entered(directory: Path, folder: str) -> Path:
    return Path(os.path.normpath(directory / folder))


def _unquoted(word: str) -> str | None:
    """The word as the program gets it, or None if the shell would expand it."""
    if not _SPECIAL.search(word):
        return word
    live = _QUOTES.sub(lambda q: re.sub(r"\\.", "", q[0]) if q[0][0] == '"' else "_", word)
    if _EXPANDS.search(live) or (word[0] != "-" and "*" in _QUOTES.sub("", word)):
        return None
    return _QUOTES.sub(_inside_quotes, word)


def _inside_quotes(quoted: re.Match[str]) -> str:
    text = quoted[0]
    if text[0] == "\\":
        return text[1].strip("\n")
    return text[1:-1] if text[0] == "'" else re.sub(r'\\(?:([$`"\\])|\n)', r"\1", text[1:-1])
