"""The readers' short cuts give what their general parsers do, on whole and on damaged input."""

import random
import subprocess

import pytest

from explorer.ir.bitcode.flat_blocks import FlatBlocks
from explorer.model.errors import InputError
from explorer.readers.remarks import build_log
from explorer.readers.remarks.forms import read_any_remarks
from tests.support import REMARKS, needs

SOURCE = """\
template <class A, int B> struct Box { A operator()(A a) { return a + B; } };
int far(int);
[[gnu::noinline]] int kept(int x) { return far(x); }
[[gnu::always_inline]] inline int forced(int x) { return Box<long, 2>()(x); }
template <class A, class B> int both(A a, B b) { return forced(a) + kept(b); }
int top(int x) { return both(x, 'c'); }
"""
SCRAPS = (
    *"' \r;:\xa0\ufeffé",
    *("\x1b[0m", "<U+0041>", "remark: ", " @ "),
    *("[1/2] ", "12:00:01 ", " | ", ":3: ", " at callsite ", " (hotness: 7)", " [-Rpass=licm]"),
    *("' inlined into '", " will not be inlined into ", "Not inlining.", "note: ", "\n", "\t", "{"),
)


def read(data):
    try:
        _, columns, notices = read_any_remarks(data, "input")
    except InputError:
        return None
    return list(columns.remarks()), notices


@needs("clang-22")
@pytest.mark.parametrize("tag", [" [-Rpass", " and no [tag"])
def test_a_log_cut_into_pieces_reads_as_its_whole_lines_do(write, monkeypatch, tag):
    command = ["clang-22", "-O2", "-g", "-Rpass=inline", "-Rpass-missed=inline", "-S", "-o", "-"]
    said = subprocess.run([*command, write("a.cpp", SOURCE)], capture_output=True, text=True).stderr
    lines = [line for line in said.splitlines() if "remark" in line]
    lines += ["a.c:1:2: f will not be inlined into g because its definition is unavailable"]
    lines = lines if "Rpass" in tag else [line.partition(" [-Rpass")[0] for line in lines]
    dice, log = random.Random(1), list(lines)
    for _ in range(4000):
        line = dice.choice(lines)
        at = dice.choice((0, len(line), *[dice.randrange(len(line))] * 4))
        log.append(line[:at] + dice.choice(SCRAPS) + line[at + dice.choice((0, 0, 1, 9)) :])
    data = "\n".join(line for line in log if "Rpass" in tag or "Rpass" not in line).encode()
    quick = read(data)
    monkeypatch.setattr(build_log._Rows, "_usual", lambda *_: int("no line is usual"))
    assert quick == read(data)
    assert len(quick[0]) > 1000


def test_a_bitstream_cut_by_a_pattern_reads_as_it_does_bit_by_bit(monkeypatch):
    whole, dice = (REMARKS / "reasons.opt.bitstream").read_bytes(), random.Random(1)
    files = [whole]
    for at in dice.sample(range(4, len(whole)), 60):
        files.append(whole[:at] + bytes([whole[at] ^ 1 << dice.randrange(8)]) + whole[at + 1 :])
    quick = list(map(read, files))
    monkeypatch.setattr(FlatBlocks, "records", lambda *_: None)
    assert quick == list(map(read, files))
    assert quick[0][0]
