"""What is typed comes back from the notes unchanged, and a viewer hides none of it."""

import html
import re
import subprocess
from collections import Counter

import pytest
from hypothesis import given, settings
from markdown_it import MarkdownIt
from mdit_py_plugins.dollarmath import dollarmath_plugin

from paperread.model.highlight import Highlight
from paperread.model.typed_text import from_markdown, to_markdown
from paperread.notes.authorship import fingerprint
from paperread.notes.display import show_step
from paperread.notes.document import Document
from paperread.notes.editing import Answer
from paperread.notes.highlights import NewHighlight, highlights_in
from paperread.notes.inline import inline_text, without_markup
from paperread.notes.own_words import own_remarks
from paperread.notes.terms import NewTerm, marked_terms, term_lines, term_of
from tests.notes.test_editing import NOTES
from tests.support.typed import PARAGRAPHS, anything

VIEWER = MarkdownIt("commonmark").enable(["table", "strikethrough"])
MATHS_VIEWER = MarkdownIt("commonmark").use(dollarmath_plugin, allow_digits=False)
WITHOUT_ANCHORS = "## Pass 1\n\n- [ ] One\n\n**Why?**\n\n- [ ] Two\n"
WHY = "<!-- ask: survey.why -->\n\n"


def edited(document, edit):
    return Document("".join(edit.apply(document)))


def answered(document, text):
    step = document.steps[0]
    return edited(document, Answer.to(step, step.questions[0], text))


def seen(markdown, viewer=VIEWER):
    return html.unescape(re.sub("<[^>]*>", "", viewer.render(markdown)))


@pytest.mark.parametrize("notes", [NOTES, WITHOUT_ANCHORS], ids=["ours", "without anchors"])
@settings(max_examples=300)
@given(anything, anything)
def test_answers_come_back_as_typed_and_the_plan_stays(notes, first, second):
    before = Document(notes)
    after = answered(answered(before, first), second)
    assert after.steps[0].questions[0].answer == f"{first}\n\n{second}"
    assert [block.id for block in after.blocks] == [block.id for block in before.blocks]


@settings(max_examples=300)
@given(anything)
def test_a_comment_comes_back_as_typed_and_is_kept_once(comment):
    marked = [Highlight(1, "Some words", comment), Highlight(2, "", comment)]
    document = Document(NOTES)
    for highlight in marked * 2:
        document = edited(document, NewHighlight(highlight, "paper.pdf"))
    assert highlights_in(document) == marked
    assert len(document.steps) == 3


@settings(max_examples=300)
@given(anything)
def test_a_viewer_finds_no_tag_or_heading_in_it_and_shows_every_letter(typed):
    markdown = to_markdown(typed)
    tokens = [part for token in VIEWER.parse(markdown) for part in (token, *(token.children or ()))]
    assert not [token for token in tokens if token.type.startswith("html")]
    assert "$$" in typed or not [token for token in tokens if token.type == "heading_open"]
    without_targets = re.sub(r"!\[.*?\]|\]\([^()]*\)|(?m:^ *(?:```|~~~).*)", "", typed)
    letters = Counter(filter(str.isalpha, without_targets))
    assert not letters - Counter(seen(markdown, MATHS_VIEWER))


@pytest.mark.parametrize(
    "typed",
    [
        "stops at <eos>; cost 2*n*d",
        "<script>alert(1)</script>",
        "f(*args, **kwargs) in __init__",
        "a[i](x) costs $5 or $6, &amp; \\{x\\}",
        "# no heading",
        ">90% accuracy",
        ">>> f(x)",
        "    indented x**2 * y**2",
    ],
)
def test_a_viewer_shows_text_as_it_was_typed(typed):
    assert seen(to_markdown(typed)).strip() == typed.strip()


