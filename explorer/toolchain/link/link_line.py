"""`LinkLine`: a linker's arguments, without those that run or write something."""

import os
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from explorer.model.levels import Level

_TAKES_A_PATH = (
    *("L", "library-path", "T", "script", "default-script", "version-script", "dynamic-list"),
    *("sysroot", "export-dynamic-symbol-list", "symbol-ordering-file", "just-symbols"),
    *("call-graph-ordering-file", "lto-sample-profile", "lto-cs-profile-file", "irpgo-profile"),
)
_TAKES_A_VALUE = (
    *_TAKES_A_PATH,
    *("l", "library", "m", "e", "entry", "u", "undefined", "z", "O", "h", "soname", "b", "format"),
    *("rpath", "R", "dynamic-linker", "defsym", "wrap", "mllvm", "plugin-opt", "exclude-libs"),
    *("hash-style", "init", "fini", "export-dynamic-symbol", "Ttext", "Tdata", "Tbss", "F", "f"),
    *("o", "output", "plugin", "Map", "rpath-link", "y", "trace-symbol", "dependency-file"),
    *("reproduce", "error-handling-script", "out-implib", "load-pass-plugin", "thinlto-cache-dir"),
    *(f"opt-remarks-{name}" for name in ("filename", "format", "passes")),
)
_KEPT = re.compile(
    r"[()ErNnq]|B[a-z-]+|no-[\w-]+|(?:start|end)-(?:group|lib)|(?:push|pop)-state|E[BL]|be8"
    r"|shared|static|pie|pic-executable|relocatable|as-needed|whole-archive|gc-sections|icf"
    r"|export-dynamic.*|eh-frame-hdr|allow-[\w-]+|unresolved-symbols|undefined-(?:glob|version)"
    r"|(?:enable|disable)-new-dtags|nostdlib|[no]magic|image-base|section-start|sort-section"
    r"|pack-dyn-relocs|relax.*|fix-cortex-.*|target[12].*|orphan-handling|fat-lto-objects|d[ny]"
    r"|lto|lto-(?:C?G?O\d|whole-program-visibility|validate-.*|known-safe-vtables|partitions)"
    r"|lto-cs-profile-generate|build-id|" + "|".join(_TAKES_A_VALUE[: _TAKES_A_VALUE.index("o")])
)
_NO_EFFECT = re.compile(
    r"[osSxXMtvVy]|output|plugin|Map|rpath-link|trace.*|dependency-file|reproduce|out-implib|cref"
    r"|thinlto-(?:cache-.*|jobs)|opt-remarks-.*|print-.*|why-.*|(?:no-)?(?:fatal-)?warn.*|verbose"
    r"|strip-.*|discard-.*|threads|time-trace.*|save-temps|color-.*|error-limit|demangle"
    r"|compress-.*|gdb-index|debug-names|sort-common|lto-obj-path|package-metadata|emit-relocs"
)
# LLVM's gold plug-in spells some of lld's options in its own way.
_FOR_PLUGIN = {"sample-profile": "lto-sample-profile", "cs-profile-path": "lto-cs-profile-file"}
_SHORT_WITH_VALUE = re.compile(r"-([LlTzOmeuh])(.+)", re.DOTALL)
_LEVEL = re.compile(r"--(?:lto-|plugin-opt=)O([0-3])")


class Library(NamedTuple):
    """An `-l` flag."""

    name: str
    is_static: bool


class File(NamedTuple):
    path: Path
    spelling: str


class LlvmOption(NamedTuple):
    text: str


Item = str | Library | File | LlvmOption
"""A string is a word to pass on."""


