"""Gathers what a paper says around one of its equations."""

from paperread.maths.context import Context, Gloss
from paperread.model.outline import Outline

_MOST_DISPLAYS = 12


def context_of(outline: Outline, index: int) -> Context:
    equation = outline.equations[index]
    glosses = [
        Gloss(symbol.latex, symbol.meaning, symbol.values[0].number if symbol.values else None)
        for symbol in equation.symbols
    ]
    # A definition nearby brings symbols of its own, as F = W₂σ(W₁x) brings σ.
    own = {symbol.latex for symbol in equation.symbols}
    defining = " ".join(formula for formula in equation.nearby if "=" in formula)
    glosses += [
        Gloss(symbol.latex, symbol.meaning)
        for symbol in outline.symbols
        if symbol.latex not in own and symbol.latex in defining
        if symbol.definition and symbol.definition.section == equation.section
    ]
    others = [n for n, other in enumerate(outline.equations) if n != index and other.latex]
    nearest = sorted(others, key=lambda n: abs(n - index + 0.5))[:_MOST_DISPLAYS]
    displays = tuple(outline.equations[n].latex or "" for n in nearest)
    return Context(tuple(glosses), equation.nearby, displays, outline.corrections)
