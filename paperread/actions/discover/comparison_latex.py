"""Writes a comparison as LaTeX, to be read with \\input. It needs no package, and has no floats."""

import math
import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from itertools import groupby

from paperread.actions.discover.answer_cells import latex_cell
from paperread.actions.discover.compare import ComparedPaper, PaperComparison
from paperread.actions.discover.comparison_sheets import (
    AnswerEntry,
    Entry,
    Key,
    Line,
    PapersWords,
    TextTable,
    sheets,
    text_of,
    without_caption,
)
from paperread.actions.discover.fitting import FittedPiece, fitted, unbreakable_parts
from paperread.bib.running_text import LatexWriter
from paperread.model.citing import Bibliography
from paperread.model.text import first_few, one_line, printable, shorten

_NAMED_IN_WARNING = 8
_TITLE_CHARACTERS = 40  # of a cited work
_CONTINUED = "(continued)"
_CITATION = "[00]"  # as wide as one is taken to be
_NEEDS_AN_OBJECT = re.compile(r"(?i)(?:^|\b(?:by|in|from|of|and|with|to|as)|[(+,&])\s*$")


def to_latex(
    comparison: PaperComparison,
    with_results: bool,
    keys: dict[str, str],
    warn: Callable[[str], None],
) -> str:
    """`keys` are those to cite by, for the papers' ids."""
    writer = _TableWriter(comparison.papers, keys)
    tables = ["\n".join(writer.table(sheet)) + "\n" for sheet in sheets(comparison, with_results)]
    if kept := writer.text.kept:
        warn(
            f"Your answers hold {_some_of(kept)}. Such characters need XeLaTeX or LuaLaTeX, "
            "with a font that has them."
        )
    if changes := writer.text.changes:
        warn(f"So as to need no package, the LaTeX has {_some_of(changes)}.")
    return "\n".join(tables)


def _some_of(names: list[str]) -> str:
    return first_few(list(dict.fromkeys(names)), _NAMED_IN_WARNING)


