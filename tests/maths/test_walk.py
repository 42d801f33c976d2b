"""The words, steps and question of a walk, and that no LaTeX breaks it."""

import ast
import json
from dataclasses import asdict

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from paperread.maths import limits
from paperread.maths.notation.context import Context, Gloss
from paperread.maths.walking import walk, walk_of
from paperread.model.outline import Equation, Outline
from paperread.model.tex import to_unicode
from tests.maths.formulas import FORMULAS
from tests.maths.test_values import by_its_code

ATTENTION = r"\mathrm{Attention}(Q, K, V) = \mathrm{softmax}(\frac{QK^T}{\sqrt{d_k}})V"
PIECES = r"""x y W A i n 1 2 0.5 + - = < ^ _ { } ( ) [ ] | \| , ; ' ! / . & \\ \{ \} \cdot \odot
\times \sum \sum_i \sum_{i=1}^n \prod_j \max \min_j \arg \frac \sqrt \log \exp \sigma \mathbb{E}
\mathbb{1} \mathbf \hat \text{where} \text{if} \mathrm{softmax} \left \right \dots \in \sim \nabla
\partial \over \quad ^T ^2 ^{-1} _i _{ij} x_i e^ \begin{cases} \end{cases} \begin{pmatrix}
\end{pmatrix} \binom \underbrace \infty \vec{0} \mathbf{1} \Delta I \det \mathrm{Concat}
frac sqrt cases matrix mod $ % ∑ ² é""".split()


@pytest.mark.parametrize(
    ("latex", "words"),
    [
        ("y = Wx + b", "y equals W times x plus b."),
        (r"d = \sqrt{a^2 + b^2}", "d equals the square root of (a squared plus b squared)."),
        (r"s = \sum_{i=1}^n x_i", "s equals the sum, over i from 1 to n, of x sub i."),
        (r"\hat\theta \le p(a|b)", "theta hat is at most the probability p of a given b."),
        (r"x \in \mathbb{R}", "x is in the real numbers."),
    ],
)
def test_it_is_said_in_words(latex, words):
    assert walk(latex).reading == words


def test_attention_from_the_inside_out():
    found = walk(ATTENTION, Context((Gloss("Q", "the queries"), Gloss("d_k", value=64))))
    assert [(to_unicode(step.latex), step.shape) for step in found.steps] == [
        ("QKᵀ", (2, 3)),
        ("(QKᵀ)/√dₖ", (2, 3)),
        ("softmax((QKᵀ)/√dₖ)", (2, 3)),
        ("softmax((QKᵀ)/√dₖ)V", (2, 2)),
    ]
    symbols = {symbol.latex: symbol for symbol in found.symbols}
    assert (symbols["Q"].meaning, symbols["Q"].shape) == ("the queries", (2, 4))
    assert (symbols["d_k"].paper_value, symbols["d_k"].length) == (64, 4)
    assert {"Aᵀ", "√", "softmax(z)", "AB"} <= {sign.sign for sign in found.notation}
    assert "return softmax(Q @ K.T / np.sqrt(d_k)) @ V" in found.code


def test_a_step_inside_a_sum_has_a_value_for_each_index():
    found = walk(r"s = \sum_i (x_i - 1)^2", lets={"x": [2, 4]})
    assert [(step.value, step.indices) for step in found.steps] == [
        ([1, 3], ("i",)),
        ([1, 9], ("i",)),
        (10, ()),
    ]
    assert "return np.sum((x - 1) ** 2)" in found.code


@pytest.mark.parametrize(
    ("latex", "assumed"),
    [
        (r"y = \sigma(x + 1)", "σ is taken to be the sigmoid"),
        (r"y = \log x", "natural logarithm"),
        (r"y = 2 \pi(a|s)", "without looking inside: π(a | s)"),
        (r"y = E/kT", "All of kT is taken to divide"),
    ],
)
def test_it_says_what_it_assumed(latex, assumed):
    assert any(assumed in line for line in walk(latex).assumptions)


def test_an_equation_without_latex_gets_no_words_and_no_value():
    found = walk_of(Outline(equations=(Equation("3", None, 4),)), 0)
    assert (found.reading, found.symbols, found.runs) == ("", (), False)
    assert found.reason.endswith("Equation 3, page 4, LaTeX: $ $")


@pytest.mark.parametrize(
    ("latex", "why"),
    [
        ("x" * (limits.MOST_CHARACTERS + 1), "longer than"),
        ("{" * 1000, "nested"),
        ("(" * 1000 + "x" + ")" * 1000, "nested"),
        ("|x" * 600 + "|" * 600, "."),
        ("y = " + "+".join("x" * 1000), "chains"),
        ("y = " + "-" * 2000 + "x", "."),
        ("y = " + r"\log " * 700 + "x", "."),
        ("y = " + r"\sum_i " * 500 + "x_i", "."),
        ("y = " + r"\nabla " * 500 + "x", "."),
        ("y = " + r"x \lor " * 500 + "x", "."),
        (
            "y = a_1 a_1"
            + "".join(f", a_{{{n}}} = a_{{{n + 1}}} a_{{{n + 1}}}" for n in range(1, 40)),
            "large",
        ),
    ],
    ids=range(11),
)
def test_what_is_past_a_limit_is_refused(latex, why):
    found = walk(latex)
    assert not found.runs and why in found.reason


def assert_sound(latex):
    found = walk(latex)
    json.dumps(asdict(found), allow_nan=False)
    assert found.runs != bool(found.reason)
    if found.runs:
        with np.errstate(all="ignore"):
            value = np.array(found.value).astype(complex)
            np.testing.assert_allclose(by_its_code(found), value, rtol=1e-6, atol=1e-9)
        names = (node.id for node in ast.walk(ast.parse(found.code)) if isinstance(node, ast.Name))
        assert not any(name.startswith("__") for name in names)


@settings(derandomize=True, deadline=None, max_examples=400, database=None)
@given(st.lists(st.sampled_from(PIECES) | st.text(max_size=2), max_size=14))
def test_any_tokens_give_a_walk(pieces):
    assert_sound("y = " + " ".join(pieces))


@settings(derandomize=True, deadline=None, max_examples=200, database=None)
@given(st.sampled_from(FORMULAS), st.integers(0, 120), st.integers(0, 6), st.sampled_from(PIECES))
def test_a_damaged_formula_gives_a_walk(formula, start, length, piece):
    latex = formula[0]
    assert_sound(f"{latex[:start]} {piece} {latex[start + length :]}")


def test_bars_around_nothing_have_no_value():
    assert not walk(r"y = \left|\right| x").runs
