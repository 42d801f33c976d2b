"""Finds a plot's legend: labels in a column or a row, each beside a sample of its curve."""

import colorsys
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from paperread.extract.figures.pieces import (
    SUBCAPTION,
    UPRIGHT,
    DrawnShape,
    FigureLabel,
    height,
    mirrored,
    width,
)
from paperread.extract.pdf import pdfium_calls as pdfium
from paperread.extract.pdf.page import Box, centre, middle, union
from paperread.extract.pdf.pdfium_calls import Colour
from paperread.model.drawing import Curve

_NEAR_IN_ORDER = 80  # objects between a label and its sample
_SAMPLE_SHAPES = 8  # at the most
_SAMPLE_WIDTH_EM, _SAMPLE_HEIGHT_EM = 9.0, 1.9  # at the most
_LEVEL_EM = 0.4
_TO_SAMPLE_EM = 2.0
_TO_CENTRED_SAMPLE_EM = 7.0  # where the labels are centred under each other
_IN_LINE_EM = 0.3
_NEXT_ROW_EM = 2.4
_NEXT_IN_ROW_EM = 8.0
_LEAST_SATURATION, _BLACKEST, _WHITEST = 0.18, 0.25, 0.85
_NAMED_SATURATION = 0.3  # a paler colour has no name that all would give it
_FLAT_RATIO = 0.25  # height to width: a line, and not the edge of a white patch
_BROWN_VALUE = 0.68  # an orange that is darker
_PINK_SATURATION = 0.5  # a red that is paler
# In degrees. A hue between two of them has no name that all would give it.
_HUES = {
    "red": (-14, 10),
    "orange": (18, 41),
    "yellow": (47, 62),
    "green": (75, 160),
    "cyan": (174, 190),
    "blue": (197, 248),
    "purple": (260, 292),
    "magenta": (296, 330),
}


class LegendEntry(NamedTuple):
    label: FigureLabel
    sample: list[DrawnShape]
    box: Box  # of the sample, as if it stood to the left of the label
    gap: float  # between the two, in ems


def find_legend(labels: Sequence[FigureLabel], shapes: Sequence[DrawnShape]) -> list[LegendEntry]:
    """The samples stand to the left of their labels, or all to the right."""
    upright = [own for own in labels if own.angle == UPRIGHT and not SUBCAPTION.match(own.text)]
    left, right = (
        list(_entries(upright, shapes, turned)) for turned in (lambda box: box, mirrored)
    )
    sampled = {entry.label for entry in left if entry.gap < _TO_SAMPLE_EM}
    on_left, on_right = (
        [entry for group in _grouped(own) for entry in group] for own in (left, right)
    )
    is_right = len(on_right) > len(on_left) and any(own.label not in sampled for own in on_right)
    grouped, every = (on_right, right) if is_right else (on_left, left)
    alone = (own for own in every if own not in grouped)
    return grouped + [own for own in alone if any(_are_alike(own, other) for other in grouped)]


def _are_alike(one: LegendEntry, other: LegendEntry) -> bool:
    """As the entries of two panels' legends are."""
    slack = _IN_LINE_EM * one.label.size
    differences = (width(one.box) - width(other.box)) / 2, one.label.size - other.label.size
    return abs(one.gap - other.gap) < _IN_LINE_EM and max(map(abs, differences)) < slack


def is_complete(entries: Sequence[LegendEntry], labels: Sequence[FigureLabel]) -> bool:
    """Not if a label in line with them has no sample, or is the second line of a name."""
    named = {entry.label for entry in entries}
    others = [own for own in labels if own not in named and own.angle == UPRIGHT]
    return all(_is_whole(own) and not _has_stray(own, named, others) for own in named)


def _is_whole(label: FigureLabel) -> bool:
    opened, closed = (sum(map(label.text.count, marks)) for marks in ("([", ")]"))
    return label.is_whole and not label.text.startswith("=") and opened == closed


def _has_stray(label: FigureLabel, named: set[FigureLabel], others: list[FigureLabel]) -> bool:
    box, slack = label.box, _IN_LINE_EM * label.size
    row = [own.box.x0 for own in named if abs(middle(own.box) - middle(box)) < slack]
    reach = _NEXT_IN_ROW_EM * label.size if len(row) > 1 else 0

    def is_in_line(own: Box) -> bool:
        down = abs(middle(own) - middle(box))
        if down < slack:
            return min(row) < own.x0 < max(row) or 0 < own.x0 - box.x1 < reach
        is_flush = min(abs(own.x0 - box.x0), abs(centre(own) - centre(box))) < slack / 3
        return is_flush and down < _NEXT_ROW_EM * label.size

    return any(abs(own.size - label.size) < slack / 3 and is_in_line(own.box) for own in others)


def curves_of(entries: Sequence[LegendEntry]) -> tuple[Curve, ...]:
    """Each name once, with its look if that is the same in every panel."""
    looks: dict[str, set[str | None]] = {}
    for entry in (entry for entry in entries if any(map(str.isalnum, entry.label.text))):
        looks.setdefault(entry.label.text, set()).add(_look(entry.sample))
    return tuple(Curve(name, own.pop() if len(own) == 1 else None) for name, own in looks.items())


