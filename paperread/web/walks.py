"""An equation's walk, typeset."""

from dataclasses import dataclass
from typing import Any

from paperread import maths
from paperread.model.content import Area
from paperread.model.corrections import kind_words
from paperread.model.tex import to_unicode
from paperread.model.walk import Walk, WalkInput, WalkStep, WalkSymbol
from paperread.web.cards import formula_of
from paperread.web.mathml import MathNode, typeset
from paperread.web.messages import open_paper
from paperread.web.routes import Routes

routes = Routes()


@dataclass(frozen=True, kw_only=True)
class ShownSymbol(WalkSymbol):
    maths: MathNode
    label: str
    your_kind: str | None


@dataclass(frozen=True, kw_only=True)
class ShownInput(WalkInput):
    maths: MathNode


@dataclass(frozen=True, kw_only=True)
class ShownStep(WalkStep):
    maths: MathNode


@dataclass(frozen=True, kw_only=True)
class ShownWalk(Walk):
    title: str
    place: Area | None
    maths: MathNode | None
    symbols: tuple[ShownSymbol, ...]
    inputs: tuple[ShownInput, ...]
    steps: tuple[ShownStep, ...]
    right: bool


@routes.post("walk")
def walk(
    equation: int, lets: dict[str, Any] | None = None, part: int = 1, answer: str = ""
) -> ShownWalk:
    """With `answer`, it also says whether that answers the walk's question."""
    cards = open_paper().cards
    own, found = cards.equation(equation), maths.walk_of(cards.outline, equation, lets, part)
    names = [symbol.latex for symbol in found.symbols]
    typeset_parts: dict[str, Any] = {
        "symbols": tuple(_symbol(symbol, names) for symbol in found.symbols),
        "inputs": tuple(ShownInput(**vars(i), maths=typeset(i.latex, names)) for i in found.inputs),
        "steps": tuple(ShownStep(**vars(s), maths=typeset(s.latex, names)) for s in found.steps),
    }
    return ShownWalk(
        **vars(found) | typeset_parts,
        title=own.title,
        place=own.place,
        maths=formula_of(own, names),
        right=bool(answer and found.question and maths.is_right(found.question, answer)),
    )


def _symbol(symbol: WalkSymbol, names: list[str]) -> ShownSymbol:
    return ShownSymbol(
        **vars(symbol),
        maths=typeset(symbol.latex, names),
        label=to_unicode(symbol.latex),
        your_kind=kind_words(symbol.kind) if symbol.kind and symbol.evidence == "reader" else None,
    )
