"""Decides which inputs are numbers, which are vectors and which are matrices.

What is given or declared counts first, then the paper's words, then its fonts. The rest follows
from how each name is used: what is transposed is an array, and so is what is added to one.
"""

import re

from paperread.maths.context import Facts, head_noun
from paperread.maths.shapes.families import Families
from paperread.maths.shapes.quantities import Access, RunningIndex
from paperread.maths.syntax.tree import (
    Call,
    Defined,
    MatrixLiteral,
    Node,
    Opaque,
    Operation,
    Piecewise,
    Reduction,
    Variable,
    is_operation,
    unwrapped,
)
from paperread.maths.tex.atoms import Atom, Atoms, key_of

NUMBER, VECTOR, MATRIX = 0, 1, 2
_ARRAY = -1  # a vector or a matrix, as the case of its letter suggests
_SWEEPS = 3
_BY_WORDS = {
    MATRIX: re.compile(r"(?i)\b(matrix|matrices)$"),
    VECTOR: re.compile(r"(?i)\bvectors?$"),
    NUMBER: re.compile(
        r"(?i)\b(scalar|number|size|rate|coefficient|temperature|constant|factor|threshold|margin"
        r"|hyper-?parameter|dimension(ality)?|length|width|ratio|probability|count)s?$"
    ),
}
_ONE_WEIGHT = re.compile(r"(?i)\b(weight|score)$")
_TAKE_ARRAYS = frozenset(
    "transpose dagger norm softmax log_softmax layer_norm logsumexp mean total median std argmax"
    " argmin cosine inner odot circ otimes oplus entry covariance correlation".split()
)
_TAKE_MATRICES = ("det", "trace", "rank")
_GIVE_NUMBERS = frozenset(
    "norm logsumexp mean total median std argmax argmin cosine inner det trace rank entry"
    " covariance correlation".split()
)
_PRODUCTS = ("times", "cdot", "cross")
_AROUND_A_NAME = ("transpose", "power", "group", "add")
_DOTTED_PAIRS = ({"w", "x"}, {"q", "k"}, {"u", "v"}, {"θ", "x"})
_GREEK_VECTORS = "θμϕφξωβψ"
_GREEK_MATRICES = "ΣΛΘΦΨΩΓ"
_SCALAR_LETTERS = "NTdnt"


