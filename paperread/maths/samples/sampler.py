"""Tries made-up inputs until an equation takes them, and keeps those that show it best."""

import math
from collections.abc import Iterator, Mapping
from copy import copy
from dataclasses import dataclass, field
from random import Random

import numpy as np

from paperread.maths import limits
from paperread.maths.backends.numbers import Array, Evaluation
from paperread.maths.distributions import Range
from paperread.maths.limits import CannotRunError
from paperread.maths.notation.conventions import is_usually
from paperread.maths.notation.ledger import Ledger
from paperread.maths.program import Apply, Program
from paperread.maths.samples.draws import Draws
from paperread.maths.samples.flaws import flaws_of
from paperread.maths.samples.lengths import COMMON_LENGTH, Lengths
from paperread.maths.samples.ranges import Ranges
from paperread.maths.shapes.arithmetic import source_of
from paperread.maths.shapes.quantities import Quantity

Inputs = dict[Quantity, Array]

_ATTEMPTS = 40
_BOLD_ATTEMPTS = 2  # after which milder numbers take turns with the usual ones
_FIRST_ATTEMPTS = 4  # after which those between 0 and 1 are tried too, if the others fail
_PATIENT_ATTEMPTS = 24  # after which the paper's values may give way
_MOST_COMPARED = 12  # examples, of which the one with the fewest flaws is shown
_OPERATIONS_TO_COMPARE = 3000  # after which the best so far will do
_TINY = 0.1
_SCALES = (0.1, 0.3, 1, 1, 3, 10)  # by which a bold trial stretches an input
_COMPARISONS = ("less", "at_most", "greater", "at_least", "maximum", "minimum")


