"""Says which character each glyph of a page is. Runs in the worker.

The text layer is believed for the plain letters of a text font. For any other glyph the font
itself has the last word, since the text layer of maths is often missing or false.
"""

import ctypes
import math
import re
import sys
from collections import defaultdict
from collections.abc import Iterator
from itertools import compress, groupby, pairwise, repeat
from typing import Any, NamedTuple

import pypdfium2
from pypdfium2 import raw

from paperread.extract import limits
from paperread.extract.pdf import pdfium_calls as pdfium
from paperread.extract.pdf.bitmaps import Shape, decode
from paperread.extract.pdf.embedded import EmbeddedFont, embedded_font
from paperread.extract.pdf.fonts import NOTHING, Font, font_named
from paperread.extract.pdf.glyph_names import as_drawn, by_place
from paperread.extract.pdf.pdfium_calls import Corners
from paperread.model.notation import UNKNOWN

_NOT_PLAIN = re.compile("[^ -~\n\x02\ufffe]")  # pdfium marks a hyphen that ends a line
_HALVES = re.compile("[\ud800-\udbff][\udc00-\udfff]")  # of a character past U+FFFF
_NO_CHARACTER = f"\0 {UNKNOWN}"
_DRAWN_PIXELS = 200  # high
_LOST_PT = 1.0  # of an object's width that none of its characters covers
_LOST_RATIO = 0.4  # of an object's height: room for a glyph between two others
_UNITS = 1000  # to the em, in which two glyphs are told apart


class TextObject(NamedTuple):
    """Characters that are drawn at once, by their indices."""

    handle: int
    start: int
    end: int


