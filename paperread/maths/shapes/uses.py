"""Lists each use of a name or a term, with the sums that it stands inside."""

from dataclasses import dataclass, field, replace

from paperread.maths.formula import ReadFormula
from paperread.maths.limits import CannotRunError
from paperread.maths.notation.conventions import is_usually
from paperread.maths.notation.ledger import Ledger
from paperread.maths.notation.signs import is_set
from paperread.maths.shapes.memberships import UnlistedSetError, needs_a_table
from paperread.maths.shapes.quantities import RunningIndex
from paperread.maths.syntax.binders import ENDLESS
from paperread.maths.syntax.tree import (
    Binder,
    Call,
    Node,
    Number,
    Reduction,
    Unreadable,
    Variable,
    WholeTerm,
    is_operation,
)
from paperread.maths.tex.atoms import (
    Atom,
    Atoms,
    every_atom,
    key_of,
    mentions,
    shown,
    sign,
    split_at,
)

Scope = dict[str, RunningIndex]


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
    batch: RunningIndex | None  # the innermost expectation, or sum without an index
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
        sets = (node.binder.among for node in tree.walk() if isinstance(node, Reduction))
        self._counts = {f"|{key_of(among)}|" for among in sets}  # |X|, where a sum runs over X
        # The y of y − f(x), which changes from one sample to the next as f(x) does.
        differences = (node.args for node in tree.walk() if is_operation(node, "subtract"))
        self.targets = {
            one.key
            for pair in differences
            for one, other in (pair, pair[::-1])
            if isinstance(other, Call)
        }
        sums = (node.args for node in tree.walk() if is_operation(node, "add", "subtract"))
        self.offsets = {last.key for first, last in sums if isinstance(first, Number)}
        self.visit(tree, {}, None)

    def visit(self, node: Node, scope: Scope, batch: RunningIndex | None) -> None:
        is_given = node.key in self.formula.ledger.given and not isinstance(node, Number)
        may_join_sets = is_operation(node, "otimes", "oplus", "cross") and not is_given
        if may_join_sets and all(is_set(self.formula.ledger, arg.atoms) for arg in node.args):
            raise CannotRunError("It is about sets or spaces, and not about numbers.")
        if isinstance(node, Variable):
            subscripts = self._subscripts(node.atom)
            is_term = any(
                isinstance(s.node, Unreadable) and mentions(s.atoms, set(scope)) for s in subscripts
            )
            named = (a.sub for a in node.atom.sub if _names_a_thing(a) and not is_given)
            is_term |= any(self.formula.ledger.is_index(sub[0]) for sub in named if sub)
            self.occurrences.append(Occurrence(node, scope, batch, subscripts, is_term))
        elif is_given or isinstance(node, Call | WholeTerm) or node.key in self._counts:
            if not is_given and any(atom.is_sign("∫") for atom in every_atom(node.atoms)):
                raise CannotRunError(
                    "It holds an integral inside something that it does not spell out."
                )
            self.occurrences.append(Occurrence(node, scope, batch, is_term=True))
        elif isinstance(node, Unreadable):
            raise CannotRunError(node.reason)
        elif isinstance(node, Reduction):
            self._reduction(node, scope, batch)
        else:
            if is_operation(node, "entry"):
                self.scopes[node] = scope
                self.entries[node] = [
                    self.formula.parse_script(e) for e in _entries(node.atoms[-1].sub)
                ]
            for arg in node.args:
                self.visit(arg, scope, batch)

    def _reduction(self, node: Reduction, scope: Scope, batch: RunningIndex | None) -> None:
        binder, body, ledger = node.binder, node.args[0], self.formula.ledger
        is_changing = mentions(binder.among, set(scope) - binder.keys) or needs_a_table(node)
        if node.name not in ("mean", "var") and is_changing:
            raise UnlistedSetError
        is_open = not (binder.high or ledger.given or node.name in ("mean", "prod"))
        if is_open and ledger.text_says("intractable"):
            raise CannotRunError("Its sum has more terms than any calculation reaches.")
        subs = [atom.sub for atom in every_atom(body.atoms) if mentions(atom.sub, binder.keys)]
        if len({key for key in binder.keys for sub in subs if mentions(sub, {key})}) > 1:
            raise UnlistedSetError
        for name in every_atom(body.atoms):
            if "@" in name.text and name.text.rpartition("@")[2] in binder.keys:
                raise CannotRunError(f"It does not show how {name.text} changes in the sum.")
        index = self.indices[node] = RunningIndex(binder, node.name in ("mean", "var"))
        self.scopes[node] = scope
        if index.is_sample and not any(ledger.given.values()):
            if batch:
                raise CannotRunError("It has one expectation inside another, which no batch gives.")
            _refuse_unknown_weights(ledger, node)
        is_drawn = any(_uses(body.atoms, key) for key in binder.keys)
        if not is_drawn and not index.is_sample and not binder.names:
            # A bare ∑ runs over the one index letter that no other sum has taken.
            scripts = (part for atom in every_atom(body.atoms) for part in atom.sub)
            letters = {a.key: a for a in scripts if ledger.is_index(a) or is_usually(a, "time")}
            if len(spare := letters.keys() - scope.keys() - self.formula.indices) == 1:
                index.binder = binder = replace(binder, names=(letters[spare.pop()],))
                ledger.guess(node.atoms[0], f"∑ is taken to run over {shown(binder.names)}.")
                is_drawn = True
        has_names = any(atom.is_name for atom in every_atom(body.atoms))
        if binder.names and binder.high and has_names and not is_drawn and not ledger.given:
            raise CannotRunError(f"It does not show what changes with {shown(binder.names)}.")
        index.says_what_it_draws = is_drawn
        is_limited = bool(binder.low or binder.high) and not binder.among
        index.is_counter = is_limited or _counts(ledger, binder, body)
        inner = scope | dict.fromkeys(binder.keys, index)
        for limit in (binder.low, binder.high):
            if limit and not (limit is binder.high and limit.key == ENDLESS):
                self.visit(limit, scope, None)
        if binder.condition:
            self.visit(binder.condition, inner, None)
        is_batch = index.is_sample or not (is_drawn or binder.names)
        self.visit(body, inner, index if is_batch else batch)

    def _subscripts(self, atom: Atom) -> list[Subscript]:
        sup = atom.sup[0].inside if len(atom.sup) == 1 and atom.sup[0].kind == "fence" else atom.sup
        sub = atom.sub[0].inside if len(atom.sub) == 1 and atom.sub[0].kind == "fence" else atom.sub
        ledger = self.formula.ledger
        is_ranked = len(sub) == 1 and sub is not atom.sub and sub[0].key in ledger.own.bound
        if is_ranked and ledger.context.has_paper and not ledger.is_given(atom):
            raise CannotRunError(f"{shown((atom,))} may be an entry after sorting.")
        return [
            Subscript(entry, self.formula.parse_script(entry), is_raised)
            for script, is_raised in ((sup, True), (sub, False))
            for entry in _entries(script)
        ]


