"""Reads the values that a reader gives to an equation's inputs."""

import json
from collections.abc import Iterable
from typing import Any

import numpy as np

from paperread.errors import UsageError
from paperread.maths import limits
from paperread.maths.backends.numbers import Array
from paperread.model.text import one_line, shorten

_EXAMPLE = "Write it as in --let x=2 or --let 'W=[[1, 2], [3, 4]]'."
_LONGEST_NAME = 200


def read_lets(lets: Iterable[str]) -> dict[str, Any]:
    """Split each NAME=VALUE at its last "=". The value is JSON."""
    values = {}
    for let in lets:
        name, _, text = let.rpartition("=")
        if not name.strip():
            raise UsageError(f"“{_brief(let)}” is not NAME=VALUE. {_EXAMPLE}")
        try:
            values[name.strip()] = json.loads(text)
        except (ValueError, RecursionError):
            raise UsageError(f"The value of {_brief(name)} is not JSON. {_EXAMPLE}") from None
    return values


def as_array(name: str, value: Any) -> Array:
    if len(name) > _LONGEST_NAME:
        raise UsageError(f"“{_brief(name)}” is too long for a name. Write it as the equation does.")
    try:
        array = np.asarray(value)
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
