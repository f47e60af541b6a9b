"""Keeps a unit's tables between runs, keyed on everything that decides them.

The cache is disposable: any entry that cannot be read or written is simply computed again.
"""

import hashlib
import io
import json
import os
import re
import zipfile
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any

import platformdirs
import polars as pl

from explorer.model.errors import Notice
from explorer.model.schemas import UnitTables
from explorer.model.settings import (
    FitShare,
    InputKind,
    Level,
    ProfileReport,
    ProfileUse,
    Settings,
    TargetScale,
    Unit,
)
from explorer.toolchain.atomic import write_whole
from explorer.toolchain.discovery import Compiler
from explorer.toolchain.flags import Invocation

ENVIRONMENT_VARIABLE = "INLINE_EXPLORER_CACHE"
_LIMIT_BYTES = 256 << 20
_SUFFIX = ".unit"
_TABLES = ("judgements", "calls", "functions")
# The compiler finds C++ modules by itself, and preprocessed text does not show which.
_READS_MODULES = re.compile(r"-fmodules$|-fmodule-file|-fprebuilt-module-path")
_LINE_MARKER = re.compile(rb'^# 1 "((?:[^"\\]|\\.)*)"', re.MULTILINE)


def folder() -> Path:
    chosen = os.environ.get(ENVIRONMENT_VARIABLE)
    return Path(chosen) if chosen else platformdirs.user_cache_path("inline-explorer")


def files_read(source: Path, preprocessed: bytes) -> Iterator[bytes]:
    """The contents of a source and its headers. Preprocessed text alone has lost the columns."""
    yield _content(source)
    for quoted in dict.fromkeys(_LINE_MARKER.findall(preprocessed)):
        name = quoted.decode("unicode_escape", errors="replace").encode("latin-1", errors="replace")
        yield _content(Path(os.fsdecode(name)))


def cached(
    name: str,
    settings: Settings,
    compiler: Compiler,
    invocation: Invocation,
    content: Iterable[bytes],
    compute: Callable[[], UnitTables],
) -> UnitTables:
    if not settings.cache or any(_READS_MODULES.match(flag) for flag in invocation.arguments):
        return compute()
    key = hashlib.blake2b(digest_size=20)
    described = repr(
        (
            name,
            replace(settings, timeout=0, source_root=None),
            compiler,
            invocation,
            _stamps(compiler),
        )
    )
    for part in (described.encode(errors="replace"), *_named_files(invocation), *content):
        key.update(len(part).to_bytes(8, "little"))
        key.update(part)
    entry = folder() / (key.hexdigest() + _SUFFIX)
    with suppress(OSError, EOFError, KeyError, ValueError, zipfile.BadZipFile, zlib.error):
        tables = _decode(entry.read_bytes())
        with suppress(OSError):
            entry.touch()
        return tables
    tables = compute()
    with suppress(OSError):
        entry.parent.mkdir(parents=True, exist_ok=True)
        write_whole(entry, _encode(tables))
        _prune(entry.parent)
    return tables


def _stamps(compiler: Compiler) -> list[tuple[int, int]]:
    """A rebuilt compiler keeps its version number, and so does a checkout of this package."""
    own = sorted(Path(__file__).parent.parent.rglob("*.py"))
    files = [compiler.executable, compiler.opt or compiler.executable, *own]
    return [(status.st_size, status.st_mtime_ns) for status in map(Path.stat, files)]


def _named_files(invocation: Invocation) -> Iterator[bytes]:
    """The contents of the files that flags name: profiles, replay files, plugins."""
    for argument in invocation.arguments[1:]:
        yield _content(Path(argument.partition("=")[2] or argument))


def _content(path: Path) -> bytes:
    try:
        return path.read_bytes() if path.is_file() else b""
    except (OSError, ValueError):
        return b""


def _encode(tables: UnitTables) -> bytes:
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        notices = [asdict(notice) for notice in tables.notices]
        archive.writestr("unit", json.dumps([asdict(tables.unit), notices]))
        for name in _TABLES:
            frame = getattr(tables, name).write_ipc(None, compression="zstd")
            archive.writestr(name, frame.getvalue())
    return buffer.getvalue()


def _decode(data: bytes) -> UnitTables:
    """The archive's checksums catch a damaged entry before Polars sees it."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        fields, notices = json.loads(archive.read("unit"))
        judged, calls, functions = (pl.read_ipc(io.BytesIO(archive.read(n))) for n in _TABLES)
    unit = replace(
        Unit(**fields),
        kind=InputKind(fields["kind"]),
        level=fields["level"] and Level(fields["level"]),
        scale=TargetScale(**fields["scale"]),
        llvm_options=tuple(fields["llvm_options"]),
        profile=ProfileUse(fields["profile"]),
        report=fields["report"] and _report(fields["report"]),
    )
    return UnitTables(unit, tuple(Notice(**notice) for notice in notices), judged, calls, functions)


def _report(fields: dict[str, Any]) -> ProfileReport:
    return replace(
        ProfileReport(**fields),
        size_budget=fields["size_budget"] and tuple(fields["size_budget"]),
        imports=tuple(fields["imports"]),
        health=tuple(FitShare(**s | {"examples": tuple(s["examples"])}) for s in fields["health"]),
    )


def _prune(cache: Path) -> None:
    """Deletes the entries that were used least recently, down to the limit."""
    entries = [(entry.stat(), entry) for entry in cache.glob("?" * 40 + _SUFFIX)]
    total = 0
    for status, entry in sorted(entries, key=lambda item: -item[0].st_mtime):
        total += status.st_size
        if total > _LIMIT_BYTES:
            entry.unlink(missing_ok=True)
