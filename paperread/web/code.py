"""The third pass. The reader's code runs only for /check and /hint."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import NamedTuple, TypeVar

from paperread.actions.study.code.check import CodeCheck, check
from paperread.actions.study.code.reproduce import Hints, reproduce
from paperread.actions.study.code.reproduction import KitConsent, open_reproduction
from paperread.errors import PaperreadError
from paperread.model.tex import to_unicode
from paperread.model.verdicts import HeatMap, Verdict
from paperread.web.grids import GridCell, Table
from paperread.web.messages import open_paper, open_papers
from paperread.web.routes import Routes

routes = Routes()
_PATIENCE = 120  # seconds for each step, once the reader allows more time
_Outcome = TypeVar("_Outcome")


class CodeTask(NamedTuple):
    name: str
    place: str


class ShownWorkspace(NamedTuple):
    file: Path | None
    steps: list[CodeTask]
    helps: bool


class UntrustedKit(NamedTuple):
    """It runs once the page asks again, with this as `agreed`."""

    kit: Path


@dataclass(frozen=True, kw_only=True)
class ShownVerdict(Verdict):
    where: str | None  # the line of the reader's code
    place: str  # in the paper
    other_reading: str | None  # its correction, in words


class ShownHeatMap(NamedTuple):
    title: str
    labels: tuple[str, ...]
    cells: Table
    caption: str


class Checked(NamedTuple):
    verdicts: list[ShownVerdict]
    problems: list[ShownVerdict]
    heat_map: ShownHeatMap | None
    method: str | None


class Hinted(NamedTuple):
    hints: Hints | None


@routes.get("workspace")
def workspace() -> ShownWorkspace:
    """What there is to write, and where. Nothing is written or run."""
    reproduction = open_reproduction(open_papers().library, open_paper().folder.paper.id, None)
    steps = [CodeTask(step.name, step.place) for step in reproduction.steps()]
    return ShownWorkspace(reproduction.workspace.latest, steps, reproduction.has_help)


@routes.post("workspace")
def make_workspace() -> ShownWorkspace:
    reproduce(open_papers().library, open_paper().folder.paper.id)
    return workspace()


@routes.post("check")
def check_code(agreed: str | None = None, patient: bool = False) -> Checked | UntrustedKit:
    library, name = open_papers().library, open_paper().folder.paper.id
    run = (
        partial(check, library, name, timeout=_PATIENCE)
        if patient
        else partial(check, library, name)
    )
    return _with_consent(agreed, lambda agrees: _verdicts(run(agrees=agrees)))


@routes.post("hint")
def hint(task: str | None = None, agreed: str | None = None) -> Hinted | UntrustedKit:
    """For this function, or else for the first that is not right."""
    run = partial(
        reproduce, open_papers().library, open_paper().folder.paper.id, hint=True, step=task
    )
    return _with_consent(agreed, lambda agrees: Hinted(run(agrees=agrees).hints))


@routes.post("solution")
def solution() -> Path | None:
    """Writes a worked answer, in a file of its own."""
    return reproduce(open_papers().library, open_paper().folder.paper.id, solution=True).answer


def _with_consent(
    agreed: str | None, run: Callable[[KitConsent], _Outcome]
) -> _Outcome | UntrustedKit:
    refused: list[Path] = []

    def agrees(kit: Path) -> bool:
        if str(kit) != agreed:
            refused.append(kit)
        return not refused

    try:
        return run(agrees)
    except PaperreadError:
        if not refused:
            raise
        open_papers().notices.take()  # The question names the kit, so its warning need not.
        return UntrustedKit(refused[0])


def _verdicts(checked: CodeCheck) -> Checked:
    def located(verdict: Verdict) -> ShownVerdict:
        where = None
        if verdict.line and verdict.status == "wrong":
            cell, line, text = checked.code.locate(verdict.line)
            where = f"Cell {cell}, line {line}: {text}" if cell else f"Line {line}: {text}"
        step = checked.steps.get(verdict.name)
        other = verdict.correction
        words = f"Read {to_unicode(other.latex)} as {other.words}" if other else None
        place = step.place if step else ""
        return ShownVerdict(**vars(verdict), where=where, place=place, other_reading=words)

    run, heat_map = checked.run, checked.run.heat_map
    return Checked(
        [located(verdict) for verdict in run.verdicts],
        [located(problem) for problem in run.problems],
        _shaded(heat_map) if heat_map else None,
        run.method,
    )


def _shaded(heat_map: HeatMap) -> ShownHeatMap:
    rows = zip(heat_map.printed, heat_map.strengths, strict=True)
    cells = [list(map(GridCell, texts, strengths)) for texts, strengths in rows]
    return ShownHeatMap(heat_map.title, heat_map.labels, cells, heat_map.caption)
