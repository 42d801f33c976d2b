"""Which definition and which value hold for a symbol, in an equation and on its card."""

from dataclasses import replace

import pytest

from paperread.actions import open_store
from paperread.actions.collect.demo import store_demo
from paperread.actions.study.understanding.cards import Cards
from paperread.extract.draft import Display, Draft, Heading, Paragraph
from paperread.extract.passages import build_content
from paperread.extract.prose.scope import Scope
from paperread.model.corrections import Correction
from paperread.model.outline import TextPlace
from paperread.model.tex import to_marked
from tests.extract.scenes import assemble


def draft_of(*texts):
    """A text is a heading after #, a run-in one after >, and a display between $$."""
    draft = Draft()
    for text in ("# Method", *texts):
        section, paragraphs = len(draft.headings) - 1, draft.paragraphs
        if text.startswith("#"):
            marks, title = text.split(" ", 1)
            draft.headings.append(Heading("", title, len(marks), 1, title.startswith("Appendix")))
        elif text.startswith("$$"):
            after = len(paragraphs) - 1
            draft.displays.append(Display("", "", 1, section, after, latex=text.strip("$")))
        else:
            marked, kind = to_marked(text.lstrip(">"), text=True), "body"
            kind = "label" if text.startswith(">") else kind
            paragraphs.append(Paragraph(marked, [(0, 1)], section, kind))
    return draft


def meanings(*texts):
    """Those of the last display."""
    return {s.latex: s.meaning for s in assemble(draft_of(*texts)).equations[-1].symbols}


def values(*texts):
    symbols = assemble(draft_of(*texts)).equations[-1].symbols
    return {s.latex: [value.number for value in s.values] for s in symbols if s.values}


@pytest.mark.parametrize(
    ("text", "latex", "holds_in"),
    [
        ("We add the numbers $b$ up.", "b", [1]),
        ("Here $b$ is a small offset.", "b", [1, 2]),
        ("Here $g$ is the forecast.", "g", [1, 2, 3]),
        ("Here $d_{key}$ is the length of a key.", "d_{key}", [0, 1, 2, 3]),
        (r"We take $x \in \mathbb{R}^3$.", "x", [1]),
    ],
)
def test_how_far_a_definition_holds(text, latex, holds_in):
    outline = assemble(draft_of("So.", "# Two", text, "## Within", "So.", "# Three", "So."))
    scope = Scope(outline.definitions, outline.values, outline.sections)
    assert [n for n in range(4) if scope.definition(latex, TextPlace(n, n))] == holds_in


def test_a_reused_letter_takes_the_nearest_definition():
    first = ("Let $k$ be the kernel width.", "$$y = 2 k$$", "# Tests")
    assert meanings(*first, "Here $k$ is the number of folds.")["k"] == "the kernel width"
    later = ("We split it as", "$$y = 2 k$$", "where $k$ is the number of folds.")
    assert meanings(*first, *later)["k"] == "the number of folds"


def test_a_passing_name_yields_to_the_definition_that_it_recalls():
    texts = ("Let $r$ be the rate of decay.", "## Fitting", "With the rate $r$ we get", "$$y = r$$")
    assert meanings(*texts)["r"] == "the rate of decay"


@pytest.mark.parametrize(
    ("text", "latex", "expected"),
    [
        ("Let $x_i$ be a tile.", "x_j + x_{t-1} + x_1", ["a tile"] * 3),
        (r"We log the depths $h_1, \dots, h_M$.", "h_a + h_2", ["the depths"] * 2),
        ("Let $x_1$ be a tile.", "x_2 + x_j", [None, None]),
        ("Let $x_i$ be a tile and $x_j$ its neighbour.", "x_i x_j", ["a tile", "its neighbour"]),
        ("We compare the old tile $x_j$ with $x_i$.", "x_i x_j", [None, "the old tile"]),
        ("Let $f_i$ be the updated model.", "f_0", [None]),
        ("Let $d_k$ be a key size.", "d_v", [None]),
        ("Let $s$ be the state.", "s_t + s_i", ["the state", None]),
        (r"Let $\phi$ be the phase.", r"\phi - \varphi", ["the phase", None]),
        (r"Let $\mathbf{v}$ be the flow.", r"\boldsymbol{v} + v", ["the flow", None]),
    ],
)
def test_which_names_share_a_definition(text, latex, expected):
    assert list(meanings(text, f"$${latex}$$").values()) == expected


