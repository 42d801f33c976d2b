"""Shows an equation's walk: its words, symbols, notation and worked example."""

import shlex
import unicodedata
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from paperread.actions.study.understanding.equation import EquationWalk
from paperread.cli.output import curves, ui
from paperread.maths import figure, shape_words
from paperread.model.corrections import kind_words
from paperread.model.tex import to_unicode
from paperread.model.text import one_line
from paperread.model.walk import (
    Numbers,
    Walk,
    WalkCourse,
    WalkCurve,
    WalkStep,
    WalkSymbol,
    entries_of,
)

_INDENT = "  "
_WIDEST_NAME = 16
_MOST_ROWS = 8  # or columns; --json has all of a larger array
_MOST_CORRECTIONS = 6
_ORIGINS = {"given": ", as given", "paper": ", as the paper states"}


class Wrapping(NamedTuple):
    """A line that may be wrapped. A row of numbers may not, and is a list of pieces."""

    text: str
    style: str = ""
    indent: str = _INDENT
    first: str = _INDENT


WalkLine = Wrapping | list[ui.Piece]


def show_equation(result: EquationWalk, with_code: bool) -> None:
    walk, equation = result.walk, result.equation
    if equation:
        name = (
            f"{'Equation' if equation.number or equation.in_sentence else 'Display'} {result.label}"
        )
        ui.say((name, "bold"), (f", page {equation.page}" if equation.page else "", "dim"))
    for row in to_unicode(walk.latex or "").split("\n") if walk.reading else ():
        ui.paragraph(row, "cyan", _INDENT)
    if equation and equation.latex and equation.remark:
        ui.paragraph(equation.remark, "dim", _INDENT)
    if equation and equation.image:
        ui.say((f"{_INDENT}As printed: ", "dim"), ui.short_path(Path(equation.image)))
    _show(walk_lines(walk))
    if walk.curve:
        _show(curve_lines(walk.curve, ui.width()))
    elif walk.knob:
        option = shlex.join(["--plot", walk.knob])
        _show([[], [(f"To see what {to_unicode(walk.knob)} does, add: ", "dim"), (option, "cyan")]])
    if equation and not equation.latex:
        _show(_where_to_type(result))
    if walk.corrections:
        _show(_how_to_correct(result))
    if equation and equation.latex_origin == "page":
        _show(
            [[], Wrapping(f"Is it not what the page prints? {result.how_to_type}", "dim", "", "")]
        )
    if walk.parts > 1:
        ui.say()
        ui.say(
            (f"This is statement {walk.part} of {walk.parts}. Work out another with --part.", "dim")
        )
    if with_code and walk.code:
        _show(_heading("In NumPy"))
        for line in walk.code.splitlines():
            ui.say(f"{_INDENT}{line}".rstrip())


def _where_to_type(result: EquationWalk) -> Iterator[WalkLine]:
    if result.notes:
        yield [(f"{_INDENT}Your notes: ", "dim"), ui.short_path(result.notes)]
    elif result.paper:
        command = shlex.join(["paperread", "plan", result.paper.key])
        yield [(f"{_INDENT}Write the notes first, with: ", "dim"), (command, "cyan")]


def _how_to_correct(result: EquationWalk) -> Iterator[WalkLine]:
    yield from _heading("To read it another way, add")
    for other in result.walk.corrections[:_MOST_CORRECTIONS]:
        yield [_INDENT, shlex.join(["--is", f"{other.latex}={other.kind}"])]
    if result.paper:
        command = "paperread explain NAME --is KIND"
        yield Wrapping(f"To keep your choice for this paper: {command}", "dim")


def walk_lines(walk: Walk, steps: int | None = None) -> Iterator[WalkLine]:
    """`steps` stops the example before the step that a question asks about."""
    if walk.reading:
        yield from _heading("In words")
        yield Wrapping(walk.reading)
    yield from _table("Symbols", [(to_unicode(s.latex), _about(s)) for s in walk.symbols])
    yield from _table("Notation", [(s.sign, f"{s.name}: {s.means}") for s in walk.notation])
    if walk.runs:
        yield from _example(walk, steps)
    else:
        yield from _heading("No worked example")
        yield Wrapping(walk.reason or "")
    if walk.assumptions:
        yield from _heading("Assumed")
    for assumption in walk.assumptions:
        yield Wrapping(assumption, indent=f"{_INDENT}  ", first=f"{_INDENT}- ")


def _show(lines: Iterable[WalkLine]) -> None:
    for line in lines:
        if isinstance(line, Wrapping):
            ui.paragraph(*line)
        else:
            ui.say(*line)


