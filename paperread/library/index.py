"""A cache of the records in SQLite, for finding papers without reading every folder.

It is never migrated. One that is missing, damaged or of another layout is built again.
"""

import os
import sqlite3
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar

from paperread import system
from paperread.library import NOTES, RECORD, records
from paperread.library.sweep import Sweep
from paperread.model.matching import title_key
from paperread.model.paper import Paper
from paperread.model.tex import plain
from paperread.model.text import one_line, words

_T = TypeVar("_T")
_LAYOUT = 4  # raise it whenever a table, or what goes into one, changes
_SCHEMA = f"""
CREATE TABLE IF NOT EXISTS papers (
    folder TEXT PRIMARY KEY, stamp INTEGER NOT NULL, problem TEXT,
    id TEXT, key TEXT COLLATE NOCASE, arxiv_id TEXT, doi TEXT, pdf_sha256 TEXT, title_key TEXT,
    title TEXT, title_words TEXT, byline TEXT, author_words TEXT, year INTEGER, categories TEXT,
    tags TEXT, citations INTEGER, added TEXT, notes_file TEXT
);
CREATE INDEX IF NOT EXISTS by_folder ON papers (folder, stamp);
CREATE INDEX IF NOT EXISTS by_id ON papers (id);
CREATE INDEX IF NOT EXISTS by_key ON papers (key);
CREATE INDEX IF NOT EXISTS by_arxiv_id ON papers (arxiv_id);
CREATE INDEX IF NOT EXISTS by_doi ON papers (doi);
CREATE INDEX IF NOT EXISTS by_title ON papers (title_key);
CREATE INDEX IF NOT EXISTS by_problem ON papers (problem) WHERE problem IS NOT NULL;
CREATE INDEX IF NOT EXISTS by_notes ON papers (notes_file) WHERE notes_file IS NOT NULL;
CREATE TABLE IF NOT EXISTS progress (
    folder TEXT PRIMARY KEY, stamp INTEGER NOT NULL, state TEXT, summary TEXT, share REAL
);
CREATE TABLE IF NOT EXISTS texts (
    number INTEGER PRIMARY KEY, folder TEXT UNIQUE, stamp INTEGER, pdf_stamp INTEGER,
    fields BLOB, pages BLOB
);
CREATE INDEX IF NOT EXISTS texts_by_folder ON texts (folder, stamp);
CREATE VIRTUAL TABLE IF NOT EXISTS words USING fts5 (
    title, authors, abstract, notes, body, content = '', tokenize = "ascii"
);
CREATE TABLE IF NOT EXISTS spelled (short TEXT, long TEXT, folder TEXT);
CREATE INDEX IF NOT EXISTS spelled_by_short ON spelled (short);
CREATE INDEX IF NOT EXISTS spelled_by_folder ON spelled (folder);
CREATE TABLE IF NOT EXISTS entries (
    folder TEXT PRIMARY KEY, stamp INTEGER, release TEXT, entry TEXT
);
CREATE TABLE IF NOT EXISTS verified (part TEXT PRIMARY KEY, digest INTEGER);
PRAGMA user_version = {_LAYOUT};
""" + "".join(
    f"CREATE TRIGGER IF NOT EXISTS {table}_{change} AFTER {change} ON {table} "
    f"BEGIN DELETE FROM verified WHERE part LIKE '{part}'; END;"
    for table, part in (("papers", "%"), ("progress", "progress"), ("texts", "texts"))
    for change in ("INSERT", "DELETE")
)
_DESCRIBED = 16  # columns of `papers` after `problem`
_STORE = f"REPLACE INTO papers VALUES (?, ?, ?{', ?' * _DESCRIBED})"


