"""Each limit in the reference, and input that would take hours if a reader were not linear."""

import json
import os
import struct
import sys
import zlib

import psutil
import pytest

from explorer import InputError
from explorer.readers import baseline, mlir, unpacking
from explorer.readers.files import mapped
from explorer.readers.profiles.binary import EXTBINARY_MAGIC
from explorer.readers.remarks.yaml import read_remarks
from tests.fuzz.readers import targets
from tests.support import REMARKS

NAMES, CONTEXTS, PROFILES = 2, 6, 32
REMARK = b"'a' inlined into 'b' with (cost=always)"


@pytest.fixture(scope="module")
def readers(tmp_path_factory):
    return targets(tmp_path_factory.mktemp("limits"))


@pytest.fixture
def read(readers):
    return lambda name, data: readers[name][0](data)


def groups(value, width):
    """A bitstream's variable-width number (VBR), as fields of a value and a width."""
    rest, low = divmod(value, 1 << width - 1)
    return [(low | 1 << width - 1, width), *groups(rest, width)] if rest else [(low, width)]


def uleb(value):
    return bytes(byte for byte, _ in groups(value, 8))


def bits(fields):
    text = "".join(f"{value:0{width}b}"[::-1] for value, width in fields)
    return int(text[::-1], 2).to_bytes(-(-len(text) // 32) * 4, "little")


def bitcode(fields):
    """Bitcode with one module block of these fields, and abbreviation ids of three bits."""
    body = bits([*fields, (0, 3)])
    return b"BC\xc0\xde" + bits([(1, 2), (8, 8), (3, 4)]) + struct.pack("<I", len(body) // 4) + body


def abbreviation(literals):
    return [(2, 3), *groups(literals, 5), *[(1, 1), (0, 8)] * literals]


def extbinary(*sections):
    """An extbinary profile of these sections, each a kind, flags and bytes."""
    table, at = b"", len(EXTBINARY_MAGIC) + 9 + 32 * len(sections)
    for kind, flags, data in sections:
        table += struct.pack("<4Q", kind, flags, at, len(data))
        at += len(data)
    head = EXTBINARY_MAGIC + struct.pack("<BQ", 103, len(sections))
    return head + table + b"".join(data for _, _, data in sections)


def nested_extbinary(depth):
    body = b"\1\0" + b"\1\0\1\1\0\0" * (depth - 1) + b"\1\0\0"
    return extbinary((NAMES, 0, b"\1f\0"), (PROFILES, 0, body))


def test_a_bitstream_may_have_256_abbreviations_of_256_operands(read):
    assert read("bitcode", bitcode(abbreviation(256) + abbreviation(1) * 255)).triple is None
    for fields, what in ((abbreviation(257), "operands"), (abbreviation(1) * 257, "abbreviations")):
        with pytest.raises(InputError, match=f"more than 256 {what} .* at byte"):
            read("bitcode", bitcode(fields))


def test_a_bitstream_cannot_declare_more_than_its_block_holds(read):
    array_of_literals = [(2, 3), (2, 5), (0, 1), (3, 3), (1, 1), (0, 8), (4, 3), (9, 6), (0, 32)]
    for fields in ([(3, 3), (1, 6), *groups(500, 6)], array_of_literals):
        with pytest.raises(InputError, match="damaged at byte"):
            read("bitcode", bitcode(fields) + bytes(1000))


def test_a_bitstreams_names_count_each_time_that_they_are_used(read, monkeypatch):
    monkeypatch.setattr(unpacking, "LARGEST_BYTES", 500)
    with pytest.raises(InputError, match="the limit for a file of its size"):
        read("bitstream", (REMARKS / "reasons.opt.bitstream").read_bytes())


def test_a_context_may_be_ten_thousand_frames_deep(read, monkeypatch):
    def flat(depth):
        return b"[" + b"f:1 @ " * (depth - 1) + b"f]:1:1\n"

    assert read("text-profile", flat(10_000)) == flat(10_000)
    frames = extbinary((NAMES, 0, b"\1f\0"), (CONTEXTS, 0, b"\1" + uleb(10_001) + bytes(30_003)))
    for data in (flat(10_001), nested_extbinary(10_001), frames):
        with pytest.raises(InputError, match="more than 10,000 frames deep"):
            read("extbinary", data)
    # Nested text of that depth would be 50 MB of spaces.
    monkeypatch.setattr("explorer.readers.profiles.cursor.DEEPEST_CONTEXT", 3)
    text = b"f:1:1\n 1: f:1\n  1: f:1\n"
    assert read("extbinary", nested_extbinary(3)) == read("text-profile", text) == text
    with pytest.raises(InputError, match=r"input:4: .*frames deep"):
        read("text-profile", text + b"   1: f:1\n")


def test_a_line_of_a_text_profile_may_have_16_mib(read):
    line = b":1:1\n".rjust(16 << 20, b"f")
    assert len(read("text-profile", line)) == len(line)
    with pytest.raises(InputError, match=r"input:1: .*longer than 16 MiB"):
        read("text-profile", b"f" + line)


def test_an_extbinary_profile_cannot_declare_more_than_it_holds(read):
    packed = zlib.compress(bytes(9 << 20))
    swelling = (NAMES, 1, uleb(9 << 20) + uleb(len(packed)) + packed)
    twice = bytearray(extbinary((NAMES, 0, bytes(999)), (NAMES, 0, b"")))
    twice[50:82] = twice[18:50]
    far = b"\1\0\1\1" + uleb(1 << 32) + b"\0\1\0\0"
    for data, said in (
        (extbinary(swelling, swelling), "unpack to 9,437,184 bytes, above the limit"),
        (extbinary((NAMES, 0, uleb(1 << 60))), "does not fit"),
        (extbinary((NAMES, 0, b"\1f\0"), (PROFILES, 0, far)), "more than 32 bits"),
        (bytes(twice), "overlaps"),
    ):
        with pytest.raises(InputError, match=said):
            read("extbinary", data)


def test_a_printed_remark_above_one_mib_is_skipped_with_a_warning(read):
    line = (REMARK + b"\n").rjust(1 << 20)
    found = read("text", line + b" " + line + line)
    assert (len(found.remarks), [notice.place for notice in found.notices]) == (2, ["input:2"])


def test_an_argument_in_a_database_may_have_128_kib(read):
    def database(word):
        return json.dumps([{"directory": "/", "file": "a.c", "command": f"cc {word}"}]).encode()

    assert len(read("database", database("x" * (128 << 10)))[0].words[1]) == 128 << 10
    with pytest.raises(InputError, match=r"entry 1 has .* above 128 KiB"):
        read("database", database("'" + "x " * (64 << 10) + "'"))


def test_a_baseline_cannot_declare_more_rows_than_its_size_allows(read, readers, monkeypatch):
    monkeypatch.setattr(baseline, "ANY_ROWS_UP_TO", 4)
    monkeypatch.setattr(baseline, "MOST_ROWS_PER_BYTE", 0)
    with pytest.raises(InputError, match="declares 5 rows"):
        read("baseline", readers["baseline"][1][0])


def test_long_runs_of_one_thing_are_read_in_one_pass(read):
    blank = b"\n" * 2_000_000 + b'; \ntarget triple = "t"\n'
    assert read("bitcode", blank).triple == "t"
    for line in (
        REMARK + b": a" + b" at callsite " * 80_000,
        b"Not inlining. Cost of inlining 'a" + b"' increases the cost of inlining '" * 30_000,
    ):
        assert len(read("text", line + b"\n").notices) == 1
    unclosed = b"".join(b"define void @f%d() {\n  call void @f0()\n" % n for n in range(10_000))
    assert len(read("printed-ir", unclosed)[0].calls) == 10_000


def test_mlir_locations_that_double_at_each_level_are_walked_once():
    aliases = "".join(f"#l{n + 1} = loc(fused[#l{n}, #l{n}])\n" for n in range(99))
    text = f'#l0 = loc(unknown)\n{aliases}#top = loc(fused[#l99, "a":3:4])\n"op"() loc(#top)\n'
    assert mlir.tagged(text)[1] == {0: ("a", 3, 4)}


@pytest.mark.skipif(sys.platform != "linux", reason="It reads the memory maps of Linux")
def test_the_pages_of_a_large_file_are_released_as_it_is_read(tmp_path):
    record = b"--- !Missed\nPass:            gvn\nName:            LoadClobbered\n...\n"
    with (path := tmp_path / "large.yaml").open("wb", buffering=0) as file:
        file.write(record * 1_000_000)
        # Read from the disk, it comes in huge pages.
        os.fsync(file.fileno())
        os.posix_fadvise(file.fileno(), 0, 0, os.POSIX_FADV_DONTNEED)
    with mapped(path, path.name) as data:
        read_remarks(data, path.name)
        (held,) = (own.rss for own in psutil.Process().memory_maps() if own.path == str(path))
    assert held < path.stat().st_size / 16
