"""A compile database's units have the decisions of the build's own commands."""

import json
import shlex
import shutil
import subprocess

import pytest

import explorer
from tests.benchmarks.databases import own_decisions, without_files
from tests.support import DATA, as_rows, load, needs, site

pytestmark = needs("clang-22")
THROWS = """
struct Guard { ~Guard(); };
void step(int);
static int twice(int v) { Guard g; step(v); char room[64]; step(room[v]); return v * 2; }
int first(int v) { return twice(v) + twice(v + 1); }
"""


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(DATA / "opening", tmp_path / "cases"))
    return tmp_path / "cases"


@pytest.fixture
def database(folder):
    def database(command, file="unit.c", directory=folder / "db"):
        entry = {"directory": str(directory), "file": file, "command": command}
        (path := folder / "made.json").write_text(json.dumps([entry]))
        return path, entry

    return database


def target_of(build):
    (unit,) = build._findings.units.values()
    return unit.target


def decided(*inputs, **options):
    build = load(*inputs, **options)
    return without_files(as_rows(build)), build.warnings


@pytest.mark.parametrize(
    "name",
    [
        *("dropped_mllvm", "dropped_xclang", "dropped_config", "dropped_xpreprocessor"),
        *("response_file", "at_sign"),
    ],
)
def test_a_flag_in_any_spelling_is_honoured(name, folder, tmp_path):
    (entry,) = json.loads((folder / "db" / f"{name}.json").read_text())
    expected = own_decisions({**entry, "directory": folder / "db"}, tmp_path)
    assert len(expected) >= 2
    assert decided(f"db/{name}.json") == (expected, [])


@pytest.mark.parametrize(
    "flags",
    [
        "-Wp,-DSECOND,-UOTHER -Wp,-MD,unit.d",
        "-Xclang=-DSECOND",
        "-Xclang -D -Xclang SECOND",
        "-mllvm -inline-threshold -mllvm 1000",
        "-Xpreprocessor -mllvm -Xpreprocessor --inline-threshold=1000",
        "-Xclang -fno-inline-functions",
        "-Xarch_host -DSECOND",
        "--config=./wide.cfg -mllvm -inline-threshold=7",
        "-x c++ -DSECOND",
        "-ffile-prefix-map=/=/elsewhere/ -g -gsplit-dwarf",
        "-fno-integrated-as -Werror -Wl,-z,now -lm",
    ],
)
def test_flags_for_cc1_and_llvm_are_honoured(flags, database, tmp_path):
    path, entry = database(f"clang-22 -O2 {flags} -c unit.c")
    assert decided(path) == (own_decisions(entry, tmp_path), [])


@pytest.mark.parametrize(
    "command",
    [
        "cmake -E env A=1 clang-22 -O2 -c unit.c",
        "cmake -E __run_co_compile --tidy=tidy --source=unit.c -- clang-22 -O2 -c unit.c",
        "/bin/sh ../libtool --tag=CC --mode=compile clang-22 -O2 -c unit.c",
        "nice -n 5 ccache clang-22 -O2 -c unit.c && mv unit.o other.o",
        "clang-22 -O2 neon.c unit.c other.o libz.a -o app",
    ],
)
def test_the_compile_is_found_behind_launchers_and_among_other_inputs(command, database, tmp_path):
    expected = own_decisions(database("clang-22 -O2 -c unit.c")[1], tmp_path)
    assert decided(database(command)[0]) == (expected, [])


def test_a_compiler_with_flags_of_its_own_is_refused(database):
    with pytest.raises(explorer.InputError, match="the flags of swiftc are not understood"):
        load(database("swiftc -O -c unit.c")[0])


def test_a_wrapper_of_any_name_is_not_run_and_is_named(database):
    build = load(database("tools/cc_wrapper.sh -O2 -DSECOND -c unit.c")[0])
    assert (len(build.sites), "uses cc_wrapper.sh" in build.warnings[0]) == (3, True)


