"""The disk cache: keeps results between runs, keyed on everything that decides them.

The cache is disposable: any entry that cannot be read or written is simply computed again.
"""

import hashlib
import json
import os
import re
import sys
import threading
import time
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cache, lru_cache
from pathlib import Path
from typing import Generic, TypeVar

import msgspec
import platformdirs

from explorer.engine.cache.memory import MemoryCache
from explorer.model.version import PACKAGE_FOLDER, __version__
from explorer.toolchain.atomic_write import PARTIAL_NAME, write_whole

if sys.version_info >= (3, 14):
    from compression import zstd
else:
    from backports import zstd

Value = TypeVar("Value")
Members = Mapping[str, bytes]

ENVIRONMENT_VARIABLE = "INLINE_EXPLORER_CACHE"
_LIMIT_BYTES = 256 << 20
_PRUNINGS_PER_FILL = 32
_ABANDONED_SECONDS = 600
_LINE_MARKER = re.compile(rb'^# 1 "((?:[^"\\]|\\.)*)"', re.MULTILINE)
_DIGEST_BYTES = 20
_ENTRY = re.compile(r"[0-9a-f]{40}\.inline-[a-z]+")
_LLVM_LIBRARY = re.compile(r"lib(?:LLVM|clang|MLIR).*\.(?:so[.\w]*|dylib)")

_unpruned_bytes: dict[Path, int] = {}
"""What this process wrote to each folder since it last pruned it."""
_pruning = threading.Lock()


@dataclass(frozen=True)
class Kind(Generic[Value]):
    """One sort of result, and its form in the cache."""

    name: str
    encode: Callable[[Value], Members]
    decode: Callable[[Members], Value]


@dataclass(frozen=True)
class CacheScope:
    """The cached results under one key: in memory, and in `folder` if there is one."""

    key: str
    memory: MemoryCache
    folder: Path | None

    def within(self, *parts: object) -> "CacheScope":
        return replace(self, key=digest([self.key, *parts]))

    def get_or_compute(self, kind: Kind[Value], compute: Callable[[], Value]) -> Value:
        return self.memory.get_or_compute(
            (self.key, kind.name), lambda: self._stored(kind, compute)
        )

    def _stored(self, kind: Kind[Value], compute: Callable[[], Value]) -> Value:
        if self.folder is None:
            return compute()
        entry = self.folder / f"{self.key}.inline-{kind.name}"
        # Each decoder has errors of its own for damage.
        with suppress(Exception):
            value = kind.decode(_members(entry))
            with suppress(OSError):
                os.utime(entry)
            return value
        value = compute()
        with suppress(OSError):
            _store(entry, _archive(kind.encode(value)))
        return value


def to_json(value: object) -> bytes:
    """Records as JSON. msgspec's own encoder refuses a path that is not UTF-8."""
    return json.dumps(msgspec.to_builtins(value)).encode()


def from_json(data: bytes, shape: type[Value]) -> Value:
    return msgspec.convert(json.loads(data), shape)


def record_kind(name: str, shape: type[Value]) -> Kind[Value]:
    """A kind of result that is made of dataclasses and plain values."""
    return Kind(
        name,
        lambda value: {"json": to_json(value)},
        lambda members: from_json(members["json"], shape),
    )


def folder() -> Path:
    chosen = os.environ.get(ENVIRONMENT_VARIABLE)
    return Path(chosen) if chosen else platformdirs.user_cache_path("inline-explorer")


def lasting_copy(file: Path, kind: str) -> Path:
    """The file under a name in the cache that depends only on its bytes; else the file itself.
    A flag that names a temporary copy would give each run another key."""
    with suppress(OSError):
        if file.stat().st_size <= _LIMIT_BYTES // 4:
            wanted = content_digest(file)
            entry = folder().absolute() / f"{wanted.hex()}.inline-{kind}"
            if content_digest(entry) != wanted:
                _store(entry, file.read_bytes())
            os.utime(entry)
            return entry
    return file


def mark_as_seen(key: str) -> bool:
    """Leaves a mark in the cache, and tells whether it was there already."""
    entry = folder() / f"{key}.inline-seen"
    with suppress(OSError):
        os.utime(entry)
        return True
    with suppress(OSError):
        _store(entry, key.encode())
    return False


