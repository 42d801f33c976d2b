"""From a formula and the values that were given, to a program that is known to run."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace

from paperread.maths.backends.numbers import Array, Evaluation
from paperread.maths.definitions import Expander
from paperread.maths.distributions import Range
from paperread.maths.formula import ReadFormula
from paperread.maths.limits import CannotRunError
from paperread.maths.notation.conventions import is_usually
from paperread.maths.notation.ledger import KIND_OF_RANK, Guess, Ledger
from paperread.maths.notation.ranges import range_of
from paperread.maths.notation.steps import lag_of
from paperread.maths.program import Apply, Binding, Branches, Program
from paperread.maths.samples.sampler import Sampler
from paperread.maths.shapes.memberships import UnlistedSetError, with_memberships
from paperread.maths.shapes.quantities import Quantity
from paperread.maths.shapes.settle import settle
from paperread.maths.sides import names_its_result, objective_of, right_sides
from paperread.maths.syntax.tree import Call, Node, Variable, unwrapped
from paperread.maths.tex.atoms import Atoms, every_atom, latex_of, shown
from paperread.maths.tex.statements import Statement
from paperread.model.corrections import Correction, Kind

_IDLE = ("same", "stack", "array")  # they only list what they are given
_NOT_OPTIMISED = "The value is that of the objective for these inputs, and not its best value."
_CONDITIONS = ("if", "when", "for ")


@dataclass(frozen=True)
class Solution:
    formula: ReadFormula
    statement: Statement
    side: Atoms
    program: Program
    sampler: Sampler
    inputs: dict[Quantity, Array]
    evaluation: Evaluation
    definitions: frozenset[Statement]  # the other statements that it used
    guesses: tuple[Guess, ...]  # what convention chose for its names

    @property
    def value(self) -> Array:
        return self.evaluation.run(self.program.result)

    @property
    def assumptions(self) -> list[str]:
        return [*dict.fromkeys(guess.sentence for guess in self.guesses), *self.program.assumptions]

    @property
    def left(self) -> Atoms:
        """What it gives: the V of min V = …, and nothing for a display with only one side."""
        left = self.statement.sides[0] if self.statement.relations else ()
        return objective_of(left) or left


def solve(formula: ReadFormula, statement: Statement, given: Mapping[str, Array]) -> Solution:
    """Of a chain's sides, take one whose inputs are all given, or else the fullest that runs."""
    formula = formula.about(statement)
    solutions, failures = [], []
    for side in right_sides(formula, statement):
        try:
            solutions.append(_solve_side(formula, statement, side, given))
        except CannotRunError as error:
            failures.append(error)
    if not solutions:
        raise failures[-1]

    def fit(solution: Solution) -> tuple[bool, int, int, int, int]:
        inputs = solution.program.inputs
        known = sum(quantity.given is not None for quantity in inputs)
        guesses = sum(
            isinstance(op, Apply) and op.is_guess for op in solution.program.result.walk()
        )
        return (
            bool(given) and known == len(inputs),
            known,
            -guesses,
            -sum(q.is_term for q in inputs),
            -sum(
                bool(q.axes and solution.left and lag_of(q.written, solution.left)) for q in inputs
            ),
        )

    # A later side is mostly spelled out further, unless it is only an approximation.
    is_exact = not set(statement.relations[1:]) & set("≈≃")
    if not (is_exact or given) or not statement.relations:
        return solutions[0]
    best = max(solutions if given else reversed(solutions), key=fit)
    if failures and given and not fit(best)[0]:
        raise failures[-1]
    return best


def parts_that_stand_alone(formula: ReadFormula) -> list[int]:
    """Counted from 1: the first statement, and each later equation that no "where" leads in."""
    numbered = enumerate(formula.statements, 1)
    return [part for part, each in numbered if part == 1 or (each.relations and not each.lead)]


def _solve_side(
    formula: ReadFormula, statement: Statement, side: Atoms, given: Mapping[str, Array]
) -> Solution:
    tree = formula.parse(side)
    failures = []
    # A definition from the text that does not fit leaves its name an input, unless it is called.
    for expander in _expanders(formula, statement):
        try:
            return _run(formula, statement, expander, tree, given)
        except CannotRunError as error:
            failures.append(error)
    raise failures[-1]


def _expanders(formula: ReadFormula, statement: Statement) -> Iterator[Expander]:
    full = Expander(formula, statement)
    yield full
    if full.used - set(formula.statements):
        yield Expander(formula, statement, from_text=False)


