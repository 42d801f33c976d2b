"""The third pass without a kit: what there is to write, and the check against the equation."""

import ast
import builtins
import json
import sys

import pytest

from paperread.maths import walk
from paperread.model.outline import (
    Algorithm,
    Equation,
    Outline,
    Quote,
    Section,
    Table,
    TablePart,
    Value,
)
from paperread.reproduce import starter
from paperread.reproduce.answer import worked_answer
from paperread.reproduce.child.equations import AGREES, compare
from paperread.reproduce.child.reader import ReaderCode
from paperread.reproduce.exercise import exercises_of
from paperread.reproduce.runner import Job, run
from paperread.reproduce.tasks import Task, core_tasks
from tests.maths.formulas import FORMULAS
from tests.reproduce.support import by_name

ATTENTION = r"A(Q, K, V) = \mathrm{softmax}(QK^T / \sqrt{d_k})V"
SOFTMAX = "def softmax(x, axis=-1):\n    return np.exp(x) / np.exp(x).sum(axis, keepdims=True)\n"
SCORES = "Q @ K.T / K.shape[1] ** 0.5"
MEAN_SQUARE = r"L = \frac{1}{n} \sum_{i=1}^n (y_i - x_i)^2"
VOTE = r"g = \mathbb{1}[|\{j : z_j = 1\}| \geq \gamma]"
CLIPPED = r"L = \min(r A, \mathrm{clip}(r, 1 - \epsilon, 1 + \epsilon) A)"
NEIGHBOURS = r"s = \sum_i \sum_{j \in N(i)} h_j"
PICK = r"L = -\log \frac{e^{z_y}}{\sum_j e^{z_j}}"


def exercise(latex):
    return exercises_of(Outline(equations=(Equation("1", latex, 1),)), 0)[0]


@pytest.fixture
def judge(monkeypatch):
    for owner, name in ((sys, "stdout"), (sys, "stderr"), (builtins, "input")):
        monkeypatch.setattr(owner, name, getattr(owner, name))

    def verdict(latex, code):
        reader = ReaderCode(code)
        assert not list(reader.load())
        return compare("f", reader, exercise(latex)).verdict

    return verdict


def function(arguments, body):
    return f"import numpy as np\n{SOFTMAX}def f({arguments}):\n    return {body}\n"


def assert_its_answer_passes(judge, latex):
    verdict = judge(
        latex, worked_answer([Task("f", "", (Equation("1", latex, 1),), 1, exercise(latex))])
    )
    assert (verdict.status, verdict.message) == ("right", AGREES), latex


@pytest.mark.parametrize("latex", [latex for latex, _, _ in FORMULAS])
def test_the_worked_answer_passes(judge, latex):
    assert_its_answer_passes(judge, latex)


def test_the_worked_answers_of_the_corpus_pass(judge, shared):
    for case in json.loads((shared / "maths" / "equations.json").read_bytes()):
        if case["value"] is not None and walk(case["latex"]).runs:
            assert_its_answer_passes(judge, case["latex"])


