"""Makes the cards of a review from the reader's notes."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from paperread import maths
from paperread.actions.results import Fields, Result
from paperread.actions.study.understanding.structure import outline_of
from paperread.library.store import Library
from paperread.model.paper import Paper
from paperread.model.remarks import MAIN_QUESTIONS
from paperread.model.tex import to_unicode
from paperread.model.walk import Marking, Walk
from paperread.notes.document import Document, Step
from paperread.notes.inline import without_markup
from paperread.notes.markdown import inline_maths
from paperread.notes.own_words import own_remarks
from paperread.notes.schedule import schedule
from paperread.notes.terms import explanations_under

CardKind = Literal["question", "term", "equation"]


@dataclass(frozen=True)
class ReviewCard(Result):
    """Its two sides are text as a reader types it, with maths between dollars."""

    paper: Paper
    name: str  # in the notes
    kind: CardKind
    front: str
    back: str
    walk: Walk | None = None

    @property
    def id(self) -> str:
        """By the paper's id, which never changes."""
        return f"{self.paper.id}#{self.name}"

    @property
    def back_lines(self) -> list[str]:
        return self.back.split("\n")

    def mark(self, text: str) -> Marking | None:
        """None if only the reader can judge."""
        return maths.mark(self.walk.question, text) if self.walk and self.walk.question else None

    def fields(self) -> Fields:
        sides = {"kind": self.kind, "front": self.front, "back": self.back}
        return {"id": self.id, "paper": self.paper.id, "title": self.paper.title} | sides


def plain_lines(front: str) -> list[str]:
    """Give a card's front with its maths in Unicode."""
    return without_markup(front).split("\n")


def cards_of(library: Library, paper: Paper, document: Document) -> Iterator[ReviewCard]:
    """Those on equations come last, since they need the paper as well as its notes."""
    for remark in own_remarks(document, set()):
        if remark.id in MAIN_QUESTIONS:
            yield ReviewCard(paper, remark.id, "question", remark.question, remark.text)
        elif remark.kind == "term" and (step := document.step(remark.id)):
            front = f"What does “{remark.question}” mean?"
            if back := remark.text or "\n".join(explanations_under(step)):
                yield ReviewCard(paper, remark.id, "term", front, back)
    yield from _equation_cards(library, paper, document)


def _equation_cards(library: Library, paper: Paper, document: Document) -> Iterator[ReviewCard]:
    done = {step.id for step in document.steps if _is_done_equation(step)}
    if not done:  # and the paper need not be read
        return
    outline = outline_of(library, paper)
    for item in (item for part in schedule(outline, 1) for item in (*part.items, *part.listed)):
        name = f"read.{item.anchor}"
        if name in done and (walk := maths.walk_of(outline, item.index)).question and walk.latex:
            given = [f"{to_unicode(one.latex)} = {one.value}" for one in walk.inputs]
            remark = outline.equations[item.index].remark
            front = [f"{item.title}: {inline_maths(walk.latex)} {remark}".rstrip(), *given]
            front.append(walk.question.text)
            back = walk.question.working
            yield ReviewCard(paper, name, "equation", "\n".join(front), back, walk)


def _is_done_equation(step: Step) -> bool:
    return step.done and step.id.startswith("read.equation-")
