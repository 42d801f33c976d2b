"""What a front end with room for more than one step shows around a reading session."""

from itertools import islice
from typing import NamedTuple

from paperread.actions.study.reproduction import TASK_PREFIX, open_reproduction
from paperread.actions.study.session import ReadingSession
from paperread.library.store import Library
from paperread.model.content import Content, Passage
from paperread.model.notation import skeleton
from paperread.model.tex import plain
from paperread.notes.display import title_of

ABSTRACT = "survey.abstract"


class ListedStep(NamedTuple):
    id: str
    pass_name: str
    title: str
    done: bool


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
