"""The folder that the reader has named for notes, where a note is known by what it says it is.

So it may be renamed, or moved anywhere in the Obsidian vault that the folder is a part of.
"""

import os
import re
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from paperread.disk import files
from paperread.disk.copies import is_conflict_copy
from paperread.disk.text import plain_text
from paperread.errors import FileError
from paperread.library.cache import Cache
from paperread.model import front_matter
from paperread.model.paper import Paper

OWNER = "paperread"  # the property that holds the id of a note's paper
_HEAD_BYTES = 2**15
_FRESH_SECONDS = 1.0  # for which one look through the vault serves
_OUR_TITLE = re.compile(r"<!--\s*part:\s*title\s*-->")


@dataclass(frozen=True)
class VaultNote:
    path: Path
    stamp: int
    tags: tuple[str, ...] | None  # None if its front matter is no valid YAML


class Vault:
    def __init__(self, setting: Callable[[], Path | None], cache: Cache) -> None:
        self._setting, self._cache = setting, cache
        self._notes: dict[str, list[VaultNote]] = {}
        self._seen_at: float | None = None

    @cached_property
    def folder(self) -> Path | None:
        """Where new notes go. None if the reader keeps them in the library."""
        return self._setting()

    @cached_property
    def root(self) -> Path | None:
        if not self.folder:
            return None
        places = (self.folder, *self.folder.parents)
        return next((place for place in places if (place / ".obsidian").is_dir()), self.folder)

    def existing_folder(self) -> Path | None:
        """`folder`, to be written to. It is never created, as it may be on a drive that is away."""
        if self.folder and not self.folder.is_dir():
            raise FileError(
                f"The folder for notes, {self.folder}, is not there. Create it, or correct `notes` "
                "in the library's config.toml."
            )
        return self.folder

    def holds(self, path: Path) -> bool:
        return bool(self.root and files.is_inside(self.root, path))

    def notes_of(self, paper: Paper) -> list[VaultNote]:
        """There should be one at most. The shortest name comes first, since a copy's is longer."""
        names = dict.fromkeys((paper.id.lower(), *paper.keys))
        found = [note for name in names for note in self.notes().get(name, ())]
        if not all(note.path.exists() for note in found):
            self.forget()
            found = [note for name in names for note in self.notes().get(name, ())]
        return sorted(found, key=lambda note: (len(note.path.name), note.path))

    def notes(self) -> dict[str, list[VaultNote]]:
        """By the id or the key that they name, in lower case."""
        is_stale = self._seen_at is None or time.monotonic() - self._seen_at > _FRESH_SECONDS
        if self.root and is_stale:
            self._notes = self._read(self.root)
            self._seen_at = time.monotonic()
        return self._notes

    def forget(self) -> None:
        """To be called once a note has been written."""
        self._seen_at = None

    def _read(self, root: Path) -> dict[str, list[VaultNote]]:
        stamps = {path: stamp for path in _markdown_in(root) if (stamp := files.stamp(path))}
        notes: dict[str, list[VaultNote]] = {}
        for path, head in self._cache.each(str(root), stamps, _head_of).items():
            if head and not is_conflict_copy(Path(path)):  # which is joined with its original
                name, tags = head
                note = VaultNote(Path(path), stamps[path], None if tags is None else tuple(tags))
                notes.setdefault(name, []).append(note)
        return notes


def _markdown_in(root: Path) -> Iterator[str]:
    """Hidden folders hold Obsidian's trash and git's files."""
    for folder, subfolders, names in os.walk(root):
        subfolders[:] = [name for name in subfolders if not name.startswith(".")]
        shown = (name for name in names if name.endswith(".md") and not name.startswith("."))
        yield from (f"{folder}{os.sep}{name}" for name in shown)


def _head_of(path: str) -> list[object] | None:
    """The name of a note's paper, and its tags. Empty for a note that is not ours."""
    try:
        with Path(path).open("rb") as file:
            text = plain_text(file.read(_HEAD_BYTES))
    except OSError:
        return None
    name = front_matter.name_under(OWNER, text)
    if not name and _OUR_TITLE.search(text):  # it was not written into the vault
        name = front_matter.name_under("key", text)
    return [name.lower(), front_matter.tags_in(text)] if name else []
