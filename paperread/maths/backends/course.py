"""Runs an update or a recurrence for a few steps, feeding each result back in."""

from dataclasses import dataclass

from paperread.maths.backends.numbers import Array, Evaluation
from paperread.maths.limits import CannotRunError
from paperread.maths.notation.names import family_key
from paperread.maths.notation.steps import dates_of, lag_of
from paperread.maths.program import Named, Op, indices_in
from paperread.maths.shapes.quantities import Quantity
from paperread.maths.solving import Solution
from paperread.maths.tex.atoms import Atoms, every_atom, key_of

_SHOWN_STEPS = (0, 1, 2, 3, 4, 5, 10, 19, 20)  # The last two show a value that swings.
_MOST_OPERATIONS = 20_000
_FEWEST_STEPS = 2
_LARGEST = 1e9  # from which it is plain that it grows without end


@dataclass(frozen=True)
class Feedback:
    """Where each input of the next step comes from."""

    state: Quantity  # the input that the result becomes
    sources: dict[Quantity, Op | Quantity]
    counter: Quantity | None  # the number of the step, if that is an input
    direction: int  # in which that number moves


@dataclass(frozen=True)
class Course:
    state: Quantity
    values: dict[int, Array]  # by the number of steps taken
    held: list[Quantity]


def course_of(solution: Solution) -> Course | None:
    if not (feedback := feedback_of(solution)):
        return None
    inputs, spent = dict(solution.inputs), 0
    values = {0: inputs[feedback.state]}
    for step in range(1, _SHOWN_STEPS[-1] + 1):
        evaluation = Evaluation(inputs)
        try:
            inputs = inputs | {
                quantity: evaluation.run(source) if isinstance(source, Op) else inputs[source]
                for quantity, source in feedback.sources.items()
            }
        except CannotRunError:
            break
        if feedback.counter:
            inputs[feedback.counter] = inputs[feedback.counter] + feedback.direction
        if step in _SHOWN_STEPS:
            values[step] = inputs[feedback.state]
        spent += evaluation.operations
        if spent > _MOST_OPERATIONS or abs(inputs[feedback.state]).max() > _LARGEST:
            break
    held = [q for q in inputs if q not in feedback.sources and q is not feedback.counter]
    return Course(feedback.state, values, held) if len(values) > _FEWEST_STEPS else None


def feedback_of(solution: Solution) -> Feedback | None:
    """None unless the result is an input's next value, and all else may fairly stay as it is."""
    program, left = solution.program, solution.left
    if not left or not solution.statement.is_equality:
        return None
    named = (op for op in program.result.walk() if isinstance(op, Named) and not indices_in(op))
    sources: dict[Quantity, Op | Quantity] = {}
    letter, direction = "", 1
    for quantity in program.inputs:
        if key_of(quantity.written) == key_of(left) and key_of(left) in key_of(solution.side):
            sources[quantity] = program.result
        elif (lag := lag_of(quantity.written, left)) and abs(lag[1]) == 1:
            sources[quantity], (letter, direction) = program.result, lag
    if (
        len(sources) != 1
        or solution.inputs[state := next(iter(sources))].shape != solution.value.shape
    ):
        return None
    later: list[tuple[Atoms, Op | Quantity]] = [(state.written, state)]
    later += [(op.atoms, op) for op in named]
    for quantity in program.inputs:
        follows = (
            each for name, each in later if lag_of(quantity.written, name) == (letter, direction)
        )
        if quantity is not state and (source := next(follows, None)):
            sources[quantity] = source
    others = [quantity for quantity in program.inputs if quantity not in sources]
    if any(_changes_too(solution, quantity, state, letter) for quantity in others):
        return None
    counter = next((quantity for quantity in others if letter and quantity.key == letter), None)
    return Feedback(state, sources, counter, direction)


def _changes_too(solution: Solution, other: Quantity, state: Quantity, letter: str) -> bool:
    """As ∇L(θ) does with θ, a layer's weights with the layer, and a second state with the step."""
    if other.is_term:
        inside = (atom.bare.key for atom in every_atom(other.written))
        return not state.is_term and state.letter.bare.key in inside
    if other.letter.text == state.letter.text and len(other.shape) > len(state.shape):
        return True  # The state is one of its entries.
    dates = [date for date in dates_of(other.written) if letter and date.letter == letter]
    if dates and len(other.shape) - len(other.axes) > 1:
        return True
    lefts = (each.sides[0] for each in solution.formula.statements if each.relations[:1] == ("←",))
    if any(key_of(left) == other.key for left in lefts):
        return True
    # So does what another formula works out from the state, or from its own past.
    usages, family = solution.formula.ledger.usages(other.letter), family_key(other.letter)
    sides = (side for usage in usages for name, side in usage.equated if family_key(name) == family)
    letters = {other.letter.bare.key, state.letter.bare.key}
    return any(atom.bare.key in letters for side in sides for atom in every_atom(side))
