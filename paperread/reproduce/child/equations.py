"""Checks a function against its equation, on random inputs whose axes differ in length."""

import inspect
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from paperread.maths import (
    Apply,
    Array,
    CannotRunError,
    Evaluation,
    Load,
    Loop,
    Op,
    Quantity,
    Swaps,
    Take,
    fair_readings,
    identifier,
    indices_in,
    latex_of,
    other_readings,
    shown,
    slips,
    stages_of,
)
from paperread.model.verdicts import Verdict
from paperread.reproduce.child.compare import as_numbers, difference
from paperread.reproduce.child.reader import ReaderCode, explain, line_of_error
from paperread.reproduce.exercise import Exercise

AGREES = "It agrees with the equation as printed."
_AGREES_WITH_TYPED = "It agrees with the equation as you typed it in your notes."
_TRIALS = 16
_TOLERANCE = 1e-5

Trial = dict[Quantity, Array]


@dataclass(frozen=True)
class Comparison:
    verdict: Verdict
    is_about_numbers: bool = False  # and not about arguments, errors or shapes


class _Call:
    """Hands a trial to the reader's function, under whichever names it uses."""

    def __init__(self, function: Callable[..., Any], exercise: Exercise) -> None:
        self.function, program = function, exercise.solution.program
        loads = {q: Load(quantity=q) for q in exercise.names}
        known: dict[str, Op] = {identifier(latex_of(op.atoms)): op for op in program.lengths}
        known |= {identifier(latex_of(q.written)): load for q, load in loads.items()}
        known |= {name: loads[q] for q, name in exercise.names.items()}
        parameters = [
            p
            for p in inspect.signature(function).parameters.values()
            if p.kind in (p.POSITIONAL_OR_KEYWORD, p.KEYWORD_ONLY)
        ]
        self.sources = {p.name: known[p.name] for p in parameters if p.name in known}
        strange = [p.name for p in parameters if p.name not in known and p.default is p.empty]
        missing = [load for load in loads.values() if load not in self.sources.values()]
        self.fits = len(strange) == len(missing)
        self.sources |= dict(zip(strange, missing, strict=False))
        takes = (op for op in program.result.walk() if isinstance(op, Take))
        places = (inner for take in takes for arg in take.args[1:] for inner in arg.walk())
        self.positions = {op.quantity for op in places if isinstance(op, Load)}

    def __call__(self, trial: Trial, from_zero: bool) -> Any:
        evaluation, arguments = Evaluation(trial), {}
        for name, source in self.sources.items():
            value = evaluation.run(source).copy()
            quantity = source.quantity if isinstance(source, Load) else None
            if not quantity or quantity.is_whole:
                value = value.astype(int)
            if from_zero and quantity in self.positions:
                value = value - 1
            arguments[name] = value if value.shape else value.item()
        return self.function(**arguments)


def compare(name: str, reader: ReaderCode, exercise: Exercise) -> Comparison:
    """Code that follows the other reading of a guess is told so, and how to make it the one."""
    ours = _compare(name, reader, exercise)
    for guess, solution in (
        other_readings(exercise.solution) if ours.verdict.status != "right" else ()
    ):
        if (
            guess.other
            and _compare(name, reader, Exercise(solution, exercise.part)).verdict.status == "right"
        ):
            message = f"{guess.sentence} Yours agrees with the other reading."
            return Comparison(replace(ours.verdict, message=message, correction=guess.other))
    return ours


def _compare(name: str, reader: ReaderCode, exercise: Exercise) -> Comparison:
    line = reader.line_of(name)
    try:
        call = _Call(reader.names[name], exercise)
    except (TypeError, ValueError):
        return Comparison(Verdict(name, "wrong", f"{name} is not a function. Write it with def."))
    if not call.fits:
        arguments = ", ".join(exercise.names.values())
        message = (
            f"To be compared with the equation, it must take just these arguments: {arguments}."
        )
        return Comparison(Verdict(name, "unchecked", message, line=line, has_check=False))
    trials = list(_trials(exercise))
    # A reader may count positions from 0, as Python does.
    attempts = [
        _attempt(name, reader, exercise, call, trials, zero)
        for zero in ((False, True) if call.positions else (False,))
    ]
    return next((found for found in attempts if found.verdict.status == "right"), attempts[0])


