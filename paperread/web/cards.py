"""The cards that open over the paper, and what a reader says of a symbol on them."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from paperread.actions.study.notes.formulas import quoted_pieces
from paperread.actions.study.understanding.card import Card
from paperread.actions.study.understanding.correct import (
    KindChoice,
    choices_for,
    correct,
    forget,
    said_of,
)
from paperread.model.corrections import Correction
from paperread.model.tex import to_unicode
from paperread.model.text import shorten
from paperread.web.mathml import MathNode, Pieces, typeset, typeset_if_possible, typeset_pieces
from paperread.web.messages import open_paper, open_papers
from paperread.web.routes import Routes
from paperread.web.steps import ShownLine

routes = Routes()
_LONGEST_TERM = 100


@dataclass(frozen=True, kw_only=True)
class ShownCard(Card):
    maths: MathNode | None
    typeset_text: Pieces
    typeset_quote: Pieces
    typeset_explanations: list[Pieces]
    guide_lines: list[ShownLine]
    yours: str | None  # what the reader has said of the symbol


@dataclass(frozen=True, kw_only=True)
class ShownChoice(KindChoice):
    maths: MathNode
    label: str


@routes.get("card")
def card(spot: int) -> ShownCard:
    cards = open_paper().cards
    found = cards.card(spot)
    said = said_of(cards.outline, found.latex) if found.kind == "symbol" and found.latex else None
    if said and said.means:
        found = replace(found, meaning=None)
    return _shown(found, said.words if said else None)


@routes.get("term")
def look_up(term: str) -> ShownCard:
    return _shown(open_paper().cards.look_up(shorten(term, _LONGEST_TERM)))


@routes.get("symbol")
def symbol(latex: str, equation: int | None = None) -> list[ShownChoice]:
    """What the reader may say of it."""
    cards = open_paper().cards
    within = None if equation is None else cards.equation(equation).equation
    return [
        ShownChoice(**vars(choice), maths=typeset(choice.latex), label=to_unicode(choice.latex))
        for choice in choices_for(cards.outline, latex, within)
    ]


@routes.post("correct")
def correct_symbol(
    latex: str, kind: str | None = None, means: str | None = None
) -> tuple[Correction, ...]:
    opened = open_paper()
    correct(open_papers().library, [latex], opened.folder.paper.id, kind, means)
    opened.look_at_notes_again()
    return opened.cards.outline.corrections


@routes.post("uncorrect")
def forget_correction(latex: str) -> tuple[Correction, ...]:
    opened = open_paper()
    forget(open_papers().library, opened.folder.paper, latex)
    opened.look_at_notes_again()
    return opened.cards.outline.corrections


def _shown(card: Card, yours: str | None = None) -> ShownCard:
    lines = card.guide.all_lines if card.guide else []
    return ShownCard(
        **vars(card),
        maths=formula_of(card),
        typeset_text=_typeset(card.text or ""),
        typeset_quote=_typeset(card.quote.text if card.quote else ""),
        typeset_explanations=[_typeset(known.meaning) for known in card.explanations],
        guide_lines=[ShownLine(own.kind, _typeset(own.text), 0) for own in lines if own.text],
        yours=yours,
    )


def _typeset(text: str) -> Pieces:
    return typeset_pieces(quoted_pieces(text))


def formula_of(card: Card, symbols: Sequence[str] = ()) -> MathNode | None:
    """The card's LaTeX, typeset. An equation that cannot be looks better as printed."""
    is_equation = card.kind == "equation"
    convert = typeset_if_possible if is_equation and card.picture else typeset
    return convert(card.latex, symbols, is_equation) if card.latex else None
