"""Takes nested dataclasses apart for JSON, and rebuilds them from it."""

from collections.abc import Callable
from dataclasses import is_dataclass
from functools import cache
from types import UnionType
from typing import Any, TypeVar, cast, get_args, get_origin, get_type_hints

from paperread.model.maths_text import MathsText

_T = TypeVar("_T")


def taken_apart(value: Any) -> Any:
    """JSON by itself would write a MathsText without its formulas."""
    if isinstance(value, MathsText):
        return [value, value.formulas]
    if isinstance(value, tuple):
        return list(map(taken_apart, value))
    if is_dataclass(value):
        return {name: taken_apart(field) for name, field in vars(value).items()}
    return value


def rebuild(kind: type[_T], data: Any) -> _T | None:
    """A dataclass comes from an object, and a named tuple from a list.

    Returns None if the data has another shape, as that from another release may.
    """
    build = _builder(cast(Any, kind))
    try:
        return cast("_T", build(data) if build else data)
    except (TypeError, KeyError, IndexError):
        return None


@cache
def _builder(kind: Any) -> Callable[[Any], Any] | None:
    """None for a kind that JSON holds as it is."""
    if kind is str:
        return lambda data: MathsText(*data) if isinstance(data, list) else data
    if get_origin(kind) is UnionType:
        present = _builder(get_args(kind)[0])
        return present and (lambda data: None if data is None else present(data))
    if get_origin(kind) is tuple:
        item = _builder(get_args(kind)[0])
        return (lambda data: tuple(map(item, data))) if item else tuple
    if not isinstance(kind, type) or not (is_dataclass(kind) or issubclass(kind, tuple)):
        return None
    hints = get_type_hints(kind)
    keys = list(hints) if is_dataclass(kind) else range(len(hints))
    parts = list(zip(keys, map(_builder, hints.values()), strict=True))
    return lambda data: kind(*[build(data[key]) if build else data[key] for key, build in parts])
