"""Counts a PDF's pages, and gives their text."""

from pathlib import Path


def count_pages(pdf: Path) -> int | None:
    """None if the file cannot be opened, within the limits that every reading of a PDF has."""
    from paperread.extract.pdf.engine import Engine, UnreadableError

    with Engine(pdf) as engine:
        try:
            return engine.page_count()
        except UnreadableError:
            return None


def page_texts(pdf: Path) -> list[str]:
    from paperread.extract.transcript import read_transcript

    return read_transcript(pdf).page_texts()
