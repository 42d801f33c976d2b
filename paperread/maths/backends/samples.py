"""Makes up inputs that an equation can take: small whole numbers to follow, or random ones to test.

A logarithm needs something positive, 1 - p something below 1, and an inverse a matrix that has one.
"""

import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from itertools import pairwise
from random import Random
from typing import get_args

import numpy as np

from paperread.maths import limits
from paperread.maths.backends.numbers import Array, Evaluation
from paperread.maths.functions import FUNCTIONS, Range
from paperread.maths.limits import CannotRunError, TooMuchWorkError
from paperread.maths.notation.conventions import is_usually
from paperread.maths.notation.ledger import Ledger
from paperread.maths.program import Apply, Constant, Length, Load, Loop, Named, Op, Program, Take
from paperread.maths.shapes.arithmetic import constant_value, has_habit, source_of
from paperread.maths.shapes.quantities import Quantity
from paperread.maths.shapes.sizes import Size

_ATTEMPTS = 40
_PATIENT_ATTEMPTS = 24  # after which any finite result will do
_LARGEST_READABLE = 1e4
_DOMAINS = get_args(Range)
_SMALL = {
    "real": (1, 2, -1, 0, 1, 2, -1, 0, 1),
    "positive": (1, 2, 3, 4),
    "unit": (0.1, 0.2, 0.4, 0.5, 0.6, 0.8, 0.9),
    "whole": (1, 2, 2, 3),
    "binary": (0, 1),
}
_SMALL_LENGTHS = (2, 3, 2, 2, 3, 2, 2)
_COMMON_LENGTH = 3
_TINY = 0.1


