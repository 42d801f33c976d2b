"""Rebuilds nested dataclasses from the plain data that `dataclasses.asdict` made of them."""

from dataclasses import is_dataclass
from functools import cache
from types import UnionType
from typing import Any, TypeVar, cast, get_args, get_origin, get_type_hints

_T = TypeVar("_T")
_hints = cache(get_type_hints)


def rebuild(kind: type[_T], data: Any) -> _T | None:
    """Returns None if the data has another shape, as that from another release may."""
    try:
        return cast("_T", _rebuild(kind, data))
    except (TypeError, KeyError):
        return None


def _rebuild(kind: Any, data: Any) -> Any:
    if data is None:
        return None
    if get_origin(kind) is UnionType:
        return _rebuild(get_args(kind)[0], data)
    if get_origin(kind) is tuple:
        return tuple(_rebuild(get_args(kind)[0], item) for item in data)
    if isinstance(kind, type) and is_dataclass(kind):
        return kind(**{name: _rebuild(hint, data[name]) for name, hint in _hints(kind).items()})
    return data
