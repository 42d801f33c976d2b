"""Reads an integral: its limits, its variable and what it adds up."""

from dataclasses import replace
from typing import TYPE_CHECKING

from paperread.maths.limits import CannotRunError
from paperread.maths.notation.conventions import is_usually
from paperread.maths.syntax.binders import end_of_range
from paperread.maths.syntax.tree import Calculus, Node, Variable
from paperread.maths.tex.atoms import Atom, Atoms, sign

if TYPE_CHECKING:
    from paperread.maths.syntax.parser import Parser

_ONE = (Atom("number", "1"),)


def integral(parser: "Parser", atoms: Atoms, start: int) -> tuple[Node, int]:
    """∫ f dx, ∫ dx f and ∫ dx/f, and where it ends."""
    operator = atoms[start]
    low, high = operator.sub, operator.sup
    if len(low) == 1 and low[0] == low[0].bare and is_usually(low[0], "line") and not high:
        low, high = (sign("-"), sign("∞")), (sign("∞"),)
    if not (low and high):
        raise CannotRunError("Its integral does not say from where to where it runs.")
    body, variable, end = _parts(atoms, start + 1)
    settled, parser.settled = parser.settled, parser.settled | {variable.key}
    inner = parser.parse(body or _ONE)
    parser.settled = settled
    args = (inner, Variable((variable,)), end_of_range(parser, low), end_of_range(parser, high))
    return Calculus(atoms[start:end], args, "integral"), end


def awaits_differential(atoms: Atoms) -> bool:
    """Whether an integral in this row is still open, so that a later term belongs to it."""
    closed = sum(_differential_at(atoms, n) for n in range(len(atoms)))
    closed += sum(_is_on_top(atom) for atom in atoms)
    return sum(atom.is_sign("∫") for atom in atoms) > closed


def _parts(atoms: Atoms, first: int) -> tuple[Atoms, Atom, int]:
    """The body, the variable, and the end."""
    if _differential_at(atoms, first):
        return atoms[first + 2 :], atoms[first + 1], len(atoms)
    inner = 0
    for place in range(first, len(atoms)):
        atom = atoms[place]
        inner += atom.is_sign("∫")
        is_closing = _differential_at(atoms, place) or _is_on_top(atom)
        if is_closing and inner:
            inner -= 1
        elif _is_on_top(atom):
            top, bottom = atom.parts
            fraction = replace(atom, parts=(top[:-2] or _ONE, bottom))
            return (*atoms[first:place], fraction, *atoms[place + 1 :]), top[-1], len(atoms)
        elif is_closing:
            body = atoms[first:place]
            return (
                body[:-1] if body and body[-1].is_sign("·") else body,
                atoms[place + 1],
                place + 2,
            )
    raise CannotRunError("Its integral does not say which variable it runs over.")


def _differential_at(atoms: Atoms, place: int) -> bool:
    pair = atoms[place : place + 2]
    is_marked = len(pair) == 2 and is_usually(pair[0].key, "differential")
    is_called = bool(atoms[place + 2 :]) and atoms[place + 2].is_fence(
        "()"
    )  # the dF(x) of a measure
    is_measure = is_called and not atoms[place + 2].spaced and len(atoms[place + 2].inside) == 1
    return is_marked and pair[1].kind == "letter" and not (pair[1].sup or is_measure)


def _is_on_top(atom: Atom) -> bool:
    """As the dx of dx/x is, and that of the derivative dx/dt is not."""
    if (atom.kind, atom.text) != ("command", "frac"):
        return False
    top, bottom = atom.parts
    return _differential_at(top[-2:], 0) and not _differential_at(bottom, 0)