@dataclass
class Sampler:
    program: Program
    ledger: Ledger
    given: Mapping[str, Array] = field(default_factory=dict)

    def __post_init__(self) -> None:
        self._domains: dict[Quantity, str] = {}
        for op in self.program.result.walk():
            self._learn(op)

    def stated(self, quantity: Quantity) -> float | None:
        """The value that the paper gives an input, where the example can use it."""
        is_free = not (quantity.given or quantity.rank or quantity.is_whole)
        return self.ledger.stated(quantity.atoms) if is_free else None

    def example(self) -> tuple[dict[Quantity, Array], Evaluation]:
        """Inputs small enough to follow by hand, and the run on them."""
        fallback = None
        for attempt, (inputs, evaluation) in enumerate(self._runs(0, small=True)):
            value = evaluation.run(self.program.result)
            is_varied = value.all() and (value.size == 1 or len(set(value.flat)) > 1)
            if is_varied and np.abs(value).max() < _LARGEST_READABLE:
                return inputs, evaluation
            fallback = fallback or (inputs, evaluation)
            if attempt > _PATIENT_ATTEMPTS:
                break
        assert fallback
        return fallback

    def trial(self, seed: int) -> dict[Quantity, Array]:
        """Random inputs whose axes differ in length wherever the equation lets them."""
        return next(self._runs(seed, small=False))[0]

    def _runs(self, seed: int, small: bool) -> Iterator[tuple[dict[Quantity, Array], Evaluation]]:
        is_fixed = all(quantity.given for quantity in self.program.inputs)
        failure, found = None, False
        for attempt in range(1 if is_fixed else _ATTEMPTS):
            inputs = self._inputs(Random(seed * _ATTEMPTS + attempt), attempt, small)
            evaluation = Evaluation(inputs)
            try:
                evaluation.run(self.program.result)
            except CannotRunError as error:
                failure = failure or error
                if isinstance(error, TooMuchWorkError):
                    break
                continue
            found = True
            yield inputs, evaluation
        if failure and not found:
            raise failure

    def _inputs(self, random: Random, attempt: int, small: bool) -> dict[Quantity, Array]:
        # Equal lengths fit whatever the words demand of them.
        arrays = [quantity for quantity in self.program.inputs if quantity.rank]
        numbers = [q for q in self.program.inputs if not (q.rank or q.given)]
        counts = [q for q in numbers if arrays and self.ledger.is_count(q.written)]
        are_equal = bool(counts) or any(self.ledger.has_unread_sizes(q.written) for q in arrays)
        are_equal |= self.ledger.context.has_paper and any(q.is_whole for q in arrays)
        lengths = _Lengths(self.program, random, small, attempt, are_equal)
        inputs = {}
        for quantity in self.program.inputs:
            stated = self.stated(quantity) if small and attempt < _PATIENT_ATTEMPTS else None
            if quantity.given:
                inputs[quantity] = self.given[quantity.given]
            elif quantity in counts and attempt < _PATIENT_ATTEMPTS:
                inputs[quantity] = np.array(_COMMON_LENGTH, dtype=float)
            elif stated is not None:
                inputs[quantity] = np.array(stated, dtype=float)
            else:
                domain = self._domain(quantity, small)
                # Where the usual numbers fail, those between 0 and 1 mostly work.
                if attempt % 4 == 3 and attempt > 4 and domain in ("real", "positive"):
                    domain = "unit"
                shape = tuple(map(lengths.of, quantity.shape))
                if math.prod(shape) > limits.MOST_ENTRIES:
                    raise CannotRunError(f"{quantity.shown} would have too many entries.")
                is_tiny = small and not shape and is_usually(quantity.letter, "tiny")
                inputs[quantity] = (
                    np.array(_TINY) if is_tiny else _draw(domain, shape, random, small)
                )
        return inputs

    def _domain(self, quantity: Quantity, small: bool) -> str:
        demanded, letter = self._domains.get(quantity, "real"), quantity.letter
        stated = self.ledger.range(quantity.written[:1] if quantity.is_term else quantity.written)
        is_number = len(quantity.shape) == len(quantity.axes)
        is_usual = not self.ledger.meaning(quantity.written) and (
            quantity.is_term or demanded != "real"
        )
        is_chance = is_usual and is_usually(letter, "probability")
        is_chance |= self.ledger.description(quantity.written).kind == "probability"
        if quantity.is_whole:
            stated = "whole"
        elif not is_number:
            stated = stated or ("definite" if is_usually(letter, "covariance") else None)
        elif is_chance:
            is_spread = quantity.axes and not quantity.is_term and demanded != "unit"
            stated = "chances" if is_spread else "unit"
        elif not stated and is_usually(letter, "small"):
            stated = "unit"
        elif not stated and not quantity.rank and (small or not is_usually(letter, "vector")):
            stated = "positive"
        return max(demanded, stated or "real", key=_DOMAINS.index)

    def _learn(self, op: Op) -> None:
        if not isinstance(op, Apply):
            return
        first, last, domain = op.args[0], op.args[-1], FUNCTIONS[op.name].domain
        if domain != "real":
            for arg in op.args if domain == "whole" else (first,):
                self._demand(arg, domain, deep=domain != "definite")
        if op.name == "divide":
            self._demand(last, "positive")
        elif op.name == "power" and not (constant_value(last) or 0.5).is_integer():
            self._demand(first, "positive")
        elif op.name == "subtract" and isinstance(first, Constant) and first.value == 1:
            is_label = has_habit(last, "outcome") and not last.atoms[-1].accent
            self._demand(last, "binary" if is_label else "unit", deep=False)
        elif op.name in ("mod", "equal", "unequal", "real_power"):
            for arg in op.args[1:] if op.name == "real_power" else op.args:
                self._demand(arg, "whole")
        elif op.name == "indicator" and isinstance(first, Load | Take):
            self._demand(first, "binary")
        weights_a_log = isinstance(last, Apply) and FUNCTIONS[last.name].domain == "positive"
        if op.name == "multiply" and weights_a_log and has_habit(first, "probability"):
            self._demand(first, "positive")

    def _demand(self, op: Op, domain: str, deep: bool = True) -> None:
        if source := source_of(op):
            self._domains[source] = max(
                domain, self._domains.get(source, "real"), key=_DOMAINS.index
            )
            return
        is_square = isinstance(op, Apply) and op.name == "power" and constant_value(op.args[1]) == 2
        if isinstance(op, Length) or (isinstance(op, Apply) and FUNCTIONS[op.name].is_positive):
            return
        if is_square and not source_of(op.args[0]):
            return
        if deep or isinstance(op, Named):
            for arg in op.args[2:3] if isinstance(op, Loop) else op.args:
                self._demand(arg, domain, deep)


