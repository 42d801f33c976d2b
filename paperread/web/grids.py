"""Lays an array out as tables of printed numbers. Of a large one, only the first are shown."""

import math
from collections.abc import Iterator
from typing import NamedTuple

from paperread import maths
from paperread.model.walk import Numbers

_MOST_SHOWN = 12  # rows or columns
_MOST_BLOCKS = 4  # along each further axis
_STRENGTH_ALONE = 0.25  # of a single number, which has no others to be shaded against


class GridCell(NamedTuple):
    text: str
    strength: float = 0  # from -1 to 1
    entry: int | None = None  # counted row by row; None where the text stands for those left out


Table = list[list[GridCell]]
Grid = list[Table]


def grid_of(value: Numbers, shape: tuple[int, ...]) -> Grid:
    numbers = list(_flat(value))
    largest = max(map(abs, numbers), default=0) or 1

    def cell(entry: int) -> GridCell:
        strength = numbers[entry] / largest if shape else _STRENGTH_ALONE
        return GridCell(maths.figure(numbers[entry]), strength, entry)

    def row(start: int, length: int) -> list[GridCell]:
        cells = [cell(start + at) for at in range(min(length, _MOST_SHOWN))]
        return cells + [GridCell("…")] * (length > _MOST_SHOWN)

    def tables(start: int, shape: tuple[int, ...]) -> Grid:
        count, size = shape[0], math.prod(shape[1:])
        if len(shape) == 2:
            rows = [row(start + at * size, size) for at in range(min(count, _MOST_SHOWN))]
            return [rows + [[GridCell("⋮")]] * (count > _MOST_SHOWN)]
        blocks = (tables(start + at * size, shape[1:]) for at in range(min(count, _MOST_BLOCKS)))
        rest: Grid = [[[GridCell("…")]]] if count > _MOST_BLOCKS else []
        return [table for block in blocks for table in block] + rest

    return tables(0, (1,) * (2 - len(shape)) + shape)


def _flat(value: Numbers) -> Iterator[float]:
    if isinstance(value, list):
        for part in value:
            yield from _flat(part)
    else:
        yield value
