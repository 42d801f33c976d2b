"""The parts of an equation that may be its idea, each with a way to run it without that part."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from paperread.maths.backends.course import feedback_of
from paperread.maths.notation.conventions import is_usually
from paperread.maths.notation.ranges import words_for
from paperread.maths.program import (
    Apply,
    Length,
    Load,
    Loop,
    Named,
    Op,
    Program,
    applies,
    inputs_in,
)
from paperread.maths.shapes.arithmetic import constant_value, has_convention
from paperread.maths.shapes.quantities import Quantity
from paperread.maths.solving import Solution
from paperread.maths.tex.atoms import shown


@dataclass(frozen=True)
class Neutral:
    """A value at which a setting does nothing, as a weight of 0 or a temperature of 1."""

    quantity: Quantity
    value: int


@dataclass(frozen=True)
class Omission:
    part: str  # in words
    program: Program  # without it


def ablations(solution: Solution) -> Iterator[Neutral | Omission]:
    """Settings first, since the reader's own function can be run without those."""
    program = solution.program
    steps = [op for op in program.result.walk() if isinstance(op, Apply)]
    neutral = {found.quantity: found for op in steps for found in _settings(solution, op)}
    yield from neutral.values()
    for op in steps:
        first, last = op.args[0], op.args[-1]
        is_scale = any(isinstance(inner, Length) for inner in last.walk()) and applies(last, "sqrt")
        if op.name == "divide" and is_scale:
            yield _without(program, op, first, f"the division by {shown(last.atoms)}")
        if op.name == "clip":
            yield _without(program, op, first, "the clipping")
    top = _outermost(program.result)
    if applies(top, "add", "subtract") and top.args[1].atoms and top.args[0].rank == top.rank:
        kept, lost = top.args
        is_plain = [isinstance(arg, Load) and not arg.quantity.is_term for arg in top.args]
        if is_plain == [True, False] and applies(top, "add") and 0 < lost.rank == top.rank:
            kept, lost = lost, kept  # a shortcut, as in x + f(x)
        is_set = any(quantity in neutral for quantity in inputs_in(lost))
        if inputs_in(lost) and inputs_in(kept) and not (is_set or has_convention(lost, "bias")):
            yield _without(program, top, kept, f"the term {shown(lost.atoms)}")


def _settings(solution: Solution, op: Apply) -> Iterator[Neutral]:
    ledger, first, last = solution.formula.ledger, op.args[0], op.args[-1]
    if op.name == "divide" and (setting := _number(last)):
        is_named = "temperature" in words_for(ledger, setting.written)
        if is_named or is_usually(setting.letter, "temperature"):
            yield Neutral(setting, 1)
    is_rest = applies(first, "subtract") and constant_value(first.args[0]) == 1
    if op.name == "power" and is_rest and (setting := _number(last)):
        yield Neutral(setting, 0)  # the γ of (1 − p)^γ
    if op.name not in ("add", "subtract"):
        return
    is_data = any(
        has_convention(last, convention) for convention in ("outcome", "probability", "tiny")
    )
    if constant_value(first) == 1 and not is_data and (setting := _number(last)):
        yield Neutral(setting, 0)  # the m of m a + (1 − m) b
    for term in op.args:
        if (setting := _number(term)) and "margin" in words_for(ledger, setting.written):
            yield Neutral(setting, 0)
    if op is solution.program.result and feedback_of(solution) and isinstance(first, Load):
        return  # What scales an update is its step size, without which nothing moves.
    while applies(last, "multiply", "divide"):
        last = last.args[0]
        is_rate = (setting := _number(last)) and "rate" in words_for(ledger, setting.written)
        if setting and is_usually(setting.letter, "weighting") and not is_rate:
            yield Neutral(setting, 0)


def _number(op: Op) -> Quantity | None:
    is_number = isinstance(op, Load) and not (op.rank or op.quantity.is_term)
    return op.quantity if isinstance(op, Load) and is_number else None


def _outermost(op: Op) -> Op:
    if isinstance(op, Loop) and op.name == "stack":
        return _outermost(op.args[2])
    return _outermost(op.args[0]) if isinstance(op, Named) else op


def _without(program: Program, old: Op, new: Op, part: str) -> Omission:
    def rebuilt(op: Op) -> Op:
        return new if op is old else replace(op, args=tuple(map(rebuilt, op.args)))

    return Omission(part, replace(program, result=rebuilt(program.result)))
