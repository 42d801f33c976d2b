"""Lists the symbols of a formula, each with its meaning and its shape."""

from collections.abc import Iterator

from paperread.maths.formula import ReadFormula
from paperread.maths.program import Load, Named, Take
from paperread.maths.solve import Solution
from paperread.maths.syntax.tree import Call, Node, Number, Opaque, Reduction, Unread, Variable
from paperread.maths.tex.atoms import Atoms, key_of, latex_of, shown
from paperread.model.walk import WalkSymbol

_MOST = 24


def symbols_of(formula: ReadFormula, solution: Solution | None) -> tuple[WalkSymbol, ...]:
    shapes = _shapes(solution) if solution else {}
    numbers = _numbers(solution) if solution else {}
    names: dict[str, Atoms] = {}
    for statement in formula.statements:
        for side in filter(None, statement.sides):
            for atoms in _names(formula.parse(side), formula, frozenset()):
                names.setdefault(key_of(atoms), atoms)
    if solution:
        for op in solution.program.result.walk():
            if isinstance(op, Load) and op.atoms and not op.quantity.is_term:
                names.setdefault(key_of(op.atoms), op.atoms)
    symbols = []
    for key, atoms in list(names.items())[:_MOST]:
        declared = " × ".join(map(shown, formula.facts.shape(atoms) or ())) or None
        meaning, value = formula.facts.meaning(atoms), formula.facts.values.get(key)
        symbols.append(
            WalkSymbol(latex_of(atoms), meaning, shapes.get(key), declared, value, numbers.get(key))
        )
    return tuple(symbols)


def _names(node: Node, formula: ReadFormula, bound: frozenset[str]) -> Iterator[Atoms]:
    if isinstance(node, Reduction):
        is_counter = bool(node.binder.low) or not node.binder.among
        if node.binder.high:
            yield from _names(node.binder.high, formula, bound)
        if len(node.binder.among) == 1:
            yield node.binder.among
        bound |= node.binder.keys if is_counter else frozenset()
    if isinstance(node, Variable) and node.key not in bound and node.key not in ("e", "π"):
        yield node.atoms
    elif isinstance(node, Unread) or (isinstance(node, Opaque) and not node.args):
        yield from _letters(node.atoms)
    elif node.atoms and not isinstance(node, Number | Variable) and node.atoms[0].kind != "fence":
        head = node.atoms[:1]
        is_called = isinstance(node, Call) or (node.atoms[1:] and node.atoms[1].is_fence("()"))
        if is_called and (
            formula.facts.meaning(head) or (isinstance(node, Call) and head[0].kind == "letter")
        ):
            yield head
    for arg in node.args:
        yield from _names(arg, formula, bound)


def _letters(atoms: Atoms) -> Iterator[Atoms]:
    for atom in atoms:
        if atom.kind == "letter" and atom.font != "blackboard":
            yield (atom,)
        for part in atom.parts:
            yield from _letters(part)


def _numbers(solution: Solution) -> dict[str, float]:
    """What the names of lengths stand for in the example."""
    lengths = (op for op in solution.program.lengths if solution.evaluation.shape_of(op) == ())
    return {key_of(op.atoms): float(solution.evaluation.run(op)) for op in lengths}


def _shapes(solution: Solution) -> dict[str, tuple[int, ...]]:
    shapes = {}
    for op in solution.program.result.walk():
        if (
            isinstance(op, Load | Take | Named)
            and (shape := solution.evaluation.shape_of(op)) is not None
        ):
            shapes[key_of(op.atoms)] = shape
    left, value = solution.left, solution.value
    if left and left[0].is_name:
        shapes.setdefault(key_of(left[:1]), value.shape[solution.program.free :])
    return shapes
