"""Reads a display in its context, and picks the side of it that has a value."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from itertools import pairwise

from paperread.errors import UsageError
from paperread.maths.context import Context, Facts, read_facts, statements_in
from paperread.maths.limits import CannotRunError
from paperread.maths.syntax.habits import in_usual_signs
from paperread.maths.syntax.lexicon import Lexicon
from paperread.maths.syntax.parser import parse
from paperread.maths.syntax.statements import BOUNDS, EQUALITIES, Statement, split_statements
from paperread.maths.syntax.tree import (
    Call,
    Node,
    Opaque,
    Reduction,
    Unread,
    Variable,
    is_operation,
    unwrapped,
)
from paperread.maths.syntax.vocabulary import Spelling, function_named, scan
from paperread.maths.tex.atoms import Atom, Atoms, every_atom, key_of, shown, split_at
from paperread.maths.tex.page_text import latex_from_text
from paperread.model.outline import Equation

_LEADING_NAME = re.compile(
    r"\s*(?:\\begin\{\w+\*?\})?[\s&{]*([A-Za-z]{2,})\}?\s*(?:[_(^][^=]*)?&?\s*="
)
_WHOLE_NAME = re.compile(r"[\s{]*([A-Za-z]{2,})(?![A-Za-z])")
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
_TENSOR_INDICES = re.compile(r"[αβγδλμνρσ]{2,}")
_NORMAL_OF_D = re.compile(r"N\s*(\\left)?\(-?d_\{?[12+-]")  # as in the price of an option
_INVERTIBLE = (
    "negate",
    "factorial",
    "power",
    "log",
    "logit",
    "norm",
    "bars",
    "entry",
    "softmax",
    "cos",
    "det",
)


@dataclass(frozen=True)
class ReadFormula:
    statements: tuple[Statement, ...]
    lexicon: Lexicon
    facts: Facts
    nearby: tuple[Statement, ...]
    elsewhere: tuple[Statement, ...]
    is_from_paper: bool

    def parse(self, atoms: Atoms) -> Node:
        return parse(atoms, self.lexicon)

    def about(self, statement: Statement) -> "ReadFormula":
        """The same, knowing the indices of this statement's left side."""
        left = statement.sides[0] if statement.relations else ()
        return replace(self, lexicon=replace(self.lexicon, indices=frozenset(indices_of(left))))


def printed_formula(equation: Equation) -> ReadFormula | None:
    """One of a paper's equations by itself, from its LaTeX or else from the page's text."""
    try:
        return read_formula(equation.latex or latex_from_text(equation.text), Context(), {})
    except CannotRunError:
        return None


def spelling_for(latex: str, names: list[str], facts: Facts) -> Spelling:
    """A run of letters is one name if it is given a value, or is all of the left side."""
    runs = (_WHOLE_NAME.match(name) for name in names)
    words = {run[1] for run in runs if run} | facts.words
    if (leading := _LEADING_NAME.match(latex)) and (len(leading[1]) > 2 or leading[1].isupper()):
        words.add(leading[1])
    letters = {name.strip()[0] for name in names if re.match(r"\s*[A-Za-z](?![A-Za-z])", name)}
    return Spelling(frozenset(words), frozenset(letters))


def read_formula(latex: str, context: Context, given: Mapping[str, int]) -> ReadFormula:
    """`given` holds the names that have values, as LaTeX, each with its number of axes."""
    facts = read_facts(context)
    spelling = spelling_for(latex, list(given), facts)
    atoms = scan(latex, spelling)
    keys = {given_key(name, atoms, spelling, axes): axes for name, axes in given.items()}
    statements = split_statements(in_usual_signs(atoms, keys))
    nearby = statements_in(context.nearby, spelling)
    elsewhere = statements_in(context.displays, spelling)
    for statement in (*statements, *nearby):
        facts.declare(statement)
    functions = {key: name for key, name in facts.functions.items() if key not in keys}
    for name in _defined_functions(statements, [*nearby, *elsewhere]):
        functions.setdefault(name, "")
    values = (set(_standing_alone(statements)) | facts.shapes.keys()) - functions.keys()
    if not ({"σ"} & (values | keys.keys() | facts.meanings.keys())) or functions.get("σ") == "":
        functions["σ"] = "sigmoid"
    functions = _special_functions(latex, context, keys, values | facts.meanings.keys()) | functions
    labelled = facts.labelled | set(_numbered_by_superscript(atoms))
    lexicon = Lexicon(keys, frozenset(values), functions, frozenset(labelled))
    return ReadFormula(
        tuple(statements), lexicon, facts, tuple(nearby), tuple(elsewhere), context != Context()
    )


