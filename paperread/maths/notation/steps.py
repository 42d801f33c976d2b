"""Whether one name is another at an earlier step, as h_{t-1} is h_t."""

import re
from dataclasses import replace
from typing import NamedTuple

from paperread.maths.notation.conventions import is_usually
from paperread.maths.tex.atoms import Atom, Atoms, key_of, sign, split_at

_STEP = re.compile(r"(\w)([+-]\d)?")
_AGES = {"new": 1, "old": 0}


class Dated(NamedTuple):
    name: str  # the key of the name, without its step
    letter: str  # that counts the steps, or "" where "new" and "old" tell them apart
    offset: int


def dates_of(name: Atoms) -> list[Dated]:
    """Each way to take a step out of x_{t+1}, x^{(k)}, x(t − 1) or x_new."""
    head, found = name[0], []
    is_called = len(name) == 2 and name[1].is_fence("()", "[]")
    for place, script in enumerate((head.sub, head.sup, name[1:] if is_called else ())):
        inside = script[0].inside if len(script) == 1 and script[0].parts else script
        entries = split_at(inside, ",")
        for number, entry in enumerate(entries):
            if not (step := _step_in(entry)):
                continue
            kept = (*entries[:number], (sign("□"),), *entries[number + 1 :])
            blanked: Atoms = tuple(atom for each in kept for atom in each)
            rest: tuple[Atom, ...] = (replace(head, sub=blanked), *name[1:])
            if place:
                rest = (replace(head, sup=blanked), *name[1:]) if place == 1 else (head, *blanked)
            found.append(Dated(key_of(rest), *step))
    return found


def lag_of(earlier: Atoms, later: Atoms) -> tuple[str, int] | None:
    """The letter of the step, and by how many steps one name is behind the other."""
    pairs = ((one, other) for one in dates_of(earlier) for other in dates_of(later))
    same = ((one, other) for one, other in pairs if one[:2] == other[:2] and one != other)
    return next(((one.letter, other.offset - one.offset) for one, other in same), None)


def _step_in(entry: Atoms) -> tuple[str, int] | None:
    if (key := key_of(entry)) in _AGES:
        return "", _AGES[key]
    step = _STEP.fullmatch(key)
    is_step = step and is_usually(step[1], "index", "time", "label")
    return (step[1], int(step[2] or 0)) if step and is_step else None
