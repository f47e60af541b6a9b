"""Remakes the exported graphs and the screenshots of the page and of the notebook, and saves the
notebooks with their outputs. It needs the extras `test` and `cuda`, and Chromium:
python docs/notebook_images.py
"""

import os
import sys
import tempfile
from pathlib import Path

import nbformat
from nbclient import NotebookClient
from playwright.sync_api import expect

import explorer
from explorer.engine.demos import demo

ROOT = Path(__file__).parent.parent
sys.path.insert(0, str(ROOT))

from tests.notebook import lab  # noqa: E402
from tests.render.browser import arrow, browser_page  # noqa: E402

IMAGES = ROOT / "docs" / "images"
WIDGET = "application/vnd.jupyter.widget-view+json"
OPENING = 'import explorer\n\nexplorer.load(explorer.sample("wordcount")).explore()'


def graphs(folder: Path) -> None:
    sample = demo("toy")
    toy = explorer.load(sample.path, profile=sample.profile, flags=sample.flags)
    wordcount = explorer.load(explorer.sample("wordcount"))
    wordcount.graph(focus="add_word", depth=2).save(IMAGES / "graph.png")
    toy.graph().save(IMAGES / "graph-calls.png")
    toy.graph(kind="inline-tree", focus="main").save(IMAGES / "graph-inline-tree.png")
    with browser_page(viewport={"width": 1280, "height": 800}) as (page, _):
        page.goto(toy.graph(kind="contexts").save(folder / "page.html").as_uri())
        arrow(page, "dispatch", "op_rare").click()
        page.mouse.move(0, 0)
        page.screenshot(path=IMAGES / "graph-page.png", animations="disabled")


def occupancy(_folder: Path) -> None:
    build = explorer.load(explorer.sample("rare_path.cu"), cpu="sm_80", level="3")
    build.kernels("smooth").save(IMAGES / "occupancy.svg")


def widget(folder: Path) -> None:
    lab.write_notebook(folder / "wordcount.ipynb", OPENING)
    screen = {"viewport": {"width": 1440, "height": 1100}, "device_scale_factor": 1.5}
    with lab.jupyter_lab(folder) as address, browser_page(**screen) as (page, _):
        lab.open_notebook(page, address("wordcount.ipynb"))
        output = lab.run_cell(page, 0)
        arrow(output, "add_word", "hash_word").click()
        output.get_by_role("button", name="Find fixes").click()
        expect(output.get_by_role("button", name="Try it")).to_have_count(4)
        expect(output.locator(".ie-busy")).to_have_count(0)
        page.mouse.move(0, 0)
        output.locator(".ie-root").screenshot(path=IMAGES / "notebook.png", animations="disabled")


def notebooks(folder: Path) -> None:
    """A widget's state would be dead weight without a kernel, so only its still form is kept."""
    lab.own_kernel(folder)
    os.environ["JUPYTER_PATH"] = str(folder)
    for path in sorted((ROOT / "notebooks").glob("*.ipynb")):
        notebook = nbformat.read(path, as_version=4)
        NotebookClient(notebook, store_widget_state=False, record_timing=False).execute()
        for cell in notebook.cells:
            if cell.cell_type == "code":
                cell.outputs = [output for output in cell.outputs if _is_kept(output)]
        notebook.metadata.language_info = {"name": "python"}
        nbformat.write(notebook, path)


def _is_kept(output: nbformat.NotebookNode) -> bool:
    data = output.get("data", {})
    is_only_live = data.pop(WIDGET, None) and "text/html" not in data
    if {"text/html", "image/svg+xml"} & set(data):
        data.pop("text/plain", None)
    html = data.get("text/html")
    # With the widget gone, the still beside it shows, and needs no stand-in.
    return not is_only_live and html != "" and 'class="ie-still"' not in (html or "")


def main() -> None:
    IMAGES.mkdir(exist_ok=True)
    for make in (graphs, occupancy, widget, notebooks):
        with tempfile.TemporaryDirectory() as folder:
            make(Path(folder))


if __name__ == "__main__":
    main()