class Lettering:
    """A page's `characters`, one for each of pdfium's text `layer`, and their `objects`."""

    def __init__(self, page: Any, textpage: Any) -> None:
        self._page, self._textpage = page, textpage
        count = min(max(raw.FPDFText_CountChars(textpage), 0), limits.CHARACTERS_PER_PAGE)
        codes = list(map(pdfium.unicode_of, repeat(textpage), range(count)))
        known = {code: chr(code) if code <= sys.maxunicode else UNKNOWN for code in set(codes)}
        # pdfium's own line breaks; a lone \r is a glyph
        layer = "".join(map(known.__getitem__, codes)).replace("\r\n", "\n\n")
        self.layer = _HALVES.sub(_as_one_character, layer)
        self._unnamed = bytes(map(bool, map(pdfium.is_unnamed, repeat(textpage), range(count))))
        self.objects = _objects(textpage, count)
        self.fonts = pdfium.PageFonts()
        self._programs: dict[int, EmbeddedFont | None] = {}
        self._inked_spaces: set[int] = set()  # the fonts that have a glyph which reads as one
        self._known: dict[tuple[Any, ...], str] = {}
        characters = list(self.layer)
        for index, character in (self._from_fonts() | self._from_bitmaps()).items():
            characters[index] = character
        self.characters = "".join(characters)

    def is_unnamed(self, drawn: TextObject, index: int) -> bool:
        """Whether the text layer only gives a glyph's place in a font without names."""
        is_a_code = self._unnamed[index] and self.characters[index] == self.layer[index]
        if not is_a_code or not (font := self._program(drawn.handle)):
            return bool(is_a_code) and not self.layer[index].isprintable()
        return not font.has_names

    def has_ink(self, drawn: TextObject) -> bool:
        return bool(self.characters[drawn.start : drawn.end].strip(" \n"))

    def lost_from(self, drawn: TextObject, scale: float) -> tuple[str, float, float] | None:
        """What the text layer lacks of an object, as it does a space after a space.

        The character comes with where it begins and ends, as shares of the object's width.
        """
        is_large = font_named(self.fonts.name(drawn.handle)).math == "large"
        if not is_large and self.fonts.handle(drawn.handle) not in self._inked_spaces:
            return None
        inks = (pdfium.ink_of(self._textpage, index) for index in range(drawn.start, drawn.end))
        spans = [(left, right) for left, _, right, _ in inks if left < right]
        left, bottom, right, top = pdfium.bounds_of(drawn.handle)
        width, height = (right - left) * scale, (top - bottom) * scale
        sides = [side for span in spans for side in span]
        lost = width - (max(sides) - min(sides)) if sides else 0
        if is_large and lost > _LOST_PT:
            # TeX has its largest opening bracket in the place of a space.
            is_bracket = len(spans) == 1 and min(sides) - left < _LOST_PT and lost < height / 2
            return ("(", 1 - lost / width / 2, 1) if is_bracket else (UNKNOWN, 1 / 2, 1)
        gaps = [after[0] - before[1] for before, after in pairwise(spans)]
        has_hole = not is_large and max(gaps, default=0) > _LOST_RATIO * height
        return (UNKNOWN, 1 / 2, 1) if has_hole or lost > _LOST_PT else None

    def alone_in(self, text_object: int) -> str:
        """The character of an object of one glyph that the text layer lacks."""
        matrix = list(pdfium.matrix_of(text_object))
        ink = _in_ems(pdfium.bounds_of(text_object), matrix, pdfium.object_size(text_object))
        font = self._program(text_object)
        characters = {glyph.character for glyph in font.with_ink(*ink)} if font else set()
        named = characters.pop() if len(characters) == 1 else None
        return as_drawn(named, self.fonts.name(text_object)) if named else UNKNOWN

    def _from_fonts(self) -> dict[int, str]:
        unusual = bytearray(self._unnamed)
        for character in _NOT_PLAIN.finditer(self.layer):
            unusual[character.start()] = True
        found: dict[int, str] = {}
        for drawn in self.objects:
            font, indices = font_named(self.fonts.name(drawn.handle)), range(drawn.start, drawn.end)
            if font.math:
                found.update(self._identified(drawn, list(indices), font))
            elif not font.anonymous and unusual.find(True, drawn.start, drawn.end) >= 0:
                doubtful = list(compress(indices, unusual[drawn.start : drawn.end]))
                found.update(self._identified(drawn, doubtful, font))
        return found

    def _identified(
        self, drawn: TextObject, indices: list[int], font: Font
    ) -> Iterator[tuple[int, str]]:
        handle, before = self.fonts.handle(drawn.handle), None
        for index, (ink, place) in zip(indices, self._inks(indices), strict=True):
            said = self.layer[index]
            if ink[0] == ink[2] or said == NOTHING:  # a space has no ink
                continue
            key = (handle, said, _rounded(ink[2] - ink[0]), _rounded(ink[3]))
            # Two glyphs with one box may share a code that stands for none.
            if key not in self._known or said in _NO_CHARACTER:
                named = self._identify(drawn, index, ink, bool(font.math))
                self._known[key] = as_drawn(named or said, font.name)
            character = self._known[key]
            if said == " " != character:
                self._inked_spaces.add(handle)
            # The text layer may give one glyph several characters.
            yield index, NOTHING if (place, ink) == before and character != said else character
            before = place, ink

    def _inks(self, indices: list[int]) -> Iterator[tuple[Corners, tuple[float, float]]]:
        """The ink in ems and the origin of glyphs of one object."""
        textpage = self._textpage
        slant, size = pdfium.slant_of(textpage, indices[0]), pdfium.font_size(textpage, indices[0])
        for index in indices:
            origin = pdfium.origin_of(textpage, index)
            yield _in_ems(pdfium.ink_of(textpage, index), [*slant, *origin], size), origin

    def _identify(self, drawn: TextObject, index: int, ink: Corners, is_maths: bool) -> str:
        """The glyph's character, or "" where the text layer's stands."""
        said, font = self.layer[index], self._program(drawn.handle)
        # A subset of a text font without names may map any character to any glyph.
        fitting = font.with_ink(*ink) if font and (font.has_names or is_maths) else []
        fitting = [g for g in fitting if said in (g.character, g.listed)] or fitting
        characters = {glyph.character for glyph in fitting}
        if font and len(characters) > 1:
            glyph = font.drawn_as(self._picture(drawn, index), fitting)
            characters = {glyph.character if glyph else None}
        is_renamed = any(g.listed == said or not g.character for g in fitting)
        if is_renamed and (sign := by_place(said, self.fonts.name(drawn.handle))):
            return sign
        if character := next(iter(characters), None):
            return character
        # A glyph that has a name of no known meaning is not a plain letter or a comma.
        is_false = bool(fitting) if said.isspace() else bool(self._unnamed[index])
        is_false = is_false or bool(font and font.has_names and fitting and said.isascii())
        return UNKNOWN if is_maths and is_false else ""

    def _program(self, text_object: int) -> EmbeddedFont | None:
        handle = self.fonts.handle(text_object)
        if handle not in self._programs:
            font, size = ctypes.cast(handle, raw.FPDF_FONT), ctypes.c_size_t()
            raw.FPDFFont_GetFontData(font, None, 0, size)
            self._programs[handle] = None
            if 0 < size.value <= limits.FONT_BYTES:
                program = (ctypes.c_uint8 * size.value)()
                raw.FPDFFont_GetFontData(font, program, size.value, size)
                self._programs[handle] = embedded_font(bytes(program))
        return self._programs[handle]

    def _picture(self, drawn: TextObject, index: int) -> Any:
        """One glyph, cut from a drawing of its object alone."""
        from PIL import Image

        inks = [pdfium.ink_of(self._textpage, other) for other in range(drawn.start, drawn.end)]
        lefts, bottoms, rights, tops = zip(*[ink for ink in inks if ink[0] < ink[2]], strict=True)
        x0, y0, x1, y1 = min(lefts), min(bottoms), max(rights), max(tops)
        scale = min(_DRAWN_PIXELS / (y1 - y0 or 1), limits.PICTURE_SIDE / (x1 - x0))
        text = ctypes.cast(drawn.handle, raw.FPDF_PAGEOBJECT)
        bitmap = raw.FPDFTextObj_GetRenderedBitmap(self._page.pdf.raw, self._page.raw, text, scale)
        if not bitmap:
            return Image.new("L", (1, 1))
        whole = pypdfium2.PdfBitmap.from_raw(bitmap).to_pil().getchannel("A")
        whole = whole.crop(whole.getbbox())
        left, _, right, _ = inks[index - drawn.start]
        left, right = ((x - x0) / (x1 - x0) * whole.width for x in (left, right))
        return whole.crop((math.floor(left), 0, math.ceil(right), whole.height))

    def _from_bitmaps(self) -> dict[int, str]:
        """The characters of TeX's bitmap fonts for which pdfium gives a wrong one."""
        fonts: dict[str, dict[str, list[int]]] = defaultdict(lambda: defaultdict(list))
        for handle, start, end in self.objects:
            if (name := self.fonts.name(handle)).startswith("#"):
                for index in compress(range(start, end), self._unnamed[start:end]):
                    fonts[name][self.layer[index]].append(index)
        found: dict[int, str] = {}
        for font in fonts.values():
            shapes = {code: _shape(*next(self._inks(indices))[0]) for code, indices in font.items()}
            for code, character in decode(shapes).items():
                found |= dict.fromkeys(font[code], character)
        return found


