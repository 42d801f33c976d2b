"""What each sign of arithmetic does, once the shapes of its operands are known."""

from dataclasses import replace
from itertools import pairwise

from paperread.maths.limits import CannotRunError
from paperread.maths.notation.conventions import is_usually
from paperread.maths.program import Apply, Constant, Load, Named, Op, Take, applies
from paperread.maths.shapes.quantities import Quantity
from paperread.maths.shapes.sizes import Size
from paperread.maths.syntax.tree import Node, is_operation
from paperread.maths.tex.atoms import Atoms, key_of, shown

_GATES = ("sigmoid", "tanh", "relu", "gelu", "silu", "softplus", "elu", "leaky_relu", "exp")
_ENTRYWISE = (*_GATES, "divide", "sqrt", "abs", "sign", "maximum", "log")


class Arithmetic:
    """The signs of one tree, and what had to be assumed of them."""

    def __init__(self, tree: Node) -> None:
        self.assumptions: list[str] = []
        self.nodes = list(tree.walk())
        differences = (node.args for node in self.nodes if is_operation(node, "subtract"))
        self.gates = {gate.key for one, gate in differences if one.key == "1"}  # the g of 1 - g

    def assume(self, sentence: str) -> None:
        if sentence and sentence not in self.assumptions:
            self.assumptions.append(sentence)

    def tie(self, one: Size, other: Size, atoms: Atoms) -> None:
        lengths = f"{one.known} against {other.known}" if one.known and other.known else ""
        if not one.tie(other):
            detail = f" ({lengths})" if lengths else ""
            raise CannotRunError(f"The shapes in {shown(atoms)} do not fit{detail}.")

    def entrywise(self, name: str, args: tuple[Op, ...], atoms: Atoms) -> Apply:
        widest = max(args, key=lambda arg: arg.rank)
        for arg in args:
            for one, other in zip(widest.shape[::-1], arg.shape[::-1], strict=False):
                self.tie(one, other, atoms)
            if 0 < arg.rank < widest.rank:
                self.assume(f"{shown(arg.atoms)} goes with each row of {shown(widest.atoms)}.")
        return Apply(args, widest.shape, atoms, widest.is_row, name=name)

    def add(self, name: str, left: Op, right: Op, atoms: Atoms) -> Op:
        if left.rank == 2 and right.rank == 1 and _is_weights_first(left):
            self.tie(left.shape[0], right.shape[0], atoms)
            self.assume(f"{shown(right.atoms)} goes with each column of {shown(left.atoms)}.")
            return Apply((left, Apply((right,), name="column")), left.shape, atoms, name=name)
        for one, other in ((left, right), (right, left)):
            source = source_of(one)
            is_guessed = source and source.evidence in ("font", "convention")
            if is_guessed and (one.rank, other.rank) == (1, 2) and not has_convention(one, "bias"):
                raise CannotRunError(f"It is not clear what shape {shown(one.atoms)} has.")
        return self.entrywise(name, (left, right), atoms)

    def transpose(self, arg: Op, atoms: Atoms) -> Op:
        if arg.rank > 2:
            raise CannotRunError(f"It is not clear which axes {shown(atoms)} swaps.")
        if arg.rank == 2:
            return Apply((arg,), arg.shape[::-1], atoms, name="transpose")
        return Apply((arg,), arg.shape, atoms, not arg.is_row, name="same")

    def product(self, sign: str, left: Op, right: Op, atoms: Atoms, wanted: int | None) -> Op:
        """`wanted` is the rank that the surroundings call for, if they call for any."""
        if any(atom.is_sign("⋆") for atom in atoms):
            raise CannotRunError("It uses “⋆”, which has no rule here.")
        if sign in ("circ", "star", "otimes") and not (left.rank or right.rank):
            self.assume(f"{shown(atoms)} is taken to be a plain product.")
        if sign in ("odot", "circ") or not (left.rank and right.rank):
            if sign == "circ" and (left.rank or right.rank):
                self.assume("∘ is taken to multiply entry by entry.")
            return self.entrywise("multiply", (left, right), atoms)
        if sign == "otimes":
            return self._otimes(left, right, atoms, wanted)
        if sign == "star":
            if left.rank != right.rank:
                raise CannotRunError("Its ∗ is likely a convolution, which it does not spell out.")
            return self._assumed_entrywise(left, right, atoms)
        has_gate = any(_is_gate(op) or key_of(op.atoms) in self.gates for op in (left, right))
        if left.rank == right.rank and sign == "cdot" and has_gate:
            return self._assumed_entrywise(left, right, atoms)
        if left.rank > 2 or right.rank > 2:
            raise CannotRunError(f"It is not clear along which axes {shown(atoms)} multiplies.")
        if left.rank == right.rank == 1:
            return self._of_vectors(sign, left, right, atoms, wanted)
        self.tie(left.shape[-1], right.shape[0], atoms)
        shape = (*left.shape[:-1], *right.shape[1:])
        return Apply((left, right), shape, atoms, left.rank == 1 and left.is_row, name="matmul")

    def _of_vectors(self, sign: str, left: Op, right: Op, atoms: Atoms, wanted: int | None) -> Op:
        if left.is_row and not right.is_row:
            return self.dot(left, right, atoms)
        if right.is_row and not left.is_row:
            if (
                wanted == 0
                or (sign == "cdot" and wanted != 2)
                or _is_row_product(left)
                or (
                    has_convention(left, "row")
                    and not any(applies(op, "ones") for op in right.args)
                )
            ):
                self.assume(f"The vectors in {shown(atoms)} are rows, so it is a dot product.")
                return self.dot(left, right, atoms)
            return Apply((left, right), (*left.shape, *right.shape), atoms, name="outer")
        if sign == "cross" and wanted != 0 and left.shape[0].tie(Size(3)):
            self.tie(left.shape[0], right.shape[0], atoms)
            self.assume(f"{shown(atoms)} is taken to be the cross product.")
            return Apply((left, right), left.shape, atoms, name="cross", also=("multiply",))
        is_gated = _scales(left, right) or _scales(right, left)
        is_form = _is_row_product(left) and isinstance(right, Load | Take)  # c A b
        is_dot = not wanted if sign == "cdot" else sign == "times" and (wanted == 0 or is_form)
        if is_dot and not is_gated:
            self.assume(f"{shown(atoms)} is taken to be a dot product, and not entry by entry.")
            return self.dot(left, right, atoms)
        return self._assumed_entrywise(left, right, atoms)

    def dot(self, left: Op, right: Op, atoms: Atoms) -> Op:
        self.tie(left.shape[0], right.shape[0], atoms)
        return Apply((left, right), (), atoms, name="matmul")

    def _assumed_entrywise(self, left: Op, right: Op, atoms: Atoms) -> Op:
        self.assume(f"{shown(atoms)} is taken entry by entry, and not as a dot product.")
        return replace(self.entrywise("multiply", (left, right), atoms), is_guess=True)

    def _otimes(self, left: Op, right: Op, atoms: Atoms, wanted: int | None) -> Op:
        factors = (*left.args, right) if applies(left, "multiply") else (left, right)
        is_gated = any(applies(op, *_GATES) for op in factors)
        sources = [source_of(op) for op in (left, right)]
        if all(source and source.is_guessed for source in sources):
            raise CannotRunError(f"It is not clear what ⊗ joins in {shown(atoms)}.")
        if is_gated or wanted == left.rank == 1:
            return self._assumed_entrywise(left, right, atoms)
        if left.rank == right.rank == 1:
            self.assume("⊗ is taken to be the outer product.")
            return Apply(
                (left, right), (*left.shape, *right.shape), atoms, name="outer", also=("kron",)
            )
        if left.rank != 2 or right.rank != 2:
            raise CannotRunError(f"It is not clear what ⊗ does in {shown(atoms)}.")
        self.assume("⊗ is taken to be the Kronecker product.")
        shape = tuple(Size(factors=pair) for pair in zip(left.shape, right.shape, strict=True))
        return Apply((left, right), shape, atoms, name="kron")

    def power(self, base: Op, exponent: Op, atoms: Atoms) -> Op:
        value = constant_value(exponent)
        is_inverse = value is not None and value < 0
        if base.rank == 1 and value == 2 and _is_arrow(base):
            self.assume(f"{shown(atoms)} is taken to be the square of the vector's length.")
            return self.dot(base, base, atoms)
        is_repeated = value is None and applies(base, "add", "subtract")  # (A − BK)ⁿ
        is_of_matrix = is_inverse or is_repeated or _is_one_matrix(base)
        if base.rank != 2 or exponent.rank or not is_of_matrix:
            if base.rank == 2 and _is_name(base):
                self.assume(f"{shown(atoms)} is taken entry by entry.")
            return self.entrywise("power", (base, exponent), atoms)
        if not base.shape[0].tie(base.shape[1]):
            if is_inverse:
                raise CannotRunError(f"{shown(base.atoms)} is not square, so it has no inverse.")
            self.assume(f"{shown(atoms)} is taken entry by entry.")
            return self.entrywise("power", (base, exponent), atoms)
        if value == -1:
            return Apply((base,), base.shape, atoms, name="inverse")
        self.assume(f"{shown(atoms)} is taken to be a power of the matrix, not of each entry.")
        name = "matrix_power" if value is not None and value.is_integer() else "real_power"
        return Apply((base, exponent), base.shape, atoms, name=name)

    def joined(self, args: tuple[Op, ...], atoms: Atoms, downwards: bool = False) -> Op:
        """Numbers and vectors end to end, or matrices side by side."""
        rank = max(arg.rank for arg in args)
        if rank == 0:
            return Apply(args, (Size(len(args)),), atoms, name="array")
        if rank > 2 or (rank == 2 and any(arg.rank != 2 for arg in args)):
            raise CannotRunError(f"It is not clear how the parts of {shown(atoms)} are joined.")
        along = 0 if downwards or rank == 1 else 1
        terms = [arg for arg in args if (source := source_of(arg)) and source.is_term and arg.rank]
        for one, other in pairwise(terms):  # which no declaration can tell apart
            one.shape[along].tie(other.shape[along])
        shape = list(args[0].shape or (Size(),))
        shape[along] = _total([arg.shape[along] if arg.rank else Size(1) for arg in args])
        for arg in args if rank == 2 else ():
            self.tie(arg.shape[1 - along], shape[1 - along], atoms)
        if rank == 2:
            self.assume(
                f"{shown(atoms)} joins matrices {'top to bottom' if downwards else 'side by side'}."
            )
        name = "vstack" if rank == 2 and downwards else "concat"
        return Apply(args, tuple(shape), atoms, name=name)


