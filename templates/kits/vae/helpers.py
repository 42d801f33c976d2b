"""Functions that the cases in kit.toml call."""

import numpy as np


def small_decoder(J, D):
    """A fixed decoder. It takes one code, or a matrix with a code in each row."""
    weights = np.random.default_rng(1).standard_normal((J, D))
    return lambda z: 0.5 + 0.4 * np.tanh(z @ weights)
