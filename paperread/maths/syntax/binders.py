"""Reads what stands under a sum or an expectation."""

import math
from dataclasses import replace
from itertools import takewhile
from typing import TYPE_CHECKING

from paperread.maths.limits import OPTIMISATION, CannotRunError
from paperread.maths.notation.conventions import is_usually
from paperread.maths.notation.names import reduction_named
from paperread.maths.syntax.tree import Binder, Node, Number, Variable, WholeTerm
from paperread.maths.tex.atoms import Atom, Atoms, key_of, mentions, shown, sign, split_at
from paperread.maths.tex.statements import RELATIONS, Statement, statement_of

if TYPE_CHECKING:
    from paperread.maths.syntax.parser import Parser

DOTS = "…⋯"
_MOST_LISTED = 8  # members of a set that is written out
ENDLESS = "∞"
_EXTREMES = ("min", "max", "argmin", "argmax")
_ONE = (Atom("number", "1"),)


def binders_of(parser: "Parser", operator: Atom, is_sample: bool = False) -> list[Binder]:
    """One binder for each index, outermost first."""
    parse = parser.parse
    if not operator.sub:
        return [Binder(high=parse(operator.sup) if operator.sup else None)]
    if is_sample or reduction_named(operator) == "mean":
        return [_sample(operator.sub)]
    if reduction_named(operator) in _EXTREMES and (interval := _interval(parser, operator.sub)):
        return [interval]
    binders: list[Binder] = []
    waiting: list[Atom] = []
    for statement in map(statement_of, _pieces(operator.sub)):
        if not statement.relations:
            waiting += _names(statement.sides[0])
        elif _is_condition(statement, [*binders, Binder(tuple(waiting))]):
            binders += [Binder((name,)) for name in waiting]
            binders, waiting = _restricted(parser, binders, statement), []
        else:
            binders += _ranges(parser, waiting, statement)
            waiting = []
    binders += [Binder((name,)) for name in waiting]
    high = operator.sup
    if any(atom.is_sign("=") for atom in high):
        high = split_at(high, "=")[-1]
    if high:
        binders = [b if b.high else replace(b, high=parse(high)) for b in binders]
    is_downwards = key_of(high) in ("0", "1") and reduction_named(operator) == "sum"
    if is_downwards and len(binders) == 1 and isinstance(binders[0].low, Variable):  # T down to 0
        return [replace(binders[0], low=binders[0].high, high=binders[0].low)]
    return binders or [Binder()]


def listed_members(operator: Atom) -> tuple[Atom, list[Atoms]] | None:
    """The m and its values, under a sum over m ∈ {a, b} or x ∈ {−1, 1}."""
    sub = operator.sub
    if len(sub) != 3 or not (sub[0].is_name and sub[1].is_sign("∈") and sub[2].is_fence("{}")):
        return None
    is_open = any(atom.is_sign(DOTS + RELATIONS + "∣") for atom in sub[2].inside)
    members = split_at(sub[2].inside, ",")
    is_listed = 1 < len(members) <= _MOST_LISTED and all(members) and sub[2] == sub[2].bare
    return (sub[0], members) if is_listed and not is_open else None


def end_of_range(parser: "Parser", atoms: Atoms) -> Node:
    """A limit of an integral or a search, which may be ±∞."""
    if key_of(atoms).lstrip("+-") == ENDLESS:
        return Number(atoms, (), -math.inf if atoms[0].is_sign("-") else math.inf)
    return parser.parse(atoms)


