"""The whole text of a paper in reading order, and where each part of it stands on the page.

It is many times the size of the Outline, into whose lists it points, and is loaded apart from it.
"""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from paperread.model.maths_text import MathsText

PassageKind = Literal[
    "front",  # the title, the authors and whatever else precedes the abstract
    "abstract",
    "heading",
    "label",  # a heading that runs into the paragraph after it
    "paragraph",
    "item",
    "code",
    "footnote",
    "equation",
    "figure",
    "table",
    "algorithm",
    "reference",
]
SpanKind = Literal[
    "maths",
    "symbol",
    "acronym",
    "citation",
    "footnote",
    "section",
    "equation",
    "figure",
    "table",
    "algorithm",
]


class PageFrame(NamedTuple):
    """A page's size in points, once it is turned so that its text is upright."""

    page: int
    width: float
    height: float
    turn: int  # quarter turns clockwise, from the page without its own /Rotate
    columns: tuple[tuple[float, ...], ...] = ()  # the left and the right edge of each


class Area(NamedTuple):
    """A box, in points from the top left corner of its page's frame."""

    page: int
    x0: float
    top: float
    x1: float
    bottom: float


class Span(NamedTuple):
    """A stretch of a passage's text that stands for something.

    `name` is the LaTeX of maths or of a symbol, an acronym's short form, or a printed number or
    label. `target` is an index into the Outline's list for this kind, where it has one.
    """

    kind: SpanKind
    start: int
    end: int
    name: str
    target: int | None = None
    areas: tuple[Area, ...] = ()  # one for each line that it touches


@dataclass(frozen=True)
class Passage:
    """One block of the paper. A float's text is its caption."""

    kind: PassageKind
    text: str  # plain Unicode; only code and equations have line breaks
    page: int
    section: int | None = None
    target: int | None = None  # of a heading, equation, float or reference in the Outline's list
    marker: str = ""  # an item's bullet or number, a footnote's mark, or the abstract's label
    depth: int = 0  # of an item in a list within a list
    areas: tuple[Area, ...] = ()  # one for each column that it touches; a float's picture is first
    spans: tuple[Span, ...] = ()  # by `start`; a symbol may lie within maths
    trusted: bool = True  # False where the PDF's fonts garble it, so that it must not be quoted
    paragraph: int = 0  # as in a TextPlace: its own, or the one that it follows

    @property
    def with_maths(self) -> MathsText:
        """Its text, with the LaTeX of its inline maths."""
        maths = (span for span in self.spans if span.kind == "maths")
        return MathsText(self.text, ((span.start, span.end, span.name) for span in maths))

    @property
    def formulas(self) -> tuple[str, ...]:
        """The LaTeX of its inline maths."""
        return tuple(span.name for span in self.spans if span.kind == "maths")


class Cell(NamedTuple):
    """A cell of a table that is not empty. It is listed once, however far it spans."""

    text: str
    row: int
    column: int
    height: int = 1  # in rows
    width: int = 1  # in columns
    bold: bool = False
    area: Area | None = None
    marked: str = ""  # its text as marked text, in which its maths is found


@dataclass(frozen=True)
class Content:
    passages: tuple[Passage, ...] = ()
    cells: tuple[tuple[Cell, ...], ...] = ()  # for each of the Outline's tables; none if unsure
    frames: tuple[PageFrame, ...] = ()

    def in_section(self, section: int | None) -> tuple[Passage, ...]:
        """From its heading to the next of any level, with its own floats and footnotes."""
        return tuple(passage for passage in self.passages if passage.section == section)

    def around(self, equation: int, reach: int = 2) -> tuple[Passage, ...]:
        """The running text on both sides of an equation, within its section."""
        own = next((p for p in self.passages if (p.kind, p.target) == ("equation", equation)), None)
        if not own:
            return ()
        section = self.in_section(own.section)
        at, running = section.index(own), ("paragraph", "item")
        before = [passage for passage in section[:at] if passage.kind in running]
        after = [passage for passage in section[at:] if passage.kind in running]
        return (*before[-reach:], *after[:reach])
