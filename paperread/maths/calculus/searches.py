"""Tells a minimum over a few choices from one over a continuum, and makes a search of that."""

import math

from paperread.maths.calculus.dependence import hidden_in
from paperread.maths.limits import OPTIMISATION, CannotRunError
from paperread.maths.notation.conventions import is_usually
from paperread.maths.notation.ledger import Ledger
from paperread.maths.notation.names import reduction_named, stem
from paperread.maths.syntax.binders import ENDLESS
from paperread.maths.syntax.tree import Calculus, Call, Node, Number, Reduction, Variable, WholeTerm
from paperread.maths.tex.atoms import Atom, every_atom, mentions, shown

_SEARCHES = {"argmin": "minimiser", "argmax": "maximiser", "min": "least", "max": "greatest"}
_ENDS = {None: (-math.inf, math.inf), "positive": (0, math.inf), "unit": (0, 1)}
_CONSTRAINED = "subject to|constrain|simplex|such that|integer|whole number|orthonormal|orthogonal"


def searched(ledger: Ledger, node: Reduction) -> Node:
    """The node itself, unless it is an extreme over a continuum."""
    if node.name == "several_arg":
        raise CannotRunError(OPTIMISATION)
    if node.name not in _SEARCHES or not _is_over_a_continuum(ledger, node):
        return node
    binder, body = node.binder, node.args[0]
    is_nested = any(isinstance(n, Calculus) and n.name in _SEARCHES.values() for n in body.walk())
    if len(binder.names) != 1 or binder.condition or is_nested or ledger.text_says(_CONSTRAINED):
        raise CannotRunError(OPTIMISATION)
    name = binder.names[0]
    if hidden_in(ledger, body, name, is_dummy=binder.is_interval):
        raise CannotRunError(OPTIMISATION)
    ends = (binder.low, binder.high) if binder.is_interval else _stated_ends(ledger, node, name)
    note = f"{shown((name,))} is found by a search, to six decimals."
    args = (body, Variable((name,)), *filter(None, ends))
    return Calculus(node.atoms, args, _SEARCHES[node.name], note)


def _stated_ends(ledger: Ledger, node: Reduction, name: Atom) -> tuple[Node, ...]:
    among, stated = node.binder.among, ledger.declaration((name,)).range
    is_free = not among or (len(among) == 1 and is_usually(among[0], "line") and not among[0].sub)
    if not is_free or node.binder.low or stated not in _ENDS or name.sub:
        raise CannotRunError(OPTIMISATION)
    return tuple(Number((), (), end) for end in _ENDS[stated])


def _is_over_a_continuum(ledger: Ledger, node: Reduction) -> bool:
    binder, body = node.binder, node.args[0]
    if binder.is_interval:
        return True
    if binder.low and not (binder.high and binder.high.key == ENDLESS):
        return False
    if binder.among and "space" in ledger.description(binder.among).head.split():
        return not ledger.text_says("action|label|finite|discrete")
    for name in binder.names:
        is_value = any(isinstance(n, Variable) and n.key == name.key for n in _outside_terms(body))
        if not ledger.told((name,)) and (name.font == "bold" or ledger.sizes((name,))):
            return True
        inner = (atom for atom in every_atom(body.atoms) if not reduction_named(atom))
        is_lowered = any(mentions(atom.sub, {name.key}) for atom in inner)
        if ledger.told((name,)) == "index" or (
            is_lowered and not is_usually(name, "parameters", "distribution")
        ):
            continue
        is_listed = binder.among and not any(atom.font == "blackboard" for atom in binder.among)
        is_few = is_listed or not (is_value or binder.low)
        is_few = is_few and not (is_value and node.name.startswith("arg"))  # which is no position
        is_used = any(stem(atom).key == name.key for atom in every_atom(body.atoms))
        if not (is_few and is_usually(name.key, "choice") and is_used):
            return True
        ledger.guess(name, f"{shown((name,))} is taken to be one of a few choices.")
    return not binder.names


def _outside_terms(node: Node) -> list[Node]:
    inner = () if isinstance(node, Call | WholeTerm) else node.args
    return [node, *(found for arg in inner for found in _outside_terms(arg))]
