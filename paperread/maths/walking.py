"""Takes an equation apart, and works it out where that can be done."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any

from paperread.errors import UsageError
from paperread.maths.backends.code import function_name, to_code
from paperread.maths.backends.numbers import Array
from paperread.maths.backends.question import ask
from paperread.maths.backends.signs import signs_in
from paperread.maths.backends.steps import stages_of
from paperread.maths.backends.words import read_aloud
from paperread.maths.formula import ReadFormula, read_formula
from paperread.maths.given import as_array
from paperread.maths.limits import CannotRunError
from paperread.maths.notation.context import Context, context_of
from paperread.maths.program import senses_of
from paperread.maths.solving import Solution, guesses_in, solve
from paperread.maths.symbols import symbols_of
from paperread.maths.tex.atoms import every_atom, latex_of
from paperread.model.corrections import Kind
from paperread.model.equation_labels import how_to_type
from paperread.model.outline import Outline
from paperread.model.text import one_line, shorten
from paperread.model.walk import Walk, WalkInput, WalkStep


def walk_of(
    outline: Outline,
    index: int,
    lets: Mapping[str, Any] | None = None,
    part: int = 1,
    kinds: Mapping[str, Kind] | None = None,
) -> Walk:
    """The walk of one of a paper's equations."""
    if latex := outline.equations[index].latex:
        return walk(latex, context_of(outline, index), lets, part, kinds)
    reason = f"It could not be read with certainty. {how_to_type(outline, index)}"
    return Walk(None, "", reason=reason)


def walk(
    latex: str,
    context: Context | None = None,
    lets: Mapping[str, Any] | None = None,
    part: int = 1,
    kinds: Mapping[str, Kind] | None = None,
) -> Walk:
    """`lets` and `kinds` are by names as a reader types them. `part` picks one statement."""
    arrays = {name: as_array(name, value) for name, value in (lets or {}).items()}
    try:
        axes = {name: array.ndim for name, array in arrays.items()}
        formula = read_formula(latex, context or Context(), axes, kinds)
    except CannotRunError as error:
        return Walk(latex, "", reason=str(error))
    if len(formula.ledger.given) < len(arrays):
        raise UsageError("Two of the names that were given mean the same input. Leave one out.")
    parts = max(len(formula.statements), 1)
    if not 1 <= part <= parts:
        raise UsageError(
            f"The equation has {parts} part{'s' if parts > 1 else ''}. Choose from 1 to {parts}."
        )
    given = dict(zip(formula.ledger.given, arrays.values(), strict=True))
    try:
        if not formula.statements:
            raise CannotRunError("It is empty.")
        solution = solve(formula, formula.statements[part - 1], given)
    except CannotRunError as error:
        return replace(_described(latex, formula, None), reason=str(error), parts=parts)
    unused = _unused(solution, formula, dict(zip(given, arrays, strict=True)))
    return _worked(replace(_described(latex, formula, solution), parts=parts), solution, unused)


def _described(latex: str, formula: ReadFormula, solution: Solution | None) -> Walk:
    """The words, the signs and the symbols, all by the reading that the numbers have."""
    senses = senses_of(solution.program) if solution else {}
    reading, signs = read_aloud(formula, senses), tuple(signs_in(formula, senses))
    sides = [side for statement in formula.statements for side in formula.sides(statement)[-1:]]
    guesses = solution.guesses if solution else guesses_in(formula, sides)
    assumptions = tuple(guess.sentence for guess in guesses)
    flips = [guess.other for guess in guesses if guess.other]
    corrections = tuple(flips if solution else dict.fromkeys([*formula.ledger.choices, *flips]))
    symbols = symbols_of(formula, solution)
    return Walk(latex, reading, symbols, signs, assumptions=assumptions, corrections=corrections)


def _worked(spoken: Walk, solution: Solution, unused: list[str]) -> Walk:
    stages = stages_of(solution)
    steps = (
        WalkStep(latex_of(s.atoms), s.value.shape, _plain(s.value), tuple(map(latex_of, s.indices)))
        for s in stages
    )
    return replace(
        spoken,
        runs=True,
        inputs=tuple(_inputs(solution)),
        steps=tuple(steps),
        value=_plain(solution.value),
        assumptions=(*solution.assumptions, *_assumed_of_inputs(solution), *unused),
        code=to_code(solution.program, function_name(solution.program, solution.left)),
        question=ask(stages, solution.evaluation),
    )


def _inputs(solution: Solution) -> Iterator[WalkInput]:
    for quantity, value in solution.inputs.items():
        is_stated = not value.shape and solution.sampler.stated(quantity) == float(value)
        origin = "given" if quantity.given else "paper" if is_stated else "example"
        yield WalkInput(quantity.latex, value.shape, _plain(value), origin)


def _assumed_of_inputs(solution: Solution) -> Iterator[str]:
    made_up = [quantity for quantity in solution.inputs if not quantity.given]
    if terms := [quantity.shown for quantity in made_up if quantity.is_term]:
        yield f"Taken as an input, without looking inside: {', '.join(terms)}."


def _unused(solution: Solution, formula: ReadFormula, names: Mapping[str, str]) -> list[str]:
    """A value that goes unused while other inputs are made up is a slip, or a misreading."""
    used = {quantity.given for quantity in solution.program.inputs}
    written = {
        key
        for s in formula.statements
        for atom in every_atom(s.atoms)
        for key in (atom.key, atom.bare.key)
    }
    written |= {n.key for s in formula.statements for side in formula.sides(s) for n in side.walk()}
    is_complete = None not in used
    notes = []
    for key, name in names.items():
        if key in used:
            continue
        name = shorten(one_line(name), 40)
        if not (is_complete and key in written):
            inputs = ", ".join(quantity.latex for quantity in solution.program.inputs)
            raise UsageError(
                f"{name} is not an input of this equation. Its inputs are: {inputs or 'none'}."
            )
        notes.append(f"The value that was given for {name} is not needed.")
    return notes


def _plain(value: Array) -> Any:
    """Whole numbers stay whole, so that JSON shows 2 and not 2.0."""
    is_whole = (value == value.round()).all() and (abs(value) < 2**53).all()
    return (value.astype(int) if is_whole else value).tolist()
