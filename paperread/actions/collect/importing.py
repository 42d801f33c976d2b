"""Brings an existing bibliography into the library, with no network."""

from dataclasses import dataclass, field, replace
from pathlib import Path

from paperread.actions.collect.pdfs import attach, digest_of
from paperread.actions.collect.shelve import Shelf
from paperread.actions.manage.tag import retag
from paperread.actions.results import Fields, Result
from paperread.bib import attachments
from paperread.bib.importing import (
    first_unreadable_line,
    forgiven,
    own_id,
    record_of,
    with_private_fields,
)
from paperread.bib.inheritance import with_inherited
from paperread.bib.reading import FileEntry, read_bib
from paperread.errors import FileError, PaperreadError, Remedy
from paperread.library import lookup
from paperread.library.store import Library
from paperread.model.paper import Paper
from paperread.model.text import shorten


@dataclass(frozen=True)
class Remark:
    line: int
    key: str | None
    reason: str


@dataclass
class Imported(Result):
    papers: list[Paper] = field(default_factory=list)
    pdfs: int = 0
    left_out: list[Remark] = field(default_factory=list)
    new_keys: list[Remark] = field(default_factory=list)
    missing_pdfs: list[Remark] = field(default_factory=list)

    def fields(self) -> Fields:
        return {
            "imported": [{"id": paper.id, "key": paper.key} for paper in self.papers],
            "pdfs": self.pdfs,
            "left_out": self.left_out,
            "new_keys": self.new_keys,
            "missing_pdfs": self.missing_pdfs,
        }


def import_bib(library: Library, path: Path, encoding: str | None = None) -> Imported:
    path = path.expanduser()
    bib = read_bib(path, encoding)
    if not bib.entries:
        raise FileError(f"{path} holds no BibTeX entry. Name a .bib file.")
    if line := first_unreadable_line(bib):
        raise FileError(
            f"{path}, line {line}, is not in UTF-8, UTF-16 or Windows-1252.",
            remedy=Remedy(
                "Nothing was imported. Name its encoding", "import", str(path), encoding="cp1251"
            ),
        )
    result = Imported()
    entries = with_inherited(
        [forgiven(entry, bib) if entry.error else entry for entry in bib.entries]
    )
    folders = attachments.search_folders(path, bib.decoded.text)
    with library.writing():
        shelf = Shelf(library)
        for number, entry in enumerate(entries):
            if number % 100 == 0:
                library.watcher.status(f"Importing entry {number + 1:,} of {len(bib.entries):,}")
            if paper := _take(library, shelf, entry, result):
                _attach(library, paper, entry, folders, result)
    return result


def _take(library: Library, shelf: Shelf, entry: FileEntry, result: Imported) -> Paper | None:
    """Return the paper as it is held, whether it is new or was there before."""

    def remark(remarks: list[Remark], reason: str) -> None:
        remarks.append(Remark(entry.line, entry.key or None, reason))

    if entry.error:
        remark(result.left_out, f"it does not parse ({shorten(entry.error, 90)})")
        return None
    record = record_of(entry)
    if not record.title:
        remark(result.left_out, "it has no title")
        return None
    try:
        held = lookup.twin(library, record)
        if not held and library.get(record.id):  # another work has its id, or this very entry
            record = replace(record, id=own_id(record))
            held = library.get(record.id)
    except PaperreadError as error:
        remark(result.left_out, str(error))
        return None
    if held:
        noted = library.update(held, entry_fields=with_private_fields(held, record))
        gained = ", which has gained its notes" if noted.entry_notes != held.entry_notes else ""
        remark(result.left_out, f"the library already holds this paper as {held.key}{gained}")
        return retag(library, noted, record.tags)
    result.papers.append(paper := shelf.put_new(record))
    if paper.key != entry.key:
        why = "another paper has its key" if record.key else "it has no usable key"
        remark(result.new_keys, f"{why}, so it is {paper.key}")
    return paper


def _attach(
    library: Library, paper: Paper, entry: FileEntry, folders: list[Path], result: Imported
) -> None:
    names = attachments.named_pdfs(entry.fields)
    if not names or library.folder(paper).has_pdf:
        return
    try:
        if not (pdf := attachments.find_pdf(names, folders)):
            raise PaperreadError(f"{shorten(names[0], 120)} was not found")
        digest = digest_of(pdf)
    except PaperreadError as error:
        result.missing_pdfs.append(Remark(entry.line, entry.key or None, str(error)))
        return
    attach(library, paper, pdf, pdf_sha256=digest)
    result.pdfs += 1
