"""From a box's lines to a program that is known to run, with its inputs."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from random import Random

from paperread.maths.boxes.compiling import Compiler, load_whole
from paperread.maths.boxes.inputs import InputRule, rule_for
from paperread.maths.boxes.lines import HEADER, Line, LineError, lines_of
from paperread.maths.boxes.phrases import is_number, is_search
from paperread.maths.boxes.reading import BoxReader
from paperread.maths.boxes.running import BoxInputs, Run
from paperread.maths.boxes.statements import (
    COUNT,
    TURNS,
    Assign,
    BoxVariable,
    Expression,
    If,
    Instruction,
    Lookup,
    Repeat,
    Return,
    every_statement,
)
from paperread.maths.functions import FUNCTIONS
from paperread.maths.identifiers import identifier, unique
from paperread.maths.limits import CannotRunError
from paperread.maths.notation.context import Context
from paperread.maths.notation.ledger import Ledger
from paperread.maths.notation.names import atoms_of, stem
from paperread.maths.program import Apply
from paperread.maths.tex.atoms import every_atom, key_of, latex_of, shown

_ATTEMPTS = 60
_MOST_OPERATIONS = 25_000  # of all the runs that look for inputs
_OPERATIONS_OF_A_FAILURE = 1000
_USUAL_ROWS = 3, 16  # of a table that shows something and can still be followed
_BUILT_IN = ("math", "int", "list", "float")
_ROUNDS = ("mod", "floor")


@dataclass(frozen=True)
class BoxProgram:
    statements: list[Instruction]  # they end with a Return
    variables: list[BoxVariable]
    sources: dict[BoxVariable, InputRule]  # of the inputs
    assumptions: list[str]

    @cached_property
    def names(self) -> dict[BoxVariable, str]:
        """In code."""
        taken = {*(name for name, row in FUNCTIONS.items() if row.helper), *_BUILT_IN}
        ordered = sorted(self.variables, key=lambda v: not v.is_input or v.is_timed)
        names = ((v, _identifier(v)) for v in ordered)
        return {
            v: unique(f"{name}_now" if name in taken and v.is_assigned else name, taken)
            for v, name in names
        }

    @cached_property
    def arguments(self) -> dict[BoxVariable, str]:
        taken = set(self.names.values())
        return {
            v: unique(identifier(latex_of(source.written)), taken) if v.start else self.names[v]
            for v, source in self.sources.items()
        }

    @property
    def returned(self) -> tuple[str, ...]:
        return tuple(shown(formula.atoms) for formula in self.statements[-1].formulas)

    @cached_property
    def returns_position(self) -> list[bool]:
        """For each result, whether it is where something is largest or smallest."""
        assignments = [s for s in every_statement(self.statements) if isinstance(s, Assign)]
        pairs = (pair for s in assignments for pair in zip(s.targets, s.formulas, strict=True))
        positions = [target.variable for target, formula in pairs if is_search(formula.atoms)]
        return [
            is_search(f.atoms)
            or (not f.atoms[1:] and any(s.variable in positions for s in f.sources.values()))
            for f in self.statements[-1].formulas
        ]

    @cached_property
    def example(self) -> tuple[BoxInputs, Run]:
        """Small inputs on which conditions go both ways, and the run on them."""
        least, most = _USUAL_ROWS
        ways = 2 * sum(isinstance(each, If) for each in every_statement(self.statements))
        runs = []
        for inputs, run in self._runs(is_small=True):
            is_varied = all(value.any() for value in run.result)
            numbers = [float(inputs[v]) for v in inputs if not (v.rank or v.is_whole)]
            differ = len(set(numbers)) == len(numbers)
            merit = len(run.branches) == ways, is_varied, least <= len(run.rows) <= most, differ
            runs.append(((len(run.branches), *merit), inputs, run))
            if all(merit):
                break
        reached = {statement for _, _, run in runs for statement in run.reached}
        for statement in every_statement(self.statements):
            if isinstance(statement, Assign) and statement not in reached:
                raise LineError(statement.line, "No small inputs were found that reach it.")
        return max(runs, key=lambda each: each[0])[1:]

    def trials(self, count: int) -> list[tuple[BoxInputs, Run]]:
        """Random inputs, and more than `count` of them where it takes more to reach each branch."""
        trials: list[tuple[BoxInputs, Run]] = []
        with suppress(CannotRunError):
            for inputs, run in self._runs(is_small=False):
                if len(trials) < count or run.branches - {b for _, r in trials for b in r.branches}:
                    trials.append((inputs, run))
        return trials or [self.example]

    def cut_short(self, inputs: BoxInputs, turns: int) -> BoxInputs:
        """The same inputs for only the first turns of the box's first loop."""
        loop = next((each for each in self.statements if isinstance(each, Repeat)), None)
        if not loop or loop.step < 0:
            return inputs
        counts = [each.variable for each in loop.formulas[-1].sources.values()]
        shorter = dict(inputs)
        for variable, value in inputs.items():
            if variable in counts or (loop.is_open and variable.atoms == (TURNS,)):
                shorter[variable] = value - COUNT + turns
            elif variable.indices and variable.indices[0].letter is loop.counter:
                shorter[variable] = value[: len(value) - COUNT + turns]
        return shorter

    def _runs(self, is_small: bool) -> Iterator[tuple[BoxInputs, Run]]:
        failures, spent = [], 0
        for attempt in range(_ATTEMPTS):
            random = Random(attempt)
            inputs = {v: each.draw(random, attempt, is_small) for v, each in self.sources.items()}
            try:
                run = Run(self.statements, inputs)
            except CannotRunError as error:
                failures.append(error)
                spent += _OPERATIONS_OF_A_FAILURE
            else:
                spent += run.operations
                yield inputs, run
            if spent > _MOST_OPERATIONS:
                break
        if len(failures) == attempt + 1:
            raise failures[0]


