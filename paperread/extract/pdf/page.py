"""A page as lines of text and boxes of graphics."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Literal, NamedTuple, Protocol

from paperread.extract.pdf.fonts import Font

# "loose" is what no stage has claimed.
Kind = Literal[
    "loose", "prose", "furniture", "caption", "float", "heading", "display", "footnote", "reference"
]


class Extent(Protocol):
    @property
    def x0(self) -> float: ...
    @property
    def top(self) -> float: ...
    @property
    def x1(self) -> float: ...
    @property
    def bottom(self) -> float: ...


class Box(NamedTuple):
    """Points from the top left corner. `order` is a graphic's place in the order of drawing."""

    x0: float
    top: float
    x1: float
    bottom: float
    order: int = 0

    @property
    def is_rule(self) -> bool:
        return self.bottom - self.top < 2.2 and self.x1 - self.x0 > 2.5


@dataclass(slots=True)
class TextRun:
    """Characters in one font on one baseline."""

    text: str
    x0: float
    x1: float
    y: float
    top: float
    bottom: float
    size: float
    spaced: bool  # pdfium saw a space before it
    font: Font
    order: int


@dataclass(slots=True, eq=False)
class TextLine:
    runs: list[TextRun]
    page: int
    text: str  # without marks: for patterns
    x0: float
    x1: float
    y: float
    top: float
    bottom: float
    size: float
    font: Font  # of most of its characters
    gap: float  # the widest between two runs, in ems
    words: int  # of three or more letters, outside maths
    kind: Kind = "loose"
    left: float = 0.0  # the edges of its column
    right: float = 0.0

    @property
    def order(self) -> int:
        return self.runs[0].order

    @property
    def centred(self) -> bool:
        return self.centred_within(4)

    def centred_within(self, points: float) -> bool:
        offset = (self.x0 + self.x1 - self.left - self.right) / 2
        return abs(offset) < points and self.x0 > self.left + 3 and self.x1 < self.right - 3

    @property
    def full(self) -> bool:
        return abs(self.x1 - self.right) < 3.5

    def follows(self, other: "TextLine", slack: float = 1.45) -> bool:
        """Whether it stands right below `other`, as the next line of a paragraph does."""
        step = self.y - other.y
        near = 0.6 * self.size < step < slack * max(self.size, other.size)
        return near and self.page == other.page and overlap(self, other) > 0


@dataclass
class Page:
    number: int
    width: float
    height: float
    turn: int
    lines: list[TextLine]
    graphics: list[Box]
    sideways: str = ""
    links: list[str] = field(default_factory=list)
    left: float = 0.0  # the edges of the text
    right: float = 0.0
    columns: list[tuple[float, float]] = field(default_factory=list)


def overlap(a: Extent, b: Extent) -> float:
    """The width that two things share."""
    return min(a.x1, b.x1) - max(a.x0, b.x0)


def union(extents: Iterable[Extent]) -> Box:
    x0s, tops, x1s, bottoms = zip(*((e.x0, e.top, e.x1, e.bottom) for e in extents), strict=True)
    return Box(min(x0s), min(tops), max(x1s), max(bottoms))