@pytest.mark.parametrize(
    "command",
    [
        "clang-22 -isystem third/llama.cpp -DSECOND -O2 -c unit.c",
        "clang-22 -I inc.a -DSECOND -O2 -MT unit.c -c unit.c",
        "cd ../pgo && clang-22 -O2 -Isrc -include second.h -c ../db/unit.c",
        "clang-22 -O2 -c `test -f 'unit.c' || echo './'`unit.c -DSECOND",
        "clang-22 -cc1 -triple x86_64-linux-gnu -emit-obj -O2 -D SECOND -o u.o -x c unit.c",
        "clang-22 -O2 @wide.rsp -c unit.c",
        "clang-22 -O2 @quoted.rsp -c unit.c",
        "clang-22 -O2 --config ./outer.cfg -c unit.c",
        "clang-22 --driver-mode=cl /O2 /I third/llama.cpp /DSECOND /c unit.c",
        "clang-22 --driver-mode=cl /O2 @apostrophe.rsp /c unit.c",
    ],
)
def test_no_flag_is_lost_to_the_commands_spelling(command, database, folder):
    (folder / "pgo" / "src" / "second.h").write_text("#define SECOND")
    files = {
        "wide.rsp": "-DSECOND".encode("utf-16"),
        "quoted.rsp": b"-DA='it\\'s' -DSECOND",
        "apostrophe.rsp": b"/DA=it's /DSECOND /DB=it's",
        "outer.cfg": b"@inner.cfg",
        "inner.cfg": b"# a comment here\n-DSECOND",
    }
    for name, data in files.items():
        (folder / "db" / name).write_bytes(data)
    build = load(database(command)[0])
    assert (site(build, function="second")["verdict"], build.warnings) == ("inlined", [])


def test_what_only_a_shell_could_tell_is_named(database):
    (warning,) = load(database("clang-22 -O2 `pkg-config --cflags z` -c unit.c")[0]).warnings
    assert "`pkg-config --cflags z`" in warning


@pytest.mark.parametrize(
    ("command", "target"),
    [
        (r"C:\VC\bin\Hostx64\arm64\cl.exe /nologo /O2 /Fdx\ -c unit.c", "aarch64-pc-windows"),
        ("cc -O2 -arch arm64 -mmacosx-version-min=13.0 -c unit.c", "arm64-apple-macosx13"),
        ("clang-22 -cc1 -triple aarch64-linux-gnu -emit-obj -O2 unit.c", "aarch64"),
    ],
)
def test_the_target_is_found_where_other_systems_put_it(command, target, database):
    assert target_of(load(database(command)[0])).startswith(target)


@pytest.mark.parametrize(
    "flags", ["/O2 /EHsc", "/O2", "/O1 /GS- /EHa /MD /Z7", "/O2 /Ob1 /std:c++20", "-m32 /Ox /EHsc"]
)
def test_clang_cl_has_its_own_decisions(flags, database, folder, tmp_path):
    (folder / "db" / "throws.cpp").write_text(THROWS)
    (cl := tmp_path / "bin" / "clang-cl").parent.mkdir()
    cl.symlink_to(shutil.which("clang-22"))
    path, entry = database(f"{cl} /nologo {flags} /Foout.obj /c throws.cpp", "throws.cpp")
    expected = own_decisions(entry, tmp_path)
    assert expected
    assert decided(path) == (expected, [])


def test_clang_cl_opens_where_it_is_not_installed(database):
    build = load(database("C:/tools/cl.exe /O2 /DSECOND /bogus /c /Tcunit.c")[0])
    assert (len(build.sites), target_of(build)[:22]) == (
        3,
        "x86_64-pc-windows-msvc",
    )
    assert "clang lacks: /bogus" in build.warnings[1]


@pytest.mark.parametrize(
    ("name", "target", "callee", "numbers"),
    [
        ("cross_gcc", "aarch64", "mid", (365, 337)),
        ("cross_neon", "aarch64", "twice", (-15030, 506)),
        ("gcc_posix", "x86_64-w64-windows-gnu", "mid", (365, 337)),
    ],
)
def test_a_cross_compilers_name_gives_the_target(name, target, callee, numbers):
    build = load(f"db/{name}.json")
    row = site(build, callee=callee)
    assert target_of(build).startswith(target)
    assert (row["cost"], row["threshold"]) == numbers
    assert f"(for {target[:7]}" in build.warnings[0]


def test_a_prefix_that_is_no_target_is_ignored(database):
    (warning,) = load(database("musl-gcc -O2 -c unit.c")[0]).warnings
    assert "the build uses musl-gcc, but" in warning


