"""Chooses the inputs on which a reader's code is compared with an equation.

A set of inputs on which a constant, a lost term or an untaken branch would pass shows nothing. So
each small change to the program must give another value on at least one of them.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace

import numpy as np

from paperread.maths.backends.numbers import Array, Evaluation
from paperread.maths.backends.slips import slips
from paperread.maths.functions import CONDITIONS
from paperread.maths.limits import CannotRunError
from paperread.maths.program import Apply, Constant, Op, Swaps
from paperread.maths.samples.sampler import Inputs
from paperread.maths.solving import Solution

TOLERANCE = 1e-3  # of the largest entry, which leaves room for an ε that guards a division
_PLAINLY_APART = 10 * TOLERANCE
_USUAL, _FEWEST, _BOLD, _SQUARE = 16, 4, 120, 4
_MOST_OPERATIONS = 150_000  # in choosing them, and again in looking for a mistake
_LARGEST_EXPONENTIAL = 1e12  # past which a plain and a careful function may differ


@dataclass(frozen=True)
class Trial:
    inputs: Inputs
    value: Array


class Trials:
    def __init__(self, solution: Solution) -> None:
        self._solution, self._result = solution, solution.program.result
        self._spent = 0
        self._outcomes: dict[Op, set[float]] = {}  # of each condition
        self.chosen: list[Trial] = []
        for trial in self._drawn(solution.sampler.trial, _USUAL):
            self.chosen.append(trial)
            if len(self.chosen) >= _FEWEST and self._spent > _MOST_OPERATIONS / 4:
                break
        unseen = [swaps for _, swaps in slips(solution.program) if self._may_go_on]
        unseen = [swaps for swaps in unseen if not any(self._tells(t, swaps) for t in self.chosen)]
        for trial in self._drawn(solution.sampler.bold_trial, _BOLD):
            if not self._may_go_on or (not unseen and self._are_varied):
                break
            left = [swaps for swaps in unseen if not self._tells(trial, swaps)]
            if len(left) < len(unseen) or not self._are_varied:
                self.chosen.append(trial)
            unseen = left
        self._spent = 0
        never: list[Swaps] = [
            {op: Apply((replace(op), Constant(value=0)), name="multiply")} for op in self._outcomes
        ]
        # Whether their values differ, and each case is both reached and seen in the value.
        self.are_telling = self._are_varied and all(
            any(self._tells(trial, swaps) for trial in self.chosen) for swaps in never
        )

    @property
    def _are_varied(self) -> bool:
        values = [trial.value for trial in self.chosen]
        is_varied = any(  # by more than rounding
            value.shape != values[0].shape or not np.allclose(value, values[0], atol=0)
            for value in values
        )
        return is_varied and all(len(outcomes) > 1 for outcomes in self._outcomes.values())

    def square_ones(self) -> list[Trial]:
        """With all lengths equal, a wrong axis gives numbers that show which it was."""
        return list(self._drawn(self._solution.sampler.square_trial, _SQUARE))

    def value_with(self, trial: Trial, swaps: Swaps, op: Op | None = None) -> Array | None:
        """None where the changed program has no value, or once the time for trying is used up."""
        evaluation = Evaluation(trial.inputs, swaps)
        try:
            return evaluation.run(op or self._result) if self._may_go_on else None
        except CannotRunError:
            return None
        finally:
            self._spent += evaluation.operations

    @property
    def _may_go_on(self) -> bool:
        return self._spent < _MOST_OPERATIONS

    def _tells(self, trial: Trial, swaps: Swaps) -> bool:
        other = self.value_with(trial, swaps)
        if other is None or other.shape != trial.value.shape:
            return True
        return bool(np.abs(other - trial.value).max() > _PLAINLY_APART * np.abs(trial.value).max())

    def _drawn(self, draw: Callable[[int], Inputs], count: int) -> Iterator[Trial]:
        steps = [op for op in self._result.walk() if isinstance(op, Apply)]
        for seed in range(count):
            try:
                evaluation = Evaluation(inputs := draw(seed))
                value = evaluation.run(self._result)
            except CannotRunError:
                continue
            self._spent += 2 * evaluation.operations  # Drawing it ran it too.
            powers = (np.abs(evaluation.entries(op)) for op in steps if op.name == "exp")
            if self.chosen and any(p.max(initial=0) > _LARGEST_EXPONENTIAL for p in powers):
                continue
            for op in (op for op in steps if op.name in CONDITIONS and op.atoms):
                if (outcomes := evaluation.entries(op)).size:
                    self._outcomes.setdefault(op, set()).update(outcomes)
            yield Trial(inputs, value)
