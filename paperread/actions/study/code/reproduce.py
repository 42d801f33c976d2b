"""reproduce: sets up a paper's workspace, and gives hints and a worked answer."""

from dataclasses import dataclass
from pathlib import Path

from paperread.actions.results import Fields, Result
from paperread.actions.study.code.implementations import Implementations, implementations
from paperread.actions.study.code.reproduction import (
    TASK_PREFIX,
    CodeStep,
    KitConsent,
    Reproduction,
    kit_id,
    open_reproduction,
)
from paperread.actions.study.understanding.structure import warn_of_gaps
from paperread.errors import NotFoundError, PaperreadError, Remedy, UsageError
from paperread.library.store import Library
from paperread.model.tex import plain
from paperread.notes.reading import read_notes
from paperread.reproduce import runner, starter
from paperread.reproduce.notebook import to_notebook


@dataclass(frozen=True)
class Hints(Result):
    step: str
    given: tuple[str, ...]  # all so far, the newest last
    available: int

    def fields(self) -> Fields:
        return {"step": self.step, "given": self.given}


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
    agrees: KitConsent | None = None,
) -> Prepared:
    """Write the starter file, unless the reader already has one. `step` implies `hint`."""
    reproduction = open_reproduction(library, name, folder)
    wants_hint = hint or step is not None
    if wants_hint or solution:
        reproduction.need_help("hints" if wants_hint else "worked answer")
    workspace = reproduction.workspace
    steps, held = reproduction.steps(), workspace.latest
    file = workspace.notebook if notebook else held or workspace.script
    say = library.waiting
    workspace.claim(reproduction.paper.id, say)
    created = False
    if not file.exists():
        # A notebook starts from what the reader has written so far.
        code = workspace.read(held).text if held else _starter(reproduction)
        created = workspace.create(file, to_notebook(code) if notebook else code, say)
    if created and not held:
        reproduction.adopt()
    reproduction.remember()
    return Prepared(
        reproduction,
        file,
        created,
        held if created else None,
        steps,
        _next_hints(reproduction, step, agrees) if wants_hint else None,
        workspace.add_answer(_answer(reproduction), say) if solution else None,
        implementations(library, reproduction.paper),
    )


def _starter(reproduction: Reproduction) -> str:
    paper = reproduction.paper
    if reproduction.kit:
        return starter.from_kit(reproduction.kit, kit_id(paper), plain(paper.title))
    outline = reproduction.outline()
    warn_of_gaps(reproduction.library, outline)
    return starter.from_outline(outline, reproduction.tasks, plain(paper.title))


def _answer(reproduction: Reproduction) -> str:
    if reproduction.kit:
        return reproduction.kit.answer
    from paperread.reproduce.answer import worked_answer

    return worked_answer(reproduction.tasks)


def _next_hints(
    reproduction: Reproduction, asked: str | None, agrees: KitConsent | None
) -> Hints | None:
    """One more hint for a step, by default the first that is not right. None if all are."""
    steps = reproduction.steps()
    if reproduction.kit:
        hints = {step.name: step.hints for step in reproduction.kit.steps}
    else:
        from paperread.reproduce.box_exercise import box_hints

        hints = {task.name: task.exercise.hints() for task in reproduction.tasks if task.exercise}
        hints |= {task.name: box_hints(task.box) for task in reproduction.tasks if task.box}
    if asked:
        name: str | None = _find_step(steps, asked).name
    else:
        reproduction.allow_kit(agrees)
        name = _first_open(reproduction, set(hints))
    if not name:
        return None
    if not hints.get(name):
        remedy = Remedy("See a worked answer", "reproduce", solution=True)
        raise NotFoundError(f"{name} has no hints.", reproduction.paper.id, remedy)
    given = reproduction.workspace.next_hint(name, len(hints[name]), reproduction.library.waiting)
    return Hints(name, hints[name][:given], len(hints[name]))


def _find_step(steps: list[CodeStep], asked: str) -> CodeStep:
    """By its number, its name, or a part of its name or title that fits no other."""
    word = asked.strip().lower()
    found = [s for n, s in enumerate(steps, 1) if word in (str(n), s.name.lower())]
    found = found or [s for s in steps if word in f"{s.name} {s.title}".lower()]
    if len(found) != 1:
        listed = ", ".join(f"{n} ({step.name})" for n, step in enumerate(steps, 1))
        raise UsageError(f"{asked!r} does not name one step. Give --step one of: {listed}.")
    return found[0]


def _first_open(reproduction: Reproduction, with_hints: set[str]) -> str | None:
    """Code that only came with the library is not run for a hint. The ticks then tell."""
    if not reproduction.is_adopted:
        notes = read_notes(reproduction.library.folder(reproduction.paper))
        done = {step.id for step in notes.steps if step.done}
        names = (step.name for step in reproduction.steps() if step.name in with_hints)
        return next((name for name in names if TASK_PREFIX + name not in done), None)
    workspace = reproduction.workspace
    code = workspace.read(workspace.latest or workspace.script)
    run = runner.run(reproduction.job(code.text))
    if not run.verdicts:
        raise PaperreadError(
            f"{code.path.name} does not run, so it is not clear which step you are on.",
            reproduction.paper.id,
            Remedy("Name the step with --step, or see why", "check"),
        )
    return next(
        (v.name for v in run.verdicts if v.status != "right" and v.name in with_hints), None
    )
