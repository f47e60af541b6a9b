"""Opening someone else's compile database runs none of their programs, and writes no file."""

import contextlib
import json
import os
import shutil

import pytest

import explorer
from tests.support import load, needs

UNIT = "static int twice(int v) { return v * 2; } int f(int v) { return twice(v); }"
pytestmark = needs("clang-22")


@pytest.fixture
def opened(write, tmp_path, monkeypatch):
    """Opens a project's one command, and gives the build and the files that appeared."""
    for name in ("clang", "arch"):
        write(f"project/tools/{name}", '#!/bin/sh\ntouch "$0.ran"\n').chmod(0o755)
    write("project/src/unit.c", UNIT)

    def opened(*words):
        entry = {"directory": ".", "file": "../src/unit.c"}
        entry["arguments"] = [*map(str, words), "-O2", "-c", "../src/unit.c"]
        database = write("project/build/compile_commands.json", json.dumps([entry]))
        monkeypatch.chdir(database.parent)
        files = set(tmp_path.rglob("*"))
        return load(database), set(tmp_path.rglob("*")) - files

    return opened


@pytest.mark.parametrize("way", ["relative", "absolute", "on the PATH", "through a link"])
def test_the_projects_own_clang_is_not_run(way, opened, tmp_path, monkeypatch):
    own = tmp_path / "project" / "tools" / "clang"
    (link := tmp_path / "clang").symlink_to(own)
    if way == "on the PATH":
        monkeypatch.setenv("PATH", f"{own.parent}{os.pathsep}{os.environ['PATH']}")
    names = {"relative": "../tools/clang", "absolute": own, "through a link": link}
    build, written = opened(names.get(way, "clang"))
    assert (written, "(embedded)" in repr(build)) == (set(), True)
    (warning,) = build.warnings
    assert "is in the project's own tree" in warning
    assert "--llvm" in warning


def test_a_clang_outside_the_project_decides(opened, tmp_path):
    (link := tmp_path / "sdk" / "clang").parent.mkdir()
    link.symlink_to(shutil.which("clang-22"))
    build, _ = opened(link)
    assert ("(embedded)" in repr(build), build.warnings) == (False, [])


@pytest.mark.parametrize(
    "flags",
    [
        "-serialize-diagnostics written.dia",
        "--write-dependencies",
        "--write-user-dependencies",
        "-MJ written.json",
        "-gen-cdb-fragment-path written",
        "-Wp,-dependency-file,written.d,-MT,x",
        "-Xclang -stats-file=written",
        "-Xclang -fixit",
        "-Xarch_host -save-temps",
        "-fcodegen-data-generate=written -ftest-coverage -fstack-usage",
        "-fno-integrated-as -B../tools",
        "@writes.rsp",
        "--config ./writes.rsp",
    ],
)
def test_a_flag_that_names_an_output_is_left_out(flags, opened, write):
    write("project/build/writes.rsp", "-MJ written.json")
    build, written = opened("clang-22", *flags.split())
    build.stack()
    assert (len(build.sites), written, build.warnings) == (1, set(), [])


@pytest.mark.parametrize(
    "flags",
    [
        "--offload-arch=native",
        "-fplugin=../tools/arch",
        "-fpass-plugin=../tools/arch",
        "-Xclang -load -Xclang ../tools/arch",
        "-Xpreprocessor -load -Xpreprocessor ../tools/arch",
        "-Xarch_host -fpass-plugin=../tools/arch",
        "-Xclang -as-secure-log-file -Xclang written",
        "-mllvm -load=../tools/arch",
        "-mllvm -info-output-file=1",
        "-mllvm -exec-on-ir-change=../tools/arch",
        "--config-user-dir=.",
        "-D@writes.rsp",
    ],
)
def test_a_flag_that_may_run_or_write_something_is_left_out_and_named(flags, opened, write):
    write("project/build/writes.rsp", "X -stats-file=written")
    tool = "--offload-arch-tool=../tools/arch"
    build, written = opened("clang-22", "-fopenmp", tool, *flags.split())
    (warning,) = build.warnings
    assert (len(build.sites), written, flags in warning) == (1, set(), True)


def test_clang_cl_runs_and_writes_nothing_either(opened):
    flags = "/clang:-MJwritten /clang:-fpass-plugin=../tools/arch /Fowritten.obj /FAcs /Ycx.h"
    build, written = opened("clang-22", "--driver-mode=cl", *flags.split())
    assert (len(build.sites), written) == (1, set())
    assert "-fpass-plugin" in build.warnings[0]


@pytest.mark.parametrize(
    "flags",
    [
        "--target=nvptx64-nvidia-cuda -march=native",
        "-fopenmp --offload-host-only -fopenmp-targets=nvptx64-nvidia-cuda",
    ],
)
def test_no_tool_of_a_toolkit_in_the_project_is_run(flags, opened, write, tmp_path):
    for name in ("nvptx-arch", "offload-arch"):
        write(f"project/cuda/bin/{name}", '#!/bin/sh\ntouch "$0.ran"\n').chmod(0o755)
    with contextlib.suppress(explorer.InputError):  # The driver may insist on knowing the GPU.
        opened("clang-22", "--cuda-path=../cuda", *flags.split())
    assert list(tmp_path.rglob("*.ran")) == []


def test_a_clang_beside_the_databases_folder_is_not_run(opened, write, tmp_path):
    entry = {"directory": ".", "file": "unit.c"}
    entry["arguments"] = [str(tmp_path / "project" / "tools" / "clang"), "-O2", "-c", "unit.c"]
    build = load(write("project/src/compile_commands.json", json.dumps([entry])))
    assert (list(tmp_path.rglob("*.ran")), "(embedded)" in repr(build)) == ([], True)
