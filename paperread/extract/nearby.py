"""Gives each equation the inline formulas around it that define a name or declare its shape."""

import re
from dataclasses import replace

from paperread.model.content import Content
from paperread.model.outline import Outline

_DEFINES = re.compile(r"=|\\(?:coloneqq|triangleq|equiv)\b")
_DECLARES = re.compile(
    r"\\in(?![a-z]) ?\{?(?:\\(?:math[a-z]+|Bbb) ?\{? ?R|R\b|\\\{ ?-?[01]|\[ ?0 ?, ?1)"
)
_MOST = 24  # of each kind
_FURTHEST = 60  # passages back, for a declaration
_LONGEST = 300  # characters


def with_nearby_formulas(outline: Outline, content: Content) -> Outline:
    """A definition counts only beside its equation. A shape holds until another is declared."""
    places = {p.target: n for n, p in enumerate(content.passages) if p.kind == "equation"}
    equations = list(outline.equations)
    for index, equation in enumerate(equations):
        if not equation.latex or index not in places:
            continue
        beside = [
            formula for passage in content.around(index, 1)[::-1] for formula in passage.formulas
        ]
        after = content.around(index, 2)[-2:]
        before = content.passages[max(places[index] - _FURTHEST, 0) : places[index]]
        wider = [*beside, *(formula for p in (*before[::-1], *after) for formula in p.formulas)]
        found = (*_matching(_DEFINES, beside), *_matching(_DECLARES, wider))
        equations[index] = replace(equation, nearby=tuple(dict.fromkeys(found)))
    return replace(outline, equations=tuple(equations))


def _matching(pattern: re.Pattern[str], formulas: list[str]) -> list[str]:
    short = (formula for formula in dict.fromkeys(formulas) if len(formula) <= _LONGEST)
    return [formula for formula in short if pattern.search(formula)][:_MOST]
