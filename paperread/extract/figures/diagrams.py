"""Finds a diagram's boxes, and which way its arrows point."""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence

from paperread.extract.figures.pieces import UPWARDS, DrawnShape, FigureLabel, area, holds
from paperread.extract.pdf import pdfium_calls as pdfium
from paperread.extract.pdf.objects import moved, product
from paperread.extract.pdf.page import Box, centre, middle
from paperread.extract.pdf.pdfium_calls import Corners, Point
from paperread.model.drawing import Flow

_MOST_SHAPES = 1_000  # are tried as boxes, and as arrows
_MOST_LINES = 4  # of one box's label
_ROOMIEST_RATIO = 25.0  # the area of a box, to that of its label
_CORNERS, _BOX_POINTS = 4, 80  # the fewest and the most in the outline of a box
_ARROW_POINTS = range(3, 40)  # in a path that may be or hold an arrow's head
_HEAD_PT = (1.2, 25.0)  # from one of its wings to the other
_EVEN_RATIO = 0.1  # of that: two points that differ by less are level
_BLUNTEST_RATIO = 0.3  # of that, from its wings to its tip
_FEWEST_ARROWS = 2
_MOST_RATIO = 0.55  # of the arrows point one way
# Each gives how far a point is along that way, and how far across it.
_WAYS: dict[Flow, Callable[[float, float], Point]] = {
    "right": lambda x, y: (x, y),
    "left": lambda x, y: (-x, y),
    "down": lambda x, y: (y, x),
    "up": lambda x, y: (-y, x),
}


def find_boxes(
    labels: Sequence[FigureLabel], shapes: Sequence[DrawnShape], flow: Flow | None
) -> list[str]:
    """The words in each closed shape that holds little else."""
    drawn = [shape for shape in shapes[:_MOST_SHAPES] if shape.has_ink]
    drawn.sort(key=lambda shape: area(shape.box))
    inside: dict[Box, list[FigureLabel]] = defaultdict(list)
    for label in labels:
        inner = label.box.padded(-label.size / 3)
        if box := next((s.box for s in drawn if _encloses(s.box, inner) and _is_closed(s)), None):
            inside[box].append(label)
    boxes = [
        box
        for box, own in inside.items()
        if len(own) <= _MOST_LINES
        and all(label.is_whole for label in own)
        and area(box) < _ROOMIEST_RATIO * sum(area(label.box) for label in own)
        and not any(holds(box, other) for other in inside if area(other) < area(box))
    ]
    boxes.sort(key=lambda box: _WAYS[flow or "down"](centre(box), middle(box)))
    texts = (_worded(inside[box]) for box in boxes)
    return list(dict.fromkeys(text for text in texts if any(map(str.isalpha, text))))


def find_flow(shapes: Sequence[DrawnShape], place: Callable[..., Corners]) -> Flow | None:
    """By the heads that point straight along the page or across it."""
    heads: set[tuple[Flow, int, int]] = set()  # A head may be filled, and then drawn again.
    for shape in shapes[:_MOST_SHAPES]:
        handle = shape.drawn.handle
        if pdfium.path_size(pdfium.pointer(handle)) not in _ARROW_POINTS:
            continue
        matrix = product(pdfium.matrix_of(handle), shape.drawn.matrix)
        for outline in pdfium.outlines_of(handle):
            points = [place(*2 * moved(point, matrix))[:2] for point in outline]
            extent = max(max(side) - min(side) for side in zip(*points, strict=True))
            if len(points) not in _ARROW_POINTS or extent < _HEAD_PT[0]:
                continue
            ways = [way for way in _WAYS if _is_head([_WAYS[way](*point) for point in points])]
            if len(ways) == 1:  # a diamond points every way
                heads.add((ways[0], round(points[0][0]), round(points[0][1])))
    votes = Counter(way for way, _, _ in heads)
    way, count = next(iter(votes.most_common(1)), (None, 0))
    return way if count >= max(_FEWEST_ARROWS, _MOST_RATIO * len(heads)) else None


def _is_head(points: list[Point]) -> bool:
    """Whether an outline comes to one tip, halfway between two wings that stand level behind it."""
    tip, (low, *_, high) = max(points), sorted(points, key=lambda point: point[1])
    span = high[1] - low[1]
    if not _HEAD_PT[0] < span < _HEAD_PT[1]:
        return False
    slack, centre_line = _EVEN_RATIO * span, (low[1] + high[1]) / 2
    foremost = (across for along, across in points if along > tip[0] - slack)
    wings = [along for along, across in points if abs(across - centre_line) > span / 2 - slack / 2]
    is_pointed = all(abs(across - centre_line) < slack for across in foremost)
    is_swept = tip[0] - max(wings) > _BLUNTEST_RATIO * span
    return is_pointed and is_swept and max(wings) - min(wings) < 2 * slack


def _is_closed(shape: DrawnShape) -> bool:
    if not _CORNERS <= pdfium.path_size(pdfium.pointer(shape.drawn.handle)) <= _BOX_POINTS:
        return False
    first = pdfium.outlines_of(shape.drawn.handle)[0]
    return len(first) >= _CORNERS and (bool(shape.fill) or first[0] == first[-1])


def _worded(lines: list[FigureLabel]) -> str:
    if lines[0].angle == UPWARDS:
        lines = sorted(lines, key=lambda line: line.box.x0)
    return " ".join(line.text for line in lines).replace("- ", "-")


def _encloses(outer: Box, inner: Box) -> bool:
    is_as_wide = outer.x0 <= inner.x0 and inner.x1 <= outer.x1
    return is_as_wide and outer.top <= inner.top and inner.bottom <= outer.bottom