def test_the_users_target_replaces_the_builds():
    build = load("db/cross_gcc.json", target="riscv64-linux-gnu")
    assert target_of(build).startswith("riscv64")


def test_no_level_means_o0_and_o2_is_offered():
    build = load("db/no_level.json")
    assert "inlined" not in build.sites["verdict"].to_list()
    assert ("-O0" in build.warnings[0], "pass -O2" in build.warnings[0]) == (True, True)
    again = load("db/no_level.json", level="O2")
    assert (site(again, callee="small")["verdict"], again.warnings) == ("inlined", [])


@pytest.mark.parametrize(
    "flag",
    [
        *("-flto=4", "-fconserve-stack", "-finline-limit=900", "-mtune=intel", "-std=c99x"),
        *("--param max-inline-insns-auto=9", "-fsanitize=bounds-strict", "-mlong-calls"),
    ],
)
def test_gccs_own_flag_is_left_out_and_named(flag, database):
    build = load(database(f"gcc -O2 -std=c11 {flag} -DSECOND -c unit.c")[0])
    assert len(build.sites) == 3
    assert build.warnings[1].endswith(f"clang lacks: {flag}")


def test_a_variable_that_changes_the_compile_is_named(database):
    (warning,) = load(database("env CPATH=inc LANG=C clang-22 -O2 -c unit.c")[0]).warnings
    assert ("CPATH=inc" in warning, "LANG" in warning) == (True, False)


@needs("llvm-profdata-22")
def test_a_profile_finds_its_statics_from_any_folder():
    merge = "llvm-profdata-22 merge pgo/hot.proftext -o pgo/hot.profdata"
    subprocess.run(shlex.split(merge), check=True)
    row = site(load("pgo/compile_commands.json"), function="loop", callee="mix")
    assert (row["verdict"], row["cost"], row["threshold"]) == ("inlined", 445, 487)
    assert row["file"] == "pgo/src/hot.c"


def test_files_with_one_spelling_in_two_folders_stay_apart_and_a_header_is_one(write, tmp_path):
    write("p/own.h", "static int one(void) { return 1; }\ninline int two(void) { return one(); }")
    for name in "ab":
        write(f"p/{name}/unit.cpp", f'#include "../own.h"\nint {name}() {{ return two(); }}')
    entries = [
        {"directory": str(tmp_path / "p" / name), "file": "unit.cpp", "command": "cc -O1 unit.cpp"}
        for name in "ab"
    ]
    files = load(write("p/db.json", json.dumps(entries))).sites["file"].sort().to_list()
    assert files == [str(tmp_path / "p" / name) for name in ("a/unit.cpp", "b/unit.cpp", "own.h")]


def test_the_users_own_paths_start_from_their_folder(database, folder):
    (folder / "second.h").write_text("#define SECOND")
    build = load(database("clang-22 -O2 -c unit.c")[0], flags=["-include", "second.h"])
    assert len(build.sites) == 3


def test_a_deleted_build_folder_does_not_matter(database, folder):
    command = "clang-22 -O2 -I../db -c ../db/unit.c"
    assert len(load(database(command, "../db/unit.c", folder / "gone")[0]).sites) == 2


@pytest.mark.parametrize("is_made", [True, False])
@pytest.mark.parametrize("llvm", [None, "embedded"])
def test_cmakes_precompiled_header_opens_made_or_not(is_made, llvm, database, folder):
    if is_made:
        subprocess.run(shlex.split("clang-22 -O2 -x c-header pch.h -o pch.pch"), check=True)
    flags = "-Xclang -include-pch -Xclang pch.pch -Xclang -include -Xclang pch.h"
    path, _ = database(f"clang-22 -O2 {flags} -c pch_user.c", "pch_user.c", folder)
    assert load(path, llvm=llvm).sites["verdict"].to_list() == ["inlined"]


def test_a_file_that_is_compiled_twice_is_named(folder):
    entries = [
        {"directory": "db", "file": "unit.c", "command": f"clang-22 -O2 {flag} -c unit.c"}
        for flag in ("-fPIC", "-DSECOND")
    ]
    (folder / "twice.json").write_text(json.dumps(entries))
    build = load("twice.json")
    assert (len(build.sites), "first are used: db/unit.c" in build.warnings[0]) == (2, True)
