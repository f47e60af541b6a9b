"""A seeded user who presses, clicks and resizes at random, and never waits for the compiler."""

import asyncio

import pytest
from textual import events

from explorer.tui.app import ExplorerApp
from explorer.tui.commands.keys import ACTIONS
from tests.random_use import CHANGES, FILTERS, assert_is_the_what_if, chance, rounds  # noqa: F401
from tests.tui.driver import key_event, opened

STEPS_A_ROUND = 200
# Each of these starts many compiles, or several programs.
RARE = {"f", "x", "D", "r"}
KEYS = [key for action in ACTIONS.values() for key in action.keys.split(",") if key not in RARE]
SIZES = ((80, 24), (200, 50), (120, 30), (60, 20), (25, 8))
TYPED = {
    "w": CHANGES,
    "C": CHANGES,
    "slash": FILTERS,
    "X": ("100,500", "many"),
    "P": ("", "mark-all", "sizes=absent"),
    "e": ("a.txt", "a.csv", "a.html", "a.doc"),
    "d": ("absent.c", "none"),
}


async def act(ui, chance):  # noqa: F811
    app, kind = ui.app, chance.random()
    if kind < 0.02:
        await ui.pilot.resize_terminal(*chance.choice(SIZES))
    elif kind < 0.2:
        x, y = (chance.randrange(length) for length in app.size)
        wheel = [chance.choice((events.MouseScrollDown, events.MouseScrollUp))]
        for event in wheel if kind < 0.05 else (events.MouseDown, events.MouseUp):
            app.post_message(event(None, x, y, 0, 0, 1, False, False, False, x, y))
    elif kind < 0.28:
        opener = chance.choice([*TYPED, *"w" * 8])
        for key in (*["escape"] * (len(app.screen_stack) > 1), opener, "ctrl+u"):
            app.post_message(key_event(key))
        for key in (*chance.choice(TYPED[opener]), *["enter"] * chance.randint(1, 2)):
            app.post_message(key_event(key))
    elif len(app.screen_stack) > 1 and chance.random() < 0.4:
        app.post_message(key_event("escape"))
    else:
        app.post_message(key_event(chance.choice(sorted(RARE) if kind > 0.99 else KEYS)))


@pytest.mark.filterwarnings("error::pytest.PytestUnhandledThreadExceptionWarning")
@pytest.mark.filterwarnings("ignore::explorer.ExplorerWarning")
def test_random_use_breaks_nothing_and_ends_at_the_what_if_that_is_shown(
    chance,  # noqa: F811
    rounds,  # noqa: F811
    monkeypatch,
):
    monkeypatch.setattr(ExplorerApp, "do_quit", lambda app: None)
    in_flight, checked = 0, []

    async def use(ui):
        nonlocal in_flight
        for _ in range(STEPS_A_ROUND):
            await act(ui, chance)
            in_flight += bool(ui.app.session.jobs.running)
            if chance.random() < 0.5:
                await ui.caught_up()
        await ui.pilot.pause()

    with opened("toy") as ui:
        for _ in range(rounds):
            ui.run(asyncio.wait_for(use(ui), 300))
            ui.resize(400, 30)
            while len(ui.app.screen_stack) > 1:
                ui.press("escape")
            checked += assert_is_the_what_if(ui.app.session, ui.text.split("\n")[2])
            ui.resize(130, 34)
    assert checked
    assert in_flight > rounds * STEPS_A_ROUND // 10
