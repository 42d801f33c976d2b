"""Well-known formulas, each with inputs and its value as worked out without the engine."""

# ruff: noqa: E501

import math

import numpy as np
from numpy import exp, log, pi, sqrt
from numpy.linalg import det, inv, norm

_random = np.random.default_rng(7)
x, y, z, b = _random.normal(size=(4, 3)).round(2)
u, c = _random.normal(size=(2, 2)).round(2)
p, q, r = np.array([[0.2, 0.5, 0.3], [0.6, 0.1, 0.3], [0.9, 0.4, 0.7]])
W, V = _random.normal(size=(2, 2, 3)).round(2)
X, Y = _random.normal(size=(2, 4, 3)).round(2)
A = _random.normal(size=(3, 3)).round(2)
S = np.array([[2, 0.5, 0], [0.5, 1, 0.2], [0, 0.2, 3]])
t = _random.normal(size=4).round(2)
P, ONE_HOT = np.array([p, q]), np.array([[0, 1, 0], [1, 0, 0]])


def sigmoid(v):
    return 1 / (1 + exp(-v))


def softmax(v):
    return exp(v) / exp(v).sum(axis=-1, keepdims=True)


def cos(v, w):
    return v @ w / norm(v) / norm(w)


# fmt: off
FORMULAS = [
    # As a page prints them
    (r"l = -ylog(p)", {"y": 2, "p": 0.3}, -2 * log(0.3)),
    (r"L = Adiag(x)A^T", {"A": A, "x": x}, A @ np.diag(x) @ A.T),
    (r"y = \begin{cases} 1 & x > 0 \\ 2 & \text{others} \end{cases}", {"x": -1}, 2),
    # Layers
    (r"\sigma(x) = \frac{1}{1+e^{-x}}", {"x": 0.3}, sigmoid(0.3)),
    (r"\tanh(x) = \frac{e^x - e^{-x}}{e^x + e^{-x}}", {"x": x}, np.tanh(x)),
    (r"\mathrm{softmax}(\mathbf{z})_i = \frac{e^{z_i}}{\sum_{j=1}^K e^{z_j}}", {"z": z}, softmax(z)),
    (r"\sigma(\mathbf{z})_i = \frac{e^{z_i}}{\sum_{j=1}^K e^{z_j}}", {r"\mathbf{z}": z}, softmax(z)),
    (r"f(x) = x \cdot \sigma(\beta x)", {"x": x, r"\beta": 2}, x * sigmoid(2 * x)),
    (r"\text{GELU}(x) = x\Phi(x)", {"x": 0.7}, 0.7 * (1 + math.erf(0.7 / sqrt(2))) / 2),
    (r"f(x) = x \tanh(\ln(1 + e^x))", {"x": 0.7}, 0.7 * np.tanh(log(1 + exp(0.7)))),
    (r"f(x) = \begin{cases} x & x > 0 \\ \alpha(e^x - 1) & x \le 0 \end{cases}", {"x": x, r"\alpha": 2}, np.where(x > 0, x, 2 * (exp(x) - 1))),
    (r"f(x)=\left\{\begin{array}{ll} 1, & \text{if } 0 < x \text{ and } x < 2 \\ 3, & \text{else}\end{array}\right.", {"x": 5}, 3),
    (r"\bar{a}_i = \frac{a_i}{\text{RMS}(\mathbf{a})} g_i, \quad \text{where}~ \text{RMS}(\mathbf{a}) = \sqrt{\frac{1}{n}\sum_{i=1}^n a_i^2}", {"a": x, "g": y}, x / sqrt(np.mean(x**2)) * y),
    (r"y = \gamma \cdot \hat{x} + \beta", {r"\gamma": x, r"\hat x": y, r"\beta": b}, x * y + b),
    (r"h_t = (1 - z_t) \odot h_{t-1} + z_t \odot \tilde{h}_t", {"z_t": p, "h_{t-1}": x, r"\tilde{h}_t": y}, (1 - p) * x + p * y),
    (r"C_t = f_t * C_{t-1} + i_t * \tilde{C}_t", {"f_t": p, "C_{t-1}": x, "i_t": q, r"\tilde{C}_t": y}, p * x + q * y),
    (r"f_t = \sigma\left(W_f \cdot [h_{t-1}, x_t] + b_f\right)", {"W_f": np.hstack([W, V]), "h_{t-1}": x, "x_t": y, "b_f": u}, sigmoid(W @ x + V @ y + u)),
    (r"e = v^\top \tanh(W s + U h)", {"v": u, "W": W, "s": x, "U": V, "h": y}, u @ np.tanh(W @ x + V @ y)),
    (r"\alpha_i = \frac{\exp(q^\top k_i/\sqrt{d})}{\sum_j \exp(q^\top k_j/\sqrt{d})}", {"q": x, "k": X, "d": 3}, softmax(X @ x / sqrt(3))),
    (r"e_{ij} = \frac{x_i W^Q (x_j W^K)^T}{\sqrt{d_z}}", {"x": X, "W^Q": W.T, "W^K": V.T, "d_z": 2}, X @ W.T @ V @ X.T / sqrt(2)),
    (r"\text{FFN}(x) = (\text{Swish}(xW) \otimes xV) W_2", {"x": x, "W": W.T, "V": V.T, "W_2": W}, (W @ x * sigmoid(W @ x) * (V @ x)) @ W),
    (r"\mathbf{x}_{l+1} = \mathbf{x}_0 \mathbf{x}_l^T \mathbf{w}_l + \mathbf{b}_l + \mathbf{x}_l", {r"\mathbf{x}_0": x, "x_l": y, "w_l": z, "b_l": b}, x * (y @ z) + b + y),
    (r"\hat y = w_0 + \sum_{i=1}^n w_i x_i + \sum_{i=1}^n \sum_{j=i+1}^n \langle v_i, v_j \rangle x_i x_j", {"w_0": 2, "w": y, "x": x, "v": W.T}, 2 + y @ x + np.triu(W.T @ W * np.outer(x, x), 1).sum()),
    (r"h = W_0 x + \frac{\alpha}{r} B A x", {"W_0": A, "x": x, r"\alpha": 8, "r": 2, "B": W.T, "A": V}, A @ x + 4 * W.T @ V @ x),
    (r"y = \sum_{i=1}^n G(x)_i E_i(x)", {"G(x)": p, "E_i(x)": W.T}, W @ p),
    (r"o = \left\lfloor \frac{n + 2p - k}{s} \right\rfloor + 1", {"n": 7, "p": 1, "k": 4, "s": 2}, 3),
    (r"o = \sum_{j=1}^t \operatorname{Softmax}_j(q^T k_j) v_j", {"q": x, "k": X, "v": Y, "t": 3}, softmax(X[:3] @ x) @ Y[:3]),
    (r"\alpha_{ij} = \mathrm{softmax}_j(e_{ij})", {"e": W}, softmax(W)),
    # Losses
    (r"\ell = -\frac{1}{|s|} \sum_{k=1}^{|s|} \log p_k", {"p": p}, -log(p).mean()),
    (r"L = -\sum_{\forall i \in [1, N], m_i = 1} \log p_i", {"m": [1, 0, 1], "p": p}, -log(0.06)),
    (r"L = \frac{1}{N} \sum_{(x, y) \in S} |y - f(x)|", {"y": y, "f(x)": x}, np.abs(y - x).mean()),
    (r"\mathrm{MSE} = \frac1n \sum_{i=1}^n (y_i - \hat{y}_i)^2", {"y": y, r"\hat{y}": x}, np.mean((y - x) ** 2)),
    (r"J(\theta) = \frac{1}{2m}\sum_{i=1}^m (\theta^T x^{(i)} - y^{(i)})^2", {r"\theta": b, "x": X, "y": t}, np.mean((X @ b - t) ** 2) / 2),
    (r"L = -\frac{1}{N}\sum_{i=1}^N \sum_{c=1}^C y_{i,c} \log(p_{i,c})", {"y": ONE_HOT, "p": P}, -log([0.5, 0.6]).mean()),
    (r"L = -\sum_i y_i \log p_i + (1 - y_i) \log(1 - p_i)", {"y": [1, 0, 1], "p": p}, -log([0.2, 0.5, 0.3]).sum()),
    (r"L = -\log \frac{e^{z_y}}{\sum_j e^{z_j}}", {"z": z, "y": 2}, -log(softmax(z)[1])),
    (r"L = \sum_{i} \max(0, 1 - y_i(w^T x_i + b))", {"y": [1, -1, 1, 1], "w": z, "x": X, "b": 0.5}, np.maximum(0, 1 - np.array([1, -1, 1, 1]) * (X @ z + 0.5)).sum()),
    (r"L_i = \sum_{j \neq y} \max(0, s_j - s_y + 1)", {"s": [1, 3, 2.5], "y": 2}, 0.5),
    (r"D_{KL}(P \| Q) = \sum_{x \in \mathcal{X}} P(x) \log\frac{P(x)}{Q(x)}", {"P(x)": p, "Q(x)": q}, p @ log(p / q)),
    (r"H(X) = -\sum_x p(x) \log_2 p(x)", {"p": p}, -p @ np.log2(p)),
    (r"\mathcal{L} = -\log\sigma\left(\beta\log\frac{\pi_\theta(y_w|x)}{\pi_{\text{ref}}(y_w|x)} - \beta\log\frac{\pi_\theta(y_l|x)}{\pi_{\text{ref}}(y_l|x)}\right)", {r"\beta": 0.1, r"\pi_\theta(y_w \mid x)": 0.5, r"\pi_{\text{ref}}(y_w|x)": 0.4, r"\pi_\theta(y_l|x)": 0.1, r"\pi_\mathrm{ref}(y_l|x)": 0.3}, -log(sigmoid(0.1 * log(1.25 * 3)))),
    (r"V = \mathbb{E}_{x \sim p_{data}}[\log D(x)] + \mathbb{E}_{z \sim p_z}[\log(1 - D(G(z)))]", {"D(x)": p, "D(G(z))": [0.1, 0.4]}, log(p).mean() + log([0.9, 0.6]).mean()),
    (r"L = \hat{\mathbb{E}}_t\left[\min(r_t \hat{A}_t, \text{clip}(r_t, 1-\epsilon, 1+\epsilon)\hat{A}_t)\right]", {"r": r, r"\hat{A}": x, r"\epsilon": 0.2}, np.minimum(r * x, r.clip(0.8, 1.2) * x).mean()),
    (r"L = \mathbb{E}_{t, x_0, \epsilon}\left[\|\epsilon - \epsilon_\theta(x_t, t)\|^2\right]", {r"\epsilon": X, r"\epsilon_\theta(x_t, t)": Y}, ((X - Y) ** 2).sum(axis=1).mean()),
    (r"\ell = -\log\frac{\exp(\mathrm{sim}(z_i, z_j)/\tau)}{\sum_{k=1}^{2N} \mathbb{1}_{[k \neq i]} \exp(\mathrm{sim}(z_i, z_k)/\tau)}", {"z": X, "i": 1, "j": 2, r"\tau": 0.5, "N": 2}, -log(softmax(np.array([2 * cos(X[0], v) for v in X[1:]]))[0])),
    (r"L = \|X - WH\|_F^2", {"X": A, "W": W.T, "H": V}, ((A - W.T @ V) ** 2).sum()),
    (r"q'(k) = (1-\epsilon)\delta_{k,y} + \frac{\epsilon}{K}", {r"\epsilon": 0.1, r"\delta_{k,y}": [0, 1], "K": 2}, [0.05, 0.95]),
    (r"\text{Dice} = \frac{2|A \cap B|}{|A| + |B|}", {r"|A \cap B|": 2, "|A|": 3, "|B|": 5}, 0.5),
    # Training and acting
    (r"\theta \leftarrow \theta - \eta \nabla_\theta J(\theta)", {r"\theta": x, r"\eta": 0.1, r"\nabla_\theta J(\theta)": y}, x - 0.1 * y),
    (r"w := w - \alpha \frac{\partial L}{\partial w}", {"w": x, "alpha": 0.1, r"\frac{\partial L}{\partial w}": y}, x - 0.1 * y),
    (r"\hat{m}_t = m_t / (1 - \beta_1^t)", {"m_t": x, r"\beta_1": 0.9, "t": 3}, x / (1 - 0.9**3)),
    (r"v_t = \beta_2 v_{t-1} + (1-\beta_2) g_t^2", {r"\beta_2": 0.9, "v_{t-1}": p, "g_t": x}, 0.9 * p + 0.1 * x**2),
    (r"\eta_t = \eta_{min} + \frac{1}{2}(\eta_{max} - \eta_{min})\left(1 + \cos\left(\frac{T_{cur}}{T_i}\pi\right)\right)", {r"\eta_{min}": 1, r"\eta_{max}": 3, "T_{cur}": 1, "T_i": 3}, 2.5),
    (r"R = \sum_{t=0}^{T} \gamma^t r_t", {r"\gamma": 0.5, "r": [1, 2, 4]}, 3),
    (r"R_t = \sum_{t'=t}^{T} \gamma^{t'-t} r_{t'}", {r"\gamma": 0.5, "r": [1, 2, 4]}, [3, 4, 4]),
    (r"Q(s,a) \leftarrow Q(s,a) + \alpha\left[r + \gamma \max_{a'} Q(s',a') - Q(s,a)\right]", {"Q(s,a)": 1, r"\alpha": 0.5, "r": 2, r"\gamma": 0.5, "Q(s',a')": [2, 6]}, 3),
    (r"U = \bar{x}_j + c\sqrt{\frac{2 \ln n}{n_j}}", {r"\bar{x}_j": 1, "c": 2, "n": 9, "n_j": 3}, 1 + 2 * sqrt(2 * log(9) / 3)),
    # Statistics
    (r"P(A|B) = \frac{P(B|A)P(A)}{P(B)}", {"P(B|A)": 0.9, "P(A)": 0.01, "P(B)": 0.05}, 0.18),
    (r"s^2 = \frac{1}{n-1}\sum_{i=1}^n (x_i - \bar{x})^2, \quad \bar{x} = \frac{1}{n}\sum_{i=1}^n x_i", {"x": t}, t.var(ddof=1)),
    (r"\chi^2 = \sum_i \frac{(O_i - E_i)^2}{E_i}", {"O": q, "E": p}, ((q - p) ** 2 / p).sum()),
    (r"\chi^2 = \sum \frac{(O - E)^2}{E}", {"O": q, "E": p}, ((q - p) ** 2 / p).sum()),
    (r"t = \frac{\bar{x} - \mu_0}{s/\sqrt{n}}", {r"\bar{x}": 3, r"\mu_0": 1, "s": 2, "n": 9}, 3),
    (r"R^2 = 1 - \frac{\sum (y_i - f_i)^2}{\sum (y_i - \bar y)^2}", {"y": y, "f": x, r"\bar y": 0.5}, 1 - ((y - x) ** 2).sum() / ((y - 0.5) ** 2).sum()),
    (r"p(x) = \frac{1}{(2\pi)^{k/2}|\Sigma|^{1/2}} \exp\left(-\frac12 (x-\mu)^T \Sigma^{-1} (x-\mu)\right)", {"k": 3, r"\Sigma": S, "x": x, r"\mu": y}, exp(-(x - y) @ inv(S) @ (x - y) / 2) / sqrt((2 * pi) ** 3 * det(S))),
    (r"p(x) = \sum_{k=1}^K \pi_k \mathcal{N}(x \mid \mu_k, \sigma_k^2)", {r"\pi": p, "x": 0.5, r"\mu": x, r"\sigma": r}, p @ (exp(-((0.5 - x) ** 2) / 2 / r**2) / r / sqrt(2 * pi))),
    (r"f(x) = \frac{\Gamma(a+b)}{\Gamma(a)\Gamma(b)} x^{a-1}(1-x)^{b-1}", {"a": 2, "b": 3, "x": 0.5}, 1.5),
    (r"\mathrm{PPL} = \exp\left(-\frac{1}{N}\sum_{i=1}^N \log p(x_i \mid x_{<i})\right)", {"p(x_i|x_{<i})": p}, exp(-log(p).mean())),
    (r"G = \left(\prod_{i=1}^n x_i\right)^{1/n} = \sqrt[n]{x_1 x_2 \cdots x_n}", {"x": p}, p.prod() ** (1 / 3)),
    (r"\bar{x} = \frac{x_1 + x_2 + \dots + x_n}{n}", {"x": t}, t.mean()),
    (r"\mathrm{DCG}_p = \sum_{i=1}^p \frac{2^{rel_i} - 1}{\log_2(i+1)}", {"rel": [3, 1, 2], "p": 2}, 7 + 1 / np.log2(3)),
    (r"\text{Acc} = \frac{TP + TN}{TP + TN + FP + FN}", {"TP": 1, "TN": 2, "FP": 3, "FN": 4}, 0.3),
    (r"\text{MAPE} = \frac{100\%}{n}\sum_{t=1}^n \left|\frac{A_t - F_t}{A_t}\right|", {"A": p, "F": q}, np.abs((p - q) / p).mean()),
    (r"\text{pass@}k = 1 - \frac{\binom{n-c}{k}}{\binom{n}{k}}", {"n": 5, "c": 2, "k": 2}, 0.7),
    (r"w = tf \times \log(N / df)", {"tf": 2, "N": 8, "df": 2}, 2 * log(4)),
    (r"TV = \sum_{i=1}^{n-1} |x_{i+1} - x_i|", {"x": t}, np.abs(np.diff(t)).sum()),
    (r"\text{AIC} = 2k - 2\ln(\hat L)", {"k": 3, r"\hat L": 0.5}, 6 + 2 * log(2)),
    # Linear algebra
    (r"\cos\theta = \frac{\mathbf{A} \cdot \mathbf{B}}{\|\mathbf{A}\| \|\mathbf{B}\|}", {"A": x, "B": y}, cos(x, y)),
    (r"\cos\theta = \frac{a \cdot b}{|a||b|}", {"a": x, "b": y}, cos(x, y)),
    (r"\|x\|_p = \left(\sum_{i=1}^n |x_i|^p\right)^{1/p}", {"x": x, "p": 3}, norm(x, 3)),
    (r"d = \lVert x - y \rVert_\infty", {"x": x, "y": y}, np.abs(x - y).max()),
    (r"c_{ij} = \sum_k a_{ik} b_{kj}", {"a": W, "b": A}, W @ A),
    (r"\|A\|_F = \sqrt{\operatorname{tr}(A^T A)}", {"A": W}, norm(W)),
    (r"\operatorname{tr}(A) = \sum_i a_{ii}", {"a": A}, A.trace()),
    (r"H = I - 2\frac{vv^T}{v^Tv}", {"v": x}, np.eye(3) - 2 * np.outer(x, x) / (x @ x)),
    (r"P_k = (I - K H) P", {"K": W.T, "H": V, "P": S}, (np.eye(3) - W.T @ V) @ S),
    (r"L = I - D^{-1/2} A D^{-1/2}", {"D": np.diag([1, 4, 16]), "A": A}, np.eye(3) - A / np.outer([1, 2, 4], [1, 2, 4])),
    (r"A = U \Sigma V^T", {"U": A, r"\Sigma": S, "V": W}, A @ S @ W.T),
    (r"C = \frac{1}{n}\sum_{i=1}^n (x_i - \mu)(x_i - \mu)^\top", {"x": X, r"\mu": b}, (X - b).T @ (X - b) / 4),
    (r"v' = \begin{pmatrix} \cos\theta & -\sin\theta \\ \sin\theta & \cos\theta \end{pmatrix} \begin{pmatrix} x \\ y \end{pmatrix}", {r"\theta": pi / 2, "x": 1, "y": 2}, [-2, 1]),
    (r"D = \begin{vmatrix} a & b \\ c & d \end{vmatrix}", {"a": 1, "b": 2, "c": 3, "d": 4}, -2),
    (r"p(x) = \sum_{k=0}^{n} a_k x^k", {"a": [1, 2, 3], "x": 2}, 17),
    (r"s = \sum_{n=0}^{N} \frac{x^n}{n!}", {"x": 2, "N": 3}, 1 + 2 + 2 + 8 / 6),
    # Signs that could be read in two ways
    (r"I(X;Y) = \sum_{x}\sum_{y} p(x,y)\log\frac{p(x,y)}{p(x)p(y)}", {"p(x,y)": P / 2, "p(x)": [0.5, 0.5], "p(y)": P.sum(0) / 2}, (P / 2 * log(P / 2 / (0.5 * P.sum(0) / 2))).sum()),
    (r"x_{t+1} = x_t + \alpha (w \cdot x_t) y", {"x_t": x, r"\alpha": 2, "w": z, "y": y}, x + 2 * (z @ x) * y),
    (r"E = -\sum_{i<j} J_{ij} s_i s_j - h\sum_i s_i", {"J": A, "s": x, "h": 2}, -np.triu(A * np.outer(x, x), 1).sum() - 2 * x.sum()),
    (r"L = (1-Y)\frac{1}{2}(D_W)^2 + (Y)\frac{1}{2}\{\max(0, m - D_W)\}^2", {"Y": 1, "D_W": 1, "m": 3}, 2),
    (r"s = q k^\top / \sqrt{d}", {"q": x, "k": y, "d": 3}, x @ y / sqrt(3)),
    (r"\sigma^l = \sqrt{\frac{1}{H}\sum_{i=1}^H (a_i^l - \mu^l)^2}", {"a": x, r"\mu^l": 1}, sqrt(np.mean((x - 1)**2))),
    (r"h = o \cdot \tanh(c)", {"o": p, "c": x}, p * np.tanh(x)),
    (r"s = u \cdot \tanh(W x)", {"u": u, "W": W, "x": x}, u @ np.tanh(W @ x)),
    (r"W = \mathbf{F} \cdot \frac{\mathbf{d}}{2}", {r"\mathbf{F}": x, r"\mathbf{d}": y}, x @ y / 2),
    (r"y = r + \gamma (1-d) \min_{i=1,2} Q_i", {"r": 1, r"\gamma": 0.5, "d": 0, "Q": [4, 2]}, 2),
    (r"\text{h-swish}[x] = x\frac{\text{ReLU6}(x+3)}{6}", {"x": 1}, 4 / 6),
    (r"n! \approx \sqrt{2\pi n}\left(\frac{n}{e}\right)^n", {"n": 3}, sqrt(6 * pi) * (3 / np.e)**3),
    (r"Y = XW + \mathbf{1}b^T", {"X": X, "W": A, "b": b}, X @ A + b),
    # Physics and money
    (r"E = mc^2", {"m": 2, "c": 3}, 18),
    (r"U = mgh + \tfrac12 mv^2", {"m": 2, "g": 10, "h": 3, "v": 4}, 76),
    (r"F = G\frac{m_1 m_2}{r^2}", {"G": 2, "m_1": 3, "m_2": 4, "r": 2}, 6),
    (r"P = \frac{nRT}{V}", {"n": 1, "R": 8, "T": 3, "V": 2}, 12),
    (r"p_i = \frac{e^{-E_i/kT}}{\sum_j e^{-E_j/kT}}", {"E": p, "k": 2, "T": 3}, softmax(-p / 6)),
    (r"x(t) = A e^{-\gamma t}\cos(\omega t + \phi)", {"A": 2, r"\gamma": 0.1, "t": 3, r"\omega": 2, r"\phi": 1}, 2 * exp(-0.3) * np.cos(7)),
    (r"V(r) = 4\varepsilon\left[\left(\frac{\sigma}{r}\right)^{12} - \left(\frac{\sigma}{r}\right)^6\right]", {r"\varepsilon": 1, r"\sigma": 1, "r": 2}, 4 * (2**-12 - 2**-6)),
    (r"v = \frac{\Delta x}{\Delta t}", {r"\Delta x": 6, r"\Delta t": 2}, 3),
    (r"T = 2\pi\sqrt{L/g} \approx 6.28 \sqrt{L/g}", {"L": 4, "g": 1}, 4 * pi),
    (r"j = \sigma T^4", {r"\sigma": 2, "T": 3}, 162),
    (r"A = P\left(1 + \frac{r}{n}\right)^{nt}", {"P": 2, "r": 1, "n": 2, "t": 1}, 4.5),
    (r"\frac{dN}{dt} = rN\left(1 - \frac{N}{K}\right)", {"r": 2, "N": 1, "K": 4}, 1.5),
    (r"N(t) = N_0 2^{-t/T} \times 1.5 \times 10^{-1}", {"N_0": 8, "t": 2, "T": 1}, 0.3),
    (r"y = \frac{x - \mathrm{E}[x]}{\sqrt{\mathrm{Var}[x] + \epsilon}} * \gamma + \beta", {"x": x, r"\epsilon": 0.1, r"\gamma": y, r"\beta": b}, (x - x.mean()) / sqrt(x.var() + 0.1) * y + b),
    (r"G_t = \sum_{k=0}^{\infty} \gamma^k R_{t+k+1}", {r"\gamma": 0.5, "R": [1, 2, 4]}, 3),
    (r"\hat{A}_t = \sum_{l=0}^{\infty} (\gamma\lambda)^l \delta_{t+l}", {r"\gamma": 0.5, r"\lambda": 1, r"\delta": [1, 2, 4]}, 3),
]

