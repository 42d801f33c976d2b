from hypothesis import given
from hypothesis import strategies as st

from paperread.model.outline import Equation, Figure, Outline, Section, Symbol
from paperread.notes.schedule import apportion, schedule, summing_up
from paperread.notes.wording import listing
from tests.notes.support import outlines


@given(st.integers(0, 500), st.lists(st.sampled_from([0, 0.01, 1, 2.5, 400]), max_size=30))
def test_shares_add_up_and_follow_their_weights(total, weights):
    shares = apportion(total, weights)
    assert sum(shares) == (total if any(weights) else 0)
    pairs = list(zip(weights, shares, strict=True))
    assert all(share == 0 for weight, share in pairs if not weight)
    assert all(a <= b for light, a in pairs for heavy, b in pairs if light < heavy)
    if total >= len(weights):
        assert all(share for weight, share in pairs if weight)


@given(outlines(st.just("a")), st.integers(1, 200))
def test_everything_has_one_place_and_the_minutes_add_up(outline, minutes):
    parts = schedule(outline, minutes)
    items = [item for part in parts for item in part.items + part.listed]
    assert len(items) == len(outline.figures + outline.tables + outline.equations)
    assert len({each.anchor for each in parts + items}) == len(parts + items)
    shared_out = minutes - summing_up(minutes) if any(p.needed for p in parts) else 0
    assert sum(p.minutes for p in parts) == sum(p.chapter_minutes for p in parts) == shared_out
    assert sum(step.seconds for step in parts + items) == 60 * shared_out
    assert not any(part.skip and (part.minutes or part.seconds) for part in parts)


def test_of_many_equations_those_leaned_on_are_set_out():
    equations = [Equation(str(n), "x", 1, mentions=n == 50, section=0) for n in range(1, 71)]
    outline = Outline(sections=(Section("1", "All", 1, 1),), equations=tuple(equations))
    (part,) = schedule(outline, 60, core=[equations[59]])
    assert len(part.items) == 5
    assert [item.title for item in part.items[-2:]] == ["Equation 50", "Equation 60"]
    assert listing(part.listed) == "Equations 4-49, 51-59, 61-70"


def test_a_skipped_section_speaks_for_its_empty_subsections():
    sections = (
        Section("1", "Method", 1, 1, words=300),
        Section("1.1", "Proof of the lemma", 2, 1, "proof", words=300),
        Section("", "References", 1, 2, "references"),
        Section("A", "Details", 1, 3, appendix=True),
        Section("A.1", "Data", 2, 3, appendix=True, words=300),
        Section("A.2", "Plots", 2, 3, appendix=True),
    )
    parts = schedule(Outline(sections=sections, figures=(Figure("1", "", 3, section=5),)), 60)
    assert [(part.section.number, part.skip, part.minutes) for part in parts] == [
        ("1", None, 57),
        ("1.1", "proof", 0),
        ("A", "appendix", 0),
        ("A.2", "appendix", 0),
    ]


def test_the_text_of_a_paper_without_sections_gets_its_share():
    (part,) = schedule(Outline(words=2025, equations=(Equation("1", "x", 1),)), 60)
    assert (part.seconds, part.items[0].seconds) == (3230, 190)


def test_repeated_numbers_get_anchors_of_their_own():
    figures = tuple(Figure(number, "", 1) for number in ("1", "1", "1-2"))
    (part,) = schedule(Outline(figures=figures), 60)
    assert [item.anchor for item in part.items] == ["figure-1", "figure-1-2", "figure-1-2-2"]


def test_minutes_follow_difficulty():
    sections = tuple(Section("", role, 1, 1, role, words=900) for role in ("related", "body"))
    symbols = tuple(Symbol(name) for name in "abcdef")
    equations = Equation("1", "a", 1, section=1), Equation("2", "b", 1, symbols=symbols, section=1)
    related, method = schedule(Outline(sections=sections, equations=equations), 60)
    assert method.seconds > 1.8 * related.seconds
    assert method.items[1].seconds > 2 * method.items[0].seconds


def test_a_long_paper_is_skimmed_until_each_step_has_the_time_that_it_takes():
    roles = ("introduction", "related", "body", "results")
    sections = tuple(Section("", role, 1, 1, role, words=3000) for role in roles)
    parts = schedule(Outline(sections=sections), 65)
    assert [part.is_skimmed for part in parts] == [True, True, False, False]
    assert all(part.minutes >= int(part.asked) for part in parts)
    assert not any(part.is_skimmed for part in schedule(Outline(sections=sections), 120))


def test_a_short_section_takes_no_whole_minute_from_the_long_ones():
    sections = tuple(Section("", "Part", 1, 1, words=words) for words in [40] * 30 + [5640])
    assert [part.seconds for part in schedule(Outline(sections=sections), 60)][-2:] == [20, 2820]
