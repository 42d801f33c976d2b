"""The signs that a shape was guessed wrongly. Each raises CannotRunError."""

from paperread.maths.functions import CONDITIONS
from paperread.maths.limits import CannotRunError
from paperread.maths.notation.conventions import is_usually
from paperread.maths.notation.ledger import KIND_OF_RANK, Ledger
from paperread.maths.program import Apply, Branches, Load, Loop, Op
from paperread.maths.shapes.arithmetic import has_convention, source_of
from paperread.maths.shapes.quantities import Quantity
from paperread.maths.shapes.ranks import MATRIX, VECTOR
from paperread.maths.tex.atoms import Atoms, shown

_ARITHMETIC = ("add", "subtract", "multiply", "divide")


def refuse_forced_fit(ledger: Ledger, result: Op) -> None:
    """Authors write shapes that fit. Where ours must be stretched to fit, one of them is wrong."""
    for op in result.walk():
        if not (isinstance(op, Apply) and op.name in _ARITHMETIC):
            continue
        low, high = sorted(op.args, key=lambda arg: arg.rank)
        sources = [source for arg in op.args if (source := source_of(arg))]
        is_stretched = (low.rank, high.rank) == (VECTOR, MATRIX) and not has_convention(low, "bias")
        is_row_times_column = isinstance(low, Apply) and low.name == "matmul" and not low.rank
        is_spread = op.name == "add" and is_row_times_column and high.rank == MATRIX
        is_paired = op.is_guess and len(sources) == 2 and not any(a.is_sign("∗·") for a in op.atoms)
        if is_spread or (is_stretched and not _are_declared(ledger, op)):
            raise CannotRunError(f"It is not clear which shapes meet in {shown(op.atoms)}.")
        if is_paired and not has_convention(low, "gate"):
            raise CannotRunError(f"It is not clear which product {shown(op.atoms)} is.")
    _refuse_idle_matrix(ledger, result)


def _refuse_idle_matrix(ledger: Ledger, result: Op) -> None:
    """Only its letter made a matrix of the W of p W, and nothing uses it as one."""
    inputs = {op.quantity for op in result.walk() if isinstance(op, Load)}
    arrays = [each for each in inputs if (each.rank or 0) > len(each.axes)]
    if len(arrays) != 1 or arrays[0].is_term or arrays[0].evidence != "convention":
        return
    is_scaled = all(op.name in _ARITHMETIC for op in result.walk() if isinstance(op, Apply))
    if is_scaled and arrays[0].rank == len(arrays[0].axes) + MATRIX:
        question = f"{arrays[0].shown} is a number or a matrix"
        raise ledger.unclear(arrays[0].letter, question, "number", "matrix")


def _are_declared(ledger: Ledger, op: Op) -> bool:
    """Whether the paper or the reader gives the shape of every array in an operation."""
    arrays = (inner.quantity for inner in op.walk() if isinstance(inner, Load) and inner.rank)
    return all(each.evidence == "reader" or ledger.sizes(each.written) for each in arrays)


def refuse_guessed_matrix(quantity: Quantity, ledger: Ledger) -> None:
    """In a paper, a capital letter alone is too little to make a matrix of a name."""
    is_guessed = quantity.is_guessed and quantity.evidence == "convention"
    is_matrix = (quantity.rank or 0) - len(quantity.axes) == MATRIX and not quantity.is_term
    is_usual = quantity.is_identity or is_usually(quantity.letter, "oblong")
    said = ledger.description(quantity.written)
    is_said = said.kind in ("factor", "open") or said.head.endswith("s") or said.is_square
    if is_guessed and is_matrix and ledger.context.has_paper and not (is_usual or is_said):
        question = f"{quantity.shown} is a number or a matrix"
        raise ledger.unclear(quantity.letter, question, "number", "matrix")


def refuse_another_shape(ledger: Ledger, left: Atoms, result: Op) -> None:
    """A result of another shape than the paper gives it shows that something was misread."""
    is_joined = isinstance(result, Apply | Loop) and result.name == "concat" and result.rank == 1
    if is_joined and len(left) == 1 and is_usually(left[0], "matrix") and not ledger.given:
        raise CannotRunError("It is not clear whether it joins vectors or sets them side by side.")
    is_round = is_joined and len(result.atoms) == 1 and result.atoms[0].is_fence("()")
    if is_round and len({arg.rank for arg in result.args}) > 1 and not ledger.given:
        raise CannotRunError("It lists several things, which it may not join into one vector.")
    stated = ledger.rank_of_result(left) if left and not any(ledger.given.values()) else None
    if stated is not None and min(result.rank, 2) != stated:
        raise CannotRunError(
            f"It does not come out as a {KIND_OF_RANK[stated]}, which {shown(left)} is."
        )


def refuse_loose_conditions(result: Op) -> None:
    """A condition is no number, except in an indicator."""
    for op in result.walk():
        takes_conditions = isinstance(op, Apply) and op.name in ("indicator", "and", "or")
        numbers = () if takes_conditions else op.args[:: 2 if isinstance(op, Branches) else 1]
        for arg in (result, *(numbers[:3] if isinstance(op, Loop) else numbers)):
            if isinstance(arg, Apply) and arg.name in CONDITIONS:
                raise CannotRunError(f"{shown(arg.atoms)} is a condition, and not a number.")
