"""A formula in its passage, with no input given, against code that was written apart."""

# ruff: noqa: E501

import json
import runpy
from dataclasses import asdict

import numpy as np
import pytest
from numpy import exp, tanh
from numpy.linalg import det, inv, pinv

from paperread.maths import walk
from paperread.model.tex import to_unicode


def powers(base, values):
    return base ** np.arange(len(values)) @ values


# Each function takes the inputs in the order of the names, which give the number of axes too.
# fmt: off
PASSAGES = [
    (r"With the discount factor $\delta$, welfare is <<U = \sum_{t=0}^T \delta^t u_t>>", "δ:0 u:1", powers),
    (r"The transform of the samples at a real $z$ is <<X = \sum_{n=0}^N x_n z^n>>", "x:1 z:0", lambda x, z: powers(z, x)),
    (r"For a step size $h$, <<y = h(x + 1)>>", "h:0 x:0", lambda h, x: h * (x + 1)),
    (r"For an encoder $h$, <<y = 2 h(x + 1)>>", "h(x+1):0", lambda h: 2 * h),
    (r"The lag between the angles is <<y = \phi - \varphi>>", "ϕ:0 φ:0", lambda a, b: a - b),
    (r"The two errors give <<y = \epsilon / \varepsilon>>", "ϵ:0 ε:0", lambda a, b: a / b),
    (r"The return is <<G = \sum_{t=1}^T r_t + \gamma^T v>>", "r:1 γ:0 v:0", lambda r, g, v: r.sum() + g ** len(r) * v),
    (r"For $A \in \R^{m \times n}$, the fit is <<x = A^{+} b>>", "A:2 b:1", lambda A, b: pinv(A) @ b),
    (r"For $A \in \R^{n \times n}$, the volume is <<v = 2|A|>>", "A:2", lambda A: 2 * det(A)),
    (r"Take the two guesses $u$ and $v$ in $\R^d$, and a scale $w$: <<y = u + w(v - u)>>", "u:1 w:0 v:1", lambda u, w, v: u + w * (v - u)),
    (r"A scalar activation $x$ is given a learned gain $g$: <<y = g(x - \mu)>>", "g:0 x:0 μ:0", lambda g, x, mu: g * (x - mu)),
    (r"The step has the order $m$ in the concentration $c_A$: <<r = k c_A^m>>", "k:0 c_A:0 m:0", lambda k, c, m: k * c**m),
    (r"From the standard potential $E^\circ$, <<E = E^\circ - 2x>>", "E^∘:0 x:0", lambda E, x: E - 2 * x),
    (r"Traded goods cost $P^T$, and the price index $P$ is <<P = (P^T)^{2} / 3>>", "Pᵀ:0", lambda P: P**2 / 3),
    (r"A small shift $\delta x$ moves it by <<y = k\,\delta x>>", "k:0 δx:0", lambda k, dx: k * dx),
    (r"At the concentration $[S]$, the rate is <<v = k[S] / 2>>", "k:0 [S]:0", lambda k, s: k * s / 2),
    (r"Let $err \in (0, 1)$. The vote is <<\alpha = \frac{1 - err}{err}>>", "err:0", lambda e: (1 - e) / e),
    (r"Expert $e$ has the score $z_e$, so <<y = \sum_{e=1}^E \exp z_e>>", "z:1", lambda z: exp(z).sum()),
    (r"Let the matrices $G$ and $P$ be as in any covariance analysis, and $s \in \R^k$: <<y = G P^{-1} s + s>>", "G:2 P:2 s:1", lambda G, P, s: G @ inv(P) @ s + s),
    (r"The cell is <<f(h, x) = \tanh(ah + x)>> and two steps give <<y = f(f(h_0, x_1), x_2)>>", "a:0 h₀:0 x₁:0 x₂:0", lambda a, h, x, y: tanh(a * tanh(a * h + x) + y)),
    (r"We average: <<A_N = \frac{1}{N} \sum_{i=1}^N A_{i,N}>>", "A_(i,N):1", np.mean),
    (r"The rates are tied by <<y = 3\gamma>> It vanishes if $\gamma = -8\zeta$.", "γ:0", lambda g: 3 * g),
    (r"For $z \in \R^K$, let <<E(z) = \sum_{k=1}^K z_k^2>> and for $u, v \in \R^K$ <<y = E(u) - E(v)>>", "u:1 v:1", lambda u, v: u @ u - v @ v),
    (r"For samples $x[n]$, <<r = \sum_{n=1}^{N-1} x[n]\, x[n-1]>>", "x:1", lambda x: x[1:] @ x[:-1]),
    (r"With the components $p^0$ and $p^3$, <<y = p^0 + 2p^3>>", "p⁰:0 p³:0", lambda a, b: a + 2 * b),
    (r"With the weights $w_k > 0$, <<L = \log \frac{1}{K} \sum_{k=1}^K w_k>>", "w:1", lambda w: np.log(w.mean())),
    (r"We draw <<z = \mu(x) + \sigma(x) \cdot u>>", "μ(x):0 σ(x):0 u:0", lambda m, s, u: m + s * u),
    (r"With the pseudo-inverse $A^\dagger$ of $A \in \R^{m \times n}$, <<s = A^\dagger y>>", "A:2 y:1", lambda A, y: pinv(A) @ y),
    (r"We have <<y = x^{{1}/{2a}}>>", "x:0 a:0", lambda x, a: x ** (1 / (2 * a))),
    (r"We use <<(\text{Swish}) \quad x / (1 + u)>>", "x:0 u:0", lambda x, u: x / (1 + u)),
    (r"Both hold: <<\begin{aligned} x &= 2a & y &= 3b \end{aligned}>>", "a:0", lambda a: 2 * a),
    (r"The gain is <<g = \Delta\mathit{WTP} - \Delta R>>", "ΔWTP:0 ΔR:0", lambda a, b: a - b),
    (r"We score <<s = \frac{\mathbf{Q} \cdot \mathbf{R}}{\|\mathbf{Q}\| \|\mathbf{R}\|}>>", "Q:1 R:1", lambda q, r: q @ r / np.sqrt(q @ q * (r @ r))),
    (r"We map it back: <<z = 2 \log_{\mathbf{o}}^K(v)>>", "logₒᴷ(v):0", lambda term: 2 * term),
    (r"Action $a$ has the chance $p_a$, so <<V = \mathbb{E}_{a \sim p}[Q_a + 1]>>", "p:1 Q:1", lambda p, q: p @ (q + 1)),
    (r"For a bound $C > 0$ and $\xi \in \R^d$, <<y = C \xi>>", "C:0 ξ:1", lambda c, xi: c * xi),
    (r"For $W \in \R^{n \times n}$ and $u \in \R^n$, <<y = (W^\top)^3 u>>", "W:2 u:1", lambda W, u: W.T @ W.T @ W.T @ u),
    (r"For the matrix $A$ and a weight $w$, <<G = (1 - w) A>>", "w:0 A:2", lambda w, A: (1 - w) * A),
    (r"The entries follow <<f_{n,j} = W_{n-1,j}\, z_{n-1}>>", "W_(n−1,j):0 zₙ₋₁:0", lambda w, z: w * z),
    (r"For the proposal, <<w = 2 w_1^{\text{p}}>>", "w₁ᵖ:0", lambda w: 2 * w),
    (r"The gap is <<w = x - \underline{x}>>", "x:0 x̲:0", lambda x, low: x - low),
    (r"The matrix $N$ lists species by rows, and $v \in \R^n$: <<r = N v>>", "N:2 v:1", lambda n, v: n @ v),
    (r"With a constant $L_0$, <<L(a) = L_0 a^2>> and so <<G = L(t + 1) - L(t)>>", "L₀:0 t:0", lambda top, t: top * (2 * t + 1)),
    (r"For $A, B \in \R^{n \times n}$ and a whole number $k$, <<P = (A - B)^k>>", "A:2 B:2 k:0", lambda A, B, k: np.linalg.matrix_power(A - B, int(k))),
    (r"It turns by <<\mathbf{a} = \boldsymbol{\Omega} \times \mathbf{v}>>", "Ω:1 v:1", np.cross),
    (r"We add <<R = \sum_{k=1}^{K-1} c_k b_{k+1}>>", "c:1 b:1", lambda c, b: c[:-1] @ b[1:]),
    (r"There are $E_k$ workers in trade $k$: <<z = \frac{\sum_k E_k g_k}{\sum_k E_k}>>", "E:1 g:1", lambda e, g: e @ g / e.sum()),
    (r"We have <<y = 3\gamma>> where $\gamma = 8\zeta$.", "ζ:0", lambda z: 24 * z),
    (r"For $x \in \R^n$ with the density $p(x)$, <<y = \|x\|_p>>", "x:1 p:0", lambda x, p: (abs(x) ** p).sum() ** (1 / p)),
    (r"Let $\Delta$ be a bias. \section{Data} We have <<w = c / \Delta\lambda>> where $\Delta\lambda$ is the spacing.", "c:0 Δλ:0", np.divide),
    (r"We estimate it by <<m = \max_i g_i(S) \approx \max_i \mu_i>>", "gᵢ(S):1", np.max),
    (r"We score <<e = \mathbf{a}^T [\mathbf{g} \| \mathbf{h}]>>", "a:1 g:1 h:1", lambda a, g, h: a @ np.r_[g, h]),
    (r"We mix <<e = \mathbf{W} [\mathbf{g} \| \mathbf{h}]>>", "W:2 g:1 h:1", lambda W, g, h: W @ np.r_[g, h]),
    (r"We mask <<I' = \mathbf{M} \odot I>>", "M:2 I:2", np.multiply),
    (r"We weigh <<e = \sum_{m=1}^M |B_m| \, g(B_m)>>", "|Bₘ|:1 g(Bₘ):1", np.dot),
    (r"We report <<F1 = \frac{2 p r}{p + r}>>", "p:0 r:0", lambda p, r: 2 / (1 / p + 1 / r)),
    (r"We report <<CG@k = \sum_{i=1}^k r_i>>", "r:1", np.sum),
    (r"We pool by <<m = \frac{1}{HW} \sum_{i,j} x_{ij}>>", "x:2", np.mean),
    (r"We pool by <<m = \frac{1}{NM} \sum_i \sum_j x_{ij}>>", "x:2", np.mean),
    (r"We scale by <<m = \frac{s}{H \times W}>>", "s:0 H:0 W:0", lambda s, h, w: s / h / w),
    (r"The error goes back by <<d = W^{(l+1)T} \mathbf{v}>>", "W⁽ˡ⁺¹⁾:2 v:1", lambda W, v: W.T @ v),
    (r"For $x \in \R^n$, <<y = \alpha_a + x^\top \beta_a>>", "αₐ:0 x:1 βₐ:1", lambda a, x, b: a + x @ b),
    (r"The score is <<s = \mathbf{h}^\top \textbf{Wc}>>", "h:1 W:2 c:1", lambda h, W, c: h @ W @ c),
    (r"We have <<a = 2b \quad {\rm and} \quad c = 3>>", "b:0", lambda b: 2 * b),
    (r"We have <<Q = \beta(t) \begin{bmatrix} 1 & 2 \\ 3 & 4 \end{bmatrix}>>", "β(t):0", lambda b: b * np.array([[1, 2], [3, 4]])),
    (r"We have <<R = \sum_c w_c \cdot \mathbb{1}[\text{Has}(c)]>>", "w:1 1[Has(c)]:1", np.dot),
    (r"We survive by <<l = \prod_{b_j < c} \frac{n_j - d_j}{n_j}>>", "n:1 d:1 b:1 c:0", lambda n, d, b, c: np.prod(((n - d) / n)[b < c])),
    (r"We add up <<G = \sum_{t=T}^{0} r_t>>", "r:1", np.sum),
    (r"For $\mathbf{v}_i \in \R^k$, <<\mathbf{y} = \sum_{i=1}^n \sum_{j=i+1}^n \mathbf{v}_i \odot \mathbf{v}_j>>", "v:2", lambda v: (v.sum(0) ** 2 - (v**2).sum(0)) / 2),
    (r"It changes by <<x_{t+1} - x_t = a u_t>>", "a:0 uₜ:0", np.multiply),
    (r"For $x \in \R^d$, we split <<[q; k] = W x>>", "W:2 x:1", np.matmul),
    (r"We solve <<\min_w L(w) = \sum_i (y_i - w)^2>>", "w:0 y:1", lambda w, y: ((y - w) ** 2).sum()),
    (r"We train by <<\min_\theta \ell(\theta) + \lambda R(\theta)>>", "ℓ(θ):0 λ:0 R(θ):0", lambda loss, weight, size: loss + weight * size),
    (r"We have <<L = \mathbb{E}_{x \sim p} \mathbb{E}_{y \sim q}[2 f(x, y)]>>", "f(x,y):1", lambda f: 2 * f.mean()),
    (r"We have <<V = \mathbb{E}_{q(x)}[f(x, G_z(x))] + \mathbb{E}_{p(z)}[g(G_x(z), z)]>>", "f(x,G_z(x)):1 g(Gₓ(z),z):1", lambda f, g: f.mean() + g.mean()),
    (r"For $\epsilon \in \R^d$, <<L = \mathbb{E}_{x_0, \epsilon} \|\epsilon - f_\theta(x_t)\|^2>>", "ϵ:2 f_θ(xₜ):2", lambda e, f: ((e - f) ** 2).sum(1).mean()),
    (r"The fixed points solve $\tanh(ax) = x$, and <<y = \tanh(2x)>>", "x:0", lambda x: tanh(2 * x)),
    (r"The joint is <<J = \log p(x \mid z) p(z)>>", "p(x|z):0 p(z):0", lambda a, b: np.log(a * b)),
    (r"For $q \in \R^n$, <<R = q \mathbf{1}^\top + \mathbf{1} q^\top>>", "q:1", lambda q: np.add.outer(q, q)),
    (r"Take a prior $\pi(\theta)$. \section{Noise} For a width $s$, the peak is <<h = \frac{1}{s \sqrt{2\pi}}>>", "s:0", lambda s: 1 / (s * np.sqrt(2 * np.pi))),
    (r"For a vector $v$, <<s_i = \frac{v_i}{\mathbf{1}^\top v}>>", "v:1", lambda v: v / v.sum()),
    (r"For a model $M$, <<B = |M| \log n>> where $|M|$ is the number of its parameters.", "|M|:0 n:0", lambda m, n: m * np.log(n)),
    (r"For $x \in \R^d$ and the noise $\epsilon$, <<z = x + \epsilon>>", "x:1 ϵ:1", np.add),
]
# fmt: on


