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
    (r"With a time step $\delta t$, <<Q_{\delta t} = r \delta t + \gamma^{\delta t} V>>", "r|δt|γ|V", lambda r, dt, g, V: r * dt + g**dt * V),
    (r"For vectors $k$ and $x$ we have <<y = (\operatorname{diag} k) x>>", "k|x", lambda k, x: k * x),
    (r"For $\mathbf{L} \in \R^{n \times n}$, <<h(\mathbf{L}) \mathbf{f} = (\mathbf{L} + \mathbf{L}^2) \mathbf{f}>>", "L|f", lambda L, f: L @ f + L @ L @ f),
    (r"For a vector $x$, the gates are <<f, i = \tanh(U x + b)>>", "U|x|b", lambda U, x, b: np.tanh(U @ x + b)),
    (r"We have <<\nabla_{h_t} L = a \nabla_{h_{t+1}} L + c>>", None, lambda a, later, c: a * later + c),
    (r"We have <<\mathbf{u} = |\mathbf{g}| / \|\mathbf{g}\|>>", "g", lambda g: abs(g) / np.linalg.norm(g)),
    (r"We have <<\mathbf{e} = \arg\max_{\|\mathbf{d}\| \le r} \mathbf{d}^\top \mathbf{g} = r \mathbf{g} / \|\mathbf{g}\|>>", "r|g", lambda r, g: r * g / np.linalg.norm(g)),
    (r"We have <<Q(s) = V(s) + A(s)>> and <<A(s) = Q(s) - V(s)>>", "Q(s)|V(s)", lambda Q, V: Q - V),
    (r"We have <<g = \mathbb{E}_{\tau}\left[\sum_{t \ge 0} A(s_t)\right]>>", "A(sₜ)", lambda A: A.sum(axis=1).mean()),
    (r"We have <<y = a \int_{-\infty}^\infty e^{-(x - 50)^2} dx>>", "a", lambda a: a * sqrt(np.pi)),
    (r"We have <<y = a \int_0^{1000} \mathcal{N}(x; 100, 1) dx>>", "a", lambda a: a),
    (r"We have <<y = a \int_{-\infty}^\infty \mathcal{N}(x; 0, 1) + \mathcal{N}(x; -100, 1) dx>>", "a", lambda a: 2 * a),
    (r"We have <<f(x) = x^3>> and <<y = 2 \partial f(x) / \partial x>>", "x", lambda x: 6 * x**2),
    (r"We have <<y = \sigma(b + w x)>> where $\sigma$ is a sigmoidal function.", "b|w|x", lambda b, w, x: 1 / (1 + exp(-b - w * x))),
    (r"We have <<L = \sum_{i : m_i = 1} c_i>>", "c|m", lambda c, m: c @ m),
    (r"We have <<\mathbf{h} = a (\mathbf{W} \mathbf{x} + \mathbf{b})>>", "W|x|b", lambda W, x, b: np.maximum(W @ x + b, 0)),
    (r"For $k \in \R^{1 \times d}$ and $v \in \R^{1 \times e}$, <<S = k^\top v>>", "k|v", np.outer),
    (r"For a scale $\delta$, <<y = \frac{\delta a}{\delta b}>>", "δ|a|b", lambda _, a, b: a / b),
    (r"We have <<G = \sum_{t=1}^T c_t (V(s_{t+1}) - V(s_t))>>", "c|V(sₜ₊₁)", lambda c, V: c @ np.diff(V)),
    (r"We have <<y = 2 K \qquad (K \text{ is defined above})>>", "K", lambda K: 2 * K),
    (r"We have <<L = \prod_{(u,i) \in A \cup B} p_{ui}>>", None, lambda p, members: p[members == 1].prod()),
    (r"For the loss $L$, <<\frac{\partial L}{\partial g} = \frac{\partial L}{\partial v} x>>", None, lambda slope, x: slope * x),
    (r"We have <<y = c S[\pi](s)>>", "c|S[π](s)", lambda c, S: c * S),
    (r"We have <<L = \sum_{(x, y) \in D}^N y \log p(x)>>", "y|p(x)", lambda y, p: y @ np.log(p)),
    (r"We have <<\mathbf{u} = \mathbf{h} * a>>", "h|a", lambda h, a: h * a.item()),
    (r"We have <<\mathbf{y} = X_{i,:} \mathbf{W}>>", None, lambda x, W: x @ W),
    (r"We have <<\implies y = 2 x>>", "x", lambda x: 2 * x),
    (r"We have <<\langle x, y \rangle_L := 2 x y>>", "x|y", lambda x, y: 2 * x * y),
    (r"We have <<R = \sum_i \Delta_i \mathbb{E}[N_i(T)]>>", "Δ|𝔼[Nᵢ(T)]", np.dot),
    (r"We have <<y = \frac{1 - \bar a_{t-1}}{1 - \bar a_t}>> where $\bar a_t = \prod_{i=1}^t a_i$.", None, lambda before, now: (1 - before) / (1 - now)),
    (r"We have <<g = c \nabla_a Q(s, a)|_{a = \mu(s)}>>", None, lambda c, slope: c * slope),
    (r"We have <<y = \nabla_\theta \log \pi(a | s)^\top \mathbf{w}>>", None, np.dot),
    (r"We have <<J_\beta = \mathbb{E}_{s \sim \rho^\beta}[r(s)]>>", "r(s)", np.mean),
    (r"For a matrix $K$, <<s = q_{ij} K^\top>>", "qᵢⱼ|K", lambda q, K: K @ q),
    (r"For a number $r$, <<y = r^{1/2m}>>", "r|m", lambda r, m: r ** (1 / (2 * m))),
    (r"We have <<R = \nabla f(x) \cdot \nabla g(x)>>", None, lambda f, g: np.linalg.multi_dot([f, g])),
    (r"We have <<V = \mathbb{E}_\pi\left[\sum_{t=0}^\infty \gamma^t r(s_t) \mid s_0\right]>>", None, lambda g, r: np.mean([np.polyval(row[::-1], g) for row in r])),
    (r"For a number $q$ and $N \sim \mathrm{Poisson}(\lambda)$, <<G = \mathbb{E}[(N + q)^2]>>", "q|λ", lambda q, rate: rate + (rate + q) ** 2),
    (r"With $y^*$ the best so far, <<G = \mathbb{E}_{y \sim \mathcal{N}(\mu, s^2)}[y - y^*]>>", None, lambda best, mean, _: mean - best),
    (ROWS + r" and <<G = -\nabla_U J(U, V)>>", "A|V|U", lambda A, V, U: (A - U @ V.T) @ V),
    (r"It moves as <<x(t) = A \cos(\omega t)>> at the speed <<v = 2 \dot{x}(t)>>", "A|ω|t", lambda A, w, t: -2 * A * w * np.sin(w * t)),
    (r"The error is $X \sim \mathrm{Uniform}(-a, a)$, where $a > 0$, and <<v = \mathbb{E}[X^2]>>", "a", lambda a: a**2 / 3),
    (r"For a real $w$, <<A = \operatorname{Im}\left[\frac{1}{1 - i w}\right]>>", "w", lambda w: w / (1 + w**2)),
]
NO_VALUE = [
    (r"For $x \in \R^n$ we have <<y = g_\theta(L) x>>", "is a matrix"),
    (r"We have <<m = \mathbb{E}_{X \sim \mathrm{Cauchy}(\mu, \gamma)}[X]>>", "no batch gives"),
    (r"We have <<\max_{\|\epsilon\| \le \rho} L(w + \epsilon) - L(w)>>", "optimisation"),
    (r"We have <<c = q(\{h_1, \dots, h_T\})>> where $q$ is a nonlinear function.", "hands its inputs"),
    (r"We have <<p = \mathbb{1}[\mathbf{z} = \mathbf{e}]>>", "entry by entry"),
    (r"We have <<y = \int_{-\infty}^\infty e^{-(x - 5000)^2} dx>>", "narrow peak"),
    (r"We have <<y = \partial v(x) / \partial x_1>>", "nothing to work out"),
    (r"We have <<g = \nabla_\theta \frac{1}{\alpha} J(\theta)>>", "how far"),
    (r"With $I$ the number of clusters, <<\mu \sim \mathcal{N}(m, s^2 I)>>", "count or the identity"),
    (r"We have <<A = \sum_j \text{precision}@j \cdot d_j>>", "changes in the sum"),
    (r"For $w \in \R^d$, <<L(w) = \|w\|^4>> and <<c = \operatorname{tr}(\nabla^2 L(w))>>", "not run"),
    (r"We have <<h = \frac{m}{d} \sum_{j=1}^{d/m} q_j>>", "its limit"),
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


def test_what_belongs_to_a_drawn_step_is_drawn_too(read):
    walked = read(r"We have <<y = \mathbb{E}_{x_{t+1}}[r_t + \rho_{t+1} Q(x_{t+1})]>>")
    assert [len(each.shape) for each in walked.inputs] == [0, 1, 1]


def test_of_two_names_that_are_set_together_neither_gets_the_others_value(read):
    walked = read(r"We have <<y = s_a + s_b>> We note $s_a$ and $s_b$ are set to 0.5 and 80.")
    assert [each.origin for each in walked.inputs] == ["example", "example"]


def test_the_logarithm_of_a_conditional_is_that_of_a_chance(read):
    chances = np.array(read(r"We have <<L = -\sum_t \log G(y_t | s_t)>>").inputs[0].value)
    assert chances.min() > 0 and chances.max() < 1


def test_a_ratio_of_probabilities_may_pass_one(read):
    walked = read(r"We have <<L = r A>> where $r$ is the probability ratio.")
    assert walked.inputs[0].value > 1
