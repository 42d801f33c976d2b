"""The third pass. The reader's code runs only for /check and /hint."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from flask import Blueprint, Response

from paperread.actions.study.check import CodeCheck, check
from paperread.actions.study.reproduce import Prepared, reproduce
from paperread.actions.study.reproduction import KitConsent, open_reproduction
from paperread.errors import PaperreadError
from paperread.model.verdicts import Verdict
from paperread.web.messages import desk, open_paper, reply, sent_if_any

routes = Blueprint("code", __name__)


@routes.get("/workspace")
def workspace() -> Response:
    """What there is to write, and where. Nothing is written or run."""
    reproduction = open_reproduction(desk().library, open_paper().folder.paper.id, None)
    steps = [{"name": step.name, "place": step.place} for step in reproduction.steps()]
    return reply(
        {"file": reproduction.workspace.latest, "steps": steps, "helps": reproduction.has_help}
    )


@routes.post("/workspace")
def make_workspace() -> Response:
    sent_if_any("agreed", str)  # refuses what is not JSON, as every change does
    reproduce(desk().library, open_paper().folder.paper.id)
    return workspace()


@routes.post("/check")
def check_code() -> Response:
    library, name = desk().library, open_paper().folder.paper.id
    return _with_consent(lambda agrees: _verdicts(check(library, name, agrees=agrees)))


@routes.post("/hint")
def hint() -> Response:
    library, name = desk().library, open_paper().folder.paper.id
    return _with_consent(lambda agrees: _hints(reproduce(library, name, hint=True, agrees=agrees)))


def _with_consent(run: Callable[[KitConsent], dict[str, Any]]) -> Response:
    """A kit that needs a yes is named in the reply, and the page asks again with that name."""
    agreed = sent_if_any("agreed", str)
    refused: list[Path] = []

    def agrees(kit: Path) -> bool:
        if str(kit) != agreed:
            refused.append(kit)
        return not refused

    try:
        return reply(run(agrees))
    except PaperreadError:
        if not refused:
            raise
        desk().notices.take()  # The question names the kit, so its warning need not.
        return reply({"kit": refused[0]})


def _hints(prepared: Prepared) -> dict[str, Any]:
    return {"hints": prepared.hints}


def _verdicts(checked: CodeCheck) -> dict[str, Any]:
    def located(verdict: Verdict) -> dict[str, Any]:
        where = None
        if verdict.line and verdict.status == "wrong":
            cell, line, text = checked.code.locate(verdict.line)
            where = f"Cell {cell}, line {line}: {text}" if cell else f"Line {line}: {text}"
        step = checked.steps.get(verdict.name)
        return vars(verdict) | {"where": where, "place": step.place if step else ""}

    run, heat_map = checked.run, checked.run.heat_map
    return {
        "verdicts": map(located, run.verdicts),
        "problems": map(located, run.problems),
        "passed": run.passed,
        "heat_map": heat_map and vars(heat_map) | {"strengths": heat_map.strengths},
    }
