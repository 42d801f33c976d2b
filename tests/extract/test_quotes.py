"""Which sentence is quoted for a symbol or an equation, and where a float is put."""

import pytest

from paperread.extract.draft import Caption, Display, Draft, Heading, Paragraph
from paperread.extract.run_ins import promote_run_ins
from paperread.model.tex import to_marked
from tests.extract.scenes import assemble

HEADINGS = [Heading("1", "Introduction", 1, 1), Heading("2", "Method", 1, 2)]


def paragraph(text, section=0, page=1, kind="body"):
    return Paragraph(to_marked(text, text=True), [(0, page)], section, kind)


def read(*texts, **parts):
    """A text between $$ is a display."""
    paragraphs, displays = [], []
    for text in texts:
        if isinstance(text, str) and text.startswith("$$"):
            section, after = paragraphs[-1].section, len(paragraphs) - 1
            displays.append(Display("", "", 1, section, after, latex=text.strip("$")))
        else:
            paragraphs.append(paragraph(text) if isinstance(text, str) else text)
    return assemble(Draft(parts.pop("headings", HEADINGS), paragraphs, displays=displays, **parts))


def said(equation):
    return {s.latex: s.definition and s.definition.text for s in equation.symbols}


@pytest.mark.parametrize(
    ("latex", "symbols"),
    [
        ("y = sin(pos) + cos(pos)", ["y", "pos"]),
        ("S = QK^T", ["S", "Q", "K"]),
        (r"s = \sum_{k=1}^{9} k z", ["s", "z"]),
        (
            r"R_{\mu\nu} R^{\rho\sigma} R_{\mu\nu\rho\sigma}",
            [r"R_{\mu\nu}", r"R_{\mu\nu\rho\sigma}"],
        ),
        ("W_1 + W_2", ["W_1", "W_2"]),
    ],
)
def test_what_counts_as_a_symbol(latex, symbols):
    outline = read("We know $Q$, $K$ and $pos$, and so", f"$${latex}$$")
    assert list(said(outline.equations[0])) == symbols


@pytest.mark.parametrize(
    ("text", "defines"),
    [
        (r"In this expression, $x \equiv 8 w$ and $z$ are constants.", True),
        ("where $w$ is the mass, and $x$ the spin.", True),
        ("We denote the depth (i.e., blocks) as $w$, the width as $x$.", True),
        ("It lives in an $x$-dimensional space.", True),
        ("We can rebuild the input $(x, w)$ from it.", False),
        ("We can rebuild the input $(w, x)$ from it.", False),
        ("Here we vary $w$, and $x$ follows.", False),
    ],
)
def test_the_sentence_after_an_equation(text, defines):
    assert bool(said(read("So we have", "$$y = x$$", text).equations[0])["x"]) == defines


def test_an_announcement_names_the_left_side_from_then_on():
    lead = "The leak can be written as"
    outline = read(lead, "$$q = 2 h$$", "It follows that", "$$v = 3 q$$")
    assert [said(equation)["q"] for equation in outline.equations] == [lead, lead]
    assert [symbol.is_result for symbol in outline.equations[1].symbols] == [True, False]
    inverse = read("The inverse is given by", "$$g^{-1} = h$$")
    assert said(inverse.equations[0])["g"] is None


def test_a_passing_word_about_a_scratch_letter_stays_in_its_section():
    text = "We compare the numbers $a$ and $g$ now."
    outline = read(text, paragraph("Later we need", 1), "$$y = a + g$$")
    assert said(outline.equations[0]) == {"y": None, "a": None, "g": text.replace("$", "")}


@pytest.mark.parametrize(
    ("last", "leads"), [("A single hole is too slow.", False), ("We therefore use", True)]
)
def test_a_finished_aside_is_no_lead(last, leads):
    first = "Multi-hole draining empties it fast."
    outline = read(f"{first} {last}", r"$$\mathrm{MultiHole}(h) = 2h$$")
    assert outline.equations[0].lead.text == (last if leads else first)


def test_settings_typed_as_text_are_values():
    values = read("We train a small model (L=12, H=768) first.").values
    assert [(value.latex, value.number) for value in values] == [("L", 12), ("H", 768)]


def test_a_float_stands_where_it_is_discussed():
    headings = [*HEADINGS, Heading("A", "More", 1, 9, appendix=True)]
    early = paragraph("We come to that in Table 1 and Table 2.")
    near = paragraph("Table 1 lists the leaks of all buckets.", 1, 5)
    captions = [Caption("table", "1", "Leaks.", 5, 1), Caption("table", "2", "More.", 9, 2)]
    tables = read(early, near, headings=headings, captions=captions).tables
    assert [(table.section, table.mention.page) for table in tables] == [(1, 1), (2, 1)]
    gathered = [Caption("table", number, "Leaks.", 9, 2) for number in "12"]
    tables = read(early, headings=headings, captions=gathered).tables
    assert [table.section for table in tables] == [0, 0]


def test_a_letter_has_run_in_headings_and_thanks_nobody_in_its_glossary():
    draft = Draft(
        paragraphs=[
            paragraph("Conclusions:", None, 4, "label"),
            paragraph("The RHS is small in PD[-a] at 3 GHz on NVIDIA cards.", None, 4),
            paragraph("Acknowledgments:", None, 4, "label"),
            paragraph("The work of PB was paid for by the FWO.", None, 4),
        ]
    )
    promote_run_ins(draft)
    outline = assemble(draft)
    assert [(s.title, s.page, s.role, s.words) for s in outline.run_ins] == [
        ("Conclusions", 4, "conclusion", 12),
        ("Acknowledgments", 4, "back", 10),
    ]
    assert [usage.short for usage in outline.unexplained] == ["RHS"]
    assert outline.sections == outline.run_ins


def test_earlier_work_is_no_contribution():
    own = "In this paper we propose a lid for leaking buckets."
    outline = read(f"In references [1, 2] we have constructed a theory of the garden hose. {own}")
    assert [claim.quote.text for claim in outline.claims] == [own]
