"""Adds a PDF that has no place on the user's disk: one from a link, or one dropped on a page."""

import re
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import IO

from paperread.actions.collect.add import AddedPaper, add_file
from paperread.actions.collect.pdfs import LARGEST_PDF as LARGEST_PDF
from paperread.actions.manage.indexing import index_papers
from paperread.errors import PaperreadError, Remedy
from paperread.library.store import Library
from paperread.model.paper import Paper
from paperread.model.text import one_line, shorten
from paperread.model.watcher import Watcher

_NOT_IN_NAMES = re.compile(r"[^\w ,.()+&'-]+")
_LONGEST_STEM = 60  # letters, of up to four bytes each
_LONGEST_SHOWN = 100


class _HeldBack(Watcher):
    def __init__(self, watcher: Watcher) -> None:
        self._watcher = watcher
        self.warnings: list[tuple[str, Remedy | None]] = []

    def waiting(self, reason: str) -> None:
        self._watcher.waiting(reason)

    def warn(self, message: str, remedy: Remedy | None = None) -> None:
        self.warnings.append((message, remedy))


@contextmanager
def scratch_pdf(name: str) -> Iterator[Path]:
    """A place for the file, under a safe form of its name: a scan is named after its file."""
    stem = _NOT_IN_NAMES.sub(" ", one_line(re.sub(r"(?i)\.pdf$", "", name)))
    with TemporaryDirectory(prefix="paperread-", ignore_cleanup_errors=True) as folder:
        yield Path(folder) / f"{stem[:_LONGEST_STEM].strip(' .') or 'Untitled'}.pdf"


def add_received(
    library: Library, pdf: Path, origin: str, described: Paper | None = None
) -> AddedPaper:
    """Add a scratch file. What is said of it names its `origin`, since the file will be gone."""
    shown, held_back = shorten(one_line(origin), _LONGEST_SHOWN), _HeldBack(library.watcher)
    try:
        added = add_file(Library(library.settings, held_back), pdf, described=described)
    except PaperreadError as error:
        error.args = (str(error).replace(str(pdf), shown),)
        raise
    for message, remedy in held_back.warnings:
        if remedy and remedy.arguments == (str(pdf),):
            remedy.arguments = (str(added.folder.pdf),)
        library.warn(message.replace(str(pdf), shown), remedy)
    index_papers(library, [added.paper])
    return added


def add_stream(library: Library, name: str, content: IO[bytes]) -> AddedPaper:
    with scratch_pdf(name) as pdf:
        with pdf.open("wb") as file:
            shutil.copyfileobj(content, file)
        return add_received(library, pdf, name)