def _interval(parser: "Parser", sub: Atoms) -> Binder | None:
    """x > 0, x ∈ [a, b] or a ≤ x ≤ b, where x counts nothing."""
    statement = statement_of(sub)
    sides, relations = statement.sides, "".join(statement.relations)
    ends: list[Atoms] = []
    if relations in (">", "≥"):
        ends = [sides[1], (sign(ENDLESS),)]
    elif relations == "∈" and len(sides[1]) == 1 and sides[1][0].is_fence("[]", "()", "(]", "[)"):
        ends = split_at(sides[1][0].inside, ",") if not sides[1][0].sup else []
    elif len(relations) == 2 and set(relations) <= set("<≤"):
        ends, sides = [sides[0], sides[2]], sides[1:]
    if len(ends) != 2 or len(sides[0]) != 1 or not (name := sides[0][0]).is_name:
        return None
    names = (atom for atom in parser.ledger.atoms if atom.is_name and not reduction_named(atom))
    is_lowered = any(mentions(atom.sub, {name.key}) for atom in names)
    if is_lowered or is_usually(name.key, "index", "time", "class") or key_of(ends[0]) == "1":
        return None
    low, high = (end_of_range(parser, end) for end in ends)
    return Binder((name,), low, high, is_interval=True)


def _is_condition(statement: Statement, earlier: list[Binder]) -> bool:
    """As j ≠ i is, and m_i = 1 once i is bound."""
    bound = {key for binder in earlier for key in binder.keys}
    is_about_bound = statement.relations[0] == "=" and mentions(statement.sides[0], bound)
    return len(statement.relations) == 1 and (statement.relations[0] in "≠<>≤≥" or is_about_bound)


def _pieces(sub: Atoms) -> list[Atoms]:
    pieces = split_at(tuple(atom for atom in sub if not atom.is_sign("∀")), ",;:")
    dotted = [n for n, piece in enumerate(pieces) if piece and piece[0].is_sign(DOTS)]
    if dotted and dotted[0] > 0:  # i = 1, …, n
        return [(*pieces[0], sign("…"), *pieces[-1])]
    if len(pieces) == 2 and key_of(pieces[0]).endswith("=1") and key_of(pieces[1]) == "2":
        return [(*pieces[0], sign("…"), *pieces[1])]
    return [piece for piece in pieces if piece]


def _names(atoms: Atoms) -> list[Atom]:
    if len(atoms) == 1 and atoms[0].is_fence("()", "⟨⟩", "{}") and atoms[0].inside[1:]:
        atoms = atoms[0].inside
    names = [atom for atom in atoms if not atom.is_sign(",")]
    if any(name.is_fence("‖‖") for name in names):  # a search within ‖ϵ‖ ≤ ρ
        raise CannotRunError(OPTIMISATION)
    if not all(name.is_name for name in names):
        raise CannotRunError(f"It is not clear what values “{shown(atoms)}” runs over.")
    return names


def _members(names: list[Atom]) -> tuple[Atom, ...]:
    """To run over (x_i, y_i) is to run over i."""
    subs = {name.sub for name in names}
    if len(subs) == 1 and len(sub := subs.pop()) == 1 and sub[0].kind == "letter":
        return (sub[0],)
    return tuple(names)


def _ranges(parser: "Parser", waiting: list[Atom], statement: Statement) -> list[Binder]:
    parse, sides, relations = parser.parse, statement.sides, "".join(statement.relations)
    if relations in ("≤≤", "≤<≤"):  # 1 ≤ i ≤ n, and 1 ≤ i < j ≤ n
        low, high = parse(sides[0]), parse(sides[-1])
        names = [name for side in sides[1:-1] for name in _names(side)]
        binders = [Binder((name,), low, high) for name in names]
        if "<" in relations:
            binders[-1] = replace(binders[-1], condition=parse((*sides[1], sign("<"), *sides[2])))
        return binders
    is_edge = relations == "∼" and all(parser.ledger.is_index(side[0]) for side in sides if side)
    if is_edge or relations not in ("=", "∈", "∼"):
        raise CannotRunError(f"It is not clear what values “{shown(statement.atoms)}” runs over.")
    names, right = [*waiting, *_names(sides[0])], sides[1]
    if ends := _ends(right):
        return [Binder((name,), parse(ends[0]), parse(ends[1])) for name in names]
    if relations == "=":
        return [Binder((name,), parse(right)) for name in names]
    if len(right) == 1 and right[0].is_fence("{}", "[]"):
        raise CannotRunError(f"It runs over the set {shown(right)}, which cannot be counted off.")
    if waiting:
        return [Binder((name,), among=right) for name in names]
    return [Binder(_members(names), among=right)]


