"""Reads a sample profile in any format that LLVM reads, and rejects other profiles by name."""

import io
import re
from pathlib import Path

from explorer.model.errors import InputError
from explorer.model.profiles.trie import Profile
from explorer.readers.files import mapped
from explorer.readers.profiles.binary import (
    BINARY_MAGIC,
    EXTBINARY_MAGIC,
    read_binary_profile,
    read_extbinary_profile,
)
from explorer.readers.profiles.gcc import GCC_MAGIC, read_gcc_profile
from explorer.readers.profiles.text import read_text_profile
from explorer.readers.unpacking import plain_for_now

_BINARY_READERS = {
    EXTBINARY_MAGIC: read_extbinary_profile,
    BINARY_MAGIC: read_binary_profile,
    GCC_MAGIC: read_gcc_profile,
}
_TEXT_START = re.compile(rb"(?> *(?:#[^\n]*|\r)?\n)*+[^ \n][^\n]*:\d+:\d+\r?(?:\n|\Z)")
INSTRUMENTATION_MAGIC = b"\xfflprofi\x81"
_INSTRUMENTED = "Only the compiler reads it: inline-explorer SOURCE -p FILE.profdata"
_AS_HEAT = "To rank a build's calls by it, open the build with --heat FILE."
_OTHER_PROFILES = (
    (INSTRUMENTATION_MAGIC, "an instrumentation profile", _INSTRUMENTED),
    (
        rb"\x81[rR]forpl\xff|\xfflprof[rR]\x81|(?:#[^\n]*\n)*:(?:ir|fe|csir)\r?\n",
        "a raw or text instrumentation profile",
        f"Run `llvm-profdata merge` on it. {_INSTRUMENTED}",
    ),
    (
        rb"adcg(?!\*704\0)|gcda",
        "GCC's profile",
        "Make one for LLVM with llvm-profgen.",
    ),
    (
        rb"[\x80-\x83]\xe4\xd0\xb1\xf4\xc9\x94\xa8\x53",
        "a sample profile in LLVM's former compact format",
        "Convert it with LLVM 16 or older: llvm-profdata merge --sample --extbinary",
    ),
    (
        rb"PERFILE2",
        "a recording by perf",
        f"{_AS_HEAT} To compile with it, make a profile: llvm-profgen --perfdata=FILE",
    ),
    (rb"# callgrind format", "callgrind's output", _AS_HEAT),
)


def is_binary_sample_profile(head: bytes) -> bool:
    return head.startswith(tuple(_BINARY_READERS))


def is_sample_profile(head: bytes) -> bool:
    return is_binary_sample_profile(head) or _TEXT_START.match(head) is not None


def reject_other_profile(head: bytes, name: str) -> None:
    for start, what, next_step in _OTHER_PROFILES:
        if re.match(start, head) and not _TEXT_START.match(head):
            raise InputError(f"this is {what}, which is not read", place=name, next_step=next_step)


def read_profile(path: Path, name: str, *, may_be_empty: bool = False) -> Profile:
    """Reads a sample profile. clang takes a binary one without functions, but no such text."""
    with plain_for_now(path, name) as plain, mapped(plain, name) as data:
        head = data[:4096]
        reject_other_profile(head, name)
        if magic := next(filter(head.startswith, _BINARY_READERS), None):
            profile = _BINARY_READERS[magic](bytes(data), name)
        else:
            stream = io.BytesIO(data) if isinstance(data, bytes) else data
            profile = read_text_profile(iter(stream.readline, b""), name)
    if next(profile.root.sampled(), None) is None and not (may_be_empty and magic):
        raise InputError(
            "the profile holds no functions",
            place=name,
            next_step="Check that the recording has samples of this program, and make it again.",
        )
    return profile
