"""Asks which way an equation's value moves when its knob is turned, and works the answer out."""

import numpy as np

from paperread.maths.backends.curves import Dial, knob_of
from paperread.maths.backends.numerals import figure
from paperread.maths.solving import Solution
from paperread.maths.tex.atoms import shown
from paperread.model.walk import WalkQuestion

_LEAST_CHANGE = 0.02  # of the value, below which neither answer would be fair
_PLACES = 5  # between the two settings, at each of which it must move the same way
_MOST_OPERATIONS = 2000  # of one run


def ask_of_trend(solution: Solution, step: int) -> WalkQuestion | None:
    """None where there is no knob, or the value does not move plainly one way."""
    if not (knob := knob_of(solution)) or solution.evaluation.operations > _MOST_OPERATIONS:
        return None
    dial = Dial(solution, knob)
    start = dial.setting
    is_share = solution.sampler.ranges.known(knob) == "unit" and start >= 0.5
    end = (1 + start) / 2 if is_share else 2 * start if start > 0 else start + 1
    values = [dial.value_at(number) for number in np.linspace(start, end, _PLACES)]
    is_array = solution.value.size > 1
    if is_array and not np.allclose(solution.value.sum(axis=-1), 1):
        return None  # Only among shares does the gap say something.
    sizes = [float(np.ptp(v) if is_array else v.item()) for v in values if v is not None]
    moves = np.sign(np.diff(sizes))
    if len(sizes) < _PLACES or len(set(moves)) > 1:
        return None
    if abs(sizes[-1] - sizes[0]) <= _LEAST_CHANGE * max(map(abs, sizes)):
        return None
    choices = ("widen", "narrow") if is_array else ("rise", "fall")
    answer, name = choices[int(moves[0] < 0)], knob.shown
    what = "the gap between the largest and the smallest entry of " if is_array else ""
    around = (
        f"If {name} grows from {figure(start)} to {figure(end)}, does {what}",
        f" {choices[0]} or {choices[1]}?",
    )
    working = (
        f"{'The gap' if is_array else 'It'} {answer}s from {figure(sizes[0])} at {name} = "
        f"{figure(start)} to {figure(sizes[-1])} at {name} = {figure(end)}."
    )
    text = shown(solution.side).join(around)
    return WalkQuestion(text, "trend", answer, working, step, around, choices=choices)
