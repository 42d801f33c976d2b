"""The functions of pdfium that are called for each character or object. Runs in the worker."""

import ctypes
from functools import cache, partial
from typing import Any

from pypdfium2 import raw

Corners = tuple[float, float, float, float]
_NAME_BYTES = 128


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
object_matrix = _unchecked(raw.FPDFPageObj_GetMatrix, ctypes.c_int)
pointer = ctypes.c_void_p
_bounds = _unchecked(raw.FPDFPageObj_GetBounds, ctypes.c_int)
_tight_box = _unchecked(raw.FPDFText_GetCharBox, ctypes.c_int)
_origin = _unchecked(raw.FPDFText_GetCharOrigin, ctypes.c_int)
_object_size = _unchecked(raw.FPDFTextObj_GetFontSize, ctypes.c_int)
_font_of = _unchecked(raw.FPDFTextObj_GetFont, ctypes.c_void_p)
_font_name = _unchecked(raw.FPDFFont_GetBaseFontName, ctypes.c_size_t)

_FLOATS, _DOUBLES = (ctypes.c_float * 4)(), (ctypes.c_double * 4)()
_EACH_FLOAT = list(map(partial(ctypes.byref, _FLOATS), (0, 4, 8, 12)))
_EACH_DOUBLE = list(map(partial(ctypes.byref, _DOUBLES), (0, 8, 16, 24)))


def bounds_of(handle: int) -> Corners:
    """The left, bottom, right and top of an object."""
    _bounds(pointer(handle), *_EACH_FLOAT)
    return _FLOATS[0], _FLOATS[1], _FLOATS[2], _FLOATS[3]


def ink_of(textpage: Any, index: int) -> Corners:
    """The left, bottom, right and top of a character's ink."""
    _tight_box(textpage, index, *_EACH_DOUBLE)
    left, right, bottom, top = _DOUBLES
    return left, bottom, right, top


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
