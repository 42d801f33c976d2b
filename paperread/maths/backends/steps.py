"""Picks the steps of a worked example, from the inside out."""

from dataclasses import dataclass

from paperread.maths.backends.numbers import Array
from paperread.maths.program import Apply, Binding, Branches, Length, Load, Named, Op, Take
from paperread.maths.solving import Solution
from paperread.maths.tex.atoms import Atoms, key_of

_MOST_STEPS = 14
_SLIGHT = ("transpose", "same", "negate")


@dataclass(frozen=True)
class Stage:
    op: Op
    atoms: Atoms
    value: Array
    indices: tuple[Atoms, ...] = ()  # the first axes run over these


def stages_of(solution: Solution) -> list[Stage]:
    """The last is the whole side."""
    result, evaluation = solution.program.result, solution.evaluation
    whole = Stage(result, solution.side, solution.value)
    named = {op.args[0] for op in result.walk() if isinstance(op, Named)}
    stages: dict[str, Stage] = {}
    for op in result.walk():
        if (
            op.atoms
            and op not in named
            and _is_work(op)
            and (value := evaluation.table(op)) is not None
        ):
            indices = tuple(index.binder.names for index in evaluation.axes_of(op))
            stages.setdefault(key_of(op.atoms), Stage(op, op.atoms, value, indices))
    last = list(stages.values())[-1:]
    if last and last[0].value.shape == whole.value.shape and (last[0].value == whole.value).all():
        is_whole = key_of(last[0].atoms) == key_of(whole.atoms) or not last[0].indices
        if is_whole and not isinstance(last[0].op, Named):
            whole = Stage(last[0].op, whole.atoms, whole.value, last[0].indices)
            stages.popitem()
    inner = list(stages.values())
    # Of too many, the smallest go: they are the easiest to do in one's head.
    kept = sorted(inner, key=lambda stage: -sum(1 for _ in stage.op.walk()))[: _MOST_STEPS - 1]
    return [*(stage for stage in inner if any(stage is other for other in kept)), whole]


def _is_work(op: Op) -> bool:
    if not any(isinstance(inner, Load) for inner in _outside_lengths(op)):
        return False
    if isinstance(op, Apply) and op.name in _SLIGHT:
        return op.name == "negate" and not isinstance(op.args[0], Load | Take)
    return isinstance(op, Apply | Binding | Branches | Named)


def _outside_lengths(op: Op) -> list[Op]:
    is_length = isinstance(op, Length)
    return [] if is_length else [op, *(inner for arg in op.args for inner in _outside_lengths(arg))]
