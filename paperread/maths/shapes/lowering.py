"""Turns the tree into a program, settling each shape from the inside out."""

import math
from dataclasses import replace

from paperread.maths.formula import ReadFormula
from paperread.maths.limits import CannotRunError
from paperread.maths.notation.conventions import is_usually
from paperread.maths.notation.roles import may_act_on, may_be_chained
from paperread.maths.program import (
    Apply,
    Branches,
    Constant,
    Length,
    Load,
    Named,
    Op,
    Point,
    Take,
    shifted,
)
from paperread.maths.shapes.applications import apply
from paperread.maths.shapes.arithmetic import Arithmetic, source_of
from paperread.maths.shapes.extents import Extents
from paperread.maths.shapes.families import Families
from paperread.maths.shapes.functionals import functional
from paperread.maths.shapes.loops import as_position, of_positions, reduction, value_of
from paperread.maths.shapes.quantities import Access, Quantity, RunningIndex
from paperread.maths.shapes.sizes import Size
from paperread.maths.syntax.tree import (
    Calculus,
    Defined,
    MatrixLiteral,
    Node,
    Number,
    Operation,
    Piecewise,
    Reduction,
    is_operation,
    unwrapped,
)
from paperread.maths.tex.atoms import Atoms, key_of, shown

_PRODUCTS = ("times", "cdot", "cross", "odot", "circ", "otimes", "star")
_OF_SCORES = ("exp", "sigmoid", "softmax", "log")  # what they hold is one number, if it can be
_SQUARE = 4  # a width whose root is whole
_WIDEST = 8  # the longest vector that is made up to match a given width


