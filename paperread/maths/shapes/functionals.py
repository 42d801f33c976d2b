"""Lowers a derivative, an integral, a search or an expectation, each of a function of one input."""

from typing import TYPE_CHECKING

from paperread.maths.functions import FUNCTIONS
from paperread.maths.limits import CannotRunError
from paperread.maths.program import Apply, Constant, Functional, Length, Load, Op, Point, Take
from paperread.maths.shapes.quantities import Quantity, RunningIndex
from paperread.maths.syntax.tree import Binder, Calculus
from paperread.maths.tex.atoms import shown

if TYPE_CHECKING:
    from paperread.maths.shapes.lowering import Lowering

_GIVE_A_POINT = ("minimiser", "maximiser")
_GIVE_AN_EXTREME = ("least", "greatest")


def functional(lowering: "Lowering", node: Calculus) -> Op:
    function, variable, *rest = node.args
    access = lowering.families.accesses.get(variable)
    if not access or (access.subscripts and node.name != "derivative"):
        raise CannotRunError(f"It is not clear what {shown(variable.atoms)} runs over.")
    quantity, index = access.quantity, RunningIndex(Binder(variable.atoms))
    outer = lowering.varied
    lowering.varied = outer | {quantity: index}
    body = lowering.lower(function, None if node.name == "derivative" else 0)
    lowering.varied = outer
    _refuse_other_uses(body, quantity, index, node)
    if lowering.is_complex(body):
        raise CannotRunError(f"{shown(node.atoms)} is run only on real numbers.")
    args = [lowering.lower(arg) for arg in rest]
    lowering.arithmetic.assume(node.note)
    lowering.arithmetic.assume(FUNCTIONS[node.name].note)
    if node.name == "derivative":
        return _derivative(lowering, node, Functional(name=node.name, index=index), body, args[0])
    is_search = node.name in (*_GIVE_A_POINT, *_GIVE_AN_EXTREME)
    are_numbers = node.name == "categorical_mean" or not any(arg.rank for arg in args)
    if body.rank or quantity.rank not in ((0, 1) if is_search else (0,)) or not are_numbers:
        raise CannotRunError(f"{shown(node.atoms)} is run only on single numbers.")
    if is_search:
        lengths = tuple(Length(size=size) for size in quantity.shape)
        args.insert(
            0, Apply(lengths, quantity.shape, name="zeros") if lengths else Constant(value=0)
        )
    shape = quantity.shape if node.name in _GIVE_A_POINT else ()
    return Functional((body, *args), shape, node.atoms, name=node.name, index=index)


def _derivative(lowering: "Lowering", node: Calculus, op: Functional, body: Op, at: Op) -> Op:
    """By one entry of a family, it is that entry of the gradient by all of them."""
    point, *places = at.args if isinstance(at, Take) else (at,)
    varied = next(inner for inner in body.walk() if getattr(inner, "index", None) is op.index)
    if body.rank and point.rank:
        raise CannotRunError(f"{shown(node.atoms)} does not say which axis is which.")
    if varied.rank != point.rank:
        raise CannotRunError(f"It is not clear at which point {shown(node.atoms)} is taken.")
    for one, other in zip(varied.shape, point.shape, strict=True):
        lowering.arithmetic.tie(one, other, node.atoms)
    op.args, op.shape = (body, point), (*body.shape, *point.shape)
    if places:
        return Take((op, *places), at.shape, node.atoms)
    op.atoms = node.atoms
    return op


def _refuse_other_uses(body: Op, quantity: Quantity, index: RunningIndex, node: Calculus) -> None:
    """The variable must reach the body, and no entry of it may be an input of its own."""
    loads = [op for op in body.walk() if isinstance(op, Load)]
    others = {op.quantity for op in loads} - {quantity}
    is_split = any(
        other.letter.text == quantity.letter.text
        and (other.letter.accent, other.letter.primes)
        == (quantity.letter.accent, quantity.letter.primes)
        and (other.axes or quantity.axes or bool(other.rank) != bool(quantity.rank))
        for other in others
    )
    if is_split or not any(isinstance(op, Point) and op.index is index for op in loads):
        raise CannotRunError(
            f"It is not clear how {shown(node.args[0].atoms)} holds {quantity.shown}."
        )
