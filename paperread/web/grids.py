"""Lays an array out as tables of printed numbers. Of a large one, only the first are shown."""

import math
from typing import NamedTuple

from paperread import maths
from paperread.model.walk import Numbers, entries_of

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
    numbers = entries_of(value)
    shades = [abs(complex(number)) if isinstance(number, str) else number for number in numbers]
    largest = max(map(abs, shades), default=0) or 1

    def cell(entry: int) -> GridCell:
        strength = shades[entry] / largest if shape else _STRENGTH_ALONE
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
