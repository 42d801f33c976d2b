"""The one pass from a tree to a program."""

from collections.abc import Iterator, Mapping
from itertools import pairwise, permutations

from paperread.maths import limits
from paperread.maths.formula import ReadFormula
from paperread.maths.limits import CannotRunError
from paperread.maths.notation.ledger import Ledger
from paperread.maths.notation.ranges import is_shorter, narrows
from paperread.maths.program import Apply, Length, Load, Op, Program, inputs_in
from paperread.maths.shapes import doubts
from paperread.maths.shapes.arithmetic import source_of
from paperread.maths.shapes.extents import Extents
from paperread.maths.shapes.families import Families
from paperread.maths.shapes.loops import loop
from paperread.maths.shapes.lowering import Lowering
from paperread.maths.shapes.quantities import Quantity
from paperread.maths.shapes.ranks import MATRIX, Ranks
from paperread.maths.shapes.sizes import Size
from paperread.maths.syntax.tree import Node, is_operation
from paperread.maths.tex.atoms import Atoms, every_atom, key_of, shown

_LARGEST_STATED_SIZE = 4  # A larger one, such as 512, is made small like any other.
_BESIDE_MATRICES = ("transpose", "trace", "det", "sigmoid", "tanh", "relu", "activation")


def settle(
    formula: ReadFormula,
    tree: Node,
    left: Atoms,
    shapes: Mapping[str, tuple[int, ...]],
    numbers: Mapping[str, float],
) -> Program:
    """`shapes` holds those of the given inputs, and `numbers` the ones that are one number."""
    families = Families(formula, tree, left)
    ledger = formula.ledger
    extents = Extents(ledger, families, tree, numbers)
    Ranks(families, ledger, tree, left)
    declared: dict[str, Size] = dict(extents.sizes)
    names: dict[str, Atoms] = {}  # of the declared lengths
    suits_matrices = any(is_operation(node, *_BESIDE_MATRICES) for node in tree.walk())
    for quantity in families.quantities.values():
        if not suits_matrices:
            doubts.refuse_guessed_matrix(quantity, ledger)
        names |= _shape(quantity, ledger, declared, shapes)
    factors = (node.args[1] for node in tree.walk() if is_operation(node, "times", "cdot"))
    if not any(is_operation(factor, "concat") for factor in factors):  # the a of aᵀ[g; h] is longer
        _even_out_vectors(list(families.quantities.values()), ledger)
    for quantity in families.quantities.values():
        if quantity.key in declared and not (quantity.given or quantity.rank):
            extents.sizes[quantity.key] = declared[quantity.key]
    # From here on nothing asks what a name is.
    lowering = Lowering(formula, tree, families, extents)
    assume = lowering.arithmetic.assume
    result = lowering.lower(tree, _rank_of_left(left, families))
    doubts.refuse_another_shape(ledger, left, result)
    for index in reversed(families.free.values()):
        result = loop(lowering, "stack", index, result, ())
        assume(f"{shown(index.binder.names)} is left free, so the result has an entry for each.")
    doubts.refuse_loose_conditions(result)
    if ledger.context.has_paper:
        _even_out_operands(result, ledger)
    if ledger.context.has_paper and not ledger.given:
        doubts.refuse_forced_fit(ledger, result)
    for quantity in _earlier_states(left, families):
        if len(quantity.shape) - len(quantity.axes) == result.rank:
            for one, other in zip(quantity.shape[::-1], result.shape[::-1], strict=False):
                one.tie(other)
    inputs = inputs_in(result)
    arguments = [atom.key for atom in every_atom(left[1:])]
    inputs.sort(key=lambda q: arguments.index(q.key) if q.key in arguments else len(arguments))
    for op in list(result.walk()):
        if isinstance(op, Length) and not op.args:
            _locate(op, inputs, result)
    for name in extents.counts.values():
        assume(f"{name} is taken to be the number of terms in the sum.")
    for axis, quantity in extents.counted.items():
        assume(f"The entries of {quantity.shown} are counted from {axis.origin}.")
    return Program(
        result,
        inputs,
        lowering.arithmetic.assumptions,
        len(families.free),
        list(lowering.lengths.values()),
        {declared[key]: shown(name) for key, name in names.items()},
        [
            *(
                (declared[one], declared[other])
                for one, other in permutations(names, 2)
                if is_shorter(ledger, names[one], names[other])
            ),
            *_projections(result, ledger),
        ],
    )


def _projections(result: Op, ledger: Ledger) -> Iterator[tuple[Size, Size]]:
    """The narrow and the wide side of each matrix that the paper says projects down or up."""
    products = (op for op in result.walk() if isinstance(op, Apply) and op.name == "matmul")
    for product in products:
        for side, arg in enumerate(product.args):
            source = source_of(arg) if arg.rank == MATRIX else None
            if source and (is_down := narrows(ledger, source.written)) is not None:
                taken, made = arg.shape if side else arg.shape[::-1]
                yield (made, taken) if is_down else (taken, made)


