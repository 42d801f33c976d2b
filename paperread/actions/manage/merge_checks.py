"""What `doctor` looks for in a library that two machines use, or that came from someone else."""

import re
from collections.abc import Iterator
from pathlib import Path

from paperread.disk import files
from paperread.disk.copies import copies_of, is_conflict_copy
from paperread.disk.text import read_bytes
from paperread.errors import FileError, PaperreadError, Remedy
from paperread.library import MERGED_BY_LINE, NOTES, RECORD, records
from paperread.library.folders import Folder
from paperread.library.timesheet import TOTALS, Timesheet
from paperread.notes.reading import restored_notes
from paperread.notes.writing import described
from paperread.reproduce.workspace import default_workspace

# A sync tool's copies of these are always read beside them.
_READ_WITH_COPIES = {*MERGED_BY_LINE, TOTALS} - {RECORD, NOTES}
_CONFLICT_MARKER = re.compile(rb"^<{7} ", re.MULTILINE)
_LARGEST = 100 * 2**20


def problems_in(home: Path, place: Path, taken_in: set[Path]) -> Iterator[PaperreadError]:
    """The links that lead out of the library, and the copies that are not among `taken_in`."""
    taken_in = taken_in | {copy for name in _READ_WITH_COPIES for copy in copies_of(place / name)}
    for path in sorted(place.iterdir()) if place.is_dir() else ():
        if path.is_symlink() and path.name != NOTES:
            try:
                files.inside(home, path)
            except FileError as error:
                yield error
        elif is_conflict_copy(path) and path not in taken_in:
            yield FileError(
                f"{path} is a sync conflict. Merge it into the original, and delete it."
            )


def problems_of(folder: Folder) -> Iterator[PaperreadError]:
    """Those of one paper's files."""
    workspace = default_workspace(folder)
    taken_in = set((records.load(folder.path) or ({}, []))[1])
    yield from map(FileError, Timesheet(folder).problems)
    if problem := folder.problem_of_notes:
        yield FileError(problem)
    try:
        restored = restored_notes(folder)
        taken_in |= restored.copies.keys()
        remedy = Remedy("Bring them up to date", "plan", folder.paper.key)
        if restored.put_back:
            yield FileError(f"{folder.notes} lacks {described(restored.put_back)}.", remedy=remedy)
        for copy in restored.copies:
            yield FileError(f"{copy} is a sync conflict of {folder.notes.name}.", remedy=remedy)
        workspace.state()
        for path in (folder.notes, workspace.script, workspace.notebook):
            if path.is_file() and _CONFLICT_MARKER.search(read_bytes(path, _LARGEST)):
                yield FileError(f"{path} holds a merge conflict. Resolve it in an editor.")
    except PaperreadError as error:
        yield error
    for place in (folder.path, workspace.folder):
        yield from problems_in(folder.home, place, taken_in)


def remarks_on(folder: Folder) -> Iterator[str]:
    """What is worth knowing, and need not be wrong."""
    restored = restored_notes(folder)
    if restored.is_untidy and not restored.copies:
        yield f"A merge has left parts of {folder.notes} twice. `plan` tidies it for an editor."
    taken_in = {*(records.load(folder.path) or ({}, []))[1], *restored.copies}
    for copy in (copy for name in (NOTES, RECORD) for copy in copies_of(folder.path / name)):
        if copy not in taken_in and not is_conflict_copy(copy):
            yield f"{copy} is not read. If a sync tool made it, merge it in."
