"""`record` on real builds: what it sees, and what it passes on."""

import os
import shutil
import signal
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest
import ziglang

import explorer
from tests.engine.recording.projects import MADE, lines, opened
from tests.support import needs

pytestmark = [needs("make", "gcc"), pytest.mark.usefixtures("tree")]
ALL = "main.c lib/store.c lib/fold.c"
ZIG = Path(ziglang.__file__).with_name("zig")


def test_a_recursive_make_is_saved_in_order_and_without_secrets(record, monkeypatch):
    monkeypatch.setenv("API_TOKEN", "hunter2")
    result = record("make", "PASSWORD=hunter2")
    said = "Saved 3 compiles, 1 archive and 1 link. Next: inline-explorer build.json\n"
    assert (result.status, result.err) == (0, said)
    assert (lines("build.json"), opened("build.json")[1]) == (MADE, "")
    assert "hunter2" not in Path("build.json").read_text()


def test_no_step_of_a_wide_parallel_build_is_lost_or_torn():
    flags = " ".join(f"-DLONG_{n}" for n in range(1000))
    objects = [f"{n}.o" for n in range(24)]
    rule = f".PHONY: all\nall: {' '.join(objects)}\n%.o:\n\t@gcc {flags} -c main.c -o $@\n"
    Path("Makefile").write_text(rule)
    assert explorer.record(["make", "-j24"], "build.json") == 0
    assert sorted(lines("build.json")) == sorted(f". gcc {flags} -c main.c -o {o}" for o in objects)


@needs("ccache")
@pytest.mark.parametrize("compiler", ["ccache gcc", "/usr/lib/ccache/gcc"])
def test_a_compile_through_ccache_is_saved_once_on_a_miss_and_on_a_hit(record, compiler):
    for hits in (0, 3):
        subprocess.run("rm -f build.json *.o lib/*.[oa]", shell=True, check=True)
        record("make", f"CC={compiler}")
        assert lines("build.json") == MADE
        assert "ccache" not in opened("build.json")[0][0].words[0]
        stats = subprocess.check_output(["ccache", "--print-stats"], text=True)
        counts = dict(line.split("\t") for line in stats.splitlines())
        assert int(counts["direct_cache_hit"]) + int(counts["preprocessed_cache_hit"]) == hits


@needs("clang-22", "llvm-ar-22", "ld.lld-22", "gcc-ar")
def test_every_kind_of_tool_is_saved_but_none_of_its_children(record):
    commands = [
        "clang-22 -fPIC -c lib/store.c",
        "gcc -fPIC -flto -c lib/fold.c",
        "llvm-ar-22 rc a.a store.o",
        "gcc-ar rc b.a fold.o",
        "ld.lld-22 -shared store.o -o libs.so",
        "ld -r store.o -o r.o",
        "gcc -flto=2 main.c a.a b.a -o app",
    ]
    assert record("sh", "-ec", "; ".join(f"/usr/bin/{line}" for line in commands)).status == 0
    assert lines("build.json") == [f". {line}" for line in commands]


@needs("libtool")
def test_libtool_and_a_wrapper_script_give_the_commands_that_they_run(record):
    Path("gcc").write_text('#!/bin/sh\n(cd . && /usr/bin/gcc -DWRAPPED "$@"; exit) | cat\n')
    Path("gcc").chmod(0o755)
    compiles = "libtool --tag=CC --mode=compile ./gcc -shared -c lib/store.c"
    links = "libtool --tag=CC --mode=link gcc -shared -o libstore.la store.lo -rpath /usr/lib"
    assert record("sh", "-c", f"{compiles} && {links}").status == 0
    compile_step, link_step = lines("build.json")
    assert compile_step == ". gcc -DWRAPPED -c lib/store.c -fPIC -DPIC -o .libs/store.o"
    assert link_step.endswith("-o .libs/libstore.so.0.0.0")


def test_a_static_compiler_and_a_cleared_environment_are_seen(record):
    script = "import subprocess as s; s.run(['gcc', '-c', 'main.c'], env={'PATH': '/usr/bin'})"
    record("sh", "-c", f'{ZIG} clang -c lib/fold.c && {sys.executable} -c "{script}"')
    assert lines("build.json") == [". zig clang -c lib/fold.c", ". gcc -c main.c"]
    record(ZIG, "clang", "-c", "lib/store.c")
    assert lines("build.json") == [". zig clang -c lib/store.c"]


@needs("clang-22", "/lib/ld-linux.so.2")
def test_a_32_bit_compiler_is_seen_and_its_loader_does_not_complain(spawn):
    Path("tool.c").write_text("void _exit(int);\nvoid _start(void) { _exit(0); }")
    build = "clang-22 -m32 -nostdlib tool.c /lib32/libc.so.6 -o arm-none-eabi-gcc"
    subprocess.run(build.split(), check=True)
    process = spawn("record", "-o", "b.json", "--", "sh", "-c", "./arm-none-eabi-gcc -c main.c")
    assert process.communicate()[1].startswith("Saved 1 compile")
    assert opened("b.json")[0][0].words == ("./arm-none-eabi-gcc", "-c", "main.c")


