"""Asks one question about a worked example."""

import math
import operator
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import reduce

import numpy as np

from paperread.maths.backends.numbers import Array, Evaluation
from paperread.maths.backends.numerals import figure, shape_words
from paperread.maths.backends.steps import Stage
from paperread.maths.program import Apply, Loop, Op, indices_in
from paperread.maths.tex.atoms import shown
from paperread.model.walk import WalkQuestion

_SIGNS = {"add": "+", "subtract": "−", "multiply": "×", "divide": "÷", "power": "to the power"}
_OPERATIONS: dict[str, Callable[[float, float], float]] = {
    "add": operator.add,
    "subtract": operator.sub,
    "multiply": operator.mul,
    "divide": operator.truediv,
    "power": math.pow,
}
_HOW_TO_GIVE_A_SHAPE = "? Answer as in 2 × 3, or 1 for one number."
_MOST_TERMS = 6  # of a sum that is done by hand
_SOUND_DIGITS = 12  # of a float, beyond which sums and products leave noise


@dataclass(frozen=True)
class _Working:
    """How an entry comes about: one operation between terms, each a product of numbers."""

    operation: str
    terms: list[list[float]]

    def __str__(self) -> str:
        products = (" × ".join(map(_factor, term)) for term in self.terms)
        return f" {_SIGNS[self.operation]} ".join(products)

    def as_shown(self) -> float | None:
        """What a reader gets from the numbers as they are printed. None if that is no number."""
        products = [math.prod(float(figure(number)) for number in term) for term in self.terms]
        try:
            value = reduce(_OPERATIONS[self.operation], products)
        except (ArithmeticError, ValueError):
            return None
        return self.without_noise(value) if math.isfinite(value) else None

    def without_noise(self, value: float) -> float:
        """So that 0.1 + 0.2 − 0.3 is 0."""
        is_sum = self.operation in ("add", "subtract")
        largest = max(abs(math.prod(term)) for term in self.terms)
        if is_sum and abs(value) < largest / 10**_SOUND_DIGITS:
            return 0.0
        return float(f"{value:.{_SOUND_DIGITS}g}")


def ask(stages: list[Stage], evaluation: Evaluation) -> WalkQuestion:
    """An entry of the first product or sum, or else of the last plain step, or else the shape."""
    workings = {
        number: working
        for number, stage in enumerate(stages)
        if not any(np.iscomplexobj(evaluation.entries(op)) for op in (stage.op, *stage.op.args))
        if (working := _working(stage.op, evaluation))
    }
    if not workings:
        return _about_shape(stages[-1], len(stages) - 1)
    number = next((n for n in workings if _gathers(stages[n].op)), max(workings))
    return _about_entry(stages[number], number, workings[number])


def _about_entry(stage: Stage, number: int, working: _Working) -> WalkQuestion:
    answer, as_shown = working.without_noise(float(stage.value.flat[0])), working.as_shown()
    place = ("", "the first entry of ", "the top left entry of ")[min(stage.value.ndim, 2)]
    around = (f"With these numbers, what is {place}", "?")
    result = figure(answer)
    if as_shown is not None and f"{as_shown:.3g}" != f"{answer:.3g}":
        result = f"{figure(as_shown)}, or {result} before the numbers were rounded"
    text = shown(stage.atoms).join(around)
    return WalkQuestion(text, "entry", answer, f"{working} = {result}", number, around, as_shown)


def _about_shape(stage: Stage, number: int) -> WalkQuestion:
    shape, around = stage.value.shape, ("What shape has ", _HOW_TO_GIVE_A_SHAPE)
    text, working = shown(stage.atoms).join(around), f"It is {shape_words(shape)}."
    return WalkQuestion(text, "shape", shape, working, number, around)


def _gathers(op: Op) -> bool:
    return isinstance(op, Loop) or (isinstance(op, Apply) and op.name == "matmul")


def _working(op: Op, evaluation: Evaluation) -> _Working | None:
    """Of the first entry."""
    if isinstance(op, Loop) and op.name in ("sum", "prod") and len(op.args) == 3:
        terms = evaluation.table(op.args[2])
        if (
            terms is None
            or indices_in(op)
            or not indices_in(op.args[2])
            or not 0 < len(terms) <= _MOST_TERMS
        ):
            return None
        return _Working("add" if op.name == "sum" else "multiply", _first_entries(terms))
    if not isinstance(op, Apply) or len(op.args) != 2 or indices_in(op):
        return None
    left, right = (evaluation.table(arg) for arg in op.args)
    if left is None or right is None:
        return None
    if op.name == "matmul":
        row, column = np.atleast_2d(left)[0], np.atleast_2d(right.T)[0]
        pairs = [[_first(a), _first(b)] for a, b in zip(row, column, strict=True)]
        return _Working("add", pairs) if len(row) <= _MOST_TERMS else None
    return _Working(op.name, _first_entries([left, right])) if op.name in _SIGNS else None


def _first_entries(values: Iterable[Array]) -> list[list[float]]:
    return [[_first(value)] for value in values]


def _first(value: Array) -> float:
    return float(np.ravel(value)[0])


def _factor(number: float) -> str:
    return f"({figure(number)})" if number < 0 else figure(number)
