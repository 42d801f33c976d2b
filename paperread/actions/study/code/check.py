"""check: runs the reader's code, ticks what is right, and unticks what is wrong or missing."""

from dataclasses import dataclass
from pathlib import Path

from paperread.actions.results import Fields, Result
from paperread.actions.study.code.reproduction import (
    TASK_PREFIX,
    CodeStep,
    KitConsent,
    Reproduction,
    code_step,
    open_reproduction,
    usual_workspace,
)
from paperread.actions.study.notes.plan import plan_paper
from paperread.errors import MissingFileError, NotFoundError, PaperreadError, Remedy, UsageError
from paperread.extract.picture_files import save_picture
from paperread.library.store import Library
from paperread.maths import SymbolNames
from paperread.model.corrections import kind_words
from paperread.model.tex import to_unicode
from paperread.model.verdicts import CheckRun, Verdict
from paperread.notes.editing import Ticks, Unticks
from paperread.notes.reading import read_notes
from paperread.notes.writing import NotesWriter
from paperread.reproduce import heatmap, runner
from paperread.reproduce.tasks import Task
from paperread.reproduce.workspace import Code as Code

_SHORTEST_LIMIT, _LONGEST_LIMIT = 0.01, 3600


@dataclass(frozen=True)
class CodeCheck(Result):
    reproduction: Reproduction
    code: Code
    steps: dict[str, CodeStep]  # by name, for every verdict
    run: CheckRun
    picture: Path | None = None

    def fields(self) -> Fields:
        return self.reproduction.fields() | {
            "file": self.code.path,
            "passed": self.run.passed,
            "steps": [
                self.steps[verdict.name].fields()
                | {"status": verdict.status, "case": verdict.case or None}
                | self._finding(verdict)
                | {"printed": verdict.printed or None}
                for verdict in self.run.verdicts
            ],
            "problems": [self._finding(problem) for problem in self.run.problems],
            "heatmap": self.picture,
            "method": self.run.method,
        }

    def _finding(self, verdict: Verdict) -> Fields:
        cell, line, _ = self.code.locate(verdict.line) if verdict.line else (None, None, "")
        return {"message": verdict.advised or None, "cell": cell, "line": line}


def check(
    library: Library,
    name: str | None,
    folder: Path | None = None,
    timeout: float = runner.TIME_LIMIT,
    kit: bool = False,
    agrees: KitConsent | None = None,
) -> CodeCheck:
    """With `kit`, check the kit's worked answer, and that its cases catch each of its mistakes.

    A kit from the library's own templates runs only once `agrees` has said yes to its code.
    """
    if not _SHORTEST_LIMIT <= timeout <= _LONGEST_LIMIT:
        raise UsageError(
            f"--timeout is out of range. Give from {_SHORTEST_LIMIT} to {_LONGEST_LIMIT} seconds."
        )
    reproduction = open_reproduction(library, name, folder)
    reproduction.allow_kit(agrees)
    return (_check_kit if kit else _check_code)(reproduction, timeout)


def _check_code(reproduction: Reproduction, timeout: float) -> CodeCheck:
    library, paper, workspace = reproduction.library, reproduction.paper, reproduction.workspace
    if not (path := workspace.latest):
        remedy = Remedy("Give its folder with --dir, or make one", "reproduce", paper.id)
        raise MissingFileError(f"There is no solution.py in {workspace.folder}.", paper.id, remedy)
    code = workspace.read(path)
    reproduction.adopt()
    planned = {step.name: step for step in reproduction.steps()}
    run = runner.run(reproduction.job(code.text, timeout))
    steps = {v.name: CodeStep(v.name, v.name) for v in run.verdicts} | planned
    tasks = reproduction.tasks_in(code.text)
    steps |= {task.name: code_step(task) for task in tasks}
    _name_corrections(reproduction, tasks, run)
    picture = None
    # The verdicts matter most, so a folder that cannot be written to costs only a warning.
    try:
        _keep_progress(reproduction, run, list(planned))
        if not usual_workspace(library, paper).latest:
            reproduction.remember()
    except PaperreadError as error:
        library.warn(str(error))
    try:
        if run.heat_map:
            picture = save_picture(workspace.folder, "heatmap", heatmap.to_png(run.heat_map))
    except PaperreadError as error:
        library.warn(str(error))
    return CodeCheck(reproduction, code, steps, run, picture)


def _keep_progress(reproduction: Reproduction, run: CheckRun, planned: list[str]) -> None:
    """Only a step whose code runs and cannot be checked keeps what the reader said of it."""
    library, paper = reproduction.library, reproduction.paper
    statuses = {verdict.name: verdict.status for verdict in run.verdicts}
    right = [TASK_PREFIX + name for name in planned if statuses.get(name) == "right"]
    failed = {TASK_PREFIX + n for n in planned if statuses.get(n) not in ("right", "unchecked")}
    if right:
        plan_paper(library, paper)
    folder = library.folder(paper)
    steps = read_notes(folder).steps if folder.held_notes else []
    wrong = [step.id for step in steps if step.done and step.id in failed]
    if right or wrong:
        ticks = Ticks(("reproduce.workspace", *right) if right else ())
        NotesWriter(library, folder).edit(ticks, Unticks(tuple(wrong)))


def _name_corrections(reproduction: Reproduction, tasks: list[Task], run: CheckRun) -> None:
    """Code that was begun before a correction may fail only because of it."""
    failed = {verdict.name for verdict in run.verdicts if verdict.status in ("wrong", "unchecked")}
    tasks = [task for task in tasks if task.name in failed]
    for task in tasks:
        if any(equation.latex_origin == "reader" for equation in task.equations):
            reproduction.library.warn(f"{task.title} is read as you typed it in your notes.")
    corrections = reproduction.outline().corrections if tasks else ()
    for task in tasks if corrections else ():
        names = SymbolNames(equation.latex or "" for equation in task.equations)
        said = [
            f"{to_unicode(one.latex)} is {kind_words(one.kind)}"
            for one in corrections
            if one.kind and one.latex in names
        ]
        if said:
            reproduction.library.warn(
                f"{task.title} is read as your notes say: {', '.join(said)}. If {task.name} was "
                "begun before that, its arguments and the comments above it may be out of date."
            )


def _check_kit(reproduction: Reproduction, timeout: float) -> CodeCheck:
    if not (kit := reproduction.kit):
        paper = reproduction.paper
        raise NotFoundError(
            f"{paper.id} has no kit.", paper.id, Remedy("Test your own code", "check")
        )
    steps = {step.name: step for step in reproduction.steps()}
    job = runner.Job(kit.answer, kit.folder, tuple(steps), kit, timeout, audit=True)
    return CodeCheck(
        reproduction, Code(kit.folder / "answer.py", kit.answer), steps, runner.run(job)
    )
