"""Checks a function against its algorithm box, on random inputs that reach each branch."""

from collections.abc import Callable, Iterator
from typing import Any

from paperread.maths import (
    Assign,
    BoxInputs,
    BoxProgram,
    CannotRunError,
    Run,
    Swaps,
    every_statement,
    fair_readings,
    slips,
)
from paperread.model.verdicts import Verdict
from paperread.reproduce.child.arguments import in_words, parameters_of
from paperread.reproduce.child.compare import difference, is_finite
from paperread.reproduce.child.equations import Comparison
from paperread.reproduce.child.reader import ReaderCode, explain, line_of_error

_AGREES = "It agrees with the algorithm as printed."
_TRIALS = 12
_TOLERANCE = 1e-5
_FIRST_TURNS = (1, 2)


class _BoxCall:
    """Hands inputs to the reader's function, under whichever names it uses."""

    def __init__(self, function: Callable[..., Any], box: BoxProgram) -> None:
        self._function, self._positions = function, box.returns_position
        known = {name: variable for variable, name in box.arguments.items()}
        parameters = parameters_of(function)
        self._sources = {p.name: known[p.name] for p in parameters if p.name in known}
        strange = [p.name for p in parameters if p.name not in known and p.default is p.empty]
        missing = [variable for variable in box.sources if variable not in self._sources.values()]
        if len(strange) < len(missing):  # A count can be taken from the length of an array.
            missing = [variable for variable in missing if variable.rank or not variable.is_whole]
        self.fits = len(strange) == len(missing)
        self._sources |= dict(zip(strange, missing, strict=False))
        self._whole = {variable for variable, each in box.sources.items() if each.domain == "whole"}

    def __call__(self, inputs: BoxInputs, from_zero: bool) -> Any:
        """With `from_zero`, the function counts the positions that it takes and gives from 0."""
        arguments = {}
        for name, variable in self._sources.items():
            value = inputs[variable].astype(int if variable in self._whole else float)
            is_position = from_zero and variable.is_whole
            arguments[name] = value - is_position if value.shape else value.item()
        got = self._function(**arguments)
        if not (from_zero and any(self._positions)):
            return got
        if len(self._positions) == 1:
            return got + 1
        return [part + is_position for part, is_position in zip(got, self._positions, strict=True)]


def compare(name: str, reader: ReaderCode, box: BoxProgram) -> Comparison:
    line = reader.line_of(name)
    try:
        call = _BoxCall(reader.names[name], box)
    except (TypeError, ValueError):
        return Comparison(Verdict(name, "wrong", f"{name} is not a function. Write it with def."))
    if not call.fits:
        arguments = ", ".join(box.arguments.values())
        message = f"To be compared with the box, it must take these arguments: {arguments}."
        return Comparison(Verdict(name, "unchecked", message, line=line, has_check=False))
    trials = [inputs for inputs, _ in box.trials(_TRIALS)]
    has_positions = any(variable.is_whole and variable.rank for variable in box.sources)
    has_positions |= any(box.returns_position)
    found = [
        _attempt(name, reader, box, call, trials, from_zero)
        for from_zero in (False, True)[: 1 + has_positions]
    ]
    return next((each for each in found if each.verdict.status == "right"), found[0])


def _attempt(
    name: str,
    reader: ReaderCode,
    box: BoxProgram,
    call: _BoxCall,
    trials: list[BoxInputs],
    from_zero: bool,
) -> Comparison:
    line, runs = reader.line_of(name), []
    for inputs in trials:
        got, error = reader.attempt(call, inputs, from_zero)
        if error is not None:
            tried = _tried(box, inputs)
            return Comparison(
                Verdict(name, "wrong", explain(error), tried, line_of_error(error) or line)
            )
        runs.append((inputs, got))

    def gives(swaps: Swaps, skipped: Assign | None = None) -> bool:
        return not any(_difference(box, inputs, got, swaps, skipped) for inputs, got in runs)

    formulas = [(s, f) for s in every_statement(box.statements) for f in s.formulas]
    if gives({}) or any(
        gives(each) for _, f in formulas for each in fair_readings(f.program) if each
    ):
        return Comparison(Verdict(name, "right", _AGREES))
    inputs, got = next(run for run in runs if _difference(box, *run))
    # A run in which the mistake led to nan shows nothing of which one it was.
    runs = [run for run in runs if is_finite(run[1])]
    causes = (said for said, swaps, skipped in _slips(box) if runs and gives(swaps, skipped))
    said = [next(causes, ""), _difference(box, inputs, got) or ""]
    for turns in _FIRST_TURNS:
        shorter = box.cut_short(inputs, turns)
        early, error = reader.attempt(call, shorter, from_zero)
        if error is not None or _difference(box, shorter, early):
            break
        said[2:] = [f"It is right up to turn {turns}."]
    message = " ".join(filter(None, said))
    has_all = len(box.returned) == (len(got) if isinstance(got, tuple) else 1)
    return Comparison(Verdict(name, "wrong", message, _tried(box, inputs), line), has_all)


def _slips(box: BoxProgram) -> Iterator[tuple[str, Swaps, Assign | None]]:
    statements = list(every_statement(box.statements))
    for statement in statements:
        if isinstance(statement, Assign):
            yield f"It gives what the box gives without {statement.line.name}.", {}, statement
    for statement in statements:
        for message, swaps in (slip for f in statement.formulas for slip in slips(f.program)):
            yield f"See {statement.line.name}. {message}", swaps, None


def _difference(
    box: BoxProgram,
    inputs: BoxInputs,
    got: Any,
    swaps: Swaps | None = None,
    skipped: Assign | None = None,
) -> str | None:
    try:
        wanted = Run(box.statements, inputs, swaps, skipped).result
    except CannotRunError as error:
        return str(error)
    if wanted[1:]:
        return difference(got, tuple(wanted), _TOLERANCE, box.returned, squeeze=True)
    return difference(got, wanted[0], _TOLERANCE, squeeze=True, what=f"`{box.returned[0]}`")


def _tried(box: BoxProgram, inputs: BoxInputs) -> str:
    return in_words({name: inputs[variable] for variable, name in box.arguments.items()})
