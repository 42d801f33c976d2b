"""Tells which held paper a PDF is another copy of, whatever its record has been corrected to."""

from pathlib import Path

from paperread.actions.collect.pdfs import digest_of, words_in
from paperread.library import lookup
from paperread.library.store import Library
from paperread.model.paper import Paper

_TELLING_WORDS = 50  # a page; two scans may share fewer, in a scanner's or an archive's stamp
_DIGITS_IN_NAME = 8


def copy_name(digest: str) -> str:
    """The name under which a further copy is kept in its paper's folder."""
    return f"copy-{digest[:_DIGITS_IN_NAME]}.pdf"


def with_same_text(library: Library, pdf: Path, printed: Paper) -> Paper | None:
    """The held paper whose PDF has the very words of this one, which was read as `printed`."""
    folders = (library.folder(held) for held in lookup.namesakes(library, printed))
    rivals = [folder for folder in folders if folder.has_pdf]
    pages = words_in(pdf) if rivals else []
    if not pages or sum(map(len, pages)) < _TELLING_WORDS * len(pages):
        return None
    return next((folder.paper for folder in rivals if words_in(folder.pdf) == pages), None)


def holder_of_copy(library: Library, digest: str) -> Paper | None:
    """The held paper beside whose PDF these very bytes are kept."""
    for copy in sorted(library.papers.glob(f"*/{copy_name(digest)}")):
        paper = library.read(copy.parent.name)
        if paper and library.folder(paper).holds(copy) and digest_of(copy, check=False) == digest:
            return paper
    return None
