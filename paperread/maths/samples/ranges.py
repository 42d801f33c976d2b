"""Which numbers each input is drawn from: what the paper says, or more if the equation needs it.

A logarithm needs something positive, 1 - p something below 1, and an inverse a matrix that has one.
"""

from itertools import permutations
from typing import get_args

from paperread.maths.distributions import Range
from paperread.maths.functions import CONDITIONS, FUNCTIONS
from paperread.maths.notation.conventions import is_usually
from paperread.maths.notation.ledger import Ledger
from paperread.maths.notation.ranges import is_a_step, is_less, range_of, words_for
from paperread.maths.program import (
    Apply,
    Constant,
    Functional,
    Length,
    Load,
    Loop,
    Named,
    Op,
    Program,
    Take,
)
from paperread.maths.shapes.arithmetic import constant_value, has_convention, source_of
from paperread.maths.shapes.quantities import Quantity
from paperread.maths.tex.atoms import every_atom, key_of, split_at

_BY_STRENGTH = get_args(Range)
_OF_MATRICES = ("definite", "diagonal", "members")
_END_WITH_LIMITS = ("clip", "integral", "uniform_density", "uniform_draw", "uniform_mean")


class Ranges:
    def __init__(self, program: Program, ledger: Ledger) -> None:
        self._ledger = ledger
        self._demands: dict[Quantity, Range] = {}
        self._noises: set[Quantity | None] = set()
        numbers = [quantity for quantity in program.inputs if not quantity.rank]
        # Each pair is a lower and a higher number.
        self.orders = [
            (a, b) for a, b in permutations(numbers, 2) if is_less(ledger, a.written, b.written)
        ]
        for op in program.result.walk():
            self._learn(op)
        shares = {
            q.letter.key for q, needed in self._demands.items() if q.is_term and needed == "unit"
        }
        for term in (q for q in program.inputs if q.is_term and q.letter.key in shares):
            self._demands[term] = "unit"  # D(x) is a chance if 1 − D(z) is.
        self._known = {quantity: self._settled(quantity) for quantity in program.inputs}
        for op in program.result.walk():  # What is compared with a count is one too.
            sides = (
                [source_of(arg) for arg in op.args] if getattr(op, "name", "") in CONDITIONS else []
            )
            if any(side and self._known.get(side) == "count" for side in sides):
                self._known |= {side: "count" for side in sides if side and not side.is_whole}

    def known(self, quantity: Quantity) -> Range:
        """What is sure or very likely, and may be relied on by a reader's code."""
        return self._known[quantity]

    def likely(self, quantity: Quantity) -> Range:
        """A single number of which nothing is known is mostly positive."""
        known = self._known[quantity]
        is_signed = quantity.rank or self.is_noise(quantity)
        return "positive" if known == "real" and not is_signed else known

    def is_noise(self, quantity: Quantity) -> bool:
        draws = (each.sides[0] for each in self._ledger.statements if each.relations == ("∼",))
        is_drawn = any(key_of(name) == quantity.key for name in draws)
        return (
            is_drawn
            or quantity in self._noises
            or "noise" in words_for(self._ledger, quantity.written)
        )

    def _settled(self, quantity: Quantity) -> Range:
        if quantity.is_indicator:
            return "binary"
        if quantity.is_membership:
            return "members"
        stated = "whole" if quantity.is_whole else self._stated(quantity)
        return max(self._demands.get(quantity, "real"), stated or "real", key=_BY_STRENGTH.index)

    def _stated(self, quantity: Quantity) -> Range | None:
        ledger, letter, demanded = self._ledger, quantity.letter, self._demands.get(quantity)
        if letter.is_fence("||"):  # the size of a set
            return "count"
        stated = range_of(ledger, quantity.written[:1] if quantity.is_term else quantity.written)
        if stated in _OF_MATRICES and len(quantity.shape) < 2:
            stated = "binary" if stated == "members" else "positive"
        if stated in ("chances", "one_hot") and not quantity.rank:
            stated = "unit" if stated == "chances" else "binary"
        said = ledger.description(quantity.written)
        if len(quantity.shape) > len(quantity.axes):
            is_spread = said.kind == "probability" or said.head.endswith("distribution")
            if is_spread and stated == "unit" and demanded != "unit":
                return "chances"
            usual: Range | None = (
                "positive" if is_usually(letter, "deviation", "variance") else None
            )
            return stated or ("definite" if is_usually(letter, "covariance") else usual)
        is_unsaid = not ledger.meaning(quantity.written)
        is_usual = (
            is_unsaid
            and (quantity.is_term or quantity.axes or demanded)
            and is_usually(letter, "probability")
        )
        is_conditional = quantity.is_term and any(
            a.is_sign("∣") for a in every_atom(quantity.written)
        )
        # Under a logarithm, G(y | x) is a chance too.
        is_usual = is_usual or (is_conditional and demanded == "positive" and letter.is_name)
        if (is_usual or said.kind == "probability") and stated in (None, "unit", "positive"):
            is_spread = _runs_over_outcomes(quantity) and demanded != "unit"
            return "chances" if is_spread else "unit"
        if stated or quantity.is_term:
            is_positive = is_usually(letter, "deviation", "variance", "loss")
            return stated or ("positive" if is_positive else None)
        if is_usually(letter, "temperature"):
            return "positive"
        if is_usually(letter, "small"):
            return "unit"
        is_step = not is_unsaid and is_a_step(ledger, quantity.written)
        return "count" if is_step or ledger.is_count(quantity.written) else None

    def _learn(self, op: Op) -> None:
        if not isinstance(op, Apply | Functional):
            return
        first, last, row = op.args[0], op.args[-1], FUNCTIONS[op.name]
        for arg, needed in zip(op.args, row.ranges, strict=False):
            if needed != "real":
                self._demand(arg, needed, deep=needed == "positive")
        if (
            op.name in _END_WITH_LIMITS
            and (low := source_of(op.args[-2]))
            and (high := source_of(last))
        ):
            self.orders += [] if low.rank or high.rank else [(low, high)]
        if op.name == "norm" and op.args[1:] and not last.rank:
            self._demand(last, "count", deep=False)
        if op.name == "normal_draw":
            self._noises.add(source_of(first))
        if row.domain != "real":
            for arg in op.args if row.domain == "whole" else (first,):
                self._demand(arg, row.domain, deep=row.domain != "definite")
        if op.name == "divide":
            self._demand(last, "positive")
        elif op.name == "power" and not (constant_value(last) or 0.5).is_integer():
            self._demand(first, "positive")
        elif op.name == "subtract" and isinstance(first, Constant) and first.value == 1:
            is_label = has_convention(last, "outcome") and not last.atoms[-1].accent
            is_raised = isinstance(last, Apply) and last.name == "power"  # 1 − βᵗ
            self._demand(
                last.args[0] if is_raised else last, "binary" if is_label else "unit", False
            )
        elif op.name == "equal" and isinstance(first, Take) and constant_value(last) in (0, 1):
            self._demand(first, "binary")  # a mask, as in mᵢ = 1
        elif op.name in ("mod", "equal", "unequal", "real_power"):
            for arg in op.args[1:] if op.name == "real_power" else op.args:
                self._demand(arg, "whole")
        elif op.name == "indicator" and isinstance(first, Load | Take):
            self._demand(first, "binary")
        weights_a_log = isinstance(last, Apply) and FUNCTIONS[last.name].domain == "positive"
        if op.name == "multiply" and weights_a_log and has_convention(first, "probability"):
            self._demand(first, "positive")

    def _demand(self, op: Op, needed: Range, deep: bool = True) -> None:
        if source := source_of(op):
            so_far = self._demands.get(source, "real")
            if {needed, so_far} in ({"positive", "binary"}, {"unit", "binary"}):
                needed = so_far = "unit"  # The y of y log y + (1 − y) log(1 − y) is no label.
            self._demands[source] = max(needed, so_far, key=_BY_STRENGTH.index)
            return
        is_square = isinstance(op, Apply) and op.name == "power" and constant_value(op.args[1]) == 2
        if isinstance(op, Length) or (isinstance(op, Apply) and FUNCTIONS[op.name].is_positive):
            return
        if is_square and not source_of(op.args[0]):
            return
        if needed == "positive" and isinstance(op, Apply) and op.name == "subtract":
            high, low = map(source_of, op.args)  # The k of n/(n − k) is below n.
            self.orders += [(low, high)] if low and high and not (low.rank or high.rank) else []
        if deep or isinstance(op, Named):
            for arg in op.args[2:3] if isinstance(op, Loop) else op.args:
                self._demand(arg, needed, deep)


def _runs_over_outcomes(chance: Quantity) -> bool:
    """As p_i and p(y | x) do in a sum over i or y, and p(xᵢ) does not."""
    if not (chance.is_term and len(chance.axes) == 1):
        return bool(chance.axes) and not chance.is_term
    outcome = split_at(chance.written[-1].inside, "∣;")[0] if chance.written[-1].parts else ()
    return len(outcome) == 1 and outcome[0].key in chance.axes[0].letters
