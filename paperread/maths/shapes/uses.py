"""Lists each use of a name or a term, with the sums that it stands inside."""

from dataclasses import dataclass, field, replace

from paperread.maths.formula import OPTIMISATION, ReadFormula
from paperread.maths.limits import CannotRunError
from paperread.maths.shapes.quantities import RunningIndex
from paperread.maths.syntax.tree import (
    Call,
    Node,
    Number,
    Opaque,
    Reduction,
    Unread,
    Variable,
    is_operation,
)
from paperread.maths.tex.atoms import Atom, Atoms, every_atom, key_of, mentions, sign, split_at

Scope = dict[str, RunningIndex]
CHANGING_SET = "It sums over a set that changes with an index, such as a node's neighbours."
_SEARCHES = ("max", "min", "argmax", "argmin")
_UNKNOWN_OPERATORS = ("arg", "ker", "gcd", "Re", "Im", "sup", "inf", "sinc", "vec", "adj")
_CHOICES = "acijklmnstuvy"  # the letters that papers use for one of a few things


@dataclass(eq=False)
class Subscript:
    """One entry of a name's scripts, such as the i or the j of x^{(i)}_j."""

    atoms: Atoms
    node: Node
    is_raised: bool


@dataclass(eq=False)
class Occurrence:
    node: Node
    scope: Scope
    batch: RunningIndex | None  # the innermost expectation that does not say what it draws
    subscripts: list[Subscript] = field(default_factory=list)
    is_term: bool = False

    @property
    def atom(self) -> Atom:
        return self.node.atoms[-1]

    def without(self, dropped: list[Subscript]) -> Atoms:
        """The name that is left when these subscripts are taken off."""
        atom = self.atom
        if any(subscript.is_raised for subscript in dropped):
            atom = replace(atom, sup=self._rest(dropped, True))
        if any(not subscript.is_raised for subscript in dropped):
            atom = replace(atom, sub=self._rest(dropped, False))
        return (*self.node.atoms[:-1], atom)

    def _rest(self, dropped: list[Subscript], is_raised: bool) -> Atoms:
        kept = [s for s in self.subscripts if s.is_raised == is_raised and s not in dropped]
        joined = tuple(atom for subscript in kept for atom in (sign(","), *subscript.atoms))[1:]
        sup = self.atom.sup
        if joined and is_raised and sup[0].kind == "fence":
            return (replace(sup[0], parts=(joined,)),)
        return joined


class Uses:
    def __init__(self, formula: ReadFormula, tree: Node) -> None:
        self.formula = formula
        self.occurrences: list[Occurrence] = []
        self.indices: dict[Node, RunningIndex] = {}
        self.scopes: dict[Node, Scope] = {}  # of each sum, and each bracket with a subscript
        self.entries: dict[Node, list[Node]] = {}  # the subscripts of such a bracket
        self.constants: set[Node] = set()  # each π, and each e that is raised or beside a π
        self._has_pi = any(self._is_constant(node, "π") for node in tree.walk())
        sets = (node.binder.among for node in tree.walk() if isinstance(node, Reduction))
        self._counts = {f"|{key_of(among)}|" for among in sets}  # |X|, where a sum runs over X
        self.visit(tree, {}, None)

    def visit(self, node: Node, scope: Scope, batch: RunningIndex | None) -> None:
        is_given = node.key in self.formula.lexicon.given and not isinstance(node, Number)
        if not is_given:
            _refuse_what_is_no_number(node)
        if self._is_constant(node, "π") or (self._has_pi and self._is_constant(node, "e")):
            self.constants.add(node)
        elif not is_given and is_operation(node, "power") and self._is_constant(node.args[0], "e"):
            self.constants.add(node.args[0])
            self.visit(node.args[1], scope, batch)
        elif isinstance(node, Variable):
            subscripts = self._subscripts(node.atom)
            is_term = any(
                isinstance(s.node, Unread) and mentions(s.atoms, set(scope)) for s in subscripts
            )
            self.occurrences.append(Occurrence(node, scope, batch, subscripts, is_term))
        elif is_given or isinstance(node, Call | Opaque) or node.key in self._counts:
            self.occurrences.append(Occurrence(node, scope, batch, is_term=True))
        elif isinstance(node, Unread):
            raise CannotRunError(node.reason)
        elif isinstance(node, Reduction):
            self._reduction(node, scope, batch)
        else:
            if is_operation(node, "entry"):
                self.scopes[node] = scope
                self.entries[node] = [self.formula.parse(e) for e in _entries(node.atoms[-1].sub)]
            for arg in node.args:
                self.visit(arg, scope, batch)

    def _is_constant(self, node: Node, letter: str) -> bool:
        if not isinstance(node, Variable) or node.key != letter:
            return False
        return letter not in self.formula.lexicon.given and not self.formula.facts.meaning(
            node.atoms
        )

    def _reduction(self, node: Reduction, scope: Scope, batch: RunningIndex | None) -> None:
        binder, body = node.binder, node.args[0]
        if node.name == "several_arg" or (node.name in _SEARCHES and _is_search(node)):
            raise CannotRunError(OPTIMISATION)
        if node.name not in ("mean", "var") and mentions(binder.among, set(scope) - binder.keys):
            raise CannotRunError(CHANGING_SET)
        index = self.indices[node] = RunningIndex(binder, node.name in ("mean", "var"))
        self.scopes[node] = scope
        is_drawn = any(_uses(body.atoms, key) for key in binder.keys)
        if not is_drawn and not index.is_sample and not binder.names:
            # A bare ∑ runs over the one index letter that no other sum has taken.
            letters = {a.key: a for a in _script_letters(body) if a.key not in scope}
            if len(letters) == 1:
                index.binder = binder = replace(binder, names=tuple(letters.values()))
                is_drawn = True
        inner = scope | dict.fromkeys(binder.keys, index)
        for limit in (binder.low, binder.high):
            if limit and not (limit is binder.high and limit.key == "∞"):
                self.visit(limit, scope, None)
        if binder.condition:
            self.visit(binder.condition, inner, None)
        is_batch = not is_drawn and (index.is_sample or not binder.names)
        self.visit(body, inner, index if is_batch else batch)

    def _subscripts(self, atom: Atom) -> list[Subscript]:
        sup = atom.sup[0].inside if len(atom.sup) == 1 and atom.sup[0].kind == "fence" else atom.sup
        sub = atom.sub[0].inside if len(atom.sub) == 1 and atom.sub[0].kind == "fence" else atom.sub
        return [
            Subscript(entry, self.formula.parse(entry), is_raised)
            for script, is_raised in ((sup, True), (sub, False))
            for entry in _entries(script)
        ]


