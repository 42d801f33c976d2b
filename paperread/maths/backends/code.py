"""Writes a program as a NumPy function.

Nothing of a paper reaches the code but numbers, and names that `identifier` made.
"""

import ast
import math
import re

from paperread.maths.backends.vectorise import vectorised
from paperread.maths.functions import FUNCTIONS, helpers_of, imports_of
from paperread.maths.identifiers import identifier, unique
from paperread.maths.notation.conventions import index_letters
from paperread.maths.program import (
    Apply,
    Branches,
    Constant,
    Functional,
    Length,
    Load,
    Loop,
    Named,
    Op,
    Point,
    Position,
    Program,
    Take,
    indices_in,
)
from paperread.maths.shapes.quantities import Quantity, RunningIndex
from paperread.maths.tex.atoms import Atoms, key_of, latex_of

_LONGEST_EXPRESSION = 68  # characters; a longer one gives its parts names
_LONGEST_BODY = 48  # likewise, inside a loop
_WIDTH = 88
RESERVED_NAMES = {*(name for name, row in FUNCTIONS.items() if row.helper), "np", "math", "int"}
RESERVED_NAMES |= {"differentiate", "integrate", "optimize", "stats"}
_NOUNS = {
    "softmax": "weights", "sigmoid": "gate", "norm": "length", "inverse": "inverse",
    "matmul": "product", "multiply": "product", "divide": "ratio", "subtract": "difference",
    "add": "total", "sum": "total", "total": "total", "mean": "average", "exp": "powers",
    "log": "logarithm", "sqrt": "root", "relu": "hidden", "concat": "joined",
}  # fmt: skip


def argument_names(program: Program) -> dict[Quantity, str]:
    taken = set(RESERVED_NAMES)
    return {quantity: unique(identifier(quantity.latex), taken) for quantity in program.inputs}


def function_name(program: Program, left: Atoms) -> str:
    """attention for Attention(Q, K, V) = …, and compute_y for y = …"""
    name = identifier(latex_of(left[:1])) if left else "value"
    is_named = bool(left) and left[0].is_name and (len(left) > 1 or left[0].kind == "word")
    is_free = identifier(name.lower()) not in {*RESERVED_NAMES, *argument_names(program).values()}
    return identifier(name.lower()) if is_named and is_free else f"compute_{name}"


def to_code(program: Program, name: str) -> str:
    """A whole file: the imports, any helpers, and the function."""
    helpers, function = to_function(program, name)
    return with_imports([*helpers, function])


def with_imports(definitions: list[str]) -> str:
    body = "\n\n\n".join(definitions)
    return f"{imports_of(body)}\n\n\n{body}\n"


def to_function(program: Program, name: str) -> tuple[list[str], str]:
    """The helpers that the function needs, and the function."""
    writer = _Writer(program, name)
    last = vectorised(program.result)
    result = writer.write(last.args[0] if isinstance(last, Named) else last)
    arguments = list(writer.inputs.values())
    head = f"def {name}({', '.join(arguments)}):"
    if len(head) > _WIDTH:
        head = "\n".join([f"def {name}(", *(f"    {argument}," for argument in arguments), "):"])
    lines = [f"    {line}".rstrip() for line in (*writer.lines, f"return {result}")]
    return helpers_of("\n".join(lines)), "\n".join([head, *lines])


def expression_of(program: Program, op: Op) -> str | None:
    """A part of a program as one short line, where it has no index left open."""
    if indices_in(op):
        return None
    writer = _Writer(program, "")
    code = writer.write(vectorised(op))
    return code if len(writer.lines) <= len(program.lengths) else None


