"""A step is ticked only when the reader means it, and the page moves only when it is asked to."""

import re
import shutil
from dataclasses import replace
from pathlib import Path

import pytest
from playwright.sync_api import expect

from paperread.reproduce import runner
from paperread.resources import shipped_templates
from tests.web.people import NARROW, in_full_view, tab_to, ticked
from tests.web.support import at_step, middle_of, open_paper, press

SOFTMAX, ATTENTION = "reproduce.task-softmax", "reproduce.task-scaled_dot_product_attention"


@pytest.fixture
def code(paperread, demo):
    """The reader's file, as it starts."""
    return Path(paperread("reproduce", "--json").json["file"])


@pytest.fixture
def answer(paperread, code):
    return Path(paperread("reproduce", "--solution", "--json").json["answer"]).read_text("utf-8")


def test_a_second_enter_ticks_nothing(page, site, demo):
    open_paper(page, site)
    page.keyboard.type("aContext\n\n")
    at_step(page, "Introduction")
    page.keyboard.press("Enter")
    expect(page.locator("#answers")).to_contain_text("Nothing is typed")
    assert ticked(demo) == ["survey.abstract"]
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    at_step(page, "Headings")
    page.keyboard.press("Enter")
    page.keyboard.press("s")
    at_step(page, "Figures")
    assert ticked(demo) == ["survey.abstract", "survey.introduction"]


def test_a_double_click_or_a_held_key_ticks_one_step(page, site, demo):
    open_paper(page, site)
    page.mouse.move(*middle_of(page.get_by_role("button", name="Done, go on")))
    for count, title in ((1, "Introduction"), (2, "Introduction")):
        page.mouse.down(click_count=count)
        page.mouse.up(click_count=count)
        at_step(page, title)
    for _ in range(2):
        page.keyboard.down("d")
        at_step(page, "Headings")
    page.keyboard.up("d")
    page.keyboard.press("s")
    at_step(page, "Figures")
    assert ticked(demo) == ["survey.abstract", "survey.introduction"]


def test_an_answer_brings_back_the_panel_that_was_put_away(page, site, demo):
    page.set_viewport_size(NARROW)
    open_paper(page, site)
    press(page, "Give the paper more room")
    expect(page.locator("#answers")).to_be_hidden()
    page.keyboard.type("adeep nets degrade")
    box = page.get_by_label("What problem does it solve?")
    expect(box).to_have_value("deep nets degrade")
    in_full_view(box)
    assert ticked(demo) == []


def test_words_typed_at_the_decision_are_a_note_and_decide_nothing(paperread, page, site, demo):
    open_paper(page, site, "survey.decide")
    page.keyboard.type("aa good read\n")
    expect(page.locator("#answers .own")).to_have_text("a good read")
    expect(page.locator("#answers textarea")).to_have_count(1)
    expect(page.locator("#answers textarea")).to_be_focused()
    assert paperread("status", "--json").json["decision"] is None
    tab_to(page, page.get_by_role("button", name="Keep for later"))
    page.keyboard.press("Enter")
    at_step(page, "That is it for now")
    assert paperread("status", "--json").json["decision"] == "later"


def test_a_step_is_unticked_by_key_and_by_button(page, site, demo, axe):
    open_paper(page, site)
    for untick in (lambda: page.keyboard.press("u"), lambda: press(page, "Untick")):
        page.keyboard.press("d")
        at_step(page, "Introduction")
        page.keyboard.press("b")
        expect(page.locator("#moves")).to_contain_text("Untick")
        assert axe(page) == []
        untick()
        expect(page.locator("#passes")).to_contain_text("Survey 0/6")
        expect(page.get_by_role("button", name="Done, go on")).to_be_visible()
        assert ticked(demo) == []


def test_a_check_leaves_the_page_at_its_step(paperread, page, site, demo, code, answer):
    softmax = re.search(r"(?ms)^def softmax.*?(?=^def )", answer)[0]
    code.write_text(f"{code.read_text('utf-8')}\n{softmax}", "utf-8")
    open_paper(page, site, SOFTMAX)
    page.keyboard.press("c")
    in_full_view(page.locator(".report .right"))
    expect(page.locator("#moves")).to_contain_text("Untick")
    at_step(page, "Implement: Softmax")
    press(page, "Go on")
    at_step(page, re.compile("Scaled dot-product"))
    assert ticked(demo) == ["reproduce.workspace", SOFTMAX]

    code.write_text(answer, "utf-8")
    paperread("check")
    expect(page.locator("#moves")).to_contain_text("Untick")
    at_step(page, re.compile("Scaled dot-product"))

    code.write_text(answer.replace("np.sqrt(", "abs("), "utf-8")
    page.keyboard.press("c")
    expect(page.get_by_role("button", name="Done, go on")).to_be_visible()
    assert ATTENTION not in ticked(demo) and SOFTMAX in ticked(demo)


