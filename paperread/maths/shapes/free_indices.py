"""Finds the indices that no sum binds, over which the result then has an axis."""

from dataclasses import replace

from paperread.maths.formula import ReadFormula, indices_of
from paperread.maths.notation.conventions import is_usually
from paperread.maths.shapes.memberships import UnlistedSetError
from paperread.maths.shapes.quantities import RunningIndex, offset_from
from paperread.maths.shapes.uses import Occurrence, Subscript, Uses
from paperread.maths.syntax.tree import Binder, Membership
from paperread.maths.tex.atoms import (
    Atom,
    Atoms,
    every_atom,
    key_of,
    mentions,
    substitute,
)


class FreeIndices:
    def __init__(self, formula: ReadFormula, uses: Uses, left: Atoms) -> None:
        self._ledger, self.given, self.uses = formula.ledger, formula.ledger.given, uses
        self.free: dict[str, RunningIndex] = {}
        self._left, self.left = left, indices_of(left)
        self._lowered = indices_of(tuple(replace(atom, sup=()) for atom in left))
        self.summed = self._summed_places()
        highs = [index.binder.high for index in self.uses.indices.values() if index.binder.high]
        # The names that end a sum, as n does in "to n" and in "to n - 1".
        self.ends = {(offset_from(high) or (high.key,))[0] for high in highs}
        self._find_free()

    def _summed_places(self) -> set[tuple[str, int, int]]:
        return {
            place_of(occurrence, subscript)
            for occurrence in self.uses.occurrences
            for subscript in occurrence.subscripts
            if (found := offset_from(subscript.node)) and found[0] in occurrence.scope
        }

    def _find_free(self) -> None:
        sets = tuple(a for index in self.uses.indices.values() for a in index.binder.among)
        letters: dict[str, Atom] = {}
        for occurrence in self.uses.occurrences:
            for letter in self.free_in(occurrence, sets):
                if letter.key not in self.given and letter.key not in occurrence.scope:
                    letters.setdefault(letter.key, letter)
        for reduction, index in self.uses.indices.items():
            limits = (index.binder.low, index.binder.condition)
            for atom in (atom for limit in limits if limit for atom in limit.atoms):
                is_bound = atom.key in index.binder.keys or atom.key in self.uses.scopes[reduction]
                if atom.key in self._lowered and not is_bound and atom.key not in self.given:
                    letters.setdefault(atom.key, atom)
        order = [key for key in self.left if key in letters] + list(letters)
        self.free = {
            key: RunningIndex(Binder((letters[key],)), is_counter=self._counts(letters[key]))
            for key in dict.fromkeys(order)
        }
        if mentions(sets, set(self.free)):
            raise UnlistedSetError

    def free_in(self, occurrence: Occurrence, sets: Atoms) -> list[Atom]:
        if occurrence.is_term:
            return self._free_in_term(occurrence)
        bound = [s for s in occurrence.subscripts if mentions(s.atoms, set(occurrence.scope))]
        open_ = [s for s in occurrence.subscripts if s not in bound and _letter_of(s)]
        open_ = [s for s in open_ if not mentions(s.atoms, self.ends - set(self.left))]
        written = self.given.get(occurrence.node.key)
        if written is not None:
            is_family = any(place_of(occurrence, s) in self.summed for s in open_)
            is_family = is_family and not self._has_given_kin(occurrence)
            if not (bound or is_family) or key_of(occurrence.without(open_)) in self.given:
                return []
            open_ = [s for s in open_ if not (s.is_raised and s.atoms[1:])]  # not (k - 1)
            return _letters(open_[: max(written - len(bound), 0)])
        for kept in range(len(open_) + 1):
            axes = self.given.get(key_of(occurrence.without(bound + open_[kept:])))
            if axes is not None:
                return _letters(open_[kept:][::-1][: max(axes - len(bound), 0)][::-1])
        return [
            letter
            for subscript, letter in zip(open_, _letters(open_), strict=True)
            if not mentions(sets, {letter.key})
            if self._is_free_by_form(occurrence, subscript, letter, bool(bound))
        ]

    def _has_given_kin(self, occurrence: Occurrence) -> bool:
        """Where a sum's h_u has a value of its own, a given h_v is not one of them."""
        return any(
            other.node.key in self.given
            and other.atom.bare.key == occurrence.atom.bare.key
            and mentions(other.atom.sub, set(other.scope))
            for other in self.uses.occurrences
        )

    def _is_free_by_form(
        self, occurrence: Occurrence, subscript: Subscript, letter: Atom, beside_bound: bool
    ) -> bool:
        if isinstance(occurrence.node, Membership):
            return not subscript.is_raised
        if place_of(occurrence, subscript) in self.summed:
            is_usual = is_usually(letter, "index") and letter.key not in self.ends
            return mentions(self._left, {letter.key}) or is_usual
        is_layer = subscript.is_raised or is_usually(letter, "label", "time")
        return (
            (beside_bound or self._stands_whole(occurrence))
            and letter.key in self.left
            and self._ledger.is_index(letter)
            and not is_layer
        )

    def _stands_whole(self, entry: Occurrence) -> bool:
        """Whether the v of a v_i stands in the formula too, as the vector of those entries."""
        whole = entry.atom.bare
        kind = self._ledger.kind((whole,))
        is_beside = any(other.node.key == whole.key for other in self.uses.occurrences)
        is_vector = kind is not None and kind.kind == "vector" and kind.evidence != "font"
        return is_beside and is_vector and not (entry.atom.sup or self._ledger.sizes((entry.atom,)))

    def _counts(self, letter: Atom) -> bool:
        is_lowered = any(
            mentions(atom.sub, {letter.key}) for atom in self._ledger.atoms if atom.is_name
        )
        return is_lowered or is_usually(letter.key, "index", "time")

    def _free_in_term(self, occurrence: Occurrence) -> list[Atom]:
        """The i of f(x_i) is free where another term is f(x_j) inside a sum over j."""
        atoms = occurrence.node.atoms
        if self.given.get(occurrence.node.key) == 0:
            return []
        summed = {
            key_of(
                substitute(
                    other.node.atoms, {key: hole_for(index.binder.names[0], other.node.atoms)}
                )
            )
            for other in self.uses.occurrences
            if other.is_term
            for key, index in other.scope.items()
            if not index.is_sample and index.binder.names
        }
        letters = [
            atom for atom in every_atom(atoms) if atom.kind == "letter" and atom == atom.bare
        ]
        return [
            a for a in letters if key_of(substitute(atoms, {a.key: hole_for(a, atoms)})) in summed
        ]


def _letter_of(subscript: Subscript) -> Atom | None:
    found = offset_from(subscript.node)
    letters = [atom for atom in subscript.atoms if found and atom.key == found[0]]
    is_index = letters and letters[0].kind == "letter" and not letters[0].sub
    return (
        letters[0] if is_index and letters[0].text.isascii() and letters[0].text.islower() else None
    )


def _letters(subscripts: list[Subscript]) -> list[Atom]:
    return [letter for subscript in subscripts if (letter := _letter_of(subscript))]


def hole_for(letter: Atom, term: Atoms) -> Atoms:
    """f(x_i) and f(x_j) are one family, as f(a) and f(a′) are, but p(x) and p(y) are two."""
    is_lowered = any(mentions(atom.sub, {letter.key}) for atom in every_atom(term))
    return (Atom("sign", "□" if is_lowered or is_usually(letter, "index") else f"□{letter.text}"),)


def place_of(occurrence: Occurrence, subscript: Subscript) -> tuple[str, int, int]:
    subscripts = occurrence.subscripts
    return occurrence.atom.bare.key, len(subscripts), subscripts.index(subscript)