def names_in(formulas: Sequence[str]) -> list[str]:
    """The LaTeX of each name in these formulas, without its superscript."""
    atoms = (atom for latex in formulas for atom in every_atom(atoms_of(latex)) if atom.is_name)
    return list(dict.fromkeys(latex_of((stem(atom),)) for atom in atoms))


def read_box(printed: Sequence[str], context: Context) -> BoxProgram:
    """A last line that only says what is returned may be left out. No other line is."""
    lines = lines_of(printed)
    try:
        return _box(lines, context, [])
    except LineError as error:
        last = lines[-1]
        is_result = re.match(r"(?i)return|output", last.text) and last.depth <= lines[0].depth
        if error.line.printed != last.printed or not is_result:
            raise
        return _box(lines[:-1], context, [f"Left out, as it cannot be read: {last.name}."])


def _box(lines: list[Line], context: Context, assumptions: list[str]) -> BoxProgram:
    reader = BoxReader(lines)
    statements = _without_settings(reader.statements)
    compiler = Compiler(statements, context)
    every = list(every_statement(statements))
    formulas = [formula for s in every if isinstance(s, Assign | If) for formula in s.formulas]
    operations = [op for f in formulas for op in f.program.result.walk() if isinstance(op, Apply)]
    if not any(op.atoms and op.name != "same" for op in operations):
        raise CannotRunError("It has nothing to work out.")
    if not isinstance(statements[-1], Return):
        results = [
            f for f in (Expression((name,)) for name in reader.outputs) if compiler.as_result(f)
        ]
        assumptions += [] if results else ["It names no result, so these are its last values."]
        statements.append(Return(lines[-1], results or _last_values(every)))
    assumptions += [*reader.assumptions, *compiler.assumptions]
    for early in (s for s in every if isinstance(s, Return) and s is not statements[-1]):
        if early in statements or len(early.formulas) != len(statements[-1].formulas):
            raise LineError(early.line, "It does not fit what the box returns at its end.")
    _refuse_namesakes(statements)
    variables = [v for v in compiler.names.variables.values() if v.is_input or v.is_assigned]
    ledger = Ledger((), context, {})
    is_divided = any(op.name in _ROUNDS for op in operations)
    inputs = sorted((v for v in variables if v.is_input), key=lambda v: (v.is_whole, not v.rank))
    sources = {v: rule_for(v, ledger, reader.declared, is_divided) for v in inputs}
    for loop in (s for s in every if isinstance(s, Repeat) and s.is_open):
        assumptions.append(f"“{loop.line.printed}” runs for as many turns as `turns` says.")
    box = BoxProgram(statements, variables, sources, list(dict.fromkeys(assumptions)))
    _ = box.example  # It fails where no inputs run.
    return box


def _without_settings(statements: list[Instruction]) -> list[Instruction]:
    """An input such as β = 0.9 stays an input, unless the box changes it."""
    assignments = [s for s in every_statement(statements) if isinstance(s, Assign)]
    changed = [name.bare for s in assignments if not HEADER.match(s.line.text) for name in s.names]
    return [
        s
        for s in statements
        if not (isinstance(s, Assign) and HEADER.match(s.line.text))
        or s.names[0].bare in changed
        or not is_number(s.formulas[0].atoms)
    ]


def _last_values(every: list[Instruction]) -> list[Expression]:
    """What a box without a `return` leaves: what it keeps updating, and what it never uses."""
    targets = [target for s in every if isinstance(s, Assign) for target in s.targets]
    assigned = [target.variable for target in targets]
    used = {each.variable for s in every for f in s.formulas for each in f.sources.values()}
    own = [variable for variable in dict.fromkeys(assigned) if not variable.is_whole]
    updated = [v for v in own if v.is_input] or [v for v in own if assigned.count(v) > 1]
    kept = [variable for variable in own if variable in updated or variable not in used]
    formulas = []
    for variable in kept or assigned[-1:]:
        formulas.append(Expression(variable.atoms))
        load_whole(formulas[-1], Lookup(variable))
    return formulas


def _refuse_namesakes(statements: list[Instruction]) -> None:
    """A made-up name beside its namesake, as θ beside θ_t, is likely to be the same thing."""
    every = list(every_statement(statements))
    targets = [t.variable for s in every if isinstance(s, Assign) for t in s.targets]
    for statement in every:
        used = [each.variable for f in statement.formulas for each in f.sources.values()]
        own = [t.variable for t in statement.targets] if isinstance(statement, Assign) else []
        for variable in (v for v in used if not v.is_assigned):
            name = key_of(variable.atoms)
            twins = [v for v in targets if key_of(v.atoms) == name]
            if twins and not set(twins) & set(own):
                raise LineError(
                    statement.line, f"It is not clear which {shown(variable.atoms)} is meant."
                )


def _identifier(variable: BoxVariable) -> str:
    is_gradient = variable.atoms[0].is_sign("∇")
    return "gradient" if is_gradient else identifier(latex_of(variable.atoms))
