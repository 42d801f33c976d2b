"""Lays a comparison out as tables of text, and writes those as Markdown, CSV or LaTeX."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from paperread.actions.discover.answer_cells import latex_cell, markdown_cell
from paperread.actions.discover.compare import ComparedPaper, PaperComparison, ReportedNumber
from paperread.bib.keys import citable_key
from paperread.bib.running_text import LatexWriter
from paperread.errors import UsageError
from paperread.model.markdown import escape
from paperread.model.outline import Quote
from paperread.model.remarks import MAIN_QUESTIONS
from paperread.model.spreadsheet import to_csv
from paperread.model.tex import unicode_text
from paperread.model.text import first_few, printable

FORMS = ("markdown", "csv", "latex")
CAUTION = "Set-ups differ, so numbers from different papers cannot be ranked against each other."
_PAPERS_ACROSS = 4  # on a page
_ROWS_DOWN = 40
_CITES = "Cites"
_LABEL_SHARE = 0.12  # of a line's width
_NAMED_IN_WARNING = 8


class Key(str):
    """A citation key, which LaTeX gets as a citation."""

    __slots__ = ()


Line = tuple[str, ...]  # pieces of text, of which some may be keys
Entry = list[Line]  # what one cell holds


class AnswerEntry(Entry):
    """A reader's answer. Its code and maths may span lines, so it is written whole."""

    def __init__(self, typed: str) -> None:
        super().__init__(_lines(typed))
        self.typed = typed


class TextTable(NamedTuple):
    title: str
    rows: list[list[Entry]]  # the first holds the heads
    labels: int | None = None  # its narrow columns, if the others hold sentences


def aspects(comparison: PaperComparison) -> dict[str, list[Entry]]:
    """For each aspect of which something is known, an entry for each paper."""
    papers = [_aspects_of(paper) for paper in comparison.papers]
    return {name: [p[name] for p in papers] for name in papers[0] if any(p[name] for p in papers)}


def place_of(number: ReportedNumber) -> str:
    return f"Table {number.table}" + (f", p. {number.page}" if number.page else "")


def check_form(form: str | None) -> None:
    if form not in (None, *FORMS):
        raise UsageError(f"{form!r} is no format. Choose from {', '.join(FORMS)}.")


def written(
    comparison: PaperComparison, form: str, with_results: bool, warn: Callable[[str], None]
) -> str:
    if form == "latex":
        return _latex(comparison, with_results, warn)
    return _csv(comparison, with_results) if form == "csv" else _markdown(comparison, with_results)


def _aspects_of(compared: ComparedPaper) -> dict[str, Entry]:
    paper, count = compared.paper, compared.paper.citation_count
    data_sets = ", ".join(compared.data_sets)
    if not data_sets and compared.data_sets_in_text:
        data_sets = f"none in its tables; its text names {', '.join(compared.data_sets_in_text)}"
    texts = {
        "Title": unicode_text(paper.full_title),
        "Authors": paper.byline,
        "Year": str(paper.year or ""),
        "Venue": compared.venue or "unknown",
        "Citations": "unknown" if count is None else f"{count:,} ({paper.count_source})",
        "Code": "\n".join(compared.code) or "none found",
        "Their claim": _quoted(compared.claim),
    }
    entries = {name: _lines(text) for name, text in texts.items()}
    for name in MAIN_QUESTIONS.values():
        entries[f"Your answer: {name}"] = AnswerEntry(compared.answers.get(name, ""))
    entries["Data sets"] = _lines(data_sets)
    entries["Metrics"] = _lines(", ".join(compared.metrics))
    entries["Tables not read"] = _lines(", ".join(compared.unread_tables))
    entries[_CITES] = [
        (Key(citing.cited.key), f": {_quoted(citing.quote)}" if citing.quote else "")
        for citing in compared.cites
    ]
    return entries


def _lines(text: str) -> Entry:
    return [(line,) for line in text.split("\n")] if text else []


def _quoted(quote: Quote | None) -> str:
    return f"“{quote.text}”" + (f" (p. {quote.page})" if quote.page else "") if quote else ""


def _entries(*texts: str) -> list[Entry]:
    return [[(text,)] for text in texts]


def _sheets(comparison: PaperComparison, with_results: bool) -> Iterator[TextTable]:
    keys, rows = [Key(one.paper.key) for one in comparison.papers], aspects(comparison)
    rows.pop(_CITES, None)
    for start in range(0, len(keys), _PAPERS_ACROSS):
        shown = slice(start, start + _PAPERS_ACROSS)
        body = [[*_entries(name), *entries[shown]] for name, entries in rows.items()]
        yield TextTable("", [_entries("", *keys[shown]), *body], 1)
    citing = [
        _entries(key, Key(one.cited.key), _quoted(one.quote))
        for key, paper in zip(keys, comparison.papers, strict=True)
        for one in paper.cites
    ]
    if citing:
        yield TextTable("", [_entries("Paper", _CITES, "With the words"), *citing], 2)
    for group in comparison.results if with_results else ():
        heads = _entries("Reported by", "Where", "Method", "Setting", group.metric)
        body = [
            _entries(Key(n.paper.key), place_of(n), n.cell.method, n.cell.setting, n.cell.value)
            for n in group.numbers
        ]
        title = f"{group.title}. {CAUTION}" if group.is_shared else f"{group.title}."
        for start in range(0, len(body), _ROWS_DOWN):
            yield TextTable(title, _without_empty_columns(heads, body[start : start + _ROWS_DOWN]))


