"""Turns a sum, or any other reduction over an index, into a loop."""

from dataclasses import replace
from typing import TYPE_CHECKING

from paperread.maths.limits import CannotRunError
from paperread.maths.notation.conventions import is_usually
from paperread.maths.program import (
    Apply,
    Constant,
    Length,
    Load,
    Loop,
    Op,
    Position,
    indices_in,
    inputs_in,
    shifted,
)
from paperread.maths.shapes.arithmetic import constant_value, has_convention
from paperread.maths.shapes.quantities import RunningIndex
from paperread.maths.shapes.sizes import Size
from paperread.maths.syntax.binders import ENDLESS
from paperread.maths.syntax.tree import Number, Reduction
from paperread.maths.tex.atoms import Atoms, key_of, mentions, shown

if TYPE_CHECKING:
    from paperread.maths.shapes.lowering import Lowering


def value_of(index: RunningIndex) -> Op:
    return shifted(Position(index=index), _shift(index))


def reduction(lowering: "Lowering", node: Reduction, wanted: int | None) -> Op:
    index, binder = lowering.families.uses.indices[node], node.binder
    body = lowering.lower(node.args[0], wanted)
    if index.is_sample and not index.is_used and node.name == "mean":
        raise CannotRunError(f"It is not clear what {shown(node.atoms[:1])} averages over.")
    is_lost = index not in indices_in(body) and mentions(node.args[0].atoms, binder.keys)
    if is_lost and node.name == "sum" and not (binder.condition or lowering.families.given):
        raise CannotRunError(f"It is not clear what changes with {shown(binder.names)}.")
    if index.is_sample:
        lowering.arithmetic.assume(
            f"{shown(node.atoms[:1])} is taken over a batch, as the mean is."
        )
    if binder.high and binder.high.key == ENDLESS:
        loads = (op for op in body.walk() if isinstance(op, Load) and op.quantity.axes)
        families = [load.quantity for load in loads]
        has_terms = any(each.is_term for each in families)
        is_episode = has_terms and is_usually(key_of(binder.names), "time")
        does_end = families and (is_episode or _is_discounted(body, index))
        if not (does_end or any(each.given for each in families)):
            raise CannotRunError("It is a sum without end, which no finite calculation reaches.")
        lowering.arithmetic.assume("The sum to ∞ stops at the last entry that there is.")
    if node.name[:3] == "arg":
        if body.rank or binder.condition or _first(index) not in (0, 1):
            raise CannotRunError(f"It is not clear what {shown(node.atoms)} picks.")
        lowering.arithmetic.assume(f"{shown(index.binder.names)} is counted from {_first(index)}.")
    whole = loop(lowering, node.name, index, body, node.atoms)
    if binder.condition:
        whole.args += (lowering.lower(binder.condition),)
    is_counted = node.name[:3] == "arg" and _first(index) == 1
    return replace(shifted(replace(whole, atoms=()), 1), atoms=node.atoms) if is_counted else whole


def _is_discounted(body: Op, index: RunningIndex) -> bool:
    """Whether γᵗ is a factor of each term, as in the return of an episode, which does end."""
    if not isinstance(body, Apply):
        return False
    if body.name == "power":
        is_discount = any(has_convention(op, "discount") for op in body.args[0].walk())
        return is_discount and index in indices_in(body.args[1])
    return body.name == "multiply" and any(_is_discounted(arg, index) for arg in body.args)


def loop(lowering: "Lowering", name: str, index: RunningIndex, body: Op, atoms: Atoms) -> Loop:
    low, high = index.binder.low, index.binder.high
    start = lowering.lower(low) if low else Constant(value=index.first)
    if high and high.key != ENDLESS:
        stop = lowering.lower(high)
    elif index.is_used:
        stop = Length(size=index.last)
    else:
        raise CannotRunError(
            f"It does not say how far {shown(index.binder.names) or 'its sum'} runs."
        )
    if start.rank or stop.rank:
        raise CannotRunError(f"The limits of {shown(atoms)} are not single numbers.")
    if high and indices_in(stop) and inputs_in(stop):
        lowering.arithmetic.assume(
            f"Of each row, just the first {shown(high.atoms)} entries count."
        )
    count, top = Size(), lowering.extents.top(index)
    if isinstance(top, tuple) and isinstance(start, Constant):
        count.tie(top[0], top[1] - int(start.value) + 1)
    shape = body.shape
    if name == "stack" or (name == "concat" and not body.rank):
        name, shape = "stack", (count, *shape)
    elif name == "concat":
        shape = (*shape[:-1], Size(factors=(count, shape[-1])))
    elif name == "prod" and body.rank > 1:
        raise CannotRunError(f"It is not clear in which order {shown(atoms)} multiplies.")
    limits = shifted(start, -_shift(index)), shifted(stop, 1 - _shift(index))
    return Loop(
        (*map(as_position, limits), body), shape, atoms, body.is_row, name=name, index=index
    )


def _first(index: RunningIndex) -> int | None:
    low = index.binder.low
    return index.first if not low else int(low.value) if isinstance(low, Number) else None


def _shift(index: RunningIndex) -> int:
    return 0 if _first(index) == 0 else 1


def of_positions(name: str, left: Op, right: Op) -> Op | None:
    """Fold the 1 that counting from 1 adds, so that code has i + 2 and not i + 1 + 1."""
    forms = []
    for op in (left, right):
        is_shifted = isinstance(op, Apply) and op.name == "add" and isinstance(op.args[0], Position)
        more = constant_value(op.args[1] if is_shifted else op)
        forms.append((op.args[0] if is_shifted else None, more))
    (first, ahead), (second, behind) = forms
    if not first or ahead is None or behind is None or not (ahead + behind).is_integer():
        return None
    base = Apply((first, second), name=name) if second else first
    return shifted(base, int(ahead + behind if name == "add" else ahead - behind))


def as_position(op: Op) -> Op:
    """Inputs are floats, and Python wants whole numbers for subscripts and ranges."""
    inexact = any(
        isinstance(inner, Load)
        or (isinstance(inner, Constant) and not float(inner.value).is_integer())
        or (isinstance(inner, Apply) and inner.name not in ("add", "subtract", "multiply"))
        for inner in op.walk()
    )
    return Apply((op,), name="whole") if inexact else op
