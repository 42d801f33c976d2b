"""Reads conditions, sums and products. What they are made of is read in factors.py."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from paperread.maths import limits
from paperread.maths.limits import CannotRunError
from paperread.maths.notation.ledger import Ledger
from paperread.maths.notation.names import reduction_named
from paperread.maths.notation.roles import usual_function
from paperread.maths.syntax.binders import DOTS, binders_of, listed_members
from paperread.maths.syntax.calls import is_plain_factor
from paperread.maths.syntax.densities import draw
from paperread.maths.syntax.dots import dotted
from paperread.maths.syntax.factors import PRODUCT_SIGNS, primary
from paperread.maths.syntax.integrals import awaits_differential
from paperread.maths.syntax.tree import (
    Binder,
    Node,
    Number,
    Operation,
    Reduction,
    Unreadable,
    WholeTerm,
)
from paperread.maths.tex.atoms import Atom, Atoms, mentions, shown, split_at
from paperread.maths.tex.statements import RELATIONS, statement_of

_COMPARISONS = {"=": "equal", "≠": "unequal", "<": "less", "≤": "at_most", ">": "greater"}
_COMPARISONS |= {"≥": "at_least"}
_PRODUCTS = {"·": "cdot", "∙": "cdot", "×": "cross", "⊙": "odot", "∘": "circ", "⊗": "otimes"}
_PRODUCTS |= {"∗": "star", "⋆": "star", "/": "divide", "÷": "divide", "⊘": "divide", "⊕": "oplus"}


class Parser:
    """`indices` holds the letters in the scripts of the statement's left side."""

    def __init__(self, ledger: Ledger, indices: frozenset[str]) -> None:
        self.ledger = ledger
        self.settled = indices  # and those of the sums that we are inside
        self.sums: dict[str, Atom] = {}  # the latest sum over each letter
        self._depth = 0

    def parse(self, atoms: Atoms) -> Node:
        """Never fails: what cannot be read becomes an Unreadable node, with the reason."""
        try:
            with self.deeper():
                return self._condition(atoms)
        except CannotRunError as error:
            return Unreadable(atoms, reason=str(error))

    @contextmanager
    def deeper(self) -> Iterator[None]:
        if self._depth >= limits.MOST_DEPTH:
            raise CannotRunError(f"It chains more than {limits.MOST_DEPTH} operations.")
        self._depth += 1
        try:
            yield
        finally:
            self._depth -= 1

    def factor(self, atoms: Atoms, start: int) -> tuple[Node, int]:
        """The factor that starts here, and where it ends."""
        if start >= len(atoms):
            raise CannotRunError("A sign in it has nothing to work on.")
        with self.deeper():
            node, end = primary(self, atoms, start)
        while end < len(atoms) and atoms[end].is_sign("!%"):
            name = "factorial" if atoms[end].text == "!" else "percent"
            end += 1
            node = Operation(atoms[start:end], (node,), name)
        return node, end

    def bound_in(self, atoms: Atoms) -> frozenset[str]:
        """The letters that the sums in this row run over."""
        operators = (replace(atom, sup=()) for atom in atoms if reduction_named(atom))
        return frozenset(key for operator in operators for key in self._bound_by(operator))

    def _bound_by(self, operator: Atom) -> list[str]:
        if listed := listed_members(operator):
            return [listed[0].key]
        return [key for binder in binders_of(self, operator) for key in binder.keys]

    def _condition(self, atoms: Atoms) -> Node:
        if drawn := draw(self, atoms):
            return drawn
        for atom in atoms:
            is_marked = atom.is_sign(PRODUCT_SIGNS + RELATIONS) and (atom.sub or atom.sup)
            if is_marked and not self._convolves(atom):
                raise CannotRunError(f"It uses “{shown((atom,))}”, which has no rule here.")
        for name, signs in (("or", "∨"), ("and", "∧")):
            for position, atom in enumerate(atoms):
                if atom.is_sign(signs) or (atom.kind == "prose" and atom.text == name):
                    halves = self.parse(atoms[:position]), self.parse(atoms[position + 1 :])
                    return Operation(atoms, halves, name)
        if not any(atom.is_sign(RELATIONS) for atom in atoms):
            return self._sum(atoms)
        statement = statement_of(atoms)
        if unknown := [sign for sign in statement.relations if sign not in _COMPARISONS]:
            raise CannotRunError(f"“{shown(atoms)}” uses {unknown[0]}, which gives no number.")
        tests = [
            Operation(atoms, tuple(map(self.parse, statement.sides[n : n + 2])), _COMPARISONS[sign])
            for n, sign in enumerate(statement.relations)
        ]
        node = tests[0]
        for test in tests[1:]:
            node = Operation(atoms, (node, test), "and")
        return node

    def _sum(self, atoms: Atoms) -> Node:
        if not atoms:
            raise CannotRunError("A part of it is empty.")
        if any(atom.is_sign(DOTS) for atom in atoms):
            return self._with_dots(atoms)
        node: Node | None = None
        for start, end in self._terms(atoms):
            operator = atoms[start].text if atoms[start].is_sign("+-") else ""
            term = self._product(atoms[start + len(operator) : end])
            if node:
                name = "subtract" if operator == "-" else "add"
                node = Operation(atoms[:end], (node, term), name)
            else:
                node = Operation(atoms[:end], (term,), "negate") if operator == "-" else term
        assert node
        return node

    def _terms(self, atoms: Atoms) -> list[tuple[int, int]]:
        """Where each term starts and ends. One that uses a sum's index belongs to that sum."""
        starts = [0] + [
            n
            for n in range(1, len(atoms))
            if atoms[n].is_sign("+-") and not self._awaits_operand(atoms[n - 1])
        ]
        spans: list[tuple[int, int]] = []
        for start, end in zip(starts, [*starts[1:], len(atoms)], strict=True):
            bound = self.bound_in(_still_open(atoms[slice(*spans[-1])])) if spans else frozenset()
            is_open = bool(spans) and awaits_differential(atoms[slice(*spans[-1])])
            if is_open or self.uses_freely(atoms[start:end], bound - self.settled):
                start = spans.pop()[0]
            spans.append((start, end))
        return spans

    def _awaits_operand(self, atom: Atom) -> bool:
        is_function = atom.kind == "word" and usual_function(self.ledger, atom, None)
        return atom.is_sign(PRODUCT_SIGNS + "+-") or bool(is_function or reduction_named(atom))

    def _with_dots(self, atoms: Atoms) -> Node:
        is_sum = any(atom.is_sign("+") for atom in atoms)
        items = split_at(atoms, "+") if is_sum else _factors(atoms)
        before: list[Atoms] = []
        while True:
            try:
                series = self.series(items, atoms, "sum" if is_sum else "prod")
                break
            except CannotRunError:  # In b + w_1 x_1 + … the first term is not of the series.
                if len(items) < (4 if is_sum else 3) or any(a.is_sign(DOTS) for a in items[0]):
                    raise
                before.append(items.pop(0))
        for item in reversed(before):
            series = Operation(atoms, (self.parse(item), series), "add" if is_sum else "times")
        return series

    def series(self, items: list[Atoms], atoms: Atoms, name: str) -> Node:
        """Read x_1, …, x_n as the reduction `name` over an index."""
        pattern, index, low, high = dotted(items, atoms)
        binder = Binder((index,), self.parse(low), self.parse(high))
        member = Parser(self.ledger, self.settled | binder.keys).parse(pattern)
        return Reduction(atoms, (member,), name, binder)

    def _product(self, atoms: Atoms) -> Node:
        if atoms and atoms[0].is_sign("+-"):
            with self.deeper():
                return self._sum(atoms)
        atoms = _with_slashed_derivative(atoms)
        node, end = self._run(atoms, 0)
        while end < len(atoms):
            operator = atoms[end]
            name = "mod" if operator.text == "mod" else _PRODUCTS[operator.text]
            if name == "divide":
                node, end = self._quotient(node, atoms, end + 1)
            else:
                start = end + 1
                right, end = self._run(atoms, start)
                if name == "cdot" and end < len(atoms) and atoms[end].is_sign("×"):  # a · b × c
                    last, end = self._run(atoms, end + 1)
                    right = Operation(atoms[start:end], (right, last), "cross")
                node = Operation(atoms[:end], (node, right), name)
                if self._convolves(operator):  # which no paper spells out
                    node = WholeTerm(node.atoms, node.args, "convolution")
        return node

    def _convolves(self, operator: Atom) -> bool:
        is_said = self.ledger.text_says("convol|correlation")
        return operator.is_sign("∗⋆") and (is_said or bool(operator.sub))

    def _quotient(self, top: Node, atoms: Atoms, start: int) -> tuple[Node, int]:
        """After a slash, letters side by side all divide, as in E/kT."""
        bottom, end = self.factor(atoms, start)
        is_ratio = isinstance(top, Number) and isinstance(bottom, Number)
        note = ""
        while end < len(atoms) and is_plain_factor(atoms[end]):
            factor, after = self.factor(atoms, end)
            if is_ratio and not isinstance(factor, Number):  # 1/2 x, but 1/2π
                break
            is_ratio, end = False, after
            bottom = Operation(atoms[start:end], (bottom, factor), "times")
            note = f"All of {shown(bottom.atoms)} is taken to divide."
        node: Node = Operation(atoms[:end], (top, bottom), "divide", note)
        if not _ends_run(atoms, end):
            rest, end = self._run(atoms, end)
            note = f"Only {shown(bottom.atoms)} is taken to divide, and not what follows it."
            node = Operation(atoms[:end], (node, rest), "times", note)
        return node, end

    def _run(self, atoms: Atoms, start: int) -> tuple[Node, int]:
        """Factors with no sign between them."""
        if start < len(atoms) and atoms[start].is_sign("-"):
            with self.deeper():
                inner, end = self._run(atoms, start + 1)
            return Operation(atoms[start:end], (inner,), "negate"), end
        node, end = self.factor(atoms, start)
        while not _ends_run(atoms, end):
            is_closed = atoms[end - 1].is_fence("()", "[]", "⟨⟩") or isinstance(node, WholeTerm)
            if is_closed and _is_a_point(atoms[end]):
                raise CannotRunError("It evaluates something at a point, which is not run.")
            factor, end = self.factor(atoms, end)
            node = Operation(atoms[start:end], (node, factor), "times")
        return node, end

    def uses_freely(self, atoms: Atoms, keys: frozenset[str]) -> bool:
        """Whether the atoms use one of these letters outside any sum of their own over it."""
        for atom in atoms:
            if not keys:
                break
            if own := keys & self.bound_in((atom,)):
                keys -= own
                continue
            if any(self.uses_freely(part, keys) for part in atom.parts):
                return True
            if mentions((replace(atom, parts=()),), keys) or replace(atom, sup=()).key in keys:
                return True
        return False