def _without_empty_columns(heads: list[Entry], body: list[list[Entry]]) -> list[list[Entry]]:
    kept = [n for n in range(len(heads)) if any(row[n] != [("",)] for row in body)]
    return [[row[n] for n in kept] for row in (heads, *body)]


def _joined(entry: Entry, piece: Callable[[str], str], between: str) -> str:
    return between.join("".join(map(piece, line)) for line in entry)


def _markdown(comparison: PaperComparison, with_results: bool) -> str:
    blocks = []
    for title, rows, _ in _sheets(comparison, with_results):
        lines = [" | ".join(map(_markdown_entry, row)) for row in rows]
        lines.insert(1, " | ".join("---" for _ in rows[0]))
        blocks += [escape(title), "\n".join(f"| {line} |" for line in lines)]
    return "\n\n".join(filter(None, blocks)) + "\n"


def _markdown_entry(entry: Entry) -> str:
    if isinstance(entry, AnswerEntry):
        return markdown_cell(entry.typed)
    return _joined(entry, escape, "<br>")


def _csv(comparison: PaperComparison, with_results: bool) -> str:
    """A spreadsheet holds one table: the papers, or else the numbers."""
    if with_results:
        heads = "data set", "metric", "reported by", "table", "page", "method", "setting", "value"
        numbers = ((group, n) for group in comparison.results for n in group.numbers)
        body: list[Sequence[str]] = [
            (g.data_set or "", g.metric, n.paper.key, n.table, str(n.page or ""), *_said(n))
            for g, n in numbers
        ]
        return to_csv([heads, *body])
    columns = aspects(comparison)
    rows = [
        [one.paper.key, *(_csv_entry(entries[n]) for entries in columns.values())]
        for n, one in enumerate(comparison.papers)
    ]
    return to_csv([["Key", *columns], *rows])


def _csv_entry(entry: Entry) -> str:
    return entry.typed if isinstance(entry, AnswerEntry) else _joined(entry, str, " | ")


def _said(number: ReportedNumber) -> tuple[str, str, str]:
    return number.cell.method, number.cell.setting, number.cell.value


def _latex(comparison: PaperComparison, with_results: bool, warn: Callable[[str], None]) -> str:
    """To be read with \\input. It needs no package. It has no floats, since few may wait."""
    for compared in comparison.papers:
        citable_key(compared.paper)
    writer, tables = LatexWriter(), []
    for sheet in _sheets(comparison, with_results):
        if sheet.labels is None:
            lines = _latex_numbers(sheet, writer)
        else:
            lines = _latex_sentences(sheet, sheet.labels, writer)
        tables.append("\n".join(lines) + "\n")
    if writer.kept:
        warn(
            f"Your answers hold {_some_of(writer.kept)}. Such characters need XeLaTeX or LuaLaTeX, "
            "with a font that has them."
        )
    if writer.changes:
        warn(f"So as to need no package, the LaTeX has {_some_of(writer.changes)}.")
    return "\n".join(tables)


def _some_of(names: list[str]) -> str:
    return first_few(list(dict.fromkeys(names)), _NAMED_IN_WARNING)


def _latex_sentences(sheet: TextTable, labels: int, writer: LatexWriter) -> Iterator[str]:
    """Each row is a table of its own, so that a page can end after any."""
    wide = len(sheet.rows[0]) - labels
    shares = [_LABEL_SHARE] * labels + [(1 - labels * _LABEL_SHARE) / wide] * wide
    columns = "".join(rf"p{{\dimexpr{share:.3f}\linewidth-2\tabcolsep}}" for share in shares)
    yield r"\begin{flushleft}\scriptsize\setlength{\tabcolsep}{3pt}"
    for row in sheet.rows:
        cells = (r"\raggedright " + _latex_entry(entry, writer) for entry in row)
        yield rf"\hrule\smallskip\begin{{tabular}}{{{columns}}}"
        yield " & ".join(cells) + r" \tabularnewline"
        yield r"\end{tabular}\par\smallskip"
    yield r"\hrule\end{flushleft}"


def _latex_numbers(sheet: TextTable, writer: LatexWriter) -> Iterator[str]:
    heads, *body = (
        " & ".join(_latex_entry(entry, writer) for entry in row) + r" \\" for row in sheet.rows
    )
    yield r"\begin{center}\begin{minipage}{\linewidth}\centering\small"
    yield _latex_piece(sheet.title, writer) + r"\par\smallskip"
    yield rf"\begin{{tabular}}{{{'l' * len(sheet.rows[0])}}}"
    yield from (r"\hline", heads, r"\hline", *body, r"\hline", r"\end{tabular}")
    yield r"\end{minipage}\end{center}"


def _latex_entry(entry: Entry, writer: LatexWriter) -> str:
    if isinstance(entry, AnswerEntry):
        return latex_cell(entry.typed, writer)
    return _joined(entry, partial(_latex_piece, writer=writer), r"\par ")


def _latex_piece(text: str, writer: LatexWriter) -> str:
    if isinstance(text, Key):
        return rf"\cite{{{text}}}"
    escaped = writer.quoted(printable(text).replace("\n", " "))
    return escaped.replace("/", r"/\allowbreak{}") if text.startswith("http") else escaped
