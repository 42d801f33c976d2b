"""What is typed outlasts a reload, a restart and a silent server, and is saved once."""

import signal
from contextlib import contextmanager
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from tests.web.support import at_step, open_paper, press

PROBLEM = "What problem does it solve?"


@contextmanager
def serving(paperread, port):
    """The real command. Gives its process, and the address that it prints."""
    with paperread.start("read", "demo", "--web", "--no-browser", "--port", str(port)) as process:
        try:
            yield process, process.stdout.readline().decode().strip()
        finally:
            process.kill()


@pytest.fixture
def tab(browser):
    """One that may go to the addresses of several runs."""
    with browser.new_context() as context:
        yield context.new_page()


def test_typing_outlasts_an_edit_a_reload_and_a_stopped_server(page, site, demo):
    open_paper(page, site)
    box = page.get_by_label(PROBLEM)
    page.keyboard.type("aHalf a thought")
    notes = demo.notes.read_text("utf-8").replace("- [ ] **Title", "- [x] **Title")
    demo.notes.write_text(notes, "utf-8")
    expect(page.locator("#passes")).to_contain_text("1/6")
    page.reload()
    expect(box).to_have_value("Half a thought")
    site.stop()
    box.press("Enter")
    expect(page.locator("#stopped")).to_contain_text("paperread has stopped")
    expect(box).to_have_value("Half a thought")
    expect(box).to_be_editable()


def test_a_restart_leads_to_the_unsaved_answer_and_it_is_saved_once(paperread, demo, tab):
    with serving(paperread, 0) as (_, address):
        tab.goto(f"{address}&step=survey.conclusion")
        at_step(tab, "Conclusion")
        tab.keyboard.type("aIt works")
    port = urlsplit(address).port
    expect(tab.locator("#stopped")).to_contain_text(f"paperread read --web --port {port}”")

    with serving(paperread, port) as (_, address):
        expect(tab.locator("#stopped")).to_contain_text("started again since")
        new = tab.context.new_page()
        new.goto(address.partition("read?")[0])
        new.locator("#unsaved a").click()
        expect(new.get_by_label("What is the main result?")).to_have_value("It works")
        new.goto(f"{address}&step=survey.abstract")
        expect(new.locator("#step h2")).to_contain_text("abstract")
        new.locator("#unsaved").get_by_role("button", name="Conclusion").click()
        expect(new.get_by_label("What is the main result?")).to_be_focused()
        new.keyboard.press("Enter")
        at_step(new, "Decide")

        tab.goto(f"{address}&step=survey.conclusion")
        expect(tab.locator("#answers .own")).to_have_text("It works")
        expect(tab.get_by_label("What is the main result?")).to_be_empty()
    assert demo.notes.read_text("utf-8").count("It works") == 1


@pytest.mark.skipif(not hasattr(signal, "SIGSTOP"), reason="needs a process that can be suspended")
def test_a_server_that_does_not_answer_is_named_and_waited_for(paperread, demo, tab):
    with serving(paperread, 0) as (process, address):
        tab.goto(address)
        expect(tab.get_by_label(PROBLEM)).to_be_visible()
        process.send_signal(signal.SIGSTOP)
        tab.keyboard.type("aPatience\n\n")
        expect(tab.locator("#stopped")).to_contain_text("paperread does not answer")
        expect(tab.get_by_label(PROBLEM)).to_have_value("Patience")
        process.send_signal(signal.SIGCONT)
        at_step(tab, "Introduction")
        expect(tab.locator("#stopped")).to_be_empty()
    assert demo.notes.read_text("utf-8").count("Patience") == 1


def test_an_answer_whose_reply_was_lost_is_not_saved_again(page, site, demo):
    def lose_the_reply(route):
        route.fetch()
        route.abort()

    open_paper(page, site)
    page.route("**/api/tick?*", lambda route: route.abort())  # so the page hears of no change
    page.route("**/api/answer?*", lose_the_reply, times=1)
    with page.expect_event("requestfailed", lambda request: "api/answer" in request.url):
        page.keyboard.type("aOnly once\n")
    expect(page.get_by_label(PROBLEM)).to_be_editable()
    page.keyboard.press("Enter")
    at_step(page, "Introduction")
    assert demo.notes.read_text("utf-8").count("Only once") == 1


def test_only_a_whole_answer_counts_as_saved(demo, client):
    where = {"step": "survey.abstract", "question": "survey.problem"}
    typed = "- not *important*\n\nstops at <eos>; cost 2*n*d"
    client("answer", where | {"text": typed})
    others = [where | {"text": text} for text in ("important", "stops at", f"{typed} or so")]
    elsewhere = {"step": "survey.conclusion", "question": "survey.result", "text": typed}
    drafts = [where | {"text": typed}, *others, elsewhere]
    assert client("saved", {"drafts": drafts}) == drafts[:1]
    client("answer", where | {"text": "important", "may_be_saved": True})
    assert client("saved", {"drafts": drafts}) == drafts[:2]


def test_an_answer_whose_step_was_deleted_can_be_brought_to_another(page, site, demo):
    open_paper(page, site, "survey.headings")
    page.keyboard.type("aWell laid out")
    page.keyboard.press("Escape")
    page.keyboard.press("s")
    expect(page.locator("#unsaved")).to_contain_text("unsaved answer at Headings")
    lines = demo.notes.read_text("utf-8").splitlines(keepends=True)
    demo.notes.write_text("".join(x for x in lines if "survey.headings" not in x), "utf-8")
    press(page, "Bring it here")
    page.keyboard.press("Enter")
    at_step(page, "Conclusion")
    expect(page.locator("#unsaved")).to_be_empty()
    assert demo.notes.read_text("utf-8").count("Well laid out") == 1
