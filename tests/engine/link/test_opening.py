"""Choosing a program, what a link may not do, and builds that cannot be linked."""

import gc
import hashlib
import subprocess
from pathlib import Path

import pytest

import explorer
from explorer.ir.module import Module
from tests.support import load, needs, site

pytestmark = needs("clang-22", "ld.lld-22")
THIN = "clang-22 -O2 -flto=thin -fuse-ld=lld-22"
PROJECT = """
cmake_minimum_required(VERSION 3.20)
project(fold C)
add_library(store STATIC store.c)
add_library(native SHARED native.c)
add_executable(app main.c)
target_link_libraries(app store native)
"""


def contents(tree):
    files = (path for path in tree.rglob("*") if path.is_file())
    return {p: (hashlib.md5(p.read_bytes()).digest(), p.stat().st_mtime_ns) for p in files}


def test_the_users_tree_is_unchanged(case, tree):
    writes = "-Map=app.map,--save-temps,--thinlto-cache-dir=cache,--why-extract=why,--reproduce=r"
    recording = case(link=f"-Wl,{writes} -fsave-optimization-record", run=False)
    before = contents(tree)
    build = load(recording)
    build.why(at="main.c:5", cost=True, fix=True, size=True)
    assert (contents(tree), build.warnings) == (before, [])


@pytest.mark.parametrize(
    "option",
    ["--error-handling-script=./tool", "--load-pass-plugin=./tool", "--thinlto-distributor=./tool"],
)
def test_a_linker_option_that_names_a_program_is_left_out_and_named(option, case, tree):
    (tree / "tool").write_text("#!/bin/sh\ntouch ran\n")
    (tree / "tool").chmod(0o755)
    (warning,) = load(case(link=f"-Wl,{option}", run=False)).warnings
    assert (option in warning, Path("ran").exists()) == (True, False)


def test_of_several_programs_one_must_be_named(built):
    recording = built(
        f"{THIN} main.c store.c native.c -o app", f"{THIN} -shared store.c -o libs.so"
    )
    with pytest.raises(explorer.InputError, match=r"(?s)2 programs.*--program: app, libs\.so"):
        load(recording)
    with pytest.raises(explorer.InputError, match=r"(?s)no program is called 'x'.*app, libs\.so"):
        load(recording, program="x")
    assert "app  3 units" in repr(load(recording, program="app"))
    assert "libs.so  1 unit" in repr(load(recording, program="s"))


@needs("cmake", "ninja")
@pytest.mark.parametrize("generator", ["Ninja", "Unix Makefiles"])
def test_a_cmake_folder_opens_before_it_is_built(generator, tree):
    (tree / "CMakeLists.txt").write_text(PROJECT)
    options = ["-DCMAKE_C_COMPILER=clang-22", "-DCMAKE_BUILD_TYPE=Release"]
    options += ["-DCMAKE_C_FLAGS=-flto=thin -fuse-ld=lld-22", "-DCMAKE_EXPORT_COMPILE_COMMANDS=1"]
    subprocess.run(["cmake", "-B", "out", "-G", generator, *options], check=True)
    build = load("out", program="app")
    assert site(build, callee="fold_small")["verdict"] == "inlined"
    assert "libnative.so: this library is not built yet" in build.warnings[0]
    (warning,) = load("out").warnings
    assert "--program: " in warning


def test_one_source_can_be_two_units(built, tree):
    (tree / "part.c").write_text("static int one(void){return 1;} int NAME(void){return one();}")
    (tree / "top.c").write_text("int a(void), b(void); int main(void) { return a() + b(); }")
    compiles = (f"clang-22 -O2 -flto=thin -DNAME={name} -c part.c -o {name}.o" for name in "ab")
    build = load(built(*compiles, f"{THIN} top.c a.o b.o"))
    assert (set(build.sites["verdict"]), len(build.sites), build.warnings) == ({"inlined"}, 4, [])


def test_a_build_by_gcc_is_linked_by_the_embedded_lld(built):
    build = load(built("gcc -O2 -flto main.c store.c native.c -o app"))
    assert site(build, callee="fold_small")["verdict"] == "inlined"
    assert "the build uses gcc" in build.warnings[0]


def test_with_unit_no_link_is_run_and_that_is_said(case):
    build = load(case(), units="main.c")
    assert (set(build.decisions["stage"]), "no link is run" in build.warnings[0]) == (
        {"compile"},
        True,
    )


def opens_without_its_link(recording):
    build = load(recording)
    assert set(build.decisions["stage"]) == {"compile"}
    assert site(build, callee="fold_small")["live"] is None
    return "\n".join(build.warnings)


def test_a_missing_source_is_named(case):
    recording = case()
    Path("store.c").unlink()
    said = opens_without_its_link(recording)
    assert ("store.c: this unit is left out" in said, "no verdict is final" in said) == (True, True)


def test_a_missing_object_is_named(built):
    recording = built("#clang-22 -c native.c", f"{THIN} main.c store.c native.o")
    Path("native.o").unlink()
    assert "needs native.o, which is missing" in opens_without_its_link(recording)


def test_a_stale_recording_fails_its_link_with_llds_words(case, tree):
    recording = case()
    (tree / "native.c").write_text("unsigned moved_away(void);")
    said = opens_without_its_link(recording)
    assert ("undefined symbol: fold_native" in said, "record it again" in said) == (True, True)


def test_a_makefile_that_changed_since_the_recording_is_named(case, tree):
    recording = case()
    (tree / "Makefile").write_text("CFLAGS = -O3")
    (warning,) = load(recording).warnings
    assert "Makefile has changed since this build was recorded" in warning


def test_gccs_lto_object_is_named(built):
    recording = built("#gcc -O2 -flto -c native.c", "gcc -O2 -flto main.c store.c native.o")
    assert "native.o holds GCC's LTO code" in opens_without_its_link(recording)


def test_a_change_that_breaks_the_link_is_an_error(case):
    with pytest.raises(explorer.InputError, match="undefined symbol: fold_native"):
        load(case()).what_if("linkage=fold_native:internal")


def test_no_module_waits_for_the_cycle_collector(case):
    """It is paused in a load, so memory would grow with each unit."""
    recording = case()
    gc.collect()
    gc.set_debug(gc.DEBUG_SAVEALL)
    try:
        build = load(recording, cache=False)
        gc.collect()
        assert not [own for own in gc.garbage if isinstance(own, Module)], build
    finally:
        gc.set_debug(0)
        gc.garbage.clear()
