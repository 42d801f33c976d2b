"""Copying an equation, typing one into the notes, and maths on a card, in real Chromium."""

import pytest
from playwright.sync_api import expect

from tests.support.declined import ID, LINE, fetch_declined, type_in
from tests.web.people import tab_to
from tests.web.support import open_paper, press


@pytest.fixture
def notes(paperread, server, tex, tmp_path):
    return fetch_declined(paperread, server, tmp_path)


def copied(page):
    expect(page.get_by_text("The LaTeX is copied.").last).to_be_visible()
    return page.evaluate("navigator.clipboard.readText()")


def test_an_equation_is_copied_as_latex_by_keyboard(notes, page, site, axe):
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    open_paper(page, site, "read.equation-2", ID)
    page.locator("#step h2").click()
    tab_to(page, page.get_by_role("button", name="Copy LaTeX"))
    page.keyboard.press("Enter")
    assert copied(page) == r"y = h - \eta_t q"
    assert axe(page) == []


def test_an_unread_equation_is_its_picture_until_it_is_typed(notes, page, site):
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    open_paper(page, site, "read.equation-1", ID)
    walk = page.locator(".walk")
    expect(walk.locator(".display img")).to_be_visible()
    expect(walk).to_contain_text(LINE)
    expect(walk.locator("math, .reading, button")).to_have_count(0)
    type_in(notes, r"$q = a \sqrt{2 g h}$")
    expect(walk.locator(".display msqrt")).to_be_visible()
    expect(walk).to_contain_text("As you typed it in your notes.")
    expect(walk).to_contain_text("the area of the hole")
    expect(walk.locator(".quiz")).to_be_visible()
    press(page, "Copy LaTeX")
    assert copied(page) == r"q = a \sqrt{2 g h}"
    walk.get_by_text("As printed", exact=True).click()
    expect(walk.locator("details img")).to_be_visible()


def test_a_card_has_its_sentence_typeset_and_copies_an_equation(notes, page, site):
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    open_paper(page, site, "survey.decide", ID)
    card = page.locator(".card")
    for term, shows in (("eta_t", ".explained math msub"), ("(2)", ".display math")):
        page.keyboard.press("Escape")
        page.keyboard.press("l")
        page.keyboard.type(f"{term}\n")
        expect(card.locator(shows).first).to_be_visible()
    press(page, "Copy LaTeX")
    assert copied(page) == r"y = h - \eta_t q"
