"""Goes through what a page draws, and says how much of each thing is seen. Runs in the worker.

pdfium's bounds ignore clipping. Those of an included picture often cover the whole sheet from
which it was cut, and with it the text of the page. Boxes here are left, bottom, right and top.
"""

import ctypes
import math
from collections.abc import Iterable, Iterator
from itertools import islice, repeat
from typing import NamedTuple

from pypdfium2 import raw

from paperread.extract import limits
from paperread.extract.pdf import pdfium_calls as pdfium
from paperread.extract.pdf.pdfium_calls import Corners, Matrix, Point, bounds_of, matrix_of, pointer

IDENTITY: Matrix = (1.0, 0.0, 0.0, 1.0, 0.0, 0.0)
_EVERYWHERE: Corners = (-math.inf, -math.inf, math.inf, math.inf)
_DEEPEST_FORM = 12
_SMALL_PT = 12.0  # a path that is no wider and no higher is taken to be seen whole


class SeenObject(NamedTuple):
    """A path, an image, a shading or a text."""

    handle: int
    kind: int
    matrix: Matrix  # from the space of its form to that of the page
    box: Corners


def seen_objects(
    handles: Iterable[int], matrix: Matrix = IDENTITY, within: Corners = _EVERYWHERE, depth: int = 0
) -> Iterator[SeenObject]:
    """These objects and all inside them, each cut to what clips it and to `within`."""
    for handle in handles:
        if not (box := _shared(moved_box(bounds_of(handle), matrix), within)):
            continue
        kind = pdfium.object_type(pointer(handle))
        if kind != raw.FPDF_PAGEOBJ_PATH or max(box[2] - box[0], box[3] - box[1]) > _SMALL_PT:
            for clip in pdfium.clips_of(handle):
                box = box and _shared(box, moved_box(clip, matrix))
        if box and kind != raw.FPDF_PAGEOBJ_FORM:
            yield SeenObject(handle, kind, matrix, box)
        elif box and depth < _DEEPEST_FORM:
            count = pdfium.form_size(pointer(handle))
            places = map(ctypes.c_ulong, range(count))
            inner = map(pdfium.form_object, repeat(pointer(handle)), places)
            yield from seen_objects(inner, product(matrix_of(handle), matrix), box, depth + 1)


def inked_box(handle: int) -> Corners | None:
    """Around what is seen of an object, in the space of its form. None if that is nothing."""
    seen = list(islice(seen_objects([handle]), limits.OBJECTS_PER_PICTURE))
    if len(seen) == limits.OBJECTS_PER_PICTURE:
        return bounds_of(handle)
    inked = [own.box for own in seen if not _is_blank(own)]
    if not inked:
        return None
    lefts, bottoms, rights, tops = zip(*inked, strict=True)
    return min(lefts), min(bottoms), max(rights), max(tops)


def product(first: Matrix, then: Matrix) -> Matrix:
    a, b, c, d, across, up = first
    linear = (*then[:4], 0.0, 0.0)
    return *moved((a, b), linear), *moved((c, d), linear), *moved((across, up), then)


def moved(point: Point, matrix: Matrix) -> Point:
    (x, y), (a, b, c, d, across, up) = point, matrix
    return a * x + c * y + across, b * x + d * y + up


def moved_box(box: Corners, matrix: Matrix) -> Corners:
    if matrix is IDENTITY:
        return box
    (left, bottom, right, top), (a, b, c, d, across, up) = box, matrix
    x, y = (left + right) / 2, (bottom + top) / 2
    half_width, half_height = right - x, top - y
    wide = abs(a) * half_width + abs(c) * half_height
    high = abs(b) * half_width + abs(d) * half_height
    x, y = a * x + c * y + across, b * x + d * y + up
    return x - wide, y - high, x + wide, y + high


def _shared(one: Corners, other: Corners) -> Corners | None:
    left, bottom = max(one[0], other[0]), max(one[1], other[1])
    right, top = min(one[2], other[2]), min(one[3], other[3])
    return (left, bottom, right, top) if left <= right and bottom <= top else None


def _is_blank(seen: SeenObject) -> bool:
    """Whether it is a white ground."""
    left, bottom, right, top = seen.box
    if seen.kind != raw.FPDF_PAGEOBJ_PATH or max(right - left, top - bottom) <= _SMALL_PT:
        return False
    return set(pdfium.colours_of(seen.handle)) <= {None, pdfium.WHITE}
