"""Looks at a PDF on the user's disk, and copies it into a paper's folder."""

import hashlib
from pathlib import Path
from typing import Any

from paperread.disk import files
from paperread.errors import FileError
from paperread.extract.pages import page_texts
from paperread.library.folders import Folder, copy_name
from paperread.library.store import Library
from paperread.model.paper import Paper
from paperread.model.text import words

LARGEST_PDF = 500 * 2**20


def attach(library: Library, paper: Paper, pdf: Path, **known: Any) -> Paper:
    """Copy a file in as the paper's PDF. The record goes first, so a rerun completes the work."""
    paper = library.update(paper, **known)
    files.copy(pdf, library.folder_to_write(paper).pdf)
    return paper


def keep_pdf(library: Library, paper: Paper, pdf: Path, digest: str) -> Paper:
    """Make a file the paper's PDF, or keep it beside another: it may hold the reader's marks."""
    folder = library.folder_to_write(paper)
    if not folder.has_pdf:
        return attach(library, paper, pdf, pdf_sha256=digest)
    if not place_of(folder, digest):
        files.copy(pdf, folder.path / copy_name(digest))
    return paper


def replace_pdf(library: Library, paper: Paper, digest: str) -> Paper:
    """Make a file that is kept beside it the paper's PDF, unless notes link to the old one."""
    folder = library.folder_to_write(paper)
    new = place_of(folder, digest)
    if not new or new == folder.pdf:
        return paper
    if folder.held_notes:
        library.warn(f"{paper.key} has another PDF now, {new}. Its notes go on with the old one.")
        return paper
    own = digest_of(folder.pdf, check=False)
    is_marked_up = own != paper.pdf_sha256  # and then kept, for its highlights
    old = folder.path / copy_name(own)
    old = old if is_marked_up else library.place_in_trash(Path(folder.path.name, folder.pdf.name))
    files.move(folder.pdf, old)
    paper = attach(library, paper, new, pdf_sha256=digest, pages=None, pdf_version=None)
    new.unlink()
    library.warn(f"{paper.key} has another PDF now. The old one is {old}.")
    return paper


def place_of(folder: Folder, digest: str) -> Path | None:
    """The file in a paper's folder that had these bytes when it came."""
    if folder.holds(copy := folder.path / copy_name(digest)):
        return copy
    if folder.has_pdf and digest == folder.paper.pdf_sha256:
        return folder.pdf
    versions = reversed(folder.versions.values())
    return next((pdf for pdf in versions if digest_of(pdf, check=False) == digest), None)


def digest_of(pdf: Path, check: bool = True) -> str:
    """With `check`, raises if the file is not a PDF that can be taken."""
    with files.failing_to(f"read {pdf}"):
        if not pdf.is_file() and pdf.exists():
            raise FileError(f"{pdf} is not a file. Name a PDF or a folder with some.")
        with pdf.open("rb") as file:
            if check and b"%PDF-" not in file.read(1024):
                raise FileError(f"{pdf} is not a PDF. Check that it was saved as one.")
            if pdf.stat().st_size > LARGEST_PDF:
                raise FileError(f"{pdf} is over the limit of 500 MB. Add a smaller copy.")
            file.seek(0)
            return hashlib.file_digest(file, "sha256").hexdigest()


def words_in(pdf: Path) -> list[list[str]]:
    """The words of each page."""
    return [words(text) for text in page_texts(pdf)]
