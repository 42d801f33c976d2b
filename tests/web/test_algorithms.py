"""An algorithm's card, in real Chromium."""

from playwright.sync_api import expect

from tests.web.support import open_paper


def test_the_card_has_the_table_of_variables(paperread, page, site, shared, axe):
    added = paperread("add", shared / "more-papers" / "ftrl.pdf", "--json").json
    open_paper(page, site, paper=added[0]["id"])
    page.locator('[aria-label="Page 2"]').scroll_into_view_if_needed()
    page.get_by_label("Algorithm 1, algorithm").first.focus()
    card = page.locator("#popup")
    expect(card.get_by_role("columnheader", name="zᵢ")).to_be_attached()
    expect(card.get_by_role("rowheader", name="t = 3, i = 1")).to_be_attached()
    page.screenshot(path="/tmp/bx/card.png")
    assert axe(page) == []
