"""Finds words in the library: in records, in the papers' text and in the reader's notes."""

import sqlite3

from paperread.actions.texts import readers
from paperread.actions.watcher import Watcher
from paperread.library.catalogue import report_damage
from paperread.library.fulltext import sync_text
from paperread.library.search import Hit, Query, search
from paperread.library.store import Library
from paperread.model.paper import Paper


def find(library: Library, words: str, limit: int, watcher: Watcher) -> list[tuple[Paper, Hit]]:
    query = Query.parse(words)
    if not query.terms or not library.papers.is_dir():
        return []

    def work(db: sqlite3.Connection) -> list[Hit]:
        sync_text(library, db, readers(watcher))
        return search(db, query, limit)

    library.index.ensure_synced()
    hits = library.index.run(work)
    report_damage(library)
    return [(paper, hit) for hit in hits if (paper := library.read(hit.folder))]
