"""An equation's walk: typeset, with its numbers in grids, and its question marked."""

from typing import NamedTuple

from paperread import maths
from paperread.actions.study.understanding.equation import InputEdit, edited_walk
from paperread.errors import UsageError
from paperread.model.content import Area
from paperread.model.corrections import kind_words
from paperread.model.equation_labels import how_to_type
from paperread.model.tex import to_unicode
from paperread.model.walk import (
    Marking,
    Plotted,
    WalkCourse,
    WalkInput,
    WalkSign,
    WalkStep,
    WalkSymbol,
)
from paperread.web.cards import formula_of
from paperread.web.grids import Grid, grid_of
from paperread.web.mathml import MathNode, typeset
from paperread.web.messages import open_paper
from paperread.web.routes import Routes

routes = Routes()


class ShownSymbol(NamedTuple):
    latex: str
    maths: MathNode
    label: str
    meaning: str | None
    facts: list[str]


class ShownArray(NamedTuple):
    latex: str
    label: str
    maths: MathNode
    shape: str
    grid: Grid
    origin: str | None  # of an input


class ShownQuiz(NamedTuple):
    around: tuple[str, str]  # the words before and after its step's formula
    working: str
    step: int


class ShownCourse(NamedTuple):
    remark: str
    steps: list[tuple[int, Grid]]  # how many were taken, and the value then


class ShownCurve(NamedTuple):
    x: tuple[float, ...]
    lines: list[tuple[float, ...]]
    place: int  # in `x`, of the example
    points: list[str]  # a sentence for each of `x`
    ends: list[str]  # left, right, bottom and top
    remark: str


class ShownWalk(NamedTuple):
    title: str
    place: Area | None
    latex: str | None
    remark: str | None  # whose word that is
    how_to_type: str
    maths: MathNode | None
    reading: str
    symbols: list[ShownSymbol]
    notation: tuple[WalkSign, ...]
    reason: str | None  # why it does not run
    inputs: list[ShownArray]
    steps: list[ShownArray]  # the last is the result
    assumptions: tuple[str, ...]
    code: str | None
    question: ShownQuiz | None
    parts: int
    part: int
    knob: str | None
    course: ShownCourse | None


class TypedEntry(NamedTuple):
    latex: str  # of the input
    entry: int
    typed: str


class NoNumbers(NamedTuple):
    unreadable: list[int]  # which of the edits


@routes.post("walk")
def walk(equation: int, part: int | None = None) -> ShownWalk:
    return _shown(equation, part, [])


@routes.post("walk/edit")
def edit(equation: int, part: int, edits: list[TypedEntry]) -> ShownWalk | NoNumbers:
    read, unreadable = _read(edits)
    return NoNumbers(unreadable) if unreadable else _shown(equation, part, read)


@routes.post("walk/curve")
def curve(
    equation: int, part: int, edits: list[TypedEntry], latex: str, entry: int
) -> ShownCurve | None:
    """None while the inputs give no value."""
    cards, (read, unreadable) = open_paper().cards, _read(edits)
    cards.equation(equation)  # refuses one that the paper does not have
    found = edited_walk(cards.outline, equation, part, read, Plotted(latex, entry)).curve
    if unreadable or not found:
        return None
    heights = [height for line in found.lines for height in line]
    return ShownCurve(
        found.x,
        found.lines,
        min(range(len(found.x)), key=lambda place: abs(found.x[place] - found.at)),
        [
            f"At {maths.figure(x)} it is {', '.join(map(maths.figure, values))}."
            for x, *values in zip(found.x, *found.lines, strict=True)
        ],
        [maths.figure(end) for end in (found.x[0], found.x[-1], min(heights), max(heights))],
        found.remark,
    )


@routes.post("walk/try")
def try_answer(equation: int, part: int, answer: str) -> Marking:
    cards = open_paper().cards
    cards.equation(equation)  # refuses one that the paper does not have
    if not (question := maths.walk_of(cards.outline, equation, part=part).question):
        raise UsageError("This equation has no question to mark. Reload the page.")
    return maths.mark(question, answer)


def _read(edits: list[TypedEntry]) -> tuple[list[InputEdit], list[int]]:
    """Those that are numbers, and the places of the others."""
    read, unreadable = [], []
    for at, (latex, entry, typed) in enumerate(edits):
        if (number := maths.read_number(typed)) is None:
            unreadable.append(at)
        else:
            read.append(InputEdit(latex, entry, number))
    return read, unreadable


def _shown(equation: int, part: int | None, edits: list[InputEdit]) -> ShownWalk:
    cards = open_paper().cards
    own, found = cards.equation(equation), edited_walk(cards.outline, equation, part, edits)
    names, question = [symbol.latex for symbol in found.symbols], found.question
    return ShownWalk(
        title=own.title,
        place=own.place,
        latex=found.latex,
        remark=own.remark,
        how_to_type=how_to_type(cards.outline, equation),
        maths=formula_of(own, names),
        reading=found.reading,
        symbols=[_symbol(symbol, names) for symbol in found.symbols],
        notation=found.notation,
        reason=found.reason,
        inputs=[shown_array(given, names) for given in found.inputs],
        steps=[shown_array(step, names) for step in found.steps],
        assumptions=found.assumptions,
        code=found.code,
        question=ShownQuiz(question.around, question.working, question.step) if question else None,
        parts=found.parts,
        part=found.part,
        knob=found.knob,
        course=_course(found.course, found.steps[-1].shape) if found.course else None,
    )


def _course(course: WalkCourse, shape: tuple[int, ...]) -> ShownCourse:
    grids = (grid_of(value, shape) for value in course.values)
    return ShownCourse(course.remark, list(zip(course.steps, grids, strict=True)))


def shown_array(array: WalkInput | WalkStep, names: list[str]) -> ShownArray:
    return ShownArray(
        latex=array.latex,
        label=to_unicode(array.latex),
        maths=typeset(array.latex, names),
        shape=maths.shape_words(array.shape) if array.shape else "",
        grid=grid_of(array.value, array.shape),
        origin=array.origin if isinstance(array, WalkInput) else None,
    )


def _symbol(symbol: WalkSymbol, names: list[str]) -> ShownSymbol:
    facts = []
    if symbol.meaning_origin == "reader":
        facts.append("your words")
    if symbol.usual and not symbol.meaning:
        facts.append("our guess")
    if symbol.kind and symbol.evidence == "reader":
        facts.append(f"{kind_words(symbol.kind)}, as you say")
    if symbol.paper_shape:
        facts.append(f"{symbol.paper_shape} in the paper")
    if symbol.paper_value is not None:
        facts.append(f"{maths.figure(symbol.paper_value)} in the paper")
    if symbol.length is not None:
        facts.append(f"{maths.figure(symbol.length)} here")
    meaning = symbol.meaning or (symbol.usual and f"usually {symbol.usual}")
    latex = symbol.latex
    return ShownSymbol(latex, typeset(latex, names), to_unicode(latex), meaning, facts)
