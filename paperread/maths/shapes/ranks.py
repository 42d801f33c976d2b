"""Settles which inputs are numbers, which are vectors and which are matrices.

What is given or in the ledger counts first. The rest follows from how each name is used: what is
transposed is an array, and so is what is added to one. Convention makes any other choice.
"""

from dataclasses import replace

from paperread.maths.functions import rule_of
from paperread.maths.limits import CannotRunError
from paperread.maths.notation.conventions import is_usually
from paperread.maths.notation.ledger import KIND_OF_RANK, Ledger
from paperread.maths.shapes.families import Families
from paperread.maths.shapes.quantities import NORMS, Access, Quantity, RunningIndex, takes_arrays
from paperread.maths.syntax.tree import (
    Calculus,
    Call,
    Defined,
    MatrixLiteral,
    Node,
    Number,
    Operation,
    Piecewise,
    Reduction,
    Variable,
    WholeTerm,
    is_operation,
    unwrapped,
)
from paperread.maths.tex.atoms import Atom, Atoms, shown

NUMBER, VECTOR, MATRIX = 0, 1, 2
_ARRAY = -1  # a vector or a matrix, as its letter suggests
_RANKS = {kind: rank for rank, kind in enumerate(KIND_OF_RANK)} | {"probability": 0, "index": 0}
_SWEEPS = 3
_OF_MATRICES = ("det", "trace", "rank", "frobenius_norm", "nuclear_norm", "pseudo_inverse")
_PRODUCTS = ("times", "cdot", "cross")
_SHAPED_AS_VARIABLE = ("derivative", "minimiser", "maximiser")
_AROUND_A_NAME = ("transpose", "pseudo_inverse", "power", "group", "add")


