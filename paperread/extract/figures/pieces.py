"""The labels and the shapes of a figure, in points from the top left corner of its page."""

import re
from typing import NamedTuple

from paperread.extract.pdf.objects import SeenObject
from paperread.extract.pdf.page import Box, centre, middle
from paperread.extract.pdf.pdfium_calls import WHITE, Colour

UPRIGHT, UPWARDS, DOWNWARDS = 0, 90, 270  # degrees, in which a label runs
SUBCAPTION = re.compile(r"\(?[a-h]\)")


class FigureLabel(NamedTuple):
    """Words that follow each other on one line."""

    text: str
    box: Box  # with its place in the order of drawing
    size: float
    angle: int
    is_whole: bool = True  # or else some of its characters could not be read


class DrawnShape(NamedTuple):
    box: Box  # with its place in the order of drawing
    line: Colour | None
    fill: Colour | None
    drawn: SeenObject

    @property
    def has_ink(self) -> bool:
        return bool({self.line, self.fill} - {None, WHITE})


def width(box: Box) -> float:
    return box.x1 - box.x0


def height(box: Box) -> float:
    return box.bottom - box.top


def area(box: Box) -> float:
    return width(box) * height(box)


def holds(outer: Box, inner: Box) -> bool:
    """Whether the middle of one lies within the other."""
    return outer.x0 < centre(inner) < outer.x1 and outer.top < middle(inner) < outer.bottom


def mirrored(box: Box) -> Box:
    """Left for right."""
    return Box(-box.x1, box.top, -box.x0, box.bottom, box.order)


def laid_down(box: Box) -> Box:
    """Turned so that what stood up the left side of a plot lies along its bottom."""
    return Box(-box.bottom, -box.x1, -box.top, -box.x0, box.order)