@pytest.mark.parametrize(
    ("latex", "arguments", "body"),
    [
        (ATTENTION, "Q, K, V", f"np.einsum('ij,jk', softmax({SCORES}), V)"),
        (ATTENTION, "V, Q, K, d_k", "softmax(Q @ K.T / np.sqrt(d_k)) @ V"),
        (ATTENTION, "q, k, v, mask=None", "softmax(q @ k.T / q.shape[1] ** 0.5) @ v"),
        (MEAN_SQUARE, "y, x, n", "sum((y[i] - x[i]) ** 2 for i in range(n)) / n"),
        (MEAN_SQUARE, "y, x", "np.mean((y - x) ** 2, keepdims=True)"),
        (PICK, "z, y", "-np.log(softmax(z)[y])"),
        (PICK, "z, y", "-np.log(softmax(z)[y - 1])"),
        (r"H = -\sum_i p_i \log p_i", "p", "-p @ np.log2(p)"),
        (r"k = \arg\max_i s_i", "s", "np.argmax(s)"),
        (r"G = \sum_t \gamma^t r_t", "gamma, r", "gamma ** np.arange(len(r)) @ r"),
        (r"H = -\sum_i p_i \log p_i", "p", "-p @ np.log(p + 1e-8)"),
        (r"d = \Theta^{-1}(x) \mathbf{v}", "Theta_x, v", "np.linalg.solve(Theta_x, v)"),
        (r"B = \int_0^t a s^2 \, ds", "a, t", "a * t**3 / 3"),
        (r"b = \arg\min_{b \in \mathbb{R}} \sum_i (r_i - b)^2", "r", "r.mean()"),
        (NEIGHBOURS, "h, N", "h @ N.sum(0)"),
        (CLIPPED, "q, adv, eps=0.2", "min(q * adv, np.clip(q, 1 - eps, 1 + eps) * adv)"),
        (r"m = y w, y \in \{\pm 1\}", "y, w", "w if y > 0 else -w"),
        (r"z = (r_k - \mu_k) / \sigma_k", "mu, sigma, r", "(r - mu) / sigma"),
        (r"e = y - 2 \hat{y}", "y_pred, y_true", "y_true - 2 * y_pred"),
    ],
)
def test_any_fair_reading_passes(judge, latex, arguments, body):
    assert judge(latex, function(arguments, body)).status == "right"


@pytest.mark.parametrize(
    ("latex", "arguments", "body", "says"),
    [
        (r"w = \sum_i \mathbb{1}[z_i < b]", "z, b", "np.sum(z <= b)", "both sides are equal"),
        (r"s = \sum_{(i,j) \in R} a_{ij}", "a, R", "np.sum(a.T * R)", "wrong axis"),
        (r"m = y w, y \in \{-1, +1\}", "y, w", "abs(y) * w", "leaves out"),
        (r"s = \sum_{i=1}^n w_i x_i", "w, x", "w[-1] * x[-1]", "only the last term"),
        (r"a_{ij} = \frac{e^{s_{ij}}}{\sum_k e^{s_{ik}}}", "s", "softmax(s, 0)", "wrong axis"),
        (r"q = \lfloor 3 x \rfloor", "x", "int(3 * x)", "towards 0"),
        (ATTENTION, "Q, K, V", "softmax(Q @ K.T) @ V", "leaves out the division by √dₖ"),
        (ATTENTION, "Q, K, V", "softmax(Q @ K.T / K.shape[1]) @ V", "leaves out the square root"),
        (ATTENTION, "Q, K, V", f"softmax({SCORES}, 0) @ V", "wrong axis"),
        (ATTENTION, "Q, K, V", f"(softmax({SCORES}) @ V).T", "transpose of what"),
        (ATTENTION, "Q, K, V", f"softmax({SCORES})", "leaves out the product with V"),
        (ATTENTION, "Q, K, V", SCORES, "gets as far as QKᵀ/√dₖ"),
        (ATTENTION, "Q, K, V", "Q @ K", "Print the .shape"),
        (ATTENTION, "Q, K, V", "np.zeros((len(Q), V.shape[1]))", "should be"),
        (MEAN_SQUARE, "y, x", "np.sum((y - x) ** 2)", "leaves out the factor 1/n"),
        (MEAN_SQUARE, "y, x", "np.mean((y + x) ** 2)", "adds where the equation subtracts"),
        (MEAN_SQUARE, "y, x", "np.mean((y - x) ** 2) / 2", "always 0.5 times"),
        (r"y = \max(0, x)", "x", "x", "leaves out the max"),
        (VOTE, "count, gamma", "1", "the same whatever its inputs are"),
        (VOTE, "count, gamma", "count > gamma", "where both sides are equal"),
        (VOTE, "count, gamma", "count <= gamma", "goes the wrong way"),
        (CLIPPED, "r, A, epsilon", "min(r * A, min(r, 1 + epsilon) * A)", "not clip from below"),
        (
            CLIPPED,
            "r, A, epsilon",
            "np.clip(r, 1 - epsilon, 1 + epsilon) * A",
            "leaves out the min",
        ),
        (r"y = \max(0, x - 15) + x", "x", "x", "the term max(0, x − 15)"),
        (r"y = m a + (1 - m) b", "m, a, b", "(1 - m) * a + m * b", "the wrong way round"),
        (
            r"y = \frac{g}{\sqrt{v} + \epsilon}",
            "g, v, epsilon",
            "g / np.sqrt(v + epsilon)",
            "ϵ inside √v",
        ),
        (r"y = \frac{a + b}{c}", "a, b, c", "a + b / c", "a outside"),
        (r"y = \log \sum_i e^{x_i}", "x", "x.sum()", "to each term"),
        (r"y_i = \sum_j x_{ij}", "x", "x.sum(0)", "wrong axis of x"),
        (r"L = -\sum_i p_i \log q_i", "p, q", "p @ np.log(q)", "wrong sign"),
        (
            r"p = \frac{e^{a / \tau}}{e^{a / \tau} + e^{b / \tau}}",
            "a, tau, b",
            "1 / (1 + np.exp(b - a))",
            "τ",
        ),
        (NEIGHBOURS, "h, N", "h.sum() * len(N)", "terms that the equation leaves out"),
        ("y = 2x", "x", "None", "`return` missing"),
    ],
)
def test_it_says_where_the_two_part(judge, latex, arguments, body, says):
    verdict = judge(latex, function(arguments, body))
    assert verdict.status == "wrong" and says in verdict.message


