"""Nothing is lost: typed changes, the selection, the reader's place, and the ends of names."""

import re

import pytest
from textual import events

from explorer.model.request import Request
from explorer.model.settings import Settings
from tests.support import X86
from tests.tui.driver import opened


def changes(ui):
    return " ".join(map(str, ui.app.session.changes))


def test_a_second_enter_does_no_harm_and_later_keys_are_not_lost():
    with opened("wordcount") as ui:
        assert "What if threshold=300" in ui.type("wthreshold=300", "enter", "enter")
        assert "Sites, by heat" in ui.type("wlevel=3", "enter", "u", "s")
        assert changes(ui) == "threshold=300"
        ui.type("w", "escape", "escape", "?", "enter", "enter")
        assert len(ui.app.screen_stack) == 1


def test_a_second_enter_in_the_palette_runs_its_command_once():
    with opened("thresholds") as ui:
        ui.press("ctrl+p")
        ui.type("Reverse the")
        ui.until("Reverse the order")
        ui.type("", "enter", "enter", "enter")
        ui.until("ranked, reversed")


def test_a_refused_change_is_back_in_the_prompt_and_the_others_hold():
    with opened("thresholds") as ui:
        ui.type("wlevel=3", "enter", *"wadd=stirr:noinline", "enter")
        assert "w opens it again, to be corrected." in ui.press("down")
        assert changes(ui) == "level=3"
        assert "add=stirr:noinline" in ui.press("w")
        ui.type("", *["backspace"] * len("r:noinline"), *":noinline", "enter")
        assert changes(ui) == "level=3 add=stir:noinline"


def test_the_filter_takes_the_words_of_the_tally():
    with opened("wordcount") as ui:
        counts = dict(
            map(reversed, re.findall(r"[✗○] (\d+) (not \w+)", ui.text.partition("\n")[0]))
        )
        for words in ("not inlined", "not considered"):
            ui.type(f"/{words}", "enter")
            assert len(ui.listed.rows) == int(counts[words])
            ui.press("escape")


def test_at_80_columns_the_selection_has_its_callee_its_place_and_its_figures():
    with opened("routes", (80, 24)) as ui:
        for _ in range(12):
            site, text = ui.app.session.site, ui.text
            explanation = "".join(row[45:].strip(" │╭╮╰╯─") for row in text.split("\n"))
            callee = ui.app.tabs.pane.row.node.name[-1].text
            assert callee.replace(" ", "") in explanation.replace(" ", "")
            assert f":{site.line}:{site.column}" in text
            assert re.search(rf"▸.* {site.line}\b", text)
            ui.press("down")
        twins = re.findall(r"cheapest +1465/225 (\S+)", ui.type("/main → cheapest", "enter"))
        assert len(set(twins)) == 2
        assert re.search(r"▸ *72 ✗ .*cheapest.* ✗ 1465/225", ui.press("3"))


def test_the_readers_place_survives_a_what_if_and_a_new_list_starts_at_its_top():
    with opened("routes", library=True) as ui:
        pane, selected = ui.app.tabs.pane, ui.call
        for _ in range(20):
            ui.app.post_message(
                events.MouseScrollDown(None, 9, 9, 0, 0, 0, False, False, False, 9, 9)
            )
        ui.run(ui.pilot.wait_for_scheduled_animations())
        ui.settled()
        assert (top := pane.scroll_offset.y) > pane.page
        assert "What if" in ui.type("wthreshold=310", "enter")
        assert (pane.scroll_offset.y, ui.call) == (top, selected)
        for keys in ("s", "/vector"):
            ui.press("end")
            ui.type(keys)
            assert pane.scroll_offset.y == 0


@pytest.mark.parametrize("side", [(), ("t",)], ids=["tree", "icicle"])
def test_the_selected_context_survives_a_what_if(side):
    with opened("toy", (150, 60)) as ui:
        ui.press("4", "end", *side)
        context = str(ui.app.session.subject.context)
        assert "rare_path" in context
        ui.type("wloader=heuristic", "enter")
        assert (changes(ui), str(ui.app.session.subject.context)) == ("loader=heuristic", context)


def test_options_open_an_input_that_needs_flags_and_bad_ones_change_nothing(write):
    path = write("a.c", "static int one(void) { return ONE; }\nint two(void) { return one(); }\n")
    with opened(Request((path,), Settings(target=X86))) as ui:
        assert "The key O sets flags=" in ui.press("z")
        assert "two → one" in ui.type("Oflags=-DONE=1", "enter")
        assert "llvm=99: no such clang" in ui.type("Ollvm=99", "enter")
        assert ui.app.session.request.settings == Settings(target=X86, flags=("-DONE=1",))
