"""The paper's side of the page: its pictures, its words, its cards and its equations."""

import hashlib
from dataclasses import replace
from typing import Any

from flask import Blueprint, Response, request

from paperread import maths
from paperread.actions.study.cards import Card
from paperread.actions.study.correct import choices_for, correct, forget, said_of
from paperread.actions.study.pages import LARGEST_TILE
from paperread.model.corrections import kind_words
from paperread.model.sheets import Tile
from paperread.model.tex import plain, to_unicode
from paperread.model.text import shorten
from paperread.model.walk import Walk, WalkSymbol
from paperread.web.mathml import MathNode, typeset, typeset_if_possible
from paperread.web.messages import asked, desk, open_paper, reply, sent, sent_if_any

routes = Blueprint("paper", __name__)
_LONGEST_TERM = 100


@routes.get("/paper")
def about() -> Response:
    opened = open_paper()
    paper = opened.folder.paper
    return reply(
        {
            "title": plain(paper.title),
            "byline": paper.byline,
            "year": paper.year,
            "sheets": opened.pages.sheets,
            "problem": opened.pages.problem,
            "fetchable": not opened.folder.held_pdf and bool(paper.arxiv_id or paper.doi),
            "tile": LARGEST_TILE,
            "version": _digest(opened.version),
            "home": _digest(str(opened.folder.path)),  # tells apart two libraries' unsaved text
        }
    )


@routes.get("/tile")
def tile() -> Response:
    """The address holds the paper's version, so the picture can be kept."""
    box = (asked(name, int) for name in ("x", "y", "width", "height"))
    png = open_paper().pages.draw(Tile(asked("page", int), _turn(), asked("scale", float), *box))
    return Response(png, mimetype="image/png", headers={"Cache-Control": "private, max-age=3600"})


@routes.get("/words")
def words() -> Response:
    return reply(open_paper().pages.words(asked("page", int), _turn()))


@routes.get("/texts")
def texts() -> Response:
    return reply(open_paper().pages.texts())


@routes.get("/analysis")
def analysis() -> Response:
    cards = open_paper().cards
    return reply({"frames": cards.content.frames, "warnings": cards.outline.warnings})


@routes.get("/spots")
def spots() -> Response:
    cards, page = open_paper().cards, asked("page", int)
    return reply({"spots": cards.spots(page), "terms": cards.terms(page)})


@routes.get("/card")
def card() -> Response:
    cards = open_paper().cards
    found = cards.card(asked("spot", int))
    said = said_of(cards.outline, found.latex) if found.kind == "symbol" and found.latex else None
    if said and said.means:
        found = replace(found, meaning=None)
    return reply(_shown(found) | {"yours": said.words if said else None})


@routes.get("/term")
def term() -> Response:
    return reply(_shown(open_paper().cards.look_up(shorten(asked("term", str), _LONGEST_TERM))))


@routes.get("/symbol")
def symbol() -> Response:
    """What the reader may say of it."""
    cards, index = open_paper().cards, request.args.get("equation", type=int)
    equation = None if index is None else cards.equation(index).equation
    return reply(
        vars(choice) | {"maths": typeset(choice.latex), "label": to_unicode(choice.latex)}
        for choice in choices_for(cards.outline, asked("latex", str), equation)
    )


@routes.post("/correct")
def correct_symbol() -> Response:
    opened, kind, means = open_paper(), sent_if_any("kind", str), sent_if_any("means", str)
    correct(desk().library, [sent("latex", str)], opened.folder.paper.id, kind, means)
    opened.look_at_notes_again()
    return reply(opened.cards.outline.corrections)


@routes.post("/uncorrect")
def forget_correction() -> Response:
    opened = open_paper()
    forget(desk().library, opened.folder.paper, sent("latex", str))
    opened.look_at_notes_again()
    return reply(opened.cards.outline.corrections)


@routes.post("/walk")
def walk() -> Response:
    """With `answer`, it also says whether that answers the walk's question."""
    cards, index = open_paper().cards, sent("equation", int)
    own = cards.equation(index)
    found = maths.walk_of(
        cards.outline, index, sent_if_any("lets", dict), sent_if_any("part", int) or 1
    )
    answer = sent_if_any("answer", str)
    is_answered = bool(answer and found.question and maths.is_right(found.question, answer))
    return reply(
        _typeset(found, own) | {"title": own.title, "place": own.place, "right": is_answered}
    )


def _typeset(walk: Walk, own: Card) -> dict[str, Any]:
    names = [symbol.latex for symbol in walk.symbols]

    def each(parts: Any) -> list[dict[str, Any]]:
        return [vars(part) | {"maths": typeset(part.latex, names)} for part in parts]

    return vars(walk) | {
        "maths": _formula(own, names),
        "symbols": [
            shown | {"label": to_unicode(one.latex), "your_kind": _your_kind(one)}
            for one, shown in zip(walk.symbols, each(walk.symbols), strict=True)
        ],
        "inputs": each(walk.inputs),
        "steps": each(walk.steps),
    }


def _your_kind(symbol: WalkSymbol) -> str | None:
    return kind_words(symbol.kind) if symbol.kind and symbol.evidence == "reader" else None


def _shown(card: Card) -> dict[str, Any]:
    return vars(card) | {"maths": _formula(card, [])}


def _formula(card: Card, symbols: list[str]) -> MathNode | None:
    """An equation that cannot be typeset looks better as printed than in Unicode."""
    is_equation = card.kind == "equation"
    convert = typeset_if_possible if is_equation and card.picture else typeset
    return convert(card.latex, symbols, is_equation) if card.latex else None


def _turn() -> int | None:
    return asked("turn", int) % 4 if "turn" in request.args else None


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode("utf-8", "replace")).hexdigest()[:12]