@pytest.mark.parametrize(
    "typed",
    [
        "- one\n  - two\n\n1. [ ] three\n> four",
        "so **bold**, *slanted*, `a*b`, $x_i^*$, #tag, [[A note]] and [a link](https://a.org/b_c)",
        "```sh\n# a <b> *c*\n\n  d\n```",
        "$$\na \\\\ b_* < c\n$$",
        "| a | b |\n|---|---|",
    ],
)
def test_the_readers_markdown_stays_markdown(typed):
    assert to_markdown(typed) == typed


@pytest.fixture(params=["markdown-it", "pandoc"])
def rendered(request):
    """Gives the HTML of an answer, as it stands in the notes."""

    def render(typed):
        document = answered(Document(NOTES), typed)
        assert document.steps[0].questions[0].answer == typed
        asked = document.find("survey.why")
        markdown = "- Step\n" + "".join(document.lines[asked.start + 1 : asked.end])
        if request.param == "markdown-it":
            return MarkdownIt().enable("table").use(dollarmath_plugin).render(markdown)
        request.getfixturevalue("pandoc")
        command = ["pandoc", "--from=gfm+tex_math_dollars", "--katex", "--wrap=none"]
        return subprocess.check_output(command, input=markdown, encoding="utf-8")

    return render


@pytest.mark.parametrize("row", ["| p(x|y) | 0.93 |", "| $p(x|y)$ | 0.93 |", "a | `b|c` | 0.93"])
def test_a_table_that_would_lose_a_cell_shows_as_text(rendered, row):
    shown = rendered(f"| metric | value |\n|---|---|\n{row}")
    assert "0.93" in shown and shown.count("<br") == 2


def test_a_table_stays_a_table(rendered):
    assert "<td>0.93</td>" in rendered("| metric | value |\n|---|---|\n| p | 0.93 |")


@pytest.mark.parametrize("typed", ["a\nb\nc", "if a:\n    b\nc", "> a\n> b\n> c", "- a\n  b \n  c"])
def test_a_viewer_keeps_lines_apart(rendered, typed):
    assert rendered(typed).count("<br") == 2


@pytest.mark.parametrize("rows", ["+ b\n- c", "\n+ c", "=\n> c", "# b\n1. c", "{}+ b\n\n\nc"])
def test_a_line_of_maths_opens_no_block(rendered, rows):
    (maths,) = re.findall(r'class="math[^>]*>([^<]*)', rendered(f"$$\nL = a\n{rows}\n$$"))
    assert (
        html.unescape(maths).replace("{}", "").split() == f"L = a {rows}".replace("{}", "").split()
    )


def test_the_end_of_a_formula_opens_none():
    assert "\n\nprose\n\n$$\ny\n$$" in to_markdown("so $$\nx\n$$\n\nprose\n\n$$\ny\n$$")


@pytest.mark.parametrize(
    "typed", ["US$5, or 10$ each", "$5 or 10$", "US$5-10$", "$HOME/$USER", "$a:$b", "$HOME$USER"]
)
def test_prices_and_variables_are_no_maths(rendered, typed):
    assert typed in rendered(typed)


@pytest.mark.parametrize("typed", ["the $k$th", "H$_2$O", "$2n + 1$", "损失$L$是", "$x=$ 5"])
def test_maths_may_touch_a_word(typed):
    assert to_markdown(typed) == typed


def test_lines_without_hard_breaks_read_as_they_stand():
    assert from_markdown("a\nb\n>c\n$$\nd\n+ e\n$$") == "a\nb\n>c\n$$\nd\n+ e\n$$"


def test_the_first_line_of_a_comment_keeps_its_indent():
    highlight = Highlight(1, "Words", "    x = 1\n    y = 2")
    assert highlights_in(edited(Document(NOTES), NewHighlight(highlight, "p.pdf"))) == [highlight]


@pytest.mark.parametrize("indent", ["", "  "])
@pytest.mark.parametrize("typed", [*PARAGRAPHS, "## Idea\n\nText.\n\n### More\n\n- [ ] try it"])
def test_an_answer_from_an_editor_keeps_its_question_and_adds_no_step(typed, indent):
    written = "".join(indent + line for line in typed.splitlines(keepends=True))
    document = Document(NOTES.replace(WHY, f"{WHY}{written}\n\n"))
    assert [(r.question, r.text) for r in own_remarks(document, set())] == [("Why?", typed)]
    assert [step.id for step in document.steps] == ["survey.one", "survey.two", "read.three"]