class Ranks:
    def __init__(self, families: Families, ledger: Ledger, tree: Node, left: Atoms) -> None:
        self._accesses, self._ledger = families.accesses, ledger
        # The products that a further factor follows, as in c uᵀx.
        self._continued = {node.args[0] for node in tree.walk() if is_operation(node, *_PRODUCTS)}
        # The H W of 1/(H W) is a height times a width, since nothing divides by a matrix.
        divisors = (node.args[1] for node in tree.walk() if is_operation(node, "divide"))
        self._sizes = {node for divisor in divisors for node in _factors(divisor)}
        for access in self._accesses.values():
            quantity = access.quantity
            if quantity.given:
                quantity.rank, quantity.evidence = families.given[quantity.given], "given"
            elif quantity.rank is None:
                self._look_up(access)
        self._cosines(tree)
        for node in self._nodes(tree):  # A thing plus its own transpose is a matrix.
            is_sum = is_operation(node, "add", "subtract") and is_operation(
                node.args[1], "transpose"
            )
            if is_sum and node.args[1].args[0].key == node.args[0].key:
                self._want(node.args[0], MATRIX)
        result = ledger.kind(left) if len(left) == 1 and not families.free else None
        for _ in range(_SWEEPS):
            for node in self._nodes(tree):
                self._learn(node)
            if result and _RANKS.get(result.kind):
                self._want(tree, _RANKS[result.kind])
        for quantity in families.quantities.values():
            quantity.rank = max(quantity.rank or 0, len(quantity.axes))
            is_square = quantity.rank == MATRIX and not (quantity.axes or quantity.is_term)
            quantity.is_identity = is_square and self._is_identity(quantity.letter)

    def _is_identity(self, letter: Atom) -> bool:
        return not letter.sup and bool(self._ledger.serves_as(letter, "identity"))

    def _cosines(self, tree: Node) -> None:
        """In a · b over ‖a‖ ‖b‖ both are vectors, whatever their font."""
        nodes = self._nodes(tree)
        measured = {node.args[0].key for node in nodes if is_operation(node, "norm", "bars")}
        for node in nodes:
            if is_operation(node, "cdot") and {arg.key for arg in node.args} <= measured:
                for arg in node.args:
                    self._want(arg, VECTOR, firmly=True)

    def _nodes(self, node: Node) -> list[Node]:
        inner = () if node in self._accesses else node.args
        return [*(found for arg in inner for found in self._nodes(arg)), node]

    def _look_up(self, access: Access) -> None:
        """Take an input's rank from the ledger, by one of its members or else by all of it."""
        quantity, picked, ledger = access.quantity, len(access.subscripts), self._ledger
        if quantity.is_whole or (picked > 1 and not isinstance(access.subscripts[0], Node)):
            quantity.rank, quantity.evidence = picked, "use"  # a position, or an entry of a member
            return
        name = quantity.written
        if quantity.is_term and len(name) == 2 and is_usually(name[0], "mean", "variance"):
            is_lone = name[1].parts and len(name[1].inside) == 1
            name = name[1].inside if is_lone else ()  # Var[h] is shaped as h is.
        elif quantity.is_term and ledger.sizes(name) is None:
            name = name[:1] if len(name) == 2 and name[0].is_name and name[1].parts else ()
        is_chance = quantity.is_term and is_usually(quantity.letter, "probability")
        member = ledger.kind(name) if name else None
        if is_chance and member and member.kind == "matrix" and member.evidence == "font":
            member = None  # a bold P(y | x)
        whole = ledger.kind(quantity.atoms) if picked and not quantity.is_term else None
        is_sure = member and (member.evidence == "reader" or ledger.sizes(name))
        is_stated = whole and whole.evidence in ("reader", "paper") and not is_sure
        if whole and is_stated and _RANKS.get(whole.kind, 0) >= picked:
            quantity.rank, quantity.evidence = _RANKS[whole.kind], whole.evidence
        elif member and member.kind == "array":
            quantity.rank = picked + _by_letter(quantity, _ARRAY, True)
            quantity.evidence, quantity.is_guessed = member.evidence, True
        elif member and member.kind in _RANKS:
            quantity.rank, quantity.evidence = picked + _RANKS[member.kind], member.evidence
        elif picked and name and ledger.description(name).head.endswith(("weight", "score")):
            quantity.rank, quantity.evidence = picked, "paper"

    def _rank(self, node: Node) -> tuple[int | None, bool]:
        """Its rank so far as that is known, and whether it is a row."""
        if access := self._accesses.get(node):
            total = access.quantity.rank
            rank = None if total is None else max(total - len(access.subscripts), 0)
            return rank, rank == VECTOR and self._ledger.declaration(node.atoms).is_row
        if isinstance(node, MatrixLiteral):
            return (VECTOR if node.columns in (1, len(node.args)) else MATRIX), False
        found = [self._rank(arg) for arg in node.args]
        if isinstance(node, Calculus):
            is_shaped = node.name in _SHAPED_AS_VARIABLE
            return (found[0][0] or found[1][0] if is_shaped else NUMBER), False
        name = node.name if isinstance(node, Operation | Reduction) else ""
        if not found or _gives_a_number(node):
            return NUMBER, False
        if name == "bars" and found[0][0] == MATRIX:
            return NUMBER, False
        if name == "normal_draw":
            return found[0]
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
        if isinstance(node, Calculus) and node.name == "derivative":
            self._share_rank(node.args[1:])
        if isinstance(node, Calculus) and node.name == "categorical_mean":
            self._want(node.args[-1], VECTOR, firmly=True)
        if not isinstance(node, Operation) or node in self._accesses:
            return
        if node.name.endswith(("_density", "_draw")):
            self._learn_law(node)
        elif node.name in _OF_MATRICES:
            self._want(node.args[0], MATRIX, firmly=True)
        elif node.name == "power" and node.args[1].key == "-1":
            base = node.args[0]
            letter = self._letter(base, 0) if isinstance(base, Variable) else None
            letter = (
                base.head if isinstance(base, Call) and is_usually(base.head, "kernel") else letter
            )
            if letter and _is_capital(letter) and not is_usually(letter, "count"):
                self._want(node.args[0], MATRIX)
        elif takes_arrays(node) or (node.name == "concat" and _is_joined(node)):
            for arg in node.args[: 1 if node.name in NORMS else None]:
                self._want(arg, _ARRAY, firmly=True)
        elif node.name == "bars" and is_usually(node.args[0].atoms[0], "determinant"):
            if not is_operation(node.args[0], "add", "subtract"):
                self._want(node.args[0], MATRIX)
        elif node.name in ("add", "subtract"):
            for one, other in (node.args, node.args[::-1]):
                last = other.args[-1] if is_operation(other, *_PRODUCTS) else other
                letter = last.head if isinstance(last, Call) else self._letter(other, -1)
                is_identity = isinstance(one, Variable) and self._is_identity(one.atom)
                if is_identity and letter and _is_capital(letter) and not self._is_identity(letter):
                    self._want(other, MATRIX)
                if rank := self._rank(one)[0]:
                    head = self._ledger.description(other.atoms).head
                    self._want(other, rank, firmly=head.endswith(("noise", "perturbation")))
        elif node.name in _PRODUCTS:
            self._learn_product(node)

    def _share_rank(self, nodes: tuple[Node, ...]) -> None:
        if rank := max(self._rank(node)[0] or 0 for node in nodes):
            for node in nodes:
                self._want(node, rank, firmly=True)

    def _learn_law(self, node: Operation) -> None:
        """The arguments are a point or a draw's chance, and then the parameters."""
        point, first, last = node.args[0], node.args[1], node.args[-1]
        if node.name.startswith("categorical"):
            self._want(first, VECTOR, firmly=True)
            return
        letter = self._letter(last, -1) if node.name.startswith("normal") else None
        if letter and (self._is_identity(letter) or is_usually(letter, "covariance")):
            self._want(last, MATRIX, firmly=True)
        if self._rank(last)[0] == MATRIX:
            for vector in (point, first):
                self._want(vector, VECTOR, firmly=True)
        elif rank := self._rank(first)[0]:
            self._want(point, rank, firmly=True)

    def _learn_product(self, node: Operation) -> None:
        left, right = node.args
        before, after = self._letter(left, -1), self._letter(right, 0)
        are_gradients = all(getattr(side, "what", "") == "gradient" for side in node.args)
        if node.name == "cdot" and (are_gradients or _are_dotted(before, after)):
            self._want(left, VECTOR, firmly=True)
            self._want(right, VECTOR, firmly=True)
        keys = replace(after, text=after.text.lower()) if after else None
        if is_operation(right, "transpose") and _are_dotted(before, keys):
            query = self._accesses.get(left)  # The indices of qᵢⱼKᵀ say where the query is.
            if query and query.quantity.evidence == "use" and not self._rank(left)[0]:
                query.quantity.rank = len(query.subscripts) + VECTOR
        if node.name == "cross" and before and before.font and self._rank(right)[0] == VECTOR:
            self._want(left, VECTOR, firmly=True)  # Ω × v
        for letter, side, other in ((before, left, right), (after, right, left)):
            if not letter or not _is_capital(letter) or self._is_drawn(side):
                continue
            if self._ledger.declaration((letter,)).range in ("positive", "unit"):
                continue
            is_weights = is_usually(letter, "weights") and self._rank(other)[0] != NUMBER
            is_weights = is_weights and node not in self._sizes
            if self._rank(other)[0] or (is_weights and not self._are_paired(side, other)):
                self._want(side, MATRIX)
        (rank, is_row), (right_rank, is_right_row) = self._rank(left), self._rank(right)
        if isinstance(left, Call) and rank is None and right_rank == VECTOR and after:
            self._refuse_open_matrix(left)
        is_mapped = rank == MATRIX and node in self._continued
        if isinstance(right, Call) and is_mapped and _is_capital(right.head):  # L R(g) f
            self._refuse_open_matrix(right)
        if rank == MATRIX or (rank == VECTOR and is_row):
            is_last = isinstance(right, Variable) and node not in self._continued
            self._want(
                right, _ARRAY, firmly=is_last and (is_row or is_operation(left, "transpose"))
            )
        is_column = right_rank == MATRIX or (right_rank == VECTOR and is_right_row)
        is_factor = is_usually(before, "factor", "number") if before else node in self._continued
        is_factor = is_factor and not (isinstance(left, Call) and is_operation(right, "power"))
        is_factor = is_factor or (isinstance(left, Call) and is_usually(left.head, "factor"))
        is_share = any(isinstance(arg, Number) for arg in unwrapped(left).args)  # (1 − w) A
        if is_column and not (is_factor or is_share):
            self._want(left, _ARRAY)

    def _refuse_open_matrix(self, term: Call) -> None:
        """The A(θ) of A(θ) x may be a matrix as well as a number, and so may g(L)."""
        is_of_matrix = len(term.args) == 1 and _is_capital(term.args[0].atoms[0])
        is_open = _is_capital(term.head) or is_of_matrix
        if is_open and not is_usually(term.head, "probability", "kernel", "loss"):
            raise CannotRunError(f"It is not clear whether {shown(term.atoms)} is a matrix.")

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

    def _is_plain_among_bold(self, quantity: Quantity) -> bool:
        """Where a formula sets its vectors in bold, a plain a is one number."""
        small = [a for a in self._ledger.atoms if a.kind == "letter" and a.text.islower()]
        is_plain = not (quantity.is_term or quantity.letter.font or quantity.letter.accent)
        is_latin = quantity.letter in small and quantity.letter.text.isascii()
        is_plain = is_plain and not is_usually(quantity.letter, "bias")
        return is_plain and is_latin and any(atom.font == "bold" for atom in small)

    def _want(self, node: Node, rank: int, firmly: bool = False) -> bool:
        """Make a node an array if it is free to be one, and say whether it now is."""
        if access := self._accesses.get(node):
            quantity = access.quantity
            is_number = isinstance(node, WholeTerm) and node.what in ("count", "indicator")
            is_overruled = firmly and rank != _ARRAY and quantity.evidence == "font"
            is_number |= not firmly and self._is_plain_among_bold(quantity)
            if (quantity.rank is None or is_overruled) and not is_number:
                quantity.is_guessed = True
                if chosen := _by_letter(quantity, rank, firmly):
                    quantity.rank = len(access.subscripts) + chosen
                    quantity.evidence = "use" if firmly else "convention"
            return bool(self._rank(node)[0])
        name = node.name if isinstance(node, Operation) else ""
        if isinstance(node, Defined) and (kind := self._ledger.kind(node.atoms)):
            rank = _RANKS.get(kind.kind, rank)
        if rank == NUMBER:
            return False
        if isinstance(node, Calculus):
            is_shaped = node.name in _SHAPED_AS_VARIABLE
            return is_shaped and bool(self._rank(node)[0] or self._want(node.args[1], rank, firmly))
        if isinstance(node, Reduction) and node.name in ("stack", "concat"):
            return True
        if (
            _gives_a_number(node)
            or name in ("concat", "diag", "indicator")
            or isinstance(node, MatrixLiteral)
        ):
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


