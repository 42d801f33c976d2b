"""Has the formula reader read each formula of a box, with the shapes that the other lines give."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import zip_longest

from paperread.maths.boxes.asking import solved
from paperread.maths.boxes.lines import LineError
from paperread.maths.boxes.names import Names, place_of
from paperread.maths.boxes.phrases import is_number
from paperread.maths.boxes.statements import (
    COUNT,
    TURNS,
    Assign,
    BoxIndex,
    BoxVariable,
    Expression,
    Instruction,
    Lookup,
    Receive,
    Repeat,
    Return,
)
from paperread.maths.limits import CannotRunError
from paperread.maths.notation.context import Context
from paperread.maths.notation.conventions import is_usually
from paperread.maths.notation.names import reduction_named
from paperread.maths.program import Load, Program
from paperread.maths.shapes.quantities import Quantity
from paperread.maths.tex.atoms import Atom, Atoms, every_atom, key_of, mentions, shown

_PASSES = 5  # in which shapes spread from line to line
_MOST_READINGS = 250  # of a statement, in all the passes over the box
_WIDTH = 2  # entries of a vector that no index runs along


class Compiler:
    """Goes through the statements until no variable gains an axis, and then once in earnest."""

    def __init__(self, statements: list[Instruction], context: Context) -> None:
        self.names, self._context = Names(statements), context
        self._found: dict[Expression, dict[Atoms, Lookup]] = {}
        self._width, self._is_final = _WIDTH, False
        self._readings = 0
        for _ in range(_PASSES):
            ranks = [variable.rank for variable in self.names.variables.values()]
            self._pass(statements)
            if ranks == [variable.rank for variable in self.names.variables.values()]:
                break
        self._is_final = True
        self._pass(statements)
        self._settle_shapes()

    def _pass(self, statements: list[Instruction]) -> None:
        self.assumptions: list[str] = []
        self._loops: list[Repeat] = []
        self._set: dict[BoxVariable, int] = {}  # how often each was assigned so far
        self._computed: set[BoxVariable] = set()  # first set from other variables
        self._fresh: dict[str, list[Repeat]] = {}
        self._terms: dict[str, object] = {}
        self._limits: dict[BoxVariable | None, tuple[BoxIndex, BoxIndex]] = {}
        self._block(statements)

    def _block(self, statements: list[Instruction]) -> None:
        for statement in statements:
            self._readings += 1
            if self._readings > _MOST_READINGS:
                raise CannotRunError("It is too long to follow.")
            try:
                self._statement(statement)
            except CannotRunError as error:
                if self._is_final:
                    raise LineError(statement.line, error) from None
            self._loops += [statement] if isinstance(statement, Repeat) else []
            self._block(statement.body + statement.otherwise)
            if isinstance(statement, Repeat):
                self._loops.pop()

    def _statement(self, statement: Instruction) -> None:
        if isinstance(statement, Assign):
            self._assign(statement)
        elif isinstance(statement, Receive):
            loops = self._loops[-1:] if statement.is_same_each_time else list(self._loops)
            for name in statement.names:
                reference = self.names.reference(name)
                if reference.variable.is_assigned and (loops or reference.variable in self._set):
                    raise CannotRunError(f"{shown((name,))} is both received and worked out.")
                if not mentions((*name.sub, *name.sup), {loop.name.key for loop in loops}):
                    self._fresh[key_of(reference.variable.atoms)] = loops
        elif isinstance(statement, Repeat):
            self._loop(statement)
        else:
            for formula in statement.formulas:
                if not (isinstance(statement, Return) and self.as_result(formula)):
                    self._read(formula)

    def _loop(self, loop: Repeat) -> None:
        loop.counter = self.names.variable((loop.name,))
        loop.counter.is_whole = loop.counter.is_assigned = True
        self._set[loop.counter] = 1
        for limit in loop.formulas:
            for name in (atom for atom in limit.atoms if atom.is_name):
                self.names.reference(name).variable.is_whole = True
            self._read(limit)
        ends = [self.names.index(f.atoms) for f in loop.formulas if place_of(f.atoms)]
        if place_of(loop.formulas[0].atoms):
            ends.append(BoxIndex(None, ends[0].offset + COUNT - 1))
            self._limits[loop.counter] = ends[0], ends[1]
        if loop.is_open:
            self._use(Lookup(self.names.variable((TURNS,)))).variable.is_whole = True

    def _assign(self, statement: Assign) -> None:
        statement.targets = [self._spanned(self.names.reference(n)) for n in statement.names]
        try:
            for name, target, formula in zip(
                statement.names, statement.targets, statement.formulas, strict=True
            ):
                _raise_rank(target, int(name.font == "bold"))
                if len(formula.atoms) == 1 and formula.atoms[0].font and is_number(formula.atoms):
                    formula.atoms = (replace(formula.atoms[0], font=""),)  # a bold 0
                    _raise_rank(target, 1)
                self._use_indices(target)
                self._read(formula)
                result = formula.program.result
                _raise_rank(target, result.rank)
                if isinstance(result, Load):
                    _raise_rank(formula.sources[result.quantity], target.rank)
                if result.rank < target.rank and formula.sources:
                    raise CannotRunError("Its two sides do not have the same shape.")
        finally:
            for target, formula in zip(statement.targets, statement.formulas, strict=True):
                self._note(target, formula)

    def _note(self, target: Lookup, formula: Expression) -> None:
        """Keep track of what is set, and of the values that a counter takes."""
        variable = target.variable
        if variable not in self._set and not (is_number(formula.atoms) or variable.is_input):
            self._computed.add(variable)
        self._set[variable] = self._set.get(variable, 0) + 1
        if key_of(variable.atoms) in self.names.counters and place_of(formula.atoms):
            first = self.names.index(formula.atoms)
            first = self._first(first) if first.letter is variable else first
            self._limits[variable] = first, BoxIndex(first.letter, first.offset + COUNT - 1)

    def as_result(self, formula: Expression) -> bool:
        """Read a lone name that is returned: θ is the last θ_t, and y_i all of y."""
        name = formula.atoms[0] if len(formula.atoms) == 1 and formula.atoms[0].is_name else None
        if not name or self.names.name_in(name) != name:
            return False
        variable, time, entries = self.names.reference(name)
        if not variable.is_assigned:
            alike = (v for v in self._set if v.atoms == (name,))
            variable = next(alike, variable)
            said = f"{shown((name,))} is taken to be the value that was set last."
            self.assumptions += [said] if variable.is_assigned else []
        if not variable.is_assigned or any(i.letter not in self._limits for i in entries):
            return False
        if entries and self._loops:
            return False
        formula.atoms = variable.atoms if entries else formula.atoms
        load_whole(formula, self._use(Lookup(variable, time)))
        return True

    def _read(self, formula: Expression) -> None:
        found = self._found.setdefault(formula, {})
        bound = {a.sub[0].key for a in every_atom(formula.atoms) if reduction_named(a) and a.sub}
        for atom in _names_in(formula.atoms, self.names.changing):
            name = self.names.name_in(atom)
            reference = self.names.reference(name) if name.key not in bound else None
            if reference and (reference.variable.is_assigned or reference.variable.is_whole):
                found.update([self._source((name,), self.names.is_summed(name, bound))])
            if reference and self.names.is_summed(name, bound):  # the i of A_ij, summed over j
                letters = (a for a in name.sub if a.key in self.names.counters - bound)
                found.update(self._source((letter,), False) for letter in letters)
        given = {
            atoms: reference
            for atoms, reference in found.items()
            if self._is_final or reference.rank or reference.variable.is_whole
            or (reference.variable in self._computed and not mentions(formula.atoms, {"⊤"}))
        }  # fmt: skip
        self._settle_shapes()
        solution = solved(formula, given, self.names, self._context)
        formula.program, formula.sources, result = solution.program, {}, solution.program.result
        by_key = {key_of(atoms): atoms for atoms in given}
        for quantity in solution.program.inputs:
            if quantity.is_term:
                atoms, reference = quantity.atoms, self._term(quantity)
            elif atoms := by_key.get(quantity.given or "", ()):
                reference = given[atoms]
            else:
                atoms, reference = self._source(quantity.written, bool(quantity.axes))
            found[atoms] = formula.sources[quantity] = reference = self._use(reference)
            variable = reference.variable
            variable.is_whole |= quantity.is_whole and not quantity.rank
            if quantity.evidence != "convention" or variable not in self._computed:
                _raise_rank(reference, quantity.rank or 0)
            if quantity.axes and (variable.is_timed or _starts_differ(quantity, reference)):
                raise CannotRunError(f"It sums over the earlier values of {quantity.shown}.")
            if self._is_final and not quantity.given:
                raise CannotRunError(f"It is not clear what {quantity.shown} is.")
        for op in result.walk():  # Both sides of ⊙ are arrays.
            if op.args[1:] and key_of(op.atoms[len(op.args[0].atoms) :][:1]) in ("⊙", "⊘"):
                for load in (arg for arg in op.args if isinstance(arg, Load)):
                    _raise_rank(formula.sources[load.quantity], max(load.rank, min(op.rank, 1)))
        self.assumptions += solution.assumptions

    def _settle_shapes(self) -> None:
        for variable in self.names.variables.values():
            others = [self._width] * (variable.rank - len(variable.spans))
            variable.shape = (*map(len, variable.spans), *others)

    def _source(self, atoms: Atoms, is_summed: bool) -> tuple[Atoms, Lookup]:
        """The name under which the formula reader gets a value, and where that is from."""
        if atoms[1:]:
            return atoms, Lookup(self.names.variable(atoms))
        variable, time, entries = self.names.reference(atoms[0])
        turns = self._turns(variable, self._fresh.get(key_of(variable.atoms), []))
        if is_summed:
            self._spanned(Lookup(variable, time, (*turns, *entries)))
            return variable.atoms, Lookup(variable, None, turns)
        reference = self._spanned(Lookup(variable, time, (*turns, *entries)))
        if len(reference.entries) < len(variable.spans):
            self._width = COUNT
            self.assumptions.append(f"{shown(atoms)} is taken to be the array of its entries.")
        return atoms, reference

    def _turns(self, variable: BoxVariable, loops: list[Repeat]) -> tuple[BoxIndex, ...]:
        """The indices of what comes from outside on each turn of these loops."""
        variable.is_fresh |= bool(loops)
        for loop in loops:
            loop.is_open |= len(loop.formulas) == 1
        return tuple(BoxIndex(loop.counter) for loop in loops)

    def _term(self, term: Quantity) -> Lookup:
        """A gradient or a learned function has a made-up value on each turn."""
        head, variable = term.atoms[0], self.names.variable(term.atoms)
        inside = (self.names.name_in(a) for a in every_atom(term.atoms[1:]) if a.is_name)
        used = list(map(self.names.reference, inside))
        moved = [each for each in used if each.variable.is_assigned and not each.variable.is_whole]
        is_gradient = head.is_sign("∇") or head.key.startswith("frac<∂")
        is_learned = any(is_usually(letter, "parameters") for letter in head.sub)
        is_open = head.kind == "letter" and not self.names.reference(head).variable.is_assigned
        if not (is_gradient or (is_open and (is_learned or not moved))):
            raise CannotRunError(f"It does not spell out {term.shown}.")
        # Two made-up values of one function could contradict each other.
        version = term.key, [self._set.get(each.variable) for each in moved]
        if self._terms.setdefault(head.key, version) != version:
            raise CannotRunError(f"It needs {term.shown} at several points, and does not give it.")
        is_fresh = any(key_of(each.variable.atoms) in self._fresh for each in used)
        changes = is_gradient or is_learned or is_fresh or mentions(term.atoms, self.names.counters)
        reference = Lookup(variable, None, self._turns(variable, self._loops if changes else []))
        summed = [BoxIndex(None, 1)] * len(term.axes)
        self._spanned(Lookup(variable, None, (*reference.entries, *summed)))
        if is_gradient:  # It has the shape of the point at which it is taken.
            _raise_rank(reference, len(summed) + head.is_sign("∇"))
            named = [
                each for each in used if each.variable.atoms == tuple(a.bare for a in head.sub)
            ]
            for point in (named or moved)[:1]:
                _raise_rank(point, max(1, reference.rank - len(summed)))
                _raise_rank(reference, point.rank + len(summed))
        return reference

    def _use(self, reference: Lookup) -> Lookup:
        """What is read before it is set is an input."""
        variable, name = reference.variable, key_of(reference.variable.atoms)
        self._use_indices(reference)
        is_last_time = name in self.names.times and variable in self._set
        is_running = any(loop.name.key == name for loop in self._loops)
        if name in self.names.loops and not (is_running or is_last_time):
            raise CannotRunError(f"It uses {shown(variable.atoms)} outside of its loop.")
        if variable not in self._set:
            variable.is_input = True
            if reference.time and not variable.start:
                variable.start = self._first(reference.time)
        return reference

    def _use_indices(self, reference: Lookup) -> None:
        for index in (reference.time, *reference.entries):
            if index and index.letter:
                if index.letter.rank > index.letter.is_fresh * len(self._loops):
                    raise CannotRunError(f"{shown(index.letter.atoms)} is an index and an array.")
                index.letter.is_whole = True
                self._use(self._source(index.letter.atoms, False)[1])

    def _first(self, index: BoxIndex) -> BoxIndex:
        """An index on the first turn."""
        first = self._limits.get(index.letter, (BoxIndex(index.letter),))[0]
        return BoxIndex(first.letter, first.offset + index.offset)

    def _spanned(self, reference: Lookup) -> Lookup:
        """Make room for the entries that a reference can pick."""
        variable, _, entries = reference
        variable.indices = max(variable.indices, entries, key=len)
        for axis, index in enumerate(entries):
            if axis == len(variable.spans):
                variable.spans.append(range(1, COUNT + 1))
                variable.rank = max(variable.rank, axis + 1)
            span = variable.spans[axis]
            ends = self._limits.get(index.letter, ()) if index.letter else (BoxIndex(None),)
            known = (end for end in ends if end.letter not in self._limits)
            reached = [index.offset + end.offset + (COUNT if end.letter else 0) for end in known]
            low = min([span.start, *reached])
            variable.spans[axis] = range(low, max([low + len(span), *(n + 1 for n in reached)]))
        return reference


def load_whole(formula: Expression, reference: Lookup) -> None:
    quantity = Quantity(formula.atoms, formula.atoms)
    formula.program = Program(Load(quantity=quantity), [quantity])
    formula.sources = {quantity: reference}


def _raise_rank(reference: Lookup, rank: int) -> None:
    reference.variable.rank = max(reference.variable.rank, len(reference.entries) + rank)


def _starts_differ(quantity: Quantity, reference: Lookup) -> bool:
    spans = reference.variable.spans[len(reference.entries) :]
    return any(axis.origin != span.start for axis, span in zip(quantity.axes, spans, strict=False))


def _names_in(atoms: Atoms, plain: set[str]) -> Iterator[Atom]:
    """All but those in subscripts, and those that may be called, as σ is beside a σ_i."""
    for atom, after in zip_longest(atoms, atoms[1:]):
        if atom.is_name and (atom.key in plain or atom.sub or not (after and after.is_fence("()"))):
            yield atom
        for inner in (*atom.parts, atom.sup):
            yield from _names_in(inner, plain)
