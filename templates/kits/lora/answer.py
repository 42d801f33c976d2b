"""A worked answer. Yours may look quite different and be just as right."""

import numpy as np


def init_lora(d, k, r):
    # If both were zero, the gradient of each would be zero and neither could learn.
    return np.random.randn(r, k) / np.sqrt(k), np.zeros((d, r))


def lora_forward(x, W0, A, B, alpha):
    r = A.shape[0]
    # A @ x comes first, so the large matrix B @ A is never built.
    return W0 @ x + alpha / r * (B @ (A @ x))


def merge(W0, A, B, alpha):
    r = A.shape[0]
    return W0 + alpha / r * (B @ A)


def switch_task(W, A, B, new_A, new_B, alpha):
    W0 = merge(W, A, B, -alpha)
    return merge(W0, new_A, new_B, alpha)


def trainable_parameters(matrices, d_model, r):
    # A and B each hold d_model * r numbers.
    return 2 * matrices * d_model * r
