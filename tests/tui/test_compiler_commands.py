"""The keys that run the compiler."""

import re
import subprocess
from dataclasses import replace

from explorer.model.request import Request
from explorer.model.settings import Settings
from tests.support import BIG, X86, findings
from tests.tui.driver import opened

FRAMES = """\
void fill(char *);
static void roomy(void) { char buffer[4000]; fill(buffer); }
void entry(void) { roomy(); }
"""


def what_if(ui, change):
    ui.type("w")
    return ui.type(change, "enter")


def test_one_key_breaks_the_cost_down_and_the_source_shows_it_by_line():
    with opened("thresholds", (150, 44)) as ui:
        assert re.search(r"the call itself goes away +-35.*in all +365", ui.press("b"), re.S)
        assert re.search(r"▸10 400 █+ +unsigned", ui.press("3", "b"))
        assert "Line 10 adds 400 to this call's cost of 365." in ui.press("up", "down")


def test_one_key_tests_fixes_and_the_what_if_offers_them():
    with opened("thresholds", (150, 44)) as ui:
        assert re.search(r"Fix +✓", ui.press("f"))
        assert "✓ tested: " in ui.press("w")
        assert re.search(r"▸✓ busy → stir +✗ 365/337 → ✓ 365/\d+", ui.press("down", "enter"))


def test_patches_are_shown_tried_stacked_and_saved_as_one(write, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    pair = "[[gnu::noinline]] int {0}(int x) {{ return x; }}\n"
    pair += "int {0}_user(int x) {{ return {0}(x); }}\n"
    source = write("a.c", old := pair.format("one") + pair.format("two"))
    with opened(findings(source), (150, 44)) as ui:
        for name in ("one", "two"):
            assert f"+ int {name}(int x)" in ui.press("f")
            ui.press("w")
            assert "patch=a.c@" in ui.press("down", "enter")
            ui.press("down")
        ui.export(tmp_path / "fixes.patch")
    assert source.read_text() == old
    subprocess.run(["git", "apply", "fixes.patch"], check=True)
    assert source.read_text() == old.replace("[[gnu::noinline]] ", "")


def test_changes_stack_undo_and_redo():
    with opened("thresholds") as ui:
        plain = ui.app.session.build.findings.sites["verdict"].to_list()
        text = what_if(ui, "threshold=500")
        assert re.search(r"What if threshold=500 .*flipped.*code \+[\d,]+ B", text)
        assert re.search(r"Before +✗ not inlined +365/337", text)
        text = what_if(ui, "--with add=stir:noinline")
        assert "What if threshold=500 add=stir:noinline" in text
        assert "busy → stir" in text
        assert "2 add=stir:noinline" in ui.press("5")
        assert "add=stir:noinline" in ui.press("r")
        assert re.search(r"in busy:\d+ +✗ 365/337 +✓ 365/750", ui.press("u", "7"))
        assert "nothing to compare with" in ui.press("u")
        assert ui.app.session.build.findings.sites["verdict"].to_list() == plain
        assert "no change to undo" in ui.press("u")
        assert "What if threshold=500 " in ui.press("U")


def test_a_bad_change_is_refused_and_the_build_stays():
    with opened("thresholds") as ui:
        assert "Did you mean threshold=" in what_if(ui, "treshold=5")
        ui.press("escape")
        assert "no function is called 'stri'" in what_if(ui, "add=stri:cold")
        assert "error" not in ui.press("escape")
        assert ui.app.session.build is ui.app.session.plain
        assert "no change to undo" in ui.press("u")


def test_the_sweep_is_listed_and_plotted_and_a_point_can_be_tried(tmp_path):
    with opened("thresholds", (80, 24)) as ui:
        text = ui.press("x")
        assert re.search(r"225 +✓ +\d+ +now +[\d,]+ B.*1000 +✓", text, re.S)
        ui.export(tmp_path / "sweep.pdf")
        assert (tmp_path / "sweep.pdf").read_bytes().startswith(b"%PDF")
        assert "sites still too costly" in ui.press("down")
        assert "What if threshold=0" in ui.press("enter")


def test_size_names_the_inlined_callee_that_a_frame_is_owed_to(write):
    with opened(findings(write("frames.c", FRAMES), target=X86)) as ui:
        assert re.search(r"entry +\d+ +4,0\d\d", ui.press("6"))
        assert re.search(r"▸ +✓ roomy +\d+ +4,000", ui.press("home", "right", "down"))
        assert ui.call == ("entry", "roomy")
        assert "Size, by deepest stack" in ui.press("s")


def test_a_diff_opens_from_the_start_or_against_a_saved_baseline(write, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    calls = "int one(int x) { return big(x); }\n"
    old = write("old/a.c", BIG + calls + "int gone(int x) { return big(x); }\n")
    new = write("new/a.c", BIG.replace("int big", "__attribute__((always_inline)) int big") + calls)
    before = Request((old,), Settings(target=X86))
    with opened(replace(before, inputs=(new,)), against=before) as ui:
        assert re.search(r"Against a.c .*1 of 1 call flipped", ui.text)
        assert re.search(r"▸ +in one:4 +✗ \d+/337 +✓ always", ui.press("down", "down"))
        assert "Only the other build has this call." in ui.click("gone → big")
        ui.export(tmp_path / "base.parquet")
        ui.press("d")
        assert "No difference in 1 call." in ui.type("base.parquet", "enter")
        ui.press("d")
        assert "cannot be read" in ui.type("absent.c", "enter")
        ui.press("d")
        assert "nothing to compare with" in ui.press("down", "enter")
