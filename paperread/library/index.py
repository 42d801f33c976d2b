"""A cache of the records in SQLite, for finding papers without reading every folder.

It is never migrated. One that is missing, damaged or of another layout is built again.
"""

import os
import sqlite3
import threading
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, TypeVar

from paperread.disk import files
from paperread.errors import FileError
from paperread.library import NOTES, RECORD, records
from paperread.library.vault import Vault, VaultNote
from paperread.model.budgets import MARKS
from paperread.model.matching import title_key
from paperread.model.paper import Paper
from paperread.model.tex import plain
from paperread.model.text import one_line, words

NO_FULL_TEXT_SEARCH = (
    f"This Python's SQLite ({sqlite3.sqlite_version}) was built without FTS5, which searching the "
    "library needs. Install a Python from python.org or conda-forge."
)
_T = TypeVar("_T")
_LAYOUT = 16  # raise it whenever a table, or what goes into one, changes
_SCHEMA = f"""
CREATE TABLE IF NOT EXISTS papers (
    folder TEXT PRIMARY KEY, stamp INTEGER NOT NULL, problem TEXT,
    id TEXT, key TEXT COLLATE NOCASE, arxiv_id TEXT, doi TEXT, pdf_sha256 TEXT, title_key TEXT,
    title TEXT, title_words TEXT, byline TEXT, author_words TEXT, year INTEGER, categories TEXT,
    tags TEXT, citations INTEGER, added TEXT, notes_file TEXT, aliases TEXT, mark TEXT,
    former_titles TEXT
);
CREATE INDEX IF NOT EXISTS by_folder ON papers (folder, stamp);
CREATE INDEX IF NOT EXISTS by_id ON papers (id);
CREATE INDEX IF NOT EXISTS by_key ON papers (key);
CREATE INDEX IF NOT EXISTS by_arxiv_id ON papers (arxiv_id);
CREATE INDEX IF NOT EXISTS by_doi ON papers (doi);
CREATE INDEX IF NOT EXISTS by_pdf ON papers (pdf_sha256) WHERE pdf_sha256 IS NOT NULL;
CREATE INDEX IF NOT EXISTS by_title ON papers (title_key);
CREATE INDEX IF NOT EXISTS by_problem ON papers (problem) WHERE problem IS NOT NULL;
CREATE INDEX IF NOT EXISTS by_alias ON papers (aliases) WHERE aliases IS NOT NULL;
CREATE INDEX IF NOT EXISTS by_former ON papers (former_titles) WHERE former_titles IS NOT NULL;
CREATE INDEX IF NOT EXISTS by_notes ON papers (notes_file) WHERE notes_file IS NOT NULL;
CREATE TABLE IF NOT EXISTS progress (
    folder TEXT PRIMARY KEY, stamp INTEGER NOT NULL, state TEXT, summary TEXT, share REAL
);
CREATE TABLE IF NOT EXISTS texts (
    number INTEGER PRIMARY KEY, folder TEXT UNIQUE, stamp INTEGER, pdf_stamp INTEGER,
    pages_read INTEGER, page_count INTEGER, fields BLOB, pages BLOB
);
CREATE INDEX IF NOT EXISTS texts_by_number ON texts (number, folder);
CREATE INDEX IF NOT EXISTS texts_cut ON texts (folder) WHERE pages_read < page_count;
CREATE INDEX IF NOT EXISTS texts_by_folder ON texts (folder, stamp);
CREATE TABLE IF NOT EXISTS spelled (short TEXT, long TEXT, folder TEXT);
CREATE INDEX IF NOT EXISTS spelled_by_short ON spelled (short);
CREATE INDEX IF NOT EXISTS spelled_by_folder ON spelled (folder);
CREATE TABLE IF NOT EXISTS entries (
    folder TEXT PRIMARY KEY, stamp INTEGER, release TEXT, entry TEXT
);
PRAGMA user_version = {_LAYOUT};
"""
# The full text is indexed twice: by stems to find a word's other forms, and as it stands, so that
# "generative" ranks above "general", which has the same stem.
WORDS, STEMS = "words", "stems"
TOKENIZERS = {WORDS: "unicode61", STEMS: "porter unicode61"}
TEXT_COLUMNS = "title, authors, abstract, notes, text, cited"
_WORDS_SCHEMA = "".join(
    f"""CREATE VIRTUAL TABLE IF NOT EXISTS {table}
    USING fts5 ({TEXT_COLUMNS}, content = '', tokenize = '{tokenizer}');"""
    for table, tokenizer in TOKENIZERS.items()
)
_PROBE = "CREATE VIRTUAL TABLE probe USING fts5 (word)"
_BUSY_SECONDS = 60
_PRIMARY_CODE = 0xFF  # of SQLite's extended result codes
_DAMAGED = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)
_UNUSABLE = (
    sqlite3.SQLITE_CANTOPEN,
    sqlite3.SQLITE_READONLY,
    sqlite3.SQLITE_FULL,
    sqlite3.SQLITE_IOERR,
)
_DESCRIBED = 19  # columns of `papers` after `problem`
_STORE = f"REPLACE INTO papers VALUES (?, ?, ?{', ?' * _DESCRIBED})"