class Ranks:
    def __init__(self, families: Families, facts: Facts, tree: Node, left: Atoms) -> None:
        self._accesses, self._facts = families.accesses, facts
        self._cosines(tree)
        for access in self._accesses.values():
            quantity = access.quantity
            if quantity.given:
                quantity.rank = families.given[quantity.given]
            elif quantity.rank is None:
                quantity.rank = self._stated(access)
        for node in self._nodes(tree):  # A thing plus its own transpose is a matrix.
            if is_operation(node, "add", "subtract") and node.args[1].key in (
                f"{node.args[0].key}^<T>",
                f"{node.args[0].key}^<⊤>",
            ):
                self._want(node.args[0], MATRIX)
        for _ in range(_SWEEPS):
            for node in self._nodes(tree):
                self._learn(node)
            if len(left) == 1 and not families.free and (rank := self._of_name(left)):
                self._want(tree, rank)
        for quantity in families.quantities.values():
            quantity.rank = max(quantity.rank or 0, len(quantity.axes))
            is_i = quantity.letter.text == "I" and not quantity.is_term and not quantity.given
            is_said = "identity" in (facts.meaning(quantity.atoms) or "identity")
            quantity.is_identity = (
                is_i and is_said and quantity.rank == MATRIX and not quantity.axes
            )

    def _cosines(self, tree: Node) -> None:
        """In a · b over ‖a‖ ‖b‖ both are vectors, whatever their font."""
        nodes = self._nodes(tree)
        measured = {node.args[0].key for node in nodes if is_operation(node, "norm", "bars")}
        for node in nodes:
            if is_operation(node, "cdot") and {arg.key for arg in node.args} <= measured:
                for access in filter(None, map(self._accesses.get, node.args)):
                    access.quantity.rank = len(access.subscripts) + VECTOR

    def _nodes(self, node: Node) -> list[Node]:
        inner = () if node in self._accesses else node.args
        return [*(found for arg in inner for found in self._nodes(arg)), node]

    def _stated(self, access: Access) -> int | None:
        quantity, picked = access.quantity, len(access.subscripts)
        if quantity.is_whole:
            return len(quantity.axes)
        if quantity.is_term:
            shape = self._facts.shape(quantity.written)
            return None if shape is None else picked + len(shape)
        said = head_noun(self._facts.meaning(quantity.written) or "")
        if picked and _ONE_WEIGHT.search(said) and self._facts.shape(quantity.written) is None:
            return picked
        if picked > 1 and not isinstance(access.subscripts[0], Node):
            return picked  # an entry of a set's member
        if picked and (shape := self._facts.shape(quantity.atoms)) and len(shape) >= picked:
            return len(shape)
        rank = self._of_name(quantity.written)
        return None if rank is None else picked + rank

    def _of_name(self, atoms: Atoms) -> int | None:
        if (shape := self._facts.shape(atoms)) is not None:
            return len(shape)
        words = head_noun(self._facts.meaning(atoms) or "")
        said = next((rank for rank, cue in _BY_WORDS.items() if cue.search(words)), None)
        atom = atoms[-1]
        is_entry = len([a for a in atom.sub if a.text in "ijk"]) == 2 and atom.text.isupper()
        if atom.font != "bold" and atom.accent != "vec":
            return said
        if said or is_entry:
            return said or NUMBER
        return MATRIX if atom.text.isupper() and atom.accent != "vec" else VECTOR

    def _rank(self, node: Node) -> tuple[int | None, bool]:
        """Its rank so far as that is known, and whether it is a row."""
        if access := self._accesses.get(node):
            total = access.quantity.rank
            return None if total is None else max(total - len(access.subscripts), 0), False
        if isinstance(node, MatrixLiteral):
            return (VECTOR if node.columns in (1, len(node.args)) else MATRIX), False
        found = [self._rank(arg) for arg in node.args]
        name = node.name if isinstance(node, Operation | Reduction) else ""
        if not found or (name in _GIVE_NUMBERS and isinstance(node, Operation)):
            return NUMBER, False
        if name == "bars" and found[0][0] == MATRIX:
            return NUMBER, False
        if name == "transpose":
            return found[0][0], not found[0][1]
        if name == "stack":
            return (found[0][0] or 0) + 1, False
        if name == "concat":
            return max(VECTOR, *(rank or 0 for rank, _ in found)), False
        if name == "diag":
            return (VECTOR if found[0][0] == MATRIX else MATRIX), False
        if name in _PRODUCTS and found[0][0] and found[1][0]:
            return _of_product(name, found[0], found[1], node.args[1])
        arrays = [(rank, is_row) for rank, is_row in found if rank]
        if arrays:
            return max(arrays)
        return (None if any(rank is None for rank, _ in found) else NUMBER), False

    def _learn(self, node: Node) -> None:
        if not isinstance(node, Operation) or node in self._accesses:
            return
        if node.name in _TAKE_ARRAYS or (node.name == "concat" and _is_joined(node)):
            is_matrix = node.name == "norm" and key_of(node.atoms[-1].sub) in ("F", "*")
            for arg in node.args[: 1 if node.name == "norm" else None]:
                self._want(arg, MATRIX if is_matrix else _ARRAY, firmly=True)
        elif node.name in _TAKE_MATRICES:
            self._want(node.args[0], MATRIX, firmly=True)
        elif node.name == "bars" and node.args[0].atoms[0].text in ("Σ", "J"):
            self._want(node.args[0], MATRIX)
        elif node.name == "diag":
            self._want(node.args[0], _ARRAY, firmly=True)
        elif node.name in ("add", "subtract"):
            for one, other in (node.args, node.args[::-1]):
                last = other.args[-1] if is_operation(other, *_PRODUCTS) else other
                letter = last.head if isinstance(last, Call) else self._letter(other, -1)
                if one.key == "I" and letter and _is_capital(letter) and letter.text != "I":
                    self._want(other, MATRIX)
                if rank := self._rank(one)[0]:
                    self._want(other, rank)
        elif node.name in _PRODUCTS:
            self._learn_product(node)

    def _learn_product(self, node: Operation) -> None:
        left, right = node.args
        before, after = self._letter(left, -1), self._letter(right, 0)
        if node.name == "cdot" and before and after and _are_dotted(before, after):
            self._want(left, VECTOR, firmly=True)
            self._want(right, VECTOR, firmly=True)
        for letter, side, other in ((before, left, right), (after, right, left)):
            if not letter or not _is_capital(letter) or self._is_drawn(side):
                continue
            is_weights = letter.text == "W" and self._rank(other)[0] != NUMBER
            if self._rank(other)[0] or (is_weights and not self._are_paired(side, other)):
                self._want(side, MATRIX)
        (rank, is_row), (right_rank, is_right_row) = self._rank(left), self._rank(right)
        if rank == MATRIX or (rank == VECTOR and is_row):
            self._want(right, _ARRAY)
        is_column = right_rank == MATRIX or (right_rank == VECTOR and is_right_row)
        if is_column and not (before and (not before.text.isascii() or before.text in "cwa")):
            self._want(left, _ARRAY)

    def _is_drawn(self, node: Node) -> bool:
        """A capital that an expectation draws is a random variable, and no matrix."""
        subscripts = self._accesses[node].subscripts if node in self._accesses else ()
        return any(isinstance(index, RunningIndex) and index.is_sample for index in subscripts)

    def _are_paired(self, one: Node, other: Node) -> bool:
        """In a sum of W_i times E_i, each W_i may be a mere weight."""
        accesses = [self._accesses.get(node) for node in (one, other)]
        return all(a and a.subscripts and _is_capital(a.quantity.letter) for a in accesses)

    def _letter(self, node: Node, end: int) -> Atom | None:
        """The name at one end of a product, if that is a name."""
        while node not in self._accesses and is_operation(node, *_PRODUCTS, *_AROUND_A_NAME):
            node = node.args[end if is_operation(node, *_PRODUCTS) else 0]
        return node.atom if isinstance(node, Variable) and node in self._accesses else None

    def _want(self, node: Node, rank: int, firmly: bool = False) -> bool:
        """Make a node an array if it is free to be one, and say whether it now is."""
        if access := self._accesses.get(node):
            if access.quantity.rank is None and (chosen := _fitting(node, access, rank, firmly)):
                access.quantity.rank = len(access.subscripts) + chosen
            return bool(self._rank(node)[0])
        name = node.name if isinstance(node, Operation) else ""
        if isinstance(node, Reduction) and node.name == "stack":
            return True
        if name in _GIVE_NUMBERS or name in ("concat", "diag") or isinstance(node, MatrixLiteral):
            return bool(self._rank(node)[0])
        if name in _PRODUCTS:
            if self._rank(node)[0] is not None:
                return bool(self._rank(node)[0])
            last, first = node.args[::-1]
            tries = ((last, False), (first, False), (last, firmly), (first, firmly))
            return any(self._want(factor, rank, is_firm) for factor, is_firm in tries)
        if name in ("divide", "power", "root") or isinstance(node, Reduction | Defined):
            return self._want(node.args[0], rank, firmly)
        values = node.args[::2] if isinstance(node, Piecewise) else node.args
        return max((self._want(arg, rank, firmly) for arg in values), default=False)