def _defined_functions(own: list[Statement], others: list[Statement]) -> Iterator[str]:
    """A usual function keeps its meaning, unless a clause or the paper gives it another."""
    for position, statement in enumerate([*own, *others]):
        left = statement.sides[0]
        if not (left[1:] and left[0].is_name and left[1].is_fence("()") and statement.is_equality):
            continue
        usual = function_named(left[0].text) if left[0].kind == "word" else None
        is_own = position < len(own)
        is_clause = is_own and position > 0 and len(left) == 2 and not left[1].sub
        if is_clause or (is_own and not usual) or (usual == "cosine" and position > 0):
            yield left[0].key


def _special_functions(
    latex: str, context: Context, given: Mapping[str, int], taken: set[str]
) -> dict[str, str]:
    """Letters that name a usual function in a lone formula. In a paper they may be anything."""
    special = {} if context.glosses else {"Γ": "gamma"}
    if not context.glosses and not re.search(r"\^\{?T|\\top|\\langle|\||\\cdot *\\Phi", latex):
        special["Φ"] = "normal_cdf"
        if re.search(r"\\Phi *(\\left)?\(", latex):
            special["φ"] = special["ϕ"] = "normal_pdf"
    if _NORMAL_OF_D.search(latex):
        special["N"] = "normal_cdf"
    if given:
        special["@script;N"] = "normal_density"
    return {key: name for key, name in special.items() if key not in taken and key not in given}


def given_key(name: str, atoms: Atoms, spelling: Spelling, axes: int) -> str:
    """The key that a typed name means. A font may be left out where that is not ambiguous."""
    try:
        typed = scan(name, spelling)
    except CannotRunError as error:
        raise UsageError(
            f"A name cannot be read. {error} Write it as the equation does."
        ) from error
    present = list(every_atom(atoms))
    if len(typed) == 1 and typed[0].kind == "word":  # A shell takes the backslash from \beta.
        commanded = scan(f"\\{name.strip()}", spelling)
        if not any(atom.text == typed[0].text for atom in present) and len(commanded) == 1:
            typed = commanded if commanded[0].kind == "letter" else typed
    if axes:  # The y of K_y or of f(y) = … is not the array that is given, if that is bold.
        labels = {id(s[0]) for atom in present for s in (atom.sub, atom.sup) if len(s) == 1}
        labels |= {id(atom) for atom in every_atom(split_at(atoms, "=")[0]) if "=" in key_of(atoms)}
        present = [atom for atom in present if atom.font or id(atom) not in labels]
    if len(typed) == 1 and not any(atom.bare.key == typed[0].bare.key for atom in present):
        plain = replace(typed[0].bare, font="")
        fonts = {atom.font for atom in present if replace(atom.bare, font="").key == plain.key}
        if len(fonts) == 1:
            return replace(typed[0], font=fonts.pop()).key
    return key_of(typed)


def indices_of(left: Atoms) -> list[str]:
    """The letters in the scripts of a left side, in order."""
    scripts = (script for atom in every_atom(left) for script in (atom.sup, atom.sub))
    letters = (atom for script in scripts for atom in every_atom(script) if atom.kind == "letter")
    return list(dict.fromkeys(atom.key for atom in letters))


