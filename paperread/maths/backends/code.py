"""Writes a program as a NumPy function.

Nothing of a paper reaches the code but numbers, and names that `identifier` made.
"""

import math
from dataclasses import dataclass

from paperread.maths.backends.operations import (
    HELPERS,
    LOGIC,
    OPERATIONS,
    PRODUCT,
    SIGN,
    SUM,
    WHOLE,
)
from paperread.maths.backends.vectorise import vectorised
from paperread.maths.identifiers import identifier, unique
from paperread.maths.program import (
    Apply,
    Branches,
    Constant,
    Length,
    Load,
    Loop,
    Named,
    Op,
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
_LOWEST = -1
_TAKEN = {*HELPERS, "np", "math", "int"}
_NOUNS = {
    "softmax": "weights", "sigmoid": "gate", "norm": "length", "inverse": "inverse",
    "matmul": "product", "multiply": "product", "divide": "ratio", "subtract": "difference",
    "add": "total", "sum": "total", "total": "total", "mean": "average", "exp": "powers",
    "log": "logarithm", "sqrt": "root", "relu": "hidden", "hstack": "joined", "concat": "joined",
}  # fmt: skip


@dataclass(frozen=True)
class _Text:
    code: str
    binds: int = WHOLE

    def within(self, needs: int) -> str:
        return self.code if self.binds >= needs else f"({self.code})"


def argument_names(program: Program) -> dict[Quantity, str]:
    taken = set(_TAKEN)
    return {quantity: unique(identifier(quantity.latex), taken) for quantity in program.inputs}


def function_name(program: Program, left: Atoms) -> str:
    """attention for Attention(Q, K, V) = …, and compute_y for y = …"""
    name = identifier(latex_of(left[:1])) if left else "value"
    is_named = bool(left) and left[0].is_name and (len(left) > 1 or left[0].kind == "word")
    is_free = identifier(name.lower()) not in {*_TAKEN, *argument_names(program).values()}
    return identifier(name.lower()) if is_named and is_free else f"compute_{name}"


def to_code(program: Program, name: str) -> str:
    """A whole file: the imports, any helpers, and the function."""
    helpers, function = to_function(program, name)
    return with_imports([*helpers, function])


def with_imports(definitions: list[str]) -> str:
    body = "\n\n\n".join(definitions)
    return ("import math\n\n" if "math." in body else "") + f"import numpy as np\n\n\n{body}\n"


def to_function(program: Program, name: str) -> tuple[list[str], str]:
    """The helpers that the function needs, and the function."""
    writer = _Writer(program, name)
    last = vectorised(program.result)
    result = writer.write(last.args[0] if isinstance(last, Named) else last)
    arguments = list(writer.inputs.values())
    head = f"def {name}({', '.join(arguments)}):"
    if len(head) > _WIDTH:
        head = "\n".join([f"def {name}(", *(f"    {argument}," for argument in arguments), "):"])
    lines = [f"    {line}".rstrip() for line in (*writer.lines, f"return {result.code}")]
    return [HELPERS[helper] for helper in writer.helpers], "\n".join([head, *lines])


def expression_of(program: Program, op: Op) -> str | None:
    """A part of a program as one short line, where it has no index left open."""
    if indices_in(op):
        return None
    writer = _Writer(program, "")
    code = writer.write(vectorised(op)).code
    return code if len(writer.lines) <= len(program.lengths) else None


class _Writer:
    def __init__(self, program: Program, name: str) -> None:
        self.inputs = argument_names(program)
        self.lines: list[str] = []
        self.helpers: dict[str, None] = {}
        self._taken = {name, *_TAKEN, *self.inputs.values()}
        self._indices: dict[RunningIndex, str] = {}
        self._open: list[str] = []
        self._names: dict[tuple[str, str], str] = {}
        self._in_branch = False

    def write(self, op: Op) -> _Text:
        match op:
            case Constant():
                return _number(op.value)
            case Load():
                return _Text(self.inputs[op.quantity])
            case Position():
                return _Text(self._indices[op.index])
            case Length():
                return self._length(op)
            case Take():
                whole, *places = (self.write(arg) for arg in op.args)
                return _Text(f"{whole.within(WHOLE)}[{', '.join(p.code for p in places)}]")
            case Named():
                return self._definition(op)
            case Loop():
                return self._loop(op)
            case Branches():
                return self._branches(op)
        assert isinstance(op, Apply)
        return self._apply(op)

    def _definition(self, op: Named) -> _Text:
        body = op.args[0]
        while isinstance(body, Named):
            body = body.args[0]
        name = op.atoms[0].bare if indices_in(op) else op.atoms[0]
        written = op.atoms if op.atoms[0].text == "Δ" else (name,)
        return self._name(
            op, self.write(body), identifier(latex_of(written)) if op.atoms[0].is_name else "count"
        )

    def _length(self, op: Length) -> _Text:
        if not op.args:
            return _number(op.more)
        array = self.write(op.args[0])
        code = f"{array.within(WHOLE)}.shape[{op.axis}]" if op.axis else f"len({array.code})"
        return (
            _Text(f"{code} {'+' if op.more > 0 else '-'} {abs(op.more)}", SUM)
            if op.more
            else _Text(code)
        )

    def _apply(self, op: Apply) -> _Text:
        args = [self.write(arg) for arg in op.args]
        if op.name == "same":
            return args[0]
        if op.name == "array" and all(getattr(arg, "name", "") == "array" for arg in op.args):
            args = [_Text(arg.code.removeprefix("np.array(")[:-1]) for arg in args]
        while sum(len(arg.code) for arg in args) > _LONGEST_EXPRESSION and op.name != "array":
            longest = max(range(len(args)), key=lambda n: len(args[n].code))
            part = op.args[longest]
            named = self._name(part, args[longest], _NOUNS.get(getattr(part, "name", ""), "term"))
            if len(named.code) >= len(args[longest].code):
                break
            args[longest] = named
        recipe = OPERATIONS[op.name]
        self.helpers |= dict.fromkeys(recipe.helpers)
        needs = [*recipe.needs, *[_LOWEST] * len(args)]
        if op.name == "negate" and args[0].binds == PRODUCT and "%" not in args[0].code:
            return _Text(f"-{args[0].code}", PRODUCT)
        if op.name == "matmul" and isinstance(op.args[0], Apply) and op.args[0].name == "divide":
            needs[0] = SIGN
        codes = [arg.within(need) for arg, need in zip(args, needs, strict=False)]
        code = recipe.code.format(*codes, all=", ".join(codes))
        is_tight = op.name == "power" and all(
            c.replace("_", "").replace(".", "").isalnum() for c in codes
        )
        return _Text(code.replace(" ** ", "**") if is_tight else code, recipe.binds)

    def _name(self, op: Op, text: _Text, name: str) -> _Text:
        """Give a part a line of its own. One that depends on indices becomes a function of them."""
        if self._in_branch or text.code.isidentifier():
            return text
        letters = ", ".join(self._indices[index] for index in indices_in(op))
        key = key_of(op.atoms[:1]) if isinstance(op, Named) else "", text.code
        if key not in self._names:
            name = self._names[key] = unique(name, self._taken)
            if letters:
                self.lines += [""] if self.lines and self.lines[-1] else []
                self.lines += [f"def {name}({letters}):", f"    return {text.code}", ""]
            else:
                self.lines.append(f"{name} = {text.code}")
        return _Text(f"{self._names[key]}({letters})" if letters else self._names[key])

    def _loop(self, op: Loop) -> _Text:
        names = op.index.binder.names
        is_letter = len(names) == 1 and names[0].kind == "letter" and not names[0].sub
        letter = identifier(latex_of(names)) if is_letter else "i"
        free = (n for n in (letter, *"ijklmn") if n not in self._taken and n not in self._open)
        letter = self._indices[op.index] = next(free, None) or unique("i", self._taken)
        start, stop = (self.write(limit).code for limit in op.args[:2])
        self._open.append(letter)
        # A name given inside must not be this loop's letter.
        self._taken.add(letter)
        body, *condition = (self.write(arg) for arg in op.args[2:])
        if len(body.code) > _LONGEST_BODY:
            body = self._name(op.args[2], body, "entry" if op.name == "stack" else "term")
        self._taken.discard(self._open.pop())
        limits = stop if start == "0" else f"{start}, {stop}"
        items = f"{body.within(LOGIC)} for {letter} in range({limits})"
        items += "".join(f" if {test.within(LOGIC)}" for test in condition)
        if op.name == "sum":
            return _Text(f"sum({items})")
        if op.name in ("stack", "concat"):
            return _Text(
                f"np.array([{items}])"
                if op.name == "stack"
                else f"np.concatenate([{items}], axis=-1)"
            )
        return _Text(f"np.{op.name}([{items}]{', axis=0' if op.rank else ''})")

    def _branches(self, op: Branches) -> _Text:
        """A case that does not hold may have no value, so no part of it is worked out ahead."""
        was_inside, self._in_branch = self._in_branch, True
        *cases, result = (self.write(arg) for arg in op.args)
        self._in_branch = was_inside
        is_lazy = not any(condition.rank for condition in op.args[1::2]) and any(
            isinstance(inner, Take) for inner in op.walk()
        )
        for value, condition in list(zip(cases[::2], cases[1::2], strict=True))[::-1]:
            if is_lazy:
                result = _Text(
                    f"{value.within(LOGIC)} if {condition.within(LOGIC)} else {result.code}",
                    _LOWEST,
                )
            else:
                result = _Text(f"np.where({condition.code}, {value.code}, {result.code})")
        return result


def _number(value: float) -> _Text:
    if value == math.e:
        return _Text("np.e")
    if value == math.pi or not math.isfinite(value):
        return _Text("np.pi" if value == math.pi else "np.nan" if math.isnan(value) else "np.inf")
    is_whole = float(value).is_integer() and abs(value) < 1e15
    return _Text(repr(int(value) if is_whole else value), SIGN if value < 0 else WHOLE)
