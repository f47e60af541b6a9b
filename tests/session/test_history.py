"""The undo history alone. Nothing is compiled."""

import pytest

from explorer.model.changes import parse_changes
from explorer.session.history import History, merged


def changes(text):
    return parse_changes(text.split())


def history_of(*steps):
    history = History()
    for step in steps:
        history.push(changes(step))
    return history


def unwound(history):
    """The changes of each step, from the current one back."""
    found = [" ".join(map(str, history.current.changes))]
    while history.can_undo:
        history.undo()
        found.append(" ".join(map(str, history.current.changes)))
    return found


@pytest.mark.parametrize(
    ("old", "more", "expected"),
    [
        ("threshold=1 level=3", "threshold=2", "level=3 threshold=2"),
        ("add=f:cold", "add=g:cold", "add=f:cold add=g:cold"),
        ("add=f:cold drop=f:cold", "add=f:cold", "drop=f:cold add=f:cold"),
    ],
)
def test_a_setting_replaces_its_earlier_value_and_edits_add_up(old, more, expected):
    assert merged(changes(old), changes(more)) == changes(expected)


def test_undo_and_redo_stop_at_the_ends():
    history = history_of("level=3")
    history.redo()
    assert history.current.changes == changes("level=3")
    history.undo()
    history.undo()
    assert (history.current.changes, history.can_undo, history.can_redo) == ((), False, True)


def test_the_changes_in_force_make_no_new_step():
    assert unwound(history_of("level=3", "level=3")) == ["level=3", ""]


def test_a_new_step_replaces_the_undone_ones():
    history = history_of("level=3")
    history.undo()
    history.push(changes("level=s"))
    assert not history.can_redo
    assert unwound(history) == ["level=s", ""]


def test_removing_a_step_brings_back_the_setting_that_it_replaced():
    history = history_of("target=a", "target=b", "target=b level=3")
    history.remove(history.before(history.current))
    assert unwound(history) == ["target=a level=3", "target=a", ""]


def test_removing_a_step_drops_a_later_one_that_only_took_it_back():
    history = history_of("level=3", "level=3 target=b", "level=3")
    history.remove(history.before(history.current))
    assert unwound(history) == ["level=3", ""]


def test_returning_goes_to_the_nearest_step_with_those_changes_or_adds_one():
    history = history_of("level=3", "", "level=s")
    history.return_to(())
    assert history.can_redo
    history.return_to(changes("level=z"))
    assert unwound(history) == ["level=z", "", "level=3", ""]


def test_removing_a_step_keeps_those_that_were_undone_after_it():
    history = history_of("target=b", "target=b level=3")
    history.undo()
    history.remove(history.current)
    assert history.current.changes == ()
    history.redo()
    assert history.current.changes == changes("level=3")
