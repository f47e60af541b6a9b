import re

import pytest
from playwright.sync_api import expect

import explorer
from tests.render.browser import arrow, browser_page
from tests.render.inputs import SHOWN_NAMES, hard_builds, toy
from tests.support import SOURCES, X86, ir_calling, load, needs

pytestmark = [needs("chromium"), pytest.mark.xdist_group("page")]


@pytest.fixture(scope="module")
def browser():
    with browser_page() as opened:
        yield opened


def test_the_page_explains_a_clicked_arrow_and_can_be_moved_and_searched(browser, tmp_path):
    page, troubles = browser
    page.goto(toy().graph().save(tmp_path / "g.html").as_uri())
    label = arrow(page, "main", "rare_path")
    label.hover()
    expect(page.locator(".ie-tip")).to_contain_text("not inlined, 485/45")
    label.click()
    expect(page.locator("#details")).to_contain_text("it costs 485, and must cost less than 45")
    start = label.bounding_box()
    page.mouse.down()
    page.mouse.move(start["x"] + start["width"] / 2 + 100, start["y"], steps=3)
    page.mouse.up()
    assert label.bounding_box()["x"] == pytest.approx(start["x"] + 100, abs=2)
    page.get_by_title("Zoom in").click()
    assert label.bounding_box()["width"] > 1.2 * start["width"]
    page.fill("#search", "scalar")
    expect(page.locator(".ie-found")).to_have_count(2)
    assert troubles == []


def test_an_arrow_of_a_tree_is_explained_by_its_own_copy(browser, tmp_path):
    page, _ = browser
    page.goto(toy().graph(kind="inline-tree", focus="main").save(tmp_path / "g.html").as_uri())
    arrow(page, "add_path", "combine").click()
    expect(page.locator("#details")).to_contain_text("it costs 475, below the threshold of 3000")


def test_awkward_names_are_shown_as_they_are(browser, tmp_path):
    page, troubles = browser
    page.goto(hard_builds("awkward", tmp_path)[0].graph().save(tmp_path / "g.html").as_uri())
    assert set(SHOWN_NAMES) <= set(page.locator(".node text").all_text_contents())
    page.locator('.node[aria-label="main"]').click()
    listed = page.locator("#details").text_content()
    assert [name for name in SHOWN_NAMES if f"main → {name}" not in listed] == []
    page.locator("#details button", has_text="</script>").click()
    expect(page.locator("#details")).to_contain_text("</script><b> is marked noinline")
    assert troubles == []


def test_the_ranked_list_is_beside_the_graph_and_leads_to_each_explanation(browser, tmp_path):
    page, troubles = browser
    page.goto(toy().graph().save(tmp_path / "g.html").as_uri())
    rows = page.locator("#ranked .site")
    assert rows.evaluate_all("(rows) => rows.map((row) => row.dataset.site)") == list(
        toy().sites["id"]
    )
    for width in (1024, 1920):
        page.set_viewport_size({"width": width, "height": 800})
        for part in ("#ranked .chosen", "#stage svg", "#details > div"):
            expect(page.locator(part).first).to_be_in_viewport()
    rows.filter(has_text="main → rare_path").click()
    expect(page.locator("#details")).to_contain_text("it costs 485, and must cost less than 45")
    expect(page.locator(".edge.ie-chosen")).to_contain_text("485/45")
    arrow(page, "main", "pinned").click()
    expect(page.locator("#ranked .chosen")).to_contain_text("main → pinned")
    page.fill("#search", "scalar")
    expect(page.locator("#ranked .site:visible")).to_have_count(2)
    assert troubles == []


def test_the_page_of_a_diff_lists_the_flips_with_their_figures_before_and_after(browser, tmp_path):
    page, _ = browser
    before = load(explorer.sample("wordcount"), target=X86)
    page.goto(
        before.what_if("threshold=500").graph(against=before).save(tmp_path / "d.html").as_uri()
    )
    row = page.locator("#ranked .site", has_text="add_word → hash_word")
    expect(row).to_contain_text("✗ 265/225 → ✓ 265/500")


def test_a_shared_box_names_each_instance_with_its_own_calls(browser, tmp_path):
    page, _ = browser
    build = load(SOURCES / "instances.cpp", target=X86)
    page.goto(build.graph(max_nodes=3).save(tmp_path / "g.html").as_uri())
    page.locator('.node[aria-label^="Table::at"]').click()
    shown = " ".join(page.locator("#details").inner_text().split())
    assert re.search(r"Table<int>::at\(int\) ✓ lookup → Table::at", shown)
    assert re.search(r"Table<long>::at\(int\) ✗ main → Table::at [^✓✗]* \d+/\d+ ", shown)


def test_a_long_name_has_the_same_margin_on_both_sides(browser, write, tmp_path):
    page, _ = browser
    names = ["stbi_zlib_decode_malloc_guesssize_headerflag", "_M_handle_word_boundary", "f"]
    names += ["stbi__parse_entropy_coded_data"]
    page.goto(load(write("a.ll", ir_calling(names))).graph().save(tmp_path / "g.html").as_uri())
    margins = page.locator(".node").evaluate_all(
        """(nodes) => nodes.map((node) => {
          const [box, text] = ["path", "text"].map((tag) => node.querySelector(tag).getBBox());
          return [text.x - box.x, box.x + box.width - text.x - text.width, text.width];
        })"""
    )
    assert len(margins) > len(names)
    for left, right, width in margins:
        # Some letters overhang, and hinting rounds each one's width.
        assert left == pytest.approx(right, abs=3 + width / 100)
        assert right > 4