def _refuse_what_is_no_number(node: Node) -> None:
    if isinstance(node, Call) and node.head.text == "O" and not node.head.sub:
        raise CannotRunError("It gives an order of growth, and not a number.")
    if isinstance(node, Variable) and node.key in _UNKNOWN_OPERATORS:
        raise CannotRunError(f"It uses “{node.key}”, which has no rule here.")
    is_numbers = (
        isinstance(node, Variable) and node.atom.font == "blackboard" and node.atom.text in "RNZCQ"
    )
    joins_spaces = is_operation(node, "otimes", "oplus", "cross") and all(
        isinstance(arg, Variable) and arg.atom.font in ("script", "fraktur") for arg in node.args
    )
    if is_numbers or joins_spaces:
        raise CannotRunError("It is about sets or spaces, and not about numbers.")


def _entries(script: Atoms) -> list[Atoms]:
    if any(atom.is_sign(",") for atom in script):
        return [entry for entry in split_at(script, ",") if entry]
    is_run = all(atom.kind in ("letter", "number") for atom in script)
    if is_run and not (len(script) == 2 and script[0].text == "2"):
        return [(atom,) for atom in script]
    return [script]


def _uses(atoms: Atoms, key: str) -> bool:
    return any(key in (atom.key, replace(atom, sup=()).key) for atom in every_atom(atoms))


def _script_letters(body: Node) -> list[Atom]:
    scripts = (script for atom in every_atom(body.atoms) for script in atom.sub)
    return [atom for atom in scripts if atom.kind == "letter" and atom.text in "ijkt"]


def _is_search(node: Reduction) -> bool:
    """Whether a max or min is over a continuum, and not over a few choices."""
    binder, body = node.binder, node.args[0]
    if binder.low:
        return False
    if binder.condition and binder.names[0].text not in "ijkcv":
        return not any(mentions(atom.sub, binder.keys & set("lmnst")) for atom in body.atoms)
    for name in binder.names:
        is_set = bool(binder.among) and not any(a.font == "blackboard" for a in binder.among)
        is_value = any(isinstance(n, Variable) and n.key == name.key for n in _outside_terms(body))
        is_choice = name.text in _CHOICES and not name.font
        is_latin = name.text.isascii() and name.text.islower()
        if not _uses(body.atoms, name.key) or not (
            (is_set and is_latin) or (is_choice and not is_value)
        ):
            return True
    return not binder.names


def _outside_terms(node: Node) -> list[Node]:
    inner = () if isinstance(node, Call | Opaque) else node.args
    return [node, *(found for arg in inner for found in _outside_terms(arg))]
