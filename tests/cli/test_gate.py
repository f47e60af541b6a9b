"""`diff --fail-on-regression` passes only what it has checked."""

import json
from pathlib import Path

import pytest

import explorer
from explorer.model.baseline_format import with_checksum
from tests.support import REMARKS, load

ONE = "static int twice(int v) { return v * 2; } int one(int v) { return twice(v); }"
TWO = "#ifdef BROKEN\n#error\n#endif\n" + ONE.replace("twice", "again").replace("one", "two")


@pytest.fixture(autouse=True)
def _project(write, cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write("one.c", ONE), write("two.c", TWO)
    for name, flags in (("good", ""), ("broken", "-DBROKEN"), ("unreadable", "@gone.rsp")):
        commands = {"one.c": "cc -O2 -c one.c", "two.c": f"cc -O2 {flags} -c two.c"}
        entries = [{"directory": ".", "file": f, "command": c} for f, c in commands.items()]
        write(f"{name}.json", json.dumps(entries))
    assert cli("decisions", "good.json", "-o", "saved.parquet").status == 0


@pytest.mark.parametrize(
    "sides",
    [
        ("saved.parquet", "broken.json"),
        ("broken.json", "good.json"),
        ("good.json", "unreadable.json"),
    ],
)
def test_a_unit_that_could_not_be_checked_fails_the_gate(sides, cli):
    result = cli("diff", *sides, "--fail-on-regression", "--quiet")
    assert (result.status, "two.c" in result.err) == (2, True)
    assert cli("diff", *sides).status == 0
    assert cli("diff", *sides, "--fail-on-regression", "--unit", "one.c").status == 0


def test_a_unit_pattern_narrows_a_baseline_too(cli):
    result = cli("diff", "saved.parquet", "good.json", "--unit", "one.c", "--format", "json")
    found = json.loads(result.out)
    assert (found["matched"], found["flipped"], found["removed"]) == (1, [], [])


def test_a_pattern_that_no_saved_unit_has_is_an_error_that_names_one(cli):
    result = cli("sites", "saved.parquet", "--unit", "three.c")
    assert (result.status, "such as one.c" in result.err) == (2, True)


def test_a_unit_that_a_baseline_was_saved_without_fails_the_gate(cli):
    assert cli("decisions", "broken.json", "-o", "part.parquet").status == 0
    assert cli("decisions", "part.parquet", "-o", "again.parquet").status == 0
    for sides in (("part.parquet", "good.json"), ("good.json", "again.parquet")):
        result = cli("diff", *sides, "--fail-on-regression", "--format", "json")
        assert (result.status, json.loads(result.out)["unchecked"]) == (2, ["two.c"])
        assert "The baseline was saved without it" in result.err
        assert cli("diff", *sides, "--fail-on-regression", "--unit", "one.c").status == 0
        assert cli("diff", *sides, "--fail-on-regression", "--unit", "*.c").status == 2


def test_a_baseline_from_before_the_list_of_such_units_tells_them_by_its_warnings(cli):
    cli("decisions", "broken.json", "-o", "part.parquet")
    saved = Path("part.parquet")
    assert b'"left_out"' in saved.read_bytes()
    saved.write_bytes(with_checksum(saved.read_bytes().replace(b'"left_out"', b'"not_read"')))
    assert explorer.diff(load(saved), load("good.json")).unchecked == ["two.c"]


@pytest.mark.parametrize("first", ["saved.parquet", "good.json"])
@pytest.mark.parametrize(
    ("names", "status"),
    [
        (("--callee", "twice"), 1),
        (("--caller", "one"), 1),
        (("--callee", "again"), 0),
        (("--caller", "two"), 0),
        (("--caller", "two", "--callee", "twice"), 2),
        (("--callee", "twise"), 2),
    ],
)
def test_names_narrow_both_sides_and_must_match_a_call(first, names, status, cli):
    command = ("diff", first, "good.json", "--with", "add=twice:noinline", "--format", "json")
    result = cli(*command, *names, "--fail-on-regression")
    found = json.loads(result.out)
    assert (result.status, found["matched"]) == (status, int(status != 2))
    assert (len(found["flipped"]), found["added"], found["removed"]) == (int(status == 1), [], [])


def test_a_name_that_one_side_has_exactly_is_no_substring_in_the_other(write):
    before, after = load("one.c"), load(write("new.c", ONE.replace("twice", "twice_more")))
    found = explorer.diff(before, after, callee="twice")
    assert (found.removed["callee"].to_list(), len(found.added)) == (["twice"], 0)


@pytest.mark.parametrize("kept", [0, -40])
def test_cut_or_empty_remarks_fail_the_gate(kept, cli, write):
    whole = next(path for path in sorted(REMARKS.glob("*.yaml")) if path.stat().st_size)
    text = whole.read_text()
    last = text.rindex("Pass:            inline")
    cut = write("cut.opt.yaml", text[: last - kept if kept else 0])
    result = cli("diff", whole, cut, "--fail-on-regression")
    assert (result.status, "could not be checked" in result.err) == (2, True)
