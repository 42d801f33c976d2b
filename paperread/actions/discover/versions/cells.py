"""Compares two versions of a table, whose rows and columns may have come, gone or moved."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from paperread.actions.discover.versions.change import Side, VersionChange
from paperread.actions.discover.versions.pairing import overlap, paired, side_by_side
from paperread.actions.discover.versions.wording import Tokenizer, differences, key_of
from paperread.model.headed import HeadedPart
from paperread.model.outline import Table

_ALIKE = 0.5  # of 2, for a line whose label and whose cells are all the same
BETWEEN_CELLS = " | "


class TableLine(NamedTuple):
    """A row or a column."""

    place: int
    label: str
    cells: tuple[str, ...]
    label_keys: set[str]
    cell_keys: set[str]


class LabelledTable:
    def __init__(self, table: Table, side: Side, tokenize: Tokenizer) -> None:
        self.side, self.tokenize, self._table = side, tokenize, table
        grid = table.rows or ()
        self._parts = {row: part for part in table.parts for row in part.body}
        body = list(enumerate(grid))[table.header_rows :]
        self.rows = [self._line(n, self._row_labels(n), row) for n, row in body]
        self.columns = [
            self._line(n, [row[n] for row in grid[: table.header_rows]], cells)
            for n, cells in enumerate(zip(*grid, strict=False))
        ]

    def head_of(self, row: int, column: int) -> str:
        """A table of several parts has other heads over each."""
        part = self._parts.get(row)
        heads = HeadedPart(self._table, part).heads(column) if part and column < part.width else []
        return " ".join(heads) or self.columns[column].label or str(column + 1)

    def _row_labels(self, row: int) -> list[str]:
        if not (part := self._parts.get(row)):
            return ["heads"]
        cells, columns = (self._table.rows or ())[row], HeadedPart(self._table, part).label_columns
        return [part.title, part.groups[part.body.index(row)], *(cells[n] for n in columns)]

    def _line(self, place: int, labels: list[str], cells: tuple[str, ...]) -> TableLine:
        keys = ({key_of(self.tokenize(text)) for text in own if text} for own in (labels, cells))
        return TableLine(place, " ".join(dict.fromkeys(filter(None, labels))), cells, *keys)


def cell_changes(old: LabelledTable, new: LabelledTable) -> Iterator[VersionChange]:
    is_same_grid = (len(old.rows), len(old.columns)) == (len(new.rows), len(new.columns))
    return (replace(change, in_same_grid=is_same_grid) for change in _changes(old, new))


def _changes(old: LabelledTable, new: LabelledTable) -> Iterator[VersionChange]:
    columns, rows = _lines(old.columns, new.columns), _lines(old.rows, new.rows)
    for was, now in columns:
        if not (was and now) and (line := was or now) and any(line.cells):
            name = line.label or str(line.place + 1)
            yield VersionChange("table", _whole(old, was), _whole(new, now), column=name)
        elif (
            was and now and (heads := differences(old.tokenize(was.label), new.tokenize(now.label)))
        ):
            sides = old.side._replace(text=was.label), new.side._replace(text=now.label)
            yield VersionChange("table", *sides, heads, column=now.label or was.label)
    shared = [(was.place, now.place) for was, now in columns if was and now]
    for was, now in rows:
        name = (line.label or str(line.place + 1)) if (line := now or was) else ""
        if not (was and now):
            yield VersionChange("table", _whole(old, was), _whole(new, now), row=name)
            continue
        for one, other in shared:
            before, after = was.cells[one], now.cells[other]
            if stretches := differences(old.tokenize(before), new.tokenize(after)):
                sides = old.side._replace(text=before), new.side._replace(text=after)
                head = new.head_of(now.place, other)
                yield VersionChange("table", *sides, stretches, row=name, column=head)


def _lines(
    old: list[TableLine], new: list[TableLine]
) -> list[tuple[TableLine | None, TableLine | None]]:
    def likeness(a: TableLine, b: TableLine) -> float:
        return overlap(a.label_keys, b.label_keys) ** 2 + overlap(a.cell_keys, b.cell_keys)

    return list(side_by_side(old, new, paired(old, new, likeness, _ALIKE)))


def _whole(table: LabelledTable, line: TableLine | None) -> Side | None:
    return table.side._replace(text=BETWEEN_CELLS.join(line.cells)) if line else None
