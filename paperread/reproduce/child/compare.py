"""Says how a result differs from the expected one."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]


def as_numbers(value: Any) -> Array | None:
    try:
        array = np.asarray(value)
        if array.dtype.kind == "O":  # Fractions, Decimals and very large integers
            array = np.array([complex(item) for item in array.flat]).reshape(array.shape)
            return array if array.imag.any() else array.real
    except Exception:
        return None
    if array.dtype.kind in "biuf":
        return array.astype(float)
    return array if array.dtype.kind == "c" else None


def is_finite(result: Any) -> bool:
    """Whether a result, or each of several, is numbers without nan or inf."""
    parts = map(as_numbers, result if isinstance(result, tuple | list) else (result,))
    return all(part is not None and np.isfinite(part).all() for part in parts)


def difference(
    got: Any,
    want: Any,
    tolerance: float,
    parts: tuple[str, ...] = (),
    squeeze: bool = False,
    what: str = "The result",
) -> str | None:
    """Return one sentence, or None if they agree to `tolerance` times the largest entry."""
    if got is None and want is not None:
        return f"{what} is None. Is a `return` missing?"
    if isinstance(want, tuple):
        names = parts if len(parts) == len(want) else [f"part {n + 1}" for n in range(len(want))]
        if not isinstance(got, tuple | list) or len(got) != len(want):
            return f"It should return {len(want)} things: `return {', '.join(names)}`."
        found = (
            difference(one, other, tolerance, (), squeeze, f"`{name}`")
            for one, other, name in zip(got, want, names, strict=True)
        )
        return next(filter(None, found), None)
    expected = as_numbers(want)
    if expected is None:
        return None if repr(got) == repr(want) else f"{what} is {got!r:.60}, not {want!r:.60}."
    actual = as_numbers(got)
    if isinstance(got, tuple) and (actual is None or actual.shape != expected.shape):
        return f"It returns {len(got)} things and should return only one."
    if actual is None:
        return f"{what} should be numbers, but is of type {type(got).__name__}."
    if squeeze and actual.squeeze().shape == expected.squeeze().shape:
        actual = actual.reshape(expected.shape)
    if actual.shape != expected.shape:
        return shape_difference(actual.shape, expected.shape, what)
    scale = np.abs(expected[np.isfinite(expected)]).max(initial=0)
    close = np.isclose(actual, expected, rtol=0, atol=tolerance * scale + 1e-12, equal_nan=True)
    return value_difference(actual, expected, close, what)


def shape_difference(actual: tuple[int, ...], expected: tuple[int, ...], what: str) -> str:
    has = f"has shape {actual}" if actual else "is a single number"
    should = f"have shape {expected}" if expected else "be a single number"
    return f"{what} {has} and should {should}."


def value_difference(actual: Array, expected: Array, close: Array, what: str) -> str | None:
    if close.all():
        return None
    if not np.isfinite(actual[~close]).all():
        return f"{what} holds nan or inf, as after an overflow, 0 / 0 or the log of 0."
    index = tuple(int(axis) for axis in np.argwhere(~close)[0])
    place = f" at {list(index)}" if index else ""
    return f"{what}{place} is {actual[index]:.6g} and should be {expected[index]:.6g}."
