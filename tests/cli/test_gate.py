"""`diff --fail-on-regression` passes only what it has checked."""

import json

import pytest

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
