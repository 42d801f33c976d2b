"""Right answers written in another style than the kits' own."""

ATTENTION = """
import math
import numpy as np

def softmax(x):
    if x.ndim > 1:
        return np.array([softmax(row) for row in x])
    powers = [math.exp(score - max(x)) for score in x]
    return np.array([power / sum(powers) for power in powers])

def attention_of(word, words):
    rows = np.stack([VECTORS[other] for other in words])
    query = np.array([VECTORS[word]]) @ W_QUERY
    return scaled_dot_product_attention(query, rows @ W_KEY, rows)[1][0]


def scaled_dot_product_attention(Q, K, V, mask=None):
    scores = np.zeros((len(Q), len(K)))
    for i, query in enumerate(Q):
        for j, key in enumerate(K):
            scores[i, j] = sum(query * key) / len(key) ** 0.5
    if mask is not None:
        scores[mask == 1] = -1e9
    weights = softmax(scores)
    return weights.dot(V), weights

class MultiHeadAttention:
    def __init__(self, d_model, h):
        rng = np.random.default_rng()
        make = lambda: [rng.normal(size=(d_model, d_model // h)) for _ in range(h)]
        self.W_Q, self.W_K, self.W_V = make(), make(), make()
        self.W_O = rng.normal(size=(d_model, d_model))

    def forward(self, X):
        triples = zip(self.W_Q, self.W_K, self.W_V)
        heads = [scaled_dot_product_attention(X @ q, X @ k, X @ v)[0] for q, k, v in triples]
        return np.hstack(heads) @ self.W_O

def feed_forward(x, W1, b1, W2, b2):
    hidden = x.dot(W1) + b1
    hidden[hidden < 0] = 0
    return hidden.dot(W2) + b2

def positional_encoding(n, d_model):
    rows = [[] for _ in range(n)]
    for pos in range(n):
        for even in range(0, d_model, 2):
            angle = pos / 10000 ** (even / d_model)
            rows[pos] += [math.sin(angle), math.cos(angle)]
    return rows
"""

# A later definition replaces an earlier one, so these are appended to a whole answer.
ONE_MATRIX = """
class MultiHeadAttention:
    def __init__(self, d_model, h):
        self.h = h
        self.W_Q, self.W_K, self.W_V, self.W_O = np.random.rand(4, d_model, d_model) * 0.001

    def forward(self, X):
        Q, K, V = ((X @ W).reshape(len(X), self.h, -1).swapaxes(0, 1)
                   for W in (self.W_Q, self.W_K, self.W_V))
        weights = softmax(np.einsum("hnd,hmd->hnm", Q, K) / np.sqrt(Q.shape[-1]))
        return np.einsum("hnm,hmd->nhd", weights, V).reshape(X.shape) @ self.W_O
"""

THREE_AXES = """
class MultiHeadAttention:
    def __init__(self, d_model, h):
        self.W_Q, self.W_K, self.W_V = np.random.randn(3, h, d_model, d_model // h)
        self.W_O = np.random.randn(h, d_model // h, d_model)

    def forward(self, X):
        every = zip(X @ self.W_Q, X @ self.W_K, X @ self.W_V, self.W_O)
        return sum(scaled_dot_product_attention(q, k, v)[0] @ o for q, k, v, o in every)
"""

ADAM = """
import numpy as np

def update_moments(m, v, g, beta1=0.9, beta2=0.999):
    m += (g - m) * (1 - beta1)
    v += (g * g - v) * (1 - beta2)
    return [m, v]

def correct_bias(m, v, t, beta1=0.9, beta2=0.999):
    return m * (1 - pow(beta1, t)) ** -1, v * (1 - pow(beta2, t)) ** -1

def update_parameters(theta, m_hat, v_hat, alpha=0.001, eps=1e-8):
    theta -= m_hat / (eps + v_hat**0.5) * alpha
    return theta

def adam(gradient, theta, steps, alpha=0.001, beta1=0.9, beta2=0.999, eps=1e-8):
    m = v = t = 0
    while t < steps:
        t += 1
        g = gradient(theta)
        m, v = beta1 * m + (1 - beta1) * g, beta2 * v + (1 - beta2) * g * g
        theta = theta - alpha * (m / (1 - beta1**t)) / ((v / (1 - beta2**t)) ** 0.5 + eps)
    return theta
"""

BATCH_NORM = """
import numpy as np

def batch_statistics(X):
    return np.mean(X, 0, keepdims=True), np.var(X, 0, keepdims=True)

def batch_norm(X, gamma, beta, eps=1e-5):
    for j in range(X.shape[1]):
        column = X[:, j]
        X[:, j] = (column - column.mean()) / (column.var() + eps) ** 0.5 * gamma[j] + beta[j]
    return X

def population_statistics(batches):
    return batches.mean(axis=(0, 1)), batches.var(axis=1, ddof=1).mean(axis=0)

def batch_norm_inference(X, gamma, beta, mean, variance, eps=1e-5):
    root = (variance + eps) ** 0.5
    return gamma / root * X + (beta - gamma * mean / root)

def batch_norm_backward(dY, X, gamma, eps=1e-5):
    root = np.sqrt(X.var(0) + eps)
    z = (X - X.mean(0)) / root
    dX = gamma / root * (dY - dY.mean(0) - z * (dY * z).mean(0))
    return dX, np.einsum("md,md->d", dY, z), sum(dY)
"""

VAE = """
import math
import numpy as np

def encode(x, W3, b3, W4, b4, W5, b5):
    h = np.tanh(x @ W3.T + b3)
    return h @ W4.T + b4, h @ W5.T + b5

def reparameterize(mu, log_var, eps):
    return eps * np.sqrt(np.exp(log_var)) + mu

def decode(z, W1, b1, W2, b2):
    return (1 + np.tanh((np.tanh(z @ W1.T + b1) @ W2.T + b2) / 2)) / 2

def log_likelihood(x, y):
    return sum(a * math.log(b + 1e-7) + (1 - a) * math.log(1 - b + 1e-7) for a, b in zip(x, y))

def kl_divergence(mu, log_var):
    return float(mu @ mu + (np.expm1(log_var) - log_var).sum()) / 2

def lower_bound(x, mu, log_var, eps, decoder):
    pictures = decoder(reparameterize(mu, log_var, eps))
    return sum(log_likelihood(x, y) for y in pictures) / len(eps) - kl_divergence(mu, log_var)
"""

LORA = """
import numpy as np

def init_lora(d, k, r):
    return np.random.default_rng(3).normal(0, 0.02, (r, k)), [[0] * r] * d

def lora_forward(x, W0, A, B, alpha):
    return merge(W0, A, B, alpha) @ x

def merge(W0, A, B, alpha):
    return W0 + sum(np.outer(b, a) for b, a in zip(B.T, A)) * alpha / len(A)

def switch_task(W, A, B, new_A, new_B, alpha):
    W += alpha * (new_B @ new_A / len(new_A) - B @ A / len(A))
    return W

def trainable_parameters(matrices, d_model, r):
    return matrices * (d_model * r + r * d_model)
"""

BY_KIT = {"attention": ATTENTION, "adam": ADAM, "batch-norm": BATCH_NORM, "vae": VAE, "lora": LORA}
