"""Functions that the cases in kit.toml call."""

import numpy as np


def with_known_weights(layer_class, d_model, h):
    """Build a layer and give it fixed weights, in whichever layout it keeps its own."""
    layer = layer_class(d_model, h)
    random = np.random.default_rng(1)
    for name in ("W_Q", "W_K", "W_V", "W_O"):
        assert hasattr(layer, name), f"__init__ should make self.{name}."
        own = getattr(layer, name)
        known = random.standard_normal((d_model, d_model)) / np.sqrt(d_model)
        layouts = _layouts(known, h, heads_are_rows=name == "W_O")
        assert np.shape(own) in layouts, (
            f"{name} has shape {np.shape(own)} and should have shape {known.shape}."
        )
        assert np.std(own) > 0, (
            f"All the numbers in {name} are the same, so every head would do the same. "
            "Start it with random numbers."
        )
        known = layouts[np.shape(own)].copy()
        setattr(layer, name, list(known) if isinstance(own, list | tuple) else known)
    assert hasattr(layer, "forward"), "The class should have a method forward(self, X)."
    return layer


def _layouts(matrix, h, heads_are_rows):
    d_model = len(matrix)
    by_head = (matrix.T if heads_are_rows else matrix).reshape(d_model, h, d_model // h)
    orders = ((1, 2, 0), (0, 1, 2), (1, 0, 2))
    return {array.shape: array for array in (*map(by_head.transpose, orders), matrix)}


def sentence():
    """Made-up Q, K and V for "The cat sat because it was tired".

    The four entries of a query or a key stand for: animal, action, state, small word.
    """
    queries = [[4, 0, 0, 1], [1, 4, 2, 0], [5, 1, 0, 0], [0, 4, 4, 0], [6, 0, 1, 0]]
    queries += [[2, 0, 4, 0], [4, 2, 1, 0]]
    keys = [[0, 0, 0, 1], [1, 0, 0, 0], [0, 1, 0, 0], [0, 0, 0, 1], [0.5, 0, 0, 0.5]]
    keys += [[0, 0.4, 0.2, 0.4], [0, 0, 1, 0]]
    return np.array(queries, dtype=float), np.array(keys), np.array(keys)
