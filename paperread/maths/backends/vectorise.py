"""Rewrites a loop over single entries as one operation on whole arrays, as NumPy is written."""

from dataclasses import replace

from paperread.maths.functions import rule_of
from paperread.maths.program import (
    Apply,
    Branches,
    Constant,
    Length,
    Loop,
    Named,
    Op,
    Position,
    Take,
    indices_in,
)
from paperread.maths.shapes.quantities import RunningIndex
from paperread.maths.shapes.sizes import Size

_GATHERED = {
    "sum": "total",
    "prod": "product",
    "mean": "mean",
    "var": "var",
    "max": "max",
    "min": "min",
    "argmax": "place_of_max",
    "argmin": "place_of_min",
}


def vectorised(op: Op) -> Op:
    op = replace(op, args=tuple(map(vectorised, op.args))) if op.args else op
    if not isinstance(op, Loop) or len(op.args) != 3:
        return op
    start, stop, body = op.args
    while isinstance(stop, Named):
        stop = stop.args[0]
    if not (isinstance(start, Constant) and start.value == 0 and isinstance(stop, Length)):
        return op
    if body.rank:
        is_row = (
            isinstance(body, Take) and len(body.args) == 2 and isinstance(body.args[1], Position)
        )
        if (
            op.name == "sum"
            and is_row
            and indices_in(body) == [op.index]
            and _is_as_long(body.args[0].shape[0], stop)
        ):
            return Apply(body.args[:1], op.shape, name="total_of_rows")
        return op
    whole = _on_all(body, op.index, stop) if op.index in indices_in(body) else None
    if whole and op.name == "stack":
        return replace(whole, shape=op.shape)
    return Apply((whole,), name=_GATHERED[op.name]) if whole and op.name in _GATHERED else op


def _is_as_long(size: Size, length: Length) -> bool:
    held = length.args[0].shape[length.axis].root() if length.args else None
    return bool(held and size.root() == (held[0], held[1] + length.more))


def _on_all(op: Op, index: RunningIndex, length: Length) -> Op | None:
    """The same for every value of the index at once, or None if that takes more than arrays."""
    if index not in indices_in(op):
        return None if op.rank else op
    if isinstance(op, Take):
        array, *places = op.args
        last = places.pop()
        is_last = isinstance(last, Position) and not any(
            index in indices_in(p) for p in (array, *places)
        )
        if op.rank or not is_last or not _is_as_long(array.shape[-1], length):
            return None
        return Take((array, *places), array.shape[-1:]) if places else array
    if not (
        isinstance(op, Named | Branches)
        or (isinstance(op, Apply) and rule_of(op.name) == "entries")
    ):
        return None
    args = [_on_all(arg, index, length) for arg in op.args]
    found = tuple(arg for arg in args if arg)
    return replace(op, args=found, shape=(length.size,)) if len(found) == len(args) else None
