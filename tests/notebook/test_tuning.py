"""The widget runs a search in the background, and a workload with each fix."""

from tests.notebook.driving import click, enter, open_tab, shown
from tests.support import DATA, load, needs


def test_a_search_shows_the_librarys_result_and_its_patch_can_be_tried():
    build = load(DATA / "tuning" / "ledger.c")
    widget = build.explore()
    pane = open_tab(widget, "Tune")
    enter(widget, "The goal, and its options", "size budget=12")
    widget.wait()
    assert f"{build.tune('size', budget=12).after:,} loaded bytes" in shown(pane)
    click(pane, "Try it", action="change")
    widget.wait()
    assert widget.changes[0].startswith("patch=")


@needs("clang-22")
def test_the_selected_calls_fixes_are_run():
    widget = load(DATA / "heat" / "hot.c").explore()
    open_tab(widget, "Tune")
    enter(widget, "A workload to run with each fix of the selected call", "{} 1000")
    widget.wait()
    assert "99% interval" in shown(widget)
