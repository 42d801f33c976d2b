"""Derivatives, integrals, searches, distributions and complex numbers, against closed forms."""

# ruff: noqa: E501

import cmath
import math
import subprocess
import sys
from statistics import NormalDist

import numpy as np
import pytest
from numpy import exp, pi, sqrt

from paperread.maths import walk
from paperread.model.tex import to_unicode

RIDGE = r"For $X \in \R^{n \times d}$, $y \in \R^n$ and $w \in \R^d$, the loss is <<L(w) = \|Xw - y\|^2 + \lambda \|w\|^2>>"
WELL = r"For a constant $h$, the potential is <<U(x) = h (x^2 - 1)^2>>"


def softmax(z):
    return exp(z) / exp(z).sum()


def slope_of_ridge(X, y, weight, w):
    return 2 * X.T @ (X @ w - y) + 2 * weight * w


def joint_density(x, mean, variance):
    return math.prod(
        NormalDist(m, sqrt(variance)).pdf(each) for each, m in zip(x, mean, strict=True)
    )


# Each function takes the inputs in the order of their names.
# fmt: off
WORKED = [
    (RIDGE + r" and <<g = \nabla_w L(w)>>", "X y λ w", slope_of_ridge),
    (RIDGE + r" and <<g = \frac{\partial L}{\partial w}>>", "X y λ w", slope_of_ridge),
    (RIDGE + r" and <<w_{t+1} = w_t - \eta \nabla L(w_t)>>", "wₜ η X y λ", lambda w, rate, X, y, weight: w - rate * slope_of_ridge(X, y, weight, w)),
    (RIDGE + r" and <<g = \nabla L(2w)>>", "X y λ w", lambda X, y, weight, w: slope_of_ridge(X, y, weight, 2 * w)),
    (RIDGE + r" and <<\hat w = \arg\min_w L(w)>>", "X y λ", lambda X, y, weight: np.linalg.solve(X.T @ X + weight * np.eye(X.shape[1]), X.T @ y)),
    (WELL + r" and the force is <<F = -U'(x)>>", "h x", lambda h, x: -4 * h * x * (x**2 - 1)),
    (WELL + r" and the stiffness is <<k = U''(a)>>", "h a", lambda h, a: h * (12 * a**2 - 4)),
    (r"We predict <<p = w x + b>> at the cost <<L = (y - p)^2>> and so <<w \leftarrow w - \eta \frac{\partial L}{\partial w}>>", "w η y x b", lambda w, rate, y, x, b: w + 2 * rate * (y - w * x - b) * x),
    (r"Output is <<F(K) = K^2>> with the return <<r = \frac{\partial F}{\partial K} - 1>>", "K", lambda K: 2 * K - 1),
    (r"We have <<y = \frac{d^2}{dx^2} (x^3)>>", "x", lambda x: 6 * x),
    (r"We have <<g_k = \frac{\partial}{\partial z_k} \log \sum_j e^{z_j}>>", "z", softmax),
    (r"We have <<B = \int_0^t (a + b s)\,ds>>", "a b t", lambda a, b, t: a * t + b * t**2 / 2),
    (r"We have <<B = \int_0^1 x + x^2 \, \mathrm{d}x + c>>", "c", lambda c: 5 / 6 + c),
    (r"We have <<B = \int_{-\infty}^\infty dx\, e^{-a x^2}>>", "a", lambda a: sqrt(pi / a)),
    (r"We have <<B = \int_1^b \frac{dx}{x}>>", "b", math.log),
    (r"We have <<B = \int_0^1 \int_0^y c x y \,dx\,dy>>", "c", lambda c: c / 8),
    (r"We have <<\hat b = \arg\min_{b \in \R} \sum_{i=1}^n (r_i - b)^2>>", "r", np.mean),
    (r"For numbers $a$ and $h$, <<q^* = \arg\min_{q > 0} \frac{a}{q} + h q>>", "a h", lambda a, h: sqrt(a / h)),
    (r"For a number $a$, <<v = \max_{x \in [0, 1]} a x - x^2>>", "a", lambda a: a - 1 if a >= 2 else a**2 / 4),
    (r"For a number $a$, <<x^* = \arg\max_{x \in \{-1, 0, 2\}} a x - x^2>>", "a", lambda a: max((-1, 0, 2), key=lambda x: a * x - x**2)),
    (r"We have <<L = \sum_{m \in \{v, t\}} \lambda_m c_m>>", "λᵥ cᵥ λₜ cₜ", lambda a, b, c, d: a * b + c * d),
    (r"It is picked with probability <<p_a \propto \exp(q_a / \tau)>>", "q τ", lambda q, tau: softmax(q / tau)),
    (r"We have <<p(y \mid x) \propto p(x \mid y) p(y)>>", "p(x|y) p(y)", lambda likelihood, prior: likelihood * prior / (likelihood @ prior)),
    (r"We have <<p(x) = \mathcal{N}(x; \mu, s^2)>>", "x μ s", lambda x, mean, s: NormalDist(mean, s).pdf(x)),
    (r"We have <<q(z \mid x) = \mathcal{N}(\sqrt{1 - \beta} x, \beta I)>>", "z x β", lambda z, x, beta: joint_density(z, sqrt(1 - beta) * x, beta)),
    (r"We have <<p(k) = \mathrm{Poisson}(k \mid \lambda)>>", "k λ", lambda k, rate: rate**k * exp(-rate) / math.gamma(k + 1)),
    (r"We have <<p(x) = \mathrm{Beta}(x; 2, 3)>>", "x", lambda x: 12 * x * (1 - x) ** 2),
    (r"We have <<p(x) = \mathrm{Gamma}(x; 2, b)>>", "x b", lambda x, b: b**2 * x * exp(-b * x)),
    (r"We have <<p(x) = \mathrm{Laplace}(x; m, b)>>", "x m b", lambda x, m, b: exp(-abs(x - m) / b) / (2 * b)),
    (r"We have <<p(k) = \mathrm{Binomial}(k; 5, q)>>", "k q", lambda k, q: math.comb(5, int(k)) * q**k * (1 - q) ** (5 - k)),
    (r"We have <<p(k) = \mathrm{Cat}(k; q)>>", "k q", lambda k, q: q[int(k) - 1]),
    (r"We draw <<z \sim \mathcal{N}(\mu, \sigma^2)>>", "noise μ σ", lambda noise, mean, s: mean + s * noise),
    (r"We draw <<r \sim \mathrm{Bernoulli}(p)>>", "quantile p", lambda u, p: float(u > 1 - p)),
    (r"We draw <<x \sim U(a, b)>>", "quantile a b", lambda u, a, b: a + (b - a) * u),
    (r"We draw <<x \sim \mathrm{Exponential}(\lambda)>>", "quantile λ", lambda u, rate: -math.log(1 - u) / rate),
    (r"We have <<v = \mathbb{E}_{x \sim \mathcal{N}(\mu, \sigma^2)}[x^2]>>", "μ σ", lambda mean, s: mean**2 + s**2),
    (r"We have <<v = \mathbb{E}_{k \sim \mathrm{Poisson}(\lambda)}[k^2]>>", "λ", lambda rate: rate + rate**2),
    (r"With $j = \sqrt{-1}$, <<Z = R + j \omega L>>", "R ω L", lambda R, omega, L: complex(R, omega * L)),
    (r"The phase is <<y = e^{i \theta}>>", "θ", lambda theta: cmath.rect(1, theta.real)),
    (r"The Fourier transform is <<X = \sum_{n=0}^{N-1} x_n e^{-2 \pi i n / N}>>", "x", lambda x: np.fft.fft(x)[1]),
    (r"For $z \in \mathbb{C}$, <<y = z z^* + \Re(z)>>", "z", lambda z: abs(z) ** 2 + z.real),
    (r"We have <<L = \sum_i \sum_{j \in \mathcal{N}(i)} (h_i - h_j)^2>>", "h 𝒩", lambda h, A: 2 * h @ (np.diag(A.sum(1)) - A) @ h),
    (r"We have <<\mathbf{h}_v' = \sum_{u \in N(v)} \frac{\mathbf{h}_u}{\sqrt{|N(v)| |N(u)|}}>>", "h N", lambda h, A: (A / sqrt(np.outer(A.sum(1), A.sum(1)))) @ h),
    (r"We have <<\mathbf{g}_i = \sum_{j \in \mathcal{N}_i \cup \{i\}} \mathbf{h}_j>>", "h 𝒩", lambda h, A: A @ h + h),
    (r"We have <<y = \sum_{(i,j) \in S} u_i v_j>>", "u v S", lambda u, v, S: u @ S @ v),
]
# fmt: on


