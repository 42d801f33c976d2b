"""What each function does, once the shapes of its arguments are known."""

import math

from paperread.maths.functions import FUNCTIONS
from paperread.maths.limits import CannotRunError
from paperread.maths.notation.conventions import convention_of
from paperread.maths.program import Apply, Constant, Load, Op
from paperread.maths.shapes.arithmetic import Arithmetic, constant_value
from paperread.maths.shapes.quantities import NORMS
from paperread.maths.syntax.tree import is_operation
from paperread.maths.tex.atoms import Atoms, every_atom, key_of, shown

_ACTIVATIONS = ("relu", "tanh", "sigmoid")


def apply(arithmetic: Arithmetic, name: str, args: tuple[Op, ...], atoms: Atoms) -> Op:
    if name in NORMS:
        return _norm(arithmetic, name, args, atoms)
    if op := _special(arithmetic, name, args, atoms) or _by_rule(arithmetic, name, args, atoms):
        return op
    raise CannotRunError(f"It is not clear what {shown(atoms)} does with these arguments.")


def _by_rule(arithmetic: Arithmetic, name: str, args: tuple[Op, ...], atoms: Atoms) -> Op | None:
    if not (row := FUNCTIONS.get(name)):
        return None
    arithmetic.assume(row.note)
    while name in ("maximum", "minimum") and len(args) > 2:
        args = (arithmetic.entrywise(name, args[:2], ()), *args[2:])
    if row.rule == "summary" and len(args) > 1 and not any(arg.rank for arg in args):
        args = (arithmetic.joined(args, ()),)
    first, ranks = args[0], [arg.rank for arg in args]
    if len(args) != row.arguments:
        return None
    if row.rule == "entries":
        op = arithmetic.entrywise(name, args, atoms)
    elif row.rule == "rows" and first.rank:
        if first.rank > 1:
            arithmetic.assume(f"{row.words.capitalize()} works on each row by itself.")
        op = Apply(args, first.shape, atoms, first.is_row, name=name)
    elif row.rule == "summary" and first.rank > 1:
        raise CannotRunError(f"It does not say along which axis {shown(atoms)} works.")
    elif (row.rule, ranks) in (("summary", [1]), ("pair", [1, 1]), ("square", [2])):
        arithmetic.tie(first.shape[0], args[-1].shape[-1], atoms)
        op = Apply(args, (), atoms, name=name)
    else:
        return None
    op.also = row.also
    return op


def _special(arithmetic: Arithmetic, name: str, args: tuple[Op, ...], atoms: Atoms) -> Op | None:
    """The signs and functions whose sense or shape no rule of a row gives."""
    first, last = args[0], args[-1]
    match name, [arg.rank for arg in args]:
        case "activation", [_]:
            convention = convention_of(atoms[0], "named function")
            chosen = (
                convention.function
                if convention and convention.function in _ACTIVATIONS
                else "relu"
            )
            left_open = f"The paper leaves the activation {shown(atoms[:1])} open."
            arithmetic.assume(f"{left_open} It is taken to be {chosen}.")
            also = tuple(other for other in _ACTIVATIONS if other != chosen)
            return Apply(args, first.shape, atoms, first.is_row, name=chosen or "", also=also)
        case "bars", [_]:
            return _bars(arithmetic, first, atoms)
        case "divide", [0 | 1, 2] if _is_input(last):
            raise CannotRunError(f"It divides by the matrix {shown(last.atoms)}.")
        case "positive_part", [2] if key_of(atoms[-1].sup) == "+":
            raise CannotRunError(f"{shown(atoms)} may be a pseudo-inverse or a positive part.")
        case "root", _:
            exponent = Apply((Constant(value=1), last), name="divide")
            return arithmetic.entrywise("power", (first, exponent), atoms)
        case "log_base", [_, 0] if constant_value(last) in (2, 10):
            return arithmetic.entrywise(f"log{constant_value(last):.0f}", (first,), atoms)
        case "dagger", [0 | 1]:
            return arithmetic.transpose(first, atoms)
        case "dagger", [2] if _is_input(first) and first.shape[0].known != first.shape[1].known:
            arithmetic.assume(f"{shown(atoms)} is taken to be the pseudo-inverse, not the adjoint.")
            return Apply(args, first.shape[::-1], atoms, name="pseudo_inverse")
        case "pseudo_inverse", [2]:
            return Apply(args, first.shape[::-1], atoms, name=name)
        case "rank", [2]:
            return Apply(args, (), atoms, name=name)
        case "diag", [1 | 2]:
            arithmetic.tie(first.shape[0], first.shape[-1], atoms)
            return Apply(args, first.shape[:1] * (3 - first.rank), atoms, name=name)
        case "inner", [1, 1]:
            return arithmetic.dot(first, last, atoms)
        case "inner", [2, 2]:
            return Apply((arithmetic.entrywise("multiply", args, ()),), (), atoms, name="total")
        case "oplus", [1, 1]:
            arithmetic.assume("⊕ is taken to join two vectors end to end, and not to add them.")
            return arithmetic.joined(args, atoms)
        case (("normal_density" | "normal_draw"), [1, 1 | 0, 2]):
            for size in (*args[1].shape, *last.shape):
                arithmetic.tie(first.shape[0], size, atoms)
            shape = first.shape if name == "normal_draw" else ()
            return Apply(args, shape, atoms, name=f"joint_{name}")
        case (("categorical_density" | "categorical_draw"), [0, 1]):
            arithmetic.assume(FUNCTIONS[name].note)
            return Apply(args, (), atoms, name=name)
        case (("pick_max" | "pick_min"), [1, 1]):
            return Apply(args, (), atoms, name=name)
        case _, ranks if _is_unclear_law(name, ranks):
            raise CannotRunError(f"It is not clear which distribution {shown(atoms)} is.")
    return None


