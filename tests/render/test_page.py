import pytest
from playwright.sync_api import expect

from tests.render.browser import arrow, browser_page
from tests.render.inputs import SHOWN_NAMES, hard_builds, toy
from tests.support import needs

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
