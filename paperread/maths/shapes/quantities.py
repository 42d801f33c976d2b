"""The inputs of an equation, and the indices that run over them."""

from dataclasses import dataclass, field

from paperread.maths.functions import rule_of
from paperread.maths.shapes.sizes import Shape, Size
from paperread.maths.syntax.tree import Binder, Node, Number, Operation, Variable, is_operation
from paperread.maths.tex.atoms import Atom, Atoms, key_of, latex_of, shown
from paperread.model.walk import Evidence

CONSTANT = ""  # the key of the constant in an affine form
NORMS = ("norm", "frobenius_norm", "largest_norm", "nuclear_norm")
_OF_ARRAYS = (*NORMS, *"transpose dagger inner odot circ otimes oplus entry diag".split())


@dataclass(eq=False)
class RunningIndex:
    """What a sum runs over, or a letter that is left free."""

    binder: Binder
    is_sample: bool = False  # it runs over the batch of an expectation
    says_what_it_draws: bool = False  # and that is in its body
    first: int = 1  # its first value, where the equation gives none
    last: Size = field(default_factory=Size)  # likewise
    is_used: bool = False  # it picks the entries of something
    is_counter: bool = False  # its letter stands for a position, and not for the member of a set


@dataclass(eq=False)
class Axis:
    """An axis of an input that a subscript runs along."""

    size: Size = field(default_factory=Size)
    origin: int = 1  # the subscript of its first entry
    letters: set[str] = field(default_factory=set)  # of the sums that run along it


@dataclass(eq=False)
class Quantity:
    """An input: a name, a family x_1, x_2, …, or a term that cannot be looked into."""

    atoms: Atoms
    written: Atoms  # its first use, with the indices
    is_term: bool = False
    given: str | None = None  # the key under which it has a value
    axes: list[Axis] = field(default_factory=list)
    rank: int | None = None  # its number of axes, those of the family included
    shape: Shape = ()
    is_whole: bool = False  # a position or a count
    is_identity: bool = False
    is_membership: bool = False  # a table of which things are in a set
    is_indicator: bool = False  # a condition that cannot be worked out
    evidence: Evidence = "convention"  # for its rank
    is_guessed: bool = False  # its letter chose between a number, a vector and a matrix

    @property
    def key(self) -> str:
        return key_of(self.atoms)

    @property
    def latex(self) -> str:
        return latex_of(self.atoms)

    @property
    def shown(self) -> str:
        return shown(self.atoms)

    @property
    def letter(self) -> Atom:
        return self.written[0] if self.is_term else self.atoms[-1]


@dataclass(frozen=True)
class Access:
    """One use of an input: the whole of it, or the part that subscripts pick."""

    quantity: Quantity
    subscripts: tuple[Node | RunningIndex, ...] = ()


def takes_arrays(node: Node) -> bool:
    """Whether it is an operation that makes no sense of single numbers."""
    name = node.name if isinstance(node, Operation) else ""
    return name in _OF_ARRAYS or rule_of(name) in ("rows", "summary", "pair")


def affine(node: Node) -> dict[str, float] | None:
    """Write t - k + 1 as {"t": 1, "k": -1, CONSTANT: 1}, where that can be done."""
    if isinstance(node, Number):
        return None if node.value.imag else {CONSTANT: node.value}
    if isinstance(node, Variable):
        return {node.key: 1, CONSTANT: 0}
    if not is_operation(node, "add", "subtract", "negate", "group"):
        return None
    total = {CONSTANT: 0.0}
    for position, arg in enumerate(node.args, 1):
        if (form := affine(arg)) is None:
            return None
        is_negative = position == len(node.args) and is_operation(node, "subtract", "negate")
        for key, factor in form.items():
            total[key] = total.get(key, 0) + (-factor if is_negative else factor)
    return total


def offset_from(node: Node) -> tuple[str, int] | None:
    """The letter and the number of i, i + 1 or n - 2."""
    form = affine(node) or {}
    letters = [key for key in form if key != CONSTANT]
    if len(letters) == 1 and form[letters[0]] == 1 and float(form[CONSTANT]).is_integer():
        return letters[0], int(form[CONSTANT])
    return None
