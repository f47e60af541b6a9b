"""The widget in JupyterLab and Chromium: what depends on layout, scrolling and real key presses."""

import pytest
from playwright.sync_api import expect

from tests.notebook.lab import jupyter_lab, open_notebook, run_cell, write_notebook
from tests.render.browser import arrow, browser_page
from tests.support import needs

pytestmark = [needs("chromium"), pytest.mark.xdist_group("lab")]

OPENING = """\
import explorer, threading
from explorer.engine.demos import demo
from explorer.experiments.build_queries import BuildQueries

def explore(name):
    global build, widget
    known = demo(name)
    flags = (*known.flags, *["--target=x86_64-unknown-linux-gnu"] * (name != "mlir"))
    build = explorer.load(known.path, profile=known.profile, flags=flags)
    widget = build.explore()
    return widget

gate, with_changes = threading.Event(), BuildQueries.with_changes
gate.set()
BuildQueries.with_changes = lambda *given: gate.wait() and with_changes(*given)
"""
SET_SOURCE = """([at, text]) =>
  jupyterapp.shell.currentWidget.content.model.cells.get(at).sharedModel.setSource(text)"""
# Whether all of an element can be seen: nothing clips it, in either direction.
IS_IN_SIGHT = """(part) => {
  const [own, room] = [part, part.closest(".ie-scroll")].map((n) => n.getBoundingClientRect());
  const inside = (a, b) => own[a] >= room[a] - 1 && own[b] <= room[b] + 1;
  return own.width > 0 && inside("left", "right") && inside("top", "bottom");
}"""


class Lab:
    def __init__(self, page):
        self.page = page

    def run(self, code, cell=2):
        self.page.evaluate(SET_SOURCE, [cell, code])
        return run_cell(self.page, cell)

    def explore(self, name, width=1500):
        self.page.set_viewport_size({"width": width, "height": 1100})
        self.widget = self.run(f"explore({name!r})", cell=1)
        expect(self.widget.locator(".ie-header")).to_contain_text(name.replace("mlir", ".mlir"))
        expect(self.widget.locator(".ie-stage svg")).to_have_count(1)
        self.status = self.widget.locator(".ie-status")
        self.explanation = self.widget.locator(".ie-explanation")
        return self.widget

    def tab(self, title):
        self.widget.get_by_role("tab", name=title).click()
        self.scroller = self.widget.locator(".widget-tab .ie-scroll:visible")
        expect(self.scroller).to_have_count(1)

    def box(self, label):
        return self.widget.get_by_label(label, exact=True)

    def enter(self, text, label="Another change"):
        self.box(label).fill(text)
        self.box(label).press("Enter")

    def pick(self, call):
        self.tab("Sites")
        self.scroller.locator("tr", has_text=call).first.click()
        expect(self.explanation).to_contain_text(call)

    def scroll_to(self, offset):
        self.scroller.evaluate(
            "(area, top) => { area.scrollTop = top; return new Promise(requestAnimationFrame); }",
            offset,
        )

    def expect_offset(self, offset):
        expect(self.scroller).to_have_js_property("scrollTop", offset)

    def expect_in_sight(self, part):
        self.page.wait_for_function(IS_IN_SIGHT, arg=part.element_handle())

    def drag_slider_to(self, share):
        track = self.widget.locator(".noUi-base").bounding_box()
        self.widget.locator(".noUi-handle").hover()
        self.page.mouse.down()
        self.page.mouse.move(track["x"] + track["width"] * share, track["y"], steps=4)
        self.page.mouse.up()


@pytest.fixture(scope="module")
def served(tmp_path_factory):
    folder = tmp_path_factory.mktemp("lab")
    write_notebook(folder / "try.ipynb", OPENING, "", "")
    with jupyter_lab(folder) as address, browser_page() as (page, troubles):
        open_notebook(page, address("try.ipynb"))
        run_cell(page, 0)
        yield page, troubles


@pytest.fixture
def lab(served):
    page, troubles = served
    lab = Lab(page)
    yield lab
    cleared = lab.run("gate.set(); widget.close(); print('closed')", cell=1)
    expect(cleared).to_contain_text("closed")
    assert troubles == []


def test_an_edge_is_clicked_and_the_slider_changes_its_explanation(lab):
    widget = lab.explore("thresholds")
    arrow(widget, "plain", "stir").click()
    expect(lab.explanation).to_contain_text("it costs 365, and must cost less than 337")
    lab.drag_slider_to(1.1)
    expect(lab.explanation).to_contain_text("Inlined: it costs 365, below the threshold of 1500")
    expect(arrow(widget, "plain", "stir")).to_have_text("365/1500")
    printed = lab.run("print(build.sites.filter(id=widget.site)['function'][0], widget.changes)")
    expect(printed).to_contain_text("plain ('threshold=1000',)")


@pytest.mark.parametrize("width", [1024, 1280, 1500, 1920])
def test_every_row_shows_its_whole_callee_and_its_line(lab, width):
    lab.explore("routes", width)
    lab.tab("Sites")
    cut = lab.scroller.locator(".ie-name").evaluate_all(
        """(cells) => cells.filter((cell) => [...cell.querySelectorAll("span")].some(
          (span) => span.getBoundingClientRect().right > cell.getBoundingClientRect().right + 1
        )).map((cell) => cell.textContent)"""
    )
    assert cut == []
    assert lab.scroller.evaluate("(area) => area.scrollWidth <= area.clientWidth")
    twins = lab.scroller.locator("tr", has_text="main → cheapest").all_inner_texts()
    assert len(set(twins)) == len(twins) == 2


