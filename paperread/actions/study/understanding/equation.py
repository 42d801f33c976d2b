"""equation: reads an equation aloud, takes it apart, and works it out on small numbers."""

import re
from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import NamedTuple

from paperread import maths
from paperread.actions.results import Fields, Result
from paperread.actions.study.understanding.structure import outline_of
from paperread.errors import NotFoundError, Remedy, UsageError
from paperread.library import lookup
from paperread.library.store import Library
from paperread.model.corrections import read_correction
from paperread.model.equation_labels import how_to_type, labels_of
from paperread.model.outline import Equation, Outline
from paperread.model.paper import Paper
from paperread.model.text import one_line, shorten
from paperread.model.walk import Plotted, Walk

_MOST_NAMED = 12  # numbers in a message


class InputEdit(NamedTuple):
    latex: str  # of the input
    entry: int  # counted row by row
    number: float


@dataclass(frozen=True)
class EquationWalk(Result):
    walk: Walk
    paper: Paper | None = None
    equation: Equation | None = None
    label: str | None = None  # what picks it: its number, or a label such as u1 or s1
    how_to_type: str = ""  # for a reader who would give it other LaTeX
    notes: Path | None = None  # if the paper has any

    def fields(self) -> Fields:
        return {
            "id": self.paper.id if self.paper else None,
            "number": self.label,
            "page": self.equation.page if self.equation else None,
            "text": self.equation.text if self.equation else None,
            "latex_origin": self.equation.latex_origin if self.equation else None,
            "image": self.equation.image if self.equation else None,
            **asdict(self.walk),
        }


def equation(
    library: Library,
    number: str | None = None,
    name: str | None = None,
    latex: str | None = None,
    lets: Sequence[str] = (),
    part: int | None = None,
    kinds: Sequence[str] = (),
    plot: str | None = None,
) -> EquationWalk:
    """Without a number or LaTeX, take the paper's first display that runs.

    `kinds` are NAME=KIND, and outrank the notes for this one walk.
    """
    values = maths.read_lets(lets)
    told = {said.latex: said.kind for said in map(read_correction, kinds) if said.kind}
    plotted = None if plot is None else Plotted(plot)
    if latex is not None:
        if number is not None or name is not None:
            raise UsageError("LaTeX was given beside a paper or a number. Give one or the other.")
        if not latex.strip():
            raise UsageError("The LaTeX is empty. Give a formula, such as 'y = Wx + b'.")
        return EquationWalk(maths.walk(latex, None, values, part, told, plotted))
    paper = lookup.choose(library, name)
    outline = outline_of(library, paper)
    index = _find(outline, paper, number)
    found = maths.walk_of(outline, index, values, part, told, plotted)
    label, notes = labels_of(outline)[index], library.folder(paper).held_notes
    return EquationWalk(
        found, paper, outline.equations[index], label, how_to_type(outline, index), notes
    )


def edited_walk(
    outline: Outline,
    index: int,
    part: int | None,
    edits: Sequence[InputEdit],
    plot: Plotted | None = None,
) -> Walk:
    """The walk with these entries of its inputs changed, and all else as it was."""
    import numpy as np

    first = maths.walk_of(outline, index, part=part, plot=None if edits else plot)
    before = {one.latex: one for one in first.inputs}
    values = {one.latex: np.array(one.value, object) for one in first.inputs}
    for latex, entry, number in edits:
        if latex not in values or not 0 <= entry < values[latex].size:
            raise UsageError("The equation's inputs have changed. Reset them.")
        values[latex].flat[entry] = number
    lets = {latex: value.tolist() for latex, value in values.items()}
    unchanged = {latex: one for latex, one in before.items() if lets[latex] == one.value}
    if unchanged == before:
        return maths.walk_of(outline, index, part=part, plot=plot) if plot and edits else first
    # The unchanged ones are given too, or they would be made up anew around the others.
    edited = maths.walk_of(outline, index, lets, first.part, plot=plot)
    return replace(edited, inputs=tuple(unchanged.get(one.latex, one) for one in edited.inputs))


def runs(outline: Outline, index: int) -> bool:
    return maths.walk_of(outline, index).runs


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
        choices = range(len(outline.displays or labels))
        return next((index for index in choices if runs(outline, index)), 0)
    wanted = re.sub(r"(?i)^eq(uation|n)?\.?|[()\s]", "", number).lower()
    for index, label in enumerate(labels):
        if label.lower() == wanted:
            return index
    listed = labels if len(labels) <= _MOST_NAMED else [*labels[: _MOST_NAMED - 1], "…", labels[-1]]
    cause = (
        f"{paper.id} has no equation {shorten(one_line(number), 20)}. It has {', '.join(listed)}."
    )
    raise NotFoundError(cause, paper.id, Remedy("See them", "outline", paper.id))
