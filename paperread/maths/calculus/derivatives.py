"""Turns ∇f, ∂f/∂x and f′(x) into derivatives that can be worked out, where f is spelled out."""

from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from paperread.maths.calculus.dependence import hidden_in
from paperread.maths.formula import ReadFormula
from paperread.maths.limits import CannotRunError
from paperread.maths.syntax.tree import Calculus, Call, Node, Variable, WholeTerm, unwrapped
from paperread.maths.tex.atoms import Atom, Atoms, key_of, shown, split_at

_HIGHEST_ORDER = 2


class Derivative(NamedTuple):
    function: Node
    variables: list[Atom]  # one for each time that it is taken; none where only a call says which
    order: int


def derivative_in(formula: ReadFormula, node: Node) -> Derivative | None:
    """What a node takes the derivative of, and by what."""
    if isinstance(node, Call) and node.head.primes:
        plain = formula.parse((replace(node.head, primes=0), *node.atoms[1:]))
        return Derivative(plain, [], node.head.primes)
    if isinstance(node, Call) and node.head.accent == "dot" and len(node.args) == 1:  # ẋ(t)
        return Derivative(formula.parse((replace(node.head, accent=""), *node.atoms[1:])), [], 1)
    if not (isinstance(node, WholeTerm) and node.what in ("gradient", "derivative") and node.args):
        return None
    operator = node.atoms[0]
    if not operator.parts:  # ∇ₓ or ∂ₓ. Raised, it is a Hessian or a Laplacian.
        names = list(operator.sub)
        is_plain = not operator.sup and len(names) < 2 and all(name.is_name for name in names)
        return Derivative(node.args[0], names, 1 if is_plain else 0)
    marks, names = operator.parts[1][::2], list(operator.parts[1][1::2])
    if len(names) == 1 and key_of(names[0].sup) == key_of(operator.parts[0][0].sup) == "2":
        names = [replace(names[0], sup=())] * 2
    is_plain = len({mark.text for mark in marks}) == 1 and len(operator.parts[1]) % 2 == 0
    return Derivative(node.args[0], names, len(names) if is_plain else 0)


def worked_out(
    formula: ReadFormula,
    node: Node,
    derivative: Derivative,
    expand: Callable[[Node], Node],
    parameters: list[Atoms],
) -> Node | None:
    """None where the function hides how it changes. `parameters` are those of its definition."""
    function, variables, order = unwrapped(derivative.function), *derivative[1:]
    point: Node | None = None
    if isinstance(function, Call) and len(set(variables)) < 2:
        function, variables, point = _by_argument(formula, function, variables, parameters)
        variables = variables[:1] * order
    body = expand(function)
    if not variables or any(hidden_in(formula.ledger, body, name) for name in variables):
        return None
    if not 0 < order <= _HIGHEST_ORDER:
        raise CannotRunError(f"{shown(node.atoms)} is a derivative of a kind that is not run.")
    varied = " and ".join(shown((name,)) for name in dict.fromkeys(variables))
    note = f"In {shown(node.atoms)}, all but {varied} is held fixed."
    for turn, name in enumerate(variables, 1):
        at = expand(point) if point and turn == order else Variable((name,))
        atoms = node.atoms if turn == order else ()
        body = Calculus(atoms, (body, Variable((name,)), at), "derivative", note)
    return body


def _by_argument(
    formula: ReadFormula, call: Call, variables: list[Atom], parameters: list[Atoms]
) -> tuple[Node, list[Atom], Node | None]:
    """The function, the name that varies in it, and the point if that is no mere name.

    The θ of ∇_θ L(θ_t) stands for the argument θ_t, and so does that of ∇_θ L(θ − v).
    """
    arguments = split_at(call.atoms[-1].inside, ",;∣‖")
    if variables:
        places = [n for n, own in enumerate(parameters) if key_of(own) == variables[0].key]
        if any(key_of(argument) == variables[0].key for argument in arguments) or not places:
            return call, variables, None
    else:
        places = [0] if len(arguments) == 1 else []
    if not places or len(parameters) != len(arguments):
        return call, [], None
    argument, parameter = arguments[places[0]], parameters[places[0]]
    if isinstance(point := formula.parse(argument), Variable) and len(argument) == 1:
        return call, [argument[0]], None
    if len(arguments) > 1 or len(parameter) != 1:
        return call, [], None
    fence = replace(call.atoms[-1], parts=(parameter,))
    return formula.parse((call.head, fence)), [parameter[0]], point
