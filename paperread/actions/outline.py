"""Gives a held paper's outline, reading its files only when they have changed."""

from dataclasses import asdict, replace
from pathlib import Path

from paperread.actions.derived import derived_name
from paperread.library.cache import Cache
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
        return Outline(warnings=(f"The PDF is not in the library. {folder.how_to_get_pdf}",))
    cache = Cache(library.settings.cache / "outlines")
    name = derived_name(folder)
    outline = rebuild(Outline, cached.value) if (cached := cache.get(name)) else None
    if not outline or not _has_pictures(outline) or (retry and outline.warnings):
        outline = _extract(folder, pdf, source)
        cache.put(name, asdict(outline))
    return outline


def _extract(folder: Folder, pdf: Path | None, source: Path | None) -> Outline:
    from paperread.extract.outline import extract as read_paper

    outline = read_paper(pdf, source, folder.figures)
    if pdf:
        return outline
    missing = f"The PDF is not in the library, so there are no pages. {folder.how_to_get_pdf}"
    return replace(outline, warnings=(missing, *outline.warnings))


def _has_pictures(outline: Outline) -> bool:
    images = [thing.image for thing in (*outline.figures, *outline.tables)]
    images += [equation.image for equation in outline.equations]
    return all(Path(image).is_file() for image in images if image)
