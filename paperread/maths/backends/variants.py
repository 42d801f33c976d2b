"""Other ways to compute an equation: the fair readings of its signs, and the usual slips."""

import itertools
from collections.abc import Iterator
from dataclasses import replace

from paperread.maths.program import Apply, Constant, Loop, Op, Program
from paperread.maths.tex.atoms import shown

Swaps = dict[Op, Op]

_MOST_READINGS = 27
_DROPPED = {
    "sqrt": "the square root", "log": "the logarithm", "ln": "the logarithm",
    "exp": "the exponential",
    "softmax": "the softmax", "sigmoid": "the sigmoid", "tanh": "the tanh", "relu": "the ReLU",
    "negate": "the minus sign", "abs": "the absolute value", "transpose": "the transpose",
    "inverse": "the inverse", "layer_norm": "the normalisation", "power": "the power",
    "clip": "the clipping",
}  # fmt: skip
_CONFUSED = {
    "add": [("subtract", "In {}, it subtracts where the equation adds.")],
    "subtract": [("add", "In {}, it adds where the equation subtracts.")],
    "divide": [("multiply", "In {}, it multiplies where the equation divides.")],
    "multiply": [
        ("divide", "In {}, it divides where the equation multiplies."),
        ("matmul", "{} multiplies entry by entry, which is * and not @."),
    ],
    "matmul": [("multiply", "{} is a matrix or dot product, which is @ and not *.")],
    "outer": [("matmul", "{} is an outer product, np.outer, and not a dot product.")],
    "maximum": [("minimum", "In {}, it takes the smaller and not the larger.")],
    "minimum": [("maximum", "In {}, it takes the larger and not the smaller.")],
    "sin": [("cos", "In {}, it takes the cosine and not the sine.")],
    "cos": [("sin", "In {}, it takes the sine and not the cosine.")],
    "ln": [("log10", "In {}, the logarithm is np.log, and not to base 10.")],
    "log": [("log10", "In {}, the logarithm is np.log, and not to base 10.")],
    "softmax": [
        (
            "softmax_of_columns",
            "In {}, the softmax runs over the wrong axis: each row adds up to 1.",
        ),
        ("softmax_of_all", "In {}, the softmax runs over all the entries, and not over each row."),
    ],
    "layer_norm": [("layer_norm_of_columns", "In {}, it normalises along the wrong axis.")],
    "sum": [("mean", "In {}, it takes the mean where the equation takes the sum.")],
    "mean": [("sum", "In {}, it takes the sum where the equation takes the mean.")],
    "max": [("min", "In {}, it takes the smallest and not the largest.")],
    "min": [("max", "In {}, it takes the largest and not the smallest.")],
}


def fair_readings(program: Program) -> list[Swaps]:
    """Ours first. One sign is read in one way throughout."""
    open_: dict[tuple[str, ...], list[Apply]] = {}
    for op in program.result.walk():
        if isinstance(op, Apply) and op.also:
            open_.setdefault((op.name, *op.also), []).append(op)
    return [
        {
            op: replace(op, name=name)
            for name, ops in zip(choice, open_.values(), strict=True)
            for op in ops
        }
        for choice in itertools.islice(itertools.product(*open_), _MOST_READINGS)
    ]


def slips(program: Program) -> Iterator[tuple[str, Swaps]]:
    """Each with one sentence on where it parts from the equation, from the inside out."""
    ops = [op for op in program.result.walk() if isinstance(op, Apply | Loop) and op.atoms]
    for op in ops:
        for message, other in _slips_at(op):
            yield message, {op: other}
    # The same slip wherever it can be made, as in both halves of a softmax that is written out.
    for name in dict.fromkeys(op.name for op in ops):
        each = [list(_slips_at(op)) for op in ops if op.name == name]
        for together in zip(*each, strict=False) if len(each) > 1 else ():
            others = (other for _, other in together)
            yield (
                together[0][0],
                dict(zip((op for op in ops if op.name == name), others, strict=True)),
            )


def _slips_at(op: Apply | Loop) -> Iterator[tuple[str, Op]]:
    whole = shown(op.atoms)
    if isinstance(op, Apply):
        yield from _omissions(op, whole)
    for name, message in _CONFUSED.get(op.name, ()):
        if isinstance(op, Loop) or op.name not in ("sum", "mean", "max", "min"):
            yield message.format(whole), replace(op, name=name)
    if op.name in ("matmul", "outer", "subtract", "divide"):
        yield f"In {whole}, the two sides have changed places.", replace(op, args=op.args[::-1])
    if op.name == "matmul":
        for side, arg in enumerate(op.args):
            args = tuple(
                Apply((a,), name="transpose") if n == side else a for n, a in enumerate(op.args)
            )
            if arg.rank == 2:
                yield (
                    f"In {whole}, {shown(arg.atoms)} is transposed once too often or too seldom.",
                    replace(op, args=args),
                )


def _omissions(op: Apply, whole: str) -> Iterator[tuple[str, Op]]:
    def only(arg: Op) -> Op:
        return Apply((arg,), name="same")

    first, last = op.args[0], op.args[-1]
    if op.name in _DROPPED:
        yield f"It leaves out {_DROPPED[op.name]} in {whole}.", only(first)
    if op.name == "divide" and last.atoms:
        yield f"It leaves out the division by {shown(last.atoms)}.", only(first)
    what = {
        "multiply": "the factor",
        "matmul": "the product with",
        "add": "the term",
        "subtract": "the term",
    }
    for kept, lost in ((first, last), (last, first)):
        if op.name in what and lost.atoms and not (op.name == "subtract" and lost is first):
            yield f"It leaves out {what[op.name]} {shown(lost.atoms)}.", only(kept)
        if op.name in ("maximum", "minimum") and isinstance(lost, Constant):
            yield f"It leaves out the {op.name[:3]} in {whole}.", only(kept)
