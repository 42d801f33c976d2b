"""Small changes to an equation's program, each with a sentence on the mistake that it stands for.

They serve twice: test inputs must tell each from the equation, and one may match a reader's code.
"""

from collections.abc import Iterator
from dataclasses import replace
from itertools import combinations, permutations

from paperread.maths.functions import CONDITIONS, rule_of
from paperread.maths.program import (
    Apply,
    Branches,
    Constant,
    Load,
    Loop,
    Op,
    Point,
    Program,
    Swaps,
    shifted,
)
from paperread.maths.shapes.arithmetic import constant_value
from paperread.maths.shapes.quantities import Quantity
from paperread.maths.tex.atoms import shown

Slip = tuple[str, Op]  # the sentence, and what takes the place of an operation

_DROPPED = {
    "sqrt": "the square root", "log": "the logarithm", "ln": "the logarithm",
    "exp": "the exponential", "softmax": "the softmax", "sigmoid": "the sigmoid",
    "tanh": "the tanh", "relu": "the ReLU", "gelu": "the GELU", "leaky_relu": "the leaky ReLU",
    "negate": "the minus sign", "abs": "the absolute value", "transpose": "the transpose",
    "inverse": "the inverse", "layer_norm": "the normalisation", "power": "the power",
    "clip": "the clipping", "positive_part": "the cut at zero", "sign": "the sign function",
    "floor": "the rounding", "ceil": "the rounding", "round": "the rounding",
}  # fmt: skip
_PARTS = {"multiply": "factor", "matmul": "product with", "add": "term", "subtract": "term"}
_ACTIVATIONS = {"sigmoid": "a sigmoid", "tanh": "a tanh", "relu": "a ReLU", "softmax": "a softmax"}
_WRONG_WAY = "In {}, the comparison goes the wrong way."
_AT_THE_EDGE = "In {}, it decides otherwise where both sides are equal."
# fmt: off
_CONFUSED = {
    "add": {"subtract": "In {}, it subtracts where the equation adds.",
            "multiply": "In {}, it multiplies where the equation adds."},
    "subtract": {"add": "In {}, it adds where the equation subtracts."},
    "divide": {"multiply": "In {}, it multiplies where the equation divides."},
    "multiply": {"divide": "In {}, it divides where the equation multiplies.",
                 "add": "In {}, it adds where the equation multiplies.",
                 "matmul": "{} multiplies entry by entry, which is * and not @."},
    "power": {"multiply": "In {}, it multiplies where the equation raises to a power."},
    "matmul": {"multiply": "{} is a matrix or dot product, which is @ and not *."},
    "outer": {"matmul": "{} is an outer product, np.outer, and not a dot product."},
    "maximum": {"minimum": "In {}, it takes the smaller and not the larger."},
    "minimum": {"maximum": "In {}, it takes the larger and not the smaller."},
    "sin": {"cos": "In {}, it takes the cosine and not the sine."},
    "cos": {"sin": "In {}, it takes the sine and not the cosine."},
    "ln": {"log10": "In {}, the logarithm is np.log, and not to base 10."},
    "log": {"log10": "In {}, the logarithm is np.log, and not to base 10."},
    "floor": {"ceil": "In {}, it rounds up, not down.", "round": "In {}, it does not round down.",
              "truncate": "In {}, it rounds towards 0, as int() does, and not down."},
    "ceil": {"floor": "In {}, it rounds down, not up.", "round": "In {}, it does not round up."},
    "cosine": {"matmul": "In {}, it does not divide by the lengths of the vectors."},
    "softmax": {
        "softmax_of_columns": "In {}, the softmax runs over the wrong axis: each row adds up to 1.",
        "softmax_of_all": "In {}, the softmax runs over all the entries, and not over each row.",
        "exp": "In {}, it does not divide the exponentials by their sum."},
    "layer_norm": {"layer_norm_of_columns": "In {}, it normalises along the wrong axis."},
    "norm": {"sum_of_sizes": "In {}, it adds up the absolute values, which is the 1-norm.",
             "root_mean_square": "In {}, it takes the mean of the squares, and not their sum.",
             "euclidean_length": "In {}, it takes the Euclidean length, which is the 2-norm.",
             "total": "In {}, it leaves out the absolute values.",
             "mean_of_sizes": "In {}, it takes the mean of the absolute values."},
    "less": {"greater": _WRONG_WAY, "at_least": _WRONG_WAY, "at_most": _AT_THE_EDGE},
    "at_most": {"at_least": _WRONG_WAY, "greater": _WRONG_WAY, "less": _AT_THE_EDGE},
    "greater": {"less": _WRONG_WAY, "at_most": _WRONG_WAY, "at_least": _AT_THE_EDGE},
    "at_least": {"at_most": _WRONG_WAY, "less": _WRONG_WAY, "greater": _AT_THE_EDGE},
    "equal": {"unequal": _WRONG_WAY},
    "unequal": {"equal": _WRONG_WAY},
    "argmax": {"argmin": "In {}, it picks the smallest and not the largest."},
    "argmin": {"argmax": "In {}, it picks the largest and not the smallest."},
    "total": {"mean": "In {}, it takes the mean where the equation takes the sum."},
    "mean": {"total": "In {}, it takes the sum where the equation takes the mean."},
    "max": {"min": "In {}, it takes the smallest and not the largest."},
    "min": {"max": "In {}, it takes the largest and not the smallest."},
}
# fmt: on
_GATHERED = {
    "sum": "the sum",
    "mean": "the mean",
    "prod": "the product",
    "max": "the largest",
    "min": "the smallest",
}  # fmt: skip


