"""Draws a page, for a screen or a picture. Runs in the worker."""

import io
import zlib
from typing import Any

import pypdfium2
from pypdfium2 import raw

_WHITE = 0xFFFFFFFF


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


def draw_tile(page: Any, turn: int | None, scale: float, box: tuple[int, ...]) -> bytes:
    turn = raw.FPDFPage_GetRotation(page.raw) if turn is None else turn
    return to_png(render(page, turn, scale, box, raw.FPDF_ANNOT))
