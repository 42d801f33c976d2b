"""What a front end with room for more than one step shows around a reading session."""

from itertools import islice
from typing import NamedTuple

from paperread.actions.study.code.reproduction import TASK_PREFIX, open_reproduction
from paperread.actions.study.notes.plan import plan_paper
from paperread.actions.study.notes.session import AskedQuestion, CurrentStep, ReadingSession
from paperread.actions.study.understanding.structure import no_pdf
from paperread.library.store import Library
from paperread.model.content import Content, Passage
from paperread.model.notation import skeleton
from paperread.model.tex import plain
from paperread.notes import terms
from paperread.notes.display import title_of
from paperread.notes.markdown import slug
from paperread.notes.progress import DECISION, DECISIONS

ABSTRACT = "survey.abstract"


class ListedStep(NamedTuple):
    id: str
    pass_name: str
    title: str
    done: bool


class TimeTaken(NamedTuple):
    """How the time spent stands to the time set aside."""

    on_step: float  # seconds
    on_pass: float
    is_step_over: bool
    is_pass_over: bool

    @property
    def remark(self) -> str:
        if self.is_pass_over:
            return "This pass is over its budget. That is fine: skim the rest, or go on later."
        if self.is_step_over:
            return "Over time for this step. Mark what is unclear, and keep moving."
        return ""


def pace_of(session: ReadingSession, step: CurrentStep) -> TimeTaken:
    on_step, on_pass = session.time.of_step(step.id), session.time.of_pass(step.pass_name)
    is_step_over = bool(step.seconds and on_step > step.seconds)
    return TimeTaken(on_step, on_pass, is_step_over, on_pass > step.budget.most * 60)


def open_session(library: Library, paper_id: str) -> ReadingSession:
    """Notes that were planned without the PDF get the paper's own steps, once it is there."""
    session = ReadingSession(library, paper_id)
    if session.folder.has_pdf and session.document.find(f"notice.{slug(no_pdf(session.paper))}"):
        plan_paper(library, session.paper, refresh=True)
        return ReadingSession(library, paper_id)
    return session


def go_to_wanted(
    session: ReadingSession, step_id: str | None, pass_name: str | None, after: str | None
) -> CurrentStep | None:
    """The step that is named, or else the first that is not done: in this pass, after that step.

    A pass that is asked for by name can be gone through again.
    """
    steps = session.document.steps
    start = next((at + 1 for at, step in enumerate(steps) if step.id == after), 0)
    among = [step for step in steps[start:] if pass_name in (None, step.pass_name)]
    named = [step for step in steps if step.id == step_id]
    choices = named or [step for step in among if not step.done] or (among if pass_name else [])
    if not choices:
        return None
    session.go_to(choices[0].id)
    return session.step


def choices_of(question: AskedQuestion) -> dict[str, str]:
    """What `decide` takes for it, each with its words. Empty for one that is answered freely."""
    return DECISIONS if question.id == DECISION else {}


def has_code(step: CurrentStep) -> bool:
    """Whether the reader writes or checks code at this step."""
    return step.pass_name == "reproduce" and not step.id.startswith((terms.PREFIX, terms.OVERVIEW))


def is_saved(session: ReadingSession, step_id: str, question_id: str, text: str) -> bool:
    """Whether these whole lines stand under the question, or under the step if it is not there."""
    questions = step.questions if (step := session.document.step(step_id)) else []
    named = [question for question in questions if question.block.id == question_id]
    return any(_whole_lines(text) in _whole_lines(one.answer) for one in named or questions)


def _whole_lines(text: str) -> str:
    return "".join(f"\n{line.strip()}\n" for line in text.splitlines() if line.strip())


def list_steps(session: ReadingSession) -> list[ListedStep]:
    steps = session.document.steps
    return [ListedStep(step.id, step.pass_name, title_of(step), step.done) for step in steps]


def notes_version(session: ReadingSession) -> str:
    """It changes with the notes."""
    return str(hash(tuple(session.document.lines)))


def passages_of_step(library: Library, session: ReadingSession, content: Content) -> list[Passage]:
    """As the step has them, with the title for the abstract, and their equations for code."""
    step = session.step
    if step and step.id == ABSTRACT and step.passages:
        title = skeleton(plain(session.paper.title))
        front = (p for p in content.passages if p.kind == "front" and skeleton(p.text) == title)
        return [*islice(front, 1), *step.passages]
    if not step or not step.id.startswith(TASK_PREFIX):
        return step.passages if step else []
    tasks = open_reproduction(library, session.paper.id, None).steps()
    numbers = [n for task in tasks if TASK_PREFIX + task.name == step.id for n in task.equations]
    return [p for p in content.passages if p.kind == "equation" and p.marker in numbers]