def slips(program: Program) -> Iterator[tuple[str, Swaps]]:
    """In one place, from the outside in; then wherever an input or a like step stands."""
    ops = [op for op in program.result.walk() if isinstance(op, Apply | Loop | Branches)]
    alike: dict[tuple[str, int], list[tuple[str, Op, Op]]] = {}
    for op in (op for op in reversed(dict.fromkeys(ops)) if op.atoms):
        for number, (message, other) in enumerate(_slips_at(op)):
            yield message, {op: other}
            alike.setdefault((getattr(op, "name", ""), number), []).append((message, op, other))
    loads: dict[Quantity, list[Load]] = {quantity: [] for quantity in program.inputs}
    for load in program.result.walk():
        if isinstance(load, Load) and not isinstance(load, Point):
            loads[load.quantity].append(load)
    yield from _of_inputs(loads)
    for quantity, own in loads.items():
        if quantity.rank == program.result.rank == 2:
            turned: Swaps = dict.fromkeys(own, _of("transpose", Load(quantity=quantity)))
            turned[program.result] = _of("transpose", replace(program.result))
            yield f"It runs along the wrong axis of {quantity.shown}.", turned
    for each in (each for each in alike.values() if each[1:]):
        yield each[0][0], {op: other for _, op, other in each}
    for op in (op for op in ops if op.atoms and op is not program.result):
        yield f"It has the wrong sign on {shown(op.atoms)}.", {op: _of("negate", replace(op))}


def _slips_at(op: Apply | Loop | Branches) -> Iterator[Slip]:
    whole = shown(op.atoms)
    if isinstance(op, Branches):
        for value in op.args[::2]:
            if value.atoms:
                yield f"It always takes the case {shown(value.atoms)}.", _of("same", value)
    elif isinstance(op, Loop):
        yield from _in_loop(op, whole)
    else:
        yield from _omissions(op, whole)
        yield from _confusions(op, whole)
        yield from _brackets(op, whole)


