"""An equation with nothing left to decide: array operations on named inputs."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from paperread.maths.shapes.quantities import Quantity, RunningIndex
from paperread.maths.shapes.sizes import Shape, Size
from paperread.maths.tex.atoms import Atoms, key_of


@dataclass(eq=False)
class Op:
    args: tuple["Op", ...] = ()
    shape: Shape = ()
    atoms: Atoms = ()  # the part of the equation that it works out
    is_row: bool = False  # of a vector that was transposed

    @property
    def rank(self) -> int:
        return len(self.shape)

    def walk(self) -> Iterator["Op"]:
        """From the inside out."""
        for arg in self.args:
            yield from arg.walk()
        yield self


@dataclass(eq=False, kw_only=True)
class Constant(Op):
    value: float


@dataclass(eq=False, kw_only=True)
class Load(Op):
    quantity: Quantity


@dataclass(eq=False, kw_only=True)
class Point(Load):
    """The value that a Functional is trying for its variable. It is no input."""

    index: RunningIndex


@dataclass(eq=False, kw_only=True)
class Position(Op):
    """Where a loop is now, counted from 0 as in Python."""

    index: RunningIndex


@dataclass(eq=False, kw_only=True)
class Length(Op):
    """The length of an axis of its argument, plus `more`. The argument is found last."""

    size: Size
    axis: int = 0
    more: int = 0


class Take(Op):
    """The entry of the first argument at the others."""


@dataclass(eq=False, kw_only=True)
class Apply(Op):
    name: str  # in functions.FUNCTIONS
    also: tuple[str, ...] = ()  # other operations that the same signs could fairly mean
    is_guess: bool = False  # the signs do not settle that it is this one


@dataclass(eq=False, kw_only=True)
class Binding(Op):
    """It works a body out for many values of an index."""

    name: str
    index: RunningIndex


class Loop(Binding):
    """Its name is in running.GATHERERS. The arguments: start, stop, body, perhaps a condition."""


class Functional(Binding):
    """Its name is in functions.FUNCTIONS. The first argument is a function of the index's Point."""


class Branches(Op):
    """The arguments are value, condition, value, condition, and so on, with a last value."""


class Named(Op):
    """Its argument, under a name that the paper gives it."""


Swaps = dict[Op, Op]  # other operations in place of some, to try another reading


@dataclass
class Program:
    result: Op
    inputs: list[Quantity]
    assumptions: list[str] = field(default_factory=list)
    free: int = 0  # how many of the result's first axes are those of free indices
    lengths: list[Named] = field(default_factory=list)  # the names that stand for a length
    named_sizes: dict[Size, str] = field(default_factory=dict)  # as the paper writes them
    shorter: list[tuple[Size, Size]] = field(default_factory=list)  # the first of each is, there


def shifted(op: Op, amount: int) -> Op:
    """`op` plus a whole number, with constants folded so that code reads x[i] and range(n)."""
    if isinstance(op, Constant):
        return Constant(value=op.value + amount)
    if isinstance(op, Length):
        return Length(size=op.size, more=op.more + amount)
    if isinstance(op, Apply) and op.name in ("add", "subtract"):
        first, second = op.args
        if isinstance(second, Constant):
            more = second.value if op.name == "add" else -second.value
            if float(more).is_integer():
                return shifted(first, amount + int(more))
        elif isinstance(first, Apply) and first.name in ("add", "subtract") and amount:
            return Apply((shifted(first, amount), second), name=op.name)
    if not amount:
        return op
    return Apply((op, Constant(value=abs(amount))), name="add" if amount > 0 else "subtract")


def indices_in(op: Op) -> list[RunningIndex]:
    """The indices that an operation depends on and does not itself run over."""
    if isinstance(op, Position | Point):
        return [op.index]
    found = dict.fromkeys(index for arg in op.args for index in indices_in(arg))
    return [index for index in found if not (isinstance(op, Binding) and index is op.index)]


def inputs_in(op: Op) -> list[Quantity]:
    loads = (inner for inner in op.walk() if isinstance(inner, Load))
    return list(dict.fromkeys(load.quantity for load in loads if not isinstance(load, Point)))


def senses_of(program: Program) -> dict[str, str]:
    """What each part of the equation came to do, by its key: "det" for the |A| of a matrix."""
    ops = (op for op in program.result.walk() if isinstance(op, Apply) and op.atoms)
    return {
        key_of(op.atoms): "dot" if op.name == "matmul" and not op.rank else op.name for op in ops
    }


def applies(op: Op, *names: str) -> bool:
    """Whether it applies one of these functions."""
    return isinstance(op, Apply) and op.name in names
