import re
from dataclasses import replace

from hypothesis import Phase, given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from paperread.model.budgets import PASSES, Budget
from paperread.model.explanation import Explanation
from paperread.model.outline import (
    Algorithm,
    Equation,
    Figure,
    Outline,
    Quote,
    Section,
    Symbol,
    Value,
)
from paperread.notes.display import show_step
from paperread.notes.document import ANCHOR, Document
from paperread.notes.wording import excerpt
from paperread.reproduce.tasks import core_tasks
from tests.notes.support import hostile, notes_for, outlines

PARSER = MarkdownIt("commonmark").enable(["table", "strikethrough"])
MATHS = re.compile(r"(?m)^\$\$\n.+\n\$\$$|\\.|\$[^$\n]+\$")
BLOCKS = {"heading", "paragraph", "blockquote", "bullet_list", "list_item", "inline"}
BLOCKS |= {"table", "thead", "tbody", "tr", "th", "td"}
LINKED = r"paper\.pdf(#page=\d)?$|https://a\.b/|figures/a\.png$"
FRONT_MATTER = ["---", "title", "authors", "year", "key", "tags", "---"]
METHOD = Section("2", "Method", 1, 3, words=300, opening=Quote("Water runs out.", 3, 0))


def with_all(outline, text):
    glossary = [Explanation(text, "library", text, text, 1, text)]
    more = {"code": [(f"https://a.b/{text}", text)], "read_first": [(text, None, text)]}
    return notes_for(outline, text, glossary=glossary, tasks=core_tasks(outline), **more)


# Shrinking a whole outline takes minutes, so a failure is shown as it was drawn.
@settings(max_examples=60, phases=[Phase.generate])
@given(outlines(), hostile)
def test_nothing_that_a_paper_says_becomes_markup(outline, text):
    notes = re.sub(
        " <!-- line: (abstract|origin|spoken|symbols|guide) -->", "", with_all(outline, text)
    )
    document = Document(notes)
    blocks, front = document.blocks, document.lines[: document.front_lines]
    assert [line.split(":")[0].strip() for line in front] == FRONT_MATTER
    assert all(block.level or (block.is_planned and "~" not in block.id) for block in blocks)
    assert not any(question.answer for step in document.steps for question in step.questions)
    assert notes.count("<!--") == sum("<!--" in document.lines[block.start] for block in blocks)
    notes = notes.removeprefix("".join(front)).replace("*paperread:*", "paperread:")
    assert not any(block.id in ("read.forged", "forged") for block in blocks)
    rest = MATHS.sub(lambda found: found[0] if found[0][0] == "\\" else "  maths", notes)
    assert "$" not in re.sub(r"\\.", "", rest)
    for token in PARSER.parse(rest):
        assert re.sub("_open|_close", "", token.type) in BLOCKS
        assert token.type != "heading_open" or token.level == 0
        for child in token.children or ():
            assert child.type not in ("em_open", "s_open", "hardbreak")
            assert child.type != "html_inline" or ANCHOR.fullmatch(child.content)
            assert child.type != "image" or child.attrs["src"] == "figures/a.png"
            if child.type == "link_open":
                assert re.match(LINKED, child.attrs["href"])


@settings(max_examples=40, phases=[Phase.generate])
@given(outlines(st.just("a = b")), st.lists(st.integers(1, 400), min_size=3, max_size=3))
def test_the_steps_of_each_pass_add_up_to_its_budget(outline, minutes):
    budgets = {name: Budget(1, most) for name, most in zip(PASSES, minutes, strict=True)}
    steps = Document(notes_for(outline, budgets=budgets, tasks=core_tasks(outline))).steps
    for name, budget in budgets.items():
        seconds = [step.block.seconds or 0 for step in steps if step.pass_name == name]
        assert sum(seconds) == 60 * budget.most, name


def shown(notes, step):
    return [line.text for line in show_step(Document(notes).step(step)).lines if line.text]


def test_a_sentence_is_quoted_once_in_a_section():
    area = Symbol("a", Quote("Here a is the area.", 3, 0))
    said = Quote("We take g = 10⁻³.", 4, 0)
    pull = Symbol("g", None, (Value("g", "10^-3", 0.001, said),))
    symbols = (Symbol("q", is_result=True), area, Symbol("h"))
    first = Equation("1", "q = a h", 3, lead=METHOD.opening, symbols=symbols, section=0)
    second = replace(first, number="2", latex="a g", symbols=(area, pull))
    notes = notes_for(Outline(sections=(METHOD,), equations=(first, second)))
    assert shown(notes, "read.equation-1") == [
        "Water runs out.",
        "q = ah",
        "Read aloud: q equals a times h.",
        "a: Here a is the area. (p. 3)",
        "No definition was found for h.",
    ]
    assert shown(notes, "read.equation-2") == [
        "ag",
        "Read aloud: a times g.",
        "g = 10⁻³: We take g = 10⁻³. (p. 4)",
    ]
    assert notes.count("Water runs out.") == notes.count("Here a is the area.") == 1
    (asked,) = Document(notes).step("read.equation-1").questions
    assert asked.text == "In your own words, how does q depend on a?"


