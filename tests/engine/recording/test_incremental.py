"""Up-to-date, incremental and failed builds never pass for a whole program."""

import subprocess
from pathlib import Path

import pytest

import explorer
from tests.engine.recording.projects import MADE, SOURCES, lines, opened
from tests.support import needs

pytestmark = [needs("make", "gcc"), pytest.mark.usefixtures("tree")]


def test_an_up_to_date_build_says_so_and_leaves_the_recording(record):
    record("make", "-C", "lib")
    before = Path("build.json").read_bytes()
    result = record("make", "-C", "lib")
    assert (result.status, Path("build.json").read_bytes()) == (0, before)
    assert "nothing was compiled, so this file is left as it was" in result.err
    assert "make clean" in result.err


def test_a_build_that_only_links_saves_nothing():
    subprocess.run(["make"], check=True)
    with pytest.warns(explorer.ExplorerWarning, match="nothing was compiled"):
        assert explorer.record("make -s", "build.json") == 0
    assert not Path("build.json").exists()


@pytest.mark.parametrize(
    ("removed", "target", "lacking"),
    [
        ("main.o", "app", "lib/libstore.a"),
        ("lib/fold.o", "app", "main.o, lib/libstore.a(store.o)"),
        ("lib/fold.o", "lib/fold.o", "lib/store.o"),
    ],
)
def test_an_incremental_build_warns_now_and_on_opening(record, removed, target, lacking):
    subprocess.run(["make"], check=True)
    Path(removed).unlink()
    command = ("make",) if target == "app" else ("make", "-C", "lib", "fold.o")
    for said in (record(*command).err, opened("build.json")[1]):
        assert "only part of the program" in said
        assert f"up to date: {lacking}\n" in said


def test_an_incremental_build_updates_the_last_recording(record):
    record("make")
    Path("lib/fold.o").unlink()
    result = record("make", "CC=gcc -g")
    assert result.err.startswith("Saved 3 compiles, 1 archive and 1 link, with 3 steps from")
    assert lines("build.json") == [
        *(MADE[0], MADE[1], MADE[3]),
        "lib gcc -g -O2 -c fold.c",
        "lib ar rcs libstore.a fold.o",
        ". gcc -g main.o -Llib -lstore -o app",
    ]


def test_a_step_that_an_unrecorded_build_has_redone_is_not_kept(record):
    record("make")
    subprocess.run(["gcc", "-O0", "-c", "main.c"], check=True)
    assert "up to date: main.o\n" in record("make").err
    assert MADE[0] not in lines("build.json")


def test_a_clean_or_an_unrelated_build_replaces_the_recording(record):
    record("make")
    record("make", "-B")
    assert lines("build.json") == MADE
    record("gcc", "-shared", "lib/fold.c", "-o", "other.so")
    assert lines("build.json") == [". gcc -shared lib/fold.c -o other.so"]


def test_a_failed_build_is_marked_and_the_next_one_completes_it(record):
    Path("lib/fold.c").write_text("broken")
    assert record("make").status == 2
    assert lines("build.json") == MADE[:2]
    assert "the build failed with status 2" in opened("build.json")[1]
    Path("lib/fold.c").write_text(SOURCES["lib/fold.c"])
    assert record("make").status == 0
    assert (lines("build.json"), opened("build.json")[1]) == (MADE, "")


def test_a_failed_build_never_replaces_a_good_recording(record):
    record("make")
    before = Path("build.json").read_bytes()
    result = record("make", "-B", "app", "no-such-target")
    assert (result.status, Path("build.json").read_bytes()) == (2, before)
    assert "failed with status 2, so this file is left as it was" in result.err
