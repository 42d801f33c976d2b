"""Reads one figure: first as a plot, and where it has no axes, as a diagram."""

from itertools import islice, pairwise, repeat
from typing import Any

from pypdfium2 import raw

from paperread.extract import limits
from paperread.extract.figures.axes import FoundAxis, find_axes, value_of
from paperread.extract.figures.diagrams import find_boxes, find_flow
from paperread.extract.figures.labels import PageLabels
from paperread.extract.figures.legend import curves_of, find_legend, is_complete
from paperread.extract.figures.pieces import DrawnShape, FigureLabel, area, height, holds, width
from paperread.extract.pdf import pdfium_calls as pdfium
from paperread.extract.pdf.marks import placer
from paperread.extract.pdf.objects import seen_objects
from paperread.extract.pdf.page import Box, overlap, union
from paperread.extract.pdf.pdfium_calls import Corners
from paperread.model.drawing import Drawing, PlotAxis

_CORNER_EM = 4.0  # from the ends of two axes to where they meet


class PageFigures:
    """Close it when the page's figures are read."""

    def __init__(self, page: Any, turn: int) -> None:
        frame = raw.FS_RECTF()
        raw.FPDF_GetPageBoundingBox(page.raw, frame)
        self._place, self._textpage = placer(frame, turn), raw.FPDFText_LoadPage(page.raw)
        self._labels = PageLabels(page, self._textpage, self._place, turn)
        count = min(raw.FPDFPage_CountObjects(page.raw), limits.OBJECTS_PER_PAGE)
        handles = map(pdfium.page_object, repeat(page.raw), range(count))
        self._boxes = {handle: Box(*self._place(*pdfium.bounds_of(handle))) for handle in handles}

    def close(self) -> None:
        raw.FPDFText_ClosePage(self._textpage)

    def drawing(self, corners: Corners) -> Drawing:
        frame = Box(*corners)
        near = (handle for handle, box in self._boxes.items() if _touches(box, frame))
        seen = list(islice(seen_objects(near), limits.OBJECTS_PER_PICTURE))
        placed = ((Box(*self._place(*own.box), order), own) for order, own in enumerate(seen))
        inside = [(box, own) for box, own in placed if holds(frame, box)]
        texts = {own.handle: box for box, own in inside if own.kind == raw.FPDF_PAGEOBJ_TEXT}
        if len(seen) == limits.OBJECTS_PER_PICTURE or len(texts) > limits.TEXTS_PER_FIGURE:
            return Drawing()
        shapes = [
            DrawnShape(box, *pdfium.colours_of(own.handle), own)
            for box, own in inside
            if own.kind == raw.FPDF_PAGEOBJ_PATH
        ]
        bitmaps = [box for box, own in inside if own.kind == raw.FPDF_PAGEOBJ_IMAGE]
        shaded = [box for box, own in inside if own.kind == raw.FPDF_PAGEOBJ_SHADING]
        labels = self._labels.labels(texts, shapes)
        words = tuple(dict.fromkeys(own.text for own in labels if _is_worded(own)))
        covered = sum(map(area, bitmaps))
        room = area(frame) if shapes else covered
        share = round(min(covered / room, 1), 2) if covered else 0.0
        axes = find_axes(labels, (), bitmaps + shaded)
        if _is_plot(axes, labels):
            ticks = {tick for own in axes for tick in own.ticks}
            others = [own for own in labels if own not in ticks]
            legend = find_legend(others, shapes)
            curves = curves_of(legend) if is_complete(legend, others) else ()
            axes = find_axes(labels, [entry.label for entry in legend], bitmaps + shaded)
            return Drawing(words, _each_once(axes), curves, bitmap_share=share)
        flow = find_flow(shapes, self._place) if words else None
        boxes = tuple(find_boxes(labels, shapes, flow))
        flow = flow if len(boxes) > 1 else None  # Without boxes, arrows may be vectors or pointers.
        return Drawing(words, boxes=boxes, flow=flow, bitmap_share=share)


def _touches(one: Box, other: Box) -> bool:
    return overlap(one, other) >= 0 and one.top <= other.bottom and other.top <= one.bottom


def _is_worded(label: FigureLabel) -> bool:
    return label.is_whole and value_of(label.text) is None and any(map(str.isalpha, label.text))


def _is_plot(axes: list[FoundAxis], labels: list[FigureLabel]) -> bool:
    """A diagram may count its parts too, but gives them no title that is turned, and no corner."""
    across = [own for own in axes if own.axis.direction == "x"]
    upwards = [own for own in axes if own.axis.direction == "y"]
    if any(own.title for own in upwards) or any(own.title and not _counts(own) for own in across):
        return True
    numbers = sum(value_of(label.text) is not None for label in labels)
    are_most = 2 * sum(len(own.ticks) for own in axes) > numbers
    return are_most and any(_meet(x, y) for x in across for y in upwards)


def _counts(found: FoundAxis) -> bool:
    values = [value_of(tick.text) or 0 for tick in found.ticks]
    return all(later - earlier == 1 for earlier, later in pairwise(values))


def _meet(across: FoundAxis, upwards: FoundAxis) -> bool:
    x, y = (union(tick.box for tick in own.ticks) for own in (across, upwards))
    reach = _CORNER_EM * across.ticks[0].size
    is_below = y.bottom - reach / 2 < x.top < y.bottom + reach + height(y) / 2
    return is_below and y.x0 - reach / 2 < x.x0 < y.x1 + reach + width(x) / 2


def _each_once(found: list[FoundAxis]) -> tuple[PlotAxis, ...]:
    """An axis without a title is most often the same as one with it, in another panel."""
    axes = list(dict.fromkeys(own.axis for own in found))
    titled = {axis.direction for axis in axes if axis.title}
    scaled = {axis.title for axis in axes if axis.scale}
    return tuple(
        axis
        for axis in axes
        if axis.title or axis.direction not in titled
        if axis.scale or axis.title not in scaled
    )
