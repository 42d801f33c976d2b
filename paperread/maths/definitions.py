"""Puts the definitions that a display or its text gives in place of the names that they define."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from itertools import pairwise

from paperread.maths import limits
from paperread.maths.calculus.dependence import hidden_in
from paperread.maths.calculus.derivatives import derivative_in, worked_out
from paperread.maths.calculus.expectations import exact
from paperread.maths.calculus.searches import searched
from paperread.maths.formula import ReadFormula, indices_of
from paperread.maths.functions import FUNCTIONS, function_named, rule_of
from paperread.maths.limits import CannotRunError
from paperread.maths.notation.conventions import is_usually
from paperread.maths.notation.names import family_key, stem
from paperread.maths.notation.steps import dates_of
from paperread.maths.notation.usage import holds_arguments, usage_of
from paperread.maths.syntax.tree import (
    Binder,
    Calculus,
    Call,
    Defined,
    Node,
    Number,
    Operation,
    Reduction,
    Unreadable,
    Variable,
    WholeTerm,
    is_operation,
    unwrapped,
)
from paperread.maths.tex.atoms import (
    Atom,
    Atoms,
    bracketed,
    every_atom,
    key_of,
    mentions,
    shown,
    sign,
    split_at,
    substitute,
)
from paperread.maths.tex.statements import Statement

_MOST_REPEATS = 4  # of one definition inside itself, as in f(f(x))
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
        self.formula, self._ledger, self._from_text = formula, formula.ledger, from_text
        self._own = [_Rule(other, "") for other in formula.statements if other is not statement]
        self._rules: dict[tuple[str, bool, bool], list[_Rule]] = {}
        self._subject = key_of(statement.sides[0][:1]) if statement.relations else ""
        # Q = V + A is not put into A(s) = Q(s) − V(s), which only turns it round.
        self._call = key_of(statement.sides[0]) if self._subject and statement.sides[0][1:] else ""
        self._nodes = 0
        self._varied: list[frozenset[str]] = []  # by each piece of calculus that we are inside
        self.used: set[Statement] = set()

    def expand(self, node: Node, open_rules: tuple[_Rule, ...] = ()) -> Node:
        self._nodes += 1
        is_endless = bool(open_rules) and open_rules.count(open_rules[-1]) > _MOST_REPEATS
        if self._nodes > limits.MOST_NODES or len(open_rules) > limits.MOST_NESTING or is_endless:
            raise CannotRunError("With its definitions put in, it is too large to follow.")
        if node.key in self._ledger.given:
            return node
        if derivative := self._derivative(node, open_rules):
            return derivative
        if isinstance(node, WholeTerm):
            return node
        if not isinstance(node, Variable | Call):
            return self._with_parts_expanded(node, open_rules)
        is_given = isinstance(node, Variable) and self._ledger.is_given(node.atom)
        bound = self._ledger.own.bound.union(*self._varied)
        is_index = isinstance(node, Variable) and node.key in bound
        if node.atoms[0].key == self._subject or is_given or is_index:
            return node
        for rule in self._rules_for(node):
            if rule.source and self._splits_family(rule):
                continue
            is_circular = rule in open_rules and not isinstance(node, Call)
            if not is_circular and (body := self._body(rule, node)):
                self.used.add(rule.statement)
                note = rule.source and f"{shown(rule.statement.atoms)} is taken from {rule.source}."
                return Defined(node.atoms, (self.expand(body, (*open_rules, rule)),), note)
        if isinstance(node, Call):
            self._refuse_spelled_out(node)
            if usual := self._as_usual(node, open_rules):
                return usual
            return self._as_entry(node)
        is_alone = len(node.atoms) == 1
        return self._across_entries(node, open_rules) if is_alone else node

    def _splits_family(self, rule: _Rule) -> bool:
        """Whether it would work out γₜ, and leave a γᵢ or a γₜ₋₁ beside it an input."""
        defined, ledger = rule.left[0], self._ledger
        if rule.left[1:]:  # Likewise π(bₜ | s), beside π(b | s).
            places = _calls_of(defined, ledger.rows)
            return (
                _is_chance(rule.left)
                and any(mentions(p, ledger.own.bound) for p in places)
                and len(places) > 1
            )
        kin = (stem(a) for a in ledger.atoms if family_key(stem(a)) == family_key(defined))
        body = rule.statement.sides[1]
        bound = usage_of([Statement("", (body,), ())]).bound
        gathered = {family_key(atom) for atom in body if mentions(atom.sub, bound)}
        is_beside = any(  # ᾱₜ = ∏ αᵢ, beside an αₜ
            dates_of((atom,)) and not mentions(atom.sub, bound | ledger.own.bound)
            for atom in ledger.atoms
            if family_key(atom) in gathered
        )
        return is_beside or any(_match_scripts(defined, atom) is None for atom in kin)

    def _with_parts_expanded(self, node: Node, open_rules: tuple[_Rule, ...]) -> Node:
        if isinstance(node, Calculus):
            body, variable, *ends = node.args
            body = self._varying(body, variable.atoms, open_rules)
            if hidden := hidden_in(self._ledger, body, variable.atoms[0], is_dummy=True):
                raise CannotRunError(
                    f"Its integral needs to know how {shown(hidden.atoms)} changes with "
                    f"{shown(variable.atoms)}, which it does not spell out."
                )
            return replace(node, args=(body, variable, *(self.expand(e, open_rules) for e in ends)))
        node = replace(node, args=tuple(self.expand(arg, open_rules) for arg in node.args))
        if isinstance(node, Reduction) and isinstance(node := exact(self.formula, node), Reduction):
            return searched(self._ledger, node)
        return node

    def _varying(self, node: Node, names: Iterable[Atom], open_rules: tuple[_Rule, ...]) -> Node:
        """A body that calculus acts on. Whatever another display says of its parts is put in."""
        self._varied.append(frozenset(name.key for name in names))
        try:
            return self.expand(node, open_rules)
        finally:
            self._varied.pop()

    def _rules_for(self, node: Variable | Call) -> list[_Rule]:
        """What another equation works out is an input, unless it is a function or may vary."""
        name, context = node.atoms[0], self._ledger.context
        if (key := (name.text, isinstance(node, Call), bool(self._varied))) not in self._rules:
            sources = {"the text nearby": context.nearby if any(key[1:]) or self._from_text else ()}
            sources["another equation"] = context.defining if any(key[1:]) else ()
            rules = [
                _Rule(statement, source)
                for source, formulas in sources.items()
                for statement in self.formula.statements_on(name, formulas)
                if _defines(statement) and self._is_meant(statement, formulas)
                if not (
                    self._call and self._call in key_of(statement.sides[-1]) and not self._varied
                )
            ]
            self._rules[key] = [rule for rule in self._own if _defines(rule.statement)] + rules
        return self._rules[key]

    def _is_meant(self, statement: Statement, source: tuple[str, ...]) -> bool:
        """Whether a formula of the paper defines its name here, and is not one case of several."""
        left, context = statement.sides[0], self._ledger.context
        if source is context.nearby:
            is_index = not left[1:] and is_usually(left[0].key, "index")
            is_varied = not left[1:] and len(_calls_of(left[0], self._ledger.rows)) > 1
            return self._ledger.is_defined_in_text(left) and not (is_index or is_varied)
        if not (left[1:] or self._varied):
            return False  # It gives one value, and not the function for other arguments.
        others = self.formula.statements_on(left[0], context.displays)
        rivals = {key_of(s.sides[-1]) for s in others if _defines(s) and s.sides[0][0] == left[0]}
        return len(rivals) < 2 or statement in self.formula.statements_on(left[0], source[:1])

    def _refuse_spelled_out(self, call: Call) -> None:
        """A function that the paper spells out is no input, even if it cannot be put in."""
        lefts = (rule.left for rule in self._rules_for(call) if rule.left[1:])
        is_own = any(left[0].key == call.head.key and not _is_chance(left) for left in lefts)
        if is_own and not is_usually(call.head, "chance"):
            name = shown((call.head,))
            raise CannotRunError(f"The paper's definition of {name} cannot be put in here.")

    def _derivative(self, node: Node, open_rules: tuple[_Rule, ...]) -> Node | None:
        """The derivative of what is spelled out is no input, since it has a value of its own."""
        if not (derivative := derivative_in(self.formula, node)):
            return None
        if isinstance(node, Call) and self._parameters(node):  # The paper defines f′ itself.
            return None
        function, used, bodies = self._as_call(unwrapped(derivative.function)), set(self.used), []
        derivative = derivative._replace(function=function)

        def expand(part: Node) -> Node:
            bodies.append(self._varying(part, derivative.variables, open_rules))
            return bodies[-1]

        parameters = self._parameters(function) if isinstance(function, Call) else []
        if found := worked_out(self.formula, node, derivative, expand, parameters):
            return found
        self.used = used
        is_bare = isinstance(bodies[0], Variable) and bodies[0].key != self._subject
        if is_bare and self._ledger.is_used(function.atoms[-1], "spelled_out"):
            raise CannotRunError(f"It is not clear which definition {shown(node.atoms)} takes.")
        parts = list(bodies[0].walk())
        is_closed = parts[1:] and not any(isinstance(part, Call | WholeTerm) for part in parts)
        if is_closed and not derivative.order:
            raise CannotRunError(f"{shown(node.atoms)} is a derivative of a kind that is not run.")
        if is_closed and not derivative.variables and len(parameters) != 1:
            raise CannotRunError(f"It does not say by what {shown(node.atoms)} is taken.")
        return None

    def _as_call(self, node: Node) -> Node:
        """The L of ∂L/∂w is L(w), where the paper defines that."""
        rules = self._rules_for(Call(node.atoms)) if isinstance(node, Variable) else []
        lefts = (rule.left for rule in rules if rule.left[1:] and rule.left[0].key == node.key)
        return self.formula.parse(left) if (left := next(lefts, None)) else node

    def _parameters(self, call: Call) -> list[Atoms]:
        """Those of the definition that fits a call."""
        lefts = (rule.left for rule in self._rules_for(call) if rule.left[1:])
        left = next((left for left in lefts if _match(left, call) is not None), ())
        return split_at(left[1].inside, ",;∣‖") if left else []

    def _as_usual(self, call: Call, open_rules: tuple[_Rule, ...]) -> Node | None:
        """Where the paper's own sign or tanh is not to be found, it is the usual one."""
        is_plain = (
            call.head.kind == "word" and call.head.key == call.head.text and len(call.atoms) == 2
        )
        row = function_named(call.head.text) if is_plain and not call.atoms[1].sub else None
        if not row or rule_of(row) != "entries" or FUNCTIONS[row].arguments != len(call.args):
            return None
        return Operation(call.atoms, tuple(self.expand(arg, open_rules) for arg in call.args), row)

    def _as_entry(self, call: Call) -> Node:
        """x[n − k] is an entry of x, where a sum runs along x and all of it is needed or given."""
        ledger, head, fence = self._ledger, call.head, call.atoms[-1]
        places = [p for p in _calls_of(head, ledger.rows) if mentions(p, ledger.own.bound)]
        names = [atom for place in places for atom in every_atom(place) if atom.is_name]
        is_shifted = any(place[1:] for place in places)
        are_shared = len(places) > 1 and all(
            (ledger.is_index(name) and not name.font) or is_usually(name.key, "time")
            for name in names
        )
        is_given = ledger.given.get(head.key) and not any(ledger.given.get(a.key) for a in names)
        is_stepped = any(atom.is_sign("+-") for place in places for atom in place)
        if not (is_shifted and (is_given or (are_shared and is_stepped)) and len(call.atoms) == 2):
            return call
        label = (*head.sub, sign(",")) if head.sub else ()
        return Variable((replace(head, sub=(*label, *fence.inside)),))

    def _across_entries(self, node: Variable, open_rules: tuple[_Rule, ...]) -> Node:
        """A definition of M gives each M_i, and a definition of each D_{ij} gives D."""
        for rule in self._rules_for(node):
            defined, used = rule.left[0], node.atom
            if rule.source or rule in open_rules or rule.left[1:] or (defined.sub and used.sub):
                continue
            indices = [atom for atom in (*defined.sub, *used.sub) if not atom.is_sign(",")]
            is_same = replace(defined, sub=()).key == replace(used, sub=()).key
            if not (is_same and indices and all(map(self._ledger.is_index, indices))):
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

    def _body(self, rule: _Rule, node: Variable | Call) -> Node | None:
        renaming = _match(rule.left, node)
        if renaming is None:
            return None
        for side in rule.statement.sides[1:]:
            names = {key for a in every_atom(side) for key in (a.key, stem(a).key, a.bare.key)}
            if isinstance(node, Call) and not renaming.keys() <= names | set(
                indices_of(rule.left[:1])
            ):
                continue  # It does not show where an argument goes.
            if isinstance(node, Call) and not rule.left[1:] and _drops_arguments(node, names):
                continue
            body = self.formula.parse(substitute(side, renaming | _entries(side, renaming)))
            if self._is_usable(body, rule, renaming):
                return body
        return None

    def _is_usable(self, body: Node, rule: _Rule, renaming: dict[str, Atoms]) -> bool:
        nodes = list(body.walk())
        if any(isinstance(node, Unreadable) for node in nodes):
            return False
        # A sum inside must not take over a letter that the arguments bring.
        bound = {key for node in nodes if isinstance(node, Reduction) for key in node.binder.keys}
        arguments = rule.left[1].inside if rule.left[1:] else ()
        brought = (renaming.get(atom.key, ()) for atom in arguments)
        if any(atom.key in bound for atoms in brought for atom in every_atom(atoms)):
            return False
        has_subject = any(
            isinstance(node, Variable) and node.key == self._subject for node in nodes
        )
        if has_subject and not self._varied:
            return False  # μ = wm is not worked out from w = σ²/μ.
        if not rule.source:
            return True
        # In running text, "k = 1" is a case, and "x = [x_1, …]" or "h = f(x)" explains nothing.
        inner = unwrapped(body)
        is_mention = isinstance(inner, Number | Variable | Call | WholeTerm) or is_operation(
            inner, "concat"
        )
        is_list = isinstance(inner, Reduction) and inner.name == "concat"
        has_names = any(isinstance(node, Variable) for node in nodes)
        is_circular = any(node.key == key_of(rule.left) for node in nodes)
        is_search = any(isinstance(n, Reduction) and n.name[:3] == "arg" for n in nodes)
        is_size = isinstance(inner, Operation) and inner.name in ("bars", "cross")
        if is_operation(body, "group") and is_operation(inner, "divide"):
            return False  # Brackets around one fraction have lost their exponent.
        return has_names and not (is_mention or is_list or is_circular or is_search or is_size)


