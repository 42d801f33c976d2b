"""Says where the paper explains a word that stands in a figure or at the head of a table."""

import re
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

from paperread.actions.study.parts import equation_title, whose_equation
from paperread.model.content import Passage
from paperread.model.equation_labels import numbers_of
from paperread.model.explanation import Explanation
from paperread.model.maths_text import joined
from paperread.model.notation import skeleton
from paperread.model.outline import Outline, Quote, TextPlace
from paperread.model.tex import to_unicode
from paperread.model.text import shorten

if TYPE_CHECKING:
    from paperread.extract.prose.terms import TermUses

_LONGEST_QUOTE = 260  # characters
_NAME = re.compile(r"[^\W\d_]{2}[\w &/+-]{0,50}")
_COUNTED = re.compile(r" (?:\d+|[A-Z])$")  # as in "Layer 2" and "Layer L"


def about_box(words: str, outline: Outline, uses: "TermUses", page: int) -> Explanation | None:
    """Its equation, its definition, the section of its name, or else its use nearest the figure."""
    name = _COUNTED.sub("", words)
    if computed := _computed(name, outline):
        return computed
    if not _NAME.fullmatch(name):
        return None
    if quote := uses.definition(name):
        return _quoted(name, quote, "this paper")
    for section in outline.sections:
        if section.opening and _singular(section.title) == _singular(name):
            return _quoted(name, section.opening, f"Section {section.number or section.title}")
    nearest = uses.use_near(name, page)
    return _quoted(name, nearest, "its nearest use in this paper") if nearest else None


def about_symbols(
    labels: Iterable[str], caption: Passage, outline: Outline
) -> Iterator[Explanation]:
    """Those of the caption, and those in the figure that are no mere Latin letter."""
    from paperread.extract.prose.scope import Scope

    printed = {word for label in labels for word in re.findall(r"[^\s=(),]+", label)}
    printed = {word for word in printed if not (word.isascii() and len(word) == 1)}
    names = [span.name for span in caption.spans if span.kind == "symbol"]
    names += [own.latex for own in outline.symbols if to_unicode(own.latex) in printed]
    scope = Scope(outline.definitions, outline.values, outline.sections)
    for latex in dict.fromkeys(names):
        symbol = scope.symbol(latex, TextPlace(caption.section, caption.paragraph))
        if symbol.definition and symbol.meaning:
            page = symbol.definition.page or None
            yield Explanation(to_unicode(symbol.latex), "paper", symbol.meaning, "this paper", page)


def _computed(name: str, outline: Outline) -> Explanation | None:
    for number, equation in zip(numbers_of(outline), outline.equations, strict=True):
        left = re.match(r"([^=(]+)(?:\([^=]*\))? ?=", equation.text)
        if left and len(name) > 1 and left[1].strip() == name:
            origin, source = whose_equation(equation, equation_title(number))
            formula = shorten("; ".join(equation.text.splitlines()), _LONGEST_QUOTE)
            return Explanation(name, origin, formula, source, equation.page or None)
    return None


def _singular(text: str) -> str:
    return skeleton(text).removesuffix("s")


def _quoted(name: str, quote: Quote, source: str) -> Explanation:
    words = joined(["“", shorten(quote.text, _LONGEST_QUOTE), "”"])
    return Explanation(name, "paper", words, source, quote.page or None)
