import pytest

import explorer
from tests.support import (
    SOURCES,
    THRESHOLDS,
    as_rows,
    findings,
    load,
    needs,
    recorded_by,
    rules,
    site,
)

ROUTES = explorer.sample("routes")


def test_a_pasted_build_command_writes_none_of_its_files(write, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    source, built = write("a.c", THRESHOLDS.read_text()), write("a.o", "precious")
    write("more.rsp", "-o a.o -MJ a.json")
    before = set(tmp_path.iterdir())
    flags = "-c -o a.o -MD -MF a.d -Wp,-MD,b.d -save-temps -fsave-optimization-record @more.rsp"
    assert len(load(source, flags=flags).decisions) == 11
    assert (set(tmp_path.iterdir()), built.read_text()) == (before, "precious")


def test_a_level_among_the_flags_counts_unless_the_option_gives_one():
    assert site(load(THRESHOLDS, flags=["-O3"]), function="plain")["threshold"] == 375
    assert site(load(THRESHOLDS, flags=["-O3"], level="s"), function="plain")["threshold"] == 75


@pytest.mark.parametrize("name", ["-rf.c", "@a.c", "a b;$(c).c"])
def test_a_file_name_is_never_taken_for_a_flag_or_a_command(write, tmp_path, monkeypatch, name):
    monkeypatch.chdir(tmp_path)
    write(name, THRESHOLDS.read_text())
    assert len(load(name).decisions) == 11


def test_the_cpu_reaches_the_compiler():
    options = {"target": "x86_64-linux-gnu", "cpu": "haswell"}
    assert site(load(SOURCES / "reasons.c", **options), callee="wide")["verdict"] == "inlined"


def test_the_embedded_headers_stand_in_where_a_machine_has_none(tmp_path):
    flags = [f"--sysroot={tmp_path}", f"--gcc-toolchain={tmp_path}"]
    assert site(load(explorer.sample("wordcount"), flags=flags), line=89)["cost"] == 265
    build = load(ROUTES, flags=flags)
    assert any("NSt3__1" in callee for callee in build.decisions["callee"])
    assert "embedded libc++ headers" in build.warnings[0]


@pytest.mark.parametrize(
    "major", [pytest.param(major, marks=needs(f"clang-{major}")) for major in (14, 19, 22)]
)
def test_the_users_own_clang_decides_when_named(major, tmp_path):
    build = load(ROUTES, llvm=major)
    # Up to 16, a forced inline has its reason only in the text, which the oracle does not read.
    assert [row[:5] + row[6:] for row in as_rows(build)] == [
        row[:5] + row[6:] for row in recorded_by(f"clang-{major}", ROUTES, tmp_path)
    ]
    assert f"LLVM {major}." in repr(build)
    assert site(load(SOURCES / "reasons.c", llvm=major), callee="forced")["reason"] == (
        "always inline attribute"
    )


@needs("clang-22")
@pytest.mark.parametrize(
    "flags",
    [
        "-O1 -fno-builtin -fPIC",
        "-Oz -g",
        "-O3 -ffast-math",
        "-flto=thin",
        "-fsanitize=undefined",
        "-fprofile-generate",
        "-mllvm -inline-threshold=-7",
        "-mllvm -inlinehint-threshold=1000 -mllvm --inlinedefault-threshold=100",
    ],
)
def test_flags_decide_as_they_do_for_clang_and_the_derivation_follows(flags, tmp_path):
    build = load(ROUTES, flags=flags)
    assert as_rows(build) == recorded_by("clang-22", ROUTES, tmp_path, *flags.split())
    assert not any("unexplained" in rules(explanation) for explanation in build.why())


@pytest.mark.parametrize(
    ("target", "cpu", "triple"),
    [("avr", "atmega328p", "avr"), ("armv7-apple-ios9", None, "thumbv7-apple-ios9.0.0")],
)
def test_targets_whose_driver_has_ways_of_its_own_compile(write, target, cpu, triple):
    source = write("a.c", "static int f(int v) { return v; }\nint g(int v) { return f(v); }")
    found = findings(source, target=target, cpu=cpu)
    assert [unit.target for unit in found.units.values()] == [triple]
    assert found.decisions["inlined"].to_list() == [True]
