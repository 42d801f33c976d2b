"""The reader's code is checked against an algorithm box."""

import pytest

from paperread.reproduce import starter
from paperread.reproduce.box_exercise import box_hints
from paperread.reproduce.runner import Job, run
from paperread.reproduce.tasks import core_tasks, with_boxes
from tests.maths.boxes import ADAM, LARGEST, PERCEPTRON, paper_with
from tests.reproduce.support import by_name

MY_ADAM = """
def NAME(start, grads, beta_1, beta_2, alpha, epsilon):
    m = v = 0
    for t, g in enumerate(grads, 1):
        m = beta_1 * m + (1 - beta_1) * g
        v = beta_2 * v + (1 - beta_2) * g * g
        start -= alpha * m / (1 - beta_1**t) / (np.sqrt(v / (1 - beta_2**t)) + epsilon)
    return start
"""
MY_PERCEPTRON = """
def NAME(x, y, E, n):
    w, b = np.zeros(x.shape[1]), 0
    for i in list(range(n)) * E:
        if y[i] * (x[i] @ w + b) <= 0:
            w, b = w + y[i] * x[i], b + y[i]
    return [w, b]
"""
CASES = {
    "other_names": (ADAM, MY_ADAM, "right", "agrees with the algorithm"),
    "a_list": (PERCEPTRON, MY_PERCEPTRON, "right", "agrees"),
    "from_zero": (LARGEST, "def NAME(x):\n    return np.argmax(x * x)\n", "right", "agrees"),
    "no_epsilon": (ADAM, MY_ADAM.replace(" + epsilon", ""), "wrong", "leaves out the term ϵ"),
    "late": (ADAM, MY_ADAM.replace("beta_1**t", "beta_1"), "wrong", "right up to turn 1"),
    "no_bias": (PERCEPTRON, MY_PERCEPTRON.replace("b + y[i]", "b"), "wrong", "without line 6"),
    "no_test": (PERCEPTRON, MY_PERCEPTRON.replace("<= 0", "< 99"), "wrong", "`w`"),
    "one_result": (PERCEPTRON, MY_PERCEPTRON.replace("[w, b]", "w"), "wrong", "`return w, b`"),
    "arguments": (ADAM, "def NAME(theta):\n    return theta\n", "unchecked", "theta_0, gradient"),
}


def task_of(lines):
    outline = paper_with(lines)
    return with_boxes(core_tasks(outline), outline)[0]


@pytest.fixture(scope="module")
def verdicts(tmp_path_factory):
    code = "".join(case[1].replace("NAME", name) for name, case in CASES.items())
    boxes = {name: task_of(case[0]).box for name, case in CASES.items()}
    folder = tmp_path_factory.mktemp("boxes")
    return by_name(run(Job(f"import numpy as np\n{code}", folder, tuple(CASES), boxes=boxes)))


@pytest.mark.parametrize("name", CASES)
def test_fair_readings_pass_and_slips_are_named(verdicts, name):
    *_, status, says = CASES[name]
    assert verdicts[name].status == status and says in verdicts[name].message


def test_the_starter_says_what_to_take_and_to_return():
    code = starter.from_outline(paper_with(PERCEPTRON), [task_of(PERCEPTRON)], "A title")
    assert "# x: shape (3, 2), with x[i - 1] for each i" in code
    assert "# Return w (shape (2,)), b (one number)" in code
    assert "def algorithm_1(y, x, E, n):" in code


def test_a_box_in_words_keeps_its_empty_function():
    lines = "Train the network"
    code = starter.from_outline(paper_with(lines), [task_of(lines)], "A title")
    assert "def algorithm_1():" in code and 'EXAMPLES["algorithm_1"]' in code


def test_hints_give_the_lines_in_order():
    hints = box_hints(task_of(PERCEPTRON).box)
    assert [hint.split(",")[0] for hint in hints[:6]] == [f"Line {n}" for n in range(1, 7)]
    assert hints[-1] == "The result:\n    return w, b"
