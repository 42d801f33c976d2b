"""find: looks for words in the records, in the papers' text and in the reader's notes."""

import sqlite3
from dataclasses import dataclass

from paperread.actions.manage.indexing import READERS
from paperread.actions.results import Fields, HeldPaper
from paperread.errors import PaperreadError
from paperread.library.fulltext import sync_text
from paperread.library.index import NO_FULL_TEXT_SEARCH, has_full_text_search
from paperread.library.search import Hit, Query, search
from paperread.library.store import Library

LIMIT = 20
_LARGEST_LIMIT = 2**31


@dataclass(frozen=True)
class FoundPaper(HeldPaper):
    hit: Hit

    def fields(self) -> Fields:
        snippet = "".join(text for text, _ in self.hit.snippet)
        return super().fields() | {
            "where": self.hit.place,
            "page": self.hit.page,
            "snippet": snippet,
        }


def find(library: Library, words: str, limit: int = LIMIT) -> list[FoundPaper]:
    query = Query.parse(words)
    if not query.terms or not library.papers.is_dir():
        return []
    if not has_full_text_search():
        raise PaperreadError(NO_FULL_TEXT_SEARCH)

    def work(db: sqlite3.Connection) -> list[Hit]:
        sync_text(library, db, READERS)
        library.report_damage()
        return search(db, query, min(limit, _LARGEST_LIMIT))

    found = ((hit, library.read(hit.folder)) for hit in library.index.run(work))
    return [FoundPaper(library.folder(paper), hit) for hit, paper in found if paper]
