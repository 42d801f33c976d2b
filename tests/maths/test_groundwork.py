"""The shipped signs and terms, and the numbers in their examples."""

import re
import tomllib

import numpy as np
import pytest

from paperread.library.glossary import Glossary
from paperread.maths.backends.numbers import Evaluation
from paperread.maths.formula import read_formula
from paperread.maths.notation.context import Context
from paperread.maths.shapes.settle import settle
from paperread.resources import shipped_templates

FILES = {
    name: tomllib.loads((shipped_templates() / f"{name}.toml").read_text(encoding="utf-8"))
    for name in ("signs", "groundwork", "glossary")
}
EXAMPLES = [
    pytest.param(latex, id=name)
    for table in FILES.values()
    for name, entry in table.items()
    for latex in re.findall(r"\$(.*?)\$", entry.get("example", ""))
]


@pytest.fixture(scope="module")
def glossary(tmp_path_factory):
    return Glossary(tmp_path_factory.mktemp("templates"))


@pytest.mark.parametrize("latex", EXAMPLES)
def test_an_examples_sides_are_equal(latex):
    formula = read_formula(latex, Context(), {})
    (statement,) = formula.statements
    programs = [settle(formula, formula.parse(side), (), {}, {}) for side in statement.sides]
    first, *others = (Evaluation({}).run(program.result) for program in programs)
    assert others
    for relation, other in zip(statement.relations, others, strict=True):
        assert first.shape == other.shape
        np.testing.assert_allclose(first, other, rtol=2e-3 if relation == "≈" else 1e-9)


def test_there_is_enough_and_each_meaning_is_one_sentence():
    assert len(FILES["signs"]) >= 60 and len(FILES["groundwork"]) >= 200
    assert not FILES["groundwork"].keys() & FILES["glossary"].keys()
    for entry in (*FILES["signs"].values(), *FILES["groundwork"].values()):
        assert entry["means"].endswith(".") and ". " not in entry["means"]
        assert entry["level"] in (1, 2, 3, 4) and ("$" in entry.get("example", "$"))


@pytest.mark.parametrize(
    ("asked", "name"),
    [
        ("∈", "∈"),
        (r"\odot", "⊙"),
        ("odot", "⊙"),
        ("arg max", "argmax"),
        ("R^n", "ℝⁿ"),
        ("matrices", "matrix"),
        ("Top-5 errors", "top-5 error"),
        ("top-1 accuracy", "top-1 accuracy"),
        ("byte pair encoding", "BPE"),
        ("transpose", "transpose"),
        ("mAP", "mAP"),
    ],
)
def test_a_term_is_found_however_it_is_typed(glossary, asked, name):
    assert glossary.loosely(asked).name == name


def test_everyday_words_are_not_looked_for(glossary):
    def names(text):
        return [term.name for term in glossary.words_in(text)]

    assert names("The value of this set is a matrix product.") == ["matrix multiplication"]
    assert names("In attention, each key meets a query.") == ["attention", "key", "query"]


def test_every_sense_has_cues_and_is_used():
    senses = tomllib.loads((shipped_templates() / "senses.toml").read_text(encoding="utf-8"))
    named = {entry.get("sense") for table in FILES.values() for entry in table.values()}
    assert named - {None} == senses.keys()
