"""The sentences that say what a figure shows, its panels, and a paper's gist."""

import pytest

from paperread.extract.draft import Caption
from paperread.extract.outline import extract
from paperread.extract.prose.panels import panels_of
from paperread.notes.selection import findings, main_result
from tests.extract.test_highlights import PROPOSAL, read

OUTCOME = "The level falls faster when the hole is wide."


def found(*paragraphs, caption="Level as a function of time."):
    figures = [Caption("figure", "1", caption, 4, 3), Caption("figure", "2", "A mop.", 4, 3)]
    outline = read(*((3, text) for text in paragraphs), captions=figures)
    return [quote.text for quote in outline.figures[0].findings]


@pytest.mark.parametrize(
    "pointer",
    [
        "See Figure 1.",
        "The results of the better runs are shown in Figure 1.",
        "Figure 1 shows the improvement of the level for larger holes than before.",
        "In Figure 1, we plot the highest level against time.",
        "Figure 1 illustrates how the level can be measured.",
        "We also measure the lowest level that a lid achieves in Figure 1.",
    ],
)
def test_a_sentence_that_only_points_leads_to_the_finding(pointer):
    assert found(pointer) == []
    assert found(f"{pointer} We used tap water throughout. {OUTCOME}") == [OUTCOME]


@pytest.mark.parametrize(
    "finding",
    [
        "Figure 1 shows that a lid keeps the water in.",
        "A wide hole empties the bucket faster than a narrow one (Fig. 1b).",
        "Figure 1 shows the level; it drops quickly at first.",
    ],
)
def test_a_sentence_that_names_the_figure_may_say_what_it_shows(finding):
    assert found(finding) == [finding]


def test_both_halves_of_a_contrast_are_quoted():
    first = "We see that a lid is of no use in a small bucket."
    turn = "However, in a large one it saves much of the water."
    assert found(f"See Figure 1. {first} We blame the rim for this. {turn}") == [first, turn]
    assert found(f"See Figure 1. {first} However, Figure 2 has a mop in it.") == [first]


def test_what_is_about_something_else_is_no_finding():
    assert found(f"Figure 1 shows the level. Figure 2 shows a mop. {OUTCOME}") == []
    assert found("Figure 1 shows the level.", "Cats are quicker than dogs, as all know.") == []
    assert found(f"This is consistent with the level that is drawn in Figure 1. {OUTCOME}") == []
    assert found("Figure 2 shows that a mop is better, and Figure 1 shows the level.") == []
    assert found(f"The runs are shown in Figs. 1, 3 in the supplement. {OUTCOME}") == []
    assert found("As in Figure 1, a mop dries faster than a cloth does.") == []
    assert found("Figure 1 shows the level. Torri et al. found that the level falls faster.") == []


def test_a_caption_gives_its_finding_and_not_its_key():
    caption = f"Level as a function of time. Higher is better. Bold lines denote means. {OUTCOME}"
    assert found(caption=caption) == [OUTCOME]


def test_a_diagrams_finding_says_what_its_parts_do():
    parts = "As shown in Figure 1, the funnel passes the water to a filter and then to the spout."
    assert found(f"See Figure 1. {parts}", caption="The architecture of LidNet.") == [parts]


@pytest.mark.parametrize(
    ("caption", "opening", "panels"),
    [
        ("Two. (a) A lid. (b) A cloth, as in (a).", "Two.", ["a A lid.", "b A cloth, as in (a)."]),
        ("Left: A lid. Right: A cloth.", "", ["left A lid.", "right A cloth."]),
        ("Two. a, A lid. b, A cloth.", "Two.", ["a A lid.", "b A cloth."]),
        ("Level on (a) grass and (b) sand.", "Level on", ["a grass", "b sand."]),
        ("Level (left) and flow (right) in time.", None, ["left Level", "right flow"]),
        ("Water, from (left) and to (right) the lid.", None, []),
        ("The function f(a) and g(b) of a lid.", None, []),
        ("The lid (a) and the cloth (b) in the rain.", None, []),
    ],
)
def test_each_panel_has_its_part_of_the_caption(caption, opening, panels):
    left, shared_out = panels_of(caption, ())
    assert left == (caption if opening is None else opening)
    assert [f"{panel.label} {panel.text}" for panel in shared_out] == panels


def test_the_survey_has_the_problem_and_the_idea_and_no_earlier_work():
    earlier = "Torri's lid achieves 12.5% less loss than any bucket before it."
    trouble = "However, lids are expensive to make and hard to fit."
    how = "It presses a cloth into the hole from the inside."
    since = "Since then, lids which achieve this have been devised by many others."
    outline = read(abstract=f"{earlier} {trouble} {PROPOSAL} {how} {since}")
    assert [quote.text for quote in (*outline.problem, *outline.idea)] == [trouble, PROPOSAL, how]
    assert (main_result(outline), outline.own_names) == (None, ("LidNet",))


@pytest.mark.parametrize(
    ("sentence", "names"),
    [
        ("We propose three sealing methods, BLS, GLS, and ELS.", ("BLS", "GLS", "ELS")),
        ("Our models, named LidNeXt, hold the water in any bucket.", ("LidNeXt",)),
    ],
)
def test_the_names_of_several_methods_are_all_the_authors(sentence, names):
    assert read(abstract=sentence).own_names == names


def test_real_papers_keep_to_their_own_findings(shared):
    def outline_of(name):
        return extract(shared / "more-papers" / f"{name}.pdf", None, None)

    assert not any("Lai and Robbins" in quote.text for quote in findings(outline_of("bandits")))
    assert "99.8% winning rate" in main_result(outline_of("alphago")).text
    assert "self-supervised" not in main_result(outline_of("vit")).text
    figures = outline_of("clicks").figures
    assert all(figure.findings for figure in figures)
    assert figures[4].findings[0].text.startswith("Normalized entropy decreases as we increase")
