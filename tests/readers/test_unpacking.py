"""Compressed, UTF-16 and piped inputs become plain files, and plain files are left alone."""

import bz2
import codecs
import gzip
import io
import json
import lzma
import os
import subprocess
import sys
import zlib
from concurrent.futures import ThreadPoolExecutor

import pytest
import zstandard

import explorer
from explorer.readers.unpacking import STDIN, Plain, plain, without_bom
from tests.fuzz.readers import PACKERS
from tests.support import IR, REMARKS, load

YAML = (REMARKS / "reasons.opt.yaml").read_bytes()
BOM = codecs.BOM_UTF8
each_packer = pytest.mark.parametrize("pack", PACKERS, ids=["gz", "xz", "bz2", "zst"])


@pytest.fixture
def unpack(tmp_path):
    return lambda path, **options: plain(path, "input", lambda: tmp_path, **options)


@pytest.mark.parametrize("name", ["a", "a.gz", "a.xz", "a.bz2", "a.zst"])
@pytest.mark.parametrize(
    "data", [b"", YAML, BOM + YAML, b"BC\xc0\xde\xff\xfe", b"BZhash:10:1\n 1: 10\n"], ids=len
)
def test_a_plain_file_is_not_copied_whatever_its_suffix(write, unpack, name, data):
    path = write(name, data)
    assert unpack(path) == Plain(path)


@each_packer
@pytest.mark.parametrize("name", ["a", "a.gz", "a.xz"])
def test_compression_is_told_by_content_and_binary_data_is_kept(write, unpack, pack, name):
    bitcode = (IR / "small.bc").read_bytes()
    found = unpack(write(name, pack(bitcode)), keep_bom=False)
    assert found.whole(name).read_bytes() == bitcode


@each_packer
def test_no_program_is_run_to_decompress(write, unpack, monkeypatch, pack):
    path = write("a", pack(YAML))
    monkeypatch.setattr(subprocess.Popen, "__init__", lambda *a, **_: pytest.fail(f"ran {a[1]}"))
    assert unpack(path).path.read_bytes() == YAML


@pytest.mark.parametrize(
    ("pack", "decompressor"),
    [
        (gzip.compress, lambda: zlib.decompressobj(wbits=31)),
        (lzma.compress, lzma.LZMADecompressor),
        (lambda data: bz2.compress(data, 1), bz2.BZ2Decompressor),
        (zstandard.compress, lambda: zstandard.ZstdDecompressor().decompressobj()),
    ],
    ids=["gz", "xz", "bz2", "zst"],
)
def test_a_cut_stream_keeps_every_byte_before_the_cut(write, unpack, pack, decompressor):
    packed = pack(b"".join(b"record %d\n" % (n * n) for n in range(30_000)))
    for length in (len(packed) * 2 // 3, len(packed) - 1):
        found = unpack(write("a", packed[:length]))
        expected = decompressor().decompress(packed[:length])
        assert expected
        assert (found.is_cut, found.path.read_bytes()) == (True, expected)


@each_packer
def test_a_damaged_stream_counts_as_cut(write, unpack, pack):
    packed = pack(YAML)
    assert unpack(write("a", packed[:12] + b"\xff" * 40 + packed[52:])).is_cut


@pytest.mark.parametrize("pack", [gzip.compress, zstandard.compress], ids=["gz", "zst"])
def test_junk_after_a_stream_loses_none_of_it(write, unpack, pack):
    found = unpack(write("a", pack(YAML) + b"some other output\n"))
    assert (found.is_cut, found.path.read_bytes()) == (True, YAML)


def test_a_cut_stream_of_utf16_is_still_known_as_cut(write, unpack):
    found = unpack(write("a", gzip.compress(YAML.decode().encode("utf-16"))[:-4]))
    assert (found.is_cut, found.path.read_bytes()) == (True, YAML)


@each_packer
def test_standard_input_and_pipes_may_be_compressed(unpack, tmp_path, monkeypatch, pack):
    packed = pack(YAML.decode().encode("utf-16"))
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(packed)))
    assert unpack(STDIN).path.read_bytes() == YAML
    os.mkfifo(pipe := tmp_path / "pipe")
    with ThreadPoolExecutor() as writer:
        writer.submit(pipe.write_bytes, packed)
        assert unpack(pipe).path.read_bytes() == YAML


@pytest.mark.parametrize(
    ("data", "expected"),
    [
        (b"caf\xe9", b"caf\xe9"),
        (BOM + b"caf\xe9", b"caf\xe9"),
        (BOM, b""),
        ("café".encode("utf-16"), "café".encode()),
        ("café".encode("utf-16")[:-1], "caf\ufffd".encode()),
    ],
)
def test_a_mark_is_dropped_and_bytes_that_are_not_utf8_are_kept(write, unpack, data, expected):
    assert without_bom(data) == expected
    assert unpack(write("a", data), keep_bom=False).path.read_bytes() == expected


def test_a_profile_may_be_utf16_that_was_converted_from_marked_utf8(write):
    ir, profile = explorer.sample("toy/toy.ll"), explorer.sample("toy/raw.prof")
    marked = write("raw.prof", (BOM + profile.read_bytes()).decode().encode("utf-16"))
    assert load(ir, profile=marked).decisions.equals(load(ir, profile=profile).decisions)


def test_joined_logs_may_each_have_a_mark(write):
    log = b"a.c:1:2: remark: 'f' inlined into 'g' with (cost=5, threshold=9) [-Rpass=inline]\n"
    assert load(write("log.txt", (BOM + log) * 2)).decisions["file"].to_list() == ["a.c"] * 2


def test_marked_source_is_compiled_in_place_also_from_a_marked_database(write, tmp_path):
    write("f.h", "static int f(int x) { return x * 2; }\n")
    source = write("a.c", BOM + b'#include "f.h"\nint g(int x) { return f(x); }\n')
    entry = {"directory": str(tmp_path), "file": "a.c", "command": "cc -O2 -c a.c"}
    for path in (source, write("commands.json", BOM + json.dumps([entry]).encode())):
        assert load(path).decisions.select("callee", "inlined").rows() == [("f", True)]
