"""The front page, and what leads to and from the library, in real Chromium."""

import re
from pathlib import Path

from playwright.sync_api import expect

from tests.extract.typeset import source, typeset
from tests.support.server import Reply, feed
from tests.web.people import NARROW, in_full_view, tab_to, type_into
from tests.web.support import middle_of, open_paper, press


def test_a_link_is_fetched_listed_and_found(page, site, primer, axe):
    page.goto(site.address)
    expect(page.locator("#none")).to_contain_text("empty")
    type_into(page, page.locator("#link"), "2301.99999")
    press(page, "Fetch")
    expect(page.locator("#report .bad")).to_contain_text("2301.99999")
    expect(page.locator("#link")).to_be_editable()
    type_into(page, page.locator("#link"), f"https://arxiv.org/abs/{primer.id}")
    press(page, "Fetch")
    expect(page.locator("#papers li")).to_contain_text(["Not started"])
    type_into(page, page.locator("#search"), "positional")
    expect(page.locator(".snippet mark").first).to_be_visible()
    assert axe(page) == []
    page.locator("#papers h3 a").click()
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


def test_a_table_that_is_not_merged_is_shown_as_printed(paperread, page, site, demo, tex, axe):
    body = r"""\section{Results}FILLER FILLER\begin{table}[h]\centering\caption{Wetness of floors.}
    \begin{tabular}{lrr}\hline Pail & Hall & Attic\\\hline Sieve & 0.25 & 0.75\\Jug & 0.15 & 0.35\\
    \hline\end{tabular}\end{table}FILLER"""
    paperread("add", typeset(paperread.cwd, source(body=body))[0])
    page.goto(site.address)
    expect(page.get_by_role("checkbox")).to_have_count(2)
    for box in page.get_by_role("checkbox").all():
        box.check()
    page.get_by_role("link", name="Compare").click()
    entry = page.locator("#comparison div", has_text="Wetness of floors").first
    entry.get_by_text("as printed").click()
    expect(entry.get_by_role("row", name="Jug 0.15 0.35")).to_be_visible()
    assert axe(page) == []
    entry.get_by_role("link").click()
    expect(page).to_have_title(re.compile("Leaking Buckets"))


def test_an_unsure_title_shows_its_candidates_to_choose_from(page, site, server, axe):
    rivals = [server.add("2101.00001"), server.add("2101.00002", authors=("Zed Other",))]
    server.script["api"] = [Reply(body=feed([rival.entry() for rival in rivals]))]
    page.set_viewport_size(NARROW)
    page.goto(site.address)
    tab_to(page, page.locator("#link"))
    page.keyboard.type("Sparse Widgets\n")
    candidates = page.locator("#report .row")
    expect(candidates).to_contain_text(["2101.00001", "2101.00002"])
    expect(page.locator("#report")).not_to_contain_text("--pick")
    assert axe(page) == []
    tab_to(page, candidates.last.get_by_role("button", name="Sparse Widgets"))
    page.keyboard.press("Enter")
    expect(page.locator("#papers li")).to_contain_text(["Other"])
    expect(page.locator("#link")).to_be_empty()


def test_a_paper_without_a_pdf_offers_its_record_alone(page, site, server):
    server.script["pdf"] = [Reply(404)] * 3
    page.goto(site.address)
    type_into(page, page.locator("#link"), f"{server.add('2101.00001').id}\n")
    expect(page.locator("#report .bad")).to_contain_text("no PDF")
    expect(page.locator("#report")).not_to_contain_text("--")
    press(page, "Keep the record alone")
    expect(page.locator("#report")).to_have_text("In your library: Sparse Widgets")


def test_fetching_the_pdf_fills_in_the_plan_and_keeps_the_answers(paperread, page, site, primer):
    paperread("fetch", "--no-pdf", primer.id)
    open_paper(page, site, paper=primer.id)
    expect(page.locator("#steps")).not_to_contain_text("Equation")
    expect(page.locator("#step")).not_to_contain_text("paperread fetch")
    page.keyboard.type("aFrom the abstract\n")
    expect(page.locator("#passes")).to_contain_text("Survey 1/")
    press(page, "Fetch the PDF")
    expect(page.locator(".picture img").first).to_be_visible()
    page.locator("#passes button").nth(1).click()
    expect(page.locator("#steps")).to_contain_text("Equation 2")
    notes = Path(paperread("status", "--json").json["notes"]).read_text("utf-8")
    assert "From the abstract" in notes and "not in the library" not in notes


def test_a_review_card_keeps_what_was_typed_and_comes_again_once(page, site, demo, client):
    client("finish", {"step": "read.equation-1"})
    page.goto(site.address)
    press(page, "Start")
    cards, box = page.locator("#cards"), page.get_by_label("Your answer")
    expect(cards.locator(".front").last.locator("math")).to_be_visible()
    page.keyboard.type("77\n")
    expect(cards).to_contain_text("Not quite. Try again.")
    page.reload()
    expect(box).to_have_value("77")
    type_into(page, box, "lots\n")
    expect(cards).to_contain_text("Give one number")
    press(page, "Show the answer")
    expect(cards).to_contain_text("You typed: lots")
    answer = cards.locator(".own").inner_text().partition(" = ")[2].partition(",")[0]
    page.keyboard.press("1")
    expect(box).to_be_focused()
    page.keyboard.type(f"({answer})\n")
    expect(cards.locator(".good")).to_have_text("Right.")
    page.keyboard.press("1")
    expect(cards).to_contain_text("Nothing more is due")


def test_back_from_a_number_finds_its_row_and_then_the_ticks(paperread, page, site, demo, shared):
    paperread("add", shared / "papers/1512.03385/paper.pdf")
    page.set_viewport_size(NARROW)
    page.goto(site.address)
    page.keyboard.type("/the")
    expect(page.locator(".snippet")).to_have_count(2)
    for box in page.get_by_role("checkbox").all():
        box.click()
    page.get_by_role("link", name="Compare").click()
    table = page.locator("details:has(a)").last
    table.locator("summary").click()
    number = table.get_by_role("link").last
    number.click()
    expect(page.locator(".target > *").first).to_be_in_viewport()
    page.go_back()
    expect(number).to_be_focused()
    in_full_view(number)
    page.go_back()
    expect(page.get_by_role("checkbox", checked=True)).to_have_count(2)
    expect(page.locator("#search")).to_have_value("the")
    press(page, "Clear")
    expect(page.get_by_role("checkbox", checked=True)).to_have_count(0)


def test_a_hit_leads_to_its_answer_and_the_papers_own_to_its_words(paperread, page, site, shared):
    (resnet,) = paperread("add", shared / "papers/1512.03385/paper.pdf", "--json").json
    open_paper(page, site, "survey.conclusion", resnet["id"])
    page.keyboard.type("aIt **solves** the degradation problem\n")
    expect(page.locator("#passes")).to_contain_text("Survey 1/")
    page.goto(site.address)
    page.keyboard.type("/the degradation problem")
    own, papers = page.locator(".snippet").first, page.locator(".snippet").last
    expect(own).to_contain_text("It solves the degradation problem (your notes)")
    page.mouse.click(*middle_of(own.locator("mark").first))
    in_full_view(page.locator("#answers .own"))
    expect(page.locator("#answers .own")).to_have_text("It **solves** the degradation problem")
    page.go_back()
    page.mouse.click(*middle_of(papers.locator("mark").first))
    expect(page.locator("#find-words")).to_have_value("the degradation problem")
    expect(page.locator(".found .current").first).to_be_in_viewport()
