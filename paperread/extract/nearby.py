"""Gives the outline the paper's inline formulas, and each equation its place among them."""

from dataclasses import replace

from paperread.model.content import Content, Passage
from paperread.model.outline import Outline

_RUNNING = ("paragraph", "item")
_LONGEST = 300  # characters
_BESIDE = 300  # characters of text on each side


def with_inline_formulas(outline: Outline, content: Content) -> Outline:
    equations = list(outline.equations)
    formulas: list[str] = []
    for passage in content.passages:
        if passage.kind in _RUNNING:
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


def _sentences_beside(content: Content, display: Passage) -> str:
    at = content.passages.index(display)
    before = [p.text for p in content.passages[max(at - 2, 0) : at] if p.kind in _RUNNING]
    after = [p.text for p in content.passages[at + 1 : at + 2] if p.kind in _RUNNING]
    return f"{' '.join(before)[-_BESIDE:]} {' '.join(after)[:_BESIDE]}"


def _formulas(passage: Passage) -> list[str]:
    return [formula for formula in passage.formulas if len(formula) <= _LONGEST]
