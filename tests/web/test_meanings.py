import pytest

from paperread.actions.study.meanings import SymbolMeanings
from paperread.model.content import Content, Passage
from paperread.model.outline import Outline, Quote, Section, Symbol

LEVELS = (1, 1, 2, 1)  # The symbol is defined in the second section, which holds the third.


@pytest.mark.parametrize(
    ("latex", "meaning", "holds_in"),
    [
        ("b", "numbers", [1, 2]),
        ("g", "the forecast", [1, 2, 3]),
        ("d_k", "a key's length", [0, 1, 2, 3]),
        ("x_1", None, [1]),
    ],
)
def test_how_far_a_definition_holds(latex, meaning, holds_in):
    outline = Outline(
        sections=tuple(Section("", "", level, 1) for level in LEVELS),
        symbols=(Symbol(latex, Quote("Sentence 1.", 1, 1), meaning=meaning),),
    )
    passages = tuple(Passage("paragraph", f"Sentence {n}.", 1, n) for n in range(len(LEVELS)))
    meanings = SymbolMeanings(outline, Content(passages))
    assert [n for n in range(len(LEVELS)) if meanings.knows(latex, n)] == holds_in
