"""Reads and records how far a paper is."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from paperread.actions.plan import plan
from paperread.library.folders import Folder
from paperread.library.store import Library
from paperread.library.timesheet import Timesheet
from paperread.model.budgets import Budget
from paperread.model.paper import Paper
from paperread.notes.document import Document
from paperread.notes.editing import read_notes, set_ticks
from paperread.notes.progress import Progress, progress_of
from paperread.notes.terms import marked_terms


@dataclass(frozen=True)
class PassStatus:
    name: str
    done: int
    total: int
    seconds: float
    budget: Budget


@dataclass(frozen=True)
class Status:
    notes: Path | None
    progress: Progress
    passes: list[PassStatus]
    unknown_terms: int


def notes_of(library: Library, paper: Paper) -> Path:
    """Return the paper's notes, writing them first if there are none."""
    planned = plan(library, paper)
    for warning in planned.warnings:
        library.warn(warning)
    return planned.path


def budget_of(library: Library, document: Document, pass_name: str) -> Budget:
    return document.budget(pass_name) or library.config.budgets[pass_name]


def status_of(library: Library, paper: Paper) -> Status:
    folder = library.folder(paper)
    document = _document(folder)
    progress, time = progress_of(document), Timesheet(folder.path)
    passes = [
        PassStatus(
            p.name, p.done, p.total, time.of_pass(p.name), budget_of(library, document, p.name)
        )
        for p in progress.passes
    ]
    unknown = sum(not step.done for step in marked_terms(document))
    return Status(folder.held_notes, progress, passes, unknown)


def _document(folder: Folder) -> Document:
    return read_notes(notes) if (notes := folder.held_notes) else Document("")


def summarise(folder: Folder) -> tuple[str, str, float]:
    """The state, a few words and the share done, as the index keeps them."""
    progress = progress_of(_document(folder))
    return progress.state, progress.summary, progress.share


def tick_reproduced(library: Library, paper: Paper, names: Sequence[str]) -> None:
    """Tick the steps whose code is right."""
    notes = notes_of(library, paper)
    set_ticks(notes, ["reproduce.workspace", *(f"reproduce.task-{name}" for name in names)])