def digest(parts: Iterable[object]) -> str:
    key = hashlib.sha256()
    for part in parts:
        data = part if isinstance(part, bytes) else repr(part).encode(errors="replace")
        key.update(len(data).to_bytes(8, "little"))
        key.update(data)
    return key.hexdigest()[: 2 * _DIGEST_BYTES]


def included_files(preprocessed: bytes) -> Iterator[Path]:
    """The files that preprocessed text names in its line markers."""
    for quoted in dict.fromkeys(_LINE_MARKER.findall(preprocessed)):
        name = quoted.decode("unicode_escape", errors="replace").encode("latin-1", errors="replace")
        yield Path(os.fsdecode(name))


def stamps(*programs: Path | None) -> list[object]:
    """Sizes and times of these programs and this package: a rebuild keeps its version number."""
    files = (file for path in programs if path for file in (path, *_libraries(path)))
    return [__version__, _own_stamp(), *map(_stamp, files)]


@cache
def _own_stamp() -> str:
    """The stamp of this package's files, taken once: a later edit does not change what runs."""
    return digest(map(_stamp, sorted(PACKAGE_FOLDER.rglob("*.py"))))


def _libraries(program: Path) -> list[Path]:
    """A program's LLVM libraries. In a shared build they hold the inliner, and change alone."""
    beside = program.resolve().parent.parent / "lib"
    try:
        names = filter(_LLVM_LIBRARY.fullmatch, os.listdir(beside))  # noqa: PTH208 (slow)
        return [beside / name for name in sorted(names)]
    except OSError:
        return []


def _stamp(file: Path) -> tuple[int, int] | None:
    try:
        status = file.stat()
    except OSError:
        return None
    return status.st_size, status.st_mtime_ns


def named_files(arguments: Iterable[str], folder: Path = Path()) -> Iterator[bytes]:
    """The contents of the files that flags name: profiles, replay files, plugins."""
    for argument in arguments:
        yield content(folder / argument.partition("=")[2]) or content(folder / argument)


def content(path: Path) -> bytes:
    try:
        return path.read_bytes() if path.is_file() else b""
    except (OSError, ValueError):
        return b""


def content_digest(path: Path) -> bytes:
    """The digest of a file's bytes. A file is read again only once it has been touched."""
    try:
        status = path.stat()
    except (OSError, ValueError):
        return b""
    return _digest_of(path, (status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns))


@lru_cache(maxsize=1 << 14)
def _digest_of(path: Path, _state: tuple[int, ...]) -> bytes:
    return hashlib.sha256(content(path)).digest()[:_DIGEST_BYTES]


def _archive(members: Members) -> bytes:
    checked: dict[int, int] = {zstd.CompressionParameter.checksum_flag: 1}
    checked[zstd.CompressionParameter.compression_level] = 1
    return zstd.compress(msgspec.msgpack.encode(dict(members)), options=checked)


def _members(entry: Path) -> Members:
    return msgspec.msgpack.decode(zstd.decompress(entry.read_bytes()), type=dict[str, bytes])


def _store(entry: Path, data: bytes) -> None:
    """Writes an entry. Pruning looks at every entry, so it leaves room for several writes."""
    room = _LIMIT_BYTES // _PRUNINGS_PER_FILL
    if len(data) > _LIMIT_BYTES - room:
        return
    entry.parent.mkdir(parents=True, exist_ok=True)
    write_whole(entry, data)
    with _pruning:
        written = _unpruned_bytes.get(entry.parent, room) + len(data)
        _unpruned_bytes[entry.parent] = 0 if written > room else written
        if written > room:
            _prune(entry.parent, _LIMIT_BYTES - room)


def _prune(place: Path, most_bytes: int) -> None:
    """Deletes what killed writers left, and the entries that were used least recently.

    Another process may be doing the same, so any file can vanish at any time.
    """
    entries, abandoned_before = [], time.time() - _ABANDONED_SECONDS
    for file in place.iterdir():
        with suppress(OSError):
            status = file.stat()
            if _ENTRY.fullmatch(file.name):
                entries.append((status.st_mtime_ns, status.st_size, file))
            elif PARTIAL_NAME.fullmatch(file.name) and status.st_mtime < abandoned_before:
                file.unlink()
    total = 0
    for _, size, file in sorted(entries, reverse=True):
        total += size
        if total > most_bytes:
            with suppress(OSError):
                file.unlink()
