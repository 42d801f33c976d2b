"""Runs the NumPy of a function's row, after checking what NumPy would let pass."""

from collections.abc import Callable
from functools import cache
from typing import Any

import numpy as np

from paperread.maths import limits
from paperread.maths.functions import FUNCTIONS, OF_COMPLEX, helpers_of, imports_of
from paperread.maths.limits import CannotRunError

_TAKE_A_COUNT = ("whole", "identity", "ones", "zeros", "matrix_power")  # as their last argument

# What a loop does with its values, which are stacked along a first axis.
GATHERERS: dict[str, Callable[[Any], Any]] = {
    "sum": lambda values: values.sum(axis=0),
    "prod": lambda values: values.prod(axis=0),
    "mean": lambda values: values.mean(axis=0),
    "var": lambda values: values.var(axis=0),
    "max": lambda values: values.max(axis=0),
    "min": lambda values: values.min(axis=0),
    "argmax": np.argmax,
    "argmin": np.argmin,
    "stack": lambda values: values,
    "concat": lambda values: np.concatenate(list(values), axis=-1),
}


def run_function(name: str, args: list[Any]) -> Any:
    first, last = args[0], args[-1]
    is_complex = any(map(np.iscomplexobj, args))
    if is_complex and name not in OF_COMPLEX:
        raise ArithmeticError("takes real numbers, and gets a complex one")
    if name in _TAKE_A_COUNT:
        args = [*args[:-1], _whole(last)]
    elif name == "choose" and max(map(_whole, (*first.flat, *last.flat))) > limits.MOST_ENTRIES:
        raise OverflowError
    elif name in ("outer", "kron") and first.size * last.size > limits.MOST_ENTRIES:
        raise CannotRunError(f"A result would have more than {limits.MOST_ENTRIES} entries.")
    if name == "inverse" and np.linalg.matrix_rank(first) < len(first):
        raise np.linalg.LinAlgError
    value = _compiled(name)(*args)
    if np.iscomplexobj(value) and not is_complex:
        raise np.linalg.LinAlgError
    return value


@cache
def _compiled(name: str) -> Callable[..., Any]:
    """Only the text of our own rows is ever compiled, and nothing of a paper."""
    code = FUNCTIONS[name].code.format(*(f"args[{n}]" for n in range(3)), all="*args")
    source = "\n".join([*helpers_of(code), f"def run(*args):\n    return {code}"])
    names: dict[str, Any] = {}
    exec(f"{imports_of(source)}\n{source}", names)
    function: Callable[..., Any] = names["run"]
    return function


def _whole(number: Any) -> int:
    if not float(number).is_integer():
        raise CannotRunError(
            f"It needs a whole number for a position or a limit, and gets {number:g}."
        )
    return int(number)
