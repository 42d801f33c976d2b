"""The value of a formula, and that its NumPy gives the same."""

import json

import numpy as np
import pytest

from paperread.errors import UsageError
from paperread.maths.notation.context import Context, Gloss
from paperread.maths.walking import walk
from tests.maths.formulas import FORMULAS, NEED_VALUES


def plain(inputs):
    return {name: np.asarray(value).tolist() for name, value in inputs.items()}


def by_its_code(found):
    names = {}
    exec(found.code, names)
    function = list(names.values())[-1]
    return function(
        *(np.real_if_close(np.array(given.value).astype(complex)) for given in found.inputs)
    )


def assert_value(found, expected):
    assert found.runs, found.reason
    for value in (found.value, by_its_code(found), found.steps[-1].value):
        assert np.shape(value) == np.shape(expected)
        np.testing.assert_allclose(value, expected, atol=1e-12)


@pytest.mark.parametrize(("latex", "inputs", "expected"), FORMULAS)
def test_a_formula_has_its_value_and_runs_on_made_up_inputs_too(latex, inputs, expected):
    assert_value(walk(latex, lets=plain(inputs)), expected)
    example = walk(latex)
    again = walk(latex, lets={given.latex: given.value for given in example.inputs})
    assert_value(again, example.value)


@pytest.mark.parametrize(("latex", "inputs", "expected"), NEED_VALUES)
def test_some_have_a_value_only_once_their_inputs_are_given(latex, inputs, expected):
    assert_value(walk(latex, lets=plain(inputs)), expected)
    assert not walk(latex).runs


def test_the_formulas_of_the_corpus(shared):
    for case in json.loads((shared / "maths" / "equations.json").read_bytes()):
        found = walk(case["latex"], lets=case["inputs"])
        if case["value"] is None:
            assert found.value is None and found.reason and found.reading
        else:
            assert_value(found, case["value"])


@pytest.mark.parametrize(
    ("latex", "why"),
    [
        (r"\|x + y\| \le \|x\| + \|y\|", "bound"),
        (r"S = \{x \mid x > 0\}", "set"),
        (r"z \sim \mathcal{N}(0, I)", "drawn at random"),
        (r"\theta^* = \arg\min_\theta \sum_i \ell(f_\theta(x_i), y_i)", "optimisation"),
        (r"m = \int x p(x) dx", "integral"),
        (r"x = \frac{-b \pm \sqrt{d}}{2a}", "±"),
        (r"R = O(\sqrt{T})", "order of growth"),
        (r"G_{\mu\nu} = R_{\mu\nu} - \frac12 R g_{\mu\nu}", "tensor"),
        (r"\frac{\partial u}{\partial t} = \alpha \nabla^2 u", "condition"),
        (r"y = \mathrm{MLP}(x)", "does not spell out"),
        (r"s = LLM_{pick}(a, b)", "does not spell out"),
        (r"K = \operatorname{Top-}K_{e \in E}(s(e))", "does not spell out"),
        (r"\texttt{<begin>} f_1 \texttt{<end>} f_2", "nothing to work out"),
        (r"X = [x_1, \dots, x_n]", "nothing to work out"),
        (r"t = \mathrm{sort}(s)[:5]", "gives no number"),
        (r"y = (x + 1", "do not pair"),
        (r"s = \sum_{n=0}^\infty \frac{x^n}{n!}", "without end"),
        (r"H = \mathcal{A} \otimes \mathcal{B}", "spaces"),
    ],
)
def test_what_has_no_value_gets_its_words_and_a_reason(latex, why):
    found = walk(latex)
    assert found.value is None and not found.runs and found.code is None
    assert why in found.reason and found.reading


@pytest.mark.parametrize(
    ("latex", "lets", "why"),
    [
        ("y = Wx", {"W": [[1, 2]], "x": [1, 2, 3]}, "do not fit (2 against 3)"),
        ("y = a + b", {"a": [1], "b": [1, 2]}, "do not fit"),
        (r"s = \sum_i a_i b_i", {"a": [1, 2], "b": [1, 2, 3]}, "has 3 entries"),
        (r"y = \log x", {"x": 0}, "not a finite number"),
        ("B = A^{-1}", {"A": [[1, 2], [2, 4]]}, "does not exist"),
        (r"y = \sum_{i=1}^n x_i", {"x": [1, 2], "n": 3}, "past the last entry"),
        (r"y = \sum_{i=1}^n i", {"n": 10**9}, "operations"),
        (r"y = \begin{cases} 1 & x > 0 \end{cases}", {"x": -1}, "not a finite number"),
        ("y_i = A_{ij} x_j", {"A": [[1, 2], [3, 4]], "x": [1, 2]}, "neither summed over"),
    ],
)
def test_inputs_that_do_not_suit_give_no_number(latex, lets, why):
    found = walk(latex, lets=lets)
    assert found.value is None and why in found.reason


@pytest.mark.parametrize(
    "value", ["two", [], [[1], [1, 2]], None, {"a": 1}, float("inf"), [0] * 10_001, 10**400]
)
def test_a_value_must_be_numbers(value):
    with pytest.raises(UsageError, match="The value of x"):
        walk("y = 2x", lets={"x": value})


def test_a_name_that_is_no_input_is_an_error_that_lists_them():
    with pytest.raises(UsageError, match=r"z is not an input.*: a, x\."):
        walk("y = ax", lets={"z": 1})


def test_terms_over_different_sets_are_different_inputs():
    found = walk(r"W = \mathbb{E}_{x \sim P}[f(x)] - \mathbb{E}_{x \sim Q}[f(x)]")
    first, second = (np.mean(given.value) for given in found.inputs)
    assert found.value == pytest.approx(first - second)


def test_a_definition_and_a_meaning_come_from_the_text_nearby():
    context = Context(
        (Gloss(r"\sigma", "ReLU"),),
        (r"\mathcal{F} = W_2 \sigma(W_1 \mathbf{x})", "k = 1"),
        beside="Here ℱ = W₂σ(W₁x).",
    )
    lets = {"W_1": [[1, 0], [0, -1]], "W_2": [[2, 0], [0, 2]], "x": [3, 4]}
    found = walk(r"\mathbf{y} = \mathcal{F}(\mathbf{x}, \{W_i\}) + \mathbf{x}", context, lets)
    assert_value(found, [9, 4])
    assert any("from the text nearby" in line for line in found.assumptions)


def test_shapes_and_values_come_from_the_paper():
    glosses = (Gloss("a", "the gain", 0.25), Gloss("u", "the input vector"))
    found = walk("y = a M u / d", Context(glosses, (r"M \in \mathbb{R}^{2 \times d}",)))
    inputs = {given.latex: given for given in found.inputs}
    assert list(inputs) == ["a", "M", "u"]
    assert (inputs["a"].value, inputs["a"].origin, inputs["M"].shape[0]) == (0.25, "paper", 2)
    product = np.array(inputs["M"].value) @ inputs["u"].value
    assert_value(found, 0.25 * product / len(inputs["u"].value))


def test_a_function_comes_from_another_equation():
    context = Context(defining=(r"\mathrm{Gate}(a, b) = a - 2b",))
    assert_value(walk(r"y = 3 \mathrm{Gate}(x + 1, z)", context, {"x": 4, "z": 1}), 9)


def test_another_part_of_a_display():
    latex = r"\begin{aligned} u &= 2x \\ v &= u + 1 \end{aligned}"
    assert [walk(latex, lets={"x": 3}, part=part).value for part in (1, 2)] == [6, 7]
    with pytest.raises(UsageError, match="2 parts"):
        walk(latex, part=3)
