"""A seeded user who works every control of the widget at random, and never waits for it."""

import re
import time
from contextlib import suppress
from html import unescape

import ipywidgets
import pytest

import explorer
from explorer.notebook.clickable_html import ClickableHtml
from explorer.notebook.graph_pane import Canvas
from explorer.notebook.status_pane import StatusPane
from explorer.notebook.text_box import TextBox
from tests.notebook.driving import markup, parts, send, text_of
from tests.random_use import CHANGES, FILTERS, assert_is_the_what_if, chance, rounds  # noqa: F401
from tests.render.inputs import toy

STEPS_A_ROUND = 60
TYPED = {
    "Another change": CHANGES,
    "Changes to compare": CHANGES,
    "Threshold's value": ("3000", "-1", "225", "many", ""),
    "Thresholds to sweep": ("100,500", "many"),
    "The preinliner's options": ("", "mark-all", "sizes=absent"),
    "The goal, and its options": ("size budget=2", "fast", ""),
    "A workload to run with each fix of the selected call": ("", "'unclosed"),
    "Save as": ("a.txt", "a.csv", "a.html", "a.doc"),
}
CLICKABLE = re.compile(r'data-action="(\w+)" data-value="([^"]*)">')


def click_anything(widget, chance):  # noqa: F811
    offers = {}
    for part in parts(widget, ClickableHtml):
        for action, value in CLICKABLE.findall(part.html):
            offers.setdefault(action, []).append((part, unescape(value)))
            if action == "pick":
                offers["step"] = [(part, "1"), (part, "-1")]
    weights = [1 if action in ("fixes", "reset", "cancel") else 5 for action in offers]
    (action,) = chance.choices(list(offers), weights)
    part, value = chance.choice(offers[action])
    send(part, action=action, value=value)


def set_a_control(widget, chance):  # noqa: F811
    control = chance.choice(parts(widget, ipywidgets.ValueWidget))
    if isinstance(control, ipywidgets.IntSlider):
        state = {"value": chance.randrange(0, 1001, 250)}
    elif isinstance(control, ipywidgets.Checkbox):
        state = {"value": not control.value}
    elif isinstance(control, ipywidgets.Text):
        state = {"value": chance.choice(FILTERS)}
    else:
        state = {
            "index": chance.randrange(
                3 if control.description == "Target" else len(control.options)
            )
        }
    control.set_state(state)


def type_a_line(widget, chance):  # noqa: F811
    box = chance.choice(parts(widget, TextBox))
    send(box, text=chance.choice(TYPED[box.label]))


def turn_a_tab(widget, chance):  # noqa: F811
    (tabs,) = parts(widget, ipywidgets.Tab)
    tabs.set_state({"selected_index": chance.randrange(len(tabs.children))})


def click_the_graph(widget, chance):  # noqa: F811
    for canvas in parts(widget, Canvas):
        picture, action = canvas.picture, chance.choice(("arrow", "box", "open"))
        if drawn := picture.get("arrows" if action == "arrow" else "boxes"):
            send(canvas, action=action, at=chance.randrange(len(drawn)), version=picture["version"])
            return
    widget.site = chance.choice(widget._session.build.findings.sites["id"].to_list())


@pytest.mark.filterwarnings("error::pytest.PytestUnhandledThreadExceptionWarning")
@pytest.mark.filterwarnings("ignore::explorer.ExplorerWarning")
def test_random_use_breaks_nothing_and_ends_at_the_what_if_that_is_shown(chance, rounds):  # noqa: F811
    widget, in_flight, checked = toy().explore(), 0, []
    acts = {click_anything: 5, set_a_control: 2, type_a_line: 2, turn_a_tab: 2, click_the_graph: 1}
    for _ in range(rounds):
        for act in chance.choices(list(acts), acts.values(), k=STEPS_A_ROUND):
            act(widget, chance)
            in_flight += bool(widget._session.jobs.running)
            time.sleep(chance.choice((0, 0, 0.02, 0.15)))
        with suppress(explorer.ExplorerError):
            widget.wait()
        (status,) = parts(widget, StatusPane)
        banner = text_of(markup(status).replace("</span></span>", "  "))
        checked += (changes := assert_is_the_what_if(widget._session, banner))
        assert list(widget.changes) == changes
    widget.close()
    assert checked
    assert in_flight > rounds * STEPS_A_ROUND // 10
