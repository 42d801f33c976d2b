"""Gives a held paper's outline, reading its files only when they have changed."""

from dataclasses import asdict, replace
from pathlib import Path

from paperread import __version__, extract
from paperread.disk import files
from paperread.library.folders import Folder
from paperread.library.store import Library
from paperread.model.outline import Outline
from paperread.model.paper import Paper
from paperread.model.plain_data import rebuild


def outline_of(library: Library, paper: Paper, retry: bool = False) -> Outline:
    """`retry` reads the paper again if something could not be read the last time."""
    folder = library.folder(paper)
    pdf, source = folder.pdf if folder.pdf.is_file() else None, folder.held_source
    if not pdf and not source:
        return Outline(warnings=(_no_pdf(paper),))
    cache = library.cache("outlines")
    name = cache_name(folder)
    outline = rebuild(Outline, cached.value) if (cached := cache.get(name)) else None
    if not outline or not _has_pictures(outline) or (retry and outline.warnings):
        library.watcher.status("Reading the paper")
        outline = _extract(folder, pdf, source)
        cache.put(name, asdict(outline))
    return outline


def warn_of_gaps(library: Library, outline: Outline) -> None:
    """Tell the caller what could not be read."""
    for warning in outline.warnings:
        library.warn(warning)


def cache_name(folder: Folder) -> str:
    """For what is made from a paper's files. It changes with them, and with the code."""
    stamps = [files.stamp(path) for path in (folder.pdf, folder.held_source) if path]
    return f"{__version__} {extract.VERSION} {folder.path} {stamps}"


def _extract(folder: Folder, pdf: Path | None, source: Path | None) -> Outline:
    from paperread.extract.outline import extract as read_paper

    outline = read_paper(pdf, source, folder.figures)
    if pdf:
        return outline
    return replace(outline, warnings=(_no_pdf(folder.paper), *outline.warnings))


def _no_pdf(paper: Paper) -> str:
    """This line goes into the notes, which name commands whichever front end wrote them."""
    how = f"fetch {paper.arxiv_id}" if paper.arxiv_id else f"add FILE.pdf --to {paper.key}"
    return f"The PDF is not in the library. Get it with: paperread {how}"


def _has_pictures(outline: Outline) -> bool:
    images = [thing.image for thing in (*outline.figures, *outline.tables)]
    images += [equation.image for equation in outline.equations]
    return all(Path(image).is_file() for image in images if image)