def _ends(atoms: Atoms) -> tuple[Atoms, Atoms] | None:
    """The first and last of 1…n, {1, …, n} or [n]."""
    if len(atoms) == 1 and atoms[0].is_fence("{}", "[]") and atoms[0] == atoms[0].bare:
        inside = atoms[0].inside
        if atoms[0].text == "[]" and not any(atom.is_sign(",:" + DOTS) for atom in inside):
            return _ONE, inside
        if (
            atoms[0].text == "[]"
            and len(ends := split_at(inside, ",")) == 2
            and ends[1]
            and ends[1][0].is_name
        ):
            return ends[0], ends[1]
        atoms = inside
    if not any(atom.is_sign(DOTS + ":") for atom in atoms):
        return None
    items = [item for item in split_at(atoms, ",:" + DOTS) if item]
    return (items[0], items[-1]) if len(items) > 1 else None


def _restricted(parser: "Parser", binders: list[Binder], statement: Statement) -> list[Binder]:
    """Read j ≠ i or k ≥ 0, which names its index unless an earlier piece did."""
    left, right = statement.sides
    lowered = {atom.key for binder in binders for name in binder.names for atom in name.sub}
    if mentions(left, lowered) and not any(atom.sub for atom in left):  # x_i, x_j ∈ S, i < j
        raise CannotRunError(f"The condition “{shown(statement.atoms)}” is too much to follow.")
    if not mentions((*left, *right), {key for binder in binders for key in binder.keys}):
        if key_of(left) in parser.settled and key_of(right) not in parser.settled:
            left, right = right, left
        binders = [*binders, *(Binder((name,)) for name in _members(_names(left)))]
        is_plain = not any(atom.sub for atom in left)  # i < j, and not b_j < c
        if is_plain and len(right) == 1 and _is_summed_too(parser, right[0], statement):
            binders.append(Binder(right))
        if statement.relations[0] in "≥>" and isinstance(low := parser.parse(right), Number):
            low = replace(low, value=low.value + (statement.relations[0] == ">"))
            return [*binders[:-1], replace(binders[-1], low=low, high=WholeTerm((sign(ENDLESS),)))]
    if not binders or binders[-1].condition:
        raise CannotRunError(f"The condition “{shown(statement.atoms)}” is too much to follow.")
    return [*binders[:-1], replace(binders[-1], condition=parser.parse(statement.atoms))]


def _is_summed_too(parser: "Parser", letter: Atom, condition: Statement) -> bool:
    """Under a sum, i < j runs over both, unless j has a place before the sum."""
    ledger = parser.ledger
    before = takewhile(
        lambda atom: (
            not mentions(atom.sub, {key_of(condition.sides[0])}) or not reduction_named(atom)
        ),
        ledger.atoms,
    )
    is_placed = letter.key in parser.settled or any(atom.key == letter.key for atom in before)
    if is_placed or not ledger.is_index(letter):
        return False
    if any(each.relations and not each.sides[0] for each in ledger.statements):
        raise CannotRunError(f"Without its left side, it does not say if {letter.text} is summed.")
    ledger.guess(
        letter, f"The sum over {shown(condition.atoms)} is taken to run over both letters."
    )
    return True


def _sample(sub: Atoms) -> Binder:
    """All that an expectation draws makes one batch: x ∼ p, (x, y) ∈ D, t, or q(z|x)."""
    names: list[Atom] = []
    for piece in split_at(sub, ",;"):
        drawn = split_at(piece, "∼∈")[0]
        if drawn and drawn[-1].is_fence("()", "[]", "{}", "⟨⟩"):
            drawn = split_at(drawn[-1].inside, "∣")[0]
        elif drawn == piece and drawn and is_usually(drawn[0], "distribution"):
            continue
        names += [atom for atom in drawn if atom.is_name]
    return Binder(tuple(names), among=sub)
