"""What symbols mean in real papers, checked against the pages."""

from functools import cache

import pytest

from paperread.extract.outline import extract_whole
from paperread.extract.prose.scope import Scope
from paperread.maths import walk_of
from paperread.model.outline import TextPlace
from paperread.model.tex import to_unicode


@pytest.fixture(scope="module")
def read(shared):
    @cache
    def extracted(name):
        if name.endswith(".pdf"):
            return extract_whole(shared / "more-papers" / name, None, None)
        source = shared / "papers" / name / "source.tar.gz"
        return extract_whole(
            source.with_name("paper.pdf"), source if source.exists() else None, None
        )

    return extracted


def walked(outline, number):
    return walk_of(outline, [equation.number for equation in outline.equations].index(number))


def symbols(outline, number):
    return {to_unicode(symbol.latex): symbol for symbol in walked(outline, number).symbols}


def in_the_text(extracted, latex, words):
    """What a card shows for a symbol in the passage that holds these words."""
    outline, content = extracted
    passage = next(passage for passage in content.passages if words in passage.text)
    scope = Scope(outline.definitions, outline.values, outline.sections)
    return scope.symbol(latex, TextPlace(passage.section, passage.paragraph))


@pytest.mark.parametrize(("name", "number"), [("deepfm.pdf", "4"), ("wide-and-deep.pdf", "2")])
def test_each_member_of_a_list_has_its_own_meaning(read, name, number):
    found = symbols(read(name)[0], number)
    assert "weight" in found["W⁽ˡ⁾"].meaning and found["b⁽ˡ⁾"].meaning.startswith("bias")


def test_the_transformer(read):
    outline, _ = paper = read("1706.03762")
    found = symbols(outline, "2")
    assert [found[name].usual for name in ("x", "W₁", "b₁")] == [
        "an input",
        "a matrix of weights",
        "a bias",
    ]
    assert symbols(outline, "3")["d_model"].paper_value == 512
    assert "offset" not in (in_the_text(paper, "k", "why the dot products get large").meaning or "")


def test_a_meaning_ends_with_its_clause(read):
    assert in_the_text(read("1512.03385"), r"\sigma", "the biases are omitted").meaning == "ReLU"


def test_an_ablation_gives_no_value(read):
    width = in_the_text(read("vit.pdf"), "D", "constant latent vector size")
    assert {value.number for value in width.values} <= {768}


def test_a_pair_is_a_pair(read):
    found = walked(read("2402.01865")[0], "1")
    assert "the pair of" in found.reading and "inner" not in found.reading + str(found.notation)


def test_an_input_is_not_named_as_the_result(read):
    outline, _ = read("2403.18886")
    index = next(n for n, each in enumerate(outline.equations) if "{i, N}" in (each.latex or ""))
    assert [to_unicode(each.latex) for each in walk_of(outline, index).inputs] == ["𝒜_(i,N)"]


def test_gravity_takes_no_value_from_elsewhere(read):
    outline, _ = read("1607.06463")
    assert "evaluated at" in walked(outline, "3").reading
    assert symbols(outline, "21")["γ"].paper_value is None
    assert symbols(outline, "25")["D"].paper_value is None
