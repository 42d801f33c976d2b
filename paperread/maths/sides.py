"""Picks the sides of a statement that could give it a value, or says why there is none."""

from dataclasses import replace
from itertools import pairwise, takewhile

from paperread.maths.formula import ReadFormula
from paperread.maths.limits import OPTIMISATION, CannotRunError
from paperread.maths.notation import signs
from paperread.maths.notation.conventions import is_usually
from paperread.maths.notation.distributions import law_of
from paperread.maths.notation.ledger import Ledger
from paperread.maths.notation.names import reduction_named
from paperread.maths.notation.refusals import refuse_tensors
from paperread.maths.notation.usage import holds_arguments
from paperread.maths.syntax.tree import (
    Call,
    MatrixLiteral,
    Node,
    Reduction,
    Unreadable,
    Variable,
    WholeTerm,
    is_operation,
    unwrapped,
)
from paperread.maths.tex.atoms import (
    Atom,
    Atoms,
    bracketed,
    every_atom,
    key_of,
    mentions,
    shown,
    sign,
    split_at,
)
from paperread.maths.tex.statements import BOUNDS, EQUALITIES, Statement

_ADDS_UP = "probabilit|normali[sz]|(add|sum)s? (up )?to (one|1)"
_CONTINUOUS = "densit|continuous|integra"
_NOT_AN_EQUALITY = {
    BOUNDS: "It is a bound: it says which side is larger, and gives neither a value.",
    "∈∉⊂⊆⊃⊇": "It says what belongs to a set, and gives no value.",
    "∼": "It says how something is drawn at random, and gives no single value.",
    "∝": "It gives a value only up to a constant factor.",
    "≅": "It says that two structures match, and is not about numbers.",
    ":→↦↔": "It says what maps or leads to what, and gives no value.",
    "⊥": "It says that things are independent or at right angles, and gives no value.",
}
# A left side may hold its name in these, as in -D, log p and ‖x‖.
_SOLVED_FOR = ("negate", "power", "log", "ln", "logit", "cos", "entry")
_MEASURED_BY = ("factorial", "norm", "frobenius_norm", "largest_norm", "bars", "softmax", "det")


def right_sides(formula: ReadFormula, statement: Statement) -> list[Atoms]:
    """The sides that could give a statement's value, or else why there is none."""
    is_sought = not statement.relations and any("such that" in s.lead for s in formula.statements)
    is_sought = is_sought or any(
        map(signs.is_sought, statement.atoms[0 if statement.relations else 1 :])
    )
    if is_sought or any(other.is_constraint for other in formula.statements):
        raise CannotRunError(OPTIMISATION)
    is_quantifier = statement.lead.startswith("for all") and not statement.relations
    if is_quantifier or any(relation in "⇒⟹⇔⟺" for relation in statement.relations):
        raise CannotRunError("It is a statement of logic, and not a calculation.")
    refuse_tensors(formula.ledger, statement)
    if not statement.relations:
        whole = statement.sides[0]
        objective = objective_of(whole)
        return [whole, objective] if objective and formula.ledger.context.has_paper else [whole]
    subject = formula.ledger.kind(statement.sides[0]) if len(statement.sides[0]) == 1 else None
    if subject and subject.kind == "operator" and key_of(statement.sides[1][:1]) != "diag":
        raise CannotRunError("It defines an operator, which acts on something and has no value.")
    if all(_has_differential(side, formula.ledger) for side in statement.sides):
        raise CannotRunError("It relates differentials, such as dt, which are not numbers.")
    if side := _normalised(formula.ledger, statement) or _of_distribution(
        formula.ledger, statement
    ):
        return [side]
    is_search = any(atom.text.startswith("arg") for atom in statement.atoms)
    if is_search and not (statement.is_equality and names_its_result(formula, statement)):
        raise CannotRunError(OPTIMISATION)
    if not statement.is_equality:
        first = statement.relations[0]
        raise CannotRunError(next(why for signs, why in _NOT_AN_EQUALITY.items() if first in signs))
    if statement.sides[0] and not formula.ledger.given and not names_its_result(formula, statement):
        raise CannotRunError(
            "It is an identity or a condition, and does not say how to work out any one quantity."
        )
    equal = next((n for n, r in enumerate(statement.relations) if r not in EQUALITIES), None)
    sides = list(statement.sides[1 : None if equal is None else equal + 1])
    return _of_search(sides) if is_search else sides


