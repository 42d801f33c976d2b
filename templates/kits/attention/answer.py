"""A worked answer. Yours may look quite different and be just as right."""

import numpy as np


def softmax(x):
    # After this the largest score of each row is 0, so exp cannot overflow.
    shifted = x - x.max(axis=-1, keepdims=True)
    powers = np.exp(shifted)
    return powers / powers.sum(axis=-1, keepdims=True)


def scaled_dot_product_attention(Q, K, V, mask=None):
    d_k = K.shape[-1]
    # swapaxes is .T for the last two axes, so a whole stack of heads works too.
    scores = Q @ K.swapaxes(-1, -2) / np.sqrt(d_k)
    if mask is not None:
        scores = np.where(mask == 1, -np.inf, scores)
    weights = softmax(scores)
    return weights @ V, weights


class MultiHeadAttention:
    def __init__(self, d_model, h):
        self.h = h
        self.d_k = d_model // h
        self.W_Q = np.random.randn(d_model, d_model) / np.sqrt(d_model)
        self.W_K = np.random.randn(d_model, d_model) / np.sqrt(d_model)
        self.W_V = np.random.randn(d_model, d_model) / np.sqrt(d_model)
        self.W_O = np.random.randn(d_model, d_model) / np.sqrt(d_model)

    def forward(self, X):
        n, h, d_k = len(X), self.h, self.d_k

        def split(M):
            # Cut each row into h pieces, then bring the heads to the front.
            return M.reshape(n, h, d_k).transpose(1, 0, 2)

        Q, K, V = X @ self.W_Q, X @ self.W_K, X @ self.W_V
        heads, _ = scaled_dot_product_attention(split(Q), split(K), split(V))
        joined = heads.transpose(1, 0, 2).reshape(n, h * d_k)
        return joined @ self.W_O


def feed_forward(x, W1, b1, W2, b2):
    hidden = np.maximum(0, x @ W1 + b1)
    return hidden @ W2 + b2


def positional_encoding(n, d_model):
    pos = np.arange(n).reshape(n, 1)
    i = np.arange(d_model // 2)
    PE = np.zeros((n, d_model))
    PE[:, 0::2] = np.sin(pos / 10000 ** (2 * i / d_model))
    PE[:, 1::2] = np.cos(pos / 10000 ** (2 * i / d_model))
    return PE


# Word vectors made for the purpose. A trained model learns its own, with
# hundreds of entries that have no names.
VECTORS = {
    # money, nature, action, needs context
    "bank": [0.2, 0.2, 0, 1],
    "loan": [1, 0, 0, 0],
    "river": [0, 1, 0, 0],
    "dog": [0, 0.3, 0, 0],
    "approved": [0.3, 0, 1, 0],
    "sat": [0, 0, 1, 0],
    "the": [0, 0, 0, 0],
    "my": [0, 0, 0, 0],
    "on": [0, 0, 0, 0],
}
# A query asks for a topic or an action: the last row says that a word which
# needs context asks for a topic. A key says which of the two a word offers.
W_QUERY = np.array([[0, 2], [0, 2], [2, 0], [5, 0]])
W_KEY = np.array([[1, 0], [1, 0], [0, 1], [0, 0]])


def attention_of(word, words):
    X = np.array([VECTORS[w] for w in words])
    _, weights = scaled_dot_product_attention(X @ W_QUERY, X @ W_KEY, X)
    return weights[words.index(word)]
