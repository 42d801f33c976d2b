"""Says an equation aloud, in plain words."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import replace

from paperread.maths.backends.spelling import SPOKEN_SIGNS, spell
from paperread.maths.distributions import DISTRIBUTIONS
from paperread.maths.formula import ReadFormula
from paperread.maths.functions import FUNCTIONS
from paperread.maths.notation.conventions import is_usually
from paperread.maths.notation.ledger import Ledger
from paperread.maths.shapes.quantities import NORMS
from paperread.maths.syntax.tree import (
    Calculus,
    Call,
    MatrixLiteral,
    Node,
    Number,
    Operation,
    Piecewise,
    Reduction,
    Variable,
    WholeTerm,
    is_operation,
    unwrapped,
)
from paperread.maths.tex.atoms import key_of
from paperread.maths.tex.statements import Statement
from paperread.model.text import enumerated

_BETWEEN = {
    "add": "plus", "subtract": "minus", "times": "times", "cdot": "times", "cross": "times",
    "star": "times", "odot": "times, entry by entry,", "circ": "times, entry by entry,",
    "otimes": "circled times", "oplus": "joined with", "divide": "divided by", "mod": "modulo",
    "choose": "choose", "equal": "equals", "unequal": "is not", "less": "is less than",
    "at_most": "is at most", "greater": "is greater than", "at_least": "is at least",
    "and": "and", "or": "or", "dot": "dotted with",
}  # fmt: skip
_AFTER = {
    "transpose": "transposed",
    "dagger": "dagger",
    "factorial": "factorial",
    "percent": "per cent",
    "degrees": "degrees",
}
_OF = {
    "bars": "the absolute value", "inner": "the inner product", "activation": "the activation",
    "length": "the length",
}  # fmt: skip
_SENSES = {
    "bars": ("det", "norm"), "dagger": ("pseudo_inverse",), "cdot": ("dot",),
    "otimes": ("multiply",), "power": ("inverse",),
}  # fmt: skip
_REDUCTIONS = {
    "sum": "the sum", "prod": "the product", "mean": "the expected value", "var": "the variance",
    "max": "the largest value", "min": "the smallest value", "concat": "the joining",
    "stack": "the list",
}  # fmt: skip
_LOOSE = ("add", "subtract", "negate", "divide")


def read_aloud(formula: ReadFormula, senses: Mapping[str, str]) -> str:
    """`senses` holds what the numbers made of the signs that have several."""
    text = ""
    for statement in formula.statements:
        joint = "" if not text else ", " if statement.lead else "; "
        trees = (
            in_settled_senses(side, formula.ledger, senses) for side in formula.sides(statement)
        )
        text += f"{joint}{statement.lead} {_statement(statement, trees)}"
    text = re.sub(r"\s+([,;:)])", r"\1", " ".join(text.split()).replace("( ", "("))
    return re.sub(r",[, ]*([,;)])", r"\1", text).strip(" ,;") + "." if text.strip() else ""


def in_settled_senses(node: Node, ledger: Ledger, senses: Mapping[str, str]) -> Node:
    """The tree with |A| as a determinant and a · b as a dot product, where they are those."""
    node = replace(node, args=tuple(in_settled_senses(arg, ledger, senses) for arg in node.args))
    if not isinstance(node, Operation):
        return node
    sense = senses.get(node.key)
    inner = node.args[0].atoms if node.name == "bars" else ()
    if inner and not sense and (kind := ledger.kind(inner)):
        sense = "det" if kind.kind == "matrix" and len(inner) == 1 else None
    if sense and sense in _SENSES.get(node.name, ()):
        return replace(node, name={"norm": "length", "multiply": "odot"}.get(sense, sense))
    return node


def _statement(statement: Statement, trees: Iterator[Node]) -> str:
    sides = [say(next(trees)) if side else "" for side in statement.sides]
    text = sides[0]
    for position, (relation, side) in enumerate(zip(statement.relations, sides[1:], strict=True)):
        is_chained = (
            position and relation in "=≈≤≥<>" and statement.relations[position - 1] in "=≈≤≥<>≔"
        )
        text += f"{', which' if is_chained else ''} {SPOKEN_SIGNS[relation]} {side}"
    return text


def say(node: Node) -> str:
    match node:
        case Number() | Variable():
            return spell(node.atoms)
        case Call():
            return _call(node)
        case WholeTerm():
            return _whole_term(node)
        case Operation():
            return _operation(node)
        case Reduction():
            return _reduction(node)
        case Calculus():
            body, variable, low, high = map(_part, node.args)
            return f"the integral, over {variable} from {low} to {high}, of {body}"
        case Piecewise():
            cases = [
                f"{say(v)} if {say(c)}"
                for v, c in zip(node.args[::2], node.args[1::2], strict=False)
            ]
            rest = [f"otherwise {say(node.args[-1])}"] if len(node.args) % 2 else []
            return ", and ".join(cases + rest)
        case MatrixLiteral():
            starts = range(0, len(node.args), node.columns)
            rows = (", ".join(map(say, node.args[n : n + node.columns])) for n in starts)
            return f"the matrix with rows {enumerated([f'({row})' for row in rows])}"
    return spell(node.atoms)


def _part(node: Node) -> str:
    """An operand, in brackets unless it is plain where it ends."""
    inner = unwrapped(node)
    is_short = isinstance(inner, Number | Variable) or is_operation(inner, "transpose", "factorial")
    is_short = is_short or (is_operation(inner, "power", "negate") and _is_plain(inner.args[0]))
    is_closed = isinstance(inner, Call | WholeTerm) or (
        isinstance(inner, Operation) and inner.name not in (*_BETWEEN, "negate")
    )
    return say(inner) if is_short or is_closed else f"({say(inner)})"


def _is_plain(node: Node) -> bool:
    return isinstance(unwrapped(node), Number | Variable)


def _tight(node: Node) -> str:
    return say(unwrapped(node)) if _is_plain(node) else f"({say(unwrapped(node))})"


def _operation(node: Operation) -> str:
    name, args = node.name, node.args
    if name == "group":
        return _part(args[0])
    if name in _BETWEEN and len(args) == 2:
        is_loose = name in ("add", "subtract") or _BETWEEN[name][:2] in ("eq", "is", "an", "or")
        left = say(args[0]) if is_loose or not is_operation(args[0], *_LOOSE) else _part(args[0])
        is_open = isinstance(args[0], Reduction) or _ends_in_function(args[0])
        right = say(args[1]) if is_loose or isinstance(args[1], Reduction) else _part(args[1])
        return f"{left}{',' if is_open else ''} {_BETWEEN[name]} {right}"
    if name.endswith("_density"):
        law, (point, *parameters) = DISTRIBUTIONS[name.removesuffix("_density")], map(_part, args)
        what = "chance" if law.is_discrete else "density"
        return f"the {law.words} {what} of {point}, with {enumerated(parameters)}"
    if name in ("pick_max", "pick_min"):
        return spell(node.atoms)
    if name == "negate":
        return f"minus {say(args[0])}"
    if name in _AFTER:
        return f"{_tight(args[0])} {_AFTER[name]}"
    if name == "power":
        usual = {"2": "squared", "3": "cubed"}.get(args[1].key)
        return f"{_tight(args[0])} {usual or f'to the power {_part(args[1])}'}"
    if name == "indicator":
        return f"(1 if {say(args[0])}, and otherwise 0)"
    if name == "entry":
        return f"entry {spell(node.atoms[-1].sub)} of {_tight(args[0])}"
    if name == "inverse":
        return f"the inverse of {_tight(args[0])}"
    if name in NORMS:
        named = {"frobenius_norm": "Frobenius ", "nuclear_norm": "nuclear ", "largest_norm": "max-"}
        order = f"{say(args[1])}-" if args[1:] else named.get(name, "")
        return f"the {order}norm of {_tight(args[0])}"
    if name in ("log_base", "root"):
        what = "logarithm to base" if name == "log_base" else "root of degree"
        return f"the {what} {say(args[-1])} of {_part(args[0])}"
    name = name.removesuffix("imum") if len(args) > 2 else name
    what = _OF.get(name) or (FUNCTIONS[name].words if name in FUNCTIONS else "") or f"the {name}"
    if name == "clip" and len(args) == 3:
        return f"({say(args[0])}, kept between {say(args[1])} and {say(args[2])})"
    return f"{what} of {enumerated([_part(arg) for arg in args])}"


def _ends_in_function(node: Node) -> bool:
    """Whether a listener could take what comes next for part of its argument."""
    if is_operation(node, *_BETWEEN, "negate"):
        return _ends_in_function(node.args[-1])
    return isinstance(node, Call | WholeTerm) or (
        isinstance(node, Operation) and node.name not in (*_AFTER, "power", "group")
    )


def _call(node: Call) -> str:
    inside = next((atom.inside for atom in node.atoms if atom.kind == "fence"), ())
    head = spell((node.head,))
    if is_usually(node.head.bare.key, "chance"):
        head = f"the probability {head}" if node.head.kind == "letter" else "the probability"
    if is_usually(node.head, "normal") and len(node.args) > 1:
        head = "the normal distribution"
    joints = [atom.text for atom in inside if atom.is_sign(",;∣‖")]
    parts = [_part(arg) for arg in node.args]
    if set(joints) <= {","} or len(joints) != len(parts) - 1:
        said = enumerated(parts)
    else:
        words = ({";": "with", ",": "and"}.get(joint) or SPOKEN_SIGNS[joint] for joint in joints)
        said = " ".join([parts[0], *(f"{w} {p}" for w, p in zip(words, parts[1:], strict=True))])
    later = "".join(f" at {spell(atom.inside)}" for atom in node.atoms[2:] if atom.kind == "fence")
    return f"{head} of {said}{later}"


def _whole_term(node: WholeTerm) -> str:
    first = node.atoms[0]
    if first.text == "frac" and first.parts[0][:1] and first.parts[0][0].sup:
        return spell(node.atoms)  # a higher derivative
    if node.what == "pair":
        return f"the pair of {enumerated([_part(arg) for arg in node.args])}"
    if node.what == "count":
        return f"the number of members of {spell(first.inside)}"
    if node.what == "derivative" and len(node.args) == 2:
        return f"the derivative of {_part(node.args[0])} with respect to {_part(node.args[1])}"
    if node.what in ("gradient", "derivative") and node.args:
        variable = first.parts[1][1:] if first.parts else first.sub
        second = "second " if key_of(first.sup) == "2" else ""
        respect = f" with respect to {spell(variable)}" if variable else ""
        return (
            f"the {second}{'derivative' if second else node.what}{respect} of {_part(node.args[0])}"
        )
    return spell(node.atoms)


def _reduction(node: Reduction) -> str:
    binder, names = node.binder, enumerated([spell((name,)) for name in node.binder.names])
    over = f"over {names}" if names else ""
    if node.name in ("mean", "var") and binder.among:
        over = f"over {spell(binder.among).replace(' is drawn', ' drawn').replace(' is in', ' in')}"
    elif binder.among:
        over += f" in {spell(binder.among)}"
    if binder.low:
        over += f" from {say(binder.low)}"
    if binder.high:
        over += f" {'to' if binder.low else 'up to'} {say(binder.high)}"
    if binder.condition:
        over += f" where {say(binder.condition)}"
    body = node.args[0]
    said = say(body) if is_operation(body, "times") else _part(body)
    if node.name not in _REDUCTIONS:
        extreme = "smallest" if "argmin" in key_of(node.atoms[:1]) else "largest"
        return f"the {over.removeprefix('over ')} that makes {said} {extreme}"
    return f"{_REDUCTIONS[node.name]}{f', {over},' if over else ''} of {said}"
