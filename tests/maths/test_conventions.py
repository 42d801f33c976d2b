"""Each convention decides its example, and no letter decides anything in silence."""

import ast
import re
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from paperread import maths
from paperread.maths.notation import conventions, names, usage
from paperread.maths.notation.context import Context
from paperread.maths.walking import walk
from paperread.model.tex import to_unicode

LETTERS = [*"abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"] + [
    f"\\{name} "
    for name in "alpha beta gamma delta epsilon eta theta lambda mu pi rho sigma tau phi omega "
    "Gamma Delta Theta Lambda Pi Sigma Phi".split()
]
# One letter takes the place of #. No other letter of a formula is among those tried for it.
FRAMES = [
    r"\zeta = #(\xi + 1)",
    r"\zeta = #(\xi + \chi) \upsilon",
    r"\zeta = 2 #^{\chi}",
    r"\zeta = \xi^{#} \chi",
    r"\zeta = \sum_{\iota=1}^{3} #^{\iota} \xi_{\iota}",
    r"\zeta = \sum_{\iota} #_{\iota} \xi_{\iota}",
    r"\zeta = # \xi + \chi",
    r"\zeta = # \boldsymbol{\xi}",
    r"\zeta = \boldsymbol{\xi} + #",
    r"\zeta = \boldsymbol{\xi}^\top # \boldsymbol{\xi}",
    r"\zeta = # \cdot \xi",
    r"\zeta = 3 + 4 #",
    r"\zeta = |#| + 1",
    r"\zeta = \|#\|^2",
    r"\zeta = #^{-1} \xi",
    r"\zeta = #^{+} \xi",
    r"\zeta = \frac{1}{#} \sum_{\iota} \xi_{\iota}",
    r"\zeta = \frac{\xi}{\sqrt{#}}",
    r"\zeta = # #^\top",
]


def answer(latex):
    found = walk(latex)
    inputs = (f"{to_unicode(each.latex)} = {each.value}" for each in found.inputs)
    lines = [found.reading, found.reason or "", *found.assumptions, found.code or "", *inputs]
    lines += [f"{to_unicode(each.latex)} has the shape {each.shape}" for each in found.inputs]
    if found.runs:
        formula = maths.read_formula(latex, Context())
        solution = maths.solve(formula, formula.statements[found.part - 1], {})
        neutral = (each for each in maths.ablations(solution) if isinstance(each, maths.Neutral))
        lines += [f"It is also run with {each.quantity.shown} = {each.value}" for each in neutral]
        lines += [f"{q.shown} is {solution.sampler.ranges.known(q)}" for q in solution.inputs]
        lines.append(found.question.text)
    return "\n".join(lines)


def forget_what_was_read():
    for cached in (names.atoms_of, usage.usage_in):
        cached.cache_clear()


@pytest.mark.parametrize(
    "convention", conventions.conventions(), ids=lambda convention: convention.kind
)
def test_a_convention_decides_its_example(convention, monkeypatch):
    assert convention.says in answer(convention.example)
    others = {key: row for key, row in conventions._by_name().items() if row != convention}
    monkeypatch.setattr(conventions, "_by_name", lambda: others)
    forget_what_was_read()
    try:
        assert convention.says not in answer(convention.example)
    finally:
        forget_what_was_read()


def reading(frame, letter):
    """The program and the assumptions, with the letter blanked, or None if it does not run."""
    found = walk(frame.replace("#", letter))
    if not found.runs:
        return None
    shapes = [len(each.shape) for each in found.inputs]
    tree = ast.parse(found.code)
    for node in ast.walk(tree):
        if isinstance(node, ast.Name):
            node.id = ""
    body = ast.dump(tree.body[-1].body[-1])
    assumed = [line.replace(to_unicode(letter), "#") for line in found.assumptions]
    return (body, shapes), assumed


@settings(max_examples=600)
@given(st.sampled_from(FRAMES), st.sampled_from(LETTERS), st.sampled_from(LETTERS))
def test_another_letter_gives_the_same_program_or_says_otherwise(frame, one, other):
    before, after = reading(frame, one), reading(frame, other)
    if before and after and before[0] != after[0]:
        assert before[1] != after[1]


@pytest.mark.parametrize("package", ["syntax", "shapes", "backends"])
def test_only_the_notation_knows_letters(package):
    """No module compares an atom's text with a letter, or with a string of them."""
    found = []
    for path in (Path(maths.__file__).parent / package).glob("*.py"):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Compare) and re.search(r"\.(text|key)\b", ast.unparse(node)):
                is_search = isinstance(node.ops[0], ast.In | ast.NotIn)
                constants = (n.value for n in ast.walk(node) if isinstance(n, ast.Constant))
                words = [c for c in constants if isinstance(c, str) and c.isalpha()]
                is_string = is_search and isinstance(node.comparators[0], ast.Constant)
                if any(len(word) == 1 or is_string for word in words):
                    found.append(f"{path.name}: {ast.unparse(node)}")
    assert found == []
