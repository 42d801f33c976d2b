"""Says what a symbol means at one place of a paper, which may use it for several things."""

import re
from collections import defaultdict
from functools import cache
from typing import NamedTuple

from paperread.model.content import Area, Content
from paperread.model.outline import Outline, Quote, Symbol, Value
from paperread.model.tex import to_marked

_SMALL_LETTER = re.compile("[a-z]")
_MOST_VALUES = 3
_OPENING = 40  # characters by which a sentence is found in its passage


class Definition(NamedTuple):
    symbol: Symbol
    position: int  # of the passage that holds it
    equation: int | None = None  # whose left side it is, where no sentence defines it


class SymbolMeanings:
    def __init__(self, outline: Outline, content: Content) -> None:
        self._outline, self._passages = outline, content.passages
        self._name = cache(_name)
        self._position = cache(self._find)
        self._definitions: dict[str, list[Definition]] = defaultdict(list)
        self._values: dict[str, list[Value]] = defaultdict(list)
        displays = {p.target: at for at, p in enumerate(self._passages) if p.kind == "equation"}
        for symbol in outline.symbols:
            self._add(symbol)
        for index, equation in enumerate(outline.equations):
            for symbol in equation.symbols:
                self._add(symbol)
                if symbol.is_result and not symbol.definition and index in displays:
                    found = Definition(symbol, displays[index], index)
                    self._definitions[self._name(symbol.latex)].append(found)
        for value in outline.values:
            self._values[self._name(value.latex)].append(value)

    def knows(self, latex: str, position: int) -> bool:
        return bool(self.definition(latex, position) or self.values(latex, position))

    def definition(self, latex: str, position: int) -> Definition | None:
        """The nearest in the same section, or else the last one before, or else the next."""
        section = self._passages[position].section

        def remoteness(found: Definition) -> tuple[bool, bool, bool, int]:
            is_elsewhere = self._passages[found.position].section != section
            is_later = is_elsewhere and found.position > position
            return (
                is_elsewhere,
                is_later,
                found.equation is not None,
                abs(found.position - position),
            )

        known = self._definitions.get(self._name(latex), ())
        return min((d for d in known if self._reaches(d, position)), key=remoteness, default=None)

    def values(self, latex: str, position: int) -> list[Value]:
        """Each value once, those that are stated nearest first."""
        stated = self._values.get(self._name(latex), [])
        if _SMALL_LETTER.fullmatch(latex) and not self.definition(latex, position):
            stated = [v for v in stated if v.quote.section == self._passages[position].section]
        nearest: dict[str, Value] = {}
        for value in sorted(stated, key=lambda v: abs((self._position(v.quote) or 0) - position)):
            nearest.setdefault(value.value, value)
        return list(nearest.values())[:_MOST_VALUES]

    def is_disputed(self, latex: str, position: int) -> bool:
        """Whether its definition is in another section, and the paper has others for it too."""
        found = self.definition(latex, position)
        meanings = {other.symbol.meaning for other in self._definitions.get(self._name(latex), ())}
        section = self._passages[position].section
        is_elsewhere = found and self._passages[found.position].section != section
        return bool(is_elsewhere) and len(meanings - {None}) > 1

    def place_of(self, latex: str, quote: Quote) -> Area | None:
        """Where the symbol stands in a sentence, or else where the sentence's passage does."""
        if (position := self._position(quote)) is None:
            return None
        passage = self._passages[position]
        start = passage.text.find(quote.text[:_OPENING])
        own = (
            span.areas[0]
            for span in passage.spans
            if span.kind == "symbol" and span.start >= start and span.areas
            if self._name(span.name) == self._name(latex)
        )
        return next(own, passage.areas[0] if passage.areas else None)

    def _reaches(self, found: Definition, position: int) -> bool:
        """Whether a definition may be taken to hold at a passage.

        A plain small letter is used for one thing after another. Beyond its own chapter, and in a
        caption, it keeps only a meaning that is definite or comes with a value.
        """
        symbol, passage = found.symbol, self._passages[position]
        own, here = self._passages[found.position].section, passage.section
        if own != here and not symbol.meaning and found.equation is None:
            return False
        if found.position == position or not _SMALL_LETTER.fullmatch(symbol.latex):
            return True
        is_definite = (symbol.meaning or "").lower().startswith("the ") or bool(symbol.values)
        if self._chapter(own) != self._chapter(here):
            return is_definite and found.position < position
        return is_definite or passage.kind not in ("figure", "table")

    def _chapter(self, section: int | None) -> int | None:
        """The section of the top level that holds this one."""
        upwards = range(section, -1, -1) if section is not None else ()
        return next((at for at in upwards if self._outline.sections[at].level == 1), section)

    def _add(self, symbol: Symbol) -> None:
        if symbol.definition and (position := self._position(symbol.definition)) is not None:
            self._definitions[self._name(symbol.latex)].append(Definition(symbol, position))

    def _find(self, quote: Quote) -> int | None:
        """The passage that holds a sentence, or failing that the first on its page."""
        near = [(at, p) for at, p in enumerate(self._passages) if 0 <= quote.page - p.page <= 1]
        holding = (at for at, passage in near if quote.text[:_OPENING] in passage.text)
        on_page = (at for at, passage in near if passage.page == quote.page)
        return next(holding, next(on_page, None))


def _name(latex: str) -> str:
    """The same for d_k and d_{k}, but not for a bold and a plain x."""
    return to_marked(latex).replace(" ", "")