@dataclass
class _Visit:
    connection: sqlite3.Connection | None = None
    held: dict[str, int] | None = None  # once synced: each record's stamp, by folder

    def close(self) -> None:
        if self.connection:
            with suppress(sqlite3.Error):  # what is lost is noticed by the next sync
                self.connection.commit()
            self.connection.close()
        self.connection = self.held = None


class DamagedIndexError(sqlite3.DatabaseError):
    """The index holds what it cannot, or has another layout."""


class Index:
    def __init__(self, path: Path, papers: Path, vault: Vault) -> None:
        self.path, self.papers, self._vault = path, papers, vault
        self._thread = threading.local()

    @contextmanager
    def visit(self) -> Iterator[_Visit]:
        """Share one connection, and one look at the folders, among this thread's queries.

        Neither outlasts the block, so nothing goes stale in a process that runs for days.
        """
        if visit := getattr(self._thread, "visit", None):
            yield visit
            return
        self._thread.visit = visit = _Visit()
        try:
            yield visit
        finally:
            del self._thread.visit
            visit.close()

    def forget_folders(self) -> None:
        """Let other visits see this one's changes, and have it look at the folders anew."""
        with self.visit() as visit:
            visit.close()

    def sync(self) -> dict[str, int]:
        """Catch up with the folders, once in a visit. Returns each record's stamp, by folder."""
        return self.run(self._sync)

    def note(self, folder: str, paper: Paper) -> None:
        """Take in a record that was just written."""
        stamps = self.record_stamps([folder])
        with self.visit() as visit:
            self.run(lambda db: db.execute(_STORE, (folder, stamps[folder], *_columns(paper))))
            if visit.held is not None:
                visit.held |= stamps

    def select(self, sql: str, values: Sequence[object] = ()) -> list[Any]:
        return self.run(lambda db: db.execute(sql, values).fetchall())

    def problems(self) -> list[tuple[Path, str]]:
        """The damaged records, each with what is wrong."""
        rows = self.select("SELECT folder, problem FROM papers WHERE problem IS NOT NULL")
        return [(self.papers / folder / RECORD, problem) for folder, problem in rows]

    def run(self, work: Callable[[sqlite3.Connection], _T]) -> _T:
        """Run `work`. A damaged index is built again: in memory, if the cache cannot hold it."""
        with self.visit() as visit:
            for is_last_try in (False, True):
                try:
                    return work(visit.connection or self._connect(visit, self.path))
                except (sqlite3.Error, OSError) as error:
                    code = getattr(error, "sqlite_errorcode", 0) & _PRIMARY_CODE
                    is_damaged = code in _DAMAGED or isinstance(error, DamagedIndexError)
                    if code == sqlite3.SQLITE_BUSY:
                        raise FileError(
                            f"Another paperread is using {self.path}. Try again when it is done."
                        ) from error
                    if not (is_damaged or code in _UNUSABLE or isinstance(error, OSError)):
                        raise
                    visit.close()
                    if is_last_try or not is_damaged:
                        break
                    with suppress(OSError):
                        self.path.unlink()
            return work(self._connect(visit, Path(":memory:")))

    def stamps(self, folders: Iterable[str], name: str) -> dict[str, int]:
        """For each folder that has the file, a number that changes when the file does."""
        root = os.fspath(self.papers)  # joining strings is what keeps 10,000 of these quick
        stamps = ((folder, files.stamp(f"{root}/{folder}/{name}")) for folder in folders)
        return {folder: stamp for folder, stamp in stamps if stamp is not None}

    def record_stamps(self, folders: Iterable[str]) -> dict[str, int]:
        """The same for the records. It also changes when a sync tool puts a copy beside one."""
        of_records = self.stamps(folders, RECORD)
        return {name: of_records[name] ^ own for name, own in self.stamps(of_records, "").items()}

    def notes_stamps(self, folders: Iterable[str]) -> dict[str, int]:
        """The same for the notes, wherever they were written."""
        stamps = self.stamps(folders, NOTES)
        rows = self.select("SELECT folder, notes_file FROM papers WHERE notes_file IS NOT NULL")
        for folder, file in rows:
            if (stamp := files.stamp(self.papers / folder / file)) is not None:
                stamps.setdefault(folder, stamp)
        for folder, note in self.in_vault().items():
            stamps[folder] = hash((stamps.get(folder, 0), note.stamp))
        return stamps

    def in_vault(self) -> dict[str, VaultNote]:
        """For each folder whose paper has a note in the vault, one such note."""
        if not (notes := self._vault.notes()):
            return {}
        rows = self.select("SELECT folder, id, key, aliases FROM papers WHERE problem IS NULL")
        return {
            folder: replace(found[0], stamp=hash(tuple(note.stamp for note in found)))
            for folder, *names in rows
            if (found := [n for name in _split(names) for n in notes.get(name, ())])
        }

    def _connect(self, visit: _Visit, path: Path) -> sqlite3.Connection:
        if path == self.path:  # it holds the words of the notes
            for folder in (path.parents[1], path.parent):
                files.make_private_folder(folder)
            with suppress(FileExistsError):
                path.touch(exist_ok=False)
            files.keep_private(path)
        visit.connection = db = sqlite3.connect(path, timeout=_BUSY_SECONDS)
        db.execute("PRAGMA synchronous = OFF")
        layout = db.execute("PRAGMA user_version").fetchone()[0]
        if layout == 0:
            words_table = _WORDS_SCHEMA if has_full_text_search() else ""
            db.executescript(f"BEGIN IMMEDIATE; {_SCHEMA} {words_table} COMMIT;")
            self._sync(db)
        elif layout != _LAYOUT:
            raise DamagedIndexError
        return db

    def _sync(self, db: sqlite3.Connection) -> dict[str, int]:
        visit: _Visit = self._thread.visit
        if visit.held is None:
            known = dict(db.execute("SELECT folder, stamp FROM papers"))
            names = os.listdir(self.papers) if self.papers.is_dir() else []  # noqa: PTH208
            held = self.record_stamps(filter(str.isprintable, names))
            if held != known:
                changed = (item for item in held.items() if known.get(item[0]) != item[1])
                with db:
                    db.executemany(_STORE, ((*item, *self._read(item[0])) for item in changed))
                    gone = [(folder,) for folder in known.keys() - held.keys()]
                    db.executemany("DELETE FROM papers WHERE folder = ?", gone)
                    db.executemany("DELETE FROM progress WHERE folder = ?", gone)
            visit.held = held
        return visit.held

    def _read(self, folder: str) -> tuple[object, ...]:
        try:
            record, _ = records.load(self.papers / folder) or ({}, [])
            return _columns(records.to_paper(record))
        except (OSError, ValueError) as error:
            return (getattr(error, "strerror", None) or str(error), *[None] * _DESCRIBED)


def has_full_text_search() -> bool:
    with closing(sqlite3.connect(":memory:")) as db:
        try:
            db.execute(_PROBE)
        except sqlite3.OperationalError:
            return False
    return True


def _split(names: Iterable[str | None]) -> list[str]:
    return " ".join(filter(None, names)).lower().split()


def _columns(paper: Paper) -> tuple[object, ...]:
    """Lists are kept between separators, so that a part of the text is a whole member."""
    title = one_line(plain(paper.full_title))
    aliases = (*paper.former_keys, *paper.other_ids)
    former_titles = [title_key(former) for former in paper.former("title")]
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
        f" {' '.join(words(plain(' '.join(paper.authors or paper.editors))))} ",
        paper.year,
        one_line(" ".join(paper.categories)).lower().join("  "),
        ",".join(map(one_line, paper.tags)).casefold().join(",,"),
        paper.citation_count,
        one_line(paper.added or ""),
        paper.notes_file and paper.notes_file.encode("utf-8", "replace").decode(),
        f" {one_line(' '.join(aliases)).lower()} " if aliases else None,
        paper.mark if paper.mark in MARKS else None,
        f" {' '.join(former_titles)} " if former_titles else None,
    )
