"""Gathers the results of one table, and says what is left out of them and why."""

from dataclasses import dataclass, field
from functools import partial

from paperread.actions.discover.reported.captions import TableCaption
from paperread.actions.discover.reported.data_sets import DataSets
from paperread.actions.discover.reported.numbers import Labeller, Reported
from paperread.model.headed import HeadedNumber, HeadedPart, headed_parts, is_measured
from paperread.model.outline import Table
from paperread.model.text import first_few

_NAMED_LINES = 6


@dataclass(frozen=True)
class Report:
    subject: str  # the first sentence of the caption
    numbers: list[Reported] = field(default_factory=list)
    left_out: str | None = None  # what, and why
    has_more_results: bool = False  # so the table is to be shown as it is printed
    data_sets: list[str] = field(default_factory=list)  # on which it has results, gathered or not


def report_of(table: Table, known: DataSets, abstract: str) -> Report:
    caption = TableCaption(table.caption, known)
    if not table.rows:
        return Report(caption.opening, left_out="all of it, since its cells could not be read")
    parts = headed_parts(table)
    labeller = Labeller(parts, caption, known, abstract)
    labelled = labeller.labelled()
    numbers = [reported for _, reported in labelled if reported]
    missed = [number for number, reported in labelled if not reported]
    has_more = _has_more_results(parts, caption, numbers, missed)
    if caption.is_of_settings or not (numbers or has_more):
        return Report(caption.opening, left_out="all of it, since no results were recognised in it")
    report = partial(Report, caption.opening, data_sets=labeller.data_sets)
    doubts = (part.doubt for part in parts if part.doubt)
    if doubt := next(doubts, None) or _doubt(caption, labeller, numbers):
        return report(left_out=f"all of it, since {doubt}", has_more_results=True)
    if has_more:
        what = (
            f"{'some' if numbers else 'all'} of it, since a metric, data set or method is not sure"
        )
        return report(numbers, what, has_more_results=True)
    lines = [head for part in parts for head in part.unused]
    columns = {number.column for number in numbers}
    lines += [_line_of(number, columns) for number in missed]
    named = [f"“{line}”" for line in dict.fromkeys(lines) if line]
    return report(numbers, first_few(named, _NAMED_LINES) if named else None)


def _has_more_results(
    parts: list[HeadedPart],
    caption: TableCaption,
    numbers: list[Reported],
    missed: list[HeadedNumber],
) -> bool:
    """Whether any cell that looks like a result has got no labels."""
    taken = {(number.row, number.column) for number in numbers}
    if any(part.measured_cells() - taken for part in parts):
        return True
    if not numbers:  # then its results may be differences, or whole numbers
        return any(caption.speaks_of_results or is_measured(number.value) for number in missed)
    rows, columns = {row for row, _ in taken}, {column for _, column in taken}
    return any(number.row in rows and number.column in columns for number in missed)


def _doubt(caption: TableCaption, labeller: Labeller, numbers: list[Reported]) -> str | None:
    if not numbers:
        return None
    if caption.is_of_changes:
        return "by its caption the numbers may be differences, or scaled"
    if labeller.may_name_training_data():
        return "its caption and its headings name different data sets"
    labels = {(n.data_set, n.metric, n.method, n.setting) for n in numbers}
    return "two numbers have the same labels" if len(labels) < len(numbers) else None


def _line_of(missed: HeadedNumber, taken_columns: set[int]) -> str:
    """The headings of its column, or of its row if others of its column were taken."""
    labels = missed.beside if missed.column in taken_columns else missed.above
    return " ".join(label.text for label in labels)
