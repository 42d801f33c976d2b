"""Reads one paper. The PDF is the authority on numbers and pages, the source on maths.

Most imports are late, so that they load while the worker starts and reads the pages.
"""

from contextlib import nullcontext
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from paperread.extract.pdf.engine import Engine, UnreadableError
from paperread.extract.pdf.reading import Reading
from paperread.extract.watchdog import attempt
from paperread.model.outline import Outline

if TYPE_CHECKING:
    from paperread.extract.draft import Draft


def extract(pdf: Path | None, source: Path | None, pictures: Path | None) -> Outline:
    """The best outline that these files allow. What could not be read is in its warnings.

    `source` is the file as arXiv serves it. `pictures` is the folder for the crops, or None to
    draw none. Without a readable PDF every page number is 0.
    """
    warnings: list[str] = []
    tokens: list[str] = []
    outline, draft = Outline(), None
    with Engine(pdf) if pdf else nullcontext() as engine:
        if source:
            with attempt("The source", warnings):
                tokens = _read_source(source, warnings)
        reading = _start(engine, warnings) if engine else None
        from paperread.extract.assemble import assemble
        from paperread.extract.pictures import Pictures

        if reading:
            draft = _read_pdf(reading, warnings)
        if tokens:
            with attempt("The source", warnings):
                draft = _with_source(draft, tokens, warnings)
        if draft:
            drawing = Pictures(engine, draft, pictures) if engine and reading and pictures else None
            with attempt("The text", warnings):
                outline = assemble(draft)
            if drawing:
                outline = drawing.add_to(outline, warnings)
    if not pdf and not source:
        warnings.append("There is neither a PDF nor a source to read.")
    return replace(outline, pages=reading.count if reading else None, warnings=tuple(warnings))


def _start(engine: Engine, warnings: list[str]) -> Reading | None:
    try:
        return Reading(engine)
    except UnreadableError as error:
        warnings.append(f"The PDF {error}.")
        return None


def _read_pdf(reading: Reading, warnings: list[str]) -> "Draft | None":
    from paperread.extract.pdf.document import read_pages
    from paperread.extract.pdf.lines import build_pages, has_text

    marks = reading.marks(warnings)
    with attempt("The layout of the PDF", warnings):
        pages = build_pages(marks)
        marks.clear()
        if has_text(pages):
            return read_pages(pages, reading.bookmarks)
        warnings.append("The PDF holds no readable text. It may be a scan.")
    return None


def _read_source(source: Path, warnings: list[str]) -> list[str]:
    from paperread.extract.latex.archive import main_file, read_source
    from paperread.extract.latex.expand import expand

    files = read_source(source, warnings)
    if main := main_file(files):
        return expand(files, main, warnings)
    if not warnings:
        warnings.append("The source holds no LaTeX.")
    return []


def _with_source(draft: "Draft | None", tokens: list[str], warnings: list[str]) -> "Draft":
    if draft:
        from paperread.extract.latex.displays import find_formulas
        from paperread.extract.matching import add_latex

        add_latex(draft, find_formulas(tokens), warnings)
        return draft
    from paperread.extract.latex.document import read_tokens

    warnings.append("Only the source was read: there are no pages, and numbers may differ.")
    return read_tokens(tokens)
