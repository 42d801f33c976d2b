"""Picks the parts of a method that are worth running it without, by trying them on the toy data."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from paperread.maths import Array, CannotRunError, Evaluation, Neutral, Omission, ablations
from paperread.reproduce.joining.toy import EXAMPLES, Datum, ToyStage

_MOST = 3
_PLAIN_CHANGE = 0.01  # of the result's size


@dataclass(frozen=True)
class Contrast:
    stage: ToyStage
    ablation: Neutral | Omission
    outcome: ToyStage  # the last one that it changes
    without: Array  # what that one then gives


def contrasts(stages: list[ToyStage], by_worth: list[ToyStage]) -> list[Contrast]:
    """Those that have a value and change it, from the equations that the paper leans on most."""
    found: dict[object, Contrast] = {}
    for stage in by_worth:
        for contrast in _of_stage(stages, stage):
            ablation = contrast.ablation
            key = (
                stage.arguments[ablation.quantity]
                if isinstance(ablation, Neutral)
                else ablation.part
            )
            found.setdefault(key, contrast)
        if len(found) >= _MOST:
            break
    return list(found.values())[:_MOST]


def _of_stage(stages: list[ToyStage], stage: ToyStage) -> Iterator[Contrast]:
    for ablation in ablations(stage.solution):
        if isinstance(ablation, Neutral) and ablation.quantity in stage.each:
            continue
        try:
            values = _run(stages, stage, ablation)
        except CannotRunError:
            continue
        if changed := [
            other for other in stages if _differ(values[other.result], other.result.value)
        ]:
            yield Contrast(stage, ablation, changed[-1], values[changed[-1].result])


def _run(
    stages: list[ToyStage], changed: ToyStage, ablation: Neutral | Omission
) -> dict[Datum, Array]:
    values: dict[Datum, Array] = {}
    if isinstance(ablation, Neutral):
        values[changed.arguments[ablation.quantity]] = np.array(float(ablation.value))
    for stage in (stage for stage in stages if stage.result not in values):
        program = stage.solution.program
        if isinstance(ablation, Omission) and stage is changed:
            program = ablation.program
        inputs = {q: values.get(datum, datum.value) for q, datum in stage.arguments.items()}
        results = [
            Evaluation(inputs | {q: inputs[q][example] for q in stage.each}).run(program.result)
            for example in range(EXAMPLES if stage.each else 1)
        ]
        values[stage.result] = np.array(results) if stage.each else results[0]
    return values


def _differ(one: Array, other: Array) -> bool:
    return (
        one.shape != other.shape or np.abs(one - other).max() > _PLAIN_CHANGE * np.abs(other).max()
    )
