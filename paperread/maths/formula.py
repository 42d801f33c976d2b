"""Reads a display in its context."""

import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace

from paperread.errors import UsageError
from paperread.maths.limits import CannotRunError
from paperread.maths.notation.context import Context
from paperread.maths.notation.ledger import Ledger, may_hold
from paperread.maths.notation.names import Spelling, atoms_of, scan
from paperread.maths.notation.typed import meant_by
from paperread.maths.syntax.parser import Parser
from paperread.maths.syntax.tree import (
    Node,
)
from paperread.maths.tex.atoms import Atom, Atoms, every_atom, key_of, latex_of, shown
from paperread.maths.tex.statements import Statement, split_statements
from paperread.model.corrections import Correction, Kind

_LEADING_NAME = re.compile(
    r"\s*(?:\\begin\{\w+\*?\})?[\s&{]*([A-Za-z]{2,})\}?\s*(?:[_(^@][^=]*)?&?\s*="
)
_WHOLE_NAME = re.compile(r"[\s{]*([A-Za-z]+)")
_SPOKEN_OF = re.compile(r"([A-Za-z]+)|([a-z]{3,}|[A-Z]{3,})\s*(?:\\in\b|=|_).*")
_DEFINES = re.compile(r"=|\\(?:coloneq|triangleq|equiv)")


@dataclass(frozen=True)
class ReadFormula:
    statements: tuple[Statement, ...]
    ledger: Ledger
    spelling: Spelling
    indices: frozenset[str] = frozenset()  # the letters in the scripts of the left side
    _others: dict[str, list[Statement]] = field(default_factory=dict)  # by their LaTeX
    _trees: dict[tuple[Atoms, frozenset[str]], Node] = field(default_factory=dict)

    def parse(self, atoms: Atoms) -> Node:
        return Parser(self.ledger, self.indices).parse(atoms)

    def parse_script(self, atoms: Atoms) -> Node:
        """An entry of a subscript, all of whose letters are indices."""
        return Parser(self.ledger, frozenset(atom.key for atom in every_atom(atoms))).parse(atoms)

    def sides(self, statement: Statement) -> list[Node]:
        """The trees of those that are not empty, for reading and not for changing."""
        formula = self.about(statement)
        for side in statement.sides:
            if side and (side, formula.indices) not in self._trees:
                self._trees[side, formula.indices] = formula.parse(side)
        return [self._trees[side, formula.indices] for side in statement.sides if side]

    def about(self, statement: Statement) -> "ReadFormula":
        """The same, knowing the indices of this statement's left side."""
        left = statement.sides[0] if statement.relations else ()
        return replace(self, indices=frozenset(indices_of(left)))

    def statements_on(self, name: Atom, formulas: tuple[str, ...]) -> Iterator[Statement]:
        """Those of the paper's other formulas that may define a name."""
        for latex in formulas:
            if _DEFINES.search(latex) and may_hold(latex, name.text):
                if latex not in self._others:
                    self._others[latex] = []
                    with suppress(CannotRunError):
                        self._others[latex] = split_statements(scan(latex, self.spelling))
                yield from self._others[latex]


def read_formula(
    latex: str,
    context: Context,
    given: Mapping[str, int] | None = None,
    kinds: Mapping[str, Kind] | None = None,
) -> ReadFormula:
    """`given` has the number of axes of each value, and `kinds` the reader's word for this run.

    Both are by names as a reader types them.
    """
    spelling = _spelling(latex, context, [*(given or ()), *(kinds or ())])
    atoms = scan(latex, spelling)
    keys = {key_of(meant_by(name, atoms, spelling, n > 0)): n for name, n in (given or {}).items()}
    statements = tuple(split_statements(atoms))
    for name, kind in (kinds or {}).items():
        meant = meant_by(name, atoms, spelling)
        # A definition that is put in may bring the name with it.
        rows = (atoms, *map(atoms_of, (*context.nearby, *context.defining)))
        known = (atom.bare.key for row in rows for atom in every_atom(row))
        if len(meant) != 1 or meant[0].bare.key not in known:
            raise UsageError(f"The equation has no {shown(meant)}. Write it as the equation does.")
        told = Correction(latex_of(meant), kind)
        context = replace(context, corrections=(*context.corrections, told))
    return ReadFormula(statements, Ledger(statements, context, keys), spelling)


def _spelling(latex: str, context: Context, typed: list[str]) -> Spelling:
    """A run of letters is one name if the reader or the paper has it so, or it is the left side."""
    runs = {run[1] for name in typed if (run := _WHOLE_NAME.match(name))}
    glossed = (atoms_of(gloss.latex) for gloss in context.glosses if gloss.meaning)
    runs |= {atoms[0].text for atoms in glossed if len(atoms) == 1}
    inlines = map(_SPOKEN_OF.fullmatch, (*context.nearby, *context.earlier))
    alone = {inline[1] or inline[2] for inline in inlines if inline}
    letters = {run for run in runs if len(run) == 1}
    words = (atoms_of(inline) for inline in context.nearby)
    runs |= {atoms[0].text for atoms in words if len(atoms) == 1 and atoms[0].kind == "word"}
    runs |= {run for run in alone | context.acronyms if not set(run) <= letters | alone}
    if (leading := _LEADING_NAME.match(latex)) and not set(leading[1]) <= letters:
        others = (latex[leading.end() :], *context.nearby)
        is_apart = any(may_hold(other, letter) for other in others for letter in leading[1])
        if len(leading[1]) > 2 or leading[1].isupper() or (context.nearby and not is_apart):
            runs.add(leading[1])
    return Spelling(frozenset(runs - letters), frozenset(letters))


def indices_of(left: Atoms) -> list[str]:
    """The letters in the scripts of a left side, in order."""
    scripts = (script for atom in every_atom(left) for script in (atom.sup, atom.sub))
    letters = (atom for script in scripts for atom in every_atom(script) if atom.kind == "letter")
    return list(dict.fromkeys(atom.key for atom in letters))
