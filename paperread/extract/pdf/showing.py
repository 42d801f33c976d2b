"""Draws a page, for a screen or a picture. Runs in the worker."""

import io
import zlib
from typing import Any

import pypdfium2
from pypdfium2 import raw

from paperread.extract import limits
from paperread.extract.pdf.pdfium_calls import Corners

_WHITE = 0xFFFFFFFF
_SCALE = 2.0  # pixels to the point, in a picture
_MARGIN = 8  # pixels of white around a picture
_REACH_PT = 14.0  # past its box, a picture follows ink that the box would cut
_INWARDS_RATIO = 0.15  # of that: it may give up its padding, into which a neighbour reaches
_DARK = [255 * (grey < 160) for grey in range(256)]


def render(page: Any, turn: int, scale: float, box: tuple[int, ...], flags: int = 0) -> Any:
    """A Pillow image of `box`: its left, top, width and height in pixels."""
    x, y, *size = box
    rotate = (turn - raw.FPDFPage_GetRotation(page.raw)) % 4
    width, height = page.get_size()[:: -1 if rotate % 2 else 1]
    bitmap = pypdfium2.PdfBitmap.new_native(*size, raw.FPDFBitmap_BGR, rev_byteorder=True)
    raw.FPDFBitmap_FillRect(bitmap.raw, 0, 0, *size, _WHITE)
    frame = (-x, -y, round(width * scale), round(height * scale))
    flags |= raw.FPDF_REVERSE_BYTE_ORDER
    raw.FPDF_RenderPageBitmap(bitmap.raw, page.raw, *frame, rotate, flags)
    return bitmap.to_pil()


def to_png(image: Any) -> bytes:
    """Made for speed: grey where the image has no colour, and lightly compressed."""
    red, green, blue = (band.tobytes() for band in image.split())
    if red == green == blue:
        image = image.getchannel(0)
    output = io.BytesIO()
    image.save(output, "PNG", compress_level=1, compress_type=zlib.Z_RLE)
    return output.getvalue()


def draw_picture(page: Any, turn: int, box: Corners) -> bytes:
    """A PNG of the ink inside `box`, or nothing if it is blank."""
    from PIL import Image, ImageChops

    x0, top, x1, bottom = box
    scale = min(_SCALE, limits.PICTURE_SIDE / (max(x1 - x0, bottom - top) + 2 * _REACH_PT))
    reach = round(_REACH_PT * scale)
    width, height = max(round((x1 - x0) * scale), 1), max(round((bottom - top) * scale), 1)
    corner = round(x0 * scale) - reach, round(top * scale) - reach
    image = render(page, turn, scale, (*corner, width + 2 * reach, height + 2 * reach))
    inner = [reach, reach, reach + width, reach + height]
    edges = [_clear_edge(image, inner, side, reach) for side in range(4)]
    image = image.crop(edges if edges[0] < edges[2] and edges[1] < edges[3] else inner)
    ink = ImageChops.invert(image).getbbox()
    if not ink:
        return b""
    image = image.crop(ink)
    framed = Image.new(image.mode, (image.width + 2 * _MARGIN, image.height + 2 * _MARGIN), "white")
    framed.paste(image, (_MARGIN, _MARGIN))
    return to_png(framed)


def _clear_edge(image: Any, box: list[int], side: int, reach: int) -> int:
    """The nearest place at which this side cuts no ink, or else where it is."""
    from PIL import ImageChops

    def dark_line(place: int) -> Any:
        line = box.copy()
        line[side % 2], line[side % 2 + 2] = place, place + 1
        return image.crop(line).convert("L").point(_DARK)

    outwards = -1 if side < 2 else 1
    for step in sorted(range(-round(_INWARDS_RATIO * reach), reach), key=abs):
        edge = box[side] + outwards * step
        if not ImageChops.darker(dark_line(edge - 1), dark_line(edge)).getbbox():
            return edge
    return box[side]


def draw_tile(page: Any, turn: int | None, scale: float, box: tuple[int, ...]) -> bytes:
    turn = raw.FPDFPage_GetRotation(page.raw) if turn is None else turn
    return to_png(render(page, turn, scale, box, raw.FPDF_ANNOT))
