"""A paper in two columns and a narrow window: selecting in it, and keeping one's place."""

import threading

import pytest
from playwright.sync_api import expect

from paperread.web.server import Site
from tests.support.columns import ACROSS_COLUMNS, ACROSS_PAGES, HYPHENS, two_columns
from tests.web.dragging import Poppler, drag, keep, scrolled, settle, sheet, wheel_to
from tests.web.support import at_step, middle_of, open_paper, press

SCALED = "is fully convolutional. We scale the flow by 1/√dₖ at all times."
AGAIN = "The English-to-German one"


@pytest.fixture(scope="module")
def pdf(tex, tmp_path_factory):
    return two_columns(tmp_path_factory.mktemp("columns"))


@pytest.fixture(scope="module")
def poppler(pdf):
    return Poppler(pdf)


@pytest.fixture
def paper(paperread, page, site, pdf):
    """Its id. It is open in a window 600 wide."""
    (added,) = paperread("add", pdf, "--json").json
    page.set_viewport_size({"width": 600, "height": 800})
    open_paper(page, site, paper=added["id"])
    expect(sheet(page, 1).locator(".spots")).to_be_attached()
    return added["id"]


def place(page):
    settle(page)
    return pytest.approx(scrolled(page), abs=2), page.locator("#zoom").inner_text()


def now(page):
    settle(page)
    return scrolled(page), page.locator("#zoom").inner_text()


def word(page, text):
    return page.locator(".words span", has_text=text).first


def zoom_in_at(page, printed):
    page.mouse.move(*wheel_to(page, printed.point()))
    for _ in range(4):
        page.keyboard.press("+")


@pytest.mark.parametrize("text", [ACROSS_COLUMNS, ACROSS_PAGES, f"{SCALED} {HYPHENS} {AGAIN}"])
def test_a_drag_keeps_the_words_of_the_running_text(paperread, page, paper, poppler, text):
    first, last = poppler.ends_of(text)
    drag(page, first.point(0, -1), last.point(1, 1))
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    page.keyboard.press("Control+c")
    assert keep(page) == text
    assert page.evaluate("navigator.clipboard.readText()") == text
    assert text.replace("1/√dₖ", r"$\frac{1}{\sqrt{d_k}}$") in paperread("text", paper).out
    expect(page.locator(".kept > *").last).to_be_in_viewport()


def test_a_drag_may_end_beside_a_short_line(page, paper, poppler):
    first, last = poppler.ends_of("The last bucket was made of zinc.")
    drag(page, first.point(0, -1), last.point(1, 25))
    assert keep(page) == "The last bucket was made of zinc."


def test_a_comment_that_is_half_written_stays_in_view(paperread, page, paper, poppler):
    page.mouse.dblclick(*wheel_to(page, poppler.only(["old", "walnut", "tree,"])[1].point()))
    page.keyboard.press("m")
    page.keyboard.type("Why a walnut")
    box = page.get_by_label("Your comment")
    page.mouse.click(20, 100)
    page.keyboard.press("Escape")
    expect(box).to_be_in_viewport()
    page.keyboard.type(" and a lid?\n")
    expect(box).to_be_hidden()
    assert "> walnut\n\nWhy a walnut and a lid?" in paperread("digest", paper).out
    assert not any(part["done"] for part in paperread("status", paper, "--json").json["passes"])


def test_zooming_keeps_a_column_whole_and_a_jump_is_undone(page, paper, poppler):
    proof = poppler.only(["The", "proof", "is"])[1]
    zoom_in_at(page, proof)
    window = page.locator("#paper").bounding_box()
    for text in ("proof", "gardener", "dripping"):  # which stand all over the right column
        box = word(page, text).bounding_box()
        assert box["x"] >= 0 and box["x"] + box["width"] <= window["width"]
    page.mouse.click(*middle_of(page.get_by_label("Table 1, table")))
    before = place(page)
    assert scrolled(page)[0] > 200
    page.get_by_role("button", name="Go to p.").click()
    expect(page.locator(".target > *")).to_be_in_viewport()
    _, top = now(page)[0]
    expect(sheet(page, 1).locator(".words")).not_to_be_attached()
    page.keyboard.press("ArrowUp")
    assert now(page)[0][1] < top
    page.keyboard.press("-")
    page.keyboard.press("Backspace")
    assert now(page) == before