def _example(walk: Walk, steps: int | None) -> Iterator[WalkLine]:
    if walk.inputs:
        is_made_up = any(given.origin == "example" for given in walk.inputs)
        yield from _heading("Inputs, made up for the example" if is_made_up else "Inputs")
    for given in walk.inputs:
        origin = _ORIGINS.get(given.origin, "")
        yield from _array(to_unicode(given.latex), given.shape, given.value, origin)
    if walk.steps[:steps]:
        yield from _heading("From the inside out")
    for number, step in enumerate(walk.steps[:steps], 1):
        name = f"{number}. {to_unicode(step.latex)}"
        yield from _array(name, step.shape, step.value, _for_each(step))
    if walk.course and steps is None:
        yield from _course(walk.course)


def _course(course: WalkCourse) -> Iterator[WalkLine]:
    yield from _heading("Step after step")
    yield Wrapping(course.remark, "dim")
    for taken, value in zip(course.steps, course.values, strict=True):
        entries = entries_of(value)
        shown = "  ".join(map(figure, entries[:_MOST_ROWS])) + " …" * (len(entries) > _MOST_ROWS)
        yield [_INDENT, (f"{f'after {taken}' if taken else 'at first':10}", "cyan"), shown]


def curve_lines(curve: WalkCurve, width: int) -> Iterator[WalkLine]:
    name = one_line(to_unicode(curve.latex))
    what = name if curve.entry is None else f"entry {curve.entry + 1} of {name}"
    yield from _heading(f"The value as {what} changes")
    for row in curves.drawn(curve, width - 2 * len(_INDENT)):
        yield [_INDENT, row]
    markers = (
        f" They are {' '.join(curves.MARKERS[: len(curve.lines)])} in turn." if curve.remark else ""
    )
    here = f"{curves.HERE} is the example, at {figure(curve.at)}. The other inputs are held."
    yield Wrapping(f"{here} {curve.remark}{markers}".strip(), "dim")


def _heading(text: str) -> list[WalkLine]:
    return [[], [(text, "bold")]]


def _table(title: str, rows: list[tuple[str, str]]) -> Iterator[WalkLine]:
    rows = [(one_line(name), text) for name, text in rows]
    if rows:
        yield from _heading(title)
    width = min(max((_width(name) for name, _ in rows), default=0), _WIDEST_NAME) + 2
    for name, text in rows:
        first = f"{_INDENT}{name}{' ' * max(width - _width(name), 2)}"
        yield Wrapping(text, indent=" " * (width + len(_INDENT)), first=first)


def _width(text: str) -> int:
    return sum(1 for character in text if not unicodedata.combining(character))


def _about(symbol: WalkSymbol) -> str:
    facts = []
    if symbol.meaning:
        is_own = symbol.meaning_origin == "reader"
        facts.append(f"{symbol.meaning} (your words)" if is_own else f"“{symbol.meaning}”")
    elif symbol.usual:
        facts.append(f"usually {symbol.usual} (our guess)")
    if symbol.kind and symbol.evidence == "reader":
        facts.append(f"{kind_words(symbol.kind)}, as you say")
    if symbol.paper_shape:
        facts.append(f"of size {symbol.paper_shape} in the paper")
    if symbol.paper_value is not None:
        facts.append(f"{figure(symbol.paper_value)} in the paper")
    if symbol.length is not None:
        facts.append(f"{figure(symbol.length)} here")
    elif symbol.shape is not None:
        facts.append(f"{shape_words(symbol.shape)}{' here' if symbol.shape else ''}")
    return "; ".join(facts) or "no meaning was found"


def _for_each(step: WalkStep) -> str:
    indices = [to_unicode(index) or "the batch" for index in step.indices]
    return f", over {' and '.join(indices)}" if indices else ""


def _array(name: str, shape: tuple[int, ...], value: Numbers, remark: str) -> Iterator[WalkLine]:
    label = (one_line(name), "cyan")
    if not shape:
        yield [_INDENT, label, f" = {figure(value)}", (remark, "dim")]
        return
    yield [_INDENT, label, (f"  ({shape_words(shape)}{remark})", "dim")]
    for line in _lines(value, len(shape)):
        yield [f"{_INDENT * 3}{line}".rstrip()]


def _lines(value: Numbers, axes: int) -> list[str]:
    more = ["…"] if len(value) > _MOST_ROWS and axes > 1 else []
    if axes > 2:
        blocks = [["", *_lines(block, axes - 1)] for block in value[:_MOST_ROWS]]
        return [line for block in blocks for line in block][1:] + more
    rows = [value] if axes == 1 else value[:_MOST_ROWS]
    cells = [[figure(number) for number in row[:_MOST_ROWS]] for row in rows]
    width = max(len(cell) for row in cells for cell in row)
    cut = " …" if len(rows[0]) > _MOST_ROWS else ""
    return [f"[ {'  '.join(cell.rjust(width) for cell in row)}{cut} ]" for row in cells] + more
