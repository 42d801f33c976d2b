"""Lays a comparison out as tables of text, for any format."""

from collections.abc import Iterator, Sequence
from itertools import takewhile
from typing import NamedTuple

from paperread.actions.discover.compare import (
    ComparedPaper,
    LeftOut,
    PaperComparison,
    ResultGroup,
)
from paperread.model.outline import WHOSE_CODE, Quote
from paperread.model.paper import Paper
from paperread.model.remarks import MAIN_QUESTIONS
from paperread.model.tex import unicode_text
from paperread.model.text import first_few

CAUTION = "Set-ups differ, so numbers from different papers cannot be ranked against each other."
AS_PRINTED = "As printed, and not merged"
LEFT_OUT = "Left out of the results"
_PAPERS_ACROSS = 4  # on a page
_NAMED_LINKS = 3
_CITES = "Cites"
_BEFORE_CAPTION = ": “"


class Key(NamedTuple):
    """Stands for a paper. LaTeX cites it."""

    paper: str  # its id
    key: str

    def __str__(self) -> str:
        return self.key


class PapersWords(NamedTuple):
    """Words of a paper, in which a "[5]" points into that paper's bibliography."""

    paper: str  # its id
    text: str
    is_label: bool = True  # of a table, and no quoted sentence

    def __str__(self) -> str:
        return self.text


Piece = str | Key | PapersWords
Line = tuple[Piece, ...]
Entry = list[Line]  # what one cell holds


class AnswerEntry(Entry):
    """A reader's answer. Its code and maths may span lines, so it is written whole."""

    def __init__(self, typed: str) -> None:
        super().__init__(_lines(typed))
        self.typed = typed


class TextTable(NamedTuple):
    title: Line
    rows: list[list[Entry]]  # the first holds the heads
    labels: Sequence[int]  # the columns to repeat, if the table is too wide and comes in pieces
    sources: Sequence[Line] = ()  # for each row below the heads: the table that it is from


def text_of(line: Line) -> str:
    return "".join(map(str, line))


def aspects(comparison: PaperComparison) -> dict[str, list[Entry]]:
    """For each aspect of which something is known, an entry for each paper."""
    papers = [_aspects_of(paper) for paper in comparison.papers]
    return {name: [p[name] for p in papers] for name in papers[0] if any(p[name] for p in papers)}


def place_of(table: str, page: int) -> str:
    if not table:
        return "figures and text"
    return f"Table {table}" + (f", p. {page}" if page else "")


def _aspects_of(compared: ComparedPaper) -> dict[str, Entry]:
    paper, count = compared.paper, compared.paper.citation_count
    data_sets = ", ".join(compared.data_sets)
    if not data_sets and compared.data_sets_in_text:
        data_sets = (
            f"none recognised in its tables; its text names {', '.join(compared.data_sets_in_text)}"
        )
    texts = {
        "Title": unicode_text(paper.full_title),
        "Authors": paper.byline,
        "Year": str(paper.year or ""),
        "Venue": compared.venue or "unknown",
        "Citations": "unknown" if count is None else f"{count:,} ({paper.count_source})",
        "Code": _code(compared),
    }
    entries = {name: _lines(text) for name, text in texts.items()}
    entries["Their claim"] = [_quoted(compared, compared.claim)] if compared.claim else []
    for name in MAIN_QUESTIONS.values():
        entries[f"Your answer: {name}"] = AnswerEntry(compared.answers.get(name, ""))
    entries["Data sets"] = _lines(data_sets)
    entries["Metrics"] = _lines(", ".join(compared.metrics))
    unread = ", ".join(compared.unread_tables)
    entries["Tables not read"] = _lines(unread if compared.table_count else "no table was found")
    entries[_CITES] = [
        (Key(one.cited.id, one.cited.key), ": " if one.quote else "", *_quoted(compared, one.quote))
        for one in compared.cites
    ]
    return entries