class _Lengths:
    def __init__(
        self, program: Program, random: Random, small: bool, attempt: int, are_equal: bool
    ) -> None:
        self._are_equal = are_equal
        self._chosen: dict[Size, int] = {}
        self._usual = 0  # how many of the usual small lengths are taken
        self._offsets: dict[Size, int] = {}
        sizes = [size for quantity in program.inputs for size in quantity.shape]
        for root, offset in (size.root() for size in sizes):
            self._offsets[root] = min(offset, self._offsets.get(root, 0))
        self._small, self._longer, self._random = small, attempt > _ATTEMPTS // 2, random
        self._is_turned = attempt > _ATTEMPTS // 4 and attempt % 2  # XᵀX needs a tall X
        self._single = len(self._offsets) == 1 and all(q.rank != 2 for q in program.inputs)

    def of(self, size: Size) -> int:
        root, offset = size.root()
        if root not in self._chosen:
            self._chosen[root] = self._choose(root)
        return self._chosen[root] + offset

    def _choose(self, root: Size) -> int:
        if root.value is not None:
            return root.value
        if root.terms or root.factors:
            return sum(map(self.of, root.terms)) or math.prod(map(self.of, root.factors))
        least = -self._offsets.get(root, 0) + (2 if self._longer else 0)
        if self._are_equal:
            return max(_COMMON_LENGTH + least, root.least)
        if self._small:
            usual = 3 if self._single else _SMALL_LENGTHS[self._usual % len(_SMALL_LENGTHS)]
            usual = sum(set(_SMALL_LENGTHS)) - usual if self._is_turned else usual
            if root.least > 1 and not self._longer:
                return root.least
            self._usual += 1
            return max(usual + least, root.least)

        length = max(3 + least + self._random.randrange(3), root.least)
        while length in self._chosen.values():
            length += 1
        return length


def _draw(domain: str, shape: tuple[int, ...], random: Random, small: bool) -> Array:
    count = math.prod(shape)
    if domain == "definite" and len(shape) > 1 and shape[-1] == shape[-2]:
        if small:
            return _draw("positive", shape, random, small) ** 2 * np.eye(shape[-1])
        root = _draw("real", shape, random, small)
        return np.asarray(root @ np.swapaxes(root, -1, -2) + np.eye(shape[-1]))
    if domain == "chances":
        rows = [_chances(shape[-1], random, small) for _ in range(count // shape[-1])]
        return np.array(rows).reshape(shape)
    domain = "positive" if domain == "definite" else domain
    if small or domain in ("whole", "binary"):
        choices = (2, 3, 4) if domain == "positive" and not shape else _SMALL[domain]
        numbers = [random.choice(choices) for _ in range(count)]
    else:
        low, high = {"real": (-2, 2), "positive": (0.4, 2.5), "unit": (0.1, 0.9)}[domain]
        numbers = [random.uniform(low, high) for _ in range(count)]
    return np.array(numbers, dtype=float).reshape(shape)


def _chances(count: int, random: Random, small: bool) -> list[float]:
    """Positive numbers that add up to 1."""
    parts = 10 if small and count < 10 else 1000 + count
    cuts = [0, *sorted(random.sample(range(1, parts), count - 1)), parts]
    return [(after - before) / parts for before, after in pairwise(cuts)]
