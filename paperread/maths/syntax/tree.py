"""The expression tree. Each node keeps the atoms that it was read from."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from paperread.maths import limits
from paperread.maths.limits import CannotRunError
from paperread.maths.tex.atoms import Atom, Atoms, key_of


@dataclass(eq=False)
class Node:
    atoms: Atoms
    args: tuple["Node", ...] = ()
    depth: int = field(init=False)

    def __post_init__(self) -> None:
        self.depth = 1 + max((arg.depth for arg in self.args), default=0)
        if self.depth > limits.MOST_DEPTH:
            raise CannotRunError(f"It chains more than {limits.MOST_DEPTH} operations.")

    @property
    def key(self) -> str:
        return key_of(self.atoms)

    def walk(self) -> Iterator["Node"]:
        yield self
        for arg in self.args:
            yield from arg.walk()


@dataclass(eq=False)
class Number(Node):
    value: float = 0.0


class Variable(Node):
    """A name with its scripts. Δx is one name of two atoms."""

    @property
    def atom(self) -> Atom:
        return self.atoms[-1]


class Membership(Variable):
    """An entry of the table that says which things are in a set: 1 or 0."""


class TupleMembership(Membership):
    """Of a set of pairs, in which (j, i) need not be where (i, j) is."""


class Call(Node):
    """A function that is not one of the usual ones, such as π(y|x) or MLP(x)."""

    @property
    def head(self) -> Atom:
        return self.atoms[0]


@dataclass(eq=False)
class WholeTerm(Node):
    """A quantity that cannot be worked out from its parts, such as a gradient."""

    what: str = ""  # such as "gradient", "count" or "indicator"


@dataclass(eq=False)
class Operation(Node):
    """A sign or a usual function, as it is written. What "·" does depends on shapes."""

    name: str = ""
    note: str = ""  # what was assumed in reading it so


@dataclass(frozen=True)
class Binder:
    """What stands under and over a sum: i = 1 to n, or (x, y) in D."""

    names: tuple[Atom, ...] = ()
    low: Node | None = None
    high: Node | None = None
    among: Atoms = ()  # the set or the distribution
    condition: Node | None = None
    is_interval: bool = False  # it takes every real number from `low` to `high`

    @property
    def keys(self) -> frozenset[str]:
        return frozenset(name.key for name in self.names)


@dataclass(eq=False)
class Reduction(Node):
    """A sum, product, extreme, expectation or variance of its one argument."""

    name: str = ""
    binder: Binder = field(default_factory=Binder)
    note: str = ""


@dataclass(eq=False)
class Calculus(Node):
    """The arguments are a body, the variable of which it is a function, and a point or limits."""

    name: str = ""  # in functions.FUNCTIONS
    note: str = ""


class Piecewise(Node):
    """The arguments are value, condition, value, condition, and perhaps a last value."""


@dataclass(eq=False)
class MatrixLiteral(Node):
    """A matrix that is written out, row by row."""

    columns: int = 1


@dataclass(eq=False)
class Defined(Node):
    """A name or a call, with its definition as the one argument."""

    note: str = ""


@dataclass(eq=False)
class Unreadable(Node):
    """What has no value, or could not be read. It can still be spoken, sign by sign."""

    reason: str = ""


def is_operation(node: Node, *names: str) -> bool:
    return isinstance(node, Operation) and node.name in names


def unwrapped(node: Node) -> Node:
    while is_operation(node, "group"):
        node = node.args[0]
    return node
