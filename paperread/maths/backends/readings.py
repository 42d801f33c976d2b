"""The ways in which a reader may fairly compute an equation, besides ours."""

import itertools
from dataclasses import replace

from paperread.maths.program import Apply, Constant, Op, Position, Program, Swaps

_MOST_READINGS = 54


def fair_readings(program: Program) -> list[Swaps]:
    """Ours first. One sign is read in one way throughout."""
    open_: dict[tuple[str, ...], list[Apply]] = {}
    for op in program.result.walk():
        if isinstance(op, Apply) and op.also:
            open_.setdefault((op.name, *op.also), []).append(op)
    choices: list[list[Swaps]] = [
        [{op: replace(op, name=name) for op in ops} for name in names]
        for names, ops in open_.items()
    ]
    if from_zero := _counted_from_zero(program.result):
        choices.append([{}, from_zero])
    return [
        {op: other for swaps in choice for op, other in swaps.items()}
        for choice in itertools.islice(itertools.product(*choices), _MOST_READINGS)
    ]


def _counted_from_zero(result: Op) -> Swaps:
    """An index that does not say where it starts, such as the t of ∑ₜ γᵗ rₜ, may start at 0."""
    return {
        op: Apply((op.args[0],), name="same")
        for op in result.walk()
        if isinstance(op, Apply) and op.name == "add"
        if isinstance(op.args[0], Position) and not op.args[0].index.binder.low
        if isinstance(op.args[1], Constant) and op.args[1].value == 1 and not op.atoms
    }
