"""Marks a PDF's page as a viewer does."""

import ctypes

from pypdfium2 import raw

_REACH_PT = 3  # of a highlight, into the lines above and below


def annotate(page, kind, words="", comment="", key=b"Contents", flags=0, backwards=False, skip=0):
    """`backwards` lists the lines from the last to the first, as some viewers do.

    `skip` is how many earlier places have the same words.
    """
    annotation = raw.FPDFPage_CreateAnnot(page.raw, kind)
    raw.FPDFAnnot_SetFlags(annotation, flags)
    raw.FPDFAnnot_SetRect(annotation, raw.FS_RECTF(0, 20, 20, 0))
    if words:
        text = page.get_textpage()
        search = text.search(words)
        for _ in range(skip):
            search.get_next()
        for index in range(text.count_rects(*search.get_next()))[:: -1 if backwards else 1]:
            x0, y0, x1, y1 = text.get_rect(index)
            y0, y1 = y0 - _REACH_PT, y1 + _REACH_PT
            corners = raw.FS_QUADPOINTSF(x0, y1, x1, y1, x0, y0, x1, y0)
            raw.FPDFAnnot_AppendAttachmentPoints(annotation, corners)
    buffer = ctypes.create_string_buffer(f"{comment}\0".encode("utf-16-le"))
    wide = ctypes.cast(buffer, ctypes.POINTER(raw.FPDF_WCHAR))
    raw.FPDFAnnot_SetStringValue(annotation, key, wide)
    raw.FPDFPage_CloseAnnot(annotation)
