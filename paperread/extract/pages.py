"""Counts a PDF's pages."""

from pathlib import Path


def count_pages(pdf: Path) -> int | None:
    """None if the file cannot be opened."""
    import pypdfium2

    try:
        with pypdfium2.PdfDocument(pdf) as document:
            return len(document)
    except (pypdfium2.PdfiumError, OSError):
        return None
