"""Every view and every export, on empty, very deep and awkwardly named input."""

import csv
import json
import time
from xml.etree import ElementTree

import pytest

from explorer.model.text import printable
from explorer.render.exports import SECONDS_TO_READ
from tests.support import AWKWARD_NAMES, findings
from tests.tui.driver import opened

DEPTH = 1050  # More than Python lets a function recurse.
VIEWS = ("1", "2", "t", "3", "t", "i", "4", "t", "5", "6", "7")
MOVES = ("down", "right", "end", "enter", "left", ".", "[", "pageup")


def tour(ui, folder, suffixes=(".txt", ".html")):
    """Moves about in each view and exports it. Gives each view's screen and exported text."""
    screens, texts = {}, {}
    for key in VIEWS:
        before = ui.type(key)
        name = ui.app.tabs.pane.NAME
        ui.export(*(folder / f"{name}{suffix}" for suffix in suffixes))
        screens[name] = before + ui.type("", *MOVES, "home")
        texts[name] = (folder / f"{name}.txt").read_text()
    assert len(screens) == len(VIEWS)
    return screens, texts


def deep_ir(depth):
    bodies = (
        f"define internal void @f{n}() {{\n  call void @f{n + 1}()\n  ret void\n}}\n"
        for n in range(1, depth)
    )
    ends = f"declare void @f{depth}()\ndefine void @f0() {{\n  call void @f1()\n  ret void\n}}\n"
    return "".join(bodies) + ends


def test_an_empty_input(write, tmp_path):
    with opened(findings(write("empty.c", "")), (80, 24)) as ui:
        assert "0 calls" in ui.text
        screens, texts = tour(ui, tmp_path)
        assert "no call is selected" in ui.type("bf")
        assert "no known callee" in ui.type("saSlnc")
    assert "This input has no calls." in screens["sites"]
    assert "No function is emitted." in texts["size"]


def test_a_very_deep_inline_tree(write, tmp_path):
    with opened(findings(write("deep.ll", deep_ir(DEPTH))), (80, 24)) as ui:
        ui.type("/f0", "enter")
        assert f"f0: {DEPTH - 1:,} copies" in ui.type("2t")
    # Measuring each copy's bytes takes seconds at that depth.
    with opened(findings(write("less.ll", deep_ir(DEPTH // 7))), (80, 24)) as ui:
        _, texts = tour(ui, tmp_path)
        assert len(texts["sites"].splitlines()) > DEPTH // 7


def test_a_very_deep_profile(write, tmp_path):
    context = " @ ".join(f"f{n}:1" for n in range(DEPTH)) + " @ leaf"
    with opened(findings(write("deep.prof", f"[{context}]:100:1\n 1: 100\n")), (80, 24)) as ui:
        assert "leaf" in ui.type("t", "end")
        assert f"({DEPTH}) " in ui.type("t")
        _, texts = tour(ui, tmp_path)
    assert "leaf" in texts["contexts"]


def test_awkward_names_stay_text(awkward, tmp_path):
    names = [printable(name) for name in AWKWARD_NAMES]
    with opened(findings(awkward), (150, 36)) as ui:
        assert "[red]<b>&.ll" in ui.text
        assert ui.type("/main bold", "enter").count("[bold]x[/]") >= 3
        assert "add=[bold]x[/]:alwaysinline" in ui.type("w")
        assert "→ ✓ always" in ui.type("'add=[bold]x[/]:alwaysinline'", "enter")
        ui.type("", "escape")
        screens, texts = tour(ui, tmp_path, (".txt", ".html", ".svg"))
        ui.press("ctrl+p")
        ui.type("bold")
        ui.until("Go to [bold]x[/]")
    for view in ("sites", "graph", "size"):
        assert all(name in screens[view] and name in texts[view] for name in names), view
    assert "[bold]x[/]" in screens["diff"]
    assert not any("\x1b" in text for text in (*screens.values(), *texts.values()))
    for page in tmp_path.glob("*.html"):
        assert "</script>" not in page.read_text()
        assert "<b>" not in page.read_text()
    for image in tmp_path.glob("*.svg"):
        assert ElementTree.parse(image).getroot().tag.endswith("svg")


def test_awkward_names_in_a_profile_and_escapes_in_source(write):
    profile = write(
        "a.prof", "[main:1 @ </script>]:90:1\n 1: 90\n[main:2 @ \x1b<x>]:50:1\n 1: 50\n"
    )
    with opened(findings(profile)) as ui:
        for text in (ui.text, ui.press("t")):
            assert "</script>" in text
            assert "\\x1b<x>" in text
    source = write("a.c", 'int puts(char *);\nint 名前(void) { return puts("\x1b]0;[b]x\x07"); }\n')
    with opened(findings(source)) as ui:
        assert '"\\x1b]0;[b]x\\x07"' in ui.press("3")
        assert "┃ 名前 ┃" in ui.press("2")


def test_the_sites_of_a_view_are_exported_as_data(awkward, tmp_path):
    with opened(findings(awkward)) as ui:
        ui.type("/main", "enter")
        for name in ("a.csv", "a.json"):
            ui.export(tmp_path / name)
    assert {site["callee"] for site in json.loads((tmp_path / "a.json").read_text())} == {
        *AWKWARD_NAMES
    }
    with (tmp_path / "a.csv").open() as file:
        assert "'=1+1" in {row["callee"] for row in csv.DictReader(file)}


def test_an_export_never_replaces_an_input_nor_anything_else_unasked(write, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    ir, other = write("input.txt", "declare void @g()\n"), write("other.txt", "mine")
    with opened(findings(ir), (80, 24)) as ui:
        for name, refusal in (("input.txt", "this is an input"), ("a.doc", "no such format")):
            ui.type("e")
            assert refusal in ui.type(name, "enter")
            ui.press("escape")
        ui.type("e")
        assert "cannot be written" in ui.type("absent/a.txt", "enter")
        assert "absent/a.txt" in ui.type("e")
        assert "That file exists" in ui.type("", "ctrl+u", *"other.txt", "enter", "enter")
        assert other.read_text() == "mine"
        time.sleep(SECONDS_TO_READ)
        ui.press("enter")
    assert "no calls" in other.read_text()
    assert ir.read_text() == "declare void @g()\n"


@pytest.mark.parametrize("size", [(40, 12), (10, 4)])
def test_a_tiny_terminal_breaks_nothing(size):
    with opened("toy", size) as ui:
        for key in "12t3t4t57":
            ui.type(key, *MOVES)
        ui.type("1")
        assert "Sites, ranked" in ui.resize(80, 24)