def test_a_sanitized_program_and_the_users_own_preload_still_work(record, monkeypatch):
    Path("own.c").write_text("int geteuid(void) { return 4242; }")
    subprocess.run(["gcc", "-shared", "-fPIC", "own.c", "-o", "own.so"], check=True)
    monkeypatch.setenv("LD_PRELOAD", str(Path("own.so").absolute()))
    script = f"gcc -fsanitize=address {ALL} && ./a.out && env -i ./a.out && test $(id -u) = 4242"
    assert record("sh", "-c", script).status == 0
    assert lines("build.json") == [f". gcc -fsanitize=address {ALL}"]


@needs("ninja")
def test_a_response_file_that_ninja_deletes_is_saved(record):
    rule = "rule cc\n command = gcc @$out.rsp -o $out\n rspfile = $out.rsp\n"
    rule += " rspfile_content = '-DA=b c' $in\n"
    Path("build.ninja").write_text(f"{rule}build app: cc {ALL}\n")
    record("ninja")
    assert not Path("app.rsp").exists()
    assert opened("build.json")[0][0].words[1:] == ("-DA=b c", *ALL.split(), "-o", "app")


def test_probes_and_test_programs_are_left_out(record):
    script = """
        gcc --version; gcc -v; gcc -dumpmachine; gcc -print-file-name=libc.a; ld -v; ar --version
        gcc -E main.c -o main.i; gcc -MM main.c; gcc -fsyntax-only main.c; gcc -Wl,--version
        gcc -c -x c /dev/null -o null.o; gcc -c main.c -o /dev/null; gcc -fno-such-flag -c main.c
        echo 'int main(){}' | tee conftest.c > try1.c; gcc conftest.c; rm conftest.c
        gcc -c try1.c; gcc try1.o -o try1; rm try1*; echo gcc -c main.c
        cp main.c made.c; gcc -MD -c made.c; rm made.c
        gcc made.o lib/store.c lib/fold.c -o app; rm made.o
    """
    record("sh", "-c", script)
    assert lines("build.json") == [
        ". gcc -MD -c made.c",
        ". gcc made.o lib/store.c lib/fold.c -o app",
    ]


def test_a_variable_that_changes_a_compile_is_named_on_opening(record, monkeypatch):
    record("CPATH=lib", "gcc", "-c", "main.c")
    assert "not set here: CPATH=lib" in opened("build.json")[1]
    monkeypatch.setenv("CPATH", "lib")
    assert opened("build.json")[1] == ""


def test_odd_bytes_in_words_and_in_the_temporary_folder_survive(record, tree, monkeypatch):
    (odd := tree / 'a b:"é').mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(odd))
    words = ("-DA=\udcff\n\\é", "-I", "", "-c", "main.c")
    assert record("gcc", *words).status == 0
    assert opened("build.json")[0][0].words == (shutil.which("gcc"), *words)
    assert list(odd.iterdir()) == []


def test_input_output_and_status_are_the_builds_own(spawn):
    command = ("sh", "-c", 'cat; echo "$0" >&2; exit 7', "$HOME -- *")
    process = spawn("record", "--quiet", "-o", "b.json", "--", *command, stdin=subprocess.PIPE)
    assert (*process.communicate("typed"), process.returncode) == ("typed", "$HOME -- *\n", 7)


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_a_signal_reaches_the_build_which_may_clean_up(spawn, number):
    script = "gcc -c main.c; trap 'sleep 0.2; echo cleaned; exit 1' INT TERM; sleep 0.2; echo ready"
    script += "; for i in $(seq 300); do sleep 0.1; done"
    process = spawn("record", "-o", "b.json", "--", "sh", "-c", script, start_new_session=True)
    assert process.stdout.readline() == "ready\n"
    os.kill(process.pid, number)
    assert (process.communicate()[0], process.returncode) == ("cleaned\n", 128 + number)
    assert not Path("b.json").exists()


def test_a_build_that_is_killed_saves_nothing(record):
    result = record("sh", "-c", "gcc -c main.c; kill -9 $$")
    assert (result.status, Path("build.json").exists()) == (137, False)
    assert "stopped by a signal" in result.err


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("-o b.json", "there is no build command"),
        ("-o b.json make", "inline-explorer record -o b.json -- make"),
        ("-o b.json -- no-such-make", "no-such-make: there is no such program"),
        ("-o nowhere/b.json -- make", "nowhere/b.json: cannot be written"),
        ("-o lib -- make", "lib: cannot be written"),
        ("-- make", "Missing option"),
    ],
)
def test_bad_usage_is_refused_before_the_build_starts(cli, line, said):
    result = cli("record", *line.split())
    assert (result.status, Path("main.o").exists()) == (2, False)
    assert said in result.err


def test_a_source_is_never_saved_over(cli):
    before = Path("main.c").read_text()
    assert cli("record", "-o", "main.c", "--", "gcc", "-c", "main.c").status == 2
    assert Path("main.c").read_text() == before
