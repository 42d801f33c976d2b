"""Notation that machine-learning papers use, with the value that their authors mean."""

# ruff: noqa: E501

import numpy as np
import pytest
from numpy import exp, sqrt

from paperread.model.tex import to_unicode

ROWS = r"For $A \in \R^{m \times n}$ with factors $U \in \R^{m \times r}$ and $V \in \R^{n \times r}$, <<J(U, V) = \frac12 \|A - U V^\top\|_F^2>>"


def means_of_rows(lengths, rows):
    return sum(row[: int(length)].mean() for length, row in zip(lengths, rows, strict=True))


# Each function takes the inputs in the order of their names.
# fmt: off
MEANT = [
    (r"With $V^1(s)$ and $V^2(s)$ of two players, <<D = V^1(s) - 2 V^2(s)>>", "V¹(s)|V²(s)", lambda one, two: one - 2 * two),
    (r"We have <<D = 1 - f^2(x)>>", "f(x)", lambda f: 1 - f**2),
    (r"We have <<D = A^1_k + A^2_{k-1}>>", "Aₖ¹|Aₖ₋₁²", lambda one, two: one + two),
    (r"We have <<D = 2 \log \pi^1(a | s)>>", "π¹(a | s)", lambda chance: 2 * np.log(chance)),
    (r"We have <<y = z[i - 1][r[j]] + c>>", "z[i − 1][r[j]]|c", lambda z, c: z + c),
    (r"We have <<y = \sum_{i=1}^N c_i \boldsymbol{v_{i}}>>", "c|v", lambda c, v: c @ v),
    (r"With the weight $w = \frac{p}{q}$, <<m = \sum_{i=1}^N w(z_i) f(z_i)>>", "w(zᵢ)|f(zᵢ)", lambda w, f: w @ f),
    (r"We have <<m = \sum_{k=1}^K p_{\theta_k}>>", "p_θₖ", np.sum),
    (r"We have <<c_t = \frac{g_t}{\sum_{i=1}^t g_i}>> where $g_t = a / t$.", "g", lambda g: g / np.cumsum(g)),
    (r"Let $c_w > 0$ count the word $w$. It is drawn with probability <<P(w) \propto c_w^{3/4}>>", "c", lambda c: c**0.75 / (c**0.75).sum()),
    (r"We have <<h = \phi(W x)>> with the activation function $\phi$. A usual choice for $\phi$ is tanh.", "W|x", lambda W, x: np.tanh(W @ x)),
    (r"We have <<y = \mathrm{LN}(x) + x>> where $\mathrm{LN}(\cdot)$ is RMSNorm.", "x", lambda x: x / sqrt((x**2).mean() + 1e-6) + x),
    (r"We have <<\begin{pmatrix} f \\ g \end{pmatrix} = W x + b>>", "W|x|b", lambda W, x, b: W @ x + b),
    (r"We have <<y = \frac{x - \mathrm{E}[x]}{\sqrt{\mathrm{Var}[x] + \epsilon}}>>", "x|E[x]|Var[x]|ϵ", lambda x, mean, var, eps: (x - mean) / sqrt(var + eps)),
    (r"We have <<J = \sum_{i=1}^G \frac{1}{|o_i|} \sum_{t=1}^{|o_i|} r_{i,t}>>", None, means_of_rows),
    (r"We have <<G = \sum_{k=0}^\infty \gamma^k r_{t+k+1}>>", "γ|r", lambda g, r: np.polyval(r[::-1], g)),
    (r"We have <<y = \sigma(W * x + b)>> where $*$ is a convolution and $\sigma$ is the sigmoid.", "W∗x|b", lambda wx, b: 1 / (1 + exp(-wx - b))),
    (ROWS + r" and <<G = -\nabla_U J(U, V)>>", "A|V|U", lambda A, V, U: (A - U @ V.T) @ V),
    (r"It moves as <<x(t) = A \cos(\omega t)>> at the speed <<v = 2 \dot{x}(t)>>", "A|ω|t", lambda A, w, t: -2 * A * w * np.sin(w * t)),
    (r"The error is $X \sim \mathrm{Uniform}(-a, a)$, where $a > 0$, and <<v = \mathbb{E}[X^2]>>", "a", lambda a: a**2 / 3),
    (r"For a real $w$, <<A = \operatorname{Im}\left[\frac{1}{1 - i w}\right]>>", "w", lambda w: w / (1 + w**2)),
]
NO_VALUE = [
    (r"For $x \in \R^n$ we have <<y = g_\theta(L) x>>", "is a matrix"),
    (r"We have <<m = \mathbb{E}_{X \sim \mathrm{Cauchy}(\mu, \gamma)}[X]>>", "no batch gives"),
    (r"We have <<S = \sum_{j=1}^\infty a_j^2>>", "without end"),
]
# fmt: on


@pytest.mark.parametrize(("passage", "names", "meant"), MEANT)
def test_a_formula_has_the_value_that_its_authors_mean(read, passage, names, meant):
    walked = read(passage)
    assert walked.runs, walked.reason
    assert names in (None, "|".join(to_unicode(each.latex) for each in walked.inputs))
    values = (np.array(each.value, dtype=float) for each in walked.inputs)
    assert np.allclose(walked.value, meant(*values), atol=1e-5)


@pytest.mark.parametrize(("passage", "reason"), NO_VALUE)
def test_what_has_no_sure_value_is_declined(read, passage, reason):
    assert reason in read(passage).reason


def test_an_index_stays_below_its_count(read):
    walked = read(r"Of $N$ steps, where $N$ is the number of steps, <<t_i = i / N>>")
    assert 0 < walked.value < 1