def _factors(node: Node) -> list[Node]:
    """A product, and each product and factor that it is made of."""
    inner = node.args if is_operation(node, *_PRODUCTS, "group", "sqrt") else ()
    return [node, *(found for arg in inner for found in _factors(arg))]


def _of_product(
    name: str, left: tuple[int | None, bool], right: tuple[int | None, bool], second: Node
) -> tuple[int, bool]:
    if left[0] == right[0] == VECTOR:
        if left[1] or (name == "cdot" and not isinstance(unwrapped(second), Operation)):
            return NUMBER, False
        return (MATRIX if right[1] else VECTOR), False
    return (MATRIX if left[0] == right[0] else VECTOR), left[0] == VECTOR


def _gives_a_number(node: Node) -> bool:
    name = node.name if isinstance(node, Operation) else ""
    is_named = name in (
        *NORMS,
        "inner",
        "rank",
        "entry",
        "pick_max",
        "pick_min",
        "categorical_draw",
    )
    return is_named or name.endswith("_density") or rule_of(name) in ("summary", "pair", "square")


def _by_letter(quantity: Quantity, rank: int, firmly: bool) -> int:
    """An input's rank by convention, where one of `rank` is wanted, `firmly` or if it suits."""
    letter = quantity.letter
    if quantity.is_term:
        if is_usually(letter, "kernel") and rank == _ARRAY:
            return MATRIX
        return NUMBER if is_usually(letter, "probability") and not firmly else max(rank, VECTOR)
    if _is_capital(letter):
        return MATRIX if rank == _ARRAY else rank
    if letter.kind == "word":
        return max(rank, VECTOR) if firmly else NUMBER
    if rank == MATRIX and firmly:
        return MATRIX
    is_rate = is_usually(letter, "rate") and letter.sub
    return VECTOR if firmly or (is_usually(letter, "vector") and not is_rate) else NUMBER


def _are_dotted(one: Atom | None, other: Atom | None) -> bool:
    if not (one and other):
        return False
    pairs = (f"{one.text}·{other.text}", f"{other.text}·{one.text}")
    return one.key != other.key and any(is_usually(pair, "dotted") for pair in pairs)


def _is_capital(letter: Atom) -> bool:
    return is_usually(letter, "matrix")


def _is_joined(node: Operation) -> bool:
    """[h; x] and Concat(h, x) join vectors, where (x, y) may list two numbers."""
    if not node.atoms or any(isinstance(arg, Number) for arg in node.args):
        return False
    fence = node.atoms[-1]
    return len(node.atoms) > 1 or fence.text == "[]" or any(a.is_sign(";‖") for a in fence.inside)
