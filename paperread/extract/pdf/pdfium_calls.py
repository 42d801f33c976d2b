"""The functions of pdfium that are called for each character or object. Runs in the worker."""

import ctypes
from collections.abc import Iterator
from functools import cache, partial
from typing import Any

from pypdfium2 import raw

Corners = tuple[float, float, float, float]
Matrix = tuple[float, float, float, float, float, float]
Point = tuple[float, float]
Colour = tuple[int, int, int]  # red, green and blue, up to 255
WHITE: Colour = (255, 255, 255)
_NAME_BYTES = 128
_MOST_CLIP_POINTS = 16  # a clip with more is a shape of the drawing, and no frame around it


def _unchecked(function: Any, result: Any) -> Any:
    """The same function without ctypes' checks of its arguments, which triple its cost."""
    return ctypes.PYFUNCTYPE(result)(ctypes.cast(function, ctypes.c_void_p).value or 0)


object_of = _unchecked(raw.FPDFText_GetTextObject, ctypes.c_void_p)
unicode_of = _unchecked(raw.FPDFText_GetUnicode, ctypes.c_uint)
is_unnamed = _unchecked(raw.FPDFText_HasUnicodeMapError, ctypes.c_int)
loose_box = _unchecked(raw.FPDFText_GetLooseCharBox, ctypes.c_int)
character_matrix = _unchecked(raw.FPDFText_GetMatrix, ctypes.c_int)
font_size = _unchecked(raw.FPDFText_GetFontSize, ctypes.c_double)
page_object = _unchecked(raw.FPDFPage_GetObject, ctypes.c_void_p)
form_object = _unchecked(raw.FPDFFormObj_GetObject, ctypes.c_void_p)
form_size = _unchecked(raw.FPDFFormObj_CountObjects, ctypes.c_int)
object_type = _unchecked(raw.FPDFPageObj_GetType, ctypes.c_int)
_object_matrix = _unchecked(raw.FPDFPageObj_GetMatrix, ctypes.c_int)
pointer = ctypes.c_void_p
_bounds = _unchecked(raw.FPDFPageObj_GetBounds, ctypes.c_int)
_tight_box = _unchecked(raw.FPDFText_GetCharBox, ctypes.c_int)
_origin = _unchecked(raw.FPDFText_GetCharOrigin, ctypes.c_int)
_object_size = _unchecked(raw.FPDFTextObj_GetFontSize, ctypes.c_int)
_font_of = _unchecked(raw.FPDFTextObj_GetFont, ctypes.c_void_p)
_font_name = _unchecked(raw.FPDFFont_GetBaseFontName, ctypes.c_size_t)
_clip_of = _unchecked(raw.FPDFPageObj_GetClipPath, ctypes.c_void_p)
_clip_paths = _unchecked(raw.FPDFClipPath_CountPaths, ctypes.c_int)
_clip_size = _unchecked(raw.FPDFClipPath_CountPathSegments, ctypes.c_int)
_clip_segment = _unchecked(raw.FPDFClipPath_GetPathSegment, ctypes.c_void_p)
path_size = _unchecked(raw.FPDFPath_CountSegments, ctypes.c_int)
_path_segment = _unchecked(raw.FPDFPath_GetPathSegment, ctypes.c_void_p)
_segment_point = _unchecked(raw.FPDFPathSegment_GetPoint, ctypes.c_int)
_segment_type = _unchecked(raw.FPDFPathSegment_GetType, ctypes.c_int)
_draw_mode = _unchecked(raw.FPDFPath_GetDrawMode, ctypes.c_int)
_fill_colour = _unchecked(raw.FPDFPageObj_GetFillColor, ctypes.c_int)
_stroke_colour = _unchecked(raw.FPDFPageObj_GetStrokeColor, ctypes.c_int)
dash_count = _unchecked(raw.FPDFPageObj_GetDashCount, ctypes.c_int)

_FLOATS, _DOUBLES = (ctypes.c_float * 4)(), (ctypes.c_double * 4)()
_EACH_FLOAT = list(map(partial(ctypes.byref, _FLOATS), (0, 4, 8, 12)))
_EACH_DOUBLE = list(map(partial(ctypes.byref, _DOUBLES), (0, 8, 16, 24)))
_INTEGERS = (ctypes.c_int * 4)()
_EACH_INTEGER = list(map(partial(ctypes.byref, _INTEGERS), (0, 4, 8, 12)))


