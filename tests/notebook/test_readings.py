"""What the widget shows is true of what it is shown for, and in words that fit a notebook."""

import re
import threading
import time

import pytest

import explorer
from explorer.notebook import explorer_widget
from explorer.render.exports import SECONDS_TO_READ
from explorer.session import session
from tests.notebook.driving import (
    box,
    click,
    click_graph,
    control,
    enter,
    markup,
    open_tab,
    send,
    shown,
    text_of,
)
from tests.render.inputs import toy
from tests.support import DATA, THRESHOLDS, X86, ir_calling, load, site


def sample(name):
    return load(explorer.sample(name), target=X86)


def rows(pane):
    found = re.findall(
        r'<tr class="([^"]*)" data-action="pick" data-value="(\d+)">(.*?)</tr>', markup(pane)
    )
    return [(bool(state), number, text_of(row)) for state, number, row in found]


def selected(pane):
    (found,) = ((number, text) for is_selected, number, text in rows(pane) if is_selected)
    return found


def pick(pane, *path):
    """Clicks the row at the end of a path of names, unfolding those on the way."""
    at = 0
    for name in path:
        at = next(int(n) for _, n, text in rows(pane) if int(n) >= at and name in text)
        if "▹" in rows(pane)[at][2] and name != path[-1]:
            send(pane.body, action="fold", value=str(at))
    send(pane.body, action="pick", value=str(at))


def test_a_shared_box_speaks_for_each_of_its_instances():
    build = load(DATA / "corpus" / "regex.cpp", target=X86)
    widget = build.explore()
    widget.wait()
    control(widget, "of").value = False
    control(widget, "Library").value = True
    click_graph(widget, "box", "map::operator[]")
    calls = [
        call
        for call in build.sites.drop_nulls("callee").rows(named=True)
        if re.match(r"_ZNSt(3map|3__13map)I.*EixE", call["callee"])
    ]
    inlined = sum(call["verdict"] == "inlined" for call in calls)
    assert 0 < inlined < len(calls)
    text = shown(widget)
    assert (
        f"2 functions called map::operator[] are inlined at {inlined} of their {len(calls)}" in text
    )
    assert re.search(r"map<long, long.*?✓ in", text)
    assert re.search(r"map<std::[\w:]*basic_string.*?✗ in main", text)


def test_the_filter_takes_the_words_of_the_tally():
    widget = sample("wordcount").explore("sites")
    for count, words in re.findall(r"[✓✗○] (\d+) (inlined|not \w+ed)", shown(widget)[:80]):
        control(widget, "Filter").value = words
        assert len(rows(widget)) == int(count)
    assert words == "not considered"


def test_a_flipped_row_has_its_figures_before_and_after():
    widget = sample("wordcount").explore()
    enter(widget, "Another change", "threshold=500")
    widget.wait()
    assert "in add_word:89✗ 265/225✓ 265/500" in shown(open_tab(widget, "Diff"))
    assert "add_word → hash_word✗ 265/225 → ✓ 265/500" in shown(open_tab(widget, "Sites"))


@pytest.mark.parametrize(
    ("path", "mode"),
    [
        (("rare_path", "scramble", "rotate"), "heuristic"),
        (("sub_path", "combine", "scalar_sub"), "preinlined"),
    ],
)
def test_the_selected_context_survives_a_what_if_with_its_own_verdict(path, mode):
    widget = toy().explore()
    contexts = open_tab(widget, "Contexts")
    pick(contexts, *path)
    before, has_own_verdict = selected(contexts)[0], "In this context" in shown(widget)
    control(widget, "Loader").value = mode
    widget.wait()
    assert f"What if loader={mode}" in shown(widget)
    assert selected(contexts)[0] == before
    assert re.search(".*".join(path), str(widget._session.subject.context))
    assert ("In this context" in shown(widget)) == has_own_verdict


def test_a_selected_group_its_folds_and_a_box_survive_a_what_if():
    widget = load(THRESHOLDS).explore()
    sites = open_tab(widget, "Sites")
    control(widget, "Group").label = "caller"
    click(sites, "▹ plain", action="fold")
    click(sites, "▹ busy", action="pick")
    widget.changes = ["threshold=500"]
    widget.wait()
    assert "busy has 1 call: 1 inlined." in shown(widget)
    assert "plain → stir" in shown(sites)
    open_tab(widget, "Graph")
    click_graph(widget, "box", "stir")
    click(widget, "Undo")
    assert "stir is inlined at 1 of its 6 call sites" in shown(widget)