def _trials(exercise: Exercise) -> Iterator[Trial]:
    for seed in range(_TRIALS):
        try:
            yield exercise.solution.sampler.trial(seed)
        except CannotRunError:
            continue


def _attempt(
    name: str,
    reader: ReaderCode,
    exercise: Exercise,
    call: _Call,
    trials: list[Trial],
    from_zero: bool,
) -> Comparison:
    result, results = exercise.solution.program.result, []
    for trial in trials:
        got, error = reader.attempt(call, trial, from_zero)
        if error is not None:
            line = line_of_error(error) or reader.line_of(name)
            return Comparison(Verdict(name, "wrong", explain(error), _tried(exercise, trial), line))
        results.append(got)
    runs = list(zip(trials, results, strict=True))
    readings = fair_readings(exercise.solution.program)
    if any(_gives(result, swaps, runs) for swaps in readings) or _gives(
        _from_zero(result), {}, runs
    ):
        return Comparison(
            Verdict(name, "right", _AGREES_WITH_TYPED if exercise.is_typed else AGREES)
        )
    trial, got = next(run for run in runs if not _gives(result, {}, [run]))
    want = Evaluation(trial).run(result)
    found = difference(got, want, _TOLERANCE, squeeze=True)
    message = f"{_where_they_part(exercise, runs) or ''} {found}".strip()
    numbers = as_numbers(got)
    is_about_numbers = numbers is not None and numbers.shape == want.shape
    verdict = Verdict(name, "wrong", message, _tried(exercise, trial), reader.line_of(name))
    return Comparison(verdict, is_about_numbers)


def _from_zero(result: Op) -> Op:
    """The position of a largest value, as np.argmax counts it."""
    inner = result.args[0] if isinstance(result, Apply) and result.name == "add" else result
    if isinstance(inner, Loop) and inner.name in ("argmax", "argmin"):
        return inner
    is_position = isinstance(result, Apply) and result.name in ("argmax", "argmin")
    return Apply((result,), name="one_less") if is_position else result


def _gives(op: Op, swaps: Swaps, runs: list[tuple[Trial, Any]]) -> bool:
    try:
        wanted = ((got, Evaluation(trial, swaps).run(op)) for trial, got in runs)
        return all(difference(got, want, _TOLERANCE, squeeze=True) is None for got, want in wanted)
    except CannotRunError:
        return False


def _where_they_part(exercise: Exercise, runs: list[tuple[Trial, Any]]) -> str | None:
    program = exercise.solution.program
    for message, swaps in slips(program):
        if _gives(program.result, swaps, runs):
            return message
    for stage in stages_of(exercise.solution)[-2::-1]:
        if not indices_in(stage.op) and _gives(stage.op, {}, runs):
            return f"It gets as far as {shown(stage.atoms)}, and stops there."
    if program.result.rank == 2 and _gives(Apply((program.result,), name="transpose"), {}, runs):
        return "It is the transpose of what the equation gives."
    each = []
    for trial, got in runs:
        numbers, want = as_numbers(got), Evaluation(trial).run(program.result)
        if numbers is None or numbers.shape != want.shape:
            return None
        each.append(np.ravel(numbers)[np.ravel(want) != 0] / np.ravel(want)[np.ravel(want) != 0])
    ratios = np.concatenate(each)
    if ratios.size > 1 and ratios[0] and np.allclose(ratios, ratios[0], rtol=_TOLERANCE, atol=0):
        return f"It is always {ratios[0]:.4g} times what the equation gives."
    return None


def _tried(exercise: Exercise, trial: Trial) -> str:
    return ", ".join(
        f"{name} of shape {trial[q].shape}" if trial[q].shape else f"{name} = {trial[q]:.3g}"
        for q, name in exercise.names.items()
    )