def _is_unclear_law(name: str, ranks: list[int]) -> bool:
    """Of arrays, a density may be each entry's or their product, and a draw needs a chance each."""
    if name.endswith("_density"):
        return any(ranks) or name == "categorical_density"
    is_draw = name.endswith("_draw")
    return is_draw and (ranks[0] < max(ranks) or max(ranks) > 1 or name == "categorical_draw")


def _bars(arithmetic: Arithmetic, arg: Op, atoms: Atoms) -> Op:
    letters = [atom for atom in every_atom(arg.atoms) if atom.kind == "letter"]
    is_marked = any(atom.font == "bold" or atom.accent == "vec" for atom in letters)
    has_dot_product = any(is_operation(node, "cdot", "inner") for node in arithmetic.nodes)
    has_norm = any(is_operation(node, "norm") for node in arithmetic.nodes)
    if arg.rank == 1 and (is_marked or has_dot_product) and not has_norm:
        arithmetic.assume(f"{shown(atoms)} is taken to be the vector's length.")
        return Apply((arg,), (), atoms, name="norm")
    is_difference = isinstance(arg, Apply) and arg.name == "subtract"
    has_identity = any(isinstance(op, Apply) and op.name == "identity" for op in arg.walk())
    if arg.rank == 2 and (has_identity or not is_difference) and arg.shape[0].tie(arg.shape[1]):
        arithmetic.assume(f"{shown(atoms)} is taken to be the determinant.")
        return Apply((arg,), (), atoms, name="det")
    if arg.rank:
        arithmetic.assume(f"{shown(atoms)} is taken entry by entry.")
    return arithmetic.entrywise("abs", (arg,), atoms)


def _norm(arithmetic: Arithmetic, name: str, args: tuple[Op, ...], atoms: Atoms) -> Op:
    arg, written = args[0], shown(atoms)
    order = Constant(value=math.inf) if name == "largest_norm" else args[1] if args[1:] else None
    power = constant_value(order) if order else None
    if not arg.rank:
        if name == "frobenius_norm" and not _is_input(arg):
            raise CannotRunError(f"{written} is the norm of a matrix, but holds one number.")
        return arithmetic.entrywise("abs", (arg,), atoms)
    if name == "frobenius_norm" or (name, arg.rank) == ("nuclear_norm", 2):
        return Apply((arg,), (), atoms, name=name.removeprefix("frobenius_"))
    if order and (arg.rank, order.rank) == (1, 2):
        arithmetic.assume(f"{written} is taken to be √(xᵀMx), where M is its subscript.")
        form = arithmetic.dot(arg, arithmetic.product("times", order, arg, (), None), ())
        return Apply((form,), (), atoms, name="sqrt")
    if name == "nuclear_norm" or (order and order.rank):
        raise CannotRunError(f"It is not clear which norm {written} is.")
    # Beside the norm of an inverse, it is how far the matrix can stretch a vector.
    is_induced = arg.rank == 2 and any(
        is_operation(node, *NORMS) and node.args[0].key.endswith("^<-1>")
        for node in arithmetic.nodes
    )
    if arg.rank == 2 and power == 2 and (is_induced or _is_input(arg)):
        arithmetic.assume(f"{written} is taken to be the largest singular value.")
        return Apply((arg,), (), atoms, name="spectral_norm", also=("norm",))
    if is_induced and order:
        arithmetic.assume(f"{written} is taken to be the norm of the matrix as a map.")
        return Apply((arg, order), (), atoms, name="norm")
    if arg.rank > 1:
        arithmetic.assume(f"{written} is taken over all the entries, as if they were one vector.")
    elif not order:
        arithmetic.assume("‖·‖ is taken to be the Euclidean length.")
    if not order or power == 2:
        return Apply((arg,), (), atoms, name="norm")
    flat = Apply((arg,), name="flatten") if arg.rank > 1 else arg
    return Apply((flat, order), (), atoms, name="norm")


def _is_input(op: Op) -> bool:
    return isinstance(op, Load) and not op.quantity.is_term
