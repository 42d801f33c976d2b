"""An algorithm box is stepped through as it is printed, or declined at a line."""

import math
import time

import numpy as np
import pytest

from paperread.maths import box_function, with_imports
from paperread.reproduce.boxes import box_of, stepped_through
from tests.maths.boxes import ADAM, LARGEST, PERCEPTRON, paper_with


def adam(theta_0, gradient, beta_1, beta_2, alpha, epsilon, turns):
    theta, m, v = theta_0, 0, 0
    for t, g in enumerate(gradient, 1):
        m, v = beta_1 * m + (1 - beta_1) * g, beta_2 * v + (1 - beta_2) * g * g
        theta = theta - alpha * m / (1 - beta_1**t) / (np.sqrt(v / (1 - beta_2**t)) + epsilon)
    return [theta]


def perceptron(x, y, E, n):
    w = np.zeros(x.shape[1] + 1)
    for row, label in [*zip(np.c_[x, np.ones(n)], y, strict=True)] * E:
        w += label * row * (label * row @ w <= 0)
    return w[:-1], w[-1]


def sparse_sums(x, T, d):
    return [np.sum(np.sign(x) * np.sum(x, axis=1, keepdims=True), axis=0)]


def noised(x_T, z, alpha, T):
    for t in reversed(range(T)):
        x_T = alpha[t] * x_T + z[t]
    return [x_T]


BOXES = {
    "adam": (ADAM, adam),
    "perceptron": (PERCEPTRON, perceptron),
    "position": (LARGEST, lambda x, count: [np.argmax(abs(x)) + 1]),
    "euclid": (
        r"""
        1: procedure $\mathrm{Euclid}(a, b)$
        2:   while $b \neq 0$ do
        3:     $(a, b) \gets (b, a \bmod b)$
        4:   end while
        5:   return $a$
        6: end procedure
        """,
        lambda a, b: [math.gcd(a, b)],
    ),
    "entries without a loop": (
        r"""
        Ensure: $\{y_i\}$
        $\mu \gets \frac{1}{m} \sum_{i=1}^m x_i$
        $\sigma^2 \gets \frac{1}{m} \sum_{i=1}^m (x_i - \mu)^2$
        $y_i \gets \gamma \frac{x_i - \mu}{\sqrt{\sigma^2 + \epsilon}}$
        """,
        lambda x, m, gamma, epsilon: [gamma * (x - x.mean()) / np.sqrt(x.var() + epsilon)],
    ),
    "time above, from 0": (
        r"""
        Input: matrix $A$, vector $v^{(0)}$
        for $k = 0, 1, \ldots, K - 1$ do
          $w = A v^{(k)}$; $v^{(k+1)} = w / \|w\|$
        return $v^{(K)}$
        """,
        lambda A, v_0, K: [(w := np.linalg.matrix_power(A, K) @ v_0) / np.linalg.norm(w)],
    ),
    "conjugate gradients": (
        r"""
        Require: symmetric positive definite matrix $A$, vector $b$
          $x_0 := 0$, $r_0 := b$, $p_0 := r_0$
          for $k = 0$ to 1 do
            $\alpha_k := \frac{r_k^\top r_k}{p_k^\top A p_k}$
            $x_{k+1} := x_k + \alpha_k p_k$
            $r_{k+1} := r_k - \alpha_k A p_k$
            $p_{k+1} := r_{k+1} + \frac{r_{k+1}^\top r_{k+1}}{r_k^\top r_k} p_k$
          end for
          return $x_2$
        """,
        lambda A, b: [np.linalg.solve(A, b)],
    ),
    "else if": (
        r"""
        $s \gets 0$
        for $i \in \{1, \ldots, n\}$ do
          if $x_i > 1$ then
            $s \gets s + 1$
          else if $x_i < -1$ then
            $s \gets s - 1$
          else
            $s \gets s + x_i$
          end if
        end for
        Output: $s$
        """,
        lambda x, n: [np.clip(x, -1, 1).sum()],
    ),
    "until": (
        r"""
        Input: $a > 0$
        $x \gets a$
        repeat
          $y \gets x$
          $x \gets (x + a / x) / 2$
        until $|x - y| < 10^{-9}$
        return $x$
        """,
        lambda a: [math.sqrt(a)],
    ),
    "a set of entries": (
        r"""
        ($\forall i \in \{1, \ldots, d\}$), initialize $z_i = 0$
        for $t = 1$ to $T$ do
          Receive $\mathbf{x}_t$ and let $I = \{i \mid x_i \neq 0\}$
          $s = \mathrm{sum}(\mathbf{x}_t)$
          for all $i \in I$ do
            $z_i \gets z_i + s x_i / |x_i|$
        """,
        sparse_sums,
    ),
    "downwards, with noise": (
        r"""
        $\mathbf{x}_T \sim \mathcal{N}(0, I)$
        for $t = T, \ldots, 1$ do
          Sample $\mathbf{z} \sim \mathcal{N}(0, I)$
          $\mathbf{x}_{t-1} = \alpha_t \mathbf{x}_t + \mathbf{z}$
        return $\mathbf{x}_0$
        """,
        noised,
    ),
    "a time that is never set": (
        "while not converged do\n  $s_t = s_{t-1} + t$",
        lambda s_0, turns: [s_0 + 6],
    ),
    "a range with a comma": (
        "$s = 0$\nfor $j \\gets 1, n$ do\n  $s = s + j x_j$",
        lambda x, n: [x @ [1, 2, 3]],
    ),
    "a change as one name": (
        r"""
        for each iteration do
          $\Delta\theta \gets -\eta \nabla L(\theta)$
          $\theta \gets \theta + \Delta\theta$
        """,
        lambda theta, gradient, eta, turns: [theta - eta * gradient.sum(axis=0)],
    ),
}


