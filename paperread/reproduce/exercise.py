"""An equation as something to write: its arguments, hints and worked answer."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

from paperread.maths import (
    CannotRunError,
    Quantity,
    Shape,
    Size,
    Solution,
    argument_names,
    context_of,
    expression_of,
    read_formula,
    shape_words,
    shown,
    solve,
    stages_of,
    to_function,
    with_imports,
)
from paperread.model.outline import Outline

_SIZE_LETTERS = "nmpqrstuvw"


@dataclass(frozen=True)
class Argument:
    name: str
    written: str  # as the paper does
    shape: str  # "(n, d)", or "one number"
    meaning: str | None
    stated: float | None  # the value that the paper gives it


@dataclass(frozen=True)
class Exercise:
    solution: Solution
    part: int  # which of its display's statements it is, from 1
    is_typed: bool = False  # the reader gave its LaTeX

    @cached_property
    def names(self) -> dict[Quantity, str]:
        return argument_names(self.solution.program)

    @property
    def written(self) -> str:
        left = f"{shown(self.solution.left)} = " if self.solution.left else ""
        return left + shown(self.solution.side)

    def signature(self) -> tuple[list[Argument], str]:
        """The arguments, and the shape of the result, with a letter for each length."""
        program, ledger = self.solution.program, self.solution.formula.ledger
        letters = {
            getattr(named.args[0], "size", Size()).root(): shown(named.atoms)
            for named in program.lengths
        }
        taken = {*letters.values(), *self.names.values()}
        spare = iter([letter for letter in _SIZE_LETTERS if letter not in taken])

        def written(shape: Shape) -> str:
            for size in shape:
                if size.known is None and size.root() not in letters:
                    letters[size.root()] = next(spare, "…")
            lengths = [str(size.known or letters[size.root()]) for size in shape]
            return (
                f"shape ({', '.join(lengths)}{',' if len(shape) == 1 else ''})"
                if shape
                else "one number"
            )

        arguments = [
            Argument(
                name,
                shown(q.written),
                written(q.shape),
                ledger.meaning(q.written),
                self.solution.sampler.stated(q),
            )
            for q, name in self.names.items()
        ]
        return arguments, written(program.result.shape)

    def hints(self) -> tuple[str, ...]:
        """One for each step, from the inside out."""
        hints = []
        shapes = [
            f"{name} is {shape_words(self.solution.inputs[q].shape)}"
            for q, name in self.names.items()
            if q.rank
        ]
        for number, stage in enumerate(stages_of(self.solution)):
            each = f", for each {' and '.join(map(shown, stage.indices))}" if stage.indices else ""
            text = f"{'Then' if number else 'First'} work out {shown(stage.atoms)}{each}."
            if stage.value.shape:
                where = f"Say that {', '.join(shapes)}. Then it" if not number else "It"
                text += f" {where} is {shape_words(stage.value.shape)}."
            elif shapes:
                text += " It is one number."
            code = expression_of(self.solution.program, stage.op)
            hints.append(
                f"{text}\n    {code}" if code and stage.atoms != self.solution.side else text
            )
        return tuple(hints)


def worked_answer(exercises: Mapping[str, Exercise]) -> str:
    """A file with each function under its name, after the helpers that they need."""
    written = [to_function(e.solution.program, name) for name, e in exercises.items()]
    helpers = dict.fromkeys(helper for needed, _ in written for helper in needed)
    head = '"""The equations as printed. Yours may look quite different and be just as right."""'
    return f"{head}\n\n{with_imports([*helpers, *(function for _, function in written)])}"


def exercises_of(outline: Outline, index: int) -> list[Exercise]:
    """One for each statement of a display that runs and that no other of them is built on."""
    equation = outline.equations[index]
    try:
        formula = read_formula(equation.latex or "", context_of(outline, index), {})
    except CannotRunError:
        return []
    exercises = []
    for part, statement in enumerate(formula.statements, 1):
        if part > 1 and (statement.lead or not statement.relations):
            continue
        try:
            solution = solve(formula, statement, {})
            solution.sampler.trial(0)
        except CannotRunError:
            continue
        if solution.program.inputs:
            exercises.append(Exercise(solution, part, equation.latex_origin == "reader"))
    used = {statement for exercise in exercises for statement in exercise.solution.definitions}
    return [e for e in exercises if e.solution.statement not in used] or exercises[:1]
