"""Takes an equation apart, and works it out where that can be done."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any

import numpy as np

from paperread.errors import UsageError
from paperread.maths.backends.code import function_name, to_code
from paperread.maths.backends.course import course_of
from paperread.maths.backends.curves import Dial, curve_of, knob_of
from paperread.maths.backends.numbers import Array
from paperread.maths.backends.question import ask
from paperread.maths.backends.signs import signs_in
from paperread.maths.backends.steps import stages_of
from paperread.maths.backends.trend import ask_of_trend
from paperread.maths.backends.words import read_aloud
from paperread.maths.formula import ReadFormula, read_formula
from paperread.maths.given import as_array
from paperread.maths.limits import CannotRunError
from paperread.maths.notation.context import Context, context_of
from paperread.maths.notation.names import symbol_key
from paperread.maths.notation.typed import meant_by
from paperread.maths.program import senses_of
from paperread.maths.solving import Solution, guesses_in, parts_that_stand_alone, solve
from paperread.maths.symbols import symbols_of
from paperread.maths.tex.atoms import every_atom, key_of, latex_of, sign
from paperread.model.corrections import Kind
from paperread.model.equation_labels import how_to_type
from paperread.model.outline import Outline
from paperread.model.text import one_line, shorten
from paperread.model.walk import Plotted, Walk, WalkCourse, WalkCurve, WalkInput, WalkStep

_MOST_PARTS_TRIED = 4


def walk_of(
    outline: Outline,
    index: int,
    lets: Mapping[str, Any] | None = None,
    part: int | None = None,
    kinds: Mapping[str, Kind] | None = None,
    plot: Plotted | None = None,
) -> Walk:
    """The walk of one of a paper's equations."""
    if latex := outline.equations[index].latex:
        return walk(latex, context_of(outline, index), lets, part, kinds, plot)
    reason = f"It could not be read with certainty. {how_to_type(outline, index)}"
    return Walk(None, "", reason=reason)


def reading_of(outline: Outline, index: int) -> str:
    """The words of its walk, without the work of all the rest."""
    try:
        formula = read_formula(outline.equations[index].latex or "", context_of(outline, index))
    except CannotRunError:
        return ""
    try:
        return read_aloud(formula, senses_of(_first_solved(formula, None, {})[1].program))
    except CannotRunError:
        return read_aloud(formula, {})


def walk(
    latex: str,
    context: Context | None = None,
    lets: Mapping[str, Any] | None = None,
    part: int | None = None,
    kinds: Mapping[str, Kind] | None = None,
    plot: Plotted | None = None,
) -> Walk:
    """`lets` and `kinds` are by names as a reader types them.

    `part` picks one statement. By default it is the first that runs and is no mere "where".
    """
    arrays = {name: as_array(name, value) for name, value in (lets or {}).items()}
    try:
        axes = {name: array.ndim for name, array in arrays.items()}
        formula = read_formula(latex, context or Context(), axes, kinds)
    except CannotRunError as error:
        return Walk(latex, "", reason=str(error))
    if len(formula.ledger.given) < len(arrays):
        raise UsageError("Two of the names that were given mean the same input. Leave one out.")
    parts = max(len(formula.statements), 1)
    if part is not None and not 1 <= part <= parts:
        raise UsageError(
            f"The equation has {parts} part{'s' if parts > 1 else ''}. Choose from 1 to {parts}."
        )
    if arrays and parts > 1 and not part:  # Values do not change which statement is meant.
        plain = walk(latex, context, kinds=kinds)
        is_theirs = {symbol_key(name) for name in arrays} <= {
            symbol_key(i.latex) for i in plain.inputs
        }
        part = plain.part if is_theirs else 1
    given = dict(zip(formula.ledger.given, arrays.values(), strict=True))
    try:
        part, solution = _first_solved(formula, part, given)
    except CannotRunError as error:
        return replace(
            _described(latex, formula, None), reason=str(error), parts=parts, part=part or 1
        )
    unused = _unused(solution, formula, dict(zip(given, arrays, strict=True)))
    worked = _worked(
        replace(_described(latex, formula, solution), parts=parts, part=part), solution, unused
    )
    return replace(worked, curve=_curve(solution, plot)) if plot else worked


def _first_solved(
    formula: ReadFormula, asked: int | None, given: Mapping[str, Array]
) -> tuple[int, Solution]:
    failures = []
    for part in (
        [asked]
        if asked and formula.statements
        else parts_that_stand_alone(formula)[:_MOST_PARTS_TRIED]
    ):
        try:
            return part, solve(formula, formula.statements[part - 1], given)
        except CannotRunError as error:
            failures.append(error)
    raise failures[0] if failures else CannotRunError("It is empty.")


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
        question=ask_of_trend(solution, len(stages) - 1) or ask(stages, solution.evaluation),
        knob=knob.latex if (knob := knob_of(solution)) else None,
        course=_course(solution),
    )


def _course(solution: Solution) -> WalkCourse | None:
    if not (course := course_of(solution)):
        return None
    values, held = tuple(map(_plain, course.values.values())), tuple(q.latex for q in course.held)
    return WalkCourse(course.state.latex, tuple(course.values), values, held)


def _curve(solution: Solution, plot: Plotted) -> WalkCurve:
    formula, inputs = solution.formula, solution.program.inputs
    written = tuple(atom for quantity in inputs for atom in (*quantity.atoms, sign(",")))
    meant = key_of(meant_by(plot.name, written, formula.spelling))
    found = [quantity for quantity in inputs if plot.name == quantity.latex]
    found = found or [q for q in inputs if meant in (q.key, key_of(q.written), q.given)]
    if not found:
        raise _no_input(plot.name, solution)
    value = solution.inputs[found[0]]
    if not 0 <= plot.entry < value.size:
        raise UsageError(f"{found[0].shown} has only {value.size} entries. Choose one of those.")
    dial = Dial(solution, found[0], plot.entry)
    try:
        curve = curve_of(dial)
    except CannotRunError as error:
        raise UsageError(f"{error} Plot another input, or leave the plot out.") from None
    entry, heights = plot.entry if value.shape else None, tuple(map(_plain, curve.values()))
    return WalkCurve(found[0].latex, entry, dial.setting, tuple(curve), heights)


def _no_input(name: str, solution: Solution) -> UsageError:
    inputs = ", ".join(quantity.latex for quantity in solution.program.inputs)
    name = shorten(one_line(name), 40)
    return UsageError(
        f"{name} is not an input of this equation. Its inputs are: {inputs or 'none'}."
    )


def _inputs(solution: Solution) -> Iterator[WalkInput]:
    for quantity, value in solution.inputs.items():
        is_stated = not value.shape and solution.sampler.stated(quantity) == value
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
            raise _no_input(name, solution)
        notes.append(f"The value that was given for {name} is not needed.")
    return notes


def _plain(value: Array) -> Any:
    """Whole numbers stay whole, so that JSON shows 2 and not 2.0. Complex ones become "1+2j"."""
    if np.iscomplexobj(value):
        return np.vectorize(lambda number: str(number).strip("()"), otypes=[object])(value).tolist()
    is_whole = (value == value.round()).all() and (abs(value) < 2**53).all()
    return (value.astype(int) if is_whole else value).tolist()
