"""status: how far a paper is."""

from dataclasses import dataclass

from paperread.actions.results import Fields, Result
from paperread.errors import Remedy
from paperread.library import lookup
from paperread.library.folders import Folder
from paperread.library.store import Library
from paperread.library.timesheet import Timesheet
from paperread.model.budgets import Budget
from paperread.notes.display import title_of
from paperread.notes.document import Document
from paperread.notes.progress import progress_of
from paperread.notes.reading import restored_notes
from paperread.notes.terms import marked_terms
from paperread.notes.writing import described


@dataclass(frozen=True)
class PassStatus(Result):
    name: str
    done: int
    total: int
    seconds: float
    budget: Budget

    def fields(self) -> Fields:
        counts = {"name": self.name, "done": self.done, "total": self.total}
        return counts | {"seconds": round(self.seconds), "budget_minutes": self.budget.most}


@dataclass(frozen=True)
class NextStep(Result):
    id: str
    pass_name: str
    title: str

    def fields(self) -> Fields:
        return {"id": self.id, "pass": self.pass_name, "title": self.title}


@dataclass(frozen=True)
class PaperStatus(Result):
    folder: Folder
    is_current: bool
    state: str  # one of model.budgets.STATES
    decision: str | None
    passes: list[PassStatus]
    unknown_terms: int
    next: NextStep | None

    def fields(self) -> Fields:
        return {
            "id": self.folder.paper.id,
            "notes": self.folder.held_notes,
            "state": self.state,
            "decision": self.decision,
            "passes": self.passes,
            "unknown_terms": self.unknown_terms,
            "next": self.next,
        }


def status(library: Library, name: str | None) -> PaperStatus:
    folder = library.folder(lookup.choose(library, name))
    document = whole_notes(library, folder)
    progress, time = progress_of(document), Timesheet(folder)
    for problem in time.problems:
        library.warn(problem)
    passes = [
        PassStatus(
            p.name, p.done, p.total, time.of_pass(p.name), budget_of(library, document, p.name)
        )
        for p in progress.passes
    ]
    step = progress.next
    return PaperStatus(
        folder,
        library.current_id == folder.paper.id,
        folder.paper.mark or progress.state,
        progress.decision,
        passes,
        sum(not term.done for term in marked_terms(document)),
        NextStep(step.id, step.pass_name, title_of(step)) if step else None,
    )


def whole_notes(library: Library, folder: Folder) -> Document:
    """A paper's notes, with a warning if their file lacks what the reader typed."""
    restored = restored_notes(folder)
    if restored.put_back:
        remedy = Remedy("Put it back", "plan", folder.paper.key)
        library.warn(f"{folder.notes} lacks {described(restored.put_back)}.", remedy)
    if problem := folder.problem_of_notes:
        library.warn(problem)
    return restored.document


def budget_of(library: Library, document: Document, pass_name: str) -> Budget:
    return document.budget(pass_name) or library.config.budgets[pass_name]
