"""The library: one folder for each paper, and nothing else that matters."""

import shutil
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import Any

from paperread import system
from paperread.disk import files, logs
from paperread.disk.editors import replace_unless_changed
from paperread.disk.locks import locked
from paperread.disk.text import read_bytes
from paperread.errors import FileError, PaperreadError, describe_os_error
from paperread.library import LOCAL, MERGED_BY_LINE, PAPERS, RECORD, records
from paperread.library.cache import Cache
from paperread.library.config import Config, read_config
from paperread.library.folders import Folder, folder_name
from paperread.library.index import Index
from paperread.library.vault import Vault
from paperread.model.paper import Paper
from paperread.model.watcher import Watcher
from paperread.settings import Settings

FORMAT = 1
_CURRENT = "current.txt"


class DamagedRecordError(FileError):
    def __init__(self, path: Path, reason: str) -> None:
        super().__init__(
            f"{path} is damaged: {reason}. Mend it in an editor; or note its key and tags, delete "
            "that one file, and fetch the paper again."
        )


class Library:
    """One caller's way into a library. Opening it writes nothing, and threads may share it."""

    def __init__(self, settings: Settings, watcher: Watcher | None = None) -> None:
        self.settings, self.watcher = settings, watcher or Watcher()
        self.warn, self.waiting = self.watcher.warn, self.watcher.waiting
        self.home = settings.home
        self.papers = self.home / PAPERS
        self.trash = self.home / "trash"
        self.vault = Vault(self._notes_folder, self.cache("vault"))
        self.index = Index(settings.cache / "index.sqlite", self.papers, self.vault)
        self._folders: dict[str, str] = {}  # by id, since a person may rename a folder
        self._thread = threading.local()
        if self.papers.is_symlink():
            files.inside(self.home, self.papers)
        self._check_format()

    @cached_property
    def config(self) -> Config:
        return read_config(files.inside(self.home, self.home / "config.toml"), self.warn)

    @cached_property
    def templates(self) -> Path:
        """The folder of the reader's own templates. What they hold ends up in notes and in code."""
        folder = self.home / "templates"
        for path in (folder, *folder.rglob("*")):
            if path.is_symlink():
                files.inside(self.home, path)
        return folder

    def cache(self, name: str) -> Cache:
        return Cache(self.settings.cache / name)

    def folder(self, paper: Paper) -> Folder:
        return Folder(self._path(paper.id), paper, self.vault)

    def folder_to_write(self, paper: Paper) -> Folder:
        """The same, unless a link would take what is written there out of the library."""
        folder = self.folder(paper)
        for path in (folder.path, folder.figures):
            files.inside(self.home, path)
        return folder

    def get(self, paper_id: str) -> Paper | None:
        """Return the paper with this very id. `lookup` knows a paper's other names."""
        paper = self.read(self._path(paper_id).name)
        return paper if paper and paper.id == paper_id else None

    def read(self, folder: str) -> Paper | None:
        if (loaded := self._load(self.papers / folder)) is None:
            return None
        try:
            paper = records.to_paper(loaded[0])
        except ValueError as error:
            raise DamagedRecordError(self.papers / folder / RECORD, str(error)) from error
        self._folders[paper.id] = folder
        return paper

    def all(self) -> list[Paper]:
        """Return every paper, oldest first. A damaged record is named and left out."""
        found: dict[str, Paper] = {}
        for path in sorted(self.papers.iterdir()) if self.papers.is_dir() else ():
            try:
                if paper := self.read(path.name):
                    found[paper.id] = paper
            except PaperreadError as error:
                self.warn(str(error))
        return sorted(found.values(), key=lambda paper: paper.added or "")

    def report_damage(self) -> None:
        """Warn of each record that the index found damaged."""
        for path, problem in self.index.problems():
            self.warn(str(DamagedRecordError(path, problem)))

    @contextmanager
    def writing(self) -> Iterator[None]:
        """Create the library if need be, and keep all others from changing its records."""
        if getattr(self._thread, "is_writing", False):
            yield
            return
        with locked(files.make_folder(self.papers), self.waiting), self.index.visit():
            self._set_up()
            self.index.forget_folders()  # another may have written while this one waited
            self._thread.is_writing = True
            try:
                yield
            finally:
                self._thread.is_writing = False
                self.index.forget_folders()

    def save(self, paper: Paper) -> Paper:
        with self.writing():
            folder = files.make_folder(files.inside(self.home, self._path(paper.id)))
            stamp = files.stamp(folder / RECORD)
            old, copies = self._load(folder) or (None, [])
            try:
                replace_unless_changed(folder / RECORD, stamp, records.dumps(paper, old))
            finally:
                with suppress(OSError):
                    folder.rmdir()  # succeeds only if the first write failed
            for copy in copies:
                self.put_away(copy, folder)
            self.index.note(folder.name, paper)
        return paper

    def update(self, paper: Paper, /, **changes: Any) -> Paper:
        """Change some fields of the record as it is on disk now, so no other edit is lost."""
        with self.writing():
            held = self.get(paper.id) or paper
            changed = replace(held, **changes)
            return held if changed == held else self.save(changed)

    def remove(self, paper: Paper, is_joined: bool = False) -> Path:
        """Move a paper's folder into the trash, and return where it now is.

        One that has been joined with another lives on in that, and is not among the `trashed`.
        """
        with self.writing(), locked(folder := self._path(paper.id), self.waiting):
            place = Path("joined", folder.name) if is_joined else Path(folder.name)
            files.move(folder, target := self.place_in_trash(place))
            if self.current_id == paper.id:
                self._write_current("")
        return target

    def put_away(self, copy: Path, folder: Path) -> None:
        """Move a sync tool's copy of a paper's file into the trash, once it has been taken in."""
        with suppress(OSError, FileError):  # taking it in once more does no harm
            shutil.move(copy, self.place_in_trash(Path(folder.name, copy.name)))

    def place_in_trash(self, name: Path) -> Path:
        """A free path that ends in `name`, in a folder that exists."""
        moment = time.strftime("%Y-%m-%d-%H%M%S")
        while (target := self.trash / moment / name).exists():
            moment += "+"
        files.make_folder(files.inside(self.home, target.parent))
        return target

    def trashed(self) -> Iterator[Folder]:
        """Yield the removed papers, the latest first."""
        for path in sorted(self.trash.glob(f"*/*/{RECORD}"), reverse=True):
            with suppress(OSError, ValueError, FileError):
                record = records.loads(files.inside(self.home, path).read_bytes())
                yield Folder(path.parent, records.to_paper(record), self.vault)

    @property
    def current_id(self) -> str | None:
        """Each machine has its own. A library from before that has one for all, at its top."""
        for folder in (self.home / LOCAL, self.home):
            with suppress(OSError, UnicodeError, FileError):
                path = files.inside(self.home, folder / _CURRENT)
                return system.patiently(path.read_bytes).decode("utf-8-sig").strip() or None
        return None

    def make_current(self, paper: Paper) -> None:
        if self.current_id != paper.id:
            with self.writing():
                self._write_current(paper.id)

    def make_local_folder(self) -> Path:
        """Create the folder for what belongs to this machine, which git is to ignore."""
        local = files.make_folder(files.inside(self.home, self.home / LOCAL))
        if not (local / ".gitignore").exists():
            files.write_text(local / ".gitignore", "*\n")
        return local

    def prepare_for_merging(self) -> None:
        """Tell git how our files merge, before any is written. Hold no paper's lock meanwhile."""
        if self._missing_attributes():
            with suppress(FileError), self.writing():  # the write itself will name the cause
                pass

    def _notes_folder(self) -> Path | None:
        """A mistake in the settings stops only what would write notes."""
        try:
            return self.config.notes
        except FileError as error:
            self.warn(str(error))
            return None

    def _write_current(self, paper_id: str) -> None:
        files.write_text(self.make_local_folder() / _CURRENT, f"{paper_id}\n")

    def _set_up(self) -> None:
        if not (marker := self.home / "library.json").exists():
            files.write_text(marker, f'{{"format": {FORMAT}}}\n')
        if missing := self._missing_attributes():
            logs.add_lines(self.home, self.home / ".gitattributes", missing)

    def _missing_attributes(self) -> list[str]:
        attributes = self.home / ".gitattributes"
        if attributes.is_symlink():  # git does not follow it either
            return []
        lines = read_bytes(attributes, 2**20).splitlines() if attributes.exists() else []
        named = {line.partition(b" ")[0] for line in lines}
        return [f"{name} merge=union" for name in MERGED_BY_LINE if name.encode() not in named]

    def _path(self, paper_id: str) -> Path:
        known = self.papers / self._folders.get(paper_id, folder_name(paper_id))
        return known if known.is_dir() else self.papers / folder_name(paper_id)

    @staticmethod
    def _load(folder: Path) -> tuple[records.Json, list[Path]] | None:
        try:
            return records.load(folder)
        except FileNotFoundError:
            return None
        except OSError as error:
            raise FileError(describe_os_error(error, f"read {folder / RECORD}")) from error
        except ValueError as error:
            raise DamagedRecordError(folder / RECORD, str(error)) from error

    def _check_format(self) -> None:
        marker = self.home / "library.json"
        try:
            found = records.loads(files.inside(self.home, marker).read_bytes()).get("format")
        except FileNotFoundError:
            return
        except NotADirectoryError as error:
            raise FileError(
                f"The library {self.home} is not a folder. Point PAPERREAD_HOME at one."
            ) from error
        except ValueError:
            found = None
        if type(found) is not int:
            raise FileError(
                f'{marker} is damaged. Restore it; this release writes {{"format": {FORMAT}}}.'
            )
        if found > FORMAT:
            raise FileError(
                f"The library {self.home} has format {found}, which is newer than this paperread "
                f"can read ({FORMAT}). Upgrade paperread; nothing was changed."
            )
