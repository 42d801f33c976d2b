"""Counts a PDF's pages, and gives their text."""

from pathlib import Path

from paperread.model.pdf_text import PdfText
from paperread.model.text import one_line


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


def searched_text(pdf: Path) -> PdfText:
    from paperread.extract.transcript import read_transcript

    transcript = read_transcript(pdf)
    own = transcript.page_texts(lambda word: not word.in_bibliography)
    cited = transcript.page_texts(lambda word: word.in_bibliography)
    return PdfText([*map(one_line, own)], [*map(one_line, cited)], transcript.page_count)
