"""Tells which held paper a PDF is another copy of, whatever its record has been corrected to."""

from pathlib import Path

from paperread.actions.collect.pdfs import words_in
from paperread.library import lookup
from paperread.library.store import Library
from paperread.model.paper import Paper

_TELLING_WORDS = 50  # a page; two scans may share fewer, in a scanner's or an archive's stamp


def with_same_text(library: Library, pdf: Path, printed: Paper) -> Paper | None:
    """The held paper whose PDF has the very words of this one, which was read as `printed`."""
    folders = (library.folder(held) for held in lookup.namesakes(library, printed))
    rivals = [folder for folder in folders if folder.has_pdf]
    pages = words_in(pdf) if rivals else []
    if not pages or sum(map(len, pages)) < _TELLING_WORDS * len(pages):
        return None
    return next((folder.paper for folder in rivals if words_in(folder.pdf) == pages), None)
