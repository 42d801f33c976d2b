"""Sets up a paper's workspace, and finds it again."""

from dataclasses import dataclass
from pathlib import Path

from paperread.errors import PaperreadError
from paperread.library import lookup
from paperread.library.store import Library
from paperread.model.outline import Outline
from paperread.model.paper import Paper
from paperread.model.tex import plain
from paperread.reproduce import workspace as workspaces
from paperread.reproduce.kit import Kit, Place
from paperread.reproduce.kitfiles import find_kit
from paperread.reproduce.notebook import to_notebook
from paperread.reproduce.tasks import Task, core_tasks
from paperread.reproduce.workspace import Workspace


@dataclass(frozen=True)
class Item:
    """One thing to write."""

    name: str
    title: str
    equations: tuple[str, ...] = ()
    page: int | None = None
    label: str = ""


@dataclass(frozen=True)
class Bench:
    """A paper, with its workspace and its kit. The workspace need not exist yet."""

    library: Library
    paper: Paper
    workspace: Workspace
    kit: Kit | None

    def outline(self) -> Outline:
        from paperread.actions.outline import outline_of

        return outline_of(self.library, self.paper)

    def items(self) -> list[Item]:
        """A kit knows its own equations and pages, so it works without the PDF."""
        if not self.kit:
            return [_item(task) for task in core_tasks(self.outline())]
        places = [(s, s.places.get(self.paper.id, Place())) for s in self.kit.steps]
        return [Item(s.name, s.title, p.equations, p.page, p.label) for s, p in places]

    def need_kit(self, wanted: str) -> Kit:
        if not self.kit:
            raise PaperreadError(
                f"{self.paper.id} has no kit, and so no {wanted}. State what you expect under "
                "EXAMPLES in your code, then run: paperread check"
            )
        return self.kit

    def naming(self) -> str:
        """What to put after a command so that it means this paper: nothing, if it is current."""
        meant = Workspace(Path.cwd()).paper_id or self.library.current_id
        return "" if meant == self.paper.id else f" {self.paper.key or self.paper.id}"

    def remember(self) -> None:
        workspaces.remember(self.library.folder(self.paper).path, self.workspace)


@dataclass(frozen=True)
class Prepared:
    path: Path  # the file to work in
    created: bool
    items: list[Item]
    copied_from: Path | None = None


def open_bench(library: Library, name: str | None, folder: Path | None) -> Bench:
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
    return Bench(library, paper, workspace, find_kit(paper.id, library.templates))


def usual_workspace(library: Library, paper: Paper) -> Workspace:
    home = library.folder(paper).path
    last = workspaces.remembered(home)
    if last and last.latest and last.paper_id in (None, paper.id):
        return last
    return workspaces.default_workspace(home)


def prepare(bench: Bench, notebook: bool = False) -> Prepared:
    """Write the starter file, unless the reader already has one."""
    workspace, items = bench.workspace, bench.items()
    held = workspace.latest
    path = workspace.notebook if notebook else held or workspace.script
    workspace.claim(bench.paper.id)
    created = False
    if not path.exists():
        # A notebook starts from what the reader has written so far.
        code = workspace.read(held).text if held else _starter(bench)
        created = workspace.create(path, to_notebook(code) if notebook else code)
    bench.remember()
    return Prepared(path, created, items, held if created else None)


def write_answer(bench: Bench) -> Path:
    kit = bench.need_kit("worked answer")
    return bench.workspace.add_answer(kit.answer)


def _starter(bench: Bench) -> str:
    from paperread.reproduce import starter

    title = plain(bench.paper.title)
    if bench.kit:
        return starter.from_kit(bench.kit, bench.paper.id, title)
    outline = bench.outline()
    for warning in outline.warnings:
        bench.library.warn(warning)
    return starter.from_outline(outline, core_tasks(outline), title)


def _item(task: Task) -> Item:
    numbers = tuple(equation.number for equation in task.equations if equation.number)
    return Item(task.name, task.title, numbers, task.page)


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
