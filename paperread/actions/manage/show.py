"""show, use and open: one held paper."""

from dataclasses import dataclass
from pathlib import Path

from paperread.actions.results import Fields, HeldPaper
from paperread.actions.study.digest import digest_of
from paperread.actions.study.implementations import Implementations, implementations
from paperread.errors import MissingFileError, PaperreadError, Remedy
from paperread.library import lookup
from paperread.library.store import Library


@dataclass(frozen=True)
class ShownPaper(HeldPaper):
    code: Implementations
    summary: str | None  # the reader's own

    def fields(self) -> Fields:
        return super().fields() | {"code": self.code.links, "summary": self.summary}


def show(library: Library, name: str | None) -> ShownPaper:
    paper = lookup.choose(library, name)
    folder, summary = library.folder(paper), None
    try:
        summary = digest_of(folder).summary
    except PaperreadError as error:
        library.warn(str(error))
    return ShownPaper(folder, implementations(library, paper), summary)


def use(library: Library, name: str | None) -> HeldPaper:
    library.make_current(paper := lookup.choose(library, name))
    return HeldPaper(library.folder(paper))


def file_to_open(library: Library, name: str | None, notes: bool) -> Path:
    """Return the paper's PDF, or its notes."""
    paper = lookup.choose(library, name)
    folder = library.folder(paper)
    if path := folder.held_notes if notes else folder.held_pdf:
        return path
    remedy = Remedy("Write them", "plan", paper.key)
    no_notes = MissingFileError("There are no notes yet.", paper.id, remedy)
    raise no_notes if notes else folder.missing_pdf()
