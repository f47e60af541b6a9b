"""Turns a compressed, UTF-16 or piped input into a plain file that a reader can map."""

import re
import secrets
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from io import BufferedIOBase
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import IO, Any

from explorer.model.errors import InputError

STDIN = Path("-")

# Remarks shrink to about a hundredth. A file that swells far more is no compiler's.
LARGEST_BYTES = 64 << 30
LARGEST_RATIO, ANY_RATIO_UP_TO = 500, 256 << 20
_CHUNK_BYTES = 1 << 16
_PACKED_SUFFIXES = (".gz", ".xz", ".zst", ".zstd", ".bz2")
# pzstd starts its files with one. xopen reads past it, but does not take it for zstd.
_ZSTD_SKIPPABLE_FRAME = re.compile(rb"[\x50-\x5f]\x2a\x4d\x18")
# xopen takes any "BZh" for bzip2, but a text profile starts with a function's name.
_NOT_BZIP2 = re.compile(rb"BZh(?![1-9]1)")
_UNMARKED = "x-user-defined"  # The encoding that webencodings has for raw bytes.


@dataclass(frozen=True)
class Plain:
    """An input as a regular, uncompressed file: the input itself, or a temporary copy."""

    path: Path
    is_copy: bool = False
    is_cut: bool = False
    """The compressed stream ended early or was damaged. The file holds what came before that."""

    def whole(self, name: str) -> Path:
        """The file's path. Raises InputError if the compressed stream was cut or damaged."""
        if self.is_cut:
            raise InputError(
                "the compressed file is cut or damaged", place=name, next_step="Make it again."
            )
        return self.path


def most_unpacked(packed_bytes: int) -> int:
    """The most bytes to which a compressed file of this size may expand."""
    return min(max(ANY_RATIO_UP_TO, LARGEST_RATIO * packed_bytes), LARGEST_BYTES)


def plain(path: Path, name: str, folder: Callable[[], Path], *, keep_bom: bool = True) -> Plain:
    """The input as a plain file: itself if it is one, else a copy in `folder` with its suffix.

    The suffix is the one inside that of the compression. A UTF-8 byte-order mark costs a copy
    only with `keep_bom=False`, since source is compiled in place and remarks may be huge.
    """
    inner = path.with_suffix("") if path.suffix.lower() in _PACKED_SUFFIXES else path
    found = Plain(path)

    def copy_of(chunks: Iterator[bytes], limit: int = LARGEST_BYTES) -> Plain:
        copy = folder() / (secrets.token_hex(8) + inner.suffix[:16])
        return Plain(copy, True, is_cut=not _write(chunks, copy, limit, name) or found.is_cut)

    try:
        if path == STDIN:
            found = copy_of(_chunks(sys.stdin.buffer))
        elif path.is_fifo():
            with path.open("rb") as file:
                found = copy_of(_chunks(file))
        elif not path.is_file():
            return found
        with _decompressing(found.path) as stream:
            if stream is not None:
                found = copy_of(_decompressed(stream), most_unpacked(found.path.stat().st_size))
        # UTF-16 that was converted from marked UTF-8 has both marks, in this order.
        for encoding in ("utf-16",) if keep_bom else ("utf-16", "utf-8"):
            with found.path.open("rb") as file:
                if _marked_encoding(file.peek()).startswith(encoding):
                    found = copy_of(_as_utf8(_chunks(file), encoding))
    except (OSError, ValueError) as error:
        raise InputError(
            f"cannot be read: {getattr(error, 'strerror', None) or error}",
            place=name,
            next_step="Check the path and its permissions, and that TMPDIR has room.",
        ) from None
    return found


@contextmanager
def plain_for_now(path: Path, name: str) -> Iterator[Path]:
    """The whole input as a plain file without a byte-order mark. A copy is deleted on exit."""
    with ExitStack() as stack:

        def folder() -> Path:
            return Path(stack.enter_context(TemporaryDirectory(prefix="inline-explorer-")))

        yield plain(path, name, folder, keep_bom=False).whole(name)


def without_bom(data: bytes) -> bytes:
    """Text that starts with a byte-order mark, as UTF-8 without it. Other data is unchanged."""
    encoding = _marked_encoding(data)
    return data if encoding == _UNMARKED else b"".join(_as_utf8([data], encoding))


def _marked_encoding(data: bytes) -> str:
    """The encoding that the data's byte-order mark names, or `_UNMARKED`."""
    import webencodings

    return str(webencodings.decode(data[:4], _UNMARKED)[1].name)


def _as_utf8(chunks: Iterable[bytes], encoding: str) -> Iterator[bytes]:
    import webencodings

    # A symbol may hold bytes that are not UTF-8, and must keep them to match its other uses.
    errors = "surrogateescape" if encoding == "utf-8" else "replace"
    texts, _ = webencodings.iter_decode(chunks, "utf-8", errors)
    return (text.encode(errors=errors) for text in texts)


@contextmanager
def _decompressing(path: Path) -> Iterator[BufferedIOBase | None]:
    """A stream of the file's decompressed bytes, or None if it is not compressed."""
    from gzip import GzipFile

    from xopen import xopen

    # xopen trusts a suffix over the content, so it is given a file that has no name.
    with path.open("rb") as named, open(named.fileno(), "rb", closefd=False) as file:
        if _NOT_BZIP2.match(file.peek()):
            yield None
            return
        known = "zst" if _ZSTD_SKIPPABLE_FRAME.match(file.peek()) else None
        with xopen(file, "rb", threads=0, format=known) as stream:
            # At a cut, xopen's gzip reader (ISA-L) and its buffer around zstd's drop what they had
            # read, which holds whole remarks. So those two are bypassed.
            reader: Any = GzipFile(fileobj=file) if isinstance(stream, GzipFile) else stream
            yield None if stream is file else getattr(reader, "raw", reader)


def _decompressed(stream: BufferedIOBase) -> Iterator[bytes]:
    """The stream's chunks, up to any cut or damage. There it raises EOFError."""
    try:
        yield from iter(lambda: stream.read1(_CHUNK_BYTES), b"")
    except Exception as error:  # Each format has errors of its own, with no other common base.
        raise EOFError from error


def _chunks(file: IO[bytes]) -> Iterator[bytes]:
    return iter(lambda: file.read(_CHUNK_BYTES), b"")


def _write(chunks: Iterator[bytes], path: Path, limit: int, name: str) -> bool:
    """Writes at most `limit` bytes to `path`, and returns whether the stream ended properly."""
    with path.open("wb") as output:
        while True:
            try:
                chunk = next(chunks, None)
            except (EOFError, OSError):
                return False
            if chunk is None:
                return True
            output.write(chunk)
            if output.tell() > limit:
                raise InputError(
                    f"it holds more than {limit >> 20:,} MiB, the limit for a file of its size",
                    place=name,
                    next_step="If that is right, decompress it first.",
                )
