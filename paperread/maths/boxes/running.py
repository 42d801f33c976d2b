"""Runs a box's statements on numbers, and keeps a row of values for each turn."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from itertools import count

import numpy as np

from paperread.maths.backends.numbers import Array, Evaluation
from paperread.maths.boxes.lines import LineError
from paperread.maths.boxes.statements import (
    TURNS,
    Assign,
    BoxIndex,
    BoxVariable,
    Break,
    Expression,
    If,
    Instruction,
    Lookup,
    Repeat,
    Return,
)
from paperread.maths.limits import CannotRunError
from paperread.maths.program import Swaps
from paperread.maths.tex.atoms import shown

_MOST_STEPS = 400  # statements in one run
_MOST_OPERATIONS = 10_000  # likewise
BoxInputs = Mapping[BoxVariable, Array]


@dataclass
class TracedRow:
    turn: str
    cells: dict[BoxVariable | If, Array] = field(default_factory=dict)


class Run:
    """`swaps` and `skipped` change the box, to try another reading or a slip."""

    def __init__(
        self,
        statements: list[Instruction],
        inputs: BoxInputs,
        swaps: Swaps | None = None,
        skipped: Instruction | None = None,
    ) -> None:
        self._swaps, self._skipped = swaps, skipped
        self._values: dict[BoxVariable, dict[int | None, Array]] = {}  # by time, the latest last
        for variable in sorted(inputs, key=lambda variable: bool(variable.start)):
            time = self._number(variable.start) if variable.start else None
            self._values[variable] = {time: inputs[variable]}
        self._turns = next((int(inputs[v]) for v in inputs if v.atoms == (TURNS,)), 0)
        self._where: list[str] = []
        self._steps = self.operations = 0
        self.rows: list[TracedRow] = []
        self.reached: set[Instruction] = set()
        self.branches: set[tuple[If, bool]] = set()
        self.result: list[Array] = []
        self.end = self._block(statements)

    def _block(self, statements: list[Instruction]) -> Instruction | None:
        """Gives the `break` or the `return` that ended it."""
        for statement in statements:
            try:
                if statement is not self._skipped and (end := self._statement(statement)):
                    return end
            except LineError:
                raise
            except CannotRunError as error:
                raise LineError(statement.line, error) from None
        return None

    def _statement(self, statement: Instruction) -> Instruction | None:
        self._steps += 1
        self.reached.add(statement)
        if self._steps > _MOST_STEPS or self.operations > _MOST_OPERATIONS:
            raise CannotRunError("It takes too many steps to follow.")
        values = [self._value(formula) for formula in statement.formulas]
        match statement:
            case Assign():
                for target, value in zip(statement.targets, values, strict=True):
                    self._show(target.variable, self._store(target, value))
            case If() if values[0].shape:
                raise CannotRunError("It compares arrays, and does not say how.")
            case If():
                self.branches.add((statement, bool(values[0])))
                self._show(statement, values[0])
                return self._block(statement.body if values[0] else statement.otherwise)
            case Repeat():
                return self._loop(statement, [_whole(value) for value in values])
            case Return() | Break():
                self.result = values
                return statement
        return None

    def _loop(self, loop: Repeat, limits: list[int]) -> Instruction | None:
        first, end = limits[0], None
        stop = first + self._turns if loop.is_open else limits[-1] + loop.step
        for number in range(first, stop, loop.step) if limits[1:] or loop.is_open else count(first):
            self._values[loop.counter] = {None: np.array(float(number))}
            self._where.append(
                f"{loop.name.text} {'' if loop.name.kind == 'word' else '= '}{number}"
            )
            end = self._block(loop.body)
            self._where.pop()
            if end:
                break
        return end if isinstance(end, Return) else None

    def _value(self, formula: Expression) -> Array:
        inputs = {quantity: self._load(each) for quantity, each in formula.sources.items()}
        evaluation = Evaluation(inputs, self._swaps)
        value = evaluation.run(formula.program.result)
        self.operations += evaluation.operations
        if np.iscomplexobj(value):
            raise CannotRunError("It comes to a complex number.")
        return value

    def _load(self, reference: Lookup) -> Array:
        values = self._values.get(reference.variable, {})
        time = self._number(reference.time) if reference.time else next(reversed(values), None)
        if time not in values or np.isnan(value := values[time][self._place(reference)]).any():
            raise CannotRunError(
                f"It uses a value of {shown(reference.variable.atoms)} that was never set."
            )
        return np.asarray(value)

    def _store(self, target: Lookup, value: Array) -> Array:
        values = self._values.setdefault(target.variable, {})
        time = self._number(target.time) if target.time else None
        whole = np.array(values.get(time, np.full(target.variable.shape, np.nan)))
        if value.shape not in ((), whole[self._place(target)].shape):
            raise CannotRunError("Its two sides do not have the same shape.")
        whole[self._place(target)], values[time] = value, whole
        return np.asarray(whole[self._place(target)])

    def _number(self, index: BoxIndex) -> int:
        return index.offset + (
            _whole(self._load(Lookup(index.letter, None, index.letter.indices)))
            if index.letter
            else 0
        )

    def _place(self, reference: Lookup) -> tuple[int, ...]:
        places = list(
            zip(map(self._number, reference.entries), reference.variable.spans, strict=False)
        )
        if any(number not in span for number, span in places):
            raise CannotRunError(f"It reaches past the ends of {shown(reference.variable.atoms)}.")
        return tuple(number - span.start for number, span in places)

    def _show(self, column: BoxVariable | If, value: Array) -> None:
        has_looped = any(row.turn != "start" for row in self.rows)
        turn = ", ".join(self._where) or ("then" if has_looped else "start")
        same = self.rows if self._where else self.rows[-1:]
        row = next((row for row in reversed(same) if row.turn == turn), None)
        if not row or column in row.cells:
            self.rows.append(row := TracedRow(turn))
        row.cells[column] = value


def _whole(value: Array) -> int:
    if value.shape or not float(value).is_integer():
        raise CannotRunError("It needs a whole number for a position or a limit.")
    return int(value)
