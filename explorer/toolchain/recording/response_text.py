"""Puts the words of response files into a step, from their saved text or from the disk."""

import re
import shlex
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from explorer.model.errors import InputError
from explorer.toolchain.llvm.response_files import expanded

_DEEPEST = 8


def with_response_files(
    words: Sequence[str], directory: Path, saved: Mapping[str, str], depth: int = 0
) -> Iterator[str]:
    """The words, with each `@file` and `-Wl,@file` replaced. One that cannot be read stays."""
    for word in words:
        named = "@" in word and depth < _DEEPEST and re.fullmatch(r"(-Wl,)?@(.+)", word)
        if not named:
            yield word
            continue
        try:
            if named[2] in saved:
                own = shlex.split(saved[named[2]].removeprefix("\ufeff"))
            else:
                own = list(expanded([f"@{named[2]}"], directory))
        except (InputError, ValueError):
            yield word
            continue
        for inner in with_response_files(own, directory, saved, depth + 1):
            if not named[1]:
                yield inner
            else:
                yield from ("-Xlinker", inner) if "," in inner else (f"-Wl,{inner}",)
