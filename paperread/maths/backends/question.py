"""Asks one question about a worked example."""

import numpy as np

from paperread.maths.backends.numbers import Array, Evaluation
from paperread.maths.backends.numerals import figure, shape_words
from paperread.maths.backends.steps import Stage
from paperread.maths.program import Apply, Loop, Op, indices_in
from paperread.maths.tex.atoms import shown
from paperread.model.walk import WalkQuestion

_SIGNS = {"add": "+", "subtract": "−", "multiply": "×", "divide": "÷", "power": "to the power"}
_MOST_TERMS = 6  # of a sum that is done by hand


def ask(stages: list[Stage], evaluation: Evaluation) -> WalkQuestion:
    """An entry of the first product or sum, or else of the last plain step, or else the shape."""
    worked = [(n, stage, _working(stage.op, evaluation)) for n, stage in enumerate(stages)]
    able = [entry for entry in worked if entry[2]]
    gathering = [
        e for e in able if isinstance(e[1].op, Loop) or getattr(e[1].op, "name", "") == "matmul"
    ]
    if able:
        number, stage, working = gathering[0] if gathering else able[-1]
        answer = float(stage.value.flat[0])
        place = ("", "the first entry of ", "the top left entry of ")[min(stage.value.ndim, 2)]
        text = f"With these numbers, what is {place}{shown(stage.atoms)}?"
        return WalkQuestion(text, "entry", answer, f"{working} = {figure(answer)}", number)
    last, number = stages[-1], len(stages) - 1
    shape = last.value.shape
    working = f"{shown(last.atoms)} is {shape_words(shape)}."
    text = f"What shape has {shown(last.atoms)}? Answer as in 2 × 3, or 1 for one number."
    return WalkQuestion(text, "shape", shape, working, number)


def _working(op: Op, evaluation: Evaluation) -> str | None:
    """How the first entry comes about."""
    if isinstance(op, Loop) and op.name in ("sum", "prod") and len(op.args) == 3:
        terms = evaluation.table(op.args[2])
        if (
            terms is None
            or indices_in(op)
            or not indices_in(op.args[2])
            or len(terms) > _MOST_TERMS
        ):
            return None
        return (" + " if op.name == "sum" else " × ").join(_term(term) for term in terms)
    if not isinstance(op, Apply) or len(op.args) != 2 or indices_in(op):
        return None
    left, right = (evaluation.table(arg) for arg in op.args)
    if left is None or right is None:
        return None
    if op.name == "matmul":
        row, column = np.atleast_2d(left)[0], np.atleast_2d(right.T)[0]
        pairs = (f"{_term(a)} × {_term(b)}" for a, b in zip(row, column, strict=True))
        return " + ".join(pairs) if len(row) <= _MOST_TERMS else None
    return f"{_term(left)} {_SIGNS[op.name]} {_term(right)}" if op.name in _SIGNS else None


def _term(value: Array) -> str:
    number = float(np.ravel(value)[0])
    return f"({figure(number)})" if number < 0 else figure(number)
