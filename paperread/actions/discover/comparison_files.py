"""Writes a comparison as Markdown, CSV or LaTeX."""

from collections.abc import Callable, Sequence
from itertools import groupby
from pathlib import Path

from paperread.actions.discover.answer_cells import markdown_cell
from paperread.actions.discover.compare import PaperComparison
from paperread.actions.discover.comparison_keys import keys_to_cite
from paperread.actions.discover.comparison_latex import to_latex
from paperread.actions.discover.comparison_sheets import (
    AnswerEntry,
    Entry,
    Line,
    aspects,
    place_of,
    sheets,
    text_of,
    without_caption,
)
from paperread.actions.spreadsheet import to_csv
from paperread.errors import UsageError
from paperread.library.store import Library
from paperread.model.markdown import escape

FORMS = ("markdown", "csv", "latex")


def check_form(form: str | None, bib: Path | None) -> None:
    if form not in (None, *FORMS):
        raise UsageError(f"{form!r} is no format. Choose from {', '.join(FORMS)}.")
    if bib and form != "latex":
        raise UsageError("--bib gives the keys for LaTeX. Add --format latex, or leave it out.")


def written(
    library: Library, comparison: PaperComparison, form: str, with_results: bool, bib: Path | None
) -> str:
    if form == "latex":
        keys = keys_to_cite(library, [one.paper for one in comparison.papers], bib)
        return to_latex(comparison, with_results, keys, library.warn)
    if form == "markdown":
        return _markdown(comparison, with_results)
    return _csv_of_numbers(comparison, library.warn) if with_results else _csv_of_papers(comparison)


def _markdown(comparison: PaperComparison, with_results: bool) -> str:
    blocks = []
    for title, rows, _, sources in sheets(comparison, with_results):
        if sources:
            rows = [[[own], *row] for own, row in zip(_first_column(sources), rows, strict=True)]
        lines = [" | ".join(map(_markdown_entry, row)) for row in rows]
        lines.insert(1, " | ".join("---" for _ in rows[0]))
        blocks += [escape(text_of(title)), "\n".join(f"| {line} |" for line in lines)]
    return "\n\n".join(filter(None, blocks)) + "\n"


def _first_column(sources: Sequence[Line]) -> list[Line]:
    """Each row names its table, and the first of a table's rows also has its caption."""
    column: list[Line] = [("Reported in",)]
    for source, rows in groupby(sources):
        brief = without_caption(source)
        column += [brief if number else source for number, _ in enumerate(rows)]
    return column


def _markdown_entry(entry: Entry) -> str:
    if isinstance(entry, AnswerEntry):
        return markdown_cell(entry.typed)
    return "<br>".join(escape(text_of(line)) for line in entry)


def _csv_of_numbers(comparison: PaperComparison, warn: Callable[[str], None]) -> str:
    """A spreadsheet holds one table, so what is left out of it is told apart from it."""
    for key, tables in groupby(comparison.left_out, lambda one: one.paper.key):
        numbers = ", ".join(one.table.number for one in tables)
        warn(
            f"{key}: left out whole or in part: {place_of(numbers, 0)}. "
            "Without --format you see what, and why."
        )
    heads = "data set", "metric", "reported by", "table", "page", "method", "setting", "value"
    body: list[Sequence[str]] = [
        (
            *(group.data_set or "", group.metric, number.paper.key),
            *(number.table, str(number.page or "")),
            *(number.cell.method, number.cell.setting, number.cell.value, number.subject),
        )
        for group in comparison.results
        for number in group.numbers
    ]
    return to_csv([(*heads, "caption"), *body])


def _csv_of_papers(comparison: PaperComparison) -> str:
    columns = aspects(comparison)
    rows = [
        [one.paper.key, *(_csv_entry(entries[n]) for entries in columns.values())]
        for n, one in enumerate(comparison.papers)
    ]
    return to_csv([["Key", *columns], *rows])


def _csv_entry(entry: Entry) -> str:
    return entry.typed if isinstance(entry, AnswerEntry) else " | ".join(map(text_of, entry))
