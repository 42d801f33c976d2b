"""Takes what the reader marked in a PDF viewer or in Zotero into the notes, each thing once."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby
from pathlib import Path

from paperread.library import zotero_remarks
from paperread.library.folders import Folder, copy_name
from paperread.library.store import Library
from paperread.library.zotero_remarks import ZoteroRemark
from paperread.model.highlight import Highlight
from paperread.notes import authorship
from paperread.notes.attachments import link_to, pdf_in_vault
from paperread.notes.document import Document
from paperread.notes.highlights import NewHighlight, RemovedHighlight, has_comment, name_of
from paperread.notes.traces import Traces
from paperread.notes.writing import NotesWriter


def take_in_highlights(
    library: Library, folder: Folder, writer: NotesWriter, saved: float, reads_pdfs: bool
) -> int:
    """From Zotero's, and from the paper's PDF and the copies beside it. Returns how many were new.

    What was taken in before stays as the reader has since reworded or deleted it. `saved` is when
    the notes were last saved.
    """
    of_zotero = _with_files(folder, zotero_remarks.read(folder))
    if not of_zotero and not reads_pdfs:
        return 0
    new = _take_in(library, folder, writer, of_zotero, saved=0)
    if reads_pdfs:
        from paperread.extract.annotated import highlights_of

        marked = [
            (highlight, pdf)
            for pdf in folder.pdfs
            for file in filter(Path.is_file, (pdf, pdf_in_vault(pdf, folder)))
            for highlight in highlights_of(file)
        ]
        new += _take_in(library, folder, writer, marked, saved)
    return new


def follow_zotero(
    library: Library, folder: Folder, before: list[ZoteroRemark], now: list[ZoteroRemark]
) -> None:
    """Make Zotero's changes in the notes, except to a highlight that has been changed there."""
    if not folder.held_notes:
        return
    writer = NotesWriter(library, folder)
    old, new = (_with_files(folder, remarks) for remarks in (before, now))
    gone = dict(old).keys() - dict(new).keys()
    came = [(highlight, pdf) for highlight, pdf in new if highlight not in dict(old)]
    writer.edit(
        *map(RemovedHighlight, gone),
        *(NewHighlight(highlight, link_to(pdf, writer.path, folder)) for highlight, pdf in came),
    )
    _take_in(library, folder, writer, new, saved=0)


def not_yet_in_notes(folder: Folder, document: Document) -> list[ZoteroRemark]:
    """Zotero's notes, and those of its highlights that these notes have never had."""
    alike = {(r.page, r.quote, r.text): r for r in zotero_remarks.read(folder)}  # in duplicates
    if not (remarks := alike.values()):
        return []
    traces = Traces(document, authorship.written_lines(folder) if document.lines else set())
    return [
        remark
        for remark in remarks
        if not remark.highlight or not traces.has(traces.of_taking(remark.highlight)[0])
    ]


def _with_files(folder: Folder, remarks: list[ZoteroRemark]) -> list[tuple[Highlight, Path]]:
    copies = ((remark, folder.path / copy_name(remark.pdf_sha256 or "")) for remark in remarks)
    return [
        (remark.highlight, copy if copy in folder.pdfs else folder.pdf)
        for remark, copy in copies
        if remark.highlight
    ]


def _take_in(
    library: Library,
    folder: Folder,
    writer: NotesWriter,
    marked: list[tuple[Highlight, Path]],
    saved: float,
) -> int:
    document = writer.mend()
    traces = Traces(document, set() if writer.is_second else authorship.written_lines(folder))
    new: dict[Highlight, NewHighlight] = {}
    taken: list[str] = []
    for pdf, group in groupby(marked, lambda pair: pair[1]):
        for highlight in _as_known([highlight for highlight, _ in group], document, traces):
            taken += traces.of_taking(highlight)
            is_known, is_taken = map(traces.has, traces.of_taking(highlight))
            # Earlier releases left no traces. There, the file that was saved last decides.
            if saved and not is_known and has_comment(document, highlight):
                is_taken = pdf.stat().st_mtime <= saved
            edit = NewHighlight(highlight, link_to(pdf, writer.path, folder))
            if not is_taken and edit.apply(document) != document.lines:
                new.setdefault(highlight, edit)
    if new:
        writer.edit(*new.values())
    if not writer.is_second:
        authorship.remember(folder, taken, library.waiting)
    return len(new)


def _as_known(
    highlights: list[Highlight], document: Document, traces: Traces
) -> Iterator[Highlight]:
    """Zotero and earlier releases give no highlight a start, and notes hold it under that name."""
    claimed = {name_of(highlight) for highlight in highlights}
    for highlight in highlights:
        bare = replace(highlight, start=None)
        is_held = document.find(name_of(bare)) or traces.has(traces.of_taking(bare)[0])
        if is_held and name_of(bare) not in claimed:
            claimed.add(name_of(bare))
            yield bare
        else:
            yield highlight
