"""Finds words in the library: in records, in the papers' text and in the reader's notes."""

import sqlite3

from paperread.actions.watcher import Watcher
from paperread.library.search import Hit, Query, search
from paperread.library.store import Library
from paperread.library.sweep import Sweep
from paperread.model.paper import Paper


def find(
    library: Library, sweep: Sweep, words: str, limit: int, watcher: Watcher
) -> list[tuple[Paper, Hit]]:
    """`sweep` is of all the library's files. The earlier it was started, the better."""
    query = Query.parse(words)
    if not query.terms or not library.papers.is_dir():
        return []

    def catch_up(db: sqlite3.Connection) -> None:
        from paperread.actions.texts import readers
        from paperread.library.fulltext import sync_text

        sync_text(library, db, readers(watcher))

    hits = library.index.run_fresh("texts", sweep, catch_up, lambda db: search(db, query, limit))
    library.report_damage()
    return [(paper, hit) for hit in hits if (paper := library.read(hit.folder))]
