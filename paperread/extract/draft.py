"""What a PDF or a source gives before its sentences are read. Text is marked text."""

from collections.abc import Collection
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from paperread.extract.float_names import FloatKind
from paperread.extract.pdf.ink import Ink
from paperread.extract.pdf.page import TextLine
from paperread.extract.tables.printed import PrintedTable
from paperread.extract.tables.structure import Structure
from paperread.model.content import Area, PageFrame
from paperread.model.outline import LatexOrigin, TextPlace

# A label is a run-in heading. Code is plain text, with its line breaks.
ParagraphKind = Literal["body", "front", "abstract", "footnote", "label", "code"]


class Clip(NamedTuple):
    """A part of a page to draw."""

    page: int
    turn: int
    box: tuple[float, float, float, float]
    area: Area  # the same in the page's frame, which a turned table does not share


class WrittenLine(NamedTuple):
    """A line of an algorithm or of code."""

    margin: str  # its number, and the spaces that indent it
    text: str


@dataclass
class Heading:
    number: str
    title: str
    level: int
    page: int
    appendix: bool = False
    ink: Ink | None = None
    run_in: bool = False


@dataclass
class Paragraph:
    text: str
    pages: list[tuple[int, int]]  # (offset into the text, page) wherever the page changes
    section: int | None
    kind: ParagraphKind = "body"
    ink: Ink | None = None
    garbled: bool = False
    marker: str = ""  # a footnote's mark, or the label of the abstract
    indent: float = 0.0  # of its first line, in ems


@dataclass
class Caption:
    kind: FloatKind
    number: str
    text: str
    page: int
    section: int | None = None
    clip: Clip | None = None
    after: int | None = None  # index of the paragraph that it follows
    ink: Ink | None = None
    garbled: bool = False
    printed: list[PrintedTable] = field(default_factory=list)  # a table, page by page
    structure: Structure | None = None  # of a table whose cells could be read
    lines: list[WrittenLine] = field(default_factory=list)  # of an algorithm


@dataclass
class Display:
    number: str
    text: str  # rough characters, which serve only to pair it with the source
    page: int
    section: int | None = None
    after: int | None = None
    clip: Clip | None = None
    latex: str | None = None
    latex_origin: LatexOrigin | None = None
    legible: bool = True  # its fonts say which characters they draw
    ink: Ink | None = None
    lines: list[TextLine] = field(default_factory=list)  # which it may share with other displays

    @property
    def place(self) -> TextPlace:
        """It stands with the paragraph that leads into it."""
        return TextPlace(self.section, -1 if self.after is None else self.after)


@dataclass
class BibItem:
    """An entry of the bibliography."""

    label: str  # "12" or "Sho94"; "" where works are cited by author and year
    text: str
    section: int | None = None
    ink: Ink | None = None


@dataclass
class Draft:
    headings: list[Heading] = field(default_factory=list)
    paragraphs: list[Paragraph] = field(default_factory=list)
    captions: list[Caption] = field(default_factory=list)
    displays: list[Display] = field(default_factory=list)
    entries: list[BibItem] = field(default_factory=list)
    links: list[tuple[str, int]] = field(default_factory=list)
    frames: list[PageFrame] = field(default_factory=list)
    # The LaTeX of the formulas in its text. Those of a table join them once its cells are read.
    inline: Collection[str] = ()

    def floats(self, kind: str) -> list[Caption]:
        """Listings count as algorithms."""
        kinds = ("algorithm", "listing") if kind == "algorithm" else (kind,)
        return [caption for caption in self.captions if caption.kind in kinds]