def constant_value(op: Op) -> float | None:
    """The value of an exponent such as 2 or -1/2."""
    if isinstance(op, Constant):
        return None if isinstance(op.value, complex) else float(op.value)
    values = [constant_value(arg) for arg in op.args]
    if isinstance(op, Apply) and op.name == "negate" and values[0] is not None:
        return -values[0]
    if isinstance(op, Apply) and op.name == "divide" and values[0] is not None and values[1]:
        return values[0] / values[1]
    return None


def _total(sizes: list[Size]) -> Size:
    known = [size.known for size in sizes]
    return Size(terms=tuple(sizes)) if None in known else Size(sum(filter(None, known)))


def source_of(op: Op) -> Quantity | None:
    """The input that an operation loads, whole or in part."""
    op = op.args[0] if isinstance(op, Take) else op
    return op.quantity if isinstance(op, Load) else None


def _is_name(op: Op) -> bool:
    return bool((source := source_of(op)) and not source.is_term)


def has_convention(op: Op, kind: str) -> bool:
    return bool(
        (source := source_of(op)) and not source.is_term and is_usually(source.letter, kind)
    )


def _scales(op: Op, other: Op) -> bool:
    """Whether a vector scales another entry by entry, as in x · σ(x) and γ · x/s."""
    if not isinstance(op, Apply) or op.name not in _ENTRYWISE:
        return False
    if op.name in ("sigmoid", "sign", "sqrt") or (op.name == "divide" and op.args[1].rank):
        return True
    inputs = [
        {inner.quantity for inner in o.walk() if isinstance(inner, Load)} for o in (op, other)
    ]
    is_own = op.name not in ("divide", "log") and inputs[0] >= inputs[1]
    return has_convention(other, "gate") or is_own