def _code(compared: ComparedPaper) -> str:
    if compared.code:
        return "\n".join(f"{url} ({WHOSE_CODE['own']})" for url in compared.code)
    if not compared.other_code:
        return "none found"
    return f"perhaps someone else's: {first_few(compared.other_code, _NAMED_LINKS)}"


def _lines(text: str) -> Entry:
    return [(line,) for line in text.split("\n")] if text else []


def _quoted(compared: ComparedPaper, quote: Quote | None) -> Line:
    if not quote:
        return ()
    page = f" (p. {quote.page})" if quote.page else ""
    return "“", PapersWords(compared.paper.id, quote.text, is_label=False), f"”{page}"


def _entries(*pieces: Piece) -> list[Entry]:
    return [[(piece,)] for piece in pieces]


def sheets(comparison: PaperComparison, with_results: bool) -> Iterator[TextTable]:
    keys = [Key(one.paper.id, one.paper.key) for one in comparison.papers]
    rows = aspects(comparison)
    rows.pop(_CITES, None)
    for start in range(0, len(keys), _PAPERS_ACROSS):
        shown = slice(start, start + _PAPERS_ACROSS)
        body = [[*_entries(name), *entries[shown]] for name, entries in rows.items()]
        yield TextTable((), [_entries("", *keys[shown]), *body], [0])
    citing = [
        [*_entries(key, Key(one.cited.id, one.cited.key)), [_quoted(paper, one.quote)]]
        for key, paper in zip(keys, comparison.papers, strict=True)
        for one in paper.cites
    ]
    if citing:
        yield TextTable((), [_entries("Paper", _CITES, "With the words"), *citing], [0, 1])
    if with_results:
        yield from map(_results, comparison.results)
        for one in comparison.left_out:
            yield from _as_printed(one)
        if comparison.left_out:
            yield _left_out(comparison.left_out)


def _results(group: ResultGroup) -> TextTable:
    first = group.numbers[0].paper.id
    heads = _entries("Method", "Setting", PapersWords(first, group.metric))
    body, sources = [], []
    for number in group.numbers:
        texts = number.cell.method, number.cell.setting, number.cell.value
        body.append(_entries(*(PapersWords(number.paper.id, text) for text in texts)))
        sources.append(_source(number.paper, number.table, number.page, number.subject))
    kept = [n for n in range(len(heads)) if any(text_of(row[n][0]) for row in body)]
    title = PapersWords(first, group.title), f". {CAUTION}" if group.is_shared else "."
    rows = [[row[n] for n in kept] for row in (heads, *body)]
    return TextTable(title, rows, range(len(kept) - 1), sources)


def _source(paper: Paper, table: str, page: int, caption: str) -> Line:
    words = (
        (_BEFORE_CAPTION, PapersWords(paper.id, caption, is_label=False), "”") if caption else ()
    )
    return Key(paper.id, paper.key), f", {place_of(table, page)}", *words


def without_caption(source: Line) -> Line:
    return tuple(takewhile(lambda piece: piece != _BEFORE_CAPTION, source))


def _as_printed(one: LeftOut) -> Iterator[TextTable]:
    paper, table = one.paper, one.table
    for part in one.as_printed:
        source = _source(paper, table.number, table.page, f"{table.caption} {part.title}".strip())
        rows = [_entries(*(PapersWords(paper.id, text) for text in row)) for row in part.rows]
        yield TextTable((f"{AS_PRINTED}. ", *source), rows, part.labels)


def _left_out(left_out: list[LeftOut]) -> TextTable:
    rows = [
        [
            [_source(one.paper, one.table.number, one.table.page, one.subject)],
            *_entries(PapersWords(one.paper.id, what_is_left_out(one))),
        ]
        for one in left_out
    ]
    return TextTable((f"{LEFT_OUT}.",), [_entries("Table", "What"), *rows], [0])


def what_is_left_out(one: LeftOut) -> str:
    return one.what + ("; shown as printed" if one.is_shown else "")
