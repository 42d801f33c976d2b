"""Says which variable a name stands for, and which of its scripts pick a time or an entry."""

import re
from collections import Counter
from dataclasses import replace
from typing import NamedTuple

from paperread.maths.boxes.phrases import is_search
from paperread.maths.boxes.statements import (
    Assign,
    BoxIndex,
    BoxVariable,
    Instruction,
    Lookup,
    Receive,
    Repeat,
    every_statement,
)
from paperread.maths.limits import CannotRunError
from paperread.maths.notation.conventions import is_usually
from paperread.maths.notation.names import reduction_named, stem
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

_PLACE = re.compile(r"(?P<letter>[^\W\d])(?P<offset>[-+]\d{1,2})?|(?P<number>-?\d{1,2})")


class _Script(NamedTuple):
    """One entry of a subscript or of a superscript."""

    is_raised: bool
    atoms: Atoms

    @property
    def letter(self) -> str:
        return (_PLACE.fullmatch(key_of(self.atoms)) or {"letter": ""})["letter"] or ""


# A name with only its labels, its indices, and whether each of these is a time.
_Parts = tuple[Atom, list[_Script], list[bool]]


def place_of(atoms: Atoms) -> tuple[Atom | None, int] | None:
    """The letter and the number of t - 1, of T or of 0."""
    if not (found := _PLACE.fullmatch(key_of(atoms))):
        return None
    return atoms[0] if found["letter"] else None, int(found["offset"] or found["number"] or 0)


