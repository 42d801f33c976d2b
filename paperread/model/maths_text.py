"""Plain text that knows the LaTeX of the maths in it.

It is a string to everything that reads, compares or prints it. Whatever can typeset asks for its
`pieces`. A string's own methods give a plain one, so it is cut and joined by the functions here.
"""

from collections.abc import Iterable, Iterator
from typing import NamedTuple, Self


class InlineFormula(NamedTuple):
    start: int
    end: int
    latex: str


class MathsText(str):
    formulas: tuple[InlineFormula, ...]  # from the left, and none within another

    def __new__(cls, text: str, formulas: Iterable[tuple[int, int, str]] = ()) -> Self:
        made = super().__new__(cls, text)
        made.formulas = tuple(InlineFormula(*formula) for formula in formulas)
        return made


def formulas_in(text: str) -> tuple[InlineFormula, ...]:
    return text.formulas if isinstance(text, MathsText) else ()


def pieces(text: str) -> Iterator[tuple[str, str | None]]:
    """Its words and its formulas in turn, each formula with its LaTeX."""
    done = 0
    for start, end, latex in formulas_in(text):
        yield text[done:start], None
        yield text[start:end], latex
        done = end
    yield text[done:], None


def part(text: str, start: int, end: int) -> str:
    """A slice, with the formulas that lie wholly in it."""
    inside = (f for f in formulas_in(text) if start <= f.start and f.end <= end)
    return _with(text[start:end], [(a - start, b - start, latex) for a, b, latex in inside])


def joined(texts: Iterable[str], between: str = "") -> str:
    whole, formulas = "", list[tuple[int, int, str]]()
    for index, text in enumerate(texts):
        whole += between if index else ""
        formulas += [(a + len(whole), b + len(whole), latex) for a, b, latex in formulas_in(text)]
        whole += text
    return _with(whole, formulas)


def outside_formulas(text: str, place: int) -> int:
    """This place, or the start of the formula that it would cut."""
    return next((start for start, end, _ in formulas_in(text) if start < place < end), place)


def _with(text: str, formulas: list[tuple[int, int, str]]) -> str:
    return MathsText(text, formulas) if formulas else text
