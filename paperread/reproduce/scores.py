"""Finds tables of results whose numbers are plain enough to calculate with."""

import re
from dataclasses import dataclass

from paperread.model.outline import Outline, Table

_NUMBER = re.compile(r"[-−]?\d{1,9}(?:\.\d{1,9})?")
_MOST_TABLES = 2
_MOST_ROWS, _MOST_COLUMNS = 12, 9
_LEAST_ROWS = 3


@dataclass(frozen=True)
class Scores:
    table: Table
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
    if not table.rows or not table.header_rows:
        return None
    body = [row for row in table.rows[table.header_rows :] if any(map(_NUMBER.fullmatch, row[1:]))]
    places = [
        n for n in range(1, len(table.rows[0])) if all(_NUMBER.fullmatch(row[n]) for row in body)
    ]
    places = [n for n in places if any("." in row[n] for row in body)][:_MOST_COLUMNS]
    if not places or not _LEAST_ROWS <= len(body) <= _MOST_ROWS:
        return None
    headers = table.rows[: table.header_rows]
    columns = tuple(" ".join(dict.fromkeys(row[n] for row in headers if row[n])) for n in places)
    rows = tuple((row[0], tuple(float(row[n].replace("−", "-")) for n in places)) for row in body)
    return Scores(table, columns, rows)
