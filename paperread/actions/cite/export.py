"""Writes many papers' entries, each worked out only once for as long as its record stays."""

import json
import sqlite3
from collections.abc import Sequence
from pathlib import Path

from paperread import __version__
from paperread.actions.cite.cite import FiledCitation, filed
from paperread.actions.cite.corrected_entries import correct_entries
from paperread.actions.manage.listing import list_rows
from paperread.bib.appending import append
from paperread.bib.entries import Entry
from paperread.bib.formats import bib_entry
from paperread.disk.locks import locked_file
from paperread.errors import UsageError
from paperread.library import lookup
from paperread.library.catalogue import IndexRow
from paperread.library.store import Library
from paperread.model.paper import Paper
from paperread.model.selection import Selection


def export_text(library: Library, selection: Selection) -> str:
    rows = _rows(library, selection)
    return "\n".join(map(str, _entries_of(library, rows).values()))


def export(library: Library, selection: Selection, file: Path | None) -> list[FiledCitation]:
    """Add the papers that the file does not cite yet, and carry corrections into it."""
    if str(file) == "-":
        raise UsageError(
            "- stands for standard output, which gives plain entries only. Name a file."
        )
    path = file.expanduser() if file else library.config.bib
    rows = _rows(library, selection)
    entries = _entries_of(library, rows)

    def write(paper: Paper) -> Entry:
        entry = entries[paper.id]
        return Entry(entry.type, paper.key, entry.fields, entry.changes)

    with locked_file(path, library.waiting):
        # A paper's whole record is needed only to tell whether a file cites it already.
        rows = list({row.id: row for row in rows if row.id in entries}.values())
        if path.exists():
            papers = [paper for row in rows if (paper := library.read(row.folder))]
        else:
            papers = [Paper(row.id, "", entries[row.id].key) for row in rows]
        papers = [paper for paper in papers if paper.id in entries]
        known_keys = correct_entries(library, path, papers)
        appended = append(path, papers, library.watcher, write, known_keys)
    return filed(library, appended, path)


def _rows(library: Library, selection: Selection) -> list[IndexRow]:
    """Two papers under one key would leave it to chance which of them a document cites."""
    rows = list_rows(library, selection, progress=False)
    owners: dict[str, str] = {}
    for row in rows:
        if owners.setdefault(row.key, row.id) != row.id:
            raise lookup.disputed(row.key, lookup.claimants(library, row.key))
    return rows


def _entries_of(library: Library, rows: Sequence[IndexRow]) -> dict[str, Entry]:
    """Return the entries by id, in order. The rows must be fresh from the index."""

    def work(db: sqlite3.Connection) -> dict[str, str]:
        sql = (
            "SELECT folder, entry FROM entries JOIN papers USING (folder, stamp) WHERE release = ?"
        )
        stored = dict(db.execute(sql, [__version__]))
        papers = (
            (row.folder, library.read(row.folder)) for row in rows if row.folder not in stored
        )
        new = {name: _packed(bib_entry(paper, None, "bibtex")) for name, paper in papers if paper}
        with db:
            sql = "REPLACE INTO entries SELECT folder, stamp, ?, ? FROM papers WHERE folder = ?"
            db.executemany(sql, [(__version__, entry, folder) for folder, entry in new.items()])
        return stored | new

    packed = library.index.run(work) if rows else {}
    ids = {row.id: packed[row.folder] for row in rows if row.folder in packed}
    values = zip(ids, json.loads(f"[{','.join(ids.values())}]"), strict=True)
    return {name: Entry(kind, key, fields, tuple(odd)) for name, (kind, key, fields, odd) in values}


def _packed(entry: Entry) -> str:
    return json.dumps([entry.type, entry.key, entry.fields, entry.changes])
