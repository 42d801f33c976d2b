"""Settles what each row of a table is, and so under which heads and titles each cell stands."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import count, pairwise

from paperread.extract.pdf.captions import SUBCAPTION
from paperread.extract.tables.grid import MOST_HEADER_ROWS, Grid, is_number, is_result
from paperread.extract.tables.repeats import repeat_labels
from paperread.model.content import Cell
from paperread.model.outline import TablePart

Rows = tuple[tuple[str, ...], ...]

_WORD = re.compile(r"[^\W\d_]")
_NO_VALUE = re.compile(r"(?i)n/?a|oom|oot|nan|inf")
_INDENT_PT = 2
_FEW_RULES = 3
_ALL_RULED_RATIO = 0.8  # of the rows: then a rule says nothing of groups


@dataclass(frozen=True)
class Structure:
    """The fields of a Table, and its cells. Its parts stand one below the other."""

    cells: tuple[Cell, ...]
    rows: Rows
    header_rows: int
    parts: tuple[TablePart, ...]
    doubt: str | None


def structure_of(grids: list[Grid]) -> Structure:
    cells: list[Cell] = []
    parts: list[TablePart] = []
    doubts: list[str] = []
    if (title := grids[0].title) and not title.text.startswith("(a)"):
        doubts.append(f"the parts before {title.text[:3]} were not found")
    top, header_rows = 0, 0
    for grid in grids:
        if grid.title:
            cells.append(grid.title._replace(row=top, width=max(other.width for other in grids)))
            top += 1
        reading = _Reading(grid)
        parts += reading.parts(top, parts[-1] if parts else None)
        doubts += reading.doubts
        cells += [cell._replace(row=cell.row + top) for cell in grid.cells]
        header_rows = top + reading.header_rows if grid is grids[0] else header_rows
        top += grid.height
    cells.sort(key=lambda cell: (cell.row, cell.column))
    rows = Grid(cells, header_rows, set()).rows
    return Structure(tuple(cells), rows, header_rows, tuple(parts), next(iter(doubts), None))


class _Reading:
    """Of one grid, in which it widens the titles and repeats the labels."""

    def __init__(self, grid: Grid) -> None:
        self._grid = grid
        self.doubts: list[str] = []
        body = range(grid.header_rows, grid.height)
        is_all_ruled = len(grid.ruled) > max(_ALL_RULED_RATIO * len(body), _FEW_RULES)
        self._ruled = set() if is_all_ruled else grid.ruled
        self._numeric = _numeric_columns(grid)
        self._indented = _indented_rows(grid)
        self._heads = self._head_rows()
        self.header_rows = next(row for row in count() if row not in self._heads)
        self._titles = self._title_rows()
        grid.cells = [
            cell._replace(column=0, width=grid.width) if cell.row in self._titles else cell
            for cell in grid.cells
        ]
        apart = self._heads | self._titles
        edges = {0, grid.height, *self._ruled, *apart, *(row + 1 for row in apart)}
        bands = [range(*ends) for ends in pairwise(sorted(edges)) if ends[0] not in apart]
        if not repeat_labels(grid, bands):
            self.doubts.append("it is not sure which rows its labels stand for")
        if _has_floating_number(grid):
            self.doubts.append("it is not sure for which columns a number stands")

    def parts(self, top: int, before: TablePart | None) -> list[TablePart]:
        """A new one begins at each further head, or the title over it.

        `top` is the place of the grid's first row in the whole table.
        """
        grid, rows = self._grid, self._grid.rows
        heads = before.heads if before and before.width == grid.width and not self._heads else ()
        firsts = (row for row in self._heads if row - 1 not in self._heads)
        starts = sorted({0, *(row - (row - 1 in self._titles) for row in firsts)})
        parts = []
        for start, end in pairwise([*starts, grid.height]):
            own = tuple(rows[row] for row in range(start, end) if row in self._heads)
            heads = _not_replaced(heads, own) + own
            is_titled = start in self._titles and start + 1 in self._heads
            titles = grid.title.text if grid.title else "", rows[start][0] if is_titled else ""
            body = [row for row in range(start + is_titled, end) if row not in self._heads]
            placed, groups = tuple(top + row for row in body), self._groups(body, rows)
            title = ", ".join(filter(None, titles))
            alone = tuple(top + row for row in body if row in self._titles)
            parts.append(TablePart(title, heads, placed, groups, grid.width, alone))
        return parts

    def _head_rows(self) -> set[int]:
        """Those at the top, and any that has their words again, or others over the numbers."""
        grid, rows, numeric = self._grid, self._grid.rows, self._numeric
        heads = set(range(grid.header_rows))
        first_results = next((n for n, row in enumerate(rows) if any(map(is_result, row))), 0)
        for index in range(grid.header_rows, grid.height - 1):
            row = rows[index]
            labels = slice(min(numeric, default=grid.width))
            if any(row[labels]) and any(
                row[labels] == top[labels] for top in rows[: grid.header_rows]
            ):
                heads.add(index)
            words = {row[column] for column in numeric if _is_words(row[column])} - {row[0]}
            if len(words) < 2 or any(is_number(row[column]) for column in numeric):
                continue
            if index < first_results <= MOST_HEADER_ROWS:
                heads.update(range(index + 1))  # with any row of sizes over it
            elif index in grid.ruled or index - 1 in heads:
                heads.add(index)
        return heads

    def _title_rows(self) -> set[int]:
        """Those that hold one text and nothing else: over a group of rows, or a note at the end."""
        grid, titles = self._grid, set[int]()
        rows = grid.rows
        numbered = [index for index, row in enumerate(rows) if any(map(is_number, row[1:]))]
        for cell in grid.cells if self._numeric else ():
            if cell.row in self._heads or cell.height > 1 or not _WORD.search(cell.text):
                continue
            if sum(map(bool, rows[cell.row])) > cell.width or is_number(cell.text):
                continue
            is_after = cell.row in grid.ruled or cell.row - 1 in self._heads | titles
            is_over_indent = cell.row + 1 in self._indented and cell.row not in self._indented
            if is_after or is_over_indent or cell.width > 1 or cell.bold or cell.text[-1] == ":":
                titles.add(cell.row)
            elif cell.row < numbered[-1]:
                self.doubts.append(f"“{cell.text}” may be a title, or the end of the label above")
        lettered = [row for row in sorted(titles) if SUBCAPTION.match(rows[row][0] or rows[row][1])]
        if lettered and any(grid.header_rows <= row < lettered[0] for row in numbered):
            self.doubts.append("it is not sure which of its parts each title names")
        return titles

    def _groups(self, body: Sequence[int], rows: Rows) -> tuple[str, ...]:
        """A group ends with its indent, or else at a rule, unless rules divide every group."""
        starts = [row for row in body if row in self._titles and row - 1 not in self._titles]
        stretches = [range(a, b) for a, b in pairwise([*starts, body[-1] + 1])] if starts else []
        stretches = [own for own in stretches if not self._titles.issuperset(own)]
        dividing = [
            [row for row in own[1:] if row in self._ruled and row - 1 not in self._titles]
            for own in stretches
        ]
        goes_on = len(stretches) > 1 and all(dividing)
        groups: dict[int, str] = {}
        for own, rules in zip(stretches, dividing, strict=True):
            title = ", ".join(rows[row][0].rstrip(":") for row in own if row in self._titles)
            end = rules[0] if rules and not goes_on else own.stop
            if own.start + 1 in self._indented and own.start not in self._indented:
                end = next((row for row in own[1:] if row not in self._indented), own.stop)
            groups |= dict.fromkeys(range(own.start, end), title)
        return tuple(groups.get(row, "") for row in body)


def _numeric_columns(grid: Grid) -> list[int]:
    columns = list(zip(*grid.rows[grid.header_rows :], strict=True))
    return [
        index
        for index, texts in enumerate(columns)
        if index and 2 * sum(map(is_number, texts)) > sum(map(bool, texts))
    ]


def _has_floating_number(grid: Grid) -> bool:
    """One that is centred across some columns, with blanks beside it, may span those too."""
    rows = grid.rows
    spanning = (cell for cell in grid.cells if cell.width > 1 and is_result(cell.text))
    return any(not all(rows[c.row][c.column - 1 : c.column + c.width + 1]) for c in spanning)


def _indented_rows(grid: Grid) -> set[int]:
    """Those whose label begins further right than others do, in a column that is flush left."""
    labels = (cell for cell in grid.cells if not cell.column and cell.row >= grid.header_rows)
    starts = {cell.row: round(cell.area.x0) for cell in labels if cell.area}
    if len(set(starts.values())) > len(starts) / 2:  # they are centred
        return set()
    return {row for row, x in starts.items() if x > min(starts.values()) + _INDENT_PT}


def _is_words(text: str) -> bool:
    return bool(_WORD.search(text)) and not is_number(text) and not _NO_VALUE.fullmatch(text)


def _not_replaced(old: Rows, new: Rows) -> Rows:
    """The earlier heads of the columns over which the new ones are blank."""
    kept = (
        tuple("" if any(row[column] for row in new) else text for column, text in enumerate(head))
        for head in old
    )
    return tuple(head for head in kept if any(head))