class _Writer:
    def __init__(self, program: Program, name: str) -> None:
        self.inputs = argument_names(program)
        self.lines: list[str] = []
        self._taken = {name, *RESERVED_NAMES, *self.inputs.values()}
        self._indices: dict[RunningIndex, str] = {}
        self._open: list[str] = []
        self._names: dict[tuple[str, str], str] = {}
        self._in_branch = False

    def write(self, op: Op) -> str:
        match op:
            case Constant():
                return _number(op.value)
            case Position() | Point():
                return self._indices[op.index]
            case Load():
                return self.inputs[op.quantity]
            case Length():
                return self._length(op)
            case Take():
                whole, *places = map(self.write, op.args)
                return _filled(f"{{0}}[{', '.join(places)}]", whole)
            case Named():
                return self._definition(op)
            case Loop():
                return self._loop(op)
            case Functional():
                return self._functional(op)
            case Branches():
                return self._branches(op)
        assert isinstance(op, Apply)
        return self._apply(op)

    def _definition(self, op: Named) -> str:
        body = op.args[0]
        while isinstance(body, Named):
            body = body.args[0]
        letters = op.atoms if op.atoms[-1].is_name else op.atoms[:1]
        written = tuple(atom.bare for atom in letters) if indices_in(op) else letters
        name = identifier(latex_of(written)) if op.atoms[0].is_name else "count"
        return self._name(op, self.write(body), name)

    def _length(self, op: Length) -> str:
        if not op.args:
            return _number(op.more)
        code = _filled(f"{{0}}.shape[{op.axis}]" if op.axis else "len({0})", self.write(op.args[0]))
        return f"{code} {'+' if op.more > 0 else '-'} {abs(op.more)}" if op.more else code

    def _apply(self, op: Apply) -> str:
        args = [self.write(arg) for arg in op.args]
        if op.name == "array" and all(getattr(arg, "name", "") == "array" for arg in op.args):
            args = [arg.removeprefix("np.array(")[:-1] for arg in args]
        while sum(map(len, args)) > _LONGEST_EXPRESSION and op.name not in ("array", "same"):
            longest = max(range(len(args)), key=lambda n: len(args[n]))
            part = op.args[longest]
            named = self._name(part, args[longest], _NOUNS.get(getattr(part, "name", ""), "term"))
            if len(named) >= len(args[longest]):
                break
            args[longest] = named
        return _filled(FUNCTIONS[op.name].code, *args)

    def _name(self, op: Op, code: str, name: str) -> str:
        """Give a part a line of its own. One that depends on indices becomes a function of them."""
        if self._in_branch or code.isidentifier():
            return code
        letters = ", ".join(self._indices[index] for index in indices_in(op))
        key = key_of(op.atoms[:1]) if isinstance(op, Named) else "", code
        if key not in self._names:
            name = self._names[key] = unique(name, self._taken)
            if letters:
                self.lines += [""] if self.lines and self.lines[-1] else []
                self.lines += [f"def {name}({letters}):", f"    return {code}", ""]
            else:
                self.lines.append(f"{name} = {code}")
        return f"{self._names[key]}({letters})" if letters else self._names[key]

    def _loop(self, op: Loop) -> str:
        names = op.index.binder.names
        is_letter = len(names) == 1 and names[0].kind == "letter" and not names[0].sub
        letters = [*([identifier(latex_of(names))] if is_letter else []), *index_letters()]
        free = (n for n in letters if n not in self._taken and n not in self._open)
        letter = self._indices[op.index] = next(free, None) or unique("index", self._taken)
        start, stop = map(self.write, op.args[:2])
        self._open.append(letter)
        # A name given inside must not be this loop's letter.
        self._taken.add(letter)
        body, *condition = (self.write(arg) for arg in op.args[2:])
        if len(body) > _LONGEST_BODY:
            body = self._name(op.args[2], body, "entry" if op.name == "stack" else "term")
        self._taken.discard(self._open.pop())
        limits = stop if start == "0" else f"{start}, {stop}"
        items = f"[{{0}} for {letter} in range({limits}){' if {1}' if condition else ''}]"
        whole = {"sum": "sum(%s)", "stack": "np.array(%s)", "concat": "np.concatenate(%s, axis=-1)"}
        other = f"np.{op.name}(%s{', axis=0' if op.rank else ''})"
        return _filled(whole.get(op.name, other) % items, body, *condition)

    def _functional(self, op: Functional) -> str:
        points = (inner for inner in op.walk() if isinstance(inner, Point))
        quantity = next(point.quantity for point in points if point.index is op.index)
        letter = self.inputs.get(quantity) or unique(identifier(quantity.latex), self._taken)
        self._indices[op.index] = letter
        body, *others = map(self.write, op.args)
        if len(body) > _LONGEST_BODY:
            body = self._name(op.args[0], body, "function")
        is_named = re.fullmatch(rf"(\w+)\({letter}\)", body)
        function = is_named[1] if is_named else f"lambda {letter}: {body}"
        return _filled(FUNCTIONS[op.name].code, function, *others)

    def _branches(self, op: Branches) -> str:
        """A case that does not hold may have no value, so no part of it is worked out ahead."""
        was_inside, self._in_branch = self._in_branch, True
        *cases, result = (self.write(arg) for arg in op.args)
        self._in_branch = was_inside
        is_lazy = not any(condition.rank for condition in op.args[1::2]) and any(
            isinstance(inner, Take) for inner in op.walk()
        )
        pattern = "{0} if {1} else {2}" if is_lazy else "np.where({1}, {0}, {2})"
        for value, condition in list(zip(cases[::2], cases[1::2], strict=True))[::-1]:
            result = _filled(pattern, value, condition, result)
        return result


def _filled(pattern: str, *args: str) -> str:
    """A pattern with its arguments put in, and no more brackets than Python needs."""
    bracketed = [f"({arg})" for arg in args]
    code = ast.unparse(ast.parse(pattern.format(*bracketed, all=", ".join(bracketed)), mode="eval"))
    return re.sub(r"(?<=\w) \*\* (?=[\w.]+(?![\w.(\[]))", "**", code)


def _number(value: float) -> str:
    if isinstance(value, complex):
        return repr(value)
    if value in (math.e, math.pi):
        return "np.e" if value == math.e else "np.pi"
    if not math.isfinite(value):
        return "np.nan" if math.isnan(value) else "np.inf" if value > 0 else "-np.inf"
    return repr(int(value) if float(value).is_integer() and abs(value) < 1e15 else value)
