"""Reads and records how far a paper is."""

from collections.abc import Sequence
from pathlib import Path

from paperread.actions.plan import plan
from paperread.library.folders import Folder
from paperread.library.store import Library
from paperread.model.paper import Paper
from paperread.notes.document import Document
from paperread.notes.editing import read_notes, set_ticks
from paperread.notes.progress import progress_of


def notes_of(library: Library, paper: Paper) -> Path:
    """Return the paper's notes, writing them first if there are none."""
    planned = plan(library, paper)
    for warning in planned.warnings:
        library.warn(warning)
    return planned.path


def summarise(folder: Folder) -> tuple[str, str, float]:
    """The state, a few words and the share done, as the index keeps them."""
    notes = folder.held_notes
    progress = progress_of(read_notes(notes) if notes else Document(""))
    return progress.state, progress.summary, progress.share


def tick_reproduced(
    library: Library, paper: Paper, results: Sequence[tuple[str, str, Sequence[str]]]
) -> None:
    """Tick the steps whose code is right. Each result is a name, a title and equation numbers."""
    notes = notes_of(library, paper)
    set_ticks(notes, ["reproduce.workspace", *(f"reproduce.task-{name}" for name, *_ in results)])
