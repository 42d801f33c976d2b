# A layer of a trained model multiplies its input x by a large matrix W0. To
# teach it a new task, low-rank adaptation (LoRA) leaves W0 alone and learns a
# correction B A, the product of two thin matrices:
#
#   W0 is (d, k)     B is (d, r)     A is (r, k)     and the rank r is small
#
# B A has the shape of W0, but takes far fewer numbers to store.
#
# NumPy that you will need:
#   B @ A                   matrix product: (d, r) @ (r, k) gives (d, k)
#   A @ x                   a matrix times a vector: (r, k) @ (k,) gives (r,)
#   A.shape[0]              the number of rows
#   np.zeros((d, r))        a matrix of zeros
#   np.random.randn(r, k)   random numbers from the bell curve ("Gaussian")

import numpy as np  # noqa: F401


def init_lora(d, k, r):
    """Make A and B as they are before training.

    A is random and Gaussian, with any spread you like, and B is all zeros.
    So B A is zero, and the model starts out exactly as it was.

    Return (A, B), with shapes (r, k) and (d, r).
    """
    raise NotImplementedError


def lora_forward(x, W0, A, B, alpha):
    """Run the adapted layer.

        h = W0 x + (alpha / r) * B A x

    The numbered equation has no alpha / r; the text just below it adds that.
    alpha is a number that sets the strength of the correction. Read r from
    the shape of A. x has shape (k,). Return h, with shape (d,).

    Example: W0 = [[1, 0]], A = [[1, 1]], B = [[2]], alpha = 1 and x = [3, 4]
    give [17].
    """
    raise NotImplementedError


def merge(W0, A, B, alpha):
    """Fold the correction into one matrix, so that it costs no extra time.

        W = W0 + (alpha / r) * B A

    W @ x is then the same as lora_forward(x, ...). Return W as a new array:
    W0 is shared by every task and must stay as it is.
    """
    raise NotImplementedError


def switch_task(W, A, B, new_A, new_B, alpha):
    """Turn the merged matrix of one task into that of another.

    W was merged with A and B. Take their correction out again, put in that of
    new_A and new_B, and return the result. Both use the same alpha, but their
    ranks may differ.
    """
    raise NotImplementedError


def trainable_parameters(matrices, d_model, r):
    """Count the numbers that LoRA has to learn.

        2 * matrices * d_model * r

    matrices is how many (d_model, d_model) matrices are adapted. Can you see
    where the 2 comes from? Return one number.

    Example: one 1000 by 1000 matrix holds a million numbers. With r = 4,
    LoRA learns 8000.
    """
    raise NotImplementedError
