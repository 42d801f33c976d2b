"""An equation as something to write: its arguments, hints and worked answer."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from paperread.maths import (
    CannotRunError,
    Loop,
    Op,
    Quantity,
    Shape,
    Size,
    Solution,
    argument_names,
    context_of,
    expression_of,
    identifier,
    latex_of,
    parts_that_stand_alone,
    read_formula,
    shape_words,
    shown,
    solve,
    stages_of,
)
from paperread.model.outline import Outline

_SIZE_LETTERS = "nmpqrstuvw"
_HOLDS = {
    "complex": "complex", "positive": "positive", "count": "whole", "unit": "between 0 and 1",
    "chances": "adding up to 1", "whole": "whole", "binary": "0 or 1", "members": "0 or 1",
    "one_hot": "one-hot", "definite": "positive definite", "diagonal": "diagonal",
    "signs": "-1 or 1",
}  # fmt: skip


@dataclass(frozen=True)
class Argument:
    name: str
    written: str  # as the paper does
    shape: str  # and what it holds: "shape (n, d), row i is xᵢ", or "one number, positive"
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
        solution, side = self.solution, shown(self.solution.side)
        if not solution.left:
            return side
        relation = solution.statement.relations[0]
        joint = {"∼": "", "←": "← "}.get(relation, "= ")  # A draw has its sign in its side.
        return f"{shown(solution.left)} {joint}{side}"

    @property
    def own_name(self) -> str | None:
        """The paper's name for what it gives: attention, or compute_h for a letter."""
        left = self.solution.left
        if not left or not left[0].is_name:
            return None
        name = identifier(latex_of(left[:1]))
        return identifier(name.lower()) if left[0].kind == "word" else f"compute_{name}"

    def signature(self) -> tuple[list[Argument], str]:
        """The arguments, and the shape of the result, with a letter for each length."""
        program, ledger = self.solution.program, self.solution.formula.ledger
        letters = {
            size.root(): name for size, name in program.named_sizes.items() if not name.isdigit()
        }
        letters |= {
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
                ", ".join([written(q.shape), *self._contents(q)]),
                ledger.meaning(q.written),
                self.solution.sampler.stated(q),
            )
            for q, name in self.names.items()
        ]
        free = [shown(op.index.binder.names) for op in _outer_loops(program.result)[: program.free]]
        each = f", with an axis for {' and then one for '.join(free)}" if free else ""
        return arguments, written(program.result.shape) + each

    def _contents(self, quantity: Quantity) -> Iterator[str]:
        """What a reader's code may rely on."""
        if quantity.axes and not quantity.is_membership:
            count = len(quantity.axes)
            first = "its first axis picks" if count == 1 else f"its first {count} axes pick"
            yield f"{first} one {shown(quantity.written)}"
        if quantity.is_term:
            yield "already worked out, and not a function"
        known = self.solution.sampler.ranges.known(quantity)
        if known == "chances" and len(quantity.shape) > 1:
            yield "each row adds up to 1"
        elif known in _HOLDS:
            yield _HOLDS[known]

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


def _outer_loops(op: Op) -> list[Loop]:
    return [op, *_outer_loops(op.args[2])] if isinstance(op, Loop) else []


def exercises_of(outline: Outline, index: int) -> list[Exercise]:
    """One for each statement of a display that runs and that no other of them is built on."""
    equation = outline.equations[index]
    try:
        formula = read_formula(equation.latex or "", context_of(outline, index), {})
    except CannotRunError:
        return []
    exercises = []
    for part in parts_that_stand_alone(formula):
        try:
            solution = solve(formula, formula.statements[part - 1], {})
            solution.sampler.trial(0)
        except CannotRunError:
            continue
        if solution.program.inputs:
            exercises.append(Exercise(solution, part, equation.latex_origin == "reader"))
    used = {statement for exercise in exercises for statement in exercise.solution.definitions}
    return [e for e in exercises if e.solution.statement not in used] or exercises[:1]