def test_hints_and_verdicts_are_for_the_function_on_screen_and_in_view(page, site, code, answer):
    page.set_viewport_size(NARROW)
    open_paper(page, site, ATTENTION)
    report = page.locator(".code .report")
    for count in (1, 2, 3):
        press(page, "Give the paper more room")
        page.keyboard.press("h")
        expect(report).to_contain_text(re.compile(f"Hint {count} of . for scaled_dot_product"))
        in_full_view(report.locator(".hint").last)

    code.write_text(answer.replace("np.sqrt(", "abs("), "utf-8")
    page.keyboard.press("q")
    page.keyboard.press("c")
    expect(report.locator(".wrong")).to_contain_text("square root")
    in_full_view(report.locator("p").first)
    in_full_view(report.locator(".badge"))
    page.keyboard.press("b")
    at_step(page, "Implement: Softmax")
    expect(report).to_be_empty()


def test_a_failure_offers_a_button_and_no_option(page, site, demo, code, answer, monkeypatch):
    open_paper(page, site, "reproduce.workspace")
    report = page.locator(".code .report")
    code.write_text("def broken(:", "utf-8")
    press(page, "Hint")
    expect(report).to_contain_text("does not run")
    expect(report).not_to_contain_text("--")
    report.get_by_role("button", name="Check my code").click()
    expect(report).to_contain_text("Nothing could run")

    code.unlink()
    press(page, "Check my code")
    expect(report).to_contain_text("There is no solution.py")
    expect(report).not_to_contain_text("--")
    press(page, "Create the file")
    expect(report).to_be_empty()
    assert code.is_file()

    limits, run = [], runner.run

    def run_briefly(job):
        limits.append(job.time_limit)
        return run(replace(job, time_limit=0.5) if len(limits) == 1 else job)

    monkeypatch.setattr(runner, "run", run_briefly)
    code.write_text("while True: pass", "utf-8")
    press(page, "Check my code")
    expect(report).to_contain_text("Still running")
    expect(report).not_to_contain_text("--")
    code.write_text(answer, "utf-8")
    press(page, "Allow more time")
    expect(report).to_contain_text("That is all of them")
    assert limits[1] > limits[0]


def test_a_hint_that_makes_the_file_shows_it(page, site, demo):
    open_paper(page, site, "reproduce.workspace")
    expect(page.get_by_role("button", name="Create the file")).to_be_visible()
    page.keyboard.press("h")
    expect(page.locator(".code .path")).to_contain_text("solution.py")
    expect(page.get_by_role("button", name="Create the file")).to_have_count(0)


def test_notes_without_steps_offer_to_add_them(page, site, demo):
    demo.notes.write_text("My own notes.\n", "utf-8")
    page.goto(site.address_of("demo"))
    expect(page.locator("#step")).to_contain_text("has no steps")
    press(page, "Add them")
    at_step(page, "Title and abstract")
    assert "My own notes." in demo.notes.read_text("utf-8")


def test_a_kit_from_the_library_runs_only_after_a_yes(paperread, page, site, demo):
    own = paperread.home / "templates/kits/mine"
    shutil.copytree(shipped_templates() / "kits/attention", own)
    paperread("reproduce")
    open_paper(page, site, "reproduce.workspace")
    press(page, "Check my code")
    expect(page.locator(".code .report")).to_contain_text(str(own))
    expect(page.locator(".badge")).to_have_count(0)
    press(page, "I trust it: run it")
    expect(page.locator(".badge").first).to_have_text("not started")


def test_the_clock_says_when_a_step_is_over_its_time(page, site, demo):
    open_paper(page, site)
    expect(page.locator("#clock")).to_contain_text(re.compile(r"0:\d\d / \d:\d\d"))
    expect(page.locator("#overtime")).to_be_empty()
    notes = re.sub(r"survey.abstract \d+s", "survey.abstract 1s", demo.notes.read_text("utf-8"))
    demo.notes.write_text(notes, "utf-8")
    expect(page.locator("#overtime")).to_contain_text("Over time for this step")
    expect(page.locator("#clock.over")).to_contain_text("/ 0:01")


def test_code_for_another_reading_offers_to_correct_the_symbol(paperread, page, site, primer):
    paperread("fetch", primer.id)
    code = Path(paperread("reproduce", "--json").json["file"])
    code.write_text("def equation_1(x, e=2.0):\n    return e**x / (e**x).sum()\n", "utf-8")
    open_paper(page, site, "reproduce.workspace", primer.id)
    page.keyboard.press("c")
    report = page.locator(".code .report")
    expect(report).to_contain_text("agrees with the other reading")
    expect(report).not_to_contain_text("--is")
    press(page, "Read e as a number")
    expect(page.locator(".right", has_text="equation_1")).to_be_visible()