@pytest.mark.parametrize(("passage", "names", "function"), PASSAGES)
def test_a_passage_gives_its_value(read, passage, names, function):
    found = read(passage)
    inputs = [f"{to_unicode(i.latex).replace(' ', '')}:{len(i.shape)}" for i in found.inputs]
    assert inputs == names.split(), found.reason
    expected = function(*(np.array(each.value, float) for each in found.inputs))
    np.testing.assert_allclose(found.value, expected)


@pytest.mark.parametrize(("passage", "names", "function"), PASSAGES)
def test_values_for_its_inputs_do_not_change_a_reading(read, passage, names, function):
    found = read(passage)
    values = [np.array(each.value, float) for each in found.inputs]
    values = [value * (1.5 if value.shape or "whole" not in passage else 2) for value in values]
    lets = {each.latex: value.tolist() for each, value in zip(found.inputs, values, strict=True)}
    again = read(passage, lets=lets)
    assert again.reading == found.reading
    np.testing.assert_allclose(again.value, function(*values))


# fmt: off
DECLINED = [
    (r"We put <<y = h(x + 1)>>", "whether h is a function or a number"),
    (r"We put <<z = 3 + 4i>>", "complex"),
    (r"We put <<y = 2e + 1>>", "whether e is 2.718… or an input"),
    (r"It holds that <<(a + b)^2 = a^2 + 2ab + b^2>>", "identity"),
    (r"It holds that <<\Phi(T_g x) = S_g \Phi(x)>>", "identity"),
    (r"We must <<\text{find } x \quad \text{such that} \quad Dx = y>>", "optimisation"),
    (r"With the lag operator $L$, <<z_t = (1 - L) y_t>>", "operator"),
    (r"We have <<a = \left.\frac{\partial L}{\partial \alpha}\right|_{\alpha = 0}>>", "at a point"),
    (r"We write <<S = g^{ab} R_{ab}>> and then <<k = (g + 1)^{-1}>>", "tensors"),
    (r"It moves by <<y = x + v\,dt>>", "differential"),
    (r"We have <<h = \tanh(W \odot_G x)>>", "no rule"),
    (r"We have <<y = \cos\omega(t - \tau)>> for a frequency $\omega$.", "takes in the bracket"),
    (r"Given $x$, we find <<C = A - K B>>", "a number, a matrix or an operator"),
    (r"We have <<w = \sum_m z_m K^{-1}_{mn}>>", "entry of an inverse"),
    (r"We have <<f = \begin{cases} u &= x \\ v &= 2x \end{cases}>>", "several equations"),
    (r"We have <<L = x^2 + \mathrm{const}>>", "const"),
    (r"As inflation $\pi$ rises, so does <<S = \pi m>>", "whether π is 3.141… or an input"),
    (r"It is driven by <<L = 2 - \nabla U \cdot \nabla>>", "operator"),
    (r"With brackets for the average, <<F = \langle n^2 \rangle / 2>>", "averages over"),
    (r"We have <<y = w\, G(\mu, s)(x)>>", "at a point"),
    (r"We have <<y = \prod_{i=1}^m p(x_i)\, P(c)>>", "whether the product takes in"),
    (r"We penalise <<J = \sum_{j=1}^p \lambda_j |\beta_{(j)}|>>", "after sorting"),
    (r"For $c, x \in \R^d$ and a time $t$, the state is <<s = (c, x, t)>>", "lists several things"),
    (r"We have <<y = \sum_{n=1}^N \log D(x)>>", "what changes with n"),
    (r"We have <<y = \begin{cases} 1 & \text{with probability } p \\ 0 & \text{else} \end{cases}>>", "at random"),
    (r"We have <<y = 2\,\delta(t - s)>>", "Dirac"),
    (r"For $\mathbf{x}$, <<\mathbf{y} = I_z \mathbf{x} + I_r \mathbf{x}>>", "whether I_z is a number or a matrix"),
    (r"For $x \in \R^n$, the loss $L$ is <<L = 2x>>", "does not come out as a number"),
    (r"We have <<y = x + o_p(1/n)>>", "order of growth"),
    (r"With a weight function $\rho(t)$, <<y = 2\|g\|_\rho>>", "which norm"),
    (r"We have <<y = \mathbf{k} \odot \mathbf{L}>>", "which shapes meet"),
    (r"We have <<\mathbf{H} = \mathbf{G} + \mathbf{k}^\top \mathbf{v}>>", "which shapes meet"),
    (r"We have <<y = \mathbf{w}_k \mathbf{s}_k + 1>>", "which product"),
    (r"Income is <<y = p \xi W>>", "whether W is a number or a matrix"),
    (r"For $X \in \R^n$, <<q = \beta^{\tau T} X>>", "transposes it"),
    (r"We have <<x = [\mathbf{w} \ \mathbf{r}]>>", "multiplies or joins"),
    (r"We have <<h = \frac{d\pi}{d\nu}(z)>>", "at a point"),
    (r"We have <<y = a + \underbrace{c = k^2}_{\text{new}}>>", "condition"),
    (r"We cluster by <<C = \operatorname{k-Means}(x, K)>>", "only hands its inputs to k-Means"),
    (r"We compare <<y = \sum_{l=1}^L \lambda_l \Phi(x)^l>>", "power or a name"),
    (r"Let $R_i(t)^n$ be the mean of $n$ rewards: <<b = \max_j R_j(t)^n>>", "power or a name"),
    (r"We add up <<y = \sum_{i \sim j} G_{ij}>>", "what values “i ∼ j” runs over"),
    (r"We add up <<y = \sum_{s_i, s_j \in S, i < j} d(s_i, s_j)>>", "too much to follow"),
    (r"It goes on <<= \sum_{l \neq k} a_l x_l + x_k>>", "if k is summed"),
    (r"The state $x \in \R^n$ gives <<y = C(\theta) x>>", "whether C(θ) is a matrix"),
]
# fmt: on


