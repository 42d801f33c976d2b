"""The reading session's side of the page. Each request names its step, so tabs stay apart."""

from contextlib import suppress
from typing import Any

from flask import Blueprint, Response, request

from paperread.actions.study.overview import (
    ABSTRACT,
    list_steps,
    notes_version,
    passages_of_step,
)
from paperread.actions.study.session import AskedQuestion, CurrentStep, ReadingSession
from paperread.errors import NotFoundError, UsageError
from paperread.model.budgets import PASSES
from paperread.model.highlight import Highlight
from paperread.model.steps import WORDS_LABEL, StepLine
from paperread.model.text import one_line
from paperread.web.messages import desk, open_paper, reply, sent, sent_if_any

routes = Blueprint("steps", __name__)
_IN_WALK = (WORDS_LABEL, "No definition was found", "Explained above")  # begin lines of the notes
_WELCOME = (
    StepLine("text", "Read what stands out on the page, and leave the rest for now."),
    StepLine("text", "Point at anything that is dotted or tinted to see what it stands for."),
)


@routes.get("/step")
def step() -> Response:
    """The step that is named, or else the first that is not done, in the pass that is named."""
    with open_paper().session() as session:
        steps, pass_name = list_steps(session), request.args.get("pass")
        named = [step for step in steps if step.id == request.args.get("step")]
        among = [step for step in steps if pass_name in (None, step.pass_name)]
        choices = named or [step for step in among if not step.done] or (among if pass_name else [])
        if choices:
            session.go_to(choices[0].id)
        return reply(_state(session, session.step if choices else None))


@routes.post("/tick")
def tick() -> Response:
    """Lets a step's clock run. With no step, it only says whether the notes have changed."""
    wanted, time = sent_if_any("step", str), None
    with open_paper().session() as session:
        if wanted:
            with suppress(NotFoundError):  # It was deleted, as the version will tell the tab.
                if not session.step or session.step.id != wanted:
                    session.go_to(wanted)
                session.tick()
                time = _time(session, session.step)
        return reply({"version": notes_version(session), "time": time})


@routes.post("/answer")
def answer() -> Response:
    with open_paper().session(sent("step", str)) as session:
        # A question that has since been deleted is known by no name, so the text goes to the step.
        session.answer(sent("text", str), AskedQuestion(sent("question", str), "", ""))
        return reply(_state(session, session.step))


@routes.post("/finish")
def finish() -> Response:
    with open_paper().session(sent("step", str)) as session:
        if decision := sent_if_any("decision", str):
            session.decide(decision)
        else:
            session.finish()
        return reply(_state(session, session.step))


@routes.post("/mark")
def mark() -> Response:
    term = one_line(sent("term", str))
    if not term:
        raise UsageError("There is no term to mark. Select or type one.")
    with open_paper().session(sent_if_any("step", str)) as session:
        _be_somewhere(session)
        session.mark(term)
    return reply(None)


@routes.post("/keep")
def keep() -> Response:
    opened, highlight = open_paper(), _highlight()
    if not 1 <= highlight.page <= max(len(opened.pages.sheets), 1) or (highlight.start or 0) < 0:
        raise UsageError(f"The PDF has no such place on page {highlight.page}. Reload the page.")
    if not (highlight.quote or highlight.comment.strip()):
        raise UsageError("There is nothing to keep. Select some words, or write a comment.")
    with opened.session() as session:
        session.keep(highlight)
        return reply(session.highlights)


@routes.post("/unkeep")
def unkeep() -> Response:
    with open_paper().session() as session:
        session.remove(_highlight())
        return reply(session.highlights)


def _highlight() -> Highlight:
    quote, comment = one_line(sent("quote", str)), sent("comment", str)
    return Highlight(sent("page", int), quote, comment, sent_if_any("start", int))


def _be_somewhere(session: ReadingSession) -> None:
    """A term is marked at a step, also once all are done."""
    if not session.step and (steps := list_steps(session)):
        session.go_to(steps[-1].id)


def _state(session: ReadingSession, step: CurrentStep | None) -> dict[str, Any]:
    return {
        "version": notes_version(session),
        "notes": session.notes,
        "steps": list_steps(session),
        "spent": {name: session.time.of_pass(name) for name in PASSES},
        "highlights": session.highlights,
        "corrections": open_paper().cards.outline.corrections,
        "step": step and _described(session, step),
        "time": _time(session, step),
    }


def _time(session: ReadingSession, step: CurrentStep | None) -> dict[str, float] | None:
    if not step:
        return None
    return {"step": session.time.of_step(step.id), "pass": session.time.of_pass(step.pass_name)}


def _described(session: ReadingSession, step: CurrentStep) -> dict[str, Any]:
    passages = passages_of_step(desk().library, session, open_paper().cards.content)
    return {
        "id": step.id,
        "pass": step.pass_name,
        "done": step.done,
        "seconds": step.seconds,
        "budget": {"words": str(step.budget), "seconds": step.budget.most * 60},
        "title": step.text.title,
        "heading": step.text.heading,
        "page": step.text.page,
        "lines": _lines(step, has_places=any(passage.areas for passage in passages)),
        "glossary": step.glossary,
        "questions": [q._asdict() | {"answer": q.answer_lines} for q in step.questions],
        "decides": step.asks_decision,
        "places": [passage.areas for passage in passages if passage.areas],
        "equation": passages[0].target if step.walk and passages else None,
    }


def _lines(step: CurrentStep, has_places: bool) -> list[StepLine]:
    """The notes' lines, without those that the page or the walk shows better."""
    lines = [line for line in step.text.lines if line.text]
    if step.walk:
        return [one for one in lines if one.kind == "text" and not one.text.startswith(_IN_WALK)]
    if step.id == ABSTRACT and has_places:
        rest = (one for one in lines if one.kind != "quote" and not one.text.endswith(":"))
        return [*_WELCOME, *rest]
    return lines