def _of_product(
    name: str, left: tuple[int | None, bool], right: tuple[int | None, bool], second: Node
) -> tuple[int, bool]:
    if left[0] == right[0] == VECTOR:
        if left[1] or (name == "cdot" and not isinstance(unwrapped(second), Operation)):
            return NUMBER, False
        return (MATRIX if right[1] else VECTOR), False
    return (MATRIX if left[0] == right[0] else VECTOR), left[0] == VECTOR


def _fitting(node: Node, access: Access, rank: int, firmly: bool) -> int:
    if access.quantity.is_term:
        is_number = isinstance(node, Opaque) and node.what in ("count", "indicator")
        is_chance = access.quantity.letter.text in ("p", "P", "Pr", "π", "q")
        if access.quantity.letter.text in ("Θ", "Σ", "Λ") and rank == _ARRAY:
            return MATRIX
        return NUMBER if is_number or (is_chance and not firmly) else max(rank, VECTOR)
    letter = access.quantity.letter
    if letter.kind == "word":
        return max(rank, VECTOR) if firmly else NUMBER
    if _is_capital(letter):
        return MATRIX if rank == _ARRAY else rank
    is_latin = letter.text.isascii() and letter.text not in _SCALAR_LETTERS
    is_array = is_latin or (
        letter.text in _GREEK_VECTORS and not (letter.text == "β" and letter.sub)
    )
    is_weights = rank == MATRIX and firmly and letter.text in "wθ"
    return MATRIX if is_weights else VECTOR if is_array or firmly else NUMBER


def _are_dotted(one: Atom, other: Atom) -> bool:
    """As w · x and z_i · z_j nearly always are."""
    are_kin = one.text == other.text and one.text in "zhuvex" and one.sub != other.sub
    return are_kin or {one.text, other.text} in _DOTTED_PAIRS


def _is_capital(letter: Atom) -> bool:
    is_latin = letter.text.isascii() and letter.text.isupper() and letter.text not in "NT"
    return letter.kind == "letter" and (is_latin or letter.text in _GREEK_MATRICES)


def _is_joined(node: Operation) -> bool:
    """[h; x] and Concat(h, x) join vectors, where (x, y) may list two numbers."""
    fence = node.atoms[-1]
    return len(node.atoms) > 1 or fence.text == "[]" or any(a.is_sign(";‖") for a in fence.inside)
