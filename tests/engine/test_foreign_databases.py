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
        "-fopenmp --offload-arch=native --offload-arch-tool=../tools/arch",
        "-fopenmp --offload-arch=native --amdgpu-arch-tool=../tools/arch",
        "-serialize-diagnostics written.dia",
        "--write-dependencies",
        "--write-user-dependencies",
    ],
)
def test_a_flag_that_names_a_program_or_an_output_is_not_passed_on(flags, opened, tmp_path):
    with contextlib.suppress(explorer.InputError):  # There is no GPU for `native` to find.
        opened("clang-22", *flags.split())
    names = {path.name for path in tmp_path.rglob("*") if path.is_file()}
    assert names == {"clang", "arch", "unit.c", "compile_commands.json"}
