"""Gives each row of a block of displays to its number."""

from collections.abc import Sequence

from paperread.extract.formulas.parts import OPERATIONS, RELATIONS
from paperread.extract.formulas.reading import PrintedRow
from paperread.extract.pdf.equation_numbers import EquationNumber

_LEVEL_EM = 0.3  # off a row's baseline, for a number that stands beside it
_NUMBER_HEIGHT_EM = 0.5
_NUMBER_ROOM_EM = 3.0  # with more between it and a row, it would stand beside that
_OFF_CENTRE_EM = 0.75  # of a number for several rows


def rows_by_number(
    rows: Sequence[PrintedRow], numbers: Sequence[EquationNumber], size: float
) -> list[list[PrintedRow]]:
    """The rows of each number, from the top. Without numbers, all are one display.

    A row without a number of its own goes with the next one, unless it continues the row above.
    """
    if not numbers or not rows:
        return [[] for _ in numbers] or [list(rows)]
    ends: list[int] = []
    for number, following in zip(numbers, [*numbers[1:], None], strict=True):
        start = ends[-1] if ends else 0
        limit = _nearest(rows, following, size) if following else len(rows)
        end = min(_nearest(rows, number, size) + 1, limit)
        end = max(_centred_end(rows[:limit], start, end, number, size), start)
        while end < limit and (not following or _continues(rows[end], rows[limit])):
            end += 1
        ends.append(end)
    return [list(rows[start:end]) for start, end in zip([0, *ends], ends, strict=False)]


def _nearest(rows: Sequence[PrintedRow], number: EquationNumber, size: float) -> int:
    """The row beside the number. Where that is too wide, the number stands on a line of its own."""
    y, reach = number.runs[0].y, _LEVEL_EM * size
    if number.left:
        return next((n for n, row in enumerate(rows) if row.y > y - reach), len(rows) - 1)
    return max((n for n, row in enumerate(rows) if row.y < y + reach), default=0)


def _centred_end(
    rows: Sequence[PrintedRow], start: int, end: int, number: EquationNumber, size: float
) -> int:
    """Where the rows end between which the number stands, as one for all of them does."""
    y = number.runs[0].y
    if not start < end <= len(rows) or abs(rows[end - 1].y - y) < _LEVEL_EM * size:
        return end
    below = rows[end].box.top if end < len(rows) else y
    reach = max(row.box.x1 for row in rows[start:end]) + _NUMBER_ROOM_EM * size
    is_crowded = number.left or reach > number.runs[0].x0
    if is_crowded and rows[end - 1].box.bottom < y - _NUMBER_HEIGHT_EM * size and below >= y:
        return end  # it stands on a line of its own
    offsets = {
        last + 1: abs((rows[start].box.top + rows[last].box.bottom) / 2 - y + size / 4)
        for last in range(end - 1, len(rows))
    }
    best = min(offsets, key=offsets.__getitem__)
    return best if offsets[best] < _OFF_CENTRE_EM * size else end


def _continues(row: PrintedRow, numbered: PrintedRow) -> bool:
    """Whether a row belongs to the one above it rather than to the next with a number."""
    return row.opening in OPERATIONS or (row.opening in RELATIONS and bool(numbered.left))
