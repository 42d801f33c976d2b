"""The day's review."""

from typing import NamedTuple

from paperread.actions.study.notes.formulas import split_at_formulas
from paperread.actions.study.recall.review import RATINGS, due_cards, mark_answer, rate
from paperread.actions.study.recall.review_cards import ReviewCard
from paperread.model.tex import plain
from paperread.model.walk import Marking
from paperread.web.mathml import Pieces, typeset, typeset_pieces
from paperread.web.messages import open_papers
from paperread.web.routes import Routes
from paperread.web.walks import ShownArray, shown_array

routes = Routes()


class DueCard(NamedTuple):
    id: str
    paper: str
    title: str
    front: list[Pieces]
    inputs: list[ShownArray]
    question: Pieces  # on those inputs, if there is one whose answer can be marked
    back: list[str]


class Due(NamedTuple):
    cards: list[DueCard]
    ratings: tuple[str, ...]
    waiting: int
    total: int
    next_day: str | None


@routes.get("review")
def review() -> Due:
    due = due_cards(open_papers().library)
    next_day = due.next_day.isoformat() if due.next_day else None
    return Due([_card(card) for card in due.cards], RATINGS, due.waiting, due.total, next_day)


@routes.post("review/try")
def try_answer(card: str, answer: str) -> Marking | None:
    """None if only the reader can judge."""
    return mark_answer(open_papers().library, card, answer)


@routes.post("review/rate")
def rate_card(card: str, rating: str) -> bool:
    """Whether it comes once more."""
    return rate(open_papers().library, card, rating)


def _card(card: ReviewCard) -> DueCard:
    lines, walk = card.front.splitlines(), card.walk
    # The lines after an equation's own are its inputs and its question, which the walk has too.
    front = [typeset_pieces(split_at_formulas(line)) for line in (lines[:1] if walk else lines)]
    question: Pieces = []
    if walk and walk.question:
        before, after = walk.question.around
        question = [before, typeset(walk.steps[walk.question.step].latex), after]
    return DueCard(
        id=card.id,
        paper=card.paper.id,
        title=plain(card.paper.title),
        front=front,
        inputs=[shown_array(given, []) for given in walk.inputs] if walk else [],
        question=question,
        back=card.back_lines,
    )