class _TableWriter:
    def __init__(self, papers: list[ComparedPaper], keys: dict[str, str]) -> None:
        self.text, self._keys = LatexWriter(), keys
        self._citations = {one.paper.id: _OwnCitations(one) for one in papers}

    def table(self, sheet: TextTable) -> Iterator[str]:
        rows = self._without_own_citations(sheet.rows)
        title = self._line(self._cited(sheet.title, is_needed=False))
        again = f"{self._line(without_caption(sheet.title))} {_CONTINUED}"
        texts = [[[_as_wide(line) for line in entry] for entry in row] for row in rows]
        sources = {n: self._cited(own, is_needed=False) for n, own in enumerate(sheet.sources, 1)}
        across = {row: _as_wide(line) for row, line in sources.items()}
        for number, tabular in enumerate(fitted(texts, sheet.labels, across)):
            yield r"\begin{center}\begin{minipage}{\linewidth}\centering\scriptsize"
            if title:
                yield (again if number and not sources else title) + r"\par\smallskip"
            yield from self._tabular(tabular, rows, sources)
            yield r"\end{minipage}\end{center}"

    def _tabular(
        self, tabular: FittedPiece, rows: list[list[Entry]], sources: dict[int, Line]
    ) -> Iterator[str]:
        shares = tabular.shares
        columns = "".join(map(_wrapped, shares)) or "l" * len(tabular.columns)
        start = r"\raggedright\hspace{0pt}" if shares else ""
        yield rf"\setlength{{\tabcolsep}}{{3pt}}\begin{{tabular}}{{{columns}}}\hline"
        source: Line = ()
        for row in (0, *tabular.rows):
            if row in sources and sources[row] != source:
                across = rf"\multicolumn{{{len(tabular.columns)}}}{{{_wrapped(1)}}}"
                rule, source = r"\hline" if source else "", sources[row]
                yield rf"{rule}{across}{{\raggedright\itshape {self._line(source)}}} \\"
            cells = (start + self._entry(rows[row][column]) for column in tabular.columns)
            is_ruled = not row or tabular.has_sentences or row == tabular.rows[-1]
            yield " & ".join(cells) + r" \tabularnewline" + (r"\hline" if is_ruled else "")
        yield r"\end{tabular}"

    def _without_own_citations(self, rows: list[list[Entry]]) -> list[list[Entry]]:
        """A citation is needed where it alone tells one label from another."""
        alike: dict[tuple[str, str], set[str]] = defaultdict(set)
        pieces = (piece for row in rows for entry in row for line in entry for piece in line)
        for piece in (piece for piece in pieces if isinstance(piece, PapersWords)):
            alike[piece.paper, text_of(self._cited((piece,), is_needed=False))].add(piece.text)
        needed = {
            (paper, text)
            for (paper, bare), texts in alike.items()
            for text in texts
            if len(texts) > 1 and re.search(r"[^\W\d_]", bare)
        }

        def cited(line: Line) -> Line:
            own = (piece for piece in line if isinstance(piece, PapersWords))
            return self._cited(line, is_needed=any(piece[:2] in needed for piece in own))

        return [
            [own if isinstance(own, AnswerEntry) else list(map(cited, own)) for own in row]
            for row in rows
        ]

    def _cited(self, line: Line, *, is_needed: bool) -> Line:
        return tuple(
            own
            for piece in line
            for own in (
                self._citations[piece.paper].replaced(piece, is_needed=is_needed)
                if isinstance(piece, PapersWords)
                else (piece,)
            )
        )

    def _entry(self, entry: Entry) -> str:
        if isinstance(entry, AnswerEntry):
            return latex_cell(entry.typed, self.text)
        return r"\par ".join(map(self._line, entry))

    def _line(self, line: Line) -> str:
        written = []
        for are_keys, pieces in groupby(line, lambda piece: isinstance(piece, Key)):
            if are_keys:
                keys = (self._keys[piece.paper] for piece in pieces if isinstance(piece, Key))
                written.append(rf"\cite{{{','.join(keys)}}}")
            else:
                written.append(self._words(printable(text_of(tuple(pieces))).replace("\n", " ")))
        text = "".join(written)
        return "{}" + text if text.startswith(("[", "*")) else text  # or it is the row's option

    def _words(self, text: str) -> str:
        stretches = [""]
        for word in re.split("( )", text):
            first, *others = unbreakable_parts(word)
            stretches[-1] += first
            stretches += others
        return r"\allowbreak{}".join(map(self.text.quoted, stretches))


def _wrapped(share: float) -> str:
    """A column that takes this share of the line, rounded down so that no row is too wide."""
    return rf"p{{\dimexpr{math.floor(share * 1000) / 1000}\linewidth-2\tabcolsep}}"


def _as_wide(line: Line) -> str:
    return "".join(_CITATION if isinstance(piece, Key) else str(piece) for piece in line)


class _OwnCitations:
    """A paper's "[5]" would be read as the fifth reference of the reader's own paper."""

    def __init__(self, compared: ComparedPaper) -> None:
        self._references = compared.references
        self._bibliography = Bibliography(compared.references)
        self._compared = {one.reference: one.cited for one in compared.cites}

    def replaced(self, words: PapersWords, *, is_needed: bool) -> Iterator[str | Key]:
        """One of the compared papers is cited by its key. Any other citation is left out: from a
        quotation with a mark, and from a label without, unless its title is needed in its place."""
        text, done = words.text, 0
        cited = [] if self._bibliography.is_by_author else self._bibliography.cited_in(text)
        for start, works in groupby(cited, lambda work: work.start):
            if text.endswith(("@", "= ", "="), 0, start):
                continue
            references = [self._references[work.reference] for work in works]
            papers = [self._compared[own] for own in references if own in self._compared]
            before, done = text[done:start], text.index("]", start) + 1
            is_object = is_needed or _NEEDS_AN_OBJECT.search(text[:start])
            if papers:
                yield before
                yield from (Key(paper.id, paper.key) for paper in papers)
            elif words.is_label and not is_object:
                yield before.rstrip()
            elif words.is_label and (title := references[0].title):
                yield f"{before}“{shorten(one_line(title), _TITLE_CHARACTERS)}”"
            else:
                yield f"{before}[…]"
        yield text[done:]