def _of_search(sides: list[Atoms]) -> list[Atoms]:
    """What follows x = argmin f may be f. Only a side without the variable is the answer."""
    searches = (atom for side in sides for atom in side if atom.text.startswith("arg"))
    lowered = [[a for a in every_atom(atom.sub) if a.is_name] for atom in searches]
    varied = {names[0].key for names in lowered if names}
    is_solved = varied and sides[1:] and not mentions(sides[-1], varied)
    return [sides[0], sides[-1]] if is_solved else sides[:1]


def objective_of(side: Atoms) -> Atoms:
    """What follows the min, max or “minimize” that opens a side. Else nothing."""
    seeking = list(
        takewhile(
            lambda atom: reduction_named(atom) in ("min", "max") or signs.is_sought(atom), side
        )
    )
    is_constrained = any(part.is_sign("<≤>≥") for atom in seeking for part in atom.sub)
    return side[len(seeking) :] if seeking and not is_constrained else ()


def _normalised(ledger: Ledger, statement: Statement) -> Atoms:
    """The right side of pᵢ ∝ wᵢ over its sum, since chances add up to 1. Else nothing."""
    left, right = statement.sides[0], statement.sides[-1]
    if set(statement.relations) - {"="} != {"∝"} or statement.relations[0] != "∝" or not left:
        return ()
    is_chance = ledger.description(left[:1]).range == "unit" or ledger.text_says(_ADDS_UP)
    if not (is_chance or is_usually(left[0], "probability")) or ledger.text_says(_CONTINUOUS):
        return ()
    is_call = len(left) == 2 and left[1].is_fence("()", "[]")
    outcome = split_at(left[1].inside if is_call else left[0].sub, "∣;")[0]
    outcome = split_at(outcome or left[0].sup, "=")[-1]
    letters = [a for a in every_atom(outcome) if a.kind == "letter" and mentions(right, {a.key})]
    if len(letters) > 1 and len(outcome) == 1 and outcome[0].sub:  # p(xᵢ)
        letters = [letter for letter in letters if letter in outcome[0].sub]
    if len(letters) != 1 or not (len(left) == 1 or is_call):
        return ()
    is_lowered = any(mentions(atom.sub, {letters[0].key}) for atom in every_atom(right))
    if not (is_lowered or is_usually(letters[0].key, "choice")):
        return ()
    ledger.guess(
        sign("∑"),
        f"∝ is taken to mean that it adds up to 1 over a few values of {shown((letters[0],))}.",
    )
    each = (bracketed(right),) if any(atom.is_sign("+-·/") for atom in right) else right
    total = (Atom("sign", "∑", sub=(letters[0],)), *each)
    return (Atom("command", "frac", (right, total)),)


def _of_distribution(ledger: Ledger, statement: Statement) -> Atoms:
    """A draw for z ∼ 𝒩(μ, σ²), and the density at z for p(z) = 𝒩(μ, σ²). Else nothing."""
    left, right = statement.sides[0], statement.sides[-1]
    is_draw = statement.relations[0] == "∼"
    law = law_of(ledger, right, is_draw)
    if not law or not left or not (is_draw or statement.is_equality):
        return ()
    if is_draw:
        names = (atom for part in law.parameters for atom in every_atom(part) if atom.is_name)
        is_fixed = all(is_usually(name, "identity") for name in names)
        return () if is_fixed else (sign("∼"), *right)
    is_chance = len(left) == 2 and left[1].is_fence("()") and is_usually(left[0], "probability")
    point = split_at(left[1].inside, "∣;")[0] if is_chance else ()
    if law.point or len(point) != 1 or not point[0].is_name:
        return ()
    return right[0], replace(right[1], parts=((*point, sign(";"), *right[1].inside),))


