"""Reads the values that a reader gives to an equation's inputs."""

import json
import re
from collections.abc import Iterable
from typing import Any

import numpy as np

from paperread.errors import UsageError
from paperread.maths import limits
from paperread.maths.backends.numbers import Array, as_numbers
from paperread.model.text import one_line, shorten

_EXAMPLE = "Write it as in --let x=2 or --let 'W=[[1, 2], [3, 4]]'."
_LONGEST_NAME = 200
_COMPLEX = re.compile(r"[-+.e\d]{0,60}\d[ij]")  # 1+2j


def read_lets(lets: Iterable[str]) -> dict[str, Any]:
    """Split each NAME=VALUE at its last "=". The value is JSON, or a complex number."""
    values = {}
    for let in lets:
        name, _, text = let.rpartition("=")
        if not name.strip():
            raise UsageError(f"“{_brief(let)}” is not NAME=VALUE. {_EXAMPLE}")
        try:
            values[name.strip()] = text if _COMPLEX.fullmatch(text) else json.loads(text)
        except (ValueError, RecursionError):
            raise UsageError(f"The value of {_brief(name)} is not JSON. {_EXAMPLE}") from None
    return values


def as_array(name: str, value: Any) -> Array:
    if len(name) > _LONGEST_NAME:
        raise UsageError(f"“{_brief(name)}” is too long for a name. Write it as the equation does.")
    try:
        array = np.asarray(value)
        is_written = array.dtype.kind == "U" and any(map(_COMPLEX.fullmatch, array.flat))
        numbers: Array | None
        if is_written or array.dtype.kind == "c":
            numbers = as_numbers(np.char.replace(array.astype(str), "i", "j").astype(complex))
        else:
            numbers = array.astype(float) if array.dtype.kind in "biufO" else None
    except (ValueError, TypeError, OverflowError):
        numbers = None
    if numbers is None or not numbers.size or not np.isfinite(numbers).all():
        raise UsageError(
            f"The value of {_brief(name)} is not a number, or lists of numbers of equal "
            f"length. {_EXAMPLE}"
        )
    if numbers.size > limits.MOST_ENTRIES or numbers.ndim > limits.MOST_AXES:
        raise UsageError(
            f"The value of {_brief(name)} is too large. Give at most {limits.MOST_ENTRIES} numbers "
            f"on {limits.MOST_AXES} axes."
        )
    return numbers


def _brief(text: str) -> str:
    return shorten(one_line(text), 40)
