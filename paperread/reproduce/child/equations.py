"""Checks a function against its equation, on random inputs whose axes differ in length."""

import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

from paperread.maths import (
    TOLERANCE,
    Apply,
    Evaluation,
    Load,
    Loop,
    Op,
    Take,
    Trial,
    Trials,
    fair_readings,
    identifier,
    latex_of,
    other_readings,
)
from paperread.model.verdicts import Verdict
from paperread.reproduce.child.arguments import in_words, parameters_of
from paperread.reproduce.child.compare import as_numbers, difference
from paperread.reproduce.child.mistakes import Runs, gives, mistake_in
from paperread.reproduce.child.reader import ReaderCode, explain, line_of_error
from paperread.reproduce.exercise import Exercise

AGREES = "It agrees with the equation as printed."
_AGREES_WITH_TYPED = "It agrees with the equation as you typed it in your notes."
_PREDICTED = re.compile(r"_?pred(icted)?$")
_NOT_TELLING = (
    "No inputs were found that reach every case of the equation, so agreeing with it would show "
    "too little. Give the function EXAMPLES."
)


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
        parameters = parameters_of(function)
        self.sources = {p.name: known[p.name] for p in parameters if p.name in known}
        strange = [p.name for p in parameters if p.name not in known and p.default is p.empty]
        missing = [load for load in loads.values() if load not in self.sources.values()]
        optional = [p.name for p in parameters if p.name not in known and p.name not in strange]
        strange += optional[: max(len(missing) - len(strange), 0)]  # such as eps=0.2
        self.fits = len(strange) == len(missing)
        stubs = {exercise.names[load.quantity]: load for load in missing}
        self.sources |= {own: stubs[stub] for own, stub in _paired(strange, list(stubs)).items()}
        known_range = exercise.solution.sampler.ranges.known
        self.whole = {
            q for q in loads if q.is_whole or (known_range(q) in ("count", "whole") and not q.rank)
        }
        takes = (op for op in program.result.walk() if isinstance(op, Take))
        places = (inner for take in takes for arg in take.args[1:] for inner in arg.walk())
        self.positions = {op.quantity for op in places if isinstance(op, Load)}

    def __call__(self, trial: Trial, from_zero: bool) -> Any:
        evaluation, arguments = Evaluation(trial.inputs), {}
        for name, source in self.sources.items():
            value = evaluation.run(source).copy()
            quantity = source.quantity if isinstance(source, Load) else None
            if not quantity or quantity in self.whole:
                value = value.astype(int)
            if from_zero and quantity in self.positions:
                value = value - 1
            arguments[name] = value if value.shape else value.item()
        return self.function(**arguments)


def _paired(own: list[str], stubs: list[str]) -> dict[str, str]:
    """Pair mu with the stub's mu_k, y_pred with y_hat, and the other names in order."""
    pairs: dict[str, str] = {}
    for name in own:
        alike = [stub for stub in stubs if stub.startswith(_PREDICTED.sub("_hat", name))]
        if len(alike) == 1 and alike[0] not in pairs.values():
            pairs[name] = alike[0]
    spare = (stub for stub in stubs if stub not in pairs.values())
    return pairs | dict(zip((name for name in own if name not in pairs), spare, strict=False))


def compare(name: str, reader: ReaderCode, exercise: Exercise) -> Comparison:
    """Code that follows the other reading of a guess is told so, and how to make it the one."""
    ours = _compare(name, reader, exercise)
    is_open = ours.verdict.status != "right" and ours.verdict.message != _NOT_TELLING
    for guess, solution in other_readings(exercise.solution) if is_open else ():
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
    trials = Trials(exercise.solution)
    # A reader may count positions from 0, as Python does.
    attempts = [
        _attempt(name, reader, exercise, call, trials, zero)
        for zero in ((False, True) if call.positions else (False,))
    ]
    return next((found for found in attempts if found.verdict.status == "right"), attempts[0])


def _attempt(
    name: str, reader: ReaderCode, exercise: Exercise, call: _Call, trials: Trials, from_zero: bool
) -> Comparison:
    solution, line = exercise.solution, reader.line_of(name)

    def mistake_on_squares() -> str:
        tried = ((trial, reader.attempt(call, trial, from_zero)) for trial in trials.square_ones())
        runs = [(trial, got) for trial, (got, error) in tried if error is None]
        return mistake_in(solution, trials, runs) or ""

    runs: Runs = []
    for trial in trials.chosen:
        got, error = reader.attempt(call, trial, from_zero)
        if error is not None:
            message = f"{mistake_on_squares()} {explain(error)}".strip()
            case = _tried(exercise, trial)
            return Comparison(Verdict(name, "wrong", message, case, line_of_error(error) or line))
        runs.append((trial, got))
    is_right = any(gives(trials, runs, swaps) for swaps in fair_readings(solution.program))
    if is_right or gives(trials, runs, {}, _from_zero(solution.program.result)):
        if not trials.are_telling:
            return Comparison(Verdict(name, "unchecked", _NOT_TELLING, line=line, has_check=False))
        return Comparison(
            Verdict(name, "right", _AGREES_WITH_TYPED if exercise.is_typed else AGREES)
        )
    trial, got = next(run for run in runs if not gives(trials, [run], {}))
    numbers = as_numbers(got)
    is_about_numbers = numbers is not None and numbers.shape == trial.value.shape
    mistake = mistake_in(solution, trials, runs) or (
        "" if is_about_numbers else mistake_on_squares()
    )
    message = f"{mistake} {difference(got, trial.value, TOLERANCE, squeeze=True)}".strip()
    return Comparison(
        Verdict(name, "wrong", message, _tried(exercise, trial), line), is_about_numbers
    )


def _from_zero(result: Op) -> Op:
    """The position of a largest value, as np.argmax counts it."""
    inner = result.args[0] if isinstance(result, Apply) and result.name == "add" else result
    if isinstance(inner, Loop) and inner.name in ("argmax", "argmin"):
        return inner
    is_position = isinstance(result, Apply) and result.name in ("argmax", "argmin")
    return Apply((result,), name="one_less") if is_position else result


def _tried(exercise: Exercise, trial: Trial) -> str:
    return in_words({name: trial.inputs[quantity] for quantity, name in exercise.names.items()})
