"""A cache of the records in SQLite, for finding a paper without reading every folder.

It is never migrated. One that is missing, damaged or of another layout is built again.
"""

import os
import sqlite3
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar

from paperread.library import records
from paperread.library.folders import RECORD
from paperread.model.matching import title_key
from paperread.model.tex import plain
from paperread.model.text import words

_T = TypeVar("_T")
_LAYOUT = 1
_SCHEMA = f"""
CREATE TABLE IF NOT EXISTS papers (
    folder TEXT PRIMARY KEY, stamp TEXT NOT NULL, problem TEXT,
    id TEXT, key TEXT COLLATE NOCASE, arxiv_id TEXT, doi TEXT, pdf_sha256 TEXT,
    title_key TEXT, title_words TEXT
);
CREATE INDEX IF NOT EXISTS by_id ON papers (id);
CREATE INDEX IF NOT EXISTS by_key ON papers (key);
CREATE INDEX IF NOT EXISTS by_arxiv_id ON papers (arxiv_id);
CREATE INDEX IF NOT EXISTS by_doi ON papers (doi);
CREATE INDEX IF NOT EXISTS by_title ON papers (title_key);
PRAGMA user_version = {_LAYOUT};
"""


class Index:
    def __init__(self, path: Path, papers: Path) -> None:
        self._path, self._papers = path, papers
        self._connection: sqlite3.Connection | None = None
        self.synced = False

    def sync(self) -> None:
        """Catch up with the folders, reading only the records that have changed."""
        self._mending(self._sync)

    def note(self, folder: str) -> None:
        """Catch up with one folder."""
        self._mending(lambda db: self._store(db, {folder: self._stamp(folder)}))

    def select(self, sql: str, values: Sequence[object] = ()) -> list[Any]:
        return self._mending(lambda db: db.execute(sql, values).fetchall())

    def _mending(self, work: Callable[[sqlite3.Connection], _T]) -> _T:
        """Run `work`; if the file fails, on a new one; and if that fails too, in memory."""
        for place in (None, self._path):
            try:
                return work(self._reopen(place) if place else self._open(self._path))
            except (sqlite3.Error, OSError):
                self.close()
        return work(self._reopen(Path(":memory:")))

    def _reopen(self, path: Path) -> sqlite3.Connection:
        if path == self._path:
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

    def close(self) -> None:
        if self._connection is not None:
            with suppress(sqlite3.Error):
                self._connection.close()
        self._connection = None

    def _stamp(self, folder: str) -> str | None:
        try:
            status = os.stat(f"{self._papers}/{folder}/{RECORD}")  # noqa: PTH116 (a hot loop)
        except OSError:
            return None
        # The change time also moves when a tool puts an old modification time back.
        return f"{status.st_mtime_ns} {status.st_ctime_ns} {status.st_size}"

    def _sync(self, db: sqlite3.Connection) -> None:
        known = dict(db.execute("SELECT folder, stamp FROM papers"))
        names = os.listdir(self._papers) if self._papers.is_dir() else []  # noqa: PTH208
        stamps = {name: self._stamp(name) for name in names if name.isprintable()}
        stamps |= dict.fromkeys(known.keys() - stamps.keys())
        self._store(db, {name: new for name, new in stamps.items() if new != known.get(name)})
        self.synced = True

    def _store(self, db: sqlite3.Connection, stamps: dict[str, str | None]) -> None:
        with db:
            for folder, stamp in stamps.items():
                if stamp is None:
                    db.execute("DELETE FROM papers WHERE folder = ?", (folder,))
                else:
                    row = (folder, stamp, *self._columns(folder))
                    db.execute("REPLACE INTO papers VALUES (?,?,?,?,?,?,?,?,?,?)", row)

    def _columns(self, folder: str) -> tuple[str | None, ...]:
        try:
            paper = records.to_paper(records.loads((self._papers / folder / RECORD).read_bytes()))
        except (OSError, ValueError) as error:
            return (getattr(error, "strerror", None) or str(error), *[None] * 7)
        title = f" {' '.join(words(plain(paper.title)))} "
        names = (paper.id, paper.key, paper.arxiv_id, paper.doi, paper.pdf_sha256)
        return (None, *names, title_key(paper.title), title)
