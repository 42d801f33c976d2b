"""Asks FTS5 which papers match a query, and for the passages in which they do.

The index has a row for each paper. The pages of one that is shown go into a table in memory, which
tells the page and cuts the snippet.
"""

import re
import sqlite3
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass, replace
from itertools import product

from paperread.library.fulltext import IndexedPassage, text_of
from paperread.library.index import STEMS, TOKENIZERS, WORDS
from paperread.library.query import NEAR_WORDS, Query
from paperread.library.spelling import WORD_BREAK, fold, spaced

# In the order of the index's columns. A use in the text counts little, so that many uses add up.
_WEIGHTS = {"title": 10, "authors": 4, "abstract": 1.5, "notes": 3, "text": 0.1, "cited": 0.01}
_OF_THE_PAPER = ("text", "abstract", "title", "authors")  # the PDF first, since it names a page
_OWN = " ".join(("notes", *_OF_THE_PAPER))
_SNIPPET_WORDS = 24
_CONTEXT_WORDS = 10
_MARK = "\x02"  # on both sides of a match. No indexed text has control characters.
_SNIPPET = f"snippet(passages, 0, '{_MARK}', '{_MARK}', '…', {_SNIPPET_WORDS})"
_HIGHLIGHT = f"highlight(passages, 0, '{_MARK}', '{_MARK}')"
_CHUNK = re.compile(f"(?:{_MARK}[^{_MARK}]*{_MARK}|[^ {WORD_BREAK}])+[ {WORD_BREAK}]*")

Snippet = tuple[tuple[str, bool], ...]  # pieces, each with whether it matches


@dataclass(frozen=True)
class Hit:
    folder: str
    place: str  # title, authors, abstract, notes or text
    page: int | None  # in the notes, that of a highlight
    snippet: Snippet
    step: str | None = None  # the id of the step that it is in, in the notes
    in_paper: "Hit | None" = None  # beside one in the notes, if the paper has the words too
    in_bibliography: bool = False

    @property
    def words(self) -> str:
        """The snippet without its marks."""
        return "".join(text for text, _ in self.snippet)


class QueryMatches:
    """A query's matches. Its words are taken as beginnings only if no paper has them whole."""

    def __init__(self, db: sqlite3.Connection, query: Query, folder: str | None = None) -> None:
        self._db, self._query, self._expressions = db, query, query.closest_first()
        self._as_beginnings = not self._has(STEMS, self._expressions[-1], folder)
        if self._as_beginnings:
            self._expressions = [query.beginnings()]
        self._tables = (WORDS,) if self._as_beginnings else (WORDS, STEMS)

    def folders(self) -> Iterator[str]:
        """The best first, and last those that need their bibliography to match."""
        seen: set[str] = set()
        own = [f"{{{_OWN}}}: ({expression})" for expression in self._expressions]
        for expression in (*own, *self._expressions):
            scores: Counter[str] = Counter()
            for table in self._tables:  # so the very word counts twice, and its stem once
                sql = f"""SELECT folder, -bm25({table}, {", ".join(map(str, _WEIGHTS.values()))})
                    FROM {table} CROSS JOIN texts INDEXED BY texts_by_number
                    ON number = {table}.rowid WHERE {table} MATCH ?"""
                scores.update(dict(self._db.execute(sql, [expression])))
            yield from (folder for folder, _ in scores.most_common() if folder not in seen)
            seen.update(scores)

    def best_hit(self, folder: str) -> Hit:
        """The reader's own words come first, then the paper's, and then its bibliography."""
        parts = text_of(self._db, folder).parts()

        def first(
            columns: Sequence[str], expressions: list[str], order: str = "rowid"
        ) -> Hit | None:
            for expression, table, column in product(expressions, self._tables, columns):
                if self._has(table, f"{column}: ({expression})", folder):
                    best = f"{order} LIMIT 1"
                    for passage, marked in _marked(
                        parts[column], table, expression, _SNIPPET, best
                    ):
                        return _hit(folder, passage, marked)
            return None

        in_paper = first(_OF_THE_PAPER, self._expressions)
        if in_notes := first(["notes"], self._expressions):
            return replace(in_notes, in_paper=in_paper)
        some = [self._query.any_term(self._as_beginnings)]
        is_own = self._has(self._tables[-1], f"{{{_OWN}}}: ({self._expressions[-1]})", folder)
        return (
            in_paper
            or (None if is_own else first(["cited"], self._expressions))
            or first(_OWN.split() if is_own else ["cited"], some, "rank")
            or _hit(folder, parts["title"][0], parts["title"][0].text)
        )

    def every_hit(self, folder: str) -> list[Hit]:
        """Each passage of a paper and its notes in which the words stand close together."""
        parts = text_of(self._db, folder).parts()
        columns = ("notes", "text", "cited") if parts["text"] else ("notes", *_OF_THE_PAPER)
        passages = [passage for column in columns for passage in parts[column]]
        near = self._query.near(self._as_beginnings)
        return [
            _hit(folder, passage, cut)
            for passage, marked in _marked(passages, self._tables[-1], near, _HIGHLIGHT)
            for cut in _around_marks(marked)
        ]

    def _has(self, table: str, expression: str, folder: str | None) -> bool:
        sql = f"SELECT 1 FROM {table} WHERE {table} MATCH :expression"
        sql += " AND rowid = (SELECT number FROM texts WHERE folder = :folder)" if folder else ""
        values = {"expression": expression, "folder": folder}
        return bool(self._db.execute(f"{sql} LIMIT 1", values).fetchall())


def _marked(
    passages: list[IndexedPassage], table: str, expression: str, marking: str, order: str = "rowid"
) -> list[tuple[IndexedPassage, str]]:
    """The passages that match, each as the FTS5 function `marking` gives it."""
    with closing(sqlite3.connect(":memory:")) as db:
        db.executescript(f"""CREATE TABLE printed (text); CREATE VIRTUAL TABLE passages
            USING fts5 (text, content = printed, tokenize = '{TOKENIZERS[table]}')""")
        for name, written in (("printed", spaced), ("passages", fold)):
            rows = enumerate(written(passage.text) for passage in passages)
            db.executemany(f"INSERT INTO {name} (rowid, text) VALUES (?, ?)", rows)
        sql = f"SELECT rowid, {marking} FROM passages WHERE passages MATCH ? ORDER BY {order}"
        return [(passages[n], marked) for n, marked in db.execute(sql, [expression])]


def _around_marks(marked: str) -> Iterator[str]:
    """A page's matches with the words around them. Those that are near each other stay together."""
    chunks = _CHUNK.findall(marked)
    groups: list[list[int]] = []
    for at in (at for at, chunk in enumerate(chunks) if _MARK in chunk):
        if not groups or at - groups[-1][-1] > NEAR_WORDS + 1:
            groups.append([])
        groups[-1].append(at)
    for group in groups:
        start, end = max(group[0] - _CONTEXT_WORDS, 0), group[-1] + _CONTEXT_WORDS + 1
        words = "".join(chunks[start:end]).strip()
        yield ("…" if start else "") + words + ("…" if end < len(chunks) else "")


def _hit(folder: str, passage: IndexedPassage, marked: str) -> Hit:
    pieces = marked.replace(WORD_BREAK, "").split(_MARK)
    snippet = tuple((piece, n % 2 == 1) for n, piece in enumerate(pieces) if piece)
    is_cited = passage.column == "cited"
    place = "text" if is_cited else passage.column
    return Hit(folder, place, passage.page, snippet, passage.step, in_bibliography=is_cited)
