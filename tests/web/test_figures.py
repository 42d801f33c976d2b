"""A figure's step, its card and the words inside it, in real Chromium."""

from playwright.sync_api import expect

from tests.extract.drawn import tower, write_figure
from tests.web.support import open_paper

TEXT = [
    "A funnel is a cone that leads the water into one narrow stream.",
    "As shown in Figure 1, the funnel passes the water to a sieve and a spout.",
]
START = "Most of its arrows point up, so start at “Input”."


def test_a_diagram_has_its_guide_and_its_words_have_cards(paperread, page, site, tmp_path):
    pdf = write_figure(tmp_path, tower("Funnel", "Sieve", "Spout"), text=TEXT)
    open_paper(page, site, "read.figure-1", paperread("add", pdf, "--json").json[0]["id"])
    expect(page.locator("#step").get_by_text(START)).to_have_count(1)
    card = page.locator("#popup")
    page.get_by_label("Funnel, term").focus()
    expect(card.get_by_text(TEXT[0])).to_be_visible()
    page.get_by_label("Figure 1, figure").focus()
    card.get_by_role("button", name="How to read it").click()
    expect(card.get_by_text(START)).to_be_in_viewport()
    expect(card.locator("blockquote", has_text=TEXT[1])).to_be_attached()
