"""Writes a box as a NumPy function. Only numbers and names made by `identifier` reach it."""

import ast
from collections.abc import Iterator

from paperread.maths.backends.code import argument_names, to_function
from paperread.maths.boxes.box import BoxProgram
from paperread.maths.boxes.names import place_of
from paperread.maths.boxes.statements import (
    TURNS,
    Assign,
    BoxIndex,
    Break,
    Expression,
    If,
    Instruction,
    Lookup,
    Repeat,
    Return,
    every_statement,
)
from paperread.maths.identifiers import unique
from paperread.maths.program import Load

_INDENT = "    "
_NAMED_BY: dict[type, str] = {ast.Name: "id", ast.arg: "arg", ast.FunctionDef: "name"}


def box_function(box: BoxProgram, name: str) -> tuple[list[str], str]:
    """The helpers that the function needs, and the function."""
    writer = _BoxWriter(box)
    lines = [*writer.opening(), *writer.block(box.statements)]
    head = f"def {name}({', '.join(box.arguments.values())}):"
    return list(writer.helpers), "\n".join([head, *(_INDENT + line for line in lines)])


def box_lines(box: BoxProgram) -> Iterator[tuple[Instruction, list[str]]]:
    """Each statement with its own code, without what stands under it."""
    writer = _BoxWriter(box)
    return ((each, list(writer.statement(each))) for each in every_statement(box.statements))


class _BoxWriter:
    def __init__(self, box: BoxProgram) -> None:
        self._box, self._names = box, box.names
        self._taken = {*box.names.values(), *box.arguments.values()}
        self.helpers: dict[str, None] = {}

    def opening(self) -> Iterator[str]:
        """Make room for the values of each time, and for entries that are set one by one."""
        assignments = (s for s in every_statement(self._box.statements) if isinstance(s, Assign))
        by_entry = {target.variable for s in assignments for target in s.targets if target.entries}
        for variable, name in self._names.items():
            if variable.start:
                yield f"{name} = {{{self._index(variable.start)}: {self._box.arguments[variable]}}}"
            elif variable.is_timed:
                yield f"{name} = {{}}"
            elif variable in by_entry and variable.is_input:
                yield f"{name} = np.array({name}, dtype=float)"
            elif variable in by_entry:
                yield f"{name} = np.zeros({variable.shape})"

    def block(self, statements: list[Instruction]) -> Iterator[str]:
        for statement in statements:
            yield from self.statement(statement)
            if isinstance(statement, Repeat | If):
                yield from self._indented(statement.body or statement.otherwise)
            if statement.body and statement.otherwise:
                yield from ("else:", *self._indented(statement.otherwise))

    def _indented(self, statements: list[Instruction]) -> list[str]:
        return [_INDENT + line for line in list(self.block(statements)) or ["pass"]]

    def statement(self, statement: Instruction) -> Iterator[str]:
        before: list[str] = []
        values = [self._formula(formula, before) for formula in statement.formulas]
        yield from before
        match statement:
            case Assign():
                yield from self._assignment(statement, values)
            case Repeat():
                yield self._loop(statement, values)
            case If():
                yield f"if {values[0]}:" if statement.body else f"if not ({values[0]}):"
            case Return():
                yield f"return {', '.join(values)}"
            case Break():
                yield "break"

    def _assignment(self, statement: Assign, values: list[str]) -> Iterator[str]:
        for at, target in enumerate(statement.targets):
            formula, variable = statement.formulas[at], target.variable
            result, shape = formula.program.result, variable.shape[len(target.entries) :]
            has_entries = any(
                v.spans and v.is_assigned for v, *_ in (target, *formula.sources.values())
            )
            if shape and not result.rank:
                filled = f"np.ones({shape}) * ({values[at]})".removesuffix(" * (1)")
                values[at] = f"np.zeros({shape})" if values[at] == "0" else filled
            elif variable.is_whole and not shape and not place_of(formula.atoms):
                values[at] = f"int({values[at]})"
            elif shape and has_entries and isinstance(result, Load):
                values[at] = f"np.array({values[at]}, dtype=float)"  # a copy
            if target.time and target.entries:
                time = self._index(target.time)
                yield f"{self._names[variable]}.setdefault({time}, np.zeros({variable.shape}))"
        yield f"{', '.join(map(self._reference, statement.targets))} = {', '.join(values)}"

    def _loop(self, loop: Repeat, limits: list[str]) -> str:
        if not (loop.is_open or limits[1:]):
            return "while True:"
        first, *last = (
            code if place_of(limit.atoms) else f"int({code})"
            for code, limit in zip(limits, loop.formulas, strict=True)
        )
        if loop.is_open:
            stop = f"{first} + {TURNS.text}"
        elif loop.step < 0:
            stop = f"{int(last[0]) - 1}, -1" if last[0].isdigit() else f"{last[0]} - 1, -1"
        else:
            stop = f"{last[0]} + 1".removesuffix(" - 1 + 1")
        return f"for {self._names[loop.counter]} in range({first}, {stop}):"

    def _formula(self, formula: Expression, before: list[str]) -> str:
        """One expression. The lines that name its parts go to `before`."""
        helpers, function = to_function(formula.program, "line")
        self.helpers |= dict.fromkeys(helpers)
        tree = ast.parse(function).body[0]
        assert isinstance(tree, ast.FunctionDef)
        arguments = argument_names(formula.program).items()
        names = {name: self._reference(formula.sources[quantity]) for quantity, name in arguments}
        nodes = [node for part in tree.body for node in ast.walk(part)]
        named = [(node, _NAMED_BY[type(node)]) for node in nodes if type(node) in _NAMED_BY]
        # A part's own name must not be that of a variable.
        own = {getattr(node, field) for node, field in named} - names.keys()
        taken = self._taken | own
        names |= {name: unique(name, taken) for name in sorted(own & self._taken)}
        for node, field in named:
            setattr(node, field, names.get(getattr(node, field), getattr(node, field)))
        *parts, last = map(ast.unparse, tree.body)
        before += [line for part in parts for line in part.split("\n")]
        return last.removeprefix("return ")

    def _reference(self, reference: Lookup) -> str:
        variable, time, entries = reference
        code = self._names[variable]
        if variable.is_timed:
            code = f"{code}[{self._index(time)}]" if time else f"list({code}.values())[-1]"
        places = (
            self._index(BoxIndex(index.letter, index.offset - span.start))
            for index, span in zip(entries, variable.spans, strict=False)
        )
        return f"{code}[{', '.join(places)}]" if entries else code

    def _index(self, index: BoxIndex) -> str:
        if not index.letter:
            return str(index.offset)
        name = self._reference(Lookup(index.letter, None, index.letter.indices))
        return (
            f"{name} {'+' if index.offset > 0 else '-'} {abs(index.offset)}"
            if index.offset
            else name
        )
