# A token is a word or part of one, and each token is a vector: one row of a
# matrix. Attention lets every token collect what it needs from the others.
#
# NumPy that you will need:
#   A @ B                           matrix product: (n, d) @ (d, m) is (n, m)
#   A * B, np.exp(A)                entry by entry
#   A.T                             rows and columns swapped
#   A.shape[-1]                     the length of the last axis
#   A.sum(axis=-1, keepdims=True)   one sum for each row; likewise A.max
#   A[:, 8:16]                      every row, columns 8 to 15
#   np.concatenate([A, B], axis=1)  matrices side by side
#   np.where(test, a, b)            a where the test is true, b elsewhere
#   np.maximum(a, b)                the larger of the two, entry by entry

import numpy as np

# The sizes of the base model in "Attention Is All You Need". The checks try
# other sizes too, so take sizes from your arguments and not from here.
D_MODEL = 512  # numbers in one token's vector
H = 8  # heads
D_K = D_MODEL // H  # numbers in one query, key or value of a head
D_FF = 2048  # numbers in the middle of the feed-forward layer


def softmax(x):
    """Turn scores into positive weights that add up to 1.

        softmax(x)[i] = exp(x[i]) / (exp(x[0]) + exp(x[1]) + ...)

    x is an array of any shape. Work along its last axis, so that each row
    of a matrix adds up to 1 by itself, and return the same shape.

    np.exp(1000) is too big for a computer. Taking the same amount from all
    the scores of a row does not change its weights, so first subtract each
    row's largest score.

    Example: [2, 1, 0] gives about [0.665, 0.245, 0.090].
    """
    raise NotImplementedError


def scaled_dot_product_attention(Q, K, V, mask=None):
    """Look up every query in a soft dictionary of keys and values.

        weights = softmax(Q K^T / sqrt(d_k))
        output  = weights V

    Two matrices side by side are a matrix product, and K^T is K.T.

    Q     (n, d_k)  queries: what each token is looking for
    K     (m, d_k)  keys: what each token offers
    V     (m, d_v)  values: what each token passes on
    mask  (n, m)    or None. mask[i, j] == 1 hides key j from query i: set
                    that score to -np.inf before the softmax.

    Return (output, weights), with shapes (n, d_v) and (n, m).

    Example: 4 tokens with d_v = 3 give a (4, 3) output, and (4, 4)
    weights in which each row adds up to 1.
    """
    raise NotImplementedError


class MultiHeadAttention:
    """h attentions side by side, each free to look for something different.

        Q = X W_Q      K = X W_K      V = X W_V
        head_i = attention(Q_i, K_i, V_i)
        output = concat(head_1, ..., head_h) W_O

    Each head gets d_k = d_model / h of the columns: Q_1 is the first d_k
    columns of Q, Q_2 the next d_k, and likewise for K and V. concat puts
    the heads' outputs next to each other again.

    Example: 6 tokens with d_model = 32 and h = 4 give shape (6, 32).
    """

    def __init__(self, d_model, h):
        """Keep h, and make self.W_Q, self.W_K, self.W_V and self.W_O.

        Each is a (d_model, d_model) matrix of small random numbers, such as
        np.random.randn(d_model, d_model) / np.sqrt(d_model). Training would
        improve them; the check puts its own numbers in. If you prefer, W_Q,
        W_K and W_V may be lists of one (d_model, d_k) matrix for each head.
        """
        raise NotImplementedError

    def forward(self, X):
        """X is (n, d_model), one row a token. Return the output alone."""
        raise NotImplementedError


def feed_forward(x, W1, b1, W2, b2):
    """Work on each token by itself.

        FFN(x) = max(0, x W1 + b1) W2 + b2

    max(0, ...) turns every negative entry into 0 and keeps the others.

    x   (n, d_model)     one row a token
    W1  (d_model, d_ff)  and b1 is (d_ff,)
    W2  (d_ff, d_model)  and b2 is (d_model,)

    Return shape (n, d_model).
    """
    raise NotImplementedError


def positional_encoding(n, d_model):
    """Give each of n positions its own pattern, so that word order counts.

        PE[pos, 2i]     = sin(pos / 10000^(2i / d_model))
        PE[pos, 2i + 1] = cos(pos / 10000^(2i / d_model))

    pos counts the rows from 0. i counts the pairs of columns from 0, so
    columns 0 and 1 have i = 0, and columns 2 and 3 have i = 1. d_model is
    even. In Python a power is written **.

    Return PE, with shape (n, d_model).

    Example: row 0 is [0, 1, 0, 1, ...], and row 1 starts 0.841, 0.540.
    """
    raise NotImplementedError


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
    """Say how much attention one word of a sentence gives to each of its words.

    "bank" alone could be a firm or the side of a river. Attention settles
    that by looking at the other words.

    words  a list such as ["the", "bank", "approved", "my", "loan"]
    word   one of them

    Stack the words' VECTORS into X. The queries are X @ W_QUERY, the keys
    X @ W_KEY, and the values X itself. Use your own attention from above.

    Return that word's row of the weights, with shape (len(words),).
    """
    raise NotImplementedError
