"""A build folder gives, by reading alone, the steps that building it really runs."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest

from explorer import InputError
from explorer.readers.builds.shell import commands_in
from tests.engine.recording.projects import lines, opened
from tests.support import needs

pytestmark = pytest.mark.usefixtures("tree")

CMAKE = {
    "CMakeLists.txt": r"""
        cmake_minimum_required(VERSION 3.20)
        project(app C)
        include(CheckIncludeFile)
        check_include_file(stdio.h HAS_STDIO)
        add_subdirectory(lib "${LIB_DIR}")
        add_executable(app main.c)
        add_executable(extra EXCLUDE_FROM_ALL main.c)
        target_compile_definitions(app PRIVATE "TEXT=\"a 'b' \$c && d\"")
        set_target_properties(app PROPERTIES BUILD_RPATH "$ORIGIN/y")
        target_link_libraries(app store fold)
        add_custom_command(TARGET app POST_BUILD COMMAND echo gcc -c main.c -o main.o)
    """,
    "lib/CMakeLists.txt": "add_library(store STATIC store.c)\nadd_library(fold SHARED fold.c)",
}
MESON = """project('app', 'c')
meson.get_compiler('c').has_function('puts')
libraries = [static_library('store', 'lib/store.c'), shared_library('fold', 'lib/fold.c')]
executable('app', 'main.c', link_with: libraries, c_args: '-DTEXT="a $b"')
"""


def configure(generator, *options):
    # CMake does not quote the name of a response file for Ninja.
    options += ("-DLIB_DIR=lib" if generator == "Ninja" else "-DLIB_DIR=lib dir",)
    for name, text in CMAKE.items():
        Path(name).write_text(text)
    return [
        "cmake",
        "-B",
        "out dir",
        "-G",
        generator,
        "-DCMAKE_C_COMPILER_LAUNCHER=ccache",
        *options,
    ]


def files_in(folder):
    return {path: path.stat().st_mtime_ns for path in [folder, *folder.rglob("*")]}


def assert_reads_as_it_builds(record, tree, *build, count=6):
    before = files_in(tree)
    steps, notices = opened("out dir")
    assert (files_in(tree), len(steps)) == (before, count)
    assert record(*build).status == 0

    def plain(step):
        return step.directory, Path(step.words[0]).name, step.words[1:]

    assert sorted(map(plain, steps)) == sorted(map(plain, opened("build.json")[0]))
    assert opened("out dir") == (steps, notices)
    assert "app" in " ".join(steps[-1].words)
    return notices


@needs("cmake", "ninja", "make", "ccache")
@pytest.mark.parametrize("generator", ["Unix Makefiles", "Ninja"])
def test_a_cmake_folder_reads_as_it_builds(record, tree, generator, monkeypatch):
    monkeypatch.setenv("CMAKE_NINJA_FORCE_RESPONSE_FILE", "1")
    configured = record(*configure(generator, "-DCMAKE_C_USE_RESPONSE_FILE_FOR_OBJECTS=1"))
    assert "nothing was compiled" in configured.err
    assert assert_reads_as_it_builds(record, tree, "cmake", "--build", "out dir") == ""

    os.utime("lib/CMakeLists.txt")
    before = files_in(tree)
    assert "lib/CMakeLists.txt has changed since" in opened("out dir")[1]
    assert files_in(tree) == before
    assert "was configured as" in opened(shutil.copytree("out dir", "copy"))[1]


@needs("cmake", "ninja", "ccache")
def test_ninja_multi_config_gives_release_and_says_so(record, tree):
    subprocess.run(configure("Ninja Multi-Config"), check=True)
    build = ("cmake", "--build", "out dir", "--config", "Release")
    assert "this is Release" in assert_reads_as_it_builds(record, tree, *build)
    steps, notices = opened("out dir/build-Debug.ninja")
    assert ("-g" in steps[0].words, notices) == (True, "")


@needs("meson", "ninja")
def test_a_meson_folder_reads_as_it_builds(record, tree):
    Path("meson.build").write_text(MESON)
    assert "nothing was compiled" in record("meson", "setup", "out dir").err
    assert assert_reads_as_it_builds(record, tree, "ninja", "-C", "out dir") == ""


@needs("ninja", "gcc")
def test_scopes_escapes_and_shell_lines_read_as_ninja_runs_them(record, tree):
    (out := tree / "out dir").mkdir()
    (out / "sub.ninja").write_text("flags = $flags -DSUB\nbuild a$ b$:.o: cc ../lib/store.c\n")
    (out / "build.ninja").write_text(
        "flags = -O1 # no comment\nflags = -O2\n"
        "rule cc\n  # a comment $\n  command = : && LANG=C nice gcc ${flags} $\n"
        "      -c $in -o $out 2>&1 >/dev/null\n"
        "rule ar\n  command = rm -f $out; ar rc $out @$out.rsp && ranlib $out\n"
        "  rspfile = $out.rsp\n  rspfile_content = $in_newline\n"
        "rule link\n  command = (cd .. && gcc -c main.c); sh -c 'gcc ../main.o $in -o $out'\n"
        "pool one\n  depth = 1\n"
        "build app | app.map: link x.a || order\n  pool = one\n"
        "build x.a: ar ./fold.o a$ b$:.o\nbuild order: phony\nsubninja sub.ninja\n"
        'build fold.o: cc ../lib/fold.c\n  flags = $flags "-DA=\\$$b" -DC=\\"d\\"\n'
    )
    assert assert_reads_as_it_builds(record, tree, "ninja", "-C", out, count=5) == ""


def test_what_only_a_shell_can_tell_is_named_and_never_run():
    command = "CPATH=x gcc $$(touch ran) `touch ran` $$FLAGS -c $in; gen.py --cc gcc -o a b"
    command += "; $$CC -c other.c"
    Path("build.ninja").write_text(f"rule cc\n command = {command}\nbuild main.o: cc main.c\n")
    assert lines(".") == [". gcc -c main.c"]
    assert "expand: $(touch ran), `touch ran`, $FLAGS, $CC" in opened(".")[1]
    assert "CPATH=x" in opened(".")[1]
    assert not Path("ran").exists()


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("a = 1\nbuild x: cc y\n", "build.ninja:2: .* no rule `cc`"),
        ("<html>\n", "build.ninja:1: .* not a Ninja statement"),
        ("rule cc\n command = gcc -c", "build.ninja:2: .* ends within a line"),
        ("include build.ninja\n", "includes itself"),
        ("include gone.ninja\n", "gone.ninja: cannot be read"),
        ("rule r\n command = $command\nbuild a: r\n", "refers to itself"),
        ("a = 12345678\n" + "a = $a$a$a$a\n" * 40, "longer than 64 MiB"),
        ("build a: phony\n", "runs no C or C\\+\\+ compiler"),
        ("\0", "not text"),
    ],
    ids=range(9),
)
def test_a_damaged_manifest_is_refused_with_its_place(text, said):
    Path("build.ninja").write_text(text)
    with pytest.raises(InputError, match=said):
        opened(".")


@pytest.mark.parametrize(
    "words", [r"""a\ b "c\$d\e\\" 'f\g'"h" '' a#b""", "'&&' \\; \"a\\\nb\" '$x*' -DP=int* $"]
)
def test_words_are_split_as_sh_splits_them(tree, words):
    printed = subprocess.check_output(["sh", "-c", rf"printf '%s\0' {words}"], text=True)
    (command,) = commands_in(f"cc {words}", tree)
    assert list(command.words[1:]) == printed.split("\0")[:-1]