def _names_a_thing(atom: Atom) -> bool:
    """As the T_k of f_{T_k} and the θ_k of p_{θ_k} do, where the y_k of z_{y_k} is a position."""
    return atom.font == "bold" or is_usually(atom, "matrix", "parameters")


def _refuse_unknown_weights(ledger: Ledger, node: Reduction) -> None:
    """The mean of a made-up batch stands for an expectation only if nothing says better."""
    operator = node.atoms[0]
    if not node.binder.among:
        raise CannotRunError(
            f"It does not say what {shown((operator,))} averages over, so its inputs must be given."
        )
    law = node.binder.among[-2:]
    is_law = law[0].kind == "word" and law[-1].is_fence("()") and len(node.binder.among) > 3
    if is_law and not any(isinstance(part, Call | WholeTerm) for part in node.args[0].walk()):
        raise CannotRunError(f"It needs the mean over {shown(law)}, which no batch gives.")
    names = (atom for atom in every_atom(node.binder.among) if atom.is_name)
    if any("probabilities" in ledger.gloss((name,)).sentence for name in names):
        raise CannotRunError(f"{shown((operator,))} weighs by probabilities that only words give.")


def _counts(ledger: Ledger, binder: Binder, body: Node) -> bool:
    """Whether a letter without limits stands for a position, and not for the member of a set."""
    if binder.among or len(binder.names) != 1:
        return False
    is_lowered = any(mentions(atom.sub, binder.keys) for atom in every_atom(body.atoms))
    return is_lowered or is_usually(binder.names[0].key, "index", "time")


def _entries(script: Atoms) -> list[Atoms]:
    if any(atom.is_sign(",") for atom in script):
        return [entry for entry in split_at(script, ",") if entry]
    is_run = all(atom.kind in ("letter", "number") for atom in script)
    if is_run and not (len(script) == 2 and script[0].text == "2"):
        return [(atom,) for atom in script]
    return [script]


def _uses(atoms: Atoms, key: str) -> bool:
    return any(key in (atom.key, replace(atom, sup=()).key) for atom in every_atom(atoms))
