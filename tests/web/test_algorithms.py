"""An algorithm's card, in real Chromium."""

from playwright.sync_api import expect

from tests.web.support import open_paper, press


def test_the_card_has_the_table_of_variables(paperread, page, site, shared):
    added = paperread("add", shared / "more-papers" / "ftrl.pdf", "--json").json
    open_paper(page, site, paper=added[0]["id"])
    page.locator('[aria-label="Page 2"]').scroll_into_view_if_needed()
    page.get_by_label("Algorithm 1, algorithm").first.focus()
    card = page.locator("#popup")
    press(page, "Step through it")
    expect(card.get_by_text("Stepped through by paperread")).to_be_in_viewport()
    expect(card.get_by_role("columnheader", name="zᵢ")).to_be_attached()
    expect(card.get_by_role("rowheader", name="t = 3, i = 1")).to_be_attached()
