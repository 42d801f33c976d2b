"""Makes up data on which a method's equations run in turn, each result feeding the next."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field

import numpy as np

from paperread.maths import Array, CannotRunError, Quantity, Solution, own_inputs
from paperread.reproduce.joining.order import sources_of

EXAMPLES = 3  # in the batch, where a later equation needs a result for each


@dataclass(eq=False)
class Datum:
    """A made-up input, or the result of a stage."""

    latex: str
    value: Array
    is_batch: bool = False  # its first axis runs over the examples


@dataclass(eq=False)
class ToyStage:
    solution: Solution
    arguments: dict[Quantity, Datum]
    result: Datum
    each: list[Quantity] = field(default_factory=list)  # the arguments that it takes one by one
    loose: list[Quantity] = field(default_factory=list)  # made up, though a stage gives them


def toy_run(solutions: Sequence[Solution], seed: int = 0) -> list[ToyStage]:
    """One stage for each equation. They stand in the order in which they feed each other."""
    links = [
        {
            quantity: source
            for quantity, source in sources_of(solutions, place).items()
            if source < place
        }
        for place in range(len(solutions))
    ]
    batched = _batched(solutions, links)
    stages: list[ToyStage] = []
    made_up: dict[str, Datum] = {}
    for place, solution in enumerate(solutions):
        fed = {quantity: stages[source].result for quantity, source in links[place].items()}
        inputs = solution.program.inputs
        shared = {q: made_up[q.key] for q in inputs if q.key in made_up and q not in fed}
        stage = _first_that_runs(
            solution,
            [fed | shared, fed, shared, {}],
            place in batched,
            seed * len(solutions) + place,
        )
        stage.loose = [
            quantity for quantity, datum in fed.items() if stage.arguments[quantity] is not datum
        ]
        made_up = {q.key: datum for q, datum in stage.arguments.items() if q not in fed} | made_up
        stages.append(stage)
    return stages


def _batched(solutions: Sequence[Solution], links: list[dict[Quantity, int]]) -> set[int]:
    """The equations that give one hᵢ, where a later one takes them all or nothing takes any."""
    taken = {source for each in links for source in each.values()}
    batched = {n for n, each in enumerate(solutions) if n not in taken and not each.left}
    for place in reversed(range(len(solutions))):
        for quantity, source in links[place].items():
            takes_all = quantity.rank == solutions[source].value.ndim + 1
            if takes_all or (place in batched and quantity in own_inputs(solutions[place])):
                batched.add(source)
    return batched


def _first_that_runs(
    solution: Solution, choices: list[dict[Quantity, Datum]], is_batched: bool, seed: int
) -> ToyStage:
    for known in choices:
        with suppress(CannotRunError):
            return _stage(solution, known, is_batched, seed)
    arguments = {q: Datum(q.latex, value) for q, value in solution.inputs.items()}
    return ToyStage(solution, arguments, Datum("", solution.value))


def _stage(
    solution: Solution, known: Mapping[Quantity, Datum], is_batched: bool, seed: int
) -> ToyStage:
    """An input whose axes are not those of its datum is made up anew."""
    each = [q for q, datum in known.items() if datum.is_batch and datum.value.ndim - 1 == q.rank]
    known = {q: datum for q, datum in known.items() if q in each or datum.value.ndim == q.rank}
    if is_batched or each:
        each += [quantity for quantity in own_inputs(solution) if quantity not in known]
    fixed = {q: datum.value for q, datum in known.items() if q not in each}
    runs = []
    for example in range(EXAMPLES if each else 1):
        own = {q: known[q].value[example] for q in each if q in known}
        inputs, evaluation = solution.sampler.example(fixed | own, seed * EXAMPLES + example)
        fixed = {q: value for q, value in inputs.items() if q not in each}
        runs.append((inputs, evaluation.run(solution.program.result)))

    def gathered(values: list[Array], is_batch: bool) -> Array:
        if len({value.shape for value in values}) > 1:
            raise CannotRunError("The examples differ in shape.")
        return np.array(values) if is_batch else values[0]

    arguments = {
        q: known.get(q)
        or Datum(q.latex, gathered([run[0][q] for run in runs], q in each), q in each)
        for q in solution.program.inputs
    }
    result = Datum("", gathered([value for _, value in runs], bool(each)), bool(each))
    return ToyStage(solution, arguments, result, each)