@dataclass(frozen=True)
class LinkLine:
    items: tuple[Item, ...]
    left_out: tuple[str, ...]
    """The options that were dropped and might have changed something."""

    @property
    def flags(self) -> list[str]:
        return [item for item in self.items if isinstance(item, str)]

    @property
    def level(self) -> Level:
        given = [found[1] for found in map(_LEVEL.fullmatch, self.flags) if found]
        return Level(given[-1]) if given else Level.O2

    def value_of(self, name: str) -> str | None:
        values = (f.partition("=")[2] for f in self.flags[::-1] if f.startswith(f"--{name}="))
        return next(values, None)

    def is_on(self, *names: str) -> bool:
        """Whether one of these switches is given, and not undone by a later `--no-`."""
        plain = (flag.lstrip("-") for flag in self.flags[::-1])
        return next((n in names for n in plain if n.removeprefix("no-") in names), False)

    def find(self, library: Library, made: Mapping[Path, object]) -> Path | None:
        """The file that `-l` stands for. One that the build makes need not exist yet."""
        name, suffixes = library.name, (".a",) if library.is_static else (".so", ".a")
        names = [name[1:]] if name.startswith(":") else [f"lib{name}{own}" for own in suffixes]
        folders = (Path(flag[2:]) for flag in self.flags if flag.startswith("-L"))
        paths = (Path(os.path.realpath(folder / name)) for folder in folders for name in names)
        return next((path for path in paths if path in made or os.path.lexists(path)), None)


def parse_link_line(words: Iterable[str], directory: Path) -> LinkLine:
    """Takes a linker's arguments apart. Paths become absolute, from `directory`."""
    items: list[Item] = []
    left_out, is_static = [], False
    for name, value in _options(iter(words)):
        if name == "plugin-opt" and value is not None:
            key, _, rest = value.partition("=")
            if value.startswith("-") or key in _FOR_PLUGIN:
                name, value = (_FOR_PLUGIN[key], rest) if key in _FOR_PLUGIN else ("mllvm", value)
            elif not re.fullmatch(r"O\d|mcpu|cs-profile-generate", key):
                continue
        if name in ("Bstatic", "static", "dn", "Bdynamic", "dy"):
            is_static = name not in ("Bdynamic", "dy")
        if name is None:
            items.append(File(Path(os.path.realpath(directory / (value or ""))), value or ""))
        elif _NO_EFFECT.fullmatch(name):
            continue
        elif not _KEPT.fullmatch(name) or (value or "").startswith("@"):
            left_out.append(f"--{name}" + ("" if value is None else f"={value}"))
        elif name in ("l", "library"):
            items.append(Library(value or "", is_static))
        elif name == "mllvm":
            items.append(LlvmOption(value or ""))
        else:
            is_path = name in _TAKES_A_PATH and value and not value.startswith("=")
            items += _spelled(name, _whole(name, value or "", directory) if is_path else value)
    # A linker script looks for the files that it names in the build's folder too.
    return LinkLine((*items, f"-L{directory}"), tuple(left_out))


def _options(words: Iterator[str]) -> Iterator[tuple[str | None, str | None]]:
    """Each option's name and value. An input has no name."""
    for word in words:
        name, is_joined, value = word.lstrip("-").partition("=")
        is_known = name in _TAKES_A_VALUE or _KEPT.fullmatch(name) or _NO_EFFECT.fullmatch(name)
        if not word.startswith("-"):
            yield None, word
        elif (short := _SHORT_WITH_VALUE.fullmatch(word)) and (not is_known or len(name) == 1):
            yield short[1], short[2]
        elif is_joined:
            yield name, value
        else:
            yield name, next(words, "") if name in _TAKES_A_VALUE else None


def _whole(name: str, path: str, directory: Path) -> str:
    whole = directory / path
    # A script that is not in the build's folder is looked for under -L.
    return path if name in ("T", "script") and not os.path.lexists(whole) else str(whole)


def _spelled(name: str, value: str | None) -> Sequence[str]:
    if name in ("L", "library-path"):
        return [f"-L{value}"]
    if len(name) == 1:
        return [f"-{name}"] if value is None else [f"-{name}", value]
    return [f"--{name}" if value is None else f"--{name}={value}"]