@pytest.mark.parametrize(("passage", "why"), DECLINED)
def test_what_is_unclear_or_has_no_value_gets_words_and_one_line(read, passage, why):
    found = read(passage)
    assert not found.runs and found.reading and why in found.reason


@pytest.mark.parametrize(
    ("latex", "said", "unsaid"),
    [
        ("x = A^{+} b", "pseudo-inverse", "positive part"),
        (r"v = 2|\mathbf{A}|", "determinant", "absolute value"),
        ("v = 2|a|", "absolute value", "determinant"),
        (r"a = \left. f \right|_{x = 0}", "evaluated at", "given"),
    ],
)
def test_the_words_follow_the_numbers(latex, said, unsaid):
    found = walk(latex)
    words = " ".join([found.reading, *(sign.name for sign in found.notation)])
    assert said in found.reading and unsaid not in words


def test_a_pair_is_not_taught_as_an_inner_product(read):
    found = read(r"For an example $\langle x, y \rangle \in D$, <<z = 2 g(\langle x, y \rangle)>>")
    assert "inner product" not in found.reading + str(found.notation)


def test_the_reader_outranks_the_paper_and_each_fact_has_its_evidence(read):
    passage = r"For a step size $h$, <<y = 2 h(x + 1) + \mathbf{u}^\top \mathbf{u} + \eta>>"
    facts = {s.latex: (s.kind, s.evidence) for s in read(passage).symbols}
    assert (facts["h"], facts[r"\eta"]) == (("number", "paper"), ("number", "convention"))
    assert facts[r"\mathbf{u}"] == ("vector", "font")
    found = read(passage, kinds={"h": "function"})
    assert ("h", "function", "reader") in [(s.latex, s.kind, s.evidence) for s in found.symbols]
    assert "h(x+1)" in [each.latex for each in found.inputs]


