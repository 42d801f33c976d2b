"""Splits a display into its statements: its rows, and clauses such as "where …"."""

import re
from dataclasses import dataclass

from paperread.maths.tex.atoms import ROW_BREAK, WIDE_SPACE, Atom, Atoms, rows_of, sign

EQUALITIES = "=≔≕≜≐≡≈≃←"
BOUNDS = "<>≤≥≪≫≲≳≻≺⪰⪯≠"
RELATIONS = EQUALITIES + BOUNDS + "∈∉⊂⊆⊃⊇∼∝≅→↦⇒⟹⇔⟺↔:⊥"
_OPERATORS = "+-±∓·×⊙⊗⊕∘∗/"
_GAPS = ROW_BREAK + WIDE_SPACE
_CONSTRAINT = re.compile(r"(?i)s\.? ?t\b|subject to")


@dataclass(frozen=True)
class Statement:
    lead: str  # the words before it: "where", "for all", or none
    sides: tuple[Atoms, ...]
    relations: tuple[str, ...]  # between each side and the next

    @property
    def atoms(self) -> Atoms:
        later = zip(self.relations, self.sides[1:], strict=True)
        return (*self.sides[0], *(a for relation, side in later for a in (sign(relation), *side)))

    @property
    def is_equality(self) -> bool:
        return bool(self.relations) and self.relations[0] in EQUALITIES

    @property
    def is_constraint(self) -> bool:
        return bool(_CONSTRAINT.match(self.lead))


@dataclass
class _Clause:
    lead: str
    gap: list[Atom]  # what parted it from the one before
    atoms: list[Atom]

    @property
    def has_relation(self) -> bool:
        return any(atom.is_sign(RELATIONS) for atom in self.atoms)


def split_statements(atoms: Atoms) -> list[Statement]:
    merged: list[_Clause] = []
    if atoms and atoms[0].is_sign("⇒⟹"):  # "Hence", after the display before it
        atoms = atoms[1:]
    for clause in _clauses(_unwrapped(atoms)):
        if merged and _continues(merged[-1], clause):
            commas = [atom for atom in clause.gap if atom.is_sign(",;")]
            merged[-1].atoms += [*commas, *clause.atoms]
        else:
            merged.append(clause)
    return [statement_of(tuple(clause.atoms), clause.lead) for clause in merged]


def statement_of(atoms: Atoms, lead: str = "") -> Statement:
    sides: list[list[Atom]] = [[]]
    relations: list[str] = []
    for atom in atoms:
        if not atom.is_sign(RELATIONS) or atom.sub or atom.sup:
            sides[-1].append(atom)
        elif sides[-1] or not relations:  # A sign may be repeated where a line is broken.
            relations.append(atom.text)
            sides.append([])
    if relations == ["≕"]:
        sides.reverse()
    return Statement(lead, tuple(map(tuple, sides)), tuple(relations))


def _unwrapped(atoms: Atoms) -> Atoms:
    """A brace around several equations only gathers them, and so does a bracket around one."""
    if (
        len(atoms) == 1
        and atoms[0].is_fence("[]")
        and any(a.is_sign("=∼") for a in atoms[0].inside)
    ):
        return atoms[0].inside
    if not atoms or (atoms[0].kind, atoms[0].text) != ("table", "cases") or len(atoms) > 2:
        return atoms
    rows = ((*(a for cell in row for a in cell), sign(ROW_BREAK)) for row in rows_of(atoms[0]))
    return tuple(atom for row in rows for atom in row)


def _clauses(atoms: Atoms) -> list[_Clause]:
    clauses = [_Clause("", [], [])]
    for atom in atoms:
        is_lead = atom.kind == "prose" or atom.is_sign("∀")
        if not is_lead and not atom.is_sign(_GAPS + ",;."):
            clauses[-1].atoms.append(atom)
            continue
        if clauses[-1].atoms:
            clauses.append(_Clause("", [], []))
        if is_lead:
            words = "for all" if atom.kind == "sign" else atom.text
            clauses[-1].lead = f"{clauses[-1].lead} {words}".strip()
        else:
            clauses[-1].gap.append(atom)
    return [c for c in clauses if (c.atoms or c.lead) and not (clauses[1:] and _is_tag(c.atoms))]


def _is_tag(atoms: list[Atom]) -> bool:
    """A name or a remark in brackets that stands apart, as in "(GELU)  x Φ(x)"."""
    is_bracket = len(atoms) == 1 and atoms[0].is_fence("()") and atoms[0] == atoms[0].bare
    inside = atoms[0].inside if is_bracket else ()
    is_remark = any(atom.kind in ("word", "prose") and " " in atom.text for atom in inside)
    is_remark = is_remark and not any(atom.is_sign(RELATIONS) for atom in inside)
    return is_remark or [atom.kind for atom in inside] == ["word"]


def _continues(last: _Clause, clause: _Clause) -> bool:
    if clause.lead or not last.atoms:
        return False
    is_punctuated = any(atom.is_sign(",;.") for atom in clause.gap)
    is_set_apart = any(atom.is_sign(_GAPS) for atom in clause.gap)
    if last.atoms[-1].is_sign(RELATIONS + _OPERATORS) or clause.atoms[0].is_sign(RELATIONS):
        return True
    if is_punctuated and is_set_apart:
        return False
    if clause.atoms[0].is_sign(_OPERATORS.replace("-", "")) and not is_punctuated:
        return True
    return not (last.has_relation and clause.has_relation)