class Lowering:
    def __init__(
        self, formula: ReadFormula, tree: Node, families: Families, extents: Extents
    ) -> None:
        self.formula, self.families, self.extents = formula, families, extents
        self.arithmetic = Arithmetic(tree)
        self.lengths: dict[str, Named] = {}
        self.varied: dict[Quantity, RunningIndex] = {}  # by the functionals that we are inside

    def lower(self, node: Node, wanted: int | None = None) -> Op:
        if node.key in self.extents.sizes and node not in self.families.positions:
            return self.length(node.atoms, self.extents.sizes[node.key])
        if index := self.families.positions.get(node):
            if not index.binder.low:
                counted = f"{shown(node.atoms)} is counted from {index.first}."
                self.arithmetic.assume(counted)
            return value_of(index)
        if access := self.families.accesses.get(node):
            return self._input(node, access)
        if isinstance(node, Number):
            return Constant(atoms=node.atoms, value=node.value)
        if isinstance(node, Defined):
            self.arithmetic.assume(node.note)
            body = self.lower(node.args[0], wanted)
            return Named((body,), body.shape, node.atoms, body.is_row)
        if isinstance(node, Reduction):
            self.arithmetic.assume(node.note)
            return reduction(self, node, wanted)
        if isinstance(node, Calculus):
            return functional(self, node)
        if isinstance(node, Piecewise):
            return self._cases(node)
        if isinstance(node, MatrixLiteral):
            return self._grid(node)
        assert isinstance(node, Operation)
        return self._operation(node, wanted)

    def length(self, atoms: Atoms, size: Size) -> Op:
        named = Named((Length(size=size),), atoms=atoms)
        return self.lengths.setdefault(key_of(atoms), named)

    def _input(self, node: Node, access: Access) -> Op:
        quantity = access.quantity
        index = self.varied.get(quantity)
        if not (quantity.given or index) and (constant := self._constant(quantity)):
            return replace(constant, atoms=node.atoms)
        op: Op = Load(shape=quantity.shape, atoms=node.atoms, quantity=quantity)
        if index:
            op = Point(shape=quantity.shape, atoms=node.atoms, quantity=quantity, index=index)
        places = []
        for axis, subscript in zip(quantity.axes, access.subscripts, strict=False):
            if isinstance(subscript, RunningIndex):
                place = value_of(subscript)
            elif subscript in self.extents.shifts:
                running, offset = self.extents.shifts[subscript]
                place = shifted(value_of(running), offset)
                self.arithmetic.assume(
                    f"{quantity.shown} holds just the entries {shown(node.atoms)} of the sum."
                )
            else:
                place = self.lower(subscript)
            if place.rank:
                raise CannotRunError(f"The subscript of {shown(node.atoms)} is not one number.")
            places.append(as_position(shifted(place, -axis.origin)))
        op = Take((op, *places), quantity.shape[len(places) :], node.atoms) if places else op
        op.is_row = op.rank == 1 and self.formula.ledger.declaration(node.atoms).is_row
        return op

    def _constant(self, quantity: Quantity) -> Op | None:
        if quantity.is_identity:
            size = Size()
            self.arithmetic.assume(f"{quantity.shown} is taken to be the identity matrix.")
            return Apply((Length(size=size),), (size, size), name="identity")
        if (
            is_usually(quantity.key, "identity")
            and quantity.rank == 1
            and not quantity.axes
            and self.families.given
        ):
            raise CannotRunError("I stands beside a vector. Give each matrix as lists of lists.")
        is_filled = quantity.letter.kind == "number" and not quantity.is_term
        if is_filled and quantity.letter.text in "01" and quantity.rank == 1:
            name = "ones" if quantity.letter.text == "1" else "zeros"
            return Apply((Length(size=quantity.shape[0]),), quantity.shape, name=name)
        ledger, is_plain = self.formula.ledger, not (quantity.is_term or quantity.axes)
        may_be_identity = ledger.context.has_paper and ledger.serves_as(quantity.letter, "identity")
        if ledger.is_spoken_of(quantity.written) and not ledger.text_says("identity"):
            may_be_identity = None
        if is_plain and (quantity.letter.kind == "number" or may_be_identity):
            raise ledger.unclear(
                quantity.letter, f"{quantity.shown} is a number or an array", "number"
            )
        if quantity.letter.accent != "bar" or quantity.axes or quantity.is_term:
            return None
        key, quantities = replace(quantity.letter, accent="").key, self.families.quantities
        family = quantities.get(f"{key}[]") or quantities.get(key)
        if not family or not (family.axes or family.given):
            return None
        is_of_rows = family.rank == 2 and len(family.axes) == 1 and bool(family.given)
        if not (is_of_rows or (family.rank == 1 and (family.given or not quantity.rank))):
            return None
        self.arithmetic.assume(f"{quantity.shown} is taken to be the mean of {family.shown}.")
        if family in self.varied:
            raise CannotRunError(f"It does not say whether {quantity.shown} changes too.")
        whole, shape = Load(shape=family.shape, quantity=family), family.shape[1:]
        return Named((Apply((whole,), shape, name="mean_of_rows" if shape else "mean"),), shape)

    def _operation(self, node: Operation, wanted: int | None) -> Op:
        name, atoms = node.name, node.atoms
        if name == "group":
            return self.lower(node.args[0], wanted)
        if name in ("add", "subtract"):
            return self._addition(node, wanted)
        self.arithmetic.assume(node.note)
        if name == "power" and isinstance(node.args[0], Number) and node.args[0].value == math.e:
            exponent = self.lower(node.args[1], 0)
            if exponent.rank == 2:
                raise CannotRunError(
                    f"{shown(atoms)} is the exponential of a matrix, which is not run."
                )
            return apply(self.arithmetic, "exp", (exponent,), atoms)
        if name in _PRODUCTS:
            if name == "circ" and may_be_chained(self.formula.ledger, [a.atoms for a in node.args]):
                raise CannotRunError("It chains functions with ∘, and gives no number.")
            left, right = (
                self.lower(arg, None if wanted == 0 or is_operation(arg, "group") else wanted)
                for arg in node.args
            )
            if name == "times":
                self._refuse_unexplained(left, right)
            return self.arithmetic.product(name, left, right, atoms, wanted)
        ledger = self.formula.ledger
        if name == "oplus" and ledger.context.has_paper and not ledger.text_says("concat"):
            raise CannotRunError("It does not say what ⊕ does.")
        inner = wanted if name in ("divide", "negate") else None
        if name == "divide" and is_operation(node.args[1], "sqrt") and self._is_score(node.args[0]):
            inner = 0  # qkᵀ/√d is a score
        is_score = name in _OF_SCORES and (name != "softmax" and not wanted)
        args = tuple(
            self.lower(arg, 0 if is_score and self._is_score(arg) else inner) for arg in node.args
        )
        if name == "divide":
            args = (args[0], self._with_width(args[0], args[1]))
        if name == "transpose":
            if not (args[0].rank or self.families.given):
                raise CannotRunError(f"{shown(atoms)} transposes what seems to be one number.")
            mark = key_of(atoms[-1].sup)
            if (mark == "*" or is_usually(mark, "conjugate")) and self.is_complex(args[0]):
                args = (self.arithmetic.entrywise("conjugate", args, ()),)
            return self.arithmetic.transpose(args[0], atoms)
        if name == "dagger" and self.is_complex(args[0]):
            return self.arithmetic.transpose(
                self.arithmetic.entrywise("conjugate", args, ()), atoms
            )
        is_bold = all(arg.atoms and arg.atoms[0].font == "bold" for arg in node.args)
        if name in ("equal", "unequal") and is_bold and ledger.context.has_paper:
            raise CannotRunError(f"It is not clear whether {shown(atoms)} compares entry by entry.")
        if name == "inner" and any(map(self.is_complex, args)):
            raise CannotRunError(f"It does not say which side of {shown(atoms)} is conjugated.")
        if name == "power":
            return self.arithmetic.power(args[0], args[1], atoms)
        if name == "diag" and wanted == args[0].rank == 2:  # all but the diagonal set to zero
            return apply(self.arithmetic, name, (apply(self.arithmetic, name, args, ()),), atoms)
        if name == "entry":
            return self._entry(node, args[0])
        if name == "concat":
            if len(args) == 1:
                return args[0]
            return self.arithmetic.joined(
                args, atoms, bool(atoms) and any(a.is_sign(";") for a in atoms[-1].inside)
            )
        return apply(self.arithmetic, name, args, atoms)

    def _refuse_unexplained(self, left: Op, right: Op) -> None:
        """A factor of which a paper says nothing may as well be a matrix or an operator."""
        source, ledger = source_of(left), self.formula.ledger
        if not source or source.evidence != "convention" or left.rank or source.is_term:
            return
        if source_of(right) and may_act_on(ledger, source.written):
            question = f"{source.shown} is a number, a matrix or an operator"
            raise ledger.unclear(source.letter, question, "number", "matrix", "operator")

    def _addition(self, node: Operation, wanted: int | None) -> Op:
        left, right = (self.lower(arg, wanted) for arg in node.args)
        # Beside a vector, γ · x multiplies entry by entry.
        if left.rank > right.rank and (_is_dot(right) or _is_diagonal(right)):
            right = self._again(node.args[1], left.rank)
        elif right.rank > left.rank and (_is_dot(left) or _is_diagonal(left)):
            left = self._again(node.args[0], right.rank)
        if folded := of_positions(node.name, left, right):
            return folded
        return self.arithmetic.add(node.name, left, right, node.atoms)

    def _again(self, node: Node, wanted: int) -> Op:
        written = shown(unwrapped(node).atoms)
        self.arithmetic.assumptions = [
            said for said in self.arithmetic.assumptions if not said.startswith(written)
        ]
        return self.lower(node, wanted)

    def is_complex(self, op: Op) -> bool:
        ledger = self.formula.ledger
        return any(
            isinstance(getattr(inner, "value", 0), complex)
            or (isinstance(inner, Load) and ledger.range(inner.quantity.written) == "complex")
            for inner in op.walk()
        )

    def _is_score(self, node: Node) -> bool:
        return any(is_operation(inner, "transpose") for inner in node.walk())

    def _with_width(self, top: Op, bottom: Op) -> Op:
        """In QKᵀ/√d, d is the length of the vectors that are multiplied."""
        is_root = isinstance(bottom, Apply) and bottom.name == "sqrt"
        width = bottom.args[0] if is_root else None
        if not isinstance(top, Apply) or top.name != "matmul" or not isinstance(width, Load):
            return bottom
        quantity, size = width.quantity, top.args[0].shape[-1]
        if not is_usually(quantity.letter, "width") or quantity.rank or quantity.is_term:
            return bottom
        if quantity.given:
            size.at_least(min(int(self.extents.numbers[quantity.given]), _WIDEST))
            return bottom
        self.arithmetic.assume(
            f"{quantity.shown} is taken to be the length of the vectors in {shown(top.atoms)}."
        )
        self.extents.sizes[quantity.key] = size
        if not self.families.uses.indices:
            size.at_least(_SQUARE)
        return replace(bottom, args=(self.length(width.atoms, size),))

    def _entry(self, node: Operation, whole: Op) -> Op:
        entries = self.families.uses.entries[node]
        scope = self.families.free | self.families.uses.scopes[node]
        if len(entries) > whole.rank:
            raise CannotRunError(
                f"It is not clear what the subscript of {shown(node.atoms)} means."
            )
        if all(
            e.key in self.formula.indices - scope.keys() - self.extents.numbers.keys()
            for e in entries
        ):
            self.arithmetic.assume(
                f"{shown(node.atoms)} is given for every {shown(node.atoms[-1].sub)}."
            )
            return whole
        places = []
        for entry, size in zip(entries, whole.shape, strict=False):
            number = (
                entry.value if isinstance(entry, Number) else self.extents.numbers.get(entry.key)
            )
            if index := scope.get(entry.key):
                if isinstance(top := self.extents.top(index), tuple):
                    size.tie(*top)
                places.append(shifted(value_of(index), -1))
            elif number is not None:
                self.arithmetic.assume("Positions are counted from 1.")
                places.append(Constant(value=number - 1))
            else:
                raise CannotRunError(f"It is not clear which entry {shown(node.atoms)} picks.")
        return Take((whole, *places), whole.shape[len(places) :], node.atoms)

    def _cases(self, node: Piecewise) -> Op:
        args = [self.lower(arg) for arg in node.args]
        if len(args) % 2 == 0:
            args.append(Constant(value=math.nan))  # No case holds.
        widest = self.arithmetic.entrywise("add", tuple(args), node.atoms)
        return Branches(tuple(args), widest.shape, node.atoms)

    def _grid(self, node: MatrixLiteral) -> Op:
        cells = tuple(self.lower(arg) for arg in node.args)
        if node.columns in (1, len(cells)):
            is_across = all(c.rank == 1 and c.is_row == (node.columns == 1) for c in cells)
            if is_across and len(cells) > 1:  # columns side by side, or rows one under another
                shape = (
                    Size(len(cells)),
                    *self.arithmetic.entrywise("add", cells, node.atoms).shape,
                )
                matrix = Apply(cells, shape, node.atoms, name="array")
                is_rows = node.columns == 1
                return (
                    matrix
                    if is_rows
                    else self.arithmetic.transpose(replace(matrix, atoms=()), node.atoms)
                )
            if len({cell.rank for cell in cells}) > 1 and not self.families.given:
                raise CannotRunError(f"It is not clear what shapes {shown(node.atoms)} joins.")
            joined = self.arithmetic.joined(cells, node.atoms, downwards=node.columns == 1)
            return replace(joined, is_row=joined.rank == 1 and node.columns > 1)
        starts = range(0, len(cells), node.columns)
        rows = tuple(
            self.arithmetic.joined(cells[start : start + node.columns], ()) for start in starts
        )
        if any(cell.rank for cell in cells):
            return self.arithmetic.joined(rows, node.atoms, downwards=True)
        return Apply(rows, (Size(len(rows)), Size(node.columns)), node.atoms, name="array")


def _is_diagonal(op: Op) -> bool:
    """Whether it is the diagonal of a matrix, or a multiple of that."""
    if isinstance(op, Apply) and op.name == "multiply":
        return any(map(_is_diagonal, op.args))
    return isinstance(op, Apply) and op.name == "diag" and op.rank == 1


def _is_dot(op: Op) -> bool:
    return isinstance(op, Apply) and op.name == "matmul" and not op.rank and not op.args[0].is_row
