"""Ties the limits of each sum to the lengths of the families that it runs over."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from itertools import combinations

from paperread.maths.distributions import LARGEST_WHOLE
from paperread.maths.limits import CannotRunError
from paperread.maths.notation.conventions import is_usually
from paperread.maths.notation.ledger import Ledger
from paperread.maths.shapes.families import Families
from paperread.maths.shapes.quantities import (
    CONSTANT,
    Axis,
    Quantity,
    RunningIndex,
    affine,
    offset_from,
)
from paperread.maths.shapes.sizes import Size
from paperread.maths.syntax.binders import ENDLESS
from paperread.maths.syntax.tree import Node, Number, Variable, WholeTerm, is_operation, unwrapped
from paperread.maths.tex.atoms import key_of, shown


@dataclass(frozen=True)
class _Walker:
    """An index that walks along an axis, `offset` entries ahead."""

    quantity: Quantity
    axis: Axis
    index: RunningIndex
    offset: int


class Extents:
    def __init__(
        self, ledger: Ledger, families: Families, tree: Node, numbers: Mapping[str, float]
    ) -> None:
        """`numbers` holds the inputs that were given as one number."""
        self._ledger, self.families, self.numbers = ledger, families, numbers
        self.sizes: dict[str, Size] = {}  # the names that stand for a length, as n does
        self.shifts: dict[Node, tuple[RunningIndex, int]] = {}  # r_{t+k}, where t is no input
        self.counted: dict[
            Axis, Quantity
        ] = {}  # the axes on which it matters where counting starts
        self.counts: dict[str, str] = {}  # the names that are taken to count a sum's terms
        self._scopes = {
            i: families.free | families.uses.scopes[r] for r, i in families.uses.indices.items()
        }
        self._visits = self._find_visits()
        self._name_sizes()
        self._name_counts(tree)
        self._set_origins()
        self._tie_lengths()

    def _find_visits(self) -> list[_Walker]:
        visits = []
        for node, access in self.families.accesses.items():
            for axis, subscript in zip(access.quantity.axes, access.subscripts, strict=False):
                found = self._walking(subscript, self.families.scopes[node])
                if found:
                    found[0].is_used = True
                    axis.letters |= set() if found[0].is_sample else found[0].binder.keys
                    visits.append(_Walker(access.quantity, axis, *found))
                elif isinstance(subscript, Node):
                    self._picked(access.quantity, axis, subscript, self.families.scopes[node])
        for node, entries in self.families.uses.entries.items():
            for entry in entries:
                if index := (self.families.free | self.families.uses.scopes[node]).get(entry.key):
                    index.is_used = True
        return visits

    def _walking(
        self, subscript: Node | RunningIndex, scope: Mapping[str, RunningIndex]
    ) -> tuple[RunningIndex, int] | None:
        if isinstance(subscript, RunningIndex):
            return subscript, 0
        form = affine(subscript) or {}
        indices = [key for key in form if key in scope]
        others = [key for key in form if key not in scope and key != CONSTANT]
        if len(indices) != 1 or form[indices[0]] != 1 or any(key in self.numbers for key in others):
            return None
        index = scope[indices[0]]
        if not others:
            return index, int(form[CONSTANT])
        self.shifts[subscript] = index, 1 - self._lowest(index)
        return self.shifts[subscript]

    def _picked(
        self, quantity: Quantity, axis: Axis, subscript: Node, scope: Mapping[str, RunningIndex]
    ) -> None:
        """A subscript that is worked out, such as the y of z_y, reaches no further than it can."""
        for node in subscript.walk():
            if access := self.families.accesses.get(node):
                access.quantity.is_whole = True
            if node.key in scope and self._lowest(scope[node.key]) == 0:
                axis.origin = 0
        if isinstance(subscript, Number):
            axis.origin = min(axis.origin, int(subscript.value))
            axis.size.at_least(int(subscript.value) + 1)
        self.counted[axis] = quantity

    def _lowest(self, index: RunningIndex) -> int:
        if not index.binder.low:
            return index.first
        form = affine(index.binder.low) or {CONSTANT: 1}
        scope = self._scopes[index]
        lowest = form[CONSTANT]
        for key in form.keys() - {CONSTANT}:
            lowest += form[key] * (
                self._lowest(scope[key]) if key in scope else self.numbers.get(key, 1)
            )
        return int(lowest)

    def _limit_name(self, index: RunningIndex) -> tuple[str, int] | None:
        """The name in an upper limit that is free to be a length, and what is added to it."""
        high = index.binder.high
        if not high or high.key == ENDLESS:
            return None
        leaves = [node for node in high.walk() if isinstance(node, Variable | WholeTerm)]
        accesses = [self.families.accesses.get(node) for node in leaves]
        if not leaves or any(not a or a.quantity.given for a in accesses):
            return None
        if self._is_ragged(index):
            return None
        if any(access and access.subscripts for access in accesses):
            raise CannotRunError(f"Its limit {shown(high.atoms)} changes with an index.")
        if found := offset_from(high):
            return found
        uses = [a.quantity for a in self.families.accesses.values()]
        elsewhere = any(a and uses.count(a.quantity) > 1 for a in accesses)
        shifts = {node.key for shifted in self.shifts for node in shifted.walk()}
        is_shift = any(node.key in shifts for node in leaves)
        return (
            (high.key, 0)
            if isinstance(high, WholeTerm)
            or is_operation(high, "bars")
            or is_shift
            or not elsewhere
            else None
        )

    def _is_ragged(self, index: RunningIndex) -> bool:
        """Whether it runs to an entry of a family, as to Nₖ or |oᵢ|."""
        access = index.binder.high and self.families.accesses.get(index.binder.high)
        return bool(access and access.subscripts and not access.quantity.given)

    def _name_sizes(self) -> None:
        """Of two limits on one axis, as in ∑ to k over ∑ to n, only the last is its length."""
        names: dict[Axis, str] = {}
        for visit in self._visits:
            if found := self._limit_name(visit.index):
                names[visit.axis] = found[0]
        on_entries = [
            i for i in self._scopes if i.is_used and all(v.index is not i for v in self._visits)
        ]
        limits = [found[0] for index in on_entries if (found := self._limit_name(index))]
        self.sizes = {name: Size() for name in (*names.values(), *limits)}
        unlimited: dict[str, RunningIndex] = {}
        for index in self._scopes:
            if len(index.binder.names) == 1 and not (index.binder.high or index.binder.among):
                letter = index.binder.names[0].text  # c and c′ run over the same things
                if letter in unlimited and (
                    index.binder.names[0].primes or not self.families.given
                ):
                    index.last.tie(unlimited[letter].last)
                unlimited.setdefault(letter, index)
            count = f"|{key_of(index.binder.among)}|"
            if index.is_used and index.binder.among and count not in self.families.given:
                index.last = self.sizes.setdefault(count, index.last)
            for limit in filter(None, (index.binder.low, index.binder.high)):
                for access in filter(None, map(self.families.accesses.get, limit.walk())):
                    access.quantity.is_whole = True

    def _name_counts(self, tree: Node) -> None:
        """The N and M of 1/(NM) before two sums without limits count their terms, in order."""
        for node in tree.walk():
            if not is_operation(node, "times", "cdot", "divide"):
                continue
            rest, total = node.args[::-1] if is_operation(node, "divide") else node.args
            fractions = [n.args[1] for n in rest.walk() if is_operation(n, "divide")]
            indices = self._unlimited(total)
            for bottom in [rest] if is_operation(node, "divide") else fractions:
                names = [name for name in bottom.walk() if self._is_open(name)]
                if len(names) != len(indices) or len(names) == 1:
                    names = [name for name in names if self._may_count(name)]
                for name, index in zip(names, indices, strict=False):
                    is_matched = len(names) in (1, len(indices))
                    if is_matched and self.sizes.setdefault(name.key, index.last) is index.last:
                        self.counts[name.key] = shown(name.atoms)

    def _unlimited(self, total: Node) -> list[RunningIndex]:
        """The indices of the sums that open a term, so far as nothing says how far they run."""
        index = self.families.uses.indices.get(unwrapped(total))
        if not index or not index.is_used or index.is_sample:
            return []
        is_limited = index.binder.high or index.binder.condition
        return [] if is_limited else [index, *self._unlimited(unwrapped(total).args[0])]

    def _is_open(self, name: Node) -> bool:
        """Whether it is a name without a value that may stand for a length."""
        access = self.families.accesses.get(name)
        if not access or access.quantity.given or access.subscripts:
            return False
        is_side = self._ledger.description(name.atoms).head.endswith(("height", "width"))
        is_unsaid = is_usually(name.key, "matrix") and not self._ledger.meaning(name.atoms)
        return self._may_count(name) or is_side or is_unsaid

    def _may_count(self, name: Node) -> bool:
        said = self._ledger.description(name.atoms)
        is_said = said.head.endswith(("number", "size", "length", "count"))
        return is_said or (is_usually(name.key, "count") and said.kind in (None, "number"))

    def _set_origins(self) -> None:
        for visit in self._visits:
            if visit.index.binder.low:
                visit.axis.origin = min(visit.axis.origin, self._lowest(visit.index) + visit.offset)
            elif (condition := visit.index.binder.condition) and visit.index in self._scopes:
                scope = self._scopes[visit.index]  # k < t starts where t does
                if any(a.key in scope and self._lowest(scope[a.key]) == 0 for a in condition.atoms):
                    visit.axis.origin = min(visit.axis.origin, visit.offset)
        firsts = defaultdict(list)
        for visit in self._visits:
            firsts[visit.index].append(visit.axis.origin - visit.offset)
        for index, values in firsts.items():
            index.first = max(values)

    def top(self, index: RunningIndex) -> tuple[Size, int] | int | None:
        """An index's last value: a length and what is added to it, a number, or not known."""
        high = index.binder.high
        if not high or high.key == ENDLESS:
            return index.last, 0
        if (named := self._limit_name(index)) and named[0] in self.sizes:
            return self.sizes[named[0]], named[1]
        if (found := offset_from(high)) and found[0] in self._scopes[index]:
            outer = self.top(self._scopes[index][found[0]])
            if isinstance(outer, tuple):
                return outer[0], outer[1] + found[1]
            return None if outer is None else outer + found[1]
        form = affine(high)
        if form is None or not form.keys() - {CONSTANT} <= self.numbers.keys():
            return None
        return int(sum(factor * self.numbers.get(key, 1) for key, factor in form.items()))

    def _tie_lengths(self) -> None:
        reach: dict[tuple[Axis, Size], tuple[int, Quantity]] = {}
        for visit in self._visits:
            top, length = self.top(visit.index), visit.offset - visit.axis.origin + 1
            high = visit.index.binder.high
            if isinstance(top, tuple):
                further = reach.get((visit.axis, top[0]), (top[1] + length,))[0]
                reach[visit.axis, top[0]] = max(further, top[1] + length), visit.quantity
            elif top is not None:
                visit.axis.size.at_least(top + length)
            elif self._is_ragged(visit.index):
                visit.axis.size.at_least(LARGEST_WHOLE + length)
            elif high and is_operation(high, "divide") and not self.families.given:
                raise CannotRunError(f"No made-up numbers fit its limit {shown(high.atoms)}.")
        for access in self.families.accesses.values():  # x_N after a sum to N - 1
            for axis, subscript in zip(access.quantity.axes, access.subscripts, strict=False):
                found = offset_from(subscript) if isinstance(subscript, Node) else None
                if found and (size := self.sizes.get(found[0])) and (axis, size) in reach:
                    further = max(reach[axis, size][0], found[1] - axis.origin + 1)
                    reach[axis, size] = further, access.quantity
        for one, other in combinations(list(reach), 2):  # R_{i,i} walks the diagonal of a square
            walkers = ({v.index for v in self._visits if v.axis is key[0]} for key in (one, other))
            is_same = reach[one][1] is reach[other][1] and one[1] is other[1]
            if is_same and set.intersection(*walkers):
                reach[one] = reach[other] = max(reach[one], reach[other], key=lambda r: r[0])
        whole = {size for (_, size), (more, _) in reach.items() if more == 0}
        for (axis, size), (more, quantity) in sorted(reach.items(), key=lambda item: -item[1][0]):
            # Beside b_1, …, b_K there is a c_K too, even if the sum stops short of it.
            is_whole = more < 0 and size in whole and axis.size.tie(size)
            if not (is_whole or axis.size.tie(size, more)):
                raise CannotRunError(f"Its sums ask for different lengths of {quantity.shown}.")
        for index, scope in self._scopes.items():  # k ≠ j runs as far as j does
            compared = index.binder.condition.atoms if index.binder.condition else ()
            for outer in (scope[atom.key] for atom in compared if atom.key in scope):
                is_open = not (index.binder.high or index.binder.among)
                if is_open and isinstance(top := self.top(outer), tuple):
                    index.last.tie(*top)
        for index in self._scopes:
            limits = [a for n in (index.binder.low, index.binder.condition) if n for a in n.atoms]
            for free in (self.families.free.get(atom.key) for atom in limits):
                if free and not free.is_used and isinstance(top := self.top(index), tuple):
                    free.is_used, free.first = free.last.tie(*top), min(self._lowest(index), 1)
