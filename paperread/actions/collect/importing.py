"""import: brings a .bib file or Zotero's data folder into the library, with no network."""

from dataclasses import replace
from pathlib import Path

from paperread.actions.collect.intake import Imported as Imported
from paperread.actions.collect.intake import Intake, Remark
from paperread.actions.collect.sources import Rank, told_by
from paperread.actions.collect.zotero_import import import_zotero
from paperread.bib import attachments
from paperread.bib.importing import first_unreadable_line, forgiven, record_of
from paperread.bib.inheritance import with_inherited
from paperread.bib.reading import FileEntry, read_bib
from paperread.bib.zotero.database import is_zotero
from paperread.errors import FileError, PaperreadError, Remedy, UsageError
from paperread.library.store import Library
from paperread.model.text import shorten

_ENTRIES_A_STATUS = 100


def import_references(
    library: Library, path: Path, encoding: str | None = None, linked: Path | None = None
) -> Imported:
    """`linked` is the base directory of Zotero's linked files."""
    path = path.expanduser()
    if not is_zotero(path):
        if linked:
            raise UsageError("--linked is for Zotero's data folder. Leave it out.")
        return _import_bib(library, path, encoding)
    if encoding:
        raise UsageError("--encoding is for a .bib file. Leave it out.")
    return import_zotero(library, path, linked and linked.expanduser())


def _import_bib(library: Library, path: Path, encoding: str | None) -> Imported:
    bib = read_bib(path, encoding)
    if not bib.entries:
        raise FileError(f"{path} holds no BibTeX entry. Name a .bib file, or Zotero's data folder.")
    if line := first_unreadable_line(bib):
        raise FileError(
            f"{path}, line {line}, is not in UTF-8, UTF-16 or Windows-1252.",
            remedy=Remedy(
                "Nothing was imported. Name its encoding", "import", str(path), encoding="cp1251"
            ),
        )
    entries = with_inherited(
        [forgiven(entry, bib) if entry.error else entry for entry in bib.entries]
    )
    folders = attachments.search_folders(path, bib.decoded.text)
    with library.writing():
        intake = Intake(library)
        for number, entry in enumerate(entries):
            if number % _ENTRIES_A_STATUS == 0:
                library.watcher.status(f"Importing entry {number + 1:,} of {len(entries):,}")
            place = Remark(entry.line, entry.key or None, "")
            if reason := _take(intake, entry, place, folders):
                intake.result.left_out.append(replace(place, reason=reason))
        return intake.finish()


def _take(intake: Intake, entry: FileEntry, place: Remark, folders: list[Path]) -> str | None:
    """Return why the entry is left out, if it is."""
    if entry.error:
        return f"it does not parse ({shorten(entry.error, 90)})"
    record = told_by(Rank.BIB.source, record_of(entry))
    if not record.title:
        return "it has no title"
    names = attachments.named_pdfs(entry.fields)
    pdf = attachments.find_pdf(names, folders)
    try:
        taken = intake.take(record, [pdf] if pdf else [], place)
    except PaperreadError as error:
        return str(error)
    if names and not pdf and not intake.has_pdf(taken.paper):
        reason = f"{shorten(names[0], 120)} was not found"
        intake.result.missing_pdfs.append(replace(place, reason=reason))
    return None