@dataclass
class Sampler:
    program: Program
    ledger: Ledger
    given: Mapping[str, Array] = field(default_factory=dict)
    result_range: Range | None = None

    def __post_init__(self) -> None:
        self.ranges = Ranges(self.program, self.ledger)
        # Equal lengths fit whatever the words demand of them.
        ledger, arrays = self.ledger, [q for q in self.program.inputs if q.rank]
        numbers = [q for q in self.program.inputs if not (q.rank or q.given)]
        counts = (
            q for q in numbers if self.ranges.known(q) != "unit" and ledger.is_count(q.written)
        )
        lesser = [low for low, _ in self.ranges.orders]
        self._counts = [count for count in counts if count not in lesser] if arrays else []
        self._are_equal = bool(self._counts) or any(
            ledger.has_unread_sizes(q.written) or (ledger.context.has_paper and q.is_whole)
            for q in arrays
        )

    def stated(self, quantity: Quantity) -> float | None:
        """The value that the paper gives an input, where the example can use it."""
        is_free = not (quantity.given or quantity.rank or quantity.is_whole)
        return self.ledger.stated(quantity.atoms) if is_free else None

    def example(self, known: Inputs | None = None, seed: int = 0) -> tuple[Inputs, Evaluation]:
        """Inputs small enough to follow by hand, and the run on them. `known` ones are kept."""
        compared: list[tuple[int, Inputs, Evaluation]] = []
        spent = 0
        for inputs, evaluation in self._runs(seed, known or {}, is_small=True):
            if compared and self._keeps_stated(compared[0][1]) and not self._keeps_stated(inputs):
                break
            compared.append(
                (flaws_of(self.program, evaluation, self.result_range), inputs, evaluation)
            )
            spent += evaluation.operations
            if (
                not compared[-1][0]
                or len(compared) == _MOST_COMPARED
                or spent > _OPERATIONS_TO_COMPARE
            ):
                break
        return min(compared, key=lambda each: each[0])[1:]

    def trial(self, seed: int) -> Inputs:
        """Random inputs whose axes differ in length wherever the equation lets them."""
        return next(self._runs(seed, {}, is_small=False))[0]

    def square_trial(self, seed: int) -> Inputs:
        """Random inputs whose axes are of one length wherever the equation lets them."""
        equal = copy(self)
        equal._are_equal = True
        return equal.trial(seed)

    def bold_trial(self, seed: int) -> Inputs:
        """A trial for the branches that usual numbers miss, which may not run.

        Its inputs differ in scale and in sign, and each threshold lies by what it is compared with.
        """
        random, inputs = Random(seed), self.trial(seed)
        for quantity, value in inputs.items():
            if (known := self.ranges.known(quantity)) in ("real", "positive"):
                flip = random.choice((1, -1)) if known == "real" else 1
                inputs[quantity] = np.asarray(value * flip * random.choice(_SCALES))
            elif known == "unit" and random.random() < 0.5:
                inputs[quantity] = np.asarray(value ** random.choice(_SCALES[:-1]))
        self._order(inputs, set(), random)
        for op in self.program.result.walk() if seed % 2 else ():
            if isinstance(op, Apply) and op.name in _COMPARISONS:
                self._move_threshold(op, inputs, random)
        return inputs

    def _move_threshold(self, op: Apply, inputs: Inputs, random: Random) -> None:
        sides = ((source_of(side), other) for side, other in (op.args[::-1], op.args))
        found = next(((q, other) for q, other in sides if q and q in inputs and not q.rank), None)
        if not found:
            return
        threshold, evaluation = found[0], Evaluation(inputs)
        evaluation.run(self.program.result)
        near = random.choice([*evaluation.entries(found[1]).real] or [0.0])
        moved = near * random.uniform(0.8, 1.2)
        if near.is_integer():
            moved = near + random.choice((-1, 0, 1))
        elif source_of(found[1]):  # A tie with an input is one in anyone's code.
            moved = random.choice((near, moved))
        allowed = {
            "real": True,
            "positive": moved > 0,
            "count": moved > 0 and near.is_integer(),
            "unit": 0 < moved < 1,
        }
        if allowed.get(self.ranges.known(threshold)):
            inputs[threshold] = np.asarray(moved)

    def _keeps_stated(self, inputs: Inputs) -> bool:
        return all(
            self.stated(q) in (None, inputs[q].flat[0]) for q in inputs if q not in self._counts
        )

    def _runs(
        self, seed: int, known: Inputs, is_small: bool
    ) -> Iterator[tuple[Inputs, Evaluation]]:
        """Those that succeed. Failures may together take as long as one run may."""
        known = {q: self.given[q.given] for q in self.program.inputs if q.given} | known
        is_fixed = all(quantity in known for quantity in self.program.inputs)
        failure, is_found, wasted = None, False, 0
        for attempt in range(1 if is_fixed else _ATTEMPTS):
            random = Random(seed * _ATTEMPTS + attempt)
            inputs = self._inputs(known, random, attempt, is_small, not is_found)
            evaluation = Evaluation(inputs)
            try:
                evaluation.run(self.program.result)
            except CannotRunError as error:
                failure, wasted = failure or error, wasted + evaluation.operations
                if wasted > limits.MOST_OPERATIONS / 2 or isinstance(
                    error, limits.TooMuchWorkError
                ):
                    break
                continue
            is_found = True
            yield inputs, evaluation
        if failure and not is_found:
            raise failure

    def _inputs(
        self, known: Inputs, random: Random, attempt: int, is_small: bool, has_failed: bool
    ) -> Inputs:
        is_odd, is_patient = attempt % 2 == 1, attempt < _PATIENT_ATTEMPTS
        is_turned = is_odd and has_failed
        more = 2 if attempt > _ATTEMPTS // 2 else 0
        lengths = Lengths(
            self.program, None if is_small else random, self._are_equal, is_turned, more
        )
        draws = Draws(random, is_small, mildness=attempt if attempt > _BOLD_ATTEMPTS else 0)
        inputs, fixed = {}, set()
        for quantity, value in known.items():
            lengths.fix(quantity.shape, value.shape)
        for quantity in self.program.inputs:
            stated = self.stated(quantity) if is_small and is_patient else None
            if quantity in self._counts and is_patient:
                stated = COMMON_LENGTH
            if quantity in known or stated is not None:
                inputs[quantity] = np.asarray(known.get(quantity, stated)) * 1.0
                fixed.add(quantity)
                continue
            is_free = not is_small and is_usually(quantity.letter, "vector")
            range_ = self.ranges.known(quantity) if is_free else self.ranges.likely(quantity)
            # Where the usual numbers fail, those between 0 and 1 mostly work.
            is_due = has_failed and attempt % 4 == 3 and attempt > _FIRST_ATTEMPTS
            if is_due and range_ in ("real", "positive"):
                range_ = "unit"
            shape = tuple(map(lengths.of, quantity.shape))
            if math.prod(shape) > limits.MOST_ENTRIES:
                raise CannotRunError(f"{quantity.shown} would have too many entries.")
            is_tiny = is_small and not shape and is_usually(quantity.key, "tiny")
            is_tiny = is_tiny and not self.ranges.is_noise(quantity)
            inputs[quantity] = np.array(_TINY) if is_tiny else draws.array(range_, shape)
        self._order(inputs, fixed, random)
        return {quantity: np.asarray(value) for quantity, value in inputs.items()}

    def _order(self, inputs: Inputs, fixed: set[Quantity], random: Random) -> None:
        """Put each lower number below its higher one: halfway up to it, if that is fixed."""
        for low, high in self.ranges.orders:
            if low not in inputs or high not in inputs or {low, high} <= fixed:
                continue
            if high in fixed and inputs[high] > 0:
                half = inputs[high] / 2
                is_whole = self.ranges.known(low) in ("count", "whole")
                inputs[low] = np.ceil(half) if is_whole else half
            elif inputs[low] >= inputs[high] and high not in fixed:
                is_swapped = low not in fixed and inputs[low] > inputs[high]
                if is_swapped and self.ranges.known(low) == self.ranges.known(high):
                    inputs[low], inputs[high] = inputs[high], inputs[low]
                elif self.ranges.known(high) == "unit":
                    inputs[high] = (inputs[low] + 1) / 2
                else:
                    inputs[high] = inputs[low] + random.choice((1, 2, 3))