def _factors(atoms: Atoms) -> list[Atoms]:
    """The factors of c x_1 x_2 ⋯ x_n, each as long as the last."""
    *pieces, last = split_at(atoms, "·×" + DOTS)
    if not last or any(atom.is_sign("-/") for atom in atoms):
        return [atoms]
    ends = ((piece, end) for piece in pieces for end in range(len(piece), 0, -len(last))[::-1])
    return [*(piece[max(end - len(last), 0) : end] for piece, end in ends), last]


def _with_slashed_derivative(atoms: Atoms) -> Atoms:
    """∂f(x)/∂x is read as the fraction is."""
    for slash, atom in enumerate(atoms[:-2]):
        starts = [n for n in range(slash) if atoms[n].key == "∂"]
        if atom.is_sign("/") and atoms[slash + 1].key == "∂" and starts:
            halves = (atoms[starts[-1] : slash], atoms[slash + 1 : slash + 3])
            rest = _with_slashed_derivative(atoms[slash + 3 :])
            return (*atoms[: starts[-1]], Atom("command", "frac", halves), *rest)
    return atoms


def _still_open(term: Atoms) -> Atoms:
    """Without the expectations that a bracket ends, and that no later term can belong to."""
    return tuple(
        atom
        for atom, following in zip(term, (*term[1:], None), strict=True)
        if not (reduction_named(atom) == "mean" and following and following.is_fence("()", "[]"))
    )


def _is_a_point(fence: Atom) -> bool:
    """Whether it is the (x) of (f ∘ g)(x), where a mere factor would need no brackets."""
    is_lone = fence.is_fence("()") and len(fence.inside) == 1 and not fence.inside[0].parts
    return is_lone and not fence.sup


def _ends_run(atoms: Atoms, position: int) -> bool:
    if position >= len(atoms):
        return True
    return atoms[position].is_sign(PRODUCT_SIGNS) or atoms[position].text == "mod"
