"""Rewrites the habits of some fields, such as X′ for Xᵀ and x[n − k], in the usual signs."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from itertools import pairwise

from paperread.maths.syntax.vocabulary import reduction_named
from paperread.maths.tex.atoms import Atom, Atoms, every_atom, key_of, mentions, sign, split_at

_TRANSPOSED = (Atom("sign", "⊤"),)


def in_usual_signs(atoms: Atoms, given: Mapping[str, int]) -> Atoms:
    """`given` holds the keys of the names that have values, each with its number of axes."""
    signals = _signals(atoms, given)
    transposes = _has_primed_transposes(atoms, given)

    def rewrite(row: Atoms) -> Atoms:
        row = _subscripted(_marks_moved(row, given), signals)
        row = tuple(_as_choice(atom, given) for atom in row)
        return tuple(_transposed(atom, given) for atom in row) if transposes else row

    return _in_each_row(atoms, rewrite)


def _in_each_row(atoms: Atoms, rewrite: Callable[[Atoms], Atoms]) -> Atoms:
    return tuple(
        replace(
            atom,
            parts=tuple(_in_each_row(part, rewrite) for part in atom.parts),
            sup=_in_each_row(atom.sup, rewrite),
        )
        for atom in rewrite(atoms)
    )


def _rows(atoms: Atoms) -> list[Atoms]:
    return [atoms, *(row for atom in every_atom(atoms) for row in (*atom.parts, atom.sup) if row)]


def _has_primed_transposes(atoms: Atoms, given: Mapping[str, int]) -> bool:
    """Whether a primed array is a factor, as in X′X, x′Ax or (y − Xb)′(y − Xb)."""
    for row in _rows(atoms):
        for position, atom in enumerate(row):
            if not _may_be_transposed(atom, given):
                continue
            plain = _unmarked(atom)
            run = split_at(row[position + 1 :], "+-=,·/∣")[0]
            if any(other.key == plain.key for other in run):
                return True
            is_sure = key_of(atom.sup) != "*"  # A lone x* is more often a best x.
            is_array = is_sure and any(given.get(a.key) for a in every_atom((plain,)))
            is_factor = run or (position and row[position - 1].kind != "sign")
            if is_array and is_factor:
                return True
    return False


def _may_be_transposed(atom: Atom, given: Mapping[str, int]) -> bool:
    axes = given.get(_unmarked(atom).key)
    if atom.key in given or axes == 0:
        return False
    if key_of(atom.sup) in ("*", "H"):
        return bool(axes) and not atom.primes
    is_name = atom.kind == "letter" and atom.text not in "fgσ"
    is_operand = is_name or atom.is_fence("()") or (atom.kind == "number" and bool(atom.font))
    return atom.primes == 1 and not atom.sup and atom.bare.key not in given and is_operand


def _unmarked(atom: Atom) -> Atom:
    return replace(atom, primes=0, sup=())


def _transposed(atom: Atom, given: Mapping[str, int]) -> Atom:
    return replace(atom, primes=0, sup=_TRANSPOSED) if _may_be_transposed(atom, given) else atom


def _marks_moved(row: Atoms, given: Mapping[str, int]) -> Atoms:
    """xᵀ(t) is x(t)ᵀ."""
    result = list(row)
    for position, (name, fence) in enumerate(pairwise(row)):
        if not (name.is_name and name.sup and fence.is_fence("()")) or fence.sup:
            continue
        mark, plain = key_of(name.sup), replace(name, sup=())
        is_array = given.get(plain.key + fence.key) and name.key + fence.key not in given
        is_in_time = key_of(fence.inside) in ("t", "k", "n") and not given.get(fence.inside[0].key)
        if (is_array and mark in ("T", "⊤", "H", "-1")) or (is_in_time and mark in ("T", "⊤")):
            sup = name.sup if mark == "-1" else _TRANSPOSED
            result[position : position + 2] = plain, replace(fence, sup=sup)
    return tuple(result)


def _as_choice(atom: Atom, given: Mapping[str, int]) -> Atom:
    """C with n below and k above is n choose k, where n has a value and C has none."""
    names = (atom, atom.bare, replace(atom, sup=()))
    is_choice = atom.text == "C" and atom.sup and given.get(key_of(atom.sub)) == 0
    if is_choice and not any(name.key in given for name in names):
        return Atom("command", "binom", (atom.sub, atom.sup))
    return atom


def is_place(fence: Atom) -> bool:
    """Whether a bracket holds only a position, such as n − k or i + m, j + n."""
    return all(
        place
        and place[0].kind == "letter"
        and all(a.text in "ijklmnptuvxy+-" or a.text.isdigit() for a in place)
        and all(a == a.bare and not a.font and not a.parts for a in place)
        for place in split_at(fence.inside, ",")
    )


def _is_plain_square(fence: Atom) -> bool:
    """Square brackets may hold a longer place, such as (n − m) mod N."""
    return fence.text == "[]" and not any(atom.sub for atom in every_atom(fence.inside))


def _signals(atoms: Atoms, given: Mapping[str, int]) -> set[str]:
    """The given arrays that a sum reads at a place in brackets."""
    under = (atom.sub for atom in every_atom(atoms) if reduction_named(atom))
    bound = {atom.key for sub in under for atom in split_at(sub, "=∈")[0] if atom.is_name}
    return {
        name.key
        for row in _rows(atoms)
        for name, fence in pairwise(row)
        if given.get(name.key) and fence.is_fence("[]", "()")
        if is_place(fence) or _is_plain_square(fence)
        if mentions(fence.inside, bound)
        and not any(given.get(a.key) for a in every_atom(fence.inside))
        if len(fence.inside) > 1 and name.key + fence.bare.key not in given
    }


def _subscripted(row: Atoms, signals: set[str]) -> Atoms:
    result: list[Atom] = []
    for atom in row:
        if result and result[-1].key in signals and atom.is_fence("[]", "()") and not atom.sub:
            label = (*result[-1].sub, sign(",")) if result[-1].sub else ()
            result[-1] = replace(result[-1], sub=(*label, *atom.inside), sup=atom.sup)
        else:
            result.append(atom)
    return tuple(result)