def test_the_passages_of_the_corpus(read, shared):
    """By the scorer's own rule, which has no way to expect a complex value."""
    scorer = runpy.run_path(str(shared / "score-readings"))
    verdicts = []
    for case in json.loads((shared / "maths" / "readings.json").read_bytes()):
        found = read(case["passage"], case["number"], scorer["PREAMBLE"])
        verdict, why = scorer["verdict"](case, asdict(found))
        assert verdict != "wrong" or isinstance(found.value, str), (case["name"], why)
        assert verdict == "right" or case["kind"] != "calculus", (case["name"], why)
        verdicts.append(verdict)
    assert verdicts.count("right") >= scorer["RIGHT_AT_LEAST"] * len(verdicts)


def test_lengths_that_a_paper_leaves_unsaid_fit_any_that_it_means(read):
    found = read(
        r"For a graph of $n$ nodes with features $\mathbf{X}$, <<h = \mathrm{tr}(\mathbf{X}\mathbf{X}^\top) / n>>"
    )
    n, features = (next(i.value for i in found.inputs if name in i.latex) for name in "nX")
    assert np.shape(features) == (n, n)
    found = read(r"We factor it as <<\mathbf{K} = \mathbf{L} \mathbf{D} \mathbf{L}^\top>>")
    assert all(len(set(each.shape)) == 1 for each in found.inputs) and found.runs


