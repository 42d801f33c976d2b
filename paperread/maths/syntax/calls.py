"""Reads a usual function and its arguments, with brackets or without."""

from abc import abstractmethod
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from paperread.maths import limits
from paperread.maths.limits import CannotRunError
from paperread.maths.syntax.binders import binders_of
from paperread.maths.syntax.enclosures import EnclosureReader
from paperread.maths.syntax.lexicon import Lexicon
from paperread.maths.syntax.tree import (
    Binder,
    Call,
    Node,
    Number,
    Operation,
    Reduction,
)
from paperread.maths.syntax.vocabulary import reduction_named
from paperread.maths.tex.atoms import (
    Atom,
    Atoms,
    bracketed,
    every_atom,
    key_of,
    mentions,
    shown,
)

BRACKETS = ("()", "[]", "{}")
_TAKEN_AS = {
    "gamma": "gamma function",
    "normal_cdf": "normal distribution function",
    "normal_pdf": "standard normal density",
    "relu": "ReLU",
}
INVERSES = {"sin": "arcsin", "cos": "arccos", "tan": "arctan", "tanh": "arctanh"}
_SUMMARIES = ("maximum", "minimum", "mean", "median", "std", "total", "logsumexp")


class CallReader(EnclosureReader):
    def __init__(self, lexicon: Lexicon) -> None:
        self.lexicon = lexicon
        self.outer: frozenset[str] = frozenset()  # the indices of the sums that we are inside
        self._sums: dict[str, Atom] = {}  # the latest sum over each letter
        self._depth = 0

    @contextmanager
    def deeper(self) -> Iterator[None]:
        if self._depth >= limits.MOST_DEPTH:
            raise CannotRunError(f"It chains more than {limits.MOST_DEPTH} operations.")
        self._depth += 1
        try:
            yield
        finally:
            self._depth -= 1

    @abstractmethod
    def factor(self, atoms: Atoms, start: int) -> tuple[Node, int]: ...

    def is_plain_factor(self, atoms: Atoms, position: int) -> bool:
        """A letter or a root, set close to what is before it."""
        atom = atoms[position]
        is_plain = atom.kind == "letter" or atom.text == "sqrt"
        return is_plain and not atom.spaced and not reduction_named(atom)

    def function(self, name: str, atoms: Atoms, start: int) -> tuple[Node, int]:
        head, first, note = atoms[start], atoms[start + 1], ""
        if first.is_fence(*BRACKETS):
            end, args = start + 2, self.arguments(first)
            is_set = len(first.inside) == 1 and first.inside[0].is_fence("{}")
            held = first.inside[0] if is_set else first.bare
            if is_set and held.sub:  # {r_i} for i from 1 to G
                binder = binders_of(held, self.parse, False, self.outer)[0]
                args = (Reduction((held,), (self.parse(held.inside),), "stack", binder),)
            elif _is_dotted_list(held.inside, name):
                args = (self.listed(replace(held, text="()"), name),)
            elif name in _SUMMARIES and len(args) == 1 and (index := self._open_index(held.inside)):
                args = (Reduction((held,), args, "stack", Binder((index,))),)
            written: Atoms = (replace(head, sup=()), first.bare)
        else:
            argument, end = self._bare_argument(atoms, start + 1)
            args, written = (argument,), (replace(head, sup=()), *atoms[start + 1 : end])
            if end < len(atoms) and (atoms[end].is_sign("/") or atoms[end].kind == "letter"):
                note = f"{head.text} is taken to apply to {shown(argument.atoms)} alone."
        if (
            name == "softmax"
            and len(head.sub) == 1
            and head.sub[0].text in tuple("ijkn")
            and mentions(first.inside if first.parts else (), {head.sub[0].key})
        ):
            return self._softmax_over(head.sub[0], first, atoms[start:end]), end
        if name == "log" and head.sub:
            name, args = "log_base", (*args, self.parse(head.sub))
        elif name == "silu" and head.sub:
            scaled = Operation((*head.sub, first.bare), (self.parse(head.sub), args[0]), "times")
            gate = Operation((Atom("letter", "σ"), bracketed(scaled.atoms)), (scaled,), "sigmoid")
            name, args = "odot", (args[0], gate)
        elif head.sub and head.kind == "word" and name not in ("softmax", "layer_norm"):
            return Call(atoms[start:end], args), end
        elif head.text == "log":
            note = f"{note} log is taken to be the natural logarithm.".strip()
        elif head.kind == "letter":
            called = _TAKEN_AS.get(name, name.replace("_", " "))
            note = f"{shown((head,))} is taken to be the {called}."
        if key_of(head.sup) == "-1":
            if name not in INVERSES:
                return Call(atoms[start:end], args), end
            name, head = INVERSES[name], replace(head, sup=())
        node: Node = Operation(written, args, name, note)
        if isinstance(args[0], Reduction) and args[0].name == name == "concat":
            node = replace(args[0], atoms=written)
        if first.is_fence(*BRACKETS):
            node = self.entry_of(node, (written[0], replace(first, sup=())))
            node = self.raised(node, atoms[start:end])
        return self.raised(node, atoms[start:end], head.sup), end

    def _open_index(self, atoms: Atoms) -> Atom | None:
        """The i of max(x_i), where each x_i was given as one number."""
        for atom in every_atom(atoms):
            if len(atom.sub) == 1 and self.lexicon.given.get(atom.bare.key) == 1:
                index = atom.sub[0]
                is_free = index.key not in self.lexicon.given and atom.key not in self.lexicon.given
                if index.key in tuple("ijknt") and is_free:
                    return index
        return None

    def _softmax_over(self, index: Atom, fence: Atom, written: Atoms) -> Node:
        """softmax_j(e_j) is exp(e_j) over the sum of the same for every j."""
        power = (Atom("word", "exp"), fence.bare)
        every = self._sums.get(index.key, Atom("sign", "∑", sub=(index,)))
        return Operation(written, (self.parse(power), self.parse((every, *power))), "divide")

    def _bare_argument(self, atoms: Atoms, start: int) -> tuple[Node, int]:
        """The 2θ of sin 2θ."""
        if atoms[start].is_sign("-") and atoms[start + 1 :]:
            with self.deeper():
                inner, end = self._bare_argument(atoms, start + 1)
            return Operation(atoms[start:end], (inner,), "negate"), end
        node, end = self.factor(atoms, start)
        while end < len(atoms) and self.is_plain_factor(atoms, end):
            factor, after = self.factor(atoms, end)
            is_closed = atoms[end - 1].kind in ("fence", "command")
            if is_closed or (isinstance(factor, Call) and not isinstance(node, Number)):
                break
            node, end = Operation(atoms[start:after], (node, factor), "times"), after
        return node, end


def _is_dotted_list(atoms: Atoms, function: str) -> bool:
    """As x_1, …, x_n is, where x_1 + … + x_n is one number."""
    is_list = function == "concat" or any(atom.is_sign(",;") for atom in atoms)
    return is_list and any(atom.is_sign("…⋯") for atom in atoms)
