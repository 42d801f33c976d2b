"""Gives a held paper's outline, reading its files only when they have changed."""

from contextlib import suppress
from dataclasses import asdict, replace
from pathlib import Path

from paperread import __version__, extract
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
    stamp = [__version__, extract.VERSION, str(folder.path), _stamp(pdf), _stamp(source)]
    with suppress(TypeError, KeyError, AttributeError):
        if (cached := cache.get(paper.id)) and cached.value["stamp"] == stamp:
            outline = rebuild(Outline, cached.value["outline"])
            if _has_pictures(outline) and not (retry and outline.warnings):
                return outline
    outline = _extract(folder, pdf, source)
    cache.put(paper.id, {"stamp": stamp, "outline": asdict(outline)})
    return outline


def _extract(folder: Folder, pdf: Path | None, source: Path | None) -> Outline:
    from paperread.extract.outline import extract as read_paper

    outline = read_paper(pdf, source, folder.figures)
    if pdf:
        return outline
    missing = f"The PDF is not in the library, so there are no pages. {folder.how_to_get_pdf}"
    return replace(outline, warnings=(missing, *outline.warnings))


def _stamp(path: Path | None) -> str | None:
    status = path and path.stat()
    return f"{status.st_size} {status.st_mtime_ns} {status.st_ctime_ns}" if status else None


def _has_pictures(outline: Outline) -> bool:
    images = [thing.image for thing in (*outline.figures, *outline.tables)]
    images += [equation.image for equation in outline.equations]
    return all(Path(image).is_file() for image in images if image)