def test_headings_without_a_page_or_minutes_are_no_answer():
    bare = "### 3 Empty\n\n#### 3.1 Empty\n\n### Looking back"
    notes = notes_for(Outline(sections=(METHOD,))).replace("### Looking back", bare)
    assert not any(question.answer for step in Document(notes).steps for question in step.questions)


def test_a_section_has_no_opening_and_no_question_that_any_paper_would_have():
    step = Document(notes_for(Outline(sections=(METHOD,)))).step("read.section-2")
    assert (show_step(step).lines, step.questions) == ([], [])


def test_a_section_without_a_title_is_called_untitled():
    notes = notes_for(Outline(sections=(METHOD, Section("", "", 2, 0, words=300))))
    assert "\n- [ ] **Read Untitled**" in notes


def test_a_long_sentence_is_cut_around_its_symbol():
    cut = excerpt("and so on " * 40 + "where dₖ is the width, " + "and so on " * 40, "d_k", 100)
    assert re.fullmatch("….* where dₖ is the width, .*…", cut)
    assert len(cut) <= 101


def test_without_pages_none_are_spoken_of():
    section = replace(METHOD, page=0, role="introduction", opening=Quote("Water runs out.", 0))
    figure = Figure("1", "A bucket.", 0, mention=Quote("See Figure 1.", 0), section=0)
    notes = notes_for(Outline(abstract="Wet.", sections=(section,), figures=(figure,)))
    assert "- [ ] **Figure 1** <!--" in notes
    assert not re.search(r"page unknown|#page|\bp\. \d", notes)


def test_run_in_headings_guide_through_a_letter():
    set_up = Section("", "Set-up", 1, 1, words=600, run_in=True)
    outlook = Section("", "Outlook", 1, 4, "conclusion", words=300, run_in=True)
    notes = notes_for(Outline(sections=(set_up, outlook)))
    assert "- [ ] **Conclusion**, [p. 4](paper.pdf#page=4)" in notes
    assert Document(notes).step("read.section-set-up").block.seconds == 2570


def test_an_appendix_is_only_named():
    appendix = Section("A", "Details", 1, 9, appendix=True, words=500)
    equations = tuple(Equation(n, "x", 9, section=1) for n in ("A.1", "A.2"))
    figure = Figure("7", "A spare bucket.", 9, section=1)
    notes = notes_for(Outline(sections=(METHOD, appendix), equations=equations, figures=(figure,)))
    second_pass = notes[notes.index("## Pass 2") : notes.index("## Pass 3")]
    assert "Left out: A. Details ([p. 9](paper.pdf#page=9))." in second_pass
    assert "A.1" not in second_pass and "spare bucket" not in second_pass


def test_a_paper_too_long_for_the_budget_says_so():
    assert "too long" not in notes_for(Outline(sections=(METHOD,)))
    assert "about 250 minutes" in notes_for(Outline(sections=(replace(METHOD, words=30_000),)))


def test_a_reference_shows_its_id_once():
    entry = ("A. Abel, Water 1 (2011), arXiv:1101.00001 [hep-th].", "1101.00001", "cited twice")
    assert shown(notes_for(Outline(), read_first=[entry]), "survey.decide")[1] == (
        "A. Abel, Water 1 (2011), arXiv:1101.00001"
    )


def test_maths_stands_outside_lists_and_without_operatorname():
    equation = Equation("1", r"\operatorname{f}(x) + \operatorname*{min}_i x", 3, section=0)
    notes = notes_for(Outline(sections=(METHOD,), equations=(equation,)))
    (display,) = (token for token in PARSER.parse(notes) if token.content.startswith("$$"))
    assert display.level == 1
    assert r"\mathrm{f}(x) + \mathop{\mathrm{min}}" in display.content


def test_the_survey_has_the_methods_figure_and_the_main_result():
    figures = tuple(Figure(str(n), "", 1, mentions=9 - n) for n in range(1, 6))
    notes = notes_for(Outline(figures=figures, method_figure=4, main_result=Quote("Up 5%.", 2)))
    assert [line[:8] for line in shown(notes, "survey.figures")] == ["Figure 1", "Figure 5"]
    assert "Up 5%. (p. 2)" in shown(notes, "survey.conclusion")


def test_an_algorithm_is_a_step_and_leads_the_third_pass():
    box = Algorithm("1", "Bailing", 3, section=0, lines=("while wet:", "  bail()"))
    outline = Outline(sections=(METHOD,), algorithms=(box,))
    notes = notes_for(outline, tasks=core_tasks(outline))
    assert shown(notes, "read.algorithm-1")[:2] == ["while wet:", "bail()"]
    tasks = [step.id for step in Document(notes).steps if "task" in step.id]
    assert tasks[0] == "reproduce.task-algorithm_1"


def test_an_equation_says_whose_word_it_is_and_is_a_picture_if_katex_lacks_it():
    equations = (
        Equation("1", "y = 2x", 3, "page", "figures/a.png", section=0),
        Equation("2", r"y = \floor{x}", 3, "source", "figures/b.png", section=0),
    )
    notes = notes_for(Outline(pages=3, sections=(METHOD,), equations=equations))
    assert "y = 2x\n$$\n\n  Read from the page by paperread. [As printed](figures/a.png)" in notes
    assert "![The equation as printed](figures/b.png)" in notes and r"\floor" not in notes
