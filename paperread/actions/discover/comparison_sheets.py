"""Lays a comparison out as tables of text, and writes those as Markdown, CSV or LaTeX."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from paperread.actions.discover.compare import ComparedPaper, PaperComparison, ReportedNumber
from paperread.bib.escaping import escape_characters
from paperread.bib.keys import citable_key
from paperread.errors import UsageError
from paperread.model.markdown import escape
from paperread.model.outline import Quote
from paperread.model.remarks import MAIN_QUESTIONS
from paperread.model.spreadsheet import to_csv
from paperread.model.tex import unicode_text
from paperread.model.text import printable
from paperread.model.typed_text import to_markdown
from paperread.notes.inline import inline_text

CAUTION = "Set-ups differ, so numbers from different papers cannot be ranked against each other."
_PAPERS_ACROSS = 4  # on a page
_ROWS_DOWN = 40
_CITES = "Cites"
_LABEL_SHARE = 0.12  # of a line's width


class Key(str):
    """A citation key, which LaTeX gets as a citation."""

    __slots__ = ()


class Typed(str):
    """A line of the reader's answer, whose code and maths stay so in Markdown."""

    __slots__ = ()


Line = tuple[str, ...]  # pieces of text, of which some may be keys or typed
Entry = list[Line]  # what one cell holds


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


def written(comparison: PaperComparison, form: str, with_results: bool) -> str:
    return _WRITERS[form](comparison, with_results)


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
        entries[f"Your answer: {name}"] = _lines(compared.answers.get(name, ""), Typed)
    entries["Data sets"] = _lines(data_sets)
    entries["Metrics"] = _lines(", ".join(compared.metrics))
    entries["Tables not read"] = _lines(", ".join(compared.unread_tables))
    entries[_CITES] = [
        (Key(citing.cited.key), f": {_quoted(citing.quote)}" if citing.quote else "")
        for citing in compared.cites
    ]
    return entries


def _lines(text: str, kind: type[str] = str) -> Entry:
    return [(kind(line),) for line in text.split("\n")] if text else []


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
        lines = [
            " | ".join(_joined(entry, _markdown_piece, "<br>") for entry in row) for row in rows
        ]
        lines.insert(1, " | ".join("---" for _ in rows[0]))
        blocks += [escape(title), "\n".join(f"| {line} |" for line in lines)]
    return "\n\n".join(filter(None, blocks)) + "\n"


def _markdown_piece(text: str) -> str:
    return (
        to_markdown(text.strip()).replace("|", r"\|") if isinstance(text, Typed) else escape(text)
    )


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
        [one.paper.key, *(_joined(entries[n], str, " | ") for entries in columns.values())]
        for n, one in enumerate(comparison.papers)
    ]
    return to_csv([["Key", *columns], *rows])


def _said(number: ReportedNumber) -> tuple[str, str, str]:
    return number.cell.method, number.cell.setting, number.cell.value


def _latex(comparison: PaperComparison, with_results: bool) -> str:
    """To be read with \\input. It needs no package. It has no floats, since few may wait."""
    for compared in comparison.papers:
        citable_key(compared.paper)
    tables = (
        _latex_numbers(sheet) if sheet.labels is None else _latex_sentences(sheet, sheet.labels)
        for sheet in _sheets(comparison, with_results)
    )
    return "\n".join("\n".join(lines) + "\n" for lines in tables)


def _latex_sentences(sheet: TextTable, labels: int) -> Iterator[str]:
    """Each row is a table of its own, so that a page can end after any."""
    wide = len(sheet.rows[0]) - labels
    shares = [_LABEL_SHARE] * labels + [(1 - labels * _LABEL_SHARE) / wide] * wide
    columns = "".join(rf"p{{\dimexpr{share:.3f}\linewidth-2\tabcolsep}}" for share in shares)
    yield r"\begin{flushleft}\scriptsize\setlength{\tabcolsep}{3pt}"
    for row in sheet.rows:
        cells = (r"\raggedright " + _joined(entry, _latex_piece, r"\par ") for entry in row)
        yield rf"\hrule\smallskip\begin{{tabular}}{{{columns}}}"
        yield " & ".join(cells) + r" \tabularnewline"
        yield r"\end{tabular}\par\smallskip"
    yield r"\hrule\end{flushleft}"


def _latex_numbers(sheet: TextTable) -> Iterator[str]:
    heads, *body = (
        " & ".join(_joined(entry, _latex_piece, " ") for entry in row) + r" \\"
        for row in sheet.rows
    )
    yield r"\begin{center}\begin{minipage}{\linewidth}\centering\small"
    yield _latex_piece(sheet.title) + r"\par\smallskip"
    yield rf"\begin{{tabular}}{{{'l' * len(sheet.rows[0])}}}"
    yield from (r"\hline", heads, r"\hline", *body, r"\hline", r"\end{tabular}")
    yield r"\end{minipage}\end{center}"


def _latex_piece(text: str) -> str:
    if isinstance(text, Key):
        return rf"\cite{{{text}}}"
    if isinstance(text, Typed):
        text = inline_text(to_markdown(text))
    escaped = escape_characters(printable(text).replace("\n", " "), [])
    return escaped.replace("/", r"/\allowbreak{}") if text.startswith("http") else escaped


_WRITERS = {"markdown": _markdown, "csv": _csv, "latex": _latex}
FORMS = tuple(_WRITERS)
