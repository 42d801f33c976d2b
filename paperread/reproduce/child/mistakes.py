"""Names the mistake in a reader's function: the small change to the equation that matches it."""

from typing import Any

import numpy as np

from paperread.maths import (
    TOLERANCE,
    Apply,
    Op,
    Solution,
    Swaps,
    Trial,
    Trials,
    indices_in,
    shown,
    slips,
    stages_of,
)
from paperread.reproduce.child.compare import as_numbers, difference, is_finite

Runs = list[tuple[Trial, Any]]  # each with what the reader's function gave

_FEWEST_RUNS = 3
_OF_THE_RESULT = {
    "transpose": "It is the transpose of what the equation gives.",
    "total": "It adds up entries that the equation keeps apart.",
    "mean": "It takes the mean of entries that the equation keeps apart.",
}


def gives(trials: Trials, runs: Runs, swaps: Swaps, op: Op | None = None) -> bool:
    """Whether the reader's results are those of the program with these changes."""
    for trial, got in runs:
        want = trials.value_with(trial, swaps, op) if swaps or op else trial.value
        if want is None or difference(got, want, TOLERANCE, squeeze=True):
            return False
    return True


def mistake_in(solution: Solution, trials: Trials, runs: Runs) -> str | None:
    """None where no small change gives the reader's results."""
    program = solution.program
    # A run in which the mistake led to nan shows nothing of which one it was.
    runs = [run for run in runs if is_finite(run[1]) and as_numbers(run[1]) is not None]
    wrong = [run for run in runs if not gives(trials, [run], {})]
    if len(runs) < _FEWEST_RUNS or not wrong:
        return None
    runs = [*wrong, *(run for run in runs if not any(run is other for other in wrong))]
    if len({np.asarray(got).tobytes() for _, got in runs}) == 1:
        return "It gives the same whatever its inputs are."
    if gives(trials, runs, {}, Apply((program.result,), name="negate")):
        return "It has the wrong sign."
    for message, swaps in slips(program):
        if gives(trials, runs, swaps):
            return message
    for stage in stages_of(solution)[-2::-1]:
        if not indices_in(stage.op) and gives(trials, runs, {}, stage.op):
            return f"It gets as far as {shown(stage.atoms)}, and stops there."
    for name, message in _OF_THE_RESULT.items() if program.result.rank else ():
        if gives(trials, runs, {}, Apply((program.result,), name=name)):
            return message
    return _factor(runs)


def _factor(runs: Runs) -> str | None:
    each = []
    for trial, got in runs:
        numbers = as_numbers(got)
        if numbers is None or numbers.shape != trial.value.shape:
            return None
        each.append(numbers[trial.value != 0] / trial.value[trial.value != 0])
    ratios = np.concatenate(each)
    if ratios.size > 1 and ratios[0] and np.allclose(ratios, ratios[0], rtol=TOLERANCE, atol=0):
        return f"It is always {ratios[0]:.4g} times what the equation gives."
    return None
