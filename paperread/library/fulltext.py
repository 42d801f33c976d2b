"""Keeps the index's full text in step with the records, the PDFs and the notes.

The FTS5 tables hold only folded words. The text itself is kept compressed beside it, for
snippets, for deleting a paper's words again, and so that an edited note costs no new PDF reading.
"""

import json
import sqlite3
import time
import zlib
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import NamedTuple

from paperread.errors import PaperreadError
from paperread.library import PDF
from paperread.library.folders import Folder
from paperread.library.index import (
    TEXT_COLUMNS,
    TOKENIZERS,
    DamagedIndexError,
    has_full_text_search,
)
from paperread.library.spelling import fold
from paperread.library.store import Library
from paperread.model.pdf_text import PdfText
from paperread.model.remarks import OwnPassage
from paperread.model.tex import plain
from paperread.model.text import one_line

_COMMIT_SECONDS = 0.5
_COMMIT_PAPERS = 200


@dataclass(frozen=True)
class Readers:
    """The layers above know how to read these files."""

    pdf: Callable[[Path], PdfText]
    notes: Callable[[Folder], list[OwnPassage]]
    acronyms: Callable[[list[str]], Iterable[tuple[str, str]]]


class IndexedPassage(NamedTuple):
    column: str  # of the index
    text: str
    page: int | None = None
    step: str | None = None


class Text(NamedTuple):
    title: str = ""
    authors: str = ""  # with the paper's ids, key and tags
    abstract: str = ""
    notes: Sequence[OwnPassage] = ()
    pdf: PdfText = PdfText()

    @classmethod
    def unpack(cls, fields: bytes, pages: bytes) -> "Text":
        try:
            title, authors, abstract, notes = json.loads(fields)
            own = [OwnPassage(*passage) for passage in notes]
            return cls(title, authors, abstract, own, PdfText(*json.loads(zlib.decompress(pages))))
        except (ValueError, TypeError, zlib.error) as error:
            raise DamagedIndexError from error

    def parts(self) -> dict[str, list[IndexedPassage]]:
        """What each column of the index holds, in their order."""
        record = {"title": self.title, "authors": self.authors, "abstract": self.abstract}
        parts = {column: [IndexedPassage(column, text)] for column, text in record.items()}
        parts["notes"] = [
            IndexedPassage("notes", own.text, own.page, own.step) for own in self.notes
        ]
        for column, pages in (("text", self.pdf.pages), ("cited", self.pdf.bibliography)):
            parts[column] = [
                IndexedPassage(column, text, n) for n, text in enumerate(pages, 1) if text
            ]
        return parts

    def folded(self) -> list[str]:
        return [fold(" ".join(one.text for one in part)) for part in self.parts().values()]


def text_of(db: sqlite3.Connection, folder: str) -> Text:
    row = db.execute("SELECT fields, pages FROM texts WHERE folder = ?", (folder,)).fetchone()
    return Text.unpack(*row) if row else Text()


def cut_short(db: sqlite3.Connection) -> list[tuple[str, str, int, int]]:
    """The folder, key, pages read and pages in all of each PDF that was not read to its end."""
    sql = """SELECT folder, key, pages_read, page_count FROM texts CROSS JOIN papers USING (folder)
        WHERE pages_read < page_count"""
    return db.execute(sql).fetchall()


def sync_text(library: Library, db: sqlite3.Connection, readers: Readers) -> None:
    """Bring every paper's text up to date."""
    known = dict(db.execute("SELECT folder, stamp FROM texts"))
    stamps = _stamps(library, library.index.sync())
    if stamps != known:
        for folder in known.keys() - stamps.keys():
            with db:
                _forget(db, folder)
        changed = {name: stamp for name, stamp in stamps.items() if known.get(name) != stamp}
        _take_in(library, db, readers, changed)


def index_text(
    library: Library, folders: Iterable[str], readers: Readers, seconds: float | None = None
) -> None:
    """Bring some papers' text up to date, stopping after `seconds` if that is given."""

    def work(db: sqlite3.Connection, held: dict[str, int]) -> None:
        query = "SELECT 1 FROM texts WHERE folder = ? AND stamp = ?"
        stamps = _stamps(library, held).items()
        changed = dict(item for item in stamps if not db.execute(query, item).fetchone())
        _take_in(library, db, readers, changed, seconds)

    if has_full_text_search():
        library.index.run(partial(work, held=library.index.record_stamps(folders)))


