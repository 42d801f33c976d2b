"""Puts the definitions that a display or its text gives in place of the names that they define."""

from dataclasses import dataclass, replace

from paperread.maths import limits
from paperread.maths.formula import ReadFormula, indices_of
from paperread.maths.limits import CannotRunError
from paperread.maths.syntax.statements import Statement
from paperread.maths.syntax.tree import (
    Binder,
    Call,
    Defined,
    Node,
    Number,
    Opaque,
    Operation,
    Reduction,
    Unread,
    Variable,
    is_operation,
    unwrapped,
)
from paperread.maths.tex.atoms import (
    Atom,
    Atoms,
    bracketed,
    every_atom,
    key_of,
    shown,
    split_at,
    substitute,
)

_CONDITIONS = ("if", "for", "when", "otherwise")


@dataclass(frozen=True)
class _Rule:
    statement: Statement
    source: str  # where it is from, in words; "" for the display itself

    @property
    def left(self) -> Atoms:
        return self.statement.sides[0]


class Expander:
    def __init__(self, formula: ReadFormula, statement: Statement, from_text: bool = True) -> None:
        self.formula = formula
        own = [_Rule(other, "") for other in formula.statements if other is not statement]
        text = [_Rule(other, "the text nearby") for other in formula.nearby]
        text += [_Rule(other, "another equation") for other in formula.elsewhere]
        self._rules = [rule for rule in (own + text if from_text else own) if _defines(rule)]
        self._subject = key_of(statement.sides[0][:1]) if statement.relations else ""
        self._nodes = 0
        self.used: set[Statement] = set()

    def expand(self, node: Node, open_rules: tuple[_Rule, ...] = ()) -> Node:
        self._nodes += 1
        if self._nodes > limits.MOST_NODES or len(open_rules) > limits.MOST_NESTING:
            raise CannotRunError("With its definitions put in, it is too large to follow.")
        if node.key in self.formula.lexicon.given or isinstance(node, Opaque):
            return node
        if not isinstance(node, Variable | Call):
            return replace(node, args=tuple(self.expand(arg, open_rules) for arg in node.args))
        if node.atoms[0].key == self._subject or self._is_given_family(node):
            return node
        for rule in self._rules:
            if rule not in open_rules and (body := self._body(rule, node)):
                self.used.add(rule.statement)
                note = rule.source and f"{shown(rule.statement.atoms)} is taken from {rule.source}."
                return Defined(node.atoms, (self.expand(body, (*open_rules, rule)),), note)
        if isinstance(node, Variable) and len(node.atoms) == 1 and self.formula.lexicon.given:
            return self._across_entries(node, open_rules)
        return node

    def _across_entries(self, node: Variable, open_rules: tuple[_Rule, ...]) -> Node:
        """A definition of M gives each M_i, and a definition of each D_{ij} gives D."""
        for rule in self._rules:
            defined, used = rule.left[0], node.atom
            if rule.source or rule in open_rules or rule.left[1:] or (defined.sub and used.sub):
                continue
            indices = [atom for atom in (*defined.sub, *used.sub) if not atom.is_sign(",")]
            is_same = replace(defined, sub=()).key == replace(used, sub=()).key
            if not (is_same and indices and all(atom.key in tuple("ijk") for atom in indices)):
                continue
            body = self.expand(self.formula.parse(rule.statement.sides[1]), (*open_rules, rule))
            self.used.add(rule.statement)
            if used.sub:
                return Operation(node.atoms, (Defined((defined,), (body,)),), "entry")
            for index in reversed(dict.fromkeys(indices)):
                body = Reduction((), (body,), "stack", Binder((index,)))
            if len(set(indices)) < len(indices):
                return Operation(node.atoms, (body,), "diag", f"{shown((used,))} is diagonal.")
            return Defined(node.atoms, (body,))
        return node

    def _is_given_family(self, node: Node) -> bool:
        return isinstance(node, Variable) and self.formula.lexicon.is_given(node.atom)

    def _body(self, rule: _Rule, node: Variable | Call) -> Node | None:
        if isinstance(node, Variable) and rule.source == "another equation":
            return None  # What another equation works out is an input of this one.
        renaming = _match(rule.left, node)
        if renaming is None:
            return None
        for side in rule.statement.sides[1:]:
            body = self.formula.parse(substitute(side, renaming))
            if self._is_usable(body, rule, renaming):
                return body
        return None

    def _is_usable(self, body: Node, rule: _Rule, renaming: dict[str, Atoms]) -> bool:
        nodes = list(body.walk())
        if any(isinstance(node, Unread) for node in nodes):
            return False
        # A sum inside must not take over a letter that the arguments bring.
        bound = {key for node in nodes if isinstance(node, Reduction) for key in node.binder.keys}
        arguments = rule.left[1].inside if rule.left[1:] else ()
        brought = (renaming.get(atom.key, ()) for atom in arguments)
        if any(atom.key in bound for atoms in brought for atom in every_atom(atoms)):
            return False
        if not rule.source:
            return True
        # In running text, "k = 1" is a case, and "x = [x_1, …]" or "h = f(x)" explains nothing.
        inner = unwrapped(body)
        is_mention = isinstance(inner, Number | Variable | Call | Opaque) or is_operation(
            inner, "concat"
        )
        is_list = isinstance(inner, Reduction) and inner.name == "concat"
        has_names = any(isinstance(node, Variable) for node in nodes)
        is_circular = any(node.key == key_of(rule.left) for node in nodes)
        is_search = any(isinstance(n, Reduction) and n.name[:3] == "arg" for n in nodes)
        is_size = isinstance(inner, Operation) and inner.name in ("bars", "cross")
        return has_names and not (is_mention or is_list or is_circular or is_search or is_size)