# Without values these have no one reading or no end, and are declined.
NEED_VALUES = [
    (r"L = \|\text{sg}[z] - e\|_2^2 + \beta\|z - \text{sg}[e]\|^2", {"z": z, "e": x, r"\beta": 0.25}, 1.25 * norm(z - x) ** 2),
    (r"\mathrm{Var}(X) = \mathbb{E}[X^2] - \mathbb{E}[X]^2", {"X": t}, t.var()),
    (r"\operatorname{cov}(X,Y) = E[(X - E[X])(Y - E[Y])]", {"X": x, "Y": y}, np.cov(x, y, ddof=0)[0, 1]),
    (r"\vec{F} = q(\vec{E} + \vec{v} \times \vec{B})", {"q": 2, r"\vec{E}": x, r"\vec v": y, r"\vec B": z}, 2 * (x + np.cross(y, z))),
    (r"\mathcal{L} = \mathbb{E}\left[\|x - \mu\|^2\right]", {"x": X[:3], r"\mu": b}, ((X[:3] - b)**2).sum(1).mean()),
    (r"F = \frac{1}{4\pi\epsilon_0}\frac{e^2}{r^2}", {r"\epsilon_0": 2, "e": 3, "r": 1}, 9 / 8 / pi),
]
# fmt: on
