"""The workspace as a whole: its order, its names, and the last step that joins the functions."""

import ast
import re

import numpy as np
import pytest

from paperread.model.outline import Equation, Outline, Quote, Section
from paperread.reproduce import starter
from paperread.reproduce.answer import worked_answer
from paperread.reproduce.runner import Job, run
from paperread.reproduce.tasks import core_tasks
from tests.reproduce.support import by_name

LOSS = r"L = \sum_i (y_i - p_i)^2 + \lambda \|\mathbf{w}\|^2"
PREDICTION = r"p_i = \mathbf{w}^\top \mathbf{x}_i"
OWN_CODE = """
def equation_1(y, p, lambda_, w):
    return ((y - p) ** 2).sum() + lambda_ * w @ w

def equation_2(w, x_i):
    return w @ x_i
"""


def outline_of(*formulas, **fields):
    return Outline(
        equations=tuple(Equation(f"{n}", f, 1) for n, f in enumerate(formulas, 1)), **fields
    )


def checked(outline, added, folder):
    tasks = core_tasks(outline)
    code = starter.from_outline(outline, tasks, "") + added
    exercises = {task.name: task.exercise for task in tasks if task.exercise}
    return code, run(Job(code, folder, tuple(task.name for task in tasks), exercises=exercises))


def data_in(code):
    """The toy data at the top of the last step."""
    function = next(n for n in ast.parse(code).body if getattr(n, "name", "") == "run_method")
    scope = {"np": np}
    lines = [node for node in function.body if isinstance(node, ast.Assign)]
    exec(compile(ast.Module(lines, []), "", "exec"), scope)
    return scope


def printed(text, label):
    line = next(line for line in text.splitlines() if line.strip().startswith(label))
    return [
        float(number) for number in re.findall(r"-?[\d.]+(?:e-?\d+)?", line.rpartition(": ")[2])
    ]


def output_of(outline, capsys):
    code = worked_answer(core_tasks(outline))
    exec(code, {"__name__": "__main__"})
    return data_in(code), capsys.readouterr().out


def test_an_equation_comes_after_those_that_feed_it_and_has_the_papers_name():
    tasks = core_tasks(outline_of(LOSS, PREDICTION, r"\mathrm{Gate}(x) = 2x"))
    assert [(task.name, task.function) for task in tasks] == [
        ("equation_2", "compute_p_i"),
        ("equation_1", "compute_L"),
        ("equation_3", "gate"),
    ]


def test_the_last_step_joins_the_readers_functions_with_the_idea_and_without(tmp_path):
    code, result = checked(outline_of(LOSS, PREDICTION), OWN_CODE, tmp_path)
    data = data_in(code)
    error = ((data["y"] - data["x_i"] @ data["w"]) ** 2).sum()
    penalty = data["lambda_"] * data["w"] @ data["w"]
    assert result.passed and penalty
    assert printed(result.method, "In full") == pytest.approx([error + penalty], rel=1e-3)
    assert printed(result.method, "With λ = 0") == pytest.approx([error], rel=1e-3)


@pytest.mark.parametrize("added", ["", OWN_CODE.replace("return w @ x_i", "return w @ x_i + 1")])
def test_it_does_not_run_on_functions_that_are_missing_or_wrong(tmp_path, added):
    _, result = checked(outline_of(LOSS, PREDICTION), added, tmp_path)
    assert (result.method, result.problems, result.passed) == (None, (), False)


def test_a_function_that_calls_a_wrong_one_by_the_papers_name_is_told_so(tmp_path):
    added = OWN_CODE.replace("return w @ x_i", "return 0").replace("w @ w", "compute_p_i(w, w)")
    _, result = checked(outline_of(LOSS, PREDICTION), added, tmp_path)
    assert "It uses equation_2" in by_name(result)["equation_1"].message


def test_a_failure_in_the_last_step_is_shown_with_its_line(tmp_path):
    added = OWN_CODE + "def run_method():\n    print(equation_2(1))\n"
    code, result = checked(outline_of(LOSS, PREDICTION), added, tmp_path)
    (problem,) = result.problems
    assert "TypeError" in problem.message and problem.line == code.count("\n")


def test_attention_runs_with_and_without_its_scale(capsys):
    data, text = output_of(outline_of(r"A(Q, K, V) = \mathrm{softmax}(QK^T / \sqrt{d_k})V"), capsys)
    powers = np.exp(data["Q"] @ data["K"].T)
    unscaled = powers / powers.sum(1, keepdims=True) @ data["V"]
    assert printed(text, "Without the division by √dₖ") == pytest.approx(unscaled.ravel(), rel=1e-3)


def test_an_upper_bound_chooses_otherwise_than_a_greedy_rule(capsys):
    lead = Quote("Play the machine j that maximizes", 1)
    bound = Equation("1", r"x_j + \sqrt{\frac{2 \ln n}{n_j}}", 1, lead=lead)
    data, text = output_of(Outline(equations=(bound,)), capsys)
    hopeful = data["x_j"] + np.sqrt(2 * np.log(data["n"]) / data["n_j"])
    choices = [int(line[-1]) for line in text.splitlines() if "the largest is number" in line]
    assert choices == [hopeful.argmax() + 1, data["x_j"].argmax() + 1]
    assert choices[0] != choices[1]


def test_an_update_is_repeated_and_a_shortcut_is_what_is_left_out(capsys):
    data, text = output_of(outline_of(r"a \leftarrow m a + (1 - m) b"), capsys)
    steps = [data["b"] + (data["a"] - data["b"]) * data["m"] ** n for n in range(6)]
    assert printed(text, "In full") == pytest.approx(steps, rel=1e-3)
    data, text = output_of(outline_of(r"\mathbf{y} = F(\mathbf{x}) + \mathbf{x}"), capsys)
    assert printed(text, "Without the term x") == list(data["F_x"])


def test_it_says_what_is_left_to_the_reader():
    outline = outline_of(r"y = \mathrm{MLP}(x) + x")
    code = starter.from_outline(outline, core_tasks(outline), "")
    assert "# Left to you: made-up numbers stand in for MLP(x)." in code


def test_the_chief_equation_is_held_even_if_it_does_not_run_and_a_supplement_is_not():
    sections = (
        Section("1", "Method", 1, 1),
        Section("2", "End", 1, 1, "conclusion"),
        Section("S1", "More", 1, 2),
    )
    equations = (
        Equation("1", "y = 2x", 1, section=0),
        Equation("2", r"L_{\text{SMILE}} = \int f(y) + y", 1, section=0),
        Equation("3", "z = 3x", 2, section=2),
    )
    tasks = core_tasks(
        Outline(abstract="We propose SMILE.", sections=sections, equations=equations)
    )
    assert [(task.name, bool(task.exercise)) for task in tasks] == [
        ("equation_1", True),
        ("equation_2", False),
    ]


def test_results_of_one_name_are_all_printed_and_an_exponent_is_left_out(capsys):
    formulas = ("a = 2 x", "a = 3 y", r"F = (1 - p)^\gamma \log p")
    outline = Outline(equations=tuple(Equation("", latex, 1) for latex in formulas))
    data, text = output_of(outline, capsys)
    results = [printed(line, "a") for line in text.splitlines() if line.startswith("a (")]
    assert results == [[2 * data["x"]], [3 * data["y"]]]
    assert printed(text, "With γ = 0") == pytest.approx([np.log(data["p"])], rel=1e-3)
