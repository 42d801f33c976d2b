"""Reads which method got which number on which data set, where a table itself says so."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from paperread.model.measures import DataSets, is_split, metric_named_by, metrics_in, splits_in
from paperread.model.outline import Table

_NUMBER = re.compile(r"\d*\.?\d+ ?%?(?: ?± ?\d*\.?\d+ ?%?)? ?[∗*†‡]*(?: ?\[\d+\])?")
_NO_VALUE = re.compile(r"[-–—,/ ]*|n/?a", re.IGNORECASE)
_OF_A_CHANGE = re.compile(
    r"(?i)difference|deviation|drop|increase|decrease|improve|gain|relative|Δ"
)
_HEADS_DATA_SETS = re.compile(r"(?i)data ?sets?\b")


@dataclass(frozen=True)
class Reported:
    """One cell. Every text is as the table prints it, but for the metric's spelling."""

    data_set: str | None  # None if neither the table nor its caption names one
    metric: str
    method: str
    setting: str  # whatever else its heads say, such as "test" or "EN-DE"
    value: str
    table: int  # index into the outline's tables
    row: int
    column: int


def reported_in(table: Table, index: int, data_sets: DataSets) -> list[Reported]:
    if not table.rows or _OF_A_CHANGE.search(_opening(table)):
        return []
    return list(_Reading(table, index, table.rows, data_sets).numbers())


def _opening(table: Table) -> str:
    """Later sentences of a caption speak of other things than the numbers."""
    return re.split(r"(?<=[a-z)\d]\.) (?=[A-Z“])", table.caption, maxsplit=1)[0]


class _Reading:
    def __init__(
        self, table: Table, index: int, rows: Sequence[Sequence[str]], data_sets: DataSets
    ) -> None:
        self._table, self._index, self._rows, self._data_sets = table, index, rows, data_sets
        self._heads = rows[: table.header_rows]
        self._has_own_data_sets = any(data_sets.named_by(cell) for row in rows for cell in row)
        headed = (n for n in range(1, len(rows[0])) if any(map(metric_named_by, self._above(n))))
        self._first_result = next(headed, None)

    def numbers(self) -> Iterator[Reported]:
        group: list[str] = []
        for number, row in enumerate(self._rows[len(self._heads) :], len(self._heads)):
            if len(set(row)) == 1:
                group = [row[0]]
                continue
            first = self._first_result or next(
                (n for n, cell in enumerate(row) if n and _is_value(cell)), len(row)
            )
            # A row that does not name its method may or may not go on from the one above it.
            for column in range(first, len(row)) if row[0] else ():
                here, before = ((row[n], self._above(n)) for n in (column, column - 1))
                if _NUMBER.fullmatch(row[column]) and here != before:
                    yield from self._cell(number, column, row[:first], group)

    def _cell(
        self, row: int, column: int, beside: Sequence[str], group: list[str]
    ) -> Iterator[Reported]:
        above = self._above(column)
        described = (self._described(n, cell) for n, cell in enumerate(beside))
        left = list(dict.fromkeys(filter(None, described)))
        labels = [*above, *group, *left]
        metrics = {label: name for label in labels if (name := metric_named_by(label))}
        data = {label: name for label in labels if (name := self._data_sets.named_by(label))}
        data |= {
            cell: cell
            for n, cell in enumerate(beside)
            if cell and any(map(_HEADS_DATA_SETS.fullmatch, self._above(n)))
        }
        metric = _only(list(metrics.values()) or self._caption_metrics(above, data))
        if not metric or len(set(data.values())) > 1:
            return
        other_left, other_above = (
            [label for label in some if label not in metrics and label not in data]
            for some in (left, above)
        )
        splits = [split for label in (*metrics, *data) for split in splits_in(label)]
        setting = [*(label for label in group if label not in data), *splits]
        if method := other_left or other_above:
            yield Reported(
                _only(list(data.values()) or self._caption_data_sets()),
                metric,
                ", ".join(method),
                ", ".join([*(other_above if other_left else ()), *setting]),
                self._rows[row][column],
                self._index,
                row,
                column,
            )

    def _above(self, column: int) -> list[str]:
        return list(dict.fromkeys(row[column] for row in self._heads if row[column]))

    def _described(self, column: int, cell: str) -> str:
        """A bare number says nothing without its head, as in "# layers 20"."""
        if _NO_VALUE.fullmatch(cell):
            return ""
        return " ".join([*self._above(column)[-1:], cell]) if _NUMBER.fullmatch(cell) else cell

    def _caption_metrics(self, above: list[str], data: dict[str, str]) -> list[str]:
        """A column with a head of its own, such as "Depth", does not hold the caption's metric."""
        is_bare = above and all(label in data or is_split(label) for label in above)
        return metrics_in(_opening(self._table)) if is_bare else []

    def _caption_data_sets(self) -> list[str]:
        return [] if self._has_own_data_sets else self._data_sets.measured_in(_opening(self._table))


def _is_value(cell: str) -> bool:
    return bool(_NUMBER.fullmatch(cell) or (cell and _NO_VALUE.fullmatch(cell)))


def _only(names: list[str]) -> str | None:
    return names[0] if len(set(names)) == 1 else None
