import pickle

import polars as pl
import pytest

import explorer
from tests.support import REMARKS, SOURCES, THRESHOLDS, load


def test_the_public_names_are_few_and_all_there():
    assert all(getattr(explorer, name) for name in explorer.__all__)
    assert {name for name in vars(explorer.Build) if not name.startswith("_")} == {
        *("decisions", "sites", "warnings", "why", "call_graph", "graph", "explore", "profile"),
        *("what_if", "stack", "sweep", "save", "compare"),
    }


def test_load_takes_paths_strings_and_lists_of_any_kinds_at_once():
    build = load(str(THRESHOLDS), [REMARKS / "chain.opt.yaml", SOURCES / "multiplier.c"])
    assert isinstance(build.decisions, pl.DataFrame)
    assert build.decisions.group_by("unit", maintain_order=True).len()["len"].to_list() == [
        11,
        5,
        1,
    ]


def test_what_could_mislead_is_a_python_warning_too():
    with pytest.warns(explorer.ExplorerWarning, match="cut-off cost"):
        explorer.load(REMARKS / "reasons.opt.yaml")


def test_an_error_carries_its_place_and_next_step_between_processes():
    with pytest.raises(explorer.InputError) as caught:
        explorer.load("missing.c")
    error = pickle.loads(pickle.dumps(caught.value))
    assert (error.place, error.next_step) == ("missing.c", "Check the path and its permissions.")


def test_no_input_is_an_error():
    with pytest.raises(explorer.InputError, match="no input"):
        explorer.load()