class Names:
    def __init__(self, statements: list[Instruction]) -> None:
        every = list(every_statement(statements))
        self._assigned = [name for s in every if isinstance(s, Assign) for name in s.names]
        received = [name for s in every if isinstance(s, Receive) for name in s.names]
        loops = Counter(s.name.key for s in every if isinstance(s, Repeat))
        atoms = [a for s in every for formula in s.formulas for a in every_atom(formula.atoms)]
        self.written = [a for a in (*self._assigned, *received, *atoms) if a.is_name]
        changing = Counter(name.key for name in (*self._assigned, *received))
        self.counters = {*loops, *(key for key in changing if is_usually(key, "index", "time"))}
        self.bound = {a.sub[0].key for a in atoms if reduction_named(a) and a.sub}
        self.changing = {*loops, *changing}
        self.loops = set(loops)
        self._chosen = {name.key for name in received} | {
            name.key
            for s in every
            if isinstance(s, Assign)
            for name, formula in zip(s.names, s.formulas, strict=True)
            if is_search(formula.atoms)
        }
        self._plain = list(dict.fromkeys(map(self.name_in, self.written)))
        scripts = [script for name in self._plain for script in self._scripts(name)]
        stepped = {script.letter for script in scripts if script.atoms[1:]}
        self.times = {key for key in self.counters if key in stepped or is_usually(key, "time")}
        # A counter that starts anew can come back to an earlier time.
        self._once = {key for key in self.times if loops[key] + changing[key] / 2 <= 1}
        self.variables: dict[object, BoxVariable] = {}
        self._named = [self._completed(name) for name in self._plain]
        self._apart: dict[Atom, _Parts] = {}

    def name_in(self, atom: Atom) -> Atom:
        """An atom without its power."""
        if not atom.sup or (atom.sup[0].is_fence("()") and not atom.sup[1:]):
            return atom
        for other in self._assigned:
            is_counted = mentions(other.sup, self.counters) and place_of(atom.sup)
            if other.bare == atom.bare and (other.sup == atom.sup or is_counted):
                return atom
        return stem(atom)

    def variable(self, atoms: Atoms, is_timed: bool = False) -> BoxVariable:
        return self.variables.setdefault((key_of(atoms), is_timed), BoxVariable(atoms))

    def reference(self, name: Atom) -> Lookup:
        """A name with an index that a sum runs over stands for all of its entries."""
        plain, places, is_time = self._taken_apart(name)
        variable = self.variable((plain,), any(is_time))
        indices = [self.index(place.atoms) for place in places]
        own = [other for other in self._assigned if self._is_same(other, name)]
        if not (own and any(is_time)):
            variable.is_assigned = variable.is_assigned or bool(own)
            return Lookup(variable, None, tuple(indices))
        uses = (self._taken_apart(other) for other in self._plain if self._is_same(other, name))
        times = {key_of(places[is_time.index(True)].atoms) for _, places, is_time in uses}
        time = indices.pop(is_time.index(True))
        variable.is_assigned, variable.is_timed = True, len(times) > 1 or not times <= self._once
        return Lookup(variable, time if variable.is_timed else None, tuple(indices))

    def index(self, atoms: Atoms) -> BoxIndex:
        letter, offset = place_of(atoms) or (None, 0)
        return BoxIndex(self.variable((letter,)) if letter else None, offset)

    def is_summed(self, name: Atom, inside: set[str]) -> bool:
        """Whether a sum runs over one of its indices, given the letters that sums bind here."""
        return any(script.letter in inside for script in self._scripts(name))

    def _is_same(self, one: Atom, other: Atom) -> bool:
        if one.text != other.text:
            return False
        first, second = self._taken_apart(one), self._taken_apart(other)
        return first[0].key == second[0].key and any(first[2]) == any(second[2])

    def _completed(self, name: Atom) -> Atom:
        """Beside a bold x_t, x_i is its entry. Beside w_{t,i}, a bold w is w_t."""
        bold = replace(name.bare, font="bold")
        family = [other for other in self._plain if other.bare in (bold, replace(bold, font=""))]
        plain = [other for other in family if not other.font]
        entries = [p for p in plain if mentions(p.sub, (self.counters | self.bound) - self.times)]
        if not (entries and len(plain) < len(family)) or not (name.font or name in entries):
            return name
        times = {a for other in family for a in other.sub if a.key in self.times}
        if (
            len(times) == 1
            and not mentions(name.sub, self.times)
            and name.sub in ((), *(e.sub for e in entries))
        ):
            name = replace(name, sub=(*times, *((sign(","), *name.sub) if name.sub else ())))
        return replace(name, font="bold")

    def _scripts(self, name: Atom) -> list[_Script]:
        sup = name.sup[0].inside if name.sup and name.sup[0].is_fence("()") else name.sup
        letters, scripts = self.counters | self.bound, []
        for is_raised, script in ((False, name.sub), (True, sup)):
            entries = [entry for entry in split_at(script, ",") if entry]
            if not is_raised and all(a.key in letters or a.kind == "number" for a in script):
                entries = [(atom,) for atom in script]
            scripts += [_Script(is_raised, entry) for entry in entries]
        return scripts

    def _taken_apart(self, name: Atom) -> _Parts:
        if name not in self._apart:
            self._apart[name] = self._take_apart(self._completed(name))
        return self._apart[name]

    def _take_apart(self, name: Atom) -> _Parts:
        scripts, letters = self._scripts(name), self.counters | self.bound
        # The 0 of θ_0 is an index where the box also has θ_t.
        alike = [scripts] + [
            theirs
            for other in self._named
            if other.bare == name.bare and len(theirs := self._scripts(other)) == len(scripts)
            if all(
                a == b or (a.is_raised == b.is_raised and b.letter in letters and _is_place(a))
                for a, b in zip(scripts, theirs, strict=True)
            )
        ]
        columns = [{each[n].letter for each in alike} for n in range(len(scripts))]
        labels = [s for s, column in zip(scripts, columns, strict=True) if not column & letters]
        for label in labels:
            is_stepped = self.loops and label.letter and label.atoms[1:]
            if is_stepped or mentions(label.atoms, self.counters) or label.letter in self._chosen:
                raise CannotRunError(f"It is not clear which value {shown((name,))} is.")
        sub, sup = (tuple(a for s in labels if s.is_raised == up for a in s.atoms) for up in (0, 1))
        places = [s for s in scripts if s not in labels]
        is_time = [bool(column & self.times) for column in columns if column & letters]
        return replace(name, sub=sub, sup=sup) if places else name, places, is_time


def _is_place(script: _Script) -> bool:
    letter = script.letter
    is_index = not letter or letter.isupper() or is_usually(letter, "index", "time", "count")
    return place_of(script.atoms) is not None and (is_index or letter in "sτ")