def test_a_new_list_starts_at_its_top_and_the_readers_place_is_kept(lab):
    widget = lab.explore("routes")
    lab.tab("Sites")
    widget.get_by_role("checkbox", name="Library").check()
    expect(widget).to_contain_text("1–100 of")
    for ask in (
        lambda: widget.get_by_label("Sort").select_option("cost"),
        lambda: widget.get_by_placeholder("Filter").fill("vector"),
        lambda: widget.get_by_placeholder("Filter").fill(""),
        lambda: widget.get_by_label("Sort").select_option("rank"),
    ):
        lab.scroll_to(900)
        ask()
        lab.expect_offset(0)

    lab.scroll_to(900)
    widget.get_by_role("button", name="Next").click()
    expect(widget).to_contain_text("101–200 of")
    lab.expect_offset(0)
    lab.scroll_to(500)
    widget.get_by_role("button", name="Back").click()
    lab.expect_offset(900)
    widget.get_by_role("button", name="Next").click()
    lab.expect_offset(500)

    lab.enter("threshold=310")
    expect(lab.status).to_contain_text("stack")
    expect(widget).to_contain_text("101–200 of")
    lab.expect_offset(500)
    lab.tab("Source")
    lab.tab("Sites")
    lab.expect_offset(500)


@pytest.mark.parametrize("width", [1024, 1500])
def test_the_source_shows_the_selected_call_with_its_line_and_its_note(lab, width):
    lab.explore("wordcount", width)
    for call, note, number in (
        ("count_of → hash_word", "✗ hash_word 265/225", "100"),
        ("count_of → strlen", "✗ strlen no definition", "100"),
        ("add_word → grow", "✗ grow noinline", "96"),
    ):
        lab.pick(call)
        lab.tab("Source")
        expect(lab.scroller.locator(".ie-current")).to_have_text(note)
        expect(lab.scroller.locator(".ie-selected .ie-margin")).to_have_text(number)
        for part in (".ie-current", ".ie-selected .ie-margin", ".ie-selected .ie-text"):
            lab.expect_in_sight(lab.scroller.locator(part))
        lab.scroller.evaluate("(area) => area.scrollTo(area.scrollWidth, 0)")


def test_a_patch_can_be_read_and_tried_in_a_narrow_window(lab):
    lab.explore("thresholds", 1024)
    lab.widget.get_by_role("button", name="Find fixes").click()
    buttons = lab.explanation.get_by_role("button", name="Try it")
    expect(buttons).to_have_count(4)
    expect(lab.widget.locator(".ie-busy")).to_have_count(0)
    for part in (buttons.first, lab.explanation.get_by_text("inline unsigned stir").first):
        own, room = part.bounding_box(), lab.explanation.bounding_box()
        assert own["x"] + own["width"] <= room["x"] + room["width"]


def test_a_refused_change_comes_back_to_its_box_and_the_others_hold(lab):
    lab.explore("thresholds")
    expect(lab.run("gate.clear(); print('held')")).to_contain_text("held")
    lab.drag_slider_to(0.9)
    expect(lab.box("Threshold's value")).not_to_have_value("225")
    threshold = lab.box("Threshold's value").input_value()
    lab.enter("level=3")
    lab.enter("add=stirr:noinline")
    expect(lab.status).to_contain_text("level=3 add=stirr:noinline")
    lab.run("gate.set()")
    expect(lab.status).to_contain_text(f"What if threshold={threshold} level=3")
    expect(lab.status).to_contain_text("Did you mean stir")
    expect(lab.box("Another change")).to_have_value("add=stirr:noinline")
    expect(lab.box("Threshold's value")).to_have_value(threshold)
    lab.enter("add=stir:noinline")
    expect(lab.status).to_contain_text("level=3 add=stir:noinline")
    expect(lab.status).not_to_contain_text("error")


def test_half_a_change_is_not_applied_when_the_box_is_left(lab):
    lab.explore("thresholds")
    lab.box("Another change").fill("threshold=3")
    lab.pick("dying → stir")
    expect(lab.run("print(widget.changes)")).to_have_text("()")
    expect(lab.box("Another change")).to_have_value("threshold=3")


@pytest.mark.parametrize(
    ("name", "typed", "effect"), [("toy", "3000", "flipped"), ("mlir", "-1", "▲ 1 more inlined")]
)
@needs("mlir-opt-22")
def test_a_typed_threshold_is_never_clamped(lab, name, typed, effect):
    lab.explore(name)
    lab.enter(typed, "Threshold's value")
    expect(lab.status).to_contain_text(effect)
    expect(lab.box("Threshold's value")).to_have_value(typed)
    expect(lab.run("print(widget.changes)")).to_have_text(f"('threshold={typed}',)")


def test_a_saved_notebook_shows_the_explanation_with_no_kernel(served):
    """It ends the kernel, and so comes last."""
    page, _ = served
    lab, answer = Lab(page), "it costs 265, and must cost less than 225"
    expect(lab.explore("wordcount").locator(".ie-still")).to_be_hidden()
    page.evaluate(
        """async () => {
          const { context, sessionContext } = jupyterapp.shell.currentWidget;
          await context.save();
          await sessionContext.shutdown();
        }"""
    )
    page.goto(page.url.partition("?")[0] + "?reset")
    output = page.locator(".jp-CodeCell").nth(1).locator(".jp-OutputArea")
    expect(output.get_by_text("model not found")).to_be_attached()
    assert answer in output.inner_text()
    assert "Error" not in output.inner_text()
