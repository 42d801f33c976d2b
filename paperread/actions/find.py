"""Finds words in the library: in records, in the papers' text and in the reader's notes."""

from typing import TYPE_CHECKING

from paperread.actions.watcher import Watcher
from paperread.library.folders import NOTES, PDF, RECORD
from paperread.library.store import Library
from paperread.library.sweep import Sweep
from paperread.model.paper import Paper

if TYPE_CHECKING:
    from sqlite3 import Connection

    from paperread.library.search import Hit


def find(library: Library, words: str, limit: int, watcher: Watcher) -> "list[tuple[Paper, Hit]]":
    sweep = Sweep(library.papers, (RECORD, NOTES, PDF))  # first, so it runs during the imports
    from paperread.library.search import Query, search

    query = Query.parse(words)
    if not query.terms or not library.papers.is_dir():
        return []

    def catch_up(db: "Connection") -> None:
        from paperread.actions.texts import readers
        from paperread.library.fulltext import sync_text

        sync_text(library, db, readers(watcher))

    hits = library.index.run_fresh("texts", sweep, catch_up, lambda db: search(db, query, limit))
    library.report_damage()
    return [(paper, hit) for hit in hits if (paper := library.read(hit.folder))]
