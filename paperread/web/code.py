"""The third pass. The reader's code runs only for /check and /hint."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple, TypeVar

from paperread.actions.study.check import CodeCheck, check
from paperread.actions.study.reproduce import Hints, reproduce
from paperread.actions.study.reproduction import KitConsent, open_reproduction
from paperread.errors import PaperreadError
from paperread.model.verdicts import HeatMap, Verdict
from paperread.web.messages import desk, open_paper
from paperread.web.routes import Routes

routes = Routes()
_Outcome = TypeVar("_Outcome")


class CodeTask(NamedTuple):
    name: str
    place: str


class Workspace(NamedTuple):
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


@dataclass(frozen=True, kw_only=True)
class ShownHeatMap(HeatMap):
    shades: list[list[float]]


class Checked(NamedTuple):
    verdicts: list[ShownVerdict]
    problems: list[ShownVerdict]
    passed: bool
    heat_map: ShownHeatMap | None


class Hinted(NamedTuple):
    hints: Hints | None


@routes.get("workspace")
def workspace() -> Workspace:
    """What there is to write, and where. Nothing is written or run."""
    reproduction = open_reproduction(desk().library, open_paper().folder.paper.id, None)
    steps = [CodeTask(step.name, step.place) for step in reproduction.steps()]
    return Workspace(reproduction.workspace.latest, steps, reproduction.has_help)


@routes.post("workspace")
def make_workspace() -> Workspace:
    reproduce(desk().library, open_paper().folder.paper.id)
    return workspace()


@routes.post("check")
def check_code(agreed: str | None = None) -> Checked | UntrustedKit:
    library, name = desk().library, open_paper().folder.paper.id
    return _with_consent(agreed, lambda agrees: _verdicts(check(library, name, agrees=agrees)))


@routes.post("hint")
def hint(agreed: str | None = None) -> Hinted | UntrustedKit:
    library, name = desk().library, open_paper().folder.paper.id
    return _with_consent(
        agreed, lambda agrees: Hinted(reproduce(library, name, hint=True, agrees=agrees).hints)
    )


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
        desk().notices.take()  # The question names the kit, so its warning need not.
        return UntrustedKit(refused[0])


def _verdicts(checked: CodeCheck) -> Checked:
    def located(verdict: Verdict) -> ShownVerdict:
        where = None
        if verdict.line and verdict.status == "wrong":
            cell, line, text = checked.code.locate(verdict.line)
            where = f"Cell {cell}, line {line}: {text}" if cell else f"Line {line}: {text}"
        step = checked.steps.get(verdict.name)
        return ShownVerdict(**vars(verdict), where=where, place=step.place if step else "")

    run, heat_map = checked.run, checked.run.heat_map
    return Checked(
        [located(verdict) for verdict in run.verdicts],
        [located(problem) for problem in run.problems],
        run.passed,
        ShownHeatMap(**vars(heat_map), shades=heat_map.strengths) if heat_map else None,
    )
