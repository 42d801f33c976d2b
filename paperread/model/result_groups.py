"""Takes a table of results whole, in groups of rows that can be compared with each other."""

import math
import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby
from typing import NamedTuple

from paperread.model.headed import HeadedNumber, HeadedPart, Label, headed_parts, is_measured
from paperread.model.metrics import CHANGE, METRIC, is_lower_better, labels_changes, labels_settings
from paperread.model.outline import Table

_DIGITS = 9  # of a margin, beyond which there is only the noise of floating point
_HEADS_TASKS = re.compile(r"(?i)(?:data(?: ?sets?)?|tasks?|benchmarks?|corpus|environments?)")
_OURS = re.compile(r"(?i)\bours\b")

_Cells = dict[int, HeadedNumber]  # of one row, by column


class Column(NamedTuple):
    head: str
    lower_is_better: bool | None  # None where the table does not say


class Row(NamedTuple):
    name: str
    cells: tuple[HeadedNumber | None, ...]  # None where it is not one number

    @property
    def numbers(self) -> tuple[float, ...]:
        """With nan for a cell that is None."""
        return tuple(map(_number, self.cells))


@dataclass(frozen=True)
class Group:
    title: str
    columns: tuple[Column, ...]
    rows: tuple[Row, ...]

    @property
    def margins(self) -> list[float]:
        """In each column, by how much the best number leads the next; nan if there is no next."""
        by_column = zip(*(row.numbers for row in self.rows), strict=True)
        return list(map(_margin, self.columns, by_column))


def _margin(column: Column, numbers: tuple[float, ...]) -> float:
    ranked = sorted((n for n in numbers if not math.isnan(n)), reverse=not column.lower_is_better)
    return round(abs(ranked[0] - ranked[1]), _DIGITS) if ranked[1:] else math.nan


def groups_of(table: Table) -> tuple[tuple[Group, ...], tuple[str, ...]]:
    """Its groups, and each thing of the table that they lack."""
    groups: list[Group] = []
    left_out: list[str] = []
    for number, part in enumerate(headed_parts(table), 1):
        columns = _columns(part)
        rows = _rows(part, columns)
        if doubt := part.doubt or _doubt(rows):
            left_out.append(f"the part “{part.title or number}”, since {doubt}")
            continue
        groups += (_group(table, part, own) for own in _grouped(rows))
        left_out += _left_out(table, part, columns, rows)
    return tuple(groups), tuple(dict.fromkeys(left_out))


def _columns(part: HeadedPart) -> list[int]:
    """Those of results, if any of the part's has decimals. A column of gains is no result."""
    if not any(is_measured(cell.value) for cell in part.numbers):
        return []
    read = {cell.column for cell in part.numbers if cell.number is not None}
    return [c for c in part.results if c in read and not any(map(CHANGE.search, part.heads(c)))]


def _rows(part: HeadedPart, columns: list[int]) -> list[_Cells]:
    """Those that have a result, in the cells that hold one number."""
    rows: dict[int, _Cells] = defaultdict(dict)
    for cell in part.numbers:
        if cell.column in columns and cell.number is not None:
            rows[cell.row][cell.column] = cell
    named = ((_name(_labels(row)), row) for row in rows.values())
    return [row for name, row in named if not labels_settings(name) and not labels_changes(name)]


def _doubt(rows: list[_Cells]) -> str | None:
    if not rows:
        return "no results were recognised in it"
    if any(METRIC.fullmatch(label.text) for row in rows for label in _labels(row)):
        return "its rows are metrics, and one does not lead another"
    return None


def _labels(row: _Cells) -> list[Label]:
    """Those that all of its numbers share."""
    first, *others = row.values()
    return [label for label in first.beside if all(label in other.beside for other in others)]


def _name(labels: list[Label]) -> str:
    return ", ".join(dict.fromkeys(label.text for label in labels))


class _Run(NamedTuple):
    titles: tuple[str, ...]
    rows: list[_Cells]
    shared_labels: int  # how many of each row's first labels are among the titles


def _grouped(rows: list[_Cells]) -> Iterator[_Run]:
    """By the titles between the rows, and by the first labels where those name what was tested."""
    for title, own in groupby(rows, lambda row: next(iter(row.values())).group):
        yield from _split(_Run((title,), list(own), 0))


def _split(run: _Run) -> Iterator[_Run]:
    labels = [_labels(row)[run.shared_labels :] for row in run.rows]
    if not _first_names_a_test(labels):
        yield run
        return
    for text, own in groupby(run.rows, lambda row: _labels(row)[run.shared_labels].text):
        yield from _split(_Run((*run.titles, text), list(own), run.shared_labels + 1))


def _first_names_a_test(labels: list[list[Label]]) -> bool:
    """It does under a head such as "Dataset", or where the same methods come again under each."""
    if any(len(own) < 2 for own in labels):
        return False
    runs = [{_name(own[1:]) for own in run} for _, run in groupby(labels, lambda own: own[0].text)]
    is_repeated = len(runs) > 1 and len(set.intersection(*runs)) > 1
    return is_repeated or bool(_HEADS_TASKS.fullmatch(labels[0][0].head))


def _group(table: Table, part: HeadedPart, run: _Run) -> Group:
    filled = sorted({column for row in run.rows for column in row})
    titles = dict.fromkeys(filter(None, (part.title, *run.titles)))
    heads = [" ".join(part.heads(column)) for column in filled]
    names = [_name(_labels(row)[run.shared_labels :]) for row in run.rows]
    cells = [tuple(map(row.get, filled)) for row in run.rows]
    if _has_methods_above(heads, names):
        heads, names, cells = names, heads, list(zip(*cells, strict=True))
    ways = [is_lower_better(head) for head in heads]
    if all(way is None for way in ways):  # Otherwise the caption's metric is that of some only.
        ways = [is_lower_better(*titles, table.caption)] * len(heads)
    columns, rows = map(Column, heads, ways), map(Row, names, cells)
    return Group(", ".join(titles), tuple(columns), tuple(rows))


def _has_methods_above(heads: list[str], names: list[str]) -> bool:
    """Then its rows are what was tested, and it is turned so that methods lead each other."""
    if any(map(METRIC.search, heads)) or any(map(_OURS.search, names)):
        return False
    name_metrics = sum(bool(METRIC.search(name)) for name in names)
    return 2 * name_metrics > len(names) or any(map(_OURS.search, heads))


def _number(cell: HeadedNumber | None) -> float:
    return math.nan if cell is None or cell.number is None else cell.number


def _left_out(table: Table, part: HeadedPart, columns: list[int], rows: list[_Cells]) -> list[str]:
    """Its columns, rows and single cells that have a digit, and are neither a number nor a name."""
    cells = table.rows or ()
    taken = {next(iter(row.values())).row: row for row in rows}
    naming = {label.line for row in rows for label in _labels(row)} | {0}
    others = (c for c in range(part.width) if c not in columns and c not in naming)
    left_out = [
        f"the column “{' '.join(part.heads(column)) or column + 1}”"
        for column in others
        if any(_has_digit(cells[row][column]) for row in part.rows)
    ]
    for row in part.rows:
        name = ", ".join(dict.fromkeys(filter(None, (cells[row][c] for c in sorted(naming)))))
        if row not in taken:
            left_out.append(f"the row “{name}”")
            continue
        unread = (cells[row][c] for c in columns if c not in taken[row])
        left_out += (f"“{text}” in the row “{name}”" for text in unread if _has_digit(text))
    return left_out


def _has_digit(text: str) -> bool:
    return any(map(str.isdigit, text))