def _shape(
    quantity: Quantity,
    ledger: Ledger,
    declared: dict[str, Size],
    shapes: Mapping[str, tuple[int, ...]],
) -> dict[str, Atoms]:
    """Give a quantity its axes, and return the names that the paper has for their lengths."""
    rank = quantity.rank or 0
    if rank > limits.MOST_AXES:
        raise CannotRunError(f"{quantity.shown} has more than {limits.MOST_AXES} axes.")
    own = [axis.size for axis in quantity.axes]
    quantity.shape = (*own, *(Size() for _ in range(rank - len(own))))
    if quantity.given:
        if len(shapes[quantity.given]) < rank:
            raise CannotRunError(f"{quantity.shown} has fewer axes than it has indices.")
        for size, length in zip(quantity.shape, shapes[quantity.given], strict=True):
            if not size.tie(Size(length)):
                raise CannotRunError(
                    f"{quantity.shown} has {length} entries where the other inputs call "
                    f"for {size.known}."
                )
        return {}
    whole = ledger.sizes(quantity.atoms) if quantity.atoms != quantity.written else None
    names = ledger.sizes(quantity.written) or whole or ()
    if quantity.is_term and len(quantity.written) == 2:
        names = names or ledger.sizes(quantity.written[:1]) or ()
    used = {}
    for size, name in zip(quantity.shape[::-1], names[::-1], strict=False):
        used[key := key_of(name)] = name
        is_small = key.isdigit() and int(key) <= _LARGEST_STATED_SIZE
        size.tie(declared.setdefault(key, Size(int(key) if is_small else None)))
    is_family = len(own) == 1 and not quantity.is_term and quantity.axes[0].letters  # and no batch
    if is_family and (count := ledger.count(quantity.letter)):
        own[0].tie(declared.setdefault(key_of(count), Size()))
    is_oblong = ledger.is_oblong(quantity.written) or narrows(ledger, quantity.written) is not None
    if rank - len(own) == 2 and not is_oblong:
        quantity.shape[-1].tie(quantity.shape[-2])
    return used


def _even_out_vectors(quantities: list[Quantity], ledger: Ledger) -> None:
    """With no matrix to lead from one space to another, vectors are likely to share one."""
    ranks = {quantity: (quantity.rank or 0) - len(quantity.axes) for quantity in quantities}
    vectors = [q for q in quantities if ranks[q] == 1 and not q.given]
    stated = [q for q in vectors if ledger.sizes(q.written)]
    unstated = [q for q in vectors if q not in stated]
    for one, other in pairwise([*stated[:1], *unstated]) if MATRIX not in ranks.values() else ():
        one.shape[-1].tie(other.shape[-1])


def _even_out_operands(result: Op, ledger: Ledger) -> None:
    """The h and m of Wh + Um may well share a space, unless the paper gives their sizes."""
    products = (op for op in result.walk() if isinstance(op, Apply) and op.name == "matmul")
    vectors = [op.args[1] for op in products if op.args[0].rank == MATRIX]
    loads = [op for op in vectors if isinstance(op, Load) and op.rank == 1]
    unstated = [op for op in loads if not (op.quantity.given or ledger.sizes(op.quantity.written))]
    for one, other in pairwise(unstated):
        one.shape[0].tie(other.shape[0])


def _earlier_states(left: Atoms, families: Families) -> list[Quantity]:
    """The c_{t-1} of c_t = … or the x(t) of ẋ(t) = …, which has the result's shape."""
    if len(left) == 2 and left[1].is_fence("()"):
        terms = (q for q in families.quantities.values() if q.is_term and len(q.written) == 2)
        return [term for term in terms if term.letter.text == left[0].text]
    names = (quantity for quantity in families.quantities.values() if not quantity.is_term)
    return [name for name in names if [name.letter.bare.key] == [atom.bare.key for atom in left]]


def _rank_of_left(left: Atoms, families: Families) -> int | None:
    ranks = ((each.rank or 0) - len(each.axes) for each in _earlier_states(left, families))
    return next(ranks, None) or None


def _locate(length: Length, inputs: list[Quantity], result: Op) -> None:
    """Find an input, or else a step, that has an axis of this length."""
    root, offset = length.size.root()
    loads = [Load(shape=quantity.shape, quantity=quantity) for quantity in inputs]
    steps = [op for op in result.walk() if isinstance(op, Apply) and op.name == "concat"]
    holders = [op for op in (*loads, *steps) if length not in op.walk()]
    places = [
        (abs(offset - size.root()[1]), order, axis, offset - size.root()[1])
        for order, op in enumerate(holders)
        for axis, size in enumerate(op.shape)
        if size.root()[0] is root
    ]
    if places:
        _, order, length.axis, more = min(places)
        length.more += more
        length.args = (holders[order],)
    elif length.size.known is not None:
        length.more += length.size.known
    else:
        raise CannotRunError("Nothing in it says how large one of its matrices or sums is.")
