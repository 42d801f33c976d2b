"""Finds the general member of a sum, a product or a list that is written with dots."""

import re
from dataclasses import replace

from paperread.maths.limits import CannotRunError
from paperread.maths.notation.conventions import index_letters
from paperread.maths.syntax.binders import DOTS
from paperread.maths.tex.atoms import Atom, Atoms, every_atom, key_of, mentions, substitute

_UNCLEAR_DOTS = "It is not clear what its dots leave out."
_WHOLE_SUM = re.compile(r"(\d{1,6})([+-]\d{1,6})")


def dotted(items: list[Atoms], taken: Atoms) -> tuple[Atoms, Atom, Atoms, Atoms]:
    """Read x_1, …, x_n as its general member, the index, and the index's first and last value."""
    items = [item for item in items if item and not item[0].is_sign(DOTS)]
    used = {atom.text for atom in every_atom(taken)}
    spare = [letter for letter in index_letters() if letter not in used]
    index = Atom("letter", spare[0]) if spare else Atom("word", "index")
    if len(items) > 1 and (found := _from_last(items, index)):
        return found
    ends: set[tuple[Atoms, Atoms]] = set()
    pattern = _generalised(items[0], items[-1], index, ends) if len(items) > 1 else ()
    if len({(key_of(low), key_of(high)) for low, high in ends}) == 1:
        low, high = ends.pop()
        if len(low) == 1 and low[0].text.isdigit() and _counts_up(items, pattern, index, low[0]):
            return pattern, index, low, high
    raise CannotRunError(_UNCLEAR_DOTS)


def _from_last(items: list[Atoms], index: Atom) -> tuple[Atoms, Atom, Atoms, Atoms] | None:
    """The last member may show the pattern, as a_n x^n does after a_0 + a_1 x."""
    for end in every_atom(items[-1]):
        if end.kind != "letter" or end != end.bare or mentions(items[0], {end.key}):
            continue
        pattern = substitute(items[-1], {end.key: (index,)})
        for low in (Atom("number", "1"), Atom("number", "0")):
            if _counts_up(items, pattern, index, low):
                return pattern, index, (low,), (end,)
    return None


def _tidied(atoms: Atoms) -> Atoms:
    """As a member is written out: x^{2-1} is x, and a factor x^0 is left out."""
    if whole := _WHOLE_SUM.fullmatch(key_of(atoms)):
        return (Atom("number", str(int(whole[1]) + int(whole[2]))),)
    kept = []
    for atom in atoms:
        sup = _tidied(atom.sup)
        if key_of(sup) != "0":
            parts, sup = tuple(map(_tidied, atom.parts)), () if key_of(sup) == "1" else sup
            kept.append(replace(atom, parts=parts, sub=_tidied(atom.sub), sup=sup))
    return tuple(kept) or ((Atom("number", "1"),) if atoms else ())


def _counts_up(items: list[Atoms], pattern: Atoms, index: Atom, first: Atom) -> bool:
    return all(
        key_of(_tidied(item))
        == key_of(_tidied(substitute(pattern, {index.key: (Atom("number", str(number)),)})))
        for number, item in enumerate(items[:-1], int(first.text))
    )


def _generalised(first: Atoms, last: Atoms, index: Atom, ends: set[tuple[Atoms, Atoms]]) -> Atoms:
    if key_of(first) == key_of(last):
        return first
    if len(first) == 1 and first[0].kind == "number" and first[0] == first[0].bare:
        ends.add((first, last))
        return (index,)
    if len(first) != len(last):
        raise CannotRunError(_UNCLEAR_DOTS)
    pattern: list[Atom] = []
    for one, other in zip(first, last, strict=True):
        if one.text != other.text or len(one.parts) != len(other.parts):
            if one.kind != "number":
                raise CannotRunError(_UNCLEAR_DOTS)
            pattern += _generalised((one,), (other,), index, ends)
            continue
        pairs = zip(one.parts, other.parts, strict=True)
        parts = tuple(_generalised(a, b, index, ends) for a, b in pairs)
        sub = _generalised(one.sub, other.sub, index, ends)
        pattern.append(
            replace(one, parts=parts, sub=sub, sup=_generalised(one.sup, other.sup, index, ends))
        )
    return tuple(pattern)
