"""Makes a plain file of one that is compressed, is UTF-16, or comes through a pipe."""

import bz2
import codecs
import gzip
import lzma
import re
import secrets
import sys
import zlib
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import IO, Any

from explorer.model.errors import InputError

STDIN = Path("-")

# Remarks shrink to about a hundredth. A file that swells far more is no compiler's.
LARGEST_BYTES = 64 << 30
LARGEST_RATIO, ANY_RATIO_UP_TO = 500, 256 << 20
_CHUNK_BYTES = 1 << 16
_LARGEST_ZSTD_WINDOW = 1 << 31  # That of `zstd --long=31`.
_PACKED_SUFFIXES = (".gz", ".xz", ".zst", ".zstd", ".bz2")
_UTF16 = (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)


@dataclass(frozen=True)
class Plain:
    path: Path
    is_copy: bool = False
    is_cut: bool = False
    """The compressed stream ended early or was damaged. The file holds what came before that."""

    def whole(self, name: str) -> Path:
        if self.is_cut:
            raise InputError(
                "the compressed file is cut or damaged", place=name, next_step="Make it again."
            )
        return self.path


def _zstd(file: IO[bytes]) -> Iterator[bytes]:
    """Its stream reader takes a cut frame for a whole one, so the frames are followed here."""
    import zstandard

    frame, decompressor = None, zstandard.ZstdDecompressor(max_window_size=_LARGEST_ZSTD_WINDOW)
    try:
        # A small piece at a time, since all that a piece holds comes out at once.
        while piece := file.read(256):
            while piece:
                frame = frame or decompressor.decompressobj()
                yield frame.decompress(piece)
                piece, frame = (frame.unused_data, None) if frame.eof else (b"", frame)
    except zstandard.ZstdError as error:
        raise EOFError from error
    if frame:
        raise EOFError


def _streamed(opener: Callable[[IO[bytes]], Any]) -> Callable[[IO[bytes]], Iterator[bytes]]:
    def chunks(file: IO[bytes]) -> Iterator[bytes]:
        with opener(file) as stream:
            yield from iter(lambda: stream.read1(_CHUNK_BYTES), b"")

    return chunks


_UNPACKERS = (
    (rb"\x1f\x8b", _streamed(gzip.open)),
    (rb"\xfd7zXZ", _streamed(lzma.open)),
    (rb"BZh[1-9]1", _streamed(bz2.open)),
    (rb"\x28\xb5\x2f\xfd|[\x50-\x5f]\x2a\x4d\x18", _zstd),  # pzstd starts with a skippable frame.
)


def most_unpacked(packed_bytes: int) -> int:
    return min(max(ANY_RATIO_UP_TO, LARGEST_RATIO * packed_bytes), LARGEST_BYTES)


def plain(path: Path, name: str, folder: Callable[[], Path], *, keep_bom: bool = True) -> Plain:
    """The file itself if it is plain already; else a copy in the folder, with its inner suffix."""
    inner = path.with_suffix("") if path.suffix.lower() in _PACKED_SUFFIXES else path

    def copy_of(chunks: Iterator[bytes], limit: int) -> Plain:
        copy = folder() / (secrets.token_hex(8) + inner.suffix[:16])
        return Plain(copy, True, is_cut=not _write(chunks, copy, limit, name))

    try:
        found = Plain(path)
        if path == STDIN:
            found = copy_of(_chunks(sys.stdin.buffer), LARGEST_BYTES)
        elif path.is_fifo():
            with path.open("rb") as file:
                found = copy_of(_chunks(file), LARGEST_BYTES)
        elif not path.is_file():
            return found
        with ExitStack() as files:
            file = files.enter_context(found.path.open("rb"))
            head = file.peek(8)
            if unpack := next((u for start, u in _UNPACKERS if re.match(start, head)), None):
                found = copy_of(unpack(file), most_unpacked(found.path.stat().st_size))
                file = files.enter_context(found.path.open("rb"))
            head = file.peek(8)
            if head.startswith(_UTF16) or (not keep_bom and head.startswith(codecs.BOM_UTF8)):
                encoding = "utf-16" if head.startswith(_UTF16) else "utf-8-sig"
                text = copy_of(_as_utf8(file, encoding), LARGEST_BYTES)
                return Plain(text.path, True, found.is_cut)
    except (OSError, ValueError) as error:
        raise InputError(
            f"cannot be read: {getattr(error, 'strerror', None) or error}",
            place=name,
            next_step="Check the path and its permissions, and that TMPDIR has room.",
        ) from None
    return found


@contextmanager
def plain_for_now(path: Path, name: str) -> Iterator[Path]:
    with ExitStack() as stack:

        def folder() -> Path:
            return Path(stack.enter_context(TemporaryDirectory(prefix="inline-explorer-")))

        yield plain(path, name, folder).whole(name)


def _chunks(file: IO[bytes]) -> Iterator[bytes]:
    return iter(lambda: file.read(_CHUNK_BYTES), b"")


def _as_utf8(file: IO[bytes], encoding: str) -> Iterator[bytes]:
    return (text.encode() for text in codecs.iterdecode(_chunks(file), encoding, "replace"))


def _write(chunks: Iterator[bytes], path: Path, limit: int, name: str) -> bool:
    """Whether the stream came to its proper end."""
    with path.open("wb") as output:
        while True:
            try:
                chunk = next(chunks, None)
            except (EOFError, OSError, zlib.error, lzma.LZMAError):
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
