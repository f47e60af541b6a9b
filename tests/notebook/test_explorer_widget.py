"""Looking around a build. Nothing here runs the compiler again."""

import re

import pytest
import traitlets

import explorer
from explorer.notebook.graph_pane import Canvas
from tests.notebook.driving import (
    click,
    click_graph,
    control,
    markup,
    open_tab,
    parts,
    picture,
    send,
    shown,
    text_of,
)
from tests.render.inputs import SHOWN_NAMES, hard_builds, toy
from tests.support import REMARKS, THRESHOLDS, load, site

VIEWS = "graph sites source contexts thresholds size diff explanation what-if"


def selected_row(pane):
    return text_of(re.search(r'<tr class="ie-selected".*?</tr>', markup(pane))[0])


def boxes(widget):
    return {box["tip"][0] for box in picture(widget)["boxes"]}


def test_clicking_an_arrow_explains_its_call_and_tells_observers_and_moves_nothing():
    build = load(THRESHOLDS)
    widget, seen = build.explore(), []
    widget.observe(lambda change: seen.append(change["new"]), "site")
    before = picture(widget)
    click_graph(widget, "arrow", "hinted → stir_hinted")
    assert seen == [site(build, function="hinted")["id"]]
    assert "below the threshold of 487" in shown(widget)
    assert picture(widget) is before
    (chosen,) = parts(widget, Canvas)[0].chosen["arrows"]
    assert before["arrows"][chosen]["tip"][0] == "hinted → stir_hinted"


def test_a_selection_from_python_is_followed_by_every_view():
    widget = toy().explore()
    widget.site = site(toy(), function="main", callee="rare_path")["id"]
    assert "it costs 485, and must cost less than 45" in shown(widget)
    assert "main → rare_path" in selected_row(open_tab(widget, "Sites"))
    assert "rare_path(x)" in selected_row(open_tab(widget, "Source"))
    assert "18: rare_path" in selected_row(open_tab(widget, "Contexts"))
    with pytest.raises(traitlets.TraitError, match="not the id of a site"):
        widget.site = "nonsense"


def test_a_box_says_where_its_function_is_inlined_and_a_double_click_goes_there():
    widget = toy().explore()
    click_graph(widget, "box", "scramble")
    assert "scramble is inlined at 0 of its 3 call sites" in shown(widget)
    click_graph(widget, "open", "combine")
    assert boxes(widget) == {"main", "add_path", "sub_path", "combine", "scalar_add", "scalar_sub"}


def test_an_arrow_for_several_calls_offers_each():
    widget = toy().explore()
    click_graph(widget, "arrow", "tree_sum → tree_sum")
    offered = re.findall(r'data-action="site" data-value="(\w+)"', markup(widget))
    assert set(offered) == set(toy().sites.filter(function="tree_sum", callee="tree_sum")["id"])


def test_an_arrow_of_the_contexts_explains_that_very_context():
    widget = toy().explore()
    control(widget, "Draw").label = "contexts"
    click_graph(widget, "arrow", "add_path → combine")
    assert "it costs 475, below the threshold of 3000" in shown(widget)


def test_a_click_on_a_picture_that_has_been_replaced_is_ignored():
    widget = toy().explore()
    first = widget.site
    send(parts(widget, Canvas)[0], action="arrow", at=500, version=picture(widget)["version"] - 1)
    assert widget.site == first


def test_a_large_graph_is_drawn_around_the_selection_wherever_that_goes():
    build = load(explorer.sample("routes"))
    widget = build.explore("graph")
    control(widget, "of").value = True
    for row in build.sites.filter(verdict="inlined").gather_every(200).iter_rows(named=True):
        widget.site = row["id"]
        assert len(boxes(widget)) <= 14
        assert parts(widget, Canvas)[0].chosen["arrows"]


def test_the_list_is_filtered_sorted_and_grouped():
    build = load(THRESHOLDS)
    widget = build.explore("sites")
    control(widget, "Filter").value = "hinted"
    assert markup(widget).count('data-action="pick"') == 2
    click(widget, "✓ hinted →")
    assert widget.site == site(build, function="hinted")["id"]
    control(widget, "Filter").value = "nothing"
    assert "No call matches" in shown(widget)
    control(widget, "Filter").value = ""
    control(widget, "Sort").label = "caller"
    callers = re.findall(r"[✓✗○◐] (\w+) →", shown(widget))
    assert callers == sorted(callers)
    control(widget, "Group").label = "callee"
    assert "plain → stir" not in shown(widget)
    click(widget, "▹ stir✓1 ✗5", action="fold")
    assert "plain → stir" in shown(widget)


def test_pages_and_the_library_box_reach_every_site():
    build = load(explorer.sample("routes"))
    widget = build.explore("sites")
    assert "inside the standard library collapsed" in shown(widget)
    control(widget, "Library").value = True
    rows = re.findall(r'data-action="pick" data-value="(\d+)"', markup(widget))
    assert len(rows) == 100
    while " disabled>Next" not in markup(widget):
        click(widget, "Next")
        rows += re.findall(r'data-action="pick" data-value="(\d+)"', markup(widget))
    assert list(map(int, rows)) == list(range(len(build.sites)))


def test_the_source_is_coloured_and_its_calls_can_be_chosen():
    build = load(THRESHOLDS)
    widget = build.explore("source")
    assert '<span class="ie-keyword">return</span>' in markup(widget)
    click(widget, "✓ stir_hinted 365/487")
    assert widget.site == site(build, function="hinted")["id"]


def test_a_missing_source_file_is_said_so():
    assert "source file was not found" in shown(load(REMARKS / "chain.opt.yaml").explore("source"))


def test_widgets_that_stand_alone_can_be_linked():
    contexts, explanation = toy().explore("contexts"), toy().explore("explanation")
    traitlets.link((contexts, "site"), (explanation, "site"))
    click(contexts, "15: pinned")
    click(contexts, "18: rare_path")
    assert "main → rare_path" in shown(explanation)


def test_an_unknown_view_lists_the_views():
    with pytest.raises(explorer.InputError, match=VIEWS.replace(" ", ", ")):
        toy().explore("flame")


def test_a_saved_notebook_shows_the_explanation_in_place_of_the_widget():
    assert "pinned is marked" in text_of(toy().explore()._repr_mimebundle_()["text/html"])


@pytest.mark.parametrize("shape", ["empty", "deep", "awkward"])
def test_every_view_bears_hard_input(tmp_path, shape):
    code, other, profile = hard_builds(shape, tmp_path)
    seen = {}
    for view in VIEWS.split():
        build = {"contexts": profile, "diff": other}.get(view, code)
        widget = build.explore(view, against=code if view == "diff" else None)
        if view == "contexts" and shape == "deep":
            for _ in range(40):
                click(widget, "▹", action="fold")
        if view == "size" and shape != "deep":
            click(widget, "Measure")
        widget.wait()
        seen[view] = " ".join(boxes(widget)) if view == "graph" else shown(widget)
        assert not re.search(r"<(?:script|b|lambda)>|</script|<!--|\x1b", markup(widget))
        assert len(markup(widget)) < 200_000
    if shape == "empty":
        assert "This input has no calls" in seen["sites"]
        assert "No call is selected" in seen["source"]
    elif shape == "deep":
        assert "1–100 of 1,200" in seen["sites"]
        assert re.search(r"\(\d\d\) ▹", seen["contexts"])
    else:
        for view in ("graph", "sites", "source", "contexts", "size", "diff"):
            assert [name for name in SHOWN_NAMES if name not in seen[view]] == [], view