def _objects(textpage: Any, count: int) -> list[TextObject]:
    objects, end = [], 0
    for handle, group in groupby(map(pdfium.object_of, repeat(textpage), range(count))):
        start, end = end, end + len(list(group))
        if handle:
            objects.append(TextObject(handle, start, end))
    return objects


def _as_one_character(halves: re.Match[str]) -> str:
    return halves[0].encode("utf-16", "surrogatepass").decode("utf-16") + NOTHING


def _in_ems(ink: Corners, matrix: list[float], size: float) -> Corners:
    """A box on the page as a box in the frame of the glyph that this matrix places."""
    a, b, c, d, x, y = matrix
    scale = (a * d - b * c) * size or math.inf
    left, bottom, right, top = ink[0] - x, ink[1] - y, ink[2] - x, ink[3] - y
    x0, x1 = (d * left - c * bottom) / scale, (d * right - c * top) / scale
    y0, y1 = (a * bottom - b * left) / scale, (a * top - b * right) / scale
    return min(x0, x1), min(y0, y1), max(x0, x1), max(y0, y1)


def _rounded(ems: float) -> int:
    return round(ems * _UNITS) if math.isfinite(ems) else 0


def _shape(left: float, bottom: float, right: float, top: float) -> Shape:
    return Shape(bottom, top, right - left)