def _drops_arguments(call: Call, names: set[str]) -> bool:
    """F = W₂σ(W₁x) gives F(x), but w = p/q does not say what w(z) is."""
    return not any(atom.key in names for atom in every_atom(call.atoms[1].inside) if atom.is_name)


def _calls_of(head: Atom, rows: list[Atoms]) -> list[Atoms]:
    """What stands in the brackets after a name, each once."""
    pairs = (pair for row in rows for pair in pairwise(row) if pair[1].is_fence("()", "[]"))
    return list({fence.key: fence.inside for name, fence in pairs if name.key == head.key}.values())


def _defines(statement: Statement) -> bool:
    left = statement.sides[0]
    if not statement.is_equality or not left or not left[0].is_name:
        return False
    if statement.relations[0] == "←" or statement.lead.lower().startswith(_CONDITIONS):
        return False
    if len(left) == 1:
        return True
    # A recurrence such as T_k(x) = 2x T_{k-1}(x) − … does not say where it starts.
    is_recursive = family_key(left[0]) in map(family_key, every_atom(statement.sides[1]))
    return len(left) == 2 and left[1].is_fence("()") and not (is_recursive or left[1].sub)


def _entries(body: Atoms, renaming: dict[str, Atoms]) -> dict[str, Atoms]:
    """Where u takes the place of z, u_k takes that of the z_k in a sum over k."""
    bound = usage_of([Statement("", (body,), ())]).bound
    entries: dict[str, Atoms] = {}
    for atom in every_atom(body):
        is_entry = mentions(atom.sub, bound) and not mentions(body, {atom.bare.key})
        if (new := renaming.get(atom.bare.key)) and is_entry:
            whole = bracketed(new) if new[0].sup or new[1:] else new[0]
            sub = (*whole.sub, sign(","), *atom.sub) if whole.sub else atom.sub
            entries[stem(atom).key] = (replace(whole, sub=sub),)
    return entries


