"""Finds tables of results whose numbers are plain enough to calculate with."""

from collections import defaultdict
from dataclasses import dataclass

from paperread.model.headed import HeadedNumber, headed_parts, is_measured
from paperread.model.metrics import METRIC, labels_settings
from paperread.model.outline import Outline, Table

_MOST_TABLES = 2
_MOST_ROWS, _MOST_COLUMNS = 12, 9
_LEAST_ROWS = 3


@dataclass(frozen=True)
class Scores:
    table: Table
    title: str  # of the part or the group of rows that they are, if they are not all
    columns: tuple[str, ...]
    rows: tuple[tuple[str, tuple[float, ...]], ...]  # each with its name

    @property
    def margins(self) -> list[float]:
        """In each column, by how much the highest number leads the next."""
        ranked = map(sorted, zip(*(numbers for _, numbers in self.rows), strict=True))
        return [round(column[-1] - column[-2], 9) for column in ranked]


def scores_in(outline: Outline) -> list[Scores]:
    main = [
        t for t in outline.tables if t.section is None or not outline.sections[t.section].appendix
    ]
    return [scores for table in main if (scores := _scores(table))][:_MOST_TABLES]


def _scores(table: Table) -> Scores | None:
    """Of its first group of rows, since another group may be of another task."""
    part = next(iter(headed_parts(table)), None)
    if not part or part.doubt or not part.numbers:
        return None
    lines: dict[int, dict[int, HeadedNumber]] = defaultdict(dict)
    for number in (number for number in part.numbers if number.group == part.numbers[0].group):
        lines[number.row][number.column] = number
    rows = [row for row in lines.values() if _name(row) and not labels_settings(_name(row))]
    columns = [
        column
        for column in part.results
        if all(column in row and row[column].number is not None for row in rows)
        if any(is_measured(row[column].value) for row in rows)
    ][:_MOST_COLUMNS]
    if not columns or not _LEAST_ROWS <= len(rows) <= _MOST_ROWS:
        return None
    if any(METRIC.fullmatch(label.text) for row in rows for label in row[columns[0]].beside):
        return None  # one metric does not lead another
    return Scores(
        table,
        ", ".join(filter(None, (part.title, part.numbers[0].group))),
        tuple(" ".join(part.heads(column)) for column in columns),
        tuple((_name(row), tuple(row[c].number or 0.0 for c in columns)) for row in rows),
    )


def _name(row: dict[int, HeadedNumber]) -> str:
    """The labels that all of its numbers share."""
    first, *others = row.values()
    shared = (own.text for own in first.beside if all(own in other.beside for other in others))
    return ", ".join(dict.fromkeys(shared))
