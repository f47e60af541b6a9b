"""Finds the flags that a clang rejects or ignores, such as GCC's own, by trying them."""

import re
from collections.abc import Sequence

from explorer.toolchain.llvm import offload
from explorer.toolchain.llvm.clang import Clang
from explorer.toolchain.llvm.options import Option, Parser, driver_words

_COMPLAINT = re.compile(r"(?:error: |warning: (?=optimization flag)).*")
_NEEDS_NO_TRIAL = re.compile(
    r"-[DUIFW].*|-i(?!nline).*|-f(?:no-)?(?:module|prebuilt|profile|auto-profile|openmp-).*"
    r"|-X(?:arch|openmp|offload).*|--(?:offload|cuda|hip|rocm|amdgpu|nvptx).*",
    re.DOTALL,
)
_GCC_PARAMETER = re.compile(r"--param(?!=?\s*ssp-buffer-size)")


def doubtful(options: Sequence[Option]) -> tuple[Option, ...]:
    """The options that a clang might lack. Paths and macros are left out, so few sets differ."""
    own = (o for o in options if o.parser is Parser.DRIVER and offload.without_device(o.words))
    return tuple(option for option in own if not _NEEDS_NO_TRIAL.fullmatch(option.flag))


def rejected(clang: Clang, options: Sequence[Option], language: str) -> list[Option]:
    """The options about which the compiler complains on an empty file in this language."""
    found = [option for option in options if _GCC_PARAMETER.match(str(option))]
    # Without a device named, the driver would look for the vendor's toolkit.
    language = "c++" if language in offload.LANGUAGES else language
    while True:  # The driver stops at some errors before it meets the rest.
        rest = [option for option in options if option not in found]
        said = clang.run([*driver_words(rest), "-fsyntax-only", "-x", language, "-"])
        quoted = [re.findall(r"'([^']+)'", line) for line in _COMPLAINT.findall(said.stderr)]
        more = [named for texts in quoted if (named := _named(rest, texts))]
        found += dict.fromkeys(more)
        if not more or not said.status:
            return found


def _named(options: Sequence[Option], quoted: Sequence[str]) -> Option | None:
    """The option that a message quotes: whole, as a name and a value, or by either alone."""
    whole = [*quoted[:1], "".join(quoted[1::-1]), *quoted[1:]]
    candidates = [
        *(option for text in whole for option in options if str(option) == text),
        *(o for text in quoted for o in options if text in re.split("[=, ]", str(o))[1:]),
        *(o for text in quoted[:1] for o in options if text.rstrip("=") == _name(o)),
    ]
    return next(iter(candidates), None)


def _name(option: Option) -> str:
    return option.flag.partition("=")[0]
