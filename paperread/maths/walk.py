"""Takes an equation apart, and works it out where that can be done."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any

from paperread.errors import UsageError
from paperread.maths.backends.code import function_name, to_code
from paperread.maths.backends.notation import notation_in
from paperread.maths.backends.numbers import Array
from paperread.maths.backends.question import ask
from paperread.maths.backends.steps import stages_of
from paperread.maths.backends.words import read_aloud
from paperread.maths.context import Context
from paperread.maths.formula import ReadFormula, read_formula
from paperread.maths.given import as_array
from paperread.maths.limits import CannotRunError
from paperread.maths.program import Apply
from paperread.maths.solve import Solution, solve
from paperread.maths.symbols import symbols_of
from paperread.maths.tex.atoms import every_atom, key_of, latex_of
from paperread.maths.tex.page_text import latex_from_text
from paperread.maths.tex.unicode import to_unicode
from paperread.model.text import one_line, shorten
from paperread.model.walk import Walk, WalkInput, WalkStep

NO_SOURCE = "The paper has no LaTeX source here, and a PDF's text is too unsure to calculate with."


def walk(
    latex: str,
    context: Context | None = None,
    lets: Mapping[str, Any] | None = None,
    part: int = 1,
) -> Walk:
    """`lets` gives inputs by their LaTeX names, and `part` picks one of a display's statements."""
    arrays = {name: as_array(name, value) for name, value in (lets or {}).items()}
    try:
        formula = read_formula(latex, context or Context(), {n: a.ndim for n, a in arrays.items()})
    except CannotRunError as error:
        return Walk(latex, "", reason=str(error))
    if len(formula.lexicon.given) < len(arrays):
        raise UsageError("Two of the names that were given mean the same input. Leave one out.")
    parts = max(len(formula.statements), 1)
    if not 1 <= part <= parts:
        raise UsageError(
            f"The equation has {parts} part{'s' if parts > 1 else ''}. Choose from 1 to {parts}."
        )
    spoken = Walk(latex, read_aloud(formula), parts=parts)
    given = dict(zip(formula.lexicon.given, arrays.values(), strict=True))
    try:
        if not formula.statements:
            raise CannotRunError("It is empty.")
        solution = solve(formula, formula.statements[part - 1], given)
    except CannotRunError as error:
        return _described(replace(spoken, reason=str(error)), formula, None)
    unused = _unused(solution, formula, dict(zip(given, arrays, strict=True)))
    return _described(_worked(spoken, solution, unused), formula, solution)


def walk_of_text(text: str, context: Context) -> Walk:
    """For an equation of which only the characters on the page are known."""
    # The page's text has lost its bold letters, so the glosses must lose theirs.
    glosses = (replace(g, latex=latex_from_text(to_unicode(g.latex))) for g in context.glosses)
    try:
        formula = read_formula(latex_from_text(text), Context(tuple(glosses)), {})
    except CannotRunError:
        return Walk(None, "", reason=NO_SOURCE)
    return _described(Walk(None, read_aloud(formula), reason=NO_SOURCE), formula, None)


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
        assumptions=(*solution.program.assumptions, *_assumed_of_inputs(solution), *unused),
        code=to_code(solution.program, function_name(solution.program, solution.left)),
        question=ask(stages, solution.evaluation),
    )


def _described(walk: Walk, formula: ReadFormula, solution: Solution | None) -> Walk:
    ops = solution.program.result.walk() if solution else ()
    multiplies = any(isinstance(op, Apply) and op.name == "matmul" and op.rank for op in ops)
    signs = notation_in(formula, multiplies)
    return replace(walk, symbols=symbols_of(formula, solution), notation=tuple(signs))


def _inputs(solution: Solution) -> Iterator[WalkInput]:
    for quantity, value in solution.inputs.items():
        is_stated = not value.shape and solution.sampler.stated(quantity) == float(value)
        origin = "given" if quantity.given else "paper" if is_stated else "example"
        yield WalkInput(quantity.latex, value.shape, _plain(value), origin)


def _assumed_of_inputs(solution: Solution) -> Iterator[str]:
    made_up = [quantity for quantity in solution.inputs if not quantity.given]
    if terms := [quantity.shown for quantity in made_up if quantity.is_term]:
        yield f"Taken as an input, without looking inside: {', '.join(terms)}."
    raised = (
        q
        for q in made_up
        if not q.is_term
        and q.letter.sup
        and key_of(q.letter.sup).isalnum()
        and not key_of(q.letter.sup).isupper()
        and len(q.letter.sup) == 1
        and q.letter.sup[0].kind != "word"
    )
    if names := [quantity.shown for quantity in raised]:
        yield f"The superscript is taken as part of the name, not as a power: {', '.join(names)}."
    plain = [
        q.shown
        for q in made_up
        if not q.rank and not q.is_whole and not solution.sampler.facts.meaning(q.written)
    ]
    if plain and any(quantity.rank for quantity in solution.inputs):
        yield f"Taken to be one number, as nothing says otherwise: {', '.join(plain)}."


def _unused(solution: Solution, formula: ReadFormula, names: Mapping[str, str]) -> list[str]:
    """A value that goes unused while other inputs are made up is a slip, or a misreading."""
    used = {quantity.given for quantity in solution.program.inputs}
    written = {
        key
        for s in formula.statements
        for atom in every_atom(s.atoms)
        for key in (atom.key, atom.bare.key)
    }
    written |= {
        n.key for s in formula.statements for side in s.sides for n in formula.parse(side).walk()
    }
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
