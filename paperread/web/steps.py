"""The reading session's side of the page. Each request names its step, so tabs stay apart."""

from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from paperread.actions.study.notes.formulas import (
    LineWithFormulas,
    lines_with_formulas,
    split_at_formulas,
)
from paperread.actions.study.notes.overview import (
    ABSTRACT,
    ListedStep,
    choices_of,
    go_to_wanted,
    has_code,
    is_saved,
    list_steps,
    notes_version,
    pace_of,
    passages_of_step,
)
from paperread.actions.study.notes.plan import plan
from paperread.actions.study.notes.session import AskedQuestion, CurrentStep, ReadingSession
from paperread.errors import NotFoundError, UsageError
from paperread.model.budgets import PASSES, clock_face, duration
from paperread.model.content import Area
from paperread.model.corrections import Correction
from paperread.model.explanation import Explanation
from paperread.model.highlight import Highlight
from paperread.model.text import one_line
from paperread.web.mathml import Pieces, typeset_pieces
from paperread.web.messages import open_paper, open_papers
from paperread.web.routes import Routes

routes = Routes()
_IN_WALK = ("origin", "spoken", "symbols")
_WELCOME = (
    "Read what stands out on the page, and leave the rest for now.",
    "Point at anything that is dotted or tinted to see what it stands for.",
)


class Clock(NamedTuple):
    spent: str  # on the step
    allowed: str | None
    share: float  # of what is allowed
    is_over: bool
    of_pass: str
    remark: str


class UnsavedAnswer(NamedTuple):
    """An answer that a browser has kept."""

    step: str
    question: str
    text: str


class ShownLine(NamedTuple):
    kind: str  # as a StepLine's
    pieces: Pieces
    depth: int


class ShownQuestion(NamedTuple):
    id: str
    pieces: Pieces
    answer: list[str]
    choices: dict[str, str]  # of a decision, each with its words


class ShownStep(NamedTuple):
    id: str
    pass_name: str
    done: bool
    title: str
    page: int | None
    lines: list[ShownLine]
    glossary: list[Explanation]
    questions: list[ShownQuestion]
    decides: bool
    places: list[tuple[Area, ...]]
    equation: int | None
    has_code: bool
    task: str | None  # the function that it is about


class State(NamedTuple):
    version: str  # of the notes
    notes: Path
    steps: list[ListedStep]
    spent: dict[str, str]  # on each pass
    highlights: list[Highlight]
    corrections: tuple[Correction, ...]
    typed: list[str | None]  # for each equation, the reader's LaTeX
    step: ShownStep | None
    clock: Clock | None


class Tick(NamedTuple):
    version: str  # of the notes
    clock: Clock | None


@routes.get("step")
def show_step(
    step: str | None = None, pass_name: str | None = None, after: str | None = None
) -> State:
    with open_paper().session() as session:
        return _state(session, go_to_wanted(session, step, pass_name, after))


@routes.post("tick")
def tick(step: str | None = None) -> Tick:
    """Lets a step's clock run. With no step, it only says whether the notes have changed."""
    with open_paper().session() as session:
        if step:
            with suppress(NotFoundError):  # It was deleted, as the version will tell the tab.
                if not session.step or session.step.id != step:
                    session.go_to(step)
                session.tick()
        here = session.step if session.step and session.step.id == step else None
        return Tick(notes_version(session), _clock(session, here) if here else None)


@routes.post("answer")
def answer(step: str, question: str, text: str, may_be_saved: bool = False) -> State:
    """Text `may_be_saved` if another tab has had it, or the reply to its saving never came."""
    with open_paper().session(step) as session:
        if not (may_be_saved and is_saved(session, step, question, text)):
            # A question that has since been deleted has no name, so the text goes to the step.
            session.answer(text, AskedQuestion(question, "", ""))
        return _state(session, session.step)


@routes.post("saved")
def saved(drafts: list[UnsavedAnswer]) -> list[UnsavedAnswer]:
    """Those that the notes hold already."""
    with open_paper().session() as session:
        return [draft for draft in drafts if is_saved(session, *draft)]


@routes.post("untick")
def untick(step: str) -> State:
    with open_paper().session(step) as session:
        session.untick()
        return _state(session, session.step)


@routes.post("plan")
def complete_plan() -> None:
    """Adds to the notes the steps that they lack."""
    plan(open_papers().library, open_paper().folder.paper.id, refresh=True)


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
    outline = open_paper().cards.outline
    return State(
        version=notes_version(session),
        notes=session.notes,
        steps=list_steps(session),
        spent={name: duration(session.time.of_pass(name)) for name in PASSES},
        highlights=session.highlights,
        corrections=outline.corrections,
        typed=[e.latex if e.latex_origin == "reader" else None for e in outline.equations],
        step=_described(session, step) if step else None,
        clock=_clock(session, step) if step else None,
    )


def _clock(session: ReadingSession, step: CurrentStep) -> Clock:
    pace = pace_of(session, step)
    return Clock(
        spent=clock_face(pace.on_step),
        allowed=clock_face(step.seconds) if step.seconds else None,
        share=pace.on_step / step.seconds if step.seconds else 0,
        is_over=pace.is_step_over,
        of_pass=f"This pass: {clock_face(pace.on_pass)} of {step.budget}",
        remark=pace.remark,
    )


def _described(session: ReadingSession, step: CurrentStep) -> ShownStep:
    content = open_paper().cards.content
    passages = passages_of_step(open_papers().library, session, content)
    lines = lines_with_formulas(session, step)
    return ShownStep(
        id=step.id,
        pass_name=step.pass_name,
        done=step.done,
        title=step.text.title,
        page=step.text.page,
        lines=_lines(lines, step, has_places=any(passage.areas for passage in passages)),
        glossary=step.glossary,
        questions=[_question(question) for question in step.questions],
        decides=step.asks_decision,
        places=[passage.areas for passage in passages if passage.areas],
        equation=passages[0].target if step.walk and passages else None,
        has_code=has_code(step),
        task=step.task,
    )


def _question(question: AskedQuestion) -> ShownQuestion:
    pieces = typeset_pieces(split_at_formulas(question.text))
    return ShownQuestion(question.id, pieces, question.answer_lines, choices_of(question))


def _lines(lines: list[LineWithFormulas], step: CurrentStep, has_places: bool) -> list[ShownLine]:
    """The notes' lines, without those that the page or the walk shows better."""
    welcome = []
    if step.walk:
        lines = [one for one in lines if one.line.kind == "text" and one.line.role not in _IN_WALK]
    elif step.id == ABSTRACT and has_places:
        lines = [one for one in lines if one.line.role != "abstract"]
        welcome = [ShownLine("text", [words], 0) for words in _WELCOME]
    return welcome + [
        ShownLine(line.kind, typeset_pieces(pieces), line.depth)
        for line, pieces in lines
        if line.text and line.kind != "picture"
    ]
