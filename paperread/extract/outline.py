"""Reads one paper. The PDF is the authority on words, numbers and pages, the source on maths.

Most imports are late, so that they load while the worker starts and reads the pages.
"""

from collections.abc import Callable, Iterable
from contextlib import nullcontext
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from paperread.extract.pdf.engine import Engine, UnreadableError
from paperread.extract.pdf.reading import Reading
from paperread.extract.watchdog import attempt
from paperread.model.content import Content
from paperread.model.outline import Outline

if TYPE_CHECKING:
    from paperread.extract.draft import Draft
    from paperread.extract.source import Source


class Extraction(NamedTuple):
    outline: Outline
    content: Content


def extract(pdf: Path | None, source: Path | None, pictures: Path | None) -> Outline:
    return extract_whole(pdf, source, pictures).outline


def extract_whole(
    pdf: Path | None,
    source: Path | None,
    pictures: Path | None,
    meanwhile: Iterable[Callable[[], object]] = (),
) -> Extraction:
    """The best that these files allow. What could not be read is in the outline's warnings.

    `source` is the file as arXiv serves it. `pictures` is the folder for the crops, or None to
    draw none. Without a readable PDF every page number is 0. `meanwhile` is as for an Engine.
    """
    warnings: list[str] = []
    outline, content, draft, written = Outline(), Content(), None, None
    with Engine(pdf, meanwhile) if pdf else nullcontext() as engine:
        from paperread.extract.assemble import Assembly

        reading = _start(engine, warnings) if engine else None
        from paperread.extract.latex.inline import InlineFormulas
        from paperread.extract.nearby import with_inline_formulas
        from paperread.extract.passages import build_content
        from paperread.extract.pictures import Pictures
        from paperread.extract.source import Source

        if source:
            with attempt("The source", warnings):
                written = Source.read(source, warnings)
        if reading:
            draft = _read_pdf(reading, warnings)
        if written:
            with attempt("The source", warnings):
                draft = _with_source(draft, written, warnings)
        if draft:
            drawing = Pictures(engine, draft, pictures) if engine and reading else None
            with attempt("The tables", warnings):
                _arrange_tables(draft, written)
            assembly = None
            with attempt("The text", warnings):
                inline = InlineFormulas(written.inline if written else [], draft.inline)
                assembly = Assembly(draft, inline)
            drawings = drawing.drawings() if drawing else {}
            if assembly:
                with attempt("The text", warnings):
                    outline = assembly.outline(drawings)
                    warnings += outline.warnings
                    content = build_content(draft, outline, inline)
                    outline = with_inline_formulas(outline, content)
            if drawing:
                outline = drawing.add_to(outline, warnings)
    if not pdf and not source:
        warnings.append("There is neither a PDF nor a source to read.")
    pages = reading.count if reading else None
    return Extraction(replace(outline, pages=pages, warnings=tuple(warnings)), content)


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


def _with_source(draft: "Draft | None", source: "Source", warnings: list[str]) -> "Draft":
    if draft:
        source.add_latex(draft, warnings)
        return draft
    from paperread.extract.latex.document import read_tokens

    warnings.append("Only the source was read: there are no pages, and numbers may differ.")
    return read_tokens(source.tokens)


def _arrange_tables(draft: "Draft", source: "Source | None") -> None:
    from paperread.extract.tables.joining import joined_pages
    from paperread.extract.tables.structure import structure_of

    for caption in draft.captions:
        pages = caption.printed
        written = source.tabulars.arrange(pages[0]) if source and len(pages) == 1 else None
        if grids := [written] if written else joined_pages([page.arrange() for page in pages]):
            caption.structure = structure_of(grids)
