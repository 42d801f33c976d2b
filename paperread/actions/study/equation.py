"""equation: reads an equation aloud, takes it apart, and works it out on small numbers."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass
from typing import Any

from paperread.actions.results import Fields, Result
from paperread.actions.study.structure import outline_of
from paperread.errors import NotFoundError, Remedy, UsageError
from paperread.library import lookup
from paperread.library.store import Library
from paperread.maths.backends.numerals import figure as figure
from paperread.maths.backends.numerals import is_right as is_right
from paperread.maths.backends.numerals import shape_words as shape_words
from paperread.maths.notation.names import name_key as name_key
from paperread.model.outline import Equation, Outline
from paperread.model.paper import Paper
from paperread.model.text import one_line, shorten
from paperread.model.walk import Walk

_MOST_NAMED = 12  # numbers in a message


@dataclass(frozen=True)
class EquationWalk(Result):
    walk: Walk
    paper: Paper | None = None
    equation: Equation | None = None
    label: str | None = None  # what picks it: its number, or u1 for the first without one

    def fields(self) -> Fields:
        return {
            "id": self.paper.id if self.paper else None,
            "number": self.label,
            "page": self.equation.page if self.equation else None,
            "text": self.equation.text if self.equation else None,
            **asdict(self.walk),
        }


def equation(
    library: Library,
    number: str | None = None,
    name: str | None = None,
    latex: str | None = None,
    lets: Sequence[str] = (),
    part: int = 1,
) -> EquationWalk:
    """Without a number or LaTeX, take the paper's first equation that runs."""
    from paperread.maths.given import read_lets
    from paperread.maths.walk import walk

    values = read_lets(lets)
    if latex is not None:
        if number is not None or name is not None:
            raise UsageError("LaTeX was given beside a paper or a number. Give one or the other.")
        if not latex.strip():
            raise UsageError("The LaTeX is empty. Give a formula, such as 'y = Wx + b'.")
        return EquationWalk(walk(latex, lets=values, part=part))
    paper = lookup.choose(library, name)
    outline = outline_of(library, paper)
    index = _find(outline, paper, number)
    found = walk_of(outline, index, values, part)
    return EquationWalk(found, paper, outline.equations[index], labels_of(outline)[index])


def walk_of(
    outline: Outline, index: int, lets: Mapping[str, Any] | None = None, part: int = 1
) -> Walk:
    """The walk of one of a paper's equations. `lets` holds numbers or lists, by LaTeX names."""
    from paperread.maths.walk import walk_of

    return walk_of(outline, index, lets, part)


def runs(outline: Outline, index: int) -> bool:
    return bool(outline.equations[index].latex) and walk_of(outline, index).runs


def labels_of(outline: Outline) -> list[str]:
    """What picks each equation: its number, or u1, u2 and so on for those without one."""
    labels, unnumbered = [], 0
    for found in outline.equations:
        if not found.number:
            unnumbered += 1
        labels.append(found.number or f"u{unnumbered}")
    return labels


def _find(outline: Outline, paper: Paper, number: str | None) -> int:
    labels = labels_of(outline)
    if not labels:
        cause = (
            outline.warnings[0] if outline.warnings else f"{paper.id} has no displayed equation."
        )
        raise NotFoundError(
            cause, paper.id, Remedy("Try one of your own", "equation", latex="y = Wx + b")
        )
    if number is None:
        return next((index for index in range(len(labels)) if runs(outline, index)), 0)
    wanted = re.sub(r"(?i)^eq(uation|n)?\.?|[()\s]", "", number).lower()
    for index, label in enumerate(labels):
        if label.lower() == wanted:
            return index
    listed = labels if len(labels) <= _MOST_NAMED else [*labels[: _MOST_NAMED - 1], "…", labels[-1]]
    cause = (
        f"{paper.id} has no equation {shorten(one_line(number), 20)}. It has {', '.join(listed)}."
    )
    raise NotFoundError(cause, paper.id, Remedy("See them", "outline", paper.id))