def names_its_result(formula: ReadFormula, statement: Statement) -> bool:
    """Whether the left side is one quantity, which the right side then gives."""
    written, left = statement.sides[0], unwrapped(formula.parse(statement.sides[0]))
    right = list(formula.parse(statement.sides[1]).walk())
    if statement.relations[0] in "≔≜" and not any(node.key == left.key for node in right):
        return True
    if isinstance(left, WholeTerm) and left.what in ("derivative", "gradient") and left.args:
        function = left.args[0].atoms[:1]
        is_of_loss = bool(function) and formula.ledger.rank_of_result(function) == 0
        if is_of_loss or (left.what == "gradient" and written[0].sub):  # as backpropagation does
            return all(node.key != left.key for node in right)
        # With a derivative of the same function on the right, it is a differential equation.
        return not any(
            isinstance(n, WholeTerm) and n.args and n.args[0].key == left.args[0].key for n in right
        )
    if isinstance(left, Call) and any(map(_is_worked_on, left.args)):  # f(x + y) = f(x) f(y)
        return not any(isinstance(n, Call) and n.head.key == left.head.key for n in right)
    if is_operation(left, "subtract") and all(
        isinstance(arg, Variable | Call) for arg in left.args
    ):
        # A change, such as x_{t+1} − x_t or f₁(x) − f₀(x), is one quantity.
        later, earlier = left.args
        is_change = later.atoms[0].bare.key == earlier.atoms[0].bare.key
        return is_change and not any(node.key == later.key for node in right)
    is_applied = is_operation(left, "times") and isinstance(left.args[0], Call)
    if is_applied and not mentions(statement.sides[1], {written[0].key}):
        return True  # h(L) f = … says what h(L) does.
    names = split_at(written, ",")
    are_names = all(len(name) == 1 and name[0].is_name for name in names)
    if are_names and (names[1:] or statement.relations[0] == "←"):  # f, i, o = …, or σ² ← …
        return True
    is_column = isinstance(left, MatrixLiteral) and left.columns == 1
    if is_column or is_operation(left, "concat"):  # [q; k] = Wx gives both.
        return all(
            isinstance(arg, Variable) and arg.key not in {n.key for n in right} for arg in left.args
        )
    inner = left
    while is_operation(inner, *_SOLVED_FOR):
        inner = unwrapped(inner.args[0])
    if inner is not left and any(node.key == inner.key for node in right):
        return False
    while is_operation(inner, *_SOLVED_FOR, *_MEASURED_BY):
        inner = unwrapped(inner.args[0])
    if isinstance(inner, Reduction):
        if objective := objective_of(written):  # min V(G) = … says what V is.
            is_named = isinstance(unwrapped(formula.parse(objective)), Variable | Call)
            if not (is_named or formula.ledger.given):
                raise CannotRunError(OPTIMISATION)
            return True
        return isinstance(inner.args[0], Variable | Call | Reduction) and inner.name != "sum"
    is_call = 1 < len(written) <= 3 and written[0].is_name and written[-1].is_fence("()", "[]")
    is_call = is_call and not is_operation(left, "times", "sin", "cos", "tan", "exp")
    is_call = is_call and (holds_arguments(written[-1]) or not isinstance(left, Unreadable))
    is_name = len(written) == 1 and written[0].is_name
    return is_name or is_call or isinstance(inner, Variable | Call | WholeTerm)


def _is_worked_on(argument: Node) -> bool:
    """Whether an argument is worked out, and is no parameter or step such as t + 1."""
    names = {node.key for node in argument.walk() if isinstance(node, Variable)}
    is_step = any(is_usually(key, "time") for key in names)
    is_joined = len(names) > 1 and is_operation(argument, "add", "times", "cdot")
    return not is_step and (is_joined or is_operation(argument, "power", "divide", "negate"))


def _has_differential(side: Atoms, ledger: Ledger) -> bool:
    return any(
        is_usually(one.key, "differential") and other.kind == "letter" and not ledger.is_given(one)
        for one, other in pairwise(side)
    )
