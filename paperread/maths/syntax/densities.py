"""Reads the density of a usual distribution, and a draw from one."""

from typing import TYPE_CHECKING

from paperread.maths.notation.distributions import law_of, refuse_unclear_spread
from paperread.maths.syntax.tree import Node, Operation, Variable
from paperread.maths.tex.atoms import Atom, Atoms

if TYPE_CHECKING:
    from paperread.maths.syntax.parser import Parser

_NOISE, _QUANTILE = Atom("word", "noise"), Atom("word", "quantile")
_CHANCE_AS_INPUT = {
    _NOISE: "The draw's chance is the input “noise”: a draw with mean 0 and variance 1.",
    _QUANTILE: "The draw's chance is the input “quantile”: an even draw between 0 and 1.",
}


def density(parser: "Parser", atoms: Atoms) -> Node | None:
    """𝒩(x; μ, σ²) or Poisson(k | λ)."""
    if not (law := law_of(parser.ledger, atoms)) or not law.point:
        return None
    refuse_unclear_spread(parser.ledger, law)
    args = tuple(map(parser.parse, (law.point, *law.parameters)))
    return Operation(atoms, args, f"{law.name}_density")


def draw(parser: "Parser", atoms: Atoms) -> Node | None:
    """∼ 𝒩(μ, σ²), with what is random in it as an input, so that it has one value."""
    if not atoms or not atoms[0].is_sign("∼"):
        return None
    if not (law := law_of(parser.ledger, atoms[1:], is_drawn_from=True)):
        return None
    refuse_unclear_spread(parser.ledger, law)
    chance = _NOISE if law.name == "normal" else _QUANTILE
    args = (Variable((chance,)), *map(parser.parse, law.parameters))
    return Operation(atoms, args, f"{law.name}_draw", _CHANCE_AS_INPUT[chance])
