"""Formulas in the conventions of other fields, whose reading depends on the values that are given."""

# ruff: noqa: E501

import math

import numpy as np
import pytest
from numpy import exp, log, pi, sqrt
from numpy.linalg import det, inv

from paperread.maths.walking import walk
from tests.maths.formulas import A, S, V, W, X, b, p, q, sigmoid, t, u, x, y, z
from tests.maths.test_values import assert_value, plain

# fmt: off
OF_OTHER_FIELDS = [
    (r"P(w) = p_{\text{gen}}P_{\text{vocab}}(w)+(1-p_{\text{gen}})\sum_{i:w_i=w}a_i", {r"p_{\text{gen}}": 0.5, r"P_{\text{vocab}}(w)": 0.2, "w_i": [1, 2, 1], "w": 1, "a": p}, 0.35),
    (r"\mathrm{KL} = -\frac12\sum(1+\log\sigma^2-\mu^2-\sigma^2)", {r"\sigma": p, r"\mu": x}, -(1 + log(p**2) - x**2 - p**2).sum() / 2),
    (r"\mathrm{EI}(x) = (\mu-f^*)\Phi(Z)+\sigma\phi(Z)", {r"\mu": 2, "f^*": 1, r"\sigma": 2, "Z": 0}, 0.5 + 2 / sqrt(2 * pi)),
    (r"(f*g)[n] = \sum_{m=0}^{N-1}f[m]\,g[(n-m)\bmod N]", {"f": x, "g": y, "n": 1, "N": 3}, x @ y[[1, 0, 2]]),
    (r"\ell_{i,j} = -\log \frac{\exp(s_{i,j}/\tau)}{\sum_{k=1}^{2N} \mathbbm{1}_{[k \neq i]} \exp(s_{i,k}/\tau)}", {"s": np.outer(t, t), "i": 1, "j": 2, r"\tau": 2, "N": 2}, -log(exp(t[0] * t[1] / 2) / exp(t[0] * t[1:] / 2).sum())),
    (r"Q = \frac{1}{2m}\sum_{ij}\left[A_{ij} - \frac{k_i k_j}{2m}\right]\delta(c_i, c_j)", {"m": 2, "A": S, "k": p, "c": [1, 1, 2]}, ((S - np.outer(p, p) / 4) * np.equal.outer([1, 1, 2], [1, 1, 2])).sum() / 4),
    (r"y[n] = \sum_{k=0}^{M} h[k]\,x[n-k]", {"h": u, "x": t, "n": 2}, u[0] * t[2] + u[1] * t[1]),
    (r"J = \sum_{k=0}^{N-1} \left(x_k^T Q x_k + u_k^T R u_k\right) + x_N^T Q_f x_N", {"x": X, "u": A, "Q": S, "R": S, "Q_f": 2 * S}, np.trace(X[:3] @ S @ X[:3].T) + np.trace(A @ S @ A.T) + 2 * X[3] @ S @ X[3]),
    (r"K = (R + B'PB)^{-1} B'PA", {"R": np.eye(2), "B": W.T, "P": S, "A": A}, inv(np.eye(2) + W @ S @ W.T) @ W @ S @ A),
    (r"\hat\beta = (X'X)^{-1}X'y", {"X": X, "y": t}, inv(X.T @ X) @ X.T @ t),
    (r"C = S_0 N(d_1) - K e^{-rT} N(d_2)", {"S_0": 2, "K": 1, "r": 0.1, "T": 2, "d_1": 0.5, "d_2": 0}, 1 + math.erf(0.5 / sqrt(2)) - exp(-0.2) / 2),
    (r"\beta = \frac{\mathrm{Cov}(r_i, r_m)}{\mathrm{Var}(r_m)}", {"r_i": x, "r_m": y}, np.cov(x, y)[0, 1] / y.var(ddof=1)),
    (r"\kappa(A) = \|A\|_1 \, \|A^{-1}\|_1", {"A": A}, np.linalg.cond(A, 1)),
    (r"T = \frac{h}{2}\left[f_0 + 2\sum_{i=1}^{n-1} f_i + f_n\right]", {"h": 2, "f": t}, 2 * t.sum() - t[0] - t[3]),
    (r"\mathrm{FFN}_{\mathrm{SwiGLU}}(x, W, V, W_2) = (\mathrm{Swish}_1(xW) \otimes xV)W_2", {"x": u, "W": W, "V": V, "W_2": A}, (u @ W * sigmoid(u @ W) * (u @ V)) @ A),
    (r"dS_t = \mu S_t\,dt + \sigma S_t\,dW_t", {r"\mu": 1, r"\sigma": 2, "S_t": 3}, None),
    (r"S(i,j) = \sum_m \sum_n I(i+m, j+n) K(m,n)", {"I": X, "K": W[:, :2], "i": 1, "j": 0}, (X[1:3, :2] * W[:, :2]).sum()),
    (r"z_c = \frac{1}{H \times W}\sum_{i=1}^{H}\sum_{j=1}^{W} u_c(i,j)", {"u_c": W}, W.mean()),
    (r"\frac{\partial p_i}{\partial z_j} = p_i(\delta_{ij} - p_j)", {"p": p}, np.diag(p) - np.outer(p, p)),
    (r"G = R_1 + \gamma R_2 + \gamma^2 R_3 + \cdots + \gamma^{T-1} R_T", {"R": t, r"\gamma": 0.5}, t @ 0.5**np.arange(4)),
    (r"\mathrm{MAD} = \operatorname{median}(|X_i - \operatorname{median}(X)|)", {"X": x}, np.median(abs(x - np.median(x)))),
    (r"p = \frac{n!}{x_1!\cdots x_k!} p_1^{x_1}\cdots p_k^{x_k}", {"n": 4, "x": [1, 2, 1], "p": p}, 12 * 0.2 * 0.25 * 0.3),
    (r"\bar x_g = \sqrt[n]{x_1 x_2 \cdots x_n}", {"x": p}, p.prod()**(1 / 3)),
    (r"\mathrm{JSD}(P\|Q) = \tfrac12\sum_i P_i\log\frac{P_i}{M_i} + \tfrac12\sum_i Q_i \log\frac{Q_i}{M_i}, \quad M = \tfrac12(P+Q)", {"P": p, "Q": q}, (p @ log(2 * p / (p + q)) + q @ log(2 * q / (p + q))) / 2),
    (r"H(X) = -\sum_x p(x)\lg p(x)", {"p(x)": p}, None),
    (r"L^{\text{sym}} = I - D^{-1/2} A D^{-1/2}, \quad D_{ii} = \sum_j A_{ij}", {"A": S}, np.eye(3) - S / sqrt(np.outer(S.sum(1), S.sum(1)))),
    (r"S_{q,d} := \sum_{i\in[|E_q|]} \max_{j\in[|E_d|]} E_{q_i}\cdot E_{d_j}^T", {"E_{q_i}": W, "E_{d_j}": X}, (W @ X.T).max(1).sum()),
    (r"f_0 = 1/2\pi\sqrt{LC}", {"L": 2, "C": 8}, 1 / 8 / pi),
    (r"x(k+1) = A x(k) + B u(k)", {"A": A, "B": W.T, "x": x, "u": u}, A @ x + u @ W),
    (r"\mathcal{C} = \begin{bmatrix} B & AB & A^2B \end{bmatrix}", {"A": A, "B": b}, np.array([b, A @ b, A @ A @ b]).T),
    (r"H = I - 2\frac{vv^*}{v^*v}", {"v": x}, np.eye(3) - 2 * np.outer(x, x) / (x @ x)),
    (r"x = A^{+} b", {"A": X, "b": t}, np.linalg.pinv(X) @ t),
    (r"\hat\Sigma = \frac{1}{N}\sum_{n=1}^N(\mathbf x_n-\bar{\mathbf x})(\mathbf x_n-\bar{\mathbf x})^T", {"x": X}, np.cov(X.T, ddof=0)),
    (r"C_{Katz} = ((I-\alpha A^T)^{-1} - I)\vec{1}", {r"\alpha": 0.1, "A": A}, inv(np.eye(3) - 0.1 * A.T).sum(1) - 1),
    (r"\mathrm{ERR} = \sum_{r=1}^n\frac1r\prod_{i=1}^{r-1}(1-R_i)R_r", {"R": p}, 0.2 + 0.2 + 0.04),
    (r"\mathbf w(n+1) = \mathbf w(n) + \frac{\mu e(n)\mathbf x(n)}{\mathbf x^H(n)\mathbf x(n)}", {r"\mathbf w(n)": y, r"\mu": 2, "e(n)": 3, r"\mathbf x(n)": x}, y + 6 * x / (x @ x)),
    (r"V(t) = x^T(t) P x(t)", {"x(t)": x, "P": S}, x @ S @ x),
    (r"V = \mathbf a\cdot\mathbf b\times\mathbf c", {"a": x, "b": y, "c": z}, x @ np.cross(y, z)),
    (r"\mathrm{MDD} = \max_t\left(\max_{s\le t}P_s - P_t\right)", {"P": [3, 5, 2, 4]}, 3),
    (r"w^* = \frac{\Sigma^{-1}\mathbf 1}{\mathbf 1'\Sigma^{-1}\mathbf 1}", {r"\Sigma": S}, inv(S).sum(1) / inv(S).sum()),
    (r"E = \|x\|_A^2", {"x": x, "A": S}, x @ S @ x),
    (r"\mathbf{y} = H(\mathbf{x})\cdot T(\mathbf{x}) + \mathbf{x}\cdot(1-T(\mathbf{x}))", {r"H(\mathbf{x})": y, r"T(\mathbf{x})": p, "x": x}, y * p + x * (1 - p)),
    (r"\delta = (J^TJ+\lambda\,\mathrm{diag}(J^TJ))^{-1}J^Tr", {"J": X, r"\lambda": 2, "r": t}, inv(X.T @ X + 2 * np.diag(np.diag(X.T @ X))) @ X.T @ t),
    (r"P(X=k) = C_n^k p^k q^{n-k}", {"n": 4, "k": 2, "p": 0.5, "q": 0.5}, 0.375),
    (r"C = \log_2\det\left(\mathbf I_{N}+\frac{\rho}{M}\mathbf H\mathbf H^H\right)", {r"\rho": 6, "M": 3, "H": W}, np.log2(det(np.eye(2) + 2 * W @ W.T))),
    (r"G = \sqrt{G_x^2+G_y^2}", {"G_x": A, "G_y": S}, np.hypot(A, S)),
    (r"G(s) = C(sI-A)^{-1}B+D", {"C": x, "s": 2, "A": A, "B": y, "D": 1}, x @ inv(2 * np.eye(3) - A) @ y + 1),
    (r"K = \tfrac12m\mathbf v^2", {"m": 2, "v": x}, x @ x),
    (r"f(X) = \left(\frac{1}{|X|}\sum_{x\in X}x^p\right)^{1/p}", {"X": p, "p": 3}, (p**3).mean()**(1 / 3)),
    (r"\mathcal L_{KD} = T^2\sum_ip_i^T\log\frac{p_i^T}{p_i^S}", {"T": 2, "p^T": p, "p^S": q}, 4 * p @ log(p / q)),
    (r"x^+ = x-t\,\nabla^2f(x)^{-1}\nabla f(x)", {"x": x, "t": 2, r"\nabla^2f(x)": S, r"\nabla f(x)": y}, x - 2 * inv(S) @ y),
    (r"\mathrm{CV}_{(n)} = \frac1n\sum_{i=1}^n\left(\frac{y_i-\hat y_i}{1-h_{ii}}\right)^2", {"y": x, r"\hat y": y, "h_{ii}": p}, (((x - y) / (1 - p))**2).mean()),
    (r"\log p(\mathbf y|X) = -\frac12\mathbf y^\top K_y^{-1}\mathbf y-\frac12\log|K_y|-\frac n2\log2\pi", {"y": y, "K_y": S, "n": 3}, -(y @ inv(S) @ y + log(det(2 * pi * S))) / 2),
    (r"h(t|x) = h_0(t)\exp(\beta_1x_1+\cdots+\beta_px_p)", {"h_0(t)": 2, r"\beta": b, "x": x}, 2 * exp(b @ x)),
    (r"S_B = \sum_{c=1}^CN_c(\mu_c-\mu)(\mu_c-\mu)^T", {"N_c": [2, 3], r"\mu_c": W, r"\mu": b}, (W - b).T * [2, 3] @ (W - b)),
    (r"h_v = (1+\epsilon)\cdot h_v^{(k-1)}+\sum_{u\in\mathcal N(v)}h_u^{(k-1)}", {r"\epsilon": 0.5, "h_v^{(k-1)}": x, "h_u^{(k-1)}": W}, 1.5 * x + W.sum(0)),
    (r"f_r(h,t) = -\|\mathbf h+\mathbf r-\mathbf t\|_{L_1}", {"h": x, "r": y, "t": z}, -abs(x + y - z).sum()),
]
# fmt: on


@pytest.mark.parametrize(("latex", "inputs", "expected"), OF_OTHER_FIELDS)
def test_a_formula_has_its_value_or_a_reason(latex, inputs, expected):
    found = walk(latex, lets=plain(inputs))
    if expected is None:
        assert found.value is None and found.reason
    else:
        assert_value(found, expected)


def test_a_call_without_brackets_is_an_input():
    found = walk(r"y = 2 \exp_i x")
    assert_value(found, 2 * found.inputs[0].value)
