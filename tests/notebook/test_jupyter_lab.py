from playwright.sync_api import expect

from tests.notebook.lab import jupyter_lab, open_notebook, run_cell, write_notebook
from tests.render.browser import arrow, browser_page
from tests.support import needs

OPENING = """\
import explorer
build = explorer.load(explorer.sample("thresholds"))
widget = build.explore()
widget"""
READING = "print(build.sites.filter(id=widget.site)['function'][0], widget.changes)"


@needs("chromium")
def test_in_jupyter_lab_an_edge_is_clicked_and_the_slider_changes_its_explanation(tmp_path):
    write_notebook(tmp_path / "try.ipynb", OPENING, READING)
    with jupyter_lab(tmp_path) as address, browser_page() as (page, troubles):
        open_notebook(page, address("try.ipynb"))
        widget = run_cell(page, 0)
        explanation = widget.locator(".ie-explanation")
        arrow(widget, "plain", "stir").click()
        expect(explanation).to_contain_text("plain → stir")
        expect(explanation).to_contain_text("it costs 365, and must cost less than 337")

        track = widget.locator(".noUi-base").bounding_box()
        widget.locator(".noUi-handle").hover()
        page.mouse.down()
        page.mouse.move(track["x"] + track["width"] + 20, track["y"], steps=4)
        page.mouse.up()
        expect(explanation).to_contain_text("Inlined: it costs 365, below the threshold of 1500")
        expect(arrow(widget, "plain", "stir")).to_have_text("365/1500")
        expect(run_cell(page, 1)).to_contain_text("plain ('threshold=1000',)")

        widget.get_by_role("tab", name="Sites").click()
        widget.locator("tr", has_text="dying → stir").click()
        expect(explanation).to_contain_text("dying → stir")
        assert troubles == []