def _omissions(op: Apply, whole: str) -> Iterator[Slip]:
    first, last = op.args[0], op.args[-1]
    if op.name in _DROPPED:
        yield f"It leaves out {_DROPPED[op.name]} in {whole}.", _of("same", first)
    if op.name == "divide" and last.atoms:
        yield f"It leaves out the division by {shown(last.atoms)}.", _of("same", first)
    if op.name == "subtract" and constant_value(first) == 1:
        yield f"It takes {shown(last.atoms)} where the equation has {whole}.", _of("same", last)
    if op.name == "clip":
        yield f"In {whole}, it does not clip from above.", _of("maximum", *op.args[:2])
        yield f"In {whole}, it does not clip from below.", _of("minimum", first, last)
    if op.name in CONDITIONS:
        for value, words in ((1, "true"), (0, "false")):
            yield (
                f"It takes {whole} to be always {words}.",
                _of("add", _zero(op), Constant(value=value)),
            )
    for kept, lost in ((first, last), (last, first)):
        if op.name in _PARTS and lost.atoms:
            rest = _of("negate" if op.name == "subtract" and lost is first else "same", kept)
            yield f"It leaves out the {_PARTS[op.name]} {shown(lost.atoms)}.", rest
        if op.name in ("maximum", "minimum"):
            yield f"It leaves out the {op.name[:3]} in {whole}.", _of("same", kept)


def _confusions(op: Apply, whole: str) -> Iterator[Slip]:
    for name, message in _CONFUSED.get(op.name, {}).items():
        args = op.args[:1] if op.name == "norm" else op.args
        yield message.format(whole), replace(op, name=name, args=args)
    for name, words in _ACTIVATIONS.items() if op.name in _ACTIVATIONS else ():
        if name not in (op.name, *op.also) and (op.rank or name != "softmax"):
            yield (
                f"In {whole}, it takes {words}, not {_ACTIVATIONS[op.name]}.",
                replace(op, name=name),
            )
    if op.name in ("matmul", "outer", "subtract", "divide", "concat"):
        yield f"In {whole}, the two sides have changed places.", replace(op, args=op.args[::-1])
    if op.name == "inverse":
        yield (
            f"In {whole}, it takes one over each entry, and not the inverse.",
            _of("divide", Constant(value=1), op.args[0]),
        )
    if op.name == "norm":
        yield (
            f"It squares {whole}, or leaves out its root.",
            _of("power", replace(op), Constant(value=2)),
        )
    if op.name == "power" and constant_value(op.args[1]) == 2:
        yield f"In {whole}, it takes the absolute value, not the square.", _of("abs", op.args[0])
    elif op.name == "power":
        yield (
            f"In {whole}, the exponent has the wrong sign.",
            _of("power", op.args[0], _of("negate", op.args[1])),
        )
        for more in (1, -1):
            yield (
                f"In {whole}, the exponent is off by one.",
                _of("power", op.args[0], _of("add", op.args[1], Constant(value=more))),
            )
    if op.name == "abs":
        yield (
            f"In {whole}, it takes the square, not the absolute value.",
            _of("power", op.args[0], Constant(value=2)),
        )
    for side, arg in enumerate(op.args) if op.name == "matmul" else ():
        if arg.rank == 2:
            args = (*op.args[:side], _of("transpose", arg), *op.args[side + 1 :])
            message = f"In {whole}, {shown(arg.atoms)} is transposed once too often or too seldom."
            yield message, replace(op, args=args)


def _brackets(op: Apply, whole: str) -> Iterator[Slip]:
    """An operation that takes in one term too few, or one too many."""
    if op.name not in ("multiply", "divide", "matmul") and rule_of(op.name) not in (
        "entries",
        "rows",
    ):
        return
    for side, arg in enumerate(op.args) if op.name not in ("add", "subtract") else ():
        is_function = len(op.args) == 1 and op.name != "negate"
        inner = ("add", "subtract", "divide", "multiply") if is_function else ("add", "subtract")
        if not (isinstance(arg, Apply) and arg.name in inner):
            continue
        for place, other in ((0, 1), (1, 0)):
            partly = replace(op, args=(*op.args[:side], arg.args[place], *op.args[side + 1 :]))
            args = (partly, arg.args[1]) if place == 0 else (arg.args[0], partly)
            message = f"In {whole}, it has {shown(arg.args[other].atoms)} outside, and not inside."
            yield message, replace(arg, args=args)
    first, last = op.args[0], op.args[-1]
    is_after_function = isinstance(first, Apply) and len(first.args) == 1 and first.name in _DROPPED
    if op.name in ("add", "subtract", "divide", "multiply") and is_after_function:
        inside = replace(first, args=(replace(op, args=(first.args[0], last)),))
        yield f"In {whole}, it has {shown(last.atoms)} inside {shown(first.atoms)}.", inside
    if len(op.args) == 1 and isinstance(first, Loop) and first.name in ("sum", "mean"):
        each = (*first.args[:2], replace(op, args=(first.args[2],)), *first.args[3:])
        yield (
            f"In {whole}, it applies the function to each term, not to all.",
            replace(first, args=each),
        )


