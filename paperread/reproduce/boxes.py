"""Reads an algorithm box with what its paper says, and makes it something to write."""

import re
from collections.abc import Iterator
from dataclasses import replace

from paperread.extract.prose.scope import Scope
from paperread.maths import (
    BoxProgram,
    CannotRunError,
    SymbolNames,
    context_of,
    names_in,
    read_box,
    read_number,
    steps_of,
)
from paperread.model.box_steps import BoxSteps
from paperread.model.maths_text import formulas_in, pieces
from paperread.model.outline import Algorithm, Equation, Outline, Quote, Symbol, TextPlace, Value
from paperread.model.tex import to_unicode

_INPUTS = re.compile(r"(?i)[ \d:]*(require|inputs?|data|given|(hyper-?)?parameters?)\b:?")
_CONTINUED = re.compile(r"(?i)\bcont(inued|'?d|\.)|\(part \w+\)")
_NAME = r"\\?[A-Za-z]+(?:\{[^{}]*\})?(?:_\{?\\?\w+\}?)?"
_SETTING = re.compile(rf"(?:^|,) ?({_NAME}) ?= ?([^=,]+)(?=,|$)")
_NAMES = re.compile(rf"({_NAME}(?:, ?{_NAME})*) ?(?:(?:\\in|[<>=]|\\[gl]e).*)?")


def box_of(outline: Outline, algorithm: Algorithm) -> BoxProgram:
    """Raises CannotRunError, with one sentence, for a box that cannot be stepped through."""
    if algorithm.kind == "listing" or not algorithm.lines:
        raise CannotRunError("Its lines could not be read as formulas.")
    later = outline.algorithms[outline.algorithms.index(algorithm) :][:2]
    if any(_CONTINUED.search(each.caption) for each in later):
        raise CannotRunError("It is printed in several boxes.")
    formulas = [formula.latex for line in algorithm.lines for formula in formulas_in(line)]
    scope = Scope(outline.definitions, outline.values, outline.sections)
    nearby = (d.place.paragraph for d in outline.definitions if d.quote.page <= algorithm.page)
    place = TextPlace(algorithm.section, max(nearby, default=0))
    symbols = {name: scope.symbol(name, place) for name in names_in(formulas)}
    inputs = [line for line in algorithm.lines if _INPUTS.match(line)]
    for said in _said_in(inputs, algorithm):
        for name in SymbolNames([said.latex]).fitting(said.latex):
            known = symbols.get(name, said)
            symbols[name] = replace(
                known, meaning=said.meaning or known.meaning, values=said.values or known.values
            )
    declarations = tuple(
        latex for latex in formulas if not re.search(r"=|\\gets|\\leftarrow", latex)
    )
    as_equation = Equation(
        "",
        None,
        algorithm.page,
        symbols=tuple(symbols.values()),
        section=algorithm.section,
        nearby=declarations,
        beside=" ".join([algorithm.caption, *inputs]),
    )
    before = [equation for equation in outline.displays if equation.page <= algorithm.page]
    around = replace(outline, equations=(*before, as_equation))
    return read_box(algorithm.lines, context_of(around, len(before)))


def stepped_through(outline: Outline, algorithm: Algorithm) -> BoxSteps:
    try:
        return steps_of(box_of(outline, algorithm))
    except CannotRunError as error:
        return BoxSteps(str(error))


def _said_in(inputs: list[str], algorithm: Algorithm) -> Iterator[Symbol]:
    """The values in a caption or among the inputs, and the words that stand beside an input."""
    for text in (algorithm.caption, *inputs):
        for formula in formulas_in(text):
            for name, value in _SETTING.findall(formula.latex):
                if (number := read_number(to_unicode(value))) is not None:
                    quote = Quote(text, algorithm.page)
                    yield Symbol(name, values=(Value(name, value, number, quote),))
    for line in inputs:
        before = ""
        for words, latex in pieces(line):
            if latex is None:
                before = re.split(r"[,;:] | and ", _INPUTS.sub("", words, 1))[-1].strip()
            elif names := _NAMES.fullmatch(latex):
                after = re.search(rf"{re.escape(words)}: ([^,;]+)", line)
                if meaning := before or (after and after[1].rstrip(".")):
                    yield from (Symbol(n.strip(), meaning=meaning) for n in names[1].split(","))
