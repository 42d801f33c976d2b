"""Makes up a box's inputs: small ones to follow by hand, or random ones to test code with."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from random import Random

import numpy as np

from paperread.maths.backends.numbers import Array
from paperread.maths.backends.numerals import read_number
from paperread.maths.boxes.statements import COUNT, BoxVariable
from paperread.maths.distributions import Range
from paperread.maths.notation.conventions import is_usually
from paperread.maths.notation.ledger import Ledger
from paperread.maths.notation.names import scan
from paperread.maths.notation.ranges import range_of
from paperread.maths.samples.draws import Draws
from paperread.maths.tex.atoms import Atoms, bracketed, every_atom, key_of, shown, split_at

_ZEROS = 0.25  # the share of entries that are 0 in a sparse trial
_WITH_DIVISORS = (4, 6, 9, 10, 14, 15, 21)
# For each attempt in turn, where the usual numbers have failed.
_NARROWER: tuple[Range | None, ...] = (None, None, None, "positive", None, "unit")


@dataclass(frozen=True)
class InputRule:
    """What the paper says of an input, and so what may be made up for it."""

    variable: BoxVariable
    written: Atoms
    domain: Range = "real"
    choices: tuple[float, ...] = ()
    stated: float | None = None
    meaning: str | None = None

    def draw(self, random: Random, attempt: int, is_small: bool) -> Array:
        shape, domain = self.variable.shape, self.domain
        if is_small and self.stated is not None:
            return np.array(self.stated)
        if choices := self.choices or (_WITH_DIVISORS if domain == "whole" else ()):
            return np.reshape([float(random.choice(choices)) for _ in np.ndindex(shape)], shape)
        if domain in ("real", "positive") and attempt > len(_NARROWER):
            domain = _NARROWER[attempt % len(_NARROWER)] or domain
        value = Draws(random, is_small).array(domain, shape)
        if domain == "real" and shape and attempt % len(_NARROWER) == 1:  # a sparse trial
            value = value * np.reshape([random.random() > _ZEROS for _ in value.flat], shape)
        return value


def rule_for(
    variable: BoxVariable, ledger: Ledger, declared: list[Atoms], is_divided: bool
) -> InputRule:
    """`is_divided` says that the box takes remainders, and so is about whole numbers."""
    written = _written(variable, declared)
    meaning = ledger.meaning(written) or ledger.meaning(variable.atoms)
    letter, is_number = variable.atoms[-1], variable.rank == len(variable.spans)
    if variable.is_whole or (not variable.rank and ledger.is_count(written)):
        is_position = variable.is_fresh or variable.spans
        return InputRule(
            variable,
            written,
            "whole",
            tuple(range(1, COUNT + 1)) if is_position else (COUNT,),
            None,
            meaning,
        )
    domain = range_of(ledger, written) or range_of(ledger, variable.atoms)
    if variable.rank > 1 and any(
        word in (meaning or "") for word in ("symmetric", "definite", "covariance")
    ):
        domain = "definite"
    elif not domain and is_number and is_usually(letter, "small", "tiny", "probability"):
        domain = "unit"
    elif not domain and (not variable.rank or (is_number and is_usually(letter, "number"))):
        domain = "whole" if is_divided else "positive"
    stated = None if variable.rank else ledger.stated(written)
    return InputRule(
        variable, written, domain or "real", tuple(_listed(written, declared)), stated, meaning
    )


def _written(variable: BoxVariable, declared: list[Atoms]) -> Atoms:
    """An input's name, with the time of its first value as the box writes that."""
    if not variable.start:
        return variable.atoms
    (letter, offset), name = variable.start, variable.atoms[-1]
    time = scan(f"{shown(letter.atoms)}{offset:+}".removesuffix("+0") if letter else str(offset))
    forms = (
        replace(name, sub=(*name.sub, *time)),
        replace(name, sup=time),
        replace(name, sup=(bracketed(time),)),
    )
    keys = {atom.key for atoms in declared for atom in every_atom(atoms)}
    return (next((form for form in forms if form.key in keys), forms[0]),)


def _listed(name: Atoms, declared: list[Atoms]) -> Iterator[float]:
    """The -1 and 1 of y ∈ {-1, 1}."""
    for atoms in declared:
        if atoms[2:] and atoms[-3].bare == name[-1].bare and atoms[-1].is_fence("{}"):
            numbers = [read_number(key_of(item)) for item in split_at(atoms[-1].inside, ",")]
            if None not in numbers:
                yield from (number or 0 for number in numbers)
