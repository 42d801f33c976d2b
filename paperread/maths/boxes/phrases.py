"""The small forms of maths that a box's keywords take: lists, names and ranges."""

import re

from paperread.maths.tex.atoms import WIDE_SPACE, Atom, Atoms, every_atom, key_of, split_at
from paperread.maths.tex.statements import RELATIONS

ONE = (Atom("number", "1"),)


def is_number(atoms: Atoms) -> bool:
    return bool(atoms) and not any(atom.is_name for atom in every_atom(atoms))


def is_search(atoms: Atoms) -> bool:
    return bool(atoms) and atoms[0].text.startswith("arg")


def long_names(formulas: list[str]) -> set[str]:
    """The runs of letters that are assigned to, such as low."""
    runs = (
        re.match(r"\s*([A-Za-z]{2,})\s*(?:_\S+\s*)?(?:=|:=|\\gets|\\leftarrow)", f)
        for f in formulas
    )
    return {run[1] for run in runs if run}


def trimmed(atoms: Atoms) -> Atoms:
    while atoms and atoms[-1].is_sign(",;." + WIDE_SPACE):
        atoms = atoms[:-1]
    return atoms


def listed(atoms: Atoms) -> list[Atoms]:
    """The a and b of "a, b" or of "(a, b)"."""
    is_tuple = len(atoms) == 1 and atoms[0].is_fence("()", "⟨⟩") and atoms[0] == atoms[0].bare
    return split_at(atoms[0].inside if is_tuple else atoms, ",")


def relations_in(atoms: Atoms) -> list[Atoms]:
    """The two of "a ← 1, b ∼ p". The commas of "a, b ← 1, 2" part nothing."""
    parts = [part for part in split_at(atoms, ",;" + WIDE_SPACE) if part]
    return parts if sum(len(split_at(part, RELATIONS)) > 1 for part in parts) > 1 else [atoms]


def is_drawn(atoms: Atoms) -> bool:
    return next((atom.text for atom in atoms if atom.is_sign(RELATIONS)), "") == "∼"


def names_listed(atoms: Atoms) -> list[Atom]:
    """The names that a formula starts by listing, as in (x, y) ∈ D or {x_i}."""
    names = []
    for item in listed(split_at(atoms, RELATIONS)[0]):
        if len(item) == 1 and item[0].is_fence("()", "{}"):
            names += names_listed(item[0].inside)
        elif len(item) == 1 and item[0].is_name:
            names.append(item[0])
    return names


def limits(among: Atoms, is_down: bool) -> tuple[Atoms, Atoms, int] | None:
    """The first value, the last and the step of "1, …, n", of "1, n" or of [n]."""
    if len(among) == 1 and among[0].is_fence("[]") and len(split_at(among[0].inside, ",:…")) == 1:
        return ONE, among[0].inside, 1
    first, *others = split_at(among, ",")
    if len(others) == 1 and is_number(first) and others[0] and others[0][0].is_name:
        return first, others[0], 1
    among = among[0].inside if len(among) == 1 and among[0].is_fence("{}", "[]") else among
    halves = [[item for item in split_at(half, ",") if item] for half in split_at(among, "…⋯:")]
    if len(halves) != 2 or not halves[0] or halves[1][1:]:
        return None
    keys, last = [key_of(item) for item in halves[0]], (*halves[1], ())[0]
    is_down = is_down or (key_of(last) in ("0", "1") and keys[0] not in ("0", "1"))
    step = -1 if is_down else 1
    following = (
        str(int(keys[0]) + step * n) if keys[0].isdigit() else f"{keys[0]}{step * n:+}"
        for n in range(1, len(keys))
    )
    return (halves[0][0], last, step) if list(following) == keys[1:] else None
