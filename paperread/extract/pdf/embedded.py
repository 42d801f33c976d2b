"""Looks a glyph up in the font that the PDF embeds, by the box of its ink. Runs in the worker.

pdfium tells neither a glyph's name nor its number, and a PDF that was saved again numbers its
glyphs anew. But it measures the ink with FreeType, so the same measure finds the glyph again.
"""

import io
import unicodedata
from contextlib import suppress
from functools import lru_cache
from typing import Any, NamedTuple

import freetype

from paperread.extract import limits
from paperread.extract.pdf.glyph_names import character_named, character_numbered

_UNITS = 1000  # to the em
_ROUNDING_UNITS = 2.0
_ADDED_HEIGHT_RATIO = 1 / 64  # by which pdfium raises the top of a TrueType glyph
_DRAWN_PIXELS = 100  # to the em
_GRID = (16, 16)  # on which two drawings of a glyph are compared
_CLEARLY_NEARER_RATIO = 0.6


class FontGlyph(NamedTuple):
    """One glyph of a font. Its ink is in thousandths of an em, up from the baseline."""

    number: int
    character: str | None
    listed: str | None  # what the font's own map says, which may be a private code
    left: float
    bottom: float
    right: float
    top: float


class EmbeddedFont:
    def __init__(self, program: bytes) -> None:
        self._face = face = freetype.Face(io.BytesIO(program))
        self._name = (face.postscript_name or b"").decode("latin-1")
        self.has_names = bool(face.has_glyph_names)
        mapped: dict[int, str] = {}
        with suppress(freetype.FT_Exception):  # it has no map from Unicode
            face.select_charmap(freetype.FT_ENCODING_UNICODE)
            mapped = {n: chr(code) for code, n in reversed(list(face.get_chars())) if n}
        self._outlines = []
        for number in range(min(face.num_glyphs, limits.GLYPHS_PER_FONT)):
            with suppress(freetype.FT_Exception):  # a subset lacks most of them
                face.load_glyph(number, freetype.FT_LOAD_NO_SCALE)
                if (ink := face.glyph.metrics).width:
                    x, y = ink.horiBearingX, ink.horiBearingY
                    sides = (x, y - ink.height, x + ink.width, y)
                    character = self._character(number, mapped.get(number))
                    scaled = (side * _UNITS / face.units_per_EM for side in sides)
                    self._outlines.append(FontGlyph(number, character, mapped.get(number), *scaled))

    def _character(self, number: int, mapped: str | None) -> str | None:
        name = self._face.get_glyph_name(number).decode("latin-1") if self.has_names else ""
        character = character_named(name) or mapped or character_numbered(number, self._name)
        return character if character and unicodedata.category(character)[0] != "C" else None

    def with_ink(self, left: float, bottom: float, right: float, top: float) -> list[FontGlyph]:
        """The glyphs whose ink has this box, in ems. Those that mirror each other share one."""
        left, bottom, right, top = (side * _UNITS for side in (left, bottom, right, top))
        added = abs(top) * _ADDED_HEIGHT_RATIO
        return [
            glyph
            for glyph in self._outlines
            if abs(glyph.left - left) < _ROUNDING_UNITS
            and abs(glyph.right - right) < _ROUNDING_UNITS
            and abs(glyph.bottom - bottom) < _ROUNDING_UNITS
            and abs(glyph.top - top) < _ROUNDING_UNITS + added
        ]

    def drawn_as(self, picture: Any, among: list[FontGlyph]) -> FontGlyph | None:
        """Which of several glyphs pdfium has drawn, if it is clearly one. Ink is white."""
        seen = _coarse(picture)
        ranked = sorted((_difference(seen, _coarse(self._drawn(g))), g.number, g) for g in among)
        (least, _, nearest), *others = ranked
        rivals = (far for far, _, glyph in others if glyph.character != nearest.character)
        return nearest if all(least < _CLEARLY_NEARER_RATIO * far for far in rivals) else None

    def _drawn(self, glyph: FontGlyph) -> Any:
        from PIL import Image

        self._face.set_pixel_sizes(_DRAWN_PIXELS, _DRAWN_PIXELS)
        self._face.load_glyph(glyph.number, freetype.FT_LOAD_RENDER | freetype.FT_LOAD_NO_HINTING)
        bitmap = self._face.glyph.bitmap
        return Image.frombytes("L", (bitmap.pitch, bitmap.rows), bytes(bitmap.buffer))


@lru_cache(maxsize=limits.FONTS_KEPT)
def embedded_font(program: bytes) -> EmbeddedFont | None:
    """None for a font that FreeType cannot read."""
    try:
        return EmbeddedFont(program)
    except (freetype.FT_Exception, ZeroDivisionError):
        return None


def _coarse(picture: Any) -> bytes:
    from PIL import Image

    return bytes(picture.crop(picture.getbbox()).resize(_GRID, Image.Resampling.BOX).tobytes())


def _difference(one: bytes, other: bytes) -> int:
    return sum((a - b) ** 2 for a, b in zip(one, other, strict=True))