def _stamps(library: Library, held: dict[str, int]) -> dict[str, int]:
    notes, pdfs = library.index.notes_stamps(held), library.index.stamps(held, PDF)
    return {name: stamp ^ notes.get(name, 0) ^ pdfs.get(name, 0) for name, stamp in held.items()}


def _take_in(
    library: Library,
    db: sqlite3.Connection,
    readers: Readers,
    stamps: dict[str, int],
    seconds: float | None = None,
) -> None:
    """Read outside any transaction, and commit often, so an interrupted run is not wasted."""
    pdf_stamps = library.index.stamps(stamps, PDF)
    began = committed = time.monotonic()
    ready: list[tuple[str, Text, list[tuple[str, str]]]] = []
    for done, folder in enumerate(stamps, 1):
        text = _read(library, db, readers, folder, pdf_stamps.get(folder))
        ready.append((folder, text, list(readers.acronyms([text.abstract, *text.pdf.pages]))))
        now = time.monotonic()
        late = seconds is not None and now - began > seconds
        if (
            late
            or done == len(stamps)
            or len(ready) >= _COMMIT_PAPERS
            or now - committed > _COMMIT_SECONDS
        ):
            with db:
                db.execute("BEGIN IMMEDIATE")
                for name, text, acronyms in ready:
                    _store(db, name, stamps[name], pdf_stamps.get(name), text, acronyms)
            ready, committed = [], time.monotonic()
            if done < len(stamps):
                library.watcher.status(f"Indexing, once only: {done:,} of {len(stamps):,} papers")
        if late:
            break


def _read(
    library: Library, db: sqlite3.Connection, readers: Readers, name: str, pdf_stamp: int | None
) -> Text:
    try:
        paper = library.read(name)
    except PaperreadError:  # the index has it down as a problem
        paper = None
    if paper is None:
        return Text()
    folder = Folder(library.papers / name, paper, library.vault)
    query = "SELECT fields, pages FROM texts WHERE folder = ? AND pdf_stamp = ?"
    if row := db.execute(query, (name, pdf_stamp)).fetchone():
        pdf = Text.unpack(*row).pdf
    else:
        pdf = readers.pdf(folder.pdf) if folder.has_pdf else PdfText()
    names = (*paper.authors, paper.key, paper.arxiv_id, paper.doi, *paper.tags)
    parts = (paper.title, ", ".join(filter(None, names)), paper.abstract or "")
    title, authors, abstract = (one_line(plain(part)) for part in parts)
    own = [*readers.notes(folder), *map(OwnPassage, paper.entry_notes)]
    notes = [passage._replace(text=one_line(passage.text)) for passage in own]
    return Text(title, authors, abstract, notes, pdf)


def _store(
    db: sqlite3.Connection,
    folder: str,
    stamp: int,
    pdf_stamp: int | None,
    text: Text,
    acronyms: list[tuple[str, str]],
) -> None:
    _forget(db, folder)
    packed = json.dumps(text[:4]), zlib.compress(json.dumps(text.pdf).encode(), 1)
    row = (folder, stamp, pdf_stamp, len(text.pdf.pages), text.pdf.page_count, *packed)
    number = db.execute("INSERT INTO texts VALUES (NULL, ?, ?, ?, ?, ?, ?, ?)", row).lastrowid
    _write_words(db, None, number, text)
    db.executemany("INSERT INTO spelled VALUES (?, ?, ?)", [(*pair, folder) for pair in acronyms])


def _forget(db: sqlite3.Connection, folder: str) -> None:
    query = "SELECT number, fields, pages FROM texts WHERE folder = ?"
    for number, *packed in db.execute(query, (folder,)).fetchall():
        _write_words(db, "delete", number, Text.unpack(*packed))
        db.execute("DELETE FROM texts WHERE number = ?", (number,))
        db.execute("DELETE FROM spelled WHERE folder = ?", (folder,))


def _write_words(
    db: sqlite3.Connection, command: str | None, number: int | None, text: Text
) -> None:
    """FTS5 takes a command in the column that is named as its table. Without one it adds a row."""
    row = (command, number, *text.folded())
    for table in TOKENIZERS:
        marks = ", ".join("?" * len(row))
        db.execute(f"INSERT INTO {table} ({table}, rowid, {TEXT_COLUMNS}) VALUES ({marks})", row)
