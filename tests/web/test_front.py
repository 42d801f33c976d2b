"""The front page, and what leads to and from the library, in real Chromium."""

from playwright.sync_api import expect

from tests.web.support import middle_of, open_paper, press


def test_a_link_is_fetched_listed_and_found(page, site, primer, axe):
    page.goto(site.address)
    expect(page.locator("#none")).to_contain_text("empty")
    page.locator("#link").fill("2301.99999")
    press(page, "Fetch")
    expect(page.locator("#report .bad")).to_contain_text("2301.99999")
    expect(page.locator("#link")).to_be_editable()
    page.locator("#link").fill(f"https://arxiv.org/abs/{primer.id}")
    press(page, "Fetch")
    expect(page.locator("#papers li")).to_contain_text(["Not started"])
    page.locator("#search").fill("positional")
    expect(page.locator(".snippet mark").first).to_be_visible()
    assert axe(page) == []
    page.locator("#papers a").click()
    expect(page.locator(".found .current")).to_be_in_viewport()


def test_a_cited_work_is_fetched_from_its_card(page, site, demo, server):
    server.add("1706.03762", title="Attention Is All You Need", year=2017)
    open_paper(page, site, "survey.introduction")
    spot = page.locator('[aria-label="Page 1"]').get_by_label("3, citation").first
    spot.focus()
    expect(page.locator("#popup")).to_contain_text("Not in your library")
    press(page, "Fetch it")
    expect(page.locator("#popup .good")).to_contain_text("Attention Is All You Need")
    page.keyboard.press("Escape")
    page.mouse.click(*middle_of(spot))
    expect(page.get_by_role("link", name="In your library: read it")).to_be_visible()


def test_review_and_compare(paperread, page, site, demo, primer, client, axe):
    client("answer", {"step": "survey.abstract", "question": "survey.problem", "text": "Context"})
    paperread("fetch", primer.id)
    page.goto(site.address)
    press(page, "Start")
    expect(page.locator("#cards")).to_contain_text("What problem does it solve?")
    press(page, "Show the answer")
    expect(page.locator("#cards .own")).to_have_text("Context")
    page.keyboard.press("3")
    expect(page.locator("#cards")).to_contain_text("Nothing more is due")

    for box in page.get_by_role("checkbox").all():
        box.check()
    page.get_by_role("link", name="Compare").click()
    expect(page.locator(".aspects")).to_contain_text("Context")
    assert axe(page) == []