def _entries(
    labels: list[FigureLabel], shapes: Sequence[DrawnShape], turned: Callable[[Box], Box]
) -> Iterator[LegendEntry]:
    by_order = {shape.box.order: shape for shape in shapes if shape.has_ink}
    boxes = [turned(label.box) for label in labels]
    for label, box in zip(labels, boxes, strict=True):
        em = label.size
        level = (own for own in boxes if abs(middle(own) - middle(box)) < _LEVEL_EM * em)
        wall = max((own.x1 for own in level if own.x0 < box.x0), default=-float("inf"))
        orders = range(box.order - _NEAR_IN_ORDER, box.order + _NEAR_IN_ORDER)
        near = ((turned(s.box), s) for s in map(by_order.get, orders) if s)
        beside = [
            (own, shape)
            for own, shape in near
            if abs(middle(own) - middle(box)) < _LEVEL_EM * em
            and wall - _IN_LINE_EM * em < own.x0
            and own.x1 < box.x0 + _IN_LINE_EM * em
            and width(own) < _SAMPLE_WIDTH_EM * em
            and height(own) < _SAMPLE_HEIGHT_EM * em
        ]
        if not beside:
            continue
        soonest = min(abs(own.order - box.order) for own, _ in beside) + _SAMPLE_SHAPES
        early = (own for own, _ in beside if abs(own.order - box.order) < soonest)
        nearest = max(early, key=lambda own: own.x1)
        # The curves themselves may pass behind the legend, but are drawn before it.
        sample = [
            (own, shape)
            for own, shape in beside
            if own.x1 > nearest.x0 - em / 2 and abs(own.order - nearest.order) < _SAMPLE_SHAPES
        ]
        whole, gap = union(own for own, _ in sample), (box.x0 - nearest.x1) / em
        if gap < _TO_CENTRED_SAMPLE_EM and width(whole) > em / 4:
            yield LegendEntry(label, [shape for _, shape in sample], whole, gap)


def _grouped(entries: list[LegendEntry]) -> list[list[LegendEntry]]:
    """Entries that follow each other. A legend has samples that differ, unlike an axis's marks."""
    groups: list[list[LegendEntry]] = []
    for entry in entries:
        joined = [group for group in groups if any(_follow(entry, other) for other in group)]
        groups = [group for group in groups if group not in joined]
        groups.append([*(other for group in joined for other in group), entry])
    return [
        sorted(group, key=lambda entry: entry.label.box.order)
        for group in groups
        if min(entry.gap for entry in group) < _TO_SAMPLE_EM
        and 2 * len({_style(entry.sample) for entry in group})
        > max(len({e.label.text for e in group}), 2)
    ]


def _follow(one: LegendEntry, other: LegendEntry) -> bool:
    em = one.label.size
    if abs(other.label.size - em) > _IN_LINE_EM * em:
        return False
    down = abs(middle(one.label.box) - middle(other.label.box)) / em
    if down < _IN_LINE_EM:
        first, second = sorted((one.label.box, other.label.box))
        are_near = second.x0 - first.x1 < (_NEXT_IN_ROW_EM + _SAMPLE_WIDTH_EM) * em
        return are_near and abs(one.gap - other.gap) < _IN_LINE_EM
    offset = min(abs(centre(one.box) - centre(other.box)), abs(one.box.x1 - other.box.x1))
    return down < _NEXT_ROW_EM and offset < _IN_LINE_EM * em


def _style(sample: list[DrawnShape]) -> frozenset[tuple[object, ...]]:
    handles = (pdfium.pointer(shape.drawn.handle) for shape in sample)
    return frozenset(
        (shape.line, shape.fill, pdfium.path_size(handle), pdfium.dash_count(handle))
        for shape, handle in zip(sample, handles, strict=True)
    )


def _look(sample: list[DrawnShape]) -> str | None:
    """Its one colour, beside any black edges and grey ground."""
    colours = {colour for shape in sample for colour in (shape.line, shape.fill) if colour}
    bright = {_name(colour) for colour in colours if _is_bright(colour)}
    is_flat = any(height(shape.box) < _FLAT_RATIO * width(shape.box) for shape in sample)
    is_a_line = is_flat and all(shape.line and not shape.fill for shape in sample)
    names = bright or ({_name(colour) for colour in colours} if is_a_line else set())
    name = names.pop() if len(names) == 1 else None
    is_broken = any(s.line and pdfium.dash_count(pdfium.pointer(s.drawn.handle)) for s in sample)
    return f"{name}, broken line" if name and is_broken else name


def _is_bright(colour: Colour) -> bool:
    _, saturation, value = colorsys.rgb_to_hsv(*(part / 255 for part in colour))
    return saturation > _LEAST_SATURATION and value > _BLACKEST


def _name(colour: Colour) -> str | None:
    hue, saturation, value = colorsys.rgb_to_hsv(*(part / 255 for part in colour))
    if not _is_bright(colour):
        return "black" if value <= _BLACKEST else "grey" if value < _WHITEST else None
    if saturation < _NAMED_SATURATION:
        return None
    hues = (360 * hue, 360 * (hue - 1))
    name = next((n for n, (a, b) in _HUES.items() if any(a <= own <= b for own in hues)), None)
    is_dull = name != "red" or saturation <= _PINK_SATURATION
    if value < _BROWN_VALUE and is_dull and name not in ("green", "blue", "purple"):
        return {"orange": "brown", "red": "brown", "magenta": "purple"}.get(name or "")
    if name in ("red", "magenta") and saturation <= _PINK_SATURATION:
        return "pink" if name == "red" and value > _WHITEST else None
    return name
