"""What a PDF or a source gives before its sentences are read. Text is marked text."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple


class Clip(NamedTuple):
    """A part of a page to draw."""

    page: int
    turn: int
    box: tuple[float, float, float, float]


@dataclass
class Heading:
    number: str
    title: str
    level: int
    page: int
    appendix: bool = False


@dataclass
class Paragraph:
    text: str
    pages: list[tuple[int, int]]  # (offset into the text, page) wherever the page changes
    section: int | None
    kind: Literal["body", "front", "abstract", "footnote", "label"] = (
        "body"  # label: run-in heading
    )


@dataclass
class Caption:
    kind: Literal["figure", "table"]
    number: str
    text: str
    page: int
    section: int | None = None
    clip: Clip | None = None


@dataclass
class Display:
    number: str
    text: str
    page: int
    section: int | None = None
    after: int | None = None  # index of the paragraph that it follows
    clip: Clip | None = None
    latex: str | None = None


@dataclass
class BibItem:
    """An entry of the bibliography."""

    label: str  # "12" or "Sho94"; "" where works are cited by author and year
    text: str


@dataclass
class Draft:
    headings: list[Heading] = field(default_factory=list)
    paragraphs: list[Paragraph] = field(default_factory=list)
    captions: list[Caption] = field(default_factory=list)
    displays: list[Display] = field(default_factory=list)
    entries: list[BibItem] = field(default_factory=list)
    links: list[tuple[str, int]] = field(default_factory=list)