def _run(
    formula: ReadFormula,
    statement: Statement,
    expander: Expander,
    tree: Node,
    given: Mapping[str, Array],
) -> Solution:
    shapes = {key: value.shape for key, value in given.items()}
    numbers = {key: float(value.real) for key, value in given.items() if not value.shape}
    left = statement.sides[0] if statement.relations else ()
    expanded = expander.expand(tree)
    try:
        program = settle(formula, expanded, left, shapes, numbers)
    except UnlistedSetError:
        listed, notes = with_memberships(expanded)
        program = settle(formula, listed, left, shapes, numbers)
        program.assumptions += notes
    steps = (op for op in program.result.walk() if isinstance(op, Apply | Binding | Branches))
    if not any(op.atoms and getattr(op, "name", "") not in _IDLE for op in steps):
        raise CannotRunError(_why_idle(tree))
    for other in formula.statements:
        if (
            other.lead.lower().startswith(_CONDITIONS)
            and other.lead != "for all"
            and other.sides[0]
        ):
            program.assumptions.append(f"The condition “{shown(other.atoms)}” is not checked.")
    if statement.is_equality and left and not names_its_result(formula, statement):
        program.assumptions.append("Only the right side is worked out.")
    if objective_of(statement.sides[0]) and (
        statement.relations or tree.atoms != statement.sides[0]
    ):
        program.assumptions.append(_NOT_OPTIMISED)
    sampler = Sampler(program, formula.ledger, given, _range_of_left(formula.ledger, left))
    inputs, evaluation = sampler.example()
    return Solution(
        formula,
        statement,
        tree.atoms,
        program,
        sampler,
        inputs,
        evaluation,
        frozenset(expander.used),
        (*guesses_in(formula, [expanded]), *_guessed_shapes(program.inputs, formula.ledger)),
    )


def _range_of_left(ledger: Ledger, left: Atoms) -> Range | None:
    if len(left) == 2 and is_usually(left[0], "probability"):
        return "unit"
    is_loss = bool(left) and is_usually(left[0], "loss")
    return (range_of(ledger, left[:1]) if left else None) or ("positive" if is_loss else None)


def guesses_in(formula: ReadFormula, trees: list[Node]) -> list[Guess]:
    """What convention chose in reading these trees."""
    nodes = [node for tree in trees for node in tree.walk()]
    keys = (atom.key for node in nodes for atom in every_atom(node.atoms))
    guesses = [g for key in dict.fromkeys(keys) for g in formula.ledger.guesses.get(key, ())]
    for node in nodes:
        if isinstance(node, Variable | Call) and node.atoms[0].text in formula.spelling.guessed:
            sentence = f"{node.atoms[0].text} is taken to be one name, and not a product."
            guesses.append(Guess(sentence))
    return list(dict.fromkeys(guesses))


def _guessed_shapes(inputs: list[Quantity], ledger: Ledger) -> Iterator[Guess]:
    """The inputs of which only a letter, or nothing, said how many axes they have."""
    has_arrays = any(quantity.rank for quantity in inputs)
    guessed: dict[Kind, list[Quantity]] = {}
    for quantity in inputs:
        is_capital = is_usually(quantity.letter, "matrix") and not ledger.is_count(quantity.written)
        may_be_array = has_arrays or (is_capital and ledger.context.has_paper)
        is_open = may_be_array and quantity.evidence == "convention" and not quantity.is_term
        if not quantity.given and (quantity.is_guessed or is_open):
            kind = KIND_OF_RANK[min((quantity.rank or 0) - len(quantity.axes), 2)]
            guessed.setdefault(kind, []).append(quantity)
    for kind, quantities in guessed.items():
        others = " or ".join(f"a {other}" for other in KIND_OF_RANK if other != kind)
        names = ", ".join(shown(quantity.written) for quantity in quantities)
        for quantity in quantities:
            array: Kind = "matrix" if is_usually(quantity.letter, "matrix") else "vector"
            other = Correction(latex_of(quantity.written), "number" if kind == array else array)
            sentence = f"Taken to be a {kind}, and not {others}: {names}."
            yield Guess(sentence, None if quantity.is_term else other)


def other_readings(solution: Solution) -> Iterator[tuple[Guess, Solution]]:
    """The same statement with one guess decided the other way, where that has a value too."""
    formula, context = solution.formula, solution.formula.ledger.context
    for guess in solution.guesses:
        if guess.other:
            flipped = replace(context, corrections=(*context.corrections, guess.other))
            ledger = Ledger(formula.statements, flipped, {})
            with suppress(CannotRunError):
                other = ReadFormula(formula.statements, ledger, formula.spelling)
                yield guess, solve(other, solution.statement, {})


def _why_idle(tree: Node) -> str:
    inner = unwrapped(tree)
    if isinstance(inner, Call):
        if is_usually(inner.head, "normal"):
            return "It names a distribution, and not a number."
        return f"It only hands its inputs to {shown((inner.head,))}, which it does not spell out."
    return f"There is nothing to work out in {shown(tree.atoms)}."
