"""Gives the outline the paper's inline formulas, and each equation its place among them."""

import re
from collections.abc import Iterator
from dataclasses import replace

from paperread.model.content import Content, Passage
from paperread.model.outline import Equation, Outline

_RUNNING = ("paragraph", "item")
_LONGEST = 300  # characters
_BESIDE = 300  # characters of text on each side
_SPACE = re.compile(r"\s*\\mathbb\s*\{?\s*[RNZ]\b")
_LIES_IN = re.compile(
    r",?(?: both| all| each)?(?: (?:be|is|are|denotes?|an?)(?: [\w-]+){0,5}| li[ev]\w*)?"
    r"(?: in|(?: element| vector| point)s? of) "
)
_NO_MEMBER = re.compile(r"set|space|region|domain|ball|body|function|field|map|number| of \w")
_JOINS_A_LIST = (", ", " and ", ", and ")


def with_inline_formulas(outline: Outline, content: Content) -> Outline:
    equations = list(outline.equations)
    in_sentences: dict[int, list[int]] = {}
    for index, equation in enumerate(equations):
        if equation.in_sentence:
            in_sentences.setdefault(equation.paragraph, []).append(index)
    formulas: list[str] = []
    for passage in content.passages:
        if passage.kind in _RUNNING:
            for index in in_sentences.get(passage.paragraph, ()):
                equations[index] = _placed_in(passage, equations[index], len(formulas))
            formulas += _formulas(passage)
        elif passage.kind == "equation" and passage.target is not None:
            # What follows an equation mostly explains it, so that comes first.
            beside = content.around(passage.target, 1)[::-1]
            nearby = [formula for other in beside for formula in _formulas(other)]
            equations[passage.target] = replace(
                equations[passage.target],
                nearby=tuple(dict.fromkeys(nearby)),
                beside=_sentences_beside(content, passage),
                formulas_before=len(formulas),
            )
    return replace(outline, equations=tuple(equations), formulas=tuple(formulas))


def _placed_in(passage: Passage, equation: Equation, formulas_before: int) -> Equation:
    """One that stands in a sentence of this passage, before which are so many formulas."""
    maths = [span for span in passage.spans if span.kind == "maths" and len(span.name) <= _LONGEST]
    if not (own := next((span for span in maths if span.name == equation.latex), None)):
        return replace(equation, formulas_before=formulas_before)
    others = (span for span in maths if span.name != own.name)
    nearest = sorted(others, key=lambda span: max(span.start - own.end, own.start - span.end))
    before, after = passage.text[: own.start], passage.text[own.end :]
    return replace(
        equation,
        page=own.areas[0].page if own.areas else equation.page,
        nearby=tuple(dict.fromkeys([*(s.name for s in nearest), *_declared_in_words(passage)])),
        beside=f"{before[-_BESIDE:]} {after[:_BESIDE]}",
        formulas_before=formulas_before + maths.index(own),
    )


def _sentences_beside(content: Content, display: Passage) -> str:
    at = content.passages.index(display)
    before = [p.text for p in content.passages[max(at - 2, 0) : at] if p.kind in _RUNNING]
    after = [p.text for p in content.passages[at + 1 : at + 2] if p.kind in _RUNNING]
    return f"{' '.join(before)[-_BESIDE:]} {' '.join(after)[:_BESIDE]}"


def _formulas(passage: Passage) -> list[str]:
    formulas = (*passage.formulas, *_declared_in_words(passage))
    return [formula for formula in formulas if len(formula) <= _LONGEST]


def _declared_in_words(passage: Passage) -> Iterator[str]:
    """The formula "x, y ∈ ℝⁿ" for the words "x and y are points in ℝⁿ"."""
    listed: list[str] = []
    end = 0
    for span in (span for span in passage.spans if span.kind == "maths"):
        words, end = passage.text[end : span.start], span.end
        is_declared = _LIES_IN.fullmatch(words) and not _NO_MEMBER.search(words)
        if listed and is_declared and _SPACE.match(span.name):
            yield f"{', '.join(listed)} \\in {span.name}"
        listed = [*listed, span.name] if words in _JOINS_A_LIST else [span.name]