def test_the_axes_of_a_trial_differ_in_length():
    sampler = exercise(ATTENTION).solution.sampler
    for seed in range(5):
        assert len({n for value in sampler.trial(seed).values() for n in value.shape}) == 4


def test_hints_go_from_the_inside_out():
    first, *_, last = hints = exercise(ATTENTION).hints()
    assert len(hints) == 4 and first.startswith("First work out QKᵀ.")
    assert first.endswith("\n    Q @ K.T") and "@" not in last


def test_code_is_not_called_right_where_no_input_reaches_a_case(judge):
    verdict = judge(r"y = \mathbb{1}[x > 10^{9}] + x", function("x", "x"))
    assert verdict.status == "unchecked" and "reach every case" in verdict.message


def test_a_stub_says_what_each_argument_holds():
    arguments, result = exercise(r"y_i = \sum_j p_j f(x_j) c_{ij}").signature()
    assert [argument.shape for argument in arguments] == [
        "shape (n,), its first axis picks one pⱼ, adding up to 1",
        "shape (n,), its first axis picks one f(xⱼ), already worked out, and not a function",
        "shape (m, n), its first 2 axes pick one cᵢⱼ",
    ]
    assert result == "shape (m,), with an axis for i"


def test_only_the_method_is_to_be_written():
    titles = ["Preliminaries", "Our layer", "Gating", "Complexity analysis", "Experiments"]
    levels, roles = (1, 1, 2, 2, 1), ("body",) * 4 + ("results",)
    sections = tuple(
        Section("", *found[:2], 1, found[2]) for found in zip(titles, levels, roles, strict=True)
    )
    equations = [Equation(str(n + 1), "y = Wx + b", 1, section=n) for n in range(5)]
    equations.append(Equation("6", "y = a/b", 1, lead=Quote("Our metric is", 1), section=2))
    equations.append(Equation("7", r"u = 2x \\ v = 3x \\ w = u + 1", 1, section=2))
    box = Algorithm("1", "Training", 2, lines=("for each x do", "  y ← 2x"), section=2)
    outline = Outline(sections=sections, equations=tuple(equations), algorithms=(box,))
    tasks = core_tasks(outline)
    names = ["equation_2", "equation_3", "equation_7", "equation_7_part_3", "algorithm_1"]
    assert [task.name for task in tasks] == names
    code = starter.from_outline(outline, tasks, "")
    assert "#     y ← 2x\n" in code and "def equation_2(W, x, b):" in code
    assert "# W: shape (n, m)\n# x: shape (m,)\n# b: shape (n,)\n# Return shape (n,).\n" in code


