"""Opens a copy of one of Zotero's databases, since a running Zotero keeps the real one locked."""

import shutil
import sqlite3
import tempfile
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from paperread.disk import files
from paperread.errors import FileError

DATABASE = "zotero.sqlite"
_PARTS = ("", "-wal", "-journal")  # the latest changes may be only in one of the logs
_TRIES, _PAUSE_SECONDS = 10, 0.3


def is_zotero(path: Path) -> bool:
    return path.is_dir() or ".sqlite" in path.suffixes


def database_in(path: Path) -> Path:
    """Return the database of a data folder. `path` may be the database itself."""
    if path.is_dir() and not (path / DATABASE).is_file():
        raise FileError(
            f"{path} holds no {DATABASE}. Name a .bib file, or the folder that Zotero shows under "
            "Settings, Advanced, Data Directory Location. A folder of PDFs goes to `add`."
        )
    return path / DATABASE if path.is_dir() else path


@contextmanager
def opened(database: Path) -> Iterator[sqlite3.Connection]:
    with tempfile.TemporaryDirectory(prefix="paperread-") as scratch:
        with files.failing_to(f"read {database}"):
            copy = _copied(database, Path(scratch))
        try:
            with closing(sqlite3.connect(copy)) as db:
                db.text_factory = lambda data: data.decode("utf-8", "replace")
                yield db
        except sqlite3.DatabaseError as error:
            raise FileError(
                f"{database} cannot be read as a database of Zotero 5 or later ({error}). "
                "Open it in Zotero once, and try again."
            ) from error


def _copied(database: Path, scratch: Path) -> Path:
    """A copy counts only if Zotero wrote nothing while it was made."""
    parts = [database.with_name(database.name + ending) for ending in _PARTS]
    for attempt in range(_TRIES):
        folder = files.make_folder(scratch / str(attempt))
        before = list(map(files.stamp, parts))
        try:
            for part, stamp in zip(parts, before, strict=True):
                if stamp is not None or part == database:
                    shutil.copyfile(part, folder / part.name)
        except FileNotFoundError:
            if before[0] is None:
                raise
        if before == list(map(files.stamp, parts)):
            return folder / database.name
        shutil.rmtree(folder)
        time.sleep(_PAUSE_SECONDS)
    raise FileError(f"Zotero keeps writing to {database}. Try again when its sync has ended.")
