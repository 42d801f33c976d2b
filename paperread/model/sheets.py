"""A PDF's pages as they are put on a screen."""

from typing import NamedTuple


class Sheet(NamedTuple):
    """A page's size in points, turned as the PDF asks."""

    width: float
    height: float


class Tile(NamedTuple):
    """A part of a page, in pixels from its top left corner."""

    page: int
    turn: int | None  # as in a PageFrame; None for the page's own rotation
    scale: float  # pixels to a point
    x: int
    y: int
    width: int
    height: int