def _is_chance(left: Atoms) -> bool:
    """What defines p(a | b) says nothing of p(b | c)."""
    is_conditional = left[1:] and any(atom.is_sign("∣") for atom in left[1].inside)
    return bool(is_conditional) and is_usually(left[0], "chance", "distribution")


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
    parameters, arguments = (split_at(f.inside, ",;∣‖") for f in (left[1], node.atoms[1]))
    if _is_chance(left) or len(parameters) != len(arguments):
        return None
    for parameter, argument in zip(parameters, arguments, strict=True):
        if key_of(parameter) == key_of(argument):
            continue
        if len(parameter) != 1 or not parameter[0].is_name or parameter[0].key in renaming:
            return None
        is_call = len(argument) == 2 and argument[1].is_fence("()") and holds_arguments(argument[1])
        is_single = len(argument) == 1 or (is_call and argument[0].is_name)
        renaming[parameter[0].key] = argument if is_single else (bracketed(argument),)
    return renaming


def _match_scripts(defined: Atom, used: Atom) -> dict[str, Atoms] | None:
    """e_{ij} defines e_{ik} too. The letters swap, so that a sum over k inside stays apart."""
    if defined.key == used.key:
        return {}
    ours, theirs = indices_of((defined,)), indices_of((used,))
    if len(ours) != len(theirs) or not all(is_usually(key[0], "index") for key in (*ours, *theirs)):
        return None
    letters: dict[str, Atoms] = {atom.key: (atom,) for atom in every_atom((defined, used))}
    renaming = {a: letters[b] for a, b in zip(ours, theirs, strict=True) if a != b}
    if key_of(substitute((defined,), renaming)) != used.key:
        return None
    return {b: letters[a] for a, b in zip(ours, theirs, strict=True) if a != b} | renaming
