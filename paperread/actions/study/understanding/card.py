"""What is said of one thing on a page."""

from dataclasses import dataclass, field
from typing import NamedTuple

from paperread.model.box_steps import BoxSteps
from paperread.model.content import Area
from paperread.model.explanation import Explanation
from paperread.model.guide import Guide
from paperread.model.outline import Quote, Value


class WorkOnCard(NamedTuple):
    held: str | None  # the id of the library's copy
    name: str | None  # by which `fetch` can get it


class Choice(NamedTuple):
    """One of the works that a range such as [17–19] cites."""

    spot: int
    label: str
    is_shown: bool


@dataclass(frozen=True)
class Card:
    kind: str
    title: str
    latex: str | None = None  # of the symbol or the equation
    meaning: str | None = None  # in a few words
    text: str | None = None  # a caption, an entry of the bibliography, a footnote
    quote: Quote | None = None  # the sentence that defines it, or first uses it
    values: list[Value] = field(default_factory=list)
    explanations: list[Explanation] = field(default_factory=list)
    remark: str | None = None  # ours, not the paper's
    picture: Area | None = None
    place: Area | None = None  # to jump to
    equation: int | None = None  # whose walk it offers
    steps: BoxSteps | None = None  # of an algorithm
    guide: Guide | None = None  # of a figure or a table
    work: WorkOnCard | None = None
    choices: list[Choice] = field(default_factory=list)