class Index:
    def __init__(self, path: Path, papers: Path) -> None:
        self.path, self.papers = path, papers
        self._connection: sqlite3.Connection | None = None
        self.synced = False
        self.held: dict[str, int] = {}  # after a sync: each record's stamp, by folder

    def sync(self) -> None:
        """Catch up with the folders, reading only the records that have changed."""
        self.run(self._sync)

    def ensure_synced(self) -> None:
        if not self.synced:
            self.sync()

    def note(self, folder: str, paper: Paper) -> None:
        """Take in a record that was just written."""
        for stamp in self.stamps([folder], RECORD).values():
            self.held[folder] = stamp
            self.run(lambda db: db.execute(_STORE, (folder, self.held[folder], *_columns(paper))))

    def commit(self) -> None:
        """Let other processes see what `note` took in."""
        if self._connection is not None:
            self.run(sqlite3.Connection.commit)

    def select(self, sql: str, values: Sequence[object] = ()) -> list[Any]:
        return self.run(lambda db: db.execute(sql, values).fetchall())

    def problems(self) -> list[tuple[Path, str]]:
        """The damaged records, each with what is wrong."""
        rows = self.select("SELECT folder, problem FROM papers WHERE problem IS NOT NULL")
        return [(self.papers / folder / RECORD, problem) for folder, problem in rows]

    def run(self, work: Callable[[sqlite3.Connection], _T]) -> _T:
        """Run `work`; if the file fails, on a new one; and if that fails too, in memory."""
        for place in (None, self.path):
            try:
                return work(self._reopen(place) if place else self._open(self.path))
            except (sqlite3.DatabaseError, OSError):
                self.close()
        return work(self._reopen(Path(":memory:")))

    def run_fresh(
        self,
        part: str,
        sweep: Sweep,
        catch_up: Callable[[sqlite3.Connection], None],
        work: Callable[[sqlite3.Connection], _T],
    ) -> _T:
        """Run `work` on the records and on the table `part`, as the folders are now.

        If the sweep finds the files as they were when that table was last brought up to date,
        no record is compared. Otherwise `catch_up` is run after the records are synced.
        """

        def attempt(db: sqlite3.Connection) -> _T:
            stored = db.execute("SELECT digest FROM verified WHERE part = ?", [part]).fetchone()
            early = [work(db)] if stored else []  # while the sweep is still under way
            digest = hash((sweep.digest, *self.notes_stamps(db, ()).values()))
            if stored == (digest,):
                return early[0]
            self._sync(db)
            catch_up(db)
            with db:
                db.execute("REPLACE INTO verified VALUES (?, ?)", (part, digest))
            return work(db)

        return self.run(attempt)

    def close(self) -> None:
        if self._connection is not None:
            with suppress(sqlite3.Error):
                self._connection.close()
        self._connection = None

    def stamps(self, folders: Iterable[str], name: str) -> dict[str, int]:
        """For each folder that has the file, a number that changes when the file does."""
        return system.stamps(self.papers, folders, name)

    def notes_stamps(self, db: sqlite3.Connection, folders: Iterable[str]) -> dict[str, int]:
        """The same for the notes, wherever they were written."""
        stamps = self.stamps(folders, NOTES)
        rows = db.execute("SELECT folder, notes_file FROM papers WHERE notes_file IS NOT NULL")
        for folder, file in rows:
            if (stamp := system.stamp(Path(file))) is not None:
                stamps.setdefault(folder, stamp)
        return stamps

    def _reopen(self, path: Path) -> sqlite3.Connection:
        if path == self.path:
            for ending in ("", "-journal"):
                Path(f"{path}{ending}").unlink(missing_ok=True)
        self._sync(db := self._open(path))
        return db

    def _open(self, path: Path) -> sqlite3.Connection:
        if self._connection is None:
            path.parent.mkdir(parents=True, exist_ok=True)
            self._connection = db = sqlite3.connect(path, timeout=60)
            db.execute("PRAGMA synchronous = OFF")
            layout = db.execute("PRAGMA user_version").fetchone()[0]
            if layout == 0:
                db.executescript(f"BEGIN IMMEDIATE; {_SCHEMA} COMMIT;")
            elif layout != _LAYOUT:
                raise sqlite3.DatabaseError("the index has another layout")
        return self._connection

    def _sync(self, db: sqlite3.Connection) -> None:
        known = dict(db.execute("SELECT folder, stamp FROM papers"))
        names = os.listdir(self.papers) if self.papers.is_dir() else []  # noqa: PTH208
        self.held = self.stamps(filter(str.isprintable, names), RECORD)
        if self.held != known:
            changed = (item for item in self.held.items() if known.get(item[0]) != item[1])
            with db:
                db.executemany(_STORE, ((*item, *self._read(item[0])) for item in changed))
                gone = [(folder,) for folder in known.keys() - self.held.keys()]
                db.executemany("DELETE FROM papers WHERE folder = ?", gone)
        self.synced = True

    def _read(self, folder: str) -> tuple[object, ...]:
        try:
            data = (self.papers / folder / RECORD).read_bytes()
            return _columns(records.to_paper(records.loads(data)))
        except (OSError, ValueError) as error:
            return (getattr(error, "strerror", None) or str(error), *[None] * _DESCRIBED)


def _columns(paper: Paper) -> tuple[object, ...]:
    """Lists are kept between separators, so that a part of the text is a whole member."""
    title = one_line(plain(paper.title))
    return (
        None,
        one_line(paper.id),
        one_line(paper.key),
        paper.arxiv_id,
        paper.doi and one_line(paper.doi),
        paper.pdf_sha256 and one_line(paper.pdf_sha256),
        title_key(title),
        title,
        f" {' '.join(words(title))} ",
        one_line(paper.byline),
        f" {' '.join(words(plain(' '.join(paper.authors))))} ",
        paper.year,
        one_line(" ".join(paper.categories)).lower().join("  "),
        ",".join(map(one_line, paper.tags)).casefold().join(",,"),
        paper.citation_count,
        one_line(paper.added or ""),
        paper.notes_file and paper.notes_file.encode("utf-8", "replace").decode(),
    )
