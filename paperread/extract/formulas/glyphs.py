"""Turns runs of text into glyphs, each with its character, its face and its box."""

import unicodedata
from collections.abc import Iterator, Sequence
from functools import cache

from paperread.extract.formulas.parts import FENCES, LARGE_OPERATORS, Part
from paperread.extract.pdf.fonts import LIGATURES, NOTHING, PIECES, Font
from paperread.extract.pdf.page import INK_SIDES, TextRun
from paperread.model.notation import UNKNOWN

_ASCENT_EM = 0.7  # for a glyph of a text font, whose ink is not measured
_DESCENT_EM = 0.15
_BEARING_EM = 0.1
_TALL_EM = 1.1  # more than any bracket of ordinary size
_SMALLEST_RATIO = 0.66  # of the formula's size; a script has at least 0.7
_LARGE = LARGE_OPERATORS | {"√"}
_HANGING = FENCES | _LARGE | PIECES | {"/", "\\"}
_ALIKE = str.maketrans("★\x02\ufffe∣∥⋅∙◦∶〈〉µ\u2126∆ʹ‐⧵⁄∕", "⋆--|‖·•∘:⟨⟩μΩΔ′-∖//")
# The words of a character's name in Unicode, and the face that they mean.
_NAMED_FACES = {
    "DOUBLE-STRUCK": "blackboard",
    "BOLD SCRIPT": "bold-script",
    "SCRIPT": "script",
    "FRAKTUR": "fraktur",
    "BLACK-LETTER": "fraktur",
    "BOLD ITALIC": "bold-italic",
    "BOLD": "bold",
    "SANS-SERIF": "sans",
    "MONOSPACE": "mono",
    "ITALIC": "italic",
    "PLANCK": "italic",
}
_OWN_SIGNS = "ℓℏℜℑ℘"  # which Unicode lists as letters in another face
_LETTER_FACES = {
    "italic": "italic",
    "bold-italic": "bold-italic",
    "symbols": "script",
    "bold-symbols": "bold-script",
    "script": "script",
    "fraktur": "fraktur",
    "blackboard": "blackboard",
    "unicode": "upright",
}


def glyphs_of(runs: Sequence[TextRun]) -> tuple[list[Part], list[TextRun]]:
    """The glyphs in the order of drawing, and for each the run that it stands in."""
    drawn = [(own, run) for run in runs for own in (run, *run.overlaid)]
    largest = max((run.size for run in runs), default=0.0)
    glyphs: list[Part] = []
    homes: list[TextRun] = []
    for own, run in sorted(drawn, key=lambda item: item[0].order):
        for glyph in _glyphs(own, len(glyphs), largest):
            glyphs.append(glyph)
            homes.append(run)
    return glyphs, homes


def _glyphs(run: TextRun, number: int, largest: float) -> Iterator[Part]:
    edges, inks = memoryview(run.edges).cast("f"), memoryview(run.inks).cast("f")
    count, y, size = len(run.drawn), run.pen_y, run.size
    shift = run.x1 - edges[-1] if edges else 0.0
    for index, drawn in enumerate(run.drawn):
        x0, x1 = edges[index] + shift, edges[count + index] + shift
        if drawn in (" ", "\n", NOTHING):
            continue
        top, bottom = y - _ASCENT_EM * size, y + _DESCENT_EM * size
        if inks:
            ink_x0, top, ink_x1, bottom = inks[INK_SIDES * index : INK_SIDES * (index + 1)]
            if unicodedata.combining(drawn):
                # TeX's arrow leans out of its width, and other such accents have no width.
                has_width = ink_x0 - x0 > _BEARING_EM * size and drawn == "\u20d7"
                x0, x1 = (x0, x0 + size / 2) if has_width else (ink_x0, ink_x1)
        characters, face = _read(drawn, run.font)
        for character in characters:
            glyph = Part(
                character,
                face,
                x0,
                top,
                x1,
                bottom,
                y,
                size,
                number,
                number,
                is_smallest=size < _SMALLEST_RATIO * largest,
            )
            is_large = run.font.math == "large" or character in _LARGE
            if character in _HANGING and (is_large or bottom - top > _TALL_EM * size):
                glyph = glyph.on_axis((top + bottom) / 2)
            yield glyph
            number += 1


@cache
def _read(drawn: str, font: Font) -> tuple[str, str]:
    """The plain characters of a glyph, of which a ligature has several, and its face."""
    if not font.is_known:
        return UNKNOWN, ""
    character = drawn.translate(_ALIKE)
    kind, _, code = unicodedata.decomposition(character).partition(" ")
    if kind == "<font>" and character not in _OWN_SIGNS:
        name = unicodedata.name(character)
        face = next((face for words, face in _NAMED_FACES.items() if words in name), "")
        if face == "italic" and "bold" in font.math:
            face = "bold-italic"
        return ("ℓ", "") if character == "𝓁" else (chr(int(code, 16)), face)
    character = character.translate(LIGATURES)
    if character == "ε" and font.math == "other":  # Symbol has one epsilon, for both of TeX's
        character = "ϵ"
    if character == "′" and font.math in ("", "other"):  # which is raised already, unlike TeX's
        character = "'"
    if not font.math:
        return character, _text_face(font)
    if character.isascii() and character.isalpha():
        face = _LETTER_FACES.get(font.math, "")
        return (character, face) if face else (UNKNOWN, "")
    if character.isdecimal() and font.math == "blackboard":
        return character, "blackboard"
    return character.replace("-", "−"), "bold" if "bold" in font.math else "upright"


def _text_face(font: Font) -> str:
    if font.mono or font.sans:
        return "mono" if font.mono else "sans-bold" if font.bold else "sans"
    if font.italic:
        return "bold-italic" if font.bold else "italic" if font.sets_variables else "text-italic"
    return ("bold" if font.sets_bold_maths else "text-bold") if font.bold else "upright"