def steps(lines, caption="Steps."):
    outline = paper_with(lines, caption)
    return stepped_through(outline, outline.algorithms[0])


@pytest.mark.parametrize(("lines", "expected"), BOXES.values(), ids=BOXES)
def test_the_run_and_the_written_code_give_the_known_result(lines, expected):
    outline = paper_with(lines)
    box, names = box_of(outline, outline.algorithms[0]), {}
    helpers, function = box_function(box, "written")
    exec(with_imports([*helpers, function]), names)
    for inputs, run in (box.example, *box.trials(4)):
        arguments = {
            name: int(inputs[v]) if box.sources[v].domain == "whole" else inputs[v]
            for v, name in box.arguments.items()
        }
        written = names["written"](**arguments)
        results = zip(run.result, written if run.result[1:] else [written], strict=True)
        for (ours, coded), wanted in zip(results, expected(**arguments), strict=True):
            assert ours == pytest.approx(wanted) and coded == pytest.approx(wanted)


def test_the_table_has_the_papers_values_and_a_row_for_each_turn():
    found = steps(ADAM, r"Defaults are $\beta_1 = 0.9$ and $\epsilon = 10^{-8}$.")
    inputs = {each.name: (each.value, each.origin) for each in found.inputs}
    assert inputs["β₁"] == (0.9, "from the paper") and inputs["ϵ"] == (1e-8, "from the paper")
    gradients, origin = inputs["∇_θ fₜ(θₜ₋₁)"]
    assert origin == "made up, one for each turn"
    assert [row.turn for row in found.rows] == ["start", "turn 1", "turn 2", "turn 3"]
    first = dict(zip(found.columns, found.rows[1].values, strict=True))
    assert first["mₜ"] == pytest.approx(np.multiply(gradients[0], 0.1))
    assert any("not converged" in each for each in found.assumptions)


def test_made_up_inputs_obey_the_box_and_take_each_branch():
    found = steps(PERCEPTRON)
    assert set(next(each.value for each in found.inputs if each.name == "y")) <= {-1, 1}
    assert {row.cells[0] for row in found.rows[1:]} == {"yes", "no"}


def test_a_result_in_words_is_left_out_and_said_to_be():
    found = steps("for $t = 1$ to $T$ do\n  $x_{t+1} = x_t / 2$\nreturn the best $x_t$")
    assert not found.reason and found.assumptions[0].startswith("Left out")


LOOP = "for $t = 1$ to $T$ do\n  $x \\gets x + 1$\n  "


@pytest.mark.parametrize(
    ("lines", "says"),
    [
        (LOOP + "Project $x$ onto the ball", "Project x onto the ball"),
        (LOOP + "Randomly shuffle the rows", "shuffle"),
        (LOOP + r"$x \gets 2x$ (only if it is small)", "only if"),
        (LOOP + r"With probability $p$, $x \gets 0$", "With probability"),
        (LOOP + r"$x \gets x + 1$ (mod $n$)", "mod n"),
        (LOOP + "Output $x$", "Output x"),
        (LOOP + "Sample [formula]", "could not be read"),
        (LOOP + r"Sample $x \sim p$", "both received and worked out"),
        (LOOP + r"$x \gets \mathrm{Update}(x)$", "does not spell out"),
        (LOOP + r"$y \gets g(x)$", "does not spell out"),
        (LOOP + r"$y \gets w_{i_t} x$", "which value"),
        (LOOP + r"$y_t \gets x + y_{t-1} + y_{t-2}$", "never set"),
        (LOOP + "if $x < x - 1$ then $x = 0$", "reach it"),
        (LOOP + "$g = \\nabla f(x)$\n  $x = x - g$\n  $h = \\nabla f(x)$", "several points"),
        (LOOP + "$w_{t+1} = w_t + x$\n  $y = 2w$", "which w is meant"),
        ("while not converged do\n  $m_{t+1} = m_t + g$", "which value"),
        ("Initialize $w$ to zero\n$w = w + 1$", "Initialize w to zero"),
        ("$x = 1$\nwhile $x > 0$ do\n  $x = x + 1$", "too many steps"),
        ("1: $x = 2y$\n3: return $x$", "line numbers"),
        ("1 $x = 2y$ // twice\n    $x = x + 1$\n2 return $x$", "indentation"),
        ("for $t = 1, 3, \\ldots, T$ do\n  $x = x + t$", "for t = 1, 3"),
        ("$x = \\text{__import__}(y)$", "It stops at"),
        ("Input: $x$", "nothing to work out"),
    ],
)
def test_what_is_not_certain_is_declined(lines, says):
    start = time.process_time()
    found = steps(lines)
    assert says in (found.reason or "") and not found.rows
    assert time.process_time() - start < 2


def test_a_box_that_goes_on_elsewhere_is_declined():
    assert steps(ADAM, "Adam (continued)").reason == "It is printed in several boxes."
