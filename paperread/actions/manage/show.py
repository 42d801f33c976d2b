"""show, use and open: one held paper."""

from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from paperread.actions.manage.vault_tags import follow_tags
from paperread.actions.results import Fields, HeldPaper
from paperread.actions.study.code.implementations import Implementations, implementations
from paperread.actions.study.recall.digest import digest_of
from paperread.errors import FileError, MissingFileError, PaperreadError, Remedy
from paperread.library import lookup
from paperread.library.store import Library
from paperread.notes.reading import check_belongs, is_in_its_place, read_document
from paperread.notes.writing import NotesWriter


@dataclass(frozen=True)
class ShownPaper(HeldPaper):
    code: Implementations
    summary: str | None  # the reader's own

    def fields(self) -> Fields:
        return super().fields() | {"code": self.code.links, "summary": self.summary}


def show(library: Library, name: str | None) -> ShownPaper:
    paper = follow_tags(library, lookup.choose(library, name))
    folder, summary = library.folder(paper), None
    try:
        summary = digest_of(library, paper).summary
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
    if notes and (path := folder.held_notes):
        if not is_in_its_place(folder, path):
            check_belongs(folder, path, read_document(path))
        with suppress(FileError):  # the editor is to start from all that was typed
            NotesWriter(library, folder).mend()
        return path
    if not notes and (path := folder.held_pdf):
        return path
    remedy = Remedy("Write them", "plan", paper.key)
    no_notes = MissingFileError("There are no notes yet.", paper.id, remedy)
    raise no_notes if notes else folder.missing_pdf()
