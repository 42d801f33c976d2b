"""Chooses the length of each axis. Lengths that the paper orders keep that order."""

import math
from random import Random

from paperread.maths.limits import CannotRunError
from paperread.maths.program import Program
from paperread.maths.shapes.sizes import Shape, Size

COMMON_LENGTH = 3
_SHORTEST = 2
_NODES = 3  # of a graph, the fewest in which neighbours can differ
_SMALL_LENGTHS = (2, 3, 2, 2, 3, 2, 2)
_NAMED_LENGTHS = (2, 3, 4)  # for as many lengths as the paper has names for
_RANDOM_LENGTHS = (3, 4, 5)


class Lengths:
    """`is_turned` swaps long for short, as XᵀX needs a tall X. `more` is added to each length."""

    def __init__(
        self, program: Program, random: Random | None, are_equal: bool, is_turned: bool, more: int
    ) -> None:
        self._random, self._are_equal = random, are_equal
        self._is_turned, self._more = is_turned, more
        self._chosen: dict[Size, int] = {}
        self._usual = 0  # how many of the usual small lengths are taken
        self._offsets: dict[Size, int] = {}
        sizes = [size for quantity in program.inputs for size in quantity.shape]
        for root, offset in (size.root() for size in sizes):
            self._offsets[root] = min(offset, self._offsets.get(root, 0))
        self._is_single = len(self._offsets) == 1 and all(q.rank != 2 for q in program.inputs)
        self._named = {size.root()[0] for size in program.named_sizes}
        self._shorter = [(low.root()[0], high.root()[0]) for low, high in program.shorter]
        tables = (quantity for quantity in program.inputs if quantity.is_membership)
        self._of_sets = {size.root()[0] for table in tables for size in table.shape}
        self._open: set[Size] = set()

    def of(self, size: Size) -> int:
        root, offset = size.root()
        if root not in self._chosen:
            self._chosen[root] = self._choose(root)
        return self._chosen[root] + offset

    def fix(self, shape: Shape, lengths: tuple[int, ...]) -> None:
        """Take the lengths of an input that has a value."""
        for size, length in zip(shape, lengths, strict=True):
            root, offset = size.root()
            if self._chosen.setdefault(root, root.value or length - offset) + offset != length:
                raise CannotRunError("The shapes of its inputs do not fit.")

    def _choose(self, root: Size) -> int:
        if root.value is not None:
            return root.value
        if root.terms or root.factors:
            return sum(map(self.of, root.terms)) or math.prod(map(self.of, root.factors))
        self._open.add(root)
        below = [
            self.of(low) for low, high in self._shorter if high is root and low not in self._open
        ]
        self._open.discard(root)
        is_low = any(low is root is not high for low, high in self._shorter)
        more = self._more - self._offsets.get(root, 0)
        least = max(root.least, max(below, default=0) + 1)
        if self._are_equal and not is_low:
            return max(COMMON_LENGTH + more, least)
        if self._random:
            length = max(self._random.choice(_RANDOM_LENGTHS) + more, least)
            length = max(_SHORTEST + more, least) if is_low and self._are_equal else length
            while length in self._chosen.values():
                length += 1
            return length
        if root.least > 1 and not self._more:
            return least
        return max((_SHORTEST if is_low else self._small(root)) + more, least)

    def _small(self, root: Size) -> int:
        if root in self._of_sets:
            return _NODES
        if self._is_single:
            return COMMON_LENGTH
        usual = _SMALL_LENGTHS[self._usual % len(_SMALL_LENGTHS)]
        usual = sum(set(_SMALL_LENGTHS)) - usual if self._is_turned else usual
        self._usual += 1
        taken = {length for size, length in self._chosen.items() if size in self._named}
        taken |= {_SHORTEST} if self._shorter else set()
        spare = (length for length in (usual, *_NAMED_LENGTHS) if length not in taken)
        return next(spare, usual) if root in self._named else usual
