"""Finds a paper's workspace and kit, and what there is to write."""

import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from paperread.actions.results import Fields, Result
from paperread.actions.study.understanding.structure import outline_of
from paperread.disk import files
from paperread.errors import PaperreadError, Remedy
from paperread.library import lookup
from paperread.library.store import Library
from paperread.model.explanation import TeachingNote
from paperread.model.outline import Outline
from paperread.model.paper import Paper
from paperread.model.tex import plain
from paperread.reproduce import runner
from paperread.reproduce import workspace as workspaces
from paperread.reproduce.kit import Kit, Place
from paperread.reproduce.kitfiles import digest_of_kit, find_kit
from paperread.reproduce.tasks import Task, core_tasks, describe, tasks_named, with_boxes
from paperread.reproduce.workspace import Workspace
from paperread.resources import shipped_templates

TASK_PREFIX = "reproduce.task-"  # of the steps in the notes that stand for code
KitConsent = Callable[[Path], bool]  # given the kit's folder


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

    @cached_property
    def _listed(self) -> list[Task]:
        return [] if self.kit else core_tasks(self.outline())

    @cached_property
    def tasks(self) -> list[Task]:
        """Those of a paper without a kit."""
        return with_boxes(self._listed, self.outline()) if self._listed else []

    def steps(self) -> list[CodeStep]:
        """A kit knows its own equations and pages, so it works without the PDF."""
        if not self.kit:
            return [code_step(task) for task in self._listed]
        places = [(s, s.places.get(kit_id(self.paper), Place())) for s in self.kit.steps]
        return [CodeStep(s.name, s.title, p.equations, p.page, p.label) for s, p in places]

    def tasks_in(self, code: str) -> list[Task]:
        """The planned ones, and any other equation that a function in the code is named after."""
        names = set(re.findall(r"^def (equation_\w+)", code, re.MULTILINE))
        others = names - {task.name for task in self.tasks}
        return self.tasks + (tasks_named(self.outline(), others) if others and not self.kit else [])

    def job(self, code: str, time_limit: float = runner.TIME_LIMIT) -> runner.Job:
        tasks = self.tasks_in(code)
        names = tuple(step.name for step in (self.kit.steps if self.kit else tasks))
        exercises = {task.name: task.exercise for task in tasks if task.exercise}
        boxes = {task.name: task.box for task in tasks if task.box}
        return runner.Job(
            code,
            self.workspace.folder,
            names,
            self.kit,
            time_limit,
            exercises=exercises,
            boxes=boxes,
        )

    def allow_kit(self, agrees: KitConsent | None) -> None:
        """A kit that is not ours runs only once the reader has agreed to this very code."""
        if not self.kit or self.kit.folder.is_relative_to(shipped_templates()):
            return
        # The yes is kept outside the library, so that none can come with it.
        cache, digest = self.library.cache("kits"), digest_of_kit(self.kit)
        self.library.warn(f"This check runs the code of the kit in {self.kit.folder}.")
        if cache.get(digest):
            return
        if not agrees or not agrees(self.kit.folder):
            remedy = Remedy("Read its files, and agree", "check", self.paper.key, trust_kit=True)
            message = "The kit was not run, since you have not agreed to its code."
            raise PaperreadError(message, self.paper.id, remedy)
        cache.put(digest, True)

    def adopt(self) -> None:
        """Note that the code is the reader's: it was begun or checked on this machine."""
        self.library.cache("workspaces").put(str(self.workspace.folder), True)

    @property
    def is_adopted(self) -> bool:
        return bool(self.library.cache("workspaces").get(str(self.workspace.folder)))

    @property
    def has_help(self) -> bool:
        """Whether there are hints and a worked answer."""
        return bool(self.kit) or any(task.exercise or task.box for task in self.tasks)

    def need_help(self, wanted: str) -> None:
        if not self.has_help:
            raise PaperreadError(
                f"{self.paper.id} has no kit and no runnable method, and so no {wanted}.",
                self.paper.id,
                Remedy("State what you expect under EXAMPLES in your code, then test it", "check"),
            )

    @property
    def is_implied(self) -> bool:
        """Whether this is the paper that is meant when none is named."""
        return self.paper.id == (Workspace(Path.cwd()).paper_id or self.library.current_id)

    def fields(self) -> Fields:
        return {"id": self.paper.id, "kit": self.kit.title if self.kit else None}

    def remember(self) -> None:
        self.library.prepare_for_merging()
        workspaces.remember(self.library.folder(self.paper), self.workspace, self.library.waiting)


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
    if not named:
        _check_links(library, workspace)
    return Reproduction(library, paper, workspace, find_kit(kit_id(paper), library.templates))


def kit_id(paper: Paper) -> str:
    """Kits name papers by arXiv id, whatever id the library gave them."""
    return paper.arxiv_id or paper.id


def teaching_notes(library: Library, paper: Paper) -> tuple[TeachingNote, ...]:
    """What the paper's kit says for the second pass. None of the kit's code runs."""
    kit = find_kit(kit_id(paper), library.templates)
    return kit.notes.get(kit_id(paper), ()) if kit else ()


def usual_workspace(library: Library, paper: Paper) -> Workspace:
    folder = library.folder(paper)
    chosen = (last for last in workspaces.remembered(folder) if _is_work_on(paper, last))
    return next(chosen, workspaces.default_workspace(folder))


def _is_work_on(paper: Paper, workspace: Workspace) -> bool:
    """A remembered folder may have come with someone else's library, and be any folder at all."""
    if not (path := workspace.latest) or workspace.paper_id:
        return bool(path) and workspace.paper_id == paper.id
    with suppress(PaperreadError):
        return plain(paper.title) in workspace.read(path).text
    return False


def _check_links(library: Library, workspace: Workspace) -> None:
    if workspace.folder.is_relative_to(library.home):
        for path in (workspace.script, workspace.notebook):
            files.inside(library.home, path)


def code_step(task: Task) -> CodeStep:
    numbers = tuple(equation.number for equation in task.equations if equation.number)
    label = "" if task.equations else task.title
    return CodeStep(task.name, task.title, numbers, task.page, label)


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
