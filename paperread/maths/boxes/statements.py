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
class BoxVariable:
    atoms: Atoms  # its name, without indices
    rank: int = 0  # with the axes that indices run along
    spans: list[range] = field(default_factory=list)  # the indices of its first axes
    indices: tuple["BoxIndex", ...] = ()  # as it is first used
    is_assigned: bool = False
    is_input: bool = False
    is_whole: bool = False  # a count or a position
    is_fresh: bool = False  # it comes from outside on each turn
    is_timed: bool = False  # it keeps a value for each time, as m_t and m_{t-1} need
    start: "BoxIndex | None" = None  # the time of a first value that is an input
    shape: tuple[int, ...] = ()


class BoxIndex(NamedTuple):
    """Such as t - 1, T or 0."""

    letter: BoxVariable | None
    offset: int = 0


class Lookup(NamedTuple):
    """A variable, or an entry of it. Without a time, it is the latest value."""

    variable: BoxVariable
    time: BoxIndex | None = None
    entries: tuple[BoxIndex, ...] = ()

    @property
    def rank(self) -> int:
        return self.variable.rank - len(self.entries)


@dataclass(eq=False)
class Expression:
    """The formula reader fills in all but the first two."""

    atoms: Atoms
    is_condition: bool = False
    program: Program = field(init=False)
    sources: dict[Quantity, Lookup] = field(default_factory=dict)


@dataclass(eq=False)
class Instruction:
    line: Line
    formulas: list[Expression] = field(default_factory=list)
    body: list["Instruction"] = field(default_factory=list)
    otherwise: list["Instruction"] = field(default_factory=list)


@dataclass(eq=False, kw_only=True)
class Assign(Instruction):
    """All of its formulas are worked out before any name changes."""

    names: list[Atom]
    targets: list[Lookup] = field(default_factory=list)


@dataclass(eq=False, kw_only=True)
class Receive(Instruction):
    names: list[Atom]
    is_same_each_time: bool = False  # as the members of a set are, in each pass over it


@dataclass(eq=False, kw_only=True)
class Repeat(Instruction):
    """Its formulas are the counter's first value, and perhaps its last."""

    name: Atom
    step: int = 1
    is_open: bool = False  # it ends after TURNS turns at the latest
    counter: BoxVariable = field(init=False)


class If(Instruction):
    pass


class Break(Instruction):
    pass


class Return(Instruction):
    pass


def every_statement(statements: list[Instruction]) -> Iterator[Instruction]:
    for statement in statements:
        yield statement
        yield from every_statement(statement.body + statement.otherwise)
