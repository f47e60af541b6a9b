import base64
import json
import sys

import ipywidgets
import nbformat
import pytest
import traitlets
from nbclient import NotebookClient

import explorer
from tests.support import ROOT, THRESHOLDS, load, site


def parts(widget, kind):
    found = [widget] if isinstance(widget, kind) else []
    return found + [
        part for child in getattr(widget, "children", ()) for part in parts(child, kind)
    ]


def shown(widget):
    return "".join(part.value for part in parts(widget, ipywidgets.HTML))


def test_choosing_a_site_shows_its_explanation_and_its_graph():
    build = load(THRESHOLDS)
    widget, seen = build.explore(), []
    widget.observe(lambda change: seen.append(change["new"]), "site")
    parts(widget, ipywidgets.Select)[0].value = site(build, function="hinted")["id"]
    assert seen == [site(build, function="hinted")["id"]]
    assert "below the threshold of 487" in shown(widget)
    image = base64.b64decode(shown(widget).partition("base64,")[2].partition('"')[0])
    assert b">stir_hinted<" in image


def test_the_selection_can_be_set_from_python():
    build = load(THRESHOLDS)
    widget = build.explore()
    widget.site = site(build, function="dying", callee="stir")["id"]
    assert parts(widget, ipywidgets.Select)[0].value == widget.site
    assert "unreachable" in shown(widget)
    with pytest.raises(traitlets.TraitError, match="not the id of a site"):
        widget.site = "nonsense"


def test_the_filter_narrows_the_list():
    widget = load(THRESHOLDS).explore()
    (text,), (sites,) = parts(widget, ipywidgets.Text), parts(widget, ipywidgets.Select)
    text.value = "hinted"
    assert len(sites.options) == 2
    text.value = "nothing"
    assert (widget.site, sites.options) == (None, ())
    assert "No call matches" in shown(widget)


def test_pages_and_the_library_box_reach_every_site():
    build = load(explorer.sample("routes"))
    widget = build.explore()
    assert "inside the standard library collapsed" in shown(widget)
    parts(widget, ipywidgets.Checkbox)[0].value = True
    (page,), (sites,) = parts(widget, ipywidgets.BoundedIntText), parts(widget, ipywidgets.Select)
    listed = []
    for number in range(1, page.max + 1):
        page.value = number
        listed += [site for _, site in sites.options]
    assert listed == build.sites["id"].to_list()


def test_an_empty_build_has_a_widget(write):
    assert "no calls" in shown(load(write("empty.c", "")).explore())


@pytest.mark.parametrize(
    ("name", "story"),
    [
        (
            "tour",
            [
                "it costs 265, and must cost less than 225",
                "it costs 265, below the threshold of 325",
                "image/svg+xml",
            ],
        ),
        ("profiles", ["<details", "spent its size budget", "3481 of its budget of 3180"]),
    ],
)
def test_a_notebook_runs_and_its_story_holds(write, tmp_path, monkeypatch, name, story):
    argv = [sys.executable, "-m", "ipykernel_launcher", "-f", "{connection_file}"]
    write(
        "kernels/own/kernel.json",
        json.dumps({"argv": argv, "language": "python", "display_name": ""}),
    )
    monkeypatch.setenv("JUPYTER_PATH", str(tmp_path))
    notebook = nbformat.read(ROOT / "notebooks" / f"{name}.ipynb", as_version=4)
    NotebookClient(notebook, kernel_name="own", timeout=300).execute()
    outputs = json.dumps([cell.get("outputs") for cell in notebook.cells])
    assert [words for words in story if words not in outputs] == []
    assert "application/vnd.jupyter.widget-view+json" in outputs
