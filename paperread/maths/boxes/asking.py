"""Hands one formula of a box to the formula reader."""

from collections.abc import Mapping
from dataclasses import replace
from random import Random

import numpy as np

from paperread.maths.backends.numbers import Array
from paperread.maths.boxes.names import Names
from paperread.maths.boxes.statements import COUNT, Expression, Lookup
from paperread.maths.formula import read_formula
from paperread.maths.limits import CannotRunError
from paperread.maths.notation.context import Context
from paperread.maths.solving import Solution, solve
from paperread.maths.tex.atoms import Atoms, every_atom, latex_of, mentions
from paperread.model.corrections import Correction

_TRIES = 4  # with other stand-in values


def solved(
    formula: Expression, given: Mapping[Atoms, Lookup], names: Names, context: Context
) -> Solution:
    """The reader takes neither a bare name nor a bare condition, so each is wrapped for it."""
    written = latex_of(formula.atoms)
    cases = rf"\begin{{cases}} 1 & \text{{if }} {written} \\ 0 & \text{{otherwise}} \end{{cases}}"
    latex = f"{cases} + 0" if formula.is_condition else rf"\left({written}\right) + 0"
    corrections = (*_powers(formula.atoms, names), *context.corrections)
    ranks = {latex_of(atoms): reference.rank for atoms, reference in given.items()}
    read = read_formula(latex, replace(context, corrections=corrections), ranks)
    if len(read.statements) != 1 or len(read.ledger.given) != len(given):
        raise CannotRunError("It is not one plain formula.")
    failures = []
    for random in map(Random, range(_TRIES)):
        values = (_stand_in(reference, random) for reference in given.values())
        try:
            found = solve(
                read, read.statements[0], dict(zip(read.ledger.given, values, strict=True))
            )
        except CannotRunError as error:
            failures.append(error)
            continue
        inner = found.program.result.args[0]
        result = inner.args[1] if formula.is_condition else inner
        return replace(found, program=replace(found.program, result=result))
    raise failures[0]


def _powers(atoms: Atoms, names: Names) -> list[Correction]:
    """The t of β^t is a power, where t counts turns and the box also has β."""
    raised = (a for a in every_atom(atoms) if a.is_name and mentions(a.sup, names.counters))
    return [
        Correction(latex_of((atom,)), "power")
        for atom in raised
        if (plain := names.name_in(atom)) != atom and plain in names.written
    ]


def _stand_in(reference: Lookup, random: Random) -> Array:
    variable = reference.variable
    shape = variable.shape[len(reference.entries) :]
    if variable.is_whole:
        return np.full(shape, COUNT - 1 if variable.is_assigned else COUNT, float)
    return np.reshape([random.uniform(0.1, 0.9) for _ in np.ndindex(shape)], shape)
