"""Reads and spells the `KEY=VALUE` lines in which a front end takes the command line's options."""

import os
import shlex
from collections.abc import Callable, Iterator, Mapping
from dataclasses import fields, replace
from pathlib import Path
from typing import Any

from explorer.analysis.profiles.preinlining import PreinlineRequest
from explorer.inliners.preinliner.decisions import Knobs
from explorer.model.errors import InputError
from explorer.model.paths import typed_words
from explorer.model.request import Request
from explorer.model.settings import Level, Settings

_Readers = Mapping[str, Callable[[str], object]]


def typed_path(text: str) -> Path:
    return Path(os.path.expanduser(text))  # noqa: PTH111 - Path's own raises on an unknown user


def words_in(text: str) -> tuple[str, ...]:
    """Splits a typed line as a shell does."""
    try:
        return tuple(typed_words(text))
    except ValueError as error:
        raise InputError(str(error).lower(), next_step="Close the quotes.") from None


def _seconds(text: str) -> float:
    if not 0 < float(text) < float("inf"):
        raise ValueError
    return float(text)


def _count(text: str) -> int:
    if not 0 <= int(text) < 2**31:
        raise ValueError
    return int(text)


SETTINGS: Mapping[str, tuple[Callable[[str], object], str]] = {
    "inputs": (lambda text: tuple(map(typed_path, words_in(text))), "the files or folders to open"),
    "profile": (typed_path, "a sample profile"),
    "heat": (typed_path, "perf.data, the text of `perf script`, or callgrind's output"),
    "flags": (words_in, 'for the compiler, as in flags="-Iinclude -std=c++20"'),
    "level": (Level.parse, "0, 1, 2, 3, s or z"),
    "target": (str, "a triple"),
    "cpu": (str, "a processor"),
    "block_size": (_count, "the threads of a GPU's block"),
    "llvm": (str, "embedded, a major version or a path"),
    "passes": (str, "a pipeline for opt"),
    "source_root": (typed_path, "the folder that holds the source"),
    "units": (words_in, "patterns for the units to load"),
    "program": (str, "which of a build's links to open"),
    "timeout": (_seconds, "seconds for each run of a tool"),
}
"""What can be set for a load: how each value is read, and what it is."""

_KNOBS = [field.name for field in fields(Knobs) if field.name != "replay"]
_PREINLINER_VALUES: _Readers = {
    "sizes": typed_path,
    "binary": typed_path,
    "llvm": str,
    **dict.fromkeys(_KNOBS, _count),
}
_PREINLINER_SWITCHES = ("replay", "flat", "mark_all", "merge_cold")
PREINLINER_OPTIONS = {
    "binary=": "take sizes from the profiled program, by llvm-profgen",
    "sizes=": "take sizes from rows of BYTES, tab, CONTEXT",
    "replay": "repeat the profiled program's inlining",
    "mark-all": "mark every context, and judge none",
    "merge-cold": "only merge cold contexts",
    "flat": "save flat contexts, not nested ones",
    **{f"{name.replace('_', '-')}={getattr(Knobs(), name)}": "its default" for name in _KNOBS},
}


def with_options(request: Request, text: str) -> Request:
    """Returns the request with these settings, and the defaults of those that are not named."""
    readers = {key: reader for key, (reader, _) in SETTINGS.items()}
    values = dict.fromkeys(readers) | dict(typed_values(words_in(text), readers))
    inputs = values.pop("inputs") or request.inputs
    given = {k: getattr(Settings(), k) if value is None else value for k, value in values.items()}
    return Request(inputs, replace(request.settings, **given))


def options_text(request: Request) -> str:
    """Spells the settings that are not the defaults, as `with_options` reads them."""
    words = []
    for key in SETTINGS:
        value = getattr(request if key == "inputs" else request.settings, key)
        if value != getattr(Settings(), key, None):
            text = shlex.join(map(str, value)) if isinstance(value, tuple) else str(value)
            words.append(f"{key}={shlex.quote(text)}")
    return " ".join(words)


def preinline_request(text: str) -> PreinlineRequest:
    words = words_in(text)
    switches = {word: name for word in words if (name := _key(word)) in _PREINLINER_SWITCHES}
    rest = tuple(word for word in words if word not in switches)
    values = {k: v for k, v in typed_values(rest, _PREINLINER_VALUES) if v is not None}
    values |= dict.fromkeys(switches.values(), True)
    knobs = {name: values.pop(name) for name in (*_KNOBS, "replay") if name in values}
    return PreinlineRequest(Knobs(**knobs), **values)


def _key(text: str) -> str:
    return text.lstrip("-").replace("-", "_")


def typed_values(words: tuple[str, ...], readers: _Readers) -> Iterator[tuple[str, Any]]:
    for word in words:
        name, equals, value = word.partition("=")
        if not equals or _key(name) not in readers:
            step = f"Write KEY=VALUE. The keys: {', '.join(readers)}."
            raise InputError(f"{word!r} is not an option", next_step=step)
        try:
            yield _key(name), readers[_key(name)](value) if value else None
        except ValueError:
            step = "Write a positive number."
            raise InputError(f"{word!r} has a value that cannot be used", next_step=step) from None
