"""Draws a heat map as a PNG."""

import io

from paperread.model.verdicts import HeatMap

Colour = tuple[int, int, int]

_PALE, _DEEP = (247, 251, 255), (8, 64, 129)
_BLACK, _WHITE = (0, 0, 0), (255, 255, 255)
_CELL, _MARGIN = 76, 24


def _colours(strength: float) -> tuple[Colour, Colour]:
    """A cell's background, and a colour for text that can be read on it."""
    red, green, blue = (round(a + (b - a) * strength) for a, b in zip(_PALE, _DEEP, strict=True))
    return (red, green, blue), _WHITE if strength > 0.6 else _BLACK


def to_png(heat_map: HeatMap) -> bytes:
    from PIL import Image, ImageDraw, ImageFont

    font, large = ImageFont.load_default(16), ImageFont.load_default(22)
    widest = int(max(font.getlength(label) for label in heat_map.labels))
    cell = min(max(_CELL, widest + 10), 2 * _CELL)
    left, top, side = _MARGIN + widest + 12, 96, cell * len(heat_map.labels)
    text_width = max(font.getlength(heat_map.caption), large.getlength(heat_map.title))
    size = (max(left + side, _MARGIN + int(text_width)) + _MARGIN, top + side + 56)
    image = Image.new("RGB", size, _WHITE)
    draw = ImageDraw.Draw(image)
    draw.text((_MARGIN, _MARGIN), heat_map.title, _BLACK, large)
    draw.text((_MARGIN, top + side + 18), heat_map.caption, _BLACK, font)
    for i, row in enumerate(heat_map.strengths):
        middle = i * cell + cell // 2
        draw.text((left - 12, top + middle), heat_map.labels[i], _BLACK, font, "rm")
        draw.text((left + middle, top - 14), heat_map.labels[i], _BLACK, font, "mm")
        for j, strength in enumerate(row):
            fill, ink = _colours(strength)
            x, y = left + j * cell, top + i * cell
            draw.rectangle((x, y, x + cell - 2, y + cell - 2), fill)
            value = f"{heat_map.values[i][j]:.2f}"
            draw.text((x + cell // 2, y + cell // 2), value, ink, font, "mm")
    buffer = io.BytesIO()
    image.save(buffer, "PNG")
    return buffer.getvalue()
