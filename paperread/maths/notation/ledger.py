"""All that is known of one formula's names, with the evidence for each fact."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cached_property, lru_cache
from itertools import chain, islice
from typing import Literal, NamedTuple

from paperread.maths.distributions import Range
from paperread.maths.limits import CannotRunError
from paperread.maths.notation.context import Context, Gloss
from paperread.maths.notation.conventions import convention_of, is_usually
from paperread.maths.notation.descriptions import Description, described_by
from paperread.maths.notation.names import atoms_of, family_key, stem
from paperread.maths.notation.usage import Declaration, FormulaUsage, usage_in, usage_of
from paperread.maths.tex.atoms import (
    Atom,
    Atoms,
    every_atom,
    key_of,
    latex_of,
    mentions,
    shown,
    split_at,
)
from paperread.maths.tex.statements import Statement
from paperread.model.corrections import SUPERSCRIPT_KINDS, Correction, Kind
from paperread.model.tex.commands import GREEK_NAMES
from paperread.model.walk import Evidence

KIND_OF_RANK: tuple[Kind, ...] = ("number", "vector", "matrix")
_FURTHEST = 10  # formulas with a name's letter, of each sort, in which its use is looked up
_NEAREST_DISPLAYS = 4
_DECLARES = re.compile(r"\\in(?![a-z])|[<>∈]|\\[gl]e")
_TWO_INDICES = re.compile(r"[_^]\{(\s*(\\[a-z]+\b|[a-z])(_\w)?){2,}\s*\}")  # a quick test
_ONE_CASE = r"(if|when|for (example|instance)|e\.g\.|such as|special case)\W"
_SIZES_IN_WORDS = (
    r"(same|equal|usual|appropriate|suitable|matching|compatible) (size|shape|dimension|length)"
    r"|square(?![d-]| root| of)|covariance|symmetric|conformable|likewise|so (is|are)\b"
    r"|\b3-?D\b|three-dimensional|SO\(3\)"
)


class Fact(NamedTuple):
    kind: str
    evidence: Evidence


class Guess(NamedTuple):
    """A choice that only convention made."""

    sentence: str
    other: Correction | None = None  # what gives the other reading


class Ledger:
    """`given` holds the keys of the names that have values, each with its number of axes."""

    def __init__(
        self, statements: Sequence[Statement], context: Context, given: Mapping[str, int]
    ) -> None:
        self.context, self.given = context, given
        self.statements, self.own = statements, usage_of(statements)
        self.roles: dict[str, Fact] = {}  # by key: function or factor, as roles.py found it
        self.guesses: dict[str, dict[Guess, None]] = {}  # by the key of the atom they are about
        self.choices: dict[Correction, None] = {}  # for the names that are unclear
        self._bound = frozenset(self.own.bound)
        self._glosses: dict[str, Gloss] = {}
        self._descriptions: dict[str, Description] = {}
        self._declarations: dict[str, Declaration] = {}
        self._corrections = [(atoms_of(each.latex), each) for each in context.corrections[::-1]]
        glossed = [(atoms_of(gloss.latex), gloss) for gloss in context.glosses]
        for exact in (0, -1):
            for atoms, gloss in glossed:
                self._glosses.setdefault(self._keys(atoms)[exact], gloss)

    @cached_property
    def atoms(self) -> list[Atom]:
        return [atom for statement in self.statements for atom in every_atom(statement.atoms)]

    @cached_property
    def keys(self) -> frozenset[str]:
        return frozenset(atom.key for atom in self.atoms)

    @cached_property
    def rows(self) -> list[Atoms]:
        """Each side, and each row of atoms inside one, but for subscripts."""
        sides = (side for statement in self.statements for side in statement.sides)
        return [*sides, *(row for atom in self.atoms for row in (*atom.parts, atom.sup))]

    @cached_property
    def has_tensors(self) -> bool:
        """Whether it, or a display near it, is written with tensor indices or with forms."""
        near = filter(_TWO_INDICES.search, self.context.displays[:_NEAREST_DISPLAYS])
        has_forms = any("\\wedge" in latex for latex in self.context.displays)
        return has_forms or any(usage.tensors for usage in chain([self.own], map(usage_in, near)))

    def guess(self, atom: Atom, sentence: str, other: Correction | None = None) -> None:
        self.guesses.setdefault(atom.key, {})[Guess(sentence, other)] = None

    def unclear(self, name: Atom, question: str, *kinds: Kind) -> CannotRunError:
        """The error for a name that may be of any of these kinds, which a reader can settle."""
        self.choices.update(dict.fromkeys(Correction(latex_of((name,)), kind) for kind in kinds))
        return CannotRunError(f"It is not clear whether {question}.")

    def text_says(self, pattern: str) -> bool:
        """Whether the sentences beside the formula hold these words."""
        return bool(re.search(pattern, self.context.beside, re.IGNORECASE))

    def is_spoken_of(self, atoms: Atoms) -> bool:
        """Whether the text beside the formula has these atoms by themselves."""
        return any(key_of(atoms_of(latex)) == key_of(atoms) for latex in self.context.nearby)

    def is_defined_in_text(self, atoms: Atoms) -> bool:
        """Whether "a = 2b" in the text says what a is, and is not just a case that it considers."""
        formula = rf"(?-i:{re.escape(shown(atoms))}) ?(:?=|[≔≜≡])"
        if self.text_says(rf"\b{_ONE_CASE}[^.;]{{0,40}}{formula}"):
            return False
        if atoms[1:]:  # A function is seldom spelled out for any other reason.
            return True
        is_led = self.text_says(rf"\b(where|here,?|with|and|let|define|set) {formula}")
        return is_led or bool(re.search(formula, self.gloss(atoms).sentence))

    def is_given(self, atom: Atom) -> bool:
        """Whether it has a value, by itself or as one of a family."""
        return any(name.key in self.given for name in (atom, replace(atom, sub=()), atom.bare))

    def corrections(self, atoms: Atoms) -> Iterator[Correction]:
        """The reader's words on a name or its family, the last first."""
        keys = set(self._keys(atoms[-1:] if is_usually(atoms[0], "change") else atoms))
        return (each for name, each in self._corrections if keys & set(self._keys(name)))

    def told(self, atoms: Atoms, of_superscript: bool = False) -> Kind | None:
        """What the reader says that a name, or else its superscript, is."""
        kinds = (each.kind for each in self.corrections(atoms) if each.kind)
        return next((kind for kind in kinds if (kind in SUPERSCRIPT_KINDS) == of_superscript), None)

    def gloss(self, atoms: Atoms) -> Gloss:
        found = (self._glosses[key] for key in self._keys(atoms) if key in self._glosses)
        return next(found, Gloss(""))

    def meaning(self, atoms: Atoms) -> str | None:
        """In the reader's words, or else the paper's."""
        own = (each.means for each in self.corrections(atoms) if each.means)
        return next(own, self.gloss(atoms).meaning)

    def meaning_origin(self, atoms: Atoms) -> Literal["reader", "paper"] | None:
        is_own = any(each.means for each in self.corrections(atoms))
        return "reader" if is_own else "paper" if self.gloss(atoms).meaning else None

    def stated(self, atoms: Atoms) -> float | None:
        gloss = self.gloss(atoms)
        return gloss.value if key_of(atoms_of(gloss.latex)) == key_of(atoms) else None

    def description(self, atoms: Atoms) -> Description:
        if (key := key_of(atoms)) not in self._descriptions:
            sentence = f"{self.context.beside} {self.gloss(atoms).sentence}"
            self._descriptions[key] = described_by(
                self.meaning(atoms) or "", shown(atoms), sentence
            )
        return self._descriptions[key]

    def usages(self, atom: Atom, wide: bool = True) -> Iterator[FormulaUsage]:
        """Of the formula itself, then of those beside it, then of the rest of the paper."""
        context = self.context
        yield self.own
        for formulas in (context.nearby, context.displays, context.earlier)[: None if wide else 1]:
            yield from map(usage_in, _holding(formulas, atom.text))

    def is_used(self, atom: Atom, how: str) -> bool:
        """Whether any formula has a name in this table of its usage."""
        keys = self._keys((atom,))
        return any(key in getattr(usage, how) for usage in self.usages(atom) for key in keys)

    def declaration(self, atoms: Atoms) -> Declaration:
        """The nearest. One that is not beside the formula gives way to the words for the name."""
        if (key := key_of(atoms)) not in self._declarations:
            self._declarations[key] = self._nearest_declaration(atoms)
        return self._declarations[key]

    def _nearest_declaration(self, atoms: Atoms) -> Declaration:
        said, context = self.description(atoms), self.context
        found = self._declared(atoms, [self.own], context.nearby)
        if said.kind not in ("function", "probability"):
            wider = self._declared(atoms, [], context.earlier + context.displays)
            rank = KIND_OF_RANK.index(said.kind) if said.kind in KIND_OF_RANK else None
            if f"{shown(atoms)} ∈" in self.gloss(atoms).sentence:  # "the factors U ∈ ℝ^{m×r}"
                rank = None
            found += [each for each in wider if rank in (None, len(each.sizes or ()))]
        sizes = next((each.sizes for each in found if each.sizes is not None), said.sizes)
        return found[0]._replace(sizes=sizes) if found else Declaration(sizes)

    def _declared(
        self, atoms: Atoms, usages: list[FormulaUsage], formulas: tuple[str, ...]
    ) -> list[Declaration]:
        holding = (f for f in formulas if _DECLARES.search(f) and may_hold(f, atoms[0].text))
        return [
            usage.declared[key]
            for usage in chain(usages, map(usage_in, islice(holding, _FURTHEST)))
            for key in self._keys(atoms)
            if key in usage.declared
        ]

    def sizes(self, atoms: Atoms) -> tuple[Atoms, ...] | None:
        """As they are declared, or else as they follow from the equation that defines the name."""
        if (sizes := self.declaration(atoms).sizes) is not None or not atoms[0].is_name:
            return sizes
        sides = (usage.defined.get(key_of(atoms), ()) for usage in self.usages(atoms[0]))
        for term in split_at(next(filter(None, sides), ()), "+-"):
            shapes = [self.declaration((atom,)).sizes if atom.is_name else None for atom in term]
            if len(shapes) == 1 and shapes[0]:
                return shapes[0]
            if len(shapes) == 2 and shapes[0] and shapes[0][1:] and shapes[1]:
                return (*shapes[0][:-1], *shapes[1][1:])
        return None

    def has_unread_sizes(self, atoms: Atoms) -> bool:
        """Whether only words that we cannot follow, such as "of the same size", give its shape."""
        return self.sizes(atoms) is None and self.text_says(_SIZES_IN_WORDS)

    def count(self, family: Atom) -> Atoms | None:
        """The n of x_1, …, x_n."""
        counts = (usage.counts.get(family.bare.key) for usage in self.usages(family))
        return next(filter(None, counts), None)

    def range(self, atoms: Atoms) -> Range | None:
        if told := self.told(atoms):
            ranges: dict[Kind, Range] = {"probability": "unit", "index": "whole"}
            if told in ranges:
                return ranges[told]
        return self.declaration(atoms).range or self.description(atoms).range

    def kind(self, atoms: Atoms) -> Fact | None:
        """What the reader, the paper or a font says that a name is. "array" leaves two open."""
        if told := self.told(atoms):
            return Fact(told, "reader")
        said, sizes, atom = self.description(atoms).kind, self.sizes(atoms), atoms[-1]
        if sizes is not None and (sizes or said not in ("probability", "index")):
            return Fact(KIND_OF_RANK[min(len(sizes), 2)], "paper")
        entries = split_at(atom.sub, ",")
        if entries[1:] and (whole := [key_of(entry) for entry in entries].count(":")):  # X_{i,:}
            return Fact(KIND_OF_RANK[min(whole, 2)], "use")
        is_bold = atom.font == "bold" or atom.accent == "vec"
        is_entry = self._has_two_indices(atom) and not (is_bold and atom.text.islower())
        if is_entry and said not in ("function", "operator", "set", "probability", "open"):
            is_member = said in KIND_OF_RANK[1:] and self.gloss(atoms).latex.count("_")
            return Fact(said or "", "paper") if is_member else Fact("number", "use")
        is_named = said not in (None, "value", "factor", "open")
        if said in ("function", "operator", "vector", "matrix") or (is_named and not is_bold):
            return Fact(said or "", "paper")
        if is_bold:
            is_capital = atom.text.isupper() and atom.accent != "vec"
            return Fact("matrix" if is_capital else "vector", "font")
        near = map(usage_in, self.context.displays[:_NEAREST_DISPLAYS])
        usages = chain(self.usages(atom, wide=False), () if self.meaning(atoms) else near)
        is_array = any(family_key(atom) in usage.arrays for usage in usages)
        return Fact("array", "use") if is_array else None

    def rank_of_result(self, left: Atoms) -> int | None:
        """Of a left side that is declared, or that is a loss."""
        if not left[1:] and (sizes := self.declaration(left).sizes) is not None:
            return min(len(sizes), 2)
        said = self.description(left[:1])
        is_loss = re.search("(loss|objective|cost|likelihood)( function)?$", said.head)
        is_usual = said.kind in (None, "value") and is_usually(left[0], "loss")
        return 0 if is_loss or is_usual else None

    def _has_two_indices(self, atom: Atom) -> bool:
        """As w_{ij} and W_{n-1,j} have, where W_{hi} only has a label."""
        entries = [entry[0] for entry in split_at(atom.sub, ",") if entry]
        if entries[1:]:
            return sum(self.is_index(a.bare) or a.text.isdigit() for a in entries) > 1
        return bool(atom.sub[1:]) and all(map(self.is_index, atom.sub))

    def is_count(self, atoms: Atoms) -> bool:
        """Whether a name may be the length of some axis, though no formula says of which."""
        if atoms[0].is_fence("||"):  # the size of a set
            return True
        if meaning := self.meaning(atoms):
            return bool(re.search(r"number of|dimension|(?<!step )\bsize|\blength", meaning))
        return self.context.has_paper and is_usually(key_of(atoms), "count", "width")

    def is_oblong(self, atoms: Atoms) -> bool:
        """Whether a matrix of unstated size is free to have more rows than columns, or fewer."""
        said = self.description(atoms)
        is_data = is_usually(atoms[-1], "oblong") or said.head.endswith("s")
        is_free = is_data or self.sizes(atoms) is not None
        return is_free and not said.is_square

    def is_index(self, letter: Atom) -> bool:
        if told := self.told((letter,)):
            return told == "index"
        is_said = self.description((letter,)).kind == "index"
        is_counted = mentions(self.own.defined.get(letter.key, ()), {"…"})  # r = 1, …, R
        return is_said or is_counted or letter.key in self._bound or is_usually(letter.key, "index")

    def has_as_index(self, letter: Atom) -> bool:
        """Whether this formula has it in a subscript or on a left side."""
        left = (statement.sides[0] for statement in self.statements if statement.relations)
        scripts = (atom.sub for atom in self.atoms)
        return any(mentions(atoms, {letter.key}) for atoms in (*left, *scripts))

    def serves_as(self, atom: Atom, kind: str) -> Evidence | None:
        """Why a letter stands for a fixed thing, as I does for the identity, if it does."""
        convention, name = convention_of(atom, kind), (stem(atom),)
        if not convention or self.told(name) or name[0].key in self.given or self.is_given(atom):
            return None
        if meaning := self.meaning(name):
            return (
                "paper"
                if convention.called and re.search(convention.called, meaning.lower())
                else None
            )
        labels = {other.key for other in self.atoms if other.text == atom.text and other.sub}
        is_varied = any(a.text == atom.text and (a.accent or a.primes) for a in self.atoms)
        if kind == "identity" and (len(labels) > 1 or is_varied) and not self.text_says("identity"):
            return None  # I_x, I_z and I′ are parts or versions of some I.
        if kind in ("identity", "imaginary"):  # which I ∈ ℝ^{n×n} and j = √−1 only confirm
            return "convention"
        is_own = self.declaration(name) != Declaration(None) or self.is_used(name[0], "defined")
        return None if is_own else "convention"

    def _keys(self, atoms: Atoms) -> tuple[str, ...]:
        if len(atoms) != 1:
            return (key_of(atoms),)
        return atoms[0].key, family_key(atoms[0], self._bound)


@lru_cache(maxsize=1024)
def _holding(formulas: tuple[str, ...], text: str) -> list[str]:
    return list(islice((latex for latex in formulas if may_hold(latex, text)), _FURTHEST))


def may_hold(latex: str, text: str) -> bool:
    """A quick test, which spares reading most of a paper's formulas."""
    return text in _without_commands(latex) or f"\\{GREEK_NAMES.get(text, text)}" in latex


@lru_cache(maxsize=8192)
def _without_commands(latex: str) -> str:
    return re.sub(r"\\[A-Za-z]+", " ", latex)
