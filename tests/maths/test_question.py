"""A worked example's question, and the numbers that a reader is shown and types."""

import numpy as np
import pytest

from paperread.maths import figure, mark, read_number, walk
from paperread.model.walk import WalkQuestion
from tests.maths.formulas import FORMULAS


def outcomes(question, *answers):
    return {mark(question, answer).outcome for answer in answers}


@pytest.mark.parametrize(
    ("number", "spellings"),
    [
        (5.24e-7, ["5.24e-07", "5.24E-7", "5.24 × 10^-7", "5.24*10**-7", "5.24x10^(-7)"]),
        (5.24e-7, ["5.24·10⁻⁷", "5.24 * 10^{−7}", "≈ 5,24e-7", "0.000000524"]),
        (-1, ["(-1)", "−1", " - 1 ", "[-1]", "= -1.", "-(1)", "(-2)/2", "-10^0"]),
        (100_000, ["100,000", "100 000", "100_000", "100,000.0", "10^5", "1e5"]),
        (0.125, ["0,125", ".125", "1/8", "1 / 8", "125/1,000"]),
        (1.5, ["1,5", "1,50", "3/2"]),
        (1_234_567.5, ["1,234,567.5"]),
    ],
)
def test_a_number_is_read_however_it_is_written(number, spellings):
    assert [read_number(spelling) for spelling in spellings] == [number] * len(spellings)


@pytest.mark.parametrize(
    "typed", ["", "one", "nan", "1e999", "1/0", "-5 or 5", "2(3)", "1 2", "1,2,3", "1.000,5", "2³"]
)
def test_what_is_not_one_number_is_not_guessed_at(typed):
    assert read_number(typed) is None


def test_a_short_number_is_never_rounded():
    numbers = [0.9999, 0.03125, 1 / 3, 1.18585e-5, 4000.0, 123.456789]
    assert list(map(figure, numbers)) == [
        "0.9999",
        "0.03125",
        "0.333",
        "1.19e-05",
        "4000",
        "123.46",
    ]


def test_the_question_comes_with_its_working():
    question = walk("y = Wx + b", lets={"W": [[1, -2], [0, 1]], "x": [3, 4], "b": [1, 1]}).question
    assert question.text == "With these numbers, what is the first entry of Wx?"
    assert (question.working, question.step) == ("1 × 3 + (-2) × 4 = -5", 0)
    assert outcomes(question, " −5.0 ", "-10/2", "(-5)") == {"right"}
    assert outcomes(question, "5", "-5.04") == {"wrong"}
    assert outcomes(question, "", "1/0", "nan", "-5 or 5") == {"unreadable"}


def test_what_follows_from_the_numbers_as_shown_is_right():
    question = walk(r"y = \sqrt{a} - \sqrt{b}", lets={"a": 2.01, "b": 2}).question
    assert question.working == "1.42 − 1.41 = 0.01, or 0.00353 before the numbers were rounded"
    assert outcomes(question, "0.01", "0.00353", "0.0035") == {"right"}
    assert outcomes(question, "0", "0.004", "0.02") == {"wrong"}


def test_a_tiny_answer_is_not_zero_and_noise_is():
    tiny = walk("y = a b", lets={"a": 2e-6, "b": 3e-6}).question
    assert (outcomes(tiny, "6e-12"), outcomes(tiny, "0", "6e-10")) == ({"right"}, {"wrong"})
    noise = walk("y = a + b - c", lets={"a": 0.1, "b": 0.2, "c": 0.3}).question
    assert outcomes(noise, "0") == {"right"} and noise.working.endswith(" = 0")


def test_a_whole_answer_is_not_missed_by_one():
    question = walk("y = a + b", lets={"a": 100, "b": 1}).question
    assert (outcomes(question, "101"), outcomes(question, "100", "102")) == ({"right"}, {"wrong"})


@pytest.mark.parametrize(
    ("shape", "right", "wrong"),
    [
        ((2, 3), ["2x3", "2 by 3", "[2, 3]"], "3 × 2"),
        ((3,), ["(3, 1)", "(3,)", "a vector of 3"], "1"),
        ((), ["1", "one number", "()"], "2"),
    ],
)
def test_a_shape_is_marked(shape, right, wrong):
    question = WalkQuestion("", "shape", shape, "", 0)
    assert (outcomes(question, *right), outcomes(question, wrong)) == ({"right"}, {"wrong"})
    assert outcomes(question, "", "2.3", "-3", "not a number") == {"unreadable"}


def test_every_question_is_answered_by_its_step_and_by_its_working():
    for latex, _, _ in FORMULAS[::3]:
        found = walk(latex)
        question, step = found.question, found.steps[found.question.step]
        if question.kind == "trend":
            continue
        if question.kind == "shape":
            assert outcomes(question, f"{step.shape or 1}") == {"right"}, latex
            continue
        sum_ = question.working.partition(" = ")[0]
        for sign, python in {"×": "*", "÷": "/", "−": "-", "to the power": "**"}.items():
            sum_ = sum_.replace(sign, python)
        by_hand = eval(sum_, {"__builtins__": {}})
        assert outcomes(question, figure(np.ravel(step.value)[0]), f"{by_hand}") == {"right"}, latex
