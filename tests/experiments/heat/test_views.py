"""Heat shows in the list, the source, the graphs and the icicle."""

import json
import re

import pytest

from explorer.views.wording import percent
from tests.experiments.heat.measuring import NEEDS_TOOLS, build, callgrind
from tests.notebook.driving import open_tab, shown
from tests.support import findings, load, site
from tests.tui.driver import opened

pytestmark = [NEEDS_TOOLS, pytest.mark.xdist_group("heat")]


def share_of_step(hot, name):
    return percent(site(load(hot / "hot.c", heat=hot / name), callee="step")["heat"])


def test_the_reports_say_how_much_matched_and_what_is_an_estimate(hot, cli):
    for name, mark in (("flat.data", "≈"), ("dwarf.data", " ")):
        arguments, share = (hot / "hot.c", "--heat", hot / name), share_of_step(hot, name)
        said = " ".join(cli("summary", *arguments).out.split())
        assert f"{mark}{share} hot.c:16" in said
        assert re.search(rf"{name}, [\d,]+ samples, (9\d|100)% in this build", said)
        why = cli("why", *arguments, "--callee", "step").out
        assert ("shared out among its callers" in why) == (mark == "≈")
    total = int(re.search(r"summary: (\d+)", (hot / "lines.out").read_text())[1])
    said = cli("summary", hot / "hot.c", "--heat", hot / "lines.out", "--format", "json").out
    assert json.loads(said)["heat"]["instructions"] == total


@pytest.mark.parametrize("kind", ["calls", "remaining", "inline-tree", "contexts"])
def test_every_graph_has_the_share(hot, cli, tmp_path, kind):
    path = tmp_path / "graph.dot"
    cli("graph", hot / "hot.c", "--heat", hot / "instr.out", "--kind", kind, "-o", path)
    heat = site(load(hot / "hot.c", heat=hot / "instr.out"), callee="step")["heat"]
    assert (f"{heat:.1%}" if kind == "contexts" else percent(heat)) in path.read_text()


def test_an_arrow_has_the_shares_of_all_its_calls_to_another_unit(write, tmp_path):
    loops = "for (int i = 0; i < 10; i++) far(i);\nfor (int i = 0; i < 9000; i++) far(i);"
    main = "int main() { near(); }"
    own = write("a.c", f"void far(int); static void near(void) {{\n{loops} }}\n{main}")
    other = write("b.c", "void far(int x) { volatile int v = x; }")
    program = build(tmp_path / "a.out", own, other)
    found = load(own, heat=callgrind(tmp_path / "cg", [program]))
    share = percent(found.sites.filter(callee="far")["heat"].sum())
    assert share in found.graph(kind="inline-tree").dot.partition("->")[2]


def test_the_terminal_ui_shows_it_in_each_view(hot):
    share = share_of_step(hot, "dwarf.data")
    with opened(findings(hot / "hot.c", heat=hot / "dwarf.data")) as ui:
        assert "ranked by dwarf.data" in ui.text
        assert re.search(rf"▸✗ wrap → step .* {share} ", ui.text)
        assert f"470/225 {share}" in ui.press("2")
        assert re.search(rf"16 ✗ .* 470/225 {share} ", ui.press("3"))
        assert "▸" in next(row for row in ui.press("4").split("\n") if "✗ 16: step" in row)
        icicle = ui.press("t")
        assert icicle.index("▏main") < icicle.index("▏✓ wrap") < icicle.index("▏✗ step")


def test_the_widget_shows_it_in_each_view(hot):
    share = share_of_step(hot, "lines.out")
    widget = load(hot / "hot.c", heat=hot / "lines.out").explore()
    try:
        widget.wait()
        assert "ranked by lines.out" in shown(widget)
        assert share in shown(open_tab(widget, "Sites"))
        assert f"470/225 {share}" in shown(open_tab(widget, "Source"))
        assert "16: step" in shown(open_tab(widget, "Contexts"))
    finally:
        widget.close()