def _is_gate(op: Op) -> bool:
    """A name for numbers between 0 and 1, or 1 minus something, as in g · a + (1 - g) · b."""
    if isinstance(op, Apply) and op.name == "subtract":
        return constant_value(op.args[0]) == 1
    body = op.args[0] if isinstance(op, Named) else None
    return isinstance(body, Apply) and body.name in ("sigmoid", "divide", "indicator")


def _is_weights_first(op: Op) -> bool:
    """In WX the examples are columns, where in XW they are rows."""
    if not isinstance(op, Apply) or op.name not in ("matmul", "add"):
        return False
    if op.name == "add":
        return _is_weights_first(op.args[0])
    return has_convention(op.args[0], "weights") and not has_convention(op.args[1], "weights")


def _is_row_product(op: Op) -> bool:
    return isinstance(op, Apply) and op.name == "matmul" and op.args[0].rank == 1


def _is_one_matrix(op: Op) -> bool:
    """A^2 is A times A, where (X - Y)^2 squares each entry."""
    is_product = applies(op, "matmul", "transpose", "inverse") or isinstance(op, Named)
    has_identity = any(applies(inner, "identity") for inner in op.walk())
    return (_is_name(op) and not has_convention(op, "table")) or is_product or has_identity


def _is_arrow(op: Op) -> bool:
    """A bold velocity, momentum or position, or any name under an arrow."""
    if not _is_name(op) or not op.atoms:
        return False
    atom = op.atoms[-1]
    return atom.accent == "vec" or (atom.font == "bold" and has_convention(op, "arrow"))