def numbers(value):
    array = np.array(value).astype(complex)
    return array if array.imag.any() else array.real[()]


@pytest.mark.parametrize(("passage", "names", "function"), WORKED)
def test_it_gives_the_closed_form_and_so_does_its_numpy(read, passage, names, function):
    found = read(passage)
    assert [to_unicode(i.latex).replace(" ", "") for i in found.inputs] == names.split(), (
        found.reason
    )
    inputs = [numbers(each.value) for each in found.inputs]
    np.testing.assert_allclose(numbers(found.value), function(*inputs), rtol=1e-5, atol=1e-6)
    scope = {}
    exec(found.code, scope)
    np.testing.assert_allclose(
        [*scope.values()][-1](*inputs), function(*inputs), rtol=1e-5, atol=1e-6
    )
    again = read(passage, lets={each.latex: each.value for each in found.inputs})
    np.testing.assert_allclose(numbers(again.value), function(*inputs), rtol=1e-5, atol=1e-6)


# fmt: off
DECLINED = [
    (r"With a prediction $\hat y$, <<L = (y - \hat y)^2 + w^2>> and <<g = \frac{\partial L}{\partial w}>>", "nothing to work out"),
    (r"With a prediction $\hat y$, <<w^* = \arg\min_w (y - \hat y)^2 + w^2>>", "optimisation"),
    (r"We have <<L(w) = (w - \mathrm{sg}(w))^2>> and <<g = \nabla L(w)>>", "nothing to work out"),
    (r"We have <<B = \int_0^T r_t \, dt>>", "how rₜ changes with t"),
    (r"We have <<B = \int_0^1 x p(x) \, dx>>", "how p(x) changes with x"),
    (r"We have <<B = \int x^2 \, dx>>", "from where to where"),
    (r"We have <<B = a \int_1^\infty \frac{dx}{x}>>", "does not settle"),
    (r"We have <<x^* = \arg\min_x (x^2 - 1)^2>>", "no single best point"),
    (r"We have <<x^* = \arg\min_x e^x>>", "no single best point"),
    (r"Under the constraint that it is even, <<x^* = \arg\min_x (x - a)^2>>", "optimisation"),
    (r"The force is <<F \propto 1 / r^2>>", "constant factor"),
    (r"The density is <<p(x) \propto e^{-x^2}>>", "constant factor"),
    (r"We draw <<z \sim \mathcal{N}(\mu, \sigma)>>", "a variance or its root"),
    (r"With the Hamiltonian $H$, <<U = e^{-i H t}>>", "complex"),
    (r"For $z \in \mathbb{C}$, <<y = \max(z, 1)>>", "gets a complex one"),
    (r"We have <<y = \int_0^9 \int_0^9 \int_0^9 \sin(a x y z) \,dx\,dy\,dz>>", "operations"),
]
# fmt: on


@pytest.mark.parametrize(("passage", "why"), DECLINED)
def test_what_cannot_be_vouched_for_is_declined(read, passage, why):
    found = read(passage)
    assert not found.runs and found.reading and why in found.reason


def test_a_corner_has_no_derivative():
    latex = r"y = \frac{d}{dx} |x - 1|"
    assert walk(latex, lets={"x": 3}).value == pytest.approx(1)
    assert "another slope on each side" in walk(latex, lets={"x": 1}).reason


def test_a_tiny_derivative_is_not_rounded_away():
    found = walk(r"y = \frac{d}{dx} (a x^2)", lets={"a": 1e-20, "x": 3})
    assert found.value == pytest.approx(6e-20, rel=1e-6, abs=0)


def test_an_equation_without_calculus_loads_neither_scipy_nor_the_plots():
    code = (
        "import sys; from paperread.maths import walk; import paperread.cli.output.walk; "
        r"assert walk(r'p(x) = \mathcal{N}(x; m, v)').runs; "
        "assert not {'scipy', 'plotext'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", code], check=True)
