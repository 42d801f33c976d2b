"""Gives a held paper's outline and its whole text, reading its files only when they change."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple, TypeVar

from paperread import __version__, extract
from paperread.disk import files
from paperread.library.folders import Folder
from paperread.library.store import Library
from paperread.model.content import Content
from paperread.model.outline import Outline
from paperread.model.paper import Paper
from paperread.model.plain_data import rebuild, taken_apart
from paperread.model.transcript import Transcript

Meanwhile = Iterable[Callable[[], object]]
_Part = TypeVar("_Part", Outline, Content, Transcript)
_CACHES = {Outline: "outlines", Content: "contents", Transcript: "transcripts"}


class Edition(NamedTuple):
    """All that is read from one version of a paper."""

    outline: Outline
    content: Content
    transcript: Transcript


def outline_of(
    library: Library, paper: Paper, retry: bool = False, meanwhile: Meanwhile = ()
) -> Outline:
    """The paper's outline, with the equations and corrections that the notes hold at this moment.

    `retry` reads the paper again if something could not be read the last time. As much of
    `meanwhile` is done as fits into the waits for the PDF.
    """
    outline = _cached(library, paper, Outline)
    if not outline or not _has_pictures(outline) or (retry and outline.warnings):
        outline, _ = _read(library, paper, meanwhile)
    folder = library.folder(paper)
    if not folder.held_notes or folder.unfinished_move.exists():  # they are about another version
        return outline
    from paperread.actions.study.understanding.amendments import amended

    return amended(library, paper, outline, lambda: content_of(library, paper))


def content_of(library: Library, paper: Paper) -> Content:
    """The paragraphs, cells and boxes, which only a caller that shows them should pay for."""
    return _cached(library, paper, Content) or _read(library, paper)[1]


def transcript_of(library: Library, paper: Paper) -> Transcript:
    """Every word of the PDF, with its place."""
    folder = library.folder(paper)
    transcript = _cached(library, paper, Transcript)
    if not transcript and (pdf := folder.pdf_to_read):
        from paperread.extract.transcript import read_transcript

        name, transcript = cache_name(folder), read_transcript(pdf)
        if transcript.words:
            library.cache(_CACHES[Transcript]).put(name, transcript)
    return transcript or Transcript()


def edition_of(library: Library, folder: Folder, version: int, with_source: bool = True) -> Edition:
    """Of a version that is held. It has no pictures, and nothing of the reader's."""
    pdf, source = folder.versions[version], folder.source_of(version) if with_source else None
    cache, name = library.cache("editions"), _name_for(folder, pdf, source)
    if (cached := cache.get(name)) and (edition := rebuild(Edition, cached.value)):
        return edition
    from paperread.extract.outline import extract_whole
    from paperread.extract.transcript import read_transcript
    from paperread.extract.watchdog import met_a_bug

    library.watcher.status(f"Reading v{version}")
    edition = Edition(*extract_whole(pdf, source, None), read_transcript(pdf))
    if edition.transcript.words and not met_a_bug(edition.outline.warnings):
        cache.put(name, edition)
    return edition


def warn_of_gaps(library: Library, outline: Outline) -> None:
    """Tell the caller what could not be read."""
    for warning in outline.warnings:
        library.warn(warning)


def cache_name(folder: Folder) -> str:
    """For what is made from a paper's files. It changes with them, and with the code."""
    return _name_for(folder, folder.pdf, folder.held_source)


def _name_for(folder: Folder, pdf: Path, source: Path | None) -> str:
    stamps = [files.stamp(path) for path in (pdf, source) if path]
    return f"{__version__} {extract.VERSION} {folder.path} {stamps}"


def notes_stamps(folder: Folder) -> tuple[int | None, int | None]:
    """Of the notes, and of their folder, where a sync tool may put a copy of them."""
    return files.stamp(folder.notes), files.stamp(folder.notes.parent)


def no_pdf(paper: Paper) -> str:
    """This line goes into the notes, which name commands whichever front end wrote them."""
    how = f"fetch {paper.arxiv_id}" if paper.arxiv_id else f"add FILE.pdf --to {paper.key}"
    return f"The PDF is not in the library. Get it with: paperread {how}"


def _cached(library: Library, paper: Paper, kind: type[_Part]) -> _Part | None:
    cached = library.cache(_CACHES[kind]).get(cache_name(library.folder(paper)))
    return rebuild(kind, cached.value) if cached else None


def _read(library: Library, paper: Paper, meanwhile: Meanwhile = ()) -> tuple[Outline, Content]:
    folder = library.folder(paper)
    pdf = folder.pdf if folder.has_pdf else None
    source, name = folder.held_source, cache_name(folder)
    if not pdf and not source:
        return Outline(warnings=(no_pdf(paper),)), Content()
    from paperread.extract.outline import extract_whole
    from paperread.extract.watchdog import met_a_bug

    library.watcher.status("Reading the paper")
    outline, content = extract_whole(pdf, source, library.folder_to_write(paper).figures, meanwhile)
    if not pdf:
        outline = replace(outline, warnings=(no_pdf(paper), *outline.warnings))
    if not met_a_bug(outline.warnings):
        library.cache(_CACHES[Content]).put(name, content)
        library.cache(_CACHES[Outline]).put(name, taken_apart(outline))
    return outline, content


def _has_pictures(outline: Outline) -> bool:
    images = [thing.image for thing in (*outline.figures, *outline.tables, *outline.algorithms)]
    images += [equation.image for equation in outline.equations]
    return all(path.is_file() and not path.is_symlink() for path in map(Path, filter(None, images)))
