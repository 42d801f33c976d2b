import pytest

from paperread.extract.prose.terms import TermUses
from paperread.model.content import Area, Content, Passage


def uses_in(*texts, kind="paragraph"):
    return TermUses(Content(tuple(Passage(kind, text, n) for n, text in enumerate(texts, 1))))


@pytest.mark.parametrize(
    ("term", "sentence"),
    [
        ("sluice", "A sluice is a gate that lets water through."),
        ("sluices", "In our model, a sluice [4] is any gate on the river."),
        ("tidal", "We say that a river is tidal when the sea reaches it."),
        ("eddy", "Eddies (ED) are defined as turns of the water."),
        ("weir", "A dam, or weir, W is a wall across the stream."),
        ("tide gauge", "We read the level from a float, called a tide-gauge, every hour."),
        ("backwater", "We refer to the still part as the “backwater” in what follows."),
        ("spillway", "We call this channel the spillway."),
        ("head", "We define the head as the height of the water."),
        ("draft", "What limits a boat is its draft, that is the depth of its keel."),
        ("FLOW2", "The solver FLOW2 consists of two pumps."),
        ("baffle", "To calm the water we design a folding baffle that sinks."),
        ("culvert", "Water leaves by the culvert, a pipe under the road."),
        ("FLOW", "We use the fast level-of-water method, or FLOW-Lite."),
    ],
)
def test_a_defining_sentence_is_found_by_its_grammar(term, sentence):
    found = uses_in("Rivers carry water to the sea.", sentence).definition(term)
    assert (found.text, found.page) == (sentence, 2)


@pytest.mark.parametrize(
    "sentence",
    [
        "The sluice is a major cause of floods.",
        "The sluice is the same in every run.",
        "The cost of a sluice is a function of its width.",
        "A sluice keeper is a person who opens it.",
        "Such a part is called a sluice gate by some.",
        "We built a sluice, a pump and a tank for it.",
        "If we open the sluice, a wave is sent down.",
        "The anti-sluice is a wall across the stream.",
        "We widen the sluice, i.e., S, by a metre.",
        "We name these two variants sluice & pump and weir & pump.",
        "We call our particular sluice “the trap”.",
        "The “sluice” package also draws the river.",
    ],
)
def test_a_mere_use_is_no_definition(sentence):
    assert uses_in(sentence).definition("sluice") is None


def test_the_first_use_is_one_of_the_term_itself():
    uses = uses_in("We thank the Sluice Society for its help.", "Then we open the sluice at noon.")
    assert uses.first_use("sluice").page == 2
    assert uses.first_use("slu") is None
    assert uses_in("We let the flow run all day.").first_use("FLOW") is None
    assert uses_in("A sluice is a gate here.", kind="reference").first_use("sluice") is None


def test_a_sentence_after_a_page_break_has_its_own_page():
    text = "Rivers carry their water to the sea. A sluice is a gate in them."
    areas = (Area(3, 0, 700, 200, 710), Area(4, 0, 50, 200, 62))
    uses = TermUses(Content((Passage("paragraph", text, 3, areas=areas),)))
    assert (uses.first_use("river").page, uses.definition("sluice").page) == (3, 4)
