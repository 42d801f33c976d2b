"""The arguments of a reader's function: those that it takes, and those that it was tried with."""

import inspect
from collections.abc import Callable, Mapping
from typing import Any

from paperread.maths import Array


def parameters_of(function: Callable[..., Any]) -> list[inspect.Parameter]:
    """Those that can be given by name."""
    parameters = inspect.signature(function).parameters.values()
    return [p for p in parameters if p.kind in (p.POSITIONAL_OR_KEYWORD, p.KEYWORD_ONLY)]


def in_words(arguments: Mapping[str, Array]) -> str:
    """A number by its value, and an array by its shape."""
    return ", ".join(
        f"{name} of shape {value.shape}" if value.shape else f"{name} = {value:.3g}"
        for name, value in arguments.items()
    )
