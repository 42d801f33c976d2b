"""Draws an array from a range: of small round numbers that differ, or of random ones."""

import math
from itertools import pairwise
from random import Random

import numpy as np

from paperread.maths.backends.numbers import Array
from paperread.maths.distributions import LARGEST_WHOLE, Range

_SMALL: dict[Range, tuple[float, ...]] = {
    "real": (1, 2, -1, 0, 3, -2, 1, -1),
    "positive": (1, 2, 3, 4),
    "count": (2, 3, 4, 5, 6, 8),
    "unit": (0.1, 0.2, 0.4, 0.6, 0.8, 0.9),
    "whole": (1, 2, 2, LARGEST_WHOLE),
    "binary": (0, 1),
    "signs": (-1, 1),
}
_SMALL_ALONE: dict[Range, tuple[float, ...]] = {"real": (2, -1, 3, -2), "positive": (2, 3, 4, 5)}
# For equations that the usual numbers saturate, the mildest last.
_MILDER: tuple[dict[Range, tuple[float, ...]], ...] = (
    {},
    {"real": (1, -1, 0, 0.5, -0.5, 1), "positive": (0.5, 1, 1.5, 2)},
    {"real": (0.1, 0.2, -0.1, 0.3, -0.2, 0.4), "positive": (0.1, 0.2, 0.3, 0.5)},
)
_SPANS = {"real": (-2, 2), "positive": (0.4, 2.5), "unit": (0.1, 0.9)}
_TENTHS, _THOUSANDTHS = 10, 1000
_SHARE_OF_MEMBERS = 0.55


class Draws:
    """Small numbers are dealt like cards, so that two inputs seldom get the same one."""

    def __init__(self, random: Random, is_small: bool, mildness: int = 0) -> None:
        self._random, self._is_small = random, is_small
        self._milder = _MILDER[mildness % len(_MILDER)]
        self._decks: dict[tuple[float, ...], list[float]] = {}

    def array(self, range_: Range, shape: tuple[int, ...]) -> Array:
        is_square = len(shape) > 1 and shape[-1] == shape[-2]
        rows, length = math.prod(shape[:-1]), shape[-1] if shape else 1
        match range_:
            case "complex":
                return self.array("real", shape) + 1j * self.array("positive", shape)
            case "definite" if is_square and not self._is_small:
                root = self.array("real", shape)
                return np.asarray(root @ np.swapaxes(root, -1, -2) + np.eye(length))
            case "definite" | "diagonal" if is_square:
                power = 2 if range_ == "definite" else 1  # so that its root is whole too
                return np.asarray(self.array("positive", shape) ** power * np.eye(length))
            case "definite" | "diagonal":
                return self.array("positive", shape)
            case "chances":
                return np.reshape([self._chances(length) for _ in range(rows)], shape)
            case "one_hot":
                places = [self._random.randrange(length) for _ in range(rows)]
                return np.eye(length)[places].reshape(shape)
            case "members":
                return self._members(shape, is_square and len(shape) == 2)
        numbers = [self._number(range_, not shape) for _ in range(rows * length)]
        return np.array(numbers, dtype=float).reshape(shape)

    def _number(self, range_: Range, is_alone: bool) -> float:
        if not self._is_small:
            span = _SPANS.get(range_)
            return self._random.uniform(*span) if span else self._random.choice(_SMALL[range_])
        cards = _SMALL_ALONE.get(range_) if is_alone else None
        cards = self._milder.get(range_) or cards or _SMALL[range_]
        if not (deck := self._decks.setdefault(cards, [])):
            deck += self._random.sample(cards, len(cards))
        return deck.pop()

    def _chances(self, count: int) -> list[float]:
        """Positive numbers that add up to 1."""
        parts = _TENTHS if self._is_small and count < _TENTHS else _THOUSANDTHS + count
        cuts = [0, *sorted(self._random.sample(range(1, parts), count - 1)), parts]
        return [(after - before) / parts for before, after in pairwise(cuts)]

    def _members(self, shape: tuple[int, ...], is_graph: bool) -> Array:
        """No row or column is empty. In a graph, links go both ways and none to the node itself."""
        drawn = [self._random.random() < _SHARE_OF_MEMBERS for _ in range(math.prod(shape))]
        table = np.reshape(drawn, shape)
        for turn in range(max(shape)):
            table[tuple((turn + axis) % length for axis, length in enumerate(shape))] = True
        if is_graph and shape[0] > 1:
            table = np.triu(table, 1) | np.triu(table, 1).T
        return table.astype(float)
