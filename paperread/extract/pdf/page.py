"""A page as lines of text and boxes of graphics."""

import unicodedata
from array import array
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import lru_cache
from itertools import accumulate
from typing import Literal, NamedTuple, Protocol

from paperread.extract import limits
from paperread.extract.decisions import decide
from paperread.extract.pdf.fonts import LIGATURES, NOTHING, Font
from paperread.extract.pdf.tolerances import (
    CELL_GAP_EM,
    CENTRED_PT,
    MARGIN_PT,
    NEXT_LINE_EM,
    PHRASE_WORDS,
    RULE_LENGTH_PT,
    RULE_THICKNESS_PT,
    SAME_LINE_EM,
)
from paperread.model.content import PageFrame

INK_SIDES = 4  # the floats in `TextRun.inks` for each glyph
_RUNS_KEPT = 256

# "loose" is what no stage has claimed.
Kind = Literal[
    "loose",
    "prose",
    "code",
    "furniture",
    "caption",
    "float",
    "heading",
    "display",
    "footnote",
    "reference",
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
        return self.bottom - self.top < RULE_THICKNESS_PT and self.x1 - self.x0 > RULE_LENGTH_PT

    @property
    def is_upright_rule(self) -> bool:
        return self.x1 - self.x0 < RULE_THICKNESS_PT and self.bottom - self.top > RULE_LENGTH_PT

    def padded(self, points: float) -> "Box":
        return Box(self.x0 - points, self.top - points, self.x1 + points, self.bottom + points)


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
    edges: bytes = b""  # floats: where each character begins, and then where each ends
    drawn: str = ""  # one character for each glyph, to which the edges belong
    inks: bytes = b""  # floats: the box of each glyph's ink, in a maths font
    pen_y: float = 0.0  # where it is drawn from, which for a hanging sign is not `y`
    overlaid: tuple["TextRun", ...] = ()  # its accents, and copies of it that make it bold

    @property
    def is_measured(self) -> bool:
        """False where a ligature or an accent has changed the count of its characters."""
        return len(memoryview(self.edges).cast("f")) == 2 * len(self.text)

    def reach(self, start: int, end: int) -> tuple[float, float]:
        """The left and the right edge of text[start:end]."""
        edges = memoryview(self.edges).cast("f")
        if not edges or not self.text:
            width = (self.x1 - self.x0) / (len(self.text) or 1)
            return self.x0 + start * width, self.x0 + end * width
        first, last = self._glyphs(start, end)
        shift = self.x1 - edges[-1]
        return max(edges[first] + shift, self.x0), edges[len(edges) // 2 + last] + shift

    def _glyphs(self, start: int, end: int) -> tuple[int, int]:
        """The first and the last that draw text[start:end]."""
        if self.is_measured:
            return start, end - 1
        places = _drawn_places(self.text, self.drawn)
        return places[start], places[end - 1]

    def cut(self, start: int, end: int | None = None) -> list["TextRun"]:
        """The run of text[start:end], or none where that is blank."""
        if not start and end is None:
            return [self] if self.text else []
        start += len(self.text[start:end]) - len(self.text[start:end].lstrip())
        if not (text := self.text[start:end].rstrip()):
            return []
        x0, x1 = self.reach(start, start + len(text))
        first, last = self._glyphs(start, start + len(text))
        edges, inks, count = array("f", self.edges), array("f", self.inks), len(self.drawn)
        own = slice(first, last + 1)
        piece = replace(self, text=text, x0=x0, x1=x1, drawn=self.drawn[own])
        piece.spaced = self.text[start - 1] == " " if start else self.spaced
        piece.edges = (edges[:count][own] + edges[count:][own]).tobytes()
        piece.inks = inks[INK_SIDES * first : INK_SIDES * (last + 1)].tobytes()
        piece.overlaid = tuple(over for over in self.overlaid if overlap(over, piece) > 0)
        return [piece]

    def jumps(self, points: float) -> list[int]:
        """The characters that stand further than this from the one before."""
        edges, count = memoryview(self.edges).cast("f"), len(self.text)
        if not self.is_measured:
            return []
        return [i for i in range(1, count) if edges[i] - edges[count + i - 1] > points]


@lru_cache(maxsize=_RUNS_KEPT)
def _drawn_places(text: str, drawn: str) -> list[int]:
    """For each character its glyph. Spaces may be gone, accents joined and ligatures spelt out."""
    inked = ((at, glyph) for at, glyph in enumerate(drawn) if glyph not in f" {NOTHING}")
    glyphs = [at for at, glyph in inked for _ in glyph.translate(LIGATURES)]
    counted = list(accumulate(c != " " and not unicodedata.combining(c) for c in text))
    stretch = len(glyphs) / max(counted[-1], 1)  # 1, unless an unnamed ligature was mended
    return [glyphs[int(max(count - 1, 0) * stretch)] if glyphs else 0 for count in counted]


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
        return self.centred_within(CENTRED_PT)

    def centred_within(self, points: float) -> bool:
        offset = (self.x0 + self.x1 - self.left - self.right) / 2
        inside = self.x0 > self.left + MARGIN_PT and self.x1 < self.right - MARGIN_PT
        return abs(offset) < points and inside

    @property
    def full(self) -> bool:
        return abs(self.x1 - self.right) < MARGIN_PT

    @property
    def indent(self) -> float:
        """From the left edge of its column, in points."""
        return self.x0 - self.left

    @property
    def has_cells(self) -> bool:
        return self.gap > CELL_GAP_EM

    @property
    def wordy(self) -> bool:
        return self.words > PHRASE_WORDS

    def follows(self, other: "TextLine", slack: float = NEXT_LINE_EM) -> bool:
        """Whether it stands right below `other`, as the next line of a paragraph does."""
        step = self.y - other.y
        near = SAME_LINE_EM * self.size < step < slack * max(self.size, other.size)
        return near and self.page == other.page and overlap(self, other) > 0

    def reject(self, role: str, reason: str) -> None:
        """Record why this line is not taken for "a heading" or "a caption"."""
        decide(self.page, self.text, f"not {role}", reason)


@dataclass(eq=False)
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
    # Text that is turned, as in the head of a narrow column. Its boxes are among the graphics.
    turned: list[tuple[str, Box]] = field(default_factory=list)
    # Each word that is in no line, because it is turned or stands inside an included picture.
    pictured: list[TextRun] = field(default_factory=list)
    # The same page turned so that its other text is upright, which a table may be. Each of the
    # two is the other's aside.
    aside: "Page | None" = field(default=None, repr=False)
    is_aside: bool = False  # it is the one with less text, whose lines are not the paper's

    def seen_aside(self, box: Box) -> Box:
        """Where a box of this page stands in its aside."""
        width, height = self.width, self.height
        for _ in range(((self.aside or self).turn - self.turn) % 4):
            box = Box(height - box.bottom, box.x0, height - box.top, box.x1)
            width, height = height, width
        return box

    def in_frame(self, box: Box) -> Box:
        """Where a box stands in the page's one frame, to which every Area refers."""
        return self.seen_aside(box) if self.is_aside else box

    @property
    def frame(self) -> PageFrame:
        return PageFrame(self.number, self.width, self.height, self.turn, tuple(self.columns))


def rules_among(graphics: Iterable[Box]) -> list[Box]:
    """As many as are tried as the bars of fractions."""
    return [box for box in graphics if box.is_rule][: limits.RULES_PER_PAGE]


def overlap(a: Extent, b: Extent) -> float:
    """The width that two things share."""
    return min(a.x1, b.x1) - max(a.x0, b.x0)


def middle(extent: Extent) -> float:
    """Halfway down it."""
    return (extent.top + extent.bottom) / 2


def centre(extent: Extent) -> float:
    """Halfway across it."""
    return (extent.x0 + extent.x1) / 2


def union(extents: Iterable[Extent]) -> Box:
    x0s, tops, x1s, bottoms = zip(*[(e.x0, e.top, e.x1, e.bottom) for e in extents], strict=True)
    return Box(min(x0s), min(tops), max(x1s), max(bottoms))
