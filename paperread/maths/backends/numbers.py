"""Runs a program on numbers, and keeps the value of each step."""

from collections import defaultdict
from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from paperread.maths import limits
from paperread.maths.backends.running import GATHERERS, run_function
from paperread.maths.limits import CannotRunError, TooMuchWorkError
from paperread.maths.program import (
    Apply,
    Branches,
    Constant,
    Functional,
    Length,
    Load,
    Loop,
    Op,
    Point,
    Position,
    Take,
    indices_in,
)
from paperread.maths.shapes.quantities import Quantity, RunningIndex
from paperread.maths.tex.atoms import shown

Array = NDArray[Any]  # of floats, or of complex numbers
Inputs = Mapping[Quantity, Array]
_OPERATIONS_IN_A_CALL = 20  # as long as SciPy itself takes for each value that it asks for
_NOISE = 1e-12  # of a complex number's size, below which a part of it is zero


class Evaluation:
    """One run. `swaps` puts other operations in place of some, to try another reading."""

    def __init__(self, inputs: Inputs, swaps: Mapping[Op, Op] | None = None) -> None:
        self._inputs, self._swaps = inputs, swaps or {}
        self._values: dict[Op, dict[tuple[int, ...], Array]] = defaultdict(dict)
        self._positions: dict[RunningIndex, int] = {}
        self._depends_on: dict[Op, list[RunningIndex]] = {}
        self._order: dict[RunningIndex, None] = {}  # outermost first
        self._points: dict[RunningIndex, Array] = {}
        self.operations = 0
        self._in_branch = 0

    def run(self, op: Op) -> Array:
        with np.errstate(all="ignore"):
            return self._value(op)

    def table(self, op: Op) -> Array | None:
        """A step's value, with a first axis for each index that it depends on."""
        values = self._values[op]
        order = [self._indices(op).index(index) for index in self.axes_of(op)]
        lengths = [len({place[n] for place in values}) for n in order]
        if (
            not values
            or np.prod(lengths) != len(values)
            or len({v.shape for v in values.values()}) > 1
        ):
            return None
        places = sorted(values, key=lambda place: [place[n] for n in order])
        stacked = np.array([values[place] for place in places])
        return (
            stacked.reshape((*lengths, *stacked.shape[1:])) if np.isfinite(stacked).all() else None
        )

    def entries(self, op: Op) -> Array:
        """Every number that a step came to, in one row."""
        return np.concatenate(
            [np.zeros(0), *(value.ravel() for value in self._values[op].values())]
        )

    def shape_of(self, op: Op) -> tuple[int, ...] | None:
        """None for a part that was never reached."""
        return next((value.shape for value in self._values[op].values()), None)

    def axes_of(self, op: Op) -> list[RunningIndex]:
        return [index for index in self._order if index in self._indices(op)]

    def _indices(self, op: Op) -> list[RunningIndex]:
        if op not in self._depends_on:
            self._depends_on[op] = indices_in(op)
        return self._depends_on[op]

    def _value(self, op: Op) -> Array:
        place = tuple(self._positions[index] for index in self._indices(op))
        if place not in self._values[op]:
            self.operations += 1
            if self.operations > limits.MOST_OPERATIONS:
                raise TooMuchWorkError
            self._values[op][place] = self._checked(self._swaps.get(op, op))
        return self._values[op][place]

    def _checked(self, op: Op) -> Array:
        try:
            value = as_numbers(self._work_out(op))
        except np.linalg.LinAlgError:
            raise CannotRunError(f"With these inputs, {_name(op)} does not exist.") from None
        except (ValueError, IndexError, OverflowError, ZeroDivisionError):
            raise CannotRunError(f"With these inputs, {_name(op)} cannot be worked out.") from None
        except ArithmeticError as error:
            raise CannotRunError(f"With these inputs, {_name(op)} {error}.") from None
        if value.size > limits.MOST_ENTRIES:
            raise CannotRunError(f"A result would have more than {limits.MOST_ENTRIES} entries.")
        if not (self._in_branch or isinstance(op, Constant) or np.isfinite(value).all()):
            raise CannotRunError(f"With these inputs, {_name(op)} is not a finite number.")
        return value

    def _work_out(self, op: Op) -> Any:
        match op:
            case Constant():
                return op.value
            case Point():
                return self._points[op.index]
            case Load():
                return self._inputs[op.quantity]
            case Position():
                return self._positions[op.index]
            case Length():
                return op.more + (self._value(op.args[0]).shape[op.axis] if op.args else 0)
            case Take():
                return self._take(op)
            case Apply():
                return run_function(op.name, [self._value(arg) for arg in op.args])
            case Loop():
                return self._loop(op)
            case Functional():
                return self._functional(op)
            case Branches():
                return self._branches(op)
        return self._value(op.args[0])

    def _take(self, op: Take) -> Array:
        whole, *places = map(self._value, op.args)
        for place, length in zip(places, whole.shape, strict=False):
            if not 0 <= place < length:
                raise CannotRunError(
                    f"With these inputs, {_name(op)} reaches past the last entry or "
                    f"before the first."
                )
        return np.asarray(whole[tuple(int(place) for place in places)])

    def _loop(self, op: Loop) -> Any:
        start, stop, body, *condition = op.args
        self._order.setdefault(op.index)
        positions = range(int(self._value(start)), int(self._value(stop)))
        if positions.stop - positions.start > limits.MOST_OPERATIONS:
            raise TooMuchWorkError
        values = []
        for position in positions:
            self._positions[op.index] = position
            self.operations += 1
            if not condition or self._value(condition[0]):
                values.append(self._value(body))
        if (
            self.operations > limits.MOST_OPERATIONS
            or sum(v.size for v in values) > limits.MOST_ENTRIES * 10
        ):
            raise TooMuchWorkError
        if not values and op.name not in ("sum", "prod"):
            raise ValueError
        # An empty sum inside this one is 0, whatever shape its other terms have.
        is_mixed = op.name == "sum" and len({value.ndim for value in values}) > 1
        return GATHERERS[op.name](np.array(np.broadcast_arrays(*values) if is_mixed else values))

    def _functional(self, op: Functional) -> Any:
        body, *others = op.args
        args = [self._value(other) for other in others]

        def function(point: Any) -> Array:
            inner = Evaluation(self._inputs, self._swaps)
            inner._positions, inner._depends_on = self._positions | {op.index: 0}, self._depends_on
            inner._points = self._points | {op.index: np.asarray(point, dtype=float)}
            inner.operations = self.operations + _OPERATIONS_IN_A_CALL
            value = inner._value(body)
            self.operations = inner.operations
            if np.iscomplexobj(value):  # from a value that the reader gave
                raise ArithmeticError("takes real numbers, and gets a complex one")
            return value

        result = run_function(op.name, [function, *args])
        is_found = op.name in ("minimiser", "maximiser")
        if (is_found or op.name == "derivative") and not self._indices(op):
            # The steps of the body are shown as they are at that point.
            self._positions[op.index] = 0
            self._points[op.index] = result if is_found else args[0]
            self._value(body)
        return result

    def _branches(self, op: Branches) -> Array:
        """Every case is worked out, but only the one that holds has to be finite."""
        conditions = [self._value(condition) for condition in op.args[1::2]]
        if not any(condition.shape for condition in conditions):
            holding = (
                value for value, holds in zip(op.args[::2], conditions, strict=False) if holds
            )
            return self._value(next(holding, op.args[-1]))
        self._in_branch += 1
        *values, result = (self._value(value) for value in op.args[::2])
        self._in_branch -= 1
        for value, condition in zip(values[::-1], conditions[::-1], strict=True):
            result = np.where(condition, value, result)
        return result


def as_numbers(value: Any) -> Array:
    """Floats, unless an imaginary part is left."""
    if not np.iscomplexobj(value):
        return np.asarray(value, dtype=float)
    floor = _NOISE * np.abs(value).max()
    real, imaginary = (np.where(abs(part) < floor, 0.0, part) for part in (value.real, value.imag))
    return np.asarray(real + 1j * imaginary) if imaginary.any() else real


def _name(op: Op) -> str:
    return shown(op.atoms) or "a step"
