"""What stays after the reading: the day's review, and papers side by side."""

import re
from typing import Any

from flask import Blueprint, Response, request

from paperread.actions.discover.compare import ReportedNumber, compare
from paperread.actions.discover.comparison_sheets import CAUTION, aspects, place_of
from paperread.actions.study.review import RATINGS, due_cards, rate
from paperread.actions.study.review_cards import ReviewCard, plain_lines
from paperread.model.selection import Selection
from paperread.model.tex import plain
from paperread.web.mathml import MathNode, typeset
from paperread.web.messages import desk, reply, sent

routes = Blueprint("recall", __name__)
_ENDING_MATHS = re.compile(r"([^$]*)(?<!\\)\$([^$]+)\$")


@routes.get("/review")
def review() -> Response:
    due = due_cards(desk().library)
    next_day = due.next_day and due.next_day.isoformat()
    counts = {"waiting": due.waiting, "total": due.total, "next_day": next_day}
    return reply({"cards": map(_card, due.cards), "ratings": RATINGS} | counts)


@routes.post("/review/try")
def try_answer() -> Response:
    """Null if only the reader can judge."""
    cards = (card for card in due_cards(desk().library).cards if card.id == sent("card", str))
    card = next(cards, None)
    return reply(card and card.is_answered_by(sent("answer", str)))


@routes.post("/review/rate")
def rate_card() -> Response:
    rate(desk().library, sent("card", str), sent("rating", str))
    return reply(None)


def _card(card: ReviewCard) -> dict[str, Any]:
    return {
        "id": card.id,
        "paper": card.paper.id,
        "title": plain(card.paper.title),
        "front": [_typeset(line) for line in card.front.splitlines()],
        "back": plain_lines(card.back),
        "marked": card.walk is not None,
    }


def _typeset(line: str) -> dict[str, str | MathNode | None]:
    """A card's equation ends its line."""
    found = _ENDING_MATHS.fullmatch(line)
    text = " ".join(plain_lines(found[1] if found else line))
    return {"text": text, "maths": typeset(found[2], block=True) if found else None}


@routes.get("/compare")
def compare_papers() -> Response:
    comparison = compare(desk().library, request.args.getlist("with"), Selection())
    rows = {
        name: [["".join(line) for line in entry] for entry in entries]
        for name, entries in aspects(comparison).items()
    }
    groups = [
        {"title": group.title, "shared": group.is_shared, "numbers": map(_number, group.numbers)}
        for group in comparison.results
    ]
    papers = [{"id": one.paper.id, "key": one.paper.key} for one in comparison.papers]
    return reply({"papers": papers, "aspects": rows, "results": groups, "caution": CAUTION})


def _number(number: ReportedNumber) -> dict[str, Any]:
    paper, cell = number.paper, number.cell
    said = {"method": cell.method, "setting": cell.setting, "value": cell.value}
    where = {"place": place_of(number), "page": number.page, "area": number.area}
    return {"paper": paper.id, "key": paper.key} | said | where