def test_a_superscript_stays_only_where_a_sentence_defines_it():
    text = r"Let $\rho$ be the decay, $w^*$ the best weight, $m$ the age and $V(s)$ the worth."
    assert meanings(text, r"$$\rho^m w^* V(s)$$") == {
        r"\rho": "the decay",
        "m": "the age",
        "w^*": "the best weight",
        "V": "the worth",
        "s": None,
    }


def test_a_bold_greek_letter_is_listed_as_it_is_printed():
    found = meanings(r"Let $\bm{\theta}$ be the weights.", r"$$2 \bm{\theta}$$")
    assert found == {r"\boldsymbol{\theta}": "the weights"}


def test_every_name_of_a_long_display_is_listed():
    assert list(meanings("So", "$$" + "+".join("fghklmnpqrstuvw") + "$$")) == [*"fghklmnpqrstuvw"]


def test_a_display_and_the_text_on_both_sides_of_it_agree():
    draft = draft_of(
        "Let $n$ be the number of hats.",
        "For each $n$ we have",
        "$$y = n$$",
        "where $n$ is the number of shoes.",
    )
    outline = assemble(draft)
    scope = Scope(outline.definitions, outline.values, outline.sections)
    places = [
        TextPlace(p.section, p.paragraph) for p in build_content(draft, outline, None).passages
    ]
    assert [scope.symbol("n", place).meaning for place in places[1:]] == [
        "the number of hats",
        *["the number of shoes"] * 3,
    ]
    assert outline.equations[0].symbols[1].meaning == "the number of shoes"


@pytest.mark.parametrize(
    ("later", "expected"),
    [
        (["# Set-up", "We set $g = 3$."], [3]),
        (["The flow stops in $g = 3$."], None),
        (["One choice corresponds to setting $g = 3$."], None),
        (["# Set-up", "We use $g = 3$ and later $g = 5$."], None),
        (["# Set-up", "We use $g = 3$ here.", "By default we use $g = 5$."], [5]),
        (["We use $g = 3$.", "# Parsing", "We train it with $g = 5$."], [3]),
        (["# Trees", "Let $g$ be the tree depth.", "We set $g = 3$."], None),
        (["# Appendix on shapes", "We use $g = 3$."], None),
        (["# Appendix of training details", "We use $g = 3$."], [3]),
    ],
)
def test_a_value_is_that_of_the_same_thing_in_the_main_set_up(later, expected):
    assert values("Let $g$ be the pump gain.", "$$y = g$$", *later).get("g") == expected


def test_what_an_ablation_tries_is_no_value():
    draft = draft_of(
        *("# Ablations", "## Queue", "We use $K = 128$ keys."),
        *("# Set-up", "We set $K = 4096$ and $m = 0.9$."),
        *(">Effect of the momentum.", "We use $m = 0.5$ here."),
        *("# Appendix of details", "We use $K = 64$ and $b = 32$."),
    )
    stated = [(value.latex, value.number) for value in assemble(draft).values]
    assert stated == [("K", 4096), ("m", 0.9), ("b", 32)]


def test_a_card_follows_the_readers_correction(paperread):
    with paperread.in_this_process():
        library = open_store()
        cards = Cards(library, store_demo(library))
    spot = next(spot.id for spot in cards.spots(2) if spot.label == "dₖ")
    assert cards.card(spot).meaning == "the number of entries in one key"
    corrections = (Correction("d_{k}", means="a guess"), Correction("d_k", "number", "key width"))
    cards.outline = replace(cards.outline, corrections=corrections)
    card = cards.card(spot)
    assert (card.meaning, card.remark) == (
        "key width",
        "This meaning is yours. You set it to “number”.",
    )
