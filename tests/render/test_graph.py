import base64
import re

import pytest

import explorer
from explorer import InputError
from tests.render.inputs import svg_texts, toy
from tests.support import BIG, IR, THRESHOLDS, load


@pytest.mark.parametrize(
    ("name", "start"),
    [("g.png", b"\x89PNG"), ("g.PDF", b"%PDF"), ("g.svg", b"<?xml"), ("g.dot", b"digraph")],
)
def test_each_format_is_written_with_nothing_on_the_path(tmp_path, monkeypatch, name, start):
    monkeypatch.setenv("PATH", "")
    assert load(THRESHOLDS).graph().save(tmp_path / name).read_bytes().startswith(start)


def test_text_is_drawn_on_a_machine_without_fonts(write, tmp_path, monkeypatch):
    monkeypatch.setenv("FONTCONFIG_FILE", str(write("none.conf", "<fontconfig/>")))
    pdf = load(THRESHOLDS).graph().save(tmp_path / "g.pdf").read_bytes()
    assert re.search(rb"/FontName /\w+\+(?!CairoFont)", pdf)


def test_every_kind_of_arrow_differs_from_the_others_without_colour_and_is_in_the_legend():
    build = toy()
    arrows = {
        (re.search(r"arrowhead=(\w+)", line)[1], re.search(r"style=(\w+)", line)[1])
        for line in build.graph().dot.splitlines()
        if " -> " in line
    }
    assert len({head for head, _ in arrows}) == len(arrows) == 5
    words = ["inlined", "partly inlined", "not inlined", "indirect", "no definition"]
    assert set(words) <= {text.strip() for text in svg_texts(build.graph())}


def test_an_arrow_carries_its_cost_and_threshold():
    assert "365/487" in svg_texts(load(THRESHOLDS).graph(focus="hinted"))
    assert "365/337" in svg_texts(load(THRESHOLDS).graph(focus="plain"))


def test_a_hotter_call_has_a_thicker_arrow():
    dot = toy().graph().dot
    hot, cool = (
        float(re.search(rf"-> .*>{count}×.*penwidth=([\d.]+)", dot)[1])
        for count in ("9,318", "1,315")
    )
    assert hot > 1.5 * cool


def test_the_caption_says_what_was_left_out():
    caption = " ".join(svg_texts(toy().graph(max_nodes=5)))
    assert re.search(r"Left out: \d+ less important functions", caption)


def test_an_inline_tree_has_each_copy_and_folds_those_that_are_alike(write):
    source = """\
int leaf(int x) { return x + port; }
int middle(int x) { return leaf(x) + big(x); }
int top(int x) { return middle(x) * middle(x + 1); }
"""
    texts = svg_texts(load(write("a.c", BIG + source)).graph(kind="inline-tree", focus="top"))
    assert [texts.count(text) for text in ("top", "middle", "leaf", "big", "2 calls")] == [1] * 5
    assert not any("Left out" in text for text in texts)


def test_the_contexts_show_what_the_loader_did_in_each():
    texts = svg_texts(toy().graph(kind="contexts"))
    assert texts.count("combine") == 2
    assert {"budget spent", "cold target", "475/3000"} <= set(texts)
    focused = svg_texts(toy().graph(kind="contexts", focus="scalar_sub"))
    assert ("sub_path" in focused, "add_path" in focused) == (True, False)


def test_a_profile_alone_shows_its_marks_and_claims_no_verdict():
    texts = svg_texts(load(explorer.sample("toy/preinlined.prof")).graph(kind="contexts"))
    assert "marked for inlining" in map(str.strip, texts)
    assert "inlined" not in map(str.strip, texts)


def test_a_diff_is_of_a_change_or_of_two_inputs(cli, write, tmp_path):
    out = tmp_path / "g.dot"
    result = cli("graph", THRESHOLDS, "--kind", "diff", "--with", "threshold=500", "-o", out)
    assert result.status == 0
    assert "365/337 → 365/750" in out.read_text()
    first = write("1/a.c", "int f(void) { return 1; }\nint g(void) { return f(); }\n")
    second = write("2/a.c", "void h(void);\nint g(void) { h(); return 1; }\n")
    assert cli("graph", first, second, "--kind", "diff", "-o", out).status == 0
    assert "1 added, 1 removed" in out.read_text()


@pytest.mark.parametrize(("kind", "step"), [("diff", "--with"), ("contexts", "-p")])
def test_a_kind_that_lacks_its_input_says_what_to_give(cli, tmp_path, kind, step):
    result = cli("graph", THRESHOLDS, "--kind", kind, "-o", tmp_path / "g.svg")
    assert (result.status, step in result.err, list(tmp_path.iterdir())) == (2, True, [])


def test_a_notebook_gets_the_picture_as_html_too_which_needs_no_trust():
    graph = load(THRESHOLDS).graph()
    image = re.search(r'src="data:image/svg\+xml;base64,(.*)"', graph._repr_html_())[1]
    assert base64.b64decode(image).decode() == graph._repr_svg_()


def test_an_unknown_kind_lists_the_kinds():
    with pytest.raises(InputError, match="calls, remaining, inline-tree, contexts, diff"):
        load(THRESHOLDS).graph(kind="flame")


def test_an_input_is_never_overwritten_even_through_a_link(write, tmp_path):
    source = write("unit.ll", (IR / "overrides.ll").read_text())
    (tmp_path / "g.dot").symlink_to(source)
    with pytest.raises(InputError, match="this is an input"):
        load(source).graph().save(tmp_path / "g.dot")


def test_a_failed_write_leaves_nothing_behind(tmp_path):
    (tmp_path / "g.dot").mkdir()
    with pytest.raises(InputError, match=r"g\.dot: cannot be written"):
        load(THRESHOLDS).graph().save(tmp_path / "g.dot")
    assert [path.name for path in tmp_path.iterdir()] == ["g.dot"]
