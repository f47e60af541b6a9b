"""What the widget asks the compiler, while the kernel goes on."""

import re
import threading

import ipywidgets
import pytest
import traitlets

import explorer
from explorer.engine.demos import demo
from explorer.experiments.build_queries import BuildQueries
from tests.notebook.driving import (
    click,
    control,
    enter,
    markup,
    open_tab,
    parts,
    picture,
    shown,
)
from tests.support import REMARKS, THRESHOLDS, load, site

MISSED, INLINED = "it costs 365, and must cost less than 337", "below the threshold of 750"


@pytest.fixture
def widget():
    build = load(THRESHOLDS)
    widget = build.explore()
    widget.site = site(build, function="plain")["id"]
    yield widget
    widget.close()


@pytest.fixture
def gate(monkeypatch):
    """Holds every what-if back until it is set."""
    event, with_changes = threading.Event(), BuildQueries.with_changes

    def held(*arguments):
        event.wait()
        return with_changes(*arguments)

    monkeypatch.setattr(BuildQueries, "with_changes", held)
    yield event
    event.set()


def test_the_slider_compiles_again_and_undo_and_redo_go_back_and_forth(widget):
    control(widget, "Threshold").value = 500
    widget.wait()
    assert widget.changes == ("threshold=500",)
    assert INLINED in shown(widget)
    assert re.search(r"calls flipped.*code [+−-][\d,]+ B", shown(widget))
    assert "365/750" in picture(widget)["svg"]
    assert "in plain" in shown(open_tab(widget, "Diff"))
    click(widget, "Undo")
    assert (widget.changes, control(widget, "Threshold").value) == ((), 225)
    assert MISSED in shown(widget)
    click(widget, "Redo")
    assert (widget.changes, control(widget, "Threshold").value) == (("threshold=500",), 500)
    assert INLINED in shown(widget)
    click(widget, "Reset")
    assert MISSED in shown(widget)
    click(widget, "Undo")
    assert INLINED in shown(widget)


def test_the_widget_answers_during_a_rerun_and_only_the_last_change_counts(widget, gate):
    widget.changes = ["threshold=0"]
    widget.changes = ["threshold=500"]
    assert "Compiling with threshold=500" in shown(widget)
    assert "plain → stir" in shown(open_tab(widget, "Sites"))
    assert MISSED in shown(widget)
    gate.set()
    widget.wait()
    assert INLINED in shown(widget)


def test_cancel_keeps_the_build_that_is_shown(widget, gate):
    control(widget, "Threshold").value = 500
    click(widget, "Cancel")
    widget.wait()
    assert (widget.changes, control(widget, "Threshold").value) == ((), 225)
    assert "Compiling" not in shown(widget)


def test_a_change_that_fails_is_shown_and_the_widget_lives_on(widget):
    enter(widget, "Another change", "treshold=1")
    assert "Did you mean threshold=" in shown(widget)
    enter(widget, "Another change", "add=stirr:noinline")
    with pytest.raises(explorer.InputError, match="no function is called 'stirr'"):
        widget.wait()
    assert "no function is called 'stirr'" in shown(widget)
    assert widget.changes == ()
    assert MISSED in shown(widget)
    with pytest.raises(traitlets.TraitError, match="is not a change"):
        widget.changes = ["faster"]


def test_a_refused_change_leaves_the_slider_where_it_was_put(widget, gate):
    control(widget, "Threshold").value = 500
    enter(widget, "Another change", "add=stirr:noinline")
    gate.set()
    with pytest.raises(explorer.InputError, match="no function is called 'stirr'"):
        widget.wait()
    assert (widget.changes, control(widget, "Threshold").value) == (("threshold=500",), 500)
    assert INLINED in shown(widget)


def test_each_change_is_one_step_of_undo_even_while_it_compiles(widget, gate):
    for change in ("threshold=320", "level=s", "add=plain:cold"):
        enter(widget, "Another change", change)
    click(widget, "Undo")
    gate.set()
    widget.wait()
    assert widget.changes == ("threshold=320", "level=s")


def test_the_target_picker_stacks_with_the_slider(widget):
    control(widget, "Threshold").value = 100
    control(widget, "Target").value = "amdgcn-amd-amdhsa"
    widget.wait()
    assert widget.changes == ("threshold=100", "target=amdgcn-amd-amdhsa")
    assert "below the threshold of 1650" in shown(widget)


def test_the_loader_picker_changes_who_decides():
    sample = demo("toy-preinlined")
    build = load(sample.path, profile=sample.profile, flags=sample.flags)
    widget = build.explore()
    assert "35/3000" not in picture(widget)["svg"]
    control(widget, "Loader").value = "heuristic"
    assert "35/3000" in picture(widget)["svg"]
    assert widget.changes == ("loader=heuristic",)


def test_the_cost_is_broken_down_in_the_explanation_and_on_the_callees_lines(widget):
    click(widget, "Break down the cost")
    widget.wait()
    source = open_tab(widget, "Source")
    (sides,) = parts(source, ipywidgets.ToggleButtons)
    sides.label = "The callee"
    assert re.findall(r'"ie-cost">([^<]+)', markup(source)) == ["+400"]
    assert "-35" in shown(widget)
    sides.label = "IR"
    widget.wait()
    assert re.search(r"define .*@plain", shown(source))


def test_a_tested_fix_can_be_tried_with_one_click(widget, tmp_path):
    click(widget, "Find fixes")
    widget.wait()
    assert "threshold=244Try it" in shown(widget)
    assert re.search(r"verified in sourceTry it.*\+ .*inline .*stir\(", shown(widget), re.DOTALL)
    click(widget, "Try it")
    widget.wait()
    assert re.fullmatch(r"patch=thresholds.c@\w+", *widget.changes)
    assert "below the threshold of 487" in shown(widget)
    enter(widget, "Save as", str(tmp_path / "fixes.patch"))
    widget.wait()
    assert re.search(r"\n\+.*inline .*stir\(", (tmp_path / "fixes.patch").read_text())


def test_sizes_and_the_sweep_are_measured_when_asked_for(widget):
    sizes = open_tab(widget, "Size")
    click(sizes, "Measure")
    widget.wait()
    assert re.search(r"stir\d+", shown(sizes))
    thresholds = open_tab(widget, "Thresholds")
    enter(thresholds, "Thresholds to sweep", "")
    widget.wait()
    assert "now 225" in shown(thresholds)
    assert 'class="ie-plot"' in markup(thresholds)


def test_remarks_offer_fixes_and_say_what_they_need():
    widget = load(REMARKS / "chain.opt.yaml").explore()
    assert "needs the source or the IR" in shown(widget)
    click(widget, "Find fixes")
    widget.wait()
    assert "No fix was tested: that needs the source or the IR" in shown(widget)


def test_two_builds_open_on_their_diff():
    widget = load(THRESHOLDS).explore(against=load(THRESHOLDS, changes="threshold=500"))
    assert "now not inlined" in picture(widget)["legend"]
    assert "less inlined" in shown(widget)