def test_by_keyboard_alone(paperread, page, paper):
    page.keyboard.press("/")
    page.keyboard.type("far from here")
    expect(page.locator(".found .current")).to_be_in_viewport()
    page.keyboard.press("Escape")
    page.keyboard.press("g")
    reference = page.get_by_label("Table 1, table")
    for _ in range(20):
        if page.evaluate("document.activeElement.ariaLabel") != "Table 1, table":
            page.keyboard.press("Tab")
    expect(page.locator("#popup")).to_contain_text("Time to empty")
    page.keyboard.press("Enter")
    expect(page.get_by_role("button", name="Go to p.")).to_be_focused()
    page.keyboard.press("Enter")
    expect(reference).not_to_be_attached()
    page.keyboard.press("Backspace")
    expect(reference).to_be_focused()
    expect(reference).to_be_in_viewport()
    page.reload()
    expect(reference).to_be_focused()

    page.keyboard.press("/")
    page.keyboard.type("overfitting")
    for key in ("Tab", "Tab", "Tab", "Enter"):
        page.keyboard.press(key)
    expect(page.locator("#popup.offers")).to_be_visible()
    assert keep(page) == ACROSS_PAGES


def test_a_reload_and_a_restart_return_to_the_place(paperread, browser, page, site, paper, poppler):
    page.keyboard.press("s")
    at_step(page, "Introduction")
    zoom_in_at(page, poppler.only(["made", "of", "zinc."])[0])
    before = place(page)
    with page.expect_request_finished(lambda sent: "api/bookmark" in sent.url):
        page.reload()
    at_step(page, "Introduction")
    assert now(page) == before

    with Site(0) as again, browser.new_context(viewport=page.viewport_size) as context:
        (thread := threading.Thread(target=again.serve)).start()
        try:
            open_paper(other := context.new_page(), again, paper=paper)
            at_step(other, "Introduction")
            assert now(other) == before
        finally:
            again.stop()
            thread.join()


def test_a_search_and_a_change_of_step_can_be_undone(page, paper):
    page.mouse.move(300, 200)
    page.mouse.wheel(0, 900)
    before = place(page)
    page.keyboard.press("/")
    page.keyboard.type("zinc")
    expect(page.locator(".found .current")).to_be_in_viewport()
    assert now(page) != before
    page.keyboard.type("ography")
    expect(page.locator("#find-count")).to_have_text("Not found")
    assert now(page) == before

    page.keyboard.press("Control+a")
    page.keyboard.type("made of zinc")
    expect(page.locator(".found .current").first).to_be_in_viewport()
    page.keyboard.press("Escape")
    page.keyboard.press("Backspace")
    assert now(page) == before

    page.keyboard.press("s")
    at_step(page, "Introduction")
    assert now(page) != before
    press(page, "Back to where you were (Backspace)")
    assert now(page) == before


def test_the_list_of_highlights_leads_to_their_words(page, paper, poppler):
    first, last = poppler.ends_of("The gardener returns at dawn")
    drag(page, first.point(), last.point())
    keep(page)
    expect(page.locator(".kept > *").first).to_be_visible()
    page.mouse.move(20, 200)
    page.mouse.wheel(0, 3000)
    expect(page.locator(".kept > *")).to_have_count(0)
    page.keyboard.press("q")
    press(page, "p. 1")
    expect(page.locator(".kept > *").first).to_be_in_viewport(ratio=1)


def test_the_pointer_can_reach_what_is_offered(page, paper, poppler):
    wheel_to(page, poppler.only(["The", "outflow", "is"])[0].point())
    page.mouse.move(*middle_of(page.get_by_label("Equation 1", exact=True)))
    offer = page.get_by_label("Equation 1", exact=True).locator("span")
    expect(offer).to_be_visible()
    page.mouse.move(*middle_of(offer), steps=12)
    expect(offer).to_be_visible()
    page.mouse.down()
    page.mouse.up()
    expect(page.locator("#aside h2")).to_have_text("Equation 1")


def test_a_cards_buttons_are_in_view_in_a_low_window(page, paper, poppler):
    page.set_viewport_size({"width": 900, "height": 260})
    wheel_to(page, poppler.only(["The", "proof", "is"])[0].point())
    page.mouse.click(*middle_of(page.get_by_label("Table 1, table")))
    expect(page.get_by_role("button", name="Go to p.")).to_be_in_viewport(ratio=1)
    assert page.locator("#popup").evaluate("card => card.scrollHeight > card.clientHeight")


def test_without_a_conclusion_that_step_leads_to_the_last_paragraphs(page, paper):
    for _ in range(4):
        title = page.locator("#step h2").inner_text()
        page.keyboard.press("s")
        expect(page.locator("#step h2")).not_to_have_text(title)
    at_step(page, "Conclusion")
    expect(word(page, "zinc")).to_be_in_viewport()
