"""Decides which subscripts are indices, and so which uses belong to one input.

The t of h_t is only part of a name. It becomes an index when a sum runs over it, when the same
name is summed over another letter, or when the reader gives the whole family h.
"""

import re
from collections import defaultdict
from dataclasses import replace

from paperread.maths.formula import ReadFormula
from paperread.maths.limits import CannotRunError
from paperread.maths.notation.conventions import is_usually
from paperread.maths.notation.steps import dates_of
from paperread.maths.shapes.free_indices import FreeIndices, hole_for, place_of
from paperread.maths.shapes.quantities import (
    Access,
    Axis,
    Quantity,
    RunningIndex,
    offset_from,
    takes_arrays,
)
from paperread.maths.shapes.uses import Occurrence, Subscript, Uses
from paperread.maths.syntax.tree import (
    Call,
    Membership,
    Node,
    Number,
    TupleMembership,
    Unreadable,
    Variable,
    WholeTerm,
)
from paperread.maths.tex.atoms import (
    Atom,
    Atoms,
    every_atom,
    key_of,
    mentions,
    shown,
    substitute,
)

_SETTING = re.compile(r"(hyper-?parameter|coefficient|constant|temperature|threshold|margin)$")


class Families:
    def __init__(self, formula: ReadFormula, tree: Node, left: Atoms) -> None:
        self._ledger, self.given = formula.ledger, formula.ledger.given
        self.uses = Uses(formula, tree)
        self._open = FreeIndices(formula, self.uses, left)
        self.free = self._open.free
        self._arrays = {arg.key for node in tree.walk() if takes_arrays(node) for arg in node.args}
        self.positions: dict[Node, RunningIndex] = {}  # the letters that stand for an index's value
        self.accesses: dict[Node, Access] = {}
        self.scopes: dict[Node, dict[str, RunningIndex]] = {}
        self.quantities: dict[str, Quantity] = {}
        draws = (s for s in formula.statements if s.relations == ("∼",))
        self._drawn = {atom.key for statement in draws for atom in statement.sides[0]}
        self._sets = self._sets_by_family()
        for occurrence in self.uses.occurrences:  # Subscripts that are inputs join the list.
            self._place(occurrence)
        self._merge_whole_uses()
        self._check_free()
        for family in self.quantities.values():  # In A_N = ∑ A_{i,N} the input is not A_N.
            if family.axes and not family.is_term and family.key == key_of(left):
                family.atoms = family.written

    def _indexing(self, occurrence: Occurrence) -> list[Subscript]:
        """The subscripts of a name that pick from a family."""
        active = set(occurrence.scope) | set(self.free)
        written = self.given.get(occurrence.node.key)
        bound = [s for s in occurrence.subscripts if mentions(s.atoms, set(occurrence.scope))]
        if written == 0:
            return []
        picked = [s for s in occurrence.subscripts if mentions(s.atoms, active)]
        if written is not None:
            return picked if bound or self._open.free_in(occurrence, ()) else []
        others = [s for s in occurrence.subscripts if s not in picked and _can_pick(s)]
        for kept in range(len(others)):
            axes = self.given.get(key_of(occurrence.without(picked + others[kept:])))
            if axes is not None and axes >= len(picked + others[kept:]):
                return [s for s in occurrence.subscripts if s in picked + others[kept:]]
        fixed = [
            s for s in others if place_of(occurrence, s) in self._open.summed and self._picks_one(s)
        ]
        return [s for s in occurrence.subscripts if s in picked + fixed]

    def _picks_one(self, subscript: Subscript) -> bool:
        """The y of z_y beside a sum over z_j, or the T of x_T where T ends the sum."""
        is_class = is_usually(subscript.node.key, "class")
        return is_class or subscript.node.key in self._open.ends or subscript.node.key in self.given

    def _name(self, occurrence: Occurrence) -> tuple[str, Atoms, list[Node | RunningIndex]]:
        """The key of an occurrence's input, the name to show for it, and its subscripts."""
        node, scope = occurrence.node, self.free | occurrence.scope
        indexing = [] if occurrence.is_term else self._indexing(occurrence)
        is_plain = all(offset_from(s.node) or isinstance(s.node, Number) for s in indexing)
        is_nested = any(atom.sub for s in indexing for atom in s.atoms)
        is_diagonal = (
            len({key_of(s.atoms) for s in indexing}) == self.given.get(node.key, 0) < len(indexing)
        )
        is_listed = node.key in self.given and (is_nested or is_diagonal or not is_plain)
        if occurrence.is_term or is_listed:
            return self._term(occurrence)
        if node.key in scope and self.given.get(node.key) != 0:
            return node.key, node.atoms, [scope[node.key]]
        atoms = occurrence.without(indexing)
        subscripts: list[Node | RunningIndex] = [s.node for s in indexing]
        wholes = (occurrence.atom.bare, replace(occurrence.atom.bare, font="bold"))
        member = next(filter(None, (occurrence.scope.get(whole.key) for whole in wholes)), None)
        if member and not member.is_counter and self.given.get(node.key) != 0:
            return f"{key_of(atoms)}[]", atoms, [member, *subscripts]  # x_j, for each x of a set
        if not indexing and occurrence.batch and self._is_drawn(occurrence):
            return node.key, atoms, [occurrence.batch]
        return key_of(atoms) + ("[]" if indexing else ""), atoms, subscripts

    def _term(self, occurrence: Occurrence) -> tuple[str, Atoms, list[Node | RunningIndex]]:
        node, scope = occurrence.node, self.free | occurrence.scope
        axes = self.given.get(node.key)
        keys = (k for a in every_atom(node.atoms) for k in (a.key, replace(a, sup=()).key))
        used = [key for key in dict.fromkeys(keys) if key in scope]
        indices = list(dict.fromkeys(scope[key] for key in used))
        batch = occurrence.batch
        if batch and (
            batch in indices or (self._may_vary(node, batch) and (batch.is_sample or not indices))
        ):
            indices = list(dict.fromkeys([batch, *indices]))
        if axes is not None and axes < len(indices):
            indices = indices[len(indices) - axes :]
        holes = {
            key: hole_for(scope[key].binder.names[0], node.atoms)
            for key in used
            if scope[key] in indices and len(scope[key].binder.names) == 1
        }
        pattern = key_of(substitute(node.atoms, holes))
        subscripts: list[Node | RunningIndex] = list(indices)
        for key, hole in holes.items():
            if step := self._step_from_kin(node, key):
                pattern = pattern.replace(key_of((*hole, *step[1:])), key_of(hole))
                subscripts[indices.index(scope[key])] = self.uses.formula.parse_script(step)
        # f(i, i) and f(i, j) differ, though both have two holes.
        return f"{pattern}{'[]' * len(indices)}", node.atoms, subscripts

    def _step_from_kin(self, term: Node, letter: str) -> Atoms:
        """The t + 1 of V(sₜ₊₁), where a sum has V(sₜ) too, so that both are of one sequence."""
        scripts = {atom.sub for atom in every_atom(term.atoms) if mentions(atom.sub, {letter})}
        step = scripts.pop() if len(scripts) == 1 and term.key not in self.given else ()
        if len(step) != 3 or step[0].key != letter or step[2].kind != "number":
            return ()
        kin = term.key.replace(key_of(step), letter)
        others = (
            o for o in self.uses.occurrences if letter in o.scope and not o.scope[letter].is_sample
        )
        return step if step[1].is_sign("+-") and any(o.node.key == kin for o in others) else ()

    def _may_vary(self, term: Node, batch: RunningIndex) -> bool:
        """Under 𝔼 over x₀ and ϵ, a function of xₜ changes too, and one of θ alone does not."""
        if not batch.says_what_it_draws:
            return True
        arguments = (atom for fence in term.atoms[1:] if fence.parts for atom in fence.inside)
        return (
            any(a.is_name and not is_usually(a, "parameters") for a in arguments)
            and isinstance(term, Call)
            and self._ledger.context.has_paper
        )

    def _is_drawn(self, occurrence: Occurrence) -> bool:
        axes = self.given.get(occurrence.node.key)
        if occurrence.batch and occurrence.batch.says_what_it_draws:
            is_target = occurrence.node.key in self.uses.targets and self._ledger.context.has_paper
            steps = {key_of(name.sub) for name in occurrence.batch.binder.names if name.sub}
            is_of_step = key_of(occurrence.atom.sub) in steps and dates_of((occurrence.atom,))
            return (
                bool(is_target or (is_of_step and self._ledger.context.has_paper))
                and axes != 0
                and not is_usually(occurrence.atom, "parameter", "shared", "bias")
            )
        is_parameter = is_usually(occurrence.atom, "parameter", "shared")
        is_parameter = is_parameter or occurrence.atom.accent == "bar"
        is_sum = occurrence.batch and not occurrence.batch.is_sample
        if axes and is_sum and max(self.given.values()) == 1:
            return True  # A bare ∑ over vectors adds up their entries.
        if axes is not None:
            return axes > 0 and not is_usually(occurrence.atom, "shared")
        if self._drawn or is_parameter:
            return occurrence.node.key in self._drawn
        if not is_sum and self._ledger.context.has_paper:
            in_batch = (o for o in self.uses.occurrences if o.batch is occurrence.batch)
            if {other.node.key for other in in_batch} == {occurrence.node.key}:
                return True  # Nothing else could be.
            if self._is_a_setting(occurrence.node):
                return False
            raise CannotRunError(
                f"It does not say whether {shown(occurrence.node.atoms)} is drawn."
            )
        return True

    def _is_a_setting(self, name: Node) -> bool:
        """As the ϵ of 1 − ϵ is, and whatever the paper gives a value or calls a hyperparameter."""
        is_offset = name.key in self.uses.offsets and is_usually(name.key, "tiny")
        is_said = _SETTING.search(self._ledger.description(name.atoms).head)
        return is_offset or bool(is_said) or self._ledger.stated(name.atoms) is not None

    def _indices_in(
        self, occurrence: Occurrence, subscripts: list[Node | RunningIndex]
    ) -> list[RunningIndex]:
        scope = self.free | occurrence.scope
        letters = (a.key for s in subscripts if isinstance(s, Node) for a in every_atom(s.atoms))
        direct = [s for s in subscripts if isinstance(s, RunningIndex)]
        return direct + [scope[key] for key in letters if key in scope]

    def _set_of(
        self, occurrence: Occurrence, subscripts: list[Node | RunningIndex]
    ) -> Atoms | None:
        indices = [
            i for i in self._indices_in(occurrence, subscripts) if i not in self.free.values()
        ]
        return _drawn_from(indices[-1].binder.among) if indices else None

    def _sets_by_family(self) -> dict[str, set[str]]:
        sets = defaultdict(set)
        for occurrence in self.uses.occurrences:
            key, _, subscripts = self._name(occurrence)
            if among := self._set_of(occurrence, subscripts):
                sets[key].add(key_of(among))
        return sets

    def _place(self, occurrence: Occurrence) -> None:
        node, scope = occurrence.node, self.free | occurrence.scope
        self.scopes[node] = scope
        index = scope.get(node.key)
        if index and not occurrence.is_term and self._is_position(node, index):
            self.positions[node] = index
            return
        key, atoms, subscripts = self._name(occurrence)
        names = [node.key, key_of(atoms)]
        if len(self._sets.get(key, ())) > 1 and (among := self._set_of(occurrence, subscripts)):
            # Over another set, the same term holds other numbers.
            atoms = (*atoms, Atom("word", "over"), *among)
            key, names = key + key_of(among), [key_of(atoms), *names]
        if subscripts:
            names.append(key_of((*node.atoms[:-1], replace(occurrence.atom, sub=()))))
            if key_of(occurrence.atom.sup) != "*":
                names.append(node.atoms[0].key if occurrence.is_term else occurrence.atom.bare.key)
            names += [key_of(index.binder.among)] if index else []
        elif isinstance(node, Call) and self._is_at_some_time(node):
            names.append(node.head.key)
        is_term = occurrence.is_term or len(atoms) > len(node.atoms)
        quantity = self.quantities.setdefault(key, Quantity(atoms, node.atoms, is_term))
        fitting = (name for name in names if self.given.get(name, -1) >= len(subscripts))
        given = next(fitting, None)
        if given and quantity.given not in (None, given):
            raise CannotRunError(f"Two values were given for {quantity.shown}. Give it once.")
        quantity.given = quantity.given or given
        quantity.is_membership |= isinstance(node, Membership)
        quantity.is_indicator |= isinstance(node, WholeTerm) and node.what == "indicator"
        quantity.is_indicator |= isinstance(node, TupleMembership)
        quantity.axes += [Axis() for _ in subscripts[len(quantity.axes) :]]
        self.accesses[node] = Access(quantity, tuple(subscripts))
        for subscript in subscripts:
            if isinstance(subscript, Node):
                self.uses.visit(subscript, occurrence.scope, None)

    def _is_at_some_time(self, call: Call) -> bool:
        """As x(t) is while t has no value, so that it may be given as x."""
        time = key_of(call.atoms[-1].inside) if call.atoms[-1].is_fence("()") else ""
        return is_usually(time, "moment") and time not in self.given

    def _is_position(self, node: Node, index: RunningIndex) -> bool:
        if index in self.free.values() and node.key not in self.given:
            return index.is_counter or not any(o.is_term for o in self.uses.occurrences)
        in_scripts = (s.atoms for other in self.uses.occurrences for s in other.subscripts)
        is_lowered = any(mentions(atoms, {node.key}) for atoms in in_scripts)
        is_value = any(atom is node.atoms[0] for row in self._ledger.rows for atom in row)
        if is_lowered and is_value and index.binder.among and not (index.is_counter or self.given):
            raise CannotRunError(f"It does not say what values {shown(node.atoms)} takes.")
        return index.is_counter or is_lowered

    def _merge_whole_uses(self) -> None:
        """Beside x_i, a plain or bold x is the whole family, unless it is a thing of its own."""
        for key, family in list(self.quantities.items()):
            others = (other.key for other in self.quantities.values() if other is not family)
            if family.is_term and family.axes and family.key in others:
                family.atoms = (Atom("word", "each"), *family.atoms)
                family.given = family.key if family.key in self.given else family.given
            if not key.endswith("[]") or family.is_term:
                continue
            bold = (replace(family.atoms[-1], font="bold"),)
            whole = self.quantities.get(key[:-2]) or self.quantities.get(key_of(bold))
            if whole and self._is_whole_of(whole, family):
                family.given = family.given or whole.given
                self.quantities = {k: q for k, q in self.quantities.items() if q is not whole}
                for node, access in self.accesses.items():
                    if access.quantity is whole:
                        self.accesses[node] = Access(family, access.subscripts)
            elif whole and whole.key == family.key:
                family.atoms = family.written
            elif not family.given and self.given.get(key_of(bold), 0) >= len(family.axes):
                family.given = key_of(bold)

    def _is_whole_of(self, whole: Quantity, family: Quantity) -> bool:
        if whole.given:
            return family.given in (None, whole.given) and self.given[whole.given] > 0
        kind = self._ledger.kind(whole.atoms)
        is_array = kind.kind in ("vector", "matrix", "array") if kind else whole.key in self._arrays
        is_inside = any(
            self.scopes[n].keys() - self.free.keys()
            for n, a in self.accesses.items()
            if a.quantity is whole
        )
        return is_array and not whole.axes and (not is_inside or whole.key != family.key)

    def _check_free(self) -> None:
        givens = [quantity.given for quantity in self.quantities.values() if quantity.given]
        for quantity in self.quantities.values():
            if quantity.given and givens.count(quantity.given) > 1:
                raise CannotRunError(
                    f"One value was given for {quantity.shown} and for another input."
                )
        on_left = [key for key in self.free if key in self._open.left]
        for key, index in self.free.items():
            if on_left and key not in self._open.left:
                raise CannotRunError(
                    f"The index {shown(index.binder.names)} is neither summed over nor on "
                    f"the left side."
                )


def _can_pick(subscript: Subscript) -> bool:
    nodes = list(subscript.node.walk())
    is_word = any(isinstance(node, Variable) and node.atom.kind == "word" for node in nodes)
    return not is_word and not any(isinstance(node, Unreadable) for node in nodes)


def _drawn_from(among: Atoms) -> Atoms:
    """The p of x ∼ p."""
    after = [position for position, atom in enumerate(among) if atom.is_sign("∼∈")]
    return among[after[0] + 1 :] if after else among
