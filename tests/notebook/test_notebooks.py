import json

import nbformat
import pytest
from nbclient import NotebookClient

from tests.notebook.lab import own_kernel
from tests.support import ROOT

WIDGET = "application/vnd.jupyter.widget-view+json"
STORIES = {
    "gpu": [
        "980/225",
        "the target multiplies by 11",
        "980/220",
        "980/2270",
        "980/20<",
        "Inlining repair costs it occupancy",
        "87 → 12",
        "93 → 120",
    ],
    "program": [
        "the link did not import fold",
        "import-instr-limit=127",
        "not imported",
        "lto=off",
    ],
    "features": ["compiled for +avx2", "1 more inlined"],
    "predicates": ["ruled out", "not is.gfx90a and has.gfx10-insts", "/3712"],
    "openmp": ["by runtime", "152 → 8", "136 → 0", "144 → 16"],
    "mlir": ["5 ops × 100 / 6 ops = 83", "300 is the lowest threshold", "single-block region"],
    "tour": [
        "it costs 265, and must cost less than 225",
        "What was inlined into main",
        "&quot;hash_word&quot;</td><td>&quot;inlined&quot;</td><td>265</td><td>300",
    ],
    "profiles": ["<details", "spent its size budget", "3481 of its budget of 3180"],
    "tuning": ["smaller", "Gain against edits", "+++ b/wordcount.c", "tried."],
    "fixing": [
        "mix, already inlined",
        "1 other flips: add=hash_word:inlinehint",
        "0 other flips: force=",
        "265/225 → 265/325",
        "No difference in",
    ],
}


def test_every_notebook_is_run():
    assert {path.stem for path in (ROOT / "notebooks").glob("*.ipynb")} == set(STORIES)


def test_every_notebook_is_saved_with_its_outputs():
    for path in (ROOT / "notebooks").glob("*.ipynb"):
        assert any(cell.get("outputs") for cell in nbformat.read(path, as_version=4).cells), path


def assert_every_widget_is_as_it_was_shown(notebook):
    """Each has a still, and no later cell has changed it under the text that is about it."""
    (state,) = (saved["state"] for saved in notebook.metadata.widgets.values())

    def markup(model):
        own = state[model]["state"]
        children = (child.removeprefix("IPY_MODEL_") for child in own.get("children", ()))
        return own.get("html", "") + "".join(map(markup, children))

    for output in (output for cell in notebook.cells for output in cell.get("outputs", ())):
        if view := output.get("data", {}).get(WIDGET):
            assert "inlined" in output["data"]["text/html"].lower()
            assert "What if" not in markup(view["model_id"])


@pytest.mark.parametrize("name", STORIES)
def test_a_notebook_runs_and_its_story_holds(tmp_path, monkeypatch, name):
    own_kernel(tmp_path)
    monkeypatch.setenv("JUPYTER_PATH", str(tmp_path))
    notebook = nbformat.read(ROOT / "notebooks" / f"{name}.ipynb", as_version=4)
    NotebookClient(notebook, kernel_name="python3", timeout=600).execute()
    outputs = json.dumps([cell.get("outputs") for cell in notebook.cells], ensure_ascii=False)
    assert [words for words in STORIES[name] if words not in outputs] == []
    assert WIDGET in outputs
    assert '"stderr"' not in outputs
    assert_every_widget_is_as_it_was_shown(notebook)
