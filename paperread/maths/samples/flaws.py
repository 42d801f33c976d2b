"""Counts what keeps a worked example from showing the idea of its equation."""

import numpy as np

from paperread.maths.backends.numbers import Array, Evaluation
from paperread.maths.distributions import Range
from paperread.maths.functions import CONDITIONS
from paperread.maths.program import Apply, Load, Loop, Program, inputs_in

_LARGEST_READABLE, _SMALLEST_READABLE = 1e4, 1e-3
_NEARLY_ONE = 0.97  # from which a softmax, a sigmoid or a tanh shows nothing more
_WIDEST_SPREAD = 60  # of exponentials, past which one swamps the rest
_OF_THE_RESULT = 3  # flaws of a step that weigh as much as one of the result
_CUT_OFF = ("relu", "positive_part", "maximum", "minimum", "clip", "abs", "leaky_relu")


def flaws_of(program: Program, evaluation: Evaluation, expected: Range | None) -> int:
    """`expected` is the range that the paper gives the result."""
    value = evaluation.run(program.result)
    sizes = np.abs(value)
    is_flat = not value.any() or (value.size > 1 and len(set(value.flat)) == 1)
    is_unreadable = not _SMALLEST_READABLE < sizes.max() < _LARGEST_READABLE
    is_too_high = expected in ("unit", "chances") and sizes.max() > 1
    is_outside = is_too_high or (expected not in (None, "complex") and value.real.min() < 0)
    steps = (op for op in program.result.walk() if isinstance(op, Apply | Load | Loop))
    idle = sum(_is_idle(op, evaluation) for op in steps)
    return _OF_THE_RESULT * (is_flat + is_unreadable + 2 * bool(is_outside)) + idle


def _is_idle(op: Apply | Load | Loop, evaluation: Evaluation) -> bool:
    """Whether a step changes nothing, or treats all its entries alike."""
    value = evaluation.entries(op)
    if not value.size or np.iscomplexobj(value) or not inputs_in(op):
        return False
    if isinstance(op, Load | Loop):
        return _are_alike(value) or (isinstance(op, Loop) and not value.any())
    if op.name in CONDITIONS:
        return _are_alike(value)
    if op.name in ("softmax", "sigmoid", "tanh"):
        return bool(np.abs(value).max() > _NEARLY_ONE) or _are_alike(value)

    if op.name == "exp":
        return bool(value.max() > _WIDEST_SPREAD * min(value.min(), 1))
    operands = [evaluation.entries(arg) for arg in op.args]
    if op.name in _CUT_OFF:
        return value.size > 1 and any(_is_same(value, each) for each in (*operands, 0 * value))
    if op.name in ("add", "subtract", "multiply", "divide", "power", "matmul"):
        is_changed = not any(_is_same(value, operand) for operand in operands)
        are_twins = _is_same(*operands) and inputs_in(op.args[0]) != inputs_in(op.args[1])
        return are_twins or not (value.any() and is_changed)
    return False


def _are_alike(value: Array) -> bool:
    return value.size > 1 and bool((value == value[0]).all())


def _is_same(one: Array, other: Array) -> bool:
    return one.size == other.size and bool((one == other).all())
