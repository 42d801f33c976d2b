"""Lists what a reader has marked on a page with a viewer. It runs in the worker."""

import ctypes
from collections.abc import Iterator
from typing import Any

from pypdfium2 import raw

from paperread.extract.pdf.marks import placer
from paperread.extract.pdf.pdfium_calls import Corners

_ON_TEXT = {
    raw.FPDF_ANNOT_HIGHLIGHT: "marked",
    raw.FPDF_ANNOT_UNDERLINE: "marked",
    raw.FPDF_ANNOT_SQUIGGLY: "marked",
    raw.FPDF_ANNOT_STRIKEOUT: "struck",
}
# The other kinds of markup. Any further kind's text describes a link, a form, a film or a file.
_BESIDE_TEXT = (
    raw.FPDF_ANNOT_TEXT,
    raw.FPDF_ANNOT_FREETEXT,
    raw.FPDF_ANNOT_LINE,
    raw.FPDF_ANNOT_SQUARE,
    raw.FPDF_ANNOT_CIRCLE,
    raw.FPDF_ANNOT_POLYGON,
    raw.FPDF_ANNOT_POLYLINE,
    raw.FPDF_ANNOT_STAMP,
    raw.FPDF_ANNOT_CARET,
    raw.FPDF_ANNOT_INK,
)
_KINDS = _ON_TEXT | dict.fromkeys(_BESIDE_TEXT, "comment")
_UNSEEN = raw.FPDF_ANNOT_FLAG_HIDDEN | raw.FPDF_ANNOT_FLAG_NOVIEW
_MOST_ANNOTATIONS = 2_000  # on a page
_MOST_LINES = 300  # of one highlight
_LONGEST_COMMENT = 200_000  # bytes


def read_annotations(page: Any, turn: int) -> Iterator[tuple[str, list[Corners], str, str]]:
    """The kind of each, its boxes, and its comment as plain text and as XHTML."""
    frame = raw.FS_RECTF()
    raw.FPDF_GetPageBoundingBox(page.raw, frame)
    place = placer(frame, turn)
    for index in range(min(raw.FPDFPage_GetAnnotCount(page.raw), _MOST_ANNOTATIONS)):
        annotation = raw.FPDFPage_GetAnnot(page.raw, index)
        kind = _KINDS.get(raw.FPDFAnnot_GetSubtype(annotation))
        if kind and not raw.FPDFAnnot_GetFlags(annotation) & _UNSEEN:
            boxes = [place(*box) for box in _lines(annotation)]
            yield kind, boxes, _text(annotation, b"Contents"), _text(annotation, b"RC")
        raw.FPDFPage_CloseAnnot(annotation)


def _lines(annotation: Any) -> list[Corners]:
    """Viewers differ in the order of a line's corners, and some give only one box for all."""
    boxes, quad, whole = [], raw.FS_QUADPOINTSF(), raw.FS_RECTF()
    for index in range(min(raw.FPDFAnnot_CountAttachmentPoints(annotation), _MOST_LINES)):
        if raw.FPDFAnnot_GetAttachmentPoints(annotation, index, quad):
            xs, ys = (quad.x1, quad.x2, quad.x3, quad.x4), (quad.y1, quad.y2, quad.y3, quad.y4)
            boxes.append((min(xs), min(ys), max(xs), max(ys)))
    if not boxes and raw.FPDFAnnot_GetRect(annotation, whole):
        xs_and_ys = (whole.left, whole.right), (whole.bottom, whole.top)
        (left, right), (bottom, top) = map(sorted, xs_and_ys)
        boxes.append((left, bottom, right, top))
    return boxes


def _text(annotation: Any, key: bytes) -> str:
    size = raw.FPDFAnnot_GetStringValue(annotation, key, None, 0)
    buffer = ctypes.create_string_buffer(size)
    wide = ctypes.cast(buffer, ctypes.POINTER(raw.FPDF_WCHAR))
    raw.FPDFAnnot_GetStringValue(annotation, key, wide, size)
    return buffer.raw[:_LONGEST_COMMENT].decode("utf-16-le", "replace").rstrip("\x00")
