"""Says where the paper explains a word that stands in a figure or at the head of a table."""

import re
from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import TYPE_CHECKING

from paperread.actions.study.understanding.parts import equation_title, whose_equation
from paperread.extract.prose.scope import Scope
from paperread.extract.prose.sentences import first_sentence
from paperread.model.content import Content, Passage
from paperread.model.equation_labels import numbers_of
from paperread.model.explanation import Explanation
from paperread.model.maths_text import joined
from paperread.model.notation import skeleton
from paperread.model.outline import Outline, Quote, Symbol, TextPlace
from paperread.model.tex import to_unicode
from paperread.model.text import shorten

if TYPE_CHECKING:
    from paperread.extract.prose.terms import TermUses

_LONGEST_QUOTE = 260  # characters
_NAME = re.compile(r"[^\W\d_]{2}[\w &/+-]{0,50}")
_SAYS_NOTHING = re.compile(
    r"(?i)(?:in|out)puts?|layers?|model|data|add|the|and|are|all|(?-i:[a-z]{1,2})"
)
_ANY_SYMBOLS = re.compile(r"(?i)(?:the |an? )?(?:(?:hyper-?)?parameter|variable)s?")
_LEFT_SIDE = re.compile(r"([^=(]+)(?:\([^=]*\))? ?=")
_NEAR = 2  # pages
_COUNTED = re.compile(r" (?:\d+|[A-Z])$")  # as in "Layer 2" and "Layer L"


def about_box(
    words: str, page: int, outline: Outline, content: Content, uses: "TermUses"
) -> Explanation | None:
    """Its equation, its definition, what follows a heading of its name, or a sentence about it."""
    name = _COUNTED.sub("", words)
    if computed := _computed(name, outline, page):
        return computed
    is_an_acronym = any(acronym.short == name for acronym in outline.acronyms)
    if not _NAME.fullmatch(name) or _SAYS_NOTHING.fullmatch(name) or is_an_acronym:
        return None
    if quote := uses.definition(name):
        return _quoted(name, quote, "this paper")
    for heading, after in pairwise(content.passages):
        is_named = heading.kind in ("heading", "label") and _singular(heading.text) == _singular(
            name
        )
        if is_named and after.kind == "paragraph" and after.trusted:
            opening = Quote(first_sentence(after.with_maths), after.page)
            return _quoted(name, opening, "the text under that heading")
    nearest = uses.about(name, page)
    return _quoted(name, nearest, "this paper, which may not define it") if nearest else None


def about_symbols(
    labels: Iterable[str], caption: Passage, outline: Outline
) -> Iterator[Explanation]:
    """Those of the caption, and those in the figure that are no mere Latin letter."""
    printed = {word for label in labels for word in re.findall(r"[^\s=(),]+", label)}
    printed = {word for word in printed if not (word.isascii() and len(word) == 1)}
    names = [span.name for span in caption.spans if span.kind == "symbol"]
    names += [own.latex for own in outline.symbols if to_unicode(own.latex) in printed]
    scope = Scope(outline.definitions, outline.values, outline.sections)
    for latex in dict.fromkeys(names):
        symbol = scope.symbol(latex, TextPlace(caption.section, caption.paragraph))
        if not symbol.meaning or _ANY_SYMBOLS.fullmatch(symbol.meaning):
            continue
        if symbol.definition and _holds_in(caption, symbol, scope):
            page = symbol.definition.page or None
            yield Explanation(to_unicode(symbol.latex), "paper", symbol.meaning, "this paper", page)


def _holds_in(caption: Passage, symbol: Symbol, scope: Scope) -> bool:
    """A figure's example is free to use a Latin letter for something else."""
    if re.fullmatch("[A-Za-z]", symbol.latex):
        return bool(symbol.definition and symbol.definition.section == caption.section)
    return not scope.is_disputed(symbol.latex, TextPlace(caption.section, caption.paragraph))


def _computed(name: str, outline: Outline, page: int) -> Explanation | None:
    """By the nearest equation whose left side it is."""
    numbered = zip(numbers_of(outline), outline.equations, strict=True)
    for number, equation in sorted(numbered, key=lambda pair: abs(pair[1].page - page)):
        left = _LEFT_SIDE.match(equation.text) if abs(equation.page - page) <= _NEAR else None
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
