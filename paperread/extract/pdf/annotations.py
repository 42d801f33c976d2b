"""Reads the highlights and comments that a viewer has stored in a page. It runs in the worker."""

import ctypes
from collections.abc import Iterator
from typing import Any

from pypdfium2 import raw

from paperread.extract.pdf.marks import bitmap_characters

Rectangle = tuple[float, float, float, float]  # left, bottom, right, top

_ON_TEXT = (
    raw.FPDF_ANNOT_HIGHLIGHT,
    raw.FPDF_ANNOT_UNDERLINE,
    raw.FPDF_ANNOT_SQUIGGLY,
    raw.FPDF_ANNOT_STRIKEOUT,
)
# A pop-up only repeats its parent's comment, and a link's or a form's text is not the reader's.
_NOT_THE_READERS = (raw.FPDF_ANNOT_POPUP, raw.FPDF_ANNOT_LINK, raw.FPDF_ANNOT_WIDGET)
_SOFT_HYPHEN = "\x02"  # as pdfium gives a hyphen that breaks a word
_MOST_ANNOTATIONS = 2_000  # on a page
_MOST_LINES = 300  # of one highlight
_LONGEST_COMMENT = 20_000  # bytes


def read_annotations(page: Any, most_characters: int) -> Iterator[tuple[str, str]]:
    """Yield the marked words and the comment of each, of which one may be empty."""
    letters: list[tuple[str, float, float]] = []
    for index in range(min(raw.FPDFPage_GetAnnotCount(page.raw), _MOST_ANNOTATIONS)):
        annotation = raw.FPDFPage_GetAnnot(page.raw, index)
        kind = raw.FPDFAnnot_GetSubtype(annotation)
        boxes = _lines(annotation) if kind in _ON_TEXT else []
        comment = "" if kind in _NOT_THE_READERS else _comment(annotation)
        raw.FPDFPage_CloseAnnot(annotation)
        if boxes and not letters:
            letters = _letters(page.get_textpage(), most_characters)
        if boxes or comment.strip():
            lines = (_inside(box, letters) for box in boxes)
            yield "\r\n".join(lines).replace(f"{_SOFT_HYPHEN}\r\n", "-\r\n"), comment


def _lines(annotation: Any) -> list[Rectangle]:
    """Viewers differ in the order of a line's corners, and some give only one box for all."""
    boxes, quad, whole = [], raw.FS_QUADPOINTSF(), raw.FS_RECTF()
    for index in range(min(raw.FPDFAnnot_CountAttachmentPoints(annotation), _MOST_LINES)):
        if raw.FPDFAnnot_GetAttachmentPoints(annotation, index, quad):
            xs, ys = (quad.x1, quad.x2, quad.x3, quad.x4), (quad.y1, quad.y2, quad.y3, quad.y4)
            boxes.append((min(xs), min(ys), max(xs), max(ys)))
    if not boxes and raw.FPDFAnnot_GetRect(annotation, whole):
        boxes.append((whole.left, whole.bottom, whole.right, whole.top))
    return boxes


def _comment(annotation: Any) -> str:
    size = raw.FPDFAnnot_GetStringValue(annotation, b"Contents", None, 0)
    buffer = ctypes.create_string_buffer(size)
    wide = ctypes.cast(buffer, ctypes.POINTER(raw.FPDF_WCHAR))
    raw.FPDFAnnot_GetStringValue(annotation, b"Contents", wide, size)
    return buffer.raw[:_LONGEST_COMMENT].decode("utf-16-le", "replace").rstrip("\x00")


def _letters(text: Any, most: int) -> list[tuple[str, float, float]]:
    """Each character with its middle."""
    letters, count = [], min(text.count_chars(), most)
    known = bitmap_characters(text.raw, count)
    for index in range(count):
        left, bottom, right, top = text.get_charbox(index, loose=True)
        character = chr(min(raw.FPDFText_GetUnicode(text.raw, index), 0x10FFFF))
        letters.append((known.get(index, character), (left + right) / 2, (bottom + top) / 2))
    return letters


def _inside(box: Rectangle, letters: list[tuple[str, float, float]]) -> str:
    """A box reaches into the lines beside it, so a letter counts only if its middle is inside."""
    left, bottom, right, top = box
    text, after_gap = "", False
    for character, x, y in letters:
        if left <= x <= right and bottom <= y <= top and not character.isspace():
            text += f" {character}" if after_gap and text else character
            after_gap = False
        else:
            after_gap = True
    return text
