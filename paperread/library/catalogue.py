"""Filters and sorts the library through its index."""

import sqlite3
from collections.abc import Callable, Collection
from typing import NamedTuple

from paperread.errors import PaperreadError
from paperread.library.folders import Folder
from paperread.library.store import DamagedRecordError, Library
from paperread.model.selection import Selection
from paperread.model.text import words

# Each order as people expect it unless they reverse it. Unknown values come last either way.
ORDERS = {
    "added": ("added", False),
    "title": ("title_words", False),
    "author": ("nullif(byline, '') COLLATE NOCASE", False),
    "year": ("year", True),
    "category": ("nullif(trim(categories), '')", False),
    "tag": ("nullif(tags, ',,')", False),
    "progress": ("coalesce(share, 0)", True),
    "citations": ("citations", True),
}

_HAS_TAG = "instr(replace(tags, ' ', '-'), replace(?, ' ', '-'))"  # as a vault spells it too


class IndexRow(NamedTuple):
    folder: str
    id: str
    key: str
    year: int | None
    citations: int | None
    state: str
    summary: str
    title: str


ReadProgress = Callable[[Folder], tuple[str, str, float]]  # its state, summary and share


def select(library: Library, selection: Selection, progress: ReadProgress | None) -> list[IndexRow]:
    """Return the rows as the folders are now. Without `progress` the notes are not looked at.

    With it only those of the rows are, unless the rows are chosen or sorted by their progress.
    """
    if not library.papers.is_dir():
        return []
    condition, values = _condition(selection)
    column, descending = ORDERS[selection.order]
    direction = "DESC" if descending != selection.reverse else "ASC"
    sql = f"""
        SELECT folder, id, key, year, citations, coalesce(mark, state, 'unread'),
            coalesce(mark, summary, 'unread'), title
        FROM papers LEFT JOIN progress USING (folder) WHERE {condition}
        ORDER BY {column} {direction} NULLS LAST, added, folder LIMIT {selection.limit or -1}"""

    with library.index.visit():
        held = library.index.sync()
        if progress:
            chooses_by_it = selection.states or selection.order == "progress"
            wanted = (
                held if chooses_by_it else [row[0] for row in library.index.select(sql, values)]
            )
            library.index.run(lambda db: _sync_progress(library, db, progress, wanted))
        rows = list(map(IndexRow._make, library.index.select(sql, values)))
        library.report_damage()
    return rows


def _condition(selection: Selection) -> tuple[str, list[object]]:
    tests: list[tuple[str, list[object]]] = [("problem IS NULL", [])]
    tests += [(_HAS_TAG, [f",{tag.casefold()},"]) for tag in selection.tags]
    for author in selection.authors:
        tests += [("instr(author_words, ?)", [f" {word} "]) for word in words(author) or [author]]
    if selection.years:
        tests.append(("year BETWEEN ? AND ?", [*selection.years]))
    if selection.min_citations is not None:
        tests.append(("citations >= ?", [selection.min_citations]))
    if selection.categories:  # "cs" stands for all of cs.*
        names = [f" {name.lower()}{end}" for name in selection.categories for end in " ."]
        tests.append((" OR ".join(["instr(categories, ?)"] * len(names)), [*names]))
    if selection.states:
        marks = ", ".join("?" * len(selection.states))
        tests.append((f"coalesce(mark, state, 'unread') IN ({marks})", [*selection.states]))
    return " AND ".join(f"({sql})" for sql, _ in tests), [v for _, some in tests for v in some]


def _sync_progress(
    library: Library, db: sqlite3.Connection, progress: ReadProgress, folders: Collection[str]
) -> None:
    known = dict(db.execute("SELECT folder, stamp FROM progress"))
    held, notes = library.index.sync(), library.index.notes_stamps(folders)
    stamps = {name: notes[name] ^ held.get(name, 0) for name in folders if name in notes}
    rows = []
    for name in (name for name, stamp in stamps.items() if known.get(name) != stamp):
        try:
            if paper := library.read(name):
                rows.append(
                    (
                        name,
                        stamps[name],
                        *progress(Folder(library.papers / name, paper, library.vault)),
                    )
                )
        except DamagedRecordError:
            continue  # named already
        except PaperreadError as error:
            library.warn(str(error))
    with db:
        db.executemany("REPLACE INTO progress VALUES (?, ?, ?, ?, ?)", rows)
        gone = [(name,) for name in folders if name in known and name not in stamps]
        db.executemany("DELETE FROM progress WHERE folder = ?", gone)
