"""The panel beside the paper, in real Chromium."""

import re
from pathlib import Path

from playwright.sync_api import expect

from tests.web.people import type_into
from tests.web.support import MARKUP, at_step, middle_of, open_paper, press


def test_all_three_passes(paperread, page, site, demo, axe):
    open_paper(page, site)
    expect(page.locator(".veil > *").first).to_be_in_viewport()
    assert axe(page) == []
    page.keyboard.press("a")
    page.keyboard.insert_text(MARKUP)
    page.keyboard.press("Enter")
    at_step(page, "Introduction")
    page.keyboard.press("Escape")
    for title in ("Headings", "Figures", "Conclusion", "Decide"):
        page.keyboard.press("d")
        at_step(page, title)
    press(page, "Read on")

    at_step(page, "Before you read")
    expect(page.locator(".veil")).to_have_count(0)
    page.locator("#steps").select_option("read.equation-1")
    expect(page.locator(".symbols")).to_contain_text("scores")
    press(page, "Show me")
    expect(page.locator(".feedback")).to_be_visible()
    boxes = page.locator(".grid input").all()
    for box in boxes:
        type_into(page, box, "1")
    expect(page.locator(".result td")).to_have_text([f"{1 / len(boxes):.3g}"] * len(boxes))
    assert axe(page) == []
    type_into(page, boxes[0], "one")
    expect(page.locator(".walk .bad")).to_contain_text("not a number")
    press(page, "Done, go on")
    at_step(page, "Figure 1")
    expect(page.locator('[aria-label="Page 2"] .step > *').first).to_be_in_viewport()

    page.get_by_role("button", name="Reproduce").click()
    at_step(page, "Look up every unknown term")
    press(page, "Done, go on")
    press(page, "Create the file")
    code = Path(page.locator(".code .path code").inner_text())
    answer = Path(paperread("reproduce", "--solution", "--json").json["answer"]).read_text("utf-8")
    code.write_text(answer.replace("np.sqrt(", "abs("), "utf-8")
    press(page, "Check my code")
    expect(page.locator(".wrong").first).to_contain_text("square root")
    press(page, "Go on")
    at_step(page, re.compile("Scaled dot-product"))
    press(page, "Hint")
    expect(page.locator(".hint")).to_have_count(1)
    code.write_text(answer, "utf-8")
    press(page, "Check my code")
    expect(page.locator(".heat-map")).to_be_in_viewport()
    assert axe(page) == []

    status = paperread("status", "--json").json
    assert (status["decision"], [part["done"] for part in status["passes"]]) == ("read", [6, 1, 8])
    open_paper(page, site, "survey.abstract")
    expect(page.locator("#answers .own")).to_have_text(MARKUP)


def test_a_symbol_is_corrected_on_its_card_and_in_its_equation(page, site, demo, axe):
    open_paper(page, site, "read.equation-2")
    card, symbols = page.locator("#popup"), page.locator(".symbols")
    spot = page.locator('[aria-label="Page 2"]').get_by_label("dₖ, symbol").first
    expect(symbols).to_contain_text("number of entries in one key")
    page.mouse.click(*middle_of(spot))
    press(page, "Correct it")
    expect(card.get_by_role("group", name="What dₖ is")).to_be_visible()
    assert axe(page) == []
    press(page, "number")
    expect(page.locator("#notices")).to_contain_text("kept in your notes")
    assert "- Symbol `d_k`, kind: number <!--" in demo.notes.read_text("utf-8")

    symbols.get_by_role("button", name="Correct dₖ").press("Enter")
    expect(card.get_by_role("button", name="number")).to_have_attribute("aria-pressed", "true")
    type_into(page, card.get_by_label("It means"), "the <b>width</b>")
    page.keyboard.press("Enter")
    expect(symbols).to_contain_text("the <b>width</b> your words")
    expect(symbols).not_to_contain_text("number of entries in one key")
    expect(symbols.get_by_role("button", name="Correct dₖ")).to_be_focused()
    page.mouse.click(*middle_of(spot))
    expect(card).to_contain_text("the <b>width</b> (a number) From your notes")
    page.keyboard.press("Escape")

    demo.notes.write_text(demo.notes.read_text("utf-8").replace("width", "breadth"), "utf-8")
    expect(symbols).to_contain_text("breadth")
    press(page, "Correct dₖ")
    press(page, "Undo")
    expect(symbols).to_contain_text("number of entries in one key")
    assert "Symbol `d_k`" not in demo.notes.read_text("utf-8")
    assert axe(page) == []