def test_a_step_and_a_section_of_the_readers_can_still_join_the_plan():
    added = "Mine.\n\n### Extras\n\n- [ ] **Watch the talk**\n\n- [ ] Ask Ada (5 min)\n\n"
    steps = Document(NOTES.replace(WHY, WHY + added.replace("Extras", "Extras (5 min)"))).steps
    assert [step.block.label for step in steps[1:3]] == ["**Watch the talk**", "Ask Ada (5 min)"]
    assert steps[0].questions[0].answer == "Mine."


def test_a_comment_that_is_part_of_another_is_kept():
    document = Document(NOTES)
    for comment in ("This is not important\nat all", "important", "at all"):
        document = edited(document, NewHighlight(Highlight(1, "Words", comment), "paper.pdf"))
    assert (
        highlights_in(document)[0].comment == "This is not important\nat all\n\nimportant\n\nat all"
    )


def test_a_comment_of_an_earlier_release_reads_as_it_was_typed():
    old = r"1\. E\[x] \| \$\\alpha\$ \&amp; &lt;b> \- 2\*n"
    text = f"{NOTES}\n> Words <!-- part: highlight.p1-00000000 -->\n\n{old}\n"
    assert highlights_in(Document(text))[0].comment == r"1. E[x] | $\alpha$ &amp; <b> - 2*n"


def test_a_note_keeps_its_paragraphs_and_its_maths():
    note = "> A quotation\n\nMy comment:\n\n$$\nx\n$$"
    written = set(map(fingerprint, NOTES.splitlines()))
    assert [r.text for r in own_remarks(Document(f"{NOTES}\n{note}\n"), written)] == [note]


def test_a_line_reads_without_its_markup_and_with_all_its_signs():
    line = r"**A** [b](c.pdf) `d*` $d_k$ \* <eos> 2*n*d x**2 + y**2 <!-- part: e -->"
    assert inline_text(line) == "A b d* dₖ * <eos> 2*n*d x**2 + y**2"
    assert without_markup("## A\n- [ ] *b* __c__\n```py\nd\n```\n$$\\alpha$$") == "A\nb __c__\nd\nα"


def marking(document, *terms):
    for term in terms:
        document = edited(document, NewTerm(term, (*term_lines(document, term, "One", []),)))
    return document


def test_capitals_tell_symbols_apart_and_not_words():
    apart = ["N", "n", "Σ", "σ", r"\Sigma", r"\sigma", "Sigma", "sigma", "d_K", "d_k", "mAP", "MAP"]
    document = marking(Document(NOTES), *apart, "Dropout", *apart, "dropout", "map")
    assert [term_of(step) for step in marked_terms(document)] == [*apart, "Dropout"]


def test_a_capital_that_an_earlier_release_marked_leaves_room_for_its_small_letter():
    old = "".join(marking(Document(NOTES), "n").lines).replace("Look up: n", "Look up: N")
    document = marking(Document(old), "N", "n", "n")
    assert [term_of(step) for step in marked_terms(document)] == ["N", "n"]


@pytest.mark.parametrize(
    "lines",
    [
        ("Vorgelesen: h <!-- line: spoken -->", "| Zeichen <!-- line: symbols --> | Satz | Wert |"),
        ("Read aloud: h", "| symbol | the paper says | value |"),
    ],
    ids=["marked, in any words", "from an earlier release"],
)
def test_a_line_is_known_by_its_role(lines):
    text = NOTES.replace("| symbol | the paper says | value |", "\n\n  ".join(lines))
    *_, spoken, row = (line for line in show_step(Document(text).steps[0]).lines if line.text)
    assert (spoken.role, spoken.text[-3:]) == ("spoken", ": h")
    assert (row.role, row.text) == ("symbols", "h = 8: heads | tails")
