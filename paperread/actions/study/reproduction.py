"""Finds a paper's workspace and kit, and what there is to write."""

from dataclasses import dataclass
from pathlib import Path

from paperread.actions.results import Fields, Result
from paperread.actions.study.structure import outline_of
from paperread.errors import PaperreadError, Remedy
from paperread.library import lookup
from paperread.library.store import Library
from paperread.model.outline import Outline
from paperread.model.paper import Paper
from paperread.reproduce import workspace as workspaces
from paperread.reproduce.kit import Kit, Place
from paperread.reproduce.kitfiles import find_kit
from paperread.reproduce.tasks import Task, core_tasks, describe
from paperread.reproduce.workspace import Workspace


@dataclass(frozen=True)
class CodeStep(Result):
    """One thing to write."""

    name: str
    title: str
    equations: tuple[str, ...] = ()
    page: int | None = None
    label: str = ""

    @property
    def place(self) -> str:
        return describe(self.equations, self.page, self.label)

    def fields(self) -> Fields:
        return {
            "name": self.name,
            "title": self.title,
            "equations": self.equations,
            "page": self.page,
        }


@dataclass(frozen=True)
class Reproduction:
    """A paper, with its workspace and its kit. The workspace need not exist yet."""

    library: Library
    paper: Paper
    workspace: Workspace
    kit: Kit | None

    def outline(self) -> Outline:
        return outline_of(self.library, self.paper)

    def steps(self) -> list[CodeStep]:
        """A kit knows its own equations and pages, so it works without the PDF."""
        if not self.kit:
            return [_code_step(task) for task in core_tasks(self.outline())]
        places = [(s, s.places.get(self.paper.id, Place())) for s in self.kit.steps]
        return [CodeStep(s.name, s.title, p.equations, p.page, p.label) for s, p in places]

    def need_kit(self, wanted: str) -> Kit:
        if not self.kit:
            raise PaperreadError(
                f"{self.paper.id} has no kit, and so no {wanted}.",
                self.paper.id,
                Remedy("State what you expect under EXAMPLES in your code, then test it", "check"),
            )
        return self.kit

    @property
    def is_implied(self) -> bool:
        """Whether this is the paper that is meant when none is named."""
        return self.paper.id == (Workspace(Path.cwd()).paper_id or self.library.current_id)

    def fields(self) -> Fields:
        return {"id": self.paper.id, "kit": self.kit.title if self.kit else None}

    def remember(self) -> None:
        workspaces.remember(self.library.folder(self.paper).path, self.workspace)


def open_reproduction(library: Library, name: str | None, folder: Path | None) -> Reproduction:
    """Find the workspace: the one named, the one we are in, the last one named, or the default."""
    named = _named(folder) if folder else None
    here = named or Workspace(Path.cwd())
    owner = here.paper_id
    paper = (library.get(owner) if owner and name is None else None) or lookup.choose(library, name)
    if named and owner and owner != paper.id and named.latest:
        raise PaperreadError(
            f"{named.folder} holds the work on {owner}, not on {paper.id}. Choose another --dir."
        )
    workspace = here if named or owner == paper.id else usual_workspace(library, paper)
    return Reproduction(library, paper, workspace, find_kit(paper.id, library.templates))


def usual_workspace(library: Library, paper: Paper) -> Workspace:
    home = library.folder(paper).path
    last = workspaces.remembered(home)
    if last and last.latest and last.paper_id in (None, paper.id):
        return last
    return workspaces.default_workspace(home)


def _code_step(task: Task) -> CodeStep:
    numbers = tuple(equation.number for equation in task.equations if equation.number)
    return CodeStep(task.name, task.title, numbers, task.page)


def _named(folder: Path) -> Workspace:
    try:
        folder = folder.expanduser().resolve()
    except RuntimeError as error:  # an unknown ~user, or links in a circle
        raise PaperreadError(f"{folder} leads nowhere. Check the path.") from error
    if folder.is_file():
        beside = Workspace(folder.parent)
        if folder not in (beside.script, beside.notebook):
            raise PaperreadError(f"{folder} is a file. Give --dir a folder.")
        return beside
    return Workspace(folder)
