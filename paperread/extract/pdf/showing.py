"""Draws a page and lists its words, for a screen. Runs in the worker."""

import io
import zlib
from typing import Any

import pypdfium2
from pypdfium2 import raw

from paperread.extract import limits
from paperread.extract.pdf.marks import Corners, bitmap_characters, placer

_WHITE = 0xFFFFFFFF
_BREAKING_HYPHENS = "\x02\ufffe"  # what pdfium gives for a hyphen at the end of a line
_SOFT_HYPHEN = "\xad"
_LAST_CHARACTER = 0x10FFFF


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
    return to_png(render(page, _turn_of(page, turn), scale, box, raw.FPDF_ANNOT))


def read_words(page: Any, turn: int | None) -> list[tuple[Any, ...]]:
    """Each word's text and corners, in the order in which the page gives them."""
    frame, edges = raw.FS_RECTF(), raw.FS_RECTF()
    raw.FPDF_GetPageBoundingBox(page.raw, frame)
    place = placer(frame, _turn_of(page, turn))
    textpage = page.get_textpage()
    texts: list[str] = []
    boxes: list[Corners] = []
    count = min(textpage.count_chars(), limits.CHARACTERS_PER_PAGE)
    known = bitmap_characters(textpage.raw, count)
    for index in range(count):
        character = chr(min(raw.FPDFText_GetUnicode(textpage.raw, index), _LAST_CHARACTER))
        character = known.get(index, character)
        if character.isspace():
            if texts and not texts[-1].endswith(" "):
                texts[-1] += " "
            continue
        raw.FPDFText_GetLooseCharBox(textpage.raw, index, edges)
        box = place(edges.left, edges.bottom, edges.right, edges.top)
        character = _SOFT_HYPHEN if character in _BREAKING_HYPHENS else character
        if texts and not texts[-1].endswith(" ") and _adjoins(boxes[-1], box):
            texts[-1] += character
            x0, top, x1, bottom = boxes[-1]
            boxes[-1] = (x0, min(top, box[1]), max(x1, box[2]), max(bottom, box[3]))
        else:
            texts.append(character)
            boxes.append(box)
    textpage.close()
    return [
        (_whole(text), *(round(edge, 1) for edge in box))
        for text, box in zip(texts, boxes, strict=True)
    ]


def _turn_of(page: Any, turn: int | None) -> int:
    return int(raw.FPDFPage_GetRotation(page.raw)) if turn is None else turn


def _adjoins(word: Corners, character: Corners) -> bool:
    x0, top, x1, bottom = word
    middle = (character[1] + character[3]) / 2
    return top <= middle <= bottom and x0 <= character[0] <= x1 + (bottom - top)


def _whole(text: str) -> str:
    """pdfium gives a mathematical letter as two halves."""
    return text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
