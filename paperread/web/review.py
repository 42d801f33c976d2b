"""The day's review."""

import re
from typing import NamedTuple

from paperread.actions.study.review import RATINGS, due_cards, mark_answer, rate
from paperread.actions.study.review_cards import ReviewCard, plain_lines
from paperread.model.tex import plain
from paperread.model.walk import Marking
from paperread.web.mathml import MathNode, typeset
from paperread.web.messages import desk
from paperread.web.routes import Routes

routes = Routes()
_ENDING_MATHS = re.compile(r"([^$]*)(?<!\\)\$([^$]+)\$")


class FrontLine(NamedTuple):
    text: str
    maths: MathNode | None


class DueCard(NamedTuple):
    id: str
    paper: str
    title: str
    front: list[FrontLine]
    back: list[str]
    marked: bool  # whether a typed answer can be judged


class Due(NamedTuple):
    cards: list[DueCard]
    ratings: tuple[str, ...]
    waiting: int
    total: int
    next_day: str | None


@routes.get("review")
def review() -> Due:
    due = due_cards(desk().library)
    next_day = due.next_day.isoformat() if due.next_day else None
    return Due([_card(card) for card in due.cards], RATINGS, due.waiting, due.total, next_day)


@routes.post("review/try")
def try_answer(card: str, answer: str) -> Marking | None:
    """None if only the reader can judge."""
    return mark_answer(desk().library, card, answer)


@routes.post("review/rate")
def rate_card(card: str, rating: str) -> bool:
    """Whether it comes once more."""
    return rate(desk().library, card, rating)


def _card(card: ReviewCard) -> DueCard:
    return DueCard(
        id=card.id,
        paper=card.paper.id,
        title=plain(card.paper.title),
        front=[_typeset(line) for line in card.front.splitlines()],
        back=card.back_lines,
        marked=card.walk is not None,
    )


def _typeset(line: str) -> FrontLine:
    """A card's equation ends its line."""
    found = _ENDING_MATHS.fullmatch(line)
    text = " ".join(plain_lines(found[1] if found else line))
    return FrontLine(text, typeset(found[2], block=True) if found else None)
