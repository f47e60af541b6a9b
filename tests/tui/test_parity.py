"""What the command line can do, the terminal UI does too, with the same result."""

import json
import re
import shlex
from dataclasses import replace

import pytest

import explorer
from explorer.engine.demos import demo
from explorer.model.request import Request
from explorer.model.settings import Settings
from tests.support import BIG, THRESHOLDS, X86
from tests.tui.driver import opened

TOY = demo("toy")
SIZES = explorer.sample("toy/sizes.tsv")


def test_compare_sets_changes_side_by_side_and_one_can_be_tried(cli, tmp_path):
    with opened("thresholds") as ui:
        assert "Nothing has been compared" in ui.press("8")
        assert "1 threshold=500" in ui.type("Cthreshold=500 level=s", "enter")
        assert re.search(r"threshold=500 +✓ 365/750", ui.click("plain → stir"))
        ui.export(tmp_path / "compared.json")
        ui.press("y", "escape")
        assert "What if threshold=500" in ui.press("home", "down", "down", "enter")
        assert "calls differ" in ui.resize(80, 24)
    printed = cli(*shlex.split(ui.app.clipboard)[1:], "--format", "json").out
    assert json.loads((tmp_path / "compared.json").read_text()) == json.loads(printed)


@pytest.mark.parametrize(
    ("keys", "name", "command"),
    [
        ("t", "decisions.json", ["decisions"]),
        ("6", "size.json", ["stack"]),
        ("X100,400\n", "sweep.json", ["sweep", "--thresholds", "100,400"]),
    ],
)
def test_a_views_records_are_those_that_its_command_prints(cli, tmp_path, keys, name, command):
    with opened("thresholds") as ui:
        ui.type(keys.strip(), *["enter"] * keys.endswith("\n"))
        ui.export(tmp_path / name)
    printed = cli(*command, THRESHOLDS, "--target", X86, "--format", "json").out
    assert json.loads((tmp_path / name).read_text()) == json.loads(printed)


def test_the_replay_file_the_profile_and_the_preinliners_result_are_the_commands(cli, tmp_path):
    own, theirs = tmp_path / "own", tmp_path / "theirs"
    own.mkdir(), theirs.mkdir()
    with opened("toy") as ui:
        ui.export(own / "a.replay", own / "a.prof", own / "report.html", own / "calls-left.svg")
        assert "budget" in ui.type(f"Psizes={SIZES} limit-max=200", "enter")
        ui.export(own / "b.prof")
    cli("decisions", TOY.path, "-p", TOY.profile, "--replay", theirs / "a.replay", "--", *TOY.flags)
    cli("profile", TOY.profile, "-o", theirs / "a.prof")
    cli("preinline", TOY.profile, "--sizes", SIZES, "--limit-max", 200, "-o", theirs / "b.prof")
    for name in ("a.replay", "a.prof", "b.prof"):
        assert (own / name).read_text() == (theirs / name).read_text()
    assert 'id="ranked"' in (own / "report.html").read_text()
    assert "left after inlining" in (own / "calls-left.svg").read_text()


def test_a_diff_says_why_a_call_flipped_and_saves_what_its_command_prints(cli, write, tmp_path):
    caller = "int one(int x) { return big(x); }\n"
    old, new = (
        write("old/a.c", "int big(int x) { return x; }\n" + caller),
        write("new/a.c", BIG + caller),
    )
    before = Request((old,), Settings(target=X86))
    with opened(replace(before, inputs=(new,)), (200, 50), against=before) as ui:
        told = ui.press("down", "down")
        assert re.search(r"\+[\d,]+ +a.c:3", ui.press("b"))
        ui.export(tmp_path / "a.sarif", tmp_path / "whole-diff.json")
    command = ("diff", old, new, "--target", X86, "--no-lines", "--format")
    record = json.loads(cli(*command, "json", "--size").out)
    assert json.loads((tmp_path / "whole-diff.json").read_text()) == record
    assert record["flipped"][0]["why"][:30] in told
    assert json.loads((tmp_path / "a.sarif").read_text()) == json.loads(cli(*command, "sarif").out)


def test_a_key_lists_the_tools():
    with opened("thresholds", (120, 60)) as ui:
        assert "embedded clang 22" in ui.press("D").partition("Tools")[2]
