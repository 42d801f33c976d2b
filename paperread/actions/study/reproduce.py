"""reproduce: sets up a paper's workspace, and gives hints and a worked answer."""

from dataclasses import dataclass
from pathlib import Path

from paperread.actions.results import Fields, Result
from paperread.actions.study.implementations import Implementations, implementations
from paperread.actions.study.reproduction import CodeStep, Reproduction, open_reproduction
from paperread.actions.study.structure import warn_of_gaps
from paperread.errors import NotFoundError, PaperreadError, Remedy, UsageError
from paperread.library.store import Library
from paperread.model.tex import plain
from paperread.reproduce import runner, starter
from paperread.reproduce.kit import Kit, KitStep
from paperread.reproduce.notebook import to_notebook
from paperread.reproduce.tasks import core_tasks


@dataclass(frozen=True)
class Hints(Result):
    step: KitStep
    given: tuple[str, ...]  # all so far, the newest last

    def fields(self) -> Fields:
        return {"step": self.step.name, "given": self.given}


@dataclass(frozen=True)
class Prepared(Result):
    reproduction: Reproduction
    file: Path  # the one to work in
    created: bool
    copied_from: Path | None
    steps: list[CodeStep]
    hints: Hints | None
    answer: Path | None
    code: Implementations

    def fields(self) -> Fields:
        return self.reproduction.fields() | {
            "dir": self.reproduction.workspace.folder,
            "file": self.file,
            "created": self.created,
            "steps": self.steps,
            "hints": self.hints,
            "answer": self.answer,
            "code": self.code.links,
        }


def reproduce(
    library: Library,
    name: str | None,
    folder: Path | None = None,
    notebook: bool = False,
    hint: bool = False,
    step: str | None = None,
    solution: bool = False,
) -> Prepared:
    """Write the starter file, unless the reader already has one. `step` implies `hint`."""
    reproduction = open_reproduction(library, name, folder)
    wants_hint = hint or step is not None
    if wants_hint or solution:
        reproduction.need_kit("hints" if wants_hint else "worked answer")
    workspace, kit = reproduction.workspace, reproduction.kit
    steps, held = reproduction.steps(), workspace.latest
    file = workspace.notebook if notebook else held or workspace.script
    workspace.claim(reproduction.paper.id)
    created = False
    if not file.exists():
        # A notebook starts from what the reader has written so far.
        code = workspace.read(held).text if held else _starter(reproduction)
        created = workspace.create(file, to_notebook(code) if notebook else code)
    reproduction.remember()
    return Prepared(
        reproduction,
        file,
        created,
        held if created else None,
        steps,
        _next_hints(reproduction, step) if wants_hint else None,
        workspace.add_answer(kit.answer) if solution and kit else None,
        implementations(library, reproduction.paper),
    )


def _starter(reproduction: Reproduction) -> str:
    paper = reproduction.paper
    if reproduction.kit:
        return starter.from_kit(reproduction.kit, paper.id, plain(paper.title))
    outline = reproduction.outline()
    warn_of_gaps(reproduction.library, outline)
    return starter.from_outline(outline, core_tasks(outline), plain(paper.title))


def _next_hints(reproduction: Reproduction, asked: str | None) -> Hints | None:
    """One more hint for a step, by default the first that is not right. None if all are."""
    kit = reproduction.need_kit("hints")
    step = _find_step(kit, asked) if asked else _first_open(reproduction, kit)
    if not step:
        return None
    if not step.hints:
        remedy = Remedy("See a worked answer", "reproduce", solution=True)
        raise NotFoundError(f"{step.name} has no hints.", reproduction.paper.id, remedy)
    return Hints(step, step.hints[: reproduction.workspace.next_hint(step.name, len(step.hints))])


def _find_step(kit: Kit, asked: str) -> KitStep:
    """By its number, its name, or a part of its name or title that fits no other."""
    word = asked.strip().lower()
    found = [s for n, s in enumerate(kit.steps, 1) if word in (str(n), s.name.lower())]
    found = found or [s for s in kit.steps if word in f"{s.name} {s.title}".lower()]
    if len(found) != 1:
        steps = ", ".join(f"{n} ({step.name})" for n, step in enumerate(kit.steps, 1))
        raise UsageError(f"{asked!r} does not name one step. Give --step one of: {steps}.")
    return found[0]


def _first_open(reproduction: Reproduction, kit: Kit) -> KitStep | None:
    workspace = reproduction.workspace
    code = workspace.read(workspace.latest or workspace.script)
    names = tuple(step.name for step in kit.steps)
    run = runner.run(runner.Job(code.text, workspace.folder, names, kit))
    if not run.verdicts:
        raise PaperreadError(
            f"{code.path.name} does not run, so it is not clear which step you are on.",
            reproduction.paper.id,
            Remedy("Name the step with --step, or see why", "check"),
        )
    right = {verdict.name for verdict in run.verdicts if verdict.status == "right"}
    return next((step for step in kit.steps if step.name not in right), None)
