"""Reads what has a clear beginning and end: brackets, fractions, roots, matrices and cases."""

import re
from abc import ABC, abstractmethod
from dataclasses import replace

from paperread.maths.limits import CannotRunError
from paperread.maths.syntax.binders import DOTS
from paperread.maths.syntax.lexicon import Lexicon, is_transpose
from paperread.maths.syntax.statements import RELATIONS
from paperread.maths.syntax.tree import MatrixLiteral, Node, Opaque, Operation, Piecewise, Unread
from paperread.maths.tex.atoms import Atom, Atoms, key_of, rows_of, shown, sign, split_at

_ROUNDING = {"⌊⌋": "floor", "⌈⌉": "ceil", "⌊⌉": "round"}
_USUAL = ("max", "min", "log", "ln", "exp")
_OTHERWISE = re.compile(r"(?i)otherwise|else|o\.?w\.?")
_IF = re.compile(r"(?i)(else ?)?if|for|when(ever)?|where")


class EnclosureReader(ABC):
    lexicon: Lexicon

    @abstractmethod
    def parse(self, atoms: Atoms) -> Node: ...

    @abstractmethod
    def series(self, items: list[Atoms], atoms: Atoms, name: str) -> Node:
        """Read x_1, …, x_n as the reduction `name` over an index."""

    def arguments(self, fence: Atom) -> tuple[Node, ...]:
        return tuple(self.parse(piece) for piece in split_at(fence.inside, ",;∣‖"))

    def raised(self, node: Node, atoms: Atoms, sup: Atoms | None = None) -> Node:
        """Apply a superscript, by default that of the last of `atoms`."""
        sup = atoms[-1].sup if sup is None else sup
        if not sup:
            return node
        if is_transpose(sup):
            return Operation(atoms, (node,), "transpose")
        if sup[0].is_sign("-") and is_transpose(sup[1:]):
            inverse = Operation(atoms, (node, self.parse((sup[0], Atom("number", "1")))), "power")
            return Operation(atoms, (inverse,), "transpose")
        if key_of(sup) == "†":
            return Operation(atoms, (node,), "dagger")
        if key_of(sup) == "+":
            return Operation(atoms, (node,), "positive_part")
        if key_of(sup) == "∘":
            return Operation(atoms, (node,), "degrees")
        return Operation(atoms, (node, self.parse(sup)), "power")

    def is_labelled(self, fence: Atom) -> bool:
        """Whether a bracket's superscript is a mark such as (l) or *, and not a power."""
        return key_of(fence.sup) == "*" or (len(fence.sup) == 1 and fence.sup[0].is_fence("()"))

    def entry_of(self, node: Node, atoms: Atoms) -> Node:
        """Apply the subscript of a closing bracket."""
        sub = atoms[-1].sub
        if not sub:
            return node
        if key_of(sub) == "+":
            return Operation(atoms, (node,), "positive_part")
        if any(atom.kind == "word" for atom in sub):  # a part that has a name, as in [Z]_cls
            return Opaque(atoms)
        return Operation(atoms, (node,), "entry")

    def indicator(self, atom: Atom, fence: Atom | None) -> Node | None:
        is_one = atom.text == "1" and (atom.font or atom.sub or fence)
        if not is_one and atom.text not in ("I", "δ", "χ"):
            return None
        if delta := self._kronecker(atom, fence):
            return delta
        written, test = ((atom, fence), fence.inside) if fence else ((atom,), atom.sub)
        if any(part.is_sign(RELATIONS) for part in _without_brackets(atom.sub)):
            written, test = (atom,), _without_brackets(atom.sub)
        if any(part.is_sign(RELATIONS) for part in test):
            return self._test(written, test)
        return Opaque(written, what="indicator") if atom.font == "blackboard" and test else None

    def _kronecker(self, atom: Atom, fence: Atom | None) -> Node | None:
        """δ_{ij} and δ(a, b) test for equality, where other names have values and δ has none."""
        if atom.text != "δ" or not self.lexicon.given or self.lexicon.is_given(atom):
            return None
        written = (atom, fence) if fence and not atom.sub else (atom,)
        pair = split_at(atom.sub or written[-1].inside, ",") if atom.sub or fence else []
        if len(pair) == 1 and all(letter.kind == "letter" for letter in atom.sub):
            pair = [(letter,) for letter in atom.sub]
        if len(pair) != 2 or key_of(written) in self.lexicon.given:
            return None
        return self._test(written, (*pair[0], sign("="), *pair[1]))

    def _test(self, written: Atoms, test: Atoms) -> Node:
        condition = self.parse(test)
        if any(isinstance(node, Unread) for node in condition.walk()):
            return Opaque(written, (condition,), "indicator")
        return Operation(written, (condition,), "indicator")

    def enclosure(self, atom: Atom) -> Node:
        if atom.accent or atom.primes or (atom.kind == "fence" and self.is_labelled(atom)):
            return Opaque((atom,))
        if atom.is_fence("‖‖") and len(atom.sub) in (1, 2) and atom.sub[0].text in ("L", "l", "ℓ"):
            order_written = atom.sub[0].sub or atom.sub[0].sup or atom.sub[1:]  # the 1 of L_1
            atom = replace(atom, sub=order_written or atom.sub)
        plain = replace(atom, sup=())
        if atom.is_fence("‖‖") or (atom.is_fence("||") and atom.sub):
            is_named = key_of(atom.sub) in ("", "F", "∞", "*")
            order = () if is_named else (self.parse(atom.sub),)
            return self.raised(
                Operation((plain,), (self.parse(atom.inside), *order), "norm"), (atom,)
            )
        if atom.kind == "command":
            node = self._command(atom.bare)
        elif atom.kind == "table":
            node = self._cases(atom) if atom.text == "cases" else self._matrix(atom.bare)
        else:
            node = self._fence(atom.bare)
        return self.raised(self.entry_of(node, (plain,)), (atom,))

    def _command(self, atom: Atom) -> Node:
        args = tuple(self.parse(part) for part in atom.parts)
        if atom.text == "sqrt":
            return Operation((atom,), args, "sqrt" if len(args) == 1 else "root")
        if atom.text == "binom":
            return Operation((atom,), args, "binom")
        top, bottom = atom.parts
        if len(top) > 1 and len(bottom) > 1 and top[0].text == bottom[0].text in ("d", "∂"):
            is_marked = top[0].sub or top[0].key in self.lexicon.given
            if not is_marked:
                return Opaque((atom,), (self.parse(top[1:]), self.parse(bottom[1:])), "derivative")
        return Operation((atom,), args, "divide")

    def _fence(self, atom: Atom) -> Node:
        inside = atom.inside
        if atom.text == "||":
            is_set = len(inside) <= 2 and inside and inside[0].font in ("script", "blackboard")
            if is_set or any(part.is_sign("∪∩∖") or part.is_fence("{}") for part in inside):
                return Opaque((atom,), what="count")
            return Operation((atom,), (self.parse(inside),), "bars")
        if atom.text in _ROUNDING:
            return Operation((atom,), (self.parse(inside),), _ROUNDING[atom.text])
        if atom.text == "⟨⟩":
            halves = split_at(inside, ",")
            if len(halves) != 2:
                return Opaque((atom,))
            return Operation((atom,), tuple(map(self.parse, halves)), "inner")
        has_relation = any(part.is_sign(RELATIONS) for part in inside)
        if has_relation and atom.text in ("[]", "⟦⟧") and not any(a.is_sign(":") for a in inside):
            return self._test((atom,), inside)
        is_list = any(part.is_sign(",;‖") for part in inside)
        if atom.text == "{}" and (is_list or has_relation or not _is_calculation(inside)):
            raise CannotRunError("It describes a set, and not a number.")
        if is_list:
            return self.listed(atom, "concat")
        return Operation((atom,), (self.parse(inside),), "group")

    def listed(self, fence: Atom, function: str) -> Node:
        """[a; b], (1, 2, 3) or x_1, …, x_n, for a function that takes them all."""
        if fence.text not in ("()", "[]"):
            raise CannotRunError(f"{shown((fence,))} is an interval, and not a number.")
        items = split_at(fence.inside, ",;‖")
        if any(atom.is_sign(DOTS) for atom in fence.inside):
            name = "concat" if function == "concat" else "stack"
            return self.series(split_at(fence.inside, ",;‖" + DOTS), (fence,), name)
        return Operation((fence,), tuple(map(self.parse, items)), "concat")

    def _matrix(self, table: Atom) -> Node:
        if any(atom.is_sign(DOTS + "⋮⋱") for cell in table.parts for atom in cell):
            raise CannotRunError("Its matrix is written with dots, which leave entries out.")
        return MatrixLiteral((table,), tuple(map(self.parse, table.parts)), table.columns)

    def _cases(self, table: Atom) -> Node:
        args: list[Node] = []
        rows = rows_of(table)
        for number, row in enumerate(rows, 1):
            value, condition = _case(row)
            args.append(self.parse(value))
            words = " ".join(atom.text for atom in condition if atom.kind in ("prose", "word"))
            if number == len(rows) and (not condition or _OTHERWISE.fullmatch(words.strip(". "))):
                break
            if condition and condition[0].kind == "prose" and _IF.fullmatch(condition[0].text):
                condition = condition[1:]
            test = self.parse(tuple(sign("∧") if a.is_sign(",") else a for a in condition))
            is_test = any(atom.is_sign(RELATIONS) for atom in condition)
            if condition and (not is_test or any(isinstance(n, Unread) for n in test.walk())):
                test = Opaque(condition, what="indicator")
            args.append(test)
        return Piecewise((table,), tuple(args))


def _case(row: tuple[Atoms, ...]) -> tuple[Atoms, Atoms]:
    """A row's value and its condition, whichever cells they stand in."""
    atoms = [atom for cell in row if cell for atom in (*cell, sign("\t"))]
    parting = (n for n, atom in enumerate(atoms) if atom.is_sign(",;\t") or atom.kind == "prose")
    cut = next(parting, len(atoms))
    condition = [atom for atom in atoms[cut:] if not atom.is_sign("\t")]
    while condition and condition[0].is_sign(",;:"):
        del condition[0]
    while condition and condition[-1].is_sign(",;."):
        del condition[-1]
    return tuple(atoms[:cut]), tuple(condition)


def _without_brackets(atoms: Atoms) -> Atoms:
    return atoms[0].inside if len(atoms) == 1 and atoms[0].is_fence("()", "[]", "{}") else atoms


def _is_calculation(atoms: Atoms) -> bool:
    return any(
        atom.is_sign("+-∑/") or atom.kind == "command" or atom.text in _USUAL for atom in atoms
    )
