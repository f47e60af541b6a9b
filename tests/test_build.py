import pickle

import polars as pl
import pytest

import explorer
from tests.support import REMARKS, ROOT, SOURCES, THRESHOLDS, load


def test_the_public_names_are_few_and_all_there():
    assert all(getattr(explorer, name) for name in explorer.__all__)
    assert {name for name in vars(explorer.Build) if not name.startswith("_")} == {
        *("decisions", "sites", "warnings", "why", "call_graph", "graph", "explore", "profile"),
        *("what_if", "stack", "sweep", "save", "save_patch", "compare", "tune", "kernels"),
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


def test_what_a_build_returns_has_an_exported_and_documented_type():
    build = load(explorer.sample("wordcount"))
    explained = build.why(at=build.sites["id"][0], cost=True, fix=True)
    compared, swept = build.compare("threshold=0"), build.sweep([0])
    returned = (
        *(explained, explained[0], explained[0].fixes[0], explained[0].cost_parts[0]),
        *(explained[0].threshold_steps[0], compared, compared[0], swept, swept[0]),
        *(build.stack()[0], build.graph(), build.explore(), explorer.diff(build, build)),
        load(explorer.sample("toy/raw.prof")).profile,
    )
    reference = (ROOT / "docs" / "reference.md").read_text()
    for kind in map(type, returned):
        assert kind.__name__ in explorer.__all__
        assert getattr(explorer, kind.__name__) is kind
        assert f"`{kind.__name__}`" in reference