def test_fixes_are_spelled_with_names_that_can_be_read_and_exactly_in_full(write):
    calling = ir_calling(["_ZNSt6vectorIiEC2Em", "_ZNSt6vectorIiEC2Ev"])
    widget = load(write("a.ll", calling)).explore()
    click(open_tab(widget, "Sites"), "main → vector::vector")
    click(widget, "Find fixes")
    widget.wait()
    assert "drop=vector::vector(…):noinline" in shown(widget)
    assert "_ZN" not in shown(widget)
    assert "--with" not in shown(widget)
    click(widget, "Try it")
    widget.wait()
    assert "_ZN" not in shown(widget)
    click(widget, "Undo")
    click(widget, "In full")
    assert re.search(r"drop=_ZNSt\w+:noinline", shown(widget))


@pytest.mark.parametrize(
    ("change", "advice"),
    [
        ("llvm=99", "llvm=99: no such clang was found"),
        ("target=foo", 'go in flags="-Iinclude -std=c++20". Give flags= to explorer.load.'),
        ("loader=heuristic", "profile=PROFILE. Give profile= to explorer.load."),
    ],
)
def test_an_errors_next_step_can_be_taken_in_a_notebook(change, advice):
    widget = sample("wordcount").explore()
    enter(widget, "Another change", change)
    with pytest.raises(explorer.ExplorerError):
        widget.wait()
    open_tab(widget, "Sites")
    assert advice in shown(widget)
    assert not re.search(r"--llvm|`--`|-p ", shown(widget))
    assert box(widget, "Another change").handed_back == [change]


def test_compare_has_the_librarys_columns_and_one_can_be_tried():
    build = load(THRESHOLDS)
    widget = build.explore()
    compare = open_tab(widget, "Compare")
    enter(widget, "Changes to compare", "threshold=500 level=s")
    widget.wait()
    differing = [site for site in build.compare("threshold=500", "level=s") if site.differs]
    assert f"{len(differing)} calls differ" in shown(compare)
    click(compare, "plain → stir")
    assert re.search(r"as opened✗ 365/337.*threshold=500✓ 365/750", shown(widget))
    click(compare, "Try it", action="change")
    assert widget.changes == ("threshold=500",)


def test_the_decisions_and_the_preinliner_are_those_of_the_library():
    widget = toy().explore()
    sites = open_tab(widget, "Sites")
    control(widget, "Decisions").value = True
    assert [text[0] == "✓" for *_, text in rows(sites)] == list(toy().decisions["inlined"][:100])
    preinliner, sizes = open_tab(widget, "Preinliner"), explorer.sample("toy/sizes.tsv")
    enter(widget, "The preinliner's options", f"sizes={sizes}")
    widget.wait()
    expected = toy().profile.preinline(sizes=sizes)
    assert f"{len(expected)} decisions, {expected['inlined'].sum()} to inline" in shown(preinliner)


def test_a_view_is_saved_and_a_file_is_replaced_only_when_asked_twice(tmp_path):
    widget, path = toy().explore(), tmp_path / "report.html"
    path.write_text("mine")
    enter(widget, "Save as", str(path))
    assert "That file exists" in shown(widget)
    assert path.read_text() == "mine"
    time.sleep(SECONDS_TO_READ)
    enter(widget, "Save as", str(path))
    widget.wait()
    assert 'id="ranked"' in path.read_text()
    assert f"Wrote {path}" in shown(widget)


def test_a_large_build_returns_at_once_and_shows_its_progress(monkeypatch):
    may_index, open_build = threading.Event(), session.OpenBuild
    monkeypatch.setattr(explorer_widget, "INDEXED_AT_ONCE", 0)
    monkeypatch.setattr(
        session, "OpenBuild", lambda *given: may_index.wait() and open_build(*given)
    )
    build = load(THRESHOLDS)
    widget = build.explore()
    try:
        assert "Loading" in shown(widget)
        assert widget.site == build.sites["id"][0]
        assert "busy → stir" in text_of(widget._repr_mimebundle_()["text/html"])
        widget.site, widget.changes = site(build, function="plain")["id"], ["threshold=500"]
    finally:
        may_index.set()
    widget.wait()
    assert "plain → stir" in shown(widget)
    assert "below the threshold of 750" in shown(widget)
