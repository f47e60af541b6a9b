"""Each view, driven by its keys."""

import re

import pytest

import explorer
from explorer.tui.panes import outline
from tests.support import EARLY_IR, embedded_clang, findings
from tests.tui.driver import opened

CHAIN = """\
volatile int port;
static int leaf(int x) { return x + port; }
static int twig(int x) { return leaf(x) * leaf(x + 1); }
__attribute__((noinline)) int branch(int x) { return twig(x); }
int root(int x) { return branch(x); }
"""


def test_it_opens_on_the_miss_that_matters_most_and_the_explanation_follows_the_cursor():
    with opened("thresholds") as ui:
        assert "▸✗ busy → stir" in ui.text
        assert "Not inlined: it costs 365, and must cost less than" in ui.text
        assert "LLVM 22" in ui.text
        for keys in (["down"], ["k", "j"], ["end", "home", "down"], ["G", "pageup", "down"]):
            text = ui.press(*keys)
            assert "▸✗ plain → stir" in text
            assert "thresholds.c:15:37" in text
        assert "▸✓ hinted → stir_hinted" in ui.click("hinted → stir_hinted")


def test_the_filter_narrows_as_one_types_and_escape_clears_it():
    with opened("thresholds") as ui:
        assert "2 calls: ✓ 2 inlined" in ui.press("/", *"hinted")
        assert "11 calls" in ui.press("enter", "escape")
        assert "No call matches the filter." in ui.type("/q/[l")
        assert "11 calls" in ui.press("escape")
        assert "▸15 ✗" in ui.type("/plaix", "backspace", "n", "enter", "3")
        assert ui.call == ("plain", "stir")
        assert "1 call: ✗ 1" in ui.press("1")


def test_sorting_and_grouping():
    with opened("thresholds") as ui:
        assert "Sites, by cost" in ui.press("s", "s")
        costs = ui.app.session.build.findings.sites["cost"]
        assert ui.app.session.site.cost == costs.max()
        ui.press("S")
        assert ui.app.session.site.cost == costs.min()
        assert re.search(
            r"stir_hinted is inlined at \d of its", ui.press("a") and ui.click("stir_hinted ")
        )
        for grouping in ("caller", "file", "reason", "verdict"):
            assert f"per {grouping}" in ui.press("a")
        assert "→" not in ui.press("home", "left").split("\n")[5][:60]


def test_the_callees_side_lists_where_it_is_inlined_and_where_not():
    with opened("toy") as ui:
        ui.type("/rare_path scramble", "enter")
        text = ui.press("c")
        assert "Calls to scramble" in text
        assert all(f"{caller} → scramble" in text for caller in ("hot_loop", "never_called"))
        assert "1 call: ✗" in ui.press("escape")


def test_the_library_and_full_names_are_a_key_away():
    with opened("routes", (130, 24)) as ui:
        shown, hidden = re.search(r"(\d+) calls:.*?(\d+) library calls", ui.text, re.S).groups()
        assert "▸○" in ui.press("end")
        assert f"{int(shown) + int(hidden)} calls:" in ui.press("l")
        assert "Grid<double>::contains(Point)" not in ui.type("/contains", "enter")
        assert "Grid<double>::contains(Point)" in ui.press("n")


def test_only_the_rows_in_sight_are_made(monkeypatch):
    made, row = set(), outline.Outline.row
    monkeypatch.setattr(outline.Outline, "row", lambda self, at: made.add(at) or row(self, at))
    with opened("routes", (80, 24), library=True) as ui:
        ui.press("end")
        assert len(made) < 50 < len(ui.listed.rows) / 4


@pytest.mark.parametrize(
    ("caller", "callee", "in_tree", "in_source", "in_contexts"),
    [
        ("main", "add_path", "▸▾ ✓ add_path", "▸121 ✓", "9: add_path"),
        # The loader put dispatch into main first, and judged this call there.
        ("dispatch", "op_warm", "LLVM judged no call in dispatch", "▸ 99 ✗", "5: op_warm"),
    ],
)
def test_the_selection_follows_from_view_to_view(caller, callee, in_tree, in_source, in_contexts):
    with opened("toy") as ui:
        ui.type(f"/{caller} {callee}", "enter")
        for key, shown in (
            ("2", f"║ {callee}"),
            ("t", in_tree),
            ("3", in_source),
            ("4", f"▸ +▾ ✓ {in_contexts}"),
            ("t", "Icicle graph"),
            ("5", r"▸ +▹ ✓ 0–25%"),
            ("1", f"▸✓ {caller} → {callee}"),
        ):
            text = ui.press(key)
            assert ui.call == (caller, callee), key
            assert f"─ ✓ {caller} → {callee} ─" in text, key
            assert re.search(shown, text), text


