"""What a paper says around an equation, and what follows from that for each name."""

import re
from contextlib import suppress
from dataclasses import dataclass, field, replace

from paperread.maths.limits import CannotRunError
from paperread.maths.syntax.statements import Statement, split_statements
from paperread.maths.syntax.vocabulary import Spelling, function_named, scan
from paperread.maths.tex.atoms import Atom, Atoms, key_of, split_at
from paperread.model.corrections import Correction

_INDEX_LETTERS = "ijklmnt"
_FUNCTION_WORDS = re.compile(
    r"(?i)\b(function|activation|non-?linearity|network|encoder|decoder|mapping|operator|MLP)s?$"
)
_ACTIVATION = re.compile(r"(?i)activation|non-?linear")
_NAMED_FUNCTION = re.compile(
    r"(?i)\b(leaky ?relu|relu|gelu|sigmoid|logistic|softmax|tanh|softplus)\b"
)
_PHRASE_END = re.compile(
    r" (?:of|for|in|at|from|that|which|with|between|to|on|by|over|used)\b|[,(]"
)


@dataclass(frozen=True)
class Gloss:
    """What the text says of one symbol."""

    latex: str
    meaning: str | None = None
    value: float | None = None


@dataclass(frozen=True)
class Context:
    glosses: tuple[Gloss, ...] = ()
    nearby: tuple[str, ...] = ()  # the LaTeX in the paragraphs around it, nearest first
    displays: tuple[str, ...] = ()  # the paper's other equations, nearest first
    corrections: tuple[Correction, ...] = ()


@dataclass
class Facts:
    """A context, read and sorted by the keys of names."""

    meanings: dict[str, str] = field(default_factory=dict)
    values: dict[str, float] = field(default_factory=dict)
    shapes: dict[str, tuple[Atoms, ...]] = field(default_factory=dict)  # from x ∈ ℝ^{n×d}
    ranges: dict[str, str] = field(default_factory=dict)  # "binary" or "unit"
    functions: dict[str, str] = field(default_factory=dict)  # the usual function, or ""
    words: set[str] = field(default_factory=set)
    labelled: set[str] = field(default_factory=set)

    def meaning(self, atoms: Atoms) -> str | None:
        return next((self.meanings[key] for key in _keys(atoms) if key in self.meanings), None)

    def shape(self, atoms: Atoms) -> tuple[Atoms, ...] | None:
        return next((self.shapes[key] for key in _keys(atoms) if key in self.shapes), None)

    def range(self, atoms: Atoms) -> str | None:
        return next((self.ranges[key] for key in _keys(atoms) if key in self.ranges), None)

    def declare(self, statement: Statement) -> None:
        """Take in "W, U ∈ ℝ^{n×d}" or "y ∈ {0, 1}"."""
        if statement.relations[-1:] != ("∈",) or len(statement.sides[-1]) != 1:
            return
        space = statement.sides[-1][0]
        ends = key_of(space.inside) if space.kind == "fence" else ""
        is_numbers = (space.text == "R" and not any(a.is_name for a in space.sub)) or ends in (
            "0,1",
            "-1,1",
            "-1,+1",
        )
        for name in split_at(statement.sides[0], ","):
            for key in _keys(name) if name and is_numbers else ():
                self.shapes.setdefault(key, _sizes(space.sup))
                if ends == "0,1":
                    self.ranges.setdefault(key, "binary" if space.text == "{}" else "unit")
            if len(name) == 1 and name[0].sup and is_numbers:
                self.labelled.add(name[0].key)


def read_facts(context: Context) -> Facts:
    facts = Facts()
    for gloss in context.glosses:
        with suppress(CannotRunError):
            _take_in(facts, gloss, scan(gloss.latex))
    return facts


def statements_in(formulas: tuple[str, ...], spelling: Spelling) -> list[Statement]:
    statements = []
    for latex in formulas:
        with suppress(CannotRunError):
            statements += split_statements(scan(latex, spelling))
    return statements


def head_noun(meaning: str) -> str:
    """The "matrix" of "the weight matrix of layer l", and all that stands before it."""
    return _PHRASE_END.split(meaning, 1)[0].strip()


def _take_in(facts: Facts, gloss: Gloss, atoms: Atoms) -> None:
    if len(atoms) != 1:
        return
    if atoms[0].kind == "word":
        facts.words.add(atoms[0].text)
    if gloss.value is not None:
        facts.values[atoms[0].key] = gloss.value
    if not gloss.meaning:
        return
    for key in _keys(atoms):
        facts.meanings.setdefault(key, gloss.meaning)
    head = head_noun(gloss.meaning)
    if "cumulative distribution" in gloss.meaning and atoms[0].key == "Φ":
        facts.functions["Φ"] = "normal_cdf"
    named = _NAMED_FUNCTION.search(gloss.meaning)
    is_function = _FUNCTION_WORDS.search(head)
    if named and (is_function or head.endswith(named[0])):
        facts.functions[atoms[0].key] = function_named(named[0]) or ""
    elif is_function and _ACTIVATION.search(head) and not head.endswith("activations"):
        facts.functions[atoms[0].key] = "activation"
    elif is_function:
        facts.functions.setdefault(atoms[0].key, "")


def _sizes(sup: Atoms) -> tuple[Atoms, ...]:
    return tuple(size for size in split_at(sup, "×") if size and key_of(size) not in ("1", "+"))


def _keys(atoms: Atoms) -> list[str]:
    """What is said of x_i holds for x_j and x_{t-1} too."""
    if len(atoms) != 1 or atoms[0].text == "d":
        return [key_of(atoms)]
    atom = atoms[0]
    return [atom.key, replace(atom, sub=_blanked(atom.sub), sup=_blanked(atom.sup)).key]


def _blanked(script: Atoms) -> Atoms:
    if len(script) == 3 and script[1].is_sign("+-") and script[2].kind == "number":
        script = script[:1]
    return tuple(
        Atom("sign", "□")
        if atom.kind == "letter" and atom.text in _INDEX_LETTERS
        else replace(atom, parts=tuple(map(_blanked, atom.parts)))
        for atom in script
    )