def test_a_capital_that_is_run_as_a_number_is_listed_with_its_other_reading(read):
    found = read(r"With the terms $A_k$ and $B_k$ of the expansion, <<y = A_k z + B_k u>>")
    assert any("a number" in line and "Aₖ, Bₖ" in line for line in found.assumptions)
    assert ("A_k", "matrix") in [(each.latex, each.kind) for each in found.corrections]


def test_a_legend_ends_an_earlier_meaning(read):
    found = read(
        r"We are given a question $Q$. \section{Fusion} We compute <<H = Q + K + V>> where $Q$, $K$, "
        r"$V$ correspond to the query, key, and value, derived from $F$."
    )
    assert [symbol.meaning for symbol in found.symbols[1:]] == ["the query", "key", "value"]


def test_an_inverse_function_keeps_its_mark_in_the_steps():
    (step,) = walk(r"y = \sin^{-1} x", lets={"x": 0.5}).steps
    assert (to_unicode(step.latex), step.value) == ("sin⁻¹x", pytest.approx(np.pi / 6))


def test_sums_over_one_letter_run_equally_far(read):
    found = read(r"We have <<E = \sum_i a_i + \sum_i b_i + \sum_i c_i>>")
    assert len({each.shape for each in found.inputs}) == 1 and found.runs


def test_a_symbol_with_a_value_for_each_case_has_none(read):
    found = read(r"We have <<y = x + c>> where $c = +0.5$ for a miss but $c = -0.5$ for a hit.")
    assert {each.origin for each in found.inputs} == {"example"}


def test_a_phrase_that_defines_one_symbol_is_not_lent_to_its_last_word(read):
    found = read(r"We have <<y = s D>> where $s$ is the spread of the data, $D$, on that day.")
    assert [symbol.meaning for symbol in found.symbols[1:]] == [
        "the spread of the data",
        "the data",
    ]
