"""Counts a PDF's pages."""

from pathlib import Path


def count_pages(pdf: Path) -> int | None:
    """None if the file cannot be opened, within the limits that every reading of a PDF has."""
    from paperread.extract.pdf.engine import Engine, UnreadableError

    with Engine(pdf) as engine:
        try:
            return engine.page_count()
        except UnreadableError:
            return None
