"""Sizes are those of clang's own object, in the target's own format."""

import json
import re
import subprocess
from collections import Counter
from dataclasses import asdict

import pytest

from explorer import InputError
from explorer.readers.machine_code import loaded_bytes
from tests.support import X86, load, needs

pytestmark = needs("clang-22", "llvm-size-22", "ld.lld-22")

SCALE = "static int scale(int v) { return (v ^ v >> 3) * 1000003 + 77777; }\n" + "".join(
    f"int f{n}(int v) {{ return scale(v) + {n}; }}\n" for n in range(1, 5)
)
SHARED = """\
void may_throw(void *);
struct Guard { ~Guard(); };
struct Shape { virtual int area(int n) { Guard g; may_throw(this); return n * 3; } };
static inline int mix(int h) { char b[300]; may_throw(b); return (h ^ h >> 7) * 40503; }
"""
USER = """\
int user(Shape *s, int h) { Guard g; try { return mix(s->area(h)); } catch (...) { return 1; } }
int plain(int n) { return n + 1; }
Shape *make() { return new Shape; }
extern "C" int pick(int n) { static const int t[] = {3, 1, 4, 1, 5, 9, 2}; return mix(t[n]); }
"""
SEH = """\
void risky(void *);
static int mix(int h) { char b[300]; risky(b); return h * 40503; }
int __stdcall guarded(int h) { __try { return mix(h); } __except (h > 1) { return 0; } }
int __fastcall fast(int h) { __try { risky(0); } __finally { risky(&h); } return mix(h); }
int __vectorcall vector(int h) { return mix(h) + 1; }
"""
KINDS = {
    "text": r"\.text|__text|\.wowthk",
    "unwind": r"\.eh_frame|\.gcc_except_table|\.[px]data|\.ARM\.ex|__eh_frame|__gcc_except_tab",
    "read_only": r"\.rodata|\.rdata|\.data\.rel\.ro|__const|__cstring|__literal|__llvm_prf_names",
}


def by_llvm_size(path):
    listed = subprocess.check_output(["llvm-size-22", "-A", path], text=True)
    sums = Counter()
    for name, size in re.findall(r"^(\S+) +(\d+) +\d+$", listed, re.MULTILINE):
        sums.update({kind: int(size) for kind, own in KINDS.items() if re.match(own, name)})
    return {kind: sums[kind] for kind in KINDS}


def compiled(source, target, *flags):
    output = source.with_suffix(".o")
    command = ["clang-22", f"--target={target}", "-O2", "-w", "-fstack-usage", *flags, "-c"]
    subprocess.run([*command, source, "-o", output], check=True, cwd=source.parent)
    return output


def measured(build):
    (point,) = build.sweep([225])
    assert point.code_bytes == sum(asdict(point.loaded_bytes).values())
    return asdict(point.loaded_bytes)


def test_a_change_that_shrinks_the_text_but_adds_more_unwind_tables_is_growth(write, cli):
    source = write("a.c", SCALE)
    before = by_llvm_size(compiled(source, X86))
    after = by_llvm_size(compiled(write("b.c", f"__attribute__((noinline)) {SCALE}"), X86))
    command = ("what-if", source, "--with", "add=scale:noinline", "--target", X86)
    found = json.loads(cli(*command, "--format", "json").out)
    assert (found["loaded_bytes_before"], found["loaded_bytes_after"]) == (before, after)
    text, unwind = (after[kind] - before[kind] for kind in ("text", "unwind"))
    assert text < 0 < found["code_bytes_delta"] == text + unwind
    assert f"text {text}, unwind and exception tables +{unwind}" in cli(*command).out


