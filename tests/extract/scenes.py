"""Pages laid out point by point, to try a threshold from just inside and from just outside.

The text is set in 10 points on 12, from x = 72 to 472, and every character is half an em wide.
"""

from array import array
from typing import NamedTuple

import pytest

from paperread.extract.assemble import Assembly
from paperread.extract.pdf.document import read_pages
from paperread.extract.pdf.lines import build_pages

ROMAN, BOLD, ITALIC, TYPED = "CMR10", "CMBX10", "CMTI10", "CMTT10"
MATHS, LARGE = "CMMI10", "CMEX10"
LINE = "water leaves the bucket at a pace that depends on how full it is at the time and"
WORDS = "some plain words about water"


def edges(text, x0, x1):
    """Where each character begins, and then where each ends, if all are equally wide."""
    places = [x0 + (x1 - x0) * n / max(len(text), 1) for n in range(len(text) + 1)]
    return array("f", places[:-1] + places[1:]).tobytes()


class Text(NamedTuple):
    text: str
    x: float
    y: float
    size: float = 10
    font: str = ROMAN
    x1: float | None = None
    height: float = 0.7  # of its ink, in ems
    spaced: bool = False  # pdfium saw a space before it
    is_measured: bool = True  # or else its characters have no places of their own

    def mark(self, order):
        x1 = self.x1 or self.x + self.size * len(self.text) / 2
        place = self.x, x1, self.y, self.y - self.height * self.size, self.y
        sides = edges(self.text, self.x, x1) if self.is_measured else b""
        return self.text, *place, self.size, self.spaced, self.font, order, sides, b""


class Drawing(NamedTuple):
    x0: float
    top: float
    x1: float
    bottom: float


def rule(x0, y, x1):
    return Drawing(x0, y, x1, y + 0.4)


def centred(text, y, size=10, font=ROMAN, off=0):
    return Text(text, 272 + off - size * len(text) / 4, y, size, font)


def prose(y, count=5, x=72, x1=472, leading=12, size=10):
    return [Text(LINE, x, y + leading * index, size, x1=x1) for index in range(count)]


def amid(*things):
    """Between a paragraph that ends at y = 196 and one that begins at y = 600."""
    return [*prose(100, 9), *things, *prose(600, 5)]


def marks(*pages):
    found = {}
    for number, things in enumerate(pages, start=1):
        runs = [t.mark(order) for order, t in enumerate(things) if isinstance(t, Text)]
        boxes = [(*t, order) for order, t in enumerate(things) if isinstance(t, Drawing)]
        found[number] = (612.0, 792.0, 0, runs, boxes, [], [], None, [])
    return found


def lines(*things):
    return build_pages(marks(things))[0].lines


class Scene:
    def __init__(self, *pages, bookmarks=()):
        self.pages = build_pages(marks(*pages))
        self.draft = read_pages(self.pages, list(bookmarks))
        self.titles = [heading.title for heading in self.draft.headings]
        self.texts = [paragraph.text for paragraph in self.draft.paragraphs]

    def line(self, text):
        return next(line for page in self.pages for line in page.lines if text in line.text)

    def kind(self, text):
        return self.line(text).kind


def near_misses(cases):
    """Each case is (what holds, a value for which it does, a value close by for which it fails)."""
    return pytest.mark.parametrize(("holds", "inside", "outside"), cases.values(), ids=list(cases))


def assemble(draft):
    """Its outline, without anything that is drawn."""
    return Assembly(draft, None).outline({})
