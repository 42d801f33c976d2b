"""Typeset maths, and an equation's worked example and question, in real Chromium."""

import re

import pytest
from playwright.sync_api import expect

from paperread.web.grids import grid_of
from tests.web.people import NARROW, in_full_view, tab_to, type_into
from tests.web.support import open_paper, press


@pytest.fixture
def transformer(paperread, server, shared):
    """The paper 1706.03762, with its source."""
    folder = shared / "papers/1706.03762"
    pdf, source = (folder / "paper.pdf").read_bytes(), (folder / "source.tar.gz").read_bytes()
    paperread("fetch", server.add("1706.03762", pdf=pdf, source=source).id)


@pytest.fixture
def learning_rate(transformer, page, site):
    """Its Equation 3, in a narrow window."""
    page.set_viewport_size(NARROW)
    open_paper(page, site, "read.equation-3", "1706.03762")


def test_a_question_stays_until_it_is_answered_by_keyboard_alone(page, learning_rate, axe):
    box, verdict = page.locator(".quiz input"), page.locator(".quiz [role=status]")
    expect(page.locator(".quiz label math msubsup").first).to_be_visible()
    expect(page.locator(".quiz label")).not_to_contain_text("^")
    tab_to(page, box, "Shift+Tab")
    page.keyboard.press("Enter")
    expect(verdict).to_contain_text("Answer rise or fall")
    page.keyboard.type("fall\n")
    expect(verdict).to_have_text("Not quite. Try again.")
    in_full_view(verdict)
    assert axe(page) == []
    page.keyboard.type("it rises\n")
    expect(page.locator(".feedback")).to_contain_text("Right. It rises from 0.000349")
    in_full_view(page.locator(".feedback"))


def test_the_curve_is_drawn_unasked_and_a_slider_moves_any_number(page, learning_rate):
    slider, result = page.get_by_role("slider"), page.locator(".result td")
    expect(page.locator(".curve svg")).to_have_attribute("aria-label", re.compile("to 20000"))
    slider.press("End")
    expect(page.get_by_role("textbox", name="step_num", exact=True)).to_have_value("20000")
    expect(result).to_have_text("0.0003125")  # 1 / √(512 × 20000)

    page.locator(".plot select").select_option(label="d_model")
    expect(slider).to_have_attribute("aria-label", "d_model")
    slider.press("Home")
    expect(result).to_have_text(f"{20000**-0.5:.3g}")


def test_an_edited_input_is_read_as_meant_and_is_no_longer_the_papers(page, learning_rate):
    model, step, warmup = (page.locator("figure:has(.grid input)").nth(at) for at in range(3))
    result = page.locator(".result td")
    type_into(page, step.locator("input"), "100,000")
    expect(step).to_contain_text("100,000 is read as 100000")
    expect(result).to_have_text(f"{512**-0.5 * 100_000**-0.5:.3g}")
    type_into(page, model.locator("input"), "64")
    expect(result).to_have_text(f"{64**-0.5 * 100_000**-0.5:.3g}")
    expect(model).not_to_contain_text("as in the paper")
    expect(warmup).to_contain_text("as in the paper")

    type_into(page, warmup.locator("input"), "many")
    expect(page.locator(".walk [aria-invalid=true]")).to_have_value("many")
    expect(warmup).not_to_contain_text("as in the paper")
    type_into(page, warmup.locator("input"), "4e3")
    expect(warmup).to_contain_text("as in the paper")
    press(page, "Reset")
    expect(model).to_contain_text("as in the paper")
    expect(page.locator(".quiz")).to_be_visible()


def test_a_step_has_its_maths_typeset_also_inside_a_quotation(page, site, transformer):
    open_paper(page, site, "read.table-3", "1706.03762")
    lines = page.locator(".lines")
    expect(lines.locator("blockquote math msub").first).to_have_text("dk")
    open_paper(page, site, "reproduce.compare", "1706.03762")
    expect(lines.locator("p", has_text="It states").locator("math").first).to_be_visible()
    expect(lines).not_to_contain_text("_")
    open_paper(page, site, "reproduce.task-positional_encoding", "1706.03762")
    expect(lines.locator("math[display=block] mtr")).to_have_count(2)


def test_only_what_stands_between_dollars_is_taken_for_maths(demo, client):
    client("step")
    mine = (
        r"- [ ] **Mine** <!-- step: read.mine -->",
        r"  $x_i$ is `$y$`, *so* $a|b$ costs \$5 or $6",
    )
    question = r"  **Why $\sqrt{n}$?** <!-- ask: read.mine.why -->"
    notes = demo.notes.read_text("utf-8")
    demo.notes.write_text("\n\n".join([notes, *mine, question]), "utf-8")
    step = client("step", step="read.mine")["step"]
    (line,), (asked,) = step["lines"], step["questions"]
    assert kinds(line["pieces"]) == ["msub", " is $y$, so ", "mi", " costs $5 or $6"]
    assert kinds(asked["pieces"]) == ["Why ", "msqrt", "?"]


def kinds(pieces):
    return [piece if isinstance(piece, str) else piece["children"][0]["tag"] for piece in pieces]


def test_a_large_array_is_cut_and_each_cell_knows_its_entry():
    blocks = [
        [list(range(26 * b + 13 * r, 26 * b + 13 * r + 13)) for r in (0, 1)] for b in range(5)
    ]
    grid = grid_of(blocks, (5, 2, 13))
    assert [cell.text for cell in grid[1][1]] == [*map(str, range(39, 51)), "…"]
    assert [cell.entry for cell in grid[1][1]] == [*range(39, 51), None]
    assert len(grid) == 5 and grid[-1][0][0].text == "…"
    assert grid_of([-2, 0.5], (2,)) == [[[("-2", -1, 0), ("0.5", 0.25, 1)]]]