@pytest.mark.parametrize(
    ("name", "target", "flags"),
    [
        *(("a.cpp", f"{a}-pc-windows-msvc", "") for a in ("i686", "x86_64", "aarch64")),
        *(("a.cpp", f"{a}-w64-mingw32", "") for a in ("i686", "x86_64", "aarch64")),
        *(("seh.c", f"{a}-pc-windows-msvc", "") for a in ("i686", "x86_64", "aarch64")),
        ("a.cpp", "x86_64-pc-windows-msvc", "-g -gcodeview -ffunction-sections"),
        ("a.cpp", "arm64-apple-macosx15", ""),
        ("a.cpp", "x86_64-apple-macosx", "-g"),
        ("a.cpp", "armv7-linux-gnueabihf", ""),
        ("a.cpp", X86, "-fPIC"),
        ("a.cpp", X86, "-fno-asynchronous-unwind-tables"),
        ("a.cpp", X86, "-fno-asynchronous-unwind-tables -g"),
        ("a.cpp", X86, "-fprofile-instr-generate -fcoverage-mapping"),
        ("a.cpp", X86, "-fsanitize=undefined"),
    ],
)
def test_each_format_has_clangs_sections_and_frames(write, name, target, flags):
    source = write(name, SEH if name == "seh.c" else SHARED + USER)
    output = compiled(source, target, *flags.split())
    build = load(source, target=target, flags=flags)
    sections, rows = by_llvm_size(output), build.stack()
    assert measured(build) == sections
    usage = output.with_suffix(".su").read_text()
    assert all(f"{row.function}\t{row.frame_bytes}\t" in usage for row in rows)
    assert all(row.code_bytes for row in rows)
    assert 0.6 * sections["text"] < sum(row.code_bytes for row in rows) <= sections["text"]
    shares = [(s, row) for row in rows for s in row.inlined if "mix" in s.callee]
    assert shares
    assert all(0 < s.code_bytes < row.code_bytes and s.local_bytes >= 300 for s, row in shares)


def test_what_two_units_share_counts_once_as_in_a_link(write, tmp_path):
    sources = [
        write("a.cpp", SHARED + USER),
        write("b.cpp", SHARED + "Shape *b() { return new Shape; }"),
    ]
    flags = ("-fPIC", "-ffunction-sections", "-fno-align-functions", "-fdata-sections")
    objects = [compiled(source, X86, *flags) for source in sources]
    subprocess.run(["ld.lld-22", "-r", *objects, "-o", tmp_path / "both.o"], check=True)
    found, linked = (
        measured(load(sources, target=X86, flags=flags)),
        by_llvm_size(tmp_path / "both.o"),
    )
    assert (found["text"], found["read_only"]) == (linked["text"], linked["read_only"])
    assert found["text"] < sum(by_llvm_size(own)["text"] for own in objects)
    # `-r` drops the second exception table, and leaves its entry in .eh_frame to the last link.
    assert found["unwind"] < linked["unwind"]


@pytest.mark.parametrize(
    "target", ["x86_64-pc-windows-msvc", "i686-w64-mingw32", "arm64-apple-macosx"]
)
def test_a_unit_of_inline_functions_that_another_has_too_adds_no_text(write, target):
    text = SHARED.replace("virtual", "__attribute__((used))")
    one, two = write("a.cpp", text), write("b.cpp", text)
    alone = by_llvm_size(compiled(one, target))
    assert measured(load(one, two, target=target))["text"] == alone["text"] > 0


@pytest.mark.parametrize(
    "flags",
    [
        "-fwhole-program-vtables",
        "-fvisibility=hidden -fsanitize=cfi -fno-sanitize-ignorelist",
        "-fvisibility=hidden -fvirtual-function-elimination",
        "-fvirtual-function-elimination -fexperimental-relative-c++-abi-vtables "
        "-fvisibility=hidden",
    ],
)
def test_type_tests_that_wait_for_the_link_do_not_stop_the_measuring(write, flags):
    rows = load(write("a.cpp", SHARED + USER), target=X86, flags=f"-flto {flags}").stack("user")
    assert [(row.calls_outside, row.frame_bytes > 300, row.code_bytes > 0) for row in rows] == [
        (True, True, True)
    ]


def test_avr_has_sizes_and_no_guess_at_the_code_of_an_inlined_call(write):
    source = write("a.c", re.sub(r"__\w+call|int .*__try.*", "", SEH))
    build = load(source, target="avr", flags="-mmcu=atmega328p")
    assert measured(build) == by_llvm_size(compiled(source, "avr", "-mmcu=atmega328p"))
    ((share,),) = (row.inlined for row in build.stack())
    assert (share.code_bytes, share.local_bytes) == (None, 300)


def test_a_linked_file_has_the_text_of_llvm_size(write, tmp_path):
    library = tmp_path / "a.so"
    subprocess.run(
        ["ld.lld-22", "-shared", compiled(write("a.c", SCALE), X86), "-o", library], check=True
    )
    found, sections = loaded_bytes(library.read_bytes(), "a.so"), by_llvm_size(library)
    assert (found.text, found.unwind) == (sections["text"], sections["unwind"])
    assert found.total == int(subprocess.check_output(["llvm-size-22", library]).split()[6])
    for damaged in (library.read_bytes()[:200], b"#!/bin/sh"):
        with pytest.raises(InputError, match=r"a\.so: its machine code cannot be read"):
            loaded_bytes(damaged, "a.so")