def right_sides(formula: ReadFormula, statement: Statement) -> list[Atoms]:
    """The sides that could give a statement's value, or else why there is none."""
    if any(other.is_constraint for other in formula.statements):
        raise CannotRunError(OPTIMISATION)
    if any(relation in "⇒⟹⇔⟺" for relation in statement.relations):
        raise CannotRunError("It is a statement of logic, and not a calculation.")
    if _has_tensor_indices(statement.atoms):
        raise CannotRunError("It is written with tensor indices, whose sums are left unwritten.")
    if not statement.relations:
        return [statement.sides[0]]
    if all(_has_differential(side, formula.lexicon) for side in statement.sides):
        raise CannotRunError("It relates differentials, such as dt, which are not numbers.")
    is_search = any(atom.text.startswith("arg") for atom in statement.atoms)
    if is_search and not (statement.is_equality and names_its_result(formula, statement)):
        raise CannotRunError(OPTIMISATION)
    if not statement.is_equality:
        first = statement.relations[0]
        raise CannotRunError(next(why for signs, why in _NOT_AN_EQUALITY.items() if first in signs))
    left = formula.parse(statement.sides[0])
    is_plain = not any(isinstance(node, Unread) for node in left.walk())
    is_asked_for = formula.lexicon.given or (formula.is_from_paper and is_plain)
    if statement.sides[0] and not is_asked_for and not names_its_result(formula, statement):
        raise CannotRunError(
            f"It is a condition on {shown(statement.sides[0])}, and does not say how to work "
            "out any one quantity."
        )
    equal = next((n for n, r in enumerate(statement.relations) if r not in EQUALITIES), None)
    return list(statement.sides[1 : None if equal is None else equal + 1])


def names_its_result(formula: ReadFormula, statement: Statement) -> bool:
    left = unwrapped(formula.parse(statement.sides[0]))
    if isinstance(left, Opaque) and left.what in ("derivative", "gradient") and left.args:
        # With a derivative of the same function on the right, it is a differential equation.
        right = formula.parse(statement.sides[1]).walk()
        return not any(
            isinstance(n, Opaque) and n.args and n.args[0].key == left.args[0].key for n in right
        )
    while is_operation(left, *_INVERTIBLE):
        left = unwrapped(left.args[0])
    if isinstance(left, Reduction):
        return isinstance(left.args[0], Variable | Call | Reduction) and left.name != "sum"
    is_one_word = all(atom.kind == "letter" and atom == atom.bare for atom in left.atoms[:-1])
    is_one_word = is_one_word and len(left.atoms) > 2 and left.atoms[-1].is_name
    return is_one_word or isinstance(left, Variable | Call | Opaque) or _is_named_call(left.atoms)


def _is_named_call(atoms: Atoms) -> bool:
    return 1 < len(atoms) <= 3 and atoms[0].is_name and atoms[-1].is_fence("()", "[]")


def _has_differential(side: Atoms, lexicon: Lexicon) -> bool:
    pairs = pairwise(side)
    return "d" not in lexicon.given and any(d.key == "d" and x.kind == "letter" for d, x in pairs)


def _has_tensor_indices(atoms: Atoms) -> bool:
    for atom in every_atom(atoms):
        scripts = [key_of(atom.sub), key_of(atom.sup)]
        if any(_TENSOR_INDICES.fullmatch(script) for script in scripts):
            return True
    raised = {key_of(atom.sup) for atom in every_atom(atoms)} & {"μ", "ν"}
    return any(key_of(atom.sub) in raised for atom in every_atom(atoms))


def _standing_alone(statements: list[Statement]) -> Iterator[str]:
    """The names that stand somewhere with no bracket after them, and so are not functions."""

    def search(atoms: Atoms) -> Iterator[str]:
        for atom, following in zip(atoms, (*atoms[1:], None), strict=False):
            if atom.is_name and not (following and following.is_fence("()", "[]")):
                yield from (atom.key, replace(atom, sup=()).key) if atom.text != "e" else _e(atom)
            for part in (*atom.parts, atom.sup):
                yield from search(part)

    for statement in statements:
        for side in statement.sides[1:] or statement.sides:
            yield from search(side)


def _e(atom: Atom) -> tuple[str, ...]:
    return () if atom.sup else (atom.key,)


def _numbered_by_superscript(atoms: Atoms) -> Iterator[str]:
    """Beside W^1 or W^0, W^2 is the next of them and not a square."""
    names = [atom for atom in every_atom(atoms) if atom.is_name and atom.sup]
    numbered = {atom.bare.key for atom in names if key_of(atom.sup) in ("0", "1")}
    return (
        atom.key for atom in names if atom.bare.key in numbered and key_of(atom.sup) not in "T⊤"
    )
