"""A table as cells in rows and columns, whichever way it was read."""

import re
from collections.abc import Collection
from dataclasses import dataclass
from itertools import accumulate

from paperread.model.content import Cell

_NUMBER = re.compile(r"[(\[<>≈∼~+−–±$↑↓-]* ?\.?\d[^A-Za-z]*(?:e[+−-]?\d+|[A-Za-z]{1,2})?\W*")
_CITATION = re.compile(r"\[[\d, –]+\]")
_MEASURED = re.compile(r"\d\.\d")
MOST_HEADER_ROWS = 4


@dataclass
class Grid:
    cells: list[Cell]
    header_rows: int
    ruled: set[int]  # the rows with a rule all across above
    title: Cell | None = None  # if it is one of a table's parts

    @property
    def width(self) -> int:
        return max(cell.column + cell.width for cell in self.cells)

    @property
    def height(self) -> int:
        return max(cell.row + cell.height for cell in self.cells)

    @property
    def rows(self) -> tuple[tuple[str, ...], ...]:
        """A rectangle, in which a spanning cell is repeated."""
        width = self.width
        rows = [[""] * width for _ in range(self.height)]
        for cell in sorted(self.cells, key=lambda cell: -cell.height):
            for row in rows[cell.row : cell.row + cell.height]:
                row[cell.column : cell.column + cell.width] = [cell.text] * cell.width
        return tuple(map(tuple, rows))


def is_number(text: str) -> bool:
    """Whether a cell is a quantity, such as 3.1, −2 ± 0.4, 7B or (12%)."""
    return bool(_NUMBER.fullmatch(text)) and not _CITATION.fullmatch(text)


def is_result(text: str) -> bool:
    """Whether a cell is a number with decimals, and without a unit such as that of 1.3B."""
    return is_number(text) and bool(_MEASURED.search(text)) and not text[-1].isalpha()


def make_grid(cells: list[Cell], ruled: Collection[int]) -> Grid | None:
    """Close up the empty rows and columns. `ruled` are the rows with a rule all across above."""
    cells = [cell for cell in cells if cell.text]
    if not cells:
        return None
    rows = _closed_up([(cell.row, cell.height) for cell in cells])
    columns = _closed_up([(cell.column, cell.width) for cell in cells])
    closed = [
        cell._replace(
            row=rows[cell.row],
            column=columns[cell.column],
            height=rows[cell.row + cell.height] - rows[cell.row],
            width=columns[cell.column + cell.width] - columns[cell.column],
        )
        for cell in cells
    ]
    closed.sort(key=lambda cell: (cell.row, cell.column))
    rules = {rows[row] for row in ruled if row < len(rows)}
    return Grid(closed, count_header_rows(closed, rules), rules)


def _closed_up(stretches: list[tuple[int, int]]) -> list[int]:
    """The new place of each old one. One is kept if some cell would have no other."""
    kept: set[int] = set()
    for start, length in sorted(set(stretches), key=lambda stretch: stretch[::-1]):
        if kept.isdisjoint(range(start, start + length)):
            kept.add(start)
    end = max(start + length for start, length in stretches)
    return [0, *accumulate(int(place in kept) for place in range(end))]


def count_header_rows(cells: list[Cell], ruled: Collection[int]) -> int:
    """Those above the first rule, and any below it that divide a spanning head."""
    count, width = max(c.row for c in cells) + 1, max(c.column + c.width for c in cells)
    rows = [[c for c in cells if c.row == row] for row in range(min(count, MOST_HEADER_ROWS + 1))]
    numeric = [any(is_number(cell.text) for cell in row if cell.column) for row in rows]
    first_rule = min((row for row in ruled if 0 < row < len(rows)), default=None)
    if count == 1 or (numeric[0] and first_rule is None):
        return 0
    header = 1
    while header < len(rows) - 1:
        above_rule = first_rule is not None and header < first_rule
        divides = len(rows[header]) > 1 and any(cell.width > 1 for cell in rows[header - 1])
        title = len(rows[header]) == 1 and rows[header][0].width > width / 2
        if numeric[header]:  # sizes or settings may head columns, and results may not
            measured = sum(bool(_MEASURED.search(cell.text)) for cell in rows[header]) > 1
            closes = header + 1 in ruled and (above_rule or not measured)
            belongs = closes and (divides or (above_rule and rows[header][0].column > 0))
        else:
            belongs = divides or (above_rule and not title)
        if not belongs:
            break
        header += 1
    return header
