import multiprocessing
import shutil
import subprocess
from concurrent.futures import ProcessPoolExecutor

import pytest

import explorer
from tests.support import BIG, REMARKS, load, needs, site


@pytest.mark.filterwarnings("ignore:.*changes nothing")
def test_a_database_gives_each_units_flags_and_nothing_is_written(project, tmp_path):
    database = project("ccache gcc", "-Werror", "-Wall", "-fconserve-stack", "--coverage")
    before = sorted(tmp_path.rglob("*"))
    build = load(database)
    assert sorted(tmp_path.rglob("*")) == before
    assert "3 inputs  -O3" in repr(build)
    assert [text in " ".join(build.warnings) for text in ("uses gcc", "-fconserve-stack")] == [
        True
    ] * 2
    assert site(build, callee="far")["file"].endswith("shared.h")
    assert sorted(build.sites.filter(callee="keep")["verdict"]) == ["inlined", "not-inlined"]
    assert load(database.parent).sites.equals(build.sites)
    assert site(build.what_if("drop=keep:noinline"), function="main")["verdict"] == "inlined"


@needs("clang-19")
def test_the_clang_that_the_database_names_decides_unless_another_is_asked_for(project):
    database = project("clang-19")
    assert "LLVM 19" in repr(load(database, units="far.c"))
    assert "LLVM 19" in repr(load(project(shutil.which("clang-19")), units="far.c"))
    assert "(embedded)" in repr(load(database, units="src/f*.c", llvm="embedded"))


def test_no_other_program_of_a_database_is_run(project, write, tmp_path):
    script = write("tool", f"#!/bin/sh\ntouch {tmp_path}/ran\n")
    script.chmod(0o755)
    assert len(load(project(f"{script} clang")).sites) > 0
    plugins = (
        f"-fplugin={script}",
        "-Xclang",
        "-load",
        "-Xclang",
        str(script),
        f"-fpass-plugin={script}",
    )
    assert len(load(project("cc", *plugins)).sites) > 0
    assert not (tmp_path / "ran").exists()


def test_one_failing_unit_is_reported_and_the_rest_load(project, write):
    write("src/b.c", "int broken(")
    database = project("cc", files=("a.c", "b.c", "gone.c"))
    build = load(database)
    assert [name.rpartition("/")[2] for name in build.decisions["unit"].unique()] == ["a.c"]
    assert sum("this unit is left out" in warning for warning in build.warnings) == 2
    with pytest.raises(explorer.InputError, match="could not compile"):
        load(database, units="b.c")
    with pytest.raises(explorer.InputError, match="none of 3 units matches"):
        load(database, units="nothing")


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ('[{"file": ', ":1:11: this is not JSON"),
        ('[{"file": 3}]', "entry 1 lacks"),
        ("{}", "no list"),
    ],
)
def test_a_bad_database_is_named_with_the_place(cli, write, text, said):
    result = cli("summary", write("compile_commands.json", text))
    assert (result.status, said in result.err) == (2, True)


@needs("clang-22", "ld.lld-22")
@pytest.mark.parametrize("lto", ["-flto=thin", "-flto=full"])
def test_the_linkers_verdict_replaces_a_missing_definition(project, tmp_path, lto):
    folder = project("cc").parent
    flags = ["clang-22", "-O2", lto, "-gline-tables-only", "-fsave-optimization-record"]
    for name in ("a", "far"):
        command = [*flags, "-I../include", "-DSTEP=1", "-c", f"../src/{name}.c"]
        subprocess.run(command, cwd=folder, check=True)
    assert site(load(folder), callee="far")["reason"] == "definition unavailable"
    subprocess.run([*flags, "-fuse-ld=lld", "a.o", "far.o", "-o", "app"], cwd=folder, check=True)
    linked = site(load(folder), callee="far")
    assert (linked["function"], linked["verdict"]) == ("near", "inlined")


def test_a_folder_has_the_linkers_files_under_both_names_and_one_form_of_each(tmp_path):
    for path in (*REMARKS.glob("*ld.yaml*"), *REMARKS.glob("reasons.opt.*")):
        shutil.copy(path, tmp_path)
    units = load(tmp_path).decisions["unit"].unique(maintain_order=True)
    assert [name.rpartition("/")[2] for name in units] == [
        *("driver19.opt.ld.yaml.thin.1.yaml", "full-opt.ld.yaml", "reasons.opt.yaml"),
        "thin-opt.ld.yaml.thin.1.yaml",
    ]


def test_units_load_in_other_processes_too(project, write):
    write("src/big.c", BIG + "int top(int x) { return big(x); }")
    database = project("cc", files=("a.c", "gone.c", "big.c"))
    with ProcessPoolExecutor(2, multiprocessing.get_context("spawn")) as executor:
        remote = load(database, executor=executor, cache=False)
    local = load(database)
    assert (remote.decisions.equals(local.decisions), remote.warnings) == (True, local.warnings)
    assert remote.why(callee="big", cost=True)[0].cost_parts
