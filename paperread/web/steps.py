"""The reading session's side of the page. Each request names its step, so tabs stay apart."""

from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from paperread.actions.study.overview import (
    ABSTRACT,
    ListedStep,
    list_steps,
    notes_version,
    passages_of_step,
)
from paperread.actions.study.session import AskedQuestion, CurrentStep, ReadingSession
from paperread.errors import NotFoundError, UsageError
from paperread.model.budgets import PASSES
from paperread.model.content import Area
from paperread.model.corrections import Correction
from paperread.model.explanation import Explanation
from paperread.model.highlight import Highlight
from paperread.model.steps import WORDS_LABEL, StepLine
from paperread.model.text import one_line
from paperread.web.messages import desk, open_paper
from paperread.web.routes import Routes

routes = Routes()
_IN_WALK = (WORDS_LABEL, "No definition was found", "Explained above")  # begin lines of the notes
_WELCOME = (
    StepLine("text", "Read what stands out on the page, and leave the rest for now."),
    StepLine("text", "Point at anything that is dotted or tinted to see what it stands for."),
)


class Spent(NamedTuple):
    """Seconds."""

    on_step: float
    on_pass: float


class ShownBudget(NamedTuple):
    words: str
    seconds: int


class ShownQuestion(NamedTuple):
    id: str
    text: str
    answer: list[str]


class Step(NamedTuple):
    id: str
    pass_name: str
    done: bool
    seconds: int | None
    budget: ShownBudget
    title: str
    page: int | None
    lines: list[StepLine]
    glossary: list[Explanation]
    questions: list[ShownQuestion]
    decides: bool
    places: list[tuple[Area, ...]]
    equation: int | None


class State(NamedTuple):
    version: str  # of the notes
    notes: Path
    steps: list[ListedStep]
    spent: dict[str, float]  # seconds on each pass
    highlights: list[Highlight]
    corrections: tuple[Correction, ...]
    step: Step | None
    time: Spent | None


class Tick(NamedTuple):
    version: str  # of the notes
    time: Spent | None


@routes.get("step")
def show_step(step: str | None = None, pass_name: str | None = None) -> State:
    """The step that is named, or else the first that is not done, in the pass that is named."""
    with open_paper().session() as session:
        steps = list_steps(session)
        named = [one for one in steps if one.id == step]
        among = [one for one in steps if pass_name in (None, one.pass_name)]
        choices = named or [one for one in among if not one.done] or (among if pass_name else [])
        if choices:
            session.go_to(choices[0].id)
        return _state(session, session.step if choices else None)


@routes.post("tick")
def tick(step: str | None = None) -> Tick:
    """Lets a step's clock run. With no step, it only says whether the notes have changed."""
    time = None
    with open_paper().session() as session:
        if step:
            with suppress(NotFoundError):  # It was deleted, as the version will tell the tab.
                if not session.step or session.step.id != step:
                    session.go_to(step)
                session.tick()
                time = _time(session, session.step)
        return Tick(notes_version(session), time)


@routes.post("answer")
def answer(step: str, question: str, text: str) -> State:
    with open_paper().session(step) as session:
        # A question that has since been deleted is known by no name, so the text goes to the step.
        session.answer(text, AskedQuestion(question, "", ""))
        return _state(session, session.step)


@routes.post("finish")
def finish(step: str, decision: str | None = None) -> State:
    with open_paper().session(step) as session:
        if decision:
            session.decide(decision)
        else:
            session.finish()
        return _state(session, session.step)


@routes.post("mark")
def mark(term: str, step: str | None = None) -> None:
    if not one_line(term):
        raise UsageError("There is no term to mark. Select or type one.")
    with open_paper().session(step) as session:
        _be_somewhere(session)
        session.mark(one_line(term))


def _be_somewhere(session: ReadingSession) -> None:
    """A term is marked at a step, also once all are done."""
    if not session.step and (steps := list_steps(session)):
        session.go_to(steps[-1].id)


def _state(session: ReadingSession, step: CurrentStep | None) -> State:
    return State(
        version=notes_version(session),
        notes=session.notes,
        steps=list_steps(session),
        spent={name: session.time.of_pass(name) for name in PASSES},
        highlights=session.highlights,
        corrections=open_paper().cards.outline.corrections,
        step=_described(session, step) if step else None,
        time=_time(session, step),
    )


def _time(session: ReadingSession, step: CurrentStep | None) -> Spent | None:
    if not step:
        return None
    return Spent(session.time.of_step(step.id), session.time.of_pass(step.pass_name))


def _described(session: ReadingSession, step: CurrentStep) -> Step:
    passages = passages_of_step(desk().library, session, open_paper().cards.content)
    return Step(
        id=step.id,
        pass_name=step.pass_name,
        done=step.done,
        seconds=step.seconds,
        budget=ShownBudget(str(step.budget), step.budget.most * 60),
        title=step.text.title,
        page=step.text.page,
        lines=_lines(step, has_places=any(passage.areas for passage in passages)),
        glossary=step.glossary,
        questions=[ShownQuestion(q.id, q.text, q.answer_lines) for q in step.questions],
        decides=step.asks_decision,
        places=[passage.areas for passage in passages if passage.areas],
        equation=passages[0].target if step.walk and passages else None,
    )


def _lines(step: CurrentStep, has_places: bool) -> list[StepLine]:
    """The notes' lines, without those that the page or the walk shows better."""
    lines = [line for line in step.text.lines if line.text]
    if step.walk:
        return [one for one in lines if one.kind == "text" and not one.text.startswith(_IN_WALK)]
    if step.id == ABSTRACT and has_places:
        rest = (one for one in lines if one.kind != "quote" and not one.text.endswith(":"))
        return [*_WELCOME, *rest]
    return lines