def _in_loop(op: Loop, whole: str) -> Iterator[Slip]:
    start, stop, body, *condition = op.args
    for name, words in _GATHERED.items() if op.name in _GATHERED else ():
        if name != op.name:
            message = f"In {whole}, it takes {words} where the equation takes {_GATHERED[op.name]}."
            yield message, replace(op, name=name)
    for name, message in _CONFUSED[op.name].items() if op.name.startswith("arg") else ():
        yield message.format(whole), replace(op, name=name)
    if condition:
        yield (
            f"In {whole}, it takes in terms that the equation leaves out.",
            replace(op, args=op.args[:3]),
        )
    if op.name not in _GATHERED:
        return
    yield (
        f"In {whole}, it leaves out the first term.",
        replace(op, args=(shifted(start, 1), *op.args[1:])),
    )
    yield (
        f"In {whole}, it leaves out the last term.",
        replace(op, args=(start, _of("one_less", stop), *op.args[2:])),
    )
    yield (
        f"In {whole}, it keeps only the last term.",
        replace(op, args=(_of("one_less", stop), *op.args[1:])),
    )
    if not isinstance(start, Constant):
        yield (
            f"In {whole}, it starts one term too early.",
            replace(op, args=(shifted(start, -1), *op.args[1:])),
        )
    if not isinstance(start, Constant) or start.value:
        yield (
            f"In {whole}, it starts at the very first term.",
            replace(op, args=(Constant(value=0), *op.args[1:])),
        )
    if isinstance(body, Apply) and (len(body.args) == 1 or body.name == "power"):
        inner = replace(op, args=(start, stop, body.args[0], *condition))
        yield (
            f"In {whole}, it gathers the terms before it applies the function.",
            replace(body, args=(inner, *body.args[1:])),
        )


def _of_inputs(loads: dict[Quantity, list[Load]]) -> Iterator[tuple[str, Swaps]]:
    one = Constant(value=1)
    for quantity, own in loads.items():
        name, value = quantity.shown, Load(quantity=quantity)
        changes = {
            f"It leaves out {name}.": _of("add", _zero(value), one),
            f"It leaves out the part with {name}.": _zero(value),
            f"It has the wrong sign on {name}.": _of("negate", value),
            f"It takes 1/{name} for {name}: it multiplies and divides the wrong way round.": _of(
                "divide", one, value
            ),
            f"It has {name} and 1 − {name} the wrong way round.": _of("subtract", one, value),
            f"It squares {name}.": _of("multiply", value, value),
            f"It takes the square root of {name}.": _of("sqrt", value),
        }
        if quantity.rank == 2:
            changes[f"It runs along the wrong axis of {name}."] = _of("transpose", value)
        for message, other in changes.items():
            yield message, dict.fromkeys(own, other)
    for first, second in combinations(loads, 2):
        if first.rank == second.rank:
            swaps: Swaps = dict.fromkeys(loads[first], Load(quantity=second))
            swaps |= dict.fromkeys(loads[second], Load(quantity=first))
            yield f"It has {first.shown} and {second.shown} the wrong way round.", swaps
    for meant, taken in permutations(loads, 2):
        for load in loads[meant] if meant.rank == taken.rank else ():
            message = f"In one place it takes {taken.shown} where the equation has {meant.shown}."
            yield message, {load: Load(quantity=taken)}


def _of(name: str, *args: Op) -> Op:
    return Apply(args, name=name)


def _zero(op: Op) -> Op:
    """As large as it, and all zeros."""
    return _of("multiply", replace(op), Constant(value=0))
