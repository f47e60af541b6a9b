import asyncio
import html
import re

import pytest

import explorer
from explorer.tui.app import ExplorerApp
from tests.support import REMARKS, THRESHOLDS, findings

ROUTES = explorer.sample("routes")


def screen(path, *keys, size=(130, 34), **settings):
    """The text on screen after the keys. A pair of numbers is a click."""

    async def drive():
        app = ExplorerApp(findings(path, **settings))
        async with app.run_test(size=size) as pilot:
            for key in keys:
                await (pilot.click(offset=key) if isinstance(key, tuple) else pilot.press(key))
            await pilot.pause()
            assert app.failure is None
            texts = re.findall(r"<text[^>]*>([^<]*)</text>", app.export_screenshot())
            return html.unescape("".join(texts)).replace("\xa0", " ")

    return asyncio.run(drive())


def test_it_opens_on_the_miss_that_matters_most_with_its_explanation():
    text = screen(THRESHOLDS)
    assert "▸✗ busy → stir" in text
    assert "Not inlined: it costs 365, and must cost less than 337." in text
    assert "LLVM 22" in text


@pytest.mark.parametrize("moves", [["down"], ["j"], ["end", "home", "down"], [(10, 4)]])
def test_the_explanation_follows_the_cursor(moves):
    text = screen(THRESHOLDS, *moves)
    assert "▸✗ plain → stir" in text
    assert "thresholds.c:15:37" in text


def test_the_cursor_stays_in_sight_in_a_long_list():
    assert "▸○" in screen(ROUTES, "end", size=(80, 24))


def test_the_filter_narrows_as_one_types_and_escape_clears_it():
    assert "2 calls: ✓ 2 inlined" in screen(THRESHOLDS, "/", *"hinted")
    assert "No call matches the filter." in screen(THRESHOLDS, "/", *"q/[l")
    assert "11 calls" in screen(THRESHOLDS, "/", *"hinted", "enter", "escape")


def test_a_key_shows_the_collapsed_library():
    collapsed = re.search(
        r"(\d+) calls:.*?(\d+) library calls collapsed", screen(ROUTES), re.DOTALL
    )
    assert f"{int(collapsed[1]) + int(collapsed[2])} calls:" in screen(ROUTES, "l")


def test_the_full_name_is_a_key_away():
    keys = ("/", *"contains", "enter")
    assert "Grid<double>::contains(Point) const" not in screen(ROUTES, *keys)
    assert "Grid<double>::contains(Point) const" in screen(ROUTES, *keys, "n")


def test_help_opens_and_closes():
    assert "not considered: LLVM never judged it" in screen(THRESHOLDS, "?")
    assert "never judged" not in screen(THRESHOLDS, "?", "/", "escape")


def test_warnings_are_on_screen():
    assert "cut-off cost" in screen(REMARKS / "reasons.opt.yaml", size=(200, 30))


def test_names_stay_text(awkward):
    text = screen(awkward, "/", *"bold", size=(200, 30))
    assert text.count("[bold]x[/]") >= 4
    assert "[red]<b>&.ll" in text


@pytest.mark.parametrize("size", [(80, 24), (40, 12), (10, 4)])
def test_an_empty_input_or_a_small_terminal_breaks_nothing(write, size):
    keys = ("down", "end", "n", "l", "tab", "pagedown")
    assert "0 calls" in screen(write("empty.c", ""), *keys, size=size)
    assert "threshol" in screen(THRESHOLDS, *keys, size=size) or size[1] < 12


def test_a_profile_alone_opens_on_its_tree_and_one_function_across_its_contexts():
    text = screen(explorer.sample("toy/raw.prof"), "down", "right", "down", size=(170, 34))
    assert "main:9 @ add_path:5 @ combine" in text
    assert "main:10 @ sub_path:5 @ combine" in text


def test_the_profile_is_a_key_away_and_leads_back_to_a_functions_calls():
    path, toy = explorer.sample("toy/toy.ll"), {"profile": explorer.sample("toy/raw.prof")}
    assert "100.0% matched" in screen(path, "p", **toy)
    assert "2 calls:" in screen(path, "p", "down", "c", **toy)
    assert "Sites, ranked" in screen(THRESHOLDS, "p")