def _defines(rule: _Rule) -> bool:
    statement = rule.statement
    if not statement.is_equality or not rule.left or not rule.left[0].is_name:
        return False
    if statement.relations[0] == "←" or statement.lead.lower().startswith(_CONDITIONS):
        return False
    return len(rule.left) == 1 or (len(rule.left) == 2 and rule.left[1].is_fence("()"))


def _match(left: Atoms, node: Variable | Call) -> dict[str, Atoms] | None:
    """What to put in place of the definition's letters, if it defines this node."""
    if isinstance(node, Variable) and (len(left) > 1 or len(node.atoms) > 1):
        return None
    renaming = _match_scripts(left[0], node.atoms[0])
    if renaming is None or isinstance(node, Variable):
        return renaming
    if len(node.atoms) != 2 or node.atoms[1].sub:
        return None
    if len(left) == 1 or left[1].key == node.atoms[1].key:
        return renaming
    parameters, arguments = (split_at(f.inside, ",;∣") for f in (left[1], node.atoms[1]))
    if len(parameters) != len(arguments):
        return None
    for parameter, argument in zip(parameters, arguments, strict=True):
        if key_of(parameter) == key_of(argument):
            continue
        if len(parameter) != 1 or not parameter[0].is_name or parameter[0].key in renaming:
            return None
        is_single = len(argument) == 1
        renaming[parameter[0].key] = argument if is_single else (bracketed(argument),)
    return renaming


def _match_scripts(defined: Atom, used: Atom) -> dict[str, Atoms] | None:
    """e_{ij} defines e_{ik} too. The letters swap, so that a sum over k inside stays apart."""
    if defined.key == used.key:
        return {}
    ours, theirs = indices_of((defined,)), indices_of((used,))
    if len(ours) != len(theirs) or not all(key[0] in "ijklmn" for key in (*ours, *theirs)):
        return None
    letters: dict[str, Atoms] = {atom.key: (atom,) for atom in every_atom((defined, used))}
    renaming = {a: letters[b] for a, b in zip(ours, theirs, strict=True) if a != b}
    if key_of(substitute((defined,), renaming)) != used.key:
        return None
    return {b: letters[a] for a, b in zip(ours, theirs, strict=True) if a != b} | renaming
