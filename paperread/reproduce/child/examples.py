"""Checks a function against the examples that the reader states in EXAMPLES."""

import copy
import inspect
from collections.abc import Callable
from typing import Any

import numpy as np

from paperread.model.verdicts import Verdict
from paperread.reproduce.child.compare import as_numbers, shape_difference, value_difference
from paperread.reproduce.child.reader import ReaderCode, explain, line_of_error

# A value worked out on paper to three digits is within this share of the true one.
_TOLERANCE = 0.005
_KEYS = ("inputs", "shape", "value", "tolerance")
_NOTHING = "It runs. State a value in its EXAMPLES to have it checked."
_NO_INPUTS = "Put inputs in place of each ... in its EXAMPLES"


def names(reader: ReaderCode, planned: tuple[str, ...]) -> list[str]:
    """The planned functions, then any others that the reader gave examples for.

    A file that was made from another plan lists its own equations, and lacks none.
    """
    stated = [key for key in _table(reader) if isinstance(key, str)]
    if any(key.startswith("equation_") for key in stated):
        planned = tuple(name for name in planned if name in reader.names or name in stated)
    return list(dict.fromkeys([*planned, *stated]))


def is_listed(reader: ReaderCode, name: str) -> bool:
    return name in _table(reader)


def has_check(reader: ReaderCode, name: str) -> bool:
    return any(_expects(example) for example in _examples(reader, name))


def check(name: str, reader: ReaderCode) -> Verdict:
    examples = _examples(reader, name) or [{}]
    for number, example in enumerate(examples, 1):
        case = f"example {number}" if len(examples) > 1 else ""
        if problem := _malformed(example):
            return Verdict(name, "wrong", problem, case)
        if not _expects(example) and _lacks_inputs(example):
            if len(examples) == 1:
                return _try_out(name, reader, example.get("inputs", {}))
            continue
        got, error = reader.attempt(_call, reader.names[name], example.get("inputs", {}))
        if error is not None:
            message = explain(error)
            if line_of_error(error) is None and isinstance(error, TypeError):
                message += " The inputs in EXAMPLES must match the function's arguments."
            return Verdict(name, "wrong", message, case, line_of_error(error))
        if problem := _mismatch(got, example):
            return Verdict(name, "wrong", problem, case, reader.line_of(name))
    if not has_check(reader, name):
        return Verdict(name, "unchecked", _NOTHING, has_check=False)
    if all(example.get("value") is None for example in examples):
        return Verdict(name, "unchecked", "Its shape fits. State a value too, to have it checked.")
    return Verdict(name, "right")


def _table(reader: ReaderCode) -> dict[Any, Any]:
    table = reader.names.get("EXAMPLES")
    return table if isinstance(table, dict) else {}


def _examples(reader: ReaderCode, name: str) -> list[Any]:
    examples = _table(reader).get(name, [])
    return list(examples) if isinstance(examples, list | tuple) else [examples]


def _expects(example: Any) -> bool:
    return isinstance(example, dict) and any(example.get(k) is not None for k in ("shape", "value"))


def _lacks_inputs(example: dict[str, Any]) -> bool:
    inputs = example.get("inputs", {})
    return not inputs or any(value is ... for value in inputs.values())


def _malformed(example: Any) -> str | None:
    if not isinstance(example, dict) or not isinstance(example.get("inputs", {}), dict):
        return 'Write each example like this: {"inputs": {"x": 2.0}, "value": 4.0}.'
    if unknown := [key for key in example if key not in _KEYS]:
        return f"An example has no {unknown[0]!r}. Use {', '.join(_KEYS)}."
    if _expects(example) and any(value is ... for value in example.get("inputs", {}).values()):
        return f"{_NO_INPUTS}."
    shape = example.get("shape")
    sizes = shape if isinstance(shape, tuple | list) else [shape]
    if shape is not None and not all(isinstance(size, int | np.integer) for size in sizes):
        return "A shape is whole numbers in brackets, like (4, 8), or () for a single number."
    if not isinstance(example.get("tolerance", 0), int | float):
        return "A tolerance is a number, like 0.01 for 1%."
    return None


def _call(function: Callable[..., Any], inputs: dict[str, Any]) -> Any:
    return function(**{name: _argument(value) for name, value in inputs.items()})


def _argument(value: Any) -> Any:
    """Lists of numbers become arrays, since [1, 2] * 2 is not what an equation means."""
    if isinstance(value, list) and as_numbers(value) is not None:
        return np.array(value)
    return copy.copy(value)


def _try_out(name: str, reader: ReaderCode, given: dict[str, Any]) -> Verdict:
    """With no inputs stated, see whether it runs on numbers, on vectors or on matrices."""
    function = reader.names[name]
    try:
        parameters = inspect.signature(function).parameters.values()
    except (TypeError, ValueError):
        return Verdict(name, "wrong", f"{name} is not a function. Write it with def.")
    needed = [p.name for p in parameters if p.default is p.empty and p.kind < p.VAR_POSITIONAL]
    for shape in ((), (3,), (3, 3)):
        random = np.random.default_rng(0)
        inputs = {key: random.uniform(0.1, 0.9, shape)[()] for key in needed}
        inputs |= {key: value for key, value in given.items() if key in needed and value is not ...}
        got, error = reader.attempt(_call, function, inputs)
        if error is None and got is None:
            return Verdict(name, "wrong", _mismatch(got, {}) or "", line=reader.line_of(name))
        if error is None:
            return Verdict(name, "unchecked", _NOTHING, has_check=False)
        # No choice of inputs would cure these.
        if isinstance(error, NameError | NotImplementedError) or not isinstance(error, Exception):
            return Verdict(name, "wrong", explain(error), line=line_of_error(error))
    return Verdict(name, "unchecked", f"{_NO_INPUTS}, so that it can be run.", has_check=False)


def _mismatch(got: Any, example: dict[str, Any], what: str = "The result") -> str | None:
    if got is None:
        return f"{what} is None. Is a `return` missing?"
    shape, value = example.get("shape"), example.get("value")
    actual = as_numbers(got)
    if isinstance(got, tuple) and isinstance(value, tuple | list) and actual is None:
        if len(got) != len(value):
            return f"It returns {len(got)} things, and the example's value has {len(value)}."
        found = (
            _mismatch(part, example | {"shape": None, "value": wanted}, f"Part {number}")
            for number, (part, wanted) in enumerate(zip(got, value, strict=True), 1)
        )
        return next(filter(None, found), None)
    if actual is None:
        wrong_type = f"{what} should be one number or array, but is of type {type(got).__name__}."
        return wrong_type if _expects(example) else None
    if shape is not None:
        shape = tuple(int(size) for size in np.atleast_1d(shape))
        if actual.shape != shape:
            return shape_difference(actual.shape, shape, what)
    if value is None:
        return value_difference(actual, actual, ~np.isnan(actual), what)
    expected = as_numbers(value)
    if expected is None:
        return "The example's value should be a number, or a list of numbers."
    if actual.shape != expected.shape:
        return shape_difference(actual.shape, expected.shape, what)
    # Rounding leaves a true 0 as something like 1e-16, but tiny values must still be told apart.
    floor = np.where(expected == 0, 1e-9, 0)
    tolerance = example.get("tolerance", _TOLERANCE)
    close = np.isclose(actual, expected, rtol=tolerance, atol=floor, equal_nan=True)
    return value_difference(actual, expected, np.asarray(close), what)
