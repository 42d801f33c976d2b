"""Writes many papers' entries, each worked out only once for as long as its record stays."""

import json
import sqlite3
from collections.abc import Sequence
from pathlib import Path

from paperread import __version__
from paperread.bib.appending import Appended, append
from paperread.bib.entries import Entry, entry_for
from paperread.disk.locks import locked_file
from paperread.library.catalogue import Row
from paperread.library.store import Library
from paperread.model.paper import Paper


def entries_of(library: Library, rows: Sequence[Row]) -> dict[str, Entry]:
    """Return the entries by id, in order. The rows must be fresh from the index."""

    def work(db: sqlite3.Connection) -> dict[str, str]:
        sql = (
            "SELECT folder, entry FROM entries JOIN papers USING (folder, stamp) WHERE release = ?"
        )
        stored = dict(db.execute(sql, [__version__]))
        papers = (
            (row.folder, library.read(row.folder)) for row in rows if row.folder not in stored
        )
        new = {folder: _packed(entry_for(paper)) for folder, paper in papers if paper}
        with db:
            sql = "REPLACE INTO entries SELECT folder, stamp, ?, ? FROM papers WHERE folder = ?"
            db.executemany(sql, [(__version__, entry, folder) for folder, entry in new.items()])
        return stored | new

    packed = library.index.run(work) if rows else {}
    ids = {row.id: packed[row.folder] for row in rows if row.folder in packed}
    values = zip(ids, json.loads(f"[{','.join(ids.values())}]"), strict=True)
    return {name: Entry(kind, key, fields, tuple(odd)) for name, (kind, key, fields, odd) in values}


def export(library: Library, rows: Sequence[Row], path: Path) -> Appended:
    entries = entries_of(library, rows)

    def write(paper: Paper) -> Entry:
        entry = entries[paper.id]
        return Entry(entry.type, paper.key, entry.fields, entry.changes)

    with locked_file(path):
        # A paper's whole record is needed only to tell whether a file cites it already.
        rows = list({row.id: row for row in rows if row.id in entries}.values())
        if path.exists():
            papers = [paper for row in rows if (paper := library.read(row.folder))]
        else:
            papers = [Paper(row.id, "", entries[row.id].key) for row in rows]
        return append(path, [p for p in papers if p.id in entries], write)


def _packed(entry: Entry) -> str:
    return json.dumps([entry.type, entry.key, entry.fields, entry.changes])
