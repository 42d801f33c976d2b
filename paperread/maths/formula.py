"""Reads a display in its context, and picks the side of it that has a value."""

import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import pairwise

from paperread.errors import UsageError
from paperread.maths.limits import CannotRunError
from paperread.maths.notation.context import Context
from paperread.maths.notation.conventions import is_usually
from paperread.maths.notation.ledger import Ledger, may_hold
from paperread.maths.notation.names import Spelling, atoms_of, scan
from paperread.maths.notation.refusals import refuse_tensors
from paperread.maths.notation.typed import meant_by
from paperread.maths.notation.usage import holds_arguments
from paperread.maths.syntax.parser import Parser
from paperread.maths.syntax.tree import (
    Call,
    Node,
    Reduction,
    Unreadable,
    Variable,
    WholeTerm,
    is_operation,
    unwrapped,
)
from paperread.maths.tex.atoms import Atom, Atoms, every_atom, key_of, latex_of, shown
from paperread.maths.tex.statements import BOUNDS, EQUALITIES, Statement, split_statements
from paperread.model.corrections import Correction, Kind

_LEADING_NAME = re.compile(
    r"\s*(?:\\begin\{\w+\*?\})?[\s&{]*([A-Za-z]{2,})\}?\s*(?:[_(^@][^=]*)?&?\s*="
)
_WHOLE_NAME = re.compile(r"[\s{]*([A-Za-z]+)")
_SPOKEN_OF = re.compile(r"([A-Za-z]+)|([a-z]{3,}|[A-Z]{3,})\s*(?:\\in\b|=|_).*")
_SEEKS = re.compile(r"(?i)(mini|maxi)mi[sz]e|find$|solve$")
_DEFINES = re.compile(r"=|\\(?:coloneq|triangleq|equiv)")
_NOT_AN_EQUALITY = {
    BOUNDS: "It is a bound: it says which side is larger, and gives neither a value.",
    "∈∉⊂⊆⊃⊇": "It says what belongs to a set, and gives no value.",
    "∼": "It says how something is drawn at random, and gives no single value.",
    "∝": "It gives a value only up to a constant factor.",
    "≅": "It says that two structures match, and is not about numbers.",
    ":→↦↔": "It says what maps or leads to what, and gives no value.",
    "⊥": "It says that things are independent or at right angles, and gives no value.",
}
OPTIMISATION = "It is an optimisation problem: its answer takes a search, and not a calculation."
# A left side may hold its name in these, as in -D, log p and ‖x‖.
_SOLVED_FOR = ("negate", "power", "log", "ln", "logit", "cos", "entry")
_MEASURED_BY = ("factorial", "norm", "frobenius_norm", "largest_norm", "bars", "softmax", "det")


@dataclass(frozen=True)
class ReadFormula:
    statements: tuple[Statement, ...]
    ledger: Ledger
    spelling: Spelling
    indices: frozenset[str] = frozenset()  # the letters in the scripts of the left side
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
                with suppress(CannotRunError):
                    yield from split_statements(scan(latex, self.spelling))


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
        if len(meant) != 1 or all(atom.bare.key != meant[0].bare.key for atom in every_atom(atoms)):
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


def right_sides(formula: ReadFormula, statement: Statement) -> list[Atoms]:
    """The sides that could give a statement's value, or else why there is none."""
    is_sought = not statement.relations and any("such that" in s.lead for s in formula.statements)
    is_sought = is_sought or any(_SEEKS.match(atom.text) for atom in statement.atoms)
    if is_sought or any(other.is_constraint for other in formula.statements):
        raise CannotRunError(OPTIMISATION)
    is_quantifier = statement.lead.startswith("for all") and not statement.relations
    if is_quantifier or any(relation in "⇒⟹⇔⟺" for relation in statement.relations):
        raise CannotRunError("It is a statement of logic, and not a calculation.")
    refuse_tensors(formula.ledger, statement)
    if not statement.relations:
        return [statement.sides[0]]
    subject = formula.ledger.kind(statement.sides[0]) if len(statement.sides[0]) == 1 else None
    if subject and subject.kind == "operator":
        raise CannotRunError("It defines an operator, which acts on something and has no value.")
    if all(_has_differential(side, formula.ledger) for side in statement.sides):
        raise CannotRunError("It relates differentials, such as dt, which are not numbers.")
    is_search = any(atom.text.startswith("arg") for atom in statement.atoms)
    if is_search and not (statement.is_equality and names_its_result(formula, statement)):
        raise CannotRunError(OPTIMISATION)
    if not statement.is_equality:
        first = statement.relations[0]
        raise CannotRunError(next(why for signs, why in _NOT_AN_EQUALITY.items() if first in signs))
    if statement.sides[0] and not formula.ledger.given and not names_its_result(formula, statement):
        raise CannotRunError(
            "It is an identity or a condition, and does not say how to work out any one quantity."
        )
    equal = next((n for n, r in enumerate(statement.relations) if r not in EQUALITIES), None)
    sides = list(statement.sides[1 : None if equal is None else equal + 1])
    return sides[:1] if is_search else sides  # What follows x = argmin f may be f.


def names_its_result(formula: ReadFormula, statement: Statement) -> bool:
    """Whether the left side is one quantity, which the right side then gives."""
    written, left = statement.sides[0], unwrapped(formula.parse(statement.sides[0]))
    right = list(formula.parse(statement.sides[1]).walk())
    if isinstance(left, WholeTerm) and left.what in ("derivative", "gradient") and left.args:
        # With a derivative of the same function on the right, it is a differential equation.
        return not any(
            isinstance(n, WholeTerm) and n.args and n.args[0].key == left.args[0].key for n in right
        )
    if isinstance(left, Call) and any(map(_is_worked_on, left.args)):  # f(x + y) = f(x) f(y)
        return not any(isinstance(n, Call) and n.head.key == left.head.key for n in right)
    inner = left
    while is_operation(inner, *_SOLVED_FOR):
        inner = unwrapped(inner.args[0])
    if inner is not left and any(node.key == inner.key for node in right):
        return False
    while is_operation(inner, *_SOLVED_FOR, *_MEASURED_BY):
        inner = unwrapped(inner.args[0])
    if isinstance(inner, Reduction):
        if inner.name in ("min", "max") and inner.args[0].args and not formula.ledger.given:
            raise CannotRunError(OPTIMISATION)
        return isinstance(inner.args[0], Variable | Call | Reduction) and inner.name != "sum"
    is_call = 1 < len(written) <= 3 and written[0].is_name and written[-1].is_fence("()", "[]")
    is_call = is_call and not is_operation(left, "times", "sin", "cos", "tan", "exp")
    is_call = is_call and (holds_arguments(written[-1]) or not isinstance(left, Unreadable))
    is_name = len(written) == 1 and written[0].is_name
    return is_name or is_call or isinstance(inner, Variable | Call | WholeTerm)


def _is_worked_on(argument: Node) -> bool:
    """Whether an argument is worked out, and is no parameter or step such as t + 1."""
    names = {node.key for node in argument.walk() if isinstance(node, Variable)}
    is_step = any(is_usually(key, "time") for key in names)
    is_joined = len(names) > 1 and is_operation(argument, "add", "times", "cdot")
    return not is_step and (is_joined or is_operation(argument, "power", "divide", "negate"))


def _has_differential(side: Atoms, ledger: Ledger) -> bool:
    return any(
        is_usually(one.key, "differential") and other.kind == "letter" and not ledger.is_given(one)
        for one, other in pairwise(side)
    )