def bounds_of(handle: int) -> Corners:
    """The left, bottom, right and top of an object."""
    _bounds(pointer(handle), *_EACH_FLOAT)
    return _FLOATS[0], _FLOATS[1], _FLOATS[2], _FLOATS[3]


def matrix_of(handle: int) -> Matrix:
    matrix = (ctypes.c_float * 6)()
    _object_matrix(pointer(handle), matrix)
    a, b, c, d, across, up = matrix
    return a, b, c, d, across, up


def clips_of(handle: int) -> Iterator[Corners]:
    """The box of each path that clips an object."""
    clip = pointer(_clip_of(pointer(handle)))
    for path in range(_clip_paths(clip)):
        if 0 < (count := _clip_size(clip, path)) <= _MOST_CLIP_POINTS:
            points = [_point_of(_clip_segment(clip, path, index)) for index in range(count)]
            across, up = zip(*points, strict=True)
            yield min(across), min(up), max(across), max(up)


def outlines_of(path: int) -> list[list[Point]]:
    """The points of each stroke of the pen, in the path's own space."""
    outlines: list[list[Point]] = []
    for index in range(path_size(pointer(path))):
        segment = _path_segment(pointer(path), index)
        if not outlines or _segment_type(pointer(segment)) == raw.FPDF_SEGMENT_MOVETO:
            outlines.append([])
        outlines[-1].append(_point_of(segment))
    return outlines


def _point_of(segment: int) -> Point:
    _segment_point(pointer(segment), *_EACH_FLOAT[:2])
    return _FLOATS[0], _FLOATS[1]


def colours_of(path: int) -> tuple[Colour | None, Colour | None]:
    """Of its line and of its inside. None for what is not drawn."""
    _draw_mode(pointer(path), *_EACH_INTEGER[:2])
    is_filled, is_stroked = _INTEGERS[:2]
    line = _colour(_stroke_colour, path) if is_stroked else None
    return line, _colour(_fill_colour, path) if is_filled else None


def _colour(ask: Any, path: int) -> Colour | None:
    is_known = ask(pointer(path), *_EACH_INTEGER)
    red, green, blue, opacity = _INTEGERS
    return (red, green, blue) if is_known and opacity else None


def ink_of(textpage: Any, index: int) -> Corners:
    """The left, bottom, right and top of a character's ink."""
    _tight_box(textpage, index, *_EACH_DOUBLE)
    left, right, bottom, top = _DOUBLES
    return left, bottom, right, top


def loose_box_of(textpage: Any, index: int) -> Corners:
    """The left, bottom, right and top of the room that a character takes."""
    loose_box(textpage, index, _FLOATS)
    left, top, right, bottom = _FLOATS
    return left, bottom, right, top


def slant_of(textpage: Any, index: int) -> Corners:
    """The part of a character's matrix that scales and turns it."""
    matrix = (ctypes.c_float * 6)()
    character_matrix(textpage, index, matrix)
    return matrix[0], matrix[1], matrix[2], matrix[3]


def origin_of(textpage: Any, index: int) -> tuple[float, float]:
    _origin(textpage, index, *_EACH_DOUBLE[:2])
    return _DOUBLES[0], _DOUBLES[1]


def object_size(text_object: int) -> float:
    """Of its font, before its matrix scales it."""
    _object_size(pointer(text_object), _EACH_FLOAT[0])
    return float(_FLOATS[0])


class PageFonts:
    """Of one page, since a font's handle may be given to another once its pages are closed."""

    def __init__(self) -> None:
        self.handle = cache(_font_handle)
        self._name = cache(_name_of)

    def name(self, text_object: int) -> str:
        return self._name(self.handle(text_object))


def _font_handle(text_object: int) -> int:
    return int(_font_of(pointer(text_object)) or 0)


def _name_of(font: int) -> str:
    buffer = ctypes.create_string_buffer(_NAME_BYTES)
    _font_name(pointer(font), buffer, ctypes.c_size_t(len(buffer)))
    name = buffer.value.decode("latin-1").rpartition("+")[2].removesuffix("-Identity-H")
    return name or f"#{font}"  # Type 3 fonts have no names, but must still be told apart.
