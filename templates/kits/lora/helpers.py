"""Functions that the cases in kit.toml call."""

import numpy as np


def starting_correction(init_lora, d, k, r):
    """Return B A, after testing what can be known of matrices that are random."""
    result = init_lora(d, k, r)
    assert isinstance(result, tuple | list) and len(result) == 2, "It should `return A, B`."
    A, B = map(np.asarray, result)
    assert (A.shape, B.shape) != ((d, r), (r, k)), "A and B have changed places. Return A, B."
    assert A.shape == (r, k), f"A has shape {A.shape} and should have shape (r, k) = {(r, k)}."
    assert B.shape == (d, r), f"B has shape {B.shape} and should have shape (d, r) = {(d, r)}."
    assert A.any() or B.any(), "A and B are both zero, so neither could ever learn. Make A random."
    assert A.any(), "A is zero and B is not. The paper has it the other way round."
    assert not B.any(), "B is not zero, so the model would change before it has learned anything."
    assert A.min() < 0 < A.max(), (
        "A should be Gaussian, with entries on both sides of 0. Use randn, not rand or ones."
    )
    # No entry of a uniform sample lies much beyond 1.73 standard deviations.
    assert np.abs(A).max() > 1.9 * A.std(), "A is spread evenly. Draw it from a Gaussian."
    return B @ A


def without_changing(W0, merge, *arguments):
    before = W0.copy()
    W = merge(W0, *arguments)
    assert (before == W0).all(), "It changes W0, which must stay frozen. Write W0 + ..., not +=."
    return W