def test_the_graph_is_walked_by_keys_and_mouse_with_back_and_forward(write):
    build = findings(write("chain.c", CHAIN))
    for size in ((130, 34), (80, 24)):
        with opened(build, size) as ui:
            assert "Calls around root" in ui.press("2")
            assert "Calls around branch" in ui.press("enter")
            assert "×2" in ui.press("right")
            first = ui.app.session.site
            ui.press(".")
            assert ui.call == ("twig", "leaf")
            assert ui.app.session.site != first
            ui.press("left")
            assert ui.call == ("branch", "twig")
            assert "Calls around root" in ui.press("[", "backspace")
            assert "Calls around branch" in ui.press("]")
            ui.click("│ root")
            assert ui.call == ("root", "branch")
            assert "Calls around root" in ui.click("║ root")


def test_the_inline_tree_shows_every_copy_and_folds(write):
    with opened(findings(write("chain.c", CHAIN))) as ui:
        text = ui.press("2", "enter", "t")
        assert "Inlined into branch: 3 copies" in text
        assert text.count("✓ leaf") == 2
        ui.press("down")
        assert ui.call == ("twig", "leaf")
        assert "✓ leaf" not in ui.press("left", "left")


def test_the_source_has_each_verdict_on_its_line_and_the_ir_is_a_key_away():
    with opened("thresholds", (150, 34)) as ui:
        assert re.search(r"15 ✗ unsigned plain.*✗ stir 365/337", ui.press("3"))
        ui.click("unsigned plain")
        assert ui.call == ("plain", "stir")
        ui.press("right")
        assert ui.call == ("hinted", "stir_hinted")
        assert re.search(r"▸.*call i32 @stir_hinted", ui.press("i"))
        text = ui.press("i")
        assert "IR of hinted, after optimisation" in text
        assert "@stir_hinted" not in text
        assert "▸16 ✓" in ui.press("t")


def test_a_missing_source_is_said_so_and_a_source_root_finds_it(write, tmp_path):
    source, ir = write("old/chain.c", CHAIN), tmp_path / "chain.ll"
    embedded_clang("-O2", "-gline-tables-only", *EARLY_IR, "-S", source, "-o", ir)
    (tmp_path / "old").rename(tmp_path / "new")
    with opened(findings(ir)) as ui:
        assert "The source file was not found." in ui.press("3", "down", "right")
        assert "The key O sets source_root=" in ui.press("z")
        ui.type("O")
        assert "▸5 ✗ int root" in ui.type(f"source_root={tmp_path / 'new'}", "enter")


def test_the_profile_leads_to_a_functions_calls_and_back():
    with opened("toy", (150, 40)) as ui:
        assert "100.0% matched" in ui.press("p")
        assert re.search(r"✓ 9: add_path +loader", ui.press("home", "down"))
        assert ui.call == ("main", "add_path")
        assert "✓ In this context the loader inlined it." in ui.text
        assert "Calls to add_path" in ui.press("c")
        assert "Contexts, with all" in ui.press("p")
        assert "Calls to add_path" in ui.press("p")
    with opened("thresholds") as ui:
        assert "Sites, ranked" in ui.press("p")
        assert "profile=FILE" in ui.press("4")


def test_the_icicle_is_walked_and_zoomed():
    with opened("toy") as ui:
        ui.press("4", "home", "t", "down")
        assert ui.call == ("main", "add_path")
        ui.press("right", "down")
        assert ui.call == ("hot_loop", "scramble")
        assert "under main:11 @ hot_loop:4 @ scramble" in ui.press("enter")
        assert "under main:11 @ hot_loop ─" in ui.press("[")
        ui.press("[", "[")
        ui.click("✓ disp")
        assert ui.call == ("main", "dispatch")


def test_a_profile_alone_opens_on_its_tree_and_one_function_across_its_contexts():
    with opened(findings(explorer.sample("toy/raw.prof")), (170, 34)) as ui:
        text = ui.press("down", "down")
        assert "main:9 @ add_path:5 @ combine" in text
        assert "main:10 @ sub_path:5 @ combine" in text


def test_thresholds_show_the_settings_and_unfold_a_band_into_its_calls():
    with opened("thresholds", (130, 40)) as ui:
        text = ui.press("5")
        assert re.search(r"base, from -O2 +225", text)
        assert re.search(r"▸ +▹ ✗ 1–1.25× +\d █", text)
        assert re.search(r"▸ +✗ plain → stir +365/337", ui.press("right", "down", "down"))
