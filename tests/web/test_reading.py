"""The reading page, in real Chromium."""

import io

from PIL import Image
from playwright.sync_api import expect

from tests.support.server import tiny_pdf
from tests.web.support import MARKUP, at_step, middle_of, open_paper, press


def test_cards_open_by_pointer_and_by_keyboard(page, site, demo, axe):
    page.emulate_media(color_scheme="dark")
    open_paper(page, site, "read.equation-2")
    card, second = page.locator("#popup"), page.locator('[aria-label="Page 2"]')
    expect(page.locator(".walk math").first).to_be_visible()
    page.mouse.move(*middle_of(second.get_by_label("dₖ, symbol").first))
    expect(card).to_contain_text("number of entries in one key")
    assert axe(page) == []
    page.mouse.move(5, 5)
    expect(card).to_be_hidden()

    page.keyboard.press("g")
    expect(page.locator(".spot:focus")).to_be_in_viewport()
    page.get_by_label("Figure 1, figure").first.focus()
    expect(card.get_by_role("img", name="Figure 1")).to_be_visible()
    page.keyboard.press("Enter")
    expect(card.get_by_role("button", name="Go to p. 2")).to_be_focused()
    page.keyboard.press("Enter")
    expect(second.locator(".target > *")).to_be_in_viewport()
    page.keyboard.press("Backspace")
    expect(page.locator(".spot:focus")).to_be_in_viewport()

    page.mouse.click(*middle_of(second.get_by_label("FFN, acronym").first))
    press(page, "Mark as unknown")
    expect(page.locator("#notices")).to_contain_text("comes back in pass 3")
    assert "reproduce.term-ffn" in demo.notes.read_text("utf-8")
    second.get_by_label("Equation 4", exact=True).press("Enter")
    expect(page.locator("#aside h2")).to_have_text("Equation 4")
    page.keyboard.press("Escape")
    at_step(page, "Equation 2")

    page.keyboard.press("+")
    width = round(second.bounding_box()["width"])
    expect(second.locator("img").last).to_have_js_property("naturalWidth", width)


def test_highlights_come_back_and_the_pdf_stays(page, site, demo):
    pdf = demo.pdf.read_bytes()
    open_paper(page, site)
    word = page.locator(".words span", has_text="dictionary").first
    page.mouse.dblclick(*middle_of(word))
    press(page, "Keep")
    expect(page.locator(".kept > *")).to_have_count(1)

    page.keyboard.press("/")
    page.keyboard.insert_text("WHY DOES equation")
    expect(page.locator("#find-count")).to_have_text("1 of 1")
    expect(page.locator('[aria-label="Page 3"] .found .current')).to_be_in_viewport()
    press(page, "Select sentence")
    expect(page.locator("#popup.offers")).to_be_visible()
    page.keyboard.press("m")
    page.keyboard.insert_text(MARKUP)
    page.reload()
    expect(page.locator("#popup textarea")).to_have_value(MARKUP)
    page.keyboard.press("Enter")
    expect(page.locator(".kept .commented").first).to_be_in_viewport()

    page.goto("about:blank")
    open_paper(page, site, "survey.abstract")
    x, y = middle_of(word)
    box = page.locator('[aria-label="Page 1"] .kept > *').bounding_box()
    assert 0 < x - box["x"] < box["width"] and 0 < y - box["y"] < box["height"]
    page.keyboard.press("q")
    expect(page.locator("#aside .own")).to_have_text(MARKUP)
    assert "> dictionary ([p. 1]" in demo.notes.read_text("utf-8")
    assert demo.pdf.read_bytes() == pdf


def test_a_scan_in_a_narrow_window_takes_notes(paperread, page, site, axe):
    scan = io.BytesIO()
    Image.new("RGB", (300, 400), "gray").save(scan, "PDF")
    (paperread.cwd / "scan.pdf").write_bytes(scan.getvalue())
    (added,) = paperread("add", "scan.pdf", "--title", MARKUP, "--json").json
    page.set_viewport_size({"width": 400, "height": 700})
    open_paper(page, site, paper=added["id"])
    expect(page.locator(".picture img")).to_be_in_viewport()
    expect(page.locator(".warning")).to_contain_text("scan")
    expect(page.locator("h1 img, h1 b")).to_have_count(0)
    page.keyboard.press("m")
    page.keyboard.insert_text("Blurred")
    assert axe(page) == []
    page.keyboard.press("Enter")
    expect(page.locator("#notices")).to_contain_text("Kept")
    assert "Blurred" in paperread("digest", added["id"]).out
    assert page.locator("header").evaluate("header => header.scrollWidth") <= 400


def test_a_damaged_pdf_shows_what_it_can_and_takes_notes(page, site, demo):
    demo.held_source.unlink()
    demo.pdf.write_bytes(tiny_pdf("First", "Second").replace(b"\nxref", b"\nlost"))
    open_paper(page, site)
    expect(page.locator(".words").first).to_have_text("First")
    demo.pdf.write_bytes(b"%PDF-1.5 and nothing more")
    open_paper(page, site)
    expect(page.locator(".missing")).to_contain_text("The PDF is damaged")
    page.locator("#answers textarea").fill("Still here")
    press(page, "Save")
    expect(page.locator("#answers .own")).to_have_text("Still here")


def test_the_entrance_on_disk_leads_in_and_then_goes(browser, site, demo, tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    entrance = site.entrance(site.address_of("demo", "read"))
    with browser.new_context() as context:
        (page := context.new_page()).goto(entrance.as_uri(), wait_until="commit")
        expect(page.locator("#step h2")).to_be_visible()
        assert page.url.startswith(site.address) and not entrance.parent.exists()
