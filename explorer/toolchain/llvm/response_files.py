"""Expands `@file` and `--config` as clang's driver does.

The driver could do it, but it would obey their flags before anything had checked them.
"""

import os
import re
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

import mslex
import webencodings

from explorer.model.errors import InputError

_DEEPEST = 8
_LARGEST_BYTES = 16 << 20
# LLVM's rule for Unix: a backslash escapes within any quotes, and an open quote ends with the text.
_PIECE = re.compile(r"""\\(.)|'((?>[^'\\]|\\.)*+)'?|"((?>[^"\\]|\\.)*+)"?""", re.DOTALL)
_WORD = re.compile(rf"""(?>[^\s'"\\]++|{_PIECE.pattern})++""", re.DOTALL)


def expanded(
    words: Sequence[str],
    directory: Path,
    *,
    windows: bool = False,
    comments: bool = False,
    depth: int = 0,
) -> Iterator[str]:
    """The words, with each `@file` replaced by its contents.

    After another flag, `@name` with no such file is that flag's value, as in `-rpath @origin`.
    """
    for before, word in zip(("", *words), words, strict=False):
        file = directory / word[1:]
        if word.startswith("@") and (_is_file(file) or not _takes_at_sign(before)):
            inner = _words_of(file, word, depth, windows=windows, comments=comments)
            yield from expanded(
                inner, directory, windows=windows, comments=comments, depth=depth + 1
            )
        else:
            yield word


def with_configs(words: Sequence[str], directory: Path, depth: int = 0) -> list[str]:
    """The words, with the flags of each `--config PATH` in front, where the driver puts them.

    A configuration that is named without a folder is the installation's, and stays as a flag.
    """
    first, rest = [], []
    remaining = iter(words)
    for word in remaining:
        if word == "--config":
            word = f"--config={next(remaining, '')}"
        if word.startswith("--config=") and re.search(r"[/\\]", name := word.partition("=")[2]):
            file = directory / name
            own = _words_of(file, word, depth, comments=True)
            own = [flag.replace("<CFGDIR>", str(file.parent)) for flag in own]
            first += with_configs(
                list(expanded(own, file.parent, comments=True)), file.parent, depth + 1
            )
        else:
            rest.append(word)
    return [*first, *rest]


def response_file(words: Iterable[str]) -> bytes:
    """The contents of a response file, for more words than a command may have."""
    escaped = (word.replace("\\", "\\\\").replace('"', '\\"') for word in words)
    return os.fsencode("".join(f'"{word}"\n' for word in escaped))


def names_a_response_file(word: str, directory: Path) -> bool:
    """Whether cc1 could take part of the word for `@file`, as it would that of `-D@file`."""
    return any(_is_file(directory / word[at.end() :]) for at in re.finditer("@", word))


def _words_of(
    file: Path, named_by: str, depth: int, *, windows: bool = False, comments: bool = False
) -> list[str]:
    try:
        if depth == _DEEPEST:
            raise ValueError("it includes itself")
        if file.stat().st_size > _LARGEST_BYTES or not file.is_file():
            raise ValueError(f"it is no plain file of at most {_LARGEST_BYTES >> 20} MiB")
        text = webencodings.decode(file.read_bytes(), "utf-8", "surrogateescape")[0]
        if "\0" in text:
            raise ValueError("it is not text")
        if comments:
            text = re.sub(r"(?m)^\s*#.*|\\\n", "", text)
        if windows:
            return mslex.split(re.sub(r"[\r\n]+", " ", text), like_cmd=False, check=False)
        return [_PIECE.sub(_unquoted, word[0]) for word in _WORD.finditer(text)]
    except (OSError, ValueError) as error:
        raise InputError(
            f"this file of flags cannot be read: {getattr(error, 'strerror', None) or error}",
            place=named_by,
            next_step="Check the file. If the build writes it, build first.",
        ) from None


def _unquoted(piece: re.Match[str]) -> str:
    return piece[1] or re.sub(r"(?s)\\(.)", r"\1", piece[2] or piece[3] or "")


def _takes_at_sign(flag: str) -> bool:
    return flag in ("-Xlinker", "-rpath", "-install_name", "-dylinker_install_name")


def _is_file(path: Path) -> bool:
    try:
        return path.is_file()
    except (OSError, ValueError):
        return False
