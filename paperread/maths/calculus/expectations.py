"""Makes an exact expectation of one over a usual distribution of a single number."""

from paperread.maths.calculus.dependence import hidden_in
from paperread.maths.formula import ReadFormula
from paperread.maths.notation.conventions import is_usually
from paperread.maths.notation.distributions import law_of, refuse_unclear_spread
from paperread.maths.notation.names import atoms_of
from paperread.maths.syntax.tree import Calculus, Node, Reduction, Variable
from paperread.maths.tex.atoms import Atoms, every_atom


def exact(formula: ReadFormula, node: Reduction) -> Node:
    """The node itself, where a batch must stand for the distribution."""
    ledger, body = formula.ledger, node.args[0]
    drawn = node.binder.among or _drawn_in_text(formula, body)
    if node.name != "mean" or len(drawn) < 3 or not drawn[1].is_sign("∼"):
        return node
    name, law = drawn[0], law_of(ledger, drawn[2:], is_drawn_from=True)
    if not law or ledger.is_given(name) or hidden_in(ledger, body, name, is_dummy=True):
        return node
    kind = ledger.kind((name,))
    is_joint = any(is_usually(atom, "identity", "covariance") for atom in every_atom(drawn[3:]))
    if is_joint or (kind and kind.kind in ("vector", "matrix", "array")):
        return node
    refuse_unclear_spread(ledger, law)
    args = (body, Variable((name,)), *map(formula.parse, law.parameters))
    return Calculus(node.atoms, args, f"{law.name}_mean")


def _drawn_in_text(formula: ReadFormula, body: Node) -> Atoms:
    """The one x ∼ p beside the formula, if it is about a name of the body."""
    beside = map(atoms_of, formula.ledger.context.nearby)
    draws = [atoms for atoms in beside if any(atom.is_sign("∼") for atom in atoms)]
    names = {node.key for node in body.walk() if isinstance(node, Variable)}
    if len(draws) != 1 or (drawn := draws[0][0].key) not in names:
        return ()
    # Beside a random X, a small letter is a constant.
    are_constant = all(drawn.isupper() and name.islower() for name in names - {drawn})
    return draws[0] if are_constant else ()
