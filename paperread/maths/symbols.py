"""Lists the symbols of a formula, each with its meaning, its kind and its shape."""

from collections.abc import Iterator
from typing import cast

from paperread.maths.formula import ReadFormula
from paperread.maths.notation.conventions import is_usually, marked_meaning, usual_meaning
from paperread.maths.notation.ledger import KIND_OF_RANK, Fact, Ledger
from paperread.maths.notation.names import family_key, reduction_named, stem
from paperread.maths.program import Load, Named, Take
from paperread.maths.shapes.arithmetic import source_of
from paperread.maths.solving import Solution
from paperread.maths.syntax.tree import (
    Call,
    Node,
    Number,
    Reduction,
    Unreadable,
    Variable,
    WholeTerm,
    is_operation,
)
from paperread.maths.tex.atoms import Atom, Atoms, key_of, latex_of, shown
from paperread.model.corrections import KINDS, Kind
from paperread.model.walk import WalkSymbol

_MOST = 24


def symbols_of(formula: ReadFormula, solution: Solution | None) -> tuple[WalkSymbol, ...]:
    ledger = formula.ledger
    names: dict[str, Atoms] = {}
    for statement in formula.statements:
        for side in formula.sides(statement):
            for atoms in _names(side, ledger, frozenset()):
                names.setdefault(key_of(atoms), atoms)
    shapes: dict[str, tuple[int, ...]] = {}
    kinds: dict[str, Fact] = {}
    lengths: dict[str, float] = {}
    if solution:
        evaluation = solution.evaluation
        for op in solution.program.result.walk():
            if isinstance(op, Load | Take | Named) and op.atoms:
                if (shape := evaluation.shape_of(op)) is not None:
                    shapes[key_of(op.atoms)] = shape
                if (source := source_of(op)) and not source.is_term:
                    if all(key_of(op.atoms) != stem(each[-1]).key for each in names.values()):
                        names.setdefault(key_of(op.atoms), op.atoms)
                    kinds[key_of(op.atoms)] = Fact(KIND_OF_RANK[min(op.rank, 2)], source.evidence)
        for op in solution.program.lengths:
            kinds[key_of(op.atoms)] = Fact("number", "use")
            if evaluation.shape_of(op) == ():
                lengths[key_of(op.atoms)] = float(evaluation.run(op))
        if solution.left and solution.left[0].is_name:
            key, shape = key_of(solution.left[:1]), solution.value.shape[solution.program.free :]
            shapes.setdefault(key, shape)
            if not solution.left[1:]:
                kinds.setdefault(key, Fact(KIND_OF_RANK[min(len(shape), 2)], "use"))
    symbols = []
    for key, atoms in list(names.items())[:_MOST]:
        found = _kind(ledger, atoms, kinds.get(key))
        is_array = bool(found and found.kind in ("vector", "matrix"))
        symbols.append(
            WalkSymbol(
                latex_of(atoms),
                ledger.meaning(atoms),
                shapes.get(key),
                " × ".join(map(shown, ledger.declaration(atoms).sizes or ())) or None,
                ledger.stated(atoms),
                lengths.get(key),
                cast(Kind, found.kind) if found else None,
                found.evidence if found else None,
                _usual(ledger, atoms, key in lengths, is_array),
                ledger.meaning_origin(atoms),
            )
        )
    return tuple(symbols)


def _usual(ledger: Ledger, atoms: Atoms, is_length: bool, is_array: bool) -> str | None:
    """What a name is likely to mean: by its letter's meaning in the paper, or else in the field."""
    atom, role = atoms[-1], ledger.roles.get(stem(atoms[-1]).key)
    if atoms[1:] and is_usually(atoms[0], "change"):
        return f"a change in {shown(atoms[1:])}"
    letter = Atom(atom.kind, atom.text, font=atom.font)
    own = next((said.means for said in ledger.corrections((letter,)) if said.means), None)
    if letter != atom and (letter_meaning := own or ledger.gloss(atoms).letter_meaning):
        return marked_meaning(atom, f"{shown((letter,))}, which is “{letter_meaning}”")
    if is_length or any(key_of(a.sup) == atom.key for a in ledger.atoms if reduction_named(a)):
        return "a count"
    if atoms[1:] or (is_usually(atom, "identity") and (atom.sup or atom.sub[1:])):
        return None
    if is_array and is_usually(atom, "index"):
        return None
    is_called = role.kind == "function" if role else family_key(stem(atom)) in ledger.own.called
    return usual_meaning(atom, is_called, ledger.context.topic)


def _kind(ledger: Ledger, atoms: Atoms, settled: Fact | None) -> Fact | None:
    """What the run made of a name, unless the ledger says the same more closely."""
    role, known = ledger.roles.get(stem(atoms[0]).key), ledger.kind(atoms)
    known = known if known and known.kind in KINDS else None
    if role and role.kind == "function":
        return known if known and known.kind in ("function", "operator") else role
    if settled and known and known.kind in ("probability", "index") and settled.kind == "number":
        return known
    return settled or known or (Fact("number", role.evidence) if role else None)


def _names(node: Node, ledger: Ledger, bound: frozenset[str]) -> Iterator[Atoms]:
    if isinstance(node, Reduction):
        is_counter = bool(node.binder.low) or not node.binder.among
        if node.binder.high:
            yield from _names(node.binder.high, ledger, bound)
        if len(node.binder.among) == 1 and node.binder.among[0].is_name:
            yield node.binder.among
        bound |= node.binder.keys if is_counter else frozenset()
    if is_operation(node, "power") and len(node.atoms) == 1 and ledger.gloss(node.atoms).meaning:
        yield node.atoms  # the variance σ²
    elif isinstance(node, Variable):
        yield from () if node.key in bound or node.atom.kind == "number" else (node.atoms,)
    elif isinstance(node, Unreadable) or (isinstance(node, WholeTerm) and not node.args):
        yield from _letters(node.atoms, ledger)
    else:
        head = node.atoms[:1]
        is_named = (
            not isinstance(node, Number)
            and head
            and head[0].is_name
            and not reduction_named(head[0])
        )
        is_called = isinstance(node, Call) or (is_named and stem(head[0]).key in ledger.roles)
        if is_called and (head[0].kind == "letter" or ledger.meaning(head)):
            yield head
        for arg in node.args:
            yield from _names(arg, ledger, bound)


def _letters(atoms: Atoms, ledger: Ledger) -> Iterator[Atoms]:
    """Of what was not read, a superscript counts as part of a name only where the paper says so."""
    for atom in atoms:
        is_constant = atom.sup and ledger.serves_as(atom, "constant")
        is_sign = is_constant or atom.font == "blackboard" or ledger.serves_as(atom, "differential")
        if atom.kind == "letter" and not is_sign and atom.key not in ledger.own.bound:
            yield (atom,) if ledger.meaning((atom,)) else (stem(atom),)
        for part in atom.parts:
            yield from _letters(part, ledger)
