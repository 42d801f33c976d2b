"""Works an equation out along one of its numbers, over a range that takes in what matters."""

import re
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from paperread.maths import limits
from paperread.maths.backends.numbers import Array, Evaluation
from paperread.maths.functions import CONDITIONS
from paperread.maths.limits import CannotRunError
from paperread.maths.notation.conventions import is_usually
from paperread.maths.notation.ranges import is_a_step, words_for
from paperread.maths.program import Apply
from paperread.maths.shapes.quantities import Quantity
from paperread.maths.solving import Solution

_POINTS, _FEWEST_POINTS = 61, 5
_DECADES = 2  # on each side of the inputs' sizes, in which turning points are looked for
_REACH = 4  # times the input's own value, or a turning point, that the range runs
_SMALLEST_RADIUS = 4
_EDGE = 0.01  # by which a share stays off 0 and 1
_KNOBS = ("temperature", "margin")
_SWITCHES = ("maximum", "minimum", "clip", "relu", "positive_part", "abs")
_WHOLE = ("count", "whole", "binary", "members", "one_hot")


@dataclass(frozen=True)
class Dial:
    """One number of the inputs."""

    solution: Solution
    quantity: Quantity
    entry: int = 0  # counted row by row

    @property
    def setting(self) -> float:
        return float(self.solution.inputs[self.quantity].flat[self.entry].real)

    def run_at(self, number: float) -> Evaluation | None:
        """None where the equation has no real value."""
        changed = self.solution.inputs[self.quantity].copy()
        changed.flat[self.entry] = number
        evaluation = Evaluation(self.solution.inputs | {self.quantity: changed})
        try:
            value = evaluation.run(self.solution.program.result)
        except CannotRunError:
            return None
        is_comparable = value.shape == self.solution.value.shape and not np.iscomplexobj(value)
        return evaluation if is_comparable else None

    def value_at(self, number: float) -> Array | None:
        evaluation = self.run_at(number)
        return evaluation.run(self.solution.program.result) if evaluation else None


def knob_of(solution: Solution) -> Quantity | None:
    """The one temperature, step or margin among the inputs, or a function's only argument."""
    ledger, inputs = solution.formula.ledger, solution.program.inputs
    numbers = [quantity for quantity in inputs if not (quantity.rank or quantity.is_term)]
    said = {quantity: words_for(ledger, quantity.written) for quantity in numbers}
    arguments = {atom.key for fence in solution.left[1:] if fence.parts for atom in fence.inside}
    for found in (
        [q for q in numbers if re.search("|".join(_KNOBS), said[q])],
        [q for q in numbers if is_a_step(ledger, q.written)],
        [q for q in numbers if not said[q] and is_usually(q.letter, "temperature")],
        [q for q in numbers if arguments == {q.key}],
    ):
        if found:
            return found[0] if len(found) == 1 else None
    return None


def curve_of(dial: Dial) -> dict[float, Array]:
    """The value at each number of the range at which there is one."""
    affordable = limits.MOST_OPERATIONS // (2 * dial.solution.evaluation.operations)
    if (count := min(_POINTS, affordable)) < _FEWEST_POINTS:
        raise CannotRunError("It takes too long to be worked out at many points.")
    low, high = _range(dial, count)
    numbers = (value for value in dial.solution.inputs.values() if not value.shape)
    marks = [
        dial.setting,
        1.0,
        *(float(value.real) for value in numbers),
    ]  # where it may turn sharply
    points = [float(f"{x:.3g}") for x in np.linspace(low, high, count).round(_digits(high))]
    points += [mark for mark in marks if low <= mark <= high]
    is_whole = dial.solution.sampler.ranges.known(dial.quantity) in _WHOLE
    tried = sorted({float(round(x)) if is_whole and x != dial.setting else x for x in points})
    curve = {x: value for x in tried if (value := dial.value_at(x)) is not None}
    if len(curve) < 2:
        raise CannotRunError(f"It has no real value as {dial.quantity.shown} changes.")
    return curve


def _range(dial: Dial, count: int) -> tuple[float, float]:
    solution, quantity, setting = dial.solution, dial.quantity, dial.setting
    known = solution.sampler.ranges.known(quantity)
    if known in ("binary", "members", "one_hot"):
        return 0, 1
    if known in ("unit", "chances") and 0 <= setting <= 1:
        return min(_EDGE, setting), max(1 - _EDGE, setting)
    is_signed = quantity.rank or quantity.is_term or is_usually(quantity.letter, "vector")
    is_knob = is_usually(quantity.letter, "temperature") or any(
        word in words_for(solution.formula.ledger, quantity.written) for word in _KNOBS
    )
    if setting < 0 or (known in ("real", "complex") and is_signed and not is_knob):
        corners = [x for sign in (1, -1) for x in _turns(dial, sign, count // 2)[0][:1]]
        radius = max(_SMALLEST_RADIUS, *(2 * abs(x) for x in (setting, *corners)))
        return -_round_up(radius), _round_up(radius)
    corners, peaks = _turns(dial, 1, count)
    ends = [high for low, high in solution.sampler.ranges.orders if low is quantity]
    if ends and not corners:  # a step stays within its run
        return 0, max(setting, min(float(solution.inputs[end]) for end in ends))
    furthest = max([setting, *corners[:2], *peaks[:1]]) or 1
    high = _round_up(_REACH * furthest)
    is_counted = known in _WHOLE or is_a_step(solution.formula.ledger, quantity.written)
    return 0 if is_counted else min([1, setting, *corners[:1], *peaks[:1]]) / _REACH, high


def _turns(dial: Dial, sign: int, count: int) -> tuple[list[float], list[float]]:
    """Outwards from 0: where another case takes over, and where it turns from rising to falling."""
    sizes = np.concatenate([np.abs(value).ravel() for value in dial.solution.inputs.values()])
    if not (sizes := sizes[sizes > 0]).size:
        return [], []
    low, high = abs(dial.setting) or sizes.min(), sizes.max()
    points = sign * np.geomspace(low / 10**_DECADES, high * 10**_DECADES, count)
    result = dial.solution.program.result
    runs = [(float(x), run) for x in points if (run := dial.run_at(x))]
    corners = [
        x for (x, one), (_, other) in pairwise(runs) if _cases(dial, one) != _cases(dial, other)
    ]
    heights = [float(run.run(result).flat[0]) for _, run in runs]
    noise = 1e-9 * max(map(abs, heights), default=0)
    rises = [
        (x, b > a)
        for (x, _), (a, b) in zip(runs, pairwise(heights), strict=False)
        if abs(b - a) > noise
    ]
    return corners, [x for (_, before), (x, after) in pairwise(rises) if before != after]


def _cases(dial: Dial, evaluation: Evaluation) -> list[bool]:
    """Which way each condition went, and whether each maximum or clip let its argument pass."""
    cases = []
    for op in dial.solution.program.result.walk():
        if isinstance(op, Apply) and op.name in (*CONDITIONS, *_SWITCHES):
            value, first = evaluation.entries(op), evaluation.entries(op.args[0])
            cases += list(value > 0 if op.name in CONDITIONS else np.isin(value, first))
    return cases


def _digits(size: float) -> int:
    """After the point, beyond which a number of this size holds only noise."""
    return 9 - int(np.log10(size))


def _round_up(number: float) -> float:
    """To the next of 1, 2, 5, 10, 20 and so on."""
    power = 10 ** np.floor(np.log10(number))
    return float(next(step * power for step in (1, 2, 5, 10) if step * power >= number))
