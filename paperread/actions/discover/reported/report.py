"""Gathers the results of one table, and says what is left out of them and why."""

from dataclasses import dataclass, field

from paperread.actions.discover.reported.captions import TableCaption
from paperread.actions.discover.reported.data_sets import DataSets
from paperread.actions.discover.reported.numbers import Labeller, Reported
from paperread.model.headed import HeadedNumber, headed_parts, is_measured
from paperread.model.outline import Table
from paperread.model.text import counted, first_few

_NAMED_LINES = 6


@dataclass(frozen=True)
class Report:
    subject: str  # the first sentence of the caption
    numbers: list[Reported] = field(default_factory=list)
    left_out: str | None = None  # what, and why
    has_more_results: bool = False  # so the table is to be shown as it is printed


def report_of(table: Table, known: DataSets, abstract: str) -> Report:
    caption = TableCaption(table.caption, known)
    if not table.rows:
        return Report(caption.opening, [], "all of it, since its cells could not be read")
    parts = headed_parts(table)
    labeller = Labeller(parts, caption, known, abstract)
    labelled = labeller.labelled()
    numbers = [reported for _, reported in labelled if reported]
    measured = {place for part in parts for place in part.measured_cells()}
    if not numbers:  # then its results may be differences, or whole numbers
        others = (n for n, _ in labelled if caption.speaks_of_results or is_measured(n.value))
        measured |= {(number.row, number.column) for number in others}
    if caption.is_of_settings or not (numbers or measured):
        return Report(caption.opening, [], "all of it, since no results were recognised in it")
    doubts = (part.doubt for part in parts if part.doubt)
    if doubt := next(doubts, None) or _doubt(caption, labeller, numbers):
        return Report(caption.opening, [], f"all of it, since {doubt}", has_more_results=True)
    # A gap in a row and a column of results is one too, whatever its form.
    rows, columns = {number.row for number in numbers}, {number.column for number in numbers}
    measured |= {(n.row, n.column) for n, _ in labelled if n.row in rows and n.column in columns}
    if missed := measured - {(number.row, number.column) for number in numbers}:
        share = counted(len(missed), "number") if numbers else "all of it"
        left_out = f"{share}, since a metric, data set or method is not sure"
        return Report(caption.opening, numbers, left_out, has_more_results=True)
    lines = [head for part in parts for head in part.unused]
    lines += [_line_of(number, columns) for number, reported in labelled if not reported]
    named = [f"“{line}”" for line in dict.fromkeys(lines) if line]
    return Report(caption.opening, numbers, first_few(named, _NAMED_LINES) if named else None)


def _doubt(caption: TableCaption, labeller: Labeller, numbers: list[Reported]) -> str | None:
    if not numbers:
        return None
    if caption.is_of_changes:
        return "by its caption the numbers may be differences, or scaled"
    if labeller.may_name_training_data():
        return "the data sets in it may be those of training"
    labels = {(n.data_set, n.metric, n.method, n.setting) for n in numbers}
    return "two numbers have the same labels" if len(labels) < len(numbers) else None


def _line_of(missed: HeadedNumber, taken_columns: set[int]) -> str:
    """The headings of its column, or of its row if others of its column were taken."""
    labels = missed.beside if missed.column in taken_columns else missed.above
    return " ".join(label.text for label in labels)
