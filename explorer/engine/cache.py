"""Keeps results between runs, keyed on everything that decides them.

The cache is disposable: any entry that cannot be read or written is simply computed again.
"""

import hashlib
import io
import os
import re
import zipfile
import zlib
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Generic, TypeVar

import platformdirs

from explorer.engine.memory import Memory
from explorer.toolchain.atomic import write_whole

Value = TypeVar("Value")
Members = Mapping[str, bytes]

ENVIRONMENT_VARIABLE = "INLINE_EXPLORER_CACHE"
_LIMIT_BYTES = 256 << 20
_LINE_MARKER = re.compile(rb'^# 1 "((?:[^"\\]|\\.)*)"', re.MULTILINE)
_ENTRY = re.compile(r"[0-9a-f]{40}\.inline-[a-z]+")


@dataclass(frozen=True)
class Kind(Generic[Value]):
    """One sort of result, and its form in the cache."""

    name: str
    encode: Callable[[Value], Members]
    decode: Callable[[Members], Value]


@dataclass(frozen=True)
class Shelf:
    """The results that one key decides: in memory, and unless it is told not to, on disk."""

    key: str
    memory: Memory
    on_disk: bool

    def within(self, *parts: object) -> "Shelf":
        return replace(self, key=digest([self.key, *parts]))

    def kept(self, kind: Kind[Value], compute: Callable[[], Value]) -> Value:
        return self.memory.kept((self.key, kind.name), lambda: self._stored(kind, compute))

    def _stored(self, kind: Kind[Value], compute: Callable[[], Value]) -> Value:
        if not self.on_disk:
            return compute()
        entry = folder() / f"{self.key}.inline-{kind.name}"
        # The archive's checksums catch a damaged entry before it is decoded.
        with suppress(OSError, EOFError, KeyError, ValueError, zipfile.BadZipFile, zlib.error):
            with zipfile.ZipFile(entry) as archive:
                value = kind.decode({name: archive.read(name) for name in archive.namelist()})
            with suppress(OSError):
                entry.touch()
            return value
        value = compute()
        with suppress(OSError):
            entry.parent.mkdir(parents=True, exist_ok=True)
            write_whole(entry, _archive(kind.encode(value)))
            _prune(entry.parent)
        return value


def folder() -> Path:
    chosen = os.environ.get(ENVIRONMENT_VARIABLE)
    return Path(chosen) if chosen else platformdirs.user_cache_path("inline-explorer")


def digest(parts: Iterable[object]) -> str:
    key = hashlib.blake2b(digest_size=20)
    for part in parts:
        data = part if isinstance(part, bytes) else repr(part).encode(errors="replace")
        key.update(len(data).to_bytes(8, "little"))
        key.update(data)
    return key.hexdigest()


def files_read(source: Path, preprocessed: bytes) -> Iterator[bytes]:
    """The contents of a source and its headers. Preprocessed text alone has lost the columns."""
    yield content(source)
    for quoted in dict.fromkeys(_LINE_MARKER.findall(preprocessed)):
        name = quoted.decode("unicode_escape", errors="replace").encode("latin-1", errors="replace")
        yield content(Path(os.fsdecode(name)))


def stamps(*programs: Path | None) -> list[tuple[int, int]]:
    """A rebuilt compiler keeps its version number, and so does a checkout of this package."""
    own = sorted(Path(__file__).parent.parent.rglob("*.py"))
    files = [*filter(None, programs), *own]
    return [(status.st_size, status.st_mtime_ns) for status in map(Path.stat, files)]


def named_files(arguments: Iterable[str]) -> Iterator[bytes]:
    """The contents of the files that flags name: profiles, replay files, plugins."""
    for argument in arguments:
        yield content(Path(argument.partition("=")[2] or argument))


def content(path: Path) -> bytes:
    try:
        return path.read_bytes() if path.is_file() else b""
    except (OSError, ValueError):
        return b""


def _archive(members: Members) -> bytes:
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name, data in members.items():
            archive.writestr(name, data)
    return buffer.getvalue()


def _prune(cache: Path) -> None:
    """Deletes the entries that were used least recently, down to the limit."""
    entries = [(entry.stat(), entry) for entry in cache.iterdir() if _ENTRY.fullmatch(entry.name)]
    total = 0
    for status, entry in sorted(entries, key=lambda item: -item[0].st_mtime):
        total += status.st_size
        if total > _LIMIT_BYTES:
            entry.unlink(missing_ok=True)
