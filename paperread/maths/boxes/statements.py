"""A box as a small program."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from paperread.maths.boxes.lines import Line
from paperread.maths.program import Program
from paperread.maths.shapes.quantities import Quantity
from paperread.maths.tex.atoms import Atom, Atoms

COUNT = 3  # the value of every count, such as T or n
TURNS = Atom("word", "turns")  # the count of a loop that has no end of its own


@dataclass(eq=False)
class Variable:
    atoms: Atoms  # its name, without indices
    rank: int = 0  # with the axes that indices run along
    spans: list[range] = field(default_factory=list)  # the indices of its first axes
    indices: tuple["Index", ...] = ()  # as it is first used
    is_assigned: bool = False
    is_input: bool = False
    is_whole: bool = False  # a count or a position
    is_fresh: bool = False  # it comes from outside on each turn
    is_timed: bool = False  # it keeps a value for each time, as m_t and m_{t-1} need
    start: "Index | None" = None  # the time of a first value that is an input
    shape: tuple[int, ...] = ()


class Index(NamedTuple):
    """Such as t - 1, T or 0."""

    letter: Variable | None
    offset: int = 0


class Reference(NamedTuple):
    """A variable, or an entry of it. Without a time, it is the latest value."""

    variable: Variable
    time: Index | None = None
    entries: tuple[Index, ...] = ()

    @property
    def rank(self) -> int:
        return self.variable.rank - len(self.entries)


@dataclass(eq=False)
class Formula:
    """The formula reader fills in all but the first two."""

    atoms: Atoms
    is_condition: bool = False
    program: Program = field(init=False)
    sources: dict[Quantity, Reference] = field(default_factory=dict)


@dataclass(eq=False)
class Statement:
    line: Line
    formulas: list[Formula] = field(default_factory=list)
    body: list["Statement"] = field(default_factory=list)
    otherwise: list["Statement"] = field(default_factory=list)


@dataclass(eq=False, kw_only=True)
class Assign(Statement):
    """All of its formulas are worked out before any name changes."""

    names: list[Atom]
    targets: list[Reference] = field(default_factory=list)


@dataclass(eq=False, kw_only=True)
class Receive(Statement):
    names: list[Atom]
    is_same_each_time: bool = False  # as the members of a set are, in each pass over it


@dataclass(eq=False, kw_only=True)
class Loop(Statement):
    """Its formulas are the counter's first value, and perhaps its last."""

    name: Atom
    step: int = 1
    is_open: bool = False  # it ends after TURNS turns at the latest
    counter: Variable = field(init=False)


class If(Statement):
    pass


class Break(Statement):
    pass


class Return(Statement):
    pass


def every_statement(statements: list[Statement]) -> Iterator[Statement]:
    for statement in statements:
        yield statement
        yield from every_statement(statement.body + statement.otherwise)
