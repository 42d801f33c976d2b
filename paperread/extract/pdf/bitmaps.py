"""Tells from the ink of a bitmap font's glyphs which of LaTeX's encodings it has, if any.

Such a font names neither itself nor its glyphs, and one code is a bullet in TS1 and an Ĺ in T1.
The measures are those of the EC fonts, upright, bold, italic and sans, from 5 to 17 points.
"""

from string import ascii_letters
from typing import NamedTuple


class Shape(NamedTuple):
    """The ink of a glyph, in ems and up from the baseline."""

    bottom: float
    top: float
    width: float


_SLACK_EM = 0.11  # between a glyph's bottom or top and the expected one
_EURO_EM = 0.704  # T1 has a £ in its place, which is taller than this
# A bottom and a top that all styles come near, and other fonts' glyphs at the same code do not.
_HEIGHTS_EM = {
    (0.0, 0.86): "ĂĆĞĹŃŐŔŚŰŸŹŻİĺÀÁÂÃÄÈÉÊËÌÍÎÏÑÒÓÔÕÖÙÚÛÜÝ",
    (0.0, 0.89): "ČĎĚŇŘŠŤŮŽÅ",
    (0.0, 0.76): "Ľ",
    (0.0, 0.7): "Ω‰‱℃№£¥±€ŁŊĲđďľłťŒ",
    (0.0, 0.65): "ăćčěńňőŕřśšűůźžżàáâãäåèéêëìíîïñòóôõöùúûü",
    (0.0, 0.48): "←→※×œacemnorsuvwxz",
    (-0.03, 0.54): "÷",
    (0.05, 0.46): "•◦",
    (0.03, 0.4): "∗",
    (0.19, 0.3): "·",
    (0.26, 0.26): "−",
    (0.35, 0.76): "™℠¹²³",
    (0.41, 0.68): "°",
    (-0.105, 0.7): "ß",
    (-0.19, 0.7): "†‡§¶¼½¾↑↓⟨⟩‖ĄĘŞŢ",
    (-0.26, 0.76): "©®◯",
    (-0.2, 0.64): "ğţÿĳ",
    (-0.2, 0.47): "µąęŋş¡¿",
}
# The least and the most, where other fonts have something as high at the same code.
_WIDTHS_EM = {
    "£¥±÷Ω": (0.525, 0.85),
    "←→‰": (0.8, 1.4),
    "℃": (0.75, 1.2),
    "№": (0.6, 1.2),
    "⟨⟩": (0.1, 0.4),
    "‖": (0.1, 0.3),
}
_HEIGHTS = {character: pair for pair, alike in _HEIGHTS_EM.items() for character in alike}


def _encoding(rows: dict[int, str]) -> dict[str, str]:
    """Each row begins at a code. A space stands for a glyph that is not measured."""
    cells = (cell for first, row in rows.items() for cell in enumerate(row, first))
    return {chr(code): character for code, character in cells if character != " "}


_TS1 = _encoding(
    {
        0x18: "←→",
        0x2A: "∗",
        0x3C: "⟨−⟩",
        0x4F: "◯       Ω      ↑↓",
        0x84: "†‡‖‰•℃",
        0x97: "™‱  №  ◦℠",
        0xA3: "£ ¥ § ©    ® °±²³ µ¶·※¹  ¼½¾€",
        0xD6: "×",
        0xF6: "÷",
    }
)
_T1 = {letter: letter for letter in ascii_letters if letter in _HEIGHTS} | _encoding(
    {
        0x80: "ĂĄĆČĎĚĘĞĹĽŁŃŇŊŐŔŘŚŠŞŤŢŰŮŸŹŽŻĲİđ§",
        0xA0: "ăąćčďěęğĺľłńňŋőŕřśšşťţűůÿźžżĳ¡¿£",
        0xC0: "ÀÁÂÃÄÅ  ÈÉÊËÌÍÎÏ ÑÒÓÔÕÖŒ ÙÚÛÜÝ  ",
        0xE0: "àáâãäå  èéêëìíîï ñòóôõöœ ùúûü  ß",
    }
)
_NOT_IN_TS1 = (set(ascii_letters) - set("MOWbcdln")) | (set(map(chr, range(0xC0, 256))) - {*_TS1})


def decode(font: dict[str, Shape]) -> dict[str, str]:
    """The character for each code that must be changed. One glyph that does not fit forbids all."""
    if " " in font:  # TeX draws no spaces
        return {}
    if _NOT_IN_TS1.isdisjoint(font) and _has(font, _TS1):
        encoding = _TS1
    elif any(map(str.isascii, font)) and _has(font, _T1):
        encoding = _T1
    else:
        return {}
    return {code: encoding[code] for code in font if encoding.get(code, code) != code}


def _has(font: dict[str, Shape], encoding: dict[str, str]) -> bool:
    return all(_fits(shape, encoding[code]) for code, shape in font.items() if code in encoding)


def _fits(shape: Shape, character: str) -> bool:
    bottom, top = _HEIGHTS[character]
    if character == "€" and shape.top - shape.bottom > _EURO_EM:
        return False
    widths = (pair for alike, pair in _WIDTHS_EM.items() if character in alike)
    wide = all(least < shape.width < most for least, most in widths)
    return wide and max(abs(shape.bottom - bottom), abs(shape.top - top)) < _SLACK_EM