def test_a_paper_without_equations_has_its_set_up_and_tables(tmp_path):
    rows = ("Model", "A", "B"), ("Old\nprint(1)", "1.5", "9.0"), ("Mid", "2.0 ± 0.1", "7.5")
    rows += ("Ours", "4.0 (+2.0)", "8.5"), ("On another task",) * 3, ("Ours", "9.0", "1.0")
    part = TablePart("", rows[:1], (1, 2, 3, 4, 5), ("", "", "", *["On another task"] * 2), 3, (4,))
    table = Table("2", "Results", 5, rows=rows, header_rows=1, parts=(part,))
    value = Value("L", "12", 12, Quote("We use L = 12 layers.", 3))
    outline = Outline(tables=(table,), values=(value,))
    code = starter.from_outline(outline, core_tasks(outline), "")
    assert not any(isinstance(node, ast.Call) for node in ast.walk(ast.parse(code)))
    assert "L = 12" in code and "def set_up():" in code and '"value": [2.0, 0.5]' in code
    code += "def table_2(scores, lower_is_better):\n"
    code += "    return np.diff(np.sort(scores, axis=0), axis=0)[-1]\n"
    assert run(Job(code, tmp_path, ("set_up", "table_2"))).passed


def test_a_file_with_examples_of_its_own_goes_on_working(tmp_path):
    code = (
        "def equation_1(x, W):\n    return float(W * x)\n"
        "def equation_2(x):\n    return x\n"
        "def equation_3(x):\n    raise NotImplementedError\n"
        'EXAMPLES = {"equation_1": [{"inputs": {"x": 2, "W": 3}, "value": 6}], "equation_3": [],\n'
        '    "equation_2": [{"inputs": {"x": 0}, "value": 0}]}\n'
    )
    formulas = ("y = Wx", "y = 2x", "y = 3x", "y = 4x")
    exercises = {f"equation_{n}": exercise(latex) for n, latex in enumerate(formulas, 1)}
    verdicts = by_name(run(Job(code, tmp_path, tuple(exercises), exercises=exercises)))
    assert {name: (verdict.status, verdict.has_check) for name, verdict in verdicts.items()} == {
        "equation_1": ("right", True),
        "equation_2": ("wrong", True),
        "equation_3": ("not_started", False),
    }


def test_code_for_the_other_reading_of_a_guess_is_told_so(judge):
    latex = r"U = \sum_{t=0}^T \delta^t u_t"
    verdict = judge(latex, function("delta, u", "delta @ u"))
    assert verdict.status != "right"
    assert "agrees with the other reading" in verdict.message and "--is label" in verdict.advised


def test_code_for_another_shape_than_was_guessed_is_told_so(judge):
    verdict = judge(r"y = \mathbf{x} + b", function("x, b", "x + float(b)"))
    assert verdict.status != "right" and "explain b --is number" in verdict.advised


def test_looking_for_the_mistake_is_not_counted_as_the_readers_time(tmp_path):
    pairs = exercise(r"y = w_0 + \sum_{i=1}^n \sum_{j=i+1}^n a_{ij} b_i c_j x_i x_j")
    code = function(", ".join(pairs.names.values()), "w_0 + x @ x")
    checked = run(Job(code, tmp_path, ("f",), time_limit=0.3, exercises={"f": pairs}))
    assert [(verdict.status, verdict.stopped) for verdict in checked.verdicts] == [("wrong", False)]


def test_an_equation_that_is_constant_but_for_rounding_checks_nothing(judge):
    verdict = judge(r"v = \frac{a (b / a)}{b}", function("a, b", "1.0"))
    assert verdict.status == "unchecked"
